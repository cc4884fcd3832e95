//! Named colours, each a value or another name with an optional shade.

use std::collections::BTreeMap;

use glam::Vec3;
use tronie_look::Color;
use tronie_raster::srgb;
use tronie_report::{Problem, Result, nearest, plain_name};

use crate::code;

/// The names that every outfit has.
const STOCK: [(&str, &str); 26] = [
    ("team", "blue"),
    ("trim", "#e6bf62"),
    ("steel", "#a4b1c6"),
    ("iron", "#6b7080"),
    ("gold", "#dfa93c"),
    ("leather", "#7d4f31"),
    ("hide", "#4f3429"),
    ("tan", "#b58853"),
    ("wood", "#8a5c36"),
    ("linen", "#eadfc6"),
    ("bone", "#ece0c0"),
    ("fur", "#b9a58a"),
    ("skin", "#f7cfb0"),
    ("gem", "#d8344c"),
    ("blue", "#3059a8"),
    ("red", "#b02f38"),
    ("green", "#3f7a4a"),
    ("yellow", "#d9a732"),
    ("orange", "#cc6a2c"),
    ("violet", "#623f94"),
    ("teal", "#287f88"),
    ("white", "#f3f0ea"),
    ("grey", "#7c7c88"),
    ("brown", "#6d5240"),
    ("slate", "#3d4156"),
    ("black", "#2b2935"),
];

/// A name leads to a value in at most this many steps.
const STEPS: usize = 16;

/// The colours of an outfit, by name.
#[derive(Clone, Debug, PartialEq)]
pub struct Colors(BTreeMap<String, String>);

impl Default for Colors {
    fn default() -> Self {
        Self(STOCK.into_iter().map(|(name, value)| (name.to_owned(), value.to_owned())).collect())
    }
}

impl Colors {
    /// Gives a name a value, in place of any that it had.
    pub fn set(&mut self, name: &str, value: &str) {
        // `steel = "steel"` asks for what is there.
        if plain_name(name) != plain_name(value) {
            self.0.insert(plain_name(name), value.to_owned());
        }
    }

    /// Gives a name a linear colour.
    pub fn set_linear(&mut self, name: &str, color: Vec3) {
        let [red, green, blue] = color.to_array().map(|level| (srgb::from_linear(level) * 255.0).round() as u8);
        self.set(name, &format!("#{red:02x}{green:02x}{blue:02x}"));
    }

    pub(crate) fn names(&self) -> impl Iterator<Item = &str> {
        self.0.keys().map(String::as_str)
    }

    /// The names by which a colour that is so written comes to its value.
    pub(crate) fn names_behind<'a>(&'a self, written: &str) -> impl Iterator<Item = &'a str> + use<'a> {
        let entry = |text: &str| {
            let name = text.split('*').next().filter(|name| !name.contains('#'))?;
            self.0.get_key_value(&plain_name(name))
        };
        let entries = std::iter::successors(entry(written), move |(_, value)| entry(value));
        entries.take(STEPS).map(|(name, _)| name.as_str())
    }

    /// The linear colour of `#rrggbb` or a name. `team*0.6` is a darker shade, and `team*1.4` a lighter one.
    ///
    /// # Errors
    /// If a name is unknown, or names go round in a circle.
    pub fn get(&self, written: &str) -> Result<Vec3> {
        let (mut text, mut shade) = (written, 1.0);
        for _ in 0..STEPS {
            let (name, factor) = text.split_once('*').unwrap_or((text, "1"));
            let Some(factor) = factor.trim().parse::<f32>().ok().filter(|factor| (0.0..=4.0).contains(factor)) else {
                break;
            };
            shade *= factor;
            match (self.0.get(&plain_name(name)).filter(|_| !name.contains('#')), Color::parse(name)) {
                (Some(next), _) => text = next,
                // The square makes the factor act on lightness as it is seen.
                (None, Some(color)) => return Ok((color.0 * shade * shade).min(Vec3::ONE)),
                (None, None) => break,
            }
        }
        let guess = nearest(text, self.names()).filter(|guess| *guess != plain_name(text));
        let fix =
            guess.map_or("give it a value such as \"#3059a8\"".to_owned(), |guess| format!("did you mean `{guess}`?"));
        let required = format!("#rrggbb, or a name that leads to one: {}", self.names().collect::<Vec<_>>().join(", "));
        Err(Problem::new(code::COLOR_UNKNOWN, "", format!("`{text}`"), required, fix).into())
    }
}
