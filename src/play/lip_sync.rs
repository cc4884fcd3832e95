//! The timings of speech with no film, for a game or a page that moves the mouth itself.

use std::path::{Path, PathBuf};

use serde::Serialize;
use tronie_report::{Problem, Result};
use tronie_speech::Speech;

use super::destination::TIMINGS;
use super::timeline::Timeline;
use super::timings::{draft_timings, unheard};
use crate::limits::{self, outside};
use crate::output::{Draft, Target};
use crate::problems::Problems;

/// The job of `tronie speech`.
#[derive(Clone, Debug)]
pub struct LipSync {
    /// A WAV, FLAC, Ogg Vorbis or MP3 file.
    pub sound: PathBuf,
    /// Rows of weights in a second.
    pub fps: f32,
}

/// What [`LipSync::write`] wrote.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct LipSyncReport {
    /// The file.
    pub output: String,
    /// The length of the sound.
    pub duration_s: f64,
    /// How many shapes the mouth takes in turn.
    pub cues: usize,
    /// That no voice was heard, if none was.
    pub warnings: Vec<Problem>,
}

impl LipSync {
    /// The usual place of the timings: `line.speech.json` for `line.wav`.
    pub fn beside(&self) -> PathBuf {
        self.sound.with_extension(TIMINGS)
    }

    /// Writes the JSON that [`Play`](super::Play) writes beside a film of this sound.
    ///
    /// # Errors
    /// Every problem with the rate, the sound and the output. Nothing is written then.
    pub fn write(&self, path: impl AsRef<Path>) -> Result<LipSyncReport> {
        let (path, inputs) = (path.as_ref(), std::slice::from_ref(&self.sound));
        let mut problems = Problems::default();
        problems.add(outside("--fps", self.fps, limits::FPS));
        let speech = problems.keep(Speech::read(&self.sound));
        let target = problems.keep(Target::sparing(path, inputs));
        let (speech, target) = problems.or(speech.zip(target))?;

        let timeline = Timeline::covering(speech.duration_s(), self.fps.into());
        Draft::publish_all(vec![draft_timings(&speech, timeline, &target)?], inputs)?;
        Ok(LipSyncReport {
            output: path.display().to_string(),
            duration_s: speech.duration_s(),
            cues: speech.cues().count(),
            warnings: unheard(&speech, &self.sound).into_iter().collect(),
        })
    }
}
