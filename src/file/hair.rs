//! The `[hair]` table, which only a stock base can take.

use tronie_report::{Problem, Result};
use tronie_stock::{Bangs, Hair, HairStyle};

use crate::code;
use crate::source::BaseModel;

/// The base with the hair that is asked for, if any is. The text is the table's place, for messages.
pub(super) fn put_on(base: BaseModel, asked: Option<(Hair, String)>) -> Result<BaseModel> {
    let Some((hair, place)) = asked else { return Ok(base) };

    let (found, required, fix) = match base {
        BaseModel::File(path) => (
            format!("`[hair]` on the imported model {}", path.display()),
            format!("a stock base ({})", tronie_stock::NAMES.join(", ")),
            "remove `[hair]`, since a model keeps its own; `colors.hair` dyes it",
        ),
        _ if hair.style == Some(HairStyle::Bald) && hair.bangs.is_some_and(|bangs| bangs != Bangs::None) => (
            "bangs on a bald head".to_owned(),
            "a style that has hair, or no bangs".to_owned(),
            "set bangs = \"none\", or choose another style",
        ),
        BaseModel::Stock(name, _) => return Ok(BaseModel::Stock(name, Some(hair))),
    };
    Err(Problem::new(code::CHARACTER_VALUE, place, found, required, fix).into())
}
