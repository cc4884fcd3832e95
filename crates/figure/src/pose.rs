//! A figure under an expression and a pose, as the parts of a scene.

use std::sync::Arc;

use glam::{Affine3A, Vec2, Vec3};
use tronie_formats::Morph;
use tronie_look::{Class, Look, Part, Vertex};

use crate::base::Base;
use crate::looks::View;
use crate::{Expression, Figure, Frame, marks, presets, proxy};

const UNMOVED: [Vec3; 2] = [Vec3::ZERO; 2];

/// A figure's vertices for one kind of look.
#[derive(Clone)]
pub(crate) struct Meshes {
    normals: Vec<Vec3>,
    marks: Vec<Vec2>,
    /// Each surface as it stands, with no expression. Scenes share these, so the renderer sees that they are unchanged.
    standing: Vec<Arc<[Vertex]>>,
}

/// The blend of the matrices of the joints that hold a vertex.
pub(crate) fn skin_matrix(base: &Base, matrices: &[Affine3A], vertex: usize) -> Affine3A {
    let mut sum = Affine3A::ZERO;
    for (joint, weight) in base.vertices.joints[vertex].into_iter().zip(base.vertices.weights[vertex]) {
        if weight > 0.0 {
            let matrix = &matrices[joint as usize];
            sum.matrix3 += matrix.matrix3 * weight;
            sum.translation += matrix.translation * weight;
        }
    }
    sum
}

impl Figure {
    fn meshes(&self, painted: bool) -> &Meshes {
        self.meshes[usize::from(painted)].get_or_init(|| {
            let vertices = &self.base.vertices;
            let head = self.head.as_ref().filter(|_| painted);
            let normals = head.map_or_else(|| vertices.normals.clone(), |head| proxy::normals(&self.base, head));
            let marks = marks::marks(&self.base, head, &self.face);
            let mut meshes = Meshes { normals, marks, standing: Vec::new() };
            let stand = |vertex| self.vertex(&meshes, &self.stance, vertex, [Vec3::ZERO; 2]);
            meshes.standing =
                self.base.surfaces.iter().map(|surface| surface.vertices.clone().map(stand).collect()).collect();
            meshes
        })
    }

    /// A vertex under some skin matrices, after its position and normal are offset.
    fn vertex(&self, meshes: &Meshes, skins: &[Affine3A], vertex: usize, [offset, turn]: [Vec3; 2]) -> Vertex {
        let (vertices, matrix) = (&self.base.vertices, skin_matrix(&self.base, skins, vertex));
        Vertex {
            position: matrix.transform_point3(vertices.positions[vertex] + offset),
            normal: matrix.transform_vector3(meshes.normals[vertex] + turn).normalize_or(Vec3::Z),
            rest: vertices.positions[vertex],
            uv: vertices.uvs[vertex],
            marks: meshes.marks[vertex],
            piece: vertices.pieces[vertex],
            color: vertices.colors[vertex],
        }
    }

    /// With no skin matrices, it is in its stance.
    pub(crate) fn parts(&self, view: &View<'_>, expression: &Expression, skins: Option<&[Affine3A]>) -> Vec<Part> {
        let painted = view.shot.look == Look::Painted;
        let meshes = self.meshes(painted);
        let acting = self.acting(expression, view.shot, view.camera.pixel_m);
        let bound = self
            .base
            .avatar
            .as_ref()
            .map(|avatar| presets::bind_materials(avatar, &expression.presets, &self.base.materials));
        // A raised weapon must not hide the face in a face tile.
        let left_out = if view.shot.frame == Frame::Face { &self.gear_materials[..] } else { &[] };
        let shown = self.base.surfaces.iter().enumerate().filter(|(_, surface)| {
            !surface.hidden && surface.class != Class::Hull && !left_out.contains(&surface.material)
        });
        let mut parts = Vec::new();
        for (index, surface) in shown {
            // Proxy normals stay as they are, so that a shade boundary does not move with the mouth.
            let turns = !(painted && matches!(surface.class, Class::Face | Class::Body | Class::Hair | Class::Brow));
            let offsets = offsets(&acting.morphs, &surface.vertices, turns);
            let standing = &meshes.standing[index];
            let vertex = |(at, stands): (usize, &Vertex)| match (skins, offsets.as_ref().map_or(UNMOVED, |all| all[at]))
            {
                (None, offset) if offset == UNMOVED => *stands,
                (_, offset) => self.vertex(meshes, skins.unwrap_or(&self.stance), surface.vertices.start + at, offset),
            };
            let is_moved = skins.is_some() || offsets.is_some();
            let vertices = if is_moved { standing.iter().enumerate().map(vertex).collect() } else { standing.clone() };
            let decals = self.decals.iter().filter(|decal| decal.surface == index);
            parts.extend(decals.filter_map(|decal| decal.part(view, &vertices, &acting)));
            let changed = bound.iter().flatten().find(|(material, _)| *material == surface.material);
            let material = changed.map_or(&self.base.materials[surface.material], |(_, material)| material);
            let form = view.form(surface, material);
            let shader = view.shader(surface, material, &form);
            let uncovered = self.dress.uncovered.as_ref().filter(|(skin, _)| *skin == index && skins.is_some());
            let triangles = uncovered.map_or(&self.triangles[index], |(_, triangles)| triangles).clone();
            let part = Part { vertices, triangles, shader, form };
            parts.extend(view.brow_edges(surface, material, &part).into_iter().flatten());
            parts.push(part);
        }
        parts
    }
}

/// The summed offsets of the positions and normals of some vertices, or None if no morph moves them.
fn offsets(morphs: &[(&Morph, f32)], vertices: &std::ops::Range<usize>, turns: bool) -> Option<Vec<[Vec3; 2]>> {
    let mut offsets = None;
    for (morph, weight) in morphs {
        let entry = |vertex: usize| morph.vertices.partition_point(|moved| (*moved as usize) < vertex);
        for entry in entry(vertices.start)..entry(vertices.end) {
            let offsets = offsets.get_or_insert_with(|| vec![[Vec3::ZERO; 2]; vertices.len()]);
            let [offset, turn] = &mut offsets[morph.vertices[entry] as usize - vertices.start];
            *offset += morph.positions[entry] * weight;
            *turn += morph.normals.get(entry).filter(|_| turns).map_or(Vec3::ZERO, |normal| normal * weight);
        }
    }
    offsets
}
