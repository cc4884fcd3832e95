//! Writing a set of files into a folder, in place of the set that an earlier run left there.
//!
//! The new set is made whole in a folder of its own first, so a failure leaves the old one whole. Files of the old set
//! that the new one lacks are then removed, since they would pass for part of it. Every file of a set is signed near
//! its start, and only a signed file with one of the set's names is ever replaced or removed.

use std::fs::{self, File};
use std::io::{self, BufWriter, Read, Write};
use std::path::{Path, PathBuf};

use serde::Serialize;
use tempfile::TempDir;
use tronie_raster::Picture;
use tronie_report::{Problem, Refusal, Result};

use crate::code;
use crate::output::{nearest_folder, resolve, spare_inputs, unwritable};
use crate::png_file::write_signed_png;

/// The value of `app` in JSON, and of `Software` in a PNG.
pub(crate) const SIGNATURE: &str = "tronie";
const SIGNED_BYTES: u64 = 64;

fn is_signed(path: &Path) -> bool {
    let mut start = Vec::new();
    let marks = [format!("Software\0{SIGNATURE}"), format!("\"app\":\"{SIGNATURE}\"")];
    path.is_file()
        && File::open(path).and_then(|file| file.take(SIGNED_BYTES).read_to_end(&mut start)).is_ok()
        && marks.iter().any(|mark| start.windows(mark.len()).any(|bytes| bytes == mark.as_bytes()))
}

pub(crate) fn write_json(file: File, value: &impl Serialize) -> io::Result<()> {
    let mut file = BufWriter::new(file);
    serde_json::to_writer(&mut file, value)?;
    writeln!(file)?;
    file.flush()
}

/// Tells whether a name in lower case is one that the set may have.
type Names = Box<dyn Fn(&str) -> bool + Sync>;

/// A set of files under a temporary name. Dropped, it removes itself.
pub(crate) struct FolderDraft {
    named: PathBuf,
    real: PathBuf,
    names: Names,
    stage: TempDir,
}

impl FolderDraft {
    /// Refuses a folder in which something that is not of an earlier set has one of the set's names.
    pub fn begin(path: &Path, names: impl Fn(&str) -> bool + Sync + 'static, inputs: &[PathBuf]) -> Result<Self> {
        let real = resolve(path).map_err(|cause| unwritable(path, cause))?;
        if fs::metadata(&real).is_ok_and(|found| !found.is_dir()) {
            let (found, required) = ("a file of that name", "a folder, or a name that is free");
            return Err(Problem::new(code::FILE_UNWRITABLE, path.display(), found, required, "choose another").into());
        }
        let stage = tempfile::Builder::new().prefix(".tronie-").tempdir_in(nearest_folder(&real));
        let stage = stage.map_err(|cause| unwritable(path, cause))?;
        let draft = Self { named: path.to_owned(), real, names: Box::new(names), stage };
        let named = |file: &Path| draft.named.join(file.file_name().unwrap_or_default());
        spare_inputs(draft.earlier().map(|file| (named(&file), file.canonicalize().unwrap_or(file))), inputs)?;
        let foreign: Vec<_> = draft.earlier().filter(|file| !is_signed(file)).collect();
        if let Some(first) = foreign.iter().min() {
            let others = Some(foreign.len() - 1).filter(|count| *count > 0).map(|count| format!(", and {count} more"));
            let found = format!("something that this command did not write{}", others.unwrap_or_default());
            let (required, fix) = ("that name left free for the output", "move it, or write to another folder");
            return Err(Problem::new(code::FOLDER_TAKEN, named(first).display(), found, required, fix).into());
        }
        Ok(draft)
    }

    /// What the folder already has under the set's names.
    fn earlier(&self) -> impl Iterator<Item = PathBuf> {
        let of_set = |entry: &fs::DirEntry| (self.names)(&entry.file_name().to_string_lossy().to_lowercase());
        fs::read_dir(&self.real).into_iter().flatten().flatten().filter(of_set).map(|entry| entry.path())
    }

    /// Where a file will be, as the user would write it.
    pub fn place(&self, name: &str) -> String {
        self.named.join(name).display().to_string()
    }

    fn add(&self, name: &str, write: impl FnOnce(File) -> io::Result<()>) -> Result<()> {
        debug_assert!((self.names)(&name.to_lowercase()));
        let written = File::create_new(self.stage.path().join(name)).and_then(write);
        written.map_err(|cause| unwritable(&self.named.join(name), cause).into())
    }

    pub fn add_picture(&self, name: &str, picture: &Picture) -> Result<()> {
        self.add(name, |file| write_signed_png(file, picture, SIGNATURE))
    }

    /// The value must start with its `app`.
    pub fn add_json(&self, name: &str, value: &impl Serialize) -> Result<()> {
        self.add(name, |file| write_json(file, value))
    }

    pub fn publish(self) -> Result<()> {
        let publish = || {
            fs::create_dir_all(&self.real)?;
            let is_replaced = |file: &Path| self.stage.path().join(file.file_name().unwrap_or_default()).exists();
            self.earlier().filter(|file| !is_replaced(file) && is_signed(file)).try_for_each(fs::remove_file)?;
            // Some file systems skip entries of a folder that changes while it is listed.
            while fs::read_dir(&self.stage)?.next().is_some() {
                for entry in fs::read_dir(&self.stage)? {
                    let entry = entry?;
                    fs::rename(entry.path(), self.real.join(entry.file_name()))?;
                }
            }
            io::Result::Ok(())
        };
        publish().map_err(|cause| Refusal::from(unwritable(&self.named, cause)))
    }
}
