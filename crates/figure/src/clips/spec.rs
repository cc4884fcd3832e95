//! What a character file says about clips and hands.

use std::path::PathBuf;

use schemars::JsonSchema;
use serde::Deserialize;
use tronie_motion::HandPose;

/// One clip of a character: where it comes from, and how it is played.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(untagged)]
pub enum ClipEntry {
    /// A clip file, as `FILE` or `FILE#name`, or the name of a stock clip or of one of the model's own.
    Named(String),
    /// The same, with options.
    Table(ClipSpec),
}

/// A clip with its options.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct ClipSpec {
    /// A clip file, as `FILE` or `FILE#name`, or the name of a stock clip or of one of the model's own. Without it,
    /// the options are for the clip that has this one's name.
    pub file: Option<String>,
    /// The folder of the character file that gives `file`.
    #[serde(skip)]
    pub folder: PathBuf,
    /// It starts again when it ends. By default it does if its ends match.
    #[serde(rename = "loop")]
    pub loops: Option<bool>,
    /// Legs bend so that feet stay planted. By default they do in all but VRMA clips.
    pub plant_feet: Option<bool>,
    /// How many times as fast it plays.
    #[serde(deserialize_with = "speed")]
    #[schemars(range(min = 0.1, max = 10.0))]
    pub speed: Option<f32>,
    /// Poses that replace the clip's fingers, and those of `[hands]`.
    pub hands: Hands,
    /// Whether the clip's own expressions are played. By default they are.
    pub face: Option<bool>,
    /// A point that the eyes follow, in metres: to the figure's left, up from the ground, and before it.
    #[serde(deserialize_with = "point")]
    pub look_at: Option<[f32; 3]>,
}

/// Poses of the fingers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Hands {
    /// The figure's own left.
    pub left: Option<HandPose>,
    /// The figure's own right.
    pub right: Option<HandPose>,
}

impl Hands {
    /// Left and right, with those of `under` where it has none.
    pub(crate) fn over(self, under: Self) -> [Option<HandPose>; 2] {
        [self.left.or(under.left), self.right.or(under.right)]
    }
}

impl ClipEntry {
    /// Its options, which it has from now on.
    pub fn spec_mut(&mut self) -> &mut ClipSpec {
        match self {
            Self::Table(spec) => spec,
            Self::Named(_) => {
                *self = Self::Table(self.spec());
                self.spec_mut()
            }
        }
    }

    pub(crate) fn spec(&self) -> ClipSpec {
        match self {
            Self::Named(file) => ClipSpec { file: Some(file.clone()), ..ClipSpec::default() },
            Self::Table(spec) => spec.clone(),
        }
    }
}

fn speed<'de, D: serde::Deserializer<'de>>(from: D) -> Result<Option<f32>, D::Error> {
    let speed = f32::deserialize(from)?;
    (0.1..=10.0).contains(&speed).then_some(Some(speed)).ok_or_else(|| serde::de::Error::custom("out of range"))
}

fn point<'de, D: serde::Deserializer<'de>>(from: D) -> Result<Option<[f32; 3]>, D::Error> {
    let point = <[f32; 3]>::try_from(Vec::deserialize(from)?).ok().filter(|point| point.iter().all(|x| x.abs() < 1e6));
    point.map(Some).ok_or_else(|| serde::de::Error::custom("not a point"))
}
