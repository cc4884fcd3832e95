//! The wide, faint spread of light in a lens, which is made on a coarse grid of the picture.

use glam::Vec3A;

use super::{BAND_ROWS, Band};
use crate::Camera;
use crate::materials::lens::{GLARE_CELL as CELL, glare_taken};

pub struct Glare {
    columns: usize,
    cells: Vec<Vec3A>,
}

/// The mean light of each cell of a band.
pub fn cells(band: &Band) -> Vec<Vec3A> {
    const { assert!(BAND_ROWS.is_multiple_of(CELL)) };
    let (rows, mut cells) = (band.rows().len(), Vec::new());
    for top in (0..rows).step_by(CELL) {
        let rows = top..rows.min(top + CELL);
        cells.extend((0..band.stride).step_by(CELL).map(|left| {
            let sum = |plane: &Vec<f32>| {
                let mut sums = [0.0; CELL];
                for row in rows.clone() {
                    sums.iter_mut()
                        .zip(&plane[row * band.stride + left..][..CELL])
                        .for_each(|(sum, light)| *sum += light);
                }
                sums.iter().sum()
            };
            Vec3A::from(band.light.each_ref().map(sum)) / (CELL * rows.len()) as f32
        }));
    }
    cells
}

impl Glare {
    /// Spreads the cells.
    pub fn new(bands: &[Band], camera: &Camera) -> Self {
        let (columns, mut cells) =
            (bands[0].stride / CELL, bands.iter().flat_map(|band| &band.cells).copied().collect::<Vec<_>>());
        let taken = glare_taken(camera);
        let rows = (0..cells.len()).step_by(columns).map(|first| (first..first + columns).step_by(1));
        let end = cells.len();
        for line in rows.chain((0..columns).map(|first| (first..end).step_by(columns))) {
            let mut carry = |from: usize, to: usize| {
                cells[to] = cells[to].lerp(cells[from], taken);
                to
            };
            line.clone().reduce(&mut carry);
            line.rev().reduce(carry);
        }
        Self { columns, cells }
    }

    /// Along a row of pixels, at each edge of each set of lanes.
    pub fn row(&self, y: usize) -> Vec<Vec3A> {
        let (place, last) = (((y as f32 + 0.5) / CELL as f32 - 0.5).max(0.0), self.cells.len() / self.columns - 1);
        let [above, below] = [0, 1].map(|step| &self.cells[(place as usize + step).min(last) * self.columns..]);
        let middle = |column: usize| above[column].lerp(below[column], place.fract());
        (0..=self.columns)
            .map(|edge| middle(edge.saturating_sub(1)).midpoint(middle(edge.min(self.columns - 1))))
            .collect()
    }
}
