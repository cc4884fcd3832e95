//! The curve that a clump of hair follows.
//!
//! It runs in the skull's own coordinates (round it, down it and off it), so however it bends it follows the head.

use std::f32::consts::FRAC_PI_2;

use glam::{Vec3, vec3};

use crate::curve::{Curve, fraction};
use crate::head::skull::{CROWN, Skull};

/// The middle of the cranium. Below its level, hair hangs straight.
pub const CENTRE: Vec3 = vec3(0.0, 140.0, -6.0);
const DOME: f32 = CROWN - CENTRE.y;
const SAMPLES: usize = 49;

/// A point of a strand: degrees round from the front toward the figure's left, the height of the skull under it, and
/// its distance from the skull.
pub type Knot = (f32, f32, f32);

/// A strand in head space, from 0 at its root to 1 at its tip.
pub struct Strand {
    pub path: Curve<Vec3>,
    /// Away from the head.
    pub outward: Curve<Vec3>,
    pub length: f32,
}

impl Strand {
    pub fn new(skull: &Skull, knots: &[Knot]) -> Self {
        let knots: Vec<_> = knots.iter().map(|&(azimuth, y, lift)| vec3(azimuth, down_from_crown(y), lift)).collect();
        let curve = Curve::by_length(&knots);
        let samples = (0..SAMPLES).map(|i| curve.at(fraction(i, SAMPLES))).map(|at| {
            let (point, outward) = envelope(skull, at.x, at.y);
            (point + outward * at.z, outward)
        });
        let (mut points, outwards): (Vec<_>, Vec<_>) = samples.unzip();
        // Hair is stiff: it rounds off the corner where it leaves the skull.
        for _ in 0..14 {
            let before = points.clone();
            before
                .windows(3)
                .zip(&mut points[1..])
                .for_each(|(near, p)| *p = near[0].midpoint(near[2]).midpoint(near[1]));
        }
        Self::through(&points, &outwards)
    }

    /// Combed over the skull between two [`bearing`]s, pulled aside by `bow`, at distances spread evenly along it.
    pub fn combed(skull: &Skull, [from, to]: [Vec3; 2], bow: Vec3, lifts: &[f32]) -> Self {
        const POINTS: usize = 17;
        let (bearings, lift) = (Curve::even(&[from, (from.midpoint(to) + bow).normalize(), to]), Curve::even(lifts));
        let samples = (0..POINTS).map(|i| fraction(i, POINTS)).map(|t| {
            let (point, outward) = on_skull(skull, bearings.at(t).normalize());
            (point + outward * lift.at(t), outward)
        });
        let (points, outwards): (Vec<_>, Vec<_>) = samples.unzip();
        Self::through(&points, &outwards)
    }

    pub fn through(points: &[Vec3], outwards: &[Vec3]) -> Self {
        let length = points.windows(2).map(|pair| pair[0].distance(pair[1])).sum();
        Self { path: Curve::even(points), outward: Curve::even(outwards), length }
    }

    /// The directions across the strand and away from the head, both square to it.
    pub fn axes(&self, t: f32) -> (Vec3, Vec3) {
        let along = self.along(t);
        let across = self.outward.at(t).cross(along).normalize();
        (across, along.cross(across))
    }

    fn along(&self, t: f32) -> Vec3 {
        (self.path.at(t + 0.01) - self.path.at(t - 0.01)).normalize()
    }

    /// Places for cross sections, from root to tip: close together where the strand bends, and toward its tip.
    pub fn stations(&self) -> Vec<f32> {
        const STEP_MM: f32 = 55.0;
        const STEP_RAD: f32 = 0.2;
        let mut cost = vec![0.0];
        for i in 1..SAMPLES {
            let [from, to] = [i - 1, i].map(|i| fraction(i, SAMPLES));
            let turn = self.along(from).distance(self.along(to));
            cost.push(cost[i - 1] + (to - from) * (self.length / STEP_MM + 15.0 * to * to) + turn / STEP_RAD);
        }
        let total = cost[SAMPLES - 1];
        let place = Curve::new(cost.iter().enumerate().map(|(i, cost)| (cost / total, fraction(i, SAMPLES))));
        let count = total as usize + 2;
        (0..count).map(|i| place.at(fraction(i, count))).collect()
    }
}

/// A place on the skull as a point of the unit sphere, where hair can be combed any way, across the crown too.
pub fn bearing(azimuth_deg: f32, y: f32) -> Vec3 {
    let (up, (out, forward)) = (((y - CENTRE.y) / DOME).clamp(-1.0, 1.0), azimuth_deg.to_radians().sin_cos());
    let level = (1.0 - up * up).sqrt();
    vec3(out * level, up, forward * level)
}

/// The point of the skull at a bearing, and the direction away from it.
pub fn on_skull(skull: &Skull, bearing: Vec3) -> (Vec3, Vec3) {
    let point = skull.around(bearing.x.atan2(bearing.z).to_degrees(), CENTRE.y + DOME * bearing.y);
    (point, (point - CENTRE).normalize())
}

fn down_from_crown(y: f32) -> f32 {
    if y > CENTRE.y { ((y - CENTRE.y) / DOME).min(1.0).acos() * DOME } else { FRAC_PI_2 * DOME + CENTRE.y - y }
}

/// The point of the cranium, or of a curtain that hangs from it, and the direction away from it.
fn envelope(skull: &Skull, azimuth_deg: f32, down: f32) -> (Vec3, Vec3) {
    let (sin, cos) = (down / DOME).min(FRAC_PI_2).sin_cos();
    let (out, forward) = azimuth_deg.to_radians().sin_cos();
    let hang = (down - FRAC_PI_2 * DOME).max(0.0);
    (skull.around(azimuth_deg, CENTRE.y + DOME * cos) - Vec3::Y * hang, vec3(out * sin, cos, forward * sin))
}
