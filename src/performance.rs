//! A character playing a clip.

use std::path::PathBuf;

use serde::Serialize;
use tronie_figure::Shot;
use tronie_look::Renderer;
use tronie_motion::face::Expression;
use tronie_motion::{Bone, Travel};
use tronie_raster::Picture;
use tronie_report::{Problem, Refusal, Result};

use crate::Character;
use crate::character::Built;
use crate::eye::EyePlaying;
use crate::puppet::PuppetPlaying;
use crate::scene::ScenePlaying;

/// A character with a clip. A moment is the same however it is reached, and going forward in time is cheap.
///
/// Clones share all but the state of their springs, so give each thread its own.
#[derive(Clone)]
pub struct Performance<'a> {
    character: &'a Character,
    pub(crate) playing: Playing<'a>,
}

/// A performance as its kind's own crate has it.
#[derive(Clone)]
pub(crate) enum Playing<'a> {
    Figure(tronie_figure::Performance<'a>),
    Puppet(PuppetPlaying<'a>),
    Eye(EyePlaying<'a>),
    Scene(ScenePlaying<'a>),
}

/// A clip as one character plays it.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct ClipReport {
    /// Its own name, or its file's stem.
    pub name: String,
    /// The length of one round.
    pub duration_s: f32,
    /// It starts again when it ends.
    pub loops: bool,
    /// How far one round goes: toward the character's left, and forward.
    pub travel_m: [f32; 2],
}

/// Where one joint is.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct JointPlace {
    /// As the model has it.
    pub name: String,
    /// Its name in VRM 1.0, if it is a humanoid bone.
    pub bone: Option<&'static str>,
    /// In metres: toward the character's left, up, and forward.
    pub position: [f32; 3],
}

impl Character {
    /// The clips that it has a name for.
    pub fn clip_names(&self) -> Vec<&str> {
        match &self.built {
            Built::Figure(figure) => figure.clip_names(),
            Built::Puppet(puppet) => puppet.clip_names(),
            Built::Eye(_) => tronie_eye::life::Clip::NAMES.into(),
            Built::Scene(scene) => scene.clip_names(),
        }
    }

    /// Plays one of [`Character::clip_names`], a `FILE` or a `FILE#name`. With None it stands as in a plain drawing.
    ///
    /// # Errors
    /// If there is no such clip, its file is faulty, or it does not fit this character.
    pub fn perform(&self, clip: Option<&str>, travel: Travel) -> Result<Performance<'_>> {
        let playing = match &self.built {
            Built::Figure(figure) => figure.perform(clip, travel).map(Playing::Figure),
            Built::Puppet(puppet) => {
                PuppetPlaying::at_rest(puppet, &self.overlays).with_clip(clip).map(Playing::Puppet)
            }
            Built::Eye(eye) => EyePlaying::new(eye, clip).map(Playing::Eye),
            Built::Scene(scene) => ScenePlaying::new(scene, clip, travel).map(Playing::Scene),
        };
        Ok(Performance { character: self, playing: playing.map_err(|refusal| refusal.within(&self.place))? })
    }
}

impl<'a> Performance<'a> {
    /// Who plays.
    pub fn character(&self) -> &'a Character {
        self.character
    }

    /// The clip's own name, or its file's stem.
    pub fn name(&self) -> &str {
        match &self.playing {
            Playing::Figure(playing) => playing.name(),
            Playing::Puppet(playing) => playing.name(),
            Playing::Eye(playing) => playing.name(),
            Playing::Scene(playing) => &playing.name,
        }
    }

    /// The length of one round, which is 0 with no clip.
    pub fn duration_s(&self) -> f32 {
        match &self.playing {
            Playing::Figure(playing) => playing.clip().duration_s(),
            Playing::Puppet(playing) => playing.duration_s(),
            Playing::Eye(playing) => playing.duration_s(),
            Playing::Scene(playing) => playing.duration_s(),
        }
    }

    /// It starts again when it ends. Any other clip holds its last pose.
    pub fn loops(&self) -> bool {
        match &self.playing {
            Playing::Figure(playing) => playing.clip().loops(),
            Playing::Puppet(playing) => playing.loops(),
            Playing::Eye(playing) => playing.duration_s() > 0.0,
            Playing::Scene(playing) => playing.loops(),
        }
    }

    /// How far one round takes the character, in metres: toward its left, and forward. A game that moves it at this
    /// rate keeps its feet from sliding.
    pub fn travel_m(&self) -> [f32; 2] {
        match &self.playing {
            Playing::Figure(playing) => {
                let travel = playing.clip().travel(self.duration_s());
                [travel.x, travel.z]
            }
            Playing::Puppet(_) | Playing::Eye(_) | Playing::Scene(_) => [0.0; 2],
        }
    }

    /// Its name, length and travel.
    pub fn report(&self) -> ClipReport {
        let (name, duration_s) = (self.name().to_owned(), self.duration_s());
        ClipReport { name, duration_s, loops: self.loops(), travel_m: self.travel_m() }
    }

    /// The files that the clip was read from, besides the character's own.
    pub fn files(&self) -> &[PathBuf] {
        match &self.playing {
            Playing::Figure(playing) => playing.files(),
            Playing::Scene(playing) => &playing.files,
            Playing::Puppet(_) | Playing::Eye(_) => &[],
        }
    }

    /// What may not be as the user meant, such as a file of many clips with none named.
    pub fn warnings(&self) -> &[Problem] {
        match &self.playing {
            Playing::Figure(playing) => playing.warnings(),
            Playing::Scene(playing) => {
                playing.members.iter().map(Self::warnings).find(|all| !all.is_empty()).unwrap_or(&[])
            }
            Playing::Puppet(_) | Playing::Eye(_) => &[],
        }
    }

    /// Leaves the face to the caller's expression, to which the clip's own is otherwise added.
    pub fn mute_face(&mut self) {
        match &mut self.playing {
            Playing::Figure(playing) => playing.mute_face(),
            Playing::Puppet(playing) => playing.face_muted = true,
            Playing::Eye(_) => {}
            Playing::Scene(playing) => playing.members.iter_mut().for_each(Self::mute_face),
        }
    }

    /// Has the eyes follow a point, in metres: toward the character's left, up from the ground, and forward.
    pub fn look_at(&mut self, target: Option<[f32; 3]>) {
        match &mut self.playing {
            Playing::Figure(playing) => playing.look_at(target.map(Into::into)),
            Playing::Puppet(playing) => playing.looking_at = target.map(Into::into),
            Playing::Eye(playing) => playing.looking_at = target,
            Playing::Scene(playing) => playing.members.iter_mut().for_each(|member| member.look_at(target)),
        }
    }

    /// Gives performances of one character a body frame that holds them all: one scale, and one pivot.
    pub fn share_framing(performances: &mut [Self]) {
        use rayon::prelude::*;
        let puppets = performances.iter_mut().filter_map(|each| match &mut each.playing {
            Playing::Puppet(playing) => Some(&mut playing.extent),
            _ => None,
        });
        let extents: Vec<_> = puppets.collect();
        let whole = extents.iter().fold(tronie_puppet::Extent::default(), |whole, each| whole.with(**each));
        extents.into_iter().for_each(|extent| *extent = whole);

        let framings: Vec<_> = performances.par_iter().filter_map(|each| Some(each.figure().ok()?.framing())).collect();
        let Some(all) = framings.into_iter().cloned().reduce(|all, each| all.with(&each)) else { return };
        for playing in performances.iter_mut().filter_map(|each| each.figure_mut().ok()) {
            playing.set_framing(all.clone());
        }
    }

    /// Where the ground under the character is in a picture, in pixels from its top left corner.
    pub fn pivot_px(&self, shot: &Shot) -> [f32; 2] {
        match &self.playing {
            Playing::Figure(playing) => playing.pivot_px(shot),
            Playing::Puppet(playing) => playing.pivot_px(shot),
            Playing::Eye(playing) => playing.pivot_px(shot),
            Playing::Scene(playing) => playing.pivot_px(shot),
        }
    }

    /// Where every joint is at a time, in the order of the model's nodes.
    pub fn joints(&mut self, time_s: f32) -> Vec<JointPlace> {
        let playing = match &mut self.playing {
            Playing::Figure(playing) => playing,
            Playing::Puppet(playing) => return playing.joints(time_s),
            Playing::Eye(_) | Playing::Scene(_) => return Vec::new(),
        };
        let (pose, skeleton) = (playing.pose(time_s), &playing.figure().base().skeleton);
        let joints = skeleton.joints().iter().enumerate().map(|(joint, own)| JointPlace {
            name: own.name.clone(),
            bone: Bone::ALL.into_iter().find(|&bone| skeleton.bone(bone) == Some(joint)).map(Bone::name),
            position: pose.position(skeleton, joint).into(),
        });
        joints.collect()
    }

    /// Decodes the textures that a shot sees, on all threads, so that no frame waits for another's.
    ///
    /// # Errors
    /// If one cannot be decoded.
    pub fn prepare(&mut self, shot: &Shot) -> Result<()> {
        let prepared = match &mut self.playing {
            Playing::Figure(playing) => playing.prepare(shot),
            Playing::Scene(playing) => playing.members.iter_mut().try_for_each(|member| member.prepare(shot)),
            Playing::Puppet(_) | Playing::Eye(_) => Ok(()),
        };
        prepared.map_err(|refusal| refusal.within(&self.character.place))
    }

    /// Draws the moment `shot.time_s`. The frame is the same at every moment and yaw, but that a face or a bust
    /// follows the head.
    ///
    /// # Errors
    /// If the shot is outside the [`limits`](crate::limits), or a texture in view cannot be decoded.
    pub fn draw(&mut self, renderer: &mut Renderer, expression: &Expression, shot: &Shot) -> Result<Picture> {
        crate::drawing::check(shot, 1)?;
        let picture = match &mut self.playing {
            Playing::Figure(playing) => playing.draw(renderer, expression, shot),
            Playing::Puppet(playing) => playing.draw_on(renderer.device(), expression.controls, shot),
            Playing::Eye(playing) => playing.draw(renderer.device(), expression, shot),
            Playing::Scene(playing) => playing.draw(renderer, expression, shot),
        };
        picture.map_err(|refusal| refusal.within(&self.character.place))
    }

    /// The figure's performance, for a job that only figures can do. Any other kind is refused.
    pub(crate) fn figure(&self) -> Result<&tronie_figure::Performance<'a>> {
        match &self.playing {
            Playing::Figure(playing) => Ok(playing),
            _ => Err(self.character.is_not(crate::Kind::Figure)),
        }
    }

    pub(crate) fn figure_mut(&mut self) -> Result<&mut tronie_figure::Performance<'a>> {
        match &mut self.playing {
            Playing::Figure(playing) => Ok(playing),
            _ => Err(self.character.is_not(crate::Kind::Figure)),
        }
    }
}

/// Draws performances side by side at one scale, each at the moment `shot.time_s`.
///
/// # Errors
/// If the shot is outside the [`limits`](crate::limits), or a texture in view cannot be decoded.
pub fn draw_performances(
    renderer: &mut Renderer,
    cast: &mut [(&mut Performance<'_>, &Expression)],
    shot: &Shot,
) -> Result<Picture> {
    if let [(alone, expression)] = cast {
        return alone.draw(renderer, expression, shot);
    }
    crate::drawing::check(shot, cast.len())?;
    if cast.iter().any(|(performance, _)| performance.figure().is_err()) {
        return crate::drawing::in_columns(cast.len(), shot, |index, shot| {
            let (performance, expression) = &mut cast[index];
            performance.draw(renderer, expression, shot)
        });
    }
    let figures = cast.iter_mut().map(|(performance, expression)| Ok((performance.figure_mut()?, *expression)));
    tronie_figure::draw_performances(renderer, &mut Refusal::gather(figures)?, shot)
}
