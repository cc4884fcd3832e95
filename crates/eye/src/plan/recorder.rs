//! [`Real`] and [`Screen`] that take notes on a [`Tape`].

use std::ops::{Add, Div, Mul, Neg, Sub};

use tronie_look::{Plane, Screen, Seen, TextureMap};
use tronie_raster::Lookup;
use tronie_raster::lanes::{Operand, Real};

use super::program::{Function, Step, Term};
use super::surfaces::label_depth_mm;
use super::tape::Tape;
use crate::materials::footprint;

#[derive(Clone, Copy)]
pub struct Value<'a> {
    pub(super) tape: &'a Tape,
    pub(super) term: Term,
}

impl Value<'_> {
    fn literal(self) -> Option<f32> {
        if let Term::Literal(bits) = self.term { Some(f32::from_bits(bits)) } else { None }
    }

    /// A step's result, or a literal if that is known already.
    #[inline(never)]
    fn then(self, step: Step, known: Option<f32>) -> Self {
        known.map_or_else(|| self.tape.value(Term::Step(self.tape.push(step))), |value| self.tape.literal(value))
    }

    #[inline(never)]
    fn operate(self, sign: char, other: Self, on_literals: fn(f32, f32) -> f32) -> Self {
        match (sign, self.literal(), other.literal()) {
            ('+' | '-', _, Some(0.0)) | ('*' | '/', _, Some(1.0)) | ('*', Some(0.0), _) => self,
            ('+', Some(0.0), _) | ('*', Some(1.0), _) | ('*', _, Some(0.0)) => other,
            (_, a, b) => {
                self.then(Step::Operator(sign, [self.term, other.term]), a.zip(b).map(|(a, b)| on_literals(a, b)))
            }
        }
    }

    #[inline(never)]
    fn unary(self, function: Function, on_literal: fn(f32) -> f32) -> Self {
        self.then(Step::Unary(function, self.term), self.literal().map(on_literal))
    }

    #[inline(never)]
    fn binary(self, function: Function, other: Self, on_literals: fn(f32, f32) -> f32) -> Self {
        let known = self.literal().zip(other.literal()).map(|(a, b)| on_literals(a, b));
        self.then(Step::Binary(function, [self.term, other.term]), known)
    }
}

macro_rules! operators {
    ($($name:ident $method:ident $sign:literal),*) => {$(
        impl<'a, T: Operand<Value<'a>>> $name<T> for Value<'a> {
            type Output = Self;
            fn $method(self, other: T) -> Self {
                self.operate($sign, other.beside(self), <f32 as $name>::$method)
            }
        }
    )*};
}
operators!(Add add '+', Sub sub '-', Mul mul '*', Div div '/');

impl Neg for Value<'_> {
    type Output = Self;
    fn neg(self) -> Self {
        self.constant(0.0) - self
    }
}

impl Real for Value<'_> {
    fn constant(self, value: f32) -> Self {
        self.tape.literal(value)
    }

    fn min(self, other: impl Operand<Self>) -> Self {
        self.binary(Function::Min, other.beside(self), f32::min)
    }

    fn max(self, other: impl Operand<Self>) -> Self {
        self.binary(Function::Max, other.beside(self), f32::max)
    }

    fn abs(self) -> Self {
        self.unary(Function::Abs, f32::abs)
    }

    fn floor(self) -> Self {
        self.unary(Function::Floor, f32::floor)
    }

    /// A GPU may round a 0 to just under it, and may do anything with the root of that.
    fn sqrt(self) -> Self {
        self.max(0.0).unary(Function::Sqrt, f32::sqrt)
    }

    fn log2(self) -> Self {
        self.unary(Function::Log2, f32::log2)
    }

    fn exp2(self) -> Self {
        self.unary(Function::Exp2, f32::exp2)
    }

    fn if_less(self, edge: impl Operand<Self>, then: impl Operand<Self>, otherwise: impl Operand<Self>) -> Self {
        let terms = [self, edge.beside(self), then.beside(self), otherwise.beside(self)].map(|value| value.term);
        self.then(Step::IfLess(terms), None)
    }
}

/// A finished frame, and the column and row from which it is read.
#[derive(Clone, Copy)]
struct Finished<'a> {
    picture: usize,
    labels: Option<usize>,
    place: [Value<'a>; 2],
}

/// The view from a pixel of the pass in hand, like [`Pixels`](crate::render::screen::Pixels) on the CPU.
#[derive(Clone, Copy)]
pub struct Recorder<'a> {
    tape: &'a Tape,
    frame: Option<Finished<'a>>,
}

impl<'a> Recorder<'a> {
    /// For a shader that reads only uniforms and textures.
    pub fn blind(tape: &'a Tape) -> Self {
        Self { tape, frame: None }
    }

    /// At a column and a row of a picture and its labels.
    pub fn over(tape: &'a Tape, picture: usize, labels: Option<usize>, place: [Value<'a>; 2]) -> Self {
        Self { tape, frame: Some(Finished { picture, labels, place }) }
    }

    fn nearby(&self, image: impl Fn(&Finished<'a>) -> Option<usize>, [right, down]: [Value<'a>; 2]) -> [Value<'a>; 4] {
        let found = self.frame.and_then(|frame| Some((image(&frame)?, frame.place)));
        found.map_or([self.tape.literal(0.0); 4], |(image, [x, y])| self.tape.nearest(image, [x + right, y + down]))
    }
}

impl<'a> Screen for Recorder<'a> {
    type R = Value<'a>;

    fn uniform(&self, value: f32) -> Value<'a> {
        self.tape.number(value)
    }

    fn anywhere(&self, _: Value<'a>) -> bool {
        true
    }

    fn texture(&self, map: &TextureMap, lookup: &Lookup<Value<'a>>) -> [Value<'a>; 4] {
        let image = self.tape.image_of(map);
        let texels = footprint(lookup, self.tape.size(image).map(|side| self.uniform(side as f32)));
        self.tape.read(image, [lookup.at[0], lookup.at[1], texels.max(1.0).log2().floor()])
    }

    fn samples(&self, offset: [Value<'a>; 2]) -> [Seen<Value<'a>>; 4] {
        [self.sample(offset); 4]
    }

    fn sample(&self, offset: [Value<'a>; 2]) -> Seen<Value<'a>> {
        let [class, _, high, low] =
            self.nearby(|frame| frame.labels, offset).map(|level| (level * 255.0 + 0.5).floor());
        Seen { depth_m: label_depth_mm(high, low) * 1e-3, class, piece: class }
    }

    fn written(&self, _: Plane, offset: [Value<'a>; 2]) -> [Value<'a>; 4] {
        self.nearby(|frame| Some(frame.picture), offset)
    }
}
