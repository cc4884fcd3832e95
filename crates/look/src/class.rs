//! What a surface is.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use tronie_raster::lanes::Real;

macro_rules! classes {
    ($($variant:ident $name:literal $color:literal $doc:literal)*) => {
        /// What a surface is, which decides how each look draws it.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema)]
        #[serde(rename_all = "lowercase")]
        pub enum Class {
            $(#[doc = $doc] $variant,)*
        }

        impl Class {
            /// Every class, in the order of their numbers.
            pub const ALL: [Class; 16] = [$(Class::$variant),*];

            /// The name in files and reports.
            pub fn name(self) -> &'static str {
                match self { $(Class::$variant => $name),* }
            }

            /// The sRGB colour that stands for it in the class pass.
            pub fn color(self) -> [u8; 3] {
                let [_, r, g, b] = u32::to_be_bytes(match self { $(Class::$variant => $color),* });
                [r, g, b]
            }
        }
    };
}

classes! {
    Face "face" 0xffd2a8 "The skin of the head."
    Body "body" 0xe0956a "Other skin."
    Hair "hair" 0x7a4fc4 "Hair, and the scalp under it."
    Cloth "cloth" 0x3f9a6a "Woven things, and anything matte."
    Leather "leather" 0x7c4a26 "Hide: belts, boots and gloves."
    Steel "steel" 0x9fb0c0 "White metal."
    Gold "gold" 0xe6b820 "Yellow metal."
    Accessory "accessory" 0x20c4d0 "Ornaments and props."
    Line "line" 0x181420 "Lashes and eyeliner."
    Iris "iris" 0x2060ff "The iris and pupil."
    White "white" 0xf4f4f4 "The white of the eye."
    Highlight "highlight" 0xffff60 "A glint in the eye."
    Brow "brow" 0xff30c0 "The eyebrows."
    Mouth "mouth" 0xd02030 "The inside of the mouth, with teeth and tongue."
    Shadow "shadow" 0x606878 "A card that only darkens the skin."
    Hull "hull" 0x004040 "A model's own outline shell, which is never drawn."
}

/// Tests on [`Seen::class`](crate::Seen::class), which give 1 or 0. They rely on the order of the classes.
impl Class {
    /// It is this class.
    #[inline(always)]
    pub fn matches<R: Real>(self, class: R) -> R {
        class.equals(self as u8 as f32)
    }

    /// It is face or body.
    #[inline(always)]
    pub fn is_skin<R: Real>(class: R) -> R {
        class.if_less(Self::Body as u8 as f32 + 0.5, 1.0, 0.0)
    }

    /// It is part of an eye, a brow or the mouth.
    #[inline(always)]
    pub fn is_feature<R: Real>(class: R) -> R {
        let (first, last) = (Self::Line as u8 as f32, Self::Mouth as u8 as f32);
        (class - (first + last) * 0.5).abs().if_less((last - first + 1.0) * 0.5, 1.0, 0.0)
    }
}

impl Class {
    /// It is the skin of the face, or a feature on it.
    pub fn is_of_face(self) -> bool {
        self == Self::Face || (Self::Line..=Self::Shadow).contains(&self)
    }
}
