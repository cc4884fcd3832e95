//! `tronie rig`, and a puppet's tables.

use std::path::PathBuf;
use std::process::ExitCode;

use clap::Args;
use tronie::{PuppetDetails, Result, RigReport, Rigging};

use crate::print::Printer;
use crate::text::{self, list, table};

#[derive(Args)]
pub struct RigArgs {
    /// A PSD or PSB file, or a folder of layers
    layers: PathBuf,
    /// The folder to write; edits to a character.toml that is there are kept
    #[arg(short, long, value_name = "DIR")]
    output: PathBuf,
    /// The picture that the layers were made from
    #[arg(long, value_name = "FILE")]
    painting: Option<PathBuf>,
    /// The layers of a second run, on a crop of the head
    #[arg(long, value_name = "LAYERS")]
    head: Option<PathBuf>,
    /// Joints in the painting, as OpenPose JSON
    #[arg(long, value_name = "FILE")]
    keypoints: Option<PathBuf>,
    /// Which of several people in the keypoints it is, from 1
    #[arg(long, value_name = "N")]
    person: Option<usize>,
}

impl RigArgs {
    pub fn run(self, printer: Printer) -> Result<ExitCode> {
        let Self { layers, output, painting, head, keypoints, person } = self;
        let report = Rigging { layers, painting, head, keypoints, person }.write(output)?;
        let RigReport { output, puppet, checks, warnings, .. } = &report;
        Ok(printer.judged(report.ok(), &report, warnings, || {
            format!("{}\n{output}: {}", text::checks(checks), summary(puppet))
        }))
    }
}

pub fn summary(PuppetDetails { parts, bones, triangles, size: [width, height], .. }: &PuppetDetails) -> String {
    format!("{width}x{height} px, {} parts, {} bones, {triangles} triangles", parts.len(), bones.len())
}

/// Its parts, bones and clips.
pub fn tables(PuppetDetails { parts, bones, clips, .. }: &PuppetDetails) -> [String; 3] {
    let part_rows = parts.iter().map(|part| {
        let role = format!("{}{}", part.role, if part.shown { "" } else { " (hidden)" });
        let [visible, hidden, painted, triangles] =
            [part.visible, part.hidden, part.from_painting, part.triangles].map(|n| format!("{n:>9}"));
        [part.name.clone(), role, visible, hidden, painted, triangles, part.bones.join(" ")]
    });
    let part_headings =
        ["name", "role", "  visible", "   hidden", "  painted", "triangles", "bones"].map(str::to_owned);
    let bone_rows = bones.iter().map(|bone| {
        let [at, tip] = [bone.at, bone.tip].map(|[x, y]| format!("{x:.0},{y:.0}"));
        [bone.name.clone(), bone.parent.clone().unwrap_or_default(), at, tip, bone.basis.about().to_owned()]
    });
    let bone_headings = ["name", "parent", "at", "tip", "basis"].map(str::to_owned);
    [
        format!("parts ({}), from back to front\n{}", parts.len(), table([part_headings].into_iter().chain(part_rows))),
        format!("bones ({})\n{}", bones.len(), table([bone_headings].into_iter().chain(bone_rows))),
        list("clips", &clips.iter().map(|clip| &clip.name).collect::<Vec<_>>()),
    ]
}
