//! The clay look.

use glam::Vec3;
use tronie_raster::lanes::{Real, V3};

use super::Tinted;
use super::nearby::{Spiral, occlusion};
use crate::{Live, Material, Point, Screen, Shaded};

/// One neutral matte colour, with soft light and occlusion.
#[derive(Clone, Debug)]
pub struct Clay {
    key: Vec3,
    pixel_m: f32,
    spiral: Spiral<40>,
    /// Only its alpha is read, which gives lashes and other cards their outline.
    cutout: Option<Tinted>,
    value: f32,
}

impl Clay {
    /// `key` points at the light. `value` scales the colour, so that an iris or a brow can be told from the skin.
    pub fn new(key: Vec3, pixel_m: f32, cutout: Option<Tinted>, value: f32) -> Self {
        Self { key, pixel_m, spiral: Spiral::default(), cutout, value }
    }
}

crate::shader!(Clay);

impl Material for Clay {
    #[inline(always)]
    fn shade<S: Screen>(&self, screen: &S, point: &Point<S::R>) -> Shaded<S::R> {
        let normal = point.normal;
        let wrapped = (normal.dot(screen.live3(Live::Key, self.key)) * 0.75 + 0.25).saturate();
        let sky = normal.y * 0.06 + normal.z.abs() * 0.08 + 0.13;
        let pixel_m = screen.live(Live::PixelM, self.pixel_m);
        let radius_m = (pixel_m * 40.0).max(0.012).min(0.05);
        let open = (occlusion(screen, point, normal, &self.spiral, [radius_m, pixel_m]) * 0.8).complement();
        let light =
            V3::splat(wrapped * wrapped.sqrt() * 0.8).tint([1.0, 0.97, 0.92]) + V3::splat(sky).tint([0.95, 0.97, 1.08]);
        let alpha = match &self.cutout {
            Some(cutout) => cutout.read(screen, &point.uv).1 * point.alpha,
            None => point.alpha,
        };
        Shaded::inkless(light.tint([0.66, 0.61, 0.57]) * (open * screen.uniform(self.value)), alpha)
    }
}
