//! What a character file says about the face and the turn of the head.

use std::collections::BTreeMap;

use glam::Vec2;
use schemars::JsonSchema;
use serde::Deserialize;
use tronie_look::{Color, Within};

/// How the face acts.
#[derive(Clone, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[schemars(rename = "PuppetFace")]
pub struct FaceSpec {
    /// How strongly a brow that acts shows through the bangs.
    pub brows: Within<0, 1>,
    /// A factor on how far the chin drops.
    pub jaw: Within<0, 2>,
    /// The mouth that is drawn when the painted one moves.
    pub mouth: MouthSpec,
}

impl Default for FaceSpec {
    fn default() -> Self {
        Self { brows: Within(0.92), jaw: Within(1.0), mouth: MouthSpec::default() }
    }
}

/// The mouth that is drawn. Whatever is not given is taken from the painting.
#[derive(Clone, Debug, Default, PartialEq, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[schemars(rename = "PuppetMouth")]
pub struct MouthSpec {
    /// From 2 to 32 points on the line of the shut lips, from one corner to the other.
    pub line: Option<Vec<[f32; 2]>>,
    /// The thickness of that line, in the painting's pixels.
    pub line_width: Option<Within<0, 100>>,
    /// A factor on the size of the mouth as it acts.
    pub size: Option<Within<0, 3>>,
    /// Whether the painted lips stay round it. If not, as for a mouth that is painted open, it replaces them.
    pub keep_lips: Option<bool>,
    /// The colour of the line.
    pub line_color: Option<Color>,
    /// The colour of the inside.
    pub inside_color: Option<Color>,
    /// The colour of the teeth.
    pub teeth_color: Option<Color>,
    /// The colour of the tongue.
    pub tongue_color: Option<Color>,
}

/// How the head turns.
#[derive(Clone, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[schemars(rename = "PuppetTurn")]
pub struct TurnSpec {
    /// The most degrees to either side. 30 is proposed, or 20 if that would open a gap in the layers.
    pub yaw: Option<Within<0, 45>>,
    /// The most degrees up or down. 15 is proposed, or else 10.
    pub pitch: Option<Within<0, 30>>,
    /// How far the middle of the face moves in a degree of yaw and of pitch, as shares of the face's width and
    /// height, from 0.001 to 0.012.
    pub slide: [f32; 2],
    /// How much less the outline of the face moves than its middle, which is what compresses the far cheek.
    pub roundness: Within<0, 1>,
    /// A factor on how much the face narrows as it turns away.
    pub narrowing: Within<0, 2>,
    /// A factor on how far each part moves, by its name, from 0 to 2.
    pub parts: BTreeMap<String, f32>,
}

impl TurnSpec {
    /// The yaw and the pitch that are given, with others for those that are not.
    pub(crate) fn limits_or(&self, others_deg: Vec2) -> Vec2 {
        Vec2::new(self.yaw.map_or(others_deg.x, |yaw| yaw.0), self.pitch.map_or(others_deg.y, |pitch| pitch.0))
    }
}

impl Default for TurnSpec {
    fn default() -> Self {
        Self {
            yaw: None,
            pitch: None,
            slide: [0.0068, 0.004],
            roundness: Within(0.6),
            narrowing: Within(1.0),
            parts: BTreeMap::new(),
        }
    }
}
