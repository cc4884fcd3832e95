//! [`Screen`] in SIMD lanes, for the eye's materials and eras.

use rayon::prelude::*;
use tronie_look::{Plane, Screen, Seen, TextureMap};
use tronie_raster::lanes::{LANES, Lanes, Real, Simd, Words};
use tronie_raster::{Isa, Lookup, Picture, with_simd};

use crate::frame::Frame;
use crate::materials::Medium;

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

/// Runs a medium over every pixel. The result is as opaque as the frame.
pub fn run(medium: &impl Medium, frame: &Frame) -> Picture {
    let (isa, mut picture) = (Isa::default(), frame.picture.clone());
    picture.pixels.par_chunks_mut(frame.picture.width as usize).enumerate().for_each(|(y, row)| {
        with_simd!(isa, simd => for (set, pixels) in row.chunks_mut(LANES).enumerate() {
            let x = Lanes::new(simd, [0.0, 1.0, 2.0, 3.0, 4.0, 5.0, 6.0, 7.0]) + (set * LANES) as f32;
            let screen = Pixels::over(simd, frame, [x, x.constant(y as f32)]);
            let color = medium.paint(&screen, [x + 0.5, x.constant(y as f32 + 0.5)]);
            let alpha = screen.written(Plane::Color, [x.constant(0.0); 2])[3];
            let color = color * alpha.if_less(0.002, 0.0, 1.0);
            store_part(pixels, Words::pack([color.x, color.y, color.z, alpha]));
        });
    });
    picture
}
