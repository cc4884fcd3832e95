//! What the surfaces round a pixel do to it: cast shadows, contact darkening and rim light.

use glam::Vec2;
use tronie_raster::lanes::{Real, V3};

use crate::{Class, Point, Screen};

/// A caster this far in front is too distant to shade anything.
const FARTHEST_CASTER_M: f32 = 0.3;

/// An offset in pixels, as whole numbers that are the same for every pixel.
#[inline(always)]
pub fn whole<S: Screen>(screen: &S, offset_px: Vec2) -> [S::R; 2] {
    [screen.uniform(offset_px.x.round()), screen.uniform(offset_px.y.round())]
}

/// The part of a pixel in the shadow of whatever is seen at `offset`, toward the light.
///
/// This is a march toward the light with a single step, so a shadow is its caster's own outline, moved, as a painter
/// would draw it; more steps only smear that. Another piece casts from `gaps_m[0]` in front, and the same piece, or
/// skin on skin, from `gaps_m[1]`.
#[inline(always)]
pub fn cast_shadow<S: Screen>(screen: &S, point: &Point<S::R>, offset: [S::R; 2], gaps_m: [S::R; 2]) -> S::R {
    let skin = Class::is_skin(point.own.class);
    let mut shadow = skin.constant(0.0);
    for seen in screen.samples(offset) {
        let same = seen.piece.equals(point.own.piece).max(skin * Class::is_skin(seen.class));
        let (gap_m, least_m) = (point.own.depth_m - seen.depth_m, same.if_less(0.5, gaps_m[0], gaps_m[1]));
        let casts = ((gap_m - least_m) * 400.0).min(gap_m * -10.0 + FARTHEST_CASTER_M * 10.0).saturate();
        shadow = shadow + Class::is_feature(seen.class).if_less(0.5, casts, 0.0);
    }
    shadow * 0.25
}

/// How much of the surroundings, within `radius_m`, stands above the plane of `normal`: from 0 to 1.
#[inline(always)]
pub fn occlusion<S: Screen, const TAPS: usize>(
    screen: &S,
    point: &Point<S::R>,
    normal: V3<S::R>,
    spiral: &Spiral<TAPS>,
) -> S::R {
    let mut sum = point.alpha.constant(0.0);
    let per_radius = screen.uniform(spiral.radius_m.recip());
    for offset_px in spiral.offsets_px {
        let [right, down] = whole(screen, offset_px);
        let gap_m = point.own.depth_m - screen.sample([right, down]).depth_m;
        let toward = V3::new(right * point.pixel_m, -down * point.pixel_m, gap_m) * per_radius;
        let squared = toward.dot(toward) + 0.01;
        let rise = (normal.dot(toward) / squared.sqrt() - 0.25).max(0.0);
        sum = sum + rise / (squared * 0.03 + 1.0);
    }
    (sum * (2.0 / TAPS as f32)).min(1.0)
}

/// Places spread evenly over a disc.
#[derive(Clone, Copy, Debug)]
pub struct Spiral<const TAPS: usize> {
    radius_m: f32,
    offsets_px: [Vec2; TAPS],
}

impl<const TAPS: usize> Spiral<TAPS> {
    pub fn new(radius_m: f32, pixel_m: f32) -> Self {
        const GOLDEN_ANGLE: f32 = 2.399_963;
        let place =
            |tap: usize| Vec2::from_angle(tap as f32 * GOLDEN_ANGLE) * ((tap as f32 + 0.5) / TAPS as f32).powf(0.7);
        Self { radius_m, offsets_px: std::array::from_fn(|tap| place(tap) * radius_m / pixel_m) }
    }
}

/// The part of a pixel that is within `offset` of the figure's outline.
#[inline(always)]
pub fn rim<S: Screen>(screen: &S, point: &Point<S::R>, offset: [S::R; 2]) -> S::R {
    let mut open = point.alpha.constant(0.0);
    for seen in screen.samples(offset) {
        open = open + ((seen.depth_m - point.own.depth_m) * 8.0 - 1.2).saturate();
    }
    open * 0.25
}
