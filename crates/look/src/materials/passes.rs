//! The class, normal and depth passes.

use glam::Vec3;
use tronie_raster::lanes::{Real, V3};
use tronie_raster::srgb;

use super::{ThroughHair, Tinted};
use crate::{Class, Material, Pass, Point, Screen, Shaded};

/// A surface as data. Bytes hold the values themselves, with no sRGB curve.
#[derive(Clone, Debug)]
pub struct Measure {
    /// What is measured.
    pub pass: Pass,
    /// The surface's class.
    pub class: Class,
    /// The depths that are white and black.
    pub depths_m: (f32, f32),
    /// A blended surface counts where its alpha is at least a half.
    pub cutout: Option<Tinted>,
    /// A brow counts where it shows through hair.
    pub through: Option<ThroughHair>,
}

crate::shader!(Measure);

impl Material for Measure {
    #[inline(always)]
    fn shade<S: Screen>(&self, screen: &S, point: &Point<S::R>) -> Shaded<S::R> {
        let value = match self.pass {
            Pass::Normal => point.normal * 0.5 + point.normal.constant([0.5; 3]),
            Pass::Depth => {
                let (near, far) = self.depths_m;
                V3::splat((screen.uniform(far) - point.own.depth_m) * screen.uniform((far - near).recip())).saturate()
            }
            Pass::Class | Pass::Color => screen.uniform3(Vec3::from(self.class.color().map(f32::from)) / 255.0),
        };
        let mut alpha = point.alpha;
        if let Some(cutout) = &self.cutout {
            alpha = alpha * cutout.read(screen, &point.uv).1;
        }
        if let Some(through) = &self.through {
            let [plain, veiled] = through.parts(screen, point);
            alpha = alpha.min(plain + veiled * screen.uniform(through.strength * 2.0));
        }
        // The renderer encodes every colour, so the value is decoded first.
        Shaded::inkless(
            V3::new(srgb::decode(value.x), srgb::decode(value.y), srgb::decode(value.z)),
            alpha.if_less(0.5, 0.0, 1.0),
        )
    }
}
