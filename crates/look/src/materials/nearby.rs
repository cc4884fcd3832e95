//! What the surfaces round a pixel do to it: cast shadows, contact darkening and rim light.

use glam::Vec2;
use tronie_raster::lanes::{Real, V3};

use crate::{Class, Point, Screen};

/// A caster this far in front is too distant to shade anything.
const FARTHEST_CASTER_M: f32 = 0.3;

/// The nearest whole numbers to an offset in pixels.
#[inline(always)]
pub fn whole<R: Real>(right_px: R, down_px: R) -> [R; 2] {
    [(right_px + 0.5).floor(), (down_px + 0.5).floor()]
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
    if !screen.sees_nearby() {
        return shadow;
    }
    for seen in screen.samples(offset) {
        let same = seen.piece.equals(point.own.piece).max(skin * Class::is_skin(seen.class));
        let (gap_m, least_m) = (point.own.depth_m - seen.depth_m, same.if_less(0.5, gaps_m[0], gaps_m[1]));
        let casts = ((gap_m - least_m) * 400.0).min(gap_m * -10.0 + FARTHEST_CASTER_M * 10.0).saturate();
        shadow = shadow + Class::is_feature(seen.class).if_less(0.5, casts, 0.0);
    }
    shadow * 0.25
}

/// How much of the surroundings, within `radius_m`, stands above the plane of `normal`: from 0 to 1. `pixel_m` is
/// the size of a pixel at the subject.
#[inline(always)]
pub fn occlusion<S: Screen, const TAPS: usize>(
    screen: &S,
    point: &Point<S::R>,
    normal: V3<S::R>,
    spiral: &Spiral<TAPS>,
    [radius_m, pixel_m]: [S::R; 2],
) -> S::R {
    let mut sum = point.alpha.constant(0.0);
    if !screen.sees_nearby() {
        return sum;
    }
    let (per_radius, radius_px) = (radius_m.constant(1.0) / radius_m, radius_m / pixel_m);
    for place in spiral.0 {
        let [right, down] = whole(radius_px * place.x, radius_px * place.y);
        let gap_m = point.own.depth_m - screen.sample([right, down]).depth_m;
        let toward = V3::new(right * point.pixel_m, -down * point.pixel_m, gap_m) * per_radius;
        let squared = toward.dot(toward) + 0.01;
        let rise = (normal.dot(toward) / squared.sqrt() - 0.25).max(0.0);
        sum = sum + rise / (squared * 0.03 + 1.0);
    }
    (sum * (2.0 / TAPS as f32)).min(1.0)
}

/// Places spread evenly over a disc of radius 1.
#[derive(Clone, Copy, Debug)]
pub struct Spiral<const TAPS: usize>([Vec2; TAPS]);

impl<const TAPS: usize> Default for Spiral<TAPS> {
    fn default() -> Self {
        const GOLDEN_ANGLE: f32 = 2.399_963;
        let place =
            |tap: usize| Vec2::from_angle(tap as f32 * GOLDEN_ANGLE) * ((tap as f32 + 0.5) / TAPS as f32).powf(0.7);
        Self(std::array::from_fn(place))
    }
}

/// The part of a pixel that is within `offset` of the figure's outline.
#[inline(always)]
pub fn rim<S: Screen>(screen: &S, point: &Point<S::R>, offset: [S::R; 2]) -> S::R {
    let mut open = point.alpha.constant(0.0);
    if !screen.sees_nearby() {
        return open;
    }
    for seen in screen.samples(offset) {
        open = open + ((seen.depth_m - point.own.depth_m) * 8.0 - 1.2).saturate();
    }
    open * 0.25
}
