//! Changing a character file, with its comments and its order kept.

mod changes;
mod document;

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};

use serde_json::Value;
use toml_edit::DocumentMut;
use tronie_report::{Problem, Refusal, Result};

pub use self::changes::Change;
pub(crate) use self::changes::{changes, value_at};
use crate::file::Step;
use crate::input::{has_extension, read_text, unreadable};
use crate::output::{Draft, Target, resolve};
use crate::puppet::{CHARACTER_FILE, is_stock_puppet};
use crate::source::{Makings, Source, is_rigged_folder, stock_name};
use crate::{Kind, cast, code, file};

/// A character file, with changes that may not be saved yet.
///
/// ```no_run
/// use tronie::{Change, CharacterFile};
///
/// let mut file = CharacterFile::open("hero.toml", ".")?;
/// file.apply(&[Change::new("colors.hair", "silver"), Change::new("face.jaw", 0.4)])?;
/// file.save()?;
/// # Ok::<(), tronie::Refusal>(())
/// ```
#[derive(Clone, Debug)]
pub struct CharacterFile {
    /// The character, as it was typed.
    named: PathBuf,
    path: PathBuf,
    is_on_disk: bool,
    /// What it was last read or saved as.
    saved: String,
    text: String,
}

fn is_stock(named: &Path) -> bool {
    cast::member(named).is_some() || stock_name(named).is_some() || is_stock_puppet(named)
}

/// The character file that a name stands for, if it stands for one on disk.
fn own_file(named: &Path) -> Option<PathBuf> {
    let rigged = || is_rigged_folder(named).then(|| named.join(CHARACTER_FILE));
    has_extension(named, &["toml"]).then(|| named.to_owned()).or_else(rigged).filter(|_| !is_stock(named))
}

/// How a file in `folder` names an input.
fn path_from(folder: &Path, input: &Path) -> Result<String> {
    // The input itself may be a link, which is not followed, since what it reads is beside the link.
    let real = |path: &Path| resolve(&Path::new(".").join(path)).map_err(|cause| unreadable(path, cause));
    let input = match input.parent().zip(input.file_name()) {
        Some((home, name)) => real(home)?.join(name),
        None => real(input)?,
    };
    let typed = input.strip_prefix(real(folder)?).unwrap_or(&input).to_string_lossy().replace('\\', "/");
    Ok(if typed.contains(['.', '/']) { typed } else { format!("./{typed}") })
}

fn free_name(folder: &Path, name: &str) -> PathBuf {
    let names = std::iter::once(format!("{name}.toml")).chain((2..).map(|count| format!("{name}-{count}.toml")));
    names.map(|name| folder.join(name)).find(|path| path.symlink_metadata().is_err()).expect("there are endless names")
}

fn parsed(text: &str) -> Option<Value> {
    toml::from_str(text).ok()
}

impl CharacterFile {
    /// The file of a character. One that has none gets a new file under a free name, which is not written until it is
    /// saved: beside a model or layers, and in `folder` for a stock name.
    ///
    /// # Errors
    /// If there is no such character, or its file is not text.
    pub fn open(character: impl AsRef<Path>, folder: impl AsRef<Path>) -> Result<Self> {
        let named = character.as_ref();
        if let Some(path) = own_file(named) {
            let text = read_text(&path, code::CHARACTER_SYNTAX)?;
            return Ok(Self { named: named.to_owned(), path, is_on_disk: true, saved: text.clone(), text });
        }
        let name = Some(Source::find(named)?.name).filter(|name| !name.is_empty()).unwrap_or("character".into());
        let folder = if is_stock(named) { folder.as_ref() } else { named.parent().unwrap_or(named) };
        Self::over(named, free_name(folder, &name))
    }

    /// A new TOML file of any kind, under a free name.
    pub(crate) fn fresh(folder: &Path, name: &str, text: String) -> Self {
        let path = free_name(folder, name);
        Self { named: path.clone(), path, is_on_disk: false, saved: text.clone(), text }
    }

    /// A new file that is laid over a character. It is not written until it is saved, and then only if its name is
    /// free.
    ///
    /// # Errors
    /// If there is no such character, or the name does not end in `.toml`.
    pub fn over(character: impl AsRef<Path>, path: impl Into<PathBuf>) -> Result<Self> {
        let (named, path) = (character.as_ref(), path.into());
        if !has_extension(&path, &["toml"]) {
            let fix = format!("write to {}", path.with_extension("toml").display());
            return Err(Problem::new(code::USAGE, path.display(), "another name", "a .toml name", fix).into());
        }
        let (source, own) = (Source::find(named)?, own_file(named));
        let key = match source.makings {
            _ if own.is_some() || cast::member(named).is_some() => "extends",
            Makings::Puppet(_) => "kind = \"puppet\"\nlayers",
            _ => "base",
        };
        let input = match is_stock(named) {
            true => source.name,
            false => path_from(path.parent().unwrap_or(&path), own.as_deref().unwrap_or(named))?,
        };
        let text = format!("{}{key} = {}\n", file::version_line(), toml::Value::from(input));
        Ok(Self { named: named.to_owned(), path, is_on_disk: false, saved: text.clone(), text })
    }

    /// Where it is saved.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// With its changes.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// Whether it has been saved, or was there to begin with.
    pub fn is_on_disk(&self) -> bool {
        self.is_on_disk
    }

    /// What it describes.
    pub fn kind(&self) -> Kind {
        file::kind_written(&self.path, &self.text)
    }

    /// The changes that are not saved.
    pub fn unsaved(&self) -> Vec<Change> {
        let both = (self.text != self.saved).then(|| parsed(&self.saved).zip(parsed(&self.text))).flatten();
        both.map(|(saved, now)| changes(&saved, &now)).unwrap_or_default()
    }

    pub(crate) fn named(&self) -> &Path {
        &self.named
    }

    /// A new file whose name has been taken meanwhile gets the next that is free.
    pub(crate) fn keep_name_free(&mut self) {
        if !self.is_on_disk && self.path.symlink_metadata().is_ok() {
            let stem = self.path.file_stem().unwrap_or_default().to_string_lossy();
            self.path = free_name(self.path.parent().unwrap_or(Path::new("")), &stem);
        }
    }

    pub(crate) fn saved_text(&self) -> &str {
        &self.saved
    }

    /// Goes back to a text that it has had, and gives the one that it had now.
    pub(crate) fn restore(&mut self, text: String) -> String {
        std::mem::replace(&mut self.text, text)
    }

    /// What it describes, with its changes.
    pub(crate) fn source(&self) -> Result<Source> {
        let (makings, layers) = file::read_as(&self.path, Some(&self.text))?;
        let stem = self.named.file_stem().unwrap_or_default().to_string_lossy();
        let name = if is_stock(&self.named) { stem.trim().to_lowercase() } else { stem.into_owned() };
        Ok(Source { name, place: self.named.display().to_string(), makings, layers })
    }

    /// The lines at fault in a text that is not TOML.
    fn not_toml(&self, text: &str) -> Refusal {
        file::read_as(&self.path, Some(text)).err().unwrap_or_else(|| {
            Problem::new(code::CHARACTER_SYNTAX, self.path.display(), "other text", "TOML", "mend it").into()
        })
    }

    /// Makes all the changes, or none. Their values are checked when the character is built.
    ///
    /// # Errors
    /// If the file is not TOML, or cannot have one of the keys.
    pub fn apply(&mut self, changes: &[Change]) -> Result<()> {
        let kind = self.kind();
        self.apply_by(changes, |key| Ok(file::slot(kind, key)?.steps))
    }

    /// The same for a file that is not a character's, and so has no schema.
    pub(crate) fn apply_unchecked(&mut self, changes: &[Change]) -> Result<()> {
        self.apply_by(changes, |key| Ok(key.iter().cloned().map(Step::Loose).collect()))
    }

    fn apply_by(&mut self, changes: &[Change], steps: impl Fn(&[String]) -> Result<Vec<Step>>) -> Result<()> {
        let text = self.text.replace("\r\n", "\n");
        let mut document: DocumentMut = text.parse().map_err(|_| self.not_toml(&self.text))?;
        let put = |change: Change| {
            document::put(&mut document, &steps(&change.key)?, &change.value).ok_or_else(|| {
                let (found, required) = ("no place for that value", "a table or a list that is in this file");
                let fix = "set the whole of what holds it, with no null in a list";
                Problem::new(code::EDIT_REFUSED, change.key.join("."), found, required, fix).into()
            })
        };
        let leaves = changes.iter().flat_map(Change::leaves);
        Refusal::gather(leaves.map(put)).map_err(|refusal| refusal.within(self.path.display()))?;
        let text = document.to_string();
        self.text = if self.text.contains("\r\n") { text.replace('\n', "\r\n") } else { text };
        Ok(())
    }

    /// Takes up what is on disk now, and makes the unsaved changes to that. A change to a key that was also changed on
    /// disk is dropped, and is in the list that this gives. None means that the file is as it was.
    ///
    /// # Errors
    /// If the file cannot be read or is not TOML. Nothing is taken up then.
    pub fn reload(&mut self) -> Result<Option<Vec<Change>>> {
        let now = self.is_on_disk.then(|| read_text(&self.path, code::CHARACTER_SYNTAX)).transpose()?;
        let Some(now) = now.filter(|now| *now != self.saved) else { return Ok(None) };
        let keys = parsed(&now).ok_or_else(|| self.not_toml(&now))?;
        let theirs = changes(&parsed(&self.saved).unwrap_or_default(), &keys);
        let (mut dropped, kept): (Vec<Change>, _) =
            self.unsaved().into_iter().partition(|ours| theirs.iter().any(|their| their.meets(ours)));
        dropped.retain(|ours| *value_at(&keys, &ours.key) != ours.value);
        (self.saved, self.text) = (now.clone(), now);
        dropped.extend(kept.into_iter().filter(|ours| self.apply(std::slice::from_ref(ours)).is_err()));
        Ok(Some(dropped))
    }

    /// Writes it whole or not at all, in the encoding that it had.
    ///
    /// # Errors
    /// If it has changed on disk since it was read, or a new file's name has been taken, or it cannot be written.
    pub fn save(&mut self) -> Result<()> {
        Self::save_all(&mut [self])
    }

    /// Writes none until all are ready to be written.
    pub(crate) fn save_all(files: &mut [&mut Self]) -> Result<()> {
        let drafts = Refusal::gather(files.iter().map(|file| file.draft()))?;
        // This comes last, to leave an editor the least time in which to write unseen.
        Refusal::gather(files.iter().map(|file| file.check_untouched()))?;
        for (file, draft) in files.iter_mut().zip(drafts) {
            if file.is_on_disk { Draft::publish_all(vec![draft], &[]) } else { draft.publish_new() }?;
            (file.saved, file.is_on_disk) = (file.text.clone(), true);
        }
        Ok(())
    }

    fn check_untouched(&self) -> Result<()> {
        let is_untouched = match self.is_on_disk {
            true => read_text(&self.path, code::CHARACTER_SYNTAX)? == self.saved,
            false => self.path.symlink_metadata().is_err(),
        };
        let (code, found, required, fix) = match self.is_on_disk {
            _ if is_untouched => return Ok(()),
            true => (code::FILE_CHANGED, "a change on disk", "the file as it was read", "look at it, and save again"),
            false => (code::OVERWRITES_INPUT, "a file of that name", "a free name", "choose another, or move the file"),
        };
        Err(Problem::new(code, self.path.display(), found, required, fix).into())
    }

    /// The text, with the byte order mark and the permissions of any file that it replaces.
    fn draft(&self) -> Result<Draft> {
        let target = Target::new(&self.path)?;
        if !self.is_on_disk {
            return target.draft(self.text.as_bytes());
        }
        let there = fs::metadata(&self.path).and_then(|found| Ok((found.permissions(), fs::read(&self.path)?)));
        let (permissions, old) = there.map_err(|cause| unreadable(&self.path, cause))?;
        if permissions.readonly() {
            return Err(target.unwritable("a file that is read-only"));
        }
        let marked = format!("\u{feff}{}", self.text);
        let bytes = match old[..] {
            [0xff, 0xfe, ..] => marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            [0xfe, 0xff, ..] => marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
            [0xef, 0xbb, 0xbf, ..] => marked.into_bytes(),
            _ => self.text.clone().into_bytes(),
        };
        let (mut file, draft) = target.begin()?;
        file.write_all(&bytes).and(file.set_permissions(permissions)).map_err(|cause| target.unwritable(cause))?;
        Ok(draft)
    }
}
