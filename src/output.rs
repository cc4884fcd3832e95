//! Writing files so that a failure leaves earlier ones whole.
//!
//! A job writes each output as a [`Draft`] under a temporary name, and renames them all only when nothing is left
//! that could be refused. A dropped draft removes itself.

use std::collections::HashSet;
use std::fmt::Display;
use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Component, Path, PathBuf};

use tempfile::TempPath;
use tronie_report::{Problem, Refusal, Result};

use crate::code;
use crate::input::has_extension;

/// Leaves room for a number and the extension within the 255 bytes that file systems allow.
const NAME_BYTES: usize = 200;

/// A user's text as one part of a path, which stays in its folder and is valid on every system.
pub(crate) fn file_name(text: &str) -> String {
    let text = &text[..text.floor_char_boundary(NAME_BYTES)];
    let name = text.replace(|c: char| c.is_control() || r#"/\:*?"<>|"#.contains(c), "_");
    // Windows drops dots and spaces from the end of a name, and `..` is all dots.
    let kept = name.trim_end_matches(['.', ' ']);
    if kept.len() == name.len() && !kept.is_empty() { name } else { format!("{kept}_") }
}

/// Where an output will be.
#[derive(Clone, Debug)]
pub(crate) struct Target {
    /// As the user wrote it.
    pub named: PathBuf,
    /// With links and `..` resolved, so that two names for one file are equal.
    pub real: PathBuf,
}

pub(crate) fn unwritable(path: &Path, cause: impl Display) -> Problem {
    let (required, fix) = ("a file in a folder that can be written", "choose another place");
    Problem::new(code::FILE_UNWRITABLE, path.display(), cause, required, fix)
}

/// A folder among the system's temporary files, which is removed when it is dropped.
pub(crate) fn scratch_folder() -> Result<tempfile::TempDir> {
    Ok(tempfile::TempDir::with_prefix("tronie-").map_err(|cause| unwritable(&std::env::temp_dir(), cause))?)
}

/// Like `canonicalize`, for a path whose last parts may not exist yet.
pub(crate) fn resolve(path: &Path) -> io::Result<PathBuf> {
    let mut real = PathBuf::new();
    for part in std::path::absolute(path)?.components() {
        if part == Component::ParentDir {
            real.pop();
            continue;
        }
        real.push(part);
        match real.canonicalize() {
            Ok(found) => real = found,
            Err(cause) if cause.kind() == ErrorKind::NotFound => {}
            Err(cause) => return Err(cause),
        }
    }
    Ok(real)
}

/// The nearest of a path and the folders above it that is a folder now. A draft made there is on the output's own file
/// system, so that renaming it is atomic.
pub(crate) fn nearest_folder(real: &Path) -> &Path {
    real.ancestors().find(|folder| folder.is_dir()).unwrap_or(Path::new("."))
}

impl Target {
    pub fn new(path: &Path) -> Result<Self> {
        let real = resolve(path).map_err(|cause| unwritable(path, cause))?;
        // Renaming over a device or a pipe would replace it, and not write to it.
        if fs::metadata(&real).is_ok_and(|found| !found.is_file()) {
            return Err(unwritable(path, "a folder or a device of that name").into());
        }
        Ok(Self { named: path.to_owned(), real })
    }

    /// The place for a file that is made from `inputs`.
    pub fn sparing(path: &Path, inputs: &[PathBuf]) -> Result<Self> {
        let target = Self::new(path)?;
        spare_inputs([target.names()], inputs).map(|()| target)
    }

    fn names(&self) -> (PathBuf, PathBuf) {
        (self.named.clone(), self.real.clone())
    }

    /// The place for a PNG file that is made from `inputs`.
    pub fn picture(path: &Path, inputs: &[PathBuf]) -> Result<Self> {
        let target = Self::sparing(path, inputs)?;
        if !has_extension(path, &["png"]) {
            let (found, required) = ("a name that does not end in .png", "a .png name, since PNG is what is written");
            let fix = format!("write to {}", path.with_extension("png").display());
            return Err(Problem::new(code::USAGE, path.display(), found, required, fix).into());
        }
        Ok(target)
    }

    pub fn unwritable(&self, cause: impl Display) -> Refusal {
        unwritable(&self.named, cause).into()
    }

    /// A draft that holds these bytes.
    pub fn draft(&self, bytes: &[u8]) -> Result<Draft> {
        let (mut file, draft) = self.begin()?;
        file.write_all(bytes).map_err(|cause| self.unwritable(cause))?;
        Ok(draft)
    }

    /// Opens an empty draft. Missing folders are made only when it is published.
    pub fn begin(&self) -> Result<(File, Draft)> {
        let folder = nearest_folder(&self.real);
        // `tempfile_in` would make a file that only its owner can read.
        let made = tempfile::Builder::new().prefix(".tronie-").make_in(folder, |path| File::create_new(path));
        let (file, temporary) = made.map_err(|cause| self.unwritable(cause))?.into_parts();
        Ok((file, Draft { temporary, target: self.clone() }))
    }
}

/// Refuses every output that is one of the inputs. Each is given as the user wrote it, and resolved.
pub(crate) fn spare_inputs(outputs: impl IntoIterator<Item = (PathBuf, PathBuf)>, inputs: &[PathBuf]) -> Result<()> {
    let inputs: HashSet<_> = inputs.iter().filter_map(|input| input.canonicalize().ok()).collect();
    let overwrites = |(named, _): (PathBuf, _)| {
        let (found, required) = ("an input of this command", "an output that is not an input");
        Problem::new(code::OVERWRITES_INPUT, named.display(), found, required, "write to another place")
    };
    Refusal::unless_empty(outputs.into_iter().filter(|(_, real)| inputs.contains(real)).map(overwrites).collect())
}

/// An output under its temporary name.
#[derive(Debug)]
pub(crate) struct Draft {
    temporary: TempPath,
    pub target: Target,
}

impl Draft {
    fn make_folder(&self) -> Result<()> {
        self.target.real.parent().map_or(Ok(()), fs::create_dir_all).map_err(|cause| self.target.unwritable(cause))
    }

    /// Gives drafts their names, unless one would replace an input.
    pub fn publish_all(drafts: Vec<Draft>, inputs: &[PathBuf]) -> Result<()> {
        spare_inputs(drafts.iter().map(|draft| draft.target.names()), inputs)?;
        drafts.iter().try_for_each(Draft::make_folder)?;
        drafts.into_iter().try_for_each(|Draft { temporary, target }| {
            temporary.persist(&target.real).map_err(|failure| target.unwritable(failure.error))
        })
    }

    /// Gives the draft its name, unless any file has that name.
    pub fn publish_new(self) -> Result<()> {
        self.make_folder()?;
        let Draft { temporary, target } = self;
        temporary.persist_noclobber(&target.real).map_err(|failure| {
            if failure.error.kind() != ErrorKind::AlreadyExists {
                return target.unwritable(failure.error);
            }
            let (found, fix) = ("a file of that name", "choose another name, or remove the file");
            Problem::new(code::OVERWRITES_INPUT, target.named.display(), found, "a name that is free", fix).into()
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_text_becomes_one_plain_part_of_a_path() {
        for (text, name) in
            [("笑顔", "笑顔"), ("../a", ".._a"), ("..", "_"), ("", "_"), ("C:\\a\n", "C__a_"), ("a. ", "a_")]
        {
            assert_eq!(file_name(text), name);
        }
        assert_eq!(file_name(&"笑".repeat(100)).len(), 198);
    }
}
