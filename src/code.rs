//! The code of every problem and check.

pub use tronie_figure::code::*;
pub use tronie_look::code::{GPU_FAILED, GPU_UNAVAILABLE};
pub use tronie_puppet::code::*;
pub use tronie_speech::code::{SOUND_UNREADABLE, SPEECH_UNHEARD};

tronie_report::codes! {
    FILE_UNWRITABLE "file-unwritable"
        "An output must be in a place that can be written."
        "Outputs are written beside their final name and then renamed, so a failure leaves the old file whole."
    OVERWRITES_INPUT "overwrites-input"
        "An output must not replace an input of the same command, and `new` must not replace any file."
        "The input may be the only copy."
    NAME_COLLISION "name-collision"
        "No two outputs of a command may have one name, in any letter case."
        "The second would replace the first, silently."
    FOLDER_TAKEN "folder-taken"
        "In a folder of frames, sprites or code, a file with a name that the command uses must be one that Tronie wrote."
        "Anything else would be lost if it were replaced, and would pass for part of the output if it were left."
    SHADERS_ONLY "shaders-only"
        "A folder for an engine should hold all that is needed to draw its character."
        "For Godot an eye has its printed shaders, but no mesh, textures or script that runs them in turn."
    PALETTE_UNREADABLE "palette-unreadable"
        "A palette is a picture, a GIMP palette or a list of hex colours, with from 2 to 255 colours."
        "Sprites drawn with part of a palette would not match the rest of the game."
    TILE_MISSING "tile-missing"
        "A folder given to --against should hold an earlier tile for each tile of the sheet."
        "A tile with nothing to compare it with must not pass for one that has not changed."
    CHARACTER_UNKNOWN "character-unknown"
        "A character is a character file, a model or a stock name."
        "Anything else cannot be built."
    CHARACTER_SYNTAX "character-syntax"
        "A character file must be TOML in UTF-8."
        "Nothing after a syntax error can be trusted."
    CHARACTER_KEY "character-key"
        "Every key in a character file must be one that Tronie knows."
        "A misspelt key would otherwise do nothing, silently."
    CHARACTER_VERSION "character-version"
        "A character file's `version` must be one that this Tronie knows."
        "A key in a later format may mean something else, so the file would be drawn wrongly."
    DATASET_MIXED "dataset-mixed"
        "A data set's folder must be empty, or have been begun with the same settings."
        "Samples that are there are kept, so other settings would leave two sets mixed under one description."
    FILE_CHANGED "file-changed"
        "An edit is saved only over the text that it was made to."
        "Whatever was written to the file meanwhile would be lost."
    EDIT_REFUSED "edit-refused"
        "An edit must name a key that the file can have, and one from the armory's page may not name a file."
        "A page that could name files could have any file read and drawn."
    PORT_TAKEN "port-taken"
        "The armory needs a port of this machine that nothing else is using."
        "The address would lead to the other program."
    EXTENDS_CYCLE "extends-cycle"
        "A chain of `extends` must end."
        "A file that extends itself has no bottom layer."
}

/// Every code.
pub fn all() -> impl Iterator<Item = crate::Code> {
    let crates = [
        tronie_report::code::OWN,
        OWN,
        tronie_formats::code::OWN,
        tronie_motion::code::OWN,
        tronie_look::code::OWN,
        tronie_figure::code::OWN,
        tronie_figure::wardrobe::code::OWN,
        tronie_layers::code::OWN,
        tronie_parts::code::OWN,
        tronie_speech::code::OWN,
        tronie_puppet::code::OWN,
        tronie_eye::code::OWN,
    ];
    crates.into_iter().flatten().copied()
}

/// A code with its meaning, as `tronie explain` prints it.
#[derive(Clone, Copy, Debug, serde::Serialize)]
#[non_exhaustive]
pub struct Rule {
    /// Its name.
    pub code: crate::Code,
    /// What must hold.
    pub rule: &'static str,
    /// Why.
    pub reason: &'static str,
}

impl Rule {
    /// That of a code.
    pub fn of(code: crate::Code) -> Self {
        Self { code, rule: code.rule(), reason: code.reason() }
    }

    /// That of a code's name, in any letter case.
    ///
    /// # Errors
    /// If there is no such code.
    pub fn named(typed: &str) -> crate::Result<Self> {
        use tronie_report::{nearest, plain_name};
        all().find(|code| plain_name(code.name()) == plain_name(typed)).map(Self::of).ok_or_else(|| {
            let fix = match nearest(typed, all().map(crate::Code::name)) {
                Some(code) => format!("did you mean `{code}`?"),
                None => "`tronie explain` lists them".to_owned(),
            };
            crate::Problem::new(USAGE, typed, "no such code", "the code of a problem or a check", fix).into()
        })
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    #[test]
    fn no_two_crates_give_a_code_one_name() {
        assert_eq!(super::all().map(crate::Code::name).collect::<HashSet<_>>().len(), super::all().count());
    }
}
