//! The brow's rig: five nodes on a chain of four bones that keep their lengths.

use glam::Vec2;

use crate::identity::Brow;
use crate::math::{Spline, ease};
use crate::pose::Pose;

/// Where the head, inner part, arch, outer part and tail lie along the brow.
const NODES: [f32; 5] = [0.0, 0.25, 0.58, 0.8, 1.0];
/// How far each node rises, at full strength, in millimetres.
const INNER_RAISE: [f32; 5] = [2.6, 2.0, 0.7, 0.1, 0.0];
const OUTER_RAISE: [f32; 5] = [0.1, 0.7, 1.9, 2.1, 1.6];
const FROWN: [f32; 5] = [-2.0, -1.6, -0.8, -0.3, 0.0];
const CHEEK: [f32; 5] = [0.0, -0.1, -0.3, -0.6, -1.0];
const LOOKING_UP: [f32; 5] = [1.0, 1.5, 2.1, 1.8, 1.2];
/// How far a frown draws the head toward the nose.
const KNIT_MM: f32 = 1.5;

/// The lower edge of the brow, at rest and posed.
#[derive(Clone, Debug)]
pub struct BrowRig {
    shape: Brow,
    /// Head first.
    pub nodes: [Vec2; 5],
    rest: [Vec2; 5],
    edge: Spline,
    shifts: [Spline; 2],
}

impl BrowRig {
    pub fn new(shape: &Brow, pose: &Pose) -> Self {
        let rises = [
            0.0,
            0.62 * shape.arch_mm,
            shape.arch_mm,
            shape.arch_mm - 0.3 * shape.tail_drop_mm,
            shape.arch_mm - shape.tail_drop_mm,
        ];
        let rest: [Vec2; 5] = std::array::from_fn(|node| {
            Vec2::new((NODES[node] - 0.47) * shape.length_mm, shape.height_mm + rises[node])
        });
        // Gaze leads, and most on the diagonals. Feelings give way to it.
        let [yaw, pitch] = pose.gaze_deg;
        let led = if pitch > 0.0 {
            ease(pitch, 0.0, 10.0) * (1.0 + 0.3 * ease(yaw.abs(), 0.0, 24.0))
        } else {
            -0.25 * ease(pitch, 0.0, -20.0)
        };
        let raise = 1.0 - 0.6 * led.clamp(0.0, 1.0);
        let mut nodes = rest;
        for node in 0..5 {
            nodes[node].y += (pose.brow_inner * INNER_RAISE[node] + pose.brow_outer * OUTER_RAISE[node]) * raise
                + pose.frown * FROWN[node]
                + pose.cheek * CHEEK[node]
                + led * LOOKING_UP[node];
            nodes[node].x = match node.checked_sub(1) {
                None => rest[0].x - pose.frown * KNIT_MM,
                Some(before) => {
                    let rise = nodes[node].y - nodes[before].y;
                    nodes[before].x + (rest[node].distance_squared(rest[before]) - rise * rise).max(1.0).sqrt()
                }
            };
        }
        let shift =
            |axis: usize| Spline::through((0..5).map(|node| Vec2::new(rest[node].x, (nodes[node] - rest[node])[axis])));
        Self { shape: *shape, nodes, rest, edge: Spline::through(rest), shifts: [shift(0), shift(1)] }
    }

    /// The x at rest of a place along the brow, from 0 at its head to 1.
    pub fn x_at(&self, along: f32) -> f32 {
        self.rest[0].x + along * self.shape.length_mm
    }

    /// The place along the brow of an x at rest.
    pub fn along(&self, x: f32) -> f32 {
        (x - self.rest[0].x) / self.shape.length_mm
    }

    /// The lower edge at rest.
    pub fn edge(&self, x: f32) -> f32 {
        self.edge.at(x.clamp(self.rest[0].x - 3.0, self.rest[4].x + 3.0))
    }

    /// From the lower edge to the upper.
    pub fn depth(&self, x: f32) -> f32 {
        let along = self.along(x);
        self.shape.depth_mm * (1.0 - 0.72 * ease(along, 0.5, 1.1)) * (0.85 + 0.15 * ease(along, 0.0, 0.15))
    }

    /// How far the brow has moved, at an x at rest. It dies away past the ends.
    pub fn shift(&self, x: f32) -> Vec2 {
        let inside = x.clamp(self.rest[0].x, self.rest[4].x);
        Vec2::new(self.shifts[0].at(inside), self.shifts[1].at(inside)) * ease((x - inside).abs(), 14.0, 0.0)
    }

    /// How thick the hair is at a place along the brow and a part of its depth: crisp below and feathered above.
    pub fn thickness(along: f32, up: f32) -> f32 {
        ease(up, -0.1, 0.14) * ease(up, 1.12, 0.55) * ease(along, -0.04, 0.13) * ease(along, 1.06, 0.72)
    }
}
