//! The mesh: one sheet of columns and rows, whose rows follow the margins and the crease.
//!
//! From the bottom, the rows cross the cheek and the lower lid, the opening, the upper lid, and then the hood, brow
//! and forehead. Past the corners the rows of the opening have no height. Shape and colour are functions of the true
//! distance from the margins, so nothing shows along that seam.

use std::f32::consts::PI;

use glam::{Vec2, Vec3};
use rayon::prelude::*;

use super::creases::Creases;
use super::relief::Section;
use super::{Anatomy, Tissue};
use crate::math::{ease, mix};

const OUTSIDE_COLUMNS: usize = 42;
const INSIDE_COLUMNS: usize = 124;
pub const COLUMNS: usize = INSIDE_COLUMNS + 2 * OUTSIDE_COLUMNS;
pub const LOWER_ROW: usize = 50;
pub const UPPER_ROW: usize = LOWER_ROW + 34;
pub const CREASE_ROW: usize = UPPER_ROW + 25;
pub const ROWS: usize = CREASE_ROW + 51;
/// How far the sheet reaches past the corners, below the lower margin and above the crease.
const REACH_MM: f32 = 40.0;

/// One of the two lids.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lid {
    Lower,
    Upper,
}

/// A place on the sheet, as seen from the front.
#[derive(Clone, Copy, Debug, Default)]
pub struct Place {
    pub at: Vec2,
    /// From the nearest margin: negative in the opening.
    pub margin_mm: f32,
    /// The direction in which that grows.
    pub outward: Vec2,
    /// From the crease: negative below it.
    pub crease_mm: f32,
    /// Where this skin is at rest. Skin that is then under the fold carries on from the lid.
    pub rest: Vec2,
    /// The same across the lines that follow the lids.
    pub flow_mm: f32,
    pub creases: Creases,
}

impl Place {
    /// 1 on the upper lid and 0 on the lower, and a half where they meet past the corners.
    pub fn upperness(&self) -> f32 {
        ease(self.outward.y, -0.6, 0.6)
    }
}

/// A vertex.
#[derive(Clone, Copy, Debug, Default)]
pub struct Node {
    pub position: Vec3,
    pub place: Place,
    pub tissue: Tissue,
}

/// The posed sheet, a column at a time.
pub struct Grid {
    pub xs: [f32; COLUMNS],
    pub nodes: Vec<Node>,
}

/// From 0 to [`REACH_MM`] in steps that start at `first` and grow, slowly through the first centimetre.
fn widening(step: usize, steps: usize, first: f32) -> f32 {
    let t = step as f32 / steps as f32;
    let near = first * step as f32 + 15.0 * t.powf(2.4);
    near + (REACH_MM - 15.0 - first * steps as f32) * t.powi(10)
}

/// From 0 to 1 in steps that are finest at both ends.
fn crowded(step: usize, steps: usize) -> f32 {
    let t = step as f32 / steps as f32;
    mix(t, 0.5 - 0.5 * (t * PI).cos(), 0.85)
}

/// The offset from the nearest point of a line, found by walking from a segment that is near it.
fn from_line(line: &[Vec2], at: Vec2, segment: &mut usize) -> Vec2 {
    let offset = |segment: usize| {
        let (start, run) = (line[segment], line[segment + 1] - line[segment]);
        at - start - run * ((at - start).dot(run) / run.length_squared()).clamp(0.0, 1.0)
    };
    let mut best = offset(*segment);
    for step in [1, -1] {
        while let Some(next) = segment.checked_add_signed(step).filter(|next| next + 1 < line.len()) {
            let tried = offset(next);
            if tried.length_squared() > best.length_squared() {
                break;
            }
            (best, *segment) = (tried, next);
        }
    }
    best
}

impl Grid {
    pub fn new(anatomy: &Anatomy<'_>) -> Self {
        let [inner, outer] = anatomy.margins.rest.corners();
        let xs: [f32; COLUMNS] = std::array::from_fn(|column| match column.checked_sub(OUTSIDE_COLUMNS) {
            None => inner - widening(OUTSIDE_COLUMNS - column, OUTSIDE_COLUMNS, 0.04),
            Some(step) if step < INSIDE_COLUMNS => mix(inner, outer, crowded(step, INSIDE_COLUMNS - 1)),
            Some(step) => outer + widening(step + 1 - INSIDE_COLUMNS, OUTSIDE_COLUMNS, 0.04),
        });
        let inside = &xs[OUTSIDE_COLUMNS..][..INSIDE_COLUMNS];
        let lines =
            [0, 1].map(|lid| inside.iter().map(|&x| Vec2::new(x, anatomy.margins.lids(x)[lid])).collect::<Vec<_>>());
        let steps: [f32; ROWS] = std::array::from_fn(|row| match row {
            ..LOWER_ROW => widening(LOWER_ROW - row, LOWER_ROW, 0.05),
            LOWER_ROW..UPPER_ROW => crowded(row - LOWER_ROW, UPPER_ROW - LOWER_ROW),
            UPPER_ROW..CREASE_ROW => crowded(row - UPPER_ROW, CREASE_ROW - UPPER_ROW),
            _ => widening(row - CREASE_ROW, ROWS - 1 - CREASE_ROW, 0.03),
        });
        let mut nodes = vec![Node::default(); COLUMNS * ROWS];
        nodes.par_chunks_mut(ROWS).enumerate().for_each(|(column, nodes)| {
            let section = Section::new(anatomy, xs[column]);
            let mut segments = [column.saturating_sub(OUTSIDE_COLUMNS).min(INSIDE_COLUMNS - 2); 2];
            for row in (0..LOWER_ROW).rev().chain(LOWER_ROW..ROWS) {
                let mut place = section.place(row, steps[row]);
                if row == LOWER_ROW || row == UPPER_ROW {
                    segments.fill(column.saturating_sub(OUTSIDE_COLUMNS).min(INSIDE_COLUMNS - 2));
                }
                let open = (LOWER_ROW..=UPPER_ROW).contains(&row) && (inner..=outer).contains(&place.at.x);
                let lid = usize::from(row > LOWER_ROW.midpoint(UPPER_ROW));
                let offset = from_line(&lines[lid], place.at, &mut segments[lid]);
                place.margin_mm = if open { -offset.length() } else { offset.length() };
                place.outward = if open { section.outward[lid] } else { offset.normalize_or(section.outward[lid]) };
                let wet = open && row != LOWER_ROW && row != UPPER_ROW;
                place.creases = if wet { Creases::default() } else { section.creases(&place) };
                let tissue = section.tissue(&place, wet);
                nodes[row] = Node { position: place.at.extend(section.height(&place)), place, tissue };
            }
        });
        Self { xs, nodes }
    }

    pub fn node(&self, column: usize, row: usize) -> &Node {
        &self.nodes[column * ROWS + row]
    }

    pub fn normal(&self, column: usize, row: usize) -> Vec3 {
        let at = |column: usize, row: usize| self.node(column.min(COLUMNS - 1), row.min(ROWS - 1)).position;
        let shut = (LOWER_ROW..=UPPER_ROW).contains(&row) && at(column, UPPER_ROW).y - at(column, LOWER_ROW).y < 1e-3;
        let (below, above) = if shut { (LOWER_ROW - 1, UPPER_ROW + 1) } else { (row.saturating_sub(1), row + 1) };
        let along = at(column + 1, row) - at(column.saturating_sub(1), row);
        along.cross(at(column, above) - at(column, below)).normalize_or(Vec3::Z)
    }

    /// The column at or before an x, and how far it is to the next.
    pub fn column_at(&self, x: f32) -> (usize, f32) {
        let column = self.xs.partition_point(|each| *each <= x).clamp(1, COLUMNS - 1) - 1;
        (column, ((x - self.xs[column]) / (self.xs[column + 1] - self.xs[column])).clamp(0.0, 1.0))
    }

    /// The point of a row at an x.
    pub fn on_row(&self, row: usize, x: f32) -> Vec3 {
        let (column, across) = self.column_at(x);
        self.node(column, row).position.lerp(self.node(column + 1, row).position, across)
    }

    /// The point of a column, between two rows, at which a value that rises with the rows is reached.
    fn find(&self, x: f32, rows: std::ops::Range<usize>, value: f32, of: impl Fn(&Node) -> f32) -> (Vec3, usize) {
        let (column, across) = self.column_at(x);
        let [(left, node), (right, _)] = [column, column + 1].map(|column| {
            let nodes = &self.nodes[column * ROWS..][rows.clone()];
            let row = nodes.partition_point(|node| of(node) < value).clamp(1, nodes.len() - 1);
            let (below, above) = (&nodes[row - 1], &nodes[row]);
            let up = ((value - of(below)) / (of(above) - of(below)).max(1e-6)).clamp(0.0, 1.0);
            (below.position.lerp(above.position, up), column * ROWS + rows.start + row)
        });
        (left.lerp(right, across), node)
    }

    /// The skin at an x that is so far from a lid's margin, and the index of a vertex beside it.
    pub fn on_lid(&self, lid: Lid, x: f32, margin_mm: f32) -> (Vec3, usize) {
        match lid {
            Lid::Lower => self.find(x, 0..LOWER_ROW + 1, -margin_mm, |node| -node.place.margin_mm),
            Lid::Upper => self.find(x, UPPER_ROW..ROWS, margin_mm, |node| node.place.margin_mm),
        }
    }

    /// The surface behind a point of the front view, and the index of a vertex beside it.
    pub fn behind(&self, at: Vec2) -> (Vec3, usize) {
        self.find(at.x, 0..ROWS, at.y, |node| node.position.y)
    }

    /// Where the skin is that lies at a point at rest, above the crease or below the lower lid.
    pub fn carried(&self, lid: Lid, rest: Vec2) -> (Vec3, usize) {
        let rows = if lid == Lid::Upper { CREASE_ROW + 1..ROWS } else { 0..LOWER_ROW + 1 };
        self.find(rest.x, rows, rest.y, |node| node.place.rest.y)
    }
}
