//! Art of the painting that no layer covers.

use tronie_layers::{Art, Rect, Role};

use super::Painting;
use crate::Part;
use crate::color::{HALF, gap};
use crate::grid::{AROUND, Grid};
use crate::islands::{self, Island};
use crate::stack::{self, Owners};

/// A piece larger than this share of the figure is a layer that is missing, and no part could move it rightly.
const LARGEST_SHARE: f32 = 0.15;

/// Fewer pixels than this are the noise of an edge, and would only be light dots on a dark ground.
const SMALLEST: usize = 4;

/// The pieces of the painted figure that are left bare, largest first. The soft edge of a shape is not one.
pub(crate) fn holes(parts: &[Part], owners: &Owners, painting: &Painting) -> Vec<Island> {
    let Some(ground) = painting.plain else { return cracks(owners, painting) };
    let strength =
        |x: i32, y: i32| if painting.rect().contains(x, y) { u32::from(gap(painting.at(x, y), ground)) } else { 0 };
    let is_soft_edge = |x: i32, y: i32| {
        painting.alpha.is_none()
            && AROUND.iter().any(|(dx, dy)| {
                strength(x + dx, y + dy) * 4 > strength(x, y) * 7 && strength(x - dx, y - dy) * 3 < strength(x, y) * 2
            })
    };
    let is_shown = |x: i32, y: i32| {
        let shown = stack::color_at(parts, ground, x, y);
        shown != ground && gap(shown, painting.at(x, y)) < gap(ground, painting.at(x, y)) / 2
    };
    let bare = Grid::from_fn(painting.rect(), |x, y| {
        owners[(x, y)].is_none() && painting.is_art(x, y) && !is_soft_edge(x, y) && !is_shown(x, y)
    });
    islands::find(bare.rect, |at| bare.values[at])
}

/// In a scene, only thin enclosed gaps between two parts, and gaps that the layers had covered, are surely the figure.
fn cracks(owners: &Owners, painting: &Painting) -> Vec<Island> {
    let is_crack = |gap: &Island| {
        let owner = |x: i32, y: i32| owners.get(x, y).flatten();
        let mut beside = gap.pixels().flat_map(|(x, y)| AROUND.map(|(dx, dy)| owner(x + dx, y + dy))).flatten();
        let is_thin = |(x, y): (i32, i32)| {
            AROUND.iter().any(|(dx, dy)| owner(x + dx * painting.unit, y + dy * painting.unit).is_some())
        };
        let is_between =
            gap.pixels().all(is_thin) && beside.next().is_some_and(|first| beside.any(|other| other != first));
        is_between || gap.pixels().filter(|&(x, y)| painting.is_art(x, y)).count() * 2 > gap.area
    };
    islands::find(owners.rect, |at| owners.values[at].is_none()).into_iter().filter(is_crack).collect()
}

/// Gives each hole to the parts round it, by the way of least change in colour. What touches no part becomes a part of
/// its own. Holes that lie within `near` of the parts are left. Returns the pixels recovered.
pub(super) fn recover(parts: &mut Vec<Part>, painting: &Painting, near: i32) -> usize {
    let owners = stack::owners(parts, painting.rect());
    let largest = (owners.values.iter().flatten().count() as f32 * LARGEST_SHARE) as usize;
    let mut gains: Vec<Vec<_>> = vec![Vec::new(); parts.len() + 1];
    for (taker, gap) in pale_gaps(parts, &owners, painting) {
        gains[taker].extend(gap.pixels().map(|(x, y)| ((x, y), painting.at(x, y))));
    }
    for hole in holes(parts, &owners, painting)
        .iter()
        .filter(|hole| hole.area <= largest && (hole.area >= SMALLEST || painting.plain.is_none()))
    {
        let rect = hole.rect.grown(painting.reach * 3).meet(painting.rect());
        let mut takers = Grid::from_fn(rect, |x, y| owners[(x, y)]);
        let is_near = takers.map(|owner| owner.is_some()).grown(near);
        if hole.pixels().all(|at| is_near[at]) {
            continue;
        }
        let is_hole = with_enclosed_art(hole, rect, &owners, painting);
        let way = is_hole.grown(painting.reach);
        let seeds = rect.pixels().filter(|&at| way[at] && owners[at].is_some());
        takers.flood(seeds, |[x, y], [to_x, to_y]| {
            let toll = if is_hole[(to_x, to_y)] { 4 } else { 100 };
            // An arm swings far, so it must be like the hole in its own layer, and not only where it is too wide.
            let arm = owners[(x, y)].map(|owner| &parts[usize::from(owner)]).filter(|part| part.role == Role::Handwear);
            let toll = toll + arm.map_or(0, |arm| 2 * u32::from(gap(arm.art.at(x, y), painting.at(to_x, to_y))));
            way[(to_x, to_y)].then(|| toll + u32::from(gap(painting.at(x, y), painting.at(to_x, to_y))))
        });
        for (x, y) in rect.pixels().filter(|&at| is_hole[at]) {
            // Dust on the ground is not art.
            let taker =
                takers[(x, y)].map(usize::from).or((hole.area > painting.area(12.0).min(40)).then_some(parts.len()));
            taker.into_iter().for_each(|taker| gains[taker].push(((x, y), painting.at(x, y))));
        }
    }
    if !gains[parts.len()].is_empty() {
        parts.push(Part::new("recovered", Role::Unknown, None, Art::default()));
    }
    let mut recovered = 0;
    for (part, gains) in parts.iter_mut().zip(&gains) {
        recovered += gains.iter().filter(|((x, y), _)| part.art.at(*x, *y)[3] < HALF / 4).count();
        part.paint(gains);
    }
    recovered
}

/// A hole with the pale areas that it encloses, unless they are just the ground: white cloth is seldom quite that.
fn with_enclosed_art(hole: &Island, rect: Rect, owners: &Owners, painting: &Painting) -> Grid<bool> {
    let mut is_hole = Grid::filled(rect, false);
    hole.pixels().for_each(|at| is_hole[at] = true);
    let (Some(ground), None) = (painting.plain, &painting.alpha) else { return is_hole };
    // A fine line has gaps at its corners.
    let wall = is_hole.grown(1);
    let is_open = Grid::from_fn(rect, |x, y| !wall[(x, y)] && owners[(x, y)].is_none());
    for area in islands::find(rect, |at| is_open.values[at]) {
        let is_inner = |&(x, y): &(i32, i32)| AROUND.iter().all(|(dx, dy)| is_open.holds(x + dx, y + dy));
        let tinted =
            area.pixels().filter(is_inner).map(|(x, y)| if gap(painting.at(x, y), ground) > 4 { 1 } else { -2 });
        if area.rect.grown(1).meet(rect) == area.rect.grown(1) && tinted.sum::<i64>() > 0 {
            let widened = area.pixels().flat_map(|(x, y)| Rect::at(x, y, 1, 1).grown(1).pixels());
            widened.filter(|&at| owners[at].is_none()).for_each(|at| is_hole[at] = true);
        }
    }
    is_hole
}

/// Small enclosed gaps with no line between them and a part that is as pale as the ground, each with that part. They
/// are more of its cloth.
fn pale_gaps(parts: &[Part], owners: &Owners, painting: &Painting) -> Vec<(usize, Island)> {
    if painting.plain.is_none() || painting.alpha.is_some() {
        return Vec::new();
    }
    let is_bare = Grid::from_fn(owners.rect, |x, y| owners[(x, y)].is_none() && !painting.is_art(x, y));
    let gap_to_ground = |color| gap(color, painting.ground(0, 0));
    let with_taker = |gap: Island| {
        let beside = gap.pixels().flat_map(|(x, y)| AROUND[..4].iter().map(move |(dx, dy)| (x + dx, y + dy)));
        let pale_owner = |(x, y): (i32, i32)| {
            let is_pale = |&owner: &u16| gap_to_ground(parts[usize::from(owner)].art.at(x, y)) < HALF;
            owners.get(x, y)?.filter(|owner| !painting.is_art(x, y) && is_pale(owner))
        };
        let pale: Vec<u16> = beside.filter_map(pale_owner).collect();
        (pale.len().pow(2) > gap.area * 2).then(|| (usize::from(pale[pale.len() / 2]), gap))
    };
    let gaps = islands::find(is_bare.rect, |at| is_bare.values[at]).into_iter();
    gaps.filter(|gap| gap.area < painting.area(60.0)).filter_map(with_taker).collect()
}
