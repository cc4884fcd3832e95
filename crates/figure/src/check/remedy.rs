//! Remedies that are tried before they are advised, since a caller who cannot see has only the advice to go by.

use tronie_motion::Recipe;
use tronie_motion::face::recipe_named;
use tronie_report::Result;

use crate::{Expression, Figure};

/// The line of the character file that mends `recipe`, by adding the first of `additions` that does to the expression
/// which it starts with.
pub(super) fn tried(
    figure: &Figure,
    recipe: &str,
    additions: &[String],
    holds: impl Fn(&Expression) -> Result<bool>,
) -> Result<Option<String>> {
    for addition in additions {
        if holds(&figure.expression(&format!("{recipe}; {addition}"))?)? {
            let name = recipe.split_once(';').map_or(recipe, |(first, _)| first);
            // Inside the file's recipe its own name means the stock one, so the file's terms are spelt out.
            let mut mended = recipe_named(&figure.recipes, name).cloned().map_or_else(|| Recipe::parse(name), Ok)?;
            mended.terms.extend(Recipe::parse(addition)?.terms);
            return Ok(Some(format!("this passes, under [expressions]: {name} = {:?}", mended.to_string())));
        }
    }
    Ok(None)
}
