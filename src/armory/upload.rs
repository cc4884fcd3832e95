//! Files that are dropped on the page. Each is kept alone in a temporary folder, so that it can name no other.

use std::path::Path;
use std::sync::Arc;

use axum::Json;
use axum::body::{Body, HttpBody};
use axum::extract::{Query, State};
use axum::response::Response;
use serde::Deserialize;
use serde_json::{Value, json};
use tronie_report::{Problem, Refusal, Result};

use super::server::{refused, worked};
use super::studio::Studio;
use crate::input::has_extension;
use crate::output::{file_name, scratch_folder, unwritable};
use crate::{CharacterFile, Speech, code, limits};

const CHARACTERS: [&str; 4] = ["vrm", "glb", "psd", "psb"];
const SOUNDS: [&str; 5] = ["wav", "flac", "ogg", "oga", "mp3"];

#[derive(Deserialize)]
pub(super) struct Dropped {
    name: String,
}

fn add_sound(studio: &Studio, path: &Path) -> Result<Value> {
    let speech = Speech::read(path)?;
    let (duration_s, is_silent, mut cast) = (speech.duration_s(), speech.is_silent(), studio.cast());
    let number = cast.sounds.back().map_or(1, |(last, _)| last + 1);
    if cast.sounds.len() == limits::UPLOADS {
        cast.sounds.pop_front();
    }
    cast.sounds.push_back((number, Arc::new(speech)));
    Ok(json!({ "ok": true, "sound": number, "duration": duration_s, "silent": is_silent }))
}

fn dismiss(studio: &Studio, id: &str) {
    studio.cast().members.retain(|member| member.id != id);
    studio.shelf.remove(id.as_ref());
    studio.tell();
}

fn add_character(studio: &Studio, path: &Path, folder: tempfile::TempDir) -> Result<Value> {
    let (file, mut cast) = (CharacterFile::open(path, "")?, studio.cast());
    let member = cast.add(file);
    member.dropped = Some(folder);
    let id = member.id.clone();
    let dropped: Vec<_> =
        cast.members.iter().filter(|each| each.dropped.is_some()).map(|each| each.id.clone()).collect();
    drop(cast);
    studio.soundly(&id, |_, _| Ok(())).inspect_err(|_| dismiss(studio, &id))?;
    dropped.iter().rev().skip(limits::UPLOADS).for_each(|oldest| dismiss(studio, oldest));
    Ok(json!({ "ok": true, "who": id }))
}

fn keep(studio: &Studio, name: &str, bytes: &[u8]) -> Result<Json<Value>> {
    let folder = scratch_folder()?;
    let (path, home) = (folder.path().join(name), folder.path().join("").display().to_string());
    std::fs::write(&path, bytes).map_err(|cause| unwritable(&path, cause))?;
    let added =
        if has_extension(&path, &SOUNDS) { add_sound(studio, &path) } else { add_character(studio, &path, folder) };
    let unplaced = |problem: Problem| Problem { object: problem.object.replace(&home, ""), ..problem };
    added.map(Json).map_err(|refusal| Refusal { problems: refusal.problems.into_iter().map(unplaced).collect() })
}

pub(super) async fn receive(State(studio): State<Arc<Studio>>, Query(dropped): Query<Dropped>, body: Body) -> Response {
    let (name, known) = (file_name(&dropped.name), [&CHARACTERS[..], &SOUNDS].concat());
    if !has_extension(name.as_ref(), &known) {
        let (required, fix) = (format!("one of .{}", known.join(", .")), "name a character file on the command line");
        return refused(Problem::new(code::USAGE, name, "another kind of file", required, fix).into());
    }
    let is_within = body.size_hint().lower() <= limits::UPLOAD_BYTES as u64;
    let bytes = if is_within { axum::body::to_bytes(body, limits::UPLOAD_BYTES).await.ok() } else { None };
    let Some(bytes) = bytes else {
        let (required, fix) = (format!("at most {} MiB", limits::UPLOAD_BYTES >> 20), "name it on the command line");
        return refused(Problem::new(code::TOO_LARGE, name, "a larger file", required, fix).into());
    };
    worked(move || keep(&studio, &name, &bytes)).await
}
