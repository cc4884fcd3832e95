//! A band of the sheet: opaque RGB rows, as the PNG file holds them.

use tronie_raster::Picture;

use crate::png_file::{Strip, compress};

pub(super) type Rgb = [u8; 3];

#[derive(Default)]
pub(super) struct Canvas {
    width: usize,
    pixels: Vec<Rgb>,
}

/// Mixes in sRGB, as viewers do when they show a tile on a ground of their own.
fn mix(below: Rgb, above: Rgb, alpha: u8) -> Rgb {
    let alpha = u32::from(alpha);
    std::array::from_fn(|i| ((u32::from(above[i]) * alpha + u32::from(below[i]) * (255 - alpha) + 127) / 255) as u8)
}

/// Lays a row of pixels over one colour. Nearly all runs of four are wholly opaque or wholly clear.
fn flatten_row(flat: &mut [Rgb], row: &[[u8; 4]], ground: Rgb) {
    const ALPHAS: u128 = 0xff00_0000_ff00_0000_ff00_0000_ff00_0000;
    let mix_each = |flat: &mut [Rgb], row: &[[u8; 4]]| {
        flat.iter_mut().zip(row).for_each(|(flat, &[r, g, b, a])| *flat = mix(ground, [r, g, b], a));
    };
    let (flat_fours, flat_rest) = flat.as_chunks_mut::<4>();
    let (fours, rest) = row.as_flattened().as_chunks::<16>();
    for (flat, four) in flat_fours.iter_mut().zip(fours) {
        let bits = u128::from_le_bytes(*four);
        match bits & ALPHAS {
            ALPHAS => {
                let packed = (0..4).fold(0, |packed, i| packed | (bits >> (32 * i) & 0xff_ffff) << (24 * i));
                flat.as_flattened_mut().copy_from_slice(&packed.to_le_bytes()[..12]);
            }
            0 => *flat = [ground; 4],
            _ => mix_each(flat, four.as_chunks().0),
        }
    }
    mix_each(flat_rest, rest.as_chunks().0);
}

impl Canvas {
    /// Makes it one colour, in the memory that it already has.
    pub fn clear(&mut self, width: u32, height: u32, color: Rgb) {
        self.width = width as usize;
        self.pixels.clear();
        self.pixels.reserve_exact(self.width * height as usize);
        let row = vec![color; self.width];
        (0..height).for_each(|_| self.pixels.extend_from_slice(&row));
    }

    pub fn compress(&self) -> Vec<Strip> {
        compress(self.pixels.as_flattened(), self.width * size_of::<Rgb>())
    }

    /// Tints a pixel, if it is on the canvas.
    pub fn blend(&mut self, x: i64, y: i64, color: Rgb, coverage: f32) {
        let (Ok(x), Ok(y)) = (usize::try_from(x), usize::try_from(y)) else { return };
        if let Some(pixel) = self.pixels.get_mut(y * self.width + x).filter(|_| x < self.width) {
            *pixel = mix(*pixel, color, (coverage * 255.0).round() as u8);
        }
    }

    /// Lays a picture on a ground that shades from one colour at the top to another at the bottom.
    pub fn place(&mut self, picture: &Picture, [x, y]: [u32; 2], [top, bottom]: [Rgb; 2]) {
        let width = picture.width as usize;
        let flat_rows = self.pixels.chunks_exact_mut(self.width).skip(y as usize);
        for (down, (flat, row)) in flat_rows.zip(picture.pixels.chunks_exact(width)).enumerate() {
            let ground = mix(top, bottom, (down * 255 / picture.height as usize) as u8);
            flatten_row(&mut flat[x as usize..][..width], row, ground);
        }
    }

    /// Paints out the corners of a square.
    pub fn round_corners(&mut self, [x, y]: [u32; 2], side: u32, radius: u32, color: Rgb) {
        for (i, j) in (0..radius).flat_map(|i| (0..radius).map(move |j| (i, j))) {
            let from_centre = ((radius - i) as f32 - 0.5).hypot((radius - j) as f32 - 0.5);
            let coverage = (from_centre - radius as f32 + 0.5).clamp(0.0, 1.0);
            for (across, down) in [(i, j), (side - 1 - i, j), (i, side - 1 - j), (side - 1 - i, side - 1 - j)] {
                self.blend((x + across).into(), (y + down).into(), color, coverage);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_short_cuts_for_opaque_and_clear_runs_equal_plain_mixing() {
        let alphas = [255, 255, 255, 255, 0, 0, 0, 0, 255, 128, 0, 1, 255, 77];
        let row: Vec<_> = (0..).zip(alphas).map(|(i, a)| [i * 17, 250 - i * 3, i + 1, a]).collect();
        let mut flat = vec![[0; 3]; row.len()];
        flatten_row(&mut flat, &row, [9, 99, 199]);
        let plain: Vec<_> = row.iter().map(|&[r, g, b, a]| mix([9, 99, 199], [r, g, b], a)).collect();
        assert_eq!(flat, plain);
        assert_eq!((flat[1], flat[4]), ([17, 247, 2], [9, 99, 199]));
    }
}
