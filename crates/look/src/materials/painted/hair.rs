//! Hair. A vertex's marks are its distance across the strands, in metres, and its height in the head, where the eyes
//! are 0 and the crown 1.

use tronie_raster::lanes::Real;

use super::Brush;
use super::ramp::Ramp;
use crate::materials::Albedo;
use crate::materials::math::{step, zigzag};
use crate::materials::nearby::Spiral;
use crate::{Material, Point, Screen, Shaded};

/// Four bands whose edges follow the strands, and a ring of light that the strands break.
#[derive(Clone, Debug)]
pub struct Hair {
    brush: Brush,
    albedo: Albedo,
    spiral: Spiral<4>,
}

/// The widths of a lock and of a strand.
const LOCK_M: f32 = 0.0065;
const STRAND_M: f32 = 0.0017;
/// The ring's height in the head.
const RING_HEIGHT: f32 = 0.5;

/// Neither the ring nor its sheen goes farther from that height than this.
const SHEEN_REACH: f32 = 0.24;

impl Hair {
    /// Hair of one colour or texture.
    pub fn new(brush: Brush, albedo: Albedo) -> Self {
        Self { spiral: Spiral::default(), brush, albedo }
    }
}

crate::shader!(Hair);

impl Material for Hair {
    #[inline(always)]
    fn shade<S: Screen>(&self, screen: &S, point: &Point<S::R>) -> Shaded<S::R> {
        let (brush, [across_m, height]) = (&self.brush, point.marks);
        let (base, alpha) = self.albedo.read(screen, point);
        let ramp = Ramp::new(screen, base, &brush.numbers);
        let pixel_m = point.pixel_m * screen.uniform(brush.scale.recip());
        // Each size of detail fades before it is too fine to draw, or it would shimmer.
        let lock = zigzag(across_m * (1.0 / LOCK_M)) * pixel_m.ease(LOCK_M, LOCK_M * 0.3);
        let strand = zigzag(across_m * (1.0 / STRAND_M) + 31.0) * pixel_m.ease(STRAND_M * 0.8, STRAND_M * 0.3);
        // Their slope, for a pixel.
        let slope = (pixel_m * (1.0 / LOCK_M)).min(0.5);

        let key = brush.face_key(screen);
        let light = Brush::light(point.normal, key);
        let edge = brush.edge(screen, point) * 0.4 + slope * 0.06;
        let cast = brush.cast(screen, point, key, 0.3);
        let (banded, lit) = ramp.at(screen, brush.numbers.bands, light + lock * 0.055 + strand * 0.022, edge, cast);
        let color = brush.touched(screen, point, &self.spiral, banded, ramp.core);

        // The ring dips where it faces the camera, as if seen from above, and thins away from the light.
        let facing = point.normal.dot(point.view);
        let off_ring = height - RING_HEIGHT + (facing - 0.8) * 0.16 + lock * 0.022;
        if !screen.anywhere(off_ring.abs().if_less(SHEEN_REACH, 1.0, 0.0)) {
            return brush.finish(screen, point, color, lit, ramp.base, alpha);
        }
        let streak = strand * strand.abs() * 0.075 + lock * -0.016 + 0.02;
        let half_width = streak * light.ease(0.6, 0.85) - light.ease(0.72, 0.6) * 0.02;
        let ring_edge = pixel_m * 5.0 + slope * 0.09;
        let ring = step(half_width - off_ring.abs(), 0.0, ring_edge) * (half_width / ring_edge).saturate();
        let sheen = (off_ring + strand * 0.03).abs().ease(0.2, 0.02) * light.ease(0.55, 0.9);
        let shine = screen.uniform(brush.numbers.highlight) * lit.mix(1.0, 0.25) * facing.ease(0.1, 0.4);
        // Dark hair mirrors the cool sky, and pale hair the warm sun.
        let sky = base.constant([0.025, 0.04, 0.11]) * base.peak().ease(0.4, 0.0);
        let glint = base.sqrt() * 0.8 + base * 0.4 + sky;
        let color =
            color.mix(glint, (ring * 0.8 + sheen * 0.17).min(1.0) * off_ring.abs().if_less(SHEEN_REACH, shine, 0.0));
        brush.finish(screen, point, color, lit, ramp.base, alpha)
    }
}
