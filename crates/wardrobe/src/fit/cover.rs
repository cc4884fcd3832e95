//! The region that a wrap covers, and how it presses what is under it.

use std::f32::consts::{PI, TAU};

use glam::{Vec2, Vec3};

use super::chart::Chart;
use super::drape::Drape;
use crate::shape::outline::Outline;

/// Pressed cloth stays this far under a wrap, and for this far past its edge, since a triangle may span the edge.
const GAP_MM: f32 = 3.5;
const PAST_EDGE_MM: f32 = 16.0;
/// Past that it swells by this much for each unit that it goes, until nothing is pressed.
const SPREAD: f32 = 0.25;
const REACH_MM: f32 = 140.0;

pub(super) struct Cover {
    outline: Outline,
    facing: f32,
    drape: Drape,
    room_m: f32,
    ends_m: [f32; 2],
}

impl Cover {
    pub fn new(outline: Outline, facing: f32, drape: Drape, room_m: f32) -> Self {
        let (least, most) = outline.bounds();
        Self { outline, facing, drape, room_m, ends_m: [least.y, most.y] }
    }

    /// How far a place is inside the open edges, and the radius of the wrap's inner side there.
    pub fn at(&self, chart: &Chart, at: Vec2) -> (f32, f32) {
        let (radius_m, angle) = (self.drape.radius(at) + self.room_m, (at.x - self.facing + PI).rem_euclid(TAU) - PI);
        (self.outline.depth(at.with_x(angle), radius_m * chart.elevation(at.y).cos()), radius_m)
    }

    /// How far a distance is beyond its ends, or 0 between them.
    pub fn beyond(&self, distance_m: f32) -> f32 {
        (self.ends_m[0] - distance_m).max(distance_m - self.ends_m[1]).max(0.0)
    }

    /// Where a point of an earlier layer goes. `bare` is the limb, into which nothing is pressed.
    pub fn pressed(&self, chart: &Chart, bare: &Drape, point: Vec3, mm: f32) -> Vec3 {
        let (at, radius_m) = chart.locate(point);
        if self.beyond(at.y) > REACH_MM * mm || radius_m < self.drape.radius(at) + self.room_m - GAP_MM * mm {
            return point;
        }
        let (depth_m, inner_m) = self.at(chart, at);
        let skin_m = bare.radius(at);
        let held_m = if self.beyond(at.y) > 0.0 { inner_m.max(skin_m + self.room_m) } else { inner_m };
        let limit_m = held_m - GAP_MM * mm + (-depth_m - PAST_EDGE_MM * mm).max(0.0) * SPREAD;
        // A little of the excess is kept, so that layers keep their order.
        if radius_m > limit_m { chart.point(at, limit_m + ((radius_m - limit_m) * 0.12).min(2.5 * mm)) } else { point }
    }
}
