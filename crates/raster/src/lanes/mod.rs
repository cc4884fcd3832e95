//! The numbers that shading is written in.
//!
//! A formula is generic over [`Real`]. [`Lanes`] runs it on eight pixels at once; another implementation can record it
//! for a GPU. Lanes use only operations that IEEE 754 rounds exactly, and never a fused multiply-add, so every
//! instruction set gives the same bits.
//!
//! Generic lane code must be `#[inline(always)]` and free of closures, or it is compiled without the instruction set
//! that [`with_simd!`](crate::with_simd) chose and runs many times slower.

mod isa;
mod vector;
mod wide;

use std::ops::{Add, Div, Mul, Neg, Sub};

pub use fearless_simd::Simd;
pub use isa::{Isa, Token};
pub use vector::V3;
pub use wide::{LANES, Lanes, Words};

/// A real number for each of some pixels.
pub trait Real:
    Copy
    + Neg<Output = Self>
    + Add<Output = Self>
    + Sub<Output = Self>
    + Mul<Output = Self>
    + Div<Output = Self>
    + Add<f32, Output = Self>
    + Sub<f32, Output = Self>
    + Mul<f32, Output = Self>
    + Div<f32, Output = Self>
{
    /// A literal, in the same lanes as `self`.
    fn constant(self, value: f32) -> Self;
    /// The lesser.
    fn min(self, other: impl Operand<Self>) -> Self;
    /// The greater.
    fn max(self, other: impl Operand<Self>) -> Self;
    /// The size.
    fn abs(self) -> Self;
    /// The whole number at or below.
    fn floor(self) -> Self;
    /// The square root, of a number that is not negative.
    fn sqrt(self) -> Self;
    /// The logarithm, of a positive number, to within 3e-5.
    fn log2(self) -> Self;
    /// Two to this power.
    fn exp2(self) -> Self;
    /// `then` where `self < edge`, and `otherwise` elsewhere.
    fn if_less(self, edge: impl Operand<Self>, then: impl Operand<Self>, otherwise: impl Operand<Self>) -> Self;

    /// Clamped to the range from 0 to 1.
    #[inline(always)]
    fn saturate(self) -> Self {
        self.max(0.0).min(1.0)
    }

    /// One minus this.
    #[inline(always)]
    fn complement(self) -> Self {
        self.constant(1.0) - self
    }

    /// The part above the whole number below.
    #[inline(always)]
    fn fract(self) -> Self {
        self - self.floor()
    }

    /// `self` at 0, and `other` at 1.
    #[inline(always)]
    fn mix(self, other: impl Operand<Self>, amount: impl Operand<Self>) -> Self {
        self + (other.beside(self) - self) * amount.beside(self)
    }

    /// Eases from 0 at `from` to 1 at `to`. Either may be the greater.
    #[inline(always)]
    fn ease(self, from: impl Operand<Self>, to: impl Operand<Self>) -> Self {
        let from = from.beside(self);
        let t = ((self - from) * (self.constant(1.0) / (to.beside(self) - from))).saturate();
        t * t * (t * -2.0 + 3.0)
    }

    /// 1 where two whole numbers are equal, and 0 elsewhere.
    #[inline(always)]
    fn equals(self, other: impl Operand<Self>) -> Self {
        (self - other.beside(self)).abs().if_less(0.5, 1.0, 0.0)
    }

    /// To a power, for a number that is not negative.
    #[inline(always)]
    fn pow(self, exponent: impl Operand<Self>) -> Self {
        (self.max(1e-12).log2() * exponent.beside(self)).exp2()
    }

    /// The polynomial with these coefficients, lowest power first.
    #[inline(always)]
    fn polynomial<const N: usize>(self, coefficients: [f32; N]) -> Self {
        let mut sum = self.constant(coefficients[N - 1]);
        for power in (0..N - 1).rev() {
            sum = sum * self + coefficients[power];
        }
        sum
    }
}

/// Lanes or a literal.
pub trait Operand<R>: Copy {
    /// As lanes like `other`.
    fn beside(self, other: R) -> R;
}

impl<R: Real> Operand<R> for R {
    #[inline(always)]
    fn beside(self, _: R) -> R {
        self
    }
}

impl<R: Real> Operand<R> for f32 {
    #[inline(always)]
    fn beside(self, other: R) -> R {
        other.constant(self)
    }
}
