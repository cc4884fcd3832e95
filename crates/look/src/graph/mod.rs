//! Shading recorded as a graph, by running it on a lane type that only takes notes.
//!
//! A graph is what a GPU's shader is printed from. The CPU renderer reads it too: it lists the textures to decode, and
//! two materials with equal graphs draw the same.

mod print;
mod script;
mod shaders;
mod simplify;
mod wgsl;

use std::cell::RefCell;
use std::ops::{Add, Div, Mul, Neg, Sub};

use tronie_raster::Lookup;
use tronie_raster::lanes::{Operand, Real, V3};

pub use self::script::{Formula, Script};
use crate::shader::{Material, Plane, Point, Screen, Seen};
use crate::{Live, ScreenPass, TextureMap};

/// The index of a step.
type Id = u32;

/// One operation on the results of earlier ones.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Step {
    /// The bits of the number.
    Constant(u32),
    Uniform(usize),
    /// With its component, and the slot that has its value as it was recorded.
    Live(Live, usize, usize),
    Input(&'static str),
    Operator(char, [Id; 2]),
    Unary(&'static str, Id),
    Binary(&'static str, [Id; 2]),
    IfLess([Id; 4]),
    Texture(usize, [Id; 6]),
    /// The four samples of the pixel at an offset.
    Pixel([Id; 2]),
    Sample(usize, Id),
    Written(Plane, [Id; 2]),
    Component(usize, Id),
}

/// A shader's arithmetic, with the uniforms and textures that it reads.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Graph {
    steps: Vec<Step>,
    /// Each is one render target's four channels, or the components of one answer of a script.
    outputs: Vec<Vec<Id>>,
    /// It reads a [`Point`].
    is_material: bool,
    /// The values of the uniforms, in the order of their slots.
    pub uniforms: Vec<f32>,
    /// The textures, in the order of their bindings.
    pub textures: Vec<TextureMap>,
}

/// A graph without its numbers and textures. Graphs with equal programs print alike.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Program(Vec<Step>, Vec<Vec<Id>>);

impl Graph {
    /// What it does with its numbers and textures.
    pub fn program(&self) -> Program {
        Program(self.steps.clone(), self.outputs.clone())
    }

    /// Records a material.
    pub fn of_material(material: &impl Material) -> Self {
        Self::recorded(material, Recorder::default())
    }

    /// Records a material for an engine that cannot show it the surfaces round a pixel.
    pub fn of_material_alone(material: &impl Material) -> Self {
        Self::recorded(material, Recorder { is_alone: true, ..Recorder::default() })
    }

    fn recorded(material: &impl Material, recorder: Recorder) -> Self {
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
        let color = [shaded.color.x, shaded.color.y, shaded.color.z, shaded.alpha];
        Self { is_material: true, ..recorder.finish(&[color, shaded.pen]) }
    }

    /// Records a pass over the whole picture.
    pub fn of_pass<const N: usize>(pass: &impl ScreenPass<N>) -> Self {
        let recorder = Recorder::default();
        recorder.finish(&pass.run(&&recorder))
    }
}

#[derive(Default)]
struct Recorder {
    graph: RefCell<Graph>,
    is_alone: bool,
}

/// The result of a step.
#[derive(Clone, Copy)]
struct Noted<'a> {
    recorder: &'a Recorder,
    id: Id,
}

impl Recorder {
    #[inline(never)]
    fn push(&self, step: Step) -> Noted<'_> {
        let steps = &mut self.graph.borrow_mut().steps;
        steps.push(step);
        Noted { recorder: self, id: steps.len() as Id - 1 }
    }

    fn components<const N: usize>(&self, step: Step) -> [Noted<'_>; N] {
        let vector = self.push(step).id;
        std::array::from_fn(|component| self.push(Step::Component(component, vector)))
    }

    fn slot(&self, value: f32) -> usize {
        let uniforms = &mut self.graph.borrow_mut().uniforms;
        uniforms.push(value);
        uniforms.len() - 1
    }

    fn seen<const N: usize>(&self, offset: [Noted<'_>; 2]) -> [Seen<Noted<'_>>; N] {
        let pixel = self.push(Step::Pixel(offset.map(|value| value.id))).id;
        std::array::from_fn(|sample| {
            let [depth_m, class, piece] = self.components(Step::Sample(sample, pixel));
            Seen { depth_m, class, piece }
        })
    }

    fn finish(&self, outputs: &[[Noted<'_>; 4]]) -> Graph {
        Graph {
            outputs: outputs.iter().map(|target| target.map(|value| value.id).into()).collect(),
            ..self.graph.take()
        }
    }
}

impl<'a> Screen for &'a Recorder {
    type R = Noted<'a>;

    fn uniform(&self, value: f32) -> Noted<'a> {
        self.push(Step::Uniform(self.slot(value)))
    }

    fn live_component(&self, name: Live, component: usize, value: f32) -> Noted<'a> {
        self.push(Step::Live(name, component, self.slot(value)))
    }

    fn sees_nearby(&self) -> bool {
        !self.is_alone
    }

    fn anywhere(&self, _: Noted<'a>) -> bool {
        true
    }

    fn texture(&self, map: &TextureMap, lookup: &Lookup<Noted<'a>>) -> [Noted<'a>; 4] {
        self.graph.borrow_mut().textures.push(map.clone());
        let binding = self.graph.borrow().textures.len() - 1;
        let Lookup { at: [u, v], along_x: [ux, vx], along_y: [uy, vy] } = *lookup;
        self.components(Step::Texture(binding, [u, v, ux, vx, uy, vy].map(|value| value.id)))
    }

    fn samples(&self, offset: [Noted<'a>; 2]) -> [Seen<Noted<'a>>; 4] {
        self.seen(offset)
    }

    fn sample(&self, offset: [Noted<'a>; 2]) -> Seen<Noted<'a>> {
        self.seen::<1>(offset)[0]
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
        self.recorder.push(Step::Constant(value.to_bits()))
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
