//! A rig as plain data, in the terms of Spine: bones, slots, attachments, constraints and animations.
//!
//! Nothing here knows what a part depicts. The [player](crate::player) is the one evaluator of this data, and every
//! export is a translation of it.

mod animation;
mod compose;
mod constraint;

use std::sync::Arc;

use glam::{Affine2, Mat2, Vec2};
use tronie_look::Class;
use tronie_raster::Picture;

pub(crate) use animation::cubic;
pub use animation::{Animation, Channel, Curve, Key, Timeline};
pub use compose::{Placed, compose};
pub use constraint::{Constraint, Follow, Ik, Path, Physics, Rule, Slider};

/// A whole puppet, or several that have been [composed](compose).
#[derive(Clone, Debug, Default)]
pub struct Rig {
    /// Parents come before their children, and the first is the only one with no parent.
    pub bones: Vec<Bone>,
    /// From back to front.
    pub slots: Vec<Slot>,
    /// In the order in which they act.
    pub constraints: Vec<Constraint>,
    /// Each has a name of its own.
    pub animations: Vec<Animation>,
}

/// A joint, and the line that leaves it along its own X axis.
#[derive(Clone, Debug)]
pub struct Bone {
    /// Unique among the bones.
    pub name: String,
    /// An earlier bone.
    pub parent: Option<usize>,
    /// In pixels.
    pub length: f32,
    /// Its place at rest.
    pub setup: Local,
}

/// A bone's place in its parent's space.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Local {
    /// In pixels.
    pub translation: Vec2,
    /// Counter-clockwise.
    pub rotation_deg: f32,
    /// Along the bone, and across it.
    pub scale: Vec2,
    /// How much further its Y axis turns.
    pub shear_deg: f32,
}

impl Local {
    /// With no scale or shear.
    pub fn at(translation: Vec2, rotation_deg: f32) -> Self {
        Self { translation, rotation_deg, scale: Vec2::ONE, shear_deg: 0.0 }
    }

    /// From the bone's space to its parent's.
    pub fn matrix(&self) -> Affine2 {
        let x = Vec2::from_angle(self.rotation_deg.to_radians());
        let y = Vec2::from_angle((self.rotation_deg + self.shear_deg).to_radians()).perp();
        Affine2::from_mat2_translation(Mat2::from_cols(x * self.scale.x, y * self.scale.y), self.translation)
    }

    /// The place that has this matrix.
    pub fn of(matrix: Affine2) -> Self {
        let (x, y) = (matrix.x_axis, matrix.y_axis);
        Self {
            translation: matrix.translation,
            rotation_deg: x.to_angle().to_degrees(),
            scale: Vec2::new(x.length(), y.length()),
            shear_deg: x.dot(-y).atan2(x.perp_dot(y)).to_degrees(),
        }
    }
}

/// How a slot's colour meets what lies behind it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Blend {
    /// It covers it.
    #[default]
    Normal,
    /// It adds to it.
    Additive,
    /// It darkens it.
    Multiply,
    /// It lightens it.
    Screen,
}

/// A place in the draw order, which shows at most one of its attachments at a time.
#[derive(Clone, Debug)]
pub struct Slot {
    /// Unique among the slots.
    pub name: String,
    /// The bone that it is filed under. Its vertices follow their own weights.
    pub bone: usize,
    /// How it is laid on.
    pub blend: Blend,
    /// What the class pass shows it as.
    pub class: Class,
    /// What it can show.
    pub attachments: Vec<Attachment>,
    /// The one that it shows at rest.
    pub shown: Option<usize>,
}

/// A picture on a weighted mesh.
#[derive(Clone, Debug)]
pub struct Attachment {
    /// Unique in its slot.
    pub name: String,
    /// It holds every vertex, with a clear margin round them.
    pub image: Arc<Picture>,
    /// Each vertex's place in the picture, in pixels from its top left corner.
    pub uvs: Vec<Vec2>,
    /// Each vertex's place in the rig at rest.
    pub vertices: Vec<Vec2>,
    /// Each vertex's bones, at most four, with weights that add up to 1.
    pub weights: Vec<Vec<(usize, f32)>>,
    /// Counter-clockwise in the rig.
    pub triangles: Vec<[u32; 3]>,
    /// So many vertices come first, and go round the outline in order.
    pub hull: usize,
}

impl Rig {
    /// The index of the bone of that name.
    pub fn bone(&self, name: &str) -> Option<usize> {
        self.bones.iter().position(|bone| bone.name == name)
    }

    /// The animation of that name.
    pub fn animation(&self, name: &str) -> Option<&Animation> {
        self.animations.iter().find(|animation| animation.name == name)
    }

    /// From each bone's space to the rig's, at rest.
    pub fn setup(&self) -> Vec<Affine2> {
        self.worlds(self.bones.iter().map(|bone| &bone.setup))
    }

    /// From each bone's space to the rig's, with the bones in these places.
    pub(crate) fn worlds<'a>(&self, locals: impl IntoIterator<Item = &'a Local>) -> Vec<Affine2> {
        let mut worlds: Vec<Affine2> = Vec::with_capacity(self.bones.len());
        for (bone, local) in self.bones.iter().zip(locals) {
            worlds.push(bone.parent.map_or(Affine2::IDENTITY, |parent| worlds[parent]) * local.matrix());
        }
        worlds
    }

    /// Whether `bone` is `ancestor`, or hangs from it.
    pub fn descends(&self, bone: usize, ancestor: usize) -> bool {
        std::iter::successors(Some(bone), |bone| self.bones[*bone].parent).any(|each| each == ancestor)
    }

    /// Every attachment, slot by slot.
    pub fn attachments(&self) -> impl Iterator<Item = &Attachment> {
        self.slots.iter().flat_map(|slot| &slot.attachments)
    }
}
