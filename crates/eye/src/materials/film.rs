//! The camera's answer to light: flare, a tone curve, a sensor's noise, and sharpening.

use glam::{Vec2, Vec3};
use tronie_look::{Plane, Screen};
use tronie_raster::lanes::{Real, V3};
use tronie_raster::srgb;

use super::{Medium, read, vector};
use crate::textures::{SLOPE_RANGE, TILES};

pub struct Film {
    pub gain: f32,
    /// Light that the lens spreads over the whole picture.
    pub flare: Vec3,
    pub noise: f32,
    /// 1 for a colour sensor, and 0 for a grey one.
    pub color: f32,
    pub noise_offset: Vec2,
}

/// A slight toe, and a shoulder that rolls off into white.
#[inline(always)]
fn curve<R: Real>(light: R) -> R {
    let light = light.max(0.0);
    let toed = light * (light + 0.06) / (light + 0.36) * 2.55;
    srgb::encode(toed / (toed * toed + 1.0).sqrt() * 1.07)
}

impl Film {
    /// The sRGB of linear light at a pixel, among light that has a mean of `glare`.
    #[inline(always)]
    pub fn develop<S: Screen>(&self, screen: &S, light: V3<S::R>, glare: V3<S::R>, [x, y]: [S::R; 2]) -> V3<S::R> {
        // Red spreads most, as it does in the flesh too.
        let light = (light + (glare - light).tint([0.062, 0.045, 0.043])) * screen.uniform(self.gain)
            + screen.uniform3(self.flare);
        let light = V3::splat(light.luminance()).mix(light, screen.uniform(self.color));
        let encoded = V3::new(curve(light.x), curve(light.y), curve(light.z));
        // Under a texel to the pixel, since a sensor's noise is smeared by the making of colour.
        let scale = 0.66 / 512.0;
        let at = [x * scale + screen.uniform(self.noise_offset.x), y * scale + screen.uniform(self.noise_offset.y)];
        let noise = read(screen, &TILES.noise, at, x.constant(0.0)) - light.constant([0.5; 3]);
        let noise = V3::splat(noise.y).mix(noise, screen.uniform(0.5 * self.color));
        encoded + noise * ((encoded.y * -0.9 + 1.45) * screen.uniform(self.noise * SLOPE_RANGE * 1.5))
    }
}

/// An unsharp mask of this amount, on green alone so that it adds no colour.
pub struct Sharpening(pub f32);

impl Medium for Sharpening {
    #[inline(always)]
    fn paint<S: Screen>(&self, screen: &S, [x, _]: [S::R; 2]) -> V3<S::R> {
        let own = screen.written(Plane::Color, [x.constant(0.0); 2]);
        let mut edge = x.constant(0.0);
        for [right, down] in [[1.0, 0.0], [-1.0, 0.0], [0.0, 1.0], [0.0, -1.0]] {
            let beside = screen.written(Plane::Color, [x.constant(right), x.constant(down)]);
            edge = edge + (own[1] - beside[1]) * beside[3];
        }
        vector(&own) + V3::splat((edge * screen.uniform(self.0 / 2.0)).max(-0.05).min(0.07))
    }
}
