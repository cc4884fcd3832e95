//! Scraps that a part has taken from the painting where it meets others. They pass at rest, and float off in motion.

use rayon::prelude::*;
use tronie_layers::{Art, Blend, Role};

use super::Painting;
use crate::color::{HALF, gap, luma};
use crate::grid::{AROUND, Grid};
use crate::islands::{self, Island};
use crate::{Part, Rect};

/// The largest scrap, on a figure 1000 tall.
const LARGEST: f32 = 45.0;
/// A colour that is this far from all of an arm's nearby is another part's, or the ground's.
const FOREIGN: u8 = 70;

/// `layers` has each part's art from before it took the painting's outlines and pixels.
pub(super) fn sweep(parts: &mut [Part], layers: &[Art], painting: &Painting) {
    let of_part = |(index, layer): (usize, &Art)| {
        let mut found = if is_swept(&parts[index]) { crumbs(parts, index, layer, painting) } else { Vec::new() };
        if parts[index].role == Role::Handwear && parts[index].is_plain() {
            found.extend(burrs(&parts[index].art, painting));
        }
        found
    };
    let found: Vec<Vec<Island>> = layers.par_iter().enumerate().map(of_part).collect();
    for (index, scraps) in found.iter().enumerate() {
        scraps.iter().flat_map(Island::pixels).for_each(|at| hand_over(parts, index, at, painting));
    }
    for lash in 0..parts.len() {
        for hair in lash + 1..parts.len() {
            if parts[lash].role == Role::Eyelash && parts[hair].role == Role::FrontHair && is_swept(&parts[hair]) {
                return_lash(parts, lash, hair, &layers[hair], painting);
            }
        }
    }
}

/// The rim of a lock that crosses a lash takes the lash's dark, which would stay behind as specks when the eye shuts.
/// There the lock keeps its layer's own rim, and the lash takes what that leaves bare.
fn return_lash(parts: &mut [Part], lash: usize, hair: usize, layer: &Art, painting: &Painting) {
    let rect = parts[lash].art.rect().grown(painting.reach * 2).meet(parts[hair].art.rect());
    let near_lash = Grid::from_fn(rect, |x, y| parts[lash].art.at(x, y)[3] > HALF).grown(painting.reach);
    let rim = Grid::from_fn(rect, |x, y| layer.at(x, y)[3] <= HALF).grown(painting.unit + 1);
    for (x, y) in rect.pixels().filter(|&at| near_lash[at] && rim[at]) {
        let (taken, own) = (parts[hair].art.at(x, y), layer.at(x, y));
        if taken[3] > 0 && (own[3] < taken[3] || luma(taken) < luma(own)) {
            let color = Blend::Normal.over(parts[lash].art.at(x, y), taken, 1.0);
            parts[lash].paint(&[((x, y), color)]);
            *parts[hair].art.at_mut(x, y) = own;
        }
    }
}

fn is_swept(part: &Part) -> bool {
    part.is_plain() && !part.role.is_feature() && part.role != Role::Face
}

/// Takes a pixel from a part. It goes to one that it lies on or beside, and with none it stays if it is on the figure.
fn hand_over(parts: &mut [Part], index: usize, (x, y): (i32, i32), painting: &Painting) {
    let color = std::mem::take(parts[index].art.at_mut(x, y));
    let is_within = |reach: i32, other: usize| {
        let holds = |(dx, dy): &(i32, i32)| parts[other].art.at(x + dx * reach, y + dy * reach)[3] > HALF;
        // An arm swings far, so it takes nothing beyond its own rim.
        let is_near = if parts[other].role == Role::Handwear {
            parts[other].art.at(x, y)[3] > 0
        } else {
            AROUND.iter().any(holds)
        };
        other != index && is_swept(&parts[other]) && is_near
    };
    let farthest = if parts[index].role == Role::Handwear { painting.reach * 4 } else { painting.unit };
    let others = (0..index).rev().chain(index + 1..parts.len());
    let Some(other) = (0..=farthest).find_map(|reach| others.clone().find(|&other| is_within(reach, other))) else {
        if painting.is_art(x, y) {
            *parts[index].art.at_mut(x, y) = color;
        }
        return;
    };
    let own = parts[other].art.at(x, y);
    if other < index && painting.plain.is_some() && !painting.is_art(x, y) && own[3] < HALF {
        return;
    }
    let (under, over) = if other < index { (own, color) } else { (color, own) };
    parts[other].paint(&[((x, y), Blend::Normal.over(under, over, 1.0))]);
}

/// The pixels that lie deeper than `reach` in some art, and the pieces of it that are too thin to be near those.
fn thin(art: &Art, reach: i32) -> (Grid<bool>, Vec<Island>) {
    let rect = art.rect().grown(1);
    let core = Grid::from_fn(rect, |x, y| art.at(x, y)[3] <= HALF).grown(reach).map(|is_near_edge| !is_near_edge);
    let body = core.grown(reach + 1);
    let is_thin = Grid::from_fn(rect, |x, y| art.at(x, y)[3] > 0 && !body[(x, y)]);
    (core, islands::find(rect, |at| is_thin.values[at]))
}

fn is_mostly(island: &Island, holds: impl Fn(i32, i32) -> bool) -> bool {
    island.pixels().filter(|&(x, y)| holds(x, y)).count() * 5 > island.area * 3
}

/// Loose bits, and spurs that the layer did not have, along what is in front. In a scene any loose bit is one.
fn crumbs(parts: &[Part], index: usize, layer: &Art, painting: &Painting) -> Vec<Island> {
    let (core, mut found) = thin(&parts[index].art, painting.unit);
    let near_body = core.grown(painting.unit + 2);
    let is_covered =
        |x: i32, y: i32| parts[index + 1..].iter().any(|part| part.is_plain() && part.art.at(x, y)[3] > HALF);
    let is_near_cover = |x: i32, y: i32| {
        is_covered(x, y) || AROUND.iter().any(|(dx, dy)| is_covered(x + dx * painting.reach, y + dy * painting.reach))
    };
    found.retain(|island| {
        let is_loose = !island.pixels().any(|at| near_body[at]);
        let is_added = || is_mostly(island, |x, y| layer.at(x, y)[3] <= HALF);
        island.area <= painting.area(LARGEST)
            && (is_loose && painting.plain.is_none() || (is_loose || is_added()) && is_mostly(island, is_near_cover))
    });
    // A part that is all thin, such as a chain, has no body to be loose from.
    if core.values.contains(&true) { found } else { Vec::new() }
}

/// What sticks out of an arm in a colour that the arm does not have there.
fn burrs(art: &Art, painting: &Painting) -> Vec<Island> {
    let (core, mut found) = thin(art, painting.reach + 1);
    let is_foreign = |x: i32, y: i32| {
        let around = Rect::at(x, y, 1, 1).grown(painting.reach * 4).pixels().filter(|&(x, y)| core.holds(x, y));
        let least = around.map(|(u, v)| gap(art.at(u, v), art.at(x, y))).min();
        // Its own outline is darker, so only what is lighter is surely not its own.
        least > Some(FOREIGN) && luma(art.at(x, y)) > i32::from(HALF)
    };
    found.retain(|island| {
        island.area <= painting.area(LARGEST)
            && island.pixels().filter(|&(x, y)| is_foreign(x, y)).count() * 3 > island.area
    });
    found
}
