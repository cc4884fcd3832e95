//! Draws a posed eye on the CPU. [`Plan`](crate::Plan) has the same stages as passes for a GPU.
//!
//! 1. `illumination` lights the mesh's vertices: soft shadows, the room, and light that spreads under the skin.
//! 2. `surfaces` finds the nearest triangle at four samples in each pixel, and shades in linear light with no limit.
//! 3. `lens` blurs that by depth.
//! 4. `strands` lays each hair over it, with exact coverage and its own blur.
//! 5. `glare` spreads a little of the light widely, and the film turns it all into bytes.
//!
//! Threads take bands of rows, and no pixel depends on its band.

mod glare;
pub mod horizon;
mod illumination;
mod lens;
mod projection;
pub mod screen;
mod strands;
mod surfaces;
mod texels;

use glam::Vec3A;
use rayon::prelude::*;
use tronie_look::Screen;
use tronie_raster::lanes::{LANES, Lanes, Real, V3, Words};
use tronie_raster::{Isa, Picture, with_simd};

pub use projection::{DEPTH_MM, Projection};
pub use surfaces::{FOLD_PX, PATTERN};

use self::glare::Glare;
use self::illumination::Illumination;
use self::screen::Pixels;
use crate::anatomy::Anatomy;
use crate::eras::Easel;
use crate::frame::Frame;
use crate::materials::{Film, Sharpening, with_alpha};
use crate::posed::Posed;
use crate::{Eye, Landmarks, Pose, Region, View};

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
            depth_mm: vec![DEPTH_MM; size],
            seen_mm: vec![DEPTH_MM; size],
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
                    screen::store_part(pixels, Words::pack(with_alpha(color, alpha)));
                }
            }
        });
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
    let (isa, anatomy, posed) = (Isa::default(), Anatomy::new(eye, pose), Posed::of(eye, pose));
    let projection = Projection::new(&view.camera, eye.identity.side);
    let (width, height) = (view.camera.width as usize, view.camera.height as usize);
    let beads = if extras.bald { &[][..] } else { &posed.beads };
    let (lit, mesh) = rayon::join(
        || Illumination::of(isa, eye, (&posed, beads), &view.lighting, &projection),
        || surfaces::Mesh::new(isa, &posed, &projection),
    );
    let stage = surfaces::Stage::new(isa, &anatomy, &projection, &lit.light, &lit.vertices, &mesh, extras);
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
        || strands::Segments::new(isa, beads.as_chunks().0, &lit, &projection, &view.camera),
    );

    let (film, mut frame) = (Film::new(eye, view), Frame::blank(view.camera.width, view.camera.height));
    let (glare, band_len) = (Glare::new(&shaded, &view.camera), BAND_ROWS * width);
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
            segments.draw(isa, &view.camera, &mut band);
            band.develop(isa, &film, &glare, width, pixels);
            for (row, (depths, regions)) in depths.chunks_mut(width).zip(regions.chunks_mut(width)).enumerate() {
                depths.copy_from_slice(&band.depth_mm[row * band.stride..][..width]);
                regions.copy_from_slice(&band.regions[row * band.stride..][..width]);
            }
        });
    if view.camera.sharpening > 0.0 {
        frame.paint("sharpening", &Sharpening(view.camera.sharpening));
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
    frame.landmarks = Landmarks::new(&anatomy, &posed.grid, &projection).seen_in(&frame, view.camera.pixels_per_mm);
    frame
}
