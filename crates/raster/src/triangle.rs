//! The rasteriser: which triangle is nearest at each of four samples in each pixel.
//!
//! Triangles are walked a row at a time. Each sample's row crosses two edges, and both triangles of a shared edge
//! compute the same crossing, so a mesh has no cracks and no sample is covered twice. The long, thin triangles of hair
//! cost only the pixels that they touch.

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::{f32x4, f32x8, i32x8, mask32x8};
use glam::Vec3;

use crate::lanes::Lanes;

/// Low bits of a key that hold the triangle's tag. Depth is above them, so comparing keys compares depths.
pub const TAG_BITS: u32 = 10;
/// Bits of a key that hold depth.
pub const DEPTH_BITS: u32 = 21;
/// The greatest depth.
pub const FAR: f32 = ((1 << DEPTH_BITS) - 1) as f32;
/// The key where nothing is drawn: farthest, with every bit of the tag set.
pub const EMPTY_KEY: u32 = i32::MAX as u32;
/// The id where nothing is drawn.
pub const EMPTY_ID: u32 = u32::MAX;

/// Where the four samples lie in a pixel.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pattern {
    /// From the left.
    pub x: [f32; 4],
    /// From the top.
    pub y: [f32; 4],
}

impl Pattern {
    /// The standard rotated grid of Direct3D and Vulkan.
    pub const SMOOTH: Self = Self { x: [0.375, 0.875, 0.125, 0.625], y: [0.125, 0.375, 0.625, 0.875] };
    /// All at the centre, for no anti-aliasing.
    pub const SHARP: Self = Self { x: [0.5; 4], y: [0.5; 4] };
}

/// A triangle on the screen.
#[derive(Clone, Copy, Debug)]
pub struct Triangle {
    /// x and y in pixels, and depth from 0 to [`FAR`], top first.
    corners: [Vec3; 3],
    /// The change in depth for a pixel along x and y.
    slope: [f32; 2],
    /// Left, top, right and bottom.
    extent: [u16; 4],
    /// The least and greatest.
    depths: [f32; 2],
    /// Written where the triangle is nearest.
    pub id: u32,
    /// Written in the low bits of the key. The lesser wins a tie in depth.
    pub tag: u32,
}

impl Triangle {
    /// None if it has no area.
    #[inline]
    pub fn new(mut corners: [Vec3; 3], id: u32, tag: u32) -> Option<Self> {
        for (first, second) in [(0, 1), (1, 2), (0, 1)] {
            if corners[second].y < corners[first].y {
                corners.swap(first, second);
            }
        }
        let normal = (corners[1] - corners[0]).cross(corners[2] - corners[0]);
        let slope = [-normal.x / normal.z, -normal.y / normal.z];
        let [a, b, c] = corners;
        let (least, most) = (a.min(b).min(c), a.max(b).max(c));
        let extent = [least.x as u16, least.y as u16, (most.x + 1.0) as u16, (most.y + 1.0) as u16];
        let depths = [least.z.clamp(0.0, FAR - 1.0), most.z.clamp(0.0, FAR - 1.0)];
        (slope[0].is_finite() && slope[1].is_finite()).then_some(Self { corners, slope, extent, depths, id, tag })
    }

    /// The columns and rows of pixels that it may touch, not clipped on the right or below.
    #[inline]
    pub fn extent(&self) -> (Range<usize>, Range<usize>) {
        let [left, top, right, bottom] = self.extent.map(usize::from);
        (left..right, top..bottom)
    }

    /// No key that it writes is less than this.
    #[inline]
    pub fn least_key(&self) -> u32 {
        (self.depths[0] as u32) << TAG_BITS
    }
}

/// Cuts holes in a triangle.
pub trait Stencil {
    /// Not negative at the points, in pixels, where the triangle is kept.
    fn margin<S: Simd>(&self, simd: S, x: Lanes<S>, y: Lanes<S>) -> Lanes<S>;
}

/// The stencil that keeps everything.
pub struct Whole;

impl Stencil for Whole {
    #[inline(always)]
    fn margin<S: Simd>(&self, simd: S, _: Lanes<S>, _: Lanes<S>) -> Lanes<S> {
        Lanes::splat(simd, 0.0)
    }
}

/// Some rows of a picture, and the columns of them to draw.
#[derive(Clone, Debug)]
pub struct Window {
    /// Rows of the picture. Buffers start at the first of them.
    pub rows: Range<usize>,
    /// Both ends are even, since pixels are drawn in pairs.
    pub columns: Range<usize>,
    /// Pixels in a row of a buffer: even.
    pub stride: usize,
    /// The samples.
    pub pattern: Pattern,
}

/// A triangle's part of one pixel.
#[derive(Clone, Copy, Debug)]
pub struct Touch {
    /// The pixel's column.
    pub x: u16,
    /// The pixel's row.
    pub y: u16,
    /// A bit for each sample covered.
    pub samples: u8,
    /// The key at the first of those samples.
    pub key: u32,
    /// The triangle's id.
    pub id: u32,
}

impl Window {
    /// Empties the window's part of the buffers.
    pub fn clear(&self, keys: &mut [[u32; 4]], ids: &mut [[u32; 4]]) {
        for (keys, ids) in keys.chunks_mut(self.stride).zip(ids.chunks_mut(self.stride)) {
            keys[self.columns.clone()].fill([EMPTY_KEY; 4]);
            ids[self.columns.clone()].fill([EMPTY_ID; 4]);
        }
    }

    /// Writes the triangle's key and id at every sample where it is the nearest so far.
    #[inline(always)]
    pub fn fill<S: Simd>(
        &self,
        simd: S,
        triangle: &Triangle,
        stencil: &impl Stencil,
        keys: &mut [[u32; 4]],
        ids: &mut [[u32; 4]],
    ) {
        let walk = Walk::new(simd, triangle, self);
        let id = i32x8::splat(simd, triangle.id as i32);
        for y in walk.rows.clone() {
            let mut span = walk.span(y, self);
            let keys: &mut [[i32; 8]] = bytemuck::cast_slice_mut(&mut keys[span.places.clone()]);
            let ids: &mut [[i32; 8]] = bytemuck::cast_slice_mut(&mut ids[span.places.clone()]);
            for (old_key, old_id) in keys.iter_mut().zip(ids) {
                let old = i32x8::simd_from(simd, *old_key);
                let (x, inside, key) = span.next_pair(&walk);
                let nearer = inside & key.simd_le(old);
                if stencil_is_idle(stencil) || nearer.any_true() {
                    let kept = nearer & stencil.margin(simd, Lanes(x), Lanes(span.y)).0.simd_ge(0.0);
                    *old_key = *kept.select(key, old);
                    *old_id = *kept.select(id, i32x8::simd_from(simd, *old_id));
                }
            }
        }
    }

    /// Lists the pixels where the triangle is nearer than `keys`, or farther by no more than `slack` of depth.
    #[inline(always)]
    pub fn touch<S: Simd>(
        &self,
        simd: S,
        triangle: &Triangle,
        slack: u32,
        keys: &[[u32; 4]],
        touches: &mut Vec<Touch>,
    ) {
        let walk = Walk::new(simd, triangle, self);
        for y in walk.rows.clone() {
            let mut span = walk.span(y, self);
            let keys: &[[i32; 8]] = bytemuck::cast_slice(&keys[span.places.clone()]);
            for (pair, old) in keys.iter().enumerate() {
                let (_, inside, key) = span.next_pair(&walk);
                let nearer = (key - (slack << TAG_BITS) as i32).simd_le(i32x8::simd_from(simd, *old));
                let covered = (inside & nearer).to_bitmask() as u8;
                for (pixel, samples) in [(0, covered & 15), (1, covered >> 4)] {
                    if samples != 0 {
                        let key = key[4 * pixel + samples.trailing_zeros() as usize] as u32;
                        let x = (span.first + 2 * pair + pixel) as u16;
                        touches.push(Touch { x, y: y as u16, samples, key, id: triangle.id });
                    }
                }
            }
        }
    }
}

/// A stencil with no data cuts nothing, and its triangles are drawn without a branch.
#[inline(always)]
fn stencil_is_idle<T>(_: &T) -> bool {
    size_of::<T>() == 0
}

/// A triangle's edges, ready to be crossed row by row.
struct Walk<S: Simd> {
    simd: S,
    triangle: Triangle,
    /// The change in x for a row: along the long edge, the upper short one and the lower short one.
    runs: [f32; 3],
    rows: Range<usize>,
}

/// A triangle's part of one row, for the four samples of two pixels at a time.
struct Span<S: Simd> {
    first: usize,
    places: Range<usize>,
    left: f32x8<S>,
    right: f32x8<S>,
    x: f32x8<S>,
    y: f32x8<S>,
    /// Depth in each sample's row, below the triangle's top corner.
    depth: f32x8<S>,
}

impl<S: Simd> Walk<S> {
    #[inline(always)]
    fn new(simd: S, triangle: &Triangle, window: &Window) -> Self {
        let [top, middle, bottom] = triangle.corners;
        let rows = triangle.extent().1;
        Self {
            simd,
            triangle: *triangle,
            runs: [run(top, bottom), run(top, middle), run(middle, bottom)],
            rows: rows.start.max(window.rows.start)..rows.end.min(window.rows.end),
        }
    }

    #[inline(always)]
    fn span(&self, row: usize, window: &Window) -> Span<S> {
        let (simd, [top, middle, bottom]) = (self.simd, self.triangle.corners);
        let y = f32x4::simd_from(simd, window.pattern.y) + row as f32;
        let long = (y - top.y) * self.runs[0] + top.x;
        let short =
            y.simd_lt(middle.y).select((y - top.y) * self.runs[1] + top.x, (y - middle.y) * self.runs[2] + middle.x);
        let crossed = y.simd_ge(top.y) & y.simd_lt(bottom.y);
        let (start, end) = (window.columns.start as f32, window.columns.end as f32);
        let left = crossed.select(long.min(short).max(start).min(end), f32x4::splat(simd, end));
        let right = crossed.select(long.max(short).max(start).min(end), f32x4::splat(simd, start));
        let first = left.reduce_min() as i32 as usize & !1;
        let last = ((right.reduce_max() as i32 as usize | 1) + 1).min(window.columns.end).max(first);
        let offset = (row - window.rows.start) * window.stride;
        let x = f32x4::simd_from(simd, window.pattern.x) + first as f32;
        let depth = (y - top.y) * self.triangle.slope[1] + top.z;
        Span {
            first,
            places: offset + first..offset + last,
            left: left.combine(left),
            right: right.combine(right),
            x: x.combine(x + 1.0),
            y: y.combine(y),
            depth: depth.combine(depth),
        }
    }
}

#[inline(always)]
fn run(upper: Vec3, lower: Vec3) -> f32 {
    (lower.x - upper.x) / (lower.y - upper.y).max(1e-12)
}

impl<S: Simd> Span<S> {
    /// The next two pixels' samples: their x, whether they are inside, and their keys.
    #[inline(always)]
    fn next_pair(&mut self, walk: &Walk<S>) -> (f32x8<S>, mask32x8<S>, i32x8<S>) {
        let (x, triangle) = (self.x, &walk.triangle);
        self.x += 2.0;
        let depth = (x - triangle.corners[0].x) * triangle.slope[0] + self.depth;
        let depth: i32x8<S> = depth.max(triangle.depths[0]).min(triangle.depths[1]).to_int();
        (x, x.simd_ge(self.left) & x.simd_lt(self.right), (depth << TAG_BITS) | triangle.tag as i32)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::lanes::Isa;
    use crate::with_simd;

    const WINDOW: Window = Window { rows: 0..16, columns: 0..16, stride: 16, pattern: Pattern::SMOOTH };

    #[test]
    fn a_fan_covers_every_sample_exactly_once() {
        for isa in Isa::available() {
            for seed in 0..40 {
                // Centres on sample points and on pixel corners are the cases where a tie must break one way.
                let centre = Vec3::new(3.0 + seed as f32 * 0.125, 9.375 - seed as f32 * 0.0625, 5.0);
                let rim = |step: u32| {
                    let angle = (step % 12) as f32 * std::f32::consts::TAU / 12.0;
                    centre + Vec3::new(angle.cos(), angle.sin(), 0.0) * 40.0
                };
                let mut touches = Vec::new();
                for step in 0..12 {
                    let triangle = Triangle::new([centre, rim(step), rim(step + 1)], step, 0).unwrap();
                    with_simd!(isa, simd => WINDOW.touch(simd, &triangle, 0, &[[EMPTY_KEY; 4]; 256], &mut touches));
                }
                let mut counts = [[0; 4]; 256];
                for touch in touches {
                    for (sample, count) in counts[usize::from(touch.y * 16 + touch.x)].iter_mut().enumerate() {
                        *count += touch.samples >> sample & 1;
                    }
                }
                assert_eq!(counts, [[1; 4]; 256], "{isa:?}, seed {seed}");
            }
        }
    }

    #[test]
    fn crossing_triangles_each_win_where_they_are_nearer() {
        let sheet = |left: f32, right: f32, id| {
            let corners = [Vec3::new(-24.0, -1.0, left), Vec3::new(40.0, -1.0, right), Vec3::new(8.0, 90.0, 500.0)];
            Triangle::new(corners, id, 0).unwrap()
        };
        let (mut keys, mut ids) = ([[0; 4]; 256], [[0; 4]; 256]);
        WINDOW.clear(&mut keys, &mut ids);
        for triangle in [sheet(0.0, 1000.0, 1), sheet(1000.0, 0.0, 2)] {
            with_simd!(Isa::default(), simd => WINDOW.fill(simd, &triangle, &Whole, &mut keys, &mut ids));
        }
        assert!(ids.iter().enumerate().all(|(place, ids)| *ids == [if place % 16 < 8 { 1 } else { 2 }; 4]));
    }
}
