//! Smaller copies of a texture, and a summary of where it is transparent.

use std::sync::LazyLock;

use glam::Vec2;

use crate::{Encoding, Picture, srgb};

/// Linear light is summed in steps of 1/4095, which is finer than the darkest 8-bit level.
const STEPS: usize = 4095;

/// An encoding as tables.
struct Curve {
    to_steps: [u16; 256],
    from_steps: [u8; STEPS + 1],
}

impl Curve {
    fn new(to_linear: fn(f32) -> f32, from_linear: fn(f32) -> f32) -> Self {
        Self {
            to_steps: std::array::from_fn(|level| (to_linear(level as f32 / 255.0) * STEPS as f32).round() as u16),
            from_steps: std::array::from_fn(|step| (from_linear(step as f32 / STEPS as f32) * 255.0).round() as u8),
        }
    }

    /// The mean in linear light, weighted by alpha so that colours hidden under transparent texels stay hidden.
    #[inline(never)]
    fn mean(&self, texels: [[u8; 4]; 4]) -> [u8; 4] {
        let light = |texel: usize, channel: usize| u32::from(self.to_steps[usize::from(texels[texel][channel])]);
        let alphas = [texels[0][3].into(), texels[1][3].into(), texels[2][3].into(), u32::from(texels[3][3])];
        let total: u32 = alphas.iter().sum();
        let channel = |channel: usize| {
            let step = if total == 4 * alphas[0] && alphas[1] == alphas[2] && alphas[0] == alphas[1] {
                ((0..4).map(|texel| light(texel, channel)).sum::<u32>() + 2) / 4
            } else {
                ((0..4).map(|texel| light(texel, channel) * alphas[texel]).sum::<u32>() + total / 2) / total
            };
            self.from_steps[step as usize & STEPS]
        };
        [channel(0), channel(1), channel(2), ((total + 2) / 4) as u8]
    }
}

static SRGB: LazyLock<Curve> = LazyLock::new(|| Curve::new(srgb::to_linear, srgb::from_linear));
static LINEAR: LazyLock<Curve> = LazyLock::new(|| Curve::new(|value| value, |value| value));

/// Every smaller level of a picture, each half the size of the last, down to one texel.
pub(crate) fn chain(picture: &Picture, encoding: Encoding) -> Vec<Picture> {
    let curve: &Curve = if encoding == Encoding::Srgb { &SRGB } else { &LINEAR };
    std::iter::successors(halve(picture, curve), |level| halve(level, curve)).collect()
}

fn halve(picture: &Picture, curve: &Curve) -> Option<Picture> {
    let (columns, rows) = (picture.width as usize, picture.height as usize);
    if columns * rows == 1 {
        return None;
    }
    let (width, height) = ((columns / 2).max(1), (rows / 2).max(1));
    // An odd side skips its middle texel, which keeps both edges in place.
    let pair = |place: usize, size: usize| {
        let first = 2 * place + usize::from(size % 2 == 1 && 4 * place + 2 > size && size > 1);
        (first, (first + 1).min(size - 1))
    };
    let mut pixels = Vec::with_capacity(width * height);
    for y in 0..height {
        let (upper, lower) = pair(y, rows);
        let (upper, lower) =
            (&picture.pixels[upper * columns..][..columns], &picture.pixels[lower * columns..][..columns]);
        let mean = |texels| plain_mean(texels).unwrap_or_else(|| curve.mean(texels));
        if columns % 2 == 0 {
            let pairs = upper.as_chunks().0.iter().zip(lower.as_chunks().0);
            pixels.extend(pairs.map(|([a, b], [c, d])| mean([*a, *b, *c, *d])));
        } else {
            let pairs = (0..width).map(|x| pair(x, columns));
            pixels.extend(pairs.map(|(left, right)| mean([upper[left], upper[right], lower[left], lower[right]])));
        }
    }
    Some(Picture { width: width as u32, height: height as u32, pixels })
}

/// The mean of the bytes themselves, for texels of one alpha that are so alike that the curve makes no difference.
#[inline(always)]
fn plain_mean(texels: [[u8; 4]; 4]) -> Option<[u8; 4]> {
    const ALTERNATE: u32 = 0x00ff_00ff;
    let [a, b, c, d]: [u32; 4] = bytemuck::cast(texels);
    let mean = |shift: u32| {
        let sum =
            (a >> shift & ALTERNATE) + (b >> shift & ALTERNATE) + (c >> shift & ALTERNATE) + (d >> shift & ALTERNATE);
        ((sum + 0x0002_0002) >> 2 & ALTERNATE) << shift
    };
    let alike = ((a ^ b) | (a ^ c) | (a ^ d)) & u32::from_ne_bytes([0xf0, 0xf0, 0xf0, 0xff]) == 0;
    alike.then(|| (mean(0) | mean(8)).to_ne_bytes())
}

/// Texels along each side of a cell of [`Opacity`].
const CELL: usize = 8;

/// Counts of the cells that hold any texel that is not solid, and any that is not clear, summed from the top left.
pub(crate) struct Opacity {
    size: Vec2,
    stride: usize,
    sums: Vec<[u32; 2]>,
}

/// How opaque a part of a texture is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cover {
    /// Alpha is 1 throughout.
    Solid,
    /// Alpha is 0 throughout.
    Clear,
    /// Anything else.
    Mixed,
}

impl Opacity {
    pub(crate) fn new(picture: &Picture) -> Self {
        let width = picture.width as usize;
        let stride = width.div_ceil(CELL) + 1;
        let mut sums = vec![[0; 2]; stride];
        let (mut all, mut any) = (vec![0; width], vec![0; width]);
        for rows in picture.pixels.chunks(width * CELL) {
            all.fill(u32::MAX);
            any.fill(0);
            for row in rows.chunks(width) {
                for ((all, any), texel) in all.iter_mut().zip(&mut any).zip(row) {
                    *all &= u32::from_le_bytes(*texel);
                    *any |= u32::from_le_bytes(*texel);
                }
            }
            let mut in_row = [0; 2];
            sums.push(in_row);
            for (all, any) in all.chunks(CELL).zip(any.chunks(CELL)) {
                in_row[0] += u32::from(all.iter().any(|word| word >> 24 != 255));
                in_row[1] += u32::from(any.iter().any(|word| word >> 24 != 0));
                let above = sums[sums.len() - stride];
                sums.push([above[0] + in_row[0], above[1] + in_row[1]]);
            }
        }
        Self { size: Vec2::new(picture.width as f32, picture.height as f32), stride, sums }
    }

    /// The cover between two corners in texture coordinates. Past an edge, the whole of that axis counts.
    pub(crate) fn between(&self, least: Vec2, most: Vec2) -> Cover {
        let cells = |axis: usize| {
            let inside = least[axis] >= 0.0 && most[axis] <= 1.0;
            let (from, to) = if inside { (least[axis], most[axis]) } else { (0.0, 1.0) };
            let size = self.size[axis];
            ((from * size - 1.0).max(0.0) as usize / CELL, (to * size + 1.0).min(size - 1.0) as usize / CELL + 1)
        };
        let ((left, right), (top, bottom)) = (cells(0), cells(1));
        let at = |x: usize, y: usize, kind: usize| self.sums[y * self.stride + x][kind];
        let none =
            |kind| at(right, bottom, kind) + at(left, top, kind) == at(left, bottom, kind) + at(right, top, kind);
        match (none(0), none(1)) {
            (true, _) => Cover::Solid,
            (_, true) => Cover::Clear,
            _ => Cover::Mixed,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn black_and_white_average_to_half_the_light() {
        let checks = Picture::from_fn(4, 4, |x, y| if (x + y) % 2 == 0 { [0, 0, 0, 255] } else { [255; 4] });
        assert_eq!(chain(&checks, Encoding::Srgb)[0].pixel(1, 1), [188, 188, 188, 255]);
        assert_eq!(chain(&checks, Encoding::Linear)[0].pixel(1, 1), [128, 128, 128, 255]);
    }

    #[test]
    fn a_transparent_texel_lends_no_colour() {
        let half = Picture::from_fn(2, 1, |x, _| if x == 0 { [255, 0, 0, 255] } else { [0, 255, 0, 0] });
        assert_eq!(chain(&half, Encoding::Srgb)[0].pixels, [[255, 0, 0, 128]]);
    }

    #[test]
    fn odd_sizes_halve_down_to_one_texel() {
        for width in 1..12 {
            let levels = chain(&Picture::filled(width, 7, [9; 4]), Encoding::Srgb);
            assert_eq!(levels.last().unwrap().pixels, [[9; 4]]);
        }
    }

    #[test]
    fn cover_tells_solid_clear_and_mixed_regions_apart() {
        let opacity = Opacity::new(&Picture::from_fn(64, 60, |x, _| [0, 0, 0, if x < 32 { 255 } else { 0 }]));
        let across = |from, to| opacity.between(Vec2::new(from, 0.0), Vec2::new(to, 1.0));
        assert_eq!([across(0.0, 0.3), across(0.7, 1.0), across(0.3, 0.7)], [Cover::Solid, Cover::Clear, Cover::Mixed]);
        assert_eq!(across(1.1, 1.2), Cover::Mixed);
    }
}
