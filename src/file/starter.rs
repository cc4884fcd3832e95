//! The file that `tronie new` writes.

use std::path::{Path, PathBuf};

use tronie_layers::Document;
use tronie_report::{Problem, Result};

use crate::input::has_extension;
use crate::output::{Draft, Target};
use crate::{Kind, code};

/// Writes a commented character file that draws as it stands, and gives its path: `name`, with `.toml` added. A
/// puppet also gets a PSD of that name, with an empty layer for each part.
///
/// # Errors
/// If a file of that name exists, or it cannot be written.
pub fn new_character(kind: Kind, name: impl AsRef<Path>) -> Result<PathBuf> {
    let name = name.as_ref();
    if name.file_name().is_none_or(|last| last.to_string_lossy().trim().is_empty()) {
        let found = format!("`{}`", name.display());
        return Err(Problem::new(code::USAGE, "name", found, "a name for the file", "try `hero`").into());
    }
    let path = if has_extension(name, &["toml", "psd"]) {
        name.with_extension("toml")
    } else {
        name.with_added_extension("toml")
    };
    let mut drafts = Vec::new();
    let text = match kind {
        Kind::Figure => include_str!("figure.toml").to_owned(),
        Kind::Puppet => {
            let layers = path.with_extension("psd");
            // An earlier character file must not be left beside new, empty layers.
            if !path.exists() {
                drafts.push(Target::new(&layers)?.draft(&Document::blank_puppet().to_psd())?);
            }
            let name = toml::Value::from(&*layers.file_name().unwrap_or_default().to_string_lossy());
            include_str!("puppet.toml").replace("{layers}", &name.to_string())
        }
        Kind::Scene => include_str!("scene.toml").to_owned(),
        Kind::Eye => include_str!("eye.toml").to_owned(),
    };
    drafts.push(Target::new(&path)?.draft(text.as_bytes())?);
    drafts.into_iter().try_for_each(Draft::publish_new)?;
    Ok(path)
}
