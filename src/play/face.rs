//! The living face, played by a character.

use std::str::FromStr;

use tronie_motion::Recipe;
use tronie_motion::life::{Feeling, Life};
use tronie_report::{Problem, Refusal, Result, plain_name};

use super::timeline::Timeline;
use crate::limits::{self, outside};
use crate::{Character, Performance, Travel, code};

/// An expression that starts at a moment and holds until the next.
#[derive(Clone, Debug, PartialEq)]
pub struct Beat {
    /// From the start of the film.
    pub time_s: f32,
    /// A name or a recipe.
    pub expression: String,
}

/// Reads `SECONDS=EXPRESSION`.
impl FromStr for Beat {
    type Err = String;

    fn from_str(typed: &str) -> std::result::Result<Self, String> {
        let parts = typed.split_once(['=', '＝']).and_then(|(time, expression)| {
            let time_s = time.trim().trim_end_matches('s').trim_end().parse().ok()?;
            Some(Self { time_s, expression: expression.trim().to_owned() })
        });
        parts.ok_or_else(|| "give a time in seconds and an expression, such as 1.5=joy".to_owned())
    }
}

/// What a face does, whatever the body does.
#[derive(Clone, Debug)]
pub struct Acting {
    /// The name or the recipe that it starts with.
    pub expression: String,
    /// The expressions that follow, in any order.
    pub beats: Vec<Beat>,
    /// Chooses the moments of blinks and glances. None keeps the eyes still.
    pub seed: Option<u64>,
}

impl Default for Acting {
    fn default() -> Self {
        Self { expression: "neutral".into(), beats: Vec::new(), seed: Some(0) }
    }
}

/// An [`Acting`] whose names a character knows.
pub(crate) struct Script {
    feelings: Vec<Feeling>,
    seed: Option<u64>,
    /// The terms that the character cannot act.
    pub warnings: Vec<Problem>,
}

impl Acting {
    pub(crate) fn check(&self) -> Result<()> {
        let count = self.beats.len();
        let many = (count > limits::BEATS).then(|| {
            Problem::new(code::TOO_LARGE, "--at", count, format!("at most {}", limits::BEATS), "split the film")
        });
        let times = self.beats.iter().filter_map(|beat| outside("--at", beat.time_s, limits::TIME_S));
        Refusal::unless_empty(many.into_iter().chain(times).collect())
    }

    /// A clip's own expressions show only on a face that is given nothing else to do.
    pub(crate) fn perform<'a>(
        &self,
        character: &'a Character,
        clip: Option<&str>,
        travel: Travel,
    ) -> Result<Performance<'a>> {
        let mut performance = character.perform(clip, travel)?;
        if plain_name(&self.expression) != "neutral" || !self.beats.is_empty() {
            performance.mute_face();
        }
        Ok(performance)
    }

    pub(crate) fn script(&self, character: &Character) -> Result<Script> {
        let beats = self.beats.iter().take(limits::BEATS).map(|beat| (beat.time_s, &beat.expression));
        let read = |(start_s, text): (f32, &String)| {
            let expression = character.expression(text)?;
            let feeling =
                Feeling { start_s: start_s.into(), recipe: Recipe::parse(text)?, controls: expression.controls };
            Ok((feeling, expression.missing))
        };
        let all = Refusal::gather([(0.0, &self.expression)].into_iter().chain(beats).map(read))?;
        let (mut feelings, warnings): (Vec<_>, Vec<_>) = all.into_iter().unzip();
        feelings.sort_by(|a, b| a.start_s.total_cmp(&b.start_s));
        Ok(Script { feelings, seed: self.seed, warnings: warnings.concat() })
    }
}

impl Script {
    /// When the last expression starts.
    pub fn last_beat_s(&self) -> f64 {
        self.feelings.last().map_or(0.0, |feeling| feeling.start_s)
    }

    pub fn life(&self, timeline: Timeline, loops: bool) -> Life {
        let (length_s, frame_s) = (timeline.length_s(), timeline.frame_s);
        Life { seed: self.seed, length_s, frame_s, feelings: self.feelings.clone(), loops }
    }
}
