//! `tronie compare`.

use std::path::PathBuf;
use std::process::ExitCode;

use clap::Args;
use tronie::{BoneChange, Comparison, Result};

use crate::args::Folders;
use crate::print::Printer;
use crate::text::{list, table};

#[derive(Args)]
pub struct CompareArgs {
    /// The rig to measure from
    #[arg(value_name = "CHARACTER")]
    first: PathBuf,
    /// The rig to measure to
    #[arg(value_name = "CHARACTER")]
    second: PathBuf,
    #[command(flatten)]
    folders: Folders,
}

impl CompareArgs {
    pub fn run(self, printer: Printer) -> Result<ExitCode> {
        let comparison = tronie::compare(self.first, self.second, &self.folders.allowed)?;
        Ok(printer.done(&comparison, &[], || text(&comparison)))
    }
}

fn text(Comparison { bones, unit, only_in_first, only_in_second, .. }: &Comparison) -> String {
    let row = |BoneChange { name, parents, origin, tip, length, direction, .. }: &BoneChange| {
        let [from, to] = parents.each_ref().map(|parent| parent.as_deref().unwrap_or("none"));
        let parent = if from == to { String::new() } else { format!("{from} to {to}") };
        [
            name.clone(),
            format!("{origin:>9.1}"),
            format!("{tip:>6.1}"),
            format!("{length:>+9.1}"),
            format!("{direction:>8.1}°"),
            parent,
        ]
    };
    let rows: Vec<_> = bones.iter().filter(|bone| bone.changed).map(row).collect();
    let mut parts = vec![format!("{} of the {} bones that they share differ", rows.len(), bones.len())];
    let headings = [
        "bone".into(),
        format!("origin {unit}"),
        format!("tip {unit}"),
        format!("length {unit}"),
        "direction".into(),
        "parent".into(),
    ];
    parts.extend((!rows.is_empty()).then(|| table([headings].into_iter().chain(rows))));
    let lone = [("only in the first", only_in_first), ("only in the second", only_in_second)];
    parts.extend(lone.into_iter().filter(|(_, names)| !names.is_empty()).map(|(heading, names)| list(heading, names)));
    parts.join("\n\n")
}
