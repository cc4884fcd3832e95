//! Meshes that cover all of a picture's art. They are made on the canvas, where Y runs down.

mod outline;
mod weights;

use glam::{IVec2, Vec2};
use spade::{ConstrainedDelaunayTriangulation, Point2, Triangulation};
use tronie_raster::Picture;

pub(crate) use weights::{Field, Joint};

use crate::mask::{Bounds, Mask, distance_to};

/// Cells of the traced mask along an edge of the mesh.
const CELLS_TO_AN_EDGE: f32 = 10.0;
/// No inner vertex is nearer to the outline than this share of an edge, which keeps slivers out.
const CLEARANCE: f32 = 0.45;

/// Triangles on the canvas.
#[derive(Clone, Debug)]
pub(crate) struct Mesh {
    /// Those of the outline come first, in order.
    pub vertices: Vec<Vec2>,
    /// Counter-clockwise as they are seen.
    pub triangles: Vec<[u32; 3]>,
    pub hull: usize,
}

impl Mesh {
    /// A mesh within an outline of the art, with edges of about `edge_px`. One that never `bends` has no inner vertices.
    pub fn outline(art: &Picture, origin: IVec2, edge_px: f32, bends: bool) -> Self {
        let unit = (edge_px / CELLS_TO_AN_EDGE).round().max(2.0);
        let mut mask = Mask::of(art, origin, unit as i32, outline::MARGIN + 1, 0);
        if mask.on().next().is_none() {
            mask.set(mask.size / 2);
        }
        let region = outline::region(&mask);
        let trace = outline::trace(&region);
        let longest_px = edge_px.max(2.0 * unit) * if bends { 1.0 } else { 4.0 };
        // Straightened edges can cross in a narrow inlet. The trace itself never does.
        let attempt = |tolerance: f32| {
            let hull = outline::simplify(&trace, tolerance * unit, longest_px);
            let inner = if bends { lattice(&region, &hull, longest_px) } else { Vec::new() };
            triangulate(hull, inner)
        };
        [outline::TOLERANCE, 0.8, 0.01].into_iter().find_map(attempt).expect("a traced outline is simple")
    }

    /// A grid over a box whose X axis is `across`, with cells no larger than `cell`.
    pub fn grid(within: Bounds, across: Vec2, cell: Vec2) -> Self {
        let IVec2 { x: columns, y: rows } =
            (within.size() / cell).ceil().as_ivec2().clamp(IVec2::ONE, IVec2::splat(64));
        let top = (0..columns).map(|x| (x, 0));
        let right = (0..rows).map(|y| (columns, y));
        let bottom = (0..columns).map(|x| (columns - x, rows));
        let left = (0..rows).map(|y| (0, rows - y));
        let inner = (1..rows).flat_map(|y| (1..columns).map(move |x| (x, y)));
        let nodes: Vec<_> = top.chain(right).chain(bottom).chain(left).chain(inner).collect();
        let place = |x: i32, y: i32| (y * (columns + 1) + x) as usize;
        let mut numbers = vec![0; nodes.len()];
        (0..).zip(&nodes).for_each(|(number, (x, y))| numbers[place(*x, *y)] = number);
        let halves = |(x, y)| {
            let [a, b, c, d] = [(x, y), (x, y + 1), (x + 1, y + 1), (x + 1, y)].map(|(x, y)| numbers[place(x, y)]);
            [[a, b, c], [a, c, d]]
        };
        let position =
            |&(x, y): &(i32, i32)| across.rotate(within.at(x as f32 / columns as f32, y as f32 / rows as f32));
        Self {
            vertices: nodes.iter().map(position).collect(),
            triangles: (0..rows).flat_map(|y| (0..columns).map(move |x| (x, y))).flat_map(halves).collect(),
            hull: 2 * (columns + rows) as usize,
        }
    }
}

fn edges(hull: &[Vec2]) -> impl Iterator<Item = [Vec2; 2]> {
    hull.iter().zip(hull.iter().cycle().skip(1)).map(|(from, to)| [*from, *to])
}

/// The points of a lattice of equal triangles that lie well inside an outline. All parts share the one lattice.
fn lattice(region: &Mask, hull: &[Vec2], edge_px: f32) -> Vec<Vec2> {
    let step = Vec2::new(edge_px, edge_px * 0.75_f32.sqrt());
    let [first, last] = [IVec2::ZERO, region.size].map(|cell| (region.corner(cell) / step).floor().as_ivec2());
    let clearance_px = (edge_px * CLEARANCE).max(outline::TOLERANCE * region.unit as f32 + 0.5);
    let clear = |point: &Vec2| {
        region.has(region.cell_at(*point)) && edges(hull).all(|edge| distance_to(*point, edge) > clearance_px)
    };
    let row = |y: i32| (first.x..=last.x).map(move |x| Vec2::new(x as f32 + 0.5 * (y & 1) as f32, y as f32) * step);
    (first.y..=last.y).flat_map(row).filter(clear).collect()
}

fn encloses(hull: &[Vec2], point: Vec2) -> bool {
    let crosses = |[from, to]: &[Vec2; 2]| {
        (from.y > point.y) != (to.y > point.y)
            && point.x < from.x + (to.x - from.x) * (point.y - from.y) / (to.y - from.y)
    };
    edges(hull).filter(crosses).count() % 2 == 1
}

/// The constrained Delaunay triangles within an outline, unless it crosses or touches itself.
fn triangulate(outline: Vec<Vec2>, inner: Vec<Vec2>) -> Option<Mesh> {
    let (hull, vertices) = (outline.len(), [outline, inner].concat());
    let points = vertices.iter().map(|vertex| Point2::new(f64::from(vertex.x), f64::from(vertex.y))).collect();
    let sides = (0..hull).map(|vertex| [vertex, (vertex + 1) % hull]).collect();
    let mut crossed = false;
    let whole = ConstrainedDelaunayTriangulation::<Point2<f64>>::try_bulk_load_cdt(points, sides, |_| crossed = true);
    let whole = whole.ok().filter(|whole| !crossed && whole.num_vertices() == vertices.len())?;
    let inside = |triangle: &[u32; 3]| {
        triangle.iter().any(|vertex| *vertex as usize >= hull)
            || encloses(&vertices[..hull], triangle.iter().map(|vertex| vertices[*vertex as usize]).sum::<Vec2>() / 3.0)
    };
    let corners = whole.inner_faces().map(|face| face.vertices().map(|vertex| vertex.fix().index() as u32));
    let triangles: Vec<_> = corners.map(|[a, b, c]| [a, c, b]).filter(inside).collect();
    // Euler's formula, for a polygon with no holes.
    (triangles.len() + hull + 2 == 2 * vertices.len()).then_some(Mesh { vertices, triangles, hull })
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Rings, specks and hairlines, from a seed.
    fn scatter(seed: u32) -> Picture {
        let noise =
            |n: u32| (n.wrapping_add(seed).wrapping_mul(2_654_435_761).rotate_left(13).wrapping_mul(40_503)) % 997;
        Picture::from_fn(120, 90, |x, y| {
            let from_middle = Vec2::new(x as f32 - 40.0, y as f32 - 45.0).length();
            let on =
                (from_middle - (10 + seed) as f32).abs() < 3.0 || noise(x * 131 + y * 7919) < seed % 4 || x == y + 60;
            [9, 9, 9, u8::from(on)]
        })
    }

    #[test]
    fn each_pixel_of_art_lies_in_a_triangle_that_faces_the_front() {
        for seed in 0..12 {
            let (art, origin) = (scatter(seed), IVec2::new(-7, 300));
            let mesh = Mesh::outline(&art, origin, 8.0 + 3.0 * seed as f32, seed % 3 > 0);
            let corners: Vec<_> = mesh.triangles.iter().map(|of| of.map(|i| mesh.vertices[i as usize])).collect();
            assert!(corners.iter().all(|[a, b, c]| (b - a).perp_dot(c - a) < 0.0));
            for point in Mask::of(&art, origin, 1, 0, 0).points() {
                let holds = |corners: &[Vec2; 3]| edges(corners).all(|[a, b]| (b - a).perp_dot(point - a) <= 1e-3);
                assert!(corners.iter().any(holds), "seed {seed}: {point}");
                assert!(edges(&mesh.vertices[..mesh.hull]).all(|edge| distance_to(point, edge) > 1.5));
            }
        }
    }
}
