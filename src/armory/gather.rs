//! Which characters an armory has.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use tronie_report::{Problem, Refusal, Result, plain_name};

use crate::input::{has_extension, names_in, read_text};
use crate::limits::{self, miscounted};
use crate::puppet::LAYER_EXTENSIONS;
use crate::source::{MODEL_EXTENSIONS, Source, is_rigged_folder, stock_name};
use crate::{Catalogue, CharacterFile, cast, code};

/// Whether a TOML file has a line that only a character's has. One with a mistake in it still counts.
fn describes_a_character(path: &Path) -> bool {
    let is_telling = |line: &str| {
        line.split_once('=').is_some_and(|(key, _)| {
            !key.contains('#') && ["kind", "base", "extends"].contains(&plain_name(key).as_str())
        })
    };
    let text = read_text(path, code::CHARACTER_SYNTAX).unwrap_or_default();
    text.lines().take_while(|line| !line.trim_start().starts_with('[')).any(is_telling)
}

fn candidates(folder: &Path) -> Vec<PathBuf> {
    let paths = names_in(folder).into_iter().filter(|name| !name.starts_with('.')).map(|name| folder.join(name));
    let is_character = |path: &PathBuf| match path.is_file() {
        true if has_extension(path, &["toml"]) => describes_a_character(path),
        true => has_extension(path, &MODEL_EXTENSIONS) || has_extension(path, &LAYER_EXTENSIONS),
        false => is_rigged_folder(path),
    };
    paths.filter(is_character).collect()
}

/// Whether a name is that of a folder of characters, and not of one puppet's.
pub(super) fn is_cast_folder(typed: &Path) -> bool {
    let is_stock =
        stock_name(typed).is_some() || cast::member(typed).is_some() || crate::puppet::is_stock_puppet(typed);
    let has_manifest = || names_in(typed).iter().any(|name| name.eq_ignore_ascii_case("layers.json"));
    !is_stock && typed.is_dir() && !is_rigged_folder(typed) && !has_manifest() && !candidates(typed).is_empty()
}

/// The characters in a folder, less the models and the partial files that others there are made from.
pub(super) fn in_folder(folder: &Path) -> Vec<PathBuf> {
    let found: Vec<_> = candidates(folder).into_iter().map(|path| (Source::find(&path).ok(), path)).collect();
    let inputs_of = |(source, path): &(Option<Source>, PathBuf)| {
        let own = path.canonicalize().ok();
        let files = source.iter().flat_map(Source::files).filter_map(|file| file.canonicalize().ok());
        files.filter(|file| Some(file) != own.as_ref()).collect::<Vec<_>>()
    };
    let inputs: HashSet<_> = found.iter().flat_map(inputs_of).collect();
    let stands_alone = |(source, path): &(Option<Source>, PathBuf)| {
        has_extension(path, &["toml"]) && source.is_some()
            || !path.canonicalize().is_ok_and(|real| inputs.contains(&real))
    };
    found.into_iter().filter(stands_alone).map(|(_, path)| path).collect()
}

/// The stock cast, and after it the bare bases and the other kinds.
fn stock() -> Vec<PathBuf> {
    let mut stock = Catalogue::default().stock;
    stock.sort_by_key(|each| (each.kind as u8, stock_name(each.name.as_ref()).is_some()));
    stock.into_iter().map(|each| each.name.into()).collect()
}

pub(super) fn files(typed: &[PathBuf]) -> Result<Vec<CharacterFile>> {
    let members = |typed: &PathBuf| if is_cast_folder(typed) { in_folder(typed) } else { vec![typed.clone()] };
    let mut names = if typed.is_empty() { stock() } else { typed.iter().flat_map(members).collect() };
    let mut seen = HashSet::new();
    names.retain(|name| seen.insert(name.canonicalize().unwrap_or(name.clone())));
    Refusal::unless_empty(Vec::from_iter(miscounted("characters", names.len(), limits::ARMORY_CHARACTERS)))?;
    let open = |name: &PathBuf| {
        CharacterFile::open(name, "").map_err(|refusal| {
            if !name.is_dir() {
                return refusal;
            }
            let required = "character files, models or layers in it";
            let fix = "name another folder, or nothing for the stock cast";
            Problem::new(code::CHARACTER_UNKNOWN, name.display(), "a folder with no character", required, fix).into()
        })
    };
    Refusal::gather(names.iter().map(open))
}
