//! Steel and gold. A vertex's first mark is the surface's curvature there, in radians a metre.

use tronie_raster::lanes::{Real, V3};

use super::Brush;
use super::ramp::Ramp;
use crate::materials::Albedo;
use crate::materials::math::step;
use crate::{Material, Point, Screen, Shaded};

/// Hard reflection bands on edges and rods; a soft gradient and one crisp highlight on plates.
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

crate::shader!(Metal);

impl Material for Metal {
    #[inline(always)]
    fn shade<S: Screen>(&self, screen: &S, point: &Point<S::R>) -> Shaded<S::R> {
        let (brush, normal) = (&self.brush, point.normal);
        let (base, alpha) = self.albedo.read(screen, point);
        let ramp = Ramp::new(screen, base, &brush.numbers);
        let key = screen.uniform3(brush.key);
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
        let off_glint = normal - (key + point.view).normalize();
        let glint = step(off_glint.dot(off_glint).sqrt(), 0.14, point.normal_step * 0.6 + 0.002).complement();
        let plate = gradient.mix(white, glint * shine);

        let curvature = point.marks[0] * screen.uniform(brush.scale);
        let color = plate.mix(bands, curvature.ease(1.0 / PLATE_RADIUS_M, 1.0 / EDGE_RADIUS_M));
        let cast = brush.cast(screen, point, brush.key, 0.5);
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
