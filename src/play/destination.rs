//! Where a film goes, which its name decides.

use std::path::{Path, PathBuf, is_separator};

use serde::Serialize;
use tronie_report::{Problem, Result};

use crate::code;
use crate::folder::FolderDraft;
use crate::input::has_extension;
use crate::output::Target;

/// The timings' name in a folder of frames, and their extension beside a file.
pub(super) const TIMINGS: &str = "speech.json";
/// Whoever names one of these wants a file, and not a folder of that name.
const NOT_WRITTEN: [&str; 12] =
    ["avi", "avif", "jpeg", "jpg", "json", "m4v", "mkv", "mov", "mp4", "ogv", "webm", "webp"];

/// How a film is stored.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum FilmFormat {
    /// An animated GIF.
    Gif,
    /// An animated PNG.
    Apng,
    /// A folder of numbered PNG files.
    Frames,
}

impl FilmFormat {
    pub(super) fn of(path: &Path) -> Self {
        match () {
            () if path.to_string_lossy().ends_with(is_separator) => Self::Frames,
            () if has_extension(path, &["gif"]) => Self::Gif,
            () if has_extension(path, &["apng", "png"]) => Self::Apng,
            () => Self::Frames,
        }
    }
}

pub(super) enum Destination {
    File { film: Target, timings: Option<Target> },
    Folder(FolderDraft),
}

/// All of a film's names are as long as each other, so that they sort.
pub(super) fn frame_name(frame: usize, frames: usize) -> String {
    format!("frame_{frame:0digits$}.png", digits = (frames - 1).to_string().len().max(4))
}

fn is_of_film(name: &str) -> bool {
    let number = name.strip_prefix("frame_").and_then(|rest| rest.strip_suffix(".png"));
    name == TIMINGS || number.is_some_and(|number| number.len() >= 4 && number.bytes().all(|b| b.is_ascii_digit()))
}

impl Destination {
    pub fn new(path: &Path, speaks: bool, inputs: &[PathBuf]) -> Result<Self> {
        if FilmFormat::of(path) != FilmFormat::Frames {
            let film = Target::sparing(path, inputs)?;
            let timings = speaks.then(|| Target::sparing(&path.with_extension(TIMINGS), inputs)).transpose()?;
            return Ok(Self::File { film, timings });
        }
        if has_extension(path, &NOT_WRITTEN) && !path.to_string_lossy().ends_with(is_separator) && !path.is_dir() {
            let (found, required) = ("a format that is not written", "a .gif, an .apng or a folder");
            let fix = "write a folder of frames, and give those to a video encoder such as ffmpeg";
            return Err(Problem::new(code::USAGE, path.display(), found, required, fix).into());
        }
        FolderDraft::begin(path, is_of_film, inputs).map(Self::Folder)
    }
}
