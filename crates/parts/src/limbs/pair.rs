//! Two limbs in one piece of art.
//!
//! Two chains say roughly which limb is where, and a minimum cut then finds the line between them that keeps most to the
//! painted outlines. Where limbs cross, only the one in front has its outlines there, so the cut gives it the crossing.
//! Chains and cut are bettered in turn from several starts, and the pair that costs least in all is kept.

mod line;

use glam::Vec2;
use rayon::prelude::*;
use tronie_layers::{Art, Side};

use self::line::Line;
use super::chain::{Chain, Search, least, miss, thinned};
use super::ink::Ink;
use super::palette;
use super::physique::{Limb, Physique};
use super::shape::Shape;
use super::weights::Weights;
use crate::Part;
use crate::grid::{AROUND, Grid};
use crate::sides::Sides;

pub(super) const SIDES: [Side; 2] = [Side::Right, Side::Left];
/// Chains of each side that are paired in every way, and the pairs that are followed downhill.
const CANDIDATES: usize = 120;
const STARTS: usize = 10;
/// No outline makes up for a shape that costs this much more than the best.
const HOPELESS: f32 = 9.0;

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
    /// The class of each node's colour.
    classes: Vec<usize>,
    /// For each node, the ink between it and each of those [`AROUND`] it.
    inks: Grid<[u8; 8]>,
    /// The cost of one pixel of line, by the strength of the ink there.
    line_costs: [f32; 256],
    weights: Weights,
}

impl<'a> Pair<'a> {
    pub fn new(art: &'a Art, limb: Limb, parts: &[Part], physique: &'a Physique) -> Self {
        let (shape, ink) = (Shape::new(&[art], limb, parts, physique), Ink::of(art, physique.length));
        let (weights, nodes) = (Weights::of(limb), shape.nodes());
        let mut inks = Grid::filled(shape.held.rect, [0; 8]);
        for &(x, y) in &nodes {
            inks[(x, y)] = AROUND.map(|(dx, dy)| ink.between(shape.pixel((x, y)), shape.pixel((x + dx, y + dy))));
        }
        let points = nodes.iter().map(|&node| shape.place(node)).collect();
        let classes = palette::classes(art, nodes.iter().map(|&node| shape.pixel(node)), ink.reach / 2);
        let line_costs = weights.line_costs(physique.length);
        Self { art, physique, limb, shape, ink, nodes, points, classes, inks, line_costs, weights }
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
        least(self.candidates(), 1)[0]
    }

    fn candidates(&self) -> Vec<(f32, Chains)> {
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
        if self.limb == Limb::Leg {
            // Under wide boots a fit draws the knees apart, so straight legs are also tried as they are.
            found.extend(straightened.map(|chains| (self.cost(&searches, &chains, &self.cut(&chains)), chains)));
        }
        let tried = exchanged.into_par_iter().chain(straightened);
        found.par_extend(tried.map(|chains| self.alternate(&searches, chains)));
        let bettered = least(found.clone(), 3).into_par_iter().map(|chains| self.alternate(&searches, chains));
        found.par_extend(bettered);
        found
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
                let cost = |chain: &Chain| search.cost(chain, &own) + self.misplaced(search, chain);
                chains[side] = search.descend(chains[side], steps, cost).1;
            }
            // The two are alike, and the one that shows more of itself tells their width.
            let [right, left] = [0, 1].map(|side| self.radii(&chains[side], &own[side]));
            let usual = searches[0].usual.radii;
            let radius = |at: usize| {
                (right[at].max(left[at]) * 0.95).clamp(usual[at] * 0.65, usual[at] * if at == 0 { 1.0 } else { 1.15 })
            };
            chains.iter_mut().for_each(|chain| chain.radii[..3].copy_from_slice(&[0, 1, 2].map(radius)));
        }
        (self.cost(searches, &chains, &self.cut(&chains)), chains)
    }

    fn cost(&self, searches: &[Search; 2], chains: &Chains, line: &Line) -> f32 {
        let own = |side: usize| {
            searches[side].strain(&chains[side])
                + self.misplaced(&searches[side], &chains[side])
                + self.scored(&chains[side], side, line)
        };
        let unlike = |link: usize| (chains[0].link(link).length() - chains[1].link(link).length()).abs();
        let crossed = |joint: usize| (chains[0].points[joint].x - chains[1].points[joint].x).max(0.0);
        let pose = self.weights.unlike * (0..3).map(unlike).sum::<f32>() + self.weights.crossed * crossed(1);
        line.cost + own(0) + own(1) + pose / self.physique.length
    }

    /// The cost of a chain's leaving its root for the other's art, and of its flanks lying on no art. Two that cross
    /// leave no gap between them where they do.
    fn misplaced(&self, search: &Search, chain: &Chain) -> f32 {
        let places = (0..2).flat_map(|link| (0..5).map(move |tick| (link, (tick as f32 + 0.5) / 5.0)));
        let flanks = places.flat_map(|(link, share)| {
            let (middle, across) = chain.section(link, share);
            [-0.7, 0.0, 0.7].map(|way| middle + across * way)
        });
        let bare =
            |at: Vec2| (0.5 - self.shape.depth(at) / self.shape.step as f32).clamp(0.0, 1.0) * self.shape.bareness(at);
        let astray = ((chain.points[0] - search.usual.root) / search.usual.root_spread).length_squared();
        self.weights.spilled * flanks.map(bare).sum::<f32>() / 30.0 + self.weights.rooted * astray
    }

    /// The cost of ink that runs down the middle of a limb, where it shows. Cuffs and hems run across.
    fn scored(&self, chain: &Chain, side: usize, line: &Line) -> f32 {
        let is_own = |point: Vec2| {
            line.is_left.get(point.x as i32 / self.shape.step, point.y as i32 / self.shape.step) == Some(side == 1)
        };
        let across = |(link, share): (usize, f32)| {
            let (middle, across) = chain.section(link, share);
            let way = across * 0.55;
            if self.shape.depth(middle) < 0.0 || side != line.front && !(is_own(middle - way) && is_own(middle + way)) {
                return None;
            }
            let points = (-6..=6).map(|step| middle + way * (step as f32 / 6.0));
            let inks = points
                .map(|at| self.ink.strength.get(at.x as i32, at.y as i32).filter(|&ink| ink < u8::MAX).unwrap_or(0));
            Some(1.0 - self.line_costs[usize::from(inks.max().unwrap_or(0) / 2)] / self.line_costs[0])
        };
        let places = (0..2).flat_map(|link| (0..12).map(move |tick| (link, (tick as f32 + 0.5) / 12.0)));
        // What is hidden is taken to be like what shows, or hiding a limb would be the way to cheapen it.
        let (sum, count) = places.filter_map(across).fold((0.0, 1e-3), |(sum, count), ink| (sum + ink, count + 1.0));
        self.weights.scored * sum / count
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
}

fn misses(chain: &Chain, points: &[Vec2]) -> Vec<f32> {
    chain.offsets(points).into_iter().map(miss).collect()
}

/// The cost of two limbs' art, when each point goes to the chain that it costs less.
fn shared_miss(one: &[f32], other: &[f32]) -> f32 {
    2.0 * one.iter().zip(other).map(|(a, b)| a.min(*b)).sum::<f32>() / one.len().max(1) as f32
}
