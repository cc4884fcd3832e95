//! A character file's keys as data, for those who edit it.

use std::path::{Path, PathBuf};

use serde::Serialize;
use serde_json::Value;
use tronie_report::{Problem, Result};

use super::advice::key_advice;
use super::schema::{Shape, spelling};
use super::{Chain, kind_of, next_in_chain, reading};
use crate::problems::Problems;
use crate::{Change, Kind, cast, code};

/// What a file with this text describes.
pub(crate) fn kind_written(path: &Path, text: &str) -> Kind {
    kind_of(path, Some(text)).unwrap_or_default()
}

/// The sound keys of a file with this text, laid over those that it extends, and spelt as the schema spells them.
pub(crate) fn merged_keys(path: &Path, text: &str) -> Result<Value> {
    let (form, _) = reading(kind_written(path, text));
    Chain::read(path, Some(text), &form, &mut Problems::default()).merged()
}

/// The files that one with this text extends, as far as the first that cannot be read.
pub(crate) fn extended_files(path: &Path, text: &str) -> Vec<PathBuf> {
    let (form, _) = reading(kind_written(path, text));
    let layers = Chain::read(path, Some(text), &form, &mut Problems::default()).layers;
    let unread = next_in_chain(&layers).ok().flatten();
    let paths = layers.into_iter().skip(1).map(|layer| layer.path).chain(unread);
    paths.filter(|path| cast::member(path).is_none()).collect()
}

/// One step of the way to a key.
pub(crate) enum Step {
    /// A key for which any letter case and punctuation will do.
    Loose(String),
    Exact(String),
    /// A place in a list.
    Index(usize),
}

impl Step {
    /// None for a place in a list.
    pub fn name(&self) -> Option<&str> {
        match self {
            Self::Loose(name) | Self::Exact(name) => Some(name),
            Self::Index(_) => None,
        }
    }
}

/// What the schema says of one key.
pub(crate) struct Slot {
    /// The way to it, spelt as the schema does.
    pub steps: Vec<Step>,
    /// It takes text of any kind, or holds a key that does. That may be the path of a file.
    pub takes_text: bool,
}

/// One key, in words.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct KeyRow {
    /// With its tables, such as `face.jaw`.
    pub key: String,
    /// The values that it may have.
    pub takes: String,
    /// What it means.
    pub about: String,
}

/// Gives `then` the shape at a key, and the steps to it. A number steps into a list.
fn at_key<T>(kind: Kind, key: &[String], then: impl FnOnce(&Shape, Vec<Step>) -> T) -> Result<T> {
    let (form, _) = reading(kind);
    let (mut shape, mut steps) = (Shape::root(&form.schema), Vec::new());
    for typed in key {
        let fixed = spelling(typed, &shape.keys()).map(|fixed| (shape.under(fixed), Step::Loose(fixed.to_owned())));
        let free = if steps.last().and_then(Step::name) == Some("expressions") { Step::Loose } else { Step::Exact };
        let free = || shape.under_any_key().map(|inner| (inner, free(typed.clone())));
        let listed = || shape.listed().zip(typed.parse().ok().map(Step::Index));
        let (inner, step) = fixed.or_else(free).or_else(listed).ok_or_else(|| {
            let (found, fix) = (format!("the unknown key `{typed:.80}`"), key_advice(typed, &shape));
            Problem::new(code::CHARACTER_KEY, key.join("."), found, shape.describe(), fix)
        })?;
        shape = inner;
        steps.push(step);
    }
    Ok(then(&shape, steps))
}

pub(crate) fn slot(kind: Kind, key: &[String]) -> Result<Slot> {
    at_key(kind, key, |shape, steps| Slot { steps, takes_text: shape.takes_text() })
}

/// The keys of a table of the character file, such as `face`, or else the one key. An empty name is the top of the file.
///
/// # Errors
/// If a file of that kind has no such key.
pub fn character_keys(kind: Kind, typed: &str) -> Result<Vec<KeyRow>> {
    let key = if typed.trim().is_empty() { Vec::new() } else { Change::new(typed, ()).key };
    let row = |last: Option<&str>, shape: &Shape| KeyRow {
        key: key.iter().map(String::as_str).chain(last).collect::<Vec<_>>().join("."),
        takes: shape.describe(),
        about: shape.about().to_owned(),
    };
    at_key(kind, &key, |shape, _| match &shape.keys()[..] {
        [] => vec![row(None, shape)],
        keys => keys.iter().map(|inner| row(Some(inner), &shape.under(inner))).collect(),
    })
}
