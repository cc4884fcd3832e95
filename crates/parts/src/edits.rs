//! What a character file may say about the parts.

use std::collections::BTreeMap;
use std::path::PathBuf;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use tronie_layers::Role;

/// Corrections to the parts. Points are in the painting's pixels, or the canvas's if there is no painting, whatever
/// the scale.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[schemars(rename = "PartEdits")]
pub struct Edits {
    /// Rig pixels to one pixel of the painting, from 0.05 to 4. The default is 1.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub scale: Option<f32>,
    /// What layers or groups show, by name, where the name does not say or misleads: `"Layer 7" = "front hair"`.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub roles: BTreeMap<String, Role>,
    /// Layers, groups or parts to do without.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub leave_out: Vec<String>,
    /// Parts from back to front. Those that are not listed find their own places.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub order: Vec<String>,
    /// Lines from top to bottom that divide a layer with both limbs in it, by the layer's name. One that ends at its
    /// first point goes round the front one of two crossed limbs.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub seams: BTreeMap<String, Vec<[f32; 2]>>,
    /// Art to lift from the painting.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub patches: Vec<Patch>,
    /// Pieces to cut out of parts.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub cuts: Vec<Cut>,
    /// Pictures of what a joint shows as it bends, by the bone that starts there: `arm_l_2 = "elbow.png"`. Each is as
    /// large as the painting, or else is centred on its joint.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub caps: BTreeMap<String, PathBuf>,
}

/// A piece of the painting that is given to a part.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Patch {
    /// The part that gets it. A new name makes a new part.
    pub part: String,
    /// The corners of the piece.
    pub polygon: Vec<[f32; 2]>,
    /// What a new part shows, if its name does not say.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub role: Option<Role>,
}

/// A piece of a part that becomes a part of its own, just in front.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Cut {
    /// The part to cut.
    pub from: String,
    /// The name of the new part.
    pub name: String,
    /// The corners of the piece.
    pub polygon: Vec<[f32; 2]>,
    /// What the new part shows, if its name does not say.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub role: Option<Role>,
    /// How many pixels of the piece's edge the old part keeps, so that no gap opens. The default is 3.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub overlap: Option<f32>,
    /// A picture of what lay beneath the piece, as large as the painting or as the polygon's box.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub beneath: Option<PathBuf>,
}
