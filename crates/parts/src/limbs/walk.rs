//! The shortest ways from a shoulder through the art, keeping to its middle.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::ops::Range;

use glam::Vec2;
use tronie_layers::Art;

use super::shape::Shape;
use crate::color::HALF;
use crate::grid::{AROUND, Grid};

pub(super) type Node = (i32, i32);

/// A step costs double at this depth in the art, as a share of the body's length.
const SHALLOW: f32 = 0.03;
/// Art that is thinner than this share of the body, such as a bowstring, leads nowhere.
const THREAD: f32 = 0.005;
/// Within the one share of the body from the root, so does art that is shallower than the other.
const SHOULDER: f32 = 0.11;
const TOUCH: f32 = 0.014;

pub(super) struct Walk<'a> {
    shape: &'a Shape,
    /// For each node that is reached, the one before it and the length of the way in pixels.
    steps: Grid<Option<(Node, f32)>>,
}

impl<'a> Walk<'a> {
    pub fn from(root: Node, shape: &'a Shape, art: &Art, body_length: f32) -> Self {
        let thread = (THREAD * body_length).max(1.0) as i32;
        let is_solid = |node: Node| {
            let (x, y) = shape.pixel(node);
            let holds = |dx: i32, dy: i32| art.at(x + dx * thread, y + dy * thread)[3] > HALF;
            // A shoulder is thick, so what only touches it there is not joined to it.
            let (at, root) = (shape.place(node), shape.place(root));
            let only_touches = at.distance(root) < SHOULDER * body_length && shape.depth(at) < TOUCH * body_length;
            shape.held.holds(node.0, node.1)
                && !only_touches
                && (holds(1, 0) || holds(-1, 0))
                && (holds(0, 1) || holds(0, -1))
        };
        let mut steps = Grid::filled(shape.held.rect, None::<(Node, f32)>);
        let mut waiting = BinaryHeap::from([Reverse((0u32, root, root))]);
        while let Some(Reverse((spent, node, before))) = waiting.pop() {
            if steps[node].is_some() {
                continue;
            }
            let at = shape.place(node);
            let so_far = steps[before].map_or(0.0, |(_, length)| length);
            steps[node] = Some((before, so_far + at.distance(shape.place(before))));
            for next in AROUND.map(|(dx, dy)| (node.0 + dx, node.1 + dy)).into_iter().filter(|&next| is_solid(next)) {
                let (to, step) = (shape.place(next), shape.step as f32);
                let toll = 1.0 + SHALLOW * body_length / shape.depth(to).max(step / 2.0);
                waiting.push(Reverse((spent + (at.distance(to) / step * toll * 16.0) as u32, next, node)));
            }
        }
        Self { shape, steps }
    }

    pub fn length(&self, node: Node) -> Option<f32> {
        self.steps[node].map(|(_, length)| length)
    }

    fn back_from(&self, end: Node) -> impl Iterator<Item = Node> {
        let before = |&node: &Node| self.steps[node].map(|(before, _)| before).filter(|&before| before != node);
        std::iter::successors(Some(end), before)
    }

    /// Of the paths that leave the one to `end` within a range of its length, the one that goes on furthest, and how many
    /// steps the two share.
    pub fn longest_branch(&self, end: Node, within: Range<f32>) -> Option<(usize, Vec<(Vec2, f32)>)> {
        let trunk = Grid::marking(&self.back_from(end).collect::<Vec<_>>(), 0);
        let branch = |node: Node| {
            let fork = self.back_from(node).find(|&(x, y)| trunk.holds(x, y))?;
            let (from, to) = (self.length(fork)?, self.length(node)?);
            // One that runs beside the trunk is only the other edge of the same art.
            let apart = |on: Node| self.shape.place(on).distance(self.shape.place(node));
            within.contains(&from).then(|| (self.back_from(end).map(apart).fold(to - from, f32::min), fork, node))
        };
        let (_, fork, node) = self.shape.nodes().into_iter().filter_map(branch).max_by(|a, b| a.0.total_cmp(&b.0))?;
        Some((self.back_from(fork).count() - 1, self.path(node)))
    }

    /// The places from the root to a node, each with the length of the way to it.
    pub fn path(&self, end: Node) -> Vec<(Vec2, f32)> {
        let mut path: Vec<_> =
            self.back_from(end).filter_map(|node| Some((self.shape.place(node), self.length(node)?))).collect();
        path.reverse();
        path
    }
}
