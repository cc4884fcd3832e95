//! `tronie play`.

use std::path::PathBuf;
use std::process::ExitCode;

use clap::Args;
use tronie::{Acting, Beat, Overlay, Play, PlayReport, Result, hex_color};

use crate::args::View;
use crate::print::Printer;
use crate::values::choice;

/// The flags of a living face.
#[derive(Args)]
pub struct FaceArgs {
    /// From this moment on, play this expression; may be repeated, as in --at 1=surprised --at 2.5=joy
    #[arg(long, value_name = "S=NAME|RECIPE")]
    at: Vec<Beat>,
    /// Chooses the moments of blinks and glances
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// No blinks and no glances
    #[arg(long, conflicts_with = "seed")]
    still_eyes: bool,
}

impl FaceArgs {
    pub fn acting(self, view: &View) -> Acting {
        Acting { expression: view.expression.clone(), beats: self.at, seed: (!self.still_eyes).then_some(self.seed) }
    }
}

#[derive(Args)]
#[command(mut_arg("size", |size| size.help("In pixels [default: 720x720]")))]
#[command(mut_arg("time", |time| time.help("Where in the clip to start, in seconds")))]
pub struct PlayArgs {
    /// The character to play
    character: PathBuf,
    /// A .gif, an .apng, or a folder for numbered frames
    #[arg(short, long, value_name = "FILE|DIR")]
    output: PathBuf,
    /// A clip that `inspect` lists, such as idle or walk, or a file [default: none, so only the face moves]
    #[arg(long, value_name = "NAME|FILE")]
    clip: Option<String>,
    /// Move the mouth to this WAV, FLAC, Ogg or MP3 file, and write its timings as JSON too
    #[arg(long, value_name = "SOUND")]
    say: Option<PathBuf>,
    /// Frames in a second
    #[arg(long, value_name = "N", default_value_t = 30.0, allow_negative_numbers = true)]
    fps: f32,
    /// In seconds [default: as long as the speech, or else the clip, or else 4]
    #[arg(long, value_name = "S", allow_negative_numbers = true)]
    duration: Option<f32>,
    /// Take the camera once round the character
    #[arg(long)]
    turntable: bool,
    /// The colour behind the character: #rrggbb, white, black or none
    #[arg(long, visible_alias = "background", value_name = "COLOR", default_value = "none", value_parser = ground)]
    ground: Ground,
    /// Draw these over a puppet
    #[arg(long, value_name = "A,B", value_delimiter = ',', value_parser = choice::<Overlay>(), ignore_case = true)]
    overlay: Vec<Overlay>,
    #[command(flatten)]
    face: FaceArgs,
    #[command(flatten)]
    view: View,
}

#[derive(Clone)]
struct Ground(Option<[u8; 3]>);

fn ground(typed: &str) -> std::result::Result<Ground, String> {
    Ok(Ground(match typed.trim().to_lowercase().as_str() {
        "none" | "transparent" => None,
        "white" => Some([255; 3]),
        "black" => Some([0; 3]),
        hex => Some(hex_color(hex).ok_or("give a colour such as #203040, or white, black or none")?),
    }))
}

impl PlayArgs {
    pub fn run(self, printer: Printer) -> Result<ExitCode> {
        let stock = Play::new(self.character);
        let job = Play {
            clip: self.clip,
            travel: self.view.travel(),
            acting: self.face.acting(&self.view),
            say: self.say,
            shot: self.view.shot([stock.shot.width, stock.shot.height]),
            fps: self.fps,
            duration_s: self.duration,
            turntable: self.turntable,
            ground: self.ground.0,
            overlays: self.overlay,
            wind: self.view.wind,
            allowed_folders: self.view.allowed_folders(),
            device: crate::device(self.view.studio.gpu)?,
            ..stock
        };
        let report = crate::with_progress("frames", |progress| job.write_with_progress(&self.output, progress))?;
        Ok(printer.done(&report, &report.warnings, || text(&report)))
    }
}

fn text(PlayReport { output, width, height, frames, duration_s, timings, .. }: &PlayReport) -> String {
    let timings = timings.as_ref().map(|file| format!(", timings in {file}")).unwrap_or_default();
    format!("{output}: {width}x{height}, {frames} frames, {duration_s:.2} s{timings}")
}
