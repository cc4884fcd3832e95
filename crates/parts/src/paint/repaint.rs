//! Giving the parts the painting's pixels.
//!
//! Where one part shows, it takes the pixel. Where several are mixed, what is left between the mix and the painting is
//! shared by least squares, with a bias to the part in front, since a mark on the part behind would be a ghost.

use rayon::prelude::*;

use super::Painting;
use crate::color::{HALF, SOLID, gap, with_alpha};
use crate::grid::{AROUND, Grid};
use crate::{Part, stack};

/// How readily a part changes under the soft edge of another, beside one that is in front.
const YIELD_BEHIND: f32 = 0.03;
/// Sharpening leaves a halo of up to this much beside an edge. It is no part of what lies behind that edge.
const HALO: u8 = 28;
/// How much of a halo is taken all the same.
const HALO_TAKEN: f32 = 3.0;
/// The most that a colour changes in a mixed pixel.
const MOST_CHANGE: f32 = 64.0;
/// Rows that one thread takes at a time.
const BAND: usize = 16;

pub(super) fn repaint(parts: &mut [Part], painting: &Painting) {
    let (rect, beside_an_edge) = (painting.rect(), beside_an_edge(parts, painting));
    let mut bands: Vec<Vec<Strip>> = rect.rows().step_by(BAND).map(|_| Vec::new()).collect();
    for (index, part) in parts.iter_mut().enumerate().rev().filter(|(_, part)| part.shown) {
        let (own, is_plain) = (part.art.rect(), part.is_plain());
        for (row, y) in part.art.picture.pixels.chunks_mut(own.width().max(1) as usize).zip(own.rows()) {
            bands[y as usize / BAND].push(Strip { index, is_plain, y, left: own.left, row });
        }
    }
    let count = parts_in(&bands);
    let counts: Vec<Vec<usize>> =
        bands.par_iter_mut().map(|strips| repaint_band(strips, count, painting, &beside_an_edge)).collect();
    for (index, part) in parts.iter_mut().enumerate().take(count) {
        part.from_painting = counts.iter().map(|counts| counts[index]).sum();
    }
}

/// The pixels where a part shows just beside one that is in front of it.
fn beside_an_edge(parts: &[Part], painting: &Painting) -> Grid<bool> {
    let mut fronts = Grid::filled(painting.rect(), 0);
    for (index, part) in parts.iter().enumerate().filter(|(_, part)| part.is_plain()) {
        // A piece's edge may lie in the midst of its own part.
        let own = part.piece_of.unwrap_or(index) as u16 + 1;
        let held = part.art.rect().pixels().zip(&part.art.picture.pixels).filter(|(_, pixel)| pixel[3] > HALF / 4);
        held.for_each(|(at, _)| fronts[at] = own);
    }
    let (mut beside, reach) = (Grid::filled(fronts.rect, false), painting.unit);
    for (x, y) in stack::bounds(parts).pixels().filter(|&at| fronts[at] > 0) {
        beside[(x, y)] =
            AROUND.iter().any(|(dx, dy)| fronts.get(x + dx * reach, y + dy * reach) > Some(fronts[(x, y)]));
    }
    beside
}

/// One row of one part.
struct Strip<'a> {
    index: usize,
    is_plain: bool,
    y: i32,
    left: i32,
    row: &'a mut [[u8; 4]],
}

fn parts_in(bands: &[Vec<Strip>]) -> usize {
    bands.iter().flatten().map(|strip| strip.index + 1).max().unwrap_or(0)
}

/// Returns how many pixels each part took.
fn repaint_band(strips: &mut [Strip], parts: usize, painting: &Painting, beside_an_edge: &Grid<bool>) -> Vec<usize> {
    let (mut counts, mut mix) = (vec![0; parts], Vec::new());
    strips.sort_by_key(|strip| strip.y);
    for strips in strips.chunk_by_mut(|a, b| a.y == b.y) {
        let (y, left) = (strips[0].y, strips.iter().map(|strip| strip.left).min().unwrap_or(0));
        let right = strips.iter().map(|strip| strip.left + strip.row.len() as i32).max().unwrap_or(0);
        for x in left..right {
            let mut through = 1.0;
            mix.clear();
            for (place, strip) in strips.iter().enumerate() {
                let Some(&color) = strip.row.get((x - strip.left) as usize).filter(|color| color[3] > 0) else {
                    continue;
                };
                let alpha = f32::from(color[3]) / 255.0;
                mix.push(Share { place, weight: through * alpha, color: color.map(f32::from) });
                through *= 1.0 - alpha;
                if color[3] == 255 {
                    break;
                }
            }
            // Under a layer of light or shade the painting does not show a part's own colour.
            if mix.is_empty() || mix.iter().any(|share| !strips[share.place].is_plain) {
                continue;
            }
            if let ([only], 0.0) = (&mut mix[..], through) {
                let (own, painted) = (only.color.map(|value| value as u8), painting.at(x, y));
                let most = if beside_an_edge[(x, y)] && gap(own, painted) <= HALO { HALO_TAKEN } else { 255.0 };
                (0..3).for_each(|c| only.color[c] += (f32::from(painted[c]) - only.color[c]).clamp(-most, most));
            } else {
                settle(&mut mix, through, painting.ground(x, y), painting.at(x, y));
            }
            for share in &mix {
                let strip = &mut strips[share.place];
                let pixel = &mut strip.row[(x - strip.left) as usize];
                *pixel = with_alpha(share.color.map(|value| (value + 0.5) as u8), pixel[3]);
                counts[strip.index] += usize::from(share.weight > 0.5);
            }
        }
    }
    counts
}

/// What one part gives to a pixel.
struct Share {
    place: usize,
    weight: f32,
    color: [f32; 4],
}

fn settle(mix: &mut [Share], through: f32, ground: [u8; 4], painted: [u8; 4]) {
    for c in 0..3 {
        // A second round hands on what a colour at the end of its range could not take.
        for yield_behind in [YIELD_BEHIND, YIELD_BEHIND * 2.0] {
            let mixed =
                mix.iter().map(|share| share.weight * share.color[c]).sum::<f32>() + through * f32::from(ground[c]);
            let readiness = |place: usize| if place == 0 { 1.0 } else { yield_behind };
            let total: f32 = mix.iter().enumerate().map(|(place, share)| readiness(place) * share.weight.powi(2)).sum();
            let left = (f32::from(painted[c]) - mixed) / (total + 0.02);
            for (place, share) in mix.iter_mut().enumerate() {
                let change = (left * readiness(place) * share.weight).clamp(-MOST_CHANGE / 2.0, MOST_CHANGE / 2.0);
                share.color[c] = (share.color[c] + change).clamp(0.0, 255.0);
            }
        }
    }
}

/// A part has its piece's pixels under that piece, so that the two look alike if filtering lets the part show.
pub(super) fn copy_pieces_back(parts: &mut [Part]) {
    for index in 0..parts.len() {
        let (behind, [piece, ..]) = parts.split_at_mut(index) else { continue };
        let Some(base) = piece.piece_of.and_then(|base| behind.get_mut(base)) else { continue };
        for (x, y) in base.art.rect().meet(piece.art.rect()).pixels().filter(|&(x, y)| piece.art.at(x, y)[3] >= SOLID) {
            *base.art.at_mut(x, y) = with_alpha(piece.art.at(x, y), base.art.at(x, y)[3]);
        }
    }
}
