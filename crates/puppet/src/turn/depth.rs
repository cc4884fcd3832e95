//! How far each point of the head stands out toward the viewer, as a share of how far the middle of the face does.
//!
//! The face is a dome, and all else on the head lies on one wider shell that falls away to nothing. A part is lifted
//! off that shell or sunk into it most in the middle, and hardly at the rim. So there is parallax where one part lies
//! over another, and little where they only meet, which is where a painting has nothing behind them.

use glam::Vec2;
use tronie_parts::{Part, Role};

use crate::face::Face;
use crate::mask::{Bounds, ease};

/// How much the nose stands out from the face, and glasses.
const NOSE: f32 = 0.2;
const GLASSES: f32 = 0.06;
/// The lift of the nearest part on the shell, and of the farthest.
const NEAREST: f32 = 0.2;
const FARTHEST: f32 = -0.6;
/// An eye lies flatter than the face round it, by this factor on the slope.
const FEATURE_SLOPE: f32 = 0.7;
/// The share of the shell that is wide enough to carry the whole outline of the head, with its ears and its hat.
const RIM: f32 = 0.28;
/// What the top of the neck follows of the face.
const NECK: f32 = 0.36;

/// Headwear is a hood if it overlaps the clothes at so many points, which are a twentieth of the face apart.
const HOOD_POINTS: usize = 6;

/// The shape of one head, in its own space.
pub(super) struct Relief<'a> {
    parts: &'a [Part],
    face: &'a Face,
    bounds: Bounds,
    /// The X of the line down the middle of the features, which is to one side in a three-quarter view.
    pub ridge: f32,
    roundness: f32,
    /// The index of the part that is the face.
    skin: usize,
    /// Its headwear meets its clothes, as a hood or a helmet does.
    is_hooded: bool,
    /// Its clothes come up to the chin.
    has_high_collar: bool,
}

/// The part that another is a piece of, is clipped to or rides, and so on to the last.
fn carrier(parts: &[Part], part: usize) -> usize {
    let next = |part: &usize| {
        let part = &parts[*part];
        part.piece_of.or(part.clip.or(part.rides).filter(|_| part.role == Role::Unknown))
    };
    std::iter::successors(Some(part), next).take(parts.len()).last().unwrap_or(part)
}

/// Whether a part follows a turn of the head.
pub(crate) fn is_turned(parts: &[Part], part: usize) -> bool {
    let role = parts[carrier(parts, part)].role;
    role.is_of_head() || role == Role::Neck
}

impl<'a> Relief<'a> {
    /// None if there is no face to turn.
    pub fn new(parts: &'a [Part], face: &'a Face, roundness: f32) -> Option<Self> {
        let skin = parts.iter().position(|part| part.shown && part.role == Role::Face)?;
        let bounds = face.head().face;
        let ridge = face.midline().clamp(bounds.at(0.3, 0.0).x, bounds.at(0.7, 0.0).x);
        let has = |role: Role, at: Vec2| {
            parts.iter().any(|part| part.shown && part.role == role && part.art.at(at.x as i32, at.y as i32)[3] > 127)
        };
        let round_the_chin = (-10..30_i8).flat_map(|x| (14..28_u8).map(move |y| Vec2::new(x.into(), y.into()) / 20.0));
        let meets = |at: &Vec2| has(Role::Headwear, *at) && has(Role::Topwear, *at);
        let is_hooded = round_the_chin.map(|at| face.head().at(at.x, at.y)).filter(meets).count() >= HOOD_POINTS;
        let beside_chin = [0.25, 0.3, 0.35, 0.65, 0.7, 0.75].map(|across| face.head().at(across, 1.03));
        let has_high_collar = beside_chin.into_iter().filter(|at| has(Role::Topwear, *at)).count() > 2;
        Some(Self { parts, face, bounds, ridge, roundness, skin, is_hooded, has_high_collar })
    }

    /// X is 1 at either cheek, and Y is -1 at the crown and 1 at the chin.
    fn place(&self, point: Vec2) -> Vec2 {
        let Bounds { least, most } = self.bounds;
        let across = if point.x < self.ridge { self.ridge - least.x } else { most.x - self.ridge };
        let down = if point.y < 0.0 { -least.y } else { most.y }.max(0.25 * self.bounds.size().y);
        Vec2::new((point.x - self.ridge).abs() / across, point.y / down)
    }

    fn dome(&self, point: Vec2) -> f32 {
        let Vec2 { x, y } = self.place(point).clamp(Vec2::splat(-1.2), Vec2::splat(1.2));
        (1.0 - self.roundness * x * x).max(0.0) * (1.0 - if y < 0.0 { 0.55 } else { 0.3 } * y * y)
    }

    fn shell(&self, point: Vec2, lift: f32) -> f32 {
        let Vec2 { x, y } = self.place(point);
        let away = 1.5 * self.roundness.max(0.3) * x * x + if y < 0.0 { 1.0 } else { 0.35 } * y * y;
        // Hair that has reached the shoulders lies on them.
        let shell = ((1.0 - RIM) * (-away).exp() + RIM * (-0.2 * away).exp()) * (1.0 - ease(y, 0.8, 2.8));
        // What is behind the face is the nape once it is below the eyes, and that does not move.
        let nape = ease(-lift, 0.0, -FARTHEST) * ease(y, -0.2, 1.5);
        shell * (1.0 + lift * shell) * (1.0 - nape)
    }

    /// From the input's depths if it has them, and otherwise from the part's role and its place in the order.
    fn lift(&self, part: usize) -> f32 {
        let nearer = |part: &Part| Some(self.parts[self.skin].depth? - part.depth?);
        let on_shell = self.parts.iter().filter(|part| part.role.is_of_head() && !part.role.is_feature());
        let span = on_shell.filter_map(nearer).map(f32::abs).fold(0.0, f32::max);
        let by_role = match self.parts[part].role {
            Role::BackHair => -1.0,
            Role::Ears | Role::Earwear => -0.5,
            Role::FrontHair => 0.8,
            _ if part > self.skin => 1.0,
            _ => -0.7,
        };
        let share = nearer(&self.parts[part]).filter(|_| span > 0.0).map_or(by_role, |nearer| nearer / span);
        share.clamp(-1.0, 1.0) * if share > 0.0 { NEAREST } else { -FARTHEST }
    }

    /// Whether the turn moves any of a part.
    pub fn moves(&self, part: usize) -> bool {
        let is_collar = matches!(self.parts[carrier(self.parts, part)].role, Role::Topwear | Role::Neckwear);
        is_turned(self.parts, part) || self.is_hooded && is_collar
    }

    /// The depth of a part at each point.
    pub fn of(&self, part: usize) -> impl Fn(Vec2) -> f32 {
        let (anchor, carrier) = (self.face.anchor(part), carrier(self.parts, part));
        let (role, lift) = (self.parts[carrier].role, self.lift(carrier));
        // A neck that was cut from a painting has left bits of its outline on the collar, and one in a high collar has
        // nothing beside it. Either bends behind the jaw.
        let neck_end = if self.parts[carrier].from_painting > 0 || self.has_high_collar { 1.1 } else { 1.5 };
        move |point| match (anchor, role) {
            // A feature's depth does not change down it, so its layers stay together however far its lids or lips move.
            (Some(anchor), _) => self.dome(Vec2::new(anchor.x + (point.x - anchor.x) * FEATURE_SLOPE, anchor.y)),
            (_, Role::Nose) => self.dome(point) + NOSE,
            (_, Role::Eyewear) => self.dome(point.with_y(0.0)) + GLASSES,
            // Layers have nothing behind the seams of a hood, so it, the hair in it and the collar all bend as one.
            _ if self.is_hooded && role != Role::Face && !role.is_feature() => {
                self.shell(point, 0.0) * (1.0 - ease(self.place(point).y, 0.6, 2.0))
            }
            (_, Role::Neck) => NECK * (1.0 - ease(self.place(point).y, neck_end - 0.9, neck_end)),
            _ if role == Role::Face || role.is_feature() => self.dome(point),
            _ => self.shell(point, lift),
        }
    }
}
