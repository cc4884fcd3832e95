//! What parts are made from.

use std::borrow::Cow;
use std::path::{Path, PathBuf};

use tronie_layers::Document;
use tronie_raster::Picture;
use tronie_report::Result;

/// A file, or what it would hold.
#[derive(Clone, Debug)]
pub enum Source<T> {
    /// To be read.
    File(PathBuf),
    /// Already read, or made by a program.
    Memory(T),
}

impl<T> From<PathBuf> for Source<T> {
    fn from(path: PathBuf) -> Self {
        Self::File(path)
    }
}

impl<T> From<&Path> for Source<T> {
    fn from(path: &Path) -> Self {
        Self::File(path.to_owned())
    }
}

impl<T: Clone> Source<T> {
    pub(crate) fn load(&self, read: fn(&Path) -> Result<T>) -> Result<Cow<'_, T>> {
        match self {
            Self::File(path) => read(path).map(Cow::Owned),
            Self::Memory(value) => Ok(Cow::Borrowed(value)),
        }
    }

    pub(crate) fn path(&self) -> Option<&Path> {
        match self {
            Self::File(path) => Some(path),
            Self::Memory(_) => None,
        }
    }

    /// What messages call it.
    pub(crate) fn label(&self, unnamed: &str) -> String {
        self.path().map_or(unnamed.to_owned(), |path| path.display().to_string())
    }
}

/// What parts are made from.
#[derive(Clone, Debug)]
pub struct Inputs {
    /// A PSD or PSB file, or a folder of layers.
    pub layers: Source<Document>,
    /// The picture that the layers were made from.
    pub painting: Option<Source<Picture>>,
    /// The layers of a second run, on a crop of the head.
    pub head: Option<Source<Document>>,
    /// What paths in the edits are relative to.
    pub folder: PathBuf,
}

impl Inputs {
    /// Layers alone.
    pub fn new(layers: impl Into<Source<Document>>) -> Self {
        Self { layers: layers.into(), painting: None, head: None, folder: PathBuf::new() }
    }
}
