//! Four colours from one, which shift in hue as well as value.

use tronie_raster::lanes::{Real, V3};

use crate::materials::math::step;
use crate::{ClassNumbers, Screen};

/// A base colour's bands.
pub struct Ramp<R> {
    pub core: V3<R>,
    pub shade: V3<R>,
    pub base: V3<R>,
    pub light: V3<R>,
}

impl<R: Real> Ramp<R> {
    /// Shade gains saturation and leans red under a warm colour, which violet would turn grey, and violet under any
    /// other. Light leans warm, and lifts a dark colour most, so that black still shows its form.
    #[inline(always)]
    pub fn new<S: Screen<R = R>>(screen: &S, base: V3<R>, numbers: &ClassNumbers) -> Self {
        let peak = base.peak().max(1e-4);
        let hue = base * (peak.constant(1.0) / peak);
        let warmth = (hue.x - hue.z).ease(0.0, 0.25);
        // A colour that is rich already gains less, or it would stop being the model's own.
        let deeper = base * hue.constant([1.0; 3]).mix(hue, hue.x.min(hue.y).min(hue.z) * 0.65 + 0.12);
        let shade = match numbers.shade {
            Some(tint) => base * screen.uniform3(tint.0),
            None => deeper * hue.constant([0.56, 0.54, 0.76]).mix(hue.constant([0.82, 0.55, 0.52]), warmth),
        };
        let core = match numbers.core {
            Some(tint) => base * screen.uniform3(tint.0),
            None => shade * hue.constant([0.56, 0.52, 0.68]).mix(hue.constant([0.62, 0.5, 0.62]), warmth),
        };
        // A pale colour has no room above it, so its base band gives way instead.
        let (strength, pale) = (screen.uniform(numbers.highlight), peak.ease(0.6, 0.95));
        let lift =
            base.tint([0.34, 0.32, 0.22]) * (pale * -0.85 + 1.0) + (hue * hue.sqrt()).tint([0.016, 0.016, 0.026]);
        let muted = base.mix(shade, 0.16).mix(deeper.tint([0.99, 0.85, 0.8]), warmth * 0.8);
        Self { core, shade, base: base.mix(muted, pale * strength.min(1.0)), light: base + lift * strength }
    }

    /// The colour at some half-Lambert `light`, and how far it is out of shade. `cast` holds it to the shade band.
    #[inline(always)]
    pub fn at<S: Screen<R = R>>(&self, screen: &S, bands: [f32; 3], light: R, edge: R, cast: R) -> (V3<R>, R) {
        let dark = self.core.mix(self.shade, step(light, screen.uniform(bands[0]), edge));
        let bright = self.base.mix(self.light, step(light, screen.uniform(bands[2]), edge));
        let lit = step(light, screen.uniform(bands[1]), edge) * cast.complement();
        (dark.mix(bright, lit), lit)
    }
}
