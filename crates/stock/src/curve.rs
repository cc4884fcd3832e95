//! The curves that everything is modelled with.

use std::f32::consts::PI;
use std::ops::{Add, Mul, Sub};

use glam::Vec3;

/// What a curve can pass through: a number or a vector.
pub trait Value: Copy + Add<Output = Self> + Sub<Output = Self> + Mul<f32, Output = Self> {}
impl<T: Copy + Add<Output = T> + Sub<Output = T> + Mul<f32, Output = T>> Value for T {}

/// A cubic Hermite curve through knots, which holds its end values beyond them.
#[derive(Clone, Debug)]
pub struct Curve<T = f32> {
    knots: Vec<(f32, T)>,
    slopes: Vec<T>,
}

impl<T: Value> Curve<T> {
    /// Through two or more knots in rising order. Each slope is that of the parabola through a knot and its neighbours.
    pub fn new(knots: impl IntoIterator<Item = (f32, T)>) -> Self {
        let knots: Vec<_> = knots.into_iter().collect();
        let chords: Vec<_> =
            knots.windows(2).map(|k| (k[1].0 - k[0].0, (k[1].1 - k[0].1) * (k[1].0 - k[0].0).recip())).collect();
        let inner = chords.windows(2).map(|c| mix(c[0].1, c[1].1, c[0].0 / (c[0].0 + c[1].0)));
        let mut slopes: Vec<_> = [chords[0].1].into_iter().chain(inner).chain([chords[chords.len() - 1].1]).collect();
        // The ends run out straight.
        let last = slopes.len() - 1;
        (slopes[0], slopes[last]) = (mix(slopes[1], slopes[0], 1.5), mix(slopes[last - 1], slopes[last], 1.5));
        Self { knots, slopes }
    }

    /// Through values spread evenly from 0 to 1.
    pub fn even(values: &[T]) -> Self {
        Self::new(values.iter().enumerate().map(|(i, &value)| (fraction(i, values.len()), value)))
    }

    pub fn at(&self, x: f32) -> T {
        let i = self.knots.partition_point(|knot| knot.0 <= x).clamp(1, self.knots.len() - 1);
        let ((x0, a), (x1, b)) = (self.knots[i - 1], self.knots[i]);
        let third = (x1 - x0) / 3.0;
        let t = ((x - x0) / (x1 - x0)).clamp(0.0, 1.0);
        bezier([a, a + self.slopes[i - 1] * third, b - self.slopes[i] * third, b], t)
    }
}

impl Curve<Vec3> {
    /// Through points, from 0 to 1 at a nearly steady pace.
    pub fn by_length(points: &[Vec3]) -> Self {
        let mut lengths = vec![0.0];
        points.windows(2).for_each(|pair| lengths.push(lengths[lengths.len() - 1] + pair[0].distance(pair[1])));
        Self::new(lengths.iter().zip(points).map(|(at, &point)| (at / lengths[points.len() - 1], point)))
    }
}

pub fn mix<T: Value>(a: T, b: T, t: f32) -> T {
    a + (b - a) * t
}

pub fn bezier<T: Value>([a, b, c, d]: [T; 4], t: f32) -> T {
    let s = 1.0 - t;
    a * (s * s * s) + b * (3.0 * s * s * t) + c * (3.0 * s * t * t) + d * (t * t * t)
}

/// 0 for the first of `count` things and 1 for the last.
pub fn fraction(index: usize, count: usize) -> f32 {
    index as f32 / (count - 1) as f32
}

/// Eases from 0 at `from` to 1 at `to`, which may be the smaller.
pub fn ease(from: f32, to: f32, x: f32) -> f32 {
    let t = ((x - from) / (to - from)).clamp(0.0, 1.0);
    t * t * (3.0 - 2.0 * t)
}

/// 1 at 0, falling smoothly to nothing at -1 and 1.
pub fn bell(x: f32) -> f32 {
    (1.0 - x * x).max(0.0).powi(3)
}

/// How far across a half circle one is, after that fraction of the way round it.
pub fn across(round: f32) -> f32 {
    0.5 - 0.5 * (PI * round).cos()
}

/// The inverse of [`across`]. An outline with rounded ends is a gentle curve in this, with no infinite slope.
pub fn round(across: f32) -> f32 {
    (1.0 - 2.0 * across).clamp(-1.0, 1.0).acos() / PI
}

/// A repeatable number from -1 to 1 for each index, which keeps things in a row from looking ruled.
pub fn jitter(index: usize, seed: u32) -> f32 {
    let mixed = (index as u32 + 1).wrapping_mul(0x9e37_79b9) ^ seed.wrapping_mul(0x85eb_ca6b);
    let mixed = (mixed ^ (mixed >> 15)).wrapping_mul(0x2c1b_3c6d);
    (mixed >> 8) as f32 / (1 << 23) as f32 - 1.0
}
