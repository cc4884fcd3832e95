//! Places where the painting shows a layer through one that is in front of it.
//!
//! Where that is much, as with a desk before a body that is before its chair, the layer behind gets a second piece in
//! front. Where it is little, the layer in front has pixels too many, and loses them.

use std::collections::BTreeMap;

use tronie_layers::{Art, Rect, Role};

use super::Painting;
use super::evidence::{self, ABSENT, DOUBT, Misfit};
use crate::color::{HALF, SOLID, gap};
use crate::grid::{AROUND, Grid, STEP, bounds};
use crate::islands::{self, Island};
use crate::sides::Settled;
use crate::stack::{self, Owners};
use crate::{Part, order};

/// The least area that is worth a piece of its own, on a figure 1000 tall.
const PIECE_AREA: f32 = 60.0;
/// How far a piece goes on past what it must cover, as a share of the figure, so that it still covers in motion.
const PIECE_MARGIN: f32 = 0.06;
/// The least mean lead in misfit that overturns the order.
const SURE_LEAD: usize = 20;
/// How far a sure area is carried on, as a share of the figure, and the most change of colour on the way.
const SPREAD: f32 = 0.015;
const ALIKE: u8 = 28;

pub(super) fn split(parts: &mut Vec<Part>, misfits: &[Misfit], settled: &Settled, painting: &Painting) {
    let mut owners = stack::owners(parts, painting.rect());
    let best = evidence::best(misfits, painting.rect());
    let shown_through: Vec<Vec<Island>> =
        (0..parts.len()).map(|index| shown_through(parts, index, misfits, &best, settled, &owners, painting)).collect();
    let fronts = owners.clone();
    for (index, islands) in shown_through.iter().enumerate() {
        islands.iter().flat_map(Island::pixels).for_each(|at| owners[at] = Some(index as u16));
    }
    let mut added = Vec::new();
    for (index, islands) in shown_through.iter().enumerate() {
        let is_whole = parts[index].role == Role::Face || parts[index].role.is_feature();
        let mut by_front: BTreeMap<usize, Vec<(i32, i32)>> = BTreeMap::new();
        for at in islands.iter().flat_map(Island::pixels).filter(|&at| owners[at] == Some(index as u16)) {
            by_front.entry(fronts[at].map_or(index, usize::from)).or_default().push(at);
        }
        by_front.remove(&index);
        if is_whole || by_front.values().map(Vec::len).sum::<usize>() < painting.area(PIECE_AREA) {
            by_front.values().flatten().for_each(|&at| erase(&mut parts[index + 1..], at));
            continue;
        }
        for (level, covers) in levels(parts, index, by_front, &owners, painting) {
            added.push((level, piece(&parts[index], index, level, &covers, &owners, painting)));
        }
    }
    for (_, piece) in &added {
        // Two copies of one soft edge would add up to a hard one.
        let base = &mut parts[piece.piece_of.unwrap_or_default()].art;
        let depth =
            Grid::of_art(&base.within(piece.art.rect().grown(1)), |pixel| pixel[3] < SOLID).distances(|soft| soft);
        let rim = painting.reach as u16 * STEP;
        base.fade(|x, y| if piece.art.at(x, y)[3] > 0 && depth[(x, y)] <= rim { 0 } else { 255 });
    }
    stack::insert(parts, added);
    erase_over_ground(parts, painting);
}

fn erase(parts: &mut [Part], (x, y): (i32, i32)) {
    for part in parts.iter_mut().filter(|part| part.is_plain() && part.art.rect().contains(x, y)) {
        *part.art.at_mut(x, y) = [0; 4];
    }
}

/// The areas where the painting shows a part although another is in front of it.
fn shown_through(
    parts: &[Part],
    index: usize,
    misfits: &[Misfit],
    best: &Grid<(u8, u16)>,
    settled: &Settled,
    owners: &Owners,
    painting: &Painting,
) -> Vec<Island> {
    let (own, role) = (&misfits[index], parts[index].role);
    // Two layers of hair, or of one eye, are too alike to tell apart by colour.
    let may_cover = |front: &Part| {
        let is_settled = order::is_always_before(front.role, role) && front.role != Role::Face && role != Role::Face;
        !(is_settled || front.role.is_feature() && (role.is_feature() || role == Role::Face))
    };
    let may_cover: Vec<bool> =
        parts.iter().map(|front| may_cover(front) && !settled.holds(front, &parts[index])).collect();
    let lead = |x: i32, y: i32| {
        let front = usize::from(owners.get(x, y)??);
        let own = own.get(x, y).filter(|&own| own != ABSENT && front > index && may_cover[front])?;
        Some(misfits[front][(x, y)].saturating_sub(own))
    };
    let wins = Grid::from_fn(own.rect, |x, y| {
        own[(x, y)] != ABSENT && own[(x, y)] <= best[(x, y)].0.saturating_add(DOUBT / 2) && lead(x, y) > Some(DOUBT)
    });
    // Slivers along an edge are the edge being a little off, which is mended later.
    let is_thick =
        |&(x, y): &(i32, i32)| AROUND.iter().all(|(dx, dy)| wins.holds(x + dx * painting.unit, y + dy * painting.unit));
    // A detail that the layer in front merely lacks lies in the midst of both layers.
    let meets_an_edge = |(x, y): (i32, i32)| {
        AROUND[..4].iter().any(|(dx, dy)| lead(x + dx * painting.reach, y + dy * painting.reach).is_none())
    };
    // Where two parts of the body meet they have one colour, and a slight lead there is only their drift.
    let least_lead = if order::is_often_split(role) { SURE_LEAD / 2 } else { SURE_LEAD };
    let is_likely = |island: &Island| {
        let mean = |value: &dyn Fn(i32, i32) -> u8| {
            island.pixels().map(|(x, y)| usize::from(value(x, y))).sum::<usize>() / island.area
        };
        let (lead, thick) = (mean(&|x, y| lead(x, y).unwrap_or(0)), island.pixels().filter(is_thick).count());
        // A slight lead needs more of a body.
        let least_thick = if lead >= SURE_LEAD {
            painting.area(3.0).max(island.area / 20)
        } else {
            painting.area(20.0).max(island.area / 3)
        };
        thick >= least_thick && lead >= least_lead.max(mean(&|x, y| own[(x, y)]) * 3 / 8)
    };
    let likely = islands::find(wins.rect, |at| wins.values[at]).into_iter().filter(is_likely);
    let (mut sure, inner): (Vec<Island>, Vec<Island>) =
        likely.partition(|island| island.area > painting.area(1000.0) || island.pixels().any(meets_an_edge));
    // The lines of one thing, such as a bow, divide it into several areas.
    let joins =
        |island: &Island| sure.iter().any(|other| !other.rect.grown(painting.reach * 2).meet(island.rect).is_empty());
    let joined: Vec<Island> = inner.into_iter().filter(joins).collect();
    sure.extend(joined);
    let rect = sure.iter().fold(Rect::default(), |rect, island| rect.join(island.rect));
    let spread = if order::is_often_split(role) { (painting.figure_size * SPREAD) as i32 } else { 0 };
    let rect = rect.grown(spread + painting.reach * 2 + 2);
    let mut area = Grid::filled(rect, false);
    sure.iter().flat_map(Island::pixels).for_each(|at| area[at] = true);
    let may_show = |x: i32, y: i32| lead(x, y).is_some() && own[(x, y)] <= best[(x, y)].0.saturating_add(DOUBT * 2);
    spread_to_outline(&mut area, &parts[index].art, spread, may_show, painting);
    // Lines and marks inside an area fit neither layer well, and go with it.
    let mut area = area.closed(painting.reach);
    let gaps = islands::find(rect, |at| !area.values[at]);
    let is_unsure = |gap: &&Island| {
        let against = |(x, y)| lead(x, y).is_some() && own[(x, y)] > best[(x, y)].0.saturating_add(SURE_LEAD as u8);
        gap.rect.grown(1).meet(rect) == gap.rect.grown(1)
            && gap.pixels().filter(|&at| against(at)).count() * 4 < gap.area
    };
    gaps.iter().filter(is_unsure).flat_map(Island::pixels).for_each(|at| area[at] = true);
    let area = Grid::from_fn(rect, |x, y| area[(x, y)] && lead(x, y).is_some());
    islands::find(rect, |at| area.values[at])
}

/// Carries an area on as far as both the layer and the painting stay as they are inside it. Where a thing lies on another
/// of nearly its colour, only some of it is sure.
fn spread_to_outline(
    area: &mut Grid<bool>,
    art: &Art,
    most: i32,
    may_show: impl Fn(i32, i32) -> bool,
    painting: &Painting,
) {
    let is_inner =
        |&(x, y): &(i32, i32)| AROUND.iter().all(|(dx, dy)| area.holds(x + dx * painting.unit, y + dy * painting.unit));
    let mut ring: Vec<_> = area.rect.pixels().filter(|at| area[*at] && is_inner(at)).map(|at| (at, at)).collect();
    let mut reached = Grid::filled(area.rect, false);
    ring.iter().for_each(|&(at, _)| reached[at] = true);
    for _ in 0..most {
        let mut next = Vec::new();
        for ((x, y), seed) in ring {
            for (x, y) in AROUND[..4].iter().map(|(dx, dy)| (x + dx, y + dy)) {
                let is_alike = |picture: &Art| gap(picture.at(x, y), picture.at(seed.0, seed.1)) < ALIKE;
                if reached.get(x, y) == Some(false) && may_show(x, y) && is_alike(art) && is_alike(&painting.art) {
                    reached[(x, y)] = true;
                    next.push(((x, y), seed));
                }
            }
        }
        ring = next;
    }
    if most > 0 {
        let outlined = reached.grown(painting.unit + 1);
        area.values.iter_mut().zip(outlined.values).for_each(|(held, outlined)| *held |= outlined);
    }
}

/// The pieces that a part needs: the index that each goes in front of, and the pixels that it must cover. One piece
/// serves for several layers unless it would need a hole where one of them lies on it.
fn levels(
    parts: &[Part],
    index: usize,
    by_front: BTreeMap<usize, Vec<(i32, i32)>>,
    owners: &Owners,
    painting: &Painting,
) -> Vec<(usize, Vec<(i32, i32)>)> {
    let mut levels: Vec<(usize, Vec<(i32, i32)>)> = Vec::new();
    for (front, covers) in by_front {
        let needs_hole = |(level, covered): &(usize, Vec<(i32, i32)>)| {
            let lies_on_both = |x: i32, y: i32| {
                owners.get(x, y).flatten().is_some_and(|owner| (level + 1..=front).contains(&usize::from(owner)))
                    && [index, *level].iter().all(|&under| parts[under].art.at(x, y)[3] > HALF)
            };
            let beside =
                covered.iter().filter(|(x, y)| AROUND[..4].iter().any(|(dx, dy)| lies_on_both(x + dx, y + dy)));
            beside.count() as f32 > painting.figure_size / 100.0
        };
        match levels.last_mut() {
            Some(last) if !needs_hole(last) => {
                last.0 = front;
                last.1.extend(covers);
            }
            _ => levels.push((front, covers)),
        }
    }
    levels
}

/// The art that is joined more closely to what a piece must cover than to what it must not.
fn piece(base: &Part, index: usize, level: usize, covers: &[(i32, i32)], owners: &Owners, painting: &Painting) -> Part {
    let margin = (painting.figure_size * PIECE_MARGIN) as i32;
    let rect = bounds(covers.iter().copied());
    let mut art = base.art.within(rect.grown(margin).meet(base.art.rect()));
    let mut musts = Grid::from_fn(art.rect(), |x, y| {
        let is_between = owners[(x, y)].is_some_and(|owner| (index + 1..=level).contains(&usize::from(owner)));
        (is_between && art.at(x, y)[3] > HALF).then_some(false)
    });
    covers.iter().for_each(|&at| musts[at] = Some(true));
    let near = musts.map(|must| must == Some(true)).grown(margin);
    let is_free = |x: i32, y: i32| musts.get(x, y) == Some(None);
    let seeds = art
        .rect()
        .pixels()
        .filter(|&(x, y)| !is_free(x, y) && AROUND[..4].iter().any(|(dx, dy)| is_free(x + dx, y + dy)));
    let seeds: Vec<_> = seeds.collect();
    musts.flood(seeds.into_iter(), |[x, y], [to_x, to_y]| {
        let edge = u32::from(gap(art.at(x, y), art.at(to_x, to_y)));
        (near[(to_x, to_y)] && art.at(to_x, to_y)[3] > 0).then_some(2 + edge * edge / 16)
    });
    art.fade(|x, y| 255 * u8::from(musts[(x, y)] == Some(true)));
    Part { piece_of: Some(index), ..base.with_art(format!("{} front", base.name), art.trimmed()) }
}

/// Takes away what layers have invented where the painting has bare ground.
fn erase_over_ground(parts: &mut [Part], painting: &Painting) {
    let Some(ground) = painting.plain else { return };
    let (rect, owners) = (stack::bounds(parts), stack::owners(parts, painting.rect()));
    let is_invented = Grid::from_fn(rect, |x, y| {
        owners[(x, y)].is_some_and(|owner| match &painting.alpha {
            Some(alpha) => alpha[(x, y)] == 0,
            None => gap(painting.at(x, y), ground) <= DOUBT && gap(parts[usize::from(owner)].art.at(x, y), ground) > 48,
        })
    });
    let is_bare = |x: i32, y: i32| owners.get(x, y).flatten().is_none();
    for island in islands::find(rect, |at| is_invented.values[at]) {
        // A white highlight is not a gap, so a gap must open onto the ground.
        let opens = island.pixels().any(|(x, y)| AROUND.iter().any(|(dx, dy)| is_bare(x + dx, y + dy)));
        if opens || painting.alpha.is_some() {
            island.pixels().for_each(|at| erase(parts, at));
        }
    }
}
