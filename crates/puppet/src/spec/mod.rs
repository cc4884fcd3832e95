//! What a character file says about a puppet.
//!
//! Points are in the painting's pixels from its top left corner, or the canvas's if there is no painting. Whatever is
//! not said is proposed from the parts.

mod acting;
mod body;
mod checks;
mod motion;

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::Deserialize;
use tronie_parts::Edits;

pub use acting::{FaceSpec, MouthSpec, TurnSpec};
pub use body::{ChainKind, ClothSpec, LimbSpec, SpringSpec};
pub use checks::{CheckSpec, Requirement};
pub use motion::{BoneKeys, ClipSpec, ConstraintSpec, Ease, Handle, IdleSpec};

/// Everything that makes a puppet differ from the one that its layers propose.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct PuppetSpec {
    /// Corrections to the parts.
    pub parts: Edits,
    /// Bones by name, laid over the proposed ones.
    pub bones: BTreeMap<String, BoneSpec>,
    /// Chains of bones that sway, by name, laid over the proposed ones.
    pub chains: BTreeMap<String, ChainSpec>,
    /// The bones and chains that move each part, by the part's name. One bone alone makes it rigid.
    pub bind: BTreeMap<String, Vec<String>>,
    /// How arms and legs are jointed.
    pub limbs: LimbSpec,
    /// How hair, skirts and tails move by physics.
    pub cloth: ClothSpec,
    /// How parts are meshed and weighted.
    pub mesh: MeshSpec,
    /// The clip that every puppet has.
    pub idle: IdleSpec,
    /// More clips, by name.
    pub clips: BTreeMap<String, ClipSpec>,
    /// Rules that move bones after the keys have, in the order in which they act.
    pub constraints: Vec<ConstraintSpec>,
    /// Bars, exemptions and further requirements.
    pub checks: CheckSpec,
    /// Recipes by name, laid over the stock ones.
    pub expressions: BTreeMap<String, String>,
    /// How the face acts.
    pub face: FaceSpec,
    /// How the head turns.
    pub turn: TurnSpec,
}

/// One bone. A proposed bone keeps what is not given.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[schemars(rename = "PuppetBone")]
pub struct BoneSpec {
    /// The bone that carries it, or `root`.
    pub parent: Option<String>,
    /// Its joint.
    pub at: Option<[f32; 2]>,
    /// Its other end.
    pub tip: Option<[f32; 2]>,
    /// The bone from which it takes over the art past its joint, where that is not its parent. A bone on `root` that
    /// takes from `hip` keeps the feet planted.
    pub takes_from: Option<String>,
}

/// Bones end to end, named `NAME_1`, `NAME_2` and so on. A proposed chain keeps what is not given.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[schemars(rename = "PuppetChain")]
pub struct ChainSpec {
    /// The bone that it hangs from.
    pub parent: Option<String>,
    /// Its joints, and then its tip.
    pub points: Option<Vec<[f32; 2]>>,
    /// Degrees by which its first link swings in the idle, from -30 to 30. Later links swing more, and later.
    pub sway: Option<f32>,
    /// What it is, which decides how it moves.
    pub kind: Option<ChainKind>,
    /// For each joint of a limb, the least and the most degrees that it may turn from rest, counter-clockwise.
    pub range: Vec<[f32; 2]>,
    /// The springs of hair, cloth or a tail.
    pub spring: SpringSpec,
}

/// How parts are meshed and weighted.
#[derive(Clone, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[schemars(rename = "PuppetMesh")]
pub struct MeshSpec {
    /// How many edges of a mesh span the figure's height, from 8 to 200.
    pub edges: f32,
    /// The same for single parts, by name.
    pub edges_of: BTreeMap<String, f32>,
    /// How far neighbouring chains share the art between them, as a share of the figure's height, from 0.001 to 1.
    pub softness: f32,
}

impl Default for MeshSpec {
    fn default() -> Self {
        Self { edges: 44.0, edges_of: BTreeMap::new(), softness: 0.04 }
    }
}
