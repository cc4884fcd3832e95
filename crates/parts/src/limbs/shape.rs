//! The art of limbs on a coarse lattice, whose size does not grow with the picture's.

use glam::Vec2;
use tronie_layers::{Art, Rect, Role};

use super::physique::{Limb, Physique};
use crate::Part;
use crate::color::HALF;
use crate::grid::{Grid, STEP};

/// Nodes along the body's length.
const NODES: f32 = 130.0;
/// The most nodes along the art, which may be far larger than its figure says.
const MOST_NODES: u32 = 260;
/// Nodes round the art, within which the way back to it is known.
const MARGIN: i32 = 6;

pub(super) struct Shape {
    /// Pixels from one node to the next.
    pub step: i32,
    pub held: Grid<bool>,
    /// How far inside the art each node is, in pixels. It is negative outside.
    depths: Grid<f32>,
    /// How unlikely it is that a limb is there although its art is not, from 0 to 1.
    bareness: Grid<f32>,
    space: Rect,
}

impl Shape {
    /// The shape of some arts together, among the parts that may hide the rest of their limb.
    pub fn new(arts: &[&Art], limb: Limb, parts: &[Part], physique: &Physique) -> Self {
        let rect = arts.iter().fold(Rect::default(), |rect, art| rect.join(art.rect()));
        let step = ((physique.length / NODES) as u32).max(rect.width().max(rect.height()) / MOST_NODES).max(1) as i32;
        let [left, top, right, bottom] = [rect.left, rect.top, rect.right, rect.bottom].map(|at| at.div_euclid(step));
        let nodes = Rect { left, top, right: right + 1, bottom: bottom + 1 }.grown(MARGIN);
        let holds = |art: &Art, x: i32, y: i32| art.at(x * step + step / 2, y * step + step / 2)[3] > HALF;
        let held = Grid::from_fn(nodes, |x, y| arts.iter().any(|art| holds(art, x, y)));
        let (inward, outward) = (held.distances(|held| !held), held.distances(|held| held));
        let depths = Grid::from_fn(nodes, |x, y| {
            let nodes = (f32::from(inward[(x, y)]) - f32::from(outward[(x, y)])) / f32::from(STEP);
            (nodes - nodes.signum() / 2.0) * step as f32
        });
        // A model paints an arm whole, but often ends a leg a little way under its skirt.
        // Where a row shows the legs, clothes there are no excuse for a leg that leaves them.
        let top = nodes.rows().rev().skip_while(|&y| !held.row(y).contains(&true));
        let top = top.take_while(|&y| held.row(y).contains(&true)).last().unwrap_or(nodes.bottom);
        let under = |part: &Part, y: i32| match limb {
            Limb::Arm => 0.4,
            Limb::Leg if y > top + MARGIN && part.role != Role::Objects => 0.8,
            Limb::Leg => 0.04,
        };
        let hides = |part: &&Part| part.shown && matches!(part.role, Role::Topwear | Role::Bottomwear | Role::Objects);
        let covers: Vec<&Part> = parts.iter().filter(hides).collect();
        let bareness = Grid::from_fn(nodes.grown(NODES as i32 / 2), |x, y| {
            covers.iter().filter(|part| holds(&part.art, x, y)).map(|part| under(part, y)).fold(1.0, f32::min)
        });
        Self { step, held, depths, bareness, space: physique.space }
    }

    /// The pixel of a node.
    pub fn pixel(&self, (x, y): (i32, i32)) -> (i32, i32) {
        (x * self.step + self.step / 2, y * self.step + self.step / 2)
    }

    pub fn place(&self, node: (i32, i32)) -> Vec2 {
        let (x, y) = self.pixel(node);
        Vec2::new(x as f32, y as f32) + 0.5
    }

    /// The nodes that are on the art.
    pub fn nodes(&self) -> Vec<(i32, i32)> {
        self.held.rect.pixels().filter(|&node| self.held[node]).collect()
    }

    /// How far inside the art a point is.
    pub fn depth(&self, point: Vec2) -> f32 {
        let (at, rect) = ((point - self.place((0, 0))) / self.step as f32, self.depths.rect);
        let least = Vec2::new(rect.left as f32, rect.top as f32);
        let within = at.clamp(least, Vec2::new(rect.right as f32, rect.bottom as f32) - 1.01);
        let whole = (within - least).as_ivec2();
        let (share, (x, y)) = (within - least - whole.as_vec2(), (whole.x + rect.left, whole.y + rect.top));
        let row = |y| self.depths[(x, y)] * (1.0 - share.x) + self.depths[(x + 1, y)] * share.x;
        row(y) * (1.0 - share.y) + row(y + 1) * share.y - at.distance(within) * self.step as f32
    }

    pub fn bareness(&self, point: Vec2) -> f32 {
        let (x, y) = (point.x as i32, point.y as i32);
        if self.space.contains(x, y) { self.bareness.get(x / self.step, y / self.step).unwrap_or(1.0) } else { 0.0 }
    }

    /// Half the width of a band whose points lie as deep as these do.
    pub fn mean_radius(&self, points: &[Vec2]) -> f32 {
        2.0 * points.iter().map(|&point| self.depth(point)).sum::<f32>() / points.len().max(1) as f32
    }
}
