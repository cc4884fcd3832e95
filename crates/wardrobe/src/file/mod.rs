//! The `[outfit]` table, and the files of pieces that it names.
//!
//! A piece and an outfit are one kind of file: it may wear others, and may have parts of its own.

mod colors;
pub(crate) mod part;
mod read;
pub mod stock;

use std::cell::LazyCell;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use schemars::JsonSchema;
use serde::Deserialize;
use tronie_report::{Problem, Refusal, Result, nearest, plain_name};

pub use self::colors::Colors;
pub use self::part::Part;
pub use self::read::{parse, read_bytes, read_text};
use crate::code;
pub use crate::paint::Design;

/// The most files that one outfit reads, and the most parts in them.
const FILES: usize = 100;
const PARTS: usize = 400;

/// What a figure wears.
#[derive(Clone, Debug, Default, PartialEq, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct OutfitSpec {
    /// Pieces and outfits, from the skin outward: stock names, or paths of .toml files.
    pub wear: Vec<String>,
    /// More of them, worn over those. A file that extends another uses this to keep what that one wears.
    pub add: Vec<String>,
    /// The names of pieces to leave off, wherever they are listed.
    pub remove: Vec<String>,
    /// False leaves off helmets, hats and hoods.
    pub headgear: Option<bool>,
    /// The colour of the wearer's side: a name such as `red`, or `#rrggbb`.
    pub team: Option<String>,
    /// The heraldic design: a stock name, `none`, or the path of an SVG or PNG file.
    pub emblem: Option<String>,
    /// Colours by the names that the pieces use.
    pub colors: BTreeMap<String, String>,
    /// What becomes of the model's own clothes. They are kept unless this or an outfit says otherwise.
    pub own_clothes: Option<OwnClothes>,
    /// A dressed figure with more triangles than this is simplified toward it. The default is 30000.
    pub triangles: Option<u32>,
}

/// What becomes of a model's own clothes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum OwnClothes {
    /// Pieces go over them.
    Keep,
    /// They are hidden, and pieces go on the skin.
    Hide,
}

/// The keys of a piece's file, other than its parts.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Head {
    wear: Vec<String>,
    headgear: bool,
    own_clothes: Option<OwnClothes>,
    colors: BTreeMap<String, String>,
}

/// Parts under one name.
#[derive(Clone, Debug)]
pub(crate) struct Piece {
    pub name: String,
    pub parts: Vec<Part>,
}

/// An outfit with all its files read and checked.
#[derive(Clone, Debug, Default)]
pub struct Outfit {
    pub(crate) pieces: Vec<Piece>,
    /// Its colours.
    pub colors: Colors,
    /// Its heraldic design.
    pub design: Option<Design>,
    /// Whether the model's own clothes are to be hidden.
    pub hides_clothes: bool,
    /// Every file that was read.
    pub files: Vec<PathBuf>,
}

/// Whether a name in an outfit is that of a file, and not a stock one.
pub fn is_path(name: &str) -> bool {
    name.contains(['.', '/', '\\'])
}

fn stem(name: &str) -> String {
    Path::new(&name.trim().replace('\\', "/")).file_stem().unwrap_or_default().to_string_lossy().into_owned()
}

impl Outfit {
    /// Reads what a character asks for, over some colours. Its paths are from the working folder.
    ///
    /// # Errors
    /// Every problem with the names, the files and the colours.
    pub fn load(spec: &OutfitSpec, colors: Colors) -> Result<Self> {
        let mut loader = Loader {
            spec,
            outfit: Self { colors, ..Self::default() },
            seen: Vec::new(),
            open: Vec::new(),
            worn: Vec::new(),
            problems: Vec::new(),
        };
        for (key, names) in [("outfit.wear", &spec.wear), ("outfit.add", &spec.add)] {
            names.iter().for_each(|name| loader.wear(name, Path::new(""), key));
        }
        if loader.is_too_large() {
            let required = format!("at most {FILES} files and {PARTS} parts");
            return Err(Problem::new(code::TOO_LARGE, "outfit", "a larger outfit", required, "wear less").into());
        }
        // A file that could not be read may be the one that gives a name its meaning.
        if loader.problems.is_empty() {
            loader.check_names();
        }
        let Loader { mut outfit, mut problems, .. } = loader;
        let team = spec.team.iter().map(|team| ("team", team));
        spec.colors
            .iter()
            .map(|(name, value)| (name.as_str(), value))
            .chain(team)
            .for_each(|(name, value)| outfit.colors.set(name, value));
        outfit.hides_clothes = spec.own_clothes.map_or(outfit.hides_clothes, |own| own == OwnClothes::Hide);
        match Design::load(spec.emblem.as_deref().unwrap_or(stock::DESIGNS[0].0)) {
            Ok(design) => outfit.design = design,
            Err(refusal) => problems.extend(refusal.within("outfit.emblem").problems),
        }
        outfit.files.extend(spec.emblem.iter().filter(|name| is_path(name)).map(PathBuf::from));

        let asked = spec.team.iter().map(|team| ("outfit.team".to_owned(), team.as_str()));
        let asked =
            asked.chain(spec.colors.iter().map(|(name, value)| (format!("outfit.colors.{name}"), value.as_str())));
        let used = outfit
            .pieces
            .iter()
            .flat_map(|piece| piece.parts.iter().flat_map(Part::colors).map(|color| (piece.name.clone(), color)));
        for (place, color) in asked.chain(used) {
            let faults = outfit.colors.get(color).err().into_iter().flat_map(|refusal| refusal.within(&place).problems);
            let fresh: Vec<_> =
                faults.filter(|fault| problems.iter().all(|known| known.found != fault.found)).collect();
            problems.extend(fresh);
        }
        Refusal::unless_empty(problems).map(|()| outfit)
    }

    /// Whether nothing is worn and nothing hidden.
    pub fn is_empty(&self) -> bool {
        self.pieces.is_empty() && !self.hides_clothes
    }
}

struct Loader<'a> {
    spec: &'a OutfitSpec,
    outfit: Outfit,
    /// The name of everything that is listed, worn or not.
    seen: Vec<String>,
    /// The files that are being read, outermost first.
    open: Vec<PathBuf>,
    /// Those that have been read. One that is listed again is worn once.
    worn: Vec<PathBuf>,
    problems: Vec<Problem>,
}

impl Loader<'_> {
    fn is_too_large(&self) -> bool {
        self.seen.len() > FILES || self.outfit.pieces.iter().map(|piece| piece.parts.len()).sum::<usize>() > PARTS
    }

    fn wear(&mut self, typed: &str, folder: &Path, place: &str) {
        let name = stem(typed);
        self.seen.push(name.clone());
        if self.is_too_large() {
            return;
        }
        if !self.spec.remove.iter().any(|removed| plain_name(&stem(removed)) == plain_name(&name))
            && let Err(refusal) = self.read(typed.trim(), name, folder)
        {
            self.problems.extend(refusal.within(place).problems);
        }
    }

    fn read(&mut self, typed: &str, name: String, folder: &Path) -> Result<()> {
        let (path, text) = if is_path(typed) {
            let path = folder.join(typed.replace('\\', "/"));
            let text = read_text(&path)?;
            self.outfit.files.push(path.clone());
            (path, text)
        } else {
            (PathBuf::from(typed), stock::piece(typed).ok_or_else(|| unknown(typed))?.to_owned())
        };
        let (label, identity) = (path.display().to_string(), path.canonicalize().unwrap_or(path.clone()));
        if self.open.contains(&identity) {
            let (found, fix) = ("a file that wears itself", "take it out of its own `wear`");
            return Err(Problem::new(code::PIECE_UNKNOWN, label, found, "a list that ends", fix).into());
        }
        if self.worn.contains(&identity) {
            return Ok(());
        }
        let (head, parts): (Head, _) = parse(&label, &text)?;
        if parts.is_empty() && head.wear.is_empty() && head.colors.is_empty() && head.own_clothes.is_none() {
            let (required, fix) = ("a [[part]], `wear` or `colors`", "`tronie show tabard` prints a whole file");
            return Err(Problem::new(code::PIECE_INVALID, label, "nothing to wear", required, fix).into());
        }
        if head.headgear && self.spec.headgear == Some(false) {
            return Ok(());
        }
        self.open.push(identity);
        head.wear.iter().for_each(|inner| self.wear(inner, path.parent().unwrap_or(folder), &label));
        self.worn.extend(self.open.pop());
        head.colors.iter().for_each(|(name, value)| self.outfit.colors.set(name, value));
        self.outfit.hides_clothes |= head.own_clothes == Some(OwnClothes::Hide);
        self.outfit.pieces.extend((!parts.is_empty()).then_some(Piece { name, parts }));
        Ok(())
    }

    /// Refuses a name that is removed or coloured and means nothing. Stock names always mean something, since a file
    /// that is extended may have set them for another outfit.
    fn check_names(&mut self) {
        let is_among = |name: &str, known: &[&str]| known.iter().any(|known| plain_name(known) == plain_name(name));
        let listed: Vec<_> = self.seen.iter().map(String::as_str).collect();
        for name in
            self.spec.remove.iter().filter(|name| !is_among(&stem(name), &listed) && stock::piece(name).is_none())
        {
            let fix = nearest(name, listed.iter().copied())
                .map_or("take it out".to_owned(), |guess| format!("did you mean `{guess}`?"));
            let required = format!("one of {}", listed.join(", "));
            self.problems.push(Problem::new(code::PIECE_UNKNOWN, "outfit.remove", format!("`{name}`"), required, fix));
        }
        let used = self.outfit.pieces.iter().flat_map(|piece| &piece.parts).flat_map(Part::colors);
        let used = used.chain(self.spec.colors.values().chain(&self.spec.team).map(String::as_str));
        let mut known: Vec<_> = self.outfit.colors.names().collect();
        let declared = known.len();
        known.extend(used.filter_map(|color| color.split('*').next()));
        let heads = stock::PIECES.iter().filter_map(|(piece, text)| parse::<Head>(piece, text).ok());
        let of_stock: LazyCell<Vec<_>, _> =
            LazyCell::new(|| heads.flat_map(|(head, _)| head.colors.into_keys()).map(|key| plain_name(&key)).collect());
        let is_stock = |name: &str| of_stock.contains(&plain_name(name));
        for name in self.spec.colors.keys().filter(|name| !is_among(name, &known) && !is_stock(name)) {
            let known = &known[..declared];
            let fix = nearest(name, known.iter().copied())
                .map_or("take it out".to_owned(), |guess| format!("did you mean `{guess}`?"));
            let (found, required) = (format!("`{name}`, which no piece uses"), format!("one of {}", known.join(", ")));
            self.problems.push(Problem::new(code::COLOR_UNKNOWN, "outfit.colors", found, required, fix));
        }
    }
}

fn unknown(typed: &str) -> Problem {
    let names = || stock::PIECES.iter().map(|(name, _)| *name);
    let fix = nearest(typed, names())
        .map_or("a file's name ends in .toml".to_owned(), |guess| format!("did you mean `{guess}`?"));
    let required = format!("a .toml file, or one of {}", names().collect::<Vec<_>>().join(", "));
    Problem::new(code::PIECE_UNKNOWN, "", format!("`{typed}`"), required, fix)
}
