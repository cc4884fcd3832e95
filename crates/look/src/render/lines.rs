//! The last two stages: the ink passes, run only on the pixels where they can give anything.

use rayon::prelude::*;
use tronie_raster::lanes::{LANES, Words};
use tronie_raster::triangle::{TAG_BITS, Window};
use tronie_raster::with_simd;

use super::damage::{Damage, Reach};
use super::screen::Pixels;
use super::{BAND_ROWS, Buffers, Frame};
use crate::{Ink, ScreenPass};

pub(super) fn draw(frame: Frame<'_>, ink: Ink, shaded: &Damage, buffers: &mut Buffers) {
    let Buffers { keys, color, pen, line, line_color, inked, .. } = buffers;
    let band_len = BAND_ROWS * frame.stride;

    let fitted = shaded.spread(|_| Reach { least: [-Ink::REACH_PX; 2], most: [Ink::REACH_PX; 2] });
    let bands = (line.par_chunks_mut(band_len), line_color.par_chunks_mut(band_len)).into_par_iter();
    bands.with_max_len(1).enumerate().for_each(|(band, (line, line_color))| {
        let window = frame.window(&fitted, band);
        for buffer in [&mut *line, &mut *line_color] {
            buffer.chunks_mut(frame.stride).for_each(|row| row[window.columns.clone()].fill([0; 4]));
        }
        let corners = broken_corners(frame, &window, ink, keys);
        run(frame, &ink, &window, &corners, keys, [color, pen, &[], &[]], [line, line_color]);
    });

    let stroke = ink.stroke();
    let stroked = fitted.spread(|_| Reach { least: [-stroke.reach_px; 2], most: [stroke.reach_px; 2] });
    let bands = (inked.par_chunks_mut(band_len), color.par_chunks(band_len)).into_par_iter();
    bands.with_max_len(1).enumerate().for_each(|(band, (inked, under))| {
        let window = frame.window(&stroked, band);
        for (inked, under) in inked.chunks_mut(frame.stride).zip(under.chunks(frame.stride)) {
            inked[window.columns.clone()].copy_from_slice(&under[window.columns.clone()]);
        }
        let pixels = near_lines(&window, stroke.reach_px as usize, line);
        run(frame, &stroke, &window, &pixels, keys, [color, pen, line, line_color], [inked]);
    });
}

/// The pixels whose lower right corner has two pieces round it, or a fold in one.
fn broken_corners(frame: Frame<'_>, window: &Window, ink: Ink, keys: &[[u32; 4]]) -> Vec<[u16; 2]> {
    let camera = &frame.scene.camera;
    let fold = camera.key_distance(ink.jump_m * Ink::LEAST_FOLD) << TAG_BITS;
    let columns = window.columns.start..window.columns.end.min(camera.width as usize - 1);
    let mut broken = vec![0; columns.len()];
    let mut corners = Vec::new();
    for y in window.rows.clone().filter(|y| y + 1 < camera.height as usize && !columns.is_empty()) {
        let row = |y: usize| keys[y * window.stride..][columns.start..=columns.end].as_flattened();
        with_simd!(frame.isa, simd => Words::find_breaks(simd, [row(y), row(y + 1)], (1 << TAG_BITS) - 1, fold, &mut broken));
        list_marked(&broken, columns.start, y, &mut corners);
    }
    corners
}

/// The pixels that have a line at a corner within `reach`.
fn near_lines(window: &Window, reach: usize, line: &[[u8; 4]]) -> Vec<[u16; 2]> {
    let (stride, width) = (window.stride, window.columns.len());
    let mut pixels = Vec::new();
    // For each column within reach, the number of rows to come that are near a line in it.
    let mut rows_left = vec![0_u8; width + 2 * reach];
    let mut near = vec![0; width];
    let first = window.columns.start.saturating_sub(reach);
    let columns = first..(window.columns.end + reach).min(stride);
    for lowest in window.rows.start.saturating_sub(reach)..window.rows.end + reach - 1 {
        rows_left.iter_mut().for_each(|left| *left = left.saturating_sub(1));
        let row = line.get(lowest * stride..(lowest + 1) * stride).map_or(&[][..], |row| &row[columns.clone()]);
        for (left, line) in rows_left[first + reach - window.columns.start..].iter_mut().zip(row) {
            *left = if u32::from_le_bytes(*line) >> 24 == 0 { *left } else { 2 * reach as u8 };
        }
        if let Some(y) = (lowest + 1).checked_sub(reach).filter(|y| window.rows.contains(y)) {
            near.fill(0);
            for shift in 0..2 * reach {
                near.iter_mut().zip(&rows_left[shift..]).for_each(|(near, left)| *near |= left);
            }
            list_marked(&near, window.columns.start, y, &mut pixels);
        }
    }
    pixels
}

/// Adds the pixels of a row whose mark is not 0.
fn list_marked(marks: &[u8], first_x: usize, y: usize, pixels: &mut Vec<[u16; 2]>) {
    let mut count = pixels.len();
    pixels.resize(count + marks.len(), [0; 2]);
    for (marks, x) in marks.chunks(8).zip((first_x..).step_by(8)).filter(|(marks, _)| **marks != [0; 8]) {
        // Writing always and counting only the marked leaves no branch to mispredict.
        for (mark, x) in marks.iter().zip(x..) {
            pixels[count] = [x as u16, y as u16];
            count += usize::from(*mark != 0);
        }
    }
    pixels.truncate(count);
}

fn run<const N: usize>(
    frame: Frame<'_>,
    pass: &impl ScreenPass<N>,
    window: &Window,
    places: &[[u16; 2]],
    keys: &[[u32; 4]],
    planes: [&[[u8; 4]]; 4],
    targets: [&mut [[u8; 4]]; N],
) {
    with_simd!(frame.isa, simd => {
        let mut pixels = Pixels::new(simd, frame, keys, planes);
        for places in places.chunks(LANES) {
            let (mut x, mut y) = ([0.0; LANES], [0.0; LANES]);
            for (lane, place) in places.iter().enumerate() {
                (x[lane], y[lane]) = (f32::from(place[0]), f32::from(place[1]));
            }
            pixels.visit(x, y);
            let values = pass.run(&pixels);
            for target in 0..N {
                for ([x, y], bytes) in places.iter().zip(Words::pack(values[target])) {
                    targets[target][(usize::from(*y) - window.rows.start) * window.stride + usize::from(*x)] = bytes;
                }
            }
        }
    });
}
