//! The stock cast: character files that are built in, and read as any user's are.

use std::path::Path;
use std::sync::LazyLock;

use tronie_figure::wardrobe::file::{is_path, stock};
use tronie_figure::wardrobe::gear;
use tronie_motion::face::stock_recipes;
use tronie_report::{Problem, Result, nearest, plain_name};

use crate::code;

macro_rules! embedded {
    ($($name:literal)*) => { &[$(($name, include_str!(concat!("../cast/", $name, ".toml")))),*] };
}

/// The name and text of each.
pub(crate) const CAST: &[(&str, &str)] =
    embedded!("soldier" "recruit" "veteran" "knight" "archer" "mage" "cleric" "thief" "berserker" "goblin" "orc" "eye");

/// Files that the cast extends, and that are not characters themselves.
const SHARED: &[(&str, &str)] = embedded!("cast_look");

/// Each stock expression, as a line of `[expressions]`.
static RECIPES: LazyLock<Vec<(&str, String)>> = LazyLock::new(|| {
    stock_recipes().iter().map(|(name, recipe)| (name.as_str(), format!("{name} = \"{recipe}\"\n"))).collect()
});

/// The file that a bare name means, in any letter case. Its name stands for its path.
pub(crate) fn member(typed: &Path) -> Option<(&'static str, &'static str)> {
    let typed = typed.to_str().filter(|typed| !is_path(typed))?;
    CAST.iter().chain(SHARED).copied().find(|(name, _)| plain_name(name) == plain_name(typed))
}

/// The file behind a member of the stock cast, a stock piece or outfit, or a stock design, to copy and change. For
/// a stock expression it is a line of `[expressions]`.
///
/// # Errors
/// If nothing that is written as a file has that name.
pub fn stock_text(name: &str) -> Result<&'static str> {
    let recipes = RECIPES.iter().map(|(name, line)| (*name, line.as_str()));
    let lists = [CAST, SHARED, stock::PIECES, gear::STOCK, stock::DESIGNS];
    let files = || lists.into_iter().flatten().copied().chain(recipes.clone());
    files().find(|(stock, _)| plain_name(stock) == plain_name(name)).map(|(_, text)| text).ok_or_else(|| {
        let guess = nearest(name, files().map(|(stock, _)| stock));
        let fix = guess.map_or("`tronie inspect` lists them".to_owned(), |guess| format!("did you mean `{guess}`?"));
        let required = "a member of the stock cast, or a stock piece, outfit, weapon, design or expression";
        Problem::new(code::USAGE, name, "no stock file of that name", required, fix).into()
    })
}
