//! A scene whose characters each play a clip.

use std::path::PathBuf;
use std::sync::Arc;

use glam::{Affine3A, Quat, Vec3};
use rayon::prelude::*;
use tronie_figure::{Actor, Frame, Shot, Sight, draw_tableau};
use tronie_look::{Pass, Renderer};
use tronie_motion::Travel;
use tronie_motion::face::Expression;
use tronie_raster::Picture;
use tronie_report::{Refusal, Result};

use super::cards::Cards;
use super::ground::{Patch, paint_behind};
use super::shadow::Shadows;
use super::spec::Ground;
use super::{Scene, at_key};
use crate::Performance;

/// Between the widest parts of neighbours in a row.
const GAP_M: f32 = 0.02;
const PITCH_DEG: f32 = 8.0;

#[derive(Clone)]
pub(crate) struct ScenePlaying<'a> {
    scene: &'a Scene,
    pub name: String,
    pub files: Vec<PathBuf>,
    pub members: Vec<Performance<'a>>,
    /// None unless all are figures or puppets.
    stage: Option<Arc<Stage>>,
}

/// Where figures stand.
struct Stage {
    places: Vec<Affine3A>,
    patch: Patch,
    /// What the picture must hold.
    room: Vec<Vec3>,
}

impl Stage {
    fn new(scene: &Scene, members: &mut [Performance<'_>]) -> Option<Self> {
        let sweeps = members.par_iter_mut().map(Performance::sweep);
        let (sweeps, cast) = (sweeps.collect::<Option<Vec<_>>>()?, &scene.spec.cast);
        let (mut places, mut row_m) = (Vec::new(), 0.0);
        for (member, sweep) in cast.iter().zip(&sweeps) {
            let turn = Quat::from_rotation_y(member.facing.map_or(0.0, |facing| facing.0.to_radians()));
            let at = member.at.map(|[x, z]| Vec3::new(x.0, 0.0, z.0)).unwrap_or_else(|| {
                let across = || sweep.iter().map(|point| (turn * *point).x);
                let x = row_m - across().fold(0.0, f32::min);
                row_m = x + across().fold(0.0, f32::max) + GAP_M;
                Vec3::X * x
            });
            places.push(Affine3A::from_rotation_translation(turn, at));
        }
        let in_row = places.iter_mut().zip(cast).filter(|(_, member)| member.at.is_none());
        in_row.for_each(|(place, _)| place.translation.x -= row_m / 2.0);
        let placed = sweeps.iter().zip(&places).flat_map(|(sweep, to)| sweep.iter().map(|at| to.transform_point3(*at)));
        let mut room: Vec<_> = placed.collect();
        let patch = Patch::under(&room, scene.spec.ground, scene.spec.haze_m.map(|haze| haze.0));
        room.extend(patch.outline());
        Some(Self { places, patch, room })
    }
}

impl<'a> ScenePlaying<'a> {
    /// With a clip, all play that one in place of their own.
    pub fn new(scene: &'a Scene, clip: Option<&str>, travel: Travel) -> Result<Self> {
        let performed = scene.members.par_iter().enumerate().map(|(index, (character, expression))| {
            let mut performance = match clip {
                Some(_) => character.perform(clip, travel)?,
                None => {
                    character.perform(scene.spec.cast[index].clip.as_deref(), travel).map_err(at_key(index, "clip"))?
                }
            };
            expression.iter().for_each(|_| performance.mute_face());
            Ok(performance)
        });
        let mut members = Refusal::gather(performed.collect::<Vec<_>>())?;
        let stage = Stage::new(scene, &mut members).map(Arc::new);
        let files = members.iter().flat_map(Performance::files).cloned().collect();
        Ok(Self { scene, name: clip.unwrap_or("scene").to_owned(), files, members, stage })
    }

    fn start_s(&self, index: usize) -> f32 {
        self.scene.spec.cast[index].start.map_or(0.0, |start| start.0)
    }

    /// The moment of one member's clip. A loop is under way before its start.
    fn time_of(&self, index: usize, time_s: f32) -> f32 {
        let (member, time_s) = (&self.members[index], time_s - self.start_s(index));
        if member.loops() && member.duration_s() > 0.0 {
            time_s.rem_euclid(member.duration_s())
        } else {
            time_s.max(0.0)
        }
    }

    pub fn duration_s(&self) -> f32 {
        let end = |(index, member): (usize, &Performance<'_>)| {
            member.duration_s() + if member.loops() { 0.0 } else { self.start_s(index) }
        };
        self.members.iter().enumerate().map(end).fold(0.0, f32::max)
    }

    /// Each member's loop goes a whole number of times into the longest.
    pub fn loops(&self) -> bool {
        let mut moving = self.members.iter().filter(|member| member.duration_s() > 0.0);
        moving.all(|member| member.loops() && (self.duration_s() / member.duration_s() + 5e-3).fract() < 1e-2)
    }

    fn turned(&self, shot: &Shot) -> Shot {
        Shot { yaw_deg: (shot.yaw_deg + self.scene.spec.yaw.map_or(0.0, |yaw| yaw.0)) % 360.0, ..*shot }
    }

    fn sight(&self, shot: &Shot) -> Option<(Arc<Stage>, Sight)> {
        let stage = self.stage.clone().filter(|_| matches!(shot.frame, Frame::Body | Frame::Canvas))?;
        let pitch_deg = shot.pitch_deg.or(Some(self.scene.spec.pitch.map_or(PITCH_DEG, |pitch| pitch.0)));
        let fov_deg = shot.fov_deg.or(self.scene.spec.camera.map(|fov| fov.0));
        let sight = Sight::holding(&stage.room, &Shot { pitch_deg, fov_deg, ..self.turned(shot) });
        Some((stage, sight))
    }

    pub fn pivot_px(&self, shot: &Shot) -> [f32; 2] {
        let bottom = [shot.width as f32 / 2.0, shot.height as f32];
        self.sight(shot).map_or(bottom, |(_, sight)| sight.project(Vec3::ZERO).into())
    }

    pub fn draw(&mut self, renderer: &mut Renderer, expression: &Expression, shot: &Shot) -> Result<Picture> {
        let (scene, sight) = (self.scene, self.sight(shot));
        let moment =
            |index: usize| (self.time_of(index, shot.time_s), scene.members[index].1.as_ref().unwrap_or(expression));
        let moments: Vec<_> = (0..self.members.len()).map(moment).collect();
        let (mut picture, mut floor) = (Picture::filled(shot.width, shot.height, [0; 4]), None);
        if let Some((stage, sight)) = &sight {
            let cards = Cards::new(&self.members, &stage.places, &moments, shot, self.turned(shot).yaw_deg);
            let cast = self.members.iter_mut().zip(&stage.places).zip(moments);
            let cast = cast.filter(|((member, _), _)| member.figure().is_ok());
            let cast = cast.map(|((member, &place), (time_s, expression))| {
                Ok(Actor { performance: member.figure_mut()?, expression, place, time_s })
            });
            let has_floor = scene.spec.ground != Ground::None && shot.pass == Pass::Color;
            let mut triangles;
            (picture, triangles) = draw_tableau(renderer, &mut Refusal::gather(cast)?, sight, shot, has_floor)?;
            cards.paint(renderer.device(), &mut picture, sight, shot)?;
            triangles.extend(cards.triangles());
            floor = has_floor.then(|| (sight, &stage.patch, Shadows::of(&triangles, stage.patch.lean())));
        } else {
            self.draw_rows(renderer, &moments, &mut picture, shot)?;
        }
        if shot.pass == Pass::Color {
            paint_behind(renderer.device(), &mut picture, floor, &scene.spec)?;
        }
        Ok(picture)
    }

    /// Each member in a cell of its own.
    fn draw_rows(
        &mut self,
        renderer: &mut Renderer,
        moments: &[(f32, &Expression)],
        picture: &mut Picture,
        shot: &Shot,
    ) -> Result<()> {
        let (count, shot) = (self.members.len() as u32, self.turned(shot));
        let side = |columns: &u32| (shot.width / columns).min(shot.height / count.div_ceil(*columns));
        let asked = self.scene.spec.columns.map(|columns| u32::from(columns.get()).min(count));
        let columns = asked.or_else(|| (1..=count).max_by_key(side)).unwrap_or(1);
        let (width, height) = (shot.width / columns, shot.height / count.div_ceil(columns));
        for (index, (member, &(time_s, expression))) in self.members.iter_mut().zip(moments).enumerate() {
            let yaw_deg = (shot.yaw_deg - self.scene.spec.cast[index].facing.map_or(0.0, |facing| facing.0)) % 360.0;
            let cell = member.draw(renderer, expression, &Shot { width, height, time_s, yaw_deg, ..shot })?;
            let (left, top) = (index as u32 % columns * width, index as u32 / columns * height);
            let rows = picture.pixels.chunks_mut(shot.width as usize).skip(top as usize);
            for (row, pixels) in rows.zip(cell.pixels.chunks(width as usize)) {
                row[left as usize..][..pixels.len()].copy_from_slice(pixels);
            }
        }
        Ok(())
    }
}
