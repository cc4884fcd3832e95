//! What a scene file says.

use std::path::PathBuf;

use schemars::JsonSchema;
use serde::Deserialize;
use tronie_look::{Color, Within};

/// Characters, and what they stand on.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default)]
pub(crate) struct SceneSpec {
    /// Who is in it.
    pub cast: Vec<MemberSpec>,
    /// What is under them.
    pub ground: Ground,
    /// The ground has no edge, and fades into the background over this many metres behind the figures.
    pub haze_m: Option<Within<1, 100>>,
    /// Colours behind them, from the top of the picture down. With none it is transparent.
    pub background: Vec<Color>,
    /// What is painted on those, in their own colours.
    pub scenery: Vec<Scenery>,
    /// Degrees that are added to the camera's yaw.
    pub yaw: Option<Within<-180, 180>>,
    /// How far the camera looks down, in degrees, unless it is told.
    pub pitch: Option<Within<0, 89>>,
    /// The field of view from top to bottom, in degrees, unless the camera is told. With none it is orthographic.
    pub camera: Option<Within<1, 120>>,
    /// How many faces or busts are in a row.
    pub columns: Option<std::num::NonZeroU8>,
}

/// One character of a scene.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct MemberSpec {
    /// A character file, a model, layers or a stock name.
    pub character: PathBuf,
    /// Metres to the right, and toward the viewer. Those with no place stand in a row.
    pub at: Option<[Within<-100, 100>; 2]>,
    /// Degrees from facing the viewer, toward the right.
    pub facing: Option<Within<-360, 360>>,
    /// What it plays.
    pub clip: Option<String>,
    /// Seconds before its clip begins. A negative time starts part way through.
    pub start: Option<Within<-600, 600>>,
    /// A name or a recipe, in place of the clip's own face.
    pub expression: Option<String>,
    /// False leaves off a figure's helmet, hat or hood.
    pub headgear: Option<bool>,
    /// The colour of a figure's side.
    pub team: Option<String>,
    /// How a figure stands here, in place of its own stance.
    pub stance: Option<tronie_figure::StanceSpec>,
}

/// Something far behind a scene's figures.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Scenery {
    /// Banks of them, lit from the horizon.
    Clouds,
    /// Three ranges, in mist.
    Mountains,
}

/// What a scene's figures stand on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Ground {
    /// Only their shadows.
    #[default]
    Shadow,
    /// Nothing.
    None,
    /// A patch of turf.
    Grass,
    /// A patch of bare earth.
    Earth,
    /// A patch of snow.
    Snow,
}
