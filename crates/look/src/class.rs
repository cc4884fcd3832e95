//! What a surface is.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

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
