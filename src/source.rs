//! What a CHARACTER argument stands for. Finding that is cheap, so a job finds them all before it builds any.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};

use tronie_figure::FigureSpec;
use tronie_report::{Problem, Result, nearest};
use tronie_stock::Hair;

use crate::input::{has_extension, names_in, unreadable};
use crate::puppet::{CHARACTER_FILE, LAYER_EXTENSIONS, PuppetMakings, STOCK_PUPPET, is_layers, is_stock_puppet};
use crate::{cast, code, file};

pub(crate) const MODEL_EXTENSIONS: [&str; 3] = ["vrm", "glb", "gltf"];

/// The model that a figure is made from.
#[derive(Clone, Debug)]
pub(crate) enum BaseModel {
    /// With the hair that a character file asks for.
    Stock(&'static str, Option<Hair>),
    File(PathBuf),
}

/// What a character of each kind is built from.
#[derive(Debug)]
pub(crate) enum Makings {
    Figure(BaseModel, Box<FigureSpec>),
    Puppet(Box<PuppetMakings>),
    Scene(Box<crate::scene::SceneSpec>),
    Eye(Box<tronie_eye::EyeSpec>),
}

/// A character that is found and whose files are read, but whose model is not.
#[derive(Debug)]
pub(crate) struct Source {
    /// The stock name, or the file's stem.
    pub name: String,
    /// The stock name, or the file's path, for messages.
    pub place: String,
    pub makings: Makings,
    /// The character file and those that it extends.
    pub layers: Vec<PathBuf>,
}

pub(crate) fn is_character_file(path: &Path) -> bool {
    has_extension(path, &["toml"]) || cast::member(path).is_some()
}

/// A folder that `tronie rig` wrote stands for the character file in it.
pub(crate) fn is_rigged_folder(path: &Path) -> bool {
    path.join(CHARACTER_FILE).is_file()
}

pub(crate) fn stock_name(typed: &Path) -> Option<&'static str> {
    let typed = typed.to_str()?.trim();
    tronie_stock::NAMES.iter().copied().find(|name| name.eq_ignore_ascii_case(typed))
}

fn starts_as_glb(path: &Path) -> bool {
    let mut magic = [0; 4];
    File::open(path).and_then(|mut file| file.read_exact(&mut magic)).is_ok() && magic == *b"glTF"
}

/// Advice for a name that is not there: the stock name or the neighbouring file that it may be a slip for.
fn advice(path: &Path) -> String {
    let mut files = names_in(path.parent().unwrap_or(path));
    files.retain(|name| {
        has_extension(name.as_ref(), &[&MODEL_EXTENSIONS[..], &LAYER_EXTENSIONS].concat())
            || is_character_file(name.as_ref())
    });
    let typed = path.file_name().unwrap_or_default().to_string_lossy();
    let stock =
        || tronie_stock::NAMES.iter().copied().chain(cast::CAST.iter().map(|(name, _)| *name)).chain([STOCK_PUPPET]);
    match nearest(&typed, files.iter().map(String::as_str).chain(stock())) {
        Some(name) if stock().any(|stock| stock == name) => format!("did you mean the stock `{name}`?"),
        Some(name) => format!("did you mean `{}`?", path.with_file_name(name).display()),
        None => "check the path; `tronie inspect` lists the stock names".to_owned(),
    }
}

impl BaseModel {
    /// The stock model of that name, or else the model file at that path from `folder`.
    pub fn find(typed: &Path, folder: &Path) -> Result<Self> {
        if let Some(name) = stock_name(typed) {
            return Ok(Self::Stock(name, None));
        }
        let path = folder.join(typed);
        let named_as_model = has_extension(&path, &MODEL_EXTENSIONS);
        let (found, fix) = match fs::metadata(&path) {
            Ok(found) if found.is_file() && (named_as_model || starts_as_glb(&path)) => return Ok(Self::File(path)),
            Ok(found) if found.is_file() => ("a file of another kind", "export it as VRM or GLB".to_owned()),
            Ok(_) => ("a folder or a device", "name the model file itself".to_owned()),
            Err(cause) if named_as_model => {
                return Err(Problem { fix: advice(&path), ..unreadable(&path, cause) }.into());
            }
            Err(_) => ("no such file or stock name", advice(&path)),
        };
        let stock = tronie_stock::NAMES.join(", ");
        let required = format!(
            "a .toml character file, a .vrm, .glb or .gltf model, a .psd or folder of layers, or a stock name ({stock})"
        );
        Err(Problem::new(code::CHARACTER_UNKNOWN, path.display(), found, required, fix).into())
    }
}

impl Source {
    pub fn find(typed: &Path) -> Result<Self> {
        let stock_puppet = is_stock_puppet(typed).then_some(STOCK_PUPPET);
        let is_stock = stock_name(typed).or(stock_puppet).is_some();
        let (makings, layers) = if is_character_file(typed) {
            file::read(typed)?
        } else if !is_stock && is_rigged_folder(typed) {
            file::read(&typed.join(CHARACTER_FILE))?
        } else if stock_puppet.is_some() || !is_stock && is_layers(typed) {
            (Makings::Puppet(Box::new(PuppetMakings { layers: typed.to_owned(), ..Default::default() })), Vec::new())
        } else {
            (Makings::Figure(BaseModel::find(typed, Path::new(""))?, Box::default()), Vec::new())
        };
        let (name, place) = match stock_name(typed).or(stock_puppet).or(cast::member(typed).map(|(name, _)| name)) {
            Some(name) => (name.to_owned(), name.to_owned()),
            None => (typed.file_stem().unwrap_or_default().to_string_lossy().into_owned(), typed.display().to_string()),
        };
        Ok(Self { name, place, makings, layers })
    }

    /// Where its clips are, if they are files. A figure reads these only when it first plays them.
    pub fn clip_files(&self) -> Vec<PathBuf> {
        let Makings::Figure(_, spec) = &self.makings else { return Vec::new() };
        let path = |mut entry: tronie_figure::ClipEntry| {
            let clip = entry.spec_mut();
            Some(clip.folder.join(clip.file.as_ref()?.split('#').next()?.trim()))
        };
        spec.clips.values().cloned().filter_map(path).collect()
    }

    /// The files that are known before the model is read.
    pub fn files(&self) -> Vec<PathBuf> {
        let mut files = self.layers.clone();
        match &self.makings {
            Makings::Figure(BaseModel::File(path), _) => files.push(path.clone()),
            Makings::Figure(..) | Makings::Eye(_) | Makings::Scene(_) => {}
            Makings::Puppet(puppet) => files.extend(puppet.files()),
        }
        let clips: BTreeSet<_> =
            self.clip_files().into_iter().filter(|clip| clip.is_file() && !files.contains(clip)).collect();
        files.extend(clips);
        files
    }
}
