//! The file that `tronie new` writes.

use std::path::{Path, PathBuf};

use tronie_report::{Problem, Result};

use crate::output::Target;
use crate::source::is_character_file;
use crate::{Kind, code};

/// Writes a commented character file that draws as it stands, and gives its path: `name`, with `.toml` added.
///
/// # Errors
/// If a file of that name exists, or it cannot be written.
pub fn new_character(kind: Kind, name: impl AsRef<Path>) -> Result<PathBuf> {
    let name = name.as_ref();
    if name.file_name().is_none_or(|last| last.to_string_lossy().trim().is_empty()) {
        let found = format!("`{}`", name.display());
        return Err(Problem::new(code::USAGE, "name", found, "a name for the file", "try `hero`").into());
    }
    let path = if is_character_file(name) { name.to_owned() } else { name.with_added_extension("toml") };
    let text = match kind {
        Kind::Figure => include_str!("figure.toml"),
        Kind::Puppet => include_str!("puppet.toml"),
    };
    Target::new(&path)?.draft(text.as_bytes())?.publish_new()?;
    Ok(path)
}
