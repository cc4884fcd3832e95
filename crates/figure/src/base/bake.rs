//! Meshes placed in figure space, and merged into one surface a material.

use glam::{Affine3A, Mat3A, Vec3, Vec4};
use tronie_formats::{self as formats, Model, Morph};
use tronie_look::Class;
use tronie_motion::Skeleton;
use tronie_report::{Problem, Result};

use super::{Base, ColorSource, Shape, Surface, Vertices, topology};
use crate::code;

const UNUSED: u32 = u32::MAX;
/// Shapes, summed over the nodes that place a mesh, each of which has its own.
const MAX_PLACED_SHAPES: usize = 262_144;

/// The figure with one unclassed surface a material, and for each surface the names of the meshes and nodes it is in.
pub(super) fn bake(model: Model, skeleton: Skeleton) -> Result<(Base, Vec<Vec<String>>)> {
    let placed: usize = model.nodes.iter().filter_map(|node| Some(model.meshes[node.mesh?].shape_names.len())).sum();
    if placed > MAX_PLACED_SHAPES {
        let (found, required) =
            (format!("{placed} shapes on all placed meshes"), format!("at most {MAX_PLACED_SHAPES}"));
        return Err(
            Problem::new(code::TOO_LARGE, "nodes", found, required, "join meshes or remove unused shapes").into()
        );
    }
    let mut oven = Oven {
        model: &model,
        skeleton: &skeleton,
        skins: model.skins.iter().map(|skin| bind(skin, &skeleton)).collect(),
        slots: model.vertices.iter().map(|buffer| vec![UNUSED; buffer.positions.len()]).collect(),
        sources: Vec::new(),
        vertices: Vertices::default(),
        shapes: Vec::new(),
        groups: vec![Group::default(); model.materials.len()],
    };
    for (node, mesh) in model.nodes.iter().enumerate().filter_map(|(index, node)| Some((index, node.mesh?))) {
        oven.place(node, &model.meshes[mesh]);
    }
    let Oven { sources, vertices, shapes, groups, .. } = oven;
    let offsets = shapes.iter().flat_map(|shape| &shape.morph.positions);
    if !vertices.positions.iter().chain(offsets).all(|position| position.length_squared().is_finite()) {
        let (found, fix) = ("transforms whose product overflows", "apply the scales of its nodes and export it again");
        return Err(Problem::new(code::MODEL_NOT_FINITE, "nodes", found, "finite vertex positions", fix).into());
    }

    let used = groups.into_iter().enumerate().filter(|(_, group)| !group.triangles.is_empty());
    let (surfaces, holders): (Vec<_>, Vec<_>) =
        used.map(|(material, group)| (unclassed(&model, material, group.triangles), group.holders)).unzip();
    if surfaces.is_empty() {
        let fix = "export the model with its meshes";
        return Err(Problem::new(code::MODEL_EMPTY, "scene", "no triangles", "at least one triangle", fix).into());
    }
    let Model { materials, mut avatar, animations, vertices: buffers, .. } = model;
    let springs = avatar.as_mut().map(|avatar| std::mem::take(&mut avatar.springs)).unwrap_or_default();
    let mut base = Base { vertices, surfaces, shapes, materials, avatar, skeleton, springs, animations };
    let origins = base.regroup();
    paint(&mut base, |vertex| {
        let (buffer, index) = sources[origins[vertex] as usize];
        (&buffers[buffer], index as usize)
    });
    topology::mend_normals(&mut base);
    Ok((base, holders))
}

fn unclassed(model: &Model, material: usize, triangles: Vec<[u32; 3]>) -> Surface {
    let name = model.materials[material].name.trim();
    Surface {
        name: if name.is_empty() { format!("material {material}") } else { name.to_owned() },
        material,
        vertices: 0..0,
        triangles,
        class: Class::Cloth,
        evidence: Vec::new(),
        color_source: ColorSource::Base,
        painted_shading: false,
        hidden: false,
    }
}

/// Fills in the attributes that depend on a vertex's material.
fn paint<'a>(base: &mut Base, source: impl Fn(usize) -> (&'a formats::Vertices, usize)) {
    for surface in &base.surfaces {
        let material = &base.materials[surface.material];
        let set = material.base_map.as_ref().or(material.emission_map.as_ref()).map_or(0, |map| map.uv_set);
        for (buffer, index) in surface.vertices.clone().map(&source) {
            let color = buffer.colors.get(index).filter(|_| material.mtoon.is_none());
            base.vertices.colors.push(color.copied().unwrap_or(Vec4::ONE));
            base.vertices.uvs.push(buffer.uvs.get(set).and_then(|uvs| uvs.get(index)).copied().unwrap_or_default());
        }
    }
}

/// For each joint of a skin, the matrix from the mesh's space to the figure's.
fn bind(skin: &formats::Skin, skeleton: &Skeleton) -> Vec<Affine3A> {
    let joints = skin.joints.iter().zip(&skin.inverse_binds);
    joints.map(|(&joint, &inverse)| skeleton.joints()[joint].rest * Affine3A::from_mat4(inverse)).collect()
}

#[derive(Clone, Default)]
struct Group {
    triangles: Vec<[u32; 3]>,
    holders: Vec<String>,
    last_node: Option<usize>,
}

/// How one vertex's offsets and normal offsets reach figure space.
struct Tangent {
    offsets: Mat3A,
    normals: Mat3A,
    mirrored: bool,
}

struct Oven<'a> {
    model: &'a Model,
    skeleton: &'a Skeleton,
    skins: Vec<Vec<Affine3A>>,
    /// For each vertex of each buffer, its latest copy in `vertices`.
    slots: Vec<Vec<u32>>,
    /// For each of `vertices`, its buffer and its index there.
    sources: Vec<(usize, u32)>,
    vertices: Vertices,
    shapes: Vec<Shape>,
    groups: Vec<Group>,
}

impl Oven<'_> {
    fn place(&mut self, node: usize, mesh: &formats::Mesh) {
        let first = self.sources.len();
        let mut tangents = Vec::new();
        for primitive in &mesh.primitives {
            for triangle in &primitive.triangles {
                let [a, b, c] = triangle.map(|index| {
                    let slot = self.slots[primitive.vertices][index as usize];
                    if slot == UNUSED || (slot as usize) < first {
                        self.slots[primitive.vertices][index as usize] = self.sources.len() as u32;
                        self.sources.push((primitive.vertices, index));
                        tangents.push(self.place_vertex(
                            node,
                            &self.model.vertices[primitive.vertices],
                            index as usize,
                        ));
                    }
                    self.slots[primitive.vertices][index as usize]
                });
                let mirrored = tangents[a as usize - first].mirrored;
                self.groups[primitive.material].triangles.push(if mirrored { [a, c, b] } else { [a, b, c] });
            }
            let group = &mut self.groups[primitive.material];
            if group.last_node.replace(node) != Some(node) {
                group.holders.extend([mesh.name.clone(), self.model.nodes[node].name.clone()]);
            }
        }
        self.place_shapes(node, mesh, first, &tangents);
    }

    fn place_vertex(&mut self, node: usize, buffer: &formats::Vertices, index: usize) -> Tangent {
        let mut matrix = self.skeleton.joints()[node].rest;
        let (mut joints, mut weights) = ([node as u32; 4], [1.0, 0.0, 0.0, 0.0]);
        if let (Some(skin), Some(slots)) = (self.model.nodes[node].skin, buffer.joints.get(index)) {
            // A vertex that no joint holds goes with the first that it lists, whose bind matrix may hold its scale.
            if buffer.weights[index] != [0.0; 4] {
                weights = buffer.weights[index];
            }
            matrix = Affine3A::ZERO;
            for at in (0..4).filter(|&at| weights[at] > 0.0) {
                let slot = usize::from(slots[at]).min(self.skins[skin].len() - 1);
                joints[at] = self.model.skins[skin].joints[slot] as u32;
                matrix.matrix3 += self.skins[skin][slot].matrix3 * weights[at];
                matrix.translation += self.skins[skin][slot].translation * weights[at];
            }
        }
        // Cofactors turn normals as the inverse transpose does, and exist for a flattened transform too.
        let Mat3A { x_axis: x, y_axis: y, z_axis: z } = matrix.matrix3;
        let cofactors = Mat3A::from_cols(y.cross(z), z.cross(x), x.cross(y));
        let mirrored = x.dot(cofactors.x_axis) < 0.0;
        let normal = buffer.normals.get(index).copied().unwrap_or_default();
        let scale = Some((cofactors * normal).length_recip()).filter(|scale| scale.is_finite()).unwrap_or(0.0);
        let normals = cofactors * if mirrored { -scale } else { scale };

        self.vertices.positions.push(matrix.transform_point3(buffer.positions[index]));
        self.vertices.normals.push(normals * normal);
        self.vertices.joints.push(joints);
        self.vertices.weights.push(weights);
        Tangent { offsets: matrix.matrix3, normals, mirrored }
    }

    fn place_shapes(&mut self, node: usize, mesh: &formats::Mesh, first: usize, tangents: &[Tangent]) {
        let mut buffers: Vec<usize> = mesh.primitives.iter().map(|primitive| primitive.vertices).collect();
        buffers.sort_unstable();
        buffers.dedup();
        for (index, name) in mesh.shape_names.iter().enumerate() {
            let sources = buffers.iter().filter_map(|&at| Some((at, self.model.vertices[at].morphs.get(index)?)));
            let has_normals = sources.clone().any(|(_, source)| !source.normals.is_empty());
            let mut morph = Morph::default();
            for (buffer, source) in sources {
                for (at, &vertex) in source.vertices.iter().enumerate() {
                    let slot = self.slots[buffer][vertex as usize];
                    let Some(tangent) = (slot as usize).checked_sub(first).and_then(|at| tangents.get(at)) else {
                        continue;
                    };
                    morph.vertices.push(slot);
                    morph.positions.push(tangent.offsets * source.positions[at]);
                    if has_normals {
                        morph.normals.push(tangent.normals * source.normals.get(at).copied().unwrap_or(Vec3::ZERO));
                    }
                }
            }
            if let Some(&weight) = self.model.nodes[node].shape_weights.get(index).filter(|weight| **weight != 0.0) {
                for (at, &vertex) in morph.vertices.iter().enumerate() {
                    self.vertices.positions[vertex as usize] += morph.positions[at] * weight;
                    self.vertices.normals[vertex as usize] += morph.normals.get(at).map_or(Vec3::ZERO, |n| *n * weight);
                }
            }
            self.shapes.push(Shape { name: name.clone(), node, index, morph });
        }
    }
}
