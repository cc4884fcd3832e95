//! The numbers that change with the view, and a lane type that works them out for the CPU.
//!
//! A formula that is generic over [`Real`] gives them from the camera and the pose. The CPU renderer runs it on [`One`]
//! and puts the answers in its materials. A game runs it as a printed [`Script`](crate::Script) and hands the answers to
//! the printed shaders, by their [`Live`] names.

use std::ops::{Add, Div, Mul, Neg, Sub};

use glam::Vec3;
use tronie_raster::lanes::{Operand, Real, V3};

/// A number or a direction that a game sets again for every frame.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Live {
    /// Toward the key light.
    Key,
    /// Toward the face's own light.
    FaceKey,
    /// The size of a pixel at the subject.
    PixelM,
    /// The width of an outline of 5 mm.
    InkPx,
    /// From -1 to 1: the side of the face that is away from its light.
    DarkSide,
    /// From 0 to 1: how far the head is turned toward that light.
    Turn,
    /// From 0 to 1: how far the face is toward the camera.
    Facing,
    /// The gap in depth at which an inner line has its full width.
    JumpM,
    /// Where a pixel's four samples are, from its left.
    SampleX,
    /// And from its top.
    SampleY,
}

impl Live {
    /// Its name in a script. A shader has `live_` before that.
    pub fn name(self) -> &'static str {
        match self {
            Self::Key => "key",
            Self::FaceKey => "face_key",
            Self::PixelM => "pixel_m",
            Self::InkPx => "ink_px",
            Self::DarkSide => "dark_side",
            Self::Turn => "turn",
            Self::Facing => "facing",
            Self::JumpM => "jump_m",
            Self::SampleX => "sample_x",
            Self::SampleY => "sample_y",
        }
    }

    /// It has components.
    pub(crate) fn is_vector(self) -> bool {
        matches!(self, Self::Key | Self::FaceKey | Self::SampleX | Self::SampleY)
    }
}

/// The lanes of a single point.
#[derive(Clone, Copy, Debug)]
pub struct One(pub f32);

impl One {
    /// A vector as lanes.
    pub fn lanes(vector: Vec3) -> V3<Self> {
        V3::new(Self(vector.x), Self(vector.y), Self(vector.z))
    }

    /// Lanes as a vector.
    pub fn vector(lanes: V3<Self>) -> Vec3 {
        Vec3::new(lanes.x.0, lanes.y.0, lanes.z.0)
    }
}

macro_rules! arithmetic {
    ($($operator:ident $method:ident),*) => {$(
        impl<T: Operand<One>> $operator<T> for One {
            type Output = Self;
            fn $method(self, other: T) -> Self {
                Self(self.0.$method(other.beside(self).0))
            }
        }
    )*};
}
arithmetic!(Add add, Sub sub, Mul mul, Div div);

impl Neg for One {
    type Output = Self;
    fn neg(self) -> Self {
        Self(-self.0)
    }
}

impl Real for One {
    fn constant(self, value: f32) -> Self {
        Self(value)
    }
    fn min(self, other: impl Operand<Self>) -> Self {
        Self(self.0.min(other.beside(self).0))
    }
    fn max(self, other: impl Operand<Self>) -> Self {
        Self(self.0.max(other.beside(self).0))
    }
    fn abs(self) -> Self {
        Self(self.0.abs())
    }
    fn floor(self) -> Self {
        Self(self.0.floor())
    }
    fn sqrt(self) -> Self {
        Self(self.0.sqrt())
    }
    fn log2(self) -> Self {
        Self(self.0.log2())
    }
    fn exp2(self) -> Self {
        Self(self.0.exp2())
    }
    fn if_less(self, edge: impl Operand<Self>, then: impl Operand<Self>, otherwise: impl Operand<Self>) -> Self {
        if self.0 < edge.beside(self).0 { then.beside(self) } else { otherwise.beside(self) }
    }
}
