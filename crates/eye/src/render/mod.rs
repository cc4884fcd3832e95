//! Draws a posed eye.
//!
//! 1. `illumination` lights the mesh's vertices: soft shadows, the room, and light that spreads under the skin.
//! 2. `surfaces` finds the nearest triangle at four samples in each pixel, and shades in linear light with no limit.
//! 3. `lens` blurs that by depth.
//! 4. `strands` lays each hair over it, with exact coverage and its own blur.
//! 5. `glare` spreads a little of the light widely, and the film turns it all into bytes.
//!
//! Threads take bands of rows, and no pixel depends on its band.

mod glare;
mod horizon;
mod illumination;
mod lens;
mod projection;
pub mod screen;
mod strands;
mod surfaces;
mod texels;

use glam::{Vec2, Vec3, Vec3A};
use rayon::prelude::*;
use tronie_look::Screen;
use tronie_raster::lanes::{LANES, Lanes, Real, V3, Words};
use tronie_raster::{Isa, Picture, with_simd};

pub use illumination::light;
pub use projection::Projection;

use self::glare::Glare;
use self::screen::Pixels;
use crate::anatomy::{Anatomy, Grid};
use crate::frame::Frame;
use crate::materials::{Film, Sharpening};
use crate::math::hash;
use crate::{Eye, Landmarks, Pose, Region, Spectrum, View};

const BAND_ROWS: usize = 16;

/// Some rows of the picture in the making. Rows are a whole number of sets of lanes long.
struct Band {
    top: usize,
    stride: usize,
    /// Linear red, green and blue.
    light: [Vec<f32>; 3],
    alpha: Vec<f32>,
    /// Behind the plane in focus.
    depth_mm: Vec<f32>,
    /// The same for what the lens sees there, which through the cornea is the iris.
    seen_mm: Vec<f32>,
    /// The light on [`Glare`]'s grid.
    cells: Vec<Vec3A>,
    regions: Vec<Region>,
    normals: Vec<[u8; 4]>,
}

impl Band {
    fn new(top: usize, rows: usize, stride: usize) -> Self {
        let size = rows * stride;
        let (light, regions) = ([(); 3].map(|()| vec![0.0; size]), vec![Region::Ground; size]);
        Self {
            top,
            stride,
            light,
            alpha: vec![0.0; size],
            depth_mm: vec![projection::DEPTH_MM; size],
            seen_mm: vec![projection::DEPTH_MM; size],
            cells: Vec::new(),
            regions,
            normals: Vec::new(),
        }
    }

    fn rows(&self) -> std::ops::Range<usize> {
        self.top..self.top + self.alpha.len() / self.stride
    }

    fn develop(&self, isa: Isa, film: &Film, glare: &Glare, width: usize, pixels: &mut [[u8; 4]]) {
        with_simd!(isa, simd => {
            let (screen, steps) = (Pixels::blind(simd), Lanes::new(simd, [0.0, 1.0, 2.0, 3.0, 4.0, 5.0, 6.0, 7.0]));
            for (row, pixels) in pixels.chunks_mut(width).enumerate() {
                let glare = glare.row(self.top + row);
                for (set, pixels) in pixels.chunks_mut(LANES).enumerate() {
                    let (at, [red, green, blue]) = (row * self.stride + set * LANES, &self.light);
                    let light = V3::new(screen.load(red, at), screen.load(green, at), screen.load(blue, at));
                    let place = [steps + (set * LANES) as f32, steps.constant((self.top + row) as f32)];
                    let glare = screen.uniform3(glare[set].into()).mix(screen.uniform3(glare[set + 1].into()), (steps + 0.5) * (1.0 / LANES as f32));
                    let (color, alpha) = (film.develop(&screen, light, glare, place), screen.load(&self.alpha, at));
                    let color = color * alpha.if_less(0.002, 0.0, 1.0);
                    screen::store_part(pixels, Words::pack([color.x, color.y, color.z, alpha]));
                }
            }
        });
    }
}

fn film(eye: &Eye, view: &View) -> Film {
    let (camera, lighting) = (&view.camera, &view.lighting);
    // Like a photographer, it opens up for dark skin, though not so far as to make all skin one tone.
    let gain = camera.exposure.exp2() * 0.62 * (0.3 / eye.palette.skin.y).powf(0.32);
    Film {
        gain,
        flare: (Vec3::from(lighting.key) + Vec3::from(lighting.ambient)) * (eye.palette.skin + 0.3) * gain * 0.0006,
        noise: camera.noise,
        color: if eye.spectrum == Spectrum::Visible { 1.0 } else { 0.0 },
        noise_offset: Vec2::new(hash(0, 0, camera.noise_seed), hash(1, 0, camera.noise_seed)),
    }
}

/// How a frame differs from the usual one.
#[derive(Clone, Copy, Default)]
pub struct Extras {
    pub normals: bool,
    /// Hair is left out, so that the skin under it can be measured.
    pub bald: bool,
}

pub fn render(eye: &Eye, pose: &Pose, view: &View, extras: Extras) -> Frame {
    let (isa, anatomy) = (Isa::default(), Anatomy::new(eye, pose));
    let (grid, projection) = (Grid::new(&anatomy), Projection::new(&view.camera, eye.identity.side));
    let (width, height) = (view.camera.width as usize, view.camera.height as usize);
    let ((hair, light), (vertices, mesh)) = rayon::join(
        || {
            let hair = if extras.bald { Default::default() } else { eye.hair.lay(&anatomy, &grid) };
            let light = light(isa, eye, &view.lighting, &projection, &hair);
            (hair, light)
        },
        || {
            rayon::join(
                || illumination::vertices(isa, eye, &view.lighting, &projection, &grid),
                || surfaces::Mesh::new(&grid, &projection),
            )
        },
    );
    let stage = surfaces::Stage::new(isa, &anatomy, &projection, &light, &vertices, &mesh, extras);
    let shade = |band: usize| {
        let top = band * BAND_ROWS;
        let mut band = Band::new(top, BAND_ROWS.min(height - top), width.next_multiple_of(LANES));
        stage.shade(&mut band);
        band.cells = glare::cells(&band);
        lens::blur_across(isa, &view.camera, &mut band);
        band
    };
    let (shaded, segments): (Vec<_>, _) = rayon::join(
        || (0..height.div_ceil(BAND_ROWS)).into_par_iter().with_max_len(1).map(shade).collect(),
        || strands::Segments::new(isa, &hair, &vertices, &light, &projection, &view.camera),
    );

    let (film, mut frame) = (film(eye, view), Frame::blank(view.camera.width, view.camera.height));
    let (glare, band_len) = (Glare::new(&shaded, view.camera.pixels_per_mm), BAND_ROWS * width);
    (
        frame.picture.pixels.par_chunks_mut(band_len),
        frame.depths_mm.par_chunks_mut(band_len),
        frame.regions.par_chunks_mut(band_len),
    )
        .into_par_iter()
        .with_max_len(1)
        .enumerate()
        .for_each(|(index, (pixels, depths, regions))| {
            let mut band = lens::blur_down(isa, &view.camera, &shaded, index);
            segments.draw(isa, &mut band);
            band.develop(isa, &film, &glare, width, pixels);
            for (row, (depths, regions)) in depths.chunks_mut(width).zip(regions.chunks_mut(width)).enumerate() {
                depths.copy_from_slice(&band.depth_mm[row * band.stride..][..width]);
                regions.copy_from_slice(&band.regions[row * band.stride..][..width]);
            }
        });
    if view.camera.sharpening > 0.0 {
        frame.picture = screen::run(&Sharpening(view.camera.sharpening), &frame);
    }
    frame.bare_regions = shaded
        .iter()
        .flat_map(|band| band.regions.chunks(band.stride))
        .map(|row| &row[..width])
        .collect::<Vec<_>>()
        .concat();
    if extras.normals {
        let pixels = shaded
            .iter()
            .flat_map(|band| band.normals.chunks(band.stride))
            .flat_map(|row| &row[..width])
            .copied()
            .collect();
        frame.normals = Some(Picture { width: width as u32, height: height as u32, pixels });
    }
    frame.landmarks = Landmarks::new(&anatomy, &grid, &projection, &frame);
    frame
}
