//! What a character file asks of the checks.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::Deserialize;
use tronie_parts::Bars;

/// Bars, exemptions and further requirements.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[schemars(rename = "PuppetChecks")]
pub struct CheckSpec {
    /// How close to the painting the parts must come.
    pub painting: Bars,
    /// The most mean error of the rig at rest against its stacked parts, out of 255.
    pub seam: f32,
    /// The least mean rise of the torso in a breath, as a share of the way from hip to neck.
    pub breath: f32,
    /// The least by which each link lags the one before, in cycles.
    pub lag: f32,
    /// The least travel of the lower half of a swaying part against that of its upper half.
    pub tip_over_root: f32,
    /// The most by which an edge of a mesh grows or shrinks in the idle.
    pub stretch: f32,
    /// The most by which a foot turns, in degrees.
    pub feet_deg: f32,
    /// By a check's code, the parts, chains or clips that it spares, or `*` for all.
    pub exempt: BTreeMap<String, Vec<String>>,
    /// More that must hold.
    pub require: Vec<Requirement>,
}

impl Default for CheckSpec {
    fn default() -> Self {
        Self {
            painting: Bars::default(),
            seam: 1.0,
            breath: 0.004,
            lag: 0.001,
            tip_over_root: 1.47,
            stretch: 1.92,
            feet_deg: 10.0,
            exempt: BTreeMap::new(),
            require: Vec::new(),
        }
    }
}

fn idle() -> String {
    "idle".into()
}

/// Something that must hold in every frame of a clip, which is the idle unless one is named.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(tag = "type", rename_all = "lowercase", deny_unknown_fields)]
#[schemars(rename = "PuppetRequirement")]
pub enum Requirement {
    /// A bone's tip stays on another's joint.
    Contact {
        /// The clip.
        #[serde(default = "idle")]
        clip: String,
        /// The bone that touches.
        bone: String,
        /// The bone that is touched.
        target: String,
        /// In pixels.
        within: f32,
    },
    /// A bone points at another's joint.
    Aim {
        /// The clip.
        #[serde(default = "idle")]
        clip: String,
        /// The bone that points.
        bone: String,
        /// The bone that is pointed at.
        target: String,
        /// In degrees.
        within: f32,
    },
    /// A joint turns only so far from rest.
    Range {
        /// The clip.
        #[serde(default = "idle")]
        clip: String,
        /// The bone.
        bone: String,
        /// The least and the most, counter-clockwise.
        degrees: [f32; 2],
    },
    /// A part's mesh stretches only so far.
    Stretch {
        /// The clip.
        #[serde(default = "idle")]
        clip: String,
        /// The part.
        part: String,
        /// The factor by which an edge may grow or shrink.
        most: f32,
    },
    /// A bone's tip travels a share as far as another's.
    Follow {
        /// The clip.
        #[serde(default = "idle")]
        clip: String,
        /// The bone that follows.
        bone: String,
        /// The bone that leads.
        source: String,
        /// The least and the most.
        share: [f32; 2],
    },
    /// Two parts do not slide apart where they overlap.
    Seam {
        /// The clip.
        #[serde(default = "idle")]
        clip: String,
        /// The parts.
        parts: [String; 2],
        /// In pixels.
        within: f32,
    },
}
