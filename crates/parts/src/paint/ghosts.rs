//! Taking from each part what the painting has left on it of its neighbours.
//!
//! Near an edge, a part may keep only colours that its own layer has thereabouts. What the painting then has and the
//! parts lack, such as the tip of a lock or its shadow, is lifted onto the part in front, and so moves with that.

use rayon::prelude::*;
use tronie_layers::{Art, Role};

use super::{Painting, skin};
use crate::color::{HALF, difference, gap, luma, unmix, with_alpha};
use crate::grid::{AROUND, Grid, STEP};
use crate::{Part, islands, stack};

/// How far a colour at an edge may be from those of the layer.
const TOLERANCE: f32 = 9.0;
/// A layer's lines are blurred, so the painting's are up to this much stronger.
const SHARPER: f32 = 1.7;
/// A smaller difference from the painting is left.
const UNSEEN: u8 = 5;
/// Light on the skin that is this much brighter than the rest falls through a gap in the hair.
const SUNLIT: i32 = 16;
/// Colours closer than this are of one flat area.
const FLAT: u8 = 40;
/// What is lifted is opaque when it differs from what it lies on by this much.
const OPAQUE: f32 = 130.0;

/// `layers` has each part's art from before it took the painting's outlines and pixels.
pub(super) fn clear(parts: &mut [Part], layers: &[Art], painting: &Painting) {
    // For each pixel, the last part that is mostly opaque there, counted from 1.
    let mut fronts = Grid::filled(painting.rect(), 0u16);
    for (index, part) in parts.iter().enumerate().filter(|(_, part)| part.is_plain()) {
        let least = if part.role == Role::Eyebrow { HALF / 8 } else { HALF / 2 };
        let held = part.art.rect().pixels().zip(&part.art.picture.pixels).filter(|(_, pixel)| pixel[3] > least);
        held.for_each(|(at, _)| fronts[at] = index as u16 + 1);
    }
    // A piece's edge may lie in the midst of its own part.
    let kin: Vec<usize> = parts.iter().enumerate().map(|(index, part)| part.piece_of.unwrap_or(index)).collect();
    let roles: Vec<Role> = parts.iter().map(|part| part.role).collect();
    let cover_of = |index: usize, x: i32, y: i32| {
        usize::from(fronts.get(x, y)?).checked_sub(1).filter(|&front| front > index && kin[front] != kin[index])
    };
    let plain = parts.par_iter_mut().zip(layers).enumerate().filter(|(_, (part, _))| part.is_plain());
    plain.for_each(|(index, (part, layer))| {
        let covers = Grid::from_fn(part.art.rect(), |x, y| cover_of(index, x, y).map(|front| roles[front]));
        keep_own_colors(part, layer, &covers.distances(|cover| cover.is_some()), painting);
        if part.role == Role::Face {
            skin::clear(&mut part.art, layer, &covers, painting);
        }
    });
    let shown = stack::bounds(parts).pixels().filter(|&at| fronts[at] > 0).collect::<Vec<_>>();
    let mend = |&(x, y): &(i32, i32)| mend(parts, usize::from(fronts[(x, y)] - 1), (x, y), &cover_of, painting);
    let mut mends = vec![Vec::new(); parts.len()];
    for (index, at, color) in shown.par_iter().with_min_len(1024).filter_map(mend).collect::<Vec<_>>() {
        mends[index].push((at, color));
    }
    parts.par_iter_mut().zip(mends).for_each(|(part, mends)| part.paint(&attached(&part.art, mends)));
}

type Pixel = ((i32, i32), [u8; 4]);

/// Without those that would be crumbs beside the art.
fn attached(art: &Art, mut mends: Vec<Pixel>) -> Vec<Pixel> {
    let mut is_kept = Grid::marking(&mends.iter().map(|(at, _)| *at).collect::<Vec<_>>(), 0);
    let touches = |(x, y): (i32, i32)| AROUND[..4].iter().any(|(dx, dy)| art.at(x + dx, y + dy)[3] > HALF / 2);
    for island in islands::find(is_kept.rect, |at| is_kept.values[at]) {
        let is_attached = island.pixels().any(touches);
        island.pixels().for_each(|(x, y)| is_kept[(x, y)] = is_attached && island.area > 3 || art.at(x, y)[3] > 0);
    }
    mends.retain(|(at, _)| is_kept[*at]);
    mends
}

#[derive(Clone, Copy, PartialEq)]
enum Place {
    Inside,
    /// It may be darker than anything in the layer.
    Outline,
    /// A line there is most likely the outline of what is in front.
    BesideCover,
}

fn keep_own_colors(part: &mut Part, layer: &Art, to_cover: &Grid<u16>, painting: &Painting) {
    let (rect, reach) = (part.art.rect(), f32::from(painting.reach as u16 * STEP));
    let to_rim = Grid::of_art(&part.art.within(rect.grown(1)), |pixel| pixel[3] < HALF).distances(|is_out| is_out);
    let is_feature = part.role.is_feature() && part.role != Role::Eyebrow;
    for ((x, y), pixel) in rect.pixels().zip(&mut part.art.picture.pixels).filter(|(_, pixel)| pixel[3] > 0) {
        let (cover, rim) = (f32::from(to_cover[(x, y)]) / reach, f32::from(to_rim[(x, y)]) / reach);
        // An eye is all edges, and is repainted more freely than anything else.
        let freedom = (cover - 1.2).min(if is_feature { f32::MAX } else { rim * 1.5 - 1.2 }).max(0.0);
        let tolerance = TOLERANCE * if is_feature { 3.0 } else { cover.clamp(0.3, 1.0) } + freedom * freedom * 60.0;
        if tolerance < 255.0 && (layer.at(x, y)[3] == 0 || f32::from(gap(*pixel, layer.at(x, y))) > tolerance) {
            let place = match () {
                () if is_feature || cover > 0.8 && rim > 1.0 => Place::Inside,
                () if cover > 0.8 && part.role != Role::Eyebrow => Place::Outline,
                () => Place::BesideCover,
            };
            *pixel = nearest_own(layer, (x, y), *pixel, place, painting).map_or(*pixel, |own| {
                let off = difference(*pixel, own);
                let kept = (tolerance / f32::from(gap(*pixel, own)).max(1.0)).min(1.0);
                with_alpha(std::array::from_fn(|c| (f32::from(own[c]) + off[c % 3] * kept + 0.5) as u8), pixel[3])
            });
        }
    }
}

/// The mix of the layer's colours round a pixel that is most like a colour.
fn nearest_own(layer: &Art, (x, y): (i32, i32), color: [u8; 4], place: Place, painting: &Painting) -> Option<[u8; 4]> {
    let rings = [0, painting.unit, painting.reach + painting.unit].into_iter();
    let rings = rings.take(if place == Place::BesideCover && layer.at(x, y)[3] > HALF { 2 } else { 3 });
    let near = rings
        .flat_map(|ring| AROUND.iter().take(if ring == 0 { 1 } else { 8 }).map(move |(dx, dy)| (dx * ring, dy * ring)));
    let near = near.map(|(dx, dy)| layer.at(x + dx, y + dy)).filter(|own| own[3] > HALF / 2);
    let from = near.clone().next()?;
    let toward = |from: [u8; 4], to: [u8; 4], share: f32| -> [u8; 4] {
        std::array::from_fn(|c| (f32::from(from[c]) + (f32::from(to[c]) - f32::from(from[c])) * share + 0.5) as u8)
    };
    let mixes = near.map(|to| {
        let to = if luma(to) < luma(from) && place != Place::BesideCover { toward(from, to, SHARPER) } else { to };
        toward(from, to, unmix(color, from, to).0)
    });
    let best = mixes.min_by_key(|&mix| gap(mix, color))?;
    Some(if place == Place::Outline { toward(best, [0; 4], unmix(color, best, [0; 4]).0) } else { best })
}

/// A pixel of one part that would bring the stack back to the painting, if it has left that.
fn mend(
    parts: &[Part],
    index: usize,
    (x, y): (i32, i32),
    cover_of: &impl Fn(usize, i32, i32) -> Option<usize>,
    painting: &Painting,
) -> Option<(usize, (i32, i32), [u8; 4])> {
    let (painted, own) = (painting.at(x, y), parts[index].art.at(x, y));
    if own[3] == 255 && gap(own, painted) <= UNSEEN {
        return None;
    }
    let stacked = |parts: &[Part]| stack::color_at(parts, painting.ground(x, y), x, y);
    let whole = stacked(parts);
    let is_tinted = parts[index..].iter().any(|part| part.shown && !part.is_plain() && part.art.at(x, y)[3] > 0);
    if gap(whole, painted) <= UNSEEN || is_tinted {
        return None;
    }
    // A rim that had taken the colour of what is behind it lets that through instead.
    let is_rim = AROUND.iter().any(|(dx, dy)| parts[index].art.at(x + dx, y + dy)[3] < HALF);
    let (share, off) = unmix(painted, stacked(&parts[..index]), own);
    let is_backed = painting.plain.is_some() || parts[..index].iter().any(|part| part.art.at(x, y)[3] > HALF);
    if is_rim && is_backed && share * 255.0 < f32::from(own[3]) && off * 2.0 < f32::from(gap(whole, painted)) {
        return Some((index, (x, y), with_alpha(own, (share * 255.0) as u8)));
    }
    let is_skin = parts[index].role == Role::Face;
    let farthest = if is_skin { skin::farthest(&parts[index].art, painting) } else { painting.reach * 2 };
    let takes = |&front: &usize| parts[front].role != Role::Irides;
    let mut rings = (1..=farthest)
        .step_by(painting.unit as usize)
        .flat_map(|ring| AROUND.map(|(dx, dy)| (ring, x + dx * ring, y + dy * ring)));
    let (_, front, beside) = rings.find_map(|(ring, x, y)| {
        let front = cover_of(index, x, y).filter(takes)?;
        (ring <= if parts[front].role == Role::Eyebrow { painting.unit } else { painting.reach * 3 }
            || !parts[front].role.is_feature())
        .then(|| (ring, front, parts[front].art.at(x, y)))
    })?;
    // The lines of hair are its own, even beside a lash or a lock.
    let (role, front_role) = (parts[index].role, parts[front].role);
    if front_role == Role::Eyebrow || front_role.is_feature() && !is_skin && !role.is_feature() {
        return None;
    }
    // Light beside an edge is the halo of sharpening, unless it is the colour of the part itself.
    let under = stacked(&parts[..front]);
    let (share, off) = unmix(painted, under, beside);
    let is_own = share > 0.15 && gap(beside, under) > 40 && off * 3.0 < f32::from(gap(painted, under));
    // Where a part has lines of its own, as a beard has, what it lacks is more of them.
    let mut around =
        AROUND.iter().map(|(dx, dy)| parts[index].art.at(x + dx * painting.reach, y + dy * painting.reach));
    let is_flat = around.all(|color| color[3] > HALF && gap(color, own) < FLAT);
    let lighter = luma(painted) - luma(whole);
    (is_own && !is_rim && !front_role.is_feature()
        || is_flat && role != Role::BackHair && (lighter < 0 || is_skin && lighter > SUNLIT))
        .then(|| (front, (x, y), lifted(painted, under, parts[front].art.at(x, y)[3])))
}

/// A sheer colour, of at least some alpha, that gives `painted` when it lies on `under`.
fn lifted(painted: [u8; 4], under: [u8; 4], least: u8) -> [u8; 4] {
    let off = difference(painted, under);
    let room = |c: usize| if off[c] < 0.0 { f32::from(under[c]).clamp(1.0, OPAQUE) } else { OPAQUE * 0.6 };
    let alpha = (0..3).map(|c| off[c].abs() / room(c)).fold(f32::from(least.max(1)) / 255.0, f32::max).min(1.0);
    let [r, g, b] = [0, 1, 2].map(|c| (f32::from(under[c]) + off[c] / alpha + 0.5) as u8);
    [r, g, b, (alpha * 255.0).round() as u8]
}
