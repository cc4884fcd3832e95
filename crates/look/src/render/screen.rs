//! [`Screen`] in SIMD lanes.

use std::cell::Cell;

use tronie_raster::Lookup;
use tronie_raster::lanes::{LANES, Lanes, Real, Simd, Words};
use tronie_raster::triangle::{DEPTH_BITS, FAR, TAG_BITS};

use super::Frame;
use super::damage::Reach;
use super::project::CLASS_BITS;
use crate::{Camera, Plane, Screen, Seen, TextureMap};

/// The view from eight pixels.
pub(super) struct Pixels<'a, S: Simd> {
    simd: S,
    camera: Camera,
    stride: u32,
    keys: &'a [[u32; 4]],
    /// By [`Plane`]; those not written yet are empty.
    planes: [&'a [[u8; 4]]; 4],
    /// Depth, or its inverse, at a key of 0, and its change for each step.
    depth_scale: (f32, f32),
    place: [Lanes<S>; 2],
    /// The least and greatest offsets read so far.
    reach: [Cell<Lanes<S>>; 4],
}

impl<'a, S: Simd> Pixels<'a, S> {
    #[inline(always)]
    pub fn new(simd: S, frame: Frame<'_>, keys: &'a [[u32; 4]], planes: [&'a [[u8; 4]]; 4]) -> Self {
        let (camera, zero) = (frame.scene.camera, Lanes::splat(simd, 0.0));
        let (near, far) = camera.linear_ends();
        let reach = [Cell::new(zero), Cell::new(zero), Cell::new(zero), Cell::new(zero)];
        let depth_scale = (near, (far - near) / FAR);
        Self { simd, camera, stride: frame.stride as u32, keys, planes, depth_scale, place: [zero; 2], reach }
    }

    /// Moves to the pixels at these columns and rows.
    #[inline(always)]
    pub fn visit(&mut self, x: [f32; LANES], y: [f32; LANES]) {
        self.place = [Lanes::new(self.simd, x).floor(), Lanes::new(self.simd, y).floor()];
    }

    #[inline(always)]
    pub fn reach(&self) -> Reach {
        let [left, top, right, bottom] = &self.reach;
        Reach {
            least: [left.get().range().0.floor() as i32, top.get().range().0.floor() as i32],
            most: [right.get().range().1.ceil() as i32, bottom.get().range().1.ceil() as i32],
        }
    }

    #[inline(always)]
    fn index(&self, [x, y]: [Lanes<S>; 2]) -> Words<S> {
        let x = (self.place[0] + x).max(0.0).min((self.camera.width - 1) as f32);
        let y = (self.place[1] + y).max(0.0).min((self.camera.height - 1) as f32);
        Words::index(x, y, self.stride)
    }

    /// The place of the keys at an offset, which is noted.
    #[inline(always)]
    fn key_index(&self, offset: [Lanes<S>; 2]) -> Words<S> {
        for (axis, offset) in offset.into_iter().enumerate() {
            self.reach[axis].set(self.reach[axis].get().min(offset));
            self.reach[axis + 2].set(self.reach[axis + 2].get().max(offset));
        }
        self.index(offset)
    }

    #[inline(always)]
    fn seen(&self, key: Words<S>) -> Seen<Lanes<S>> {
        let linear = key.bits(TAG_BITS, DEPTH_BITS) * self.depth_scale.1 + self.depth_scale.0;
        let depth_m = if self.camera.focus_m.is_some() { linear.constant(1.0) / linear } else { linear };
        Seen { depth_m, class: key.bits(0, CLASS_BITS), piece: key.bits(0, TAG_BITS) }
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
        map.texture.sample(self.simd, map.sampler, map.encoding, lookup)
    }

    #[inline(always)]
    fn samples(&self, offset: [Lanes<S>; 2]) -> [Seen<Lanes<S>>; 4] {
        let [a, b, c, d] = self.key_index(offset).gather_groups(self.keys);
        [self.seen(a), self.seen(b), self.seen(c), self.seen(d)]
    }

    #[inline(always)]
    fn sample(&self, offset: [Lanes<S>; 2]) -> Seen<Lanes<S>> {
        self.seen(self.key_index(offset).gather_first(self.keys))
    }

    #[inline(always)]
    fn written(&self, plane: Plane, offset: [Lanes<S>; 2]) -> [Lanes<S>; 4] {
        let [a, b, c, d] = self.index(offset).gather_bytes(self.planes[plane as usize]).unpack();
        [a * (1.0 / 255.0), b * (1.0 / 255.0), c * (1.0 / 255.0), d * (1.0 / 255.0)]
    }
}
