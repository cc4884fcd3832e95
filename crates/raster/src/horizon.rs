//! A coarse bound on depth, which rejects hidden triangles before they are walked.

use fearless_simd::i32x8;
use fearless_simd::prelude::*;

use crate::triangle::{EMPTY_KEY, Triangle, Window};

/// Pixels along each side of a cell.
const CELL: usize = 8;

/// The farthest key in each cell of a window. Drawing only brings keys nearer, so it stays a bound as it ages.
pub struct Horizon {
    farthest: Vec<u32>,
    across: usize,
}

impl Horizon {
    /// For an empty window.
    pub fn new(window: &Window) -> Self {
        let across = window.columns.len().div_ceil(CELL);
        Self { farthest: vec![EMPTY_KEY; across * window.rows.len().div_ceil(CELL)], across }
    }

    /// Catches up with what has been drawn.
    #[inline(always)]
    pub fn update<S: Simd>(&mut self, simd: S, window: &Window, keys: &[[u32; 4]]) {
        for (cells, rows) in self.farthest.chunks_mut(self.across).zip(keys.chunks(window.stride * CELL)) {
            for (cell, left) in cells.iter_mut().zip(window.columns.clone().step_by(CELL)) {
                let (mut farthest, right) = (i32x8::splat(simd, 0), (left + CELL).min(window.columns.end));
                for row in rows.chunks(window.stride) {
                    for pair in bytemuck::cast_slice::<_, [i32; 8]>(&row[left..right]) {
                        farthest = farthest.max(i32x8::simd_from(simd, *pair));
                    }
                }
                *cell = farthest.reduce_max() as u32;
            }
        }
    }

    /// The triangle is outside the window, or behind all that is drawn where it lies.
    #[inline]
    pub fn hides(&self, window: &Window, triangle: &Triangle) -> bool {
        let cells = |own: std::ops::Range<usize>, all: &std::ops::Range<usize>| {
            let (start, end) = (own.start.max(all.start), own.end.min(all.end));
            if start < end { (start - all.start) / CELL..(end - all.start).div_ceil(CELL) } else { 0..0 }
        };
        let ((columns, rows), key) = (triangle.extent(), triangle.least_key());
        let columns = cells(columns, &window.columns);
        cells(rows, &window.rows)
            .all(|row| self.farthest[row * self.across..][columns.clone()].iter().all(|far| *far < key))
    }
}
