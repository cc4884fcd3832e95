//! `tronie export`.

use std::path::PathBuf;
use std::process::ExitCode;

use clap::Args;
use tronie::{Export, ExportReport, Result};

use crate::args::Folders;
use crate::print::Printer;

#[derive(Args)]
pub struct ExportArgs {
    /// The character to export
    character: PathBuf,
    /// The file to write: .vrm for VRM 1.0, or .glb for any engine
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// Turn WebP and KTX2 textures into PNGs, which are larger but which every engine reads
    #[arg(long)]
    png_textures: bool,
    #[command(flatten)]
    folders: Folders,
}

impl ExportArgs {
    pub fn run(self, printer: Printer) -> Result<ExitCode> {
        let Self { character, output, png_textures, folders } = self;
        let report = Export { character, png_textures, allowed_folders: folders.allowed }.write(output)?;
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
    format!("{}: {:.2} MB{counts}", report.output, report.bytes as f64 / 1e6)
}
