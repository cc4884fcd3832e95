//! Puppets among the kinds: what one is made from, and how a shot sees it.

mod playing;
mod turn;

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use tronie_parts::{Assembly, Inputs, Source};
use tronie_puppet::{Keypoints, Puppet, PuppetSpec};
use tronie_report::Result;

pub(crate) use self::playing::PuppetPlaying;
use crate::input::{has_extension, names_in, read_text};
use crate::problems::Problems;
use crate::{Character, code};

/// What `tronie rig` calls the character file in its folder.
pub(crate) const CHARACTER_FILE: &str = "character.toml";
/// The name of the stock puppet, which is this stock figure in layers on a canvas of this height.
pub(crate) const STOCK_PUPPET: &str = "puppet";
const STOCK_FIGURE: (&str, u32) = ("woman", 1536);
pub(crate) const LAYER_EXTENSIONS: [&str; 2] = ["psd", "psb"];

/// The files that a puppet is built from, and what its character file says.
#[derive(Clone, Debug, Default)]
pub(crate) struct PuppetMakings {
    /// A path, or the stock name.
    pub layers: PathBuf,
    pub painting: Option<PathBuf>,
    pub head: Option<PathBuf>,
    pub keypoints: Option<PathBuf>,
    pub person: Option<usize>,
    /// What paths in the edits to its parts are relative to.
    pub folder: PathBuf,
    pub spec: PuppetSpec,
}

pub(crate) fn is_stock_puppet(typed: &Path) -> bool {
    typed.to_str().is_some_and(|typed| typed.trim().eq_ignore_ascii_case(STOCK_PUPPET))
}

/// Wind needs time to blow in, so where no clip is named it brings the idle.
pub(crate) fn clip_in_wind(clip: Option<&str>, wind: Option<f32>) -> Option<&str> {
    clip.or(wind.map(|_| "idle"))
}

/// Whether a path is that of a PSD, or of a folder of layers or its manifest.
pub(crate) fn is_layers(path: &Path) -> bool {
    let mut magic = [0; 4];
    let is_manifest = |name: &Path| name.file_name().is_some_and(|name| name.eq_ignore_ascii_case("layers.json"));
    if path.is_dir() {
        return names_in(path).iter().map(Path::new).any(|name| is_manifest(name) || has_extension(name, &["png"]));
    }
    has_extension(path, &LAYER_EXTENSIONS)
        || is_manifest(path)
        || path.is_file()
            && File::open(path).and_then(|mut file| file.read_exact(&mut magic)).is_ok()
            && magic == *b"8BPS"
}

impl PuppetMakings {
    pub fn files(&self) -> impl Iterator<Item = PathBuf> {
        [
            Some(&self.layers).filter(|layers| !is_stock_puppet(layers)),
            self.painting.as_ref(),
            self.head.as_ref(),
            self.keypoints.as_ref(),
        ]
        .into_iter()
        .flatten()
        .cloned()
    }

    /// Reads its files: the parts, and any joints.
    pub fn read(&self) -> Result<(Assembly, Keypoints)> {
        let layers = match is_stock_puppet(&self.layers) {
            true => Source::Memory(Character::open(STOCK_FIGURE.0)?.layered(STOCK_FIGURE.1)?.document),
            false => Source::File(self.layers.clone()),
        };
        let inputs = Inputs {
            painting: self.painting.clone().map(Into::into),
            head: self.head.clone().map(Into::into),
            folder: self.folder.clone(),
            ..Inputs::new(layers)
        };
        let joints = |path: &PathBuf| {
            let text = read_text(path, code::KEYPOINTS_UNREADABLE)?;
            Keypoints::parse(&text, self.person).map_err(|refusal| refusal.within(path.display()))
        };
        let mut problems = Problems::default();
        let assembly = problems.keep(tronie_parts::assemble(&inputs, &self.spec.parts));
        let keypoints = problems.keep(self.keypoints.as_ref().map_or(Ok(Keypoints::default()), joints));
        problems.or(assembly.zip(keypoints))
    }

    pub fn build(&self, place: &str, files: &mut Vec<PathBuf>) -> Result<Puppet> {
        let (assembly, keypoints) = self.read()?;
        let unlisted: Vec<_> = assembly.files.iter().filter(|file| !files.contains(file)).cloned().collect();
        files.extend(unlisted);
        Puppet::new(assembly, &keypoints, &self.spec).map_err(|refusal| refusal.within(place))
    }
}
