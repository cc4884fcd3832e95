//! Each verb as a program that uses the library would do it.

use std::path::PathBuf;

use serde::Deserialize;
use tronie::{Character, Dataset, Engine, Export, Expressions, Kind, Play, Rigging, Sheet, Shot, Spine, Sprites};

use crate::Outcome;

/// A verb and its flags, under the command's names for them.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Job {
    verb: String,
    characters: Vec<PathBuf>,
    output: PathBuf,
    expressions: Option<String>,
    tile: Option<u32>,
    size: u32,
    clip: Option<String>,
    clips: String,
    say: Option<PathBuf>,
    fps: Option<f32>,
    duration: Option<f32>,
    frames: Option<u32>,
    to: String,
    count: u64,
}

pub fn run(job: Job) -> Outcome {
    let Job { characters, output, clip, say, frames, duration: duration_s, .. } = job;
    let character = characters.first().cloned().unwrap_or_default();
    let sized = |shot: Shot| Shot { width: job.size, height: job.size, ..shot };
    match &*job.verb {
        "inspect" => drop(Character::open(character)?.inspect()?),
        "check" => drop(tronie::check(&characters, &[])?),
        "compare" => drop(tronie::compare(character, &characters[1], &[])?),
        "rig" => drop(Rigging { layers: character, ..Rigging::default() }.write(output)?),
        "dataset" => drop(Dataset::new(job.count).write(output)?),
        "new" => drop(tronie::new_character(Kind::Figure, output)?),
        "explain" => drop(tronie::code::Rule::named(&character.to_string_lossy())?),
        "draw" => {
            let character = Character::open(character)?;
            tronie::save_png(&character.draw(&character.expression("neutral")?, &sized(Shot::default()))?, output)?;
        }
        "sheet" => {
            let usual = Sheet::default();
            let expressions = job.expressions.as_deref().map_or(usual.expressions, Expressions::from_argument);
            Sheet { characters, expressions, tile: job.tile.unwrap_or(usual.tile), ..usual }.write(output)?;
        }
        "play" => {
            let usual = Play::new(character);
            let (shot, fps) = (sized(usual.shot), job.fps.unwrap_or(usual.fps));
            Play { clip, say, duration_s, shot, fps, ..usual }.write(output)?;
        }
        "sprites" => {
            let usual = Sprites::new(character);
            Sprites { clips: vec![job.clips], frames, shot: sized(usual.shot), ..usual }.write(output)?;
        }
        "export" => {
            let engine = [("web", Engine::Web), ("godot", Engine::Godot)].into_iter().find(|(name, _)| *name == job.to);
            let (engine, spine) = (engine.map(|(_, engine)| engine), (job.to == "spine").then(Spine::default));
            Export { character, engine, spine, ..Export::default() }.write(output)?;
        }
        other => return Err(format!("no verb `{other}`").into()),
    }
    Ok(())
}
