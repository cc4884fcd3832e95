//! Polygons from the points of a file.

use std::f32::consts::{PI, TAU};

use glam::{Vec2, vec2};

use crate::curve::scatter;
use crate::file::part::{DagShape, Dags, Row, entry};

/// The straight pieces in a rounded corner.
const CORNER_STEPS: usize = 5;

/// The points of some rows, placed by `place`. A third number rounds a corner: at 1, from the middles of its sides.
pub(crate) fn rounded(rows: &[Row], is_closed: bool, place: impl Fn(Vec2) -> Vec2) -> Vec<Vec2> {
    let at = |index: usize| place(vec2(rows[index % rows.len()][0].0, rows[index % rows.len()][1].0));
    let mut points = Vec::new();
    for (index, row) in rows.iter().enumerate() {
        let (corner, reach) = (at(index), entry(row, 2, 0.0).clamp(0.0, 1.0) * 0.5);
        if reach == 0.0 || (!is_closed && (index == 0 || index + 1 == rows.len())) {
            points.push(corner);
            continue;
        }
        let (from, to) = (corner.lerp(at(index + rows.len() - 1), reach), corner.lerp(at(index + 1), reach));
        let steps = (0..=CORNER_STEPS).map(|step| step as f32 / CORNER_STEPS as f32);
        points.extend(steps.map(|t| from.lerp(corner, t).lerp(corner.lerp(to, t), t)));
    }
    points.dedup_by(|a, b| a.distance(*b) < 1e-5);
    points
}

/// Each side of a polygon.
pub(crate) fn sides(polygon: &[Vec2]) -> impl Iterator<Item = (Vec2, Vec2)> {
    polygon.iter().copied().zip(polygon.iter().copied().cycle().skip(1))
}

/// An area with holes, on whose left every side has its inside.
#[derive(Clone, Debug)]
pub(crate) struct Outline {
    /// The outer polygon, then the holes.
    pub loops: Vec<Vec<Vec2>>,
    /// It is only the half with x above 0.
    pub is_half: bool,
    /// Sides beyond these are joins and not edges: the x at which a ring closes, and the y of the two poles.
    pub ring_x: f32,
    pub poles_y: [f32; 2],
}

impl Outline {
    pub fn new(mut loops: Vec<Vec<Vec2>>, is_half: bool) -> Self {
        for (index, polygon) in loops.iter_mut().enumerate() {
            if (sides(polygon).map(|(a, b)| a.perp_dot(b)).sum::<f32>() < 0.0) == (index == 0) {
                polygon.reverse();
            }
        }
        Self { loops, is_half, ring_x: f32::INFINITY, poles_y: [f32::NEG_INFINITY, f32::INFINITY] }
    }

    /// The least and greatest corners of the polygon as it is written.
    pub fn bounds(&self) -> (Vec2, Vec2) {
        self.loops[0].iter().fold((Vec2::MAX, Vec2::MIN), |(least, most), point| (least.min(*point), most.max(*point)))
    }

    /// Whether a side is an open edge.
    pub fn is_edge(&self, a: Vec2, b: Vec2) -> bool {
        let both = |test: &dyn Fn(Vec2) -> bool| test(a) && test(b);
        !(both(&|point| self.is_half && point.x.abs() < 1e-5)
            || both(&|point| point.x.abs() > self.ring_x - 1e-4)
            || both(&|point| point.y < self.poles_y[0] + 1e-5 || point.y > self.poles_y[1] - 1e-5))
    }

    /// The distance to the nearest open edge, above 0 inside, with `x_scale` units of y to one of x.
    pub fn depth(&self, point: Vec2, x_scale: f32) -> f32 {
        let x = (if self.is_half { point.x.abs().max(1e-4) } else { point.x })
            .clamp(1e-3 - self.ring_x, self.ring_x - 1e-3);
        let (point, scale) =
            (vec2(x, point.y.clamp(self.poles_y[0] + 1e-4, self.poles_y[1] - 1e-4)), vec2(x_scale, 1.0));
        let edges = self.loops.iter().flat_map(|polygon| sides(polygon)).filter(|(a, b)| self.is_edge(*a, *b));
        let distance =
            edges.map(|(a, b)| distance_to_side(point * scale, a * scale, b * scale)).fold(f32::MAX, f32::min);
        if contains(&self.loops, point) { distance } else { -distance }
    }

    /// Cuts the sides that face down into points, scallops or rags. X is an angle.
    pub fn dag(&mut self, dags: Dags, depth: f32) {
        let cuts_a_dag = if dags.shape == DagShape::Scallops { 4.0 } else { 2.0 };
        let step = TAU / dags.count.0 as f32 / cuts_a_dag;
        let lift = |x: f32| {
            let (cut, phase) = (x / step, (x / step / cuts_a_dag).rem_euclid(1.0));
            let tooth = 1.0 - (2.0 * phase - 1.0).abs();
            match dags.shape {
                DagShape::Points => tooth,
                DagShape::Scallops => 1.0 - (phase * PI).cos().abs(),
                DagShape::Rags => (tooth * 0.7 + 0.15 + 0.35 * scatter(cut.round() as i32)).max(0.0),
            }
        };
        let mut cut = Vec::new();
        let faces_down = |a: Vec2, b: Vec2| b.x > a.x && (b.y - a.y).abs() < (b.x - a.x) * 0.6 && self.is_edge(a, b);
        let mut was_down = sides(&self.loops[0]).last().is_some_and(|(a, b)| faces_down(a, b));
        for (a, b) in sides(&self.loops[0]) {
            let is_down = faces_down(a, b);
            // Corners within the hem give way to the cuts.
            if !(is_down && was_down) {
                cut.push(if is_down || was_down { a + Vec2::Y * lift(a.x) * depth } else { a });
            }
            let first = ((a.x + if was_down { 0.0 } else { step * 0.2 }) / step).ceil() as i32;
            let places = (first..).map(|index| index as f32 * step).take_while(|x| is_down && *x < b.x - 1e-3);
            cut.extend(places.map(|x| a.lerp(b, (x - a.x) / (b.x - a.x)) + Vec2::Y * lift(x) * depth));
            was_down = is_down;
        }
        self.loops[0] = cut;
    }
}

pub(crate) fn distance_to_side(point: Vec2, a: Vec2, b: Vec2) -> f32 {
    let along = ((point - a).dot(b - a) / (b - a).length_squared().max(1e-12)).clamp(0.0, 1.0);
    point.distance(a.lerp(b, along))
}

/// By the even-odd rule.
pub(crate) fn contains(loops: &[Vec<Vec2>], point: Vec2) -> bool {
    let crosses = |(a, b): &(Vec2, Vec2)| {
        (a.y > point.y) != (b.y > point.y) && point.x < a.x + (b.x - a.x) * (point.y - a.y) / (b.y - a.y)
    };
    loops.iter().flat_map(|polygon| sides(polygon)).filter(crosses).count() % 2 == 1
}
