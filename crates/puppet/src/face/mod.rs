//! Face controls as deform keys and switches, which the player then evaluates like any others.
//!
//! Painted layers deform, and what a painting lacks, such as the inside of a mouth, is drawn on [sheets](sheet).

mod brow;
mod curve;
mod eye;
mod hand;
mod keys;
mod marks;
mod mouth;
pub(crate) mod paint;
mod profile;
mod sheet;
mod skin;
mod sockets;

use std::sync::Arc;

use glam::{IVec2, Vec2};
use rayon::prelude::*;
use tronie_motion::face::{Actor, Control, Controls, Feature};
use tronie_motion::{Recipe, Side};
use tronie_parts::{Assembly, Part, Role};
use tronie_raster::Picture;

pub(crate) use self::brow::separate_brows;
use self::brow::{Brow, Setting};
use self::curve::{Line, specks};
use self::eye::Eye;
use self::hand::Hand;
pub(crate) use self::keys::{controls_at, leaves_rest};
use self::marks::Cheeks;
use self::mouth::{Mouth, Sources};
use self::paint::{Palette, color_near};
use self::profile::Profile;
use self::sheet::{Drawn, Mark, MouthLayer};
pub(crate) use self::sheet::{add_placeholders, is_drawn};
use self::skin::Skin;
pub(crate) use self::sockets::clear_lids;
use crate::faults::Faults;
use crate::mask::{Bounds, Mask};
use crate::mesh::Mesh;
use crate::propose::{Head, bounds_of};
use crate::rig::Slot;
use crate::spec::FaceSpec;
use crate::turn::is_turned;

/// Edges across the face in the mesh of a part that lies on it, and of one that lies behind it.
const EDGES: [f32; 2] = [11.0, 4.5];

/// How a part of the face moves.
#[derive(Clone, Debug)]
enum Motion {
    White,
    Iris,
    Lash,
    /// The artist's closed eye, with its line.
    Closed(Line),
    Brow,
    /// The painted mouth.
    Lips,
    /// The bare face, and what is painted on it.
    Jaw,
    /// A drawing, with its grid.
    Sheet(Drawn, Mesh),
}

#[derive(Clone, Debug)]
struct Member {
    slot: usize,
    side: Side,
    motion: Motion,
    /// A drawing's texture.
    image: Option<Arc<Picture>>,
}

/// The parts that controls move. Each part's slot has its index.
#[derive(Clone, Debug)]
pub(crate) struct Face {
    head: Head,
    eyes: [Option<Eye>; 2],
    brows: [Option<Brow>; 2],
    mouth: Option<Mouth>,
    skin: Option<Skin>,
    palette: Palette,
    /// A blush that is painted.
    cheeks: Option<Cheeks>,
    /// How strongly brows show through the bangs.
    brow_strength: f32,
    members: Vec<Member>,
    /// Whether each part follows a turn of the head.
    turned: Vec<bool>,
    /// The character file's own.
    recipes: Vec<(String, Recipe)>,
}

/// The role that a part plays in the face. One that is clipped to a feature, such as a glint, plays that feature's.
fn role_of(parts: &[Part], part: &Part) -> Role {
    let within = |base: &&Part| bounds_of(base).size().length() * 1.2 > bounds_of(part).size().length();
    let base = part.clip.or(part.rides).map(|base| &parts[base]).filter(within);
    let is_acted = |role: &Role| role.is_of_eye() || matches!(role, Role::Face | Role::Mouth | Role::Eyebrow);
    base.map(|base| base.role).filter(|role| part.role == Role::Unknown && is_acted(role)).unwrap_or(part.role)
}

/// The side of the face that a part is on.
fn side_of(part: &Part, head: Head) -> Side {
    if head.to_own(bounds_of(part).centre()).x > 0.0 && part.side.is_none()
        || part.side == Some(tronie_parts::Side::Left)
    {
        Side::Left
    } else {
        Side::Right
    }
}

/// Each pixel of a part that is not clear, in the head's space.
fn art_points(part: &Part, head: Head) -> Vec<Vec2> {
    Mask::of(&part.art.picture, bounds_of(part).least.as_ivec2(), 1, 0, 0).points().map(|at| head.to_own(at)).collect()
}

/// The file's line of the lips, on the canvas.
fn authored_line(spec: &FaceSpec, head: Head, scale: f32, faults: &mut Faults) -> Option<Vec<Vec2>> {
    let points: Vec<_> = spec.mouth.line.as_ref()?.iter().map(|point| Vec2::from(*point) * scale).collect();
    let is_near = |point: &&Vec2| (head.to_own(**point) - head.face.centre()).abs().cmple(head.face.size()).all();
    let found = match points.iter().find(|point| !is_near(point)) {
        _ if !(2..=32).contains(&points.len()) => format!("{} points", points.len()),
        Some(far) => format!("the point {}, which is far from the face", far / scale),
        None if (points[0].x - points[points.len() - 1].x).abs() < 2.0 => "ends one above the other".into(),
        None => return Some(points),
    };
    let (required, fix) = ("from 2 to 32 points across the face", "give both corners of the mouth, and points between");
    faults.value("face.mouth.line", found, required, fix);
    None
}

impl Face {
    pub fn find(
        assembly: &Assembly,
        head: Head,
        spec: &FaceSpec,
        recipes: Vec<(String, Recipe)>,
        faults: &mut Faults,
    ) -> Self {
        let parts = &assembly.parts[..];
        let shown = |side: Option<Side>, roles: &[Role]| -> Vec<_> {
            let is_it =
                |part: &&Part| roles.contains(&part.role) && side.is_none_or(|side| side_of(part, head) == side);
            parts.iter().filter(|part| part.shown).filter(is_it).collect()
        };
        let (bare, hair) = (shown(None, &[Role::Face]), shown(None, &[Role::FrontHair]));
        let tint = color_near(&bare, head.to_canvas(0.4 * head.face.most.with_x(0.0)), 0.15 * head.face.size().x);
        let [eyes, irises, lashes, whites] =
            [&[Role::Eyewhite, Role::Irides, Role::Eyelash][..], &[Role::Irides], &[Role::Eyelash], &[Role::Eyewhite]]
                .map(|roles| shown(None, &[roles, &[Role::Eye]].concat()));
        let palette = Palette::new(tint, &lashes, &whites, Hand::new(&bare, &eyes, &irises));
        let eye = |side: Side| {
            let art = |roles: &[Role]| specks(shown(Some(side), roles), head);
            let opening = art(&[Role::Eyewhite, Role::Irides, Role::Eye]);
            let mut eye = Eye::new(
                &opening,
                &art(&[Role::Irides]),
                &art(&[Role::Eyelash]),
                &art(&[Role::Eyewhite]),
                side.sign(),
            )?;
            eye.is_cut_out = shown(Some(side), &[Role::Eyelash]).iter().any(|lashes| lashes.from_painting > 0);
            eye.paint = Profile::new(&shown(Some(side), &[Role::Eyelash]), head, eye.lash_span(), palette.skin);
            Some(eye)
        };
        let mut face = Self {
            head,
            eyes: Side::BOTH.map(eye),
            brows: [None, None],
            mouth: None,
            skin: Skin::new(parts, head, spec.jaw.0),
            palette,
            cheeks: None,
            brow_strength: spec.brows.0,
            members: Vec::new(),
            turned: (0..parts.len()).map(|part| !bare.is_empty() && is_turned(parts, part)).collect(),
            recipes,
        };
        face.cheeks = face.find_cheeks(parts.iter().filter(|part| part.shown && role_of(parts, part) == Role::Face));
        face.brows = Side::BOTH.map(|side| {
            let last = |role: Role| parts.iter().rposition(|part| part.shown && part.role == role);
            let is_in_front = last(Role::Eyebrow) > last(Role::FrontHair);
            let setting = Setting { eye: face.eyes[side as usize].as_ref(), hair: &hair, is_in_front, palette };
            Brow::new(&shown(Some(side), &[Role::Eyebrow]), head, side.sign(), &setting)
        });
        face.brows.iter_mut().flatten().filter(|_| spec.brows.0 < 0.5).for_each(Brow::keep_painted);
        let sources = Sources {
            shut: &shown(None, &[Role::Mouth]),
            open: parts.iter().filter(|part| part.role == Role::MouthOpen).max_by_key(|part| part.art.count_over(127)),
            face: &bare,
            skin: face.skin.as_ref(),
            palette,
            eyes_apart_px: face.eyes_apart_px(),
            line: authored_line(spec, head, assembly.scale, faults),
            scale: assembly.scale,
        };
        face.mouth = Mouth::new(&sources, head, &spec.mouth);
        face.members = (0..parts.len()).into_par_iter().filter_map(|slot| face.member(parts, slot)).collect();
        face
    }

    fn member(&self, parts: &[Part], slot: usize) -> Option<Member> {
        let (part, head) = (&parts[slot], self.head);
        if let Some((drawn, side)) = Drawn::of(part) {
            let grid = sheet::grid(&self.columns(drawn, side, &Controls::default())?);
            let image = Some(Arc::new(self.texture(drawn, side)?));
            return Some(Member { slot, side, motion: Motion::Sheet(drawn, grid), image });
        }
        let (side, role) = (side_of(part, head), role_of(parts, part));
        let has = |role| parts.iter().any(|other| other.shown && other.role == role && side_of(other, head) == side);
        let motion = match role {
            _ if role.is_of_eye() && self.eyes[side as usize].is_none() => return None,
            Role::EyeClose => {
                let first = parts.iter().position(|other| other.role == role && side_of(other, head) == side);
                Motion::Closed(Line::through(&specks([part], head)).filter(|_| first == Some(slot))?)
            }
            _ if !part.shown => return None,
            Role::Eyewhite if has(Role::Eyelash) => Motion::White,
            Role::Irides => Motion::Iris,
            // With no lashes to come down, the top edge of the eye itself is the line of the lid.
            Role::Eyewhite | Role::Eye | Role::Eyelash => Motion::Lash,
            Role::Eyebrow if self.brows[side as usize].is_some() => Motion::Brow,
            Role::Mouth if self.mouth.is_some() => Motion::Lips,
            Role::Face if self.mouth.is_some() => Motion::Jaw,
            _ => return None,
        };
        Some(Member { slot, side, motion, image: None })
    }

    fn texture(&self, drawn: Drawn, side: Side) -> Option<Picture> {
        Some(match drawn {
            Drawn::Mouth(layer) => self.mouth.as_ref()?.texture(layer),
            Drawn::Mark(mark) => mark.texture(self.palette, self.cheeks),
            Drawn::Lid(lid) => self.eyes[side as usize].as_ref()?.line_texture(lid, self.palette),
            Drawn::Brow | Drawn::BrowRim => {
                self.brows[side as usize].as_ref()?.texture(drawn == Drawn::BrowRim, self.brow_strength)
            }
        })
    }

    /// Gives the slot of each drawing its sheet. `ground` is where the rig's origin is on the canvas.
    pub fn dress(&self, parts: &[Part], slots: &mut [Slot], ground: Vec2) {
        for Member { slot, side, motion, image } in &self.members {
            let (Motion::Sheet(drawn, grid), Some(image)) = (motion, image.clone()) else { continue };
            let Some(columns) = self.columns(*drawn, *side, &Controls::default()) else { continue };
            let point = |column: &Vec<Vec2>| crate::to_rig(self.head.to_canvas(column[column.len() / 2]), ground);
            // It moves with its feature, however the file binds that.
            let host = &slots[parts[*slot].rides.unwrap_or(*slot)];
            let (bone, weights) = (host.bone, host.attachments[0].weights.last().cloned().unwrap_or_default());
            let slot = &mut slots[*slot];
            sheet::dress(
                &mut slot.attachments[0],
                grid,
                &columns.iter().map(point).collect::<Vec<_>>(),
                image,
                weights,
            );
            (slot.shown, slot.class, slot.bone) = (Some(0), drawn.class(), bone);
        }
    }

    pub fn head(&self) -> Head {
        self.head
    }

    fn eye_centres(&self) -> Option<[Vec2; 2]> {
        let [left, right] = self.eyes.each_ref().map(|eye| Some(eye.as_ref()?.opening.centre()));
        Some([left?, right?])
    }

    /// The measure of all that is drawn. Eyes that are oddly placed do not make it odd too.
    pub fn eyes_apart_px(&self) -> f32 {
        let width = self.head.face.size().x;
        self.eye_centres().map_or(0.5 * width, |[left, right]| left.distance(right).clamp(0.35 * width, 0.65 * width))
    }

    /// The X in the head's space of the line down the middle of the features.
    pub fn midline(&self) -> f32 {
        let eyes = self.eye_centres().map(|[left, right]| left.midpoint(right).x);
        eyes.or(self.mouth.as_ref().map(|mouth| mouth.centre.x)).unwrap_or(0.0)
    }

    /// The point in the head's space at which the feature that a part belongs to is fixed to the face.
    pub fn anchor(&self, slot: usize) -> Option<Vec2> {
        let Member { side, motion, .. } = self.member_at(slot)?;
        let outer = |bounds: Bounds| bounds.at(0.5 + 0.2 * side.sign(), 0.5);
        match motion {
            Motion::Lips | Motion::Sheet(Drawn::Mouth(_), _) => Some(self.mouth.as_ref()?.centre),
            Motion::Brow | Motion::Sheet(Drawn::Brow | Drawn::BrowRim, _) => {
                Some(outer(self.brows[*side as usize].as_ref()?.bounds))
            }
            Motion::Jaw => None,
            Motion::Sheet(Drawn::Mark(mark), _) if !matches!(mark, Mark::Glints | Mark::Tears) => None,
            _ => Some(outer(self.eyes[*side as usize].as_ref()?.opening)),
        }
    }

    fn member_at(&self, slot: usize) -> Option<&Member> {
        self.members.iter().find(|member| member.slot == slot)
    }

    pub fn has(&self, feature: Feature) -> bool {
        self.members.iter().any(|member| match feature {
            Feature::Brows => matches!(member.motion, Motion::Brow),
            Feature::Lids => matches!(member.motion, Motion::Lash),
            Feature::Irises => matches!(member.motion, Motion::Iris),
            Feature::Mouth => matches!(member.motion, Motion::Sheet(Drawn::Mouth(_), _)),
            Feature::Skin => matches!(member.motion, Motion::Sheet(Drawn::Mark(Mark::Blush), _)),
        })
    }

    /// Whether acting flattens a part on purpose.
    pub fn moves(&self, slot: usize) -> bool {
        self.member_at(slot).is_some_and(|member| !matches!(member.motion, Motion::Jaw))
    }

    /// The slot of what is seen between the lips.
    pub fn mouth_inside(&self) -> Option<usize> {
        let is_it = |member: &&Member| matches!(member.motion, Motion::Sheet(Drawn::Mouth(MouthLayer::Inside), _));
        self.members.iter().find(is_it).map(|member| member.slot)
    }

    /// Whether a part becomes the line of the shut lid.
    pub fn draws_lid(&self, slot: usize) -> bool {
        self.members.iter().any(|member| member.slot == slot && matches!(member.motion, Motion::Lash))
    }

    /// The box on the canvas round each eye's opening.
    pub fn openings(&self) -> impl Iterator<Item = (Side, Bounds)> {
        let on_canvas = |eye: &Eye| {
            Bounds::of(
                [(0.0, 0.0), (1.0, 0.0), (0.0, 1.0), (1.0, 1.0)]
                    .map(|(x, y)| self.head.to_canvas(eye.opening.at(x, y))),
            )
        };
        Side::BOTH.into_iter().zip(&self.eyes).filter_map(move |(side, eye)| Some((side, on_canvas(eye.as_ref()?)?)))
    }

    /// The mesh of a part of the head, with edges no longer than `edge_px`. One that controls move has a grid whose
    /// columns run the way that the lids do.
    pub fn mesh(&self, slot: usize, part: &Part, edge_px: f32) -> Option<Mesh> {
        let cells = match self.member_at(slot).map(|member| &member.motion) {
            Some(Motion::White | Motion::Iris) => Vec2::new(11.0, 15.0),
            Some(Motion::Lash) => Vec2::new(14.0, 18.0),
            Some(Motion::Closed(_) | Motion::Brow) => Vec2::new(10.0, 3.0),
            Some(Motion::Lips) => return self.mouth.as_ref()?.mesh(part, self.head),
            Some(Motion::Sheet(..)) => return None,
            Some(Motion::Jaw) | None => {
                let Part { art, role, .. } = Some(part).filter(|_| self.turned[slot])?;
                let fine_px = self.head.face.size().x / EDGES[usize::from(*role == Role::BackHair)];
                let edge_px = edge_px.min(fine_px.max(bounds_of(part).size().max_element() / 40.0));
                return Some(Mesh::outline(&art.picture, IVec2::new(art.left, art.top), edge_px, true));
            }
        };
        let (tight, shift) = (Bounds::of(art_points(part, self.head))?, self.head.to_own(Vec2::ZERO));
        let within = Bounds { least: tight.least - shift - 2.5, most: tight.most - shift + 2.5 };
        Some(Mesh::grid(within, self.head.across, within.size() / (cells - 0.01)))
    }
}

impl Actor for Face {
    fn remedy(&self) -> &'static str {
        "a puppet acts with the features that have layers of their own; give them their roles under `parts.roles`, \
         or place a mouth with `face.mouth.line`"
    }

    fn recipes(&self) -> &[(String, Recipe)] {
        &self.recipes
    }

    fn acts(&self, control: Control) -> bool {
        self.has(control.feature())
    }
}
