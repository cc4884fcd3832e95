//! The light that the painted look adds to hair and metal, as matcaps, which turn with the camera as its light does.

use glam::{Vec2, Vec3};
use tronie_formats::Map;
use tronie_look::ClassNumbers;
use tronie_raster::{Picture, srgb};

use super::layers::clamped;
use crate::head::ease;

/// A matcap from its linear light at each normal, whose x and y run rightward and upward on the screen.
fn matcap(surface: &str, light: impl Fn(Vec3) -> Vec3) -> Map {
    const SIDE: u32 = 128;
    let picture = Picture::from_fn(SIDE, SIDE, |x, y| {
        let place = (Vec2::new(x as f32, y as f32) + 0.5) / SIDE as f32 * Vec2::new(2.0, -2.0) + Vec2::new(-1.0, 1.0);
        let light = light(place.extend((1.0 - place.length_squared()).max(0.0).sqrt())).clamp(Vec3::ZERO, Vec3::ONE);
        light.map(srgb::from_linear).extend(1.0).to_array().map(|value| (value * 255.0).round() as u8)
    });
    clamped(&format!("{surface} matcap"), picture)
}

/// The band that takes hair from its `lit` colour to its `light` one, and the ring of light on it.
pub(super) fn hair(surface: &str, lit: Vec3, light: Vec3, numbers: &ClassNumbers) -> Map {
    // The engine's sun may be on either side, so the band favours neither.
    let toward = Vec3::new(0.0, 0.35, 0.94);
    let glint = (lit.sqrt() * 0.8 + lit * 0.4 - light).max(Vec3::ZERO) * numbers.highlight;
    matcap(surface, |normal| {
        let strand = (normal.x * 31.0).sin() * 0.5 + (normal.x * 53.0 + 1.0).sin() * 0.5;
        let band = ease(normal.dot(toward) * 0.5 + 0.5 + strand * 0.012 - numbers.bands[2], -0.025, 0.025);
        // The ring dips in the middle, as if seen from above, and strands break its edges.
        let off_ring = (normal.y - 0.33 - 0.22 * normal.x * normal.x).abs();
        let ring = ease(off_ring - 0.02 - 0.035 * strand, 0.012, -0.012) * 0.65 + ease(off_ring, 0.2, 0.0) * 0.15;
        (light - lit).max(Vec3::ZERO) * band + glint * ring * ease(normal.z, 0.4, 0.7)
    })
}

/// The streak of sky on metal of this colour, and a glint.
pub(super) fn metal(surface: &str, lit: Vec3, numbers: &ClassNumbers) -> Map {
    let shine = (lit.sqrt().lerp(Vec3::ONE, 0.75) - lit) * numbers.highlight.min(1.0);
    matcap(surface, |normal| {
        let height = normal.truncate().dot(Vec2::new(-0.5, 0.87));
        let streak = ease(height, 0.3, 0.34) * (0.2 + 0.35 * ease(height, 0.58, 0.54));
        shine * streak.max(ease(normal.truncate().distance(Vec2::new(-0.33, 0.33)), 0.15, 0.12))
    })
}
