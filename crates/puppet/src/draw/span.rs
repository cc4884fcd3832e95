//! Filling a band of samples, eight at a time.

use std::ops::Range;

use glam::DVec2;
use tronie_raster::Picture;
use tronie_raster::lanes::{LANES, Lanes, Real, Simd, Words};

use super::{Triangle, over};
use crate::rig::Blend;

/// Places in a texture are rounded to this part of a texel, so that rounding in the bones cannot blur a part at rest.
const SUBTEXELS: f32 = 64.0;
/// What lies behind this much cover changes no byte.
const OPAQUE: f32 = 0.9995;
const COUNTING: [f32; LANES] = [0.0, 1.0, 2.0, 3.0, 4.0, 5.0, 6.0, 7.0];

/// Premultiplied red, green, blue and alpha, from 0 to 1.
type Color<S> = [Lanes<S>; 4];

/// Some rows of samples. Each row is four runs, one for each channel.
pub(super) struct Band<'a> {
    samples: &'a mut [f32],
    columns: Range<usize>,
    rows: Range<usize>,
    /// The length of a run, with room for lanes that pass its end.
    run: usize,
    nearest_first: bool,
}

impl<'a> Band<'a> {
    pub fn new(samples: &'a mut Vec<f32>, columns: Range<usize>, rows: Range<usize>, nearest_first: bool) -> Self {
        let run = columns.len() + LANES;
        samples.clear();
        samples.resize(run * 4 * rows.len(), 0.0);
        Self { samples, columns, rows, run, nearest_first }
    }

    #[inline(always)]
    fn lanes(&mut self, at: usize, channel: usize) -> &mut [f32; LANES] {
        self.samples[at + channel * self.run..].first_chunk_mut().expect("each run has room for a last set of lanes")
    }

    #[inline(always)]
    fn read<S: Simd>(&mut self, simd: S, at: usize) -> Color<S> {
        let mut color = [Lanes::splat(simd, 0.0); 4];
        for (channel, value) in color.iter_mut().enumerate() {
            *value = Lanes::new(simd, *self.lanes(at, channel));
        }
        color
    }

    #[inline(always)]
    pub fn fill<S: Simd>(&mut self, simd: S, triangle: &Triangle) {
        let (shown, flat) = (&triangle.piece.shown, triangle.piece.flat);
        let (rows, step) = (triangle.rows(self.rows.end), triangle.to_texels.x_axis.as_vec2());
        let counting = Lanes::new(simd, COUNTING);
        for row in rows.start.max(self.rows.start)..rows.end {
            let span = triangle.span(row, self.columns.end);
            for column in (span.start.max(self.columns.start)..span.end).step_by(LANES) {
                let at = (row - self.rows.start) * 4 * self.run + column - self.columns.start;
                let mut held = self.read(simd, at);
                let inside = counting.if_less((span.end - column) as f32, shown.alpha, 0.0);
                if self.nearest_first && !((-held[3] + OPAQUE) * inside).any_positive() {
                    continue;
                }
                let start = triangle.to_texels.transform_point2(DVec2::new(column as f64, row as f64) + 0.5).as_vec2();
                let place = [counting * step.x + start.x, counting * step.y + start.y];
                let mut color = sample(&shown.attachment.image, place);
                for value in &mut color {
                    *value = *value * inside;
                }
                if let Some(flat) = flat {
                    color[3] = color[3].if_less(0.5, 0.0, 1.0);
                    for channel in 0..3 {
                        color[channel] = color[3] * (f32::from(flat[channel]) / 255.0);
                    }
                }
                held = if self.nearest_first {
                    blend(Blend::Normal, held, color)
                } else {
                    blend(shown.slot.blend, color, held)
                };
                for (channel, value) in held.into_iter().enumerate() {
                    *self.lanes(at, channel) = value.to_array();
                }
            }
        }
    }

    /// Replaces each square of `factor` samples by its sum, at the start of its first row.
    #[inline(always)]
    fn sum_squares(&mut self, factor: usize, first: usize) {
        let (sums, below) = self.samples[first..][..4 * self.run * factor].split_at_mut(4 * self.run);
        for row in below.chunks_exact(4 * self.run) {
            for (sum, value) in sums.iter_mut().zip(row) {
                *sum += value;
            }
        }
        for run in sums.chunks_exact_mut(self.run) {
            for pixel in 0..self.columns.len() / factor {
                run[pixel] = run[pixel * factor..][..factor].iter().sum();
            }
        }
    }

    /// Lays the band over rows of straight-alpha pixels, each of which has `factor` samples each way.
    #[inline(always)]
    pub fn resolve<S: Simd>(&mut self, simd: S, factor: usize, pixels: &mut [[u8; 4]], width: usize) {
        for (row, pixels) in pixels.chunks_exact_mut(width).enumerate() {
            let first = row * factor * 4 * self.run;
            if factor > 1 {
                self.sum_squares(factor, first);
            }
            let pixels = &mut pixels[self.columns.start / factor..self.columns.end / factor];
            for (group, pixels) in pixels.chunks_mut(LANES).enumerate() {
                let [r, g, b, a] = self.read(simd, first + group * LANES);
                if !a.any_positive() {
                    continue;
                }
                let straight = a.constant(1.0) / a.max(1e-9);
                let bytes = Words::pack([r * straight, g * straight, b * straight, a / (factor * factor) as f32]);
                for (pixel, color) in pixels.iter_mut().zip(bytes) {
                    if color[3] > 0 {
                        *pixel = over(color, *pixel);
                    }
                }
            }
        }
    }
}

/// Over an opaque ground these are the runtimes' blend functions. Over a clear one a colour shows as it is.
#[inline(always)]
fn blend<S: Simd>(mode: Blend, above: Color<S>, below: Color<S>) -> Color<S> {
    let (through, mut out) = (above[3].complement(), above);
    out[3] = above[3] + below[3] * through;
    for channel in 0..3 {
        let (above, behind) = (above[channel], below[channel]);
        out[channel] = match mode {
            Blend::Normal => above + behind * through,
            Blend::Additive => (above + behind).min(out[3]),
            Blend::Multiply => above * (behind + below[3].complement()) + behind * through,
            Blend::Screen => above + behind * above.complement(),
        };
    }
    out
}

/// The texel at or before a coordinate, and how far the coordinate is toward the next.
#[inline(always)]
fn locate<S: Simd>(coordinate: Lanes<S>, size: u32) -> (Lanes<S>, Lanes<S>) {
    let place = (((coordinate - 0.5) * SUBTEXELS + 0.5).floor() * (1.0 / SUBTEXELS)).max(1.0).min(size as f32 - 3.0);
    (place.floor(), place.fract())
}

/// The weights of four texels in a row, for a point between the middle two.
#[inline(always)]
fn catmull_rom<S: Simd>(t: Lanes<S>) -> [Lanes<S>; 4] {
    [
        t.polynomial([0.0, -0.5, 1.0, -0.5]),
        t.polynomial([1.0, 0.0, -2.5, 1.5]),
        t.polynomial([0.0, 0.5, 2.0, -1.5]),
        t.polynomial([0.0, 0.0, -0.5, 0.5]),
    ]
}

#[inline(always)]
fn add_texels<S: Simd>(sum: &mut Color<S>, texels: Words<S>, weight: Lanes<S>) {
    let [r, g, b, a] = texels.unpack();
    let weight = a * weight;
    *sum = [sum[0] + r * weight, sum[1] + g * weight, sum[2] + b * weight, sum[3] + weight];
}

#[inline(always)]
fn sample<S: Simd>(image: &Picture, [u, v]: [Lanes<S>; 2]) -> Color<S> {
    let ((x, across), (y, down)) = (locate(u, image.width), locate(v, image.height));
    let mut sum = [u.constant(0.0); 4];
    if (across + down).any_positive() {
        let (across, down) = (catmull_rom(across), catmull_rom(down));
        for (row, down) in down.into_iter().enumerate() {
            let y = y + (row as f32 - 1.0);
            for column in [0, 2] {
                let x = x + (column as f32 - 1.0);
                let [left, right] = Words::index(x, y, image.width)
                    .gather_neighbours(Words::index(x + 1.0, y, image.width), &image.pixels);
                add_texels(&mut sum, left, across[column] * down);
                add_texels(&mut sum, right, across[column + 1] * down);
            }
        }
    } else {
        add_texels(&mut sum, Words::index(x, y, image.width).gather_bytes(&image.pixels), u.constant(1.0));
    }
    // Colour is divided by the alpha that overshoots, or an edge would have a bright rim.
    let alpha = (sum[3] * (1.0 / 255.0)).saturate();
    let scale = alpha.constant(1.0 / 255.0) / sum[3].max(1e-6);
    [
        (sum[0] * scale).saturate() * alpha,
        (sum[1] * scale).saturate() * alpha,
        (sum[2] * scale).saturate() * alpha,
        alpha,
    ]
}
