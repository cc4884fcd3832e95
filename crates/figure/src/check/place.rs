//! Where what a check measured can be seen.

use tronie_report::Check;

use crate::Frame;

/// A thing to point out in a picture.
#[derive(Clone, Debug, PartialEq)]
pub enum Spot {
    /// A surface, a class, a piece, a weapon, a part or a joint.
    Named(String),
    /// One of a figure's vertices.
    Vertex(usize),
    /// A point of a puppet's painting, in its pixels.
    Point([f32; 2]),
}

/// A view, and a thing in it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Place {
    /// How much is shown.
    pub frame: Frame,
    /// Names or recipes. Several are to be seen side by side.
    pub expressions: Vec<String>,
    /// A clip's name, and a moment of it in seconds.
    pub moment: Option<(String, f32)>,
    /// The camera's yaw and pitch, if they matter.
    pub turn_deg: Option<[f32; 2]>,
    /// What to look at.
    pub spot: Option<Spot>,
}

/// A check, with its place.
#[derive(Clone, Debug, PartialEq)]
pub struct Placed {
    /// What was found.
    pub check: Check,
    /// None if there is nothing to see.
    pub place: Option<Place>,
}

impl From<Check> for Placed {
    fn from(check: Check) -> Self {
        Self { check, place: None }
    }
}

impl Place {
    /// The face from the front, in some expressions.
    pub fn face(expressions: impl IntoIterator<Item = impl Into<String>>) -> Self {
        let expressions = expressions.into_iter().map(Into::into).collect();
        Self { frame: Frame::Face, expressions, turn_deg: Some([0.0; 2]), ..Self::default() }
    }

    /// The whole figure at a moment of a clip, or with None as it stands.
    pub(super) fn during(clip: Option<&str>, time_s: f32) -> Self {
        Self { moment: clip.map(|clip| (clip.to_owned(), time_s)), ..Self::default() }
    }

    pub(super) fn seen_from(self, yaw_deg: f32) -> Self {
        Self { turn_deg: Some([yaw_deg, 0.0]), ..self }
    }

    pub(super) fn on(self, name: &str) -> Self {
        Self { spot: Some(Spot::Named(name.to_owned())), ..self }
    }

    pub(super) fn on_vertex(self, vertex: usize) -> Self {
        Self { spot: Some(Spot::Vertex(vertex)), ..self }
    }

    /// Gives it to a check.
    pub fn of(self, check: Check) -> Placed {
        Placed { check, place: Some(self) }
    }
}
