//! One simple outline round all of a picture's art, as Spine needs: islands are bridged and holes are filled.

use std::collections::VecDeque;

use glam::{IVec2, Vec2};

use crate::mask::{Mask, SIDES, distance_to};

/// Cells between the art and its traced outline.
pub(super) const MARGIN: i32 = 2;
/// How far a straight edge may stray from the trace, in cells. What is left of the margin keeps it off the art.
pub(super) const TOLERANCE: f32 = 1.3;

/// One region with no holes that holds the art and its margin. The mask must have room for that, and a cell more.
pub(super) fn region(art: &Mask) -> Mask {
    let mut region = bridged(art);
    for along in [IVec2::X, IVec2::Y] {
        region = region.with(|cell| (-MARGIN..=MARGIN).any(|step| region.has(cell + along * step)));
    }
    while mend_pinches(&mut region) {}
    let outside = region.steps_from(IVec2::ZERO, &SIDES, |cell| !region.has(cell));
    region.with(|cell| region.index(cell).is_some_and(|index| outside[index].is_none()))
}

/// Joins every island to the largest by the way that crosses the fewest empty cells.
fn bridged(art: &Mask) -> Mask {
    let (islands, mut joined) = (art.islands(), art.clone());
    let [main, others @ ..] = &islands[..] else { return joined };
    if others.is_empty() {
        return joined;
    }
    let mut came_from = vec![None; art.size.element_product() as usize];
    let mut queue = VecDeque::from([(main[0], main[0])]);
    while let Some((cell, from)) = queue.pop_front() {
        let Some(index) = art.index(cell).filter(|index| came_from[*index].is_none()) else { continue };
        // A bridge in the margin would leave no room for a margin of its own.
        if cell.min_element() <= MARGIN || (art.size - cell).min_element() <= MARGIN + 1 {
            continue;
        }
        came_from[index] = Some(from);
        for next in SIDES.map(|side| cell + side) {
            if art.has(next) { queue.push_front((next, cell)) } else { queue.push_back((next, cell)) }
        }
    }
    for island in others {
        let mut cell = island[0];
        // Taking each step once stops a later bridge where it meets an earlier one.
        while let Some(from) = art.index(cell).and_then(|index| came_from[index].take()) {
            joined.set(cell);
            cell = from;
        }
    }
    joined
}

/// Fills in where two cells meet only at a corner, since an outline would touch itself there.
fn mend_pinches(region: &mut Mask) -> bool {
    let mut mended = false;
    for cell in region.grid() {
        let square = [cell, cell + IVec2::X, cell + IVec2::ONE, cell + IVec2::Y];
        let [a, b, c, d] = square.map(|cell| region.has(cell));
        if a == c && b == d && a != b {
            square.into_iter().for_each(|cell| region.set(cell));
            mended = true;
        }
    }
    mended
}

/// The corners of the cells round a region, clockwise on the canvas.
pub(super) fn trace(region: &Mask) -> Vec<Vec2> {
    let Some(start) = region.on().next() else { return Vec::new() };
    let (mut corner, mut way, mut corners) = (start, IVec2::X, Vec::new());
    loop {
        corners.push(region.corner(corner));
        corner += way;
        if corner == start {
            return corners;
        }
        let ahead = |side: IVec2| region.has(corner + (way + side - 1) / 2);
        way = match (ahead(-way.perp()), ahead(way.perp())) {
            (true, _) => -way.perp(),
            (false, true) => way,
            (false, false) => way.perp(),
        };
    }
}

/// Some of a trace's corners, with each edge as long as it can be.
pub(super) fn simplify(trace: &[Vec2], tolerance_px: f32, longest_px: f32) -> Vec<Vec2> {
    let at = |index: usize| trace[index % trace.len()];
    let (mut kept, mut from) = (Vec::new(), 0);
    while from < trace.len() {
        kept.push(at(from));
        let fits = |to: &usize| {
            let edge = [at(from), at(*to)];
            edge[0].distance(edge[1]) <= longest_px && (from..*to).all(|i| distance_to(at(i), edge) <= tolerance_px)
        };
        from = (from + 2..=trace.len()).take_while(fits).last().unwrap_or(from + 1);
    }
    kept
}
