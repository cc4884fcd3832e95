//! The expressions of a sheet, from names or from a recipe file.

use std::path::{Path, PathBuf};

use tronie_figure::STOCK_EXPRESSIONS;
use tronie_motion::Recipe;
use tronie_report::{Result, plain_name};

use crate::code;
use crate::input::{has_extension, read_text};

/// The expressions of a sheet.
#[derive(Clone, Debug)]
pub enum Expressions {
    /// Names or recipes, each of which is its own label.
    Named(Vec<String>),
    /// A file with one `name|recipe` a line, and `#` comments.
    File(PathBuf),
}

pub(super) struct Labelled {
    pub label: String,
    pub name_or_recipe: String,
}

impl Expressions {
    /// Reads what was typed: the path of a recipe file, or else names joined by commas.
    pub fn from_argument(typed: &str) -> Self {
        let path = Path::new(typed);
        let is_there = path.exists() && !path.is_dir() && stock_spelling(typed).is_none();
        let looks_like_a_path = !typed.contains(',') && (typed.contains('/') || has_extension(path, &["txt"]));
        if is_there || looks_like_a_path {
            return Self::File(path.to_owned());
        }
        Self::Named(typed.split(',').map(str::trim).filter(|name| !name.is_empty()).map(str::to_owned).collect())
    }

    pub(super) fn read(&self) -> Result<Vec<Labelled>> {
        Ok(match self {
            Self::Named(names) => {
                let label = |name: &str| stock_spelling(name).unwrap_or(name).to_owned();
                names.iter().map(|name| Labelled { label: label(name), name_or_recipe: name.clone() }).collect()
            }
            Self::File(path) => Recipe::parse_list(&read_text(path, code::RECIPE_SYNTAX)?)
                .map_err(|refusal| refusal.within(path.display()))?
                .into_iter()
                .map(|(label, recipe)| Labelled { label, name_or_recipe: recipe.to_string() })
                .collect(),
        })
    }
}

/// `JOY` is labelled and filed as `joy`, so that rounds of tiles match however they were typed.
fn stock_spelling(typed: &str) -> Option<&'static str> {
    STOCK_EXPRESSIONS.iter().copied().find(|name| plain_name(name) == plain_name(typed))
}
