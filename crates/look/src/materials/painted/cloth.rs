//! Cloth, leather and other matte things.

use tronie_raster::lanes::Real;

use super::Brush;
use super::ramp::Ramp;
use crate::materials::math::mottle;
use crate::materials::nearby::Spiral;
use crate::materials::{Albedo, Tinted};
use crate::{Material, Point, Screen, Shaded};

/// The texture that is fixed to a matte surface.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Weave {
    /// None.
    Plain,
    /// A faint grain.
    Cloth,
    /// Broad blotches.
    Leather,
}

/// Four bands.
#[derive(Clone, Debug)]
pub struct Cloth {
    brush: Brush,
    albedo: Albedo,
    emission: Option<Tinted>,
    weave: Weave,
    /// The texture has its own shading, so the bands are softer and weaker.
    preshaded: bool,
    spiral: Spiral<4>,
}

impl Cloth {
    /// `preshaded` says that the texture already holds light and shade.
    pub fn new(brush: Brush, albedo: Albedo, emission: Option<Tinted>, weave: Weave, preshaded: bool) -> Self {
        Self { spiral: Spiral::default(), brush, albedo, emission, weave, preshaded }
    }
}

crate::shader!(Cloth);

impl Material for Cloth {
    #[inline(always)]
    fn shade<S: Screen>(&self, screen: &S, point: &Point<S::R>) -> Shaded<S::R> {
        let brush = &self.brush;
        let (mut base, alpha) = self.albedo.read(screen, point);
        let mut light = Brush::light(point.normal, brush.key(screen));
        if self.weave != Weave::Plain {
            let (size_m, strength) = if self.weave == Weave::Cloth { (0.0016, 0.02) } else { (0.008, 0.08) };
            // It fades before it is too fine to draw, or it would shimmer.
            let grain = mottle(point.rest * (1.0 / size_m)) * point.pixel_m.ease(size_m * 0.7, size_m * 0.3);
            base = base * (grain * strength + 1.0);
            light = light + grain * (strength * 0.3);
        }
        let ramp = Ramp::new(screen, base, &brush.numbers);
        let edge = brush.edge(screen, point) + screen.uniform(if self.preshaded { 0.025 } else { 0.0 });
        let (banded, lit) =
            ramp.at(screen, brush.numbers.bands, light, edge, brush.cast(screen, point, brush.key(screen), 0.5));
        let banded = banded.mix(base, screen.uniform(if self.preshaded { 0.15 } else { 0.0 }));
        let mut color = brush.touched(screen, point, &self.spiral, banded, ramp.core);
        if let Some(emission) = &self.emission {
            color = color + emission.read(screen, &point.uv).0;
        }
        brush.finish(screen, point, color, lit, ramp.shade, alpha)
    }
}
