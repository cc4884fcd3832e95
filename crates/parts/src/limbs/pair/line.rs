//! The line between two limbs whose chains are known: a minimum cut on the lattice, and then one on the pixels near it.

use super::{Chains, Pair, SIDES};
use crate::color::HALF;
use crate::cut::cut;
use crate::grid::{AROUND, Grid, STEP};
use crate::limbs::Limb;
use crate::limbs::chain::miss;
use crate::limbs::palette::Dress;
use crate::sides::Sides;

/// Whole units of the cut to one of cost.
const UNITS: f32 = 1e4;
const WAVES: usize = 32;

/// Where a node is on a chain.
#[derive(Clone, Copy)]
struct Place {
    /// In radii from it.
    offset: f32,
    /// In links from its root.
    along: f32,
}

/// A line between the limbs, on the lattice.
pub(super) struct Line {
    pub cost: f32,
    pub is_left: Grid<bool>,
    pub front: usize,
}

impl Pair<'_> {
    /// The best line on the lattice with either limb in front.
    pub(super) fn cut(&self, chains: &Chains) -> Line {
        let placed = chains.map(|mut chain| {
            chain.points[3] += chain.link(2) * self.weights.tip_longer;
            chain.radii[3] *= self.weights.tip_wider;
            let places = self.points.iter().map(|&point| chain.nearest(point));
            let places = chain.offsets(&self.points).into_iter().zip(places);
            let place = |(offset, (link, share)): (f32, (usize, f32))| {
                // A cuff or a calf swells a limb on both sides, so the edge that shows tells of the one that does not.
                let (middle, across) = chain.section(link, share);
                let swollen = (self.shape.depth(middle) / across.length().max(1.0) - 1.0).clamp(0.0, 1.0);
                Place { offset: offset / (1.0 + self.weights.swell * swollen), along: link as f32 + share }
            };
            places.map(place).collect()
        });
        let [one, other] = [0, 1].map(|front| self.cut_with(&placed, front));
        if one.cost < other.cost { one } else { other }
    }

    /// `placed` has each node's place on each chain.
    fn cut_with(&self, placed: &[Vec<Place>; 2], front: usize) -> Line {
        let (weight, weights, nodes) = (2.0 * UNITS / self.nodes.len() as f32, self.weights, 0..self.nodes.len());
        // A hand lies on the other arm's elbow and upper arm, whichever forearm is in front.
        let is_hand_over = |side: usize, node: usize| {
            self.limb == Limb::Arm
                && placed[side][node].along > weights.hand_from
                && placed[1 - side][node].along < weights.elbow_to
        };
        let over = |node: usize| if is_hand_over(1 - front, node) { 1 - front } else { front };
        let by_shape = |side: usize, node: usize| {
            let (own, other) = (placed[side][node], placed[1 - side][node]);
            let dearness = match () {
                () if over(node) == side => 0.0,
                () if is_hand_over(1 - side, node) => weights.handled,
                () => weights.covered,
            };
            miss(own.offset) + dearness * (weights.cover_width - other.offset).clamp(0.0, weights.cover_full)
        };
        // Far from both, the nearer still has the better claim.
        let claim = |side: usize, node: usize| {
            by_shape(side, node) + weights.beyond * (placed[side][node].offset - 1.0).max(0.0)
        };
        let dress_of = |side_of: &dyn Fn(usize) -> usize| {
            Dress::of(nodes.clone().map(|node| (self.classes[node], placed[side_of(node)][node].along)))
        };
        let by_color =
            |dress: &Dress, side: usize, node: usize| dress.surprise(self.classes[node], placed[side][node].along);
        let leads: Vec<f32> = nodes.clone().map(|node| claim(0, node) - claim(1, node)).collect();
        let dress = dress_of(&|node| usize::from(leads[node] > 0.0));
        let gain = |node: usize| {
            let lead = leads[node] + weights.colored * (by_color(&dress, 0, node) - by_color(&dress, 1, node));
            (self.nodes[node], (lead * weight) as i32)
        };
        let mut is_left = Grid::filled(self.shape.held.rect, false);
        let mut surprises = Grid::filled(is_left.rect, 1.0f32);
        for (node, &at) in self.nodes.iter().enumerate() {
            surprises[at] = ((placed[over(node)][node].offset - weights.edge) / weights.leeway).powi(2).min(1.0);
        }
        let (unit, uninked) = (self.shape.step as f32 * UNITS, self.line_costs[0]);
        let parting = |from: (i32, i32), way: usize| {
            let to = (from.0 + AROUND[way].0, from.1 + AROUND[way].1);
            let (surprise, cost) = (surprises[from].midpoint(surprises[to]), self.inks[from][way]);
            let share = weights.expected + (1.0 - weights.expected) * surprise;
            let cost = self.line_costs[usize::from(cost)] * share + uninked * weights.astray * surprise;
            if self.shape.held[to] { cost * unit } else { 0.0 }
        };
        cut(&mut is_left, &nodes.clone().map(gain).collect::<Vec<_>>(), WAVES, |(x, y), to| {
            parting((x, y), AROUND.iter().position(|&way| way == (to.0 - x, to.1 - y)).unwrap_or(0)) as i32
        });
        let side_of = |node: usize| usize::from(is_left[self.nodes[node]]);
        let (dress, followed) = (dress_of(&side_of), uninked * unit * weights.followed);
        let cost_at = |node: usize| {
            let ((x, y), side) = (self.nodes[node], side_of(node));
            let is_parted = |&way: &usize| {
                let next = (x + AROUND[way].0, y + AROUND[way].1);
                self.shape.held[next] && is_left[next] != is_left[(x, y)]
            };
            let parting = |way: usize| (parting((x, y), way) - followed) * if way < 4 { 0.5 } else { 0.35 };
            let own = by_shape(side, node) + weights.dressed * by_color(&dress, side, node);
            (0..8).filter(is_parted).map(parting).sum::<f32>() * weights.lined + own * weight
        };
        Line { cost: nodes.clone().map(cost_at).sum::<f32>() / UNITS, is_left, front }
    }

    /// The side of each pixel: the lattice's, with the line between them moved onto the outline.
    pub fn sides(&self, chains: &Chains) -> Sides {
        let (art, step, coarse) = (self.art, self.shape.step, self.cut(chains).is_left);
        let [to_right, to_left] = [false, true].map(|side| {
            Grid::from_fn(coarse.rect, |x, y| self.shape.held[(x, y)] && coarse[(x, y)] == side).distances(|own| own)
        });
        let node = |x: i32, y: i32| (x.div_euclid(step), y.div_euclid(step));
        let mut is_left = Grid::from_fn(art.rect(), |x, y| to_left[node(x, y)] < to_right[node(x, y)]);
        let is_solid = |(x, y): (i32, i32)| art.at(x, y)[3] > HALF;
        let is_near_both = |&(x, y): &(i32, i32)| to_left[node(x, y)].max(to_right[node(x, y)]) <= 8;
        let band: Vec<_> = art.rect().pixels().filter(|&(x, y)| art.at(x, y)[3] > 0).filter(is_near_both).collect();
        let pull = (self.line_costs[0] * UNITS * 0.15 / step as f32).max(1.0) as i32;
        let band: Vec<_> = band.into_iter().map(|at| (at, if is_left[at] { pull } else { -pull })).collect();
        cut(&mut is_left, &band, WAVES, |from, to| {
            let ink = self.ink.strength[from].midpoint(self.ink.strength[to]);
            // The darkest of the line is cheapest, however plain all of it is.
            let cost = self.line_costs[usize::from(ink)] + self.line_costs[0] * f32::from(255 - ink) / 1000.0;
            if is_solid(from) && is_solid(to) { (cost * UNITS) as i32 } else { pull }
        });
        // A scrap of outline that is cut off from its side is the other's, and so is the soft edge beside that.
        let thick = [false, true].map(|side| {
            let own = Grid::from_fn(art.rect(), |x, y| is_solid((x, y)) && is_left[(x, y)] == side);
            own.map(|own| !own).grown(self.ink.reach / 2).distances(|is_near_edge| !is_near_edge)
        });
        let side = |at: (i32, i32)| {
            let (own, near) = (usize::from(is_left[at]), (self.ink.reach as u16 / 2 + 2) * STEP);
            SIDES[if thick[own][at] > near && thick[1 - own][at] < thick[own][at] { 1 - own } else { own }]
        };
        Grid::from_fn(art.rect(), |x, y| (art.at(x, y)[3] > 0).then(|| side((x, y))))
    }
}
