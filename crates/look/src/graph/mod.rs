//! Shading recorded as a graph, by running it on a lane type that only takes notes.
//!
//! A graph is what a GPU's shader is printed from. The CPU renderer reads it too: it lists the textures to decode, and
//! two materials with equal graphs draw the same.

mod wgsl;

use std::cell::RefCell;
use std::ops::{Add, Div, Mul, Neg, Sub};

use tronie_raster::Lookup;
use tronie_raster::lanes::{Operand, Real, V3};

use crate::shader::{Material, Plane, Point, Screen, Seen};
use crate::{ScreenPass, TextureMap};

/// The index of a step.
type Id = u32;

/// One operation on the results of earlier ones.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Step {
    Constant(f32),
    Uniform(usize),
    Input(&'static str),
    Operator(char, [Id; 2]),
    Unary(&'static str, Id),
    Binary(&'static str, [Id; 2]),
    IfLess([Id; 4]),
    Texture(usize, [Id; 6]),
    Sample(usize, [Id; 2]),
    Written(Plane, [Id; 2]),
    Component(usize, Id),
}

/// A shader's arithmetic, with the uniforms and textures that it reads.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Graph {
    steps: Vec<Step>,
    /// Each is one render target's four channels.
    outputs: Vec<[Id; 4]>,
    /// The values of the uniforms, in the order of their slots.
    pub uniforms: Vec<f32>,
    /// The textures, in the order of their bindings.
    pub textures: Vec<TextureMap>,
}

impl Graph {
    /// Records a material.
    pub fn of_material(material: &impl Material) -> Self {
        let recorder = Recorder::default();
        let input = |name| recorder.push(Step::Input(name));
        let vector = |[x, y, z]: [&'static str; 3]| V3::new(input(x), input(y), input(z));
        let point = Point {
            own: Seen { depth_m: input("own.x"), class: input("own.y"), piece: input("own.z") },
            normal: vector(["normal.x", "normal.y", "normal.z"]),
            normal_step: input("normal.w"),
            pixel_m: input("own.w"),
            view: vector(["view.x", "view.y", "view.z"]),
            uv: Lookup {
                at: ["uv_marks.x", "uv_marks.y"].map(input),
                along_x: ["uv_steps.x", "uv_steps.y"].map(input),
                along_y: ["uv_steps.z", "uv_steps.w"].map(input),
            },
            rest: vector(["rest.x", "rest.y", "rest.z"]),
            marks: ["uv_marks.z", "uv_marks.w"].map(input),
            color: vector(["color.x", "color.y", "color.z"]),
            alpha: input("color.w"),
        };
        let shaded = material.shade(&&recorder, &point);
        recorder.finish(&[[shaded.color.x, shaded.color.y, shaded.color.z, shaded.alpha], shaded.pen])
    }

    /// Records a pass over the whole picture.
    pub fn of_pass<const N: usize>(pass: &impl ScreenPass<N>) -> Self {
        let recorder = Recorder::default();
        recorder.finish(&pass.run(&&recorder))
    }
}

#[derive(Default)]
struct Recorder(RefCell<Graph>);

/// The result of a step.
#[derive(Clone, Copy)]
struct Noted<'a> {
    recorder: &'a Recorder,
    id: Id,
}

impl Recorder {
    #[inline(never)]
    fn push(&self, step: Step) -> Noted<'_> {
        let steps = &mut self.0.borrow_mut().steps;
        steps.push(step);
        Noted { recorder: self, id: steps.len() as Id - 1 }
    }

    fn components<const N: usize>(&self, step: Step) -> [Noted<'_>; N] {
        let vector = self.push(step).id;
        std::array::from_fn(|component| self.push(Step::Component(component, vector)))
    }

    fn seen(&self, sample: usize, offset: [Noted<'_>; 2]) -> Seen<Noted<'_>> {
        let [depth_m, class, piece] = self.components(Step::Sample(sample, offset.map(|value| value.id)));
        Seen { depth_m, class, piece }
    }

    fn finish(&self, outputs: &[[Noted<'_>; 4]]) -> Graph {
        Graph { outputs: outputs.iter().map(|target| target.map(|value| value.id)).collect(), ..self.0.take() }
    }
}

impl<'a> Screen for &'a Recorder {
    type R = Noted<'a>;

    fn uniform(&self, value: f32) -> Noted<'a> {
        self.0.borrow_mut().uniforms.push(value);
        let slot = self.0.borrow().uniforms.len() - 1;
        self.push(Step::Uniform(slot))
    }

    fn anywhere(&self, _: Noted<'a>) -> bool {
        true
    }

    fn texture(&self, map: &TextureMap, lookup: &Lookup<Noted<'a>>) -> [Noted<'a>; 4] {
        self.0.borrow_mut().textures.push(map.clone());
        let binding = self.0.borrow().textures.len() - 1;
        let Lookup { at: [u, v], along_x: [ux, vx], along_y: [uy, vy] } = *lookup;
        self.components(Step::Texture(binding, [u, v, ux, vx, uy, vy].map(|value| value.id)))
    }

    fn samples(&self, offset: [Noted<'a>; 2]) -> [Seen<Noted<'a>>; 4] {
        std::array::from_fn(|sample| self.seen(sample, offset))
    }

    fn sample(&self, offset: [Noted<'a>; 2]) -> Seen<Noted<'a>> {
        self.seen(0, offset)
    }

    fn written(&self, plane: Plane, offset: [Noted<'a>; 2]) -> [Noted<'a>; 4] {
        self.components(Step::Written(plane, offset.map(|value| value.id)))
    }
}

macro_rules! operators {
    ($($name:ident $method:ident $sign:literal),*) => {$(
        impl<'a, T: Operand<Noted<'a>>> $name<T> for Noted<'a> {
            type Output = Self;
            fn $method(self, other: T) -> Self {
                self.recorder.push(Step::Operator($sign, [self.id, other.beside(self).id]))
            }
        }
    )*};
}
operators!(Add add '+', Sub sub '-', Mul mul '*', Div div '/');

macro_rules! functions {
    ($($name:ident)*) => {$(
        fn $name(self) -> Self {
            self.recorder.push(Step::Unary(stringify!($name), self.id))
        }
    )*};
}

impl Neg for Noted<'_> {
    type Output = Self;
    fn neg(self) -> Self {
        self.recorder.push(Step::Unary("-", self.id))
    }
}

impl Real for Noted<'_> {
    functions!(abs floor sqrt log2 exp2);

    fn constant(self, value: f32) -> Self {
        self.recorder.push(Step::Constant(value))
    }

    fn min(self, other: impl Operand<Self>) -> Self {
        self.recorder.push(Step::Binary("min", [self.id, other.beside(self).id]))
    }

    fn max(self, other: impl Operand<Self>) -> Self {
        self.recorder.push(Step::Binary("max", [self.id, other.beside(self).id]))
    }

    fn if_less(self, edge: impl Operand<Self>, then: impl Operand<Self>, otherwise: impl Operand<Self>) -> Self {
        let [edge, then, otherwise] = [edge.beside(self), then.beside(self), otherwise.beside(self)];
        self.recorder.push(Step::IfLess([self.id, edge.id, then.id, otherwise.id]))
    }
}
