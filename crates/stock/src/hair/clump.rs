//! One clump of hair: a crescent swept along a strand curve.
//!
//! The curve runs in the skull's own coordinates (round it, down it and off it), so however it bends it stays outside.

use std::f32::consts::FRAC_PI_2;

use glam::{Vec3, Vec4, vec2, vec3, vec4};

use super::COLUMNS;
use crate::curve::{Curve, ease, fraction, mix};
use crate::head::skull::{CROWN, Skull};
use crate::part::Part;

/// The middle of the cranium. Below its level, hair hangs straight.
pub const CENTRE: Vec3 = vec3(0.0, 140.0, -6.0);
const DOME: f32 = CROWN - CENTRE.y;

/// A point of a strand curve: degrees round from the front toward the figure's left, the height of the skull under it,
/// and its distance from the skull.
pub type Knot = (f32, f32, f32);

pub struct Clump {
    /// From root to tip.
    knots: Vec<Knot>,
    /// At its widest.
    width: f32,
    /// The fraction of its length at which it starts to narrow to its tip.
    taper_from: f32,
    /// How far the tip is pushed, in head space. The push fades out toward the root.
    drift: Vec3,
}

impl Clump {
    pub fn new(width: f32, taper_from: f32, knots: &[Knot]) -> Self {
        Self { knots: knots.to_vec(), width, taper_from, drift: Vec3::ZERO }
    }

    pub fn drifting(self, drift: Vec3) -> Self {
        Self { drift, ..self }
    }

    /// The strand as azimuth, distance down from the crown, lift, and the share of the drift.
    fn strand(&self) -> (Curve<Vec4>, f32) {
        let down = |y: f32| {
            if y > CENTRE.y { ((y - CENTRE.y) / DOME).min(1.0).acos() * DOME } else { FRAC_PI_2 * DOME + CENTRE.y - y }
        };
        let points: Vec<_> = self.knots.iter().map(|&(azimuth, y, lift)| vec3(azimuth, down(y), lift)).collect();
        let mut lengths = vec![0.0];
        for (i, pair) in points.windows(2).enumerate() {
            lengths.push(lengths[i] + ((pair[1] - pair[0]) * vec3(0.8, 1.0, 1.0)).length());
        }
        let length = lengths[lengths.len() - 1];
        (Curve::new(lengths.iter().zip(points).map(|(at, p)| (at / length, vec4(p.x, p.y, p.z, at / length)))), length)
    }

    /// Adds the clump as one closed piece, textured from `column`.
    pub fn model(&self, part: &mut Part, skull: &Skull, column: usize) {
        // Across the clump, and out from its middle plane.
        const SECTION: [(f32, f32); 6] =
            [(-1.0, 0.0), (-0.55, 0.72), (0.0, 1.0), (0.55, 0.72), (1.0, 0.0), (0.0, -0.35)];
        let (strand, length) = self.strand();
        let steps = (8.0 + length / 32.0) as usize;
        let place = |t: f32| {
            let at = strand.at(t);
            let (point, outward) = envelope(skull, at.x, at.y);
            (point + outward * at.z + self.drift * ease(0.3, 1.0, at.w), outward)
        };
        let mut above: Vec<u32> = Vec::new();
        for step in 0..=steps {
            let t = fraction(step, steps + 1);
            let (middle, outward) = place(t);
            let along = (place(t + 0.01).0 - place(t - 0.01).0).normalize();
            let sideways = outward.cross(along).normalize();
            let outward = along.cross(sideways);
            let narrowing = ((t - self.taper_from) / (1.0 - self.taper_from)).max(0.0);
            let spread = (t * length / 110.0).min(1.0);
            let half = 0.5 * self.width * mix(0.2, 1.0, spread * (2.0 - spread)) * (1.0 - narrowing.powf(1.8));
            let mut vertex = |(across, out): (f32, f32)| {
                // The edges curl in, to follow the head.
                let rise = out * (0.2 * half).min(4.5) - (across * half).powi(2) / 190.0;
                let u = (column as f32 + 0.5 + 0.47 * across) / COLUMNS as f32;
                part.vertex(middle + sideways * across * half + outward * rise, vec2(u, t))
            };
            let ring =
                if step == steps { vec![vertex((0.0, 0.0)); SECTION.len()] } else { SECTION.map(vertex).to_vec() };
            if step > 0 {
                part.band(&ring, &above);
            }
            above = ring;
        }
    }
}

/// The point of the cranium, or of a curtain that hangs from it, and the direction away from it.
fn envelope(skull: &Skull, azimuth_deg: f32, down: f32) -> (Vec3, Vec3) {
    let (sin, cos) = (down / DOME).min(FRAC_PI_2).sin_cos();
    let y = CENTRE.y + DOME * cos;
    let (out, forward) = azimuth_deg.to_radians().sin_cos();
    let point = skull.around(azimuth_deg, y);
    let hang = (down - FRAC_PI_2 * DOME).max(0.0);
    (point - Vec3::Y * hang, vec3(out * sin, cos, forward * sin))
}
