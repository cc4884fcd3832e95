//! A model as plain data, in glTF's own space: metres, Y up, front faces anticlockwise.
//!
//! Every index is in range, every number is finite and the nodes form trees, so users of a model never check.

use std::path::PathBuf;

use glam::{Mat4, Quat, Vec2, Vec3, Vec4};

use crate::{Animations, Avatar, Material};

/// A whole model.
#[derive(Clone, Debug, Default)]
pub struct Model {
    /// In the file's order, so a parent may follow its child.
    pub nodes: Vec<Node>,
    /// Meshes, which nodes place.
    pub meshes: Vec<Mesh>,
    /// Vertex buffers. Primitives that share their attributes in the file share one here.
    pub vertices: Vec<Vertices>,
    /// Skins.
    pub skins: Vec<Skin>,
    /// The file's materials, then glTF's default one if a primitive names none.
    pub materials: Vec<Material>,
    /// What VRM adds.
    pub avatar: Option<Avatar>,
    /// The clips in its own file.
    pub animations: Animations,
    /// The file's copyright notice, or empty.
    pub copyright: String,
    /// Its vertices are stored as small whole numbers, under `KHR_mesh_quantization`.
    pub quantized: bool,
    /// What the file's writer added for its own use: an object, or null.
    pub extras: serde_json::Value,
    /// Every file that was read besides the model's own, as canonical paths.
    pub files: Vec<PathBuf>,
}

/// A bone, or the place of a mesh.
#[derive(Clone, Debug)]
pub struct Node {
    /// May be empty.
    pub name: String,
    /// None for a root.
    pub parent: Option<usize>,
    /// Relative to the parent.
    pub translation: Vec3,
    /// Relative to the parent.
    pub rotation: Quat,
    /// Relative to the parent.
    pub scale: Vec3,
    /// None too where an outside camera does not see it: outside the scene, or for first person only.
    pub mesh: Option<usize>,
    /// With a skin, the node's own transform does not move the vertices that have joints.
    pub skin: Option<usize>,
    /// Resting weights of the mesh's shapes, the node's own or else the mesh's. Missing ones are 0.
    pub shape_weights: Vec<f32>,
}

impl Default for Node {
    fn default() -> Self {
        Self {
            name: String::new(),
            parent: None,
            translation: Vec3::ZERO,
            rotation: Quat::IDENTITY,
            scale: Vec3::ONE,
            mesh: None,
            skin: None,
            shape_weights: Vec::new(),
        }
    }
}

/// Primitives that share a list of shapes.
#[derive(Clone, Debug, Default)]
pub struct Mesh {
    /// May be empty.
    pub name: String,
    /// One for each morph target; empty where the file gives no name.
    pub shape_names: Vec<String>,
    /// Triangle primitives only.
    pub primitives: Vec<Primitive>,
}

/// Triangles of one material.
#[derive(Clone, Debug, Default)]
pub struct Primitive {
    /// Index into [`Model::vertices`].
    pub vertices: usize,
    /// Indices into that buffer.
    pub triangles: Vec<[u32; 3]>,
    /// Index into [`Model::materials`].
    pub material: usize,
}

/// A vertex buffer. Each attribute is as long as `positions`, or empty where the file has none.
#[derive(Clone, Debug, Default)]
pub struct Vertices {
    /// In the mesh's space.
    pub positions: Vec<Vec3>,
    /// As the file has them: zero normals occur.
    pub normals: Vec<Vec3>,
    /// The normals of the shape itself, where `normals` have been bent for shading.
    pub authored_normals: Vec<Vec3>,
    /// Sets of texture coordinates, with v down.
    pub uvs: Vec<Vec<Vec2>>,
    /// Linear RGBA.
    pub colors: Vec<Vec4>,
    /// The four strongest joints, as indices into [`Skin::joints`].
    pub joints: Vec<[u16; 4]>,
    /// Their weights, which sum to 1, or to 0 for a vertex that no joint holds.
    pub weights: Vec<[f32; 4]>,
    /// One for each of the mesh's shapes.
    pub morphs: Vec<Morph>,
}

/// A morph target, without the vertices that it leaves alone.
#[derive(Clone, Debug, Default)]
pub struct Morph {
    /// The vertices that it changes, ascending.
    pub vertices: Vec<u32>,
    /// Their offsets.
    pub positions: Vec<Vec3>,
    /// The offsets of their normals, or empty.
    pub normals: Vec<Vec3>,
}

/// The joints that move a mesh.
#[derive(Clone, Debug, Default)]
pub struct Skin {
    /// Node indices.
    pub joints: Vec<usize>,
    /// One for each joint.
    pub inverse_binds: Vec<Mat4>,
}
