//! Cameras, and figures placed before them.

use glam::{Affine3A, Quat, Vec2, Vec3};
use tronie_look::{Camera, Class, Ink, Look, Pass, Renderer, Scene};
use tronie_raster::Picture;
use tronie_report::Result;

use crate::looks::View;
use crate::{Expression, Figure};

/// The side of a face tile on an adult.
const FACE_MM: f32 = 218.0;
const DEFAULT_PITCH_DEG: f32 = 2.0;
/// Depths this many pixels apart are never taken for one surface's own slope.
const LEAST_JUMP_PX: f32 = 9.0;

/// How much of a figure is shown. One with no head is always shown whole.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Frame {
    /// From the chin to the top of the forehead.
    Face,
    /// Head and shoulders.
    Bust,
    /// All of it.
    #[default]
    Body,
    /// The whole canvas of a puppet's layers. Any other character is shown whole.
    Canvas,
}

/// How figures are seen.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Shot {
    /// How much is shown.
    pub frame: Frame,
    /// The way of drawing.
    pub look: Look,
    /// What the picture holds.
    pub pass: Pass,
    /// How far the camera goes round toward the figure's left.
    pub yaw_deg: f32,
    /// How far it rises. None is 2° on a figure with a head, and otherwise 0°.
    pub pitch_deg: Option<f32>,
    /// Where the eyes look: toward the figure's left, and up.
    pub gaze_deg: Option<[f32; 2]>,
    /// Where the light is: to the viewer's right, and up. None is the figure's own.
    pub light_deg: Option<[f32; 2]>,
    /// The field of view from top to bottom. None is orthographic.
    pub fov_deg: Option<f32>,
    /// The time of animated textures.
    pub time_s: f32,
    /// In pixels.
    pub width: u32,
    /// In pixels.
    pub height: u32,
}

impl Default for Shot {
    fn default() -> Self {
        Self {
            frame: Frame::Body,
            look: Look::Painted,
            pass: Pass::Color,
            yaw_deg: 0.0,
            pitch_deg: None,
            gaze_deg: None,
            light_deg: None,
            fov_deg: None,
            time_s: 0.0,
            width: 1024,
            height: 1024,
        }
    }
}

/// What of a figure must be in the picture.
#[derive(Clone, Copy)]
struct Subject {
    /// The point that it turns about, which is the middle of the picture.
    pivot: Vec3,
    /// Width and height.
    size: Vec2,
}

impl Figure {
    fn subject(&self, shot: &Shot) -> Subject {
        match (shot.frame, &self.head) {
            (Frame::Face, Some(head)) => {
                let side = head.mm(FACE_MM);
                let pivot = head.bounds.centre().with_y(head.bounds.least.y + side * 0.39) + Vec3::Z * head.mm(12.0);
                Subject { pivot, size: Vec2::splat(side) }
            }
            (Frame::Bust, Some(head)) => {
                let top = self.bounds.most.y.min(head.bounds.most.y + head.mm(110.0)) + head.mm(20.0);
                let bottom = (head.bounds.least.y - head.mm(230.0)).max(self.bounds.least.y);
                Subject {
                    pivot: head.bounds.centre().with_y(top.midpoint(bottom)),
                    size: Vec2::new(0.85, 1.0) * (top - bottom),
                }
            }
            _ => {
                // The width is the same at any yaw, so that a turning figure keeps its size.
                let (sine, cosine) = self.pitch_deg(shot).to_radians().sin_cos();
                let height = self.bounds.size().y * cosine.abs() + 2.0 * self.radius_m * sine.abs();
                Subject {
                    pivot: self.bounds.centre(),
                    size: Vec2::new(2.0 * self.radius_m, height).max(Vec2::splat(1e-6)) * 1.05,
                }
            }
        }
    }

    fn pitch_deg(&self, shot: &Shot) -> f32 {
        shot.pitch_deg.unwrap_or(if self.head.is_some() { DEFAULT_PITCH_DEG } else { 0.0 })
    }

    /// Decodes the textures that a shot has in view, on all threads.
    pub fn prepare(&self, shot: &Shot) -> Result<()> {
        Renderer::prepare(&scene(&[(self, &Expression::default())], shot))
    }
}

/// Draws figures side by side at one scale, as straight-alpha sRGB on a transparent ground.
pub fn draw(renderer: &mut Renderer, cast: &[(&Figure, &Expression)], shot: &Shot) -> Result<Picture> {
    renderer.draw(scene(cast, shot))
}

pub(crate) fn scene(cast: &[(&Figure, &Expression)], shot: &Shot) -> Scene {
    let subjects: Vec<Subject> = cast.iter().map(|(figure, _)| figure.subject(shot)).collect();
    let size =
        subjects.iter().fold(Vec2::ZERO, |all, subject| Vec2::new(all.x + subject.size.x, all.y.max(subject.size.y)));
    let reach = |((figure, _), subject): (&(&Figure, _), &Subject)| {
        (figure.bounds.most - subject.pivot).max(subject.pivot - figure.bounds.least).length() * 1.2
    };
    let reach_m = cast.iter().zip(&subjects).map(reach).fold(1e-3, f32::max);
    let mut pixel_m = (size.x / shot.width as f32).max(size.y / shot.height as f32).max(1e-9);
    let mut focus_m = None;
    if let Some(fov_deg) = shot.fov_deg {
        let spread = (fov_deg / 2.0).to_radians().tan();
        // The camera backs off until the subject's front fits, and not only its middle.
        let front_m = subjects.iter().map(|subject| subject.size.min_element()).fold(0.0, f32::max) * 0.35;
        let distance_m = pixel_m * shot.height as f32 / 2.0 / spread + front_m;
        (focus_m, pixel_m) = (Some(distance_m), distance_m * spread * 2.0 / shot.height as f32);
    }
    let distance_m = focus_m.unwrap_or(reach_m);
    let near_m = (distance_m - reach_m).max(focus_m.unwrap_or(0.0) * 0.1);
    let far_m = distance_m + reach_m + reach_m.max(0.5).max(pixel_m * 100.0);
    let camera = Camera { width: shot.width, height: shot.height, pixel_m, focus_m, near_m, far_m };

    let (mut parts, mut left_m, mut widest_px) = (Vec::new(), -size.x / 2.0, 0.0_f32);
    for ((figure, expression), subject) in cast.iter().zip(&subjects) {
        // Whole figures stand on one ground.
        let rise_m =
            if matches!(shot.frame, Frame::Body | Frame::Canvas) { (subject.size.y - size.y) / 2.1 } else { 0.0 };
        let place = Vec3::new(left_m + subject.size.x / 2.0, rise_m, -distance_m);
        left_m += subject.size.x;
        let turn = Quat::from_rotation_x(figure.pitch_deg(shot).to_radians())
            * Quat::from_rotation_y(-shot.yaw_deg.to_radians());
        let to_view = Affine3A::from_rotation_translation(turn, place - turn * subject.pivot);
        let depth_m = subjects.iter().map(|subject| subject.size.x).fold(0.0, f32::max) * 0.6;
        let view = View { figure, shot, camera, to_view, depths_m: (distance_m - depth_m, distance_m + depth_m) };
        widest_px = Class::ALL
            .iter()
            .filter(|class| figure.base.surfaces_of(|other| other == **class).next().is_some())
            .map(|class| view.ink_px(*class))
            .fold(widest_px, f32::max);
        parts.extend(figure.parts(&view, expression));
    }
    let jump_m = cast
        .iter()
        .map(|(figure, _)| figure.style.ink.jump_mm.0 * 1e-3 * figure.scale())
        .fold(pixel_m * LEAST_JUMP_PX, f32::max);
    let inked = shot.pass == Pass::Color && shot.look != Look::Clay && widest_px > 0.0;
    Scene { parts, camera, smooth: shot.pass == Pass::Color, ink: inked.then_some(Ink { jump_m, widest_px }) }
}
