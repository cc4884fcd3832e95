//! The face controls, which are named for what a face does.

use tronie_report::plain_name;

use crate::Side;

/// The part of a face that a control needs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Feature {
    /// The brows.
    Brows,
    /// The lids.
    Lids,
    /// The irises.
    Irises,
    /// The lips, with the jaw and all inside them.
    Mouth,
    /// Skin to draw on.
    Skin,
}

macro_rules! controls {
    ($($variant:ident $name:literal $feature:ident $least:literal $doc:literal)*) => {
        /// One thing that a face can do. Each side has its own weight, from [`least`](Self::least) to 1.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum Control {
            $(#[doc = $doc] $variant,)*
        }

        impl Control {
            /// Every control.
            pub const ALL: &[Control] = &[$(Control::$variant),*];

            /// The name in recipes, to which `_L` or `_R` may be added.
            pub fn name(self) -> &'static str {
                match self { $(Control::$variant => $name),* }
            }

            /// What it does.
            pub fn about(self) -> &'static str {
                match self { $(Control::$variant => $doc),* }
            }

            /// What it moves.
            pub fn feature(self) -> Feature {
                match self { $(Control::$variant => Feature::$feature),* }
            }

            /// -1 if it has an opposite, and otherwise 0.
            pub fn least(self) -> f32 {
                match self { $(Control::$variant => $least),* }
            }
        }
    };
}

controls! {
    BrowUp "brow_up" Brows -1.0 "Raises the brow, or lowers it onto the eye."
    BrowSlant "brow_slant" Brows -1.0 "Lowers its inner end, as in anger, or raises it, as in sorrow."
    BrowKnit "brow_knit" Brows -1.0 "Draws it toward the nose."
    BrowArch "brow_arch" Brows -1.0 "Makes it a level arch, or a straight line."
    BrowWeight "brow_weight" Brows 0.0 "Thickens it."
    Blink "blink" Lids 0.0 "Shuts the eye."
    BlinkSmile "blink_smile" Lids 0.0 "Shuts it in an upward arc."
    LidUp "lid_up" Lids -1.0 "Raises the upper lid, or lowers it to a level half lid."
    LidSlant "lid_slant" Lids -1.0 "Cuts the upper lid down toward the nose, or lets its outer end droop."
    LidArc "lid_arc" Lids -1.0 "Rounds the upper lid, or flattens it."
    LowerLidUp "lower_lid_up" Lids -1.0 "Lifts the lower lid, or lowers it."
    LowerLidSlant "lower_lid_slant" Lids -1.0 "Lifts the lower lid's outer end, or its inner end."
    LowerLidArc "lower_lid_arc" Lids -1.0 "Bows the lower lid upward, as in a smile, or downward."
    IrisSize "iris_size" Irises -1.0 "Widens the iris, or shrinks it."
    GazeLeft "gaze_left" Irises -1.0 "Looks to the figure's left, or right."
    GazeUp "gaze_up" Irises -1.0 "Looks up, or down. The lids follow."
    MouthOpen "mouth_open" Mouth 0.0 "Drops the jaw and the lower lip."
    MouthWide "mouth_wide" Mouth -1.0 "Widens the mouth, or narrows it."
    MouthCorner "mouth_corner" Mouth -1.0 "Raises the corner, or lowers it."
    MouthSquare "mouth_square" Mouth 0.0 "Squares an open mouth."
    MouthPucker "mouth_pucker" Mouth -1.0 "Pushes the lips forward, or draws them in."
    MouthLeft "mouth_left" Mouth -1.0 "Shifts the mouth to the figure's left, or right."
    MouthUp "mouth_up" Mouth -1.0 "Shifts it up, or down."
    LipUp "lip_up" Mouth 0.0 "Lifts the upper lip off the teeth."
    LipDown "lip_down" Mouth 0.0 "Pulls the lower lip off the teeth."
    Teeth "teeth" Mouth -1.0 "Shows more of the teeth, or hides them."
    Tongue "tongue" Mouth -1.0 "Raises the tongue and brings it forward, or lowers it."
    JawLeft "jaw_left" Mouth -1.0 "Shifts the jaw to the figure's left, or right."
    JawForward "jaw_forward" Mouth -1.0 "Juts the jaw, or draws it back."
    Cheek "cheek" Mouth -1.0 "Puffs the cheek, or hollows it."
    Blush "blush" Skin 0.0 "Colours the cheek."
    Wet "wet" Irises 0.0 "Makes the eye glisten."
    Tears "tears" Skin 0.0 "Runs tears down the cheek."
    Gloom "gloom" Skin 0.0 "Darkens the upper face."
    Sweat "sweat" Skin 0.0 "A comic drop of sweat."
    Vein "vein" Skin 0.0 "A comic vein of anger."
}

impl Control {
    /// The control of that name, and the side that a closing `_L` or `_R` names.
    pub fn named(name: &str) -> Option<(Self, Option<Side>)> {
        let name = plain_name(name);
        Self::ALL.iter().find_map(|control| match name.strip_prefix(&plain_name(control.name()))? {
            "" => Some((*control, None)),
            "l" => Some((*control, Some(Side::Left))),
            "r" => Some((*control, Some(Side::Right))),
            _ => None,
        })
    }
}
