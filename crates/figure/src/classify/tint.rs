//! The colours that a part shows, sampled over its triangles.

use glam::{Vec2, Vec3, Vec4};
use tronie_formats::{AlphaMode, Map, Material};
use tronie_raster::{Picture, Wrap, srgb};
use tronie_report::Result;

use super::part::{Part, area_vector, corners};
use super::study::Study;
use crate::base::ColorSource;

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

/// The factor and texture that a surface's colour comes from.
pub(super) fn paint_of(material: &Material, source: ColorSource) -> (Vec4, Option<&Map>) {
    match source {
        ColorSource::Emission => (material.emission.extend(1.0), material.emission_map.as_ref()),
        _ => (material.base_color, material.base_map.as_ref()),
    }
}

/// Samples a factor, a texture and the vertex colours over a part.
pub(super) fn sample(study: &Study, part: &Part, (factor, map): (Vec4, Option<&Map>)) -> Result<Tint> {
    let base = study.base;
    let picture = map.map(|map| map.texture.picture()).transpose()?;
    let alpha_mode = study.material(part.surface).alpha;
    let count = (SPARE_SAMPLES / study.parts.len()).max(part.triangles.len()).min(MOST_SAMPLES);
    let sizes = part.triangles.iter().map(|t| area_vector(corners(&base.vertices.positions, t)).length().max(1e-12));
    let (mut samples, mut covered) = (Vec::with_capacity(count), 0.0);
    for (triangle, size) in part.triangles.iter().zip(sizes) {
        // Samples fall evenly by area, and within a triangle by Roberts's R2 sequence.
        covered += size / part.area * count as f32;
        while (samples.len() as f32 + 0.5) < covered {
            let spot = (Vec2::new(0.754_877_7, 0.569_840_3) * samples.len() as f32 + 0.33).fract();
            let spot = if spot.element_sum() > 1.0 { 1.0 - spot } else { spot };
            let blend = triangle.iter().map(|&v| v as usize).zip([spot.x, spot.y, 1.0 - spot.element_sum()]);
            let uv = blend.clone().map(|(vertex, weight)| base.vertices.uvs[vertex] * weight).sum();
            let tint: Vec4 = blend.map(|(vertex, weight)| base.vertices.colors[vertex] * weight).sum();
            let linear = factor * tint * map.zip(picture).map_or(Vec4::ONE, |(map, picture)| texel(map, picture, uv));
            let alpha = match alpha_mode {
                AlphaMode::Opaque => 1.0,
                AlphaMode::Mask(cutoff) => f32::from(linear.w >= cutoff),
                AlphaMode::Blend => linear.w,
            };
            samples.push((linear.truncate().clamp(Vec3::ZERO, Vec3::ONE).map(srgb::from_linear), alpha));
        }
    }
    let drawn: f32 = samples.iter().map(|sample| sample.1).sum();
    samples.iter_mut().for_each(|sample| sample.1 /= drawn.max(1e-6));
    let color = samples.iter().map(|&(color, weight)| color * weight).sum();
    Ok(Tint { color, coverage: drawn / samples.len().max(1) as f32, samples })
}

/// The nearest texel, linear.
fn texel(map: &Map, picture: &Picture, uv: Vec2) -> Vec4 {
    let uv = Vec2::from_angle(-map.rotation_rad).rotate(uv * map.scale) + map.offset;
    let [x, y] = [(0, picture.width), (1, picture.height)].map(|(axis, texels)| {
        let place = match map.sampler.wrap[axis] {
            Wrap::Repeat => uv[axis].rem_euclid(1.0),
            Wrap::Clamp => uv[axis],
            Wrap::Mirror => 1.0 - (uv[axis].rem_euclid(2.0) - 1.0).abs(),
        };
        ((place * texels as f32) as u32).min(texels - 1)
    });
    let encoded = Vec4::from(picture.pixel(x, y).map(f32::from)) / 255.0;
    encoded.truncate().map(srgb::to_linear).extend(encoded.w)
}
