//! Connected pieces of a set of pixels, found on runs so that the cost follows their outlines.

use tronie_layers::{Art, Rect};

/// Neighbouring pixels of one row, up to but not including `right`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Run {
    pub y: i32,
    pub left: i32,
    pub right: i32,
}

/// Pixels that touch by sides or corners.
#[derive(Clone, Debug, Default)]
pub(crate) struct Island {
    pub runs: Vec<Run>,
    pub rect: Rect,
    pub area: usize,
}

impl Island {
    pub fn pixels(&self) -> impl Iterator<Item = (i32, i32)> {
        self.runs.iter().flat_map(|run| (run.left..run.right).map(|x| (x, run.y)))
    }

    pub fn centroid(&self) -> [f32; 2] {
        let (x, y) = self.runs.iter().fold((0.0, 0.0), |(x, y), run| {
            let length = f64::from(run.right - run.left);
            (x + length * f64::from(run.left + run.right) / 2.0, y + length * (f64::from(run.y) + 0.5))
        });
        [x, y].map(|sum| (sum / self.area as f64) as f32)
    }
}

/// The islands of the pixels with more than this alpha, largest first.
pub(crate) fn of_art(art: &Art, alpha: u8) -> Vec<Island> {
    find(art.rect(), |index| art.picture.pixels[index][3] > alpha)
}

/// The islands of the pixels of a box that `holds` picks by their index, largest first.
pub(crate) fn find(rect: Rect, holds: impl Fn(usize) -> bool) -> Vec<Island> {
    let (mut runs, mut parents, mut above) = (Vec::<Run>::new(), Vec::new(), 0);
    for y in rect.rows() {
        let (row_start, mut x, mut index) = (runs.len(), rect.left, rect.index(rect.left, y));
        while x < rect.right {
            let left = x;
            while x < rect.right && holds(index) {
                (x, index) = (x + 1, index + 1);
            }
            if x > left {
                let own = runs.len();
                runs.push(Run { y, left, right: x });
                parents.push(own);
                while above < row_start && runs[above].right < left {
                    above += 1;
                }
                for touched in (above..row_start).take_while(|&run| runs[run].left <= x) {
                    let (a, b) = (root(&mut parents, touched), root(&mut parents, own));
                    parents[a.max(b)] = a.min(b);
                }
            }
            (x, index) = (x + 1, index + 1);
        }
        above = row_start;
    }
    let (mut islands, mut numbers) = (Vec::<Island>::new(), vec![0; runs.len()]);
    for (index, run) in runs.into_iter().enumerate() {
        let first = root(&mut parents, index);
        if first == index {
            numbers[index] = islands.len();
            islands.push(Island::default());
        }
        let (island, length) = (&mut islands[numbers[first]], (run.right - run.left) as u32);
        island.rect = island.rect.join(Rect::at(run.left, run.y, length, 1));
        island.area += length as usize;
        island.runs.push(run);
    }
    islands.sort_by_key(|island| std::cmp::Reverse(island.area));
    islands
}

fn root(parents: &mut [usize], mut run: usize) -> usize {
    while parents[run] != run {
        parents[run] = parents[parents[run]];
        run = parents[run];
    }
    run
}
