//! The keys of a `[[part]]`. docs/outfits.md describes each with examples.

use serde::Deserialize;
use tronie_look::{Class, Within};

/// A length on an adult, either way.
pub(crate) type Mm = Within<-3000, 3000>;
/// A width or depth on an adult.
pub(crate) type Size = Within<0, 1000>;
pub(crate) type Degrees = Within<-360, 360>;
/// A place along a limb, with its landmarks at whole numbers.
pub(crate) type Level = Within<-2, 7>;
/// A row of numbers whose meaning and length its key gives.
pub(crate) type Row = Vec<Mm>;

/// One shape of a piece.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Part {
    pub(crate) shape: Shape,
    pub(crate) class: Stuff,
    pub(crate) color: Option<String>,
    pub(crate) on: Place,
    pub(crate) side: Option<Hand>,
    pub(crate) over: Vec<Place>,
    pub(crate) hold: Held,
    pub(crate) bears: Option<bool>,

    pub(crate) room_mm: Option<Mm>,
    pub(crate) tight: bool,
    pub(crate) smooth_mm: Option<Within<0, 200>>,
    pub(crate) bridge: Option<Within<0, 1>>,
    pub(crate) hang: Option<Level>,
    pub(crate) flare: Option<Within<-30, 60>>,
    pub(crate) profile: Vec<Row>,
    pub(crate) bulges: Vec<[Mm; 5]>,
    pub(crate) ridge_mm: Option<Mm>,
    pub(crate) folds: Option<Folds>,
    pub(crate) wrinkles: Vec<Wrinkles>,

    pub(crate) facing: Option<Degrees>,
    pub(crate) levels: Option<[Level; 2]>,
    pub(crate) span: Option<Within<1, 180>>,
    pub(crate) outline: Vec<Row>,
    pub(crate) holes: Vec<Vec<Row>>,
    pub(crate) symmetric: Option<bool>,
    pub(crate) dags: Option<Dags>,
    pub(crate) lames: Option<Lames>,
    pub(crate) hides_mm: Option<Size>,
    pub(crate) hair: Option<HairRule>,

    pub(crate) thickness_mm: Option<Size>,
    pub(crate) rim: Option<Rim>,
    pub(crate) rivets: Option<Rivets>,
    pub(crate) lining: Option<String>,
    pub(crate) pattern: Option<Pattern>,
    pub(crate) borders: Vec<Border>,
    pub(crate) lines: Vec<Line>,
    pub(crate) emblem: Option<Emblem>,

    pub(crate) at: Option<(Degrees, Level)>,
    pub(crate) offset_mm: Option<[Mm; 3]>,
    pub(crate) turn: Option<[Degrees; 3]>,
    pub(crate) upright: bool,
    pub(crate) mirror: bool,
    pub(crate) repeat: Option<Repeat>,
    pub(crate) bevel_mm: Option<Size>,
    pub(crate) edge: Option<String>,
    pub(crate) two_faced: bool,
    pub(crate) nocked: bool,
    pub(crate) dome_mm: Option<[Mm; 2]>,
    pub(crate) path: Vec<Row>,
    pub(crate) sides: Option<Count<3, 48>>,
    pub(crate) square: Option<Within<0, 1>>,
    pub(crate) crisp: bool,
    pub(crate) faceted: bool,
}

/// A whole number from `MIN` to `MAX`.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(try_from = "i64")]
pub(crate) struct Count<const MIN: usize, const MAX: usize>(pub usize);

impl<const MIN: usize, const MAX: usize> TryFrom<i64> for Count<MIN, MAX> {
    type Error = String;

    fn try_from(value: i64) -> Result<Self, String> {
        let count = usize::try_from(value).ok().filter(|count| (MIN..=MAX).contains(count));
        count.map(Self).ok_or_else(|| format!("{value} is not a whole number from {MIN} to {MAX}"))
    }
}

/// The value of a key that may be left out.
pub(crate) fn or<const MIN: i32, const MAX: i32>(value: Option<Within<MIN, MAX>>, default: f32) -> f32 {
    value.map_or(default, |value| value.0)
}

/// An entry of a row, which may be left out.
pub(crate) fn entry(row: &Row, index: usize, default: f32) -> f32 {
    or(row.get(index).copied(), default)
}

macro_rules! choices {
    ($($(#[$doc:meta])* $name:ident { $first:ident $(, $rest:ident)* })*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Deserialize)]
        #[serde(rename_all = "snake_case")]
        pub(crate) enum $name { #[default] $first, $($rest),* }
    )*};
}

choices! {
    Shape { Wrap, Strap, Plate, Sweep, Skin, Swell }
    /// The classes that a part can have.
    Stuff { Cloth, Leather, Steel, Gold, Accessory }
    Place { Trunk, Neck, Head, Arms, Hands, Legs, Feet }
    Hand { Left, Right }
    /// What moves a part: the body under it, a set of springs, or one bone.
    Held {
        Body, Skirt, Flap, Cape, Hips, Spine, Chest, UpperChest, Neck, Head, Shoulder, UpperArm, LowerArm, Hand, UpperLeg,
        LowerLeg, Foot
    }
    HairRule { Tuck, Gather }
    DagShape { Points, Scallops, Rags }
    Weave { Mail, Quilt, Ribs, Bands, Scales, Fur, Sheen }
    Finish { Paint, Groove, Inlay }
    Motif { Plain, Stitch, Teeth, Diamonds, Dots, Wave }
}

impl Stuff {
    pub fn is_metal(self) -> bool {
        matches!(self, Self::Steel | Self::Gold)
    }

    pub fn class(self) -> Class {
        match self {
            Self::Cloth => Class::Cloth,
            Self::Leather => Class::Leather,
            Self::Steel => Class::Steel,
            Self::Gold => Class::Gold,
            Self::Accessory => Class::Accessory,
        }
    }
}

/// Folds that run along the limb, from nothing at one level to their full depth at another.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Folds {
    pub count: Count<1, 40>,
    pub depth_mm: Size,
    pub levels: [Level; 2],
    /// How far the hem rises and falls, over several folds.
    pub hem_mm: Option<Size>,
}

/// Cloth that bunches round the limb between two levels.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Wrinkles {
    pub count: Count<1, 12>,
    pub depth_mm: Size,
    pub levels: [Level; 2],
}

/// A cut lower edge.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Dags {
    pub count: Count<2, 60>,
    pub depth_mm: Size,
    #[serde(default)]
    pub shape: DagShape,
}

/// Copies of a plate, each a step along the limb and lapping the last.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Lames {
    pub count: Count<1, 8>,
    pub step: Within<-2, 2>,
    pub lap_mm: Option<Size>,
}

/// A rolled edge.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Rim {
    pub width_mm: Size,
    pub class: Option<Stuff>,
    pub color: Option<String>,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Rivets {
    pub every_mm: Within<10, 1000>,
    pub inset_mm: Size,
    pub width_mm: Size,
    pub class: Option<Stuff>,
    pub color: Option<String>,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Pattern {
    pub kind: Weave,
    pub size_mm: Within<5, 500>,
    pub color: Option<String>,
}

/// A band that follows the open edges.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Border {
    pub width_mm: Within<1, 500>,
    pub inset_mm: Option<Size>,
    pub color: Option<String>,
    #[serde(default)]
    pub finish: Finish,
    #[serde(default)]
    pub motif: Motif,
    /// Only along edges that face down the limb.
    #[serde(default)]
    pub hem: bool,
}

/// A line in the outline's own coordinates, or with no width a filled shape.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Line {
    pub path: Vec<Row>,
    pub width_mm: Option<Size>,
    pub color: Option<String>,
    #[serde(default)]
    pub finish: Finish,
}

/// Where the outfit's heraldic design goes.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Emblem {
    pub at: [Mm; 2],
    pub size_mm: Within<5, 1000>,
    /// With none, the design keeps its own colours.
    pub color: Option<String>,
    #[serde(default)]
    pub finish: Finish,
}

/// Copies of a solid, each a step round and along the limb, and a turn, from the last.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Repeat {
    pub count: Count<1, 60>,
    pub step: Option<(Degrees, Within<-2, 2>)>,
    pub offset_mm: Option<[Mm; 3]>,
    pub turn: Option<[Degrees; 3]>,
    pub jitter: Option<Within<0, 1>>,
}

impl Part {
    /// The name of its own colour, which for metal and leather defaults to the class's.
    pub(crate) fn color(&self) -> &str {
        self.color.as_deref().unwrap_or(self.class.default_color())
    }

    /// The class and colour of a rim or of rivets.
    pub(crate) fn fitting<'a>(&'a self, class: Option<Stuff>, color: Option<&'a str>) -> (Class, &'a str) {
        (class.unwrap_or(self.class).class(), color.or(class.map(Stuff::default_color)).unwrap_or(self.color()))
    }

    /// Every colour that it names.
    pub(crate) fn colors(&self) -> impl Iterator<Item = &str> {
        let single = [
            self.color.as_ref(),
            self.lining.as_ref(),
            self.edge.as_ref(),
            self.rim.as_ref().and_then(|rim| rim.color.as_ref()),
            self.rivets.as_ref().and_then(|rivets| rivets.color.as_ref()),
            self.pattern.as_ref().and_then(|pattern| pattern.color.as_ref()),
            self.emblem.as_ref().and_then(|emblem| emblem.color.as_ref()),
        ];
        let listed = self.borders.iter().map(|border| &border.color).chain(self.lines.iter().map(|line| &line.color));
        single.into_iter().chain(listed.map(Option::as_ref)).flatten().map(String::as_str)
    }

    pub(crate) fn is_symmetric(&self) -> bool {
        self.symmetric.unwrap_or(true)
    }

    pub(crate) fn is_painted(&self) -> bool {
        let creased = self.folds.is_some() || !self.wrinkles.is_empty();
        creased || self.pattern.is_some() || self.emblem.is_some() || !self.borders.is_empty() || !self.lines.is_empty()
    }
}

impl Stuff {
    fn default_color(self) -> &'static str {
        match self {
            Self::Cloth | Self::Accessory => "team",
            Self::Leather => "leather",
            Self::Steel => "steel",
            Self::Gold => "gold",
        }
    }
}
