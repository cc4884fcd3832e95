//! What a texture was painted from, so that it can be painted again in other colours.

use std::collections::BTreeSet;
use std::sync::Arc;

use glam::{Affine2, UVec2, Vec2};
use rayon::prelude::*;
use resvg::tiny_skia::Pixmap;
use tronie_raster::Picture;
use tronie_report::{Refusal, Result};

use super::brush::Brush;
use super::{BLEED_PX, Design, Painting};
use crate::file::Colors;

/// A painting, and its place in the texture.
#[derive(Debug)]
pub(super) struct Cell {
    pub painting: Painting,
    pub corner: UVec2,
    /// Its size, less the bleed.
    pub inner: UVec2,
}

/// The panels of one texture, and the colours that they have.
#[derive(Clone, Debug)]
pub struct Paintwork {
    pub(super) cells: Arc<[Cell]>,
    pub(super) colors: Colors,
    pub(super) design: Option<Design>,
}

impl Paintwork {
    /// The name of each colour that a panel asks for, and of each that those lead to.
    pub fn names(&self) -> BTreeSet<&str> {
        let written: BTreeSet<_> = self.cells.iter().flat_map(|cell| cell.painting.colors()).collect();
        written.into_iter().flat_map(|written| self.colors.names_behind(written)).collect()
    }

    /// Its colours.
    pub fn colors(&self) -> &Colors {
        &self.colors
    }

    /// Takes other colours, and gives its `picture` as a build with those would paint it. Only the panels that change
    /// are painted, and if none does there is no picture.
    ///
    /// # Errors
    /// If a colour is unknown.
    pub fn repaint(&mut self, picture: &Picture, colors: &Colors) -> Result<Option<Picture>> {
        if self.colors == *colors {
            return Ok(None);
        }
        let before = std::mem::replace(&mut self.colors, colors.clone());
        let differs = |written| before.get(written).ok() != colors.get(written).ok();
        let changed: Vec<_> = self.cells.iter().filter(|cell| cell.painting.colors().any(differs)).collect();
        if changed.is_empty() {
            return Ok(None);
        }
        let mut picture = picture.clone();
        self.draw(&changed, &mut picture).map(|()| Some(picture))
    }

    pub(super) fn draw(&self, cells: &[&Cell], picture: &mut Picture) -> Result<()> {
        let draw = |Cell { painting, inner, .. }: &Cell| {
            let (padded, scale) =
                (inner + 2 * BLEED_PX, inner.as_vec2().max(Vec2::ONE) / painting.size_mm.max(Vec2::splat(1e-3)));
            let to_pixels = Affine2::from_scale_angle_translation(scale, 0.0, Vec2::splat(BLEED_PX as f32));
            let pixmap = Pixmap::new(padded.x, padded.y).expect("a cell has its bleed");
            let mut brush = Brush { pixmap, to_pixels, design: self.design.as_ref() };
            brush.paint(painting, &self.colors).map(|()| brush.pixmap)
        };
        let drawn = Refusal::gather(cells.par_iter().with_max_len(1).map(|cell| draw(cell)).collect::<Vec<_>>())?;
        for (pixmap, Cell { corner, .. }) in drawn.iter().zip(cells) {
            for (row, texels) in pixmap.data().as_chunks::<4>().0.chunks(pixmap.width() as usize).enumerate() {
                let first = (corner.y as usize + row) * picture.width as usize + corner.x as usize;
                picture.pixels[first..][..texels.len()].copy_from_slice(texels);
            }
        }
        Ok(())
    }
}
