//! `tronie export`.

use std::path::PathBuf;
use std::process::ExitCode;

use clap::builder::BoolishValueParser;
use clap::{Args, ValueEnum};
use tronie::{Export, ExportReport, Look, Problem, Result, Spine, SpineVersion, Travel, code};

use crate::args::Folders;
use crate::print::Printer;
use crate::values::choice;

/// What a folder is written for.
#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Engine {
    /// A puppet, as skeleton.json with its atlas
    Spine,
    /// A figure, a puppet or an eye, with the module that draws it and an example page
    Web,
    /// A figure with its shaders and import script for Godot 4, a puppet's GLB, or an eye's shaders
    Godot,
}

#[derive(Args)]
pub struct ExportArgs {
    /// The character to export
    character: PathBuf,
    /// The file to write: .vrm for VRM 1.0, .glb for any engine, or .psd for a figure in layers; with --to, the folder
    #[arg(short, long, value_name = "FILE|DIR")]
    output: PathBuf,
    /// Write a folder for an engine
    #[arg(long, ignore_case = true)]
    to: Option<Engine>,
    /// The look in which the web or Godot draws a figure [default: painted]
    #[arg(long, value_parser = choice::<Look>(), ignore_case = true)]
    look: Option<Look>,
    /// The version of Spine's runtime that will load it [default: 4.3]
    #[arg(long, requires = "to", value_parser = choice::<SpineVersion>())]
    spine_version: Option<SpineVersion>,
    /// Also write reference.json, with each vertex where Tronie's player puts it, to test a runtime against
    #[arg(long, requires = "to", value_name = "FPS")]
    reference: Option<f32>,
    /// The clips of a figure's GLB or folder: names or files joined by commas, or `none` [default: all that it has a name for]
    #[arg(long, value_name = "A,B", value_delimiter = ',')]
    clips: Option<Vec<String>>,
    /// Let those clips go over the ground, and not stay on the spot
    #[arg(long)]
    root_motion: bool,
    /// For .psd, a clip to take the pose from: a name or a file
    #[arg(long, value_name = "NAME|FILE")]
    clip: Option<String>,
    /// The moment of that clip, in seconds
    #[arg(long, requires = "clip", value_name = "S", default_value_t = 0.0)]
    time: f32,
    /// Turn WebP and KTX2 textures into PNGs, which are larger but which every engine reads
    #[arg(long)]
    png_textures: bool,
    /// Write a figure's meshes in small whole numbers, which three.js reads but not every engine [default: yes for a VRM whose base has them]
    #[arg(long, value_name = "yes|no", value_parser = BoolishValueParser::new(), hide_possible_values = true)]
    quantize: Option<bool>,
    #[command(flatten)]
    folders: Folders,
}

impl ExportArgs {
    pub fn run(self, printer: Printer) -> Result<ExitCode> {
        let Self {
            character,
            output,
            to,
            spine_version,
            reference,
            clips,
            root_motion,
            png_textures,
            quantize,
            folders,
            ..
        } = self;
        let moment = self.clip.map(|clip| (clip, self.time));
        if to != Some(Engine::Spine) && (spine_version.is_some() || reference.is_some()) {
            let (found, fix) = ("--spine-version or --reference", "leave them out");
            return Err(Problem::new(code::USAGE, "--to", found, "--to spine, for those", fix).into());
        }
        let engine = match to {
            Some(Engine::Web) => Some(tronie::Engine::Web),
            Some(Engine::Godot) => Some(tronie::Engine::Godot),
            Some(Engine::Spine) | None => None,
        };
        let spine = Spine { version: spine_version.unwrap_or_default(), reference_fps: reference };
        let spine = (to == Some(Engine::Spine)).then_some(spine);
        let is_named = |name: &String| !name.trim().is_empty() && !name.trim().eq_ignore_ascii_case("none");
        let clips = clips.map(|names| names.into_iter().filter(is_named).collect());
        let travel = if root_motion { Travel::RootMotion } else { Travel::InPlace };
        let report = Export {
            character,
            clips,
            travel,
            moment,
            spine,
            engine,
            look: self.look,
            png_textures,
            quantize,
            allowed_folders: folders.allowed,
        }
        .write(output)?;
        Ok(printer.done(&report, &report.warnings, || text(&report)))
    }
}

fn text(report: &ExportReport) -> String {
    let counts = [
        (report.triangles, "triangle"),
        (report.primitives, "primitive"),
        (report.morph_targets.len(), "morph target"),
        (report.expressions.len(), "expression"),
        (report.clips.len(), "clip"),
    ];
    let counted = |(count, noun)| format!(", {count} {noun}{}", if count == 1 { "" } else { "s" });
    let counts: String = counts.into_iter().filter(|(count, _)| *count > 0).map(counted).collect();
    let beside: String = report.beside.iter().map(|path| format!("\n{path}")).collect();
    format!("{}: {:.2} MB{counts}{beside}", report.output, report.bytes as f64 / 1e6)
}
