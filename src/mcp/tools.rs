//! The tools. Each is the job of the verb of its name, on characters that stay loaded.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::time::SystemTime;

use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::{Value, json};
use tronie_report::Result;

use super::pictures::{encoded, pictured, unsendable};
use super::{Answer, Call, Desk, Entry};
use crate::code::Rule;
use crate::edit::{changes, value_at};
use crate::loaded::Loaded;
use crate::shot_keys::{Named, ShotKeys};
use crate::{
    Catalogue, Change, CharacterFile, Drawing, Engine, Expressions, Frame, Kind, Look, Overlay, Rigging, Spine,
    SpineVersion, Travel, check, code, file,
};

/// Seven such tiles are about as wide as a model sees without scaling.
const TILE_PX: u32 = 208;

pub(super) fn all() -> [Entry; 8] {
    [
        Entry::of::<Inspect>(),
        Entry::of::<Draw>(),
        Entry::of::<Sheet>(),
        Entry::of::<Check>(),
        Entry::of::<Edit>(),
        Entry::of::<Rig>(),
        Entry::of::<Export>(),
        Entry::of::<Explain>(),
    ]
}

fn keys_of(file: &CharacterFile) -> Result<Value> {
    file::merged_keys(file.path(), file.text())
}

/// Shows what Tronie made of a character: its surfaces or parts, bones, face controls, expressions and clips, and as
/// `keys` all that its files set. With no character, lists the stock characters, outfits and gear.
#[derive(Deserialize, JsonSchema)]
struct Inspect {
    /// A character file, a model, layers or a stock name.
    character: Option<PathBuf>,
}

impl Call for Inspect {
    const NAME: &str = "inspect";
    const ONLY_READS: bool = true;

    fn run(self, desk: &Desk) -> Result<Answer> {
        let Some(character) = self.character else { return Ok(Answer::of(Catalogue::default())) };
        let mut answer = Answer::of(desk.open(&character)?.inspect()?);
        answer.report["keys"] = keys_of(&CharacterFile::open(&character, "")?)?;
        Ok(answer)
    }
}

/// Draws one picture, on a transparent ground. Several characters are a lineup.
#[derive(Deserialize, JsonSchema)]
struct Draw {
    /// Character files, models, layers or stock names.
    characters: Vec<PathBuf>,
    /// A name such as `joy`, or a recipe such as `joy; brow_up_L:0.5`. The default is `neutral`.
    expression: Option<String>,
    /// A clip's name or file.
    clip: Option<String>,
    /// Drawn over a puppet.
    #[serde(default)]
    overlays: Vec<Named<Overlay>>,
    /// The wind that a puppet stands in, in metres a second toward the right.
    wind: Option<f32>,
    /// The report says where every joint is.
    #[serde(default)]
    joints: bool,
    /// A PNG file to keep it in.
    output: Option<PathBuf>,
    #[serde(flatten)]
    shot: ShotKeys,
}

impl Call for Draw {
    const NAME: &str = "draw";
    const ONLY_READS: bool = false;

    fn run(self, desk: &Desk) -> Result<Answer> {
        let shot = self.shot.shot();
        if let Some(problem) = unsendable([shot.width, shot.height]).filter(|_| self.output.is_none()) {
            return Err(problem.into());
        }
        let job = Drawing {
            characters: self.characters,
            expression: self.expression.unwrap_or("neutral".into()),
            clip: self.clip,
            travel: Travel::InPlace,
            joints: self.joints,
            shot,
            canvas_size: false,
            device: crate::Device::default(),
            wind: self.wind,
            overlays: self.overlays.iter().map(|overlay| overlay.0).collect(),
            allowed_folders: desk.allowed_folders.clone(),
        };
        pictured(self.output, |path| Ok((job.write_from(path, &|name| desk.open(name))?, [shot.width, shot.height])))
    }
}

/// Draws a labelled sheet of expressions. With `against`, each tile has its earlier self above it, and the report gives
/// the share of its pixels that changed.
#[derive(Deserialize, JsonSchema)]
struct Sheet {
    /// Character files, models, layers or stock names.
    characters: Vec<PathBuf>,
    /// Names or recipes. The default is the 14 stock expressions.
    expressions: Option<Vec<String>>,
    /// A row for each, in degrees. The default is 0 and 30.
    yaws: Option<Vec<f32>>,
    /// The side of a tile, in pixels. The default is 208.
    tile: Option<u32>,
    /// The default is `face`.
    frame: Option<Named<Frame>>,
    /// The default is `painted`.
    look: Option<Named<Look>>,
    /// A character, a `tiles` folder from an earlier round, or a reference picture.
    against: Option<PathBuf>,
    /// A folder to keep each tile in, for a later `against`.
    tiles: Option<PathBuf>,
    /// A PNG file to keep the sheet in.
    output: Option<PathBuf>,
}

impl Call for Sheet {
    const NAME: &str = "sheet";
    const ONLY_READS: bool = false;

    fn run(self, desk: &Desk) -> Result<Answer> {
        let usual = crate::Sheet::default();
        let job = crate::Sheet {
            characters: self.characters,
            expressions: self.expressions.map_or(usual.expressions, Expressions::Named),
            yaws_deg: self.yaws.unwrap_or(usual.yaws_deg),
            tile: self.tile.unwrap_or(TILE_PX),
            frame: self.frame.map_or(usual.frame, |frame| frame.0),
            look: self.look.unwrap_or_default().0,
            against: self.against,
            tiles: self.tiles,
            allowed_folders: desk.allowed_folders.clone(),
            ..usual
        };
        pictured(self.output, |path| {
            let report = job.write_from(path, &|name| desk.open(name))?;
            let size = [report.width, report.height];
            Ok((report, size))
        })
    }
}

/// Measures whether faces read, clothes fit and clips play well. Each check has its figures and a fix, and `ok` is
/// false if any fails.
#[derive(Deserialize, JsonSchema)]
struct Check {
    /// Character files, models, layers or stock names.
    characters: Vec<PathBuf>,
}

impl Call for Check {
    const NAME: &str = "check";
    const ONLY_READS: bool = true;

    fn run(self, desk: &Desk) -> Result<Answer> {
        let report = check::check_from(&self.characters, &|name| desk.open(name))?;
        Ok(Answer::judged(report.ok(), report))
    }
}

/// Sets keys of a character file, and keeps its comments and order. Nothing is written unless the result builds. A
/// stock name or a bare model gets a new file, whose path is the answer's `output`: name that from then on.
#[derive(Deserialize, JsonSchema)]
struct Edit {
    /// A character file, a model, layers or a stock name.
    character: PathBuf,
    /// Values by dotted key, such as `{"face.jaw": 0.4, "colors.hair": "silver"}`. Null removes a key.
    set: BTreeMap<String, Value>,
    /// A new .toml file that is laid over the character, which is then left as it is.
    output: Option<PathBuf>,
}

impl Call for Edit {
    const NAME: &str = "edit";
    const ONLY_READS: bool = false;

    fn run(self, desk: &Desk) -> Result<Answer> {
        let mut file = match self.output {
            Some(output) => CharacterFile::over(&self.character, output)?,
            None => CharacterFile::open(&self.character, "")?,
        };
        let before = keys_of(&file).unwrap_or_default();
        file.apply(&self.set.into_iter().map(|(key, value)| Change::new(&key, value)).collect::<Vec<_>>())?;
        let (mut loaded, was_on_disk) = (Loaded::of(&file, &desk.allowed_folders)?, file.is_on_disk());
        file.save()?;
        let after = loaded.keys.take();
        if was_on_disk {
            // The next call is likely to draw it.
            loaded.stamps.add([file.path().to_owned()], SystemTime::now());
            desk.shelf.put(&self.character, loaded.into());
        }
        let row = |Change { key, value }| json!({ "key": key.join("."), "was": value_at(&before, &key), "now": value });
        let rows: Vec<_> = changes(&before, &after).into_iter().map(row).collect();
        Ok(Answer::of(json!({ "output": file.path().display().to_string(), "changes": rows, "text": file.text() })))
    }
}

/// Turns a layered painting into a puppet, checks it, and shows its bones. Edits to a character.toml that is in the
/// folder are kept.
#[derive(Deserialize, JsonSchema)]
struct Rig {
    /// A PSD or PSB file, a folder of layers, or `puppet` for the stock one.
    layers: PathBuf,
    /// The folder to write, which is then a character.
    output: PathBuf,
    /// The picture that the layers were made from.
    painting: Option<PathBuf>,
    /// The layers of a second run, on a crop of the head.
    head: Option<PathBuf>,
    /// Joints in the painting, as OpenPose JSON.
    keypoints: Option<PathBuf>,
    /// Which of several people in the keypoints it is, from 1.
    person: Option<usize>,
}

impl Call for Rig {
    const NAME: &str = "rig";
    const ONLY_READS: bool = false;

    fn run(self, _: &Desk) -> Result<Answer> {
        let Self { layers, output, painting, head, keypoints, person } = self;
        let report = Rigging { layers, painting, head, keypoints, person }.write(output)?;
        Ok(Answer { picture: Some(encoded(report.picture.as_ref())?), ..Answer::judged(report.ok(), report) })
    }
}

/// What a folder is written for.
#[derive(Clone, Copy, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
#[schemars(inline)]
enum Destination {
    Spine,
    Web,
    Godot,
}

/// Writes a character as a file or a folder that a game reads.
#[derive(Deserialize, JsonSchema)]
struct Export {
    /// A character file, a model, layers or a stock name.
    character: PathBuf,
    /// A .vrm, .glb or .psd file; with `to`, a folder.
    output: PathBuf,
    /// Writes a folder for an engine.
    to: Option<Destination>,
    /// The version of Spine's runtime. The default is 4.3.
    spine_version: Option<Named<SpineVersion>>,
    /// The look in which the web or Godot draws a figure. The default is `painted`.
    look: Option<Named<Look>>,
    /// The clips in a figure's GLB. The default is all that it has a name for.
    clips: Option<Vec<String>>,
    /// Those clips go over the ground, and do not stay on the spot.
    #[serde(default)]
    root_motion: bool,
}

impl Call for Export {
    const NAME: &str = "export";
    const ONLY_READS: bool = false;

    fn run(self, desk: &Desk) -> Result<Answer> {
        let spine = Spine { version: self.spine_version.unwrap_or_default().0, ..Spine::default() };
        let (spine, engine) = match self.to {
            Some(Destination::Spine) => (Some(spine), None),
            Some(Destination::Web) => (None, Some(Engine::Web)),
            Some(Destination::Godot) => (None, Some(Engine::Godot)),
            None => (None, None),
        };
        let job = crate::Export {
            character: self.character,
            spine,
            engine,
            look: self.look.map(|look| look.0),
            clips: self.clips,
            travel: if self.root_motion { Travel::RootMotion } else { Travel::InPlace },
            ..Default::default()
        };
        Ok(Answer::of(job.write_from(&self.output, &|name| desk.open(name))?))
    }
}

/// Gives the rule behind the `code` of a problem or a check, or the meaning and range of each `key` in a table of the
/// character file. With neither, lists every code.
#[derive(Deserialize, JsonSchema)]
struct Explain {
    /// Such as `brows-visible`.
    code: Option<String>,
    /// A table or a key, such as `face` or `look.ink.weight`. An empty one is the top of the file.
    key: Option<String>,
    /// The kind of file that the key is in. The default is `figure`.
    kind: Option<Named<Kind>>,
}

impl Call for Explain {
    const NAME: &str = "explain";
    const ONLY_READS: bool = true;

    fn run(self, _: &Desk) -> Result<Answer> {
        let mut report = match (&self.code, &self.key) {
            (Some(typed), _) => json!(Rule::named(typed)?),
            (None, Some(_)) => json!({}),
            (None, None) => json!({ "codes": code::all().map(Rule::of).collect::<Vec<_>>() }),
        };
        if let Some(typed) = self.key {
            report["keys"] = json!(file::character_keys(self.kind.unwrap_or_default().0, &typed)?);
        }
        Ok(Answer::of(report))
    }
}
