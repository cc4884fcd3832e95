//! The character file: its keys, and the chain of files that `extends` lays over one another.

mod advice;
mod hair;
mod layer;
mod schema;
mod starter;

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use schemars::JsonSchema;
use serde::Deserialize;
use toml::{Table, Value};
use tronie_figure::FigureSpec;
use tronie_report::{Problem, Result};

pub use schema::character_schema;
pub use starter::new_character;

use self::layer::{Layer, identity};
use self::schema::Shape;
use crate::problems::Problems;
use crate::source::{BaseModel, is_character_file, stock_name};
use crate::{Kind, code, limits};

/// A Tronie character. Paths are relative to the file that names them.
#[derive(Deserialize, JsonSchema)]
#[schemars(deny_unknown_fields, title = "Tronie character")]
#[expect(dead_code, reason = "`base` and `extends` are read layer by layer, and are here to be checked and documented")]
struct CharacterFile {
    /// What the character is made from.
    #[serde(default)]
    kind: Kind,
    /// A VRM, GLB or glTF file, or a stock name.
    base: Option<String>,
    /// A character file that this one is laid over, key by key.
    extends: Option<String>,
    /// The haircut, bangs and beard of a stock base.
    hair: Option<tronie_stock::Hair>,
    #[serde(flatten)]
    figure: FigureSpec,
}

/// Reads a character file and those that it extends: their base, their settings and their paths.
pub(crate) fn read(path: &Path) -> Result<(BaseModel, FigureSpec, Vec<PathBuf>)> {
    let mut problems = Problems::default();
    let layers = read_chain(path, &mut problems);
    let base = layers.iter().find_map(|layer| Some(find_base(layer, &layer.path_at("base")?)));
    if base.is_none() && problems.is_empty() {
        let required = "a `base`, here or in a file that this one extends";
        let fix = "add base = \"woman\", or the path of a model, above the first table";
        problems.add([Problem::new(code::CHARACTER_KEY, path.display(), "no `base`", required, fix)]);
    }
    let base = base.and_then(|base| problems.keep(base));
    let base = problems.or(base)?;

    let hair_place = layers.iter().find(|layer| layer.table.contains_key("hair")).map(|layer| layer.place_of("hair"));
    let paths = layers.iter().map(|layer| layer.path.clone()).collect();
    let mut merged = Table::new();
    for layer in layers.into_iter().rev() {
        lay_over(&mut merged, layer.table, &[]);
    }
    let file: CharacterFile = merged.try_into().map_err(|error: toml::de::Error| {
        let (required, fix) = ("values that agree with each other", "change one of them");
        Problem::new(code::CHARACTER_VALUE, path.display(), error.message(), required, fix)
    })?;
    let base = hair::put_on(base, file.hair.zip(hair_place), &file.figure)?;
    Ok((base, file.figure, paths))
}

/// The file, then the one that it extends, and so on, for as far as they can be read.
fn read_chain(first: &Path, problems: &mut Problems) -> Vec<Layer> {
    let schema = character_schema();
    let mut layers: Vec<Layer> = Vec::new();
    let mut next = Some(first.to_owned());
    while let Some(path) = next {
        let layer = Layer::read(&path, &Shape::root(&schema), problems);
        let layer = layer.map_err(|refusal| match layers.last() {
            Some(above) => refusal.within(above.place_of("extends")),
            None => refusal,
        });
        let Some(layer) = problems.keep(layer) else { break };
        layers.push(layer);
        next = problems.keep(next_in_chain(&layers)).flatten();
    }
    layers
}

/// The file that the last layer extends, if it names one.
fn next_in_chain(layers: &[Layer]) -> Result<Option<PathBuf>> {
    let Some((last, typed)) = layers.last().and_then(|last| Some((last, last.path_at("extends")?))) else {
        return Ok(None);
    };
    let path = last.folder().join(&typed);
    let refuse = |code, found: String, required: &str, fix: &str| {
        Err(Problem::new(code, last.place_of("extends"), found, required, fix).into())
    };
    if !is_character_file(&path) {
        let fix = if stock_name(&typed).is_some() { "a stock name goes in `base`" } else { "a model goes in `base`" };
        return refuse(code::CHARACTER_VALUE, typed.display().to_string(), "a .toml character file", fix);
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

fn find_base(layer: &Layer, typed: &Path) -> Result<BaseModel> {
    let place = layer.place_of("base");
    if is_character_file(typed) {
        let (required, fix) = ("a model or a stock name", "a character file goes in `extends`");
        return Err(Problem::new(code::CHARACTER_VALUE, place, typed.display(), required, fix).into());
    }
    BaseModel::find(typed, layer.folder()).map_err(|refusal| refusal.within(place))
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
            (_, value) => value,
        };
        below.insert(key, value);
    }
}
