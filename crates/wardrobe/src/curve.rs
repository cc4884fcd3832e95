//! Small curves, and the fixed irregularity that keeps cloth from looking machined.

use std::ops::{Add, Mul, Sub};
pub(crate) use tronie_motion::ease;

/// A number from -1 to 1 that looks random, and is the same for the same seed.
pub(crate) fn scatter(seed: i32) -> f32 {
    let mixed = (seed as u32).wrapping_add(0x9e37_79b9).wrapping_mul(0x85eb_ca6b);
    let mixed = (mixed ^ mixed >> 15).wrapping_mul(0xc2b2_ae35);
    ((mixed ^ mixed >> 13) >> 8) as f32 / (1 << 23) as f32 - 1.0
}

/// Catmull and Rom's curve through some points, at a place counted in points.
pub(crate) fn through<T>(points: &[T], at: f32) -> T
where
    T: Copy + Add<Output = T> + Sub<Output = T> + Mul<f32, Output = T>,
{
    let last = points.len() - 1;
    let span = (at as usize).min(last - 1);
    let (b, c, t) = (points[span], points[span + 1], at - span as f32);
    let leaving = if span == 0 { c - b } else { (c - points[span - 1]) * 0.5 };
    let arriving = if span + 1 == last { c - b } else { (points[span + 2] - b) * 0.5 };
    b + (c - b) * (t * t * (3.0 - 2.0 * t)) + leaving * (t * (1.0 - t) * (1.0 - t)) - arriving * (t * t * (1.0 - t))
}

/// A smooth curve through knots that rise in x, which never overshoots them and is level beyond its ends. The slopes
/// are Fritsch and Butland's.
pub(crate) fn monotone(knots: &[[f32; 2]], x: f32) -> f32 {
    let next = knots.partition_point(|knot| knot[0] <= x);
    if next == 0 || next == knots.len() {
        return knots.get(next.saturating_sub(1)).map_or(0.0, |knot| knot[1]);
    }
    let secant = |from: usize| (knots[from + 1][1] - knots[from][1]) / (knots[from + 1][0] - knots[from][0]).max(1e-6);
    let slope = |knot: usize| {
        let (before, after) = (secant(knot.saturating_sub(1)), secant(knot.min(knots.len() - 2)));
        if before * after > 0.0 { 2.0 * before * after / (before + after) } else { 0.0 }
    };
    let ([x0, y0], [x1, y1]) = (knots[next - 1], knots[next]);
    let t = (x - x0) / (x1 - x0);
    y0 + (y1 - y0) * t * t * (3.0 - 2.0 * t)
        + (x1 - x0) * t * (1.0 - t) * (slope(next - 1) * (1.0 - t) - slope(next) * t)
}

/// The value at a fractional index, with the end spans carried on beyond the ends.
pub(crate) fn lookup(values: &[f32], at: f32) -> f32 {
    let span = (at as usize).min(values.len() - 2);
    values[span] + (values[span + 1] - values[span]) * (at - span as f32)
}

/// The fractional index of a value among rising ones: the inverse of [`lookup`].
pub(crate) fn index_of(values: &[f32], value: f32) -> f32 {
    let span = values.partition_point(|other| *other <= value).clamp(1, values.len() - 1) - 1;
    span as f32 + (value - values[span]) / (values[span + 1] - values[span]).max(1e-9)
}
