//! Meshes and their vertex buffers.

use std::collections::HashMap;

use glam::{Vec3, Vec4};
use serde_json::{Value, json};

use super::binary::{Binary, Component, Role, fractions};
use super::object;
use crate::{Mesh, Model, Sides, Vertices};

/// The attribute that holds [`Vertices::authored_normals`].
pub const AUTHORED_NORMAL: &str = "_AUTHORED_NORMAL";
/// The extension that a [quantized](Model::quantized) model needs.
pub const QUANTIZATION: &str = "KHR_mesh_quantization";

/// Writes a mesh. `buffers` has the attributes and targets of each vertex buffer that is written already.
pub fn mesh(binary: &mut Binary, model: &Model, mesh: &Mesh, buffers: &mut [Option<Value>]) -> Value {
    let names = (!mesh.shape_names.is_empty()).then(|| json!({ "targetNames": mesh.shape_names }));
    let primitives = mesh.primitives.iter().map(|primitive| {
        let vertices = &model.vertices[primitive.vertices];
        let written = buffers[primitive.vertices].get_or_insert_with(
            || json!({ "attributes": attributes(binary, vertices, model.quantized), "targets": targets(binary, vertices, model.quantized) }),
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

/// Stores an attribute, unless it is empty: as fractions of `T` if it is to be quantised and they fit, else as it is.
fn store<T: Component, const N: usize>(
    binary: &mut Binary,
    elements: impl Iterator<Item = [f32; N]>,
    quantized: bool,
) -> Value {
    let elements: Vec<_> = elements.collect();
    if elements.is_empty() {
        Value::Null
    } else if quantized && fit::<T>(elements.as_flattened().iter().copied()) {
        let accessor =
            binary.accessor(&elements.into_iter().map(fractions::<T, N>).collect::<Vec<_>>(), Role::Attribute);
        json!(binary.normalized::<T>(accessor))
    } else {
        json!(binary.accessor(&elements, Role::Attribute))
    }
}

/// Whether some numbers can all be fractions of `T`.
fn fit<T: Component>(mut values: impl Iterator<Item = f32>) -> bool {
    let least = T::nearest(-1.0).into() as f32;
    values.all(|value| (least..=1.0).contains(&value))
}

/// Positions are never quantised, since that would take a scale in every skin.
fn attributes(binary: &mut Binary, vertices: &Vertices, quantized: bool) -> Value {
    let positions: Vec<_> = vertices.positions.iter().map(Vec3::to_array).collect();
    let unit = |&normal: &Vec3| if normal.is_normalized() { normal } else { normal.normalize_or(Vec3::Z) }.to_array();
    let (joints, weights): (Vec<_>, Vec<_>) = vertices.joints.iter().zip(&vertices.weights).map(influences).unzip();
    let joint_accessor = match joints.as_flattened().iter().max() {
        None => None,
        Some(0..=255) => {
            let bytes: Vec<_> = joints.iter().map(|four| four.map(|joint| joint as u8)).collect();
            Some(binary.accessor(&bytes, Role::Attribute))
        }
        Some(_) => Some(binary.accessor(&joints, Role::Attribute)),
    };
    let colors = vertices.colors.iter().map(|color| color.clamp(Vec4::ZERO, Vec4::ONE).to_array());
    let weights = weights.into_iter().map(|four| if quantized { in_bytes(four) } else { four });
    let mut attributes = object([
        ("POSITION", json!(binary.bounded(&positions, Role::Attribute))),
        ("NORMAL", store::<i16, 3>(binary, vertices.normals.iter().map(unit), quantized)),
        (AUTHORED_NORMAL, store::<i8, 3>(binary, vertices.authored_normals.iter().map(unit), quantized)),
        ("COLOR_0", store::<u16, 4>(binary, colors, quantized)),
        ("JOINTS_0", json!(joint_accessor)),
        ("WEIGHTS_0", store::<u8, 4>(binary, weights, quantized)),
    ]);
    for (set, uvs) in vertices.uvs.iter().take_while(|uvs| !uvs.is_empty()).enumerate() {
        attributes[format!("TEXCOORD_{set}")] = store::<u16, 2>(binary, uvs.iter().map(|uv| uv.to_array()), quantized);
    }
    attributes
}

/// Weights in 255ths that still sum to 1. None falls to 0, which would leave its joint named for nothing.
fn in_bytes(weights: [f32; 4]) -> [f32; 4] {
    let mut parts = weights.map(|weight| if weight > 0.0 { (weight * u8::ONE).round().max(1.0) } else { 0.0 });
    parts[Vec4::from(weights).max_position()] += u8::ONE - parts.iter().sum::<f32>();
    parts.map(|part| part / u8::ONE)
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

/// Every target has the same attributes, since engines keep them in one array. Those that are alike share one.
fn targets(binary: &mut Binary, vertices: &Vertices, quantized: bool) -> Value {
    fn offsets<T: Component>(binary: &mut Binary, count: usize, moved: &[u32], by: &[Vec3], quantized: bool) -> usize {
        let entries = moved.iter().copied().zip(by.iter().copied());
        match quantized && fit::<T>(by.iter().flat_map(Vec3::to_array)) {
            true => binary.offsets::<T>(count, entries),
            false => binary.offsets::<f32>(count, entries),
        }
    }
    let is_still = |offsets: &[Vec3]| offsets.iter().all(|offset| *offset == Vec3::ZERO);
    let has_normals = !vertices.normals.is_empty() && !vertices.morphs.iter().all(|morph| is_still(&morph.normals));
    let (count, mut known) = (vertices.positions.len(), HashMap::new());
    let mut store = |offsets: fn(&mut Binary, usize, &[u32], &[Vec3], bool) -> usize, moved: &[u32], by: &[Vec3]| {
        let entries = moved.iter().zip(by).filter(|(_, offset)| **offset != Vec3::ZERO);
        let content: Vec<_> = entries.map(|(vertex, offset)| (*vertex, offset.to_array().map(f32::to_bits))).collect();
        *known.entry(content).or_insert_with(|| offsets(binary, count, moved, by, quantized))
    };
    let target = |morph: &crate::Morph| {
        // A step is 0.03 mm.
        let positions = store(offsets::<i16>, &morph.vertices, &morph.positions);
        let normals = has_normals.then(|| store(offsets::<i8>, &morph.vertices, &morph.normals));
        object([("POSITION", json!(positions)), ("NORMAL", json!(normals))])
    };
    vertices.morphs.iter().map(target).collect()
}
