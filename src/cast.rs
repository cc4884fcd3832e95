//! The stock cast: character files that are built in, and read as any user's are.

use std::path::Path;

use tronie_report::plain_name;

macro_rules! embedded {
    ($($name:literal)*) => { &[$(($name, include_str!(concat!("../cast/", $name, ".toml")))),*] };
}

/// The name and text of each.
pub(crate) const CAST: &[(&str, &str)] =
    embedded!("soldier" "recruit" "veteran" "knight" "archer" "mage" "cleric" "thief" "berserker" "goblin" "orc");

/// The member that a bare name means, in any letter case. Its name stands for its path.
pub(crate) fn member(typed: &Path) -> Option<(&'static str, &'static str)> {
    let typed = typed.to_str().filter(|typed| !tronie_figure::wardrobe::file::is_path(typed))?;
    CAST.iter().copied().find(|(name, _)| *name == plain_name(typed))
}
