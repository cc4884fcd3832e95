//! The mouth: the curves of the lips, the drop of the jaw, and the bag, teeth and tongue behind them.

use std::f32::consts::TAU;

use glam::{Vec2, Vec3, vec2, vec3};
use tronie_raster::Picture;

use super::skin::RimPlace;
use super::skull::Skull;
use crate::curve::{Curve, across, bell, ease, mix};
use crate::design::Face;
use crate::paint::{self, rgb};
use crate::part::Part;

#[derive(Clone, Copy)]
pub struct MouthPose {
    /// As a multiple of the resting width.
    pub width: f32,
    /// How far the whole mouth rises, and its corners besides.
    pub rise: f32,
    pub corners: f32,
    /// How far each lip leaves the line between them.
    pub upper: f32,
    pub lower: f32,
    /// 1 is an oval, and 0 has pointed corners.
    pub roundness: f32,
    pub pout: f32,
    /// How much of the upper and of the lower teeth the lips bare.
    pub teeth: [f32; 2],
    /// How far the chin drops.
    pub jaw: f32,
}

impl MouthPose {
    pub const REST: Self = Self {
        width: 1.0,
        rise: 0.0,
        corners: 0.0,
        upper: 0.0,
        lower: 0.0,
        roundness: 0.7,
        pout: 0.0,
        teeth: [1.0; 2],
        jaw: 0.0,
    };

    /// Where the dropping jaw takes a point. The face stretches between nose and chin, and the neck stays.
    pub fn drop_jaw(&self, face: &Face, point: Vec3) -> Vec3 {
        let share = ease(face.mouth_y + 16.0, face.mouth_y - 22.0, point.y) * ease(28.0, 62.0, point.z);
        point + vec3(0.0, -1.0, -0.35) * self.jaw * share
    }
}

/// The edges of the lips in the front view.
pub struct Lips<'a> {
    face: &'a Face,
    pose: &'a MouthPose,
}

impl<'a> Lips<'a> {
    pub fn new(face: &'a Face, pose: &'a MouthPose) -> Self {
        Self { face, pose }
    }

    pub fn at(&self, place: RimPlace) -> Vec2 {
        let (pose, out) = (self.pose, 2.0 * across(place.round) - 1.0);
        let gape = (1.0 - out * out).max(0.0).powf(mix(1.0, 0.5, pose.roundness));
        let parting = if place.upper { pose.upper } else { -pose.lower };
        let y = self.face.mouth_y + pose.rise + (self.face.smile + pose.corners) * out * out + parting * gape;
        vec2(out * self.face.mouth_half_width * pose.width, y)
    }

    /// How far the lips stand out at the skin that rests at `at`, whose `nearness` is 1 on their edge.
    pub fn relief(&self, at: Vec2, nearness: f32) -> f32 {
        let over = at.y - self.face.mouth_y;
        let swell =
            bell((over - 2.2) / 9.0).max(0.95 * bell((over + 4.0) / 8.0)) * (1.0 - 0.55 * ease(0.8, 1.0, nearness));
        self.face.lips * swell * bell(at.x / (1.5 * self.face.mouth_half_width)) + self.pose.pout * nearness * nearness
    }
}

/// Texture coordinates for the bag, the tongue and the teeth, each of which has a column that darkens with depth.
fn uv(column: usize, depth: f32) -> Vec2 {
    vec2((column as f32 + 0.5) / 3.0, mix(0.05, 0.95, depth))
}

pub fn picture() -> Picture {
    let columns = [[0xa8444e, 0x74283a], [0xf4948e, 0xd0646c], [0xfffcf8, 0xd8ccd4]];
    paint::picture(24, 16, |uv| {
        let [near, far] = columns[(uv.x * 3.0) as usize].map(rgb);
        mix(near, far, uv.y)
    })
}

/// The bag, the upper teeth, the lower teeth and the tongue, with the jaw still shut.
pub fn inside(skull: &Skull, face: &Face, pose: &MouthPose, rim: &[RimPlace]) -> Part {
    let (rest, lips) = (Lips::new(face, &MouthPose::REST), Lips::new(face, pose));
    let mut part = Part::default();
    let centre = vec2(0.0, face.mouth_y + pose.rise);

    // The share of the lips' outline, the room added round it, and the depth.
    const BAG: [(f32, Vec2, f32); 4] = [
        (1.0, vec2(4.0, 5.0), 3.0),
        (0.9, vec2(7.0, 7.0), 12.0),
        (0.6, vec2(8.0, 8.0), 24.0),
        (0.2, vec2(4.0, 4.0), 32.0),
    ];
    part.dish(BAG.len() + 1, rim.len(), |ring, i| {
        if ring == 0 {
            return (skull.lay(lips.at(rim[i]), lips.relief(rest.at(rim[i]), 1.0)), uv(0, 0.0));
        }
        let (share, room, depth) = BAG[ring - 1];
        let turn = Vec2::from_angle(TAU * 0.5 * rim[i].round) * vec2(-1.0, if rim[i].upper { 1.0 } else { -1.0 });
        (skull.lay(mix(centre, lips.at(rim[i]), share) + turn * room, -depth), uv(0, depth / 32.0))
    });

    let front = skull.lay(centre, 0.0).z;
    let mut teeth = |edge: f32, gum: f32, set_back: f32| {
        part.sheet(15, 2, |t, up| {
            let out = 2.0 * t - 1.0;
            let y = centre.y + mix(edge.min(gum), edge.max(gum), up) + (1.0 + 0.5 * pose.corners.max(0.0)) * out * out;
            let x = out * face.mouth_half_width * mix(1.0, pose.width, 0.7) * 1.08;
            (skull.lay(vec2(x, y), -set_back - 5.0 * out.powi(4)), uv(2, out.powi(4)))
        });
    };
    let (upper_edge, lower_edge) = (pose.upper - pose.teeth[0], pose.teeth[1] - pose.lower);
    teeth(upper_edge, upper_edge + 6.5, 3.2);
    teeth(lower_edge, lower_edge - 5.0, 4.6);

    let hump = Curve::even(&[-2.0, 1.0, 3.6, 5.0, 5.6]);
    let (half_width, floor) = (face.mouth_half_width * mix(0.9, pose.width, 0.6) * 0.85, -3.0 - 0.42 * pose.lower);
    part.dish(4, 20, |ring, i| {
        let at = Vec2::from_angle(TAU * i as f32 / 20.0) * [0.9, 1.0, 0.75, 0.35][ring];
        let y = centre.y + floor + hump.at(ring as f32 / 4.0) - 2.0 + at.y * (1.0 + 0.36 * pose.lower);
        (vec3(at.x * half_width, y, front - 17.5 - at.y * 9.0), uv(1, ease(-0.3, 1.2, at.y)))
    });
    part
}
