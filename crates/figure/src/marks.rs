//! The two numbers at each vertex that the painted materials read. Each material says what its own mean.

use glam::{Mat2, Vec2, Vec3};
use rustc_hash::FxHashMap;
use tronie_look::Class;

use crate::base::{Base, Surface, Vertices};
use crate::face::Face;
use crate::head::{Head, ease};

pub(crate) fn marks(base: &Base, head: Option<&Head>, face: &Face) -> Vec<Vec2> {
    let mut marks = vec![Vec2::ZERO; base.vertices.positions.len()];
    base.surfaces_of(|class| matches!(class, Class::Steel | Class::Gold))
        .for_each(|metal| mark_curvature(base, metal, &mut marks));
    if let Some(head) = head {
        mark_skin_hair_and_irises(base, head, face, &mut marks);
    }
    marks
}

/// The turn of the normal along the edges at each vertex, over their length. Long edges count most, so a plate's corner
/// stays a plate beside its bevel.
fn mark_curvature(base: &Base, surface: &Surface, marks: &mut [Vec2]) {
    let Vertices { positions, normals, .. } = &base.vertices;
    for [a, b, c] in surface.triangles.iter().map(|triangle| triangle.map(|vertex| vertex as usize)) {
        for (from, to) in [(a, b), (b, c), (c, a)] {
            let edge = Vec2::new(normals[from].distance(normals[to]), positions[from].distance(positions[to]));
            marks[from] += edge;
            marks[to] += edge;
        }
    }
    marks[surface.vertices.clone()].iter_mut().for_each(|mark| *mark = Vec2::X * mark.x / mark.y.max(1e-9));
}

fn mark_skin_hair_and_irises(base: &Base, head: &Head, face: &Face, marks: &mut [Vec2]) {
    let positions = &base.vertices.positions;
    let (bounds, centre) = (head.bounds, head.bounds.centre());

    for vertex in base.vertices_of(|class| matches!(class, Class::Face | Class::Body)) {
        let (position, hold) = (positions[vertex], head.hold[vertex]);
        // The jaw's underside faces down, and lies behind the chin and below the ears.
        let jaw_y = bounds.least.y + head.mm(9.0) + (bounds.most.z - head.mm(25.0) - position.z).max(0.0) * 0.45;
        let under = ease(-base.vertices.normals[vertex].y, 0.7, 1.0)
            * ease(position.y, jaw_y + head.mm(6.0), jaw_y - head.mm(6.0));
        // The neck belongs to the body, however its author weighted it.
        let neck = ease(position.y, jaw_y + head.mm(2.0), jaw_y - head.mm(14.0))
            * ease(position.z, centre.z + head.mm(55.0), centre.z + head.mm(35.0));
        marks[vertex] = Vec2::new(under * ease(hold, 0.0, 0.3), hold.min(1.0 - 0.5 * neck));
    }

    let eye_y = face.eyes.as_ref().map_or(centre.y - head.mm(20.0), |eyes| eyes[0].centre.y);
    for surface in base.surfaces_of(|class| class == Class::Hair) {
        let across = across_strands(base, surface);
        for vertex in surface.vertices.clone() {
            let (from_centre, piece) = (positions[vertex] - centre, base.vertices.pieces[vertex]);
            let distance_m = match across.get(&piece) {
                Some(per_uv) => per_uv.dot(base.vertices.uvs[vertex]),
                None => from_centre.x.abs().atan2(from_centre.z) * head.mm(100.0) + from_centre.x * 0.1,
            };
            let height = (positions[vertex].y - eye_y) / (bounds.most.y - eye_y).max(head.mm(20.0));
            // Each piece starts elsewhere in the pattern, so that copied locks differ.
            marks[vertex] = Vec2::new(distance_m / head.scale + (piece % 97) as f32 * 0.0713, height);
        }
    }

    if let Some(eyes) = &face.eyes {
        for vertex in base.vertices_of(|class| class == Class::Iris) {
            let iris = eyes[usize::from(positions[vertex].x < face.middle_x)].iris;
            marks[vertex] = (positions[vertex].truncate() - iris.centre) / iris.radii;
        }
    }
}

/// For each piece that is a strip with its texture laid along it: the metres across the strip for a unit of u and v.
fn across_strands(base: &Base, surface: &Surface) -> FxHashMap<u32, Vec2> {
    #[derive(Default)]
    struct Strip {
        /// Metres for a unit of u and of v, each times the area in the texture.
        lengths: Vec2,
        area: f32,
        uv_ends: Option<(Vec2, Vec2)>,
    }
    let mut strips = FxHashMap::<u32, Strip>::default();
    for triangle in &surface.triangles {
        let [a, b, c] = triangle.map(|vertex| base.vertices.positions[vertex as usize]);
        let uvs = triangle.map(|vertex| base.vertices.uvs[vertex as usize]);
        let edges = Mat2::from_cols(uvs[1] - uvs[0], uvs[2] - uvs[0]);
        let along = |second: f32, first: f32| Vec3::length((b - a) * second - (c - a) * first);
        let strip = strips.entry(base.vertices.pieces[triangle[0] as usize]).or_default();
        strip.lengths += Vec2::new(along(edges.y_axis.y, edges.x_axis.y), along(edges.y_axis.x, edges.x_axis.x));
        strip.area += edges.determinant().abs();
        let (least, most) = strip.uv_ends.unwrap_or((uvs[0], uvs[0]));
        strip.uv_ends = Some(uvs.iter().fold((least, most), |(least, most), uv| (least.min(*uv), most.max(*uv))));
    }
    let direction = |(piece, strip): (u32, Strip)| {
        let ((least, most), per_uv) = (strip.uv_ends?, strip.lengths / strip.area);
        let size = per_uv * (most - least);
        let across = if size.x < size.y { Vec2::X } else { Vec2::Y };
        (per_uv.is_finite() && size.max_element() > 1.3 * size.min_element()).then_some((piece, per_uv * across))
    };
    strips.into_iter().filter_map(direction).collect()
}
