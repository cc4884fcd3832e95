//! Where hair grows.

use std::sync::LazyLock;

use glam::Vec3;

use super::strand::{CENTRE, bearing};
use super::texture::{self, Tone};
use crate::curve::{Curve, mix};
use crate::head::skull::{CROWN, Skull};
use crate::part::Part;

static HAIRLINE: LazyLock<Curve> = LazyLock::new(|| {
    Curve::new([
        (0.0, 184.0),
        (35.0, 178.0),
        (60.0, 150.0),
        (80.0, 126.0),
        (100.0, 122.0),
        (125.0, 76.0),
        (180.0, 58.0),
    ])
});

/// The height of the hairline, that far round the head either way.
pub fn hairline_y(azimuth_deg: f32) -> f32 {
    HAIRLINE.at(azimuth_deg.abs().min(360.0 - azimuth_deg.abs()))
}

/// The bearing of a place that far `above` the hairline.
pub fn hairline(azimuth_deg: f32, above: f32) -> Vec3 {
    bearing(azimuth_deg, hairline_y(azimuth_deg) + above)
}

/// A cap in the colour of the hair beneath, so that no skin shows between clumps.
pub fn cap(skull: &Skull) -> Part {
    const AROUND: usize = 36;
    const LOOPS: usize = 10;
    let mut part = Part::default();
    part.dish(LOOPS, AROUND, |ring, i| {
        let azimuth = 360.0 * i as f32 / AROUND as f32;
        let y = mix(CROWN, hairline_y(azimuth), (1.0 - ring as f32 / LOOPS as f32).powf(1.7));
        let point = skull.around(azimuth, y);
        (point + (point - CENTRE).normalize() * 2.0, texture::uv(Tone::Under, 0.0, 0.9))
    });
    part
}
