//! One value for each pixel of a box, and distances on that.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::ops::{Index, IndexMut};

use tronie_layers::{Art, Rect};

/// One pixel of distance, in the thirds that [`Grid::distances`] counts.
pub(crate) const STEP: u16 = 3;
/// The eight neighbours, those that share a side first.
pub(crate) const AROUND: [(i32, i32); 8] = [(-1, 0), (1, 0), (0, -1), (0, 1), (-1, -1), (1, -1), (-1, 1), (1, 1)];

#[derive(Clone)]
pub(crate) struct Grid<T> {
    pub rect: Rect,
    pub values: Vec<T>,
}

impl<T: Copy> Grid<T> {
    pub fn filled(rect: Rect, value: T) -> Self {
        Self { rect, values: vec![value; rect.area()] }
    }

    pub fn from_fn(rect: Rect, mut value: impl FnMut(i32, i32) -> T) -> Self {
        let mut values = Vec::with_capacity(rect.area());
        for y in rect.rows() {
            values.extend(rect.columns().map(|x| value(x, y)));
        }
        Self { rect, values }
    }

    pub fn of_art(art: &Art, value: impl Fn([u8; 4]) -> T) -> Self {
        Self { rect: art.rect(), values: art.picture.pixels.iter().map(|&pixel| value(pixel)).collect() }
    }

    pub fn map<U>(&self, value: impl Fn(T) -> U) -> Grid<U> {
        Grid { rect: self.rect, values: self.values.iter().map(|&old| value(old)).collect() }
    }

    #[inline]
    pub fn get(&self, x: i32, y: i32) -> Option<T> {
        self.rect.contains(x, y).then(|| self[(x, y)])
    }

    pub fn row(&self, y: i32) -> &[T] {
        &self.values[self.rect.index(self.rect.left, y)..][..self.rect.width() as usize]
    }

    /// The distance to the nearest value that is picked, by Borgefors's 3-4 chamfer.
    pub fn distances(&self, picked: impl Fn(T) -> bool) -> Grid<u16> {
        let mut grid = self.map(|value| if picked(value) { 0 } else { u16::MAX - 2 * STEP });
        let width = self.rect.width().max(1) as usize;
        // The second sweep is the first one on the grid turned round.
        for _ in 0..2 {
            let mut above: &[u16] = &[];
            for row in grid.values.chunks_mut(width) {
                for (skip, from, step) in [(0, 0, STEP), (1, 0, STEP + 1), (0, 1, STEP + 1)] {
                    for (value, near) in row[skip..].iter_mut().zip(above.get(from..).unwrap_or_default()) {
                        *value = (*value).min(near + step);
                    }
                }
                let mut before = row[0];
                for value in row.iter_mut() {
                    before = (*value).min(before + STEP);
                    *value = before;
                }
                above = row;
            }
            grid.values.reverse();
        }
        grid
    }
}

impl Grid<bool> {
    /// These pixels, in their box with a margin.
    pub fn marking(marked: &[(i32, i32)], margin: i32) -> Self {
        let mut grid = Self::filled(bounds(marked.iter().copied()).grown(margin), false);
        marked.iter().for_each(|&at| grid[at] = true);
        grid
    }

    #[inline]
    pub fn holds(&self, x: i32, y: i32) -> bool {
        self.rect.contains(x, y) && self[(x, y)]
    }

    /// With the pixels within `reach` of it.
    pub fn grown(&self, reach: i32) -> Self {
        self.distances(|held| held).map(|distance| distance <= reach as u16 * STEP + 1)
    }

    /// With its gaps of up to twice `reach` filled.
    pub fn closed(&self, reach: i32) -> Self {
        self.grown(reach).distances(|held| !held).map(|distance| distance > reach as u16 * STEP + 1)
    }
}

impl<T: Copy + Ord> Grid<Option<T>> {
    /// Spreads each label to the unlabelled pixels that it reaches most cheaply. A step with no cost cannot be taken.
    pub fn flood(&mut self, seeds: impl Iterator<Item = (i32, i32)>, cost: impl Fn([i32; 2], [i32; 2]) -> Option<u32>) {
        let mut best = self.map(|label| if label.is_some() { 0 } else { u32::MAX });
        let mut waiting: BinaryHeap<_> = seeds.map(|(x, y)| Reverse((0, y, x))).collect();
        while let Some(Reverse((spent, y, x))) = waiting.pop() {
            for (to_x, to_y) in AROUND.map(|(dx, dy)| (x + dx, y + dy)) {
                if best.get(to_x, to_y) > Some(spent)
                    && let Some(step) = cost([x, y], [to_x, to_y])
                    && let total = spent.saturating_add(step * (u32::from(STEP) + u32::from(to_x != x && to_y != y)))
                    && total < best[(to_x, to_y)]
                {
                    best[(to_x, to_y)] = total;
                    self[(to_x, to_y)] = self[(x, y)];
                    waiting.push(Reverse((total, to_y, to_x)));
                }
            }
        }
    }
}

impl<T> Index<(i32, i32)> for Grid<T> {
    type Output = T;

    #[inline]
    fn index(&self, (x, y): (i32, i32)) -> &T {
        &self.values[self.rect.index(x, y)]
    }
}

impl<T> IndexMut<(i32, i32)> for Grid<T> {
    #[inline]
    fn index_mut(&mut self, (x, y): (i32, i32)) -> &mut T {
        &mut self.values[self.rect.index(x, y)]
    }
}

/// The box of some pixels.
pub(crate) fn bounds(pixels: impl Iterator<Item = (i32, i32)>) -> Rect {
    pixels.fold(Rect::default(), |rect, (x, y)| rect.join(Rect::at(x, y, 1, 1)))
}
