//! A pen's stamps in one texture, from which a GPU draws them.

use std::sync::Arc;

use glam::Vec2;
use resvg::tiny_skia::{Pixmap, Transform};
use tronie_look::TextureMap;
use tronie_raster::{Picture, Wrap};

use super::shape::Shape;
use super::{Pen, Stamp};
use crate::memo::Memo;
use crate::textures::map_of;

/// A shelf holds this many of the widest row of faces.
const ROWS_ON_SHELF: f32 = 2.0;

/// Where a stamp's first face is. The others follow it to the right.
#[derive(Clone, Copy)]
pub struct Cell {
    pub corner: Vec2,
    pub size: Vec2,
    /// From the stamp's place to the cell's corner.
    pub offset: Vec2,
}

pub struct Atlas {
    /// Its colours are multiplied by alpha.
    pub map: TextureMap,
    cells: Vec<(Vec<Shape>, Cell)>,
}

impl Atlas {
    pub fn of(pen: &Pen) -> Arc<Self> {
        static RECENT: Memo<Vec<Vec<Shape>>, Arc<Atlas>> = Memo::new(8);
        let mut kinds = Vec::new();
        for stamp in &pen.stamps {
            if !kinds.contains(&stamp.faces) {
                kinds.push(stamp.faces.clone());
            }
        }
        RECENT.get(kinds, |kinds| Arc::new(Self::new(kinds)))
    }

    fn new(kinds: &[Vec<Shape>]) -> Self {
        let unplaced = |faces: &Vec<Shape>| {
            let bounds = faces.iter().map(Shape::bounds);
            let [least, most] =
                bounds.fold([Vec2::MAX, Vec2::MIN], |all, one| [all[0].min(one[0]), all[1].max(one[1])]);
            // A clear rim keeps the neighbours out of a read between texels.
            let offset = least.floor() - 2.0;
            (faces.clone(), Cell { corner: Vec2::ZERO, size: most.ceil() + 2.0 - offset, offset })
        };
        let mut cells: Vec<_> = kinds.iter().map(unplaced).collect();
        let row_width = |(faces, cell): &(Vec<Shape>, Cell)| cell.size.x * faces.len() as f32;
        let (width, mut next, mut height) =
            (cells.iter().map(row_width).fold(1.0, f32::max) * ROWS_ON_SHELF, Vec2::ZERO, 1.0_f32);
        for row in &mut cells {
            if next.x + row_width(row) > width {
                next = Vec2::new(0.0, height);
            }
            (row.1.corner, height) = (next, height.max(next.y + row.1.size.y));
            next.x += row_width(row);
        }
        let mut sheet = Pixmap::new(width as u32, height as u32).expect("it has pixels");
        for (faces, cell) in &cells {
            for (index, face) in faces.iter().enumerate() {
                let at = cell.corner - cell.offset + Vec2::X * cell.size.x * index as f32;
                face.draw(&mut sheet, Transform::from_translate(at.x, at.y));
            }
        }
        let picture =
            Picture { width: sheet.width(), height: sheet.height(), pixels: sheet.data().as_chunks().0.into() };
        Self { map: map_of("stamps", picture, [Wrap::Clamp; 2]), cells }
    }

    /// The cell of one of its pen's stamps.
    pub fn cell(&self, stamp: &Stamp) -> Cell {
        self.cells.iter().find(|(faces, _)| *faces == stamp.faces).expect("it was made from this pen").1
    }
}
