//! One picture of one character, or of a lineup.

use std::path::{Path, PathBuf};

use rayon::prelude::*;
use serde::Serialize;
use tronie_figure::{Expression, Shot};
use tronie_look::{Device, Renderer};
use tronie_raster::Picture;
use tronie_report::{Problem, Refusal, Result, plain_name};

use crate::character::{Built, Opener};
use crate::limits::{self, miscounted, outside, oversized};
use crate::output::{Draft, Target};
use crate::png_file::draft_picture;
use crate::problems::Problems;
use crate::puppet::PuppetPlaying;
use crate::{Character, ClipReport, JointPlace, Overlay, Performance, Travel, draw_performances};

pub(crate) fn check(shot: &Shot, characters: usize) -> Result<()> {
    let (width, height) = (shot.width, shot.height);
    let mut problems = vec![
        miscounted("characters", characters, limits::LINEUP_CHARACTERS),
        outside("width", width, limits::DRAWING_SIDE),
        outside("height", height, limits::DRAWING_SIDE),
        oversized("size", width.into(), height.into(), limits::DRAWING_PIXELS, "draw it smaller"),
        outside("yaw", shot.yaw_deg, limits::YAW_DEG),
        shot.pitch_deg.and_then(|pitch| outside("pitch", pitch, limits::PITCH_DEG)),
        shot.fov_deg.and_then(|fov| outside("camera", fov, limits::FOV_DEG)),
        outside("time", shot.time_s, limits::TIME_S),
        outside("zoom", shot.zoom.factor, limits::ZOOM),
    ];
    problems.extend(shot.zoom.pan.map(|pan| outside("pan", pan, limits::PAN)));
    problems.extend(crate::eye::shot_problems(shot));
    for (name, direction) in [("gaze", shot.gaze_deg), ("light", shot.light_deg)] {
        if let Some([yaw, pitch]) = direction {
            problems.push(outside(&format!("{name} yaw"), yaw, limits::YAW_DEG));
            problems.push(outside(&format!("{name} pitch"), pitch, limits::PITCH_DEG));
        }
    }
    Refusal::unless_empty(problems.into_iter().flatten().collect())
}

/// Draws characters side by side, each with its own expression, as straight-alpha RGBA on a transparent ground.
///
/// The renderer keeps its memory and its last picture between calls, so use one for a run of similar pictures.
///
/// # Errors
/// If the shot is outside the [`limits`], or a texture in view cannot be decoded.
pub fn draw(renderer: &mut Renderer, cast: &[(&Character, &Expression)], shot: &Shot) -> Result<Picture> {
    check(shot, cast.len())?;
    let figures = cast.iter().map(|&(character, expression)| Some((character.figure().ok()?, expression)));
    if let Some(figures) = figures.collect::<Option<Vec<_>>>() {
        return tronie_figure::draw(renderer, &figures, shot);
    }
    let alone = |index: usize, shot: &Shot| {
        let (character, expression) = cast[index];
        match &character.built {
            Built::Figure(figure) => tronie_figure::draw(renderer, &[(figure, expression)], shot),
            Built::Puppet(puppet) => PuppetPlaying::at_rest(puppet, &character.overlays).draw_on(
                renderer.device(),
                expression.controls,
                shot,
            ),
            Built::Scene(_) => character.perform(None, Travel::InPlace)?.draw(renderer, expression, shot),
            Built::Eye(eye) => crate::eye::draw(renderer.device(), eye, expression, &crate::eye::take(eye, shot)),
        }
    };
    in_columns(cast.len(), shot, alone)
}

/// Kinds share no scale, so in a lineup that is not all figures each character has a column to itself.
pub(crate) fn in_columns(
    count: usize,
    shot: &Shot,
    mut draw: impl FnMut(usize, &Shot) -> Result<Picture>,
) -> Result<Picture> {
    if count == 1 {
        return draw(0, shot);
    }
    let mut lineup = Picture::filled(shot.width, shot.height, [0; 4]);
    let edge = |index: usize| shot.width as usize * index / count;
    for index in (0..count).filter(|index| edge(index + 1) > edge(*index)) {
        let columns = edge(index)..edge(index + 1);
        let column = draw(index, &Shot { width: columns.len() as u32, ..*shot })?;
        for (row, pixels) in lineup.pixels.chunks_mut(shot.width as usize).zip(column.pixels.chunks(columns.len())) {
            row[columns.clone()].copy_from_slice(pixels);
        }
    }
    Ok(lineup)
}

/// The job of `tronie draw`: from characters' names to a PNG file.
#[derive(Clone, Debug)]
pub struct Drawing {
    /// Character files, models or stock names. Several are a lineup.
    pub characters: Vec<PathBuf>,
    /// A name or a recipe.
    pub expression: String,
    /// A clip's name, a `FILE` or a `FILE#name`, of which the moment `shot.time_s` is drawn. Its own expressions, like
    /// that of a stance, show only on a `neutral` face.
    pub clip: Option<String>,
    /// Whether a clip takes a character over the ground.
    pub travel: Travel,
    /// The report says where every joint is.
    pub joints: bool,
    /// The camera, light, look and size.
    pub shot: Shot,
    /// A lone puppet in the canvas frame is drawn at the size of its canvas, and not the shot's.
    pub canvas_size: bool,
    /// What is drawn over a puppet.
    pub overlays: Vec<Overlay>,
    /// The wind that a puppet stands in, in metres a second toward the right. With no clip, it plays its idle.
    pub wind: Option<f32>,
    /// Folders outside its own from which a model may read.
    pub allowed_folders: Vec<PathBuf>,
    /// What it is drawn on.
    pub device: Device,
}

/// What [`Drawing::write`] wrote.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct DrawingReport {
    /// The PNG file.
    pub output: String,
    /// In pixels.
    pub width: u32,
    /// In pixels.
    pub height: u32,
    /// Their names, from left to right.
    pub characters: Vec<String>,
    /// The scale of a lone eye, at the depth of its iris.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub pixels_per_mm: Option<f32>,
    /// The clip as the first character plays it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub clip: Option<ClipReport>,
    /// For each character, its joints, if they were asked for.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub joints: Vec<Vec<JointPlace>>,
    /// The terms that a character could not act.
    pub warnings: Vec<Problem>,
    /// The adapter, if it was drawn on a GPU.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub gpu: Option<String>,
}

impl Drawing {
    /// Draws the picture and writes it to `path`.
    ///
    /// # Errors
    /// Every problem with the settings, the characters and the output. Nothing is written then.
    pub fn write(&self, path: impl AsRef<Path>) -> Result<DrawingReport> {
        self.write_from(path.as_ref(), &|name| Character::open_allowing(name, &self.allowed_folders))
    }

    /// The same, of characters that `open` may have loaded already.
    pub(crate) fn write_from(&self, path: &Path, open: Opener) -> Result<DrawingReport> {
        let Self { characters, expression, shot, overlays, .. } = self;
        let mut problems = Problems::default();
        problems.keep(check(shot, characters.len()));
        let act = |name: &PathBuf| {
            let character = open(name)?.with_overlays(overlays)?.with_wind(self.wind)?;
            let expression = character.expression(expression)?;
            Ok((character, expression))
        };
        let within_limit = if characters.len() <= limits::LINEUP_CHARACTERS { characters.as_slice() } else { &[] };
        let built: Vec<_> = within_limit.par_iter().map(act).collect();
        let cast: Vec<_> = built.into_iter().filter_map(|result| problems.keep(result)).collect();
        problems.keep(crate::eye::unused_settings(shot, cast.iter().map(|(character, _)| character)));
        let clip = crate::puppet::clip_in_wind(self.clip.as_deref(), self.wind);
        let has_stance = cast.iter().any(|(character, _)| character.figure().is_ok_and(|figure| figure.has_stance()));
        let posed = cast.iter().filter(|_| clip.is_some() || self.joints || has_stance);
        let mut performances: Vec<_> =
            posed.filter_map(|(character, _)| problems.keep(character.perform(clip, self.travel))).collect();
        let files = cast.iter().flat_map(|(character, _)| character.files());
        let inputs: Vec<_> = files.chain(performances.iter().flat_map(Performance::files)).cloned().collect();
        let target = problems.keep(Target::picture(path, &inputs));
        let target = problems.or(target)?;

        let cast: Vec<_> = cast.iter().map(|(character, expression)| (character, expression)).collect();
        let shot = &match (&cast[..], shot.frame) {
            ([(Character { built: Built::Puppet(puppet), .. }, _)], crate::Frame::Canvas) if self.canvas_size => {
                let [width, height] = puppet.assembly().canvas;
                Shot { width, height, ..*shot }
            }
            _ => *shot,
        };
        let renderer = &mut Renderer::fresh().on(&self.device);
        let picture = if performances.is_empty() {
            Refusal::gather(cast.iter().map(|(character, _)| character.prepare(shot)))?;
            draw(renderer, &cast, shot)?
        } else {
            if plain_name(expression) != "neutral" {
                performances.iter_mut().for_each(Performance::mute_face);
            }
            // Finding what is in view would pose the figures on the CPU as well.
            if !self.device.is_gpu() {
                Refusal::gather(performances.iter_mut().map(|performance| performance.prepare(shot)))?;
            }
            let mut playing: Vec<_> = performances.iter_mut().zip(cast.iter().map(|role| role.1)).collect();
            draw_performances(renderer, &mut playing, shot)?
        };
        let missing = cast.iter().flat_map(|(_, expression)| &expression.missing);
        let warnings = missing.chain(performances.iter().take(1).flat_map(Performance::warnings)).cloned();
        let warnings = warnings.chain(cast.iter().filter_map(|(character, _)| character.unturned([*shot]))).collect();
        Draft::publish_all(vec![draft_picture(&target, &picture)?], &inputs)?;
        Ok(DrawingReport {
            output: target.named.display().to_string(),
            width: picture.width,
            height: picture.height,
            characters: cast.iter().map(|(character, _)| character.name().to_owned()).collect(),
            pixels_per_mm: match cast[..] {
                [(Character { built: Built::Eye(eye), .. }, _)] => {
                    Some(crate::eye::take(eye, shot).view.camera.pixels_per_mm)
                }
                _ => None,
            },
            clip: clip.and(performances.first()).map(Performance::report),
            joints: performances.iter_mut().filter(|_| self.joints).map(|each| each.joints(shot.time_s)).collect(),
            warnings,
            gpu: self.device.gpu_name().map(str::to_owned),
        })
    }
}
