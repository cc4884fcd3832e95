//! The characters that were used last.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use tronie_report::Result;

use crate::loaded::Loaded;
use crate::{Character, limits};

/// Keeps characters loaded, up to [`limits::KEPT_CHARACTERS`], and builds one again when any of its files has changed.
///
/// ```
/// let shelf = tronie::Shelf::default();
/// let built = shelf.open("woman", &[])?;
/// let kept = shelf.open("woman", &[])?;
/// # Ok::<(), tronie::Refusal>(())
/// ```
#[derive(Default)]
pub struct Shelf(Mutex<Row>);

/// The one that was used last is last.
type Row = Vec<(PathBuf, Arc<Loaded>)>;

impl Shelf {
    /// Like [`Character::open_allowing`], but at no cost if it is here and its files are as they were.
    ///
    /// # Errors
    /// Every problem with the files.
    pub fn open(&self, character: impl AsRef<Path>, allowed_folders: &[PathBuf]) -> Result<Character> {
        let name = character.as_ref();
        if let Some(kept) = self.get(name).filter(|kept| !kept.stamps.are_stale()) {
            return Ok(kept.character.clone());
        }
        let loaded = Arc::new(Loaded::open(name, allowed_folders)?);
        self.put(name, loaded.clone());
        Ok(loaded.character.clone())
    }

    fn row(&self) -> MutexGuard<'_, Row> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// The last build, whatever has become of its files.
    pub(crate) fn get(&self, name: &Path) -> Option<Arc<Loaded>> {
        let mut row = self.row();
        let place = row.iter().position(|(kept, _)| kept == name)?;
        row[place..].rotate_left(1);
        row.last().map(|(_, loaded)| loaded.clone())
    }

    pub(crate) fn put(&self, name: &Path, loaded: Arc<Loaded>) {
        let mut row = self.row();
        row.retain(|(kept, _)| kept != name);
        if row.len() == limits::KEPT_CHARACTERS {
            row.remove(0);
        }
        row.push((name.to_owned(), loaded));
    }

    pub(crate) fn remove(&self, name: &Path) {
        self.row().retain(|(kept, _)| kept != name);
    }

    pub(crate) fn has(&self, name: &Path) -> bool {
        self.row().iter().any(|(kept, _)| kept == name)
    }

    pub(crate) fn is_full(&self) -> bool {
        self.row().len() == limits::KEPT_CHARACTERS
    }
}
