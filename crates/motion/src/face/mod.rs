//! One vocabulary for every kind of face: the controls, the stock expressions, and other names for the same things.

mod control;
mod expression;
mod weights;

use std::sync::LazyLock;

use tronie_report::plain_name;

pub use control::{Control, Feature};
pub use expression::{Actor, Expression, expression_names, parse_recipes};
pub use weights::{Controls, GAZE_LIMITS_DEG, Taken};

use crate::{Recipe, Side, Term};

/// The expressions that every character plays: nine feelings, then five vowels.
pub const STOCK_EXPRESSIONS: [&str; 14] = [
    "neutral",
    "joy",
    "smile",
    "angry",
    "sad",
    "surprised",
    "shout",
    "wink",
    "smug",
    "lip_A",
    "lip_I",
    "lip_U",
    "lip_E",
    "lip_O",
];

fn book(text: &str) -> Vec<(String, Recipe)> {
    Recipe::parse_list(text).expect("the built-in recipes are tested")
}

/// The controls of a recipe, acting on one side alone.
fn on_side(recipe: &Recipe, side: Side) -> Recipe {
    let letter = if side == Side::Left { 'L' } else { 'R' };
    let sided = |term: &Term| {
        Some(Term { name: format!("{}_{letter}", Control::named(&term.name)?.0.name()), weight: term.weight })
    };
    Recipe { terms: recipe.terms.iter().filter_map(sided).collect() }
}

static STOCK: LazyLock<Vec<(String, Recipe)>> = LazyLock::new(|| book(include_str!("stock.txt")));

static ALIASES: LazyLock<Vec<(String, Recipe)>> = LazyLock::new(|| {
    let sides = |(name, recipe): (String, Recipe)| match name.strip_suffix('*') {
        None => vec![(name, recipe)],
        Some(stem) => [("Left", Side::Left), ("Right", Side::Right)]
            .map(|(word, side)| (format!("{stem}{word}"), on_side(&recipe, side)))
            .into(),
    };
    book(include_str!("aliases.txt")).into_iter().flat_map(sides).collect()
});

/// The 14 stock expressions and the further set, with their recipes.
pub fn stock_recipes() -> &'static [(String, Recipe)] {
    &STOCK
}

/// ARKit's shapes, the action units and VRM's presets, with their recipes.
pub fn alias_recipes() -> &'static [(String, Recipe)] {
    &ALIASES
}

/// The entry of that name in a list of recipes, whatever its letter case and punctuation.
pub fn recipe_named<'a>(recipes: &'a [(String, Recipe)], name: &str) -> Option<&'a Recipe> {
    let wanted = plain_name(name);
    // Every term asks this of every recipe, so ASCII names are compared with nothing allocated.
    let is_spelt = |name: &str| {
        name.bytes().filter(u8::is_ascii_alphanumeric).map(|letter| letter.to_ascii_lowercase()).eq(wanted.bytes())
    };
    let is_wanted = |name: &str| if name.is_ascii() { is_spelt(name) } else { plain_name(name) == wanted };
    recipes.iter().find(|(name, _)| is_wanted(name)).map(|(_, recipe)| recipe)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_built_in_term_is_a_control_or_a_stock_expression() {
        for (name, recipe) in stock_recipes().iter().chain(alias_recipes()) {
            for term in &recipe.terms {
                let known = Control::named(&term.name).is_some() || recipe_named(stock_recipes(), &term.name).is_some();
                assert!(known, "{name}: {}", term.name);
            }
        }
        assert!(stock_recipes().iter().map(|(name, _)| name).take(14).eq(STOCK_EXPRESSIONS));
    }

    #[test]
    fn all_52_of_arkit_come_before_the_action_units() {
        assert_eq!(alias_recipes().iter().position(|(name, _)| name == "AU1"), Some(52));
    }
}
