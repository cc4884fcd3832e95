//! The colours that a part shows, sampled over its triangles.

use glam::{Vec3, Vec4};
use tronie_formats::Map;
use tronie_raster::srgb;
use tronie_report::Result;

use super::part::Part;
use super::study::Study;
use crate::paint::scatter;

/// Samples on a part at the most, which puts the error of a share near 3%.
const MOST_SAMPLES: usize = 256;
/// Samples shared out among parts of few triangles, which bounds the work on confetti.
const SPARE_SAMPLES: usize = 65_536;

/// What a part looks like. Colours are sRGB, from 0 to 1.
pub(super) struct Tint {
    /// The mean of what is drawn.
    pub color: Vec3,
    /// The mean alpha.
    pub coverage: f32,
    /// Colours with their shares of what is drawn.
    samples: Vec<(Vec3, f32)>,
}

impl Tint {
    /// The share of what is drawn whose colour passes a test.
    pub fn share(&self, test: impl Fn(Vec3) -> bool) -> f32 {
        self.samples.iter().filter(|sample| test(sample.0)).map(|sample| sample.1).sum()
    }
}

/// As HSV defines it.
pub(super) fn saturation(color: Vec3) -> f32 {
    1.0 - (color.min_element() + 1e-3) / (color.max_element() + 1e-3)
}

pub(super) fn is_dark(color: Vec3) -> bool {
    color.max_element() < 0.27
}

/// White or light grey.
pub(super) fn is_pale(color: Vec3) -> bool {
    color.min_element() > 0.68 && saturation(color) < 0.12
}

pub(super) fn is_yellow(color: Vec3) -> bool {
    color.x >= color.y && color.y > 0.6 * color.x && color.z < 0.72 * color.y
}

/// In the range of human skin, from porcelain to ebony.
pub(super) fn is_fleshy(color: Vec3) -> bool {
    let between_red_and_orange = (-0.1..0.75).contains(&((color.y - color.z) / (color.x - color.z)));
    color.x > color.z && between_red_and_orange && (0.07..0.65).contains(&saturation(color)) && color.x > 0.2
}

/// One paint, allowing for the light and shade that a texture may hold.
pub(super) fn are_alike(a: Vec3, b: Vec3) -> bool {
    let [a, b] = [a, b].map(|color| color + 0.02);
    let (sum_a, sum_b) = (a.element_sum(), b.element_sum());
    (a / sum_a).distance(b / sum_b) < 0.04 && (0.72..1.39).contains(&(sum_a / sum_b))
}

/// Samples a factor, a texture and the vertex colours over a part.
pub(super) fn sample(study: &Study, part: &Part, paint: (Vec4, Option<&Map>)) -> Result<Tint> {
    let count = (SPARE_SAMPLES / study.parts.len()).max(part.triangles.len()).min(MOST_SAMPLES);
    let spots = scatter(study.base, &part.triangles, paint, study.material(part.surface).alpha, count)?;
    let drawn: f32 = spots.iter().map(|spot| spot.color.w).sum();
    let encoded = |linear: Vec4| linear.truncate().clamp(Vec3::ZERO, Vec3::ONE).map(srgb::from_linear);
    let samples: Vec<_> = spots.iter().map(|spot| (encoded(spot.color), spot.color.w / drawn.max(1e-6))).collect();
    let color = samples.iter().map(|&(color, weight)| color * weight).sum();
    Ok(Tint { color, coverage: drawn / samples.len().max(1) as f32, samples })
}
