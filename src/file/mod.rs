//! The character file: its keys, and the chain of files that `extends` lays over one another.

mod advice;
mod eye;
mod figure;
mod gear;
mod hair;
mod heading;
mod layer;
mod outfit;
mod puppet;
mod scene;
mod schema;
mod starter;
mod written;

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use serde::de::DeserializeOwned;
use toml::{Table, Value};
use tronie_report::{Problem, Result};

pub(crate) use heading::version_line;
pub use schema::character_schema;
pub use starter::new_character;
pub use written::{KeyRow, character_keys};
pub(crate) use written::{Step, extended_files, kind_written, merged_keys, slot};

use self::figure::FigureFile;
use self::layer::{Layer, identity};
use self::puppet::PuppetFile;
use self::schema::{Form, spelling};
use crate::input::read_text;
use crate::problems::Problems;
use crate::source::{Makings, is_character_file, stock_name};
use crate::{Choice, Kind, cast, code, limits};

/// What the files of a chain stand for, given the problems so far.
type Interpreter = fn(&Chain, Problems) -> Result<Makings>;

/// How the file of one kind is read: its keys, and their meaning.
fn reading(kind: Kind) -> (Form, Interpreter) {
    match kind {
        Kind::Figure => (Form::of::<FigureFile>(), figure::makings),
        Kind::Puppet => (Form::of::<PuppetFile>(), puppet::makings),
        Kind::Eye => (Form::of::<eye::EyeFile>(), eye::makings),
        Kind::Scene => (Form::of::<scene::SceneFile>(), scene::makings),
    }
}

/// Reads a character file and those that it extends: what they describe, and their paths.
pub(crate) fn read(path: &Path) -> Result<(Makings, Vec<PathBuf>)> {
    read_as(path, None)
}

/// Like [`read`], with this text in place of the file's own.
pub(crate) fn read_as(path: &Path, text: Option<&str>) -> Result<(Makings, Vec<PathBuf>)> {
    let (form, makings) = reading(kind_of(path, text).unwrap_or_default());
    let mut problems = Problems::default();
    let chain = Chain::read(path, text, &form, &mut problems);
    let makings = makings(&chain, problems)?;
    Ok((
        makings,
        chain.layers.into_iter().map(|layer| layer.path).filter(|path| cast::member(path).is_none()).collect(),
    ))
}

fn text_of(path: &Path, given: Option<&str>) -> Result<String> {
    let given = given.or(cast::member(path).map(|(_, text)| text));
    given.map_or_else(|| read_text(path, code::CHARACTER_SYNTAX), |text| Ok(text.to_owned()))
}

/// The first `kind` down a chain, which decides the keys of every file in it. Faults are left for the full reading.
fn kind_of(top: &Path, mut text: Option<&str>) -> Option<Kind> {
    let mut path = top.to_owned();
    for _ in 0..limits::EXTENDS_DEPTH {
        let table: Table = text_of(&path, text.take()).ok()?.parse().ok()?;
        let text_at = |key| table.iter().find(|(typed, _)| spelling(typed, &[key]).is_some())?.1.as_str();
        if let Some(typed) = text_at("kind") {
            return Kind::ALL.iter().copied().find(|kind| spelling(typed, &[kind.name()]).is_some());
        }
        path = Some(layer::beside(path.parent()?, &layer::typed_path(text_at("extends")?)))
            .filter(|p| is_character_file(p))?;
    }
    None
}

/// A file, then the one that it extends, and so on, for as far as they can be read.
struct Chain {
    top: PathBuf,
    layers: Vec<Layer>,
}

impl Chain {
    fn read(top: &Path, mut text: Option<&str>, form: &Form, problems: &mut Problems) -> Self {
        let mut layers: Vec<Layer> = Vec::new();
        let mut next = Some(top.to_owned());
        while let Some(path) = next {
            let layer = text_of(&path, text.take()).and_then(|text| Layer::read(&path, &text, form, problems));
            let layer = layer.map_err(|refusal| match layers.last() {
                Some(above) => refusal.within(above.place_of("extends")),
                None => refusal,
            });
            let Some(layer) = problems.keep(layer) else { break };
            layers.push(layer);
            next = problems.keep(next_in_chain(&layers)).flatten();
        }
        Self { top: top.to_owned(), layers }
    }

    /// The path under a top-level key, as typed, with the uppermost file that has it.
    fn path_at(&self, key: &str) -> Option<(&Layer, PathBuf)> {
        self.layers.iter().find_map(|layer| Some((layer, layer.path_at(key)?)))
    }

    /// The file and line that give a top-level key.
    fn place_of(&self, key: &str) -> Option<String> {
        self.layers.iter().find(|layer| layer.table.contains_key(key)).map(|layer| layer.place_of(key))
    }

    /// The files laid over one another.
    fn merged<T: DeserializeOwned>(&self) -> Result<T> {
        let mut merged = Table::new();
        for layer in self.layers.iter().rev() {
            lay_over(&mut merged, layer.table.clone(), &[]);
        }
        merged.try_into().map_err(|error: toml::de::Error| {
            let (required, fix) = ("values that agree with each other", "change one of them");
            Problem::new(code::CHARACTER_VALUE, self.top.display(), error.message(), required, fix).into()
        })
    }
}

/// The file that the last layer extends, if it names one.
fn next_in_chain(layers: &[Layer]) -> Result<Option<PathBuf>> {
    let Some((last, typed)) = layers.last().and_then(|last| Some((last, last.path_at("extends")?))) else {
        return Ok(None);
    };
    let path = layer::beside(last.folder(), &typed);
    let refuse = |code, found: String, required: &str, fix: &str| {
        Err(Problem::new(code, last.place_of("extends"), found, required, fix).into())
    };
    if !is_character_file(&path) {
        let fix = if stock_name(&typed).is_some() { "a stock name goes in `base`" } else { "a model goes in `base`" };
        return refuse(code::CHARACTER_VALUE, format!("`{}`", typed.display()), "a .toml character file", fix);
    }
    if path.canonicalize().is_ok_and(|real| layers.iter().any(|l| l.path.canonicalize().is_ok_and(|seen| seen == real)))
    {
        let chain: Vec<_> =
            layers.iter().map(|layer| &layer.path).chain([&path]).map(|p| p.to_string_lossy()).collect();
        return refuse(code::EXTENDS_CYCLE, chain.join(" extends "), "a chain that ends", "remove one `extends`");
    }
    if layers.len() == limits::EXTENDS_DEPTH {
        let required = format!("a chain of at most {} files", limits::EXTENDS_DEPTH);
        return refuse(code::TOO_LARGE, "a longer chain of `extends`".to_owned(), &required, "merge some of the files");
    }
    Ok(Some(path))
}

/// Tables are merged key by key, and any other value replaces the one below.
fn lay_over(below: &mut Table, above: Table, holders: &[&str]) {
    let mut spellings: HashMap<_, _> = below.keys().map(|key| (identity(holders, key), key.clone())).collect();
    for (key, value) in above {
        let covered = spellings.remove(&identity(holders, &key)).and_then(|spelling| below.remove(&spelling));
        let value = match (covered, value) {
            (Some(Value::Table(mut covered)), Value::Table(above)) => {
                lay_over(&mut covered, above, &[holders, &[&key]].concat());
                Value::Table(covered)
            }
            // A clip's bare file is short for a table, to which a later file may add options.
            (Some(file @ Value::String(_)), Value::Table(mut above)) if holders == ["clips"] => {
                above.entry("file").or_insert(file);
                Value::Table(above)
            }
            (_, value) => value,
        };
        below.insert(key, value);
    }
}
