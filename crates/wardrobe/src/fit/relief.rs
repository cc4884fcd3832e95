//! What a part adds to the radius of its drape: room, ridge, bulges, folds and wrinkles.

use std::f32::consts::{PI, TAU};

use glam::{Vec2, Vec3, vec2};

use super::chart::Chart;
use crate::curve::{ease, monotone, scatter};
use crate::file::Part;
use crate::file::part::{Folds, Wrinkles, entry, or};
use crate::paint::Crease;

/// A ridge has fallen to nothing this far round the limb.
const RIDGE_RAD: f32 = 0.9;
/// How much deeper or shallower than the mean a fold may be, and the share of its length at which the shallowest starts.
const UNEVEN_FOLDS: f32 = 0.55;
const LATEST_FOLD: f32 = 0.5;
/// How much of a valley's width is taken from it, in folds that are at least as deep as the second figure.
const PINCH: f32 = 0.55;
const PINCHED_MM: f32 = 36.0;

/// A move out from a limb, round it in radians, and up it.
#[derive(Default)]
pub(super) struct Fold {
    pub out_m: f32,
    pub round: f32,
    pub up_m: f32,
}

pub(super) struct Relief<'a> {
    part: &'a Part,
    chart: &'a Chart,
    mm: f32,
    /// The knots of the profile's moves out, up and forward.
    profile: [Vec<[f32; 2]>; 3],
}

/// The phase of the folds at an angle. It wanders, so that no two folds are as wide, and drifts as they deepen.
fn fold_phase(folds: Folds, angle: f32, grown: f32) -> f32 {
    let count = folds.count.0 as f32;
    let slow = (count * 0.3).ceil();
    count * angle + 1.4 * (slow * angle + 0.7).sin() + 0.7 * grown * ((slow + 1.0) * angle + 2.0).sin()
}

/// How far a ring of wrinkles rises and falls round the limb, in wrinkles. Neighbours differ, so they zigzag.
fn wrinkle_tilt(angle: f32, place: f32) -> f32 {
    0.38 * (angle + 0.9 + place * 1.1).sin() + 0.22 * (2.0 * angle - place * 2.3).sin()
}

impl<'a> Relief<'a> {
    pub fn new(part: &'a Part, chart: &'a Chart, mm: f32) -> Self {
        let mut rows: Vec<_> = part.profile.iter().collect();
        rows.sort_by(|a, b| a[0].0.total_cmp(&b[0].0));
        let profile = [1, 2, 3]
            .map(|column| rows.iter().map(|row| [chart.distance(row[0].0), entry(row, column, 0.0) * mm]).collect());
        Self { part, chart, mm, profile }
    }

    /// How far a distance is from the first of two levels to the second.
    fn between(&self, levels: [crate::file::part::Level; 2], distance_m: f32) -> f32 {
        let [from, to] = levels.map(|level| self.chart.distance(level.0));
        if from == to { 1.0 } else { (distance_m - from) / (to - from) }
    }

    /// The height at a place whose angle is from the part's own middle.
    pub fn height(&self, at: Vec2) -> f32 {
        let part = self.part;
        let mut height = 0.0;
        if let Some(ridge) = part.ridge_mm {
            let spread = self.chart.elevation(at.y).cos();
            height += ridge.0 * (1.0 - (at.x.abs() / RIDGE_RAD).min(1.0)).powi(2) * spread;
        }
        for [angle, level, reach_deg, reach, depth] in part.bulges.iter().map(|row| row.map(|value| value.0)) {
            let off = vec2(
                (at.x.abs().to_degrees() - angle) / reach_deg.max(1.0),
                (self.chart.level(at.y) - level) / reach.max(0.01),
            );
            height += depth * (1.0 - off.length_squared()).max(0.0).powi(2);
        }
        height * self.mm
    }

    /// What the folds do to a place.
    pub fn fold(&self, at: Vec2) -> Fold {
        let Some(folds) = self.part.folds else { return Fold::default() };
        let (grown, count) = (self.between(folds.levels, at.y).clamp(0.0, 1.0), folds.count.0 as f32);
        let phase = fold_phase(folds, at.x, grown);
        // Each fold has a depth of its own, and a shallow one starts later, between two that are already there.
        let luck = scatter((phase / TAU).round().rem_euclid(count) as i32 + 31 * folds.count.0 as i32);
        let start = (-luck).max(0.0) * LATEST_FOLD;
        let own = ((grown - start) / (1.0 - start)).max(0.0);
        let depth_m = folds.depth_mm.0 * self.mm * ease(own, 0.0, 1.0).midpoint(own) * (1.0 + UNEVEN_FOLDS * luck);
        let out_m = depth_m * (0.5 + 0.5 * phase.cos());
        let sag = 0.6 * (2.0 * at.x + 2.4).sin() + 0.4 * (5.0 * at.x + 0.6).sin();
        Fold {
            out_m,
            // Crests spread and valleys are pinched, as in cloth that hangs.
            round: PINCH * grown * (folds.depth_mm.0 / PINCHED_MM).min(1.0) * phase.sin() / count,
            // Cloth that swings out also rises, which makes a hem wave when it is seen level.
            up_m: out_m * 0.5 + or(folds.hem_mm, 0.0) * self.mm * grown * grown * sag,
        }
    }

    /// What the wrinkles add.
    pub fn wrinkle(&self, at: Vec2) -> f32 {
        let height = |wrinkles: &Wrinkles| {
            let share = self.between(wrinkles.levels, at.y).clamp(0.0, 1.0);
            let place = share * wrinkles.count.0 as f32;
            let wave = 0.5 - 0.5 * (TAU * (place + wrinkle_tilt(at.x, place))).cos();
            wrinkles.depth_mm.0 * ease(share.min(1.0 - share), 0.0, 0.3) * wave
        };
        self.part.wrinkles.iter().map(height).sum::<f32>() * self.mm
    }

    /// The profile's move at a place whose angle is from the limb's front.
    pub fn shift(&self, at: Vec2) -> Vec3 {
        let [out, up, forward] = [0, 1, 2].map(|axis| monotone(&self.profile[axis], at.y));
        self.chart.radial(at.x) * out + self.chart.up * up + self.chart.front * forward
    }

    /// Brush strokes for the valleys, which keep folds in view where the light is flat.
    pub fn creases(&self) -> Vec<Crease> {
        let folds = self
            .part
            .folds
            .into_iter()
            .flat_map(|folds| (0..folds.count.0 as i32 + 1).map(move |fold| self.fold_crease(folds, fold)));
        let strokes = |wrinkles: &'a Wrinkles| {
            (0..3 * (wrinkles.count.0 as i32 + 1)).map(move |stroke| self.wrinkle_crease(*wrinkles, stroke))
        };
        folds.chain(self.part.wrinkles.iter().flat_map(strokes)).collect()
    }

    fn fold_crease(&self, folds: Folds, fold: i32) -> Crease {
        let (count, [from, to]) = (folds.count.0 as f32, folds.levels.map(|level| self.chart.distance(level.0)));
        let (valley, start) = (PI * (2 * (fold - count as i32 / 2) - 1) as f32, 0.22 + 0.22 * scatter(fold));
        let point = |share: f32| {
            let grown = start + (1.04 - start) * share;
            let angle = (0..12).fold(valley / count, |angle, _| {
                angle - 0.6 * (fold_phase(folds, angle, grown.min(1.0)) - valley) / count
            });
            (
                vec2(angle, from + (to - from) * grown),
                (share * 2.0).sin() * (1.0 + folds.depth_mm.0 * 0.24).min(11.0) * (0.85 + 0.3 * scatter(fold + 9)),
            )
        };
        (0..=8).map(|step| point(step as f32 / 8.0)).collect()
    }

    fn wrinkle_crease(&self, wrinkles: Wrinkles, stroke: i32) -> Crease {
        let (count, [from, to]) = (wrinkles.count.0 as f32, wrinkles.levels.map(|level| self.chart.distance(level.0)));
        let (valley, middle) = ((stroke / 3) as f32, (stroke % 3 - 1) as f32 * 2.0 + 0.8 * scatter(stroke));
        let point = |share: f32| {
            let angle = middle + (share - 0.5) * (1.2 + 0.4 * scatter(stroke + 50));
            let place = (0..8).fold(valley, |place, _| place - 0.6 * (place + wrinkle_tilt(angle, place) - valley));
            (vec2(angle, from + (to - from) * place / count), (share * PI).sin() * 2.6)
        };
        (0..=8).map(|step| point(step as f32 / 8.0)).collect()
    }
}
