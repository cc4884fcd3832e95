//! [`Screen`] in SIMD lanes, for the eye's materials and eras.

use rayon::prelude::*;
use tronie_look::{One, Plane, Screen, Seen, TextureMap};
use tronie_raster::lanes::{LANES, Lanes, Real, Simd, Words};
use tronie_raster::{Isa, Lookup, Picture, Wrap, with_simd};

use crate::eras::Easel;
use crate::frame::Frame;
use crate::materials::{Medium, extended, with_alpha};
use crate::pen::Pen;
use crate::textures::map_of;

/// The view from eight pixels.
pub struct Pixels<'a, S: Simd> {
    simd: S,
    /// A finished frame, if there is one to read yet.
    frame: Option<&'a Frame>,
    place: [Lanes<S>; 2],
}

impl<'a, S: Simd> Pixels<'a, S> {
    /// For a shader that reads only uniforms and textures. Everything nearby is the empty ground.
    #[inline(always)]
    pub fn blind(simd: S) -> Self {
        Self { simd, frame: None, place: [Lanes::splat(simd, 0.0); 2] }
    }

    /// At these columns and rows of a frame.
    #[inline(always)]
    pub fn over(simd: S, frame: &'a Frame, place: [Lanes<S>; 2]) -> Self {
        Self { simd, frame: Some(frame), place }
    }

    /// Eight values in a row.
    #[inline(always)]
    pub fn load(&self, values: &[f32], at: usize) -> Lanes<S> {
        Lanes::new(self.simd, *values[at..].first_chunk().expect("rows are whole sets of lanes"))
    }

    #[inline(always)]
    fn index(&self, frame: &Frame, [right, down]: [Lanes<S>; 2]) -> Words<S> {
        let x = (self.place[0] + right).max(0.0).min((frame.picture.width - 1) as f32);
        let y = (self.place[1] + down).max(0.0).min((frame.picture.height - 1) as f32);
        Words::index(x, y, frame.picture.width)
    }
}

/// Writes as many of eight values as there is room for.
#[inline(always)]
pub fn store_part<T: Copy>(room: &mut [T], values: [T; LANES]) {
    match room.first_chunk_mut() {
        Some(whole) => *whole = values,
        None => room.copy_from_slice(&values[..room.len()]),
    }
}

/// The groups of eight records, with a record in each lane.
#[inline(always)]
pub fn groups_of<S: Simd, const N: usize>(simd: S, records: &[[[f32; 4]; N]; LANES]) -> [[Lanes<S>; 4]; N] {
    let mut groups = [[Lanes::splat(simd, 0.0); 4]; N];
    for (index, group) in groups.iter_mut().enumerate() {
        let mut rows = [[0.0; 4]; LANES];
        for lane in 0..LANES {
            rows[lane] = records[lane][index];
        }
        *group = Lanes::transpose(simd, &rows);
    }
    groups
}

/// The records that [`groups_of`] would give these for.
#[inline(always)]
pub fn rows_of<S: Simd, const N: usize>(groups: [[Lanes<S>; 4]; N]) -> [[[f32; 4]; N]; LANES] {
    let mut records = [[[0.0; 4]; N]; LANES];
    for (index, [a, b, c, d]) in groups.into_iter().enumerate() {
        let [a, b, c, d] = [a.to_array(), b.to_array(), c.to_array(), d.to_array()];
        for lane in 0..LANES {
            records[lane][index] = [a[lane], b[lane], c[lane], d[lane]];
        }
    }
    records
}

/// The view from one point, for a formula that reads only uniforms.
pub struct Alone;

impl Screen for Alone {
    type R = One;

    fn uniform(&self, value: f32) -> One {
        One(value)
    }

    fn anywhere(&self, weight: One) -> bool {
        weight.0 > 0.0
    }

    fn texture(&self, _: &TextureMap, _: &Lookup<One>) -> [One; 4] {
        [One(0.0); 4]
    }

    fn samples(&self, offset: [One; 2]) -> [Seen<One>; 4] {
        [self.sample(offset); 4]
    }

    fn sample(&self, _: [One; 2]) -> Seen<One> {
        Seen { depth_m: One(0.0), class: One(0.0), piece: One(0.0) }
    }

    fn written(&self, _: Plane, _: [One; 2]) -> [One; 4] {
        [One(0.0); 4]
    }
}

impl<S: Simd> Screen for Pixels<'_, S> {
    type R = Lanes<S>;

    #[inline(always)]
    fn uniform(&self, value: f32) -> Lanes<S> {
        Lanes::splat(self.simd, value)
    }

    #[inline(always)]
    fn anywhere(&self, weight: Lanes<S>) -> bool {
        weight.any_positive()
    }

    #[inline(always)]
    fn texture(&self, map: &TextureMap, lookup: &Lookup<Lanes<S>>) -> [Lanes<S>; 4] {
        super::texels::read(self.simd, map, lookup)
    }

    /// A finished frame has one sample to the pixel.
    #[inline(always)]
    fn samples(&self, offset: [Lanes<S>; 2]) -> [Seen<Lanes<S>>; 4] {
        [self.sample(offset); 4]
    }

    /// Depth is from the plane in focus, and both the class and the piece are the [`Region`](crate::Region)'s number.
    #[inline(always)]
    fn sample(&self, offset: [Lanes<S>; 2]) -> Seen<Lanes<S>> {
        let zero = self.uniform(0.0);
        let Some(frame) = self.frame else { return Seen { depth_m: zero, class: zero, piece: zero } };
        let index = self.index(frame, offset);
        let class = Lanes::new(self.simd, index.gather(&frame.regions).map(crate::Region::number));
        Seen { depth_m: Lanes::new(self.simd, index.gather(&frame.depths_mm)) * 1e-3, class, piece: class }
    }

    /// The only plane is the picture.
    #[inline(always)]
    fn written(&self, _: Plane, offset: [Lanes<S>; 2]) -> [Lanes<S>; 4] {
        let Some(frame) = self.frame else { return [self.uniform(0.0); 4] };
        let [red, green, blue, alpha] = self.index(frame, offset).gather_bytes(&frame.picture.pixels).unpack();
        [red * (1.0 / 255.0), green * (1.0 / 255.0), blue * (1.0 / 255.0), alpha * (1.0 / 255.0)]
    }
}

/// Runs a medium over a picture of a size. A `chart` is opaque and reads the frame from its corner. Any other picture
/// reads it from each pixel, and is as opaque as that.
fn paint(medium: &impl Medium, frame: &Frame, [width, height]: [u32; 2], chart: bool) -> Picture {
    let (isa, mut picture) = (Isa::default(), Picture::filled(width, height, [0; 4]));
    picture.pixels.par_chunks_mut(width as usize).enumerate().for_each(|(y, row)| {
        with_simd!(isa, simd => for (set, pixels) in row.chunks_mut(LANES).enumerate() {
            let x = Lanes::new(simd, [0.0, 1.0, 2.0, 3.0, 4.0, 5.0, 6.0, 7.0]) + (set * LANES) as f32;
            let (y, zero) = (x.constant(y as f32), x.constant(0.0));
            let screen = Pixels::over(simd, frame, if chart { [zero; 2] } else { [x, y] });
            let color = medium.paint(&screen, [x + 0.5, y + 0.5]);
            let alpha = screen.written(Plane::Color, [zero; 2])[3];
            store_part(pixels, Words::pack(if chart { extended(color, zero + 1.0) } else { with_alpha(color, alpha) }));
        });
    });
    picture
}

impl Easel for Frame {
    fn paint(&mut self, _: &'static str, medium: &impl Medium) {
        self.picture = paint(medium, self, [self.picture.width, self.picture.height], false);
    }

    fn chart(&mut self, name: &'static str, size: [u32; 2], medium: &impl Medium) -> TextureMap {
        map_of(name, paint(medium, self, size, true), [Wrap::Clamp; 2])
    }

    fn map(&mut self, _: f32) -> TextureMap {
        map_of("frame", self.picture.clone(), [Wrap::Clamp; 2])
    }

    fn mark(&mut self, pen: &Pen, in_opening: bool) {
        pen.lay(&mut self.picture, |index| !in_opening || self.bare_regions[index].is_open());
    }
}
