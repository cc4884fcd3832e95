//! What a character file may choose for a stock figure's hair.

use schemars::JsonSchema;
use serde::Deserialize;

/// The hair of a stock figure.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Hair {
    /// The haircut. If it is left out, the base keeps its own.
    pub style: Option<HairStyle>,
    /// The hair over the forehead. If it is left out, the style has the bangs that suit it.
    pub bangs: Option<Bangs>,
    /// Facial hair.
    pub beard: Beard,
}

/// A haircut.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum HairStyle {
    /// To the chin, and turned under.
    Bob,
    /// Straight, to the middle of the back.
    Long,
    /// Long and waved, with a plait over the crown.
    CrownBraid,
    /// One tail, tied high.
    Ponytail,
    /// A tail on each side.
    TwinTails,
    /// One plait down the back.
    Braid,
    /// Short, in pointed layers.
    Tousled,
    /// Short, and standing in spikes.
    Spiky,
    /// Combed from the forehead to the nape.
    SweptBack,
    /// Cut close to the head.
    Cropped,
    /// No hair, and so no bangs.
    Bald,
}

/// The hair over the forehead.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Bangs {
    /// Cut level at the brows.
    Blunt,
    /// Swept aside from a parting over the left eye.
    Swept,
    /// Parted in the middle, like curtains.
    Parted,
    /// In points that fall between the eyes.
    Tousled,
    /// A bare forehead.
    None,
}

/// Facial hair.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Beard {
    /// Clean-shaven.
    #[default]
    None,
    /// A shadow on the jaw and the upper lip.
    Stubble,
    /// On the upper lip.
    Moustache,
    /// A point on the chin, under a thin moustache.
    Goatee,
    /// From ear to ear, with a moustache.
    Full,
}

impl HairStyle {
    /// The bangs that it has unless others are chosen.
    pub fn bangs(self) -> Bangs {
        match self {
            Self::Bob | Self::Long => Bangs::Blunt,
            Self::CrownBraid | Self::Ponytail | Self::TwinTails => Bangs::Swept,
            Self::Braid => Bangs::Parted,
            Self::Tousled => Bangs::Tousled,
            Self::Spiky | Self::SweptBack | Self::Cropped | Self::Bald => Bangs::None,
        }
    }
}
