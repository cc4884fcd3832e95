//! The names of an atlas's files. They start with the character's, so that a cast can share a folder.

use crate::output::file_name;

const ENDINGS: [&str; 4] = [".png", ".normal.png", ".json", ".aseprite.json"];

#[derive(Clone)]
pub(super) struct Names(String);

pub(super) struct PageFiles {
    pub image: String,
    pub normal_map: String,
    pub texture_packer: String,
    pub aseprite: String,
}

impl Names {
    pub fn new(character: &str) -> Self {
        Self(file_name(character))
    }

    /// An only page has no number.
    pub fn of_page(&self, page: Option<usize>) -> PageFiles {
        let number = page.map(|page| format!(".page{page}")).unwrap_or_default();
        let [image, normal_map, texture_packer, aseprite] = ENDINGS.map(|end| format!("{}{number}{end}", self.0));
        PageFiles { image, normal_map, texture_packer, aseprite }
    }

    /// Whether a name in lower case is that of a file of any page.
    pub fn has(&self, name: &str) -> bool {
        name.strip_prefix(&self.0.to_lowercase()).is_some_and(|rest| {
            let numbered = rest.strip_prefix(".page").filter(|rest| rest.starts_with(|c: char| c.is_ascii_digit()));
            ENDINGS.contains(&numbered.map_or(rest, |rest| rest.trim_start_matches(|c: char| c.is_ascii_digit())))
        })
    }
}
