//! Small pure functions that materials share.

use tronie_raster::lanes::{Operand, Real, V3};

/// 0 below `edge` and 1 above it, changing over `half_width` on each side.
#[inline(always)]
pub fn step<R: Real>(value: R, edge: impl Operand<R>, half_width: R) -> R {
    ((value - edge.beside(value)) / half_width.max(1e-6) * 0.5 + 0.5).saturate()
}

/// A fixed, scattered number from 0 to 1 for each whole number.
#[inline(always)]
pub fn scatter<R: Real>(whole: R) -> R {
    let spread = (whole * 0.754_877_7).fract();
    (spread * (spread * 53.7 + 17.3)).fract()
}

/// From -1 to 1, in straight runs between scattered values at the whole numbers.
#[inline(always)]
pub fn zigzag<R: Real>(place: R) -> R {
    let cell = place.floor();
    scatter(cell).mix(scatter(cell + 1.0), place - cell) * 2.0 - 1.0
}

/// A smooth wave from -1 to 1 with a period of 1.
#[inline(always)]
pub fn wave<R: Real>(place: R) -> R {
    let saw = place.fract() * 2.0 - 1.0;
    saw * saw.abs().complement() * 4.0
}

/// Smooth blotches from about -1 to 1, about one unit across: waves that bend each other, in unrelated directions.
#[inline(always)]
pub fn mottle<R: Real>(place: V3<R>) -> R {
    let first = wave(place.dot(place.constant([0.37, 0.21, -0.13])));
    let second = wave(place.dot(place.constant([-0.19, 0.43, 0.29])) + first * 0.23);
    let third = wave(place.dot(place.constant([0.31, -0.47, 0.53])) + second * 0.31);
    (first + second + third) * 0.4
}

/// A dark, more saturated version of a colour, which is never black.
#[inline(always)]
pub fn ink_of<R: Real>(color: V3<R>, darkness: R) -> V3<R> {
    let hue = color * (darkness.constant(1.0) / color.peak().max(1e-4));
    let deep = (color * hue * hue).tint([0.075, 0.014, 0.018]) + color.constant([0.006, 0.003, 0.008]);
    color.sqrt().mix(deep.sqrt(), darkness).squared()
}

/// The sine of an angle in whole turns, by its Taylor series on the nearest quarter turn.
#[inline(always)]
pub fn sine_of_turns<R: Real>(turns: R) -> R {
    let angle = (((turns - 0.25).fract() - 0.5).abs() - 0.25) * std::f32::consts::TAU;
    angle * (angle * angle).polynomial([1.0, -1.0 / 6.0, 1.0 / 120.0, -1.0 / 5040.0, 1.0 / 362_880.0])
}
