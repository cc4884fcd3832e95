//! `tronie speech`.

use std::path::PathBuf;
use std::process::ExitCode;

use clap::Args;
use tronie::{LipSync, LipSyncReport, Result};

use crate::print::Printer;

#[derive(Args)]
pub struct SpeechArgs {
    /// A WAV, FLAC, Ogg or MP3 file
    sound: PathBuf,
    /// The JSON file to write [default: NAME.speech.json, beside the sound]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Rows of weights in a second
    #[arg(long, value_name = "N", default_value_t = 30.0, allow_negative_numbers = true)]
    fps: f32,
}

impl SpeechArgs {
    pub fn run(self, printer: Printer) -> Result<ExitCode> {
        let job = LipSync { sound: self.sound, fps: self.fps };
        let report = job.write(self.output.unwrap_or_else(|| job.beside()))?;
        let LipSyncReport { output, duration_s, cues, warnings, .. } = &report;
        Ok(printer.done(&report, warnings, || format!("{output}: {cues} cues, {duration_s:.2} s")))
    }
}
