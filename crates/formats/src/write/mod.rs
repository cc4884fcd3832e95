//! A [`Model`] to the bytes of a GLB or a VRM 1.0 file.
//!
//! The model is written as it is, at its own indices, so what should not be in the file must not be in the model. It
//! must keep the promises of a model that was read: every index in range, every number finite, no mesh or primitive
//! empty, and a morph in each vertex buffer for each shape of its mesh. The joints of a skin need a common root.

mod animations;
mod binary;
mod materials;
mod meshes;
mod textures;
mod vrm;

use std::collections::BTreeSet;
use std::sync::Arc;

use glam::{Mat4, Quat, Vec3};
use serde_json::{Value, json};
use tronie_raster::Texture;
use tronie_report::{Problem, Result};

use self::binary::{Binary, Role};
pub(crate) use self::meshes::{AUTHORED_NORMAL, QUANTIZATION};
use self::textures::Textures;
pub use self::textures::{png_bytes, texture_extension};
pub use self::vrm::VRM_PRESETS;
use crate::{Animation, Avatar, Model, Node, Skin, code};

/// The bones that every VRM 1.0 has.
const REQUIRED_BONES: [&str; 15] = [
    "hips",
    "spine",
    "head",
    "leftUpperLeg",
    "leftLowerLeg",
    "leftFoot",
    "rightUpperLeg",
    "rightLowerLeg",
    "rightFoot",
    "leftUpperArm",
    "leftLowerArm",
    "leftHand",
    "rightUpperArm",
    "rightLowerArm",
    "rightHand",
];

/// A GLB of a model and some clips of its nodes. Picture files are copied, and textures made in code become PNGs.
///
/// An avatar's springs and constraints are written as their own extensions. The rest of it goes in the root's `extras`,
/// where no engine mistakes the file for a VRM and [`read_model`](crate::read_model) finds it again.
///
/// # Errors
/// If the file would be too large to read back.
pub fn write_glb(model: &Model, animations: &[Animation]) -> Result<Vec<u8>> {
    write(model, animations, false)
}

/// A VRM 1.0 of a model that stands in a T-pose and faces +Z, whichever version its licence fields are in.
///
/// # Errors
/// If it lacks a bone that VRM requires, or the file would be too large to read back.
pub fn write_vrm(model: &Model) -> Result<Vec<u8>> {
    write_vrm_with_clips(model, &[])
}

/// The same with glTF's own animations in it, which VRM's readers pass over unless they are told of them.
///
/// # Errors
/// As [`write_vrm`].
pub fn write_vrm_with_clips(model: &Model, animations: &[Animation]) -> Result<Vec<u8>> {
    let has = |bone: &&str| model.avatar.as_ref().is_some_and(|avatar| avatar.bones.contains_key(*bone));
    let found = match &REQUIRED_BONES.into_iter().filter(|bone| !has(bone)).collect::<Vec<_>>()[..] {
        [] => return write(model, animations, true),
        lacking if lacking.len() == REQUIRED_BONES.len() => "no humanoid skeleton".to_owned(),
        lacking => format!("no bone for {}", lacking.join(", ")),
    };
    let required = "hips, a spine, a head and three bones in each limb";
    Err(Problem::new(code::NOT_HUMANOID, "", found, required, "export it as .glb, which needs no skeleton").into())
}

fn write(model: &Model, clips: &[Animation], as_vrm: bool) -> Result<Vec<u8>> {
    let (mut binary, mut textures) = (Binary::default(), Textures::default());
    let mut buffers = vec![None; model.vertices.len()];
    let roots = (0..model.nodes.len()).filter(|&node| model.nodes[node].parent.is_none());
    let generator = concat!("Tronie ", env!("CARGO_PKG_VERSION"));
    let mut root = object([
        (
            "asset",
            object([("version", json!("2.0")), ("generator", json!(generator)), ("copyright", json!(model.copyright))]),
        ),
        ("scene", json!(0)),
        ("scenes", json!([{ "nodes": roots.collect::<Vec<_>>() }])),
        ("nodes", nodes(model)),
        ("meshes", model.meshes.iter().map(|mesh| meshes::mesh(&mut binary, model, mesh, &mut buffers)).collect()),
        ("skins", model.skins.iter().map(|each| skin(&mut binary, each)).collect()),
        ("materials", materials::materials(&model.materials, &mut textures)),
        ("animations", animations::animations(&mut binary, model, clips)),
        ("extras", model.extras.clone()),
    ]);
    if let Some(avatar) = &model.avatar {
        let mut extensions = object([("VRMC_springBone", vrm::springs(&avatar.springs))]);
        if as_vrm {
            extensions["VRMC_vrm"] =
                vrm::avatar(avatar, avatar.portrait().map(|texture| textures.image(&Arc::new(texture))));
        } else {
            root["extras"]["VRMC_vrm"] = vrm::avatar(avatar, None);
            let nodes = model.nodes.iter().map(|node| node.name.as_str());
            root["extras"]["VRMC_vrm"]["layout"] =
                json!(layout(nodes.chain(model.materials.iter().map(|m| m.name.as_str()))));
        }
        add(&mut root, [("extensions", extensions)]);
    }
    add(&mut root, textures.finish(&mut binary)?);
    let mut used = BTreeSet::new();
    find_extensions(&root, &mut used);
    used.extend(model.quantized.then_some(QUANTIZATION));
    let used = json!(used);
    add(&mut root, [("extensionsUsed", used)]);
    if model.quantized {
        let required = root["extensionsRequired"].as_array().into_iter().flatten().cloned();
        root["extensionsRequired"] = required.chain([json!(QUANTIZATION)]).collect();
    }
    binary.into_glb(root)
}

/// A checksum of the names of a file's nodes and materials. Tools that reorder those copy `extras` without a look, so
/// indices in `extras` hold only while this is the same. It is 32-bit FNV-1a.
pub(crate) fn layout<'a>(names: impl Iterator<Item = &'a str>) -> u32 {
    let bytes = names.flat_map(|name| name.bytes().chain([0]));
    bytes.fold(0x811c_9dc5, |sum, byte| (sum ^ u32::from(byte)).wrapping_mul(0x0100_0193))
}

/// glTF allows no null, and no list with nothing in it.
pub(crate) fn is_empty(value: &Value) -> bool {
    match value {
        Value::Null => true,
        Value::String(text) => text.is_empty(),
        Value::Array(items) => items.is_empty(),
        Value::Object(properties) => properties.is_empty(),
        _ => false,
    }
}

/// An object of the properties that are not empty.
pub(crate) fn object<const N: usize>(properties: [(&str, Value); N]) -> Value {
    let mut object = json!({});
    add(&mut object, properties);
    object
}

fn add<const N: usize>(object: &mut Value, properties: [(&str, Value); N]) {
    properties.into_iter().filter(|(_, value)| !is_empty(value)).for_each(|(key, value)| object[key] = value);
}

fn find_extensions<'a>(value: &'a Value, found: &mut BTreeSet<&'a str>) {
    value.as_array().into_iter().flatten().for_each(|item| find_extensions(item, found));
    for (key, value) in value.as_object().into_iter().flatten().filter(|(key, _)| *key != "extras") {
        if let Some(extensions) = value.as_object().filter(|_| key == "extensions") {
            found.extend(extensions.keys().map(String::as_str));
        }
        find_extensions(value, found);
    }
}

fn nodes(model: &Model) -> Value {
    let mut children = vec![Vec::new(); model.nodes.len()];
    for (index, node) in model.nodes.iter().enumerate() {
        node.parent.iter().for_each(|&parent| children[parent].push(index));
    }
    let node = |(node, children): (&Node, Vec<usize>)| {
        let mut weights = node.shape_weights.clone();
        weights.resize(node.mesh.map_or(0, |mesh| model.meshes[mesh].shape_names.len()), 0.0);
        object([
            ("name", json!(node.name)),
            ("children", json!(children)),
            ("translation", json!((node.translation != Vec3::ZERO).then(|| node.translation.to_array()))),
            ("rotation", json!((node.rotation != Quat::IDENTITY).then(|| node.rotation.normalize().to_array()))),
            ("scale", json!((node.scale != Vec3::ONE).then(|| node.scale.to_array()))),
            ("mesh", json!(node.mesh)),
            ("skin", json!(node.mesh.and(node.skin))),
            ("weights", json!(weights.iter().any(|weight| *weight != 0.0).then_some(&weights))),
        ])
    };
    let mut nodes: Value = model.nodes.iter().zip(children).map(node).collect();
    for constraint in model.avatar.iter().flat_map(|avatar| &avatar.constraints) {
        nodes[constraint.node]["extensions"]["VRMC_node_constraint"] = vrm::constraint(constraint);
    }
    nodes
}

fn skin(binary: &mut Binary, skin: &Skin) -> Value {
    let matrices: Vec<_> = skin.inverse_binds.iter().map(Mat4::to_cols_array).collect();
    json!({ "joints": skin.joints, "inverseBindMatrices": binary.accessor(&matrices, Role::Other) })
}

impl Avatar {
    /// The thumbnail, if it is what VRM 1.0 allows: a square PNG or JPEG.
    pub fn portrait(&self) -> Option<Texture> {
        let texture = Texture::from_file("Thumbnail".to_owned(), self.thumbnail.clone()?).ok()?;
        let (width, height) = texture.size();
        (width == height && texture_extension(&texture).is_none()).then_some(texture)
    }
}
