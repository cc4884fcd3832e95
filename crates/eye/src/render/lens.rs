//! The lens's blur, along the rows of a band and then down its columns.

use tronie_raster::lanes::LANES;
use tronie_raster::{Isa, with_simd};

use super::screen::{Pixels, store_part};
use super::{BAND_ROWS, Band};
use crate::Camera;
use crate::materials::lens::{REACH, weights};

pub fn blur_across(isa: Isa, camera: &Camera, band: &mut Band) {
    let (stride, mut padded) = (band.stride, [(); 3].map(|()| vec![0.0; band.stride + 2 * REACH]));
    with_simd!(isa, simd => for row in (0..band.alpha.len()).step_by(stride) {
        let screen = Pixels::blind(simd);
        for (padded, plane) in padded.iter_mut().zip(&band.light) {
            padded[..REACH].fill(plane[row]);
            padded[REACH..][..stride].copy_from_slice(&plane[row..][..stride]);
            padded[REACH + stride..].fill(plane[row + stride - 1]);
        }
        for x in (0..stride).step_by(LANES) {
            let weights = weights(&screen, camera, screen.load(&band.seen_mm, row + x));
            for (padded, plane) in padded.iter().zip(&mut band.light) {
                let near = &padded[x..][..LANES + 2 * REACH];
                let mut sum = screen.load(near, REACH) * weights[0];
                for (tap, weight) in (1..=REACH).zip(&weights[1..]) {
                    sum = sum + (screen.load(near, REACH - tap) + screen.load(near, REACH + tap)) * *weight;
                }
                store_part(&mut plane[row + x..], sum.to_array());
            }
        }
    });
}

/// One of the bands, blurred with the rows above and below it.
pub fn blur_down(isa: Isa, camera: &Camera, bands: &[Band], index: usize) -> Band {
    let own = &bands[index];
    let (stride, light) = (own.stride, [(); 3].map(|()| vec![0.0; own.alpha.len()]));
    let mut band = Band {
        light,
        alpha: own.alpha.clone(),
        depth_mm: own.depth_mm.clone(),
        regions: own.regions.clone(),
        seen_mm: Vec::new(),
        cells: Vec::new(),
        normals: Vec::new(),
        ..*own
    };
    for (y, row) in own.rows().zip((0..).step_by(stride)) {
        let rows: [[&[f32]; 2 * REACH + 1]; 3] = std::array::from_fn(|channel| {
            std::array::from_fn(|tap| {
                let y = (y + tap).saturating_sub(REACH).min(camera.height as usize - 1);
                &bands[y / BAND_ROWS].light[channel][y % BAND_ROWS * stride..][..stride]
            })
        });
        with_simd!(isa, simd => for x in (0..stride).step_by(LANES) {
            let screen = Pixels::blind(simd);
            let weights = weights(&screen, camera, screen.load(&own.seen_mm, row + x));
            for (rows, plane) in rows.iter().zip(&mut band.light) {
                let mut sum = screen.load(rows[REACH], x) * weights[0];
                for tap in 1..=REACH {
                    sum = sum + (screen.load(rows[REACH - tap], x) + screen.load(rows[REACH + tap], x)) * weights[tap];
                }
                store_part(&mut plane[row + x..], sum.to_array());
            }
        });
    }
    band
}
