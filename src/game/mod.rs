//! A character as a folder for an engine that draws it live, with the code that does so in `tronie/` beside it.
//!
//! That code is the same for every character, so any number of them can be written into one folder.

mod eye;
mod godot;
mod web;

use std::fs::File;
use std::io::Read;
use std::path::Path;

use tronie_figure::{Engine, ExportOptions, ModelFormat};
use tronie_report::{Problem, Refusal, Result};

use crate::character::Built;
use crate::output::{Draft, Target, file_name};
use crate::source::is_character_file;
use crate::{Character, Export, ExportFormat, ExportReport, Kind, code};

/// Each text file says this near its start, and one that does not is never replaced.
const SIGNATURE: &str = "Written by Tronie";
const SIGNED_BYTES: u64 = 128;

/// A text file of the folder, by its path there.
type Text = (String, String);

/// A file of the code that all characters share, under a first line that starts with `comment`.
fn shared(name: &str, comment: &str, source: &str) -> Text {
    let line = format!("{comment} {SIGNATURE} {}. The next export replaces it.", env!("CARGO_PKG_VERSION"));
    (format!("tronie/{name}"), format!("{line}\n{source}"))
}

/// The problem, if writing to a path would replace something that is the user's own.
fn taken(path: &Path) -> Option<Problem> {
    let mut start = Vec::new();
    File::open(path).and_then(|file| file.take(SIGNED_BYTES).read_to_end(&mut start)).ok()?;
    (!String::from_utf8_lossy(&start).contains(SIGNATURE)).then(|| {
        let (found, required) = ("something that this command did not write", "that name left free for the output");
        Problem::new(code::FOLDER_TAKEN, path.display(), found, required, "move it, or write to another folder")
    })
}

impl Export {
    pub(crate) fn write_for_engine(
        &self,
        character: &Character,
        engine: Engine,
        folder: &Path,
    ) -> Result<ExportReport> {
        let (name, place) = (character.name(), self.character.display());
        let stem = file_name(name);
        let mut inputs = character.files().to_vec();
        let (model, texts, mut report) = match &character.built {
            Built::Figure(figure) => {
                let options = ExportOptions {
                    png_textures: self.png_textures,
                    quantize: self.quantize,
                    clips: self.clips.clone(),
                    travel: self.travel,
                    keep_thumbnail: !is_character_file(&self.character),
                    ..ExportOptions::new(ModelFormat::Glb, name)
                };
                let (format, mut exported, look) = figure
                    .export_live(&options, engine, self.look.unwrap_or_default())
                    .map_err(|refusal| refusal.within(&place))?;
                let model = format!("{stem}.{}", if format == ModelFormat::Vrm { "vrm" } else { "glb" });
                let texts = match engine {
                    Engine::Web => web::files(name, Kind::Figure, &model),
                    Engine::Godot => godot::files(&stem, &look),
                };
                inputs.append(&mut exported.files);
                let bytes = std::mem::take(&mut exported.bytes);
                (Some((model, bytes)), texts, self.figure_report(character, ExportFormat::Glb, folder, exported))
            }
            Built::Puppet(puppet) => {
                let rig = puppet.rig_for_export().map_err(|refusal| refusal.within(&place))?;
                let (model, (bytes, warnings)) = (format!("{stem}.glb"), rig.to_glb(name, puppet.pixel_m())?);
                let texts = if engine == Engine::Web { web::files(name, Kind::Puppet, &model) } else { Vec::new() };
                (Some((model, bytes)), texts, self.puppet_report(character, &rig, ExportFormat::Glb, folder, warnings))
            }
            Built::Eye(eye) if engine == Engine::Web => {
                let model = format!("{stem}.bin");
                let texts = web::files(name, Kind::Eye, &model);
                (Some((model, eye::baked(eye))), texts, ExportReport::bare(character, ExportFormat::Web, folder))
            }
            Built::Eye(eye) => {
                let (found, required) = ("an eye, whose shaders alone are written", "a script that runs its passes");
                let fix = "write one from the table of passes, or use --to web, which draws it";
                let warnings = vec![Problem::new(code::SHADERS_ONLY, &place, found, required, fix)];
                let report = ExportReport { warnings, ..ExportReport::bare(character, ExportFormat::Godot, folder) };
                (None, eye::godot_files(&stem, eye), report)
            }
            Built::Scene(_) => {
                let fix = "export each of its characters into the one folder";
                return Err(Problem::new(code::USAGE, place, "a scene", "a figure, a puppet or an eye", fix).into());
            }
        };

        Refusal::unless_empty(texts.iter().filter_map(|(name, _)| taken(&folder.join(name))).collect())?;
        let files = model.iter().map(|(name, bytes)| (name, &bytes[..]));
        let files = files.chain(texts.iter().map(|(name, text)| (name, text.as_bytes())));
        let files: Vec<_> = files.map(|(name, bytes)| (folder.join(name), bytes)).collect();
        // If the first cannot be written, all the rest would only say the same.
        let drafts = files.iter().map(|(path, bytes)| Target::new(path)?.draft(bytes)).collect::<Result<_>>()?;
        Draft::publish_all(drafts, &inputs)?;
        report.format = if engine == Engine::Web { ExportFormat::Web } else { ExportFormat::Godot };
        report.bytes = files.iter().map(|(_, bytes)| bytes.len()).sum();
        let own = files.iter().filter(|(path, _)| path.parent() == Some(folder));
        report.beside = own.map(|(path, _)| path.display().to_string()).collect();
        Ok(report)
    }
}
