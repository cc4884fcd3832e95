//! The numbers of the looks, which a character file's `[look]` table changes.

mod palette;
mod values;

use schemars::JsonSchema;
use serde::Deserialize;

pub use palette::{EyeColor, HairColor, SkinTone};
pub use values::{Color, Within};

use crate::Class;

/// A way of drawing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Look {
    /// A hand-painted illustration.
    #[default]
    Painted,
    /// The model as its author shaded it, with an outline.
    Toon,
    /// One matte colour, for judging shape.
    Clay,
}

/// What a picture holds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Pass {
    /// The look.
    #[default]
    Color,
    /// One flat colour for each class, with no anti-aliasing.
    Class,
    /// The look's shading normals in view space, with -1 to 1 as 0 to 255.
    Normal,
    /// Grey, from white at the front of the subject to black at its back.
    Depth,
}

/// Light, grade, ramps and ink.
#[derive(Clone, Debug, Default, PartialEq, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[expect(missing_docs, reason = "each table is described by its type")]
pub struct Style {
    pub light: LightStyle,
    pub grade: Grade,
    pub ink: InkStyle,
    pub brows: BrowStyle,
    pub face: ClassStyle,
    pub body: ClassStyle,
    pub hair: ClassStyle,
    pub cloth: ClassStyle,
    pub leather: ClassStyle,
    pub steel: ClassStyle,
    pub gold: ClassStyle,
    pub accessory: ClassStyle,
}

/// Declares a table with each key's default beside it.
macro_rules! table {
    ($(#[$about:meta])* $name:ident { $($(#[$doc:meta])* $key:ident: $type:ty = $default:expr,)* }) => {
        $(#[$about])*
        #[derive(Clone, Copy, Debug, PartialEq, Deserialize, JsonSchema)]
        #[serde(default, deny_unknown_fields)]
        pub struct $name {
            $($(#[$doc])* pub $key: $type,)*
        }

        impl Default for $name {
            fn default() -> Self {
                Self { $($key: $default,)* }
            }
        }
    };
}

table! {
    /// The key light, which turns with the camera.
    LightStyle {
        /// Degrees to the viewer's right.
        yaw: Within<{ -180 }, 180> = Within(-46.0),
        /// Degrees above the viewer.
        pitch: Within<{ -90 }, 90> = Within(36.0),
        /// How far from straight ahead the face's own light may go, in degrees.
        face_limit: Within<0, 180> = Within(32.0),
    }
}

table! {
    /// The painted look's overall colour.
    Grade {
        /// Multiplies what is lit.
        key: Color = Color::hex(0xfffcf6),
        /// Multiplies what is in shade.
        ambient: Color = Color::hex(0xfbf8ff),
        /// 0 is grey, and 1 leaves colours alone.
        saturation: Within<0, 2> = Within(1.04),
        /// Darkening where one thing is close before another.
        contact: Within<0, 1> = Within(0.4),
        /// Strength of the light from behind.
        rim: Within<0, 1> = Within(0.45),
        /// Its colour.
        rim_color: Color = Color::hex(0xfff0dc),
    }
}

table! {
    /// Lines.
    InkStyle {
        /// Multiplies every line's width; 0 is no ink.
        weight: Within<0, 3> = Within(1.0),
        /// The most that a 5 mm outline may be in a picture 480 pixels high. Other outlines keep their ratio to it.
        max_px: Within<0, 4> = Within(2.0),
        /// The gap in depth at which an inner line has its full width.
        jump_mm: Within<1, 200> = Within(12.0),
        /// 0 is the colour beside the line, and 1 nearly black.
        darkness: Within<0, 1> = Within(0.8),
    }
}

table! {
    /// Brows under bangs, in the painted look.
    BrowStyle {
        /// Whether they show.
        show: Brows = Brows::Through,
        /// How strongly they show `through`.
        strength: Within<0, 1> = Within(0.75),
    }
}

/// How brows meet the hair that covers them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Brows {
    /// At full strength, as if drawn on the hair.
    Over,
    /// At partial strength, so that the hair still reads as in front.
    Through,
    /// Hidden.
    Under,
}

/// The ramp and outline of one class. A key that is left out keeps the class's own value.
#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct ClassStyle {
    /// Width of the outline when the whole body is in view.
    pub outline_mm: Option<Within<0, 30>>,
    /// Width of the edge between two bands, in half-Lambert light.
    pub softness: Option<Within<0, 1>>,
    /// Half-Lambert light at the edges from core to shade, shade to base, and base to light.
    pub bands: Option<[Within<0, 1>; 3]>,
    /// Multiplies the base colour in shade.
    pub shade: Option<Color>,
    /// Multiplies the base colour in the core of a shadow.
    pub core: Option<Color>,
    /// Strength of the light band, and of the highlight on hair and metal.
    pub highlight: Option<Within<0, 2>>,
    /// How far cast shadows fall on it.
    pub shadow_mm: Option<Within<0, 40>>,
}

/// A class's numbers in one look, with nothing left out.
#[derive(Clone, Copy, Debug, PartialEq)]
#[expect(missing_docs, reason = "see ClassStyle")]
pub struct ClassNumbers {
    pub outline_mm: f32,
    pub softness: f32,
    pub bands: [f32; 3],
    /// None leans red or violet, by the base colour.
    pub shade: Option<Color>,
    pub core: Option<Color>,
    pub highlight: f32,
    pub shadow_mm: f32,
}

impl Style {
    /// The numbers of a class in a look.
    pub fn of(&self, class: Class, look: Look) -> ClassNumbers {
        const SKIN: [f32; 3] = [0.2, 0.55, 1.0];
        const CLOTH: [f32; 3] = [0.3, 0.5, 0.91];
        let (own, outline_mm, toon_softness, bands, shadow_mm) = match class {
            Class::Face => (self.face, 5.0, 0.16, SKIN, 8.0),
            Class::Body => (self.body, 5.0, 0.16, SKIN, 8.0),
            Class::Hair => (self.hair, 3.4, 0.2, [0.36, 0.63, 0.86], 5.0),
            Class::Cloth => (self.cloth, 5.8, 0.13, CLOTH, 16.0),
            Class::Leather => (self.leather, 5.8, 0.13, CLOTH, 12.0),
            Class::Steel => (self.steel, 6.8, 0.1, CLOTH, 10.0),
            Class::Gold => (self.gold, 6.8, 0.1, CLOTH, 10.0),
            Class::Accessory => (self.accessory, 6.8, 0.1, CLOTH, 10.0),
            _ => (ClassStyle::default(), 0.0, 0.16, SKIN, 0.0),
        };
        let softness = if look == Look::Toon { toon_softness } else { 0.03 };
        ClassNumbers {
            outline_mm: own.outline_mm.map_or(outline_mm, |value| value.0),
            softness: own.softness.map_or(softness, |value| value.0),
            bands: own.bands.map_or(bands, |edges| edges.map(|edge| edge.0)),
            shade: own.shade,
            core: own.core,
            highlight: own.highlight.map_or(1.0, |value| value.0),
            shadow_mm: own.shadow_mm.map_or(shadow_mm, |value| value.0),
        }
    }
}
