//! Where what a check measured can be seen.

use glam::Vec2;

use super::Finding;

/// A pose of a puppet, and a thing in it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Place {
    /// The part, chain or bone, if it is one of those.
    pub name: Option<String>,
    /// A point of the painting, in its pixels.
    pub point: Option<[f32; 2]>,
    /// The clip, if it is not at rest.
    pub clip: Option<String>,
    /// The moment of that.
    pub time_s: f32,
    /// Names or recipes. Several are to be seen side by side.
    pub expressions: Vec<String>,
    /// The head's yaw and pitch.
    pub turn_deg: Option<[f32; 2]>,
}

impl Finding {
    pub(super) fn at(mut self, in_painting: Vec2) -> Self {
        self.place.point = Some(in_painting.into());
        self
    }

    /// In a clip that is no part of its name.
    pub(super) fn during(mut self, clip: &str) -> Self {
        self.place.clip = Some(clip.into());
        self
    }

    pub(super) fn when(mut self, time_s: f32) -> Self {
        self.place.time_s = time_s;
        self
    }

    pub(super) fn acting(mut self, expressions: impl IntoIterator<Item = impl Into<String>>) -> Self {
        (self.place.name, self.place.expressions) = (None, expressions.into_iter().map(Into::into).collect());
        self
    }

    pub(super) fn turned(mut self, angles_deg: Vec2) -> Self {
        self.place.turn_deg = Some(angles_deg.into());
        self
    }
}
