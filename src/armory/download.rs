//! Exports from the page. They go to the browser, so the page never says where on disk to write.

use std::io::{Cursor, Write};
use std::path::Path;
use std::sync::Arc;

use axum::Json;
use axum::extract::State;
use axum::response::Response;
use serde::Deserialize;
use serde_json::json;
use tronie_report::{Problem, Result};
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use super::packet;
use super::server::worked;
use super::studio::Studio;
use crate::input::{names_in, unreadable};
use crate::output::{file_name, scratch_folder};
use crate::shot_keys::Named;
use crate::{Engine, Export, Look, Sheet, Spine};

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Format {
    Vrm,
    Glb,
    Psd,
    Spine,
    Web,
    Godot,
    Sheet,
}

#[derive(Deserialize)]
pub(super) struct Order {
    who: String,
    format: Format,
    /// Of a sheet.
    #[serde(default)]
    look: Named<Look>,
}

/// Runs the job of the verb, on the member with its unsaved changes, and gives its warnings.
fn write(studio: &Studio, order: &Order, folder: &Path) -> Result<Vec<Problem>> {
    let (loaded, file) = studio.soundly(&order.who, |member, loaded| Ok((loaded, member.file.clone())))?;
    let open = |_: &Path| Ok(loaded.character.clone());
    let output = |ending: &str| folder.join(file_name(&order.who) + ending);
    let is_as_named = file.unsaved().is_empty() && !file.is_on_disk();
    let character = if is_as_named { file.named() } else { file.path() }.to_owned();
    let plain = Export { character, ..Export::default() };
    let (export, path) = match order.format {
        Format::Sheet => {
            let sheet = Sheet { characters: vec![file.named().to_owned()], look: order.look.0, ..Sheet::default() };
            return Ok(sheet.write_from(&output("-sheet.png"), &open)?.warnings);
        }
        Format::Vrm => (plain, output(".vrm")),
        Format::Glb => (plain, output(".glb")),
        Format::Psd => (plain, output(".psd")),
        Format::Spine => (Export { spine: Some(Spine::default()), ..plain }, folder.to_owned()),
        Format::Web => (Export { engine: Some(Engine::Web), ..plain }, folder.to_owned()),
        Format::Godot => (Export { engine: Some(Engine::Godot), ..plain }, folder.to_owned()),
    };
    Ok(export.write_from(&path, &open)?.warnings)
}

/// The path of each file in a folder or under it, from there.
fn files_under(folder: &Path) -> Vec<String> {
    let files = |name: String| match folder.join(&name) {
        inner if inner.is_dir() => files_under(&inner).iter().map(|file| format!("{name}/{file}")).collect(),
        _ => vec![name],
    };
    names_in(folder).into_iter().flat_map(files).collect()
}

fn zipped(folder: &Path, names: &[String]) -> std::io::Result<Vec<u8>> {
    let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
    for name in names {
        archive.start_file(name, SimpleFileOptions::default())?;
        archive.write_all(&std::fs::read(folder.join(name))?)?;
    }
    Ok(archive.finish()?.into_inner())
}

/// Answers with a packet of the file's name and its warnings, and then its bytes. Several files are one ZIP.
pub(super) async fn send(State(studio): State<Arc<Studio>>, Json(order): Json<Order>) -> Response {
    let work = move || {
        let scratch = scratch_folder()?;
        let (warnings, folder) = (write(&studio, &order, scratch.path())?, scratch.path());
        let (name, bytes) = match &files_under(folder)[..] {
            [alone] => (alone.clone(), std::fs::read(folder.join(alone))),
            names => (file_name(&order.who) + ".zip", zipped(folder, names)),
        };
        let bytes = bytes.map_err(|cause| unreadable(folder, cause))?;
        Ok([packet::begin(&json!({ "name": name, "warnings": warnings })), bytes].concat())
    };
    worked(work).await
}
