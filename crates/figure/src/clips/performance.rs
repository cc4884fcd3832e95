//! A figure playing a clip.

use std::path::PathBuf;
use std::sync::{Arc, OnceLock};

use glam::Vec3;
use tronie_look::Renderer;
use tronie_motion::{Bone, Clip, Player, Pose, Travel};
use tronie_raster::Picture;
use tronie_report::{Problem, Result};

use super::{Fitted, Framing};
use crate::shot::{Framed, Posed, Role, Stage};
use crate::{Expression, Figure, Shot};

/// A figure with a clip and the state of its springs. Clones share all but that state, so each thread can have one.
#[derive(Clone)]
pub struct Performance<'a> {
    figure: &'a Figure,
    fitted: Fitted,
    player: Player,
    framing: Arc<OnceLock<Framing>>,
    /// It has no clip and the framing of a plain drawing, so it is one.
    is_plain: bool,
}

impl Figure {
    /// Plays a stock clip, one of the model's own, one that the character file names, a `FILE` or a `FILE#name`.
    /// With None the figure stands as it does in a plain drawing.
    ///
    /// # Errors
    /// If there is no such clip, its file is faulty, or its rig does not fit this figure.
    pub fn perform(&self, clip: Option<&str>, travel: Travel) -> Result<Performance<'_>> {
        let fitted = self.fit(clip)?;
        let player = self.player(&fitted.clip, travel);
        Ok(Performance { figure: self, fitted, player, framing: Arc::default(), is_plain: clip.is_none() })
    }
}

impl<'a> Performance<'a> {
    /// Who plays.
    pub fn figure(&self) -> &'a Figure {
        self.figure
    }

    /// The clip's own name, or its file's stem.
    pub fn name(&self) -> &str {
        &self.fitted.name
    }

    /// The clip, which can be sampled without springs.
    pub fn clip(&self) -> &Clip {
        &self.fitted.clip
    }

    /// The files that the clip was read from, besides the model's.
    pub fn files(&self) -> &[PathBuf] {
        &self.fitted.files
    }

    /// What may not be as the user meant.
    pub fn warnings(&self) -> &[Problem] {
        &self.fitted.warnings
    }

    /// Leaves the face to the caller's expression alone.
    pub fn mute_face(&mut self) {
        self.fitted.face = false;
    }

    /// Has the eyes follow a point in figure space, or with None the clip's own gaze.
    pub fn look_at(&mut self, target: Option<Vec3>) {
        (self.fitted.look_at, self.is_plain) = (target, self.is_plain && target.is_none());
    }

    /// The room that it takes.
    pub fn framing(&self) -> &Framing {
        self.framing.get_or_init(|| Framing::of(self.figure, self.player.clone(), self.ground() + self.middle()))
    }

    /// Gives it a framing that it shares with others, and so one scale and one ground point.
    pub fn set_framing(&mut self, framing: Framing) {
        (self.framing, self.is_plain) = (Arc::new(OnceLock::from(framing)), false);
    }

    /// The ground under the figure at rest.
    pub(super) fn ground(&self) -> Vec3 {
        let (rigging, bounds) = (self.clip().rigging(), &self.figure.bounds);
        let middle = rigging.skeleton.bone_position(Bone::Hips).unwrap_or(bounds.centre());
        middle.with_y(rigging.body.as_ref().map_or(bounds.least.y, |body| body.floor_y))
    }

    /// The middle of its way, from its spot.
    fn middle(&self) -> Vec3 {
        self.player.offset(self.clip().duration_s() * (1.0 - 1e-5)) / 2.0
    }

    /// The pose at a time, with its springs and its eyes.
    pub fn pose(&mut self, time_s: f32) -> Pose {
        self.pose_seen(&Shot { time_s, ..Shot::default() })
    }

    pub(super) fn pose_seen(&mut self, shot: &Shot) -> Pose {
        let mut pose = self.player.pose(shot.time_s);
        let rigging = self.fitted.clip.rigging();
        pose.expressions.extend_from_slice(&self.fitted.held_face);
        if !self.fitted.face || (self.is_plain && !shot.frame.is_whole()) {
            pose.expressions.clear();
        }
        let aimed =
            self.fitted.look_at.and_then(|target| rigging.gaze_toward(&pose, target + Vec3::Y * self.ground().y));
        pose.gaze_deg = aimed.or(pose.gaze_deg).filter(|_| shot.gaze_deg.is_none());
        rigging.look(&mut pose);
        pose
    }

    /// An expression with what a pose does to the face added.
    pub fn expression(&self, pose: &Pose, under: &Expression) -> Expression {
        let (figure, mut sum) = (self.figure, Expression { missing: Vec::new(), ..under.clone() });
        let played = pose.expressions.iter().filter(|(name, weight)| weight.abs() > 1e-3 && !name.contains([':', ';']));
        // A VRM preset that the model lacks has its meaning in the shared vocabulary.
        let term = |(name, weight): &(String, f32)| match name.strip_prefix("vrm.") {
            Some(preset) if crate::face::own::preset_named(&figure.base, preset).is_none() => {
                format!("{preset}:{weight}")
            }
            _ => format!("{name}:{weight}"),
        };
        let recipe = played.map(term).collect::<Vec<_>>().join(";");
        if let Some(own) = Some(recipe).filter(|r| !r.is_empty()).and_then(|recipe| figure.expression(&recipe).ok()) {
            own.controls.active().for_each(|(control, side, weight)| sum.controls.add(control, Some(side), weight));
            sum.shapes.extend(own.shapes);
            sum.presets.resize(own.presets.len(), 0.0);
            sum.presets.iter_mut().zip(own.presets).for_each(|(sum, own)| *sum = (*sum + own).min(1.0));
        }
        let shapes = &figure.base.shapes;
        sum.shapes.extend(pose.shapes.iter().filter(|shape| shape.2 != 0.0).filter_map(|&(node, index, weight)| {
            Some((shapes.iter().position(|shape| (shape.node, shape.index) == (node, index))?, weight))
        }));
        sum
    }

    pub(crate) fn role<'b>(&'b self, expression: &'b Expression, pose: &'b Pose, shot: &Shot) -> Role<'b> {
        let posed = if self.is_plain {
            self.figure.standing(shot.frame)
        } else {
            Some(Posed { pose, framing: self, axis: self.ground() + self.middle() })
        };
        Role { figure: self.figure, expression, posed }
    }

    /// Draws the moment `shot.time_s`.
    ///
    /// # Errors
    /// If a texture in view cannot be decoded.
    pub fn draw(&mut self, renderer: &mut Renderer, expression: &Expression, shot: &Shot) -> Result<Picture> {
        draw_performances(renderer, &mut [(self, expression)], shot)
    }

    /// Decodes the textures that a shot has in view, on all threads.
    ///
    /// # Errors
    /// If one cannot be decoded.
    pub fn prepare(&mut self, shot: &Shot) -> Result<()> {
        let (pose, expression) = (self.pose_seen(shot), Expression::default());
        Renderer::prepare(&Stage::new(&[self.role(&expression, &pose, shot)], shot).scene())
    }

    /// Where the ground under the figure is in a picture, in pixels from its top left corner.
    pub fn pivot_px(&self, shot: &Shot) -> [f32; 2] {
        let (pose, expression) = (self.player.pose_without_springs(shot.time_s), Expression::default());
        let ground = self.ground() + self.player.offset(shot.time_s);
        Stage::new(&[self.role(&expression, &pose, shot)], shot).project(0, ground).into()
    }
}

impl Framed for Performance<'_> {
    fn framing(&self) -> &Framing {
        Performance::framing(self)
    }
}

/// Draws performances side by side at one scale, each at the moment `shot.time_s`.
///
/// # Errors
/// If a texture in view cannot be decoded.
pub fn draw_performances(
    renderer: &mut Renderer,
    cast: &mut [(&mut Performance<'_>, &Expression)],
    shot: &Shot,
) -> Result<Picture> {
    let act = |(performance, under): &mut (&mut Performance<'_>, &Expression)| {
        let pose = performance.pose_seen(shot);
        (performance.expression(&pose, under), pose)
    };
    let acted: Vec<_> = cast.iter_mut().map(act).collect();
    let roles =
        cast.iter().zip(&acted).map(|((performance, _), (expression, pose))| performance.role(expression, pose, shot));
    Stage::new(&roles.collect::<Vec<_>>(), shot).draw(renderer)
}
