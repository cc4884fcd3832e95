//! Weapons and shields, written as data: their shapes, their grips, and how the arms move with them.
//!
//! In a thing's own space the origin is the middle of its grip, +Y is toward its tip and +X toward its edge.

mod spec;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use glam::Affine3A;
use serde::Deserialize;
use tronie_look::Within;
use tronie_motion::{STOCK_CLIPS, Script, Side};
use tronie_report::{Problem, Refusal, Result, nearest, plain_name};

use self::spec::placing;
pub use self::spec::{GearSpec, Pair, Size, Tuning};
use crate::code;
use crate::file::part::{Degrees, Hand, Held, Mm, or};
use crate::file::{Part, is_path, parse, read_text};

macro_rules! embedded {
    ($($name:literal)*) => { &[$(($name, include_str!(concat!("../../stock/gear/", $name, ".toml")))),*] };
}

/// The name and text of each stock weapon and shield.
pub const STOCK: &[(&str, &str)] =
    embedded!("sword" "sabre" "dagger" "axe" "greataxe" "spear" "staff" "crozier" "bow" "shield" "round_shield");

/// The most files in a chain of `like`, and the most parts in one.
const LIKES: usize = 8;
const PARTS: usize = 100;
/// The moves for a clip that has none of its own.
const CARRY: &str = "carry";
/// Stock clips in which both arms do the same kind of thing, so that their moves suit either hand.
const EVEN_CLIPS: [&str; 4] = ["idle", "run", "hit", "fall"];

/// The keys of a file, other than its parts.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Head {
    like: Option<String>,
    model: Option<ModelFile>,
    hand: Option<Hand>,
    grip_mm: Option<Within<2, 80>>,
    second_mm: Option<Mm>,
    colors: BTreeMap<String, String>,
    hold: Option<Tuning>,
    clips: BTreeMap<String, Tuning>,
    sheath: Option<Sheath>,
    poses: String,
    moves: BTreeMap<String, String>,
}

/// A mesh from a model file.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ModelFile {
    /// From the working folder, once it is loaded.
    pub file: PathBuf,
    /// Its longest side on an adult. With none, the file's metres are those of an adult.
    pub length_mm: Option<Within<10, 5000>>,
    turn: Option<[Degrees; 3]>,
    offset_mm: Option<[Mm; 3]>,
}

impl ModelFile {
    /// From the model's space, once it is scaled, to the thing's own.
    pub fn matrix(&self, mm: f32) -> Affine3A {
        placing(self.turn, self.offset_mm, mm)
    }
}

/// Where a thing is put away.
#[derive(Clone, Copy, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Sheath {
    /// The part of the body.
    pub on: Mount,
    turn: Option<[Degrees; 3]>,
    offset_mm: Option<[Mm; 3]>,
}

impl Sheath {
    /// From the thing's own space to the figure's axes at its mount, as it is written for the thing's usual hand.
    pub fn matrix(&self, mm: f32) -> Affine3A {
        placing(self.turn, self.offset_mm, mm)
    }
}

/// What bears a sheath.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Mount {
    /// The hip across from the hand.
    #[default]
    Hip,
    /// Between the shoulder blades.
    Back,
}

/// A weapon or shield, with all its files read and checked.
#[derive(Clone, Debug)]
pub struct Item {
    /// Its stock name, or its file's stem.
    pub name: String,
    /// Its plates and sweeps.
    pub parts: Vec<Part>,
    /// Those that stay where it is sheathed.
    pub scabbard: Vec<Part>,
    /// Those that a hand draws back.
    pub string: Vec<Part>,
    /// Those that lie on the string while it is drawn.
    pub arrow: Vec<Part>,
    /// Its mesh from a file.
    pub model: Option<ModelFile>,
    /// The hand that its moves are written for.
    pub hand: Side,
    /// The radius of its grip.
    pub grip_mm: f32,
    /// How far along it a second hand goes.
    pub second_mm: Option<f32>,
    /// Its own colours.
    pub colors: BTreeMap<String, String>,
    /// How it lies in any fist.
    pub hold: Tuning,
    /// Changes to that, by clip.
    pub clips: BTreeMap<String, Tuning>,
    /// Where it is put away.
    pub sheath: Sheath,
    /// Every file that was read.
    pub files: Vec<PathBuf>,
    /// The text of its file, and of those that it is like.
    pub texts: Vec<String>,
    moves: BTreeMap<String, Script>,
}

/// One file of a chain.
struct Layer {
    path: PathBuf,
    head: Head,
    parts: Vec<Part>,
    text: String,
}

impl Layer {
    fn read(typed: &str, folder: &Path) -> Result<Self> {
        let typed = typed.trim().replace('\\', "/");
        let path = if is_path(&typed) { folder.join(&typed) } else { PathBuf::from(&typed) };
        let text = match path.extension() {
            Some(extension) if extension.eq_ignore_ascii_case("toml") => read_text(&path)?,
            Some(_) => {
                let model = Some(ModelFile { file: path.clone(), ..ModelFile::default() });
                let head = Head { like: Some(STOCK[0].0.to_owned()), model, ..Head::default() };
                return Ok(Self { path, head, parts: Vec::new(), text: String::new() });
            }
            None => {
                let stock = STOCK.iter().find(|(name, _)| plain_name(name) == plain_name(&typed));
                stock.ok_or_else(|| unknown(&typed))?.1.to_owned()
            }
        };
        Self::parse(path, text)
    }

    fn parse(path: PathBuf, text: String) -> Result<Self> {
        let (mut head, parts): (Head, Vec<Part>) = parse(&path.display().to_string(), &text)?;
        if parts.len() > PARTS {
            let (found, required) = (format!("{} parts", parts.len()), format!("at most {PARTS}"));
            return Err(Problem::new(code::TOO_LARGE, path.display(), found, required, "use fewer").into());
        }
        if let Some(model) = &mut head.model {
            model.file = path.with_file_name(model.file.to_string_lossy().trim().replace('\\', "/"));
        }
        Ok(Self { path, head, parts, text })
    }
}

fn unknown(typed: &str) -> Problem {
    let names = || STOCK.iter().map(|(name, _)| *name);
    let fix = nearest(typed, names())
        .map_or("a file's name ends in .toml or .glb".to_owned(), |guess| format!("did you mean `{guess}`?"));
    let required = format!("a .toml file, a model, `none`, or one of {}", names().collect::<Vec<_>>().join(", "));
    Problem::new(code::GEAR_UNKNOWN, "", format!("`{typed}`"), required, fix)
}

/// The moves of the uppermost file that has each, read with the poses of all the files.
fn moves(layers: &[Layer]) -> Result<BTreeMap<String, Script>> {
    let poses = layers.iter().rev().map(|layer| layer.head.poses.as_str()).collect::<Vec<_>>().join("\n");
    let written = layers.iter().rev().flat_map(|layer| {
        layer.head.moves.iter().map(move |(clip, keys)| (plain_name(clip), (layer.path.display(), keys)))
    });
    let read = written.collect::<BTreeMap<_, _>>().into_iter().map(|(clip, (file, keys))| {
        let place = format!("{file}: moves.{clip}");
        if clip != CARRY && !STOCK_CLIPS.contains(&clip.as_str()) {
            let required = format!("`{CARRY}`, or one of {}", STOCK_CLIPS.join(", "));
            return Err(Problem::new(code::PIECE_INVALID, place, "no such stock clip", required, "rename it").into());
        }
        Ok((clip, Script::parse_moves(&poses, keys).map_err(|refusal| refusal.within(place))?))
    });
    Ok(Refusal::gather(read)?.into_iter().collect())
}

impl Item {
    /// Reads a stock name, a gear file or a bare model. A path is from the working folder.
    ///
    /// # Errors
    /// Every problem with the name and the files.
    pub fn load(typed: &str) -> Result<Self> {
        let mut layers = vec![Layer::read(typed, Path::new(""))?];
        while let Some(Layer { path, head: Head { like: Some(like), .. }, .. }) = layers.last() {
            if layers.len() == LIKES {
                let (found, required) = ("a chain of `like` that goes on", format!("at most {LIKES} files"));
                return Err(Problem::new(code::GEAR_UNKNOWN, path.display(), found, required, "remove one").into());
            }
            let folder = path.parent().unwrap_or(Path::new(""));
            let next = Layer::read(like, folder).map_err(|refusal| refusal.within(path.display()))?;
            layers.push(next);
        }
        Self::from_layers(&layers)
    }

    /// An item from its [`texts`](Self::texts). No file is read.
    ///
    /// # Errors
    /// Every problem with them.
    pub fn from_texts(name: &str, texts: &[String]) -> Result<Self> {
        let layers = texts.iter().take(LIKES).map(|text| Layer::parse(name.into(), text.clone()));
        Ok(Self { name: name.to_owned(), ..Self::from_layers(&Refusal::gather(layers)?)? })
    }

    fn from_layers(layers: &[Layer]) -> Result<Self> {
        let path = layers.first().map_or(Path::new(""), |layer| &layer.path);
        let heads = || layers.iter().map(|layer| &layer.head);
        let has_shape = |layer: &&Layer| layer.head.model.is_some() || !layer.parts.is_empty();
        let shaped = layers.iter().find(has_shape).ok_or_else(|| {
            let (required, fix) = ("a `model` or a [[part]]", "`tronie show sword` prints a whole file");
            Problem::new(code::PIECE_INVALID, path.display(), "no shape", required, fix)
        })?;
        let (arrow, others): (Vec<_>, Vec<_>) = shaped.parts.iter().cloned().partition(|part| part.nocked);
        let held = |wanted: fn(Held) -> bool| others.iter().filter(|part| wanted(part.hold)).cloned().collect();
        let is_left = heads().find_map(|head| head.hand) == Some(Hand::Left);
        Ok(Self {
            name: path.file_stem().unwrap_or_default().to_string_lossy().into_owned(),
            parts: held(|hold| !matches!(hold, Held::Hips | Held::Hand)),
            scabbard: held(|hold| hold == Held::Hips),
            string: held(|hold| hold == Held::Hand),
            arrow,
            model: shaped.head.model.clone(),
            hand: if is_left { Side::Left } else { Side::Right },
            grip_mm: or(heads().find_map(|head| head.grip_mm), 14.0),
            second_mm: heads().find_map(|head| head.second_mm).map(|along| along.0).filter(|along| *along != 0.0),
            colors: heads().rev().flat_map(|head| head.colors.clone()).collect(),
            hold: heads().find_map(|head| head.hold).unwrap_or_default(),
            clips: heads().rev().flat_map(|head| head.clips.clone()).collect(),
            sheath: heads().find_map(|head| head.sheath).unwrap_or_default(),
            files: layers.iter().map(|layer| layer.path.clone()).filter(|path| path.extension().is_some()).collect(),
            texts: layers.iter().map(|layer| layer.text.clone()).collect(),
            moves: moves(layers)?,
        })
    }

    /// The keys to lay over a stock clip, or with None over the stance, when it is in a hand.
    pub fn moves(&self, clip: Option<&str>, side: Side) -> Option<&Script> {
        let own = clip.filter(|clip| side == self.hand || EVEN_CLIPS.contains(clip));
        own.and_then(|clip| self.moves.get(clip)).or(self.moves.get(CARRY))
    }
}
