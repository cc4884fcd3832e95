//! `tronie export`.

use std::path::PathBuf;
use std::process::ExitCode;

use clap::{Args, ValueEnum};
use tronie::{Export, ExportReport, Result, Spine, SpineVersion};

use crate::args::Folders;
use crate::print::Printer;
use crate::values::choice;

/// What a folder is written for.
#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Engine {
    /// A puppet, as skeleton.json with its atlas
    Spine,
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
    /// The version of Spine's runtime that will load it [default: 4.3]
    #[arg(long, requires = "to", value_parser = choice::<SpineVersion>())]
    spine_version: Option<SpineVersion>,
    /// Also write reference.json, with each vertex where Tronie's player puts it, to test a runtime against
    #[arg(long, requires = "to", value_name = "FPS")]
    reference: Option<f32>,
    /// Turn WebP and KTX2 textures into PNGs, which are larger but which every engine reads
    #[arg(long)]
    png_textures: bool,
    #[command(flatten)]
    folders: Folders,
}

impl ExportArgs {
    pub fn run(self, printer: Printer) -> Result<ExitCode> {
        let Self { character, output, to, spine_version, reference, png_textures, folders } = self;
        let spine = Spine { version: spine_version.unwrap_or_default(), reference_fps: reference };
        let spine = (to == Some(Engine::Spine)).then_some(spine);
        let report = Export { character, spine, png_textures, allowed_folders: folders.allowed }.write(output)?;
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
