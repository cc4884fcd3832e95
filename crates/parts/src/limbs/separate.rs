//! Making two whole limbs of a layer in which they touch.

use tronie_layers::{Art, Blend, Role, Side};

use super::pair::{Chains, Pair, SIDES};
use super::physique::{Limb, Physique};
use super::ribbon::{Hidden, Ribbon};
use crate::Part;
use crate::color::{HALF, luma};
use crate::grid::{AROUND, Grid};
use crate::islands::{self, Island};
use crate::sides::{Halves, Sides};

/// A limb is surely under the other where it lies this many radii inside its own edge.
const DEEP: f32 = 0.5;
/// The least such area for which the limb in front is also behind, in squares of its radius.
const INTERLEAVED: f32 = 0.8;
const SOLID: u8 = 240;

/// A layer that may hold both limbs, with what its author says of it.
pub(crate) struct Merged {
    pub index: usize,
    pub sides: Option<Sides>,
    pub front: Option<Side>,
}

/// The halves of each layer of one kind of limb, or none if they are not two limbs that touch.
pub(crate) fn separate(parts: &[Part], layers: Vec<Merged>, limb: Limb, physique: &Physique) -> Vec<(usize, Halves)> {
    let whole = super::stacked(layers.iter().map(|layer| &parts[layer.index].art));
    let (authored, found) = (layers.iter().find_map(|layer| layer.sides.as_ref()), islands::of_art(&whole, HALF));
    let has_pivot = layers.iter().any(|layer| parts[layer.index].pivot.is_some());
    if authored.is_none() && (has_pivot || !may_be_two(&found, limb, physique)) {
        return Vec::new();
    }
    let pair = Pair::new(&whole, limb, parts, physique);
    let chains = match authored {
        Some(sides) => pair.chains_of(sides),
        None if limb == Limb::Arm && !pair.is_two() => return Vec::new(),
        None => pair.chains(),
    };
    let is_alone = layers.len() == 1;
    let divide = |layer: Merged| {
        let part = &parts[layer.index];
        let own = (!is_alone).then(|| Pair::new(&part.art, limb, parts, physique));
        let pair = own.as_ref().unwrap_or(&pair);
        let (is_authored, sides) = (layer.sides.is_some(), layer.sides.unwrap_or_else(|| pair.sides(&chains)));
        let (sides, chains, line) = if is_authored {
            (sides, chains, 0)
        } else if is_shared(&sides, 12) {
            (sides, chains, pair.ink.reach)
        } else {
            // Legs that stand together, as in dark tights, may have no line between them at all.
            let sides = Some(by_column(&part.art, physique.middle(limb))).filter(|sides| is_shared(sides, 2));
            let sides = sides.filter(|_| limb == Limb::Leg)?;
            let chains = pair.chains_of(&sides);
            (sides, chains, 0)
        };
        Some((layer.index, halves(&part.art, part.role, sides, chains, layer.front, line)))
    };
    layers.into_iter().filter_map(divide).collect()
}

/// Whether neither side has this many times the pixels of the other.
fn is_shared(sides: &Sides, times: usize) -> bool {
    let [right, left] = SIDES.map(|side| sides.values.iter().filter(|&&found| found == Some(side)).count());
    right.min(left) * times > right.max(left)
}

fn by_column(art: &Art, column: f32) -> Sides {
    Grid::from_fn(art.rect(), |x, y| (art.at(x, y)[3] > 0).then_some(SIDES[usize::from(x as f32 >= column)]))
}

/// Whether most of the art is one island, which forks or lies across the middle of the figure.
fn may_be_two(found: &[Island], limb: Limb, physique: &Physique) -> bool {
    let Some(island) = found.first().filter(|first| found.get(1).is_none_or(|next| next.area * 3 < first.area)) else {
        return false;
    };
    let (rect, middle) = (island.rect, physique.middle(limb));
    let reach = (middle - rect.left as f32).min(rect.right as f32 - middle) / rect.width() as f32;
    let narrowest = (island.area / rect.height() as usize / 6) as i32;
    let rows = island.runs.chunk_by(|a, b| a.y == b.y);
    let forked = rows.filter(|row| row.iter().filter(|run| run.right - run.left > narrowest).count() == 2).count();
    match limb {
        Limb::Arm => reach > 0.15,
        Limb::Leg => reach > 0.35 || forked * 8 > rect.height() as usize,
    }
}

/// `line` is how far the limb in front reaches past the cut, to take all of its outline.
fn halves(art: &Art, role: Role, mut sides: Sides, chains: Chains, front: Option<Side>, line: i32) -> Halves {
    let hidden = |sides: &Sides, side: Side| Ribbon::new(art, role, sides, side, chains[side as usize]).hidden();
    let deep = SIDES.map(|side| {
        let deep = hidden(&sides, side).into_iter().filter(|hidden| hidden.deepness > DEEP);
        Grid::marking(&deep.map(|hidden| hidden.at).collect::<Vec<_>>(), 0)
    });
    let [right, left] = deep.each_ref().map(|deep| deep.values.iter().filter(|&&is_deep| is_deep).count());
    let is_authored = front.is_some();
    let front = front.unwrap_or(if right < left { Side::Right } else { Side::Left });
    let (back, radius) = (front.opposite(), chains[front as usize].radii[1]);

    // With folded arms, the hand of the one behind may lie on the one in front.
    let (own, rect) = (&deep[front as usize], art.rect());
    let mut tucked = Grid::filled(rect, false);
    let large = islands::find(own.rect, |at| own.values[at]).into_iter();
    let is_hand = |island: &Island| {
        let [own, other] = [front, back].map(|side| chains[side as usize].nearest(island.centroid().into()));
        role == Role::Handwear
            && other.0 == 2
            && own.0 as f32 + own.1 < 1.3
            && island.area as f32 > radius * radius * INTERLEAVED
    };
    for island in large.filter(|island| !is_authored && is_hand(island)) {
        island.pixels().for_each(|at| tucked[at] = true);
    }
    let is_interleaved = tucked.values.contains(&true);
    let tucked = tucked.grown(if is_interleaved { radius as i32 } else { 0 });
    let over = |at: (i32, i32)| if tucked[at] { back } else { front };
    take_outlines(art, &mut sides, over, line);

    let margin = line.max(2);
    let arts = SIDES.map(|side| {
        let near_other = sides.map(|found| found == Some(side.opposite())).grown(margin);
        let ribbon = Ribbon::new(art, role, &sides, side, chains[side as usize]);
        // Where the art is still translucent, nothing lies under it.
        let is_under = |&Hidden { at, .. }: &Hidden| (side == back || tucked[at]) && art.at(at.0, at.1)[3] >= SOLID;
        let hidden: Vec<Hidden> = ribbon.hidden().into_iter().filter(is_under).collect();
        let (mut half, own) = (art.clone(), sides.map(|found| found == Some(side)));
        // It runs on a little under the other in any case, so that no crack shows.
        let near = own.grown(2);
        half.fade(|x, y| 255 * u8::from(own[(x, y)] || near[(x, y)] && over((x, y)) != side && art.at(x, y)[3] == 255));
        for ((x, y), color) in ribbon.colors(&hidden, &near_other.map(|near| !near)) {
            *half.at_mut(x, y) = Blend::Normal.over(half.at(x, y), color, 1.0);
        }
        drop_loose(&mut half, &own);
        half.trimmed()
    });
    let piece = is_interleaved.then(|| {
        let (mut piece, near) = (art.clone(), tucked.grown(margin));
        piece.fade(|x, y| 255 * u8::from(near[(x, y)] && sides[(x, y)] == Some(back) && art.at(x, y)[3] == 255));
        piece.trimmed()
    });
    Halves { arts, front: Some(front), piece: piece.filter(|piece| !piece.rect().is_empty()) }
}

/// Gives the limb that is over the other the far half of the line between them, up to where it stops growing lighter.
fn take_outlines(art: &Art, sides: &mut Sides, over: impl Fn((i32, i32)) -> Side, line: i32) {
    let mut rim: Vec<_> = art.rect().pixels().filter(|&at| sides[at] == Some(over(at))).collect();
    for ring in 0..line {
        let mut taken = Vec::new();
        for (x, y) in rim {
            for (dx, dy) in &AROUND[..4] {
                let (at, own) = ((x + dx, y + dy), art.at(x + dx, y + dy));
                let is_line = ring == 0 || luma(art.at(at.0 + dx, at.1 + dy)) > luma(own) + 6;
                if own[3] == 255 && is_line && sides[at] != sides[(x, y)] && Some(over(at)) == sides[(x, y)] {
                    sides[at] = sides[(x, y)];
                    taken.push(at);
                }
            }
        }
        rim = taken;
    }
}

/// Clears what was filled in but touches nothing of the limb that shows.
fn drop_loose(half: &mut Art, own: &Grid<bool>) {
    for island in islands::of_art(half, 0).iter().filter(|island| !island.pixels().any(|at| own[at])) {
        island.pixels().for_each(|(x, y)| *half.at_mut(x, y) = [0; 4]);
    }
}
