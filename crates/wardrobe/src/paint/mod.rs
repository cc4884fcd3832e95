//! One texture for a whole outfit, with a cell for each painted panel and each plain colour.

mod brush;
mod canvas;
mod design;
mod relief;
mod work;

use etagere::{AtlasAllocator, size2};
use glam::{UVec2, Vec2};
use tronie_raster::Picture;
use tronie_report::Result;

pub(crate) use self::canvas::{Canvas, Crease, Painting};
pub use self::design::Design;
use self::work::Cell;
pub use self::work::Paintwork;
use crate::file::Colors;
use crate::shape::Patch;

/// The size of a texel on an adult, unless the panels need more room than there is.
const TEXEL_MM: f32 = 1.5;
/// The sizes that the texture can have.
const SIZES_PX: [[i32; 2]; 6] = [[128, 128], [512, 256], [512, 512], [1024, 512], [1024, 1024], [2048, 1024]];
/// Paint goes on past a panel by this much, so that a small picture does not blend it with its neighbours.
const BLEED_PX: u32 = 6;

#[derive(Default)]
pub(crate) struct Atlas {
    cells: Vec<Painting>,
}

/// The finished texture.
pub(crate) struct Painted {
    pub picture: Picture,
    pub work: Paintwork,
}

impl Painted {
    /// Takes coordinates on a cell to those on the texture.
    pub fn place(&self, cell: usize, uvs: &mut [Vec2]) {
        let (cell, whole) = (&self.work.cells[cell], UVec2::new(self.picture.width, self.picture.height).as_vec2());
        let (corner, size) = ((cell.corner + BLEED_PX).as_vec2() / whole, cell.inner.as_vec2() / whole);
        uvs.iter_mut().for_each(|uv| *uv = corner + *uv * size);
    }
}

impl Atlas {
    pub fn add(&mut self, painting: Painting) -> usize {
        self.cells.push(painting);
        self.cells.len() - 1
    }

    /// The cell of a patch's plain colour, or else its part's panel.
    pub fn cell_of(&mut self, patch: &Patch, panel: Option<usize>) -> usize {
        let Some(color) = &patch.color else { return panel.unwrap_or_default() };
        let known = self.cells.iter().position(|cell| cell.size_mm == Vec2::ZERO && cell.ground == *color);
        known.unwrap_or_else(|| {
            self.add(Painting {
                size_mm: Vec2::ZERO,
                ground: color.clone(),
                pattern: None,
                marks: Vec::new(),
                creases: Vec::new(),
            })
        })
    }

    /// The corner and inner size of each cell in a texture of some size, if all fit.
    fn pack(&self, [width, height]: [i32; 2], texel_mm: f32) -> Option<Vec<(UVec2, UVec2)>> {
        let mut shelves = AtlasAllocator::new(size2(width, height));
        let mut places: Vec<_> = self
            .cells
            .iter()
            .map(|cell| (UVec2::ZERO, (cell.size_mm / texel_mm).min(Vec2::splat(1e4)).ceil().as_uvec2()))
            .collect();
        let mut order: Vec<_> = places.iter_mut().collect();
        order.sort_by_key(|(_, size)| std::cmp::Reverse(size.y));
        for (corner, size) in order {
            let padded = (*size + 2 * BLEED_PX).as_ivec2();
            let found = shelves.allocate(size2(padded.x, padded.y))?.rectangle.min;
            *corner = UVec2::new(found.x as u32, found.y as u32);
        }
        Some(places)
    }

    pub fn paint(self, colors: &Colors, design: Option<&Design>) -> Result<Painted> {
        let coarser = (1..).map(|step| (SIZES_PX[SIZES_PX.len() - 1], TEXEL_MM * 1.1_f32.powi(step)));
        let mut tries = SIZES_PX.into_iter().map(|size| (size, TEXEL_MM)).chain(coarser);
        let (size, places) = tries
            .find_map(|(size, texel_mm)| Some((size, self.pack(size, texel_mm)?)))
            .expect("cells shrink until they fit");
        let cell = |(painting, (corner, inner))| Cell { painting, corner, inner };
        let cells = self.cells.into_iter().zip(places).map(cell).collect();
        let work = Paintwork { cells, colors: colors.clone(), design: design.cloned() };
        let mut picture = Picture::filled(size[0] as u32, size[1] as u32, [96, 88, 96, 255]);
        work.draw(&work.cells.iter().collect::<Vec<_>>(), &mut picture)?;
        Ok(Painted { picture, work })
    }
}
