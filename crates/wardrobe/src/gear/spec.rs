//! The `[gear]` table.

use std::collections::BTreeMap;

use glam::{Affine3A, EulerRot, Quat, Vec3};
use schemars::JsonSchema;
use serde::Deserialize;
use tronie_look::Within;
use tronie_motion::Side;

/// What a figure carries.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct GearSpec {
    /// What the right hand holds: a stock name, the path of a .toml file or of a model, or `none`.
    pub right: Option<String>,
    /// The same for the left hand.
    pub left: Option<String>,
    /// How many times as large as usual each is.
    pub size: Pair<Size>,
    /// Colours by the names that the gear uses, over those of the outfit.
    pub colors: BTreeMap<String, String>,
    /// Changes to how each is held, in the stance and in every clip.
    pub hold: Pair<Tuning>,
    /// More changes, by the name of a clip.
    pub clips: BTreeMap<String, Pair<Tuning>>,
}

/// A value for each hand.
#[derive(Clone, Copy, Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Pair<T: Default> {
    /// For what the figure's own left hand holds.
    pub left: T,
    /// For what its own right hand holds.
    pub right: T,
}

impl<T: Default> Pair<T> {
    /// That of one side.
    pub fn on(&self, side: Side) -> &T {
        if side == Side::Left { &self.left } else { &self.right }
    }
}

/// A factor on a size.
#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
#[serde(try_from = "f32")]
pub struct Size(#[schemars(range(min = 0.25, max = 4.0))] pub f32);

impl Default for Size {
    fn default() -> Self {
        Self(1.0)
    }
}

impl TryFrom<f32> for Size {
    type Error = String;

    fn try_from(size: f32) -> Result<Self, String> {
        if (0.25..=4.0).contains(&size) { Ok(Self(size)) } else { Err(format!("{size} is not from 0.25 to 4")) }
    }
}

/// A change to a hold. In the fist, y comes out by the thumb and x is toward the knuckles.
#[derive(Clone, Copy, Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Tuning {
    /// Degrees about x, then y, then z.
    pub turn: Option<[Within<-360, 360>; 3]>,
    /// A move, in millimetres on an adult.
    pub offset_mm: Option<[Within<-3000, 3000>; 3]>,
    /// It is put away, at the hip or on the back.
    pub sheathed: Option<bool>,
    /// The other hand, if it is empty, takes the second grip.
    pub two_handed: Option<bool>,
}

impl Tuning {
    /// Its turn and then its move, where a millimetre is `mm` metres.
    pub fn matrix(&self, mm: f32) -> Affine3A {
        placing(self.turn, self.offset_mm, mm)
    }
}

pub(super) fn placing(turn: Option<[Within<-360, 360>; 3]>, by: Option<[Within<-3000, 3000>; 3]>, mm: f32) -> Affine3A {
    let [x, y, z] = turn.map_or([0.0; 3], |turn| turn.map(|degrees| degrees.0.to_radians()));
    let by = by.map_or(Vec3::ZERO, |by| by.map(|length| length.0).into());
    Affine3A::from_rotation_translation(Quat::from_euler(EulerRot::ZYX, z, y, x), by * mm)
}
