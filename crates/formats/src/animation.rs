//! Keyed movement of nodes, from glTF, VRMA and BVH files.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;

use glam::Vec4;
use tronie_report::Result;

use crate::Model;

/// The clips in a model's own file. Only their names are read with the model.
#[derive(Clone, Debug, Default)]
pub struct Animations {
    pub(crate) names: Vec<String>,
    pub(crate) file: PathBuf,
    pub(crate) allowed_folders: Vec<PathBuf>,
}

impl Animations {
    /// In the file's order. None is empty, and no two are the same.
    pub fn names(&self) -> &[String] {
        &self.names
    }

    /// The folders that the model was allowed to read from, besides its own.
    pub fn allowed_folders(&self) -> &[PathBuf] {
        &self.allowed_folders
    }

    /// Reads their keys from the file.
    ///
    /// # Errors
    /// As for [`read_clips`](crate::read_clips).
    pub fn read(&self) -> Result<ClipFile> {
        crate::read_clips(&self.file, &self.allowed_folders)
    }
}

/// A file of clips, with the rig that they move.
#[derive(Clone, Debug, Default)]
pub struct ClipFile {
    /// The nodes at rest, with any skins, meshes and VRM bones, but no materials.
    pub rig: Model,
    /// At least one.
    pub animations: Vec<Animation>,
    /// What VRMA adds.
    pub vrma: Option<Vrma>,
    /// It is BVH, whose rest pose says nothing of the floor or of where the clip starts.
    pub is_capture: bool,
}

/// The nodes that a VRM animation gives a meaning to.
#[derive(Clone, Debug, Default)]
pub struct Vrma {
    /// By VRM 1.0 bone name.
    pub bones: BTreeMap<String, usize>,
    /// By expression name. The weight is the node's translation along X.
    pub expressions: BTreeMap<String, usize>,
    /// The gaze is this node's rotation.
    pub look_at: Option<usize>,
}

/// One clip.
#[derive(Clone, Debug, Default)]
pub struct Animation {
    /// Not empty, and unique in its file.
    pub name: String,
    /// What moves.
    pub channels: Vec<Channel>,
}

/// The keys of one property of one node.
#[derive(Clone, Debug)]
pub struct Channel {
    /// Node index.
    pub node: usize,
    /// What is keyed.
    pub property: Property,
    /// How it goes from key to key.
    pub interpolation: Interpolation,
    /// In seconds, never falling. There is at least one.
    pub times: Arc<[f32]>,
    /// One for each time, or for a cubic three: the slope in, the value and the slope out. Unused components are 0.
    pub values: Vec<Vec4>,
}

/// What a channel keys.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Property {
    /// Relative to the parent.
    Translation,
    /// A quaternion, relative to the parent.
    Rotation,
    /// Relative to the parent.
    Scale,
    /// The weight of this shape of the node's mesh.
    Weight(usize),
}

/// glTF's three ways between keys.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Interpolation {
    /// Each value holds until the next.
    Step,
    /// Straight, or for rotations along the shortest arc.
    Linear,
    /// A Hermite spline.
    Cubic,
}
