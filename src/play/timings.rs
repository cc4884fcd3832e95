//! The timings of speech as JSON, for an engine that moves the mouth itself.

use std::path::Path;

use serde::{Serialize, Serializer};
use tronie_report::{Problem, Result};
use tronie_speech::{Mouth, Speech};

use super::timeline::Timeline;
use crate::code;
use crate::folder::{SIGNATURE, write_json};
use crate::output::{Draft, Target};

/// A list that is written as it is made.
struct Streamed<F>(F);

impl<F: Fn() -> I, I: Iterator<Item: Serialize>> Serialize for Streamed<F> {
    fn serialize<S: Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0())
    }
}

#[derive(Serialize)]
struct Timings<C, F> {
    app: &'static str,
    duration_s: f64,
    fps: f64,
    cues: C,
    frames: F,
}

#[derive(Serialize)]
#[serde(rename_all = "UPPERCASE")]
struct Weights {
    a: f64,
    i: f64,
    u: f64,
    e: f64,
    o: f64,
}

#[derive(Serialize)]
struct FrameRow {
    time_s: f64,
    mouth: Mouth,
    weights: Weights,
}

fn rounded(number: impl Into<f64>) -> f64 {
    (number.into() * 1e4).round() / 1e4
}

pub(super) fn timings(speech: &Speech, timeline: Timeline) -> impl Serialize {
    let row = move |frame| {
        let time_s = timeline.time_s(frame);
        let lips = speech.lips(time_s, timeline.frame_s);
        let [a, i, u, e, o] = lips.vowels.map(rounded);
        FrameRow { time_s: rounded(time_s), mouth: lips.mouth, weights: Weights { a, i, u, e, o } }
    };
    Timings {
        app: SIGNATURE,
        duration_s: speech.duration_s(),
        fps: timeline.fps(),
        cues: Streamed(|| speech.cues()),
        frames: Streamed(move || (0..timeline.frames).map(row)),
    }
}

/// The timings as a file of their own.
pub(super) fn draft_timings(speech: &Speech, timeline: Timeline, target: &Target) -> Result<Draft> {
    let (file, draft) = target.begin()?;
    write_json(file, &timings(speech, timeline)).map_err(|cause| target.unwritable(cause))?;
    Ok(draft)
}

/// A warning, if the sound has no voice in it.
pub(super) fn unheard(speech: &Speech, sound: &Path) -> Option<Problem> {
    let fix = "check that it is the right file";
    speech.is_silent().then(|| Problem::new(code::SPEECH_UNHEARD, sound.display(), "no voice", "speech", fix))
}
