//! A line by which an author divides a layer, and the refusal of one that would cut a limb.

use tronie_layers::{Art, Mask, Side};
use tronie_report::Problem;

use super::pair::SIDES;
use crate::color::HALF;
use crate::grid::Grid;
use crate::islands::{self, Island, Run};
use crate::sides::Sides;
use crate::{Part, code};

/// A sliver thinner than this share of the art's height is the unsteadiness of a typed line, and no cut.
const SLIVER: f32 = 1.0 / 150.0;

/// An authored line, in rig pixels.
pub(crate) struct Seam {
    pub line: Vec<[f32; 2]>,
    /// Rig pixels to one of the painting's, in which the author counts.
    pub scale: f32,
}

impl Seam {
    /// A line that ends where it starts goes round one limb, which is how crossed limbs are divided.
    fn is_loop(&self) -> bool {
        self.line.len() > 3 && self.line.first() == self.line.last()
    }

    pub fn sides(&self, art: &Art) -> Sides {
        let (rect, mut line) = (art.rect(), self.line.clone());
        if !self.is_loop() {
            if line[0][1] > line[line.len() - 1][1] {
                line.reverse();
            }
            let (first, last, outside) = (line[0], line[line.len() - 1], rect.grown(1));
            let (top, bottom) = (first[1].min(outside.top as f32), last[1].max(outside.bottom as f32));
            let left = line.iter().fold(outside.left as f32, |left, point| left.min(point[0]));
            line.extend([[last[0], bottom], [left, bottom], [left, top], [first[0], top]]);
        }
        let mask = Mask::polygon(&line, rect);
        let inside = Grid::from_fn(rect, |x, y| (art.at(x, y)[3] > 0).then(|| mask.at(x, y) > HALF));
        // The right limb is the one that starts on the left of the picture.
        let start = |is_inside: bool| {
            let own = rect.pixels().filter(|&at| inside[at] == Some(is_inside));
            own.take(rect.area() / 200 + 1).map(|(x, _)| i64::from(x)).sum::<i64>()
        };
        let enclosed = if self.is_loop() && start(true) > start(false) { Side::Left } else { Side::Right };
        inside.map(|inside| inside.map(|inside| if inside { enclosed } else { enclosed.opposite() }))
    }

    /// Each way in which the line would cut a limb, at the first place where it does.
    pub fn faults(&self, part: &Part, sides: &Sides) -> Vec<Problem> {
        let (art, typed) = (&part.art, |at: i32| (at as f32 / self.scale).round());
        let fault = |found: String, required: &str, fix: &str| {
            Problem::new(code::SEAM_CUTS_LIMB, format!("seam {}", part.name), found, required, fix)
        };
        let whole = islands::of_art(art, HALF);
        let area: usize = whole.iter().map(|island| island.area).sum();
        let pieces = SIDES.map(|side| {
            let is_own = |at: usize| sides.values[at] == Some(side) && art.picture.pixels[at][3] > HALF;
            islands::find(art.rect(), is_own).into_iter().filter(|piece| piece.area * 200 > area).collect::<Vec<_>>()
        });
        if let Some(side) = pieces.iter().position(Vec::is_empty) {
            let Run { y, .. } = whole.first().map_or(Run { y: art.top, left: 0, right: 0 }, |island| island.runs[0]);
            let (left, right) = (typed(art.rect().left), typed(art.rect().right));
            let found = format!(
                "a line that leaves nothing for `{}`: from row {} down, the art lies between x = {left} and {right}",
                SIDES[side].suffix(),
                typed(y)
            );
            return vec![fault(
                found,
                "art on both sides of it",
                "give its points in the painting's pixels, with y down",
            )];
        } else if self.is_loop() {
            return Vec::new();
        }

        let sliver = (art.rect().height() as f32 * SLIVER).max(2.0) as usize;
        let mut runs: Vec<Run> = whole.iter().flat_map(|island| &island.runs).copied().collect();
        runs.sort_by_key(|run| (run.y, run.left));
        let crossings = |run: &Run| {
            let columns: Vec<i32> = (run.left..run.right).collect();
            let side = |x: i32| sides[(x, run.y)];
            let mut spans: Vec<_> =
                columns.chunk_by(|a, b| side(*a) == side(*b)).filter(|s| s.len() > sliver).collect();
            spans.dedup_by_key(|span| side(span[0]));
            spans.iter().skip(1).map(|span| typed(span[0])).collect::<Vec<_>>()
        };
        let twice = runs.iter().map(|run| (run, crossings(run))).find(|(_, at)| at.len() > 1).map(|(run, at)| {
            let found =
                format!("a line that crosses row {} of one limb twice, at x = {} and {}", typed(run.y), at[0], at[1]);
            fault(
                found,
                "a line that only goes down",
                "to divide crossed limbs, go round the front one and end at the first point",
            )
        });
        // Fingers and frills are narrower than limbs.
        let narrowest = (area / art.rect().height().max(1) as usize / 6) as i32;
        runs.retain(|run| run.right - run.left > narrowest);
        let apart = runs.chunk_by(|a, b| a.y == b.y).filter(|row| row.len() == 2);
        let mut cuts =
            apart.filter_map(|row| Some((row, *row.iter().flat_map(crossings).collect::<Vec<_>>().first()?)));
        let into = cuts.next().map(|(row, x)| {
            let (y, from, to) = (typed(row[0].y), typed(row[0].right), typed(row[1].left));
            let found = format!("a line that cuts into a limb on row {y} at x = {x}, where the two are apart");
            fault(
                found,
                "a line through the gap between them",
                &format!("on row {y}, pass between x = {from} and {to}"),
            )
        });
        let source = |piece: &Island| {
            let Run { y, left, .. } = piece.runs[0];
            whole
                .iter()
                .position(|island| island.runs.iter().any(|run| run.y == y && (run.left..run.right).contains(&left)))
        };
        let broken = SIDES.into_iter().zip(&pieces).find_map(|(side, pieces)| {
            let sources: Vec<_> = pieces.iter().map(source).collect();
            let piece = &pieces[(0..pieces.len()).find(|&piece| sources[..piece].contains(&sources[piece]))?];
            let (y, x) = (typed(piece.runs[0].y), typed(piece.runs[0].left));
            let found = format!("a line that breaks a piece off `{}`, from row {y} at x = {x}", side.suffix());
            Some(fault(found, "each limb in one piece", "move the line so that the piece is on the side of its limb"))
        });
        [twice, into, broken].into_iter().flatten().collect()
    }
}
