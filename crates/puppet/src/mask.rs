//! Where art is, on a grid coarser than its pixels.

use std::collections::VecDeque;

use glam::{IVec2, Vec2};
pub(crate) use tronie_motion::ease;
use tronie_raster::Picture;

/// The four cells that share a side with one.
pub(crate) const SIDES: [IVec2; 4] = [IVec2::X, IVec2::Y, IVec2::NEG_X, IVec2::NEG_Y];

/// A box on the canvas.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Bounds {
    pub least: Vec2,
    pub most: Vec2,
}

impl Bounds {
    pub fn of(points: impl IntoIterator<Item = Vec2>) -> Option<Self> {
        points.into_iter().map(|point| Self { least: point, most: point }).reduce(Self::union)
    }

    pub fn union(self, other: Self) -> Self {
        Self { least: self.least.min(other.least), most: self.most.max(other.most) }
    }

    pub fn size(self) -> Vec2 {
        self.most - self.least
    }

    pub fn centre(self) -> Vec2 {
        self.least.midpoint(self.most)
    }

    /// The point at these shares of its width and height.
    pub fn at(self, across: f32, down: f32) -> Vec2 {
        self.least + self.size() * Vec2::new(across, down)
    }
}

/// Square cells on the canvas, each on or off.
#[derive(Clone, Debug)]
pub(crate) struct Mask {
    /// The corner of the first cell.
    origin: IVec2,
    /// The side of a cell, in pixels.
    pub unit: i32,
    pub size: IVec2,
    cells: Vec<bool>,
}

impl Mask {
    /// The cells in which a picture at `origin` has any alpha above `least`, with `margin` empty cells all round.
    pub fn of(picture: &Picture, origin: IVec2, unit: i32, margin: i32, least: u8) -> Self {
        let cells = |pixels: u32| pixels.div_ceil(unit as u32) as i32 + 2 * margin;
        let size = IVec2::new(cells(picture.width), cells(picture.height));
        let mut cells = vec![false; size.element_product() as usize];
        for (y, row) in (0..).zip(picture.pixels.chunks_exact(picture.width.max(1) as usize)) {
            let cells = &mut cells[((y / unit + margin) * size.x + margin) as usize..];
            for (cell, pixels) in cells.iter_mut().zip(row.chunks(unit as usize)) {
                *cell = *cell || pixels.iter().any(|pixel| pixel[3] > least);
            }
        }
        Self { origin: origin - margin * unit, unit, size, cells }
    }

    /// The cells that hold any of some points.
    pub fn of_points(points: &[Vec2], unit: i32) -> Option<Self> {
        let bounds = Bounds::of(points.iter().copied())?;
        let (origin, size) = (bounds.least.floor().as_ivec2(), bounds.size().as_ivec2() / unit + 2);
        let mut mask = Self { origin, unit, size, cells: vec![false; size.element_product() as usize] };
        points.iter().for_each(|point| mask.set(mask.cell_at(*point)));
        Some(mask)
    }

    pub fn index(&self, cell: IVec2) -> Option<usize> {
        (cell.min_element() >= 0 && cell.cmplt(self.size).all()).then(|| (cell.y * self.size.x + cell.x) as usize)
    }

    pub fn has(&self, cell: IVec2) -> bool {
        self.index(cell).is_some_and(|index| self.cells[index])
    }

    pub fn set(&mut self, cell: IVec2) {
        if let Some(index) = self.index(cell) {
            self.cells[index] = true;
        }
    }

    /// Every cell, row by row.
    pub fn grid(&self) -> impl Iterator<Item = IVec2> + use<> {
        let size = self.size;
        (0..size.y).flat_map(move |y| (0..size.x).map(move |x| IVec2::new(x, y)))
    }

    /// The cells that are on, row by row.
    pub fn on(&self) -> impl Iterator<Item = IVec2> {
        self.grid().zip(&self.cells).filter(|(_, on)| **on).map(|(cell, _)| cell)
    }

    /// A cell's top left corner on the canvas.
    pub fn corner(&self, cell: IVec2) -> Vec2 {
        (self.origin + cell * self.unit).as_vec2()
    }

    pub fn centre(&self, cell: IVec2) -> Vec2 {
        self.corner(cell) + self.unit as f32 / 2.0
    }

    pub fn cell_at(&self, point: Vec2) -> IVec2 {
        ((point - self.origin.as_vec2()) / self.unit as f32).floor().as_ivec2()
    }

    /// The middle of each cell that is on.
    pub fn points(&self) -> impl Iterator<Item = Vec2> {
        self.on().map(|cell| self.centre(cell))
    }

    /// The same grid with other cells on.
    pub fn with(&self, on: impl FnMut(IVec2) -> bool) -> Self {
        Self { cells: self.grid().map(on).collect(), ..*self }
    }

    /// How many steps each cell is from `start`, by these steps and through cells that are `open`.
    pub fn steps_from(&self, start: IVec2, steps: &[IVec2], open: impl Fn(IVec2) -> bool) -> Vec<Option<u32>> {
        let mut counts = vec![None; self.cells.len()];
        let mut queue = VecDeque::from([(start, 0)]);
        while let Some((cell, count)) = queue.pop_front() {
            if let Some(index) = self.index(cell).filter(|index| counts[*index].is_none() && open(cell)) {
                counts[index] = Some(count);
                queue.extend(steps.iter().map(|step| (cell + *step, count + 1)));
            }
        }
        counts
    }

    /// The groups of cells that are joined by their sides, largest first.
    pub fn islands(&self) -> Vec<Vec<IVec2>> {
        let (mut left, mut islands) = (self.cells.clone(), Vec::new());
        for start in self.on() {
            let (mut island, mut open) = (Vec::new(), vec![start]);
            while let Some(cell) = open.pop() {
                if self.index(cell).is_some_and(|index| std::mem::take(&mut left[index])) {
                    island.push(cell);
                    open.extend(SIDES.map(|side| cell + side));
                }
            }
            islands.extend((!island.is_empty()).then_some(island));
        }
        islands.sort_by_key(|island| std::cmp::Reverse(island.len()));
        islands
    }
}

/// The mean of some points.
pub(crate) fn centroid(points: impl IntoIterator<Item = Vec2>) -> Option<Vec2> {
    let (sum, count) =
        points.into_iter().fold((glam::DVec2::ZERO, 0.0), |(sum, count), point| (sum + point.as_dvec2(), count + 1.0));
    (count > 0.0).then(|| (sum / count).as_vec2())
}

/// From a point to the nearest on a segment.
pub(crate) fn distance_to(point: Vec2, [from, to]: [Vec2; 2]) -> f32 {
    let along = (point - from).dot(to - from) / from.distance_squared(to).max(1e-12);
    point.distance(from.lerp(to, along.clamp(0.0, 1.0)))
}
