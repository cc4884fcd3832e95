//! Which layer the painting shows at each pixel.
//!
//! One pixel says little, so each layer's difference from the painting is pooled over the flat areas of the painting
//! with a recursive edge-aware filter (Gastal and Oliveira, "Domain Transform for Edge-Aware Image and Video
//! Processing", 2011).

use rayon::prelude::*;
use tronie_layers::{Rect, Role};

use super::Painting;
use crate::Part;
use crate::color::{HALF, gap, unmix};
use crate::grid::Grid;

/// A layer's pooled difference from the painting, or [`ABSENT`].
pub(super) type Misfit = Grid<u8>;
pub(super) const ABSENT: u8 = u8::MAX;
/// Any difference beyond this is simply another colour.
const WORST: u8 = 70;
/// A lead of up to this much is within the faults of a repaint.
pub(super) const DOUBT: u8 = 6;

/// The evidence of a brow that shows through hair, which outweighs the hair that shows through the brow.
const SHOWS_THROUGH: f32 = 50.0;

pub(super) fn none() -> Misfit {
    Grid::filled(Rect::default(), ABSENT)
}

pub(super) fn misfits(parts: &[Part], painting: &Painting) -> Vec<Misfit> {
    let carried: [f32; 256] =
        std::array::from_fn(|edge| (-(1.0 / painting.unit as f32 + edge as f32 / 8.0) / 7.0).exp());
    let misfit = |part: &Part| {
        let (rect, width) = (part.art.rect(), part.art.rect().width() as usize);
        let guide = painting.art.within(rect).picture.pixels;
        let weigh = |(&own, &painted): (&[u8; 4], &[u8; 4])| {
            let weight = f32::from(own[3].saturating_sub(HALF));
            // The small floor keeps the tails of the filter out of slow subnormal numbers.
            [f32::from(gap(own, painted).min(WORST)) * weight + 1e-6, weight + 1e-6]
        };
        let mut sums: Vec<[f32; 2]> = part.art.picture.pixels.iter().zip(&guide).map(weigh).collect();
        let mut carry = |to: usize, from: usize| {
            let (share, [a, b], [c, d]) = (carried[usize::from(gap(guide[to], guide[from]))], sums[to], sums[from]);
            sums[to] = [a + (c - a) * share, b + (d - b) * share];
        };
        for start in (0..guide.len()).step_by(width) {
            (start + 1..start + width).for_each(|to| carry(to, to - 1));
            (start..start + width - 1).rev().for_each(|to| carry(to, to + 1));
        }
        (width..guide.len()).for_each(|to| carry(to, to - width));
        (0..guide.len() - width).rev().for_each(|to| carry(to, to + width));
        let pooled =
            |(own, [sum, weight]): (&[u8; 4], [f32; 2])| if own[3] > HALF { (sum / weight) as u8 } else { ABSENT };
        Grid { rect, values: part.art.picture.pixels.iter().zip(sums).map(pooled).collect() }
    };
    parts.par_iter().map(|part| if part.is_plain() { misfit(part) } else { none() }).collect()
}

/// The least misfit at each pixel and the part that has it, the later one of equals.
pub(super) fn best(misfits: &[Misfit], rect: Rect) -> Grid<(u8, u16)> {
    let mut best = Grid::filled(rect, (ABSENT, 0));
    for (index, misfit) in misfits.iter().enumerate() {
        misfit.rect.pixels().zip(&misfit.values).filter(|(_, value)| **value != ABSENT).for_each(|(at, &value)| {
            if value <= best[at].0 {
                best[at] = (value, index as u16);
            }
        });
    }
    best
}

/// For each part, how plainly the painting shows it over each other one. It grows as the root of the area, so that a
/// small sure sign counts beside a large one.
pub(super) fn pairs(parts: &[Part], misfits: &[Misfit], painting: &Painting) -> Vec<Vec<f32>> {
    let best = best(misfits, painting.rect());
    let losses = |misfit: &Misfit| {
        let mut lost = vec![0.0f32; parts.len()];
        misfit.rect.pixels().zip(&misfit.values).filter(|(_, value)| **value != ABSENT).for_each(|(at, &value)| {
            let (least, winner) = best[at];
            // The winner must itself be like the painting.
            let lead = (value - least).saturating_sub(DOUBT.max(least / 2));
            lost[usize::from(winner)] += f32::from(lead) / f32::from(WORST);
        });
        lost
    };
    let lost: Vec<Vec<f32>> = misfits.par_iter().map(losses).collect();
    let scale = 1000.0 / painting.figure_size;
    // Edges that are a little off give a few false pixels against any true order.
    let sure = |winner: usize, loser: usize| (lost[loser][winner] - lost[winner][loser] * 0.02).max(0.0).sqrt() * scale;
    let shown = |winner: usize, loser: usize| match (parts[winner].role, parts[loser].role) {
        (Role::Eyebrow, Role::FrontHair) if shows_through(&parts[winner], &parts[loser], painting) => SHOWS_THROUGH,
        _ => sure(winner, loser),
    };
    (0..parts.len()).map(|winner| (0..parts.len()).map(|loser| shown(winner, loser)).collect()).collect()
}

/// Whether a brow is drawn faintly over the fringe. It must then be in front, or the fringe would keep a copy of it.
fn shows_through(brow: &Part, hair: &Part, painting: &Painting) -> bool {
    let mixes = brow.art.rect().pixels().filter_map(|(x, y)| {
        let (own, under) = (brow.art.at(x, y), hair.art.at(x, y));
        // The painting just above and below, where the hair is bare, stands for the hair.
        let bare = [-1, 1].map(|way| painting.at(x, y + way * (brow.art.rect().height() as i32 / 3 + painting.reach)));
        let share = bare.map(|bare| unmix(painting.at(x, y), bare, own).0);
        (own[3] > HALF && under[3] > HALF && gap(own, under) > 2 * DOUBT).then_some(share[0].min(share[1]))
    });
    let (count, sum) = mixes.fold((0.0, 0.0), |(count, sum), share| (count + 1.0, sum + share));
    sum > 0.15 * count + 1.0
}
