//! A puppet playing a clip.

use glam::{Vec2, Vec3};
use tronie_figure::{Frame, Shot};
use tronie_motion::face::Controls;
use tronie_puppet::player::Posed;
use tronie_puppet::{Extent, Framing, Overlay, Puppet, View};
use tronie_raster::Picture;
use tronie_report::{Problem, Result, nearest, plain_name};

use super::turn::turn_deg;
use crate::gpu::paint_puppet;
use crate::{Device, JointPlace, code};

/// A puppet's springs are simulated once for each clip, so any time is as cheap as any other.
#[derive(Clone)]
pub(crate) struct PuppetPlaying<'a> {
    puppet: &'a Puppet,
    clip: Option<usize>,
    overlays: &'a [Overlay],
    /// What the body frame must hold.
    pub extent: Extent,
    pub face_muted: bool,
    /// In metres, as [`JointPlace`] has them.
    pub looking_at: Option<Vec3>,
}

impl<'a> PuppetPlaying<'a> {
    pub fn at_rest(puppet: &'a Puppet, overlays: &'a [Overlay]) -> Self {
        Self { puppet, clip: None, overlays, extent: Extent::default(), face_muted: false, looking_at: None }
    }

    pub fn with_clip(self, typed: Option<&str>) -> Result<Self> {
        let Some(typed) = typed else { return Ok(self) };
        let names = self.puppet.clip_names();
        let loose = || names.iter().position(|name| plain_name(name) == plain_name(typed));
        let clip = names.iter().position(|name| *name == typed).or_else(loose).ok_or_else(|| {
            let fix = match nearest(typed, names.iter().copied()) {
                Some(name) => format!("did you mean `{name}`?"),
                None => "write it under [clips] in the character file".to_owned(),
            };
            Problem::new(code::CLIP_UNKNOWN, "--clip", typed, format!("one of {}", names.join(", ")), fix)
        })?;
        Ok(Self { clip: Some(clip), extent: self.puppet.extent(clip), ..self })
    }

    pub fn name(&self) -> &str {
        self.clip.map_or("", |clip| &self.puppet.rig().animations[clip].name)
    }

    pub fn duration_s(&self) -> f32 {
        self.clip.map_or(0.0, |clip| self.puppet.rig().animations[clip].duration_s())
    }

    pub fn loops(&self) -> bool {
        self.clip.is_some_and(|clip| self.puppet.loops(clip))
    }

    fn pose(&self, time_s: f32, controls: &Controls) -> Posed<'a> {
        let time_s = if self.loops() && self.duration_s() > 0.0 { time_s % self.duration_s() } else { time_s };
        let moment = self.clip.map(|clip| (clip, time_s));
        if self.face_muted { self.puppet.pose_with_face(moment, controls) } else { self.puppet.pose(moment, controls) }
    }

    fn view(&self, shot: &Shot) -> View<'a> {
        let framing = match shot.frame {
            Frame::Face => Framing::Face,
            Frame::Bust => Framing::Bust,
            Frame::Body => Framing::Body(self.extent),
            Frame::Canvas => Framing::Canvas,
        };
        let view = View { framing, pass: shot.pass, width: shot.width, height: shot.height, overlays: self.overlays };
        match shot.zoom {
            zoom if zoom == Default::default() => view,
            zoom => View { framing: self.puppet.zoomed(&view, zoom.factor, zoom.pan), ..view },
        }
    }

    /// Where the painting's top left corner is in the picture, and how large one of its pixels is there.
    pub fn painting_in(&self, shot: &Shot) -> (Vec2, f32) {
        self.puppet.painting_in(&self.view(shot))
    }

    pub fn pivot_px(&self, shot: &Shot) -> [f32; 2] {
        self.puppet.origin_in(&self.view(shot)).into()
    }

    fn metres(&self, point: Vec2) -> Vec3 {
        (point * self.puppet.pixel_m()).extend(0.0)
    }

    pub fn joints(&self, time_s: f32) -> Vec<JointPlace> {
        let posed = self.pose(time_s, &Controls::default());
        let joints = self.puppet.rig().bones.iter().zip(&posed.worlds);
        let place = |(bone, world): (&tronie_puppet::rig::Bone, &glam::Affine2)| JointPlace {
            name: bone.name.clone(),
            bone: None,
            position: self.metres(world.translation).into(),
        };
        joints.map(place).collect()
    }

    pub fn pixel_m(&self) -> f32 {
        self.puppet.pixel_m()
    }

    /// The corners of all that it reaches, in metres, whichever way it faces.
    pub fn sweep(&self) -> Vec<Vec3> {
        let [least, most] = self.puppet.reach(self.extent).map(|corner| self.metres(corner));
        let corners = [least, most, least.with_x(most.x), most.with_x(least.x)].map(|at| at.with_y(at.y.max(0.0)));
        corners.into_iter().flat_map(|at| [at, Vec3::new(0.0, at.y, -at.x)]).collect()
    }

    /// As a shot has it.
    pub fn posed(&self, mut controls: Controls, shot: &Shot) -> Posed<'a> {
        let toward = |target: Vec3| {
            let way = target - self.metres(self.puppet.between_the_eyes());
            [way.x.atan2(way.z), way.y.atan2(way.x.hypot(way.z))].map(f32::to_degrees)
        };
        controls.look(shot.gaze_deg.or(self.looking_at.map(toward)).unwrap_or_default());
        self.puppet.turned(self.pose(shot.time_s, &controls), turn_deg(shot))
    }

    pub fn draw(&self, controls: Controls, shot: &Shot) -> Picture {
        self.puppet.draw(&self.posed(controls, shot), &self.view(shot))
    }

    pub fn draw_on(&self, device: &Device, controls: Controls, shot: &Shot) -> Result<Picture> {
        let (puppet, posed, view) = (self.puppet, self.posed(controls, shot), self.view(shot));
        let mut picture = Picture::filled(view.width, view.height, [0; 4]);
        paint_puppet(device, &posed, &mut picture, puppet.origin_in(&view), puppet.scale_in(&view), view.pass)?;
        puppet.lay_overlays(&posed, &view, &mut picture);
        Ok(picture)
    }
}
