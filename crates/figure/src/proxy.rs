//! Normals for the head from a smooth proxy, since the mesh's own break the nose and cheeks into crawling patches.

use glam::Vec3;
use rustc_hash::FxHashMap;
use tronie_look::Class;

use crate::base::Base;
use crate::head::{Head, ease};

/// Hair keeps this much of its own normals, so that each lock has some form within the one shade boundary.
const HAIR_OWN: f32 = 0.3;
const BLURS: usize = 5;

/// Every vertex's normal in the painted look.
pub(crate) fn normals(base: &Base, head: &Head) -> Vec<Vec3> {
    let (positions, own) = (&base.vertices.positions, &base.vertices.normals);
    let (bounds, centre) = (head.bounds, head.bounds.centre());
    // The proxy's axis runs from the top of the neck to the crown. Further forward, it would put the cheeks in shade.
    let axis_z = centre.z + bounds.size().z * 0.04;
    let (bottom, top) = (bounds.least.y + bounds.size().y * 0.2, bounds.most.y);
    let proxy = |position: Vec3, toward_nearest: f32| {
        let middle = bottom.midpoint(top) - bounds.size().y * 0.1;
        let nearest = position.y.min(top - bounds.size().y * 0.3);
        (position - Vec3::new(centre.x, middle + (nearest - middle) * toward_nearest, axis_z)).normalize_or(Vec3::Z)
    };

    let mut normals = own.clone();
    for vertex in base.vertices_of(|class| matches!(class, Class::Hair | Class::Brow)) {
        let position = positions[vertex];
        // Hair that hangs below the head is a curtain round the axis, and less like it the lower it hangs.
        let below = ease(position.y, bounds.least.y + head.mm(60.0), bounds.least.y - head.mm(120.0));
        let smooth = proxy(position, 0.5 + 0.47 * below.sqrt());
        let own = if own[vertex].dot(smooth) < -0.2 { -own[vertex] } else { own[vertex] };
        normals[vertex] = smooth.lerp(own, HAIR_OWN + 0.3 * below).normalize_or(smooth);
    }

    let near_head = |vertex: &usize| positions[*vertex].y > bounds.least.y - head.mm(60.0) && head.hold[*vertex] > 0.0;
    let skin: Vec<usize> =
        base.vertices_of(|class| matches!(class, Class::Face | Class::Body)).filter(near_head).collect();
    for &vertex in &skin {
        let (position, hold) = (positions[vertex], head.hold[vertex]);
        let smooth = proxy(position, 0.95 - 0.45 * hold);
        let ear = ease((position.x - centre.x).abs(), head.mm(72.0), head.mm(88.0))
            * ease(position.z, axis_z + head.mm(10.0), axis_z - head.mm(10.0));
        normals[vertex] = own[vertex].lerp(smooth, ease(hold, 0.0, 0.5) * (1.0 - 0.5 * ear)).normalize_or(smooth);
    }
    blur(base, head, &skin, &mut normals);
    normals
}

/// Averages some skin vertices with their neighbours. Vertices at one place act as one, whichever surface they are in,
/// so the seam between face and body keeps one normal.
fn blur(base: &Base, head: &Head, vertices: &[usize], normals: &mut [Vec3]) {
    let mut at_place = FxHashMap::default();
    let mut lead: Vec<u32> = (0..normals.len() as u32).collect();
    let mut blurred = vec![false; normals.len()];
    for &vertex in vertices {
        let cell = (base.vertices.positions[vertex] / head.mm(0.05)).round().as_ivec3();
        (lead[vertex], blurred[vertex]) = (*at_place.entry(cell).or_insert(vertex as u32), true);
    }
    let triangles: Vec<[usize; 3]> = (base.surfaces_of(|class| matches!(class, Class::Face | Class::Body)))
        .flat_map(|surface| &surface.triangles)
        .filter(|triangle| triangle.iter().any(|vertex| blurred[*vertex as usize]))
        .map(|triangle| triangle.map(|vertex| lead[vertex as usize] as usize))
        .collect();
    let mut sums = vec![Vec3::ZERO; normals.len()];
    for _ in 0..BLURS {
        triangles.as_flattened().iter().for_each(|vertex| sums[*vertex] = Vec3::ZERO);
        for triangle in &triangles {
            // Weights fall with distance, or uneven triangles would drag the normals toward their large neighbours.
            for (from, to) in [(0, 1), (1, 2), (2, 0), (1, 0), (2, 1), (0, 2)].map(|(a, b)| (triangle[a], triangle[b]))
            {
                let distance = base.vertices.positions[from].distance(base.vertices.positions[to]);
                sums[to] += (normals[from] + normals[to]) / (distance + head.mm(0.5));
            }
        }
        for &vertex in vertices {
            normals[vertex] = sums[lead[vertex] as usize].normalize_or(normals[vertex]);
        }
    }
}
