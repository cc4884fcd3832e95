//! A shot as JSON, in the words of `tronie draw`.

use std::borrow::Cow;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::de::Error;
use serde::{Deserialize, Deserializer};

use crate::{Choice, Frame, Look, Pass, Shot, Zoom};

/// A choice that is read from its name, in any letter case.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Named<T>(pub T);

fn names<T: Choice>() -> Vec<&'static str> {
    T::ALL.iter().map(|choice| choice.name()).collect()
}

impl<'de, T: Choice> Deserialize<'de> for Named<T> {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        let typed = String::deserialize(from)?;
        let found = T::ALL.iter().find(|choice| choice.name().eq_ignore_ascii_case(typed.trim()));
        let unknown = || D::Error::custom(format!("`{typed:.80}` is not one of {}", names::<T>().join(", ")));
        found.map(|choice| Self(*choice)).ok_or_else(unknown)
    }
}

impl<T: Choice> JsonSchema for Named<T> {
    fn inline_schema() -> bool {
        true
    }

    fn schema_name() -> Cow<'static, str> {
        std::any::type_name::<T>().into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({ "type": "string", "enum": names::<T>() })
    }
}

#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default)]
pub(crate) struct ShotKeys {
    /// How much is shown. The default is `body`.
    frame: Named<Frame>,
    /// The way of drawing. The default is `painted`.
    look: Named<Look>,
    /// What the pixels hold. The default is `color`.
    pass: Named<Pass>,
    /// Degrees by which the camera goes round, toward the character's left.
    yaw: f32,
    /// Degrees by which the camera rises.
    pitch: Option<f32>,
    /// How many times as close as the frame.
    zoom: Option<f32>,
    /// The point of the frame that comes to the middle: right and up, in heights of the picture.
    pan: [f32; 2],
    /// Where the eyes look: yaw and pitch, in degrees.
    gaze: Option<[f32; 2]>,
    /// Where the key light comes from: yaw and pitch, in degrees.
    light: Option<[f32; 2]>,
    /// The field of view of a perspective camera, in degrees. The default is orthographic.
    camera: Option<f32>,
    /// The moment of the clip, in seconds.
    time: f32,
    /// For an eye: the year of its era.
    era: Option<u16>,
    /// The width and height in pixels. The default is 768 square.
    size: Option<[u32; 2]>,
}

impl ShotKeys {
    pub fn shot(&self) -> Shot {
        let [width, height] = self.size.unwrap_or([768; 2]);
        Shot {
            frame: self.frame.0,
            zoom: Zoom { factor: self.zoom.unwrap_or(1.0), pan: self.pan },
            look: self.look.0,
            pass: self.pass.0,
            yaw_deg: self.yaw,
            pitch_deg: self.pitch,
            gaze_deg: self.gaze,
            light_deg: self.light,
            fov_deg: self.camera,
            time_s: self.time,
            era_year: self.era,
            width,
            height,
            ..Shot::default()
        }
    }
}
