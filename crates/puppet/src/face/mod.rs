//! Face controls as deform keys and switches, which the player then evaluates like any others.

mod brow;
mod curve;
mod eye;

use glam::Vec2;
use tronie_motion::face::{Actor, Control, Controls, Feature, Taken};
use tronie_motion::{Recipe, Side};
use tronie_parts::{Part, Role};

use self::brow::brow;
pub(crate) use self::brow::separate_brows;
use self::curve::{Line, specks};
use self::eye::{Eye, closure};
use crate::mask::Bounds;
use crate::mesh::Mesh;
use crate::propose::{Head, bounds_of};
use crate::rig::{Key, Rig, Timeline};

/// An eye that is shut this far shows no white and no iris, or shows the artist's own closed eye.
const SHUT: f32 = 0.97;
/// Vertices do not move in straight lines as a lid passes them, so each change of face is keyed at these shares.
const STEPS: [f32; 5] = [0.04, 0.35, 0.65, 0.96, 1.0];

/// How a part of the face moves.
#[derive(Clone, Copy, Debug)]
enum Motion {
    White,
    Iris,
    Lash,
    /// The artist's closed eye, with its line.
    Closed(Line),
    /// A brow, with its line and its box.
    Brow(Line, Bounds),
}

#[derive(Clone, Debug)]
struct Member {
    slot: usize,
    side: Side,
    motion: Motion,
}

/// The parts that controls move. Each part's slot has its index.
#[derive(Clone, Debug)]
pub(crate) struct Face {
    head: Head,
    eyes: [Option<Eye>; 2],
    members: Vec<Member>,
    /// The character file's own.
    recipes: Vec<(String, Recipe)>,
}

/// The role that a part plays in the face. One that is clipped to an eye's layer, such as a glint, plays that layer's.
fn role_of(parts: &[Part], part: &Part) -> Role {
    let within = |base: &&Part| bounds_of(base).size().length() * 1.2 > bounds_of(part).size().length();
    let base = part.clip.or(part.rides).map(|base| &parts[base]).filter(within);
    base.map(|base| base.role).filter(|role| part.role == Role::Unknown && role.is_of_eye()).unwrap_or(part.role)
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

impl Face {
    pub fn find(parts: &[Part], head: Head, recipes: Vec<(String, Recipe)>) -> Self {
        let art = |side: Side, roles: &[Role]| {
            specks(
                parts.iter().filter(|part| part.shown && roles.contains(&part.role) && side_of(part, head) == side),
                head,
            )
        };
        let eye = |side: Side| {
            let opening = art(side, &[Role::Eyewhite, Role::Irides, Role::Eye]);
            Eye::new(&opening, &art(side, &[Role::Irides]), &art(side, &[Role::Eyelash]), side.sign())
        };
        let eyes = Side::BOTH.map(eye);
        let member = |(slot, part): (usize, &Part)| {
            let (side, role) = (side_of(part, head), role_of(parts, part));
            let has =
                |role| parts.iter().any(|other| other.shown && other.role == role && side_of(other, head) == side);
            let motion = match role {
                _ if role.is_of_eye() && eyes[side as usize].is_none() => return None,
                Role::EyeClose => {
                    let first = parts.iter().position(|other| other.role == role && side_of(other, head) == side);
                    Motion::Closed(Line::through(&specks([part], head)).filter(|_| first == Some(slot))?)
                }
                _ if !part.shown => return None,
                Role::Eyewhite if has(Role::Eyelash) => Motion::White,
                Role::Irides => Motion::Iris,
                // With no lashes to come down, the top edge of the eye itself is the line of the lid.
                Role::Eyewhite | Role::Eye | Role::Eyelash => Motion::Lash,
                Role::Eyebrow => {
                    let brow = art(side, &[role]);
                    Motion::Brow(Line::through(&brow)?, Bounds::of(brow.iter().map(|(point, _)| *point))?)
                }
                _ => return None,
            };
            Some(Member { slot, side, motion })
        };
        Self { head, members: parts.iter().enumerate().filter_map(member).collect(), eyes, recipes }
    }

    pub fn has(&self, feature: Feature) -> bool {
        let any = |is: fn(&Motion) -> bool| self.members.iter().any(|member| is(&member.motion));
        match feature {
            Feature::Brows => any(|motion| matches!(motion, Motion::Brow(..))),
            Feature::Lids => any(|motion| matches!(motion, Motion::Lash)),
            Feature::Irises => any(|motion| matches!(motion, Motion::Iris)),
            Feature::Mouth | Feature::Skin => false,
        }
    }

    pub fn moves(&self, slot: usize) -> bool {
        self.members.iter().any(|member| member.slot == slot)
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

    /// The mesh of a part that controls move: a grid whose columns run the way that the lids do.
    pub fn mesh(&self, slot: usize, part: &Part) -> Option<Mesh> {
        let member = self.members.iter().find(|member| member.slot == slot)?;
        let art = crate::mask::Mask::of(&part.art.picture, bounds_of(part).least.as_ivec2(), 1, 0, 0);
        let tight = Bounds::of(art.points().map(|point| self.head.to_own(point)))?;
        let shift = self.head.to_own(Vec2::ZERO);
        let within = Bounds { least: tight.least - shift - 2.5, most: tight.most - shift + 2.5 };
        let cells = match member.motion {
            Motion::White | Motion::Iris => Vec2::new(11.0, 15.0),
            Motion::Lash => Vec2::new(14.0, 18.0),
            Motion::Closed(_) | Motion::Brow(..) => Vec2::new(10.0, 3.0),
        };
        Some(Mesh::grid(within, self.head.across, within.size() / (cells - 0.01)))
    }

    /// Whether a member is drawn, and where a point of it goes.
    fn pose<'a>(&'a self, member: &'a Member, controls: &'a Controls) -> (bool, impl Fn(Vec2) -> Vec2) {
        let weight = move |control: Control| controls[(control, member.side)];
        let is_closed = |other: &Member| other.side == member.side && matches!(other.motion, Motion::Closed(_));
        let shut = closure(&weight) >= SHUT;
        let shown = match member.motion {
            Motion::White | Motion::Iris => !shut,
            Motion::Lash => !(shut && self.members.iter().any(is_closed)),
            Motion::Closed(_) => shut,
            Motion::Brow(..) => true,
        };
        let place = move |point: Vec2| match (member.motion, &self.eyes[member.side as usize]) {
            (Motion::Brow(line, bounds), _) => brow(point, &line, bounds, member.side.sign(), &weight),
            // A smile turns a sagging line over.
            (Motion::Closed(line), _) => point - Vec2::Y * 2.0 * line.sag_at(point.x) * weight(Control::BlinkSmile),
            (Motion::White, Some(eye)) => eye.white(point, &weight),
            (Motion::Iris, Some(eye)) => eye.iris(point, &weight),
            (Motion::Lash, Some(eye)) => eye.lash(point, &weight),
            (_, None) => point,
        };
        (shown, place)
    }

    /// Timelines that take the face through some controls, each with its time, starting at 0. `ground` is where the
    /// rig's origin is on the canvas.
    pub fn timelines(&self, rig: &Rig, ground: Vec2, keys: &[(f32, Controls)]) -> Vec<Timeline> {
        let steps: Vec<_> =
            in_steps(keys).into_iter().map(|(at, of)| (at, of.limited([Taken::default(); 2]))).collect();
        let of_member = |member: &Member| {
            let vertices = &rig.slots[member.slot].attachments[0].vertices;
            let (mut deforms, mut switches) = (Vec::new(), Vec::<Key<Option<usize>>>::new());
            for (time_s, controls) in &steps {
                let (shown, place) = self.pose(member, controls);
                let offset = |vertex: &Vec2| {
                    let own = self.head.to_own(crate::to_canvas(*vertex, ground));
                    self.head.across.rotate(place(own) - own) * Vec2::new(1.0, -1.0)
                };
                let offsets: Vec<_> = vertices.iter().map(offset).collect();
                let moves = offsets.iter().any(|offset| offset.length() > 1e-3);
                deforms.push(Key::linear(*time_s, if moves { offsets } else { Vec::new() }));
                if switches.last().is_none_or(|last| last.value.is_some() != shown) {
                    switches.push(Key::linear(*time_s, shown.then_some(0)));
                }
            }
            [Timeline::Deform(member.slot, 0, deforms), Timeline::Shown(member.slot, switches)]
        };
        self.members.iter().flat_map(of_member).collect()
    }
}

impl Actor for Face {
    fn remedy(&self) -> &'static str {
        "a puppet acts with the brows, lids and irises that its layers have; write this expression from those"
    }

    fn recipes(&self) -> &[(String, Recipe)] {
        &self.recipes
    }

    fn acts(&self, control: Control) -> bool {
        control != Control::Wet && self.has(control.feature())
    }
}

fn between(from: &Controls, to: &Controls, share: f32) -> Controls {
    let mut mixed = Controls::default();
    for (controls, part) in [(from, 1.0 - share), (to, share)] {
        controls.active().for_each(|(control, side, weight)| mixed[(control, side)] += weight * part);
    }
    mixed
}

/// Keys with more between those that differ, timed so that each change eases in and out.
fn in_steps(keys: &[(f32, Controls)]) -> Vec<(f32, Controls)> {
    let mut steps = keys[..1].to_vec();
    for ((start_s, from), (end_s, to)) in keys.iter().zip(&keys[1..]) {
        for share in if from == to { &STEPS[STEPS.len() - 1..] } else { &STEPS } {
            // The inverse of the smooth step.
            let time = 0.5 - ((1.0 - 2.0 * share).asin() / 3.0).sin();
            steps.push((
                if *share == 1.0 { *end_s } else { start_s + (end_s - start_s) * time },
                between(from, to, *share),
            ));
        }
    }
    steps
}

/// The controls at a moment of some keys.
pub(crate) fn controls_at(keys: &[(f32, Controls)], time_s: f32) -> Controls {
    let next = keys.partition_point(|(at, _)| *at <= time_s);
    match (keys.get(next.wrapping_sub(1)), keys.get(next)) {
        (Some((start_s, from)), Some((end_s, to))) => between(from, to, crate::mask::ease(time_s, *start_s, *end_s)),
        (Some((_, last)), None) => *last,
        (None, _) => Controls::default(),
    }
}
