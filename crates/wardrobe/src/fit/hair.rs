//! Hair goes under headgear and over everything else.

use glam::Vec3;

use super::body::{Hold, Limb};
use super::cover::Cover;
use super::form::Form;
use crate::curve::ease;
use crate::file::part::HairRule;

/// Hair stays this far under a helmet, and for this far past its edge.
const GAP_MM: f32 = 6.0;
const PAST_EDGE_MM: f32 = 10.0;
/// Past that it may widen by this much for each unit that it goes.
const SPREAD: f32 = 0.8;
/// Hair that is this far inside the edge is not drawn.
const HIDDEN_MM: f32 = 24.0;

/// A vertex of hair.
pub(super) struct Strand {
    pub vertex: usize,
    pub position: Vec3,
    pub hold: Hold,
    pub is_covered: bool,
}

/// Presses hair toward the skull. Locks keep their order, so they do not flicker through one another.
pub(super) fn tuck(form: &Form, cover: &Cover, rule: HairRule, hair: &mut [Strand]) {
    let (chart, mm) = (form.chart(Limb::HEAD), form.mm(Limb::HEAD));
    let head = Hold::rigid(form.joint(tronie_motion::Bone::Head));
    for strand in hair {
        let (at, radius_m) = chart.locate(strand.position);
        let (depth_m, inner_m) = cover.at(chart, at);
        let limit_m = inner_m - GAP_MM * mm + (-depth_m - PAST_EDGE_MM * mm).max(0.0) * SPREAD;
        let skull_m = form.bare(Limb::HEAD).radius(at).min(limit_m - 3.0 * mm);
        if radius_m > skull_m {
            let pressed_m = skull_m + (limit_m - skull_m) * ((radius_m - skull_m) / (limit_m - skull_m)).tanh();
            strand.position = chart.point(at, pressed_m);
        }
        // Hair that is held down must not swing out through what holds it.
        let held = ease(depth_m, -70.0 * mm, -PAST_EDGE_MM * mm);
        strand.hold = Hold::blend([(strand.hold, 1.0 - held), (head, held)]);
        strand.is_covered |= depth_m > HIDDEN_MM * mm || (rule == HairRule::Gather && at.y < chart.distance(0.9));
    }
}

/// Lifts hair that hangs below the chin by the thickness of what is worn under it.
pub(super) fn lift(form: &mut Form, hair: &mut [Strand]) {
    let dressed = form.whole(Limb::TRUNK);
    let (chart, mm, chin_y) = (form.chart(Limb::TRUNK), form.mm(Limb::TRUNK), form.body.head[0].y);
    for strand in hair.iter_mut().filter(|strand| strand.position.y < chin_y + 20.0 * mm) {
        let (at, radius_m) = chart.locate(strand.position);
        let bare_m = form.bare(Limb::TRUNK).radius(at);
        let (clear_m, worn_m) = ((radius_m - bare_m).max(0.0), dressed.radius(at) - bare_m);
        let lift_m =
            (clear_m.hypot(worn_m * 1.15) - clear_m) * ease(strand.position.y, chin_y + 20.0 * mm, chin_y - 30.0 * mm);
        strand.position = chart.point(at, radius_m + lift_m);
    }
}
