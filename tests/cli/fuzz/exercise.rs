//! Small uses of a character that was accepted, since that is where odd values do their harm.

use std::path::Path;

use fastrand::Rng;
use tronie::{Character, Choice, Engine, Export, Frame, Kind, Look, Renderer, Result, STOCK_EXPRESSIONS, Shot};
use tronie::{Spine, Travel};

use super::runner::{Case, pick};

pub fn small_shot(rng: &mut Rng) -> Shot {
    Shot {
        frame: *pick(rng, &[Frame::Face, Frame::Bust, Frame::Body]),
        look: *pick(rng, Look::ALL),
        yaw_deg: *pick(rng, &[0.0, 30.0, -90.0]),
        fov_deg: *pick(rng, &[None, None, Some(40.0)]),
        time_s: *pick(rng, &[0.0, 0.1, 0.7]),
        preview: true,
        width: 24,
        height: 24,
        ..Shot::default()
    }
}

/// Draws a moment of a clip.
pub fn play(rng: &mut Rng, character: &Character, clip: Option<&str>) -> Result<()> {
    let (shot, travel) = (small_shot(rng), *pick(rng, &[Travel::InPlace, Travel::RootMotion]));
    let expression = character.expression(rng.choice(STOCK_EXPRESSIONS).unwrap())?;
    let mut performance = character.perform(clip, travel)?;
    performance.joints(shot.time_s);
    performance.draw(&mut Renderer::default(), &expression, &shot).map(drop)
}

/// Exports a character with one clip or none. What is written must be sound enough to be read.
pub fn export(case: &mut Case, character: &Path, kind: Kind, clip: Option<&str>) -> Result<()> {
    let mut job = Export { character: character.to_owned(), ..Export::default() };
    let name = match (kind, case.rng.u32(..8)) {
        (Kind::Figure, 0) => "out.vrm",
        (Kind::Figure, way) => {
            job.clips = Some(clip.into_iter().map(str::to_owned).collect());
            job.engine = (way == 1).then_some(Engine::Godot);
            job.quantize = Some(way == 2);
            if way == 1 { "out" } else { "out.glb" }
        }
        (_, 0..4) => "out.glb",
        _ => {
            job.spine = Some(Spine::default());
            "out"
        }
    };
    job.write(case.path(name))?;
    if case.path(name).is_file() {
        tronie_formats::read_model(&case.path(name), &[]).expect("an export can be read");
    }
    Ok(())
}

/// Builds and draws a character, and less often does what takes longer.
pub fn exercise(case: &mut Case, path: &Path) -> Result<()> {
    let character = Character::open(path)?;
    serde_json::to_string(&character.inspect()?).unwrap();
    let expression = character.expression(case.rng.choice(STOCK_EXPRESSIONS).unwrap())?;
    character.draw(&expression, &small_shot(&mut case.rng))?;
    let clips = character.clip_names();
    // Its own clips come after the stock ones.
    let clip = if case.rng.bool() { clips.last().copied() } else { case.rng.choice(clips) };
    match case.rng.u32(..32) {
        0 => character.check().map(drop),
        1..=4 if character.kind() != Kind::Eye => export(case, path, character.kind(), clip),
        5 if character.kind() == Kind::Figure => character.layered(64).map(drop),
        6..=16 => play(&mut case.rng, &character, clip),
        _ => Ok(()),
    }
}
