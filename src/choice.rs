//! The words for settings that are one of a few.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use tronie_figure::Frame;
use tronie_look::{Look, Pass};
use tronie_puppet::{Overlay, SpineVersion};

/// What a character is made from.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Kind {
    /// A VRM, GLB or glTF model, or a stock base.
    #[default]
    Figure,
    /// A layered painting, rigged in 2D.
    Puppet,
    /// One person's eye, built from measurements.
    Eye,
    /// Other characters, placed together.
    Scene,
}

/// A setting that users choose by name.
pub trait Choice: Copy + Send + Sync + 'static {
    /// Every value.
    const ALL: &[Self];

    /// The word in commands, files and reports.
    fn name(self) -> &'static str;
}

macro_rules! choices {
    ($($type:ident { $($variant:ident $name:literal)* })*) => {$(
        impl Choice for $type {
            const ALL: &[Self] = &[$(Self::$variant),*];

            fn name(self) -> &'static str {
                match self { $(Self::$variant => $name),* }
            }
        }
    )*};
}

choices! {
    Kind { Figure "figure" Puppet "puppet" Eye "eye" Scene "scene" }
    Overlay { Bones "bones" Meshes "meshes" Weights "weights" Error "error" }
    SpineVersion { V42 "4.2" V43 "4.3" }
    Frame { Face "face" Bust "bust" Body "body" Canvas "canvas" }
    Look { Painted "painted" Toon "toon" Clay "clay" }
    Pass { Color "color" Class "class" Normal "normal" Depth "depth" }
}
