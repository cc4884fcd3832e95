//! A control cage of quads, and its subdivision (Catmull and Clark, 1978), which carries skin weights along.

use std::collections::HashMap;

use glam::{Vec2, Vec3};

use crate::part::Part;
use crate::skeleton::Hold;

#[derive(Default)]
pub struct Cage {
    pub positions: Vec<Vec3>,
    holds: Vec<Hold>,
    /// Anticlockwise from outside.
    quads: Vec<[usize; 4]>,
}

impl Cage {
    pub fn vertex(&mut self, position: Vec3, hold: Hold) -> usize {
        self.positions.push(position);
        self.holds.push(hold);
        self.positions.len() - 1
    }

    pub fn quad(&mut self, corners: [usize; 4]) {
        self.quads.push(corners);
    }

    /// Joins two loops that run anticlockwise as seen from beyond `to`, leaving out the quads that `is_open` names.
    pub fn join_except(&mut self, from: &[usize], to: &[usize], is_open: impl Fn(usize) -> bool) {
        for i in (0..from.len()).filter(|&i| !is_open(i)) {
            let next = (i + 1) % from.len();
            self.quad([from[i], from[next], to[next], to[i]]);
        }
    }

    /// Adds a loop beyond `from` and joins the two.
    pub fn extrude(&mut self, from: &[usize], hold: Hold, position_at: impl Fn(usize) -> Vec3) -> Vec<usize> {
        let to: Vec<_> = (0..from.len()).map(|i| self.vertex(position_at(i), hold)).collect();
        self.join_except(from, &to, |_| false);
        to
    }

    /// Closes a last loop with a ladder of quads.
    pub fn cap(&mut self, ring: &[usize]) {
        let last = ring.len() - 1;
        (0..last / 2).for_each(|i| self.quad([ring[i], ring[i + 1], ring[last - i - 1], ring[last - i]]));
    }

    /// Runs `build`, and turns its quads over if it modelled a reflection.
    pub fn on_side(&mut self, side: f32, build: impl FnOnce(&mut Self)) {
        let first = self.quads.len();
        build(self);
        if side < 0.0 {
            self.quads[first..].iter_mut().for_each(|quad| quad.swap(1, 3));
        }
    }

    /// The smooth surface, and its open edge in order from the cage's vertex `start`. That edge's vertices stay put.
    pub fn subdivide(&self, start: usize) -> (Part, Vec<u32>) {
        let mut part = Part::default();
        let middles: Vec<Vec3> =
            self.quads.iter().map(|q| q.iter().map(|&i| self.positions[i]).sum::<Vec3>() / 4.0).collect();
        let mut quad_of = HashMap::with_capacity(4 * self.quads.len());
        let mut around = vec![(Vec3::ZERO, 0.0_f32); self.positions.len()];
        for (q, quad) in self.quads.iter().enumerate() {
            for i in 0..4 {
                let (from, to) = (quad[i], quad[(i + 1) % 4]);
                quad_of.insert((from, to), q);
                around[from] = (around[from].0 + middles[q] + self.positions[to], around[from].1 + 1.0);
            }
        }
        let open: HashMap<_, _> =
            quad_of.keys().filter(|(a, b)| !quad_of.contains_key(&(*b, *a))).map(|&(a, b)| (b, a)).collect();

        let mut add = |position, hold| {
            part.holds.push(hold);
            part.vertex(position, Vec2::splat(0.5))
        };
        let corners: Vec<_> = (0..self.positions.len())
            .map(|i| {
                let (position, (sum, count)) = (self.positions[i], around[i]);
                let smoothed = (sum / count + position * (count - 2.0)) / count;
                (count > 0.0).then(|| add(if open.contains_key(&i) { position } else { smoothed }, self.holds[i]))
            })
            .collect();
        let mut edges = HashMap::with_capacity(2 * self.quads.len());
        let mut quads = Vec::new();
        for (q, quad) in self.quads.iter().enumerate() {
            let middle = add(middles[q], Hold::blend(quad.map(|i| (self.holds[i], 1.0))));
            let sides = [0, 1, 2, 3].map(|i| {
                let (a, b) = (quad[i], quad[(i + 1) % 4]);
                *edges.entry((a.min(b), a.max(b))).or_insert_with(|| {
                    let halfway = self.positions[a].midpoint(self.positions[b]);
                    let beside = quad_of.get(&(b, a)).map_or(halfway, |&other| middles[q].midpoint(middles[other]));
                    add(halfway.midpoint(beside), self.holds[a].toward(self.holds[b], 0.5))
                })
            });
            quads.extend((0..4).filter_map(|i| Some([corners[quad[i]]?, sides[i], middle, sides[(i + 3) % 4]])));
        }
        quads.into_iter().for_each(|quad| part.quad(quad));

        let walk = std::iter::successors(Some(start), |from| Some(open[from])).take(open.len());
        let edge = walk.flat_map(|a| [corners[a], Some(edges[&(a.min(open[&a]), a.max(open[&a]))])]).flatten();
        (part, edge.collect())
    }
}
