//! One person's measurements. Nothing personal is a constant anywhere else.

use std::collections::BTreeMap;

use glam::Vec3;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use tronie_look::{Color, Within};
use tronie_raster::srgb;

/// A value as a file gives it.
trait Typed {
    type Value;
    fn value(self) -> Self::Value;
}

impl<const MIN: i32, const MAX: i32> Typed for Within<MIN, MAX> {
    type Value = f32;
    fn value(self) -> f32 {
        self.0
    }
}

impl Typed for Color {
    type Value = Tint;
    fn value(self) -> Tint {
        Tint(self.0)
    }
}

/// A linear colour, which is written as `#rrggbb`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Tint(pub Vec3);

impl Tint {
    pub(crate) fn hex(rgb: u32) -> Self {
        Self(Color::hex(rgb).0)
    }
}

impl std::fmt::Display for Tint {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let [red, green, blue] = self.0.to_array().map(|light| (srgb::from_linear(light) * 255.0).round() as u8);
        write!(f, "#{red:02x}{green:02x}{blue:02x}")
    }
}

impl Serialize for Tint {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

/// Declares a table twice: as the values of a person, and as the keys that a file may lay over them.
macro_rules! tables {
    ($($doc:literal $table:ident $keys:ident {
        $($about:literal $field:ident: $value:ty, $typed:ty = $default:expr;)*
    })*) => {$(
        #[doc = $doc]
        #[derive(Clone, Copy, Debug, PartialEq, Serialize)]
        pub struct $table {
            $(#[doc = $about] pub $field: $value,)*
        }

        impl Default for $table {
            fn default() -> Self {
                Self { $($field: $default),* }
            }
        }

        #[doc = $doc]
        #[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
        #[serde(deny_unknown_fields)]
        pub struct $keys {
            $(#[doc = $about] pub $field: Option<$typed>,)*
        }

        impl $keys {
            fn over(&self, below: $table) -> $table {
                $table { $($field: self.$field.map_or(below.$field, Typed::value)),* }
            }
        }
    )*};
}

type Unit = Within<0, 1>;

tables! {
    "The almond between the lids at rest, from the middle of the globe." Opening EyeOpeningKeys {
        "To the inner corner." nasal_mm: f32, Within<12, 17> = 14.0;
        "To the outer corner." temporal_mm: f32, Within<10, 14> = 11.8;
        "To the top of the upper margin." up_mm: f32, Within<2, 7> = 4.8;
        "To the bottom of the lower margin." down_mm: f32, Within<4, 7> = 5.8;
        "How far the inner corner lies below the middle, before tilt." inner_drop_mm: f32, Within<0, 4> = 3.0;
        "How far the outer corner does." outer_drop_mm: f32, Within<0, 3> = 1.9;
        "Raises the outer corner and lowers the inner." tilt_deg: f32, Within<-6, 12> = 2.0;
        "Opens the inner corner, from 0.9, 1.7 and 4.2 mm at 1, 2 and 4 mm along to 2.4, 3.2 and 5."
            lake: f32, Unit = 0.0;
    }
    "The skin of the lids. Its defaults are those of the lid type." Fold EyeFoldKeys {
        "From the upper margin to the crease." height_mm: f32, Within<1, 7> = 2.5;
        "How deep the crease is." depth: f32, Unit = 0.4;
        "How full the skin above it is." hood: f32, Unit = 0.65;
        "How far the fold comes down over the inner corner." epicanthus: f32, Unit = 0.0;
        "How much of the lower lid's wet rim shows." rim_mm: f32, Within<0, 2> = 0.55;
    }
    "The skin." Skin EyeSkinKeys {
        "Its tone on the Monk scale. Fractions lie between two tones." monk: f32, Within<1, 10> = 8.0;
        "Toward pink, or gold." undertone: f32, Within<-1, 1> = 0.15;
        "How much it shines." oil: f32, Unit = 0.5;
        "Freckles and spots." freckles: f32, Unit = 0.1;
        "How much blood shows in it." flush: f32, Unit = 0.4;
    }
    "The iris." Iris EyeIrisKeys {
        "Its colour round the pupil." inner: Tint, Color = Tint::hex(0x5e3c22);
        "Its colour near the rim." outer: Tint, Color = Tint::hex(0x4a2e1a);
        "Pigment in front of the fibres, which hides them." melanin: f32, Unit = 0.85;
        "Across the limbus." diameter_mm: f32, Within<10, 13> = 11.8;
        "How far out the collarette lies." collarette: f32, Unit = 0.34;
        "Openings between the fibres." crypts: f32, Unit = 0.4;
        "Rings near the rim." furrows: f32, Unit = 0.5;
        "Spots of pigment." freckles: f32, Unit = 0.1;
        "How dark the rim is." limbal_ring: f32, Unit = 0.8;
        "The pupil at rest, as a part of the iris." pupil: f32, Unit = 0.34;
    }
    "The white." Sclera EyeScleraKeys {
        "Its colour." color: Tint, Color = Tint::hex(0xe4dccb);
        "How many vessels show." vessels: f32, Unit = 0.5;
    }
    "The lashes." Lashes EyeLashKeys {
        "Their colour." color: Tint, Color = Tint::hex(0x16110f);
        "Of the upper ones." length_mm: f32, Within<3, 12> = 6.4;
        "At 1 there are 180 upper and 100 lower." density: f32, Within<0, 2> = 1.0;
        "How far they curl." curl: f32, Unit = 0.35;
        "How far they gather into spikes." clumping: f32, Unit = 0.45;
        "Blackens, thickens and clumps them." mascara: f32, Unit = 0.0;
    }
    "The brow." Brow EyeBrowKeys {
        "Its colour." color: Tint, Color = Tint::hex(0x1a1411);
        "From the middle of the globe to its lower edge, at the head." height_mm: f32, Within<6, 20> = 7.9;
        "From its lower edge to its upper." depth_mm: f32, Within<2, 10> = 4.1;
        "From head to tail, seen from the front." length_mm: f32, Within<25, 50> = 30.0;
        "How far the arch rises above the head." arch_mm: f32, Within<0, 6> = 1.6;
        "How far the tail drops from the arch." tail_drop_mm: f32, Within<0, 7> = 1.5;
        "How thick the hair is." density: f32, Within<0, 2> = 0.86;
    }
}

/// Which of a person's eyes it is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum EyeSide {
    /// The nose is on the viewer's left.
    #[default]
    Left,
    /// The nose is on the viewer's right.
    Right,
}

/// The kind of upper lid. It shapes the crease and the hood, and never narrows the opening.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum LidType {
    /// A clear crease.
    Double,
    /// No crease.
    Mono,
    /// Full skin over a low crease.
    #[default]
    Hooded,
    /// A high, deep crease under the bone.
    DeepSet,
    /// A fold that comes down over the inner corner.
    Epicanthic,
}

impl LidType {
    /// Every type.
    pub const ALL: [Self; 5] = [Self::Double, Self::Mono, Self::Hooded, Self::DeepSet, Self::Epicanthic];

    /// Its usual fold.
    pub fn fold(self) -> Fold {
        let [height_mm, depth, hood, epicanthus] = match self {
            Self::Double => [3.5, 0.55, 0.0, 0.0],
            Self::Mono => [2.6, 0.0, 0.2, 0.1],
            Self::Hooded => [2.5, 0.4, 0.65, 0.0],
            Self::DeepSet => [4.8, 0.9, 0.0, 0.0],
            Self::Epicanthic => [2.9, 0.25, 0.25, 0.6],
        };
        Fold { height_mm, depth, hood, epicanthus, ..Fold::default() }
    }
}

/// Everything that differs between two people's eyes.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[expect(missing_docs, reason = "each is described by its type")]
pub struct Identity {
    /// Places each hair, fibre and vessel, and varies the bones. None is the stock person.
    pub seed: Option<u32>,
    /// In years.
    pub age: f32,
    pub side: EyeSide,
    pub lid: LidType,
    pub opening: Opening,
    pub fold: Fold,
    pub skin: Skin,
    pub iris: Iris,
    pub sclera: Sclera,
    pub lashes: Lashes,
    pub brow: Brow,
}

impl Default for Identity {
    /// The stock person: South Indian and 25, with hooded lids.
    fn default() -> Self {
        Self {
            seed: None,
            age: 25.0,
            side: EyeSide::default(),
            lid: LidType::default(),
            opening: Opening::default(),
            fold: Fold::default(),
            skin: Skin::default(),
            iris: Iris::default(),
            sclera: Sclera::default(),
            lashes: Lashes::default(),
            brow: Brow::default(),
        }
    }
}

impl Identity {
    /// The dice for one part of this person.
    pub(crate) fn dice(&self, purpose: &str) -> crate::math::Dice {
        crate::math::Dice::new(self.seed.map_or(u64::MAX, u64::from), purpose)
    }

    /// The signs of age, from 0 up to 25 years to 1 at 85.
    pub(crate) fn aged(&self) -> f32 {
        ((self.age - 25.0) / 60.0).clamp(0.0, 1.0)
    }
}

/// The keys of an eye's file. Those left out are the seed's, or else the stock person's.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[expect(missing_docs, reason = "each table is described by its type")]
pub struct EyeSpec {
    /// Starts from a plausible random person.
    pub seed: Option<u32>,
    /// In years.
    pub age: Option<Within<5, 100>>,
    pub side: Option<EyeSide>,
    pub lid: Option<LidType>,
    #[serde(default)]
    pub opening: EyeOpeningKeys,
    #[serde(default)]
    pub fold: EyeFoldKeys,
    #[serde(default)]
    pub skin: EyeSkinKeys,
    #[serde(default)]
    pub iris: EyeIrisKeys,
    #[serde(default)]
    pub sclera: EyeScleraKeys,
    #[serde(default)]
    pub lashes: EyeLashKeys,
    #[serde(default)]
    pub brow: EyeBrowKeys,
    /// Recipes by name, laid over the stock ones.
    #[serde(default)]
    pub expressions: BTreeMap<String, String>,
}

impl EyeSpec {
    /// The person that it describes.
    pub fn identity(&self) -> Identity {
        let below = self.seed.map_or_else(Identity::default, Identity::random);
        let fold = self.lid.map_or(below.fold, |lid| Fold { rim_mm: below.fold.rim_mm, ..lid.fold() });
        let mut person = Identity {
            seed: self.seed,
            age: self.age.map_or(below.age, Typed::value),
            side: self.side.unwrap_or(below.side),
            lid: self.lid.unwrap_or(below.lid),
            opening: self.opening.over(below.opening),
            fold: self.fold.over(fold),
            skin: self.skin.over(below.skin),
            iris: self.iris.over(below.iris),
            sclera: self.sclera.over(below.sclera),
            lashes: self.lashes.over(below.lashes),
            brow: self.brow.over(below.brow),
        };
        // A higher fold or longer lashes than the person below has would otherwise grow into that person's brow.
        if self.brow.height_mm.is_none() {
            person.brow.height_mm += (person.least_brow_mm() - below.least_brow_mm()).max(0.0);
        }
        person
    }
}
