//! A model made ready for posing: one vertex list in figure space, one skeleton and a table of surfaces.

mod bake;
pub(crate) mod frame;
mod overrides;
mod regroup;
mod topology;

use std::collections::BTreeMap;

use glam::{Vec2, Vec3, Vec4};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use tronie_formats::{Animations, Avatar, Material, Model, Morph, Springs};
use tronie_look::Class;
use tronie_motion::Skeleton;
use tronie_report::Result;

pub use overrides::SurfaceOverride;

use crate::classify;

/// A model at rest in figure space, with its nodes' transforms, bind poses and resting shape weights applied.
#[derive(Clone, Debug)]
pub struct Base {
    /// The vertices of all surfaces. No vertex belongs to two surfaces, and none is unused.
    pub vertices: Vertices,
    /// The surface table.
    pub surfaces: Vec<Surface>,
    /// The model's own shapes, with offsets in figure space.
    pub shapes: Vec<Shape>,
    /// The model's materials, at their own indices.
    pub materials: Vec<Material>,
    /// The model's VRM data. Its node indices are the skeleton's joint indices, and its springs are in `springs`.
    pub avatar: Option<Avatar>,
    /// One joint for each of the model's nodes.
    pub skeleton: Skeleton,
    /// What swings, on any kind of model. Nodes are joints, radii and speeds are in metres, gravity is in figure space,
    /// and a collider's ends are in its joint's own space.
    pub springs: Springs,
    /// The clips in the model's own file.
    pub animations: Animations,
}

impl Base {
    /// Brings a model into figure space, classes its surfaces and lays `overrides` over the table.
    ///
    /// # Errors
    /// If an override matches no surface, the model has no triangles, its transforms overflow, or a texture that has
    /// to be read is broken.
    pub fn new(model: Model, overrides: &BTreeMap<String, SurfaceOverride>) -> Result<Self> {
        let (skeleton, to_figure) = frame::skeleton(&model);
        let (mut base, holders) = bake::bake(model, skeleton)?;
        frame::carry_springs(&mut base.springs, to_figure);
        classify::classify(&mut base, &holders)?;
        base.override_surfaces(overrides)?;
        Ok(base)
    }
}

/// Attributes of equal length.
#[derive(Clone, Debug, Default)]
pub struct Vertices {
    /// At rest.
    pub positions: Vec<Vec3>,
    /// Of unit length.
    pub normals: Vec<Vec3>,
    /// The set that the surface's colour texture reads.
    pub uvs: Vec<Vec2>,
    /// Linear; white where the model has none or its material ignores them.
    pub colors: Vec<Vec4>,
    /// Joint indices. A mesh with no skin is held by its own node.
    pub joints: Vec<[u32; 4]>,
    /// They sum to 1.
    pub weights: Vec<[f32; 4]>,
    /// The first vertex of the same surface at the same place, which joins what UV seams and hard edges split.
    pub welds: Vec<u32>,
    /// The connected piece that the vertex is part of, numbered through the whole figure.
    pub pieces: Vec<u32>,
}

impl Vertices {
    /// The joint that holds a vertex most.
    pub fn holder(&self, vertex: usize) -> usize {
        let weights = &self.weights[vertex];
        self.joints[vertex][(1..4).fold(0, |most, at| if weights[at] > weights[most] { at } else { most })] as usize
    }
}

/// One row of the surface table: triangles of one material and one class.
#[derive(Clone, Debug)]
pub struct Surface {
    /// Unique in the figure: the material's name wherever that is enough.
    pub name: String,
    /// Index into the materials.
    pub material: usize,
    /// Its vertices, which are consecutive.
    pub vertices: std::ops::Range<usize>,
    /// Indices into the figure's vertices, anticlockwise from the front.
    pub triangles: Vec<[u32; 3]>,
    /// What it is.
    pub class: Class,
    /// Why, in short phrases.
    pub evidence: Vec<String>,
    /// Where its colour comes from.
    pub color_source: ColorSource,
    /// Its texture already holds painted light and shade, so looks soften their bands on it.
    pub painted_shading: bool,
    /// It is never drawn.
    pub hidden: bool,
}

/// Where a surface's colour comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum ColorSource {
    /// The base colour and its texture.
    Base,
    /// The emission and its texture, because the base gives nothing.
    Emission,
    /// Nowhere: an untextured eye card with an importer's stand-in colour, which looks paint from its class.
    Class,
}

/// One of the model's own shapes.
#[derive(Clone, Debug)]
pub struct Shape {
    /// As in the file. Two meshes may each have a shape of one name.
    pub name: String,
    /// The node of its mesh, as VRM binds name it.
    pub node: usize,
    /// Its index in that mesh.
    pub index: usize,
    /// Offsets of the figure's vertices.
    pub morph: Morph,
}
