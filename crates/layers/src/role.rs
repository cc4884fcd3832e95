//! What a layer is a picture of.

use std::fmt;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

macro_rules! roles {
    ($($variant:ident $tag:literal $doc:literal)*) => {
        /// What a layer is a picture of: See-through's tags, and a few more that artists draw. They are listed, and
        /// compare, in their usual order from back to front.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema)]
        pub enum Role {
            $(#[doc = $doc] #[serde(rename = $tag)] $variant,)*
        }

        impl Role {
            /// Every role, from back to front.
            pub const ALL: &[Self] = &[$(Self::$variant),*];

            /// Its name in files.
            pub fn tag(self) -> &'static str {
                match self {
                    $(Self::$variant => $tag,)*
                }
            }
        }
    };
}

roles! {
    Background "background" "A backdrop or a sketch, which is no part of the figure."
    Wings "wings" "Wings."
    Tail "tail" "A tail."
    BackHair "back hair" "The hair behind the head."
    Legwear "legwear" "A whole leg, bare or dressed."
    Footwear "footwear" "A shoe or a foot."
    Neck "neck" "The neck."
    Bottomwear "bottomwear" "A skirt or trousers."
    Topwear "topwear" "The torso and what it wears, which may be a whole dress."
    Handwear "handwear" "A whole arm, with its sleeve and hand."
    Neckwear "neckwear" "A scarf, tie or necklace."
    Objects "objects" "Props and furniture."
    Ears "ears" "An ear."
    Earwear "earwear" "An earring."
    Face "face" "The bare head."
    Nose "nose" "The nose."
    Mouth "mouth" "The mouth at rest."
    MouthOpen "mouth_open" "An open mouth, which is hidden at rest."
    Eyewhite "eyewhite" "The white of an eye."
    Irides "irides" "An iris, with its pupil and highlights."
    Eye "eye" "A whole eye in one layer."
    Eyelash "eyelash" "The lashes and lid lines of an open eye."
    EyeClose "eye_close" "A closed eye, which is hidden at rest."
    Eyebrow "eyebrow" "An eyebrow."
    Eyewear "eyewear" "Glasses or a mask."
    FrontHair "front hair" "The fringe and the locks beside the face."
    Headwear "headwear" "A hat, horns or a hair ornament."
    Unknown "unknown" "Anything else. It rides the part that it touches."
}

impl Role {
    /// Whether a figure has one on each side.
    pub fn is_paired(self) -> bool {
        use Role::*;
        self.is_of_eye() || matches!(self, Handwear | Legwear | Footwear | Ears | Earwear | Wings | Eyebrow)
    }

    /// Whether it is an eye or a layer of one. A brow is not.
    pub fn is_of_eye(self) -> bool {
        (Self::Eyewhite..=Self::EyeClose).contains(&self)
    }

    /// Whether it is drawn on the face: eyes, brows, nose and mouth.
    pub fn is_feature(self) -> bool {
        (Self::Nose..=Self::Eyebrow).contains(&self)
    }

    /// Whether it moves with the head.
    pub fn is_of_head(self) -> bool {
        self == Self::BackHair || (Self::Ears..=Self::Headwear).contains(&self)
    }

    /// Whether it takes the place of other parts, and so is hidden at rest.
    pub fn is_alternative(self) -> bool {
        matches!(self, Self::EyeClose | Self::MouthOpen)
    }
}

impl fmt::Display for Role {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.tag())
    }
}

/// The character's own left or right. Seen from the front, its right is on the left of the picture.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Side {
    /// On the left of the picture.
    Right,
    /// On the right of the picture.
    Left,
}

impl Side {
    /// `-r` or `-l`.
    pub fn suffix(self) -> &'static str {
        match self {
            Self::Right => "-r",
            Self::Left => "-l",
        }
    }

    /// The other side.
    #[must_use]
    pub fn opposite(self) -> Self {
        match self {
            Self::Right => Self::Left,
            Self::Left => Self::Right,
        }
    }
}
