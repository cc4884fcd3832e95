//! The names in a `--tiles` folder: `<character>/<expression>_<yaw>.png`.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use tronie_report::Problem;
use unicode_normalization::UnicodeNormalization;

use crate::code;
use crate::output::file_name;

/// An angle in its shortest form, with no sign on zero.
pub(super) fn degrees(angle_deg: f32) -> String {
    (angle_deg + 0.0).to_string()
}

pub(super) fn character_folder(tiles: &Path, character: &str) -> PathBuf {
    tiles.join(file_name(character))
}

pub(super) fn tile_file(character_folder: &Path, expression: &str, yaw_deg: f32) -> PathBuf {
    character_folder.join(format!("{}_{}.png", file_name(expression), degrees(yaw_deg)))
}

/// A problem for each of the things whose files would replace an earlier one's, on any file system. Each thing is
/// its name, and how messages speak of it.
pub(super) fn collisions<'a>(things: &str, named: impl IntoIterator<Item = (&'a str, &'a str)>) -> Vec<Problem> {
    let mut taken = HashMap::new();
    let collision = |(name, thing): (&str, &'a str)| {
        let name = file_name(name);
        let earlier = taken.insert(name.nfc().collect::<String>().to_lowercase(), thing)?;
        let found = format!("`{earlier}` and `{thing}`, whose tiles would both be filed as `{name}`");
        let required = format!("{things} that differ in more than letter case");
        Some(Problem::new(code::NAME_COLLISION, things, found, required, "rename or remove one, or leave out --tiles"))
    };
    named.into_iter().filter_map(collision).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn angles_are_written_as_people_type_them() {
        assert_eq!([-0.0, 30.0, -22.5].map(degrees), ["0", "30", "-22.5"]);
    }
}
