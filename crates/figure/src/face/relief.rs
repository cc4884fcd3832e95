//! The front of a face as a smooth height field, along which features slide.

use glam::{Vec2, Vec3};

use super::Eye;
use super::section::Front;
use crate::head::Head;

const COLUMNS: usize = 48;
const ROWS: usize = 56;

#[derive(Clone, Debug)]
pub(crate) struct Relief {
    origin: Vec2,
    cell: Vec2,
    /// Column by column.
    depths: Vec<f32>,
}

impl Relief {
    pub(super) fn new(head: &Head, skin: &Front<'_>, eyes: Option<&[Eye; 2]>) -> Self {
        let origin = head.bounds.least.truncate();
        let cell = head.bounds.size().truncate() / Vec2::new(COLUMNS as f32 - 1.0, ROWS as f32 - 1.0);
        let in_eye = |place: Vec2| {
            eyes.into_iter().flatten().any(|eye| ((place - eye.centre) / (eye.radii + head.mm(2.0))).length() < 1.0)
        };
        let mut known = Vec::with_capacity(COLUMNS * ROWS);
        for x in (0..COLUMNS).map(|column| origin.x + column as f32 * cell.x) {
            let seen = skin.section(x).scan(origin.y, cell.y, ROWS).into_iter().enumerate();
            known.extend(seen.map(|(row, hit)| {
                hit.filter(|_| !in_eye(Vec2::new(x, origin.y + row as f32 * cell.y))).map(|hit| hit.z)
            }));
        }
        // Known depths spread into the eyes' holes and past the outline, and then all are smoothed.
        let mut depths: Vec<f32> = known.iter().map(|z| z.unwrap_or(0.0)).collect();
        let mut filled: Vec<f32> = known.iter().map(|z| f32::from(z.is_some())).collect();
        const SPREADS: usize = 30;
        for round in 0..SPREADS + 4 {
            let (before, was_filled) = (depths.clone(), filled.clone());
            for place in (0..depths.len()).filter(|place| round >= SPREADS || known[*place].is_none()) {
                let (column, row) = (place / ROWS, place % ROWS);
                let near = [
                    place - ROWS * usize::from(column > 0),
                    place + ROWS * usize::from(column + 1 < COLUMNS),
                    place - usize::from(row > 0),
                    place + usize::from(row + 1 < ROWS),
                    place,
                ];
                let count: f32 = near.iter().map(|near| was_filled[*near]).sum();
                if count > 0.0 {
                    (depths[place], filled[place]) = (near.iter().map(|near| before[*near]).sum::<f32>() / count, 1.0);
                }
            }
        }
        Self { origin, cell, depths }
    }

    /// The z of the skin.
    pub fn at(&self, place: Vec2) -> f32 {
        let grid =
            ((place - self.origin) / self.cell).clamp(Vec2::ZERO, Vec2::new(COLUMNS as f32, ROWS as f32) - 1.001);
        let (corner, within) = (grid.x as usize * ROWS + grid.y as usize, grid.fract());
        let up = |from: usize| self.depths[from] + (self.depths[from + 1] - self.depths[from]) * within.y;
        up(corner) + (up(corner + ROWS) - up(corner)) * within.x
    }

    /// The offset that moves a point across the face at its own height above the skin.
    pub fn slide(&self, from: Vec3, by: Vec2) -> Vec3 {
        let steepest = by.length() * 1.5;
        by.extend((self.at(from.truncate() + by) - self.at(from.truncate())).max(-steepest).min(steepest))
    }
}
