//! What VRM adds to glTF, in the terms of VRM 1.0, to which 0.x is converted.

use std::collections::BTreeMap;

use glam::{Vec2, Vec3, Vec4};

use crate::{Constraint, Springs};

/// A model's VRM data.
#[derive(Clone, Debug, Default)]
pub struct Avatar {
    /// The version of the file.
    pub version: VrmVersion,
    /// Node indices by VRM 1.0 bone name, such as `leftUpperArm`.
    pub bones: BTreeMap<String, usize>,
    /// Presets and the author's own expressions.
    pub expressions: Vec<Expression>,
    /// How the eyes follow a target.
    pub look_at: Option<LookAt>,
    /// The point between the eyes from which gaze is measured, in the head bone's own space.
    pub gaze_origin: Vec3,
    /// The nodes for which the file says who sees their mesh.
    pub first_person: Vec<(usize, SeenBy)>,
    /// What swings.
    pub springs: Springs,
    /// Each comes after that of its source.
    pub constraints: Vec<Constraint>,
    /// The author's portrait of the model, as the bytes of a picture file that has not been checked.
    pub thumbnail: Option<Vec<u8>>,
    /// The author and licence fields, exactly as the file has them.
    pub meta: serde_json::Map<String, serde_json::Value>,
}

/// Who sees a mesh.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SeenBy {
    /// Others see all of it, and its wearer all but the head.
    Auto,
    /// Everyone.
    Both,
    /// Only others.
    ThirdPersonOnly,
    /// Only its wearer.
    FirstPersonOnly,
}

impl SeenBy {
    /// The name in VRM 1.0.
    pub fn name(self) -> &'static str {
        match self {
            Self::Auto => "auto",
            Self::Both => "both",
            Self::ThirdPersonOnly => "thirdPersonOnly",
            Self::FirstPersonOnly => "firstPersonOnly",
        }
    }

    /// 0.x has the same names, with a capital.
    pub(crate) fn from_name(name: &str) -> Self {
        let others = [Self::Both, Self::ThirdPersonOnly, Self::FirstPersonOnly];
        others.into_iter().find(|seen| seen.name().eq_ignore_ascii_case(name)).unwrap_or(Self::Auto)
    }
}

/// The two versions of VRM.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum VrmVersion {
    /// 0.x: the model faces -Z.
    Zero,
    /// 1.0: the model faces +Z.
    #[default]
    One,
}

/// One VRM expression.
#[derive(Clone, Debug, Default)]
pub struct Expression {
    /// A VRM 1.0 preset name, such as `happy` or `blinkLeft`, or the author's own.
    pub name: String,
    /// Weights above 0.5 become 1, and others 0.
    pub binary: bool,
    /// The shapes that it moves.
    pub morphs: Vec<MorphBind>,
    /// The colours that it changes.
    pub colors: Vec<ColorBind>,
    /// The textures that it moves.
    pub uvs: Vec<UvBind>,
    /// Its effect on blinks.
    pub override_blink: Override,
    /// Its effect on the gaze expressions.
    pub override_look_at: Override,
    /// Its effect on the vowels.
    pub override_mouth: Override,
}

/// One shape of an expression.
#[derive(Clone, Copy, Debug)]
pub struct MorphBind {
    /// The node that holds the mesh.
    pub node: usize,
    /// Index into the mesh's shapes.
    pub shape: usize,
    /// From 0 to 1.
    pub weight: f32,
}

/// A material colour at an expression's full weight.
#[derive(Clone, Copy, Debug)]
pub struct ColorBind {
    /// Material index.
    pub material: usize,
    /// Which of its colours.
    pub slot: ColorSlot,
    /// Linear.
    pub target: Vec4,
}

/// The colours of a material that an expression can change.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "each is the material's colour of that name")]
pub enum ColorSlot {
    Base,
    Emission,
    Shade,
    Matcap,
    Rim,
    Outline,
}

/// A material's texture transform at an expression's full weight.
#[derive(Clone, Copy, Debug)]
pub struct UvBind {
    /// Material index.
    pub material: usize,
    /// Replaces each map's scale.
    pub scale: Vec2,
    /// Replaces each map's offset.
    pub offset: Vec2,
}

/// What an expression does to a group of others.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Override {
    /// Nothing.
    #[default]
    None,
    /// Any weight silences the group.
    Block,
    /// The group fades as the weight rises.
    Blend,
}

/// How gaze angles reach the eyes.
#[derive(Clone, Copy, Debug)]
pub struct LookAt {
    /// The four gaze expressions move the eyes, and not the eye bones.
    pub by_expression: bool,
    /// Toward the nose.
    pub inner: RangeMap,
    /// Away from the nose.
    pub outer: RangeMap,
    /// Upward.
    pub up: RangeMap,
    /// Downward.
    pub down: RangeMap,
}

/// A gaze angle, clamped and scaled.
#[derive(Clone, Copy, Debug)]
pub struct RangeMap {
    /// The angle at which the output stops growing.
    pub input_max_deg: f32,
    /// The output there: degrees for a bone, a weight for an expression.
    pub output: f32,
}
