//! The left eye: the curves of its lids, and the white, iris and glints behind them.

use std::f32::consts::TAU;

use glam::{Vec2, Vec3, vec2};
use tronie_raster::Picture;

use super::skin::RimPlace;
use super::skull::Skull;
use crate::curve::{Curve, across, bell, ease, jitter, mix, round};
use crate::design::{Eye, Palette};
use crate::paint::{self, rgb};
use crate::part::Part;

/// The fractions of an eye's width at which a design gives the heights of its lids.
pub const LID_KNOTS: [f32; 7] = [0.0, 0.08, 0.26, 0.5, 0.74, 0.92, 1.0];

/// How far behind the skin the iris's edge lies.
const IRIS_DEPTH: f32 = 2.1;

/// Heights are fractions of the resting opening's.
#[derive(Clone, Copy)]
pub struct EyePose {
    /// Both lids lie on one line, whose ends are at this height over the corners and whose middle bows this far up.
    pub shut: Option<(f32, f32)>,
    /// How far the upper lid rises, toward the nose and toward the temple.
    pub upper: (f32, f32),
    /// How far the lower lid rises.
    pub lower: f32,
    pub iris_scale: f32,
}

impl EyePose {
    pub const REST: Self = Self { shut: None, upper: (0.0, 0.0), lower: 0.0, iris_scale: 1.0 };
}

/// The edges of the lids in the front view.
pub struct Lids<'a> {
    pub eye: &'a Eye,
    pub pose: &'a EyePose,
    upper: Curve,
    lower: Curve,
}

impl<'a> Lids<'a> {
    pub fn new(eye: &'a Eye, pose: &'a EyePose) -> Self {
        let [upper, lower] = [eye.upper, eye.lower].map(|lid| Curve::new(LID_KNOTS.map(round).into_iter().zip(lid)));
        Self { eye, pose, upper, lower }
    }

    pub fn at(&self, place: RimPlace) -> Vec2 {
        let (eye, t) = (self.eye, across(place.round));
        let (opening, arch) = (eye.upper[3] - eye.lower[3], 4.0 * t * (1.0 - t));
        let y = match self.pose.shut {
            Some((ends, bow)) => {
                mix(eye.upper[0], mix(eye.upper[0], eye.upper[6], 0.4), t) + opening * (ends + bow * arch)
            }
            None if place.upper => {
                self.upper.at(place.round) + opening * mix(self.pose.upper.0, self.pose.upper.1, t) * arch.sqrt()
            }
            None => self.lower.at(place.round) + opening * self.pose.lower * arch,
        };
        eye.centre + vec2((t - 0.5) * eye.width, y)
    }
}

/// The point that the eye turns about. It lies along the face's normal, so that the iris slides under the skin.
pub fn pivot(skull: &Skull, eye: &Eye) -> Vec3 {
    let centre = eye.centre + eye.iris_offset;
    let [inner, outer] = [-1.0, 1.0].map(|side| skull.lay(centre + Vec2::X * side * eye.iris_radii.x, 0.0));
    skull.lay(centre, -IRIS_DEPTH) - (outer - inner).cross(Vec3::Y).normalize() * 42.0
}

/// A bowl that hangs from the lids and widens behind them, to give the iris room.
pub fn white(skull: &Skull, lids: &Lids, rim: &[RimPlace]) -> Part {
    const LOOPS: [(f32, f32); 4] = [(1.16, 5.0), (0.95, 7.0), (0.65, 8.5), (0.3, 9.0)];
    let (eye, mut part) = (lids.eye, Part::default());
    let rest = Lids::new(eye, &EyePose::REST);
    let uv = |at: Vec2| {
        let t = (at.x - eye.centre.x) / eye.width + 0.5;
        vec2(
            t.clamp(0.02, 0.98),
            (0.2 + (rest.at(RimPlace { round: round(t), upper: true }).y - at.y) / 40.0).max(0.02),
        )
    };
    part.dish(LOOPS.len() + 1, rim.len(), |ring, i| {
        let at = rest.at(rim[i]);
        if ring == 0 {
            return (skull.lay(lids.at(rim[i]), 0.0), uv(at));
        }
        let (scale, depth) = LOOPS[ring - 1];
        let at = eye.centre + (at - eye.centre) * scale * vec2(1.0, 1.25);
        (skull.lay(at, -depth), uv(at))
    });
    part
}

/// White, with the upper lid's shadow.
pub fn white_picture() -> Picture {
    paint::picture(4, 64, |uv| mix(rgb(0xcfc8de), rgb(0xfaf6f4), ease(0.28, 0.34, uv.y)))
}

/// An elliptical disc in the iris's own space, where the iris has a radius of 1.
fn disc(skull: &Skull, lids: &Lids, centre: Vec2, radii: Vec2, around: usize, lift: f32) -> Part {
    let (eye, mut part) = (lids.eye, Part::default());
    part.dish(3, around, |ring, i| {
        let local = centre + Vec2::from_angle(TAU * i as f32 / around as f32) * radii * [1.0, 0.65, 0.25][ring];
        let at = eye.centre + eye.iris_offset + local * eye.iris_radii * lids.pose.iris_scale;
        let hollow = 1.2 * (1.0 - local.length_squared());
        (skull.lay(at, lift - IRIS_DEPTH - hollow), local * vec2(0.49, -0.49) + 0.5)
    });
    part
}

pub fn iris(skull: &Skull, lids: &Lids) -> Part {
    disc(skull, lids, Vec2::ZERO, Vec2::ONE, 40, 0.0)
}

/// Glints. One light makes those of both eyes, so the eye that will be mirrored takes a `side` of -1.
pub fn glints(skull: &Skull, lids: &Lids, side: f32) -> Part {
    let mut part = disc(skull, lids, vec2(-0.4 * side, 0.27), vec2(0.27, 0.22), 16, 0.6);
    part.append(disc(skull, lids, vec2(0.5 * side, -0.13), vec2(0.11, 0.09), 10, 0.6));
    part
}

/// Dark under the lid and glowing below, with fibres, a ring round the pupil and a dark edge.
pub fn iris_picture(palette: &Palette) -> Picture {
    const FIBRES: usize = 44;
    let [dark, middle, light] = palette.iris;
    paint::picture(128, 128, |uv| {
        let at = (uv - 0.5) / vec2(0.49, -0.49);
        let radius = at.length();
        let spoke = (at.to_angle() / TAU + 0.5) * FIBRES as f32;
        let fibre = mix(jitter(spoke as usize % FIBRES, 1), jitter((spoke as usize + 1) % FIBRES, 1), spoke.fract());
        let pupil = ((at - vec2(0.0, 0.04)) / vec2(0.3, 0.37)).length();
        let mut color = mix(dark, middle, ease(0.8, -0.2, at.y));
        let glow = ease(0.0, -0.75, at.y) * ease(0.42, 0.56, radius + 0.05 * fibre);
        color = mix(color, light, glow * (0.82 + 0.18 * fibre));
        color = mix(color, dark, 0.3 * bell((radius - 0.58) / 0.09) + 0.1 * fibre.max(0.0) * ease(0.4, 0.7, radius));
        color = mix(color, dark * 0.7, ease(1.08, 0.94, pupil) * (0.8 + 0.2 * ease(-0.3, 0.1, at.y)));
        color = mix(color, dark, 0.5 * ease(0.24, 0.34, at.y + 0.2 * at.x * at.x));
        // The sky, faintly mirrored in the shadow.
        color = mix(color, rgb(0x9ab4e6), 0.3 * bell(((at - vec2(0.0, 0.55)) / vec2(0.75, 0.2)).length()));
        mix(color, dark, ease(0.84, 0.95, radius) * (0.8 + 0.2 * ease(-0.9, -0.2, at.y)))
    })
}
