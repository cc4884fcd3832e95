//! Sprite sheets: clips from several directions, packed into atlases with the JSON that engines read.

mod atlas;
mod cel;
mod data;
mod names;
mod pack;
mod pixel;
mod run;

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use serde::Serialize;
use tronie_figure::Shot;
use tronie_look::{Device, Pass};
use tronie_report::{Problem, Refusal, Result};

use atlas::Atlas;
pub use atlas::PageReport;
pub use data::Animation;
use data::Shared;
use names::Names;
use pixel::Paints;
pub use pixel::PixelPalette;
use run::{Run, View};

use crate::folder::FolderDraft;
use crate::limits::{self, miscounted, outside};
use crate::play::palette::Rgb;
use crate::play::take::Take;
use crate::play::timeline::Timeline;
use crate::problems::Problems;
use crate::{Acting, Character, Performance, Travel, code, drawing};

/// Frames a second. Pixel art that moves by less than a pixel at a time only crawls.
const SMOOTH_FPS: f32 = 30.0;
const PIXEL_FPS: f32 = 12.0;

/// The job of `tronie sprites`: from a character's name to atlases in a folder.
#[derive(Clone, Debug)]
pub struct Sprites {
    /// A character file, a model or a stock name.
    pub character: PathBuf,
    /// Names or files. None means all of the character's clips.
    pub clips: Vec<String>,
    /// How many equal steps the camera takes round the character, from the shot's yaw.
    pub directions: u32,
    /// Whether the character goes where a clip takes it.
    pub travel: Travel,
    /// What the face does in each clip.
    pub acting: Acting,
    /// The camera, light and look, and the size of a frame before it is trimmed.
    pub shot: Shot,
    /// Frames in a second. None is 30, or 12 for pixel art.
    pub fps: Option<f32>,
    /// Frames in each clip, in place of a rate.
    pub frames: Option<u32>,
    /// Also write normal maps.
    pub normals: bool,
    /// Draw pixel art in these colours.
    pub pixel_art: Option<PixelPalette>,
    /// Cut each frame down to what shows.
    pub trim: bool,
    /// Clear pixels round each frame.
    pub padding: u32,
    /// The longest side of a page, in pixels.
    pub page_side: u32,
    /// The wind that a puppet stands in, in metres a second toward the right.
    pub wind: Option<f32>,
    /// Folders outside its own from which a model may read.
    pub allowed_folders: Vec<PathBuf>,
    /// What it is drawn on.
    pub device: Device,
}

/// What [`Sprites::write`] wrote.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct SpritesReport {
    /// The folder.
    pub output: String,
    /// Of a frame before it is trimmed, in pixels.
    pub width: u32,
    /// Of a frame before it is trimmed, in pixels.
    pub height: u32,
    /// The place in every such frame on which the character stands, from its top left corner.
    pub pivot_px: [f32; 2],
    /// In all the animations.
    pub frames: usize,
    /// Each clip from each direction.
    pub animations: Vec<Animation>,
    /// The files.
    pub pages: Vec<PageReport>,
    /// The colours of pixel art, as `#rrggbb`.
    pub palette: Option<Vec<String>>,
    /// The share of pixel art's pixels that change for one frame and then change back.
    pub flicker: Option<f64>,
    /// The terms that the character could not act.
    pub warnings: Vec<Problem>,
    /// The adapter, if it was drawn on a GPU.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub gpu: Option<String>,
}

impl Sprites {
    /// All of a character's clips from eight directions, in frames of 128 pixels.
    pub fn new(character: impl Into<PathBuf>) -> Self {
        Self {
            character: character.into(),
            clips: Vec::new(),
            directions: 8,
            travel: Travel::InPlace,
            acting: Acting::default(),
            shot: Shot { width: 128, height: 128, ..Shot::default() },
            fps: None,
            frames: None,
            normals: false,
            pixel_art: None,
            trim: true,
            padding: 2,
            page_side: 4096,
            wind: None,
            allowed_folders: Vec::new(),
            device: Device::default(),
        }
    }

    fn check(&self) -> Problems {
        let mut problems = Problems::default();
        problems.keep(drawing::check(&self.shot, 1));
        problems.keep(self.acting.check());
        let side = self.shot.width.max(self.shot.height);
        let padded = u64::from(side) + 2 * u64::from(self.padding);
        let all = [
            miscounted("clips", self.clips.len().max(1), limits::SPRITE_CLIPS),
            outside("--directions", self.directions, limits::SPRITE_DIRECTIONS),
            self.fps.and_then(|fps| outside("--fps", fps, limits::FPS)),
            self.frames.and_then(|frames| outside("--frames", frames as usize, 1..=limits::SPRITE_FRAMES)),
            outside("--padding", self.padding, limits::SPRITE_PADDING),
            outside("--page", self.page_side, limits::PAGE_SIDE).or_else(|| {
                (padded > self.page_side.into()).then(|| {
                    let required = format!("at least {padded}, to hold one frame and its padding");
                    Problem::new(code::USAGE, "--page", self.page_side, required, "raise it, or lower --size")
                })
            }),
        ];
        problems.add(all.into_iter().flatten());
        if self.pixel_art.is_some() {
            problems.add(outside("the longer side of pixel art", side, limits::PIXEL_ART_SIDE));
            problems.add((self.shot.pass != Pass::Color).then(|| {
                Problem::new(code::USAGE, "--pass", "not color", "color, for pixel art", "leave out one of the two")
            }));
        }
        problems
    }

    /// A clip that ends has a frame on its last pose, which a game may hold.
    fn timeline(&self, performance: &Performance) -> Timeline {
        let fps = f64::from(self.fps.unwrap_or(if self.pixel_art.is_some() { PIXEL_FPS } else { SMOOTH_FPS }));
        let length_s = f64::from(performance.duration_s());
        let frames = self.frames.map_or(Timeline::dividing(length_s, fps).frames, |frames| frames as usize);
        let steps = if performance.loops() { frames } else { (frames - 1).max(1) };
        Timeline { frames, frame_s: if length_s > 0.0 { length_s / steps as f64 } else { fps.recip() } }
    }

    /// Each clip, framed with the others so that the character keeps its size and its place from one to the next.
    fn performances<'a>(&self, character: &'a Character) -> Result<Vec<Performance<'a>>> {
        let all: Vec<_> = character.clip_names().into_iter().map(Some).collect();
        let asked: Vec<_> = self.clips.iter().take(limits::SPRITE_CLIPS).map(|clip| Some(clip.as_str())).collect();
        let clips = [asked, all].into_iter().find(|clips| !clips.is_empty()).unwrap_or(vec![None]);
        let mut performances =
            Refusal::gather(clips.iter().map(|clip| self.acting.perform(character, *clip, self.travel)))?;
        let mut names = HashSet::new();
        let repeated = performances.iter().map(Performance::name).filter(|name| !names.insert(name.to_lowercase()));
        let collision = |name| {
            let found = format!("two clips named `{name}`");
            Problem::new(code::NAME_COLLISION, "--clips", found, "a name of its own for each", "rename or remove one")
        };
        Refusal::unless_empty(repeated.map(collision).collect())?;
        Performance::share_framing(&mut performances);
        performances[0].prepare(&self.shot)?;
        Ok(performances)
    }

    /// Writes the atlases into a folder, in place of any that an earlier run left there for this character.
    ///
    /// # Errors
    /// Every problem with the settings, the inputs and the folder. Nothing is written then.
    pub fn write(&self, folder: impl AsRef<Path>) -> Result<SpritesReport> {
        self.write_with_progress(folder, &|_, _| {})
    }

    /// Like [`Sprites::write`], and tells `progress` how many frames are done, of how many, from any thread.
    ///
    /// # Errors
    /// Every problem with the settings, the inputs and the folder. Nothing is written then.
    pub fn write_with_progress(
        &self,
        path: impl AsRef<Path>,
        progress: &(dyn Fn(usize, usize) + Sync),
    ) -> Result<SpritesReport> {
        let mut problems = self.check();
        let given = self.pixel_art.as_ref().and_then(|palette| problems.keep(palette.given())).flatten();
        let character = Character::open_allowing(&self.character, &self.allowed_folders);
        let Some(character) = problems.keep(character.and_then(|character| character.with_wind(self.wind))) else {
            return problems.or(None);
        };
        let (script, performances) =
            (problems.keep(self.acting.script(&character)), problems.keep(self.performances(&character)));
        let mut inputs: Vec<_> = character
            .files()
            .iter()
            .chain(performances.iter().flatten().flat_map(Performance::files))
            .cloned()
            .collect();
        if let Some(PixelPalette::File(palette)) = &self.pixel_art {
            inputs.push(palette.clone());
        }
        let [names, own] = [character.name(); 2].map(Names::new);
        let folder = problems.keep(FolderDraft::begin(path.as_ref(), move |name| own.has(name), &inputs));
        let ((script, performances), folder) = problems.or(script.zip(performances).zip(folder))?;

        let take = |performance| {
            let timeline = self.timeline(performance);
            Take { performance, timeline, life: script.life(timeline, performance.loops()), speech: None }
        };
        let takes: Vec<_> = performances.iter().map(take).collect();
        let views: Vec<_> = takes.iter().flat_map(|take| self.shots().map(move |shot| View { take, shot })).collect();
        let frames = views.iter().map(|view| view.take.timeline.frames).fold(0, usize::saturating_add);
        Refusal::unless_empty(Vec::from_iter(miscounted("frames", frames, limits::SPRITE_FRAMES)))?;

        let mut atlas = Atlas::new(&folder, &names, self.page_side as usize, self.padding as usize);
        let pixel_art = self.draw(&Run { job: self, views: &views, progress, done: 0.into() }, given, &mut atlas)?;
        let (Shot { width, height, .. }, pivot_px) = (self.shot, performances[0].pivot_px(&self.shot));
        let animations: Vec<_> = views.iter().map(Animation::of).collect();
        let pages = atlas.finish(&Shared {
            animations: &animations,
            frame_size: [width, height],
            pivot_px,
            has_normals: self.normals,
        })?;
        folder.publish()?;
        let warnings = script.warnings.iter().chain(performances.iter().flat_map(Performance::warnings)).cloned();
        let warnings = warnings.chain(character.unturned(self.shots())).collect();
        let (output, (palette, flicker)) = (path.as_ref().display().to_string(), pixel_art.unzip());
        let gpu = self.device.gpu_name().map(str::to_owned);
        Ok(SpritesReport {
            output,
            width,
            height,
            pivot_px,
            frames,
            animations,
            pages,
            palette,
            flicker,
            warnings,
            gpu,
        })
    }

    fn shots(&self) -> impl Iterator<Item = Shot> {
        let yaw_deg = |step: u32| (self.shot.yaw_deg + 360.0 * step as f32 / self.directions as f32).rem_euclid(360.0);
        (0..self.directions).map(move |step| Shot { yaw_deg: yaw_deg(step), ..self.shot })
    }

    /// Gives pixel art's palette and its flicker.
    fn draw(&self, run: &Run, given: Option<Vec<Rgb>>, atlas: &mut Atlas) -> Result<Option<(Vec<String>, f64)>> {
        let paints = match (given, &self.pixel_art) {
            (Some(colors), _) => Paints::given(colors),
            (_, Some(PixelPalette::Fitted(most))) => Paints::fitted(&run.survey(*most)?, *most),
            _ => return run.smooth(atlas).map(|()| None),
        };
        let palette = paints.colors.iter().map(|[r, g, b]| format!("#{r:02x}{g:02x}{b:02x}")).collect();
        Ok(Some((palette, run.pixel_art(atlas, &paints)?)))
    }
}

impl Animation {
    fn of(View { take, shot }: &View) -> Self {
        let (clip, yaw_deg) = (take.performance.name().to_owned(), (shot.yaw_deg * 100.0).round() / 100.0 + 0.0);
        let (frames, fps) = (take.timeline.frames, take.timeline.fps());
        Self {
            name: format!("{clip}_{yaw_deg}"),
            clip,
            yaw_deg,
            frames,
            fps,
            loops: take.life.loops,
            travel_m: take.performance.travel_m(),
        }
    }
}
