//! The limbs and the cloth of a character file.

use schemars::JsonSchema;
use serde::Deserialize;

/// What a chain is, which decides how it moves.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
#[schemars(rename = "PuppetChainKind")]
pub enum ChainKind {
    /// Keys alone move it, and its parts bend as meshes.
    #[default]
    Keyed,
    /// A shoulder, an elbow, perhaps a wrist, and a tip. Its parts are cut at the joints.
    Arm,
    /// A hip, a knee, perhaps an ankle, and a tip. Its parts are cut at the joints, and its foot stays level.
    Leg,
    /// Light springs, for hair, ribbons and pendants.
    Hair,
    /// Heavier springs, which the legs stop.
    Cloth,
    /// Stiff springs, for tails and wings.
    Tail,
}

impl ChainKind {
    /// As a character file spells it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Keyed => "keyed",
            Self::Arm => "arm",
            Self::Leg => "leg",
            Self::Hair => "hair",
            Self::Cloth => "cloth",
            Self::Tail => "tail",
        }
    }

    pub(crate) fn is_limb(self) -> bool {
        matches!(self, Self::Arm | Self::Leg)
    }

    pub(crate) fn swings(self) -> bool {
        matches!(self, Self::Hair | Self::Cloth | Self::Tail)
    }
}

/// The springs of one chain. What is not given follows from its kind.
#[derive(Clone, Copy, Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[schemars(rename = "PuppetSpring")]
pub struct SpringSpec {
    /// The stiffness, from 1 to less than 7200 × (1 + damping).
    pub strength: Option<f32>,
    /// The share of its speed that is left after each sixtieth of a second, from 0 to 0.99.
    pub damping: Option<f32>,
    /// How much of its parent's motion it resists, from 0 to 1.
    pub inertia: Option<f32>,
    /// A factor on how far wind and gravity bend it, from 0 to 4.
    pub give: Option<f32>,
    /// How far its last link also slides as the body moves, which wind has no part in, from 0 to 1. The default is 0.
    pub flutter: Option<f32>,
}

/// How arms and legs are jointed.
#[derive(Clone, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[schemars(rename = "PuppetLimbs")]
pub struct LimbSpec {
    /// Whether they are cut into rigid pieces. Otherwise they bend as meshes.
    pub cut: bool,
    /// How far the piece in front fades out over the one behind, as a share of half the limb's width, from 0 to 1.
    pub feather: f32,
}

impl Default for LimbSpec {
    fn default() -> Self {
        Self { cut: true, feather: 0.6 }
    }
}

/// How hair, skirts and tails move by physics.
#[derive(Clone, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[schemars(rename = "PuppetCloth")]
pub struct ClothSpec {
    /// Whether chains of hair, cloth and tail have springs.
    pub physics: bool,
    /// A gusty wind toward the picture's right, in metres a second, from -20 to 20.
    pub wind: f32,
    /// Weight besides that which the painting already shows, from -2 to 2. Less than 0 floats.
    pub gravity: f32,
    /// How far hair and skirts keep hanging when the head or the hip tilts, from 0 to 1.
    pub hang: f32,
    /// Whether the legs stop a skirt.
    pub stops: bool,
    /// Columns of a skirt, from 1 to 15. The default follows from the width of its hem.
    pub skirt_trees: Option<usize>,
    /// Columns of each mass of back hair, from 1 to 4. The default follows from its width.
    pub hair_trees: Option<usize>,
    /// Links down a skirt or long hair, from 2 to 6.
    pub links: usize,
    /// Whether neighbouring columns share their first link where the art fans out.
    pub forks: bool,
}

impl Default for ClothSpec {
    fn default() -> Self {
        Self {
            physics: true,
            wind: 0.0,
            gravity: 0.0,
            hang: 0.6,
            stops: true,
            skirt_trees: None,
            hair_trees: None,
            links: 3,
            forks: true,
        }
    }
}
