//! The keys that every kind of character file has.

use schemars::JsonSchema;
use serde::Deserialize;
use toml::de::DeTable;
use tronie_report::{Problem, Result};

use super::schema::spelling;
use crate::{Kind, code};

/// The version of the character file's format that this program writes, and the latest that it reads.
const FORMAT_VERSION: u32 = 1;

#[derive(Deserialize, JsonSchema)]
#[expect(dead_code, reason = "these are read file by file, and are here to be checked and documented")]
pub(super) struct Heading {
    /// The version of the format that this file is written in. A file without one is of version 1.
    #[schemars(range(min = 1, max = FORMAT_VERSION))]
    version: Option<std::num::NonZeroU32>,
    /// What the character is made from.
    #[serde(default)]
    kind: Kind,
    /// A file of the same kind that this one is laid over, key by key.
    extends: Option<String>,
}

/// The line with which every file that Tronie writes begins its keys.
pub(crate) fn version_line() -> String {
    format!("version = {FORMAT_VERSION}\n")
}

/// Refuses a file from a later Tronie whole, since its other keys may mean something else by now.
pub(super) fn refuse_later(keys: &DeTable, place: impl Fn(usize) -> String) -> Result<()> {
    let Some((key, value)) = keys.iter().find(|(key, _)| spelling(key.get_ref(), &["version"]).is_some()) else {
        return Ok(());
    };
    let written = value.get_ref().as_integer().map(|number| i128::from_str_radix(number.as_str(), number.radix()));
    match written {
        Some(Ok(version)) if version > FORMAT_VERSION.into() => {
            let (found, required) = (format!("version {version}"), format!("version {FORMAT_VERSION} or earlier"));
            let fix = "install a later Tronie. This key is the format's version, and not the character's";
            Err(Problem::new(code::CHARACTER_VERSION, place(key.span().start), found, required, fix).into())
        }
        _ => Ok(()),
    }
}
