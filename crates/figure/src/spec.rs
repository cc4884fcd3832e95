//! What a character file says about a figure.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::Deserialize;
use tronie_look::{EyeColor, HairColor, SkinTone, Style};

use crate::base::SurfaceOverride;
use crate::{BodyShape, FaceShape};

/// Everything that makes a figure differ from its model.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct FigureSpec {
    /// The proportions of the body.
    pub body: BodyShape,
    /// The shape of the face.
    pub face: FaceShape,
    /// Colours that replace the model's own.
    pub colors: Colors,
    /// Garments and armour.
    pub outfit: tronie_wardrobe::OutfitSpec,
    /// Weapons and shields.
    pub gear: tronie_wardrobe::gear::GearSpec,
    /// How it stands when all of it is drawn with no clip.
    pub stance: crate::StanceSpec,
    /// Light, grade, ramps and ink.
    pub look: Style,
    /// The tables `look`, `hands`, `gear` and `stance` as they were written, which an export carries.
    #[serde(skip)]
    pub tables: serde_json::Value,
    /// Clips by name, laid over the stock ones and the model's own.
    pub clips: BTreeMap<String, crate::ClipEntry>,
    /// Poses of the fingers, in the stance and in every clip.
    pub hands: crate::Hands,
    /// Recipes by name, laid over the stock ones.
    pub expressions: BTreeMap<String, String>,
    /// Changes to rows of the surface table, by the surface's name.
    pub surfaces: BTreeMap<String, SurfaceOverride>,
}

/// Colours that replace the model's own. What is painted on each surface survives.
#[derive(Clone, Copy, Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Colors {
    /// Face and body.
    pub skin: Option<SkinTone>,
    /// Hair and brows.
    pub hair: Option<HairColor>,
    /// The irises.
    pub eyes: Option<EyeColor>,
}
