//! Filling a band of samples, eight at a time.

use std::ops::Range;

use glam::DVec2;
use tronie_raster::Picture;
use tronie_raster::lanes::{LANES, Lanes, Real, Simd, Words};

use super::texel::{OPAQUE, blend, catmull_rom, filtered, flattened, locate, straightened, with_texel};
use super::{Triangle, over};
use crate::rig::Blend;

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
        let (shown, flat) =
            (&triangle.piece.shown, triangle.piece.flat.map(|flat| flat.map(|level| f32::from(level) / 255.0)));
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
                if let Some([r, g, b]) = flat {
                    color = flattened([Lanes::splat(simd, r), Lanes::splat(simd, g), Lanes::splat(simd, b)], color[3]);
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
                let sum = self.read(simd, first + group * LANES);
                if !sum[3].any_positive() {
                    continue;
                }
                let bytes = Words::pack(straightened(sum, Lanes::splat(simd, (factor * factor) as f32)));
                for (pixel, color) in pixels.iter_mut().zip(bytes) {
                    if color[3] > 0 {
                        *pixel = over(color, *pixel);
                    }
                }
            }
        }
    }
}

#[inline(always)]
fn sample<S: Simd>(image: &Picture, [u, v]: [Lanes<S>; 2]) -> Color<S> {
    let ((x, across), (y, down)) =
        (locate(u, u.constant(image.width as f32)), locate(v, v.constant(image.height as f32)));
    let mut sum = [u.constant(0.0); 4];
    if (across + down).any_positive() {
        let (across, down) = (catmull_rom(across), catmull_rom(down));
        for (row, down) in down.into_iter().enumerate() {
            let y = y + (row as f32 - 1.0);
            for column in [0, 2] {
                let x = x + (column as f32 - 1.0);
                let [left, right] = Words::index(x, y, image.width)
                    .gather_neighbours(Words::index(x + 1.0, y, image.width), &image.pixels);
                sum = with_texel(sum, left.unpack(), across[column] * down);
                sum = with_texel(sum, right.unpack(), across[column + 1] * down);
            }
        }
    } else {
        sum = with_texel(sum, Words::index(x, y, image.width).gather_bytes(&image.pixels).unpack(), u.constant(1.0));
    }
    filtered(sum)
}
