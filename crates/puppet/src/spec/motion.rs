//! The idle, clips and constraints of a character file.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::Deserialize;

/// The clip that every puppet has.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[schemars(rename = "PuppetIdle")]
pub struct IdleSpec {
    /// The length of the loop, which is one breath, from 1 to 30.
    pub seconds: f32,
    /// How far the chest rises, as a share of the way from hip to neck, from 0 to 0.2.
    pub breath: f32,
    /// A factor on the sway of the body and of every chain, from 0 to 10.
    pub sway: f32,
    /// Whether the eyes blink once in each loop.
    pub blink: bool,
}

impl Default for IdleSpec {
    fn default() -> Self {
        Self { seconds: 4.0, breath: 0.02, sway: 1.0, blink: true }
    }
}

/// Keys over time. Each key is a list that starts with its time in seconds.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[schemars(rename = "PuppetClip")]
pub struct ClipSpec {
    /// Whether the idle plays on wherever this clip has no keys. The clip then lasts a whole number of idles.
    pub over_idle: bool,
    /// Whether it starts again when it ends. One over the idle always does.
    pub loops: bool,
    /// The way from each key to the next.
    pub ease: Ease,
    /// Keys by the bone's name.
    pub bones: BTreeMap<String, BoneKeys>,
    /// Keys of a time and an expression or a recipe.
    pub face: Vec<(f32, String)>,
    /// Keys of a time, and degrees by which the head turns toward the character's own left and up.
    pub turn: Vec<[f32; 3]>,
    /// Keys of a time and whether a part is drawn, by the part's name.
    pub show: BTreeMap<String, Vec<(f32, bool)>>,
    /// Keys of a time and an opacity, by the part's name.
    pub alpha: BTreeMap<String, Vec<[f32; 2]>>,
    /// Keys of a time and an IK's mix, a path's position or a spring's wind, by the constraint's name.
    pub constraints: BTreeMap<String, Vec<[f32; 2]>>,
    /// Keys of a time and a wind, in place of `cloth.wind`.
    pub wind: Vec<[f32; 2]>,
    /// Keys of a time and a gravity, in place of `cloth.gravity`.
    pub gravity: Vec<[f32; 2]>,
}

/// The way from one key to the next.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
#[schemars(rename = "PuppetEase")]
pub enum Ease {
    /// It slows to a stop wherever it turns back.
    #[default]
    Smooth,
    /// At an even pace.
    Linear,
    /// It jumps at each key.
    Step,
}

/// Changes to one bone from rest.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[schemars(rename = "PuppetBoneKeys")]
pub struct BoneKeys {
    /// A time and degrees, counter-clockwise.
    pub rotate: Vec<[f32; 2]>,
    /// A time, and pixels to the right and down as the puppet stands at rest.
    pub translate: Vec<[f32; 3]>,
    /// A time, and factors along the bone and across it.
    pub scale: Vec<[f32; 3]>,
}

fn one() -> f32 {
    1.0
}

/// A rule that moves bones after the keys have.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(tag = "type", rename_all = "lowercase", deny_unknown_fields)]
#[schemars(rename = "PuppetConstraint")]
pub enum ConstraintSpec {
    /// One bone points at a target, or a bone and its child bend to reach it.
    Ik {
        /// What clips and exports call it.
        name: String,
        /// One bone, or a bone and its child.
        bones: Vec<String>,
        /// The bone whose joint is reached for.
        target: String,
        /// Whether the child bends clockwise. The default is the way that it bends at rest.
        clockwise: Option<bool>,
        /// From 0, which does nothing, to 1.
        #[serde(default = "one")]
        mix: f32,
    },
    /// Bones take a share of another's motion, and keep their own places at rest.
    Transform {
        /// What exports call it.
        name: String,
        /// Those that follow. Unless `local`, there is just one.
        bones: Vec<String>,
        /// The bone that they follow.
        source: String,
        /// They copy the source's own keys, and do not go where it goes.
        #[serde(default)]
        local: bool,
        /// The share of its rotation.
        #[serde(default = "one")]
        rotate: f32,
        /// The share of its translation.
        #[serde(default = "one")]
        translate: f32,
    },
    /// Bones ride a smooth curve, and point along it.
    Path {
        /// What clips and exports call it.
        name: String,
        /// Those that ride it, in order.
        bones: Vec<String>,
        /// The bone that carries the curve.
        parent: String,
        /// At least two points that it passes through.
        points: Vec<[f32; 2]>,
        /// Where the first bone is, from 0 to 1 of its length.
        #[serde(default)]
        position: f32,
        /// How much further each next bone is. The default is the first bone's length.
        spacing: Option<f32>,
    },
    /// A bone swings on a spring.
    Physics {
        /// What exports call it.
        name: String,
        /// The one that swings.
        bone: String,
        /// How much it turns, from 0 to 1.
        #[serde(default = "one")]
        rotate: f32,
        /// How much it trails sideways and upward, each from 0 to 1, which makes a soft region jiggle.
        #[serde(default)]
        translate: [f32; 2],
        /// How much of its parent's motion it resists, from 0 to 1. The default is 0.5.
        inertia: Option<f32>,
        /// The stiffness of the spring. The default is 100.
        strength: Option<f32>,
        /// The share of its speed that is left after each sixtieth of a second. The default is 0.85.
        damping: Option<f32>,
        /// How slowly it answers a force.
        #[serde(default = "one")]
        mass: f32,
        /// A steady force to the right.
        #[serde(default)]
        wind: f32,
        /// A steady force downward.
        #[serde(default)]
        gravity: f32,
    },
    /// A bone scrubs through a clip, which is added to the pose.
    Slider {
        /// What exports call it.
        name: String,
        /// The handle.
        bone: String,
        /// What is read of it.
        #[serde(default)]
        reads: Handle,
        /// The changes from rest, in degrees or pixels, at which the clip starts and ends.
        range: [f32; 2],
        /// The clip.
        clip: String,
    },
}

/// What a slider reads of its bone.
#[derive(Clone, Copy, Debug, Default, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
#[schemars(rename = "PuppetHandle")]
pub enum Handle {
    /// Its rotation.
    #[default]
    Rotate,
    /// Its place along its parent, which is to the right for a bone on `root`.
    X,
    /// Its place across its parent, which is upward for a bone on `root`.
    Y,
}
