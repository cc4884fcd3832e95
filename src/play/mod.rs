//! A character in motion, as a GIF, an animated PNG or numbered frames.
//!
//! A [`Take`] gives any frame by its number, and a [`Reel`] draws them on all threads and streams them to a file.

mod apng_file;
pub(crate) mod area;
mod destination;
pub(crate) mod face;
mod film;
mod gif_file;
mod lip_sync;
pub(crate) mod palette;
pub(crate) mod reel;
pub(crate) mod take;
pub(crate) mod timeline;
mod timings;

use std::path::{Path, PathBuf};

use serde::Serialize;
use tronie_figure::Shot;
use tronie_look::Device;
use tronie_report::{Problem, Result};
use tronie_speech::Speech;

pub use destination::FilmFormat;
use destination::{Destination, TIMINGS, frame_name};
pub use face::{Acting, Beat};
use film::Film;
pub use lip_sync::{LipSync, LipSyncReport};
pub use palette::hex_color;
use reel::Reel;
use take::Take;
use timeline::Timeline;
use timings::{draft_timings, timings, unheard};

use crate::limits::{self, outside};
use crate::output::Draft;
use crate::problems::Problems;
use crate::{Character, Overlay, Performance, Travel, code, drawing};

/// The length of a film that has nothing to go by, and the least of one turn of a turntable.
const PLAIN_LENGTH_S: f64 = 4.0;
/// The last timed expression is held for this long.
const LAST_BEAT_S: f64 = 1.5;

/// The job of `tronie play`: from a character's name to a film.
#[derive(Clone, Debug)]
pub struct Play {
    /// A character file, a model or a stock name.
    pub character: PathBuf,
    /// A clip's name or file. With none the body stands still.
    pub clip: Option<String>,
    /// Whether the character goes where the clip takes it.
    pub travel: Travel,
    /// What the face does.
    pub acting: Acting,
    /// A sound file for the mouth to say.
    pub say: Option<PathBuf>,
    /// The camera, light, look and size. Its time is where in the clip the film starts.
    pub shot: Shot,
    /// Frames in a second.
    pub fps: f32,
    /// None is as long as the speech, or else the clip.
    pub duration_s: Option<f32>,
    /// The camera goes once round the character.
    pub turntable: bool,
    /// The sRGB colour behind the character. None is transparent.
    pub ground: Option<[u8; 3]>,
    /// What is drawn over a puppet.
    pub overlays: Vec<Overlay>,
    /// The wind that a puppet stands in, in metres a second toward the right. With no clip, it plays its idle.
    pub wind: Option<f32>,
    /// Folders outside its own from which a model may read.
    pub allowed_folders: Vec<PathBuf>,
    /// What it is drawn on.
    pub device: Device,
}

/// What [`Play::write`] wrote.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct PlayReport {
    /// The file or the folder.
    pub output: String,
    /// Which of them.
    pub format: FilmFormat,
    /// In pixels.
    pub width: u32,
    /// In pixels.
    pub height: u32,
    /// How many there are.
    pub frames: usize,
    /// It is a little off the rate that was asked for if that does not divide a loop.
    pub fps: f64,
    /// Of the whole film.
    pub duration_s: f64,
    /// The JSON file of the speech's timings.
    pub timings: Option<String>,
    /// What could not be acted or heard.
    pub warnings: Vec<Problem>,
    /// The adapter, if it was drawn on a GPU.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub gpu: Option<String>,
}

impl Play {
    /// A square film of 720 pixels at 30 frames a second, in which the character stands and blinks.
    pub fn new(character: impl Into<PathBuf>) -> Self {
        Self {
            character: character.into(),
            clip: None,
            travel: Travel::InPlace,
            acting: Acting::default(),
            say: None,
            shot: Shot { width: 720, height: 720, ..Shot::default() },
            fps: 30.0,
            duration_s: None,
            turntable: false,
            ground: None,
            overlays: Vec::new(),
            wind: None,
            allowed_folders: Vec::new(),
            device: Device::default(),
        }
    }

    fn check(&self, format: FilmFormat) -> Problems {
        let mut problems = Problems::default();
        problems.keep(drawing::check(&self.shot, 1));
        problems.keep(self.acting.check());
        problems.add(self.duration_s.and_then(|duration_s| outside("--duration", duration_s, limits::FILM_S)));
        problems.add(outside("--fps", self.fps, limits::FPS).or_else(|| {
            (format == FilmFormat::Gif && f64::from(self.fps) > gif_file::MOST_FPS).then(|| {
                let required =
                    format!("at most {} in a GIF, since browsers play faster ones slowly", gif_file::MOST_FPS);
                Problem::new(code::USAGE, "--fps", self.fps, required, "lower it, or write an .apng")
            })
        }));
        problems
    }

    /// The frames, and whether their end joins their start.
    fn timeline(&self, performance: &Performance, speech: Option<&Speech>, last_beat_s: f64) -> (Timeline, bool) {
        let (fps, clip_s) = (f64::from(self.fps), f64::from(performance.duration_s()));
        let repeats = performance.loops() || clip_s == 0.0;
        let beats_s = if last_beat_s > 0.0 { last_beat_s + LAST_BEAT_S } else { 0.0 };
        let once_s = if repeats { 0.0 } else { clip_s - f64::from(self.shot.time_s) };
        let is_plain = self.turntable || (clip_s == 0.0 && beats_s == 0.0);
        let least_s = beats_s.max(if is_plain { PLAIN_LENGTH_S } else { 0.0 });
        match (self.duration_s, speech) {
            (Some(duration_s), _) => (Timeline::covering(duration_s.into(), fps), false),
            (_, Some(speech)) => (Timeline::covering(speech.duration_s().max(once_s).max(beats_s), fps), false),
            _ if repeats && clip_s > 0.0 => {
                (Timeline::dividing((least_s / clip_s).ceil().max(1.0) * clip_s, fps), true)
            }
            _ => (Timeline::covering(least_s.max(once_s), fps), repeats),
        }
    }

    /// Plays it to a `.gif`, to an `.apng` or `.png`, or under any other name to a folder of frames.
    ///
    /// # Errors
    /// Every problem with the settings, the inputs and the output. Nothing is written then.
    pub fn write(&self, path: impl AsRef<Path>) -> Result<PlayReport> {
        self.write_with_progress(path, &|_, _| {})
    }

    /// Like [`Play::write`], and tells `progress` how many frames are done, of how many, from any thread.
    ///
    /// # Errors
    /// Every problem with the settings, the inputs and the output. Nothing is written then.
    pub fn write_with_progress(
        &self,
        path: impl AsRef<Path>,
        progress: &(dyn Fn(usize, usize) + Sync),
    ) -> Result<PlayReport> {
        let (path, format) = (path.as_ref(), FilmFormat::of(path.as_ref()));
        let mut problems = self.check(format);
        let (character, speech) = rayon::join(
            || {
                Character::open_allowing(&self.character, &self.allowed_folders)?
                    .with_overlays(&self.overlays)?
                    .with_wind(self.wind)
            },
            || self.say.as_ref().map(Speech::read).transpose(),
        );
        let (character, speech) = (problems.keep(character), problems.keep(speech).flatten());
        let script = character.as_ref().and_then(|character| problems.keep(self.acting.script(character)));
        let clip = crate::puppet::clip_in_wind(self.clip.as_deref(), self.wind);
        let perform = |character| self.acting.perform(character, clip, self.travel);
        let performance = character.as_ref().and_then(|character| problems.keep(perform(character)));
        let own_files = character.iter().flat_map(Character::files).cloned();
        let inputs: Vec<_> =
            own_files.chain(self.say.clone()).chain(performance.iter().flat_map(Performance::files).cloned()).collect();
        let destination = problems.keep(Destination::new(path, self.say.is_some(), &inputs));
        let ((script, mut performance), destination) = problems.or(script.zip(performance).zip(destination))?;

        let speech = speech.as_ref();
        if speech.is_some() {
            performance.mute_face();
        }
        performance.prepare(&self.shot)?;
        let (timeline, loops) = self.timeline(&performance, speech, script.last_beat_s());
        timeline.check()?;
        let take = Take { performance: &performance, timeline, life: script.life(timeline, loops), speech };
        let Self { shot, turntable, ground, .. } = *self;
        let film = Film { take, shot, turntable, ground, progress, done: 0.into() };
        let timings = record(&film, &self.device, format, destination, &inputs)?;

        let mut warnings = Problems::default();
        warnings.add(script.warnings.into_iter().chain(performance.warnings().iter().cloned()));
        warnings.add(performance.character().unturned([shot]));
        warnings.add(speech.zip(self.say.as_deref()).and_then(|(speech, sound)| unheard(speech, sound)));
        warnings.add(self.acting.beats.iter().filter(|beat| f64::from(beat.time_s) >= timeline.length_s()).map(
            |beat| {
                let found = format!("{} s, which is past the end", beat.time_s);
                Problem::new(code::USAGE, "--at", found, "a time within the film", "give a longer --duration")
            },
        ));
        Ok(PlayReport {
            output: path.display().to_string(),
            format,
            width: shot.width,
            height: shot.height,
            frames: timeline.frames,
            fps: timeline.fps(),
            duration_s: timeline.length_s(),
            timings,
            warnings: warnings.into_vec(),
            gpu: self.device.gpu_name().map(str::to_owned),
        })
    }
}

/// Writes the film, and gives the place of its speech's timings.
fn record(
    film: &Film,
    device: &Device,
    format: FilmFormat,
    destination: Destination,
    inputs: &[PathBuf],
) -> Result<Option<String>> {
    let Take { timeline, speech, .. } = film.take;
    let (reel, timings) =
        (&mut Reel::new(film.size().iter().product(), device), speech.map(|speech| timings(speech, timeline)));
    match destination {
        Destination::Folder(folder) => {
            let add = |easel: &mut _, frame| {
                folder.add_picture(&frame_name(frame, timeline.frames), &film.shoot(easel, frame)?)
            };
            reel.run(timeline.frames, add, |_| Ok(()))?;
            timings.iter().try_for_each(|timings| folder.add_json(TIMINGS, timings))?;
            let place = timings.map(|_| folder.place(TIMINGS));
            folder.publish().map(|()| place)
        }
        Destination::File { film: target, timings: beside } => {
            let draft = if format == FilmFormat::Gif { gif_file::draft } else { apng_file::draft };
            let mut drafts = vec![draft(film, reel, &target)?];
            if let Some((target, speech)) = beside.as_ref().zip(speech) {
                drafts.push(draft_timings(speech, timeline, target)?);
            }
            Draft::publish_all(drafts, inputs).map(|()| beside.map(|target| target.named.display().to_string()))
        }
    }
}
