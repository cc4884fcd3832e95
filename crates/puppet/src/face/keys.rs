//! Controls over time, as deform keys and switches.

use glam::Vec2;
use rayon::prelude::*;
use tronie_motion::Side;
use tronie_motion::face::{Control, Controls, Feature, Taken};

use super::brow::Brow;
use super::eye::{arched, closure};
use super::mouth::Lips;
use super::sheet::{Columns, Drawn};
use super::{Face, Member, Motion};
use crate::rig::{Key, Rig, Timeline};

/// An eye that is shut this far shows no white and no iris, or shows the artist's own closed eye.
const SHUT: f32 = 0.97;
/// Vertices do not move in straight lines as a lid passes them, so each change of face is keyed at these shares.
const STEPS: [f32; 5] = [0.04, 0.35, 0.65, 0.96, 1.0];

impl Member {
    /// Whether a control can move it.
    fn answers(&self, control: Control) -> bool {
        let of_eye = matches!(control.feature(), Feature::Lids | Feature::Irises) && control != Control::Wet;
        match self.motion {
            Motion::White | Motion::Iris | Motion::Lash | Motion::Closed(_) => of_eye,
            Motion::Brow => {
                control.feature() == Feature::Brows || matches!(control, Control::Blink | Control::BlinkSmile)
            }
            Motion::Sheet(Drawn::Brow | Drawn::BrowRim, _) => control.feature() == Feature::Brows,
            Motion::Sheet(Drawn::Lid(_), _) => control.feature() == Feature::Lids,
            Motion::Lips | Motion::Jaw | Motion::Sheet(Drawn::Mouth(_), _) => control.feature() == Feature::Mouth,
            Motion::Sheet(Drawn::Mark(mark), _) => control == mark.control(),
        }
    }
}

impl Face {
    fn brow(&self, member: &Member) -> Option<&Brow> {
        self.brows[member.side as usize].as_ref()
    }

    /// The nodes of a sheet, unless the face lacks what it is drawn on.
    pub(super) fn columns(&self, drawn: Drawn, side: Side, controls: &Controls) -> Option<Columns> {
        Some(match drawn {
            Drawn::Mouth(layer) => {
                Lips::new(self.mouth.as_ref().filter(|mouth| mouth.has(layer))?, controls).columns(layer)
            }
            Drawn::Lid(lid) => {
                let weight = |control| controls[(control, side)];
                let is_replaced = closure(&weight) >= SHUT && self.has_closed_eye(side);
                self.eyes[side as usize].as_ref()?.line(
                    lid,
                    if is_replaced { 0.0 } else { 1.0 },
                    self.palette.hand,
                    &weight,
                )?
            }
            Drawn::Mark(mark) => self.mark(mark, side, controls),
            Drawn::Brow | Drawn::BrowRim => self.brows[side as usize]
                .as_ref()?
                .columns(drawn == Drawn::BrowRim, &|control| controls[(control, side)])?,
        })
    }

    fn has_closed_eye(&self, side: Side) -> bool {
        self.members.iter().any(|member| member.side == side && matches!(member.motion, Motion::Closed(_)))
    }

    fn is_shown(&self, member: &Member, controls: &Controls) -> bool {
        let shut = closure(&|control| controls[(control, member.side)]) >= SHUT;
        match member.motion {
            Motion::White | Motion::Iris => !shut,
            Motion::Lash => !(shut && self.has_closed_eye(member.side)),
            Motion::Closed(_) => shut,
            Motion::Brow | Motion::Lips | Motion::Jaw | Motion::Sheet(..) => true,
        }
    }

    /// Where each vertex of a member goes, from where it is at rest. None if it stays.
    fn places(&self, member: &Member, rest: &[Vec2], controls: &Controls) -> Option<Vec<Vec2>> {
        controls.active().find(|(control, ..)| member.answers(*control))?;
        let weight = |control: Control| controls[(control, member.side)];
        let (eye, mouth) = (self.eyes[member.side as usize].as_ref(), self.mouth.as_ref());
        let lips = mouth.map(|mouth| Lips::new(mouth, controls));
        let place = |&point: &Vec2| {
            Some(match &member.motion {
                Motion::Brow => self.brow(member)?.painted(point, &weight),
                Motion::Closed(line) => arched(line, point, weight(Control::BlinkSmile)),
                Motion::White => eye?.white(point, &weight),
                Motion::Iris => eye?.iris(point, &weight),
                Motion::Lash => eye?.lash(point, &weight),
                Motion::Lips => lips.as_ref()?.painted(point),
                Motion::Jaw => self.skin.as_ref()?.place(point, mouth?.centre, controls),
                Motion::Sheet(..) => point,
            })
        };
        let Motion::Sheet(drawn, grid) = &member.motion else { return rest.iter().map(place).collect() };
        let columns = self.columns(*drawn, member.side, controls)?;
        Some(grid.vertices.iter().map(|node| columns[node.x as usize][node.y as usize]).collect())
    }

    /// Timelines that take the face through some controls, each with its time, starting at 0. `ground` is where the
    /// rig's origin is on the canvas.
    pub fn timelines(&self, rig: &Rig, ground: Vec2, keys: &[(f32, Controls)]) -> Vec<Timeline> {
        let steps: Vec<_> =
            in_steps(keys).into_iter().map(|(at, of)| (at, of.limited([Taken::default(); 2]))).collect();
        let of_member = |member: &Member| {
            let vertices = &rig.slots[member.slot].attachments[0].vertices;
            let rest: Vec<_> =
                vertices.iter().map(|vertex| self.head.to_own(crate::to_canvas(*vertex, ground))).collect();
            let (mut deforms, mut switches) = (Vec::new(), Vec::<Key<Option<usize>>>::new());
            for (time_s, controls) in &steps {
                let offset = |(to, from): (Vec2, &Vec2)| self.head.across.rotate(to - from) * Vec2::new(1.0, -1.0);
                let places = self.places(member, &rest, controls).unwrap_or_default();
                let offsets: Vec<_> = places.into_iter().zip(&rest).map(offset).collect();
                let moves = offsets.iter().any(|offset| offset.length() > 1e-3);
                deforms.push(Key::linear(*time_s, if moves { offsets } else { Vec::new() }));
                let shown = self.is_shown(member, controls);
                if switches.last().is_none_or(|last| last.value.is_some() != shown) {
                    switches.push(Key::linear(*time_s, shown.then_some(0)));
                }
            }
            [Timeline::Deform(member.slot, 0, deforms), Timeline::Shown(member.slot, switches)]
        };
        // One moment is too little work to share out.
        let at_once = if steps.len() > 1 { 1 } else { usize::MAX };
        self.members.par_iter().with_min_len(at_once).flat_map_iter(of_member).collect()
    }
}

/// Whether a timeline of the face ever leaves rest. One that does not is left out of an animation, so that its slot is
/// free for an animation on another track.
pub(crate) fn leaves_rest(timeline: &Timeline, rig: &Rig) -> bool {
    match timeline {
        Timeline::Shown(slot, keys) => keys.iter().any(|key| key.value != rig.slots[*slot].shown),
        Timeline::Deform(.., keys) => keys.iter().any(|key| !key.value.is_empty()),
        _ => true,
    }
}

/// The inverse of the smooth step.
pub(super) fn unease(share: f32) -> f32 {
    0.5 - ((1.0 - 2.0 * share).asin() / 3.0).sin()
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
            let time = unease(*share);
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
