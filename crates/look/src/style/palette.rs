//! The named skin tones, hair colours and eye colours.

use std::borrow::Cow;

use glam::Vec3;
use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::de::Error;
use serde::{Deserialize, Deserializer};
use tronie_report::{nearest, plain_name};

use super::Color;

/// Skin in light, in shade and in the core of a shadow. Each is designed, since one tint over pale skin goes grey.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SkinTone(pub [Vec3; 3]);

/// Hair in ordinary light.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct HairColor(pub Vec3);

/// An iris in its darkest, its usual and its brightest parts.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct EyeColor(pub [Vec3; 3]);

impl SkinTone {
    /// Twelve human tones from pale to dark, then seven of fantasy.
    pub const NAMED: [(&str, [u32; 3]); 19] = [
        ("porcelain", [0xfdeee6, 0xf4c2b6, 0xd9999c]),
        ("ivory", [0xfbe6d2, 0xf1baa4, 0xd3928a]),
        ("fair", [0xf9dcc6, 0xebad9a, 0xc98682]),
        ("peach", [0xf7cfb0, 0xe3a08a, 0xc27870]),
        ("beige", [0xecc6a2, 0xd39a7e, 0xb07366]),
        ("golden", [0xe6b884, 0xcb8c62, 0xa56650]),
        ("olive", [0xd4ac7e, 0xb3825e, 0x8c5e4e]),
        ("tan", [0xcf9868, 0xae6e4e, 0x874e42]),
        ("bronze", [0xb87c50, 0x96573c, 0x713c35]),
        ("umber", [0x9f6947, 0x7e4834, 0x5c2d2b]),
        ("cocoa", [0x86563c, 0x68392d, 0x4a2326]),
        ("ebony", [0x6c4534, 0x512d28, 0x381a20]),
        ("goblin", [0xa9c16a, 0x76984f, 0x436e3c]),
        ("orc", [0x7a9660, 0x526f4e, 0x2d4d3c]),
        ("frost", [0xcfe4f2, 0x9db6de, 0x7886c0]),
        ("dusk", [0x8a80a8, 0x645788, 0x463968]),
        ("ash", [0xb4b0b2, 0x8a8496, 0x635c78]),
        ("crimson", [0xd06858, 0xa8434a, 0x7a2b42]),
        ("undead", [0xc9cfba, 0x97a39c, 0x70728a]),
    ];

    /// Shade and core for any skin colour, from the named tones that it is most like.
    pub fn like(light: Vec3) -> Self {
        let (mut shade, mut core, mut total) = (Vec3::ZERO, Vec3::ZERO, 0.0);
        for [named, named_shade, named_core] in Self::NAMED.map(|(_, colors)| linear(colors)) {
            let weight = (named.sqrt().distance_squared(light.sqrt()) + 1e-3).powi(-3);
            (shade, core, total) =
                (shade + named_shade / named * weight, core + named_core / named * weight, total + weight);
        }
        Self([light, light * shade / total, light * core / total])
    }
}

impl HairColor {
    /// Natural colours, then dyed ones.
    pub const NAMED: [(&str, u32); 16] = [
        ("black", 0x2c2733),
        ("brown", 0x6a4632),
        ("chestnut", 0x8a4e30),
        ("auburn", 0x93392a),
        ("ginger", 0xd0742f),
        ("blond", 0xebc878),
        ("platinum", 0xf0e4c6),
        ("grey", 0x97969e),
        ("silver", 0xcdd0de),
        ("white", 0xf2f0f0),
        ("red", 0xc0303a),
        ("pink", 0xf0a0b8),
        ("violet", 0x7c58b0),
        ("blue", 0x3c62b8),
        ("teal", 0x36989c),
        ("green", 0x4c8c50),
    ];
}

impl EyeColor {
    /// Natural colours, then others.
    pub const NAMED: [(&str, [u32; 3]); 12] = [
        ("black", [0x120d14, 0x33262c, 0x75595a]),
        ("brown", [0x25110e, 0x74401f, 0xd89a52]),
        ("hazel", [0x281c0e, 0x7c6a2a, 0xcfc872]),
        ("amber", [0x3e1a08, 0xc47a1c, 0xffd874]),
        ("green", [0x0c2820, 0x34895a, 0xb4e88c]),
        ("blue", [0x101c4c, 0x346ecc, 0x9ce0fa]),
        ("grey", [0x1c202e, 0x707e92, 0xd0dce6]),
        ("teal", [0x082632, 0x1e9498, 0x9cf2dc]),
        ("violet", [0x22103e, 0x7c48c0, 0xe6b0f8]),
        ("pink", [0x42102e, 0xd6548c, 0xffc4d4]),
        ("red", [0x340812, 0xc02434, 0xff9a78]),
        ("gold", [0x462608, 0xdca820, 0xfff4a4]),
    ];

    /// The three colours for any usual one.
    pub fn like(usual: Vec3) -> Self {
        let hue = usual / usual.max_element().max(1e-4);
        let bright = usual.lerp(hue.lerp(Vec3::ONE, 0.3), 0.6);
        // The light in a dark iris is dim too, or it would stop looking dark.
        let dimming = ((usual.max_element() * 3.0 + 0.03) / bright.max_element()).min(1.0);
        Self([usual * hue * 0.08 + Vec3::new(0.004, 0.002, 0.008), usual, bright * dimming])
    }
}

fn linear(colors: [u32; 3]) -> [Vec3; 3] {
    colors.map(|rgb| Color::hex(rgb).0)
}

macro_rules! named_or_hex {
    ($type:ident, $from_named:expr, $from_color:expr) => {
        impl $type {
            /// From a name or a colour, or else a message that lists the names.
            pub fn parse(text: &str) -> Result<Self, String> {
                let names = Self::NAMED.map(|(name, _)| name);
                let wanted = plain_name(text).replace("gray", "grey").replace("blonde", "blond");
                let named = Self::NAMED.into_iter().find(|(name, _)| *name == wanted).map(|(_, value)| Self($from_named(value)));
                named.or_else(|| Color::parse(text).map(|color| $from_color(color.0))).ok_or_else(|| {
                    let guess = nearest(text, names).map_or(String::new(), |name| format!(" (did you mean {name:?}?)"));
                    format!("{text:?}{guess} is not a colour such as \"#c9862b\", or one of {}", names.join(", "))
                })
            }
        }

        impl<'de> Deserialize<'de> for $type {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                Self::parse(&String::deserialize(deserializer)?).map_err(D::Error::custom)
            }
        }

        impl JsonSchema for $type {
            fn schema_name() -> Cow<'static, str> {
                stringify!($type).into()
            }

            fn json_schema(generator: &mut SchemaGenerator) -> Schema {
                json_schema!({ "anyOf": [{ "enum": Self::NAMED.map(|(name, _)| name) }, generator.subschema_for::<Color>()] })
            }
        }
    };
}
named_or_hex!(SkinTone, linear, Self::like);
named_or_hex!(HairColor, |rgb| Color::hex(rgb).0, Self);
named_or_hex!(EyeColor, linear, Self::like);

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_dark_iris_has_no_pale_part() {
        let [_, usual, bright] = EyeColor::like(Color::hex(0x40281c).0).0;
        assert!(bright.x > usual.x * 2.0 && bright.max_element() < 0.25, "{bright}");
    }

    #[test]
    fn every_skin_tone_darkens_and_gains_saturation_in_shade() {
        let saturation = |color: Vec3| 1.0 - color.min_element() / color.max_element();
        for (name, colors) in SkinTone::NAMED {
            let [light, shade, core] = linear(colors);
            assert!(light.cmpgt(shade).all() && shade.cmpgt(core).all(), "{name}");
            assert!(saturation(core) > saturation(light) * 0.9, "{name}");
        }
    }

    #[test]
    fn a_colour_near_a_named_tone_gets_that_tones_shade() {
        let named = SkinTone::parse("Ebony").unwrap();
        assert!(SkinTone::parse("#6c4534").unwrap().0[1].abs_diff_eq(named.0[1], 0.002));
        assert!(SkinTone::parse("ebbony").unwrap_err().contains("did you mean \"ebony\""));
    }
}
