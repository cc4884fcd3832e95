//! Meshes and their vertex buffers.

use glam::{Vec3, Vec4};
use serde_json::{Value, json};

use super::binary::{Binary, Role};
use super::object;
use crate::{Mesh, Model, Sides, Vertices};

/// The attribute that holds [`Vertices::authored_normals`].
pub const AUTHORED_NORMAL: &str = "_AUTHORED_NORMAL";

/// Writes a mesh. `buffers` has the attributes and targets of each vertex buffer that is written already.
pub fn mesh(binary: &mut Binary, model: &Model, mesh: &Mesh, buffers: &mut [Option<Value>]) -> Value {
    let names = (!mesh.shape_names.is_empty()).then(|| json!({ "targetNames": mesh.shape_names }));
    let primitives = mesh.primitives.iter().map(|primitive| {
        let vertices = &model.vertices[primitive.vertices];
        let written = buffers[primitive.vertices].get_or_insert_with(
            || json!({ "attributes": attributes(binary, vertices), "targets": targets(binary, vertices) }),
        );
        // glTF cannot draw back faces alone, so they become front faces.
        let reversed = model.materials[primitive.material].sides == Sides::Back;
        let corners = primitive.triangles.iter().flat_map(|&[a, b, c]| if reversed { [a, c, b] } else { [a, b, c] });
        // The last index of each size is kept for restarting strips.
        let indices = if vertices.positions.len() <= usize::from(u16::MAX) {
            binary.accessor(&corners.map(|corner| [corner as u16]).collect::<Vec<_>>(), Role::Indices)
        } else {
            binary.accessor(&corners.map(|corner| [corner]).collect::<Vec<_>>(), Role::Indices)
        };
        object([
            ("attributes", written["attributes"].clone()),
            ("targets", written["targets"].clone()),
            ("indices", json!(indices)),
            ("material", json!(primitive.material)),
            ("extras", json!(names)),
        ])
    });
    object([("primitives", primitives.collect()), ("name", json!(mesh.name)), ("extras", json!(names))])
}

fn attributes(binary: &mut Binary, vertices: &Vertices) -> Value {
    fn store<T: Copy, const N: usize>(binary: &mut Binary, values: &[T], numbers: impl Fn(T) -> [f32; N]) -> Value {
        let elements: Vec<_> = values.iter().map(|&value| numbers(value)).collect();
        json!((!values.is_empty()).then(|| binary.accessor(&elements, Role::Attribute)))
    }
    let positions: Vec<_> = vertices.positions.iter().map(Vec3::to_array).collect();
    let unit = |normal: Vec3| if normal.is_normalized() { normal } else { normal.normalize_or(Vec3::Z) }.to_array();
    let (joints, weights): (Vec<_>, Vec<_>) = vertices.joints.iter().zip(&vertices.weights).map(influences).unzip();
    let joint_accessor = match joints.as_flattened().iter().max() {
        None => None,
        Some(0..=255) => {
            let bytes: Vec<_> = joints.iter().map(|four| four.map(|joint| joint as u8)).collect();
            Some(binary.accessor(&bytes, Role::Attribute))
        }
        Some(_) => Some(binary.accessor(&joints, Role::Attribute)),
    };
    let mut attributes = object([
        ("POSITION", json!(binary.bounded(&positions, Role::Attribute))),
        ("NORMAL", store(binary, &vertices.normals, unit)),
        (AUTHORED_NORMAL, store(binary, &vertices.authored_normals, unit)),
        ("COLOR_0", store(binary, &vertices.colors, |color| color.clamp(Vec4::ZERO, Vec4::ONE).to_array())),
        ("JOINTS_0", json!(joint_accessor)),
        ("WEIGHTS_0", store(binary, &weights, |four| four)),
    ]);
    for (set, uvs) in vertices.uvs.iter().take_while(|uvs| !uvs.is_empty()).enumerate() {
        attributes[format!("TEXCOORD_{set}")] = store(binary, uvs, |uv| uv.to_array());
    }
    attributes
}

/// As glTF requires them: each joint named once, weights that sum to 1, and joint 0 in the slots that are not used.
fn influences((&joints, &weights): (&[u16; 4], &[f32; 4])) -> ([u16; 4], [f32; 4]) {
    let (mut named, mut pulls, mut used) = ([0; 4], [0.0; 4], 0);
    for (joint, weight) in joints.into_iter().zip(weights).filter(|&(_, weight)| weight > 0.0) {
        let slot = named[..used].iter().position(|&other| other == joint).unwrap_or(used);
        (named[slot], pulls[slot], used) = (joint, pulls[slot] + weight, used.max(slot + 1));
    }
    let total: f32 = pulls.iter().sum();
    if used == 0 { ([joints[0], 0, 0, 0], [1.0, 0.0, 0.0, 0.0]) } else { (named, pulls.map(|pull| pull / total)) }
}

/// Every target has the same attributes, since engines keep them in one array. Those that move nothing share one.
fn targets(binary: &mut Binary, vertices: &Vertices) -> Value {
    let turns = |normals: &[Vec3]| normals.iter().any(|normal| *normal != Vec3::ZERO);
    let has_normals = !vertices.normals.is_empty() && vertices.morphs.iter().any(|morph| turns(&morph.normals));
    let (count, mut still) = (vertices.positions.len(), None);
    let mut store = |moved: &[u32], offsets: &[Vec3]| {
        let entries = moved.iter().copied().zip(offsets.iter().copied());
        match &entries.filter(|(_, offset)| *offset != Vec3::ZERO).collect::<Vec<_>>()[..] {
            [] => *still.get_or_insert_with(|| binary.offsets(count, &[])),
            entries => binary.offsets(count, entries),
        }
    };
    let target = |morph: &crate::Morph| {
        let positions = store(&morph.vertices, &morph.positions);
        let normals = has_normals.then(|| store(&morph.vertices, &morph.normals));
        object([("POSITION", json!(positions)), ("NORMAL", json!(normals))])
    };
    vertices.morphs.iter().map(target).collect()
}
