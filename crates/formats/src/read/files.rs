//! The URIs in a model, kept to the folders that the user allows.

use std::cell::RefCell;
use std::collections::BTreeSet;
use std::path::{Component, Path, PathBuf};

use data_url::DataUrl;
use percent_encoding::percent_decode_str;
use tronie_report::{Problem, Result};

use super::container::Stretch;
use super::faults::{Budget, at_most, malformed, unreadable};
use crate::code;
use crate::limits::MAX_PATH_BYTES;

pub struct Files<'a> {
    /// Canonical, the model's own first.
    folders: Vec<PathBuf>,
    read: RefCell<BTreeSet<PathBuf>>,
    budget: &'a Budget,
}

impl<'a> Files<'a> {
    pub fn new(model: &Path, allowed_folders: &[PathBuf], budget: &'a Budget) -> Result<Self> {
        let own = model.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
        let folders = std::iter::once(own).chain(allowed_folders.iter().map(PathBuf::as_path));
        let folders = folders.map(|folder| folder.canonicalize().map_err(|error| unreadable(folder.display(), error)));
        Ok(Self { folders: folders.collect::<Result<_>>()?, read: RefCell::default(), budget })
    }

    /// The bytes that a URI holds or names.
    pub fn read(&self, uri: &str) -> Result<Vec<u8>> {
        if let Ok(data) = DataUrl::process(uri) {
            self.budget.spend(uri.len(), 1)?;
            let decoded = data.decode_to_vec().map_err(|error| malformed("", error, "a data URI in base64"))?;
            return Ok(decoded.0);
        }
        let path = self.locate(uri)?;
        let bytes = Stretch::open(&path).and_then(|file| file.read(0, file.len, self.budget));
        let bytes = bytes.map_err(|refusal| refusal.within(path.display()))?;
        self.read.borrow_mut().insert(path);
        Ok(bytes)
    }

    /// Refuses a URI that could not be followed, without reading it.
    pub fn check(&self, uri: &str) -> Result<()> {
        if DataUrl::process(uri).is_ok() { Ok(()) } else { self.locate(uri).map(drop) }
    }

    pub fn into_paths(self) -> Vec<PathBuf> {
        self.read.into_inner().into_iter().collect()
    }

    /// The allowed path that a URI names, with links resolved if the file exists.
    fn locate(&self, uri: &str) -> Result<PathBuf> {
        at_most("", uri.len(), MAX_PATH_BYTES, "bytes in a path")?;
        let name = percent_decode_str(uri).decode_utf8_lossy().replace('\\', "/");
        let scheme = name.split_once(':').map(|(scheme, _)| scheme.trim_start()).filter(|scheme| {
            scheme.starts_with(|c: char| c.is_ascii_alphabetic())
                && scheme.chars().all(|c| c.is_ascii_alphanumeric() || "+-.".contains(c))
        });
        let drive_letter = scheme.is_some_and(|scheme| scheme.len() == 1);
        if name.starts_with("//") || scheme.is_some() && !drive_letter {
            let fix = "put that file beside the model and name it by a relative path";
            return Err(Problem::new(
                code::URI_REMOTE,
                "",
                format!("{uri:.200}"),
                "a relative path or a data URI",
                fix,
            )
            .into());
        }

        let spelt = if drive_letter { PathBuf::from(name) } else { without_dots(&self.folders[0].join(name)) };
        let allowed = |path: &Path| self.folders.iter().any(|folder| path.starts_with(folder));
        let path = (spelt.is_absolute().then(|| spelt.canonicalize().ok()).flatten())
            .or_else(|| self.folders.iter().find_map(|folder| in_any_case(folder, spelt.strip_prefix(folder).ok()?)))
            .unwrap_or(spelt);
        if allowed(&path) {
            return Ok(path);
        }
        let found = format!("{uri:.200}, which leads to {}", path.display());
        let required = format!("a file inside {}", self.folders[0].display());
        let folder = path.parent().unwrap_or(&path).display();
        let fix =
            format!("move the file into the model's folder or, if you trust the model, pass --allow-folder {folder}");
        Err(Problem::new(code::URI_OUTSIDE, "", found, required, fix).into())
    }
}

/// Removes `..` as a URI does, before any link is followed.
fn without_dots(path: &Path) -> PathBuf {
    let mut plain = PathBuf::new();
    for part in path.components() {
        if part == Component::ParentDir {
            plain.pop();
        } else {
            plain.push(part);
        }
    }
    plain
}

/// Finds a file whose name differs only in letter case, as the Windows or macOS that the model was made on would.
fn in_any_case(folder: &Path, relative: &Path) -> Option<PathBuf> {
    let lower = |name: &std::ffi::OsStr| name.to_string_lossy().to_lowercase();
    let found = relative.iter().try_fold(folder.to_owned(), |folder, part| {
        let (wanted, entries) = (lower(part), folder.read_dir().ok()?.flatten());
        entries.filter(|entry| lower(&entry.file_name()) == wanted).map(|entry| entry.path()).min()
    });
    found?.canonicalize().ok()
}
