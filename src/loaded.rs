//! A character that stays in memory, and knows when its files have changed under it.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::SystemTime;

use serde_json::Value;
use tronie_report::Result;

use crate::character::Built;
use crate::edit::changes;
use crate::source::{Makings, Source};
use crate::{Character, CharacterFile, file};

/// The keys of a puppet's file that decide its parts.
const PART_KEYS: [&str; 7] = ["extends", "layers", "painting", "head", "keypoints", "person", "parts"];

/// A file's length and the time of its last change, if it is there.
type Stamp = Option<(u64, SystemTime)>;

fn stamp(path: &Path) -> Stamp {
    path.metadata().and_then(|found| Ok((found.len(), found.modified()?))).ok()
}

/// Files as they were when they were read. None is one that changed meanwhile, and so may have been read either way.
#[derive(Clone, Debug, Default)]
pub(crate) struct Stamps(BTreeMap<PathBuf, Option<Stamp>>);

impl Stamps {
    /// Notes files that have been read since `began`.
    pub fn add(&mut self, files: impl IntoIterator<Item = PathBuf>, began: SystemTime) {
        let is_settled = |stamp: &Stamp| stamp.is_none_or(|(_, time)| !(began..=SystemTime::now()).contains(&time));
        for path in files {
            self.0.entry(path).or_insert_with_key(|path| Some(stamp(path)).filter(is_settled));
        }
    }

    pub fn are_stale(&self) -> bool {
        self.0.iter().any(|(path, then)| *then != Some(stamp(path)))
    }

    pub fn paths(&self) -> impl Iterator<Item = &Path> {
        self.0.keys().map(PathBuf::as_path)
    }
}

pub(crate) struct Loaded {
    pub character: Character,
    /// Its file's keys, laid over those that it extends, if it was built from a [`CharacterFile`].
    pub keys: Value,
    /// It was made from an earlier build, and is only for drawing.
    pub is_preview: bool,
    pub stamps: Stamps,
}

impl Loaded {
    /// As the command line builds it.
    pub fn open(character: &Path, allowed_folders: &[PathBuf]) -> Result<Self> {
        let began = SystemTime::now();
        Self::build(&Source::find(character)?, began, allowed_folders)
    }

    /// With the file's unsaved changes. That one file is then the caller's to watch.
    pub fn of(file: &CharacterFile, allowed_folders: &[PathBuf]) -> Result<Self> {
        let began = SystemTime::now();
        let mut loaded = Self::build(&file.source()?, began, allowed_folders)?;
        loaded.stamps.0.remove(file.path());
        Ok(Self { keys: file::merged_keys(file.path(), file.text())?, ..loaded })
    }

    fn build(source: &Source, began: SystemTime, allowed_folders: &[PathBuf]) -> Result<Self> {
        let mut stamps = Stamps::default();
        stamps.add(source.files().into_iter().chain(source.clip_files()), began);
        let character = Character::build(source, allowed_folders)?;
        stamps.add(character.files().iter().cloned(), began);
        Ok(Self { character, keys: Value::Null, is_preview: false, stamps })
    }

    /// The character of a file that differs from its own in no more than can be followed without a whole build: a
    /// figure's colours, look, recipes and holds, or a puppet's rig. Only a puppet can be followed exactly.
    pub fn following(&self, file: &CharacterFile, is_preview: bool) -> Result<Option<Self>> {
        let (source, keys) = (file.source()?, file::merged_keys(file.path(), file.text())?);
        let changed = changes(&self.keys, &keys);
        let follows = |test: &dyn Fn(&[&str]) -> bool| {
            changed.iter().all(|change| test(&change.key.iter().map(String::as_str).collect::<Vec<_>>()))
        };
        let built = match (&self.character.built, &source.makings) {
            _ if self.stamps.are_stale() => return Ok(None),
            (Built::Figure(figure), Makings::Figure(_, spec)) if is_preview && follows(&|key| figure.follows(key)) => {
                figure.retuned(spec).map(|figure| Built::Figure(Arc::new(figure)))
            }
            (Built::Puppet(puppet), Makings::Puppet(makings)) if follows(&|key| !PART_KEYS.contains(&key[0])) => {
                let puppet = if is_preview { puppet.previewed(&makings.spec) } else { puppet.rebuilt(&makings.spec) };
                puppet.map(|puppet| Built::Puppet(Arc::new(puppet)))
            }
            _ => return Ok(None),
        };
        let character = self.character.with_built(built.map_err(|refusal| refusal.within(&source.place))?);
        Ok(Some(Self { character, keys, is_preview, stamps: self.stamps.clone() }))
    }
}
