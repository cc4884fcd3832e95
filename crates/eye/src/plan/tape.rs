//! A plan in the making. Arithmetic on its values adds steps to the pass in hand.

use std::cell::RefCell;
use std::sync::Arc;

use glam::Vec2;
use tronie_look::TextureMap;
use tronie_raster::lanes::Real;
use tronie_raster::{Picture, Wrap};

use super::program::{Program, Stage, Step, Term};
use super::recorder::Value;
use super::{Format, Image, Input, Output, Pass, Plan, Texels};
use crate::posed::Table;
use crate::textures::map_of;

/// The pass in hand.
#[derive(Default)]
struct Draft {
    /// Of the stage in hand.
    steps: Vec<Step>,
    vertex: Stage,
    numbers: Vec<f32>,
    /// Each with whether it is filtered.
    inputs: Vec<(Input, bool)>,
}

#[derive(Default)]
pub struct Tape {
    plan: RefCell<Plan>,
    draft: RefCell<Draft>,
    /// The image of each texture that has been read, or that stands for a target.
    maps: RefCell<Vec<(TextureMap, usize)>>,
}

impl Output {
    /// For a pass that writes every pixel.
    pub(super) fn whole(target: usize) -> Self {
        Self { target, level: 0, clear: Some([0.0; 4]), depth: false, blend: false }
    }

    /// For one that draws over what is there.
    pub(super) fn over(target: usize) -> Self {
        Self { clear: None, blend: true, ..Self::whole(target) }
    }
}

/// The quotient and the remainder of a whole number.
pub fn divide<R: Real>(whole: R, by: usize) -> [R; 2] {
    let quotient = ((whole + 0.5) / by as f32).floor();
    [quotient, whole - quotient * by as f32]
}

/// The choice that a whole number picks.
pub fn pick<R: Real, const N: usize>(index: R, choices: &[[R; N]]) -> [R; N] {
    let later = choices.iter().enumerate().skip(1);
    later.fold(choices[0], |found, (place, choice)| {
        std::array::from_fn(|at| index.if_less(place as f32 - 0.5, found[at], choice[at]))
    })
}

/// Images.
impl Tape {
    fn image(&self, name: &'static str, size: [u32; 2], texels: Texels) -> usize {
        let images = &mut self.plan.borrow_mut().images;
        images.push(Image { name, size, texels });
        images.len() - 1
    }

    pub fn target(&self, name: &'static str, format: Format, size: [u32; 2]) -> usize {
        self.image(name, size, Texels::Target(format, 1))
    }

    pub fn table(&self, name: &'static str, width: usize, table: &Table) -> usize {
        self.image(name, [width as u32, (table.len() / width) as u32], Texels::Table(table.clone()))
    }

    pub fn size(&self, image: usize) -> [u32; 2] {
        self.plan.borrow().images[image].size
    }

    /// A texture that stands for a target, so that a material can read it.
    pub fn map_of(&self, target: usize) -> TextureMap {
        let map = map_of("target", Picture::filled(1, 1, [0; 4]), [Wrap::Clamp; 2]);
        self.maps.borrow_mut().push((map.clone(), target));
        map
    }

    pub fn image_of(&self, map: &TextureMap) -> usize {
        let mut maps = self.maps.borrow_mut();
        let known = maps.iter().find(|(known, _)| Arc::ptr_eq(&known.texture, &map.texture)).map(|(_, image)| *image);
        known.unwrap_or_else(|| {
            let image = self.image("map", map.texture.size().into(), Texels::Map(map.clone()));
            maps.push((map.clone(), image));
            image
        })
    }

    /// Gives a target smaller levels, down to that whose texels are `widest_px` across. Like a texture's on the CPU they
    /// are weighed by alpha, and an odd side skips its middle texel.
    pub fn halve(&self, target: usize, widest_px: f32) {
        let size = self.size(target);
        let last = ((widest_px * 1.01) as u32).clamp(1, size[0].max(size[1])).ilog2();
        if let Texels::Target(_, levels) = &mut self.plan.borrow_mut().images[target].texels {
            *levels = last + 1;
        }
        for level in 0..last {
            let (at, above) = (self.every_pixel(), Input { image: target, level: Some(level) });
            let [columns, rows] = [0, 1].map(|axis| {
                let side = (size[axis] >> level).max(1);
                let odd = self.number(f32::from(side % 2 == 1 && side > 1));
                let (side, first) = (self.number(side as f32), at[axis] * 2.0);
                let first = first + side.if_less(first * 2.0 + 2.0, odd, 0.0);
                [first, (first + 1.0).min(side - 1.0)]
            });
            let texels = rows.map(|row| {
                columns.map(|column| self.texel(above, false, |input| Step::Fetch(input, [column.term, row.term])))
            });
            let alpha = texels.as_flattened().iter().fold(self.literal(0.0), |sum, texel| sum + texel[3]);
            let mean = |channel: usize| {
                texels.as_flattened().iter().fold(self.literal(0.0), |sum, texel| sum + texel[channel] * texel[3])
                    / alpha.max(1e-6)
            };
            self.draw(
                "halving",
                Output { level: level + 1, ..Output::whole(target) },
                3,
                [mean(0), mean(1), mean(2), alpha * 0.25],
            );
        }
    }
}

/// Steps.
impl Tape {
    pub fn value(&self, term: Term) -> Value<'_> {
        Value { tape: self, term }
    }

    pub fn literal(&self, value: f32) -> Value<'_> {
        self.value(Term::Literal(value.to_bits()))
    }

    /// A number that may differ in another frame.
    #[inline(never)]
    pub fn number(&self, value: f32) -> Value<'_> {
        let numbers = &mut self.draft.borrow_mut().numbers;
        numbers.push(value);
        self.value(Term::Number(numbers.len() as u32 - 1))
    }

    pub fn push(&self, step: Step) -> u32 {
        let steps = &mut self.draft.borrow_mut().steps;
        steps.push(step);
        steps.len() as u32 - 1
    }

    fn texel(&self, input: Input, filtered: bool, step: impl FnOnce(u32) -> Step) -> [Value<'_>; 4] {
        let slot = {
            let inputs = &mut self.draft.borrow_mut().inputs;
            let slot = inputs.iter().position(|(known, _)| *known == input).unwrap_or(inputs.len());
            inputs.resize(inputs.len().max(slot + 1), (input, false));
            inputs[slot].1 |= filtered;
            slot as u32
        };
        let texel = self.push(step(slot));
        [0, 1, 2, 3].map(|channel| self.value(Term::Channel(texel, channel)))
    }

    /// The texel at a column and a row, which are in the image.
    pub fn fetch(&self, image: usize, at: [Value<'_>; 2]) -> [Value<'_>; 4] {
        self.texel(Input { image, level: None }, false, |input| Step::Fetch(input, at.map(|value| value.term)))
    }

    /// The texel that is nearest to a column and a row.
    pub fn nearest<'a>(&'a self, image: usize, at: [Value<'a>; 2]) -> [Value<'a>; 4] {
        let size = self.size(image);
        self.fetch(image, [0, 1].map(|axis| at[axis].max(0.0).min(self.number(size[axis] as f32 - 1.0))))
    }

    /// The groups of a record in a table, by its row and its place along that.
    pub fn record<'a, const N: usize>(&'a self, table: usize, [row, place]: [Value<'a>; 2]) -> [[Value<'a>; 4]; N] {
        std::array::from_fn(|group| self.fetch(table, [place * N as f32 + group as f32, row]))
    }

    /// An image at u and v in a level.
    pub fn read(&self, image: usize, at: [Value<'_>; 3]) -> [Value<'_>; 4] {
        self.texel(Input { image, level: None }, true, |input| Step::Read(input, at.map(|value| value.term)))
    }

    fn block<'a, const N: usize>(
        &'a self,
        opening: Step,
        first: [Value<'a>; N],
        body: impl FnOnce(Value<'a>, [Value<'a>; N]) -> [Value<'a>; N],
    ) -> [Value<'a>; N] {
        let variables = first.map(|value| self.push(Step::Variable(value.term)));
        let values = variables.map(|variable| self.value(Term::Step(variable)));
        for (variable, value) in variables.into_iter().zip(body(self.value(Term::Step(self.push(opening))), values)) {
            self.push(Step::Set(variable, value.term));
        }
        self.push(Step::End);
        values
    }

    /// A fold over the whole numbers below a count. No value may be handed on as it is to a later place in the list.
    pub fn repeat<'a, const N: usize>(
        &'a self,
        count: Value<'a>,
        first: [Value<'a>; N],
        body: impl FnOnce(Value<'a>, [Value<'a>; N]) -> [Value<'a>; N],
    ) -> [Value<'a>; N] {
        self.block(Step::Repeat(count.term), first, body)
    }

    /// Values that are worked out only where a test is positive.
    pub fn when<'a, const N: usize>(
        &'a self,
        test: Value<'a>,
        otherwise: [Value<'a>; N],
        then: impl FnOnce() -> [Value<'a>; N],
    ) -> [Value<'a>; N] {
        self.block(Step::When(test.term), otherwise, |_, _| then())
    }

    /// Leaves the pixels as they are where a test is not positive.
    pub fn keep(&self, test: Value<'_>) {
        self.push(Step::Keep(test.term));
    }
}

/// Passes. Each is a vertex stage that ends in [`Tape::place`], and a fragment stage that ends in [`Tape::draw`].
impl Tape {
    pub fn vertex(&self) -> Value<'_> {
        self.value(Term::Vertex)
    }

    /// The column and row of the pixel.
    pub fn pixel(&self) -> [Value<'_>; 2] {
        [0, 1].map(|axis| self.value(Term::Pixel(axis)).floor())
    }

    fn hand_on<'a>(&'a self, place: [Value<'a>; 3], varyings: &[Value<'a>]) -> Vec<Value<'a>> {
        let draft = &mut *self.draft.borrow_mut();
        let results = place.iter().chain(varyings).map(|value| value.term).collect();
        draft.vertex = Stage { steps: std::mem::take(&mut draft.steps), results };
        (0..varyings.len() as u32).map(|slot| self.value(Term::Varying(slot))).collect()
    }

    /// Puts the vertex at a point of a target, with a depth from 0 to 1, and gives some values as its pixels get them.
    pub fn place<'a>(&'a self, target: usize, [x, y, depth]: [Value<'a>; 3], varyings: &[Value<'a>]) -> Vec<Value<'a>> {
        let [width, height] = self.size(target);
        let scale = 2.0 / Vec2::new(width as f32, height as f32);
        self.hand_on([x * self.number(scale.x) - 1.0, y * self.number(scale.y) - 1.0, depth], varyings)
    }

    /// Places three vertices that cover any target, and gives the pixel.
    pub fn every_pixel(&self) -> [Value<'_>; 2] {
        let corner = self.vertex();
        self.hand_on([corner.equals(1.0) * 4.0 - 1.0, corner.equals(2.0) * 4.0 - 1.0, self.literal(0.5)], &[]);
        self.pixel()
    }

    pub fn draw(&self, name: &'static str, output: Output, vertices: usize, color: [Value<'_>; 4]) {
        let Draft { steps, vertex, mut numbers, inputs } = self.draft.take();
        numbers.resize(numbers.len().max(1).next_multiple_of(4), 0.0);
        let ((inputs, filtered), results) = (inputs.into_iter().unzip(), color.map(|value| value.term).into());
        let program = Program { vertex, fragment: Stage { steps, results }, rows: numbers.len() / 4, filtered };
        self.plan.borrow_mut().passes.push(Pass { name, program, numbers, inputs, vertices: vertices as u32, output });
    }

    /// Draws every pixel of a new target, from its column and row.
    pub fn fill<'a>(
        &'a self,
        name: &'static str,
        (format, size): (Format, [u32; 2]),
        color: impl FnOnce([Value<'a>; 2]) -> [Value<'a>; 4],
    ) -> usize {
        let target = self.target(name, format, size);
        self.draw(name, Output::whole(target), 3, color(self.every_pixel()));
        target
    }

    pub fn plan(&self, results: Vec<usize>) -> Plan {
        Plan { results, ..self.plan.take() }
    }
}
