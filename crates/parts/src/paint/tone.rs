//! Bringing a layer's colours to the painting's, hidden areas too, so that motion uncovers no step in tone.

use rayon::prelude::*;
use tronie_layers::Rect;

use super::Painting;
use crate::Part;
use crate::color::{HALF, SOLID, difference, gap, luma, with_alpha};
use crate::grid::{AROUND, Grid};
use crate::stack::Owners;

/// A pixel that differs from the painting by more than this shows something else, and says nothing about tone.
const OTHER_ART: f32 = 40.0;

/// Whether a part shows at a pixel, well away from any other.
fn is_clear(owners: &Owners, index: usize, (x, y): (i32, i32), reach: i32) -> bool {
    let own = Some(Some(index as u16));
    owners.get(x, y) == own && AROUND.iter().all(|(dx, dy)| owners.get(x + dx * reach, y + dy * reach) == own)
}

/// Fits one gain and offset for each channel of each part, on the pixels where it shows, and applies them to all of it.
pub(super) fn undo_drift(parts: &mut [Part], owners: &Owners, painting: &Painting) {
    parts.par_iter_mut().enumerate().for_each(|(index, part)| {
        let rect = part.art.rect();
        let reach = if part.role.is_feature() { painting.unit } else { painting.reach };
        let step = ((rect.area() as f32).sqrt() / 100.0).max(1.0) as usize;
        let samples: Vec<([u8; 4], [f32; 3])> = (rect.rows().step_by(step))
            .flat_map(|y| rect.columns().step_by(step).map(move |x| (x, y)))
            .filter(|&(x, y)| part.art.at(x, y)[3] >= SOLID && is_clear(owners, index, (x, y), reach))
            .map(|(x, y)| (part.art.at(x, y), difference(painting.at(x, y), part.art.at(x, y))))
            .collect();
        let mut lines = [Line::default(); 3];
        for window in [OTHER_ART * 1.2, OTHER_ART * 0.7, OTHER_ART * 0.4] {
            let near =
                |(color, off): &&([u8; 4], [f32; 3])| (0..3).all(|c| (off[c] - lines[c].at(color[c])).abs() < window);
            let inliers: Vec<_> = samples.iter().filter(near).collect();
            if inliers.len() * 4 < samples.len() || inliers.len() < 8 {
                return;
            }
            lines = [0, 1, 2].map(|c| Line::through(inliers.iter().map(|(color, off)| (f32::from(color[c]), off[c]))));
        }
        let tables = lines
            .map(|line| std::array::from_fn::<u8, 256, _>(|value| (value as f32 + line.at(value as u8) + 0.5) as u8));
        for pixel in &mut part.art.picture.pixels {
            (0..3).for_each(|c| pixel[c] = tables[c][usize::from(pixel[c])]);
        }
    });
}

/// What to add to each value of a channel.
#[derive(Clone, Copy, Default)]
struct Line {
    slope: f32,
    offset: f32,
}

impl Line {
    /// Least squares, held toward level so that a layer of one colour gets no gain.
    fn through(points: impl Iterator<Item = (f32, f32)> + Clone) -> Self {
        let count = points.clone().count() as f32;
        let mean = |term: &dyn Fn(f32, f32) -> f32| points.clone().map(|(x, y)| term(x, y)).sum::<f32>() / count;
        let (mean_x, mean_y) = (mean(&|x, _| x), mean(&|_, y| y));
        let slope = mean(&|x, y| (x - mean_x) * (y - mean_y)) / (mean(&|x, _| (x - mean_x).powi(2)) + 400.0);
        let slope = slope.clamp(-0.2, 0.2);
        Self { slope, offset: mean_y - slope * mean_x }
    }

    fn at(self, value: u8) -> f32 {
        self.offset + self.slope * f32::from(value)
    }
}

/// Adds to each part the smooth difference between it and the painting, which fades out under the parts in front.
pub(super) fn match_locally(parts: &mut [Part], owners: &Owners, painting: &Painting) {
    let cell = painting.unit * 4;
    parts.par_iter_mut().enumerate().filter(|(_, part)| part.is_plain()).for_each(|(index, part)| {
        let rect = part.art.rect();
        let cell_of = |x: i32, y: i32| ((x - rect.left) / cell + 1, (y - rect.top) / cell + 1);
        let mut sums =
            Grid::filled(Rect::at(0, 0, rect.width() / cell as u32 + 3, rect.height() / cell as u32 + 3), [0.0f32; 4]);
        let step = painting.unit as usize * 2;
        for (x, y) in rect.rows().step_by(step).flat_map(|y| rect.columns().step_by(step).map(move |x| (x, y))) {
            let [r, g, b] = difference(painting.at(x, y), part.art.at(x, y));
            let is_same_art = r.abs().max(g.abs()).max(b.abs()) < OTHER_ART * 1.5;
            if is_same_art && part.art.at(x, y)[3] >= SOLID && is_clear(owners, index, (x, y), painting.reach) {
                add(&mut sums[cell_of(x, y)], [r, g, b, 1.0], 1.0);
            }
        }
        // Near what shows, the fine field rules. Further under, the broad one takes over, and then neither.
        let fine = blurred(&sums, 1);
        let broad = blurred(&fine, 8);
        let shifts = Grid::from_fn(sums.rect, |x, y| {
            let mut sum = fine[(x, y)];
            add(&mut sum, broad[(x, y)], 0.15);
            sum.map(|value| value / (sum[3] + 0.04))
        });
        for ((x, y), pixel) in rect.pixels().zip(&mut part.art.picture.pixels).filter(|(_, pixel)| pixel[3] > 0) {
            let [u, v] = [x - rect.left, y - rect.top].map(|at| (at as f32 + 0.5) / cell as f32 + 0.5);
            let (column, row) = (u as i32, v as i32);
            let (across, down, mut shift) = (u - column as f32, v - row as f32, [0.0; 4]);
            add(&mut shift, shifts[(column, row)], (1.0 - across) * (1.0 - down));
            add(&mut shift, shifts[(column + 1, row)], across * (1.0 - down));
            add(&mut shift, shifts[(column, row + 1)], (1.0 - across) * down);
            add(&mut shift, shifts[(column + 1, row + 1)], across * down);
            (0..3).for_each(|c| pixel[c] = (f32::from(pixel[c]) + shift[c] + 0.5) as u8);
        }
    });
}

/// Gives a stroke one colour, that of the painting where the stroke is strong. Its layer's is thinned by blur.
pub(super) fn ink(part: &mut Part, painting: &Painting) {
    let solid = part.art.rect().pixels().filter(|&(x, y)| part.art.at(x, y)[3] > HALF);
    let mut pairs: Vec<_> = solid.map(|(x, y)| (part.art.at(x, y), painting.at(x, y))).collect();
    pairs.sort_by_key(|(_, painted)| luma(*painted));
    // A pale brow on dark skin or hair is not the darkest thing there.
    let Some(&(own, painted)) = pairs.get(pairs.len() / 8) else { return };
    if f32::from(gap(own, painted)) < OTHER_ART * 2.0 {
        part.art.picture.pixels.iter_mut().for_each(|pixel| *pixel = with_alpha(painted, pixel[3]));
    }
}

#[inline]
fn add(sum: &mut [f32; 4], value: [f32; 4], share: f32) {
    *sum = [sum[0] + value[0] * share, sum[1] + value[1] * share, sum[2] + value[2] * share, sum[3] + value[3] * share];
}

/// After some passes of a 1-2-1 filter each way.
fn blurred(grid: &Grid<[f32; 4]>, passes: usize) -> Grid<[f32; 4]> {
    let mut grid = grid.clone();
    for (dx, dy) in [(1, 0), (0, 1)].repeat(passes) {
        grid = Grid::from_fn(grid.rect, |x, y| {
            let mut sum = [0.0; 4];
            add(&mut sum, grid[(x, y)], 0.5);
            add(&mut sum, grid.get(x - dx, y - dy).unwrap_or_default(), 0.25);
            add(&mut sum, grid.get(x + dx, y + dy).unwrap_or_default(), 0.25);
            sum
        });
    }
    grid
}
