//! Where the lids are for some controls, and where that puts each point of an eye's art.
//!
//! The upper lash moves whole from its own line to the lid's. The white and the iris stay put, and what the lid passes
//! is heaped up under the lash, where it has no area. That looks like a mask, and needs only vertices to move, so it
//! plays in any engine. All is in the head's space, where Y runs toward the chin.

mod lines;

use std::f32::consts::TAU;

use glam::Vec2;
use tronie_motion::face::Control;

use super::curve::{Line, Speck, columns};
use super::profile::Profile;
use crate::mask::{Bounds, centroid, ease};

/// Directions in which the eye's outline is measured.
const SPOKES: usize = 32;
/// How thick a shut lash is against an open one, if an artist drew it as a layer. One that was cut from a painting
/// gives way to a drawn one.
const SHUT_THICKNESS: [f32; 2] = [0.72, 0.004];
/// How far the iris travels at a full gaze, as shares of the opening's width and height.
const GAZE_REACH: Vec2 = Vec2::new(0.2, 0.14);

#[derive(Clone, Debug)]
pub(super) struct Eye {
    /// Round the white and the iris.
    pub opening: Bounds,
    iris: Bounds,
    /// From the middle of the opening to its outline.
    spokes: [f32; SPOKES],
    /// The middle of the upper lash.
    lash: Line,
    lash_half_px: f32,
    /// The X of its outer end.
    lash_tip: f32,
    /// It was cut from a painting, so it is ragged, and has bits of the lid's fold on it.
    pub is_cut_out: bool,
    /// Its colours from one end to the other.
    pub paint: Option<Profile>,
    lower_lid: Line,
    /// The painting has a line along the lower lid.
    is_outlined: bool,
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

/// Where a point of an artist's closed eye goes. A smile turns a sagging line over, ends and all.
pub(super) fn arched(line: &Line, point: Vec2, smile: f32) -> Vec2 {
    let from_line = point.y - line.at(point.x);
    let mirrored = if line.sags() && smile > 0.5 { -2.0 * from_line } else { 0.0 };
    point + Vec2::Y * (mirrored - 2.0 * line.sag_at(point.x) * smile)
}

/// The greater of a number and 0, with the corner rounded over a distance.
fn soft_most(value: f32, over: f32) -> f32 {
    if value.abs() < over { (value + over).powi(2) / (4.0 * over) } else { value.max(0.0) }
}

impl Eye {
    pub fn new(opening: &[Speck], iris: &[Speck], lashes: &[Speck], white: &[Speck], outward: f32) -> Option<Self> {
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
        let iris = Bounds::of(iris.iter().map(|(point, _)| *point)).unwrap_or(bounds);
        // A speck beside the eye is not part of its outline.
        let median = |spoke: usize| {
            let mut near = [SPOKES - 1, 0, 1].map(|step| spokes[(spoke + step) % SPOKES]);
            near.sort_by(f32::total_cmp);
            near[1]
        };
        let spokes = std::array::from_fn(median);
        let lower_lid = Line::through(&edge(1))?;
        let is_on_it = |(point, _): &&Speck| {
            (point.x - bounds.centre().x).abs() < 0.3 * bounds.size().x
                && (point.y - lower_lid.at(point.x)).abs() < 1.0 + 0.06 * bounds.size().y
        };
        let ink: f32 = lashes.iter().chain(white).filter(is_on_it).map(|(_, darkness)| darkness).sum();
        Some(Self {
            is_outlined: ink > 0.04 * bounds.size().x,
            opening: bounds,
            iris,
            spokes,
            lash,
            lash_half_px,
            lash_tip: Bounds::of(upper.iter().map(|(point, _)| *point))
                .unwrap_or(bounds)
                .at(0.5 + 0.5 * outward, 0.0)
                .x,
            is_cut_out: false,
            paint: None,
            lower_lid,
            corners,
            outward,
        })
    }

    pub fn iris_bounds(&self) -> Bounds {
        self.iris
    }

    /// The height of the top of the lashes, in the middle.
    pub fn top(&self) -> f32 {
        self.lash.at(self.opening.centre().x) - self.lash_half_px
    }

    /// The height of the lower lid at some X.
    pub fn lower_lid(&self, x: f32, weight: &dyn Fn(Control) -> f32) -> f32 {
        self.lids(x, weight).lower[1]
    }

    /// From 0 for an upper lid that is at rest or raised to 1 for one that has plainly come down.
    fn lowered(&self, weight: &dyn Fn(Control) -> f32) -> f32 {
        let Lids { upper, shut, .. } = self.lids(self.opening.centre().x, weight);
        ease(upper[1] - upper[0], 0.0, 0.14 * self.opening.size().y).max(shut.min(1.0))
    }

    /// The least and the most X of the upper lash.
    pub fn lash_span(&self) -> [f32; 2] {
        let inner = self.opening.at(0.5 - 0.5 * self.outward, 0.0).x;
        [inner.min(self.lash_tip), inner.max(self.lash_tip)]
    }

    fn thickness(&self, shut: f32) -> f32 {
        1.0 + (SHUT_THICKNESS[usize::from(self.is_cut_out)] - 1.0) * shut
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

        // A lowered lid is cut straight: level, down toward the nose, or down toward the temple.
        let (raised, slant) = (weight(Control::LidUp), weight(Control::LidSlant));
        let cut = |share: f32| soft_most(level(share) - upper, 0.06 * size.y).min((blink - upper).max(0.0));
        let slanted = if slant > 0.0 { 0.3 - 0.29 * t * self.outward } else { 0.25 + 0.26 * t * self.outward };
        let lowered = (-raised).max(0.0) * cut(0.4 + 0.06 * t * t) + slant.abs() * cut(slanted);
        let lift = size.y * (1.0 - t * t / 1.7).max(0.0) * (0.11 * raised.max(0.0) + 0.07 * weight(Control::LidArc));
        let squint = 0.16 * weight(Control::LowerLidUp)
            + 0.2 * weight(Control::LowerLidArc) * bow
            + 0.14 * weight(Control::LowerLidSlant) * outer;
        Lids {
            upper: [upper, shutting(upper) + lowered.min((blink - upper).max(0.0)) - lift],
            lower: [lower, shutting(lower) - size.y * bow.sqrt() * squint],
            shut: blinking + smiling,
        }
    }

    /// Where a point of the lashes goes. The map keeps the order of each column, so nothing folds.
    pub fn lash(&self, point: Vec2, weight: &dyn Fn(Control) -> f32) -> Vec2 {
        let Lids { upper, lower, shut } = self.lids(point.x, weight);
        // The ragged top of a lash that was cut out is folded under the drawn line as the lid comes down.
        let lowered = ease(self.lowered(weight), 0.3, 1.0) * f32::from(u8::from(self.is_cut_out));
        let thickness = self.thickness(shut) * (1.0 - 0.45 * lowered);
        let folded = (upper[0] - 0.5 * self.lash_half_px - point.y).max(0.0) * lowered;
        let edge = [upper[0] + self.lash_half_px, upper[1] + self.lash_half_px * thickness];
        let from = lower[0].max(edge[0] + 1.0);
        let to = (lower[1] + (from - lower[0]) * (1.0 - shut)).max(edge[1] + 0.004 * (from - edge[0]));
        point.with_y(match point.y {
            y if y <= edge[0] => upper[1] + (y + folded - upper[0]) * thickness,
            y if y <= from => edge[1] + (to - edge[1]) * (y - edge[0]) / (from - edge[0]),
            y => to + (y - from) * (1.0 - 0.996 * shut),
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
        let look = Vec2::new(weight(Control::GazeLeft), -weight(Control::GazeUp));
        let room = if look.x > 0.0 { self.opening.most - self.iris.most } else { self.iris.least - self.opening.least };
        let reach = GAZE_REACH * self.opening.size();
        let gaze = look * reach.with_x(reach.x.min(room.x + 0.15 * self.iris.size().x));
        // An iris that turns away is narrower.
        let narrowed = Vec2::X * 0.12 * look.x.abs();
        let growth = weight(Control::IrisSize) * if weight(Control::IrisSize) > 0.0 { 0.06 } else { 0.35 };
        let moved = point + gaze + (point - self.iris.centre()) * (growth - narrowed);
        let from_middle = moved - self.opening.centre();
        let along = (from_middle.to_angle() / TAU * SPOKES as f32).rem_euclid(SPOKES as f32);
        let [before, after] = [0, 1].map(|next| self.spokes[(along as usize + next) % SPOKES]);
        let inside =
            self.opening.centre() + from_middle.clamp_length_max(before + (after - before) * along.fract() - 0.3);
        // A little is left of what is cut off, which keeps the edge soft.
        let held = moved.lerp(inside, 0.85 * ease(gaze.length() + growth.max(0.0) * self.opening.size().x, 0.0, 1.5));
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
