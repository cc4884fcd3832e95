//! Carrying a whole model through a map of space.

use glam::{Affine3A, Mat3, Vec3};
use rayon::prelude::*;
use rustc_hash::FxHashMap;
use tronie_formats::{Collider, SpringJoint};
use tronie_look::Class;
use tronie_motion::{Bone, Side, Skeleton};

use crate::base::Base;
use crate::head::Head;

/// What a point belongs to, each from 0 to 1.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Hold {
    pub head: f32,
    /// The left, then the right.
    pub arms: [f32; 2],
    pub hair: f32,
}

/// The holds of a model's vertices and joints.
pub(super) struct Holds {
    pub vertices: Vec<Hold>,
    joints: Vec<Hold>,
    /// A distance far below any feature of the model, over which slopes are taken.
    step_m: f32,
}

fn joint_hold(skeleton: &Skeleton, joint: usize) -> Hold {
    let under = |bone| f32::from(skeleton.bone(bone).is_some_and(|top| skeleton.is_under(joint, top)));
    Hold { head: under(Bone::Head), arms: Side::BOTH.map(|side| under(Bone::LeftUpperArm.on(side))), hair: 0.0 }
}

impl Holds {
    pub fn find(base: &Base, head: &Head) -> Self {
        let joints: Vec<_> = (0..base.skeleton.joints().len()).map(|joint| joint_hold(&base.skeleton, joint)).collect();
        let mut is_shaped = vec![false; base.vertices.positions.len()];
        base.shapes
            .iter()
            .flat_map(|shape| &shape.morph.vertices)
            .for_each(|vertex| is_shaped[*vertex as usize] = true);
        let own = |vertex: usize, hangs_free: bool| {
            let pulls = base.vertices.joints[vertex].into_iter().zip(base.vertices.weights[vertex]);
            let pulls = pulls.filter(|(_, weight)| *weight > 0.0);
            let arm =
                |side: usize| pulls.clone().map(|(joint, weight)| joints[joint as usize].arms[side] * weight).sum();
            Hold { head: head.hold[vertex], arms: [arm(0), arm(1)], hair: f32::from(hangs_free) }
        };
        // Vertices at one place share one hold, whichever surfaces they are in, so that no seam opens.
        let place = |vertex: usize| (base.vertices.positions[vertex] / head.mm(0.05)).round().as_ivec3();
        let mut at_place = FxHashMap::default();
        for surface in &base.surfaces {
            // Hair that the face's shapes move is a beard, and goes with the skin.
            let hangs_free = surface.class == Class::Hair && !is_shaped[surface.vertices.clone()].contains(&true);
            for vertex in surface.vertices.clone() {
                let hold = own(vertex, hangs_free);
                let shared = at_place.entry(place(vertex)).or_insert(hold);
                shared.hair = shared.hair.min(hold.hair);
            }
        }
        let vertices = (0..base.vertices.positions.len()).map(|vertex| at_place[&place(vertex)]).collect();
        Self { vertices, joints, step_m: head.mm(0.5) }
    }
}

/// Moves the vertices, their normals, the joints, the springs and the targets of the model's own shapes.
pub(super) fn apply(base: &mut Base, holds: &Holds, map: impl Fn(Vec3, Hold) -> Vec3 + Sync) {
    let Base { vertices, shapes, skeleton, springs, .. } = base;
    let (moved, turns): (Vec<Vec3>, Vec<Mat3>) = (vertices.positions.par_iter().zip(&holds.vertices))
        .map(|(&point, &hold)| {
            let moved = map(point, hold);
            let [x, y, z] = Vec3::AXES.map(|axis| (map(point + axis * holds.step_m, hold) - moved) / holds.step_m);
            // Normals go by the cofactors of the map's slopes, which keeps the author's smoothing and hard edges.
            (moved, Mat3::from_cols(y.cross(z), z.cross(x), x.cross(y)))
        })
        .unzip();
    let turned = |vertex: usize, normal: Vec3| (turns[vertex] * normal).normalize_or(vertices.normals[vertex]);
    let normals: Vec<Vec3> =
        vertices.normals.iter().enumerate().map(|(vertex, normal)| turned(vertex, *normal)).collect();

    // A shape's target goes through the map itself, and not its slope, so lids and lips that met still meet.
    shapes.par_iter_mut().for_each(|shape| {
        let morph = &mut shape.morph;
        for (&vertex, offset) in morph.vertices.iter().zip(&mut morph.positions) {
            let vertex = vertex as usize;
            *offset = map(vertices.positions[vertex] + *offset, holds.vertices[vertex]) - moved[vertex];
        }
        for (&vertex, offset) in morph.vertices.iter().zip(&mut morph.normals) {
            let vertex = vertex as usize;
            *offset = turned(vertex, vertices.normals[vertex] + *offset) - normals[vertex];
        }
    });
    (vertices.positions, vertices.normals) = (moved, normals);
    for collider in &mut springs.colliders {
        *collider =
            carried(collider, skeleton.joints()[collider.node].rest, |point| map(point, holds.joints[collider.node]));
    }
    // A spring's speeds and thickness go with the length of its links, so that it swings as it did.
    for chain in &mut springs.chains {
        let places = |joint: &SpringJoint| {
            let place = skeleton.position(joint.node);
            [place, map(place, holds.joints[joint.node])]
        };
        let (root, tip) = (places(&chain.joints[0]), places(&chain.joints[chain.joints.len() - 1]));
        let growth = Some(root[1].distance(tip[1]) / root[0].distance(tip[0])).filter(|by| by.is_normal());
        chain.joints.iter_mut().for_each(|joint| joint.scale(growth.unwrap_or(1.0)));
    }
    skeleton.move_joints(|joint, point| map(point, holds.joints[joint]));
}

/// A collider on a joint that rests at `rest`, once both have gone through a map.
fn carried(collider: &Collider, rest: Affine3A, map: impl Fn(Vec3) -> Vec3) -> Collider {
    let moved_rest = Affine3A { translation: map(rest.translation.into()).into(), ..rest };
    // Each end goes to the middle of its own outline, since a belly grows forward more than back.
    let outline = |end: Vec3| {
        let centre = rest.transform_point3(end);
        Vec3::AXES.map(|axis| [-1.0, 1.0].map(|sign| map(centre + axis * sign * collider.radius)))
    };
    let end = |end: Vec3| moved_rest.inverse().transform_point3(outline(end).as_flattened().iter().sum::<Vec3>() / 6.0);
    let middle = collider.offset.midpoint(collider.tail.unwrap_or(collider.offset));
    let radius = outline(middle).iter().map(|[near, far]| near.distance(*far)).sum::<f32>() / 6.0;
    let moved = Collider { offset: end(collider.offset), tail: collider.tail.map(end), radius, ..*collider };
    // The outline of a vast one overflows.
    let is_finite = radius.is_finite() && moved.offset.is_finite() && moved.tail.is_none_or(Vec3::is_finite);
    if is_finite { moved } else { Collider { ..*collider } }
}
