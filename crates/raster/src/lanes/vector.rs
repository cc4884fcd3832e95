//! Directions, points and colours in lanes.

use std::ops::{Add, Mul, Sub};

use super::{Operand, Real};

/// Three components. In a colour, x, y and z are red, green and blue.
#[derive(Clone, Copy, Debug)]
#[expect(missing_docs, reason = "the components")]
pub struct V3<R> {
    pub x: R,
    pub y: R,
    pub z: R,
}

impl<R: Real> V3<R> {
    /// From components.
    #[inline(always)]
    pub fn new(x: R, y: R, z: R) -> Self {
        Self { x, y, z }
    }

    /// The same in each component: a grey.
    #[inline(always)]
    pub fn splat(value: R) -> Self {
        Self::new(value, value, value)
    }

    /// A literal, in the same lanes as `self`.
    #[inline(always)]
    pub fn constant(self, [x, y, z]: [f32; 3]) -> Self {
        Self::new(self.x.constant(x), self.x.constant(y), self.x.constant(z))
    }

    /// Each component times its own literal.
    #[inline(always)]
    pub fn tint(self, factors: [f32; 3]) -> Self {
        self * self.constant(factors)
    }

    /// The dot product.
    #[inline(always)]
    pub fn dot(self, other: Self) -> R {
        self.x * other.x + self.y * other.y + self.z * other.z
    }

    /// The cross product.
    #[inline(always)]
    pub fn cross(self, other: Self) -> Self {
        Self::new(
            self.y * other.z - self.z * other.y,
            self.z * other.x - self.x * other.z,
            self.x * other.y - self.y * other.x,
        )
    }

    /// At unit length; zero stays zero.
    #[inline(always)]
    pub fn normalize(self) -> Self {
        self * (self.x.constant(1.0) / self.dot(self).max(1e-20).sqrt())
    }

    /// `self` at 0, and `other` at 1.
    #[inline(always)]
    pub fn mix(self, other: Self, amount: impl Operand<R>) -> Self {
        self + (other - self) * amount.beside(self.x)
    }

    /// The square root of each component, with negative ones taken as 0.
    #[inline(always)]
    pub fn sqrt(self) -> Self {
        Self::new(self.x.max(0.0).sqrt(), self.y.max(0.0).sqrt(), self.z.max(0.0).sqrt())
    }

    /// The square of each component.
    #[inline(always)]
    pub fn squared(self) -> Self {
        self * self
    }

    /// Each component clamped to the range from 0 to 1.
    #[inline(always)]
    pub fn saturate(self) -> Self {
        Self::new(self.x.saturate(), self.y.saturate(), self.z.saturate())
    }

    /// The greatest component.
    #[inline(always)]
    pub fn peak(self) -> R {
        self.x.max(self.y).max(self.z)
    }

    /// The luminance of a linear colour (ITU-R BT.709).
    #[inline(always)]
    pub fn luminance(self) -> R {
        self.dot(self.constant([0.2126, 0.7152, 0.0722]))
    }
}

macro_rules! componentwise {
    ($($name:ident $method:ident),*) => {$(
        impl<R: Real> $name for V3<R> {
            type Output = Self;
            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self::new(self.x.$method(other.x), self.y.$method(other.y), self.z.$method(other.z))
            }
        }
    )*};
}
componentwise!(Add add, Sub sub, Mul mul);

impl<R: Real> Mul<R> for V3<R> {
    type Output = Self;
    #[inline(always)]
    fn mul(self, factor: R) -> Self {
        self * Self::splat(factor)
    }
}

impl<R: Real> Mul<f32> for V3<R> {
    type Output = Self;
    #[inline(always)]
    fn mul(self, factor: f32) -> Self {
        self * self.x.constant(factor)
    }
}
