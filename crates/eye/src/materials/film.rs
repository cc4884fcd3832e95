//! The camera's answer to light: flare, a tone curve, a sensor's noise, and sharpening.

use glam::{Vec2, Vec3};
use tronie_look::{Plane, Screen};
use tronie_raster::lanes::{Real, V3};
use tronie_raster::srgb;

use super::{Medium, read, vector};
use crate::math::hash;
use crate::textures::{SLOPE_RANGE, TILES};
use crate::{Eye, Spectrum, View};

pub struct Film {
    gain: f32,
    /// Light that the lens spreads over the whole picture.
    flare: Vec3,
    noise: f32,
    /// 1 for a colour sensor, and 0 for a grey one.
    color: f32,
    noise_offset: Vec2,
}

/// A slight toe, and a shoulder that rolls off into white.
#[inline(always)]
fn curve<R: Real>(light: R) -> R {
    let light = light.max(0.0);
    let toed = light * (light + 0.06) / (light + 0.36) * 2.55;
    srgb::encode(toed / (toed * toed + 1.0).sqrt() * 1.07)
}

impl Film {
    pub fn new(eye: &Eye, view: &View) -> Self {
        let (camera, lighting) = (&view.camera, &view.lighting);
        // Like a photographer, it opens up for dark skin, though not so far as to make all skin one tone.
        let gain = camera.exposure.exp2() * 0.62 * (0.3 / eye.palette.skin.y).powf(0.32);
        Self {
            gain,
            flare: (Vec3::from(lighting.key) + Vec3::from(lighting.ambient)) * (eye.palette.skin + 0.3) * gain * 0.0006,
            noise: camera.noise,
            color: if eye.spectrum == Spectrum::Visible { 1.0 } else { 0.0 },
            noise_offset: Vec2::new(hash(0, 0, camera.noise_seed), hash(1, 0, camera.noise_seed)),
        }
    }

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
