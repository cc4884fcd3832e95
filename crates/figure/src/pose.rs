//! A figure under an expression and a pose, as the parts of a scene.

use std::sync::Arc;

use glam::{Affine3A, Vec2, Vec3};
use tronie_formats::Morph;
use tronie_look::device::Grip;
use tronie_look::{Class, Look, Part, Vertex};

use crate::base::Base;
use crate::grips::{Gripping, Sending};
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
    sending: Sending,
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

/// Whether morphs change a class's normals. Proxy normals stay, so that a shade boundary does not move with the mouth.
pub(crate) fn turns(class: Class, painted: bool) -> bool {
    !(painted && matches!(class, Class::Face | Class::Body | Class::Hair | Class::Brow))
}

impl Figure {
    fn meshes(&self, painted: bool) -> &Meshes {
        self.meshes[usize::from(painted)].get_or_init(|| {
            let vertices = &self.base.vertices;
            let head = self.head.as_ref().filter(|_| painted);
            let normals = head.map_or_else(|| vertices.normals.clone(), |head| proxy::normals(&self.base, head));
            let marks = marks::marks(&self.base, head, &self.face);
            let mut meshes = Meshes { normals, marks, standing: Vec::new(), sending: Sending::default() };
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

    /// With no skin matrices, it is in its stance. With `grips`, no vertex is posed here: each part's grip is added to
    /// them, for a GPU to pose it by.
    pub(crate) fn parts(
        &self,
        view: &View<'_>,
        expression: &Expression,
        skins: Option<&[Affine3A]>,
        grips: Option<&mut Vec<Option<Grip>>>,
    ) -> Vec<Part> {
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
        let mut gripping = grips.map(|grips| {
            let sent = meshes.sending.get(self, &meshes.normals, painted);
            Gripping::new(sent, &acting.morphs, skins.unwrap_or(&self.stance), grips)
        });
        let (mut parts, is_posed_here) = (Vec::new(), gripping.is_none());
        for (index, surface) in shown {
            let morphs = if is_posed_here { &acting.morphs[..] } else { &[] };
            let offsets = offsets(morphs, &surface.vertices, turns(surface.class, painted));
            let standing = &meshes.standing[index];
            let vertex = |(at, stands): (usize, &Vertex)| match (skins, offsets.as_ref().map_or(UNMOVED, |all| all[at]))
            {
                (None, offset) if offset == UNMOVED => *stands,
                (_, offset) => self.vertex(meshes, skins.unwrap_or(&self.stance), surface.vertices.start + at, offset),
            };
            let is_moved = is_posed_here && (skins.is_some() || offsets.is_some());
            let vertices = if is_moved { standing.iter().enumerate().map(vertex).collect() } else { standing.clone() };
            for (number, decal) in self.decals.iter().enumerate().filter(|(_, decal)| decal.surface == index) {
                let Some(mut part) = decal.part(view, &vertices, &acting) else { continue };
                if let Some(gripping) = &mut gripping {
                    gripping.decal(number, &mut part.vertices);
                }
                parts.push(part);
            }
            let changed = bound.iter().flatten().find(|(material, _)| *material == surface.material);
            let material = changed.map_or(&self.base.materials[surface.material], |(_, material)| material);
            let form = view.form(surface, material);
            let shader = view.shader(surface, material, &form);
            let uncovered = self.dress.uncovered.as_ref().filter(|(skin, _)| *skin == index && skins.is_some());
            let triangles = uncovered.map_or(&self.triangles[index], |(_, triangles)| triangles).clone();
            let part = Part { vertices, triangles, shader, form };
            for (mut edge, shift) in view.brow_edges(surface, material, &part).into_iter().flatten() {
                let moved = |vertex: &Vertex| Vertex { position: vertex.position + shift, ..*vertex };
                match &mut gripping {
                    Some(gripping) => gripping.surface(index, shift),
                    None => edge.vertices = edge.vertices.iter().map(moved).collect(),
                }
                parts.push(edge);
            }
            if let Some(gripping) = &mut gripping {
                gripping.surface(index, Vec3::ZERO);
            }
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
