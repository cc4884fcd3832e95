//! Brings a dressed figure within its triangles, by collapsing the edges whose loss shows least.

use glam::Vec3;
use meshopt::{SimplifyOptions, VertexDataAdapter, simplify_with_attributes_and_locks, typed_to_bytes};
use rayon::prelude::*;
use tronie_look::Class;

use crate::base::{Base, Surface};

/// Of the 40,000 that a game is given, the rest are for what the figure carries and what an export adds to its face.
pub(super) const TRIANGLES: u32 = 30_000;
/// The errors that are tried in turn, on an adult. Past the last, a figure keeps its shape and not its count.
const ERRORS_MM: [f32; 4] = [0.4, 0.8, 1.3, 1.8];
/// The metres of error that a unit counts as: of a normal, of the place of the joints that hold a vertex, and of a
/// texture coordinate on the outfit's one large texture and on any other.
const NORMAL_M: f32 = 0.004;
const JOINTS_M: f32 = 0.08;
const UV_M: [f32; 2] = [1.0, 0.02];

/// Surfaces and joints from the two firsts on are the outfit's. The face, and what a shape moves, is left alone.
pub(super) fn apply(base: &mut Base, most: usize, first_garment: usize, first_joint: usize, scale: f32) {
    let is_moved = |surface: &Surface| {
        base.shapes.iter().any(|shape| {
            let moved = &shape.morph.vertices;
            moved
                .get(moved.partition_point(|vertex| (*vertex as usize) < surface.vertices.start))
                .is_some_and(|vertex| (*vertex as usize) < surface.vertices.end)
        })
    };
    let is_free = |surface: &Surface| !surface.class.is_of_face() && surface.class != Class::Hull && !is_moved(surface);
    let shown =
        base.surfaces.iter().enumerate().filter(|(_, surface)| !surface.hidden && !surface.triangles.is_empty());
    let (free, fixed): (Vec<_>, Vec<_>) = shown.partition(|(_, surface)| is_free(surface));
    let room = most.saturating_sub(fixed.iter().map(|(_, surface)| surface.triangles.len()).sum());
    let mut thinned: Vec<_> = free.iter().map(|(index, surface)| (*index, surface.triangles.clone())).collect();
    for error_mm in ERRORS_MM {
        if thinned.iter().map(|(_, triangles)| triangles.len()).sum::<usize>() > room {
            let thin = |(index, surface): &(usize, &Surface)| {
                (
                    *index,
                    simplified(
                        base,
                        surface,
                        first_joint,
                        UV_M[usize::from(*index < first_garment)],
                        error_mm * 1e-3 * scale,
                    ),
                )
            };
            thinned = free.par_iter().map(thin).collect();
        }
    }
    thinned
        .into_iter()
        .filter(|(_, triangles)| !triangles.is_empty())
        .for_each(|(index, triangles)| base.surfaces[index].triangles = triangles);
}

fn simplified(base: &Base, surface: &Surface, first_joint: usize, uv_m: f32, error_m: f32) -> Vec<[u32; 3]> {
    let (vertices, first) = (&base.vertices, surface.vertices.start as u32);
    let points = &vertices.positions[surface.vertices.clone()];
    // A straight arm is a plain tube. Only its weights say that the rings at the elbow are needed.
    let attributes = |vertex: usize| {
        let pulls = vertices.joints[vertex].into_iter().zip(vertices.weights[vertex]);
        let joints: Vec3 = pulls.map(|(joint, weight)| base.skeleton.position(joint as usize) * weight).sum();
        let (normal, uv) = (vertices.normals[vertex], vertices.uvs[vertex]);
        [normal.x, normal.y, normal.z, joints.x, joints.y, joints.z, uv.x, uv.y]
    };
    // The library weighs attributes against a mesh that is scaled to a unit box.
    let extent_m =
        crate::head::Bounds::of(points.iter().copied()).map_or(1.0, |bounds| bounds.size().max_element().max(1e-6));
    let weights =
        [NORMAL_M, NORMAL_M, NORMAL_M, JOINTS_M, JOINTS_M, JOINTS_M, uv_m, uv_m].map(|weight| weight / extent_m);
    let positions: Vec<f32> = points.iter().flat_map(Vec3::to_array).collect();
    // Chains part so far in motion that a garment and its lining must keep the same triangles.
    let swings = |vertex: usize| {
        vertices.joints[vertex]
            .iter()
            .zip(vertices.weights[vertex])
            .any(|(joint, weight)| weight > 0.1 && *joint as usize >= first_joint)
    };
    let kept = simplify_with_attributes_and_locks(
        &surface.triangles.as_flattened().iter().map(|vertex| vertex - first).collect::<Vec<_>>(),
        &VertexDataAdapter::new(typed_to_bytes(&positions), size_of::<[f32; 3]>(), 0)
            .expect("positions come in threes"),
        &surface.vertices.clone().flat_map(attributes).collect::<Vec<_>>(),
        &weights,
        size_of_val(&weights),
        &surface.vertices.clone().map(swings).collect::<Vec<_>>(),
        0,
        error_m,
        // Skin must still meet the face at the neck.
        if surface.class == Class::Body {
            SimplifyOptions::ErrorAbsolute | SimplifyOptions::LockBorder
        } else {
            SimplifyOptions::ErrorAbsolute
        },
        None,
    );
    kept.as_chunks::<3>().0.iter().map(|triangle| triangle.map(|vertex| vertex + first)).collect()
}
