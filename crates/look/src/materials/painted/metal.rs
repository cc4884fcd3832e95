//! Steel and gold. A vertex's first mark is the surface's curvature there, in radians a metre.

use tronie_raster::lanes::{Real, V3};

use super::Brush;
use super::ramp::Ramp;
use crate::materials::Albedo;
use crate::materials::math::step;
use crate::{Material, Point, Screen, Shaded};

/// Hard reflection bands on edges and rods, broad ones on armour that curves round a limb, and a soft gradient on
/// plates that are nearly flat. Plates have one crisp highlight.
#[derive(Clone, Debug)]
pub struct Metal {
    /// Light and ink.
    pub brush: Brush,
    /// Its colour.
    pub albedo: Albedo,
}

/// Surfaces go from plate to edge between these radii of curvature.
const PLATE_RADIUS_M: f32 = 0.06;
const EDGE_RADIUS_M: f32 = 0.025;
/// And from flat to rounded between these.
const FLAT_RADIUS_M: f32 = 1.5;
const ROUNDED_RADIUS_M: f32 = 0.5;

crate::shader!(Metal);

impl Material for Metal {
    #[inline(always)]
    fn shade<S: Screen>(&self, screen: &S, point: &Point<S::R>) -> Shaded<S::R> {
        let (brush, normal) = (&self.brush, point.normal);
        let (base, alpha) = self.albedo.read(screen, point);
        let ramp = Ramp::new(screen, base, &brush.numbers);
        let key = brush.key(screen);
        let white = base.sqrt().mix(base.constant([1.0; 3]), 0.75);
        let shine = screen.uniform(brush.numbers.highlight.min(1.0));

        // From the ground up: dark ground, own colour, a dark core at the horizon, a white streak, and sky.
        let mirrored = normal * (normal.dot(point.view) * 2.0) - point.view;
        let height = mirrored.dot((V3::new(key.x, key.y, key.z * 0.2) + key.constant([0.0, 0.3, 0.0])).normalize());
        let edge = point.normal_step.max(0.02);
        let mut bands = (ramp.core * 0.7).mix(ramp.base, step(height, -0.6, edge));
        bands = bands.mix(ramp.core * 0.45, step(height, -0.05, edge));
        bands = bands.mix(ramp.light.mix(white, shine), step(height, 0.3, edge));
        bands = bands.mix(ramp.light, step(height, 0.72, edge));

        let light = Brush::light(normal, key);
        let gradient = ramp.core.mix(ramp.base, light.ease(0.25, 0.8)).mix(ramp.light, light.ease(0.75, 1.0));
        // Polished metal is darkest just past the light, and brightens again with what it mirrors from behind.
        let crisp = (point.normal_step * 0.3).max(0.008);
        // The sheen is a multiple of the colour, so that paint and inlay are not washed out.
        let sheen = ramp.light.tint([1.3, 1.22, 1.12]).saturate();
        let sunlit = (ramp.base * 0.82).mix(sheen, light.ease(0.78, 0.97));
        let sunlit = sunlit.mix(sheen, step(light, 0.9, crisp) * 0.7);
        let averted = ramp.shade.mix(ramp.base, 0.25).mix(ramp.core * 0.68, light.ease(0.3, 0.6));
        let rounded = averted.mix(ramp.shade, step(light, 0.665, crisp)).mix(sunlit, step(light, 0.755, crisp));
        let rounded = rounded.mix(rounded.tint([0.64, 0.59, 0.62]), mirrored.y.ease(-0.12, -0.3));

        let curvature = point.marks[0] * screen.uniform(brush.scale);
        let off_glint = (normal - (key + point.view).normalize()).tint([1.5, 0.6, 1.0]);
        let glint = step(off_glint.dot(off_glint).sqrt(), 0.13, point.normal_step * 0.6 + 0.002).complement();
        let plate = gradient.mix(rounded, curvature.ease(1.0 / FLAT_RADIUS_M, 1.0 / ROUNDED_RADIUS_M));
        let plate = plate.mix(white, glint * shine);
        let color = plate.mix(bands, curvature.ease(1.0 / PLATE_RADIUS_M, 1.0 / EDGE_RADIUS_M));
        let cast = brush.cast(screen, point, key, 0.5);
        brush.finish(
            screen,
            point,
            color.mix(color.tint([0.45, 0.42, 0.55]), cast),
            cast.complement(),
            ramp.core,
            alpha,
        )
    }
}
