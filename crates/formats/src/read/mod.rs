//! glTF, GLB and VRM files to a [`Model`].
//!
//! The JSON is parsed into the types of `json` and the VRM modules, which hold only what is drawn. Each part of the
//! model is then read on its own, so that a fault in one does not hide the faults in another.

mod accessor;
mod animations;
mod buffers;
mod bvh;
mod constraints;
mod container;
mod draco;
mod faults;
mod files;
mod json;
mod materials;
mod meshes;
mod meshopt;
mod nodes;
mod number;
mod springs;
mod textures;
mod vertices;
mod vrm0;
mod vrm0_material;
mod vrm1;

use std::path::{Path, PathBuf};

use tronie_report::{Problem, Refusal, Result};

use self::buffers::Buffers;
use self::container::Stretch;
use self::faults::{Budget, Faults};
use self::files::Files;
use crate::limits::MAX_BVH_BYTES;
use crate::write::QUANTIZATION;
use crate::{Animations, ClipFile, Model, code};

/// Extensions that are read, or that change nothing in Tronie's pictures.
const KNOWN_EXTENSIONS: &[&str] = &[
    "EXT_meshopt_compression",
    "EXT_texture_webp",
    "KHR_animation_pointer",
    "KHR_draco_mesh_compression",
    "KHR_lights_punctual",
    QUANTIZATION,
    "KHR_meshopt_compression",
    "KHR_node_visibility",
    "KHR_texture_basisu",
    "KHR_texture_transform",
    "KHR_xmp_json_ld",
    "VRM",
];
const KNOWN_EXTENSION_FAMILIES: &[&str] = &["KHR_materials_", "VRMC_"];

/// Reads a glTF, GLB, VRM 0.x or VRM 1.0 file, whose format is told from its content.
///
/// The files that it names must lie in its own folder or in one of `allowed_folders`.
///
/// # Errors
/// Every problem found in the file, including any claim past the [`limits`](crate::limits).
pub fn read_model(path: &Path, allowed_folders: &[PathBuf]) -> Result<Model> {
    read(path, allowed_folders).map_err(|refusal| refusal.within(path.display()))
}

/// Reads the clips of a VRMA, glTF, GLB or BVH file, whose format is told from its content.
///
/// # Errors
/// As for [`read_model`], and if the file has no clip.
pub fn read_clips(path: &Path, allowed_folders: &[PathBuf]) -> Result<ClipFile> {
    let read = || {
        let file = Stretch::open(path)?;
        let start = decode(&file.read(0, file.len.min(256), &Budget::default())?).trim_start().to_ascii_uppercase();
        let is_named_bvh = path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("bvh"));
        if start.starts_with("HIERARCHY") || is_named_bvh {
            return bvh::read(&read_text(path, MAX_BVH_BYTES)?);
        }
        if start.starts_with("KAYDARA FBX") || start.starts_with("; FBX") {
            let (required, fix) = ("a VRMA, glTF, GLB or BVH file", "export the clip as GLB or BVH");
            return Err(Problem::new(code::MODEL_UNSUPPORTED, "", "an FBX file", required, fix).into());
        }
        gltf_clips(path, allowed_folders)
    };
    read().map_err(|refusal| refusal.within(path.display()))
}

/// Reads a file of UTF-8, or of UTF-16 with a byte order mark. Names in another encoding lose their letters.
///
/// # Errors
/// If it cannot be read, or has more than `most_bytes`. The problem does not name the file.
pub fn read_text(path: &Path, most_bytes: usize) -> Result<String> {
    let file = Stretch::open(path)?;
    faults::at_most("", file.len, most_bytes, "bytes")?;
    Ok(decode(&file.read(0, file.len, &Budget::default())?))
}

fn decode(bytes: &[u8]) -> String {
    encoding_rs::UTF_8.decode(bytes).0.into_owned()
}

fn gltf_clips(path: &Path, allowed_folders: &[PathBuf]) -> Result<ClipFile> {
    let budget = Budget::default();
    let (json, chunk) = container::open(path, &budget)?;
    let (root, clips) = (container::root(&json)?, container::parse::<animations::Clips>(&json)?);
    check_extensions(&root)?;
    if clips.animations.is_empty() {
        let fix = "export the file with its animations, or name another";
        return Err(Problem::new(code::CLIP_EMPTY, "", "a file with no animation", "at least one", fix).into());
    }
    let files = Files::new(path, allowed_folders, &budget)?;
    let buffers = Buffers::new(&root, chunk, &files, &budget);

    let mut faults = Faults::default();
    let mut rig = rig(&buffers, Vec::new(), &mut faults);
    let animations = faults.keep(animations::read(&clips, &buffers));
    let vrma = faults.keep(clips.extensions.vrma.map(|json| animations::vrma(&json, root.nodes.len())).transpose());
    rig.files = files.into_paths();
    faults.finish(())?;
    nodes::check_joints(&rig).map(|()| ClipFile { rig, animations, vrma, is_capture: false })
}

/// The nodes, what they carry, and what VRM says of them.
fn rig(buffers: &Buffers, materials: Vec<crate::Material>, faults: &mut Faults) -> Model {
    let root = buffers.root;
    let nodes = faults.keep(nodes::read(root, buffers.budget));
    let skins = faults.keep(nodes::skins(buffers));
    let (meshes, vertices) = faults.keep(meshes::read(buffers));
    let mut model = Model { nodes, meshes, vertices, skins, materials, ..Model::default() };
    model.avatar = faults.keep(match (&root.extensions.vrm1, &root.extensions.vrm0) {
        (Some(vrm), _) => vrm1::read(vrm, root, &mut model).map(Some),
        (None, Some(vrm)) => vrm0::read(vrm, root, &mut model).map(Some),
        (None, None) => Ok(None),
    });
    model
}

fn read(path: &Path, allowed_folders: &[PathBuf]) -> Result<Model> {
    let budget = Budget::default();
    let (json, chunk) = container::open(path, &budget)?;
    let root = container::root(&json)?;
    drop(json);
    check_extensions(&root)?;
    let files = Files::new(path, allowed_folders, &budget)?;
    let buffers = Buffers::new(&root, chunk, &files, &budget);

    let mut faults = Faults::default();
    faults.keep(buffers.check_all());
    faults.keep(accessor::check_all(&buffers));
    let materials = faults.keep(materials::read(&buffers, &files));
    let mut model = rig(&buffers, materials, &mut faults);
    faults.finish(())?;
    if let Some(avatar) = &mut model.avatar {
        avatar.thumbnail = textures::thumbnail(&buffers, &files, avatar);
    }
    let (names, allowed_folders) = (animations::names(&root), allowed_folders.to_vec());
    model.animations = Animations { names, file: path.to_owned(), allowed_folders };
    model.copyright = root.asset.copyright.as_str().unwrap_or_default().to_owned();
    model.quantized = root.extensions_required.iter().any(|name| name == QUANTIZATION);
    model.extras = root.extras.as_object().cloned().into();
    model.files = files.into_paths();

    for node in &mut model.nodes {
        node.shape_weights.truncate(node.mesh.map_or(0, |mesh| model.meshes[mesh].shape_names.len()));
    }
    for expression in model.avatar.iter_mut().flat_map(|avatar| &mut avatar.expressions) {
        expression.morphs.retain(|bind| model.nodes[bind.node].mesh.is_some());
    }
    nodes::check_placed(&model)?;
    Ok(model)
}

fn check_extensions(root: &json::Root) -> Result<()> {
    let known = |name: &str| {
        KNOWN_EXTENSIONS.contains(&name) || KNOWN_EXTENSION_FAMILIES.iter().any(|family| name.starts_with(family))
    };
    let unsupported = |name| {
        let fix = "export the model without that extension";
        Problem::new(code::MODEL_UNSUPPORTED, "extensionsRequired", name, "only extensions that Tronie reads", fix)
    };
    Refusal::unless_empty(root.extensions_required.iter().filter(|name| !known(name)).map(unsupported).collect())
}
