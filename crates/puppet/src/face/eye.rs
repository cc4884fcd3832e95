//! Where the lids are for some controls, and where that puts each point of an eye's art.
//!
//! The upper lash moves whole from its own line to the lid's. The white and the iris stay put, and what the lid passes
//! is heaped up under the lash, where it has no area. That looks like a mask, and needs only vertices to move, so it
//! plays in any engine. All is in the head's space, where Y runs toward the chin.

use std::f32::consts::TAU;

use glam::Vec2;
use tronie_motion::face::Control;

use super::curve::{Line, Speck, columns};
use crate::mask::{Bounds, centroid, ease};

/// Directions in which the eye's outline is measured.
const SPOKES: usize = 32;
/// How thick a shut lash is, against an open one.
const SHUT_THICKNESS: f32 = 0.72;
/// How far the iris travels at a full gaze, as shares of the opening's width and height.
const GAZE_REACH: Vec2 = Vec2::new(0.2, 0.16);

#[derive(Clone, Debug)]
pub(super) struct Eye {
    /// Round the white and the iris.
    pub opening: Bounds,
    iris: Vec2,
    /// From the middle of the opening to its outline.
    spokes: [f32; SPOKES],
    /// The middle of the upper lash.
    lash: Line,
    lash_half_px: f32,
    lower_lid: Line,
    /// The heights of the two corners.
    corners: [f32; 2],
    /// 1 if the outer corner is toward +X, and otherwise -1.
    outward: f32,
}

/// The two lids at one X, at rest and as they are moved.
struct Lids {
    upper: [f32; 2],
    lower: [f32; 2],
    shut: f32,
}

/// How far an eye is shut, from 0 to 1.
pub(super) fn closure(weight: &dyn Fn(Control) -> f32) -> f32 {
    weight(Control::Blink) + weight(Control::BlinkSmile)
}

impl Eye {
    pub fn new(opening: &[Speck], iris: &[Speck], lashes: &[Speck], outward: f32) -> Option<Self> {
        let bounds =
            Bounds::of(opening.iter().map(|(point, _)| *point)).filter(|all| all.size().min_element() >= 2.0)?;
        let columns = columns(opening);
        let edge = |end: usize| {
            columns.iter().map(|column| (column[end], column[1].y - column[0].y + 1.0)).collect::<Vec<_>>()
        };
        let corner = |columns: &[[Vec2; 2]]| centroid(columns.as_flattened().iter().copied()).map(|middle| middle.y);
        let few = columns.len() / 8 + 1;
        let corners = [corner(&columns[..few])?, corner(&columns[columns.len() - few..])?];

        let waist = |x: f32| corners[0] + (corners[1] - corners[0]) * (x - bounds.least.x) / bounds.size().x;
        let upper: Vec<_> =
            lashes.iter().copied().filter(|(point, _)| point.y < waist(point.x) + 0.1 * bounds.size().y).collect();
        let (lash, lash_half_px) = match Line::through(&upper) {
            Some(lash) => (lash, lash.half_thickness(&upper).clamp(0.5, 0.5 + 0.2 * bounds.size().x)),
            // An eye in one layer has its lash along its top.
            None => (Line::through(&edge(0))?, 0.5 + 0.1 * bounds.size().y),
        };
        let mut spokes = [0.0_f32; SPOKES];
        for (point, _) in opening {
            let from_middle = *point - bounds.centre();
            let spoke = (from_middle.to_angle() / TAU * SPOKES as f32).round().rem_euclid(SPOKES as f32) as usize;
            spokes[spoke] = spokes[spoke].max(from_middle.length() + 0.5);
        }
        let iris = centroid(iris.iter().map(|(point, _)| *point)).unwrap_or(bounds.centre());
        Some(Self {
            opening: bounds,
            iris,
            spokes,
            lash,
            lash_half_px,
            lower_lid: Line::through(&edge(1))?,
            corners,
            outward,
        })
    }

    fn lids(&self, x: f32, weight: &dyn Fn(Control) -> f32) -> Lids {
        let (size, middle) = (self.opening.size(), self.opening.centre().x);
        let t = (2.0 * (x - middle) / size.x).clamp(-1.5, 1.5);
        let (bow, outer) = ((1.0 - t * t).max(0.0), (t * self.outward).clamp(-1.0, 1.0));
        let (upper, lower) = (self.lash.at(x), self.lower_lid.at(x));

        // A shut lid lies low in the eye, tilted half as much as its corners are.
        let tilt = (self.corners[1] - self.corners[0]) / 4.0 * t;
        let level = |share: f32| self.lash.at(middle) * (1.0 - share) + self.lower_lid.at(middle) * share + tilt;
        let arc = |depth: f32| depth * size.x * t * t / (1.0 + 0.15 * t * t);
        let (blink, smile) = (level(0.76) - arc(0.15), level(0.42) + arc(0.19));
        let (blinking, smiling) = (weight(Control::Blink), weight(Control::BlinkSmile));
        let shutting = |from: f32| from + blinking * (blink - from) + smiling * (smile - from);

        let (raised, slant) = (weight(Control::LidUp), weight(Control::LidSlant));
        let lowered = 0.42 * (-raised).max(0.0) + 0.25 * slant.abs() * (1.0 - outer * slant.signum());
        let lift = size.y * bow * (0.08 * raised.max(0.0) + 0.06 * weight(Control::LidArc));
        let squint = 0.16 * weight(Control::LowerLidUp)
            + 0.2 * weight(Control::LowerLidArc) * bow
            + 0.14 * weight(Control::LowerLidSlant) * outer;
        Lids {
            upper: [upper, shutting(upper) + (blink - upper).max(0.0) * lowered - lift],
            lower: [lower, shutting(lower) - size.y * bow.sqrt() * squint],
            shut: blinking + smiling,
        }
    }

    /// Where a point of the lashes goes. The map keeps the order of each column, so nothing folds.
    pub fn lash(&self, point: Vec2, weight: &dyn Fn(Control) -> f32) -> Vec2 {
        let Lids { upper, lower, shut } = self.lids(point.x, weight);
        let thickness = 1.0 + (SHUT_THICKNESS - 1.0) * shut;
        let edge = [upper[0] + self.lash_half_px, upper[1] + self.lash_half_px * thickness];
        let from = lower[0].max(edge[0] + 1.0);
        let to = (lower[1] + (from - lower[0]) * (1.0 - shut)).max(edge[1] + 0.02 * (from - edge[0]));
        point.with_y(match point.y {
            y if y <= edge[0] => upper[1] + (y - upper[0]) * thickness,
            y if y <= from => edge[1] + (to - edge[1]) * (y - edge[0]) / (from - edge[0]),
            y => to + (y - from) * (1.0 - 0.98 * shut),
        })
    }

    /// Where a point of the white goes. It stretches to meet a lid that is raised.
    pub fn white(&self, point: Vec2, weight: &dyn Fn(Control) -> f32) -> Vec2 {
        let lids @ Lids { upper, lower, .. } = self.lids(point.x, weight);
        let high = 1.0 - ease(point.y, upper[0], lower[0]);
        let widened = (upper[1] - upper[0]).min(0.0) * high + (lower[1] - lower[0]).max(0.0) * (1.0 - high);
        self.between(&lids, point + Vec2::Y * widened)
    }

    /// Where a point of the iris goes. It never leaves the eye's outline.
    pub fn iris(&self, point: Vec2, weight: &dyn Fn(Control) -> f32) -> Vec2 {
        let gaze = Vec2::new(weight(Control::GazeLeft), -weight(Control::GazeUp)) * GAZE_REACH * self.opening.size();
        let growth = weight(Control::IrisSize) * if weight(Control::IrisSize) > 0.0 { 0.06 } else { 0.22 };
        let moved = point + gaze + (point - self.iris) * growth;
        let from_middle = moved - self.opening.centre();
        let along = (from_middle.to_angle() / TAU * SPOKES as f32).rem_euclid(SPOKES as f32);
        let [before, after] = [0, 1].map(|next| self.spokes[(along as usize + next) % SPOKES]);
        let inside =
            self.opening.centre() + from_middle.clamp_length_max(before + (after - before) * along.fract() + 0.5);
        let held = moved.lerp(inside, ease(gaze.length() + growth.max(0.0) * self.opening.size().x, 0.0, 1.5));
        self.between(&self.lids(held.x, weight), held)
    }

    /// A rising lower lid squeezes what is above it, which keeps the edge soft. The upper lid cuts it off.
    fn between(&self, &Lids { upper, lower, shut }: &Lids, point: Vec2) -> Vec2 {
        let rise = (lower[0] - lower[1]).max(0.0);
        let squeezed = point.y - ((point.y - lower[0]) / 1.5 + rise).clamp(0.0, rise + 2.0 * shut);
        let y = if rise > 0.0 { squeezed } else { point.y };
        let lid = upper[1] + 0.3 * self.lash_half_px;
        point.with_y(y + (lid - y).max(0.0) * ease(upper[1] - upper[0], 0.0, self.lash_half_px))
    }
}
