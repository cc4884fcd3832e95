//! A limb as three tapering links, and the search for the one that best explains some art.

use std::f32::consts::TAU;

use glam::Vec2;

use super::physique::{Limb, Proportions};
use super::shape::Shape;

/// The most points of the art that a fit looks at.
const MOST_POINTS: usize = 200;
/// The starts that are followed downhill.
const STARTS: usize = 4;

// Costs are negative logarithms of likelihood. Their weights were fitted on generated figures.
/// Of art that the chain does not cover, and of a chain where there is no art.
const UNCOVERED: f32 = 110.0;
const UNPAINTED: f32 = 30.0;
/// Of art at the limb's edge, beside art a radius beyond it. This keeps the chain in the middle.
const AT_EDGE: f32 = 0.1;
/// How much longer or shorter than usual a link may well be, and how much the two long ones may differ in that.
const LONGER: f32 = 0.08;
const SHORTER: f32 = 0.2;
const UNEQUAL: f32 = 0.1;
/// The length of a fist beside an open hand's, and how far past the wrist it holds, as a share of the forearm.
const FIST: f32 = 0.5;
const PAST_WRIST: f32 = 0.2;

#[derive(Clone, Copy, Debug)]
pub(super) struct Chain {
    /// The root, the two joints, and the middle of the tip's round end.
    pub points: [Vec2; 4],
    pub radii: [f32; 4],
}

impl Chain {
    /// How far each point is from the nearest link, in radii of that link.
    pub fn offsets(&self, points: &[Vec2]) -> Vec<f32> {
        let mut squares = vec![f32::MAX; points.len()];
        for link in 0..3 {
            let (from, way) = (self.points[link], self.points[link + 1] - self.points[link]);
            let (radius, taper) = (self.radii[link], self.radii[link + 1] - self.radii[link]);
            let along = way / way.length_squared().max(1e-3);
            for (square, point) in squares.iter_mut().zip(points) {
                let (x, y) = (point.x - from.x, point.y - from.y);
                let share = (x * along.x + y * along.y).clamp(0.0, 1.0);
                let (x, y, radius) = (x - way.x * share, y - way.y * share, radius + taper * share);
                *square = square.min((x * x + y * y) / (radius * radius));
            }
        }
        squares.iter_mut().for_each(|square| *square = square.sqrt());
        squares
    }

    /// The link that is nearest a point, and how far along it the nearest place is, from 0 to 1.
    pub fn nearest(&self, point: Vec2) -> (usize, f32) {
        let on = |link: usize| {
            let (from, way) = (point - self.points[link], self.link(link));
            let share = (from.dot(way) / way.length_squared().max(1e-3)).clamp(0.0, 1.0);
            (from.distance_squared(way * share), (link, share))
        };
        (1..3).map(on).fold(on(0), |best, next| if next.0 < best.0 { next } else { best }).1
    }

    /// The middle of the limb at a share of a link, and the way from there to its edge.
    pub fn section(&self, link: usize, share: f32) -> (Vec2, Vec2) {
        let radius = self.radii[link] + (self.radii[link + 1] - self.radii[link]) * share;
        (self.points[link] + self.link(link) * share, self.link(link).normalize_or_zero().perp() * radius)
    }

    pub fn link(&self, link: usize) -> Vec2 {
        self.points[link + 1] - self.points[link]
    }
}

/// Evenly, no more points than a fit needs.
pub(super) fn thinned(points: &[Vec2]) -> Vec<Vec2> {
    // The golden ratio picks no pattern out of rows of any length.
    let share = MOST_POINTS as f32 / points.len() as f32;
    let picked =
        points.iter().enumerate().filter(|(index, _)| (*index as f64 * 0.618_033_988_75).fract() < share.into());
    picked.map(|(_, &point)| point).collect()
}

/// The cost of art that lies so many radii from its limb. It levels off, since what a hand holds is no part of it.
#[inline]
pub(super) fn miss(offset: f32) -> f32 {
    let (within, beyond) = (offset.min(1.0), (offset - 1.0).max(0.0));
    UNCOVERED * (AT_EDGE * within * within + beyond * (beyond + 2.0 * AT_EDGE) / (1.0 + beyond * (0.5 + beyond * 0.8)))
}

/// One limb to be found.
#[derive(Clone, Copy)]
pub(super) struct Search<'a> {
    pub shape: &'a Shape,
    pub usual: Proportions,
    /// The points that are already known.
    pub pins: [Option<Vec2>; 3],
    /// Where its hand holds something.
    pub grip: Option<Vec2>,
}

impl<'a> Search<'a> {
    /// For a limb whose mean radius is about `radius`.
    pub fn new(shape: &'a Shape, mut usual: Proportions, radius: f32) -> Self {
        let stoutness = (radius / usual.radii[1]).clamp(0.6, 2.0);
        // Sleeves and trousers widen a limb, but not its hand or foot.
        let powers = [1.0, 1.0, 0.8, 0.4];
        usual.radii = std::array::from_fn(|point| usual.radii[point] * stoutness.powf(powers[point]));
        Self { shape, usual, pins: [None; 3], grip: None }
    }

    /// For an arm whose hand may be closed on something.
    pub fn holding(mut self, grip: Option<Vec2>) -> Self {
        self.grip = grip;
        self.usual.lengths[2] *= if grip.is_some() { FIST } else { 1.0 };
        self
    }

    /// The cost of a fist that is off its grip, and of an upper arm that does not hang, as it does under a weight.
    fn unheld(&self, chain: &Chain, grip: Vec2) -> f32 {
        let off = (chain.points[2] + chain.link(1) * PAST_WRIST).distance(grip) / self.usual.radii[2];
        let hanging = (Vec2::Y + self.usual.outward * 0.4).normalize();
        2.0 * off * off + 25.0 * (1.0 - chain.link(0).normalize_or_zero().dot(hanging))
    }

    /// The cost of a chain's leaving the art, and of its unlikeness to the usual limb.
    pub fn strain(&self, chain: &Chain) -> f32 {
        let Proportions { limb, root, root_spread, lengths, stiffness, .. } = self.usual;
        let mut bare = 0.0;
        for link in 0..3 {
            for share in [0.0, 0.25, 0.5, 0.75, 1.0] {
                let point = chain.points[link] + chain.link(link) * share;
                let radius = chain.radii[link] + (chain.radii[link + 1] - chain.radii[link]) * share;
                let out = (0.7 - self.shape.depth(point) / radius).max(0.0);
                bare += self.shape.bareness(point) * out * out / (1.0 + out * 0.5) / 15.0;
            }
        }
        // A link that points at the viewer may be far shorter than it is, but none is much longer.
        let stretches: [f32; 3] = std::array::from_fn(|link| chain.link(link).length() / lengths[link] - 1.0);
        let stretch = |link: usize| {
            let loose = if link < 2 {
                1.0
            } else if limb == Limb::Leg {
                8.0
            } else {
                1.5
            };
            let off = stretches[link] / loose;
            // What is held is often held out toward the viewer.
            let rarity = if link > 0 && self.grip.is_some() { 0.2 } else { 1.4 };
            if off > 0.0 { (off / LONGER).powi(2) / 2.0 } else { rarity * (off / SHORTER).powi(2).ln_1p() }
        };
        let unequal = ((stretches[0] - stretches[1]) / UNEQUAL).powi(2).ln_1p();
        let bend =
            |link: usize| 1.0 - chain.link(link).normalize_or_zero().dot(chain.link(link + 1).normalize_or_zero());
        let astray = ((chain.points[0] - root) / root_spread).length_squared();
        // No limb folds flat on itself, though a chain that did would fill a wide sleeve.
        let doubled = 40.0 * (bend(0) - 1.6).max(0.0);
        UNPAINTED * bare
            + 2.5 * (astray / 5.0).ln_1p()
            + (0..3).map(stretch).sum::<f32>()
            + self.grip.map_or(unequal, |grip| self.unheld(chain, grip))
            + stiffness[0] * bend(0).sqrt().min(bend(0) * 4.0)
            + stiffness[1] * bend(1)
            + doubled
    }

    pub fn cost(&self, chain: &Chain, points: &[Vec2]) -> f32 {
        self.strain(chain) + chain.offsets(points).into_iter().map(miss).sum::<f32>() / points.len().max(1) as f32
    }

    /// Chains in every direction, the least strained first.
    pub fn starts(&self, count: usize) -> Vec<Chain> {
        let (usual, pins) = (&self.usual, &self.pins);
        let ways = |count: usize| (0..count).map(move |way| Vec2::from_angle(way as f32 * TAU / count as f32));
        let next = |from: Vec2, link: usize| match pins[link + 1] {
            Some(pin) => vec![pin],
            None if link == 1
                && let Some(grip) = self.grip =>
            {
                vec![from + (grip - from) / (1.0 + PAST_WRIST)]
            }
            None => ways(24).flat_map(|way| [1.0, 0.7].map(|share| from + way * share * usual.lengths[link])).collect(),
        };
        let root = pins[0].unwrap_or(usual.root);
        let mut starts = Vec::new();
        for middle in next(root, 0) {
            for end in next(middle, 1) {
                let tip = end + (end - middle).normalize_or(Vec2::Y) * usual.lengths[2];
                let chain = Chain { points: [root, middle, end, tip], radii: usual.radii };
                starts.push((self.strain(&chain), chain));
            }
        }
        least(starts, count)
    }

    /// A compass search, in which a joint moves alone or with all that is beyond it. Steps are in radii.
    pub fn descend(&self, mut chain: Chain, steps: &[f32], cost: impl Fn(&Chain) -> f32) -> (f32, Chain) {
        let mut lowest = cost(&chain);
        for step in steps.iter().map(|step| step * self.usual.radii[1]) {
            for _ in 0..4 {
                let before = lowest;
                for moved in [0..1, 1..2, 2..3, 3..4, 0..2, 1..3, 2..4, 1..4] {
                    let along = chain.link(moved.start.max(1) - 1).normalize_or(Vec2::Y) * step;
                    for way in [along, along.perp()] {
                        for way in [way, -way] {
                            let mut tried = chain;
                            let free = moved.clone().filter(|&point| self.pins.get(point).is_none_or(Option::is_none));
                            free.for_each(|point| tried.points[point] += way);
                            let found = cost(&tried);
                            if found < lowest {
                                (lowest, chain) = (found, tried);
                                break;
                            }
                        }
                    }
                }
                if lowest > before - 0.02 {
                    break;
                }
            }
        }
        (lowest, chain)
    }

    /// The chain that best explains all these points.
    pub fn fit(&self, points: &[Vec2]) -> Chain {
        let points = thinned(points);
        let cost = |chain: &Chain| self.cost(chain, &points);
        let starts = least(self.starts(300).into_iter().map(|chain| (cost(&chain), chain)).collect(), STARTS);
        let rough = least(starts.into_iter().map(|chain| self.descend(chain, &[1.0, 0.4], cost)).collect(), 1);
        self.descend(rough[0], &[0.4, 0.15, 0.06], cost).1
    }
}

/// The cheapest few, in order.
pub(super) fn least<T>(mut priced: Vec<(f32, T)>, count: usize) -> Vec<T> {
    priced.sort_by(|a, b| a.0.total_cmp(&b.0));
    priced.into_iter().take(count).map(|(_, item)| item).collect()
}
