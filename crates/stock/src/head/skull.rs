//! The smooth form of the head: level sections through front and side profile curves, with the features in relief.
//!
//! The front half is a depth over the front view, so eyes, brows and mouth are drawn flat and then laid on it.

use glam::{Vec2, Vec3, vec2, vec3};

use crate::curve::{Curve, bell, ease, round};
use crate::design::{Design, Face};

/// The height of the crown over the chin.
pub const CROWN: f32 = 240.0;

pub struct Skull {
    half_width: Curve,
    front: Curve,
    /// The depth at which a section is widest. Below the ear this traces the jawline.
    side: Curve,
    back: Curve,
    /// The exponent of a section's front: under 2 it is a wedge, and over 2 a flat mask.
    flatness: Curve,
    nose_height: Curve,
    nose_half_width: Curve,
    eye: Vec2,
    mouth_y: f32,
    cheek_fullness: f32,
}

fn profile(knots: &[(f32, f32)]) -> Curve {
    Curve::new(knots.iter().map(|&(y, value)| (round(y / CROWN), value)))
}

impl Skull {
    #[rustfmt::skip]
    pub fn new(design: &Design) -> Self {
        let Face { cheek_width, jaw_width, chin_width, nose_y, nose_tip, nose_bridge, cheek_fullness, .. } = design.face;
        Self {
            half_width: profile(&[
                (0.0, 0.0), (1.5, 0.39 * chin_width), (8.0, chin_width), (21.0, 0.46 * chin_width + 0.54 * jaw_width),
                (36.0, jaw_width), (52.0, 0.42 * jaw_width + 0.58 * cheek_width), (76.0, cheek_width),
                (110.0, cheek_width + 6.5), (150.0, 88.0), (185.0, 80.0), (215.0, 58.0), (CROWN, 0.0),
            ]),
            front: profile(&[
                (0.0, 69.0), (2.0, 76.0), (10.0, 81.8), (22.0, 82.2), (36.0, 86.0), (55.0, 90.8), (76.0, 89.5),
                (98.0, 87.0), (125.0, 91.0), (150.0, 92.0), (185.0, 81.0), (215.0, 55.0), (CROWN, -8.0),
            ]),
            side: profile(&[
                (0.0, 69.0), (8.0, 56.0), (21.0, 37.0), (36.0, 19.0), (52.0, 7.0), (76.0, 0.0), (150.0, -6.0), (CROWN, -8.0),
            ]),
            back: profile(&[
                (52.0, -56.0), (76.0, -80.0), (110.0, -101.0), (150.0, -107.0), (185.0, -97.0), (215.0, -73.0), (CROWN, -8.0),
            ]),
            flatness: profile(&[(0.0, 2.0), (25.0, 2.25), (50.0, 2.4), (76.0, 2.52), (115.0, 2.55), (160.0, 2.35), (CROWN, 2.0)]),
            nose_height: Curve::new([
                (nose_y - 19.0, 0.0), (nose_y - 14.5, 0.06 * nose_tip), (nose_y - 8.0, 0.38 * nose_tip),
                (nose_y - 3.0, 0.86 * nose_tip), (nose_y, nose_tip), (nose_y + 4.0, 0.85 * nose_tip),
                (nose_y + 15.0, 0.29 * nose_tip + 0.5 * nose_bridge), (nose_y + 34.0, 0.6 * nose_bridge), (nose_y + 66.0, 0.0),
            ]),
            nose_half_width: Curve::new([(nose_y - 15.0, 13.0), (nose_y, 15.0), (nose_y + 34.0, 15.0)]),
            eye: design.eye.centre,
            mouth_y: design.face.mouth_y,
            cheek_fullness,
        }
    }

    pub fn half_width(&self, y: f32) -> f32 {
        self.half_width.at(round(y / CROWN))
    }

    /// The point of the face that the front view shows at `at`, moved `forward`.
    pub fn lay(&self, at: Vec2, forward: f32) -> Vec3 {
        let level = round(at.y / CROWN);
        let out = (at.x.abs() / self.half_width.at(level).max(1e-3)).min(1.0);
        let (side, flatness) = (self.side.at(level), self.flatness.at(level));
        let fullness = (1.0 - out.powf(flatness)).powf(flatness.max(2.0).recip());
        let relief = self.relief(vec2(at.x.abs(), at.y));
        at.extend(side + (self.front.at(level) - side + relief) * fullness + forward)
    }

    /// The point at height `y`, that far round from the front toward the figure's left.
    pub fn around(&self, azimuth_deg: f32, y: f32) -> Vec3 {
        let (sin, cos) = azimuth_deg.to_radians().sin_cos();
        let level = round(y / CROWN);
        let x = sin * self.half_width.at(level);
        if cos > 0.0 {
            return self.lay(vec2(x, y), 0.0);
        }
        let side = self.side.at(level);
        // Behind the jaw, the skull narrows toward the neck.
        let nape = 0.3 * ease(105.0, 40.0, y) * ease(0.0, -0.55, cos);
        vec3(x * (1.0 - nape), y, side + (side - self.back.at(level)) * cos)
    }

    fn relief(&self, at: Vec2) -> f32 {
        let flank = (at.x / self.nose_half_width.at(at.y)).min(1.0);
        // The ridge is narrow, so that it draws one clean line in a three-quarter view.
        let ridge = (1.0 - (flank * flank + 0.02).sqrt() / 1.02_f32.sqrt()) / 0.86;
        let nose = self.nose_height.at(at.y) * ridge * (0.35 + 0.65 * ease(1.0, 0.0, flank));
        let socket = -7.5 * bell(((at - self.eye - vec2(0.0, 1.0)) / vec2(46.0, 42.0)).length());
        let cheek = self.cheek_fullness * bell(((at - vec2(46.0, 60.0)) / vec2(44.0, 44.0)).length());
        // The lips wrap round the teeth, so that the line between them shows in profile.
        let muzzle = 4.6 * bell(((at - vec2(0.0, self.mouth_y - 3.0)) / vec2(27.0, 36.0)).length());
        nose + socket + cheek + muzzle
    }
}
