//! Coordinates round a limb.
//!
//! A chart is a capsule. A place on it is an angle round the axis, from the front toward the outside, and a distance
//! along it. Past a closed end the rays fan from the axis's last point to the pole, which is how one chart covers the
//! chest and the tops of the shoulders, or the face and the crown. The axis may be sheared to follow joints.

use std::f32::consts::FRAC_PI_2;

use glam::{Vec2, Vec3, vec2};

use crate::curve::{index_of, lookup};

#[derive(Clone, Debug)]
pub(crate) struct Chart {
    pub front: Vec3,
    pub out: Vec3,
    pub up: Vec3,
    /// Points of the axis, rising along `up`.
    stations: Vec<Vec3>,
    /// The distances at which the two fans start. An open end's is infinite.
    pub fans_m: [f32; 2],
    /// The distance that a radian of fan counts as.
    pub fan_radius_m: f32,
    /// The distance of each whole level, from `first_level` up.
    levels_m: Vec<f32>,
    first_level: f32,
}

impl Chart {
    /// `front` and `out` need only lean the right way.
    pub fn new([front, out, up]: [Vec3; 3], stations: Vec<Vec3>) -> Self {
        let up = up.normalize_or(Vec3::Y);
        let front = front.reject_from_normalized(up).normalize_or(up.any_orthonormal_vector());
        let out = up.cross(front) * up.cross(front).dot(out).signum();
        let fans_m = [f32::NEG_INFINITY, f32::INFINITY];
        Self { front, out, up, stations, fans_m, fan_radius_m: 1.0, levels_m: Vec::new(), first_level: 0.0 }
    }

    pub fn with_fans(self, fans_m: [f32; 2], fan_radius_m: f32) -> Self {
        Self { fans_m, fan_radius_m, ..self }
    }

    /// Levels are kept at least `least_m` apart.
    pub fn with_levels(self, first_level: f32, levels_m: &[f32], least_m: f32) -> Self {
        let mut levels_m = levels_m.to_vec();
        for level in (1..levels_m.len()).rev() {
            levels_m[level - 1] = levels_m[level - 1].min(levels_m[level] - least_m);
        }
        Self { levels_m, first_level, ..self }
    }

    pub fn poles_m(&self) -> [f32; 2] {
        [self.fans_m[0] - FRAC_PI_2 * self.fan_radius_m, self.fans_m[1] + FRAC_PI_2 * self.fan_radius_m]
    }

    /// The distances of the first and last levels.
    pub fn ends_m(&self) -> [f32; 2] {
        [self.levels_m[0], self.levels_m[self.levels_m.len() - 1]]
    }

    /// The distance of a level, which stops at the poles.
    pub fn distance(&self, level: f32) -> f32 {
        let [low, high] = self.poles_m();
        lookup(&self.levels_m, level - self.first_level).clamp(low, high)
    }

    pub fn level(&self, distance_m: f32) -> f32 {
        index_of(&self.levels_m, distance_m) + self.first_level
    }

    /// 1 if going round and then up turns anticlockwise, seen from outside.
    pub fn handedness(&self) -> f32 {
        self.out.cross(self.up).dot(self.front).signum()
    }

    /// Where the axis is, across itself, at a height. It is smoothed, or cloth would crease at each station.
    fn shear(&self, height_m: f32) -> Vec3 {
        let mut centre = self.stations[0];
        for pair in self.stations.windows(2) {
            let (from, to) = (pair[0].dot(self.up), pair[1].dot(self.up));
            let soft = |over: f32| 0.5 * (over + (over * over + 0.04).sqrt());
            let share = (height_m - from) / (to - from).max(1e-4);
            centre += (pair[1] - pair[0]) * (soft(share) - soft(share - 1.0));
        }
        centre.reject_from_normalized(self.up)
    }

    /// The angle of the rays at a distance, above the plane across the axis.
    pub fn elevation(&self, distance_m: f32) -> f32 {
        (distance_m - distance_m.clamp(self.fans_m[0], self.fans_m[1])) / self.fan_radius_m
    }

    /// The direction away from the axis.
    pub fn radial(&self, angle: f32) -> Vec3 {
        let (sin, cos) = angle.sin_cos();
        self.front * cos + self.out * sin
    }

    pub fn point(&self, at: Vec2, radius_m: f32) -> Vec3 {
        let (sin, cos) = self.elevation(at.y).sin_cos();
        let height_m = at.y.clamp(self.fans_m[0], self.fans_m[1]) + radius_m * sin;
        self.shear(height_m) + self.up * height_m + self.radial(at.x) * radius_m * cos
    }

    /// The place of a point, and its radius.
    pub fn locate(&self, point: Vec3) -> (Vec2, f32) {
        let height_m = point.dot(self.up);
        let (offset, held_m) = (point - self.shear(height_m), height_m.clamp(self.fans_m[0], self.fans_m[1]));
        let across = vec2(offset.dot(self.front), offset.dot(self.out));
        let ray = vec2(across.length(), height_m - held_m);
        let fanned_m = if ray.y == 0.0 { 0.0 } else { ray.to_angle() * self.fan_radius_m };
        (vec2(across.to_angle(), held_m + fanned_m), ray.length())
    }
}
