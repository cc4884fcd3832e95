//! Values that users type, checked as they are read.

use std::borrow::Cow;

use glam::Vec3;
use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::de::Error;
use serde::{Deserialize, Deserializer};
use tronie_raster::srgb;

/// A number from `MIN` to `MAX`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Within<const MIN: i32, const MAX: i32>(pub f32);

impl<'de, const MIN: i32, const MAX: i32> Deserialize<'de> for Within<MIN, MAX> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let value = f32::deserialize(deserializer)?;
        if (MIN as f32..=MAX as f32).contains(&value) {
            Ok(Self(value))
        } else {
            Err(D::Error::custom(format!("{value} is not a number from {MIN} to {MAX}")))
        }
    }
}

impl<const MIN: i32, const MAX: i32> JsonSchema for Within<MIN, MAX> {
    fn inline_schema() -> bool {
        true
    }

    fn schema_name() -> Cow<'static, str> {
        format!("Within{MIN}And{MAX}").into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({ "type": "number", "minimum": MIN, "maximum": MAX })
    }
}

/// A linear colour, written as sRGB in the form `#rrggbb` or `#rgb`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Color(pub Vec3);

impl Color {
    /// From sRGB written as `0xrrggbb`.
    pub fn hex(rgb: u32) -> Self {
        let [_, red, green, blue] = rgb.to_be_bytes();
        Self(Vec3::from([red, green, blue].map(|level| srgb::to_linear(f32::from(level) / 255.0))))
    }

    /// None unless it has one of the two forms.
    pub fn parse(text: &str) -> Option<Self> {
        let text = text.trim();
        let digits = text.strip_prefix('#').unwrap_or(text).chars().map(|digit| digit.to_digit(16));
        let digits: Vec<u32> = digits.collect::<Option<_>>()?;
        match digits.len() {
            3 if text.starts_with('#') => Some(Self::hex(digits.iter().fold(0, |rgb, digit| rgb << 8 | (digit * 17)))),
            6 => Some(Self::hex(digits.iter().fold(0, |rgb, digit| rgb << 4 | digit))),
            _ => None,
        }
    }
}

impl<'de> Deserialize<'de> for Color {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let text = String::deserialize(deserializer)?;
        Self::parse(&text).ok_or_else(|| D::Error::custom(format!("{text:?} is not a colour such as \"#c9862b\"")))
    }
}

impl JsonSchema for Color {
    fn schema_name() -> Cow<'static, str> {
        "Color".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({ "type": "string", "pattern": "^#([0-9a-fA-F]{3}){1,2}$" })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_colour_is_read_however_it_is_typed() {
        for text in ["#ff8800", " #FF8800 ", "ff8800", "#f80"] {
            assert_eq!(Color::parse(text), Some(Color::hex(0xff8800)), "{text}");
        }
        for text in ["", "#ff880", "red", "#+f8800", "#ｆ80"] {
            assert_eq!(Color::parse(text), None, "{text}");
        }
    }
}
