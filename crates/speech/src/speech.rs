//! From sounds to what a mouth does.

use std::path::Path;

use serde::Serialize;
use tronie_report::Result;

use crate::network::{Listener, Odds, Sound};
use crate::{STEPS_PER_S, path, sound};

/// Nothing quieter is a voice: it is a few times the last bit of a 16-bit file.
const SILENT_DB: f32 = -85.0;
/// A sound this far under the loudest vowel nearby is a breath, an echo, or somebody else.
const BACKGROUND_DB: f32 = 35.0;
/// How far "nearby" reaches to each side, in seconds.
const NEARBY_S: usize = 2;
/// A vowel is wide open down to the first of these under the loudest nearby, and at its least by the second.
const OPENING_DB: [f32; 2] = [6.0, 26.0];
const LEAST_VOWEL: f32 = 0.45;
/// How far other consonants than m, b and p open the mouth.
const CONSONANT: f32 = 0.25;
/// One shape melts into the next over this many steps to each side.
const BLEND_STEPS: f64 = 4.0;
/// Lips take this many steps to meet, and to part.
const CLOSING_STEPS: f64 = 3.0;

/// A shape of the mouth.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub enum Mouth {
    /// As in "father".
    A,
    /// As in "see".
    I,
    /// As in "food".
    U,
    /// As in "bed".
    E,
    /// As in "more".
    O,
    /// The lips meet, for m, b or p.
    #[serde(rename = "closed")]
    Closed,
    /// Nothing is said, and the mouth is shut.
    #[serde(rename = "rest")]
    Rest,
}

/// A stretch of one shape. Consonants other than m, b and p take the shape of the vowel beside them.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Cue {
    /// From the start of the sound.
    pub start_s: f64,
    /// Where the next cue starts.
    pub end_s: f64,
    /// The shape.
    pub mouth: Mouth,
    /// How far it opens at most, from 0 to 1.
    pub open: f64,
}

/// The mouth at one moment.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Lips {
    /// The shape of the cue.
    pub mouth: Mouth,
    /// The weights of A, I, U, E and O, which add up to at most 1.
    pub vowels: [f32; 5],
}

#[derive(Clone, Copy, Debug)]
struct Step {
    mouth: Mouth,
    /// In hundredths.
    open: u8,
}

/// What a mouth does to say a sound. It takes 200 bytes for each second.
#[derive(Clone, Debug)]
pub struct Speech {
    steps: Vec<Step>,
    duration_s: f64,
}

impl Speech {
    /// Listens to a WAV, FLAC, Ogg Vorbis or MP3 file.
    ///
    /// # Errors
    /// If the file cannot be decoded, is empty, or is longer than [`LONGEST_S`](crate::LONGEST_S).
    pub fn read(file: impl AsRef<Path>) -> Result<Self> {
        let (mut listener, mut path, mut levels_db) = (Listener::new(), path::Path::default(), Vec::new());
        let mut note = |(odds, level_db): (Odds, f32)| {
            path.push(&odds);
            levels_db.push(level_db);
        };
        let duration_s =
            sound::spectra(file.as_ref(), |spectrum| listener.push(spectrum).into_iter().for_each(&mut note))?;
        listener.finish().for_each(note);
        Ok(Self { steps: steps(path.sounds(), &levels_db), duration_s })
    }

    /// The length of the sound.
    pub fn duration_s(&self) -> f64 {
        self.duration_s
    }

    /// No voice was heard.
    pub fn is_silent(&self) -> bool {
        self.steps.iter().all(|step| step.mouth == Mouth::Rest)
    }

    /// The shapes in order, with no gap from the start of the sound to its end.
    pub fn cues(&self) -> impl Iterator<Item = Cue> {
        let seconds = |steps: usize| steps as f64 / STEPS_PER_S as f64;
        self.steps.chunk_by(|a, b| a.mouth == b.mouth).scan(0, move |start, run| {
            let start_s = seconds(*start);
            *start += run.len();
            let end_s = if *start == self.steps.len() { self.duration_s } else { seconds(*start) };
            let open = f64::from(run.iter().map(|step| step.open).max().unwrap_or(0)) / 100.0;
            Some(Cue { start_s, end_s, mouth: run[0].mouth, open })
        })
    }

    /// The mouth in a picture that stands for `span_s` round a moment. Lips that meet at any time in that are shown
    /// shut, since an m, b or p is often shorter than a frame and is missed more than any vowel.
    pub fn lips(&self, time_s: f64, span_s: f64) -> Lips {
        let now = time_s * STEPS_PER_S as f64;
        let step = |index: f64| {
            let found = self.steps.get(index as usize).filter(|_| index >= 0.0);
            found.copied().unwrap_or(Step { mouth: Mouth::Rest, open: 0 })
        };
        // At a low frame rate that would shut half of all frames.
        let half_span = (span_s * STEPS_PER_S as f64 / 2.0).clamp(0.5, BLEND_STEPS);
        let (mut shape, mut open, mut total, mut parted) = ([0.0; 5], 0.0, 0.0, 1.0_f64);
        let reach = (BLEND_STEPS + CLOSING_STEPS) as i32;
        for index in (-reach..=reach).map(|offset| now.floor() + f64::from(offset)) {
            let (near, distance) = (step(index), (index + 0.5 - now).abs());
            let weight = (1.0 - distance / BLEND_STEPS).max(0.0);
            total += weight;
            open += weight * f64::from(near.open) / 100.0;
            match near.mouth {
                Mouth::Closed => parted = parted.min((distance - half_span).max(0.0) / CLOSING_STEPS),
                Mouth::Rest => {}
                vowel => shape[vowel as usize] += weight * weight,
            }
        }
        let scale = open / total * parted / shape.iter().sum::<f64>().max(1e-9);
        let mouth = if parted == 0.0 { Mouth::Closed } else { step(now).mouth };
        Lips { mouth, vowels: shape.map(|share| (share * scale) as f32) }
    }
}

/// The level of the loudest vowel near each second.
fn loudest_nearby_db(sounds: &[Sound], levels_db: &[f32]) -> Vec<f32> {
    let loudest = |(sounds, levels_db): (&[Sound], &[f32])| {
        let vowels = sounds.iter().zip(levels_db).filter(|(sound, _)| sound.is_vowel());
        vowels.map(|(_, level_db)| *level_db).fold(SILENT_DB, f32::max)
    };
    let each: Vec<_> = sounds.chunks(STEPS_PER_S).zip(levels_db.chunks(STEPS_PER_S)).map(loudest).collect();
    let near = |second: usize| each.iter().take(second + NEARBY_S + 1).skip(second.saturating_sub(NEARBY_S));
    (0..each.len()).map(|second| near(second).copied().fold(SILENT_DB, f32::max)).collect()
}

/// Silences each stretch of sound that has no vowel, or none loud enough to be the speaker's.
fn drop_background(sounds: &mut [Sound], is_loud: impl Fn(usize) -> bool) {
    let mut start = 0;
    for stretch in sounds.chunk_by_mut(|a, b| (*a == Sound::Quiet) == (*b == Sound::Quiet)) {
        let is_voice = |sound: &Sound| sound.is_vowel() || *sound == Sound::Bilabial;
        if !stretch.iter().zip(start..).any(|(sound, step)| is_voice(sound) && is_loud(step)) {
            stretch.fill(Sound::Quiet);
        }
        start += stretch.len();
    }
}

fn steps(mut sounds: Vec<Sound>, levels_db: &[f32]) -> Vec<Step> {
    let loudest_db = loudest_nearby_db(&sounds, levels_db);
    let under_db = |step: usize| loudest_db[step / STEPS_PER_S] - levels_db[step];
    let is_loud = |step: usize| levels_db[step] > SILENT_DB && under_db(step) < BACKGROUND_DB;
    drop_background(&mut sounds, is_loud);

    let vowel = |step: usize| [Mouth::A, Mouth::I, Mouth::U, Mouth::E, Mouth::O].get(*sounds.get(step)? as usize);
    let mut steps = Vec::with_capacity(sounds.len());
    for run in sounds.chunk_by(PartialEq::eq) {
        let (start, end) = (steps.len(), steps.len() + run.len());
        let (before, after) = (start.checked_sub(1).and_then(vowel), vowel(end));
        steps.extend((start..end).map(|step| {
            let (mouth, open) = match (run[0], vowel(step)) {
                (_, Some(vowel)) => {
                    let faded = ((under_db(step) - OPENING_DB[0]) / (OPENING_DB[1] - OPENING_DB[0])).clamp(0.0, 1.0);
                    (*vowel, 1.0 - faded * (1.0 - LEAST_VOWEL))
                }
                (Sound::Consonant, _) => {
                    let nearer = if step < start.midpoint(end) { before.or(after) } else { after.or(before) };
                    (*nearer.unwrap_or(&Mouth::I), CONSONANT)
                }
                (Sound::Bilabial, _) => (Mouth::Closed, 0.0),
                _ => (Mouth::Rest, 0.0),
            };
            Step { mouth, open: if is_loud(step) { (open * 100.0).round() as u8 } else { 0 } }
        }));
    }
    steps
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each sound lasts 0.1 s at its level.
    fn said(sounds: &[(Sound, f32)]) -> Speech {
        let (sounds, levels_db): (Vec<_>, Vec<_>) = sounds.iter().flat_map(|sound| [*sound; 10]).unzip();
        Speech { duration_s: sounds.len() as f64 / 100.0, steps: steps(sounds, &levels_db) }
    }

    #[test]
    fn a_consonant_takes_its_neighbours_shapes_and_dips_the_jaw() {
        let speech = said(&[(Sound::A, -20.0), (Sound::Consonant, -30.0), (Sound::O, -20.0)]);
        let cues: Vec<_> = speech.cues().map(|cue| (cue.mouth, cue.end_s)).collect();
        assert_eq!(cues, [(Mouth::A, 0.15), (Mouth::O, 0.3)]);
        let open = |time_s| speech.lips(time_s, 0.0).vowels.iter().sum::<f32>();
        assert!(open(0.05) > 0.99 && open(0.15) < 0.3);
    }

    #[test]
    fn a_far_quieter_voice_is_background() {
        let speech = said(&[(Sound::A, -10.0), (Sound::Quiet, -70.0), (Sound::E, -55.0)]);
        assert_eq!(speech.cues().map(|cue| cue.mouth).collect::<Vec<_>>(), [Mouth::A, Mouth::Rest]);
        assert!(!said(&[(Sound::E, -55.0)]).is_silent());
    }

    #[test]
    fn lips_that_meet_between_two_frames_are_shut_in_one() {
        let mut speech = said(&[(Sound::A, -10.0); 3]);
        speech.steps[12] = Step { mouth: Mouth::Closed, open: 0 };
        let shut = (0..5).filter(|frame| speech.lips(f64::from(*frame) / 15.0, 1.0 / 15.0).vowels == [0.0; 5]);
        assert_eq!(shut.collect::<Vec<_>>(), [2]);
    }
}
