//! Two limbs in one piece of art.
//!
//! Two chains say roughly which limb is where, and a minimum cut then finds the line between them that keeps most to the
//! painted outlines. Where limbs cross, only the one in front has its outlines there, so the cut gives it the crossing.
//! Chains and cut are bettered in turn from several starts, and the pair that costs least in all is kept.

use glam::Vec2;
use rayon::prelude::*;
use tronie_layers::{Art, Side};

use super::chain::{Chain, Search, least, miss, thinned};
use super::ink::Ink;
use super::physique::{Limb, Physique};
use super::shape::Shape;
use crate::Part;
use crate::color::HALF;
use crate::cut::cut;
use crate::grid::{AROUND, Grid, STEP, pixels};
use crate::sides::Sides;

pub(super) const SIDES: [Side; 2] = [Side::Right, Side::Left];
/// Chains of each side that are paired in every way, and the pairs that are followed downhill.
const CANDIDATES: usize = 120;
const STARTS: usize = 10;
/// No outline makes up for a shape that costs this much more than the best.
const HOPELESS: f32 = 9.0;
/// Whole units of the cut to one of cost.
const UNITS: f32 = 1e4;
const WAVES: usize = 32;

/// Ink of this strength makes a line a third as dear.
const PLAIN_INK: f32 = 45.0;

/// Costs, in the units of a chain's. They were fitted on generated poses.
#[derive(Clone, Copy)]
struct Weights {
    /// Of a line as long as the body that follows no outline.
    uninked: f32,
    /// The share of that which following an outline gains, since one that is left inside a limb is unexplained.
    followed: f32,
    /// The share of it which is left at the edge of the chain in front, the likeliest line where none was painted.
    expected: f32,
    /// Of art that shows although the chain in front covers it.
    covered: f32,
    /// Of each radius by which art is beyond its chain.
    beyond: f32,
    /// Of ink down the whole length of a limb.
    scored: f32,
    /// How much dearer a bend is than in a limb alone. Crossed legs have much the shape of knock-kneed ones.
    stiffer: f32,
}

const ARMS: Weights =
    Weights { uninked: 100.0, followed: 0.12, expected: 0.5, covered: 10.0, beyond: 25.0, scored: 12.0, stiffer: 1.0 };
const LEGS: Weights =
    Weights { uninked: 50.0, followed: 0.22, expected: 0.6, covered: 30.0, beyond: 4.0, scored: 40.0, stiffer: 5.0 };

/// The right limb and the left.
pub(super) type Chains = [Chain; 2];

pub(super) struct Pair<'a> {
    art: &'a Art,
    physique: &'a Physique,
    limb: Limb,
    shape: Shape,
    pub ink: Ink,
    nodes: Vec<(i32, i32)>,
    points: Vec<Vec2>,
    /// For each node, the cost of parting it from each of those [`AROUND`] it.
    partings: Grid<[i32; 8]>,
    /// The cost of one pixel of line, by the strength of the ink there.
    line_costs: [f32; 256],
    weights: Weights,
}

/// A line between the limbs, on the lattice.
struct Line {
    cost: f32,
    is_left: Grid<bool>,
    front: usize,
}

impl<'a> Pair<'a> {
    pub fn new(art: &'a Art, limb: Limb, parts: &[Part], physique: &'a Physique) -> Self {
        let (shape, ink) = (Shape::new(&[art], limb, parts, physique), Ink::of(art, physique.length));
        let weights = if limb == Limb::Arm { ARMS } else { LEGS };
        let line_costs: [f32; 256] = std::array::from_fn(|ink| {
            // A line parts each node on it from about two and a half others.
            (0.06 + (-(ink as f32 / PLAIN_INK).powi(2)).exp()) * weights.uninked / physique.length / 2.4
        });
        let nodes = shape.nodes();
        let mut partings = Grid::filled(shape.held.rect, [0; 8]);
        for &(x, y) in &nodes {
            partings[(x, y)] = AROUND.map(|(dx, dy)| {
                let ink = ink.between(shape.pixel((x, y)), shape.pixel((x + dx, y + dy)));
                let cost = line_costs[usize::from(ink)] * shape.step as f32 * UNITS;
                if shape.held[(x + dx, y + dy)] { cost as i32 } else { 0 }
            });
        }
        let points = nodes.iter().map(|&node| shape.place(node)).collect();
        Self { art, physique, limb, shape, ink, nodes, points, partings, line_costs, weights }
    }

    fn search(&self, side: Side) -> Search<'_> {
        let usual = self.physique.proportions(self.limb, side);
        // Limbs that touch seem thicker than they are by their depth, and thinner by their area.
        let by_depth = self.shape.mean_radius(&self.points);
        let area = self.nodes.len() as f32 * (self.shape.step as f32).powi(2);
        let by_area = area / 4.0 / usual.lengths.iter().sum::<f32>();
        let radius = by_depth.min((by_depth * by_area).sqrt()).min((by_area * 1.2).max(usual.radii[1]));
        let mut search = Search::new(&self.shape, usual, radius);
        search.usual.stiffness[0] *= self.weights.stiffer;
        search
    }

    /// Whether one limb alone would leave much of the art unexplained.
    pub fn is_two(&self) -> bool {
        SIDES.into_iter().all(|side| {
            let offsets = self.search(side).fit(&self.points).offsets(&self.points);
            offsets.iter().filter(|&&offset| offset > 1.6).count() * 8 > offsets.len()
        })
    }

    /// The chains of limbs that are already divided.
    pub fn chains_of(&self, sides: &Sides) -> Chains {
        SIDES.map(|side| {
            let is_own = |(x, y): (i32, i32)| sides.get(x, y) == Some(Some(side));
            let own = self.nodes.iter().filter(|&&node| is_own(self.shape.pixel(node)));
            self.search(side).fit(&own.map(|&node| self.shape.place(node)).collect::<Vec<_>>())
        })
    }

    /// The chains that best explain the art.
    pub fn chains(&self) -> Chains {
        let (searches, sample) = (SIDES.map(|side| self.search(side)), thinned(&self.points));
        let settle = |mut chains: Chains| {
            for side in [0, 1, 0, 1] {
                let other = misses(&chains[1 - side], &sample);
                let cost = |own: &Chain| searches[side].strain(own) + shared_miss(&misses(own, &sample), &other);
                chains[side] = searches[side].descend(chains[side], &[0.7], cost).1;
            }
            let strains = searches[0].strain(&chains[0]) + searches[1].strain(&chains[1]);
            (strains + shared_miss(&misses(&chains[0], &sample), &misses(&chains[1], &sample)), chains)
        };
        let mut rough: Vec<_> = self.starts(&searches, &sample).into_par_iter().map(settle).collect();
        let lowest = rough.iter().fold(f32::MAX, |lowest, (cost, _)| lowest.min(*cost));
        rough.retain(|(cost, _)| *cost <= lowest + HOPELESS);
        let mut found: Vec<_> = rough.into_par_iter().map(|(_, chains)| self.alternate(&searches, chains)).collect();
        // Limbs that meet may either cross or turn back, and no small step leads from the one to the other.
        let best = least(found.clone(), 1)[0];
        let exchanged = [1..4, 2..4, 1..2, 1..3].map(|points| {
            let [mut right, mut left] = best;
            right.points[points.clone()].swap_with_slice(&mut left.points[points]);
            [right, left]
        });
        let straightened = [best, exchanged[1]].map(|chains| {
            chains.map(|mut chain| {
                chain.points[1] = chain.points[0].midpoint(chain.points[2]);
                chain
            })
        });
        let tried = exchanged.into_par_iter().chain(straightened);
        found.par_extend(tried.map(|chains| self.alternate(&searches, chains)));
        let bettered = least(found.clone(), 3).into_par_iter().map(|chains| self.alternate(&searches, chains));
        found.par_extend(bettered);
        least(found, 1)[0]
    }

    /// The pairs of rough chains that cover the art best, no two alike.
    fn starts(&self, searches: &[Search; 2], sample: &[Vec2]) -> Vec<Chains> {
        let [rights, lefts] = searches.each_ref().map(|search| {
            let priced = |chain| (search.strain(&chain) / 2.0, misses(&chain, sample), chain);
            search.starts(CANDIDATES).into_iter().map(priced).collect::<Vec<_>>()
        });
        let pairs = rights.iter().flat_map(|right| lefts.iter().map(move |left| (right, left)));
        let priced =
            pairs.map(|(right, left)| (right.0 + left.0 + shared_miss(&right.1, &left.1), [&right.2, &left.2]));
        let mut starts: Vec<Chains> = Vec::new();
        for pair in least(priced.collect(), usize::MAX) {
            let is_like = |other: &Chains| {
                let is_near = |side: usize, point: usize| {
                    pair[side].points[point].distance(other[side].points[point]) < pair[side].radii[1] * 2.5
                };
                (0..2).all(|side| (1..4).all(|point| is_near(side, point)))
            };
            if !starts.iter().any(is_like) {
                starts.push(pair.map(|chain| *chain));
            }
            if starts.len() == STARTS {
                break;
            }
        }
        starts
    }

    /// Cuts, and fits each chain to its own side of the cut, in turn. Returns the whole cost too.
    fn alternate(&self, searches: &[Search; 2], mut chains: Chains) -> (f32, Chains) {
        for steps in [&[0.7, 0.3][..], &[0.3, 0.12]] {
            let line = self.cut(&chains);
            let own = [false, true].map(|side| {
                let own = self.nodes.iter().zip(&self.points).filter(|(node, _)| line.is_left[**node] == side);
                own.map(|(_, &point)| point).collect::<Vec<Vec2>>()
            });
            for (side, search) in searches.iter().enumerate() {
                let own = thinned(&own[side]);
                let cost = |chain: &Chain| search.cost(chain, &own) + self.scored(chain, side, &line);
                chains[side] = search.descend(chains[side], steps, cost).1;
            }
            // The two are alike, and the one that shows more of itself tells their width.
            let [right, left] = [0, 1].map(|side| self.radii(&chains[side], &own[side]));
            let usual = searches[0].usual.radii;
            let radius = |at: usize| (right[at].max(left[at]) * 0.92).clamp(usual[at] * 0.65, usual[at] * 1.05);
            chains.iter_mut().for_each(|chain| chain.radii[..3].copy_from_slice(&[0, 1, 2].map(radius)));
        }
        let line = self.cut(&chains);
        let own_cost = |side: usize| searches[side].strain(&chains[side]) + self.scored(&chains[side], side, &line);
        (line.cost + own_cost(0) + own_cost(1), chains)
    }

    /// The cost of ink that runs down the middle of a limb, where it shows. Cuffs and hems run across.
    fn scored(&self, chain: &Chain, side: usize, line: &Line) -> f32 {
        let is_own = |point: Vec2| {
            line.is_left.get(point.x as i32 / self.shape.step, point.y as i32 / self.shape.step) == Some(side == 1)
        };
        let across = |(link, share): (usize, f32)| {
            let radius = chain.radii[link] + (chain.radii[link + 1] - chain.radii[link]) * share;
            let (middle, way) = (
                chain.points[link] + chain.link(link) * share,
                chain.link(link).normalize_or_zero().perp() * radius * 0.55,
            );
            if side != line.front && !(is_own(middle - way) && is_own(middle + way)) {
                return 0.0;
            }
            let points = (-6..=6).map(|step| middle + way * (step as f32 / 6.0));
            let inks = points
                .map(|at| self.ink.strength.get(at.x as i32, at.y as i32).filter(|&ink| ink < u8::MAX).unwrap_or(0));
            1.0 - self.line_costs[usize::from(inks.max().unwrap_or(0) / 2)] / self.line_costs[0]
        };
        let places = (0..2).flat_map(|link| (0..12).map(move |tick| (link, (tick as f32 + 0.5) / 12.0)));
        self.weights.scored * places.map(across).sum::<f32>() / 24.0
    }

    /// Half the width of some art about each of a chain's joints, by its area there.
    fn radii(&self, chain: &Chain, points: &[Vec2]) -> [f32; 3] {
        let (mut areas, mut lengths, step) = ([0.0; 4], [1e-3; 4], self.shape.step as f32);
        let add = |sums: &mut [f32; 4], (link, share): (usize, f32), amount: f32| {
            sums[link] += amount * (1.0 - share);
            sums[link + 1] += amount * share;
        };
        let places = points.iter().map(|&point| chain.nearest(point)).filter(|&(link, share)| link > 0 || share > 0.0);
        places.for_each(|place| add(&mut areas, place, step * step));
        for (link, share) in (0..3).flat_map(|link| (0..16).map(move |tick| (link, (tick as f32 + 0.5) / 16.0))) {
            if self.shape.depth(chain.points[link] + chain.link(link) * share) > 0.0 {
                add(&mut lengths, (link, share), chain.link(link).length() / 16.0);
            }
        }
        std::array::from_fn(|joint| areas[joint] / lengths[joint] / 2.0)
    }

    /// The cost of the best line on the lattice with either limb in front, and the nodes that it gives to the left.
    fn cut(&self, chains: &Chains) -> Line {
        let chains = chains.map(|mut chain| {
            if self.limb == Limb::Arm {
                // Fingers spread, and a hand that shows at all is likelier to lie on the other arm than under it.
                chain.points[3] += chain.link(2) * 0.05;
                chain.radii[3] *= 1.3;
            }
            chain
        });
        let offsets = chains.map(|chain| chain.offsets(&self.points));
        let [one, other] = [0, 1].map(|front| {
            // Either hand may lie on the other arm above its forearm, whichever arm is in front.
            let mut cover = chains[front];
            if self.limb == Limb::Arm {
                cover.points[..2].fill(chains[front].points[1] + chains[front].link(1) * 0.35);
            }
            self.cut_with(&offsets, front, &cover.offsets(&self.points))
        });
        if one.cost < other.cost { one } else { other }
    }

    fn cut_with(&self, offsets: &[Vec<f32>; 2], front: usize, cover: &[f32]) -> Line {
        let (weight, Weights { covered, beyond, expected, .. }) = (2.0 * UNITS / self.nodes.len() as f32, self.weights);
        let cost = |side: usize, node: usize| {
            let under = if side == front { 0.0 } else { (1.0 - cover[node]).max(0.0) };
            (miss(offsets[side][node]) + covered * under) * weight
        };
        // Far from both, the nearer still has the better claim.
        let claim =
            |side: usize, node: usize| cost(side, node) + beyond * (offsets[side][node] - 1.0).max(0.0) * weight;
        let band = self.nodes.iter().enumerate().map(|(node, &at)| (at, (claim(0, node) - claim(1, node)) as i32));
        let mut is_left = Grid::filled(self.shape.held.rect, false);
        let mut surprises = Grid::filled(is_left.rect, 1.0);
        for (&node, offset) in self.nodes.iter().zip(&offsets[front]) {
            surprises[node] = (expected + ((offset - 1.0) / 0.4).powi(2)).min(1.0);
        }
        cut(&mut is_left, &band.collect::<Vec<_>>(), WAVES, |(x, y), to| {
            let way = AROUND.iter().position(|&way| way == (to.0 - x, to.1 - y)).unwrap_or(0);
            (self.partings[(x, y)][way] as f32 * surprises[(x, y)].midpoint(surprises[to])) as i32
        });
        let followed = self.line_costs[0] * self.shape.step as f32 * UNITS * self.weights.followed;
        let cost_at = |(node, &(x, y)): (usize, &(i32, i32))| {
            let is_parted = |&way: &usize| {
                let next = (x + AROUND[way].0, y + AROUND[way].1);
                self.shape.held[next] && is_left[next] != is_left[(x, y)]
            };
            let parting = |way: usize| {
                (self.partings[(x, y)][way] as f32 * surprises[(x, y)] - followed) * if way < 4 { 0.5 } else { 0.35 }
            };
            (0..8).filter(is_parted).map(parting).sum::<f32>() + cost(usize::from(is_left[(x, y)]), node)
        };
        Line { cost: self.nodes.iter().enumerate().map(cost_at).sum::<f32>() / UNITS, is_left, front }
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
        let band: Vec<_> = pixels(art.rect()).filter(|&(x, y)| art.at(x, y)[3] > 0).filter(is_near_both).collect();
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

fn misses(chain: &Chain, points: &[Vec2]) -> Vec<f32> {
    chain.offsets(points).into_iter().map(miss).collect()
}

/// The cost of two limbs' art, when each point goes to the chain that it costs less.
fn shared_miss(one: &[f32], other: &[f32]) -> f32 {
    2.0 * one.iter().zip(other).map(|(a, b)| a.min(*b)).sum::<f32>() / one.len().max(1) as f32
}
