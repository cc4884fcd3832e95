//! `tronie armory`.

use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use clap::Args;
use signal_hook::consts::{SIGINT, SIGTERM};
use tronie::{Armory, Change, Result};

use crate::args::Folders;
use crate::print::Printer;

#[derive(Args)]
pub struct ArmoryArgs {
    /// Characters, or folders of them [default: the stock cast]
    #[arg(value_name = "CHARACTER|DIR")]
    characters: Vec<PathBuf>,
    /// The port on this machine; 0 takes any that is free
    #[arg(long, value_name = "P", default_value_t = Armory::PORT)]
    port: u16,
    /// Draw on a GPU, in a build with the feature `gpu`
    #[arg(long)]
    gpu: bool,
    #[command(flatten)]
    folders: Folders,
}

impl ArmoryArgs {
    pub fn run(self, printer: Printer) -> Result<ExitCode> {
        let device = crate::device(self.gpu)?;
        let armory = Armory::open(&self.characters, self.port, &self.folders.allowed)?.on(&device);
        let stop = Arc::new(AtomicBool::new(false));
        for signal in [SIGINT, SIGTERM] {
            signal_hook::flag::register(signal, stop.clone()).expect("these signals can be caught");
        }
        let (url, characters) = (armory.url(), armory.characters());
        let mut report = serde_json::json!({ "url": url, "characters": characters });
        device.gpu_name().into_iter().for_each(|name| report["gpu"] = name.into());
        let status = printer.done(&report, &[], || format!("The armory is at {url}\nCtrl+C stops it."));
        for file in armory.serve(&stop)? {
            let lines =
                file.unsaved().into_iter().map(|Change { key, value }| format!("\n  {} = {value}", key.join(".")));
            printer.aside(&format!("Not saved to {}:{}", file.path().display(), String::from_iter(lines)));
        }
        Ok(status)
    }
}
