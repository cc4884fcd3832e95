//! Cameras, and figures placed before them.

use glam::{Affine3A, Quat, Vec2, Vec3};
use tronie_look::device::Grip;
use tronie_look::{Camera, Class, Ink, Look, Pass, Renderer, Scene};
use tronie_motion::{Bone, Pose};
use tronie_raster::Picture;
use tronie_report::Result;

use crate::looks::View;
use crate::{Expression, Figure, Framing};

/// The side of a face tile on an adult.
const FACE_MM: f32 = 218.0;
/// The size of a body frame against what it holds.
const MARGIN: f32 = 1.05;
const DEFAULT_PITCH_DEG: f32 = 2.0;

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

/// A closer or a wider view of a frame.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Zoom {
    /// How many times as large everything is.
    pub factor: f32,
    /// The point of the plain frame that comes to the middle: right and up from its middle, in heights of the picture.
    pub pan: [f32; 2],
}

impl Default for Zoom {
    fn default() -> Self {
        Self { factor: 1.0, pan: [0.0; 2] }
    }
}

impl Zoom {
    /// The camera that sees it, and the motion from the plain camera's space to that one's.
    pub(crate) fn of(self, camera: Camera) -> (Camera, Affine3A) {
        let shift_m = Vec2::from(self.pan) * camera.height as f32 * camera.pixel_m;
        (Camera { pixel_m: camera.pixel_m / self.factor, ..camera }, Affine3A::from_translation(-shift_m.extend(0.0)))
    }
}

/// How figures are seen.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Shot {
    /// How much is shown.
    pub frame: Frame,
    /// How much of that.
    pub zoom: Zoom,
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
    /// The moment of a clip, and of animated textures.
    pub time_s: f32,
    /// For an eye: the year of the display that lights and paints it.
    pub era_year: Option<u16>,
    /// For an eye: its scale. None fills the picture with the eye and its brow.
    pub pixels_per_mm: Option<f32>,
    /// For an eye: it is drawn at half the size, and enlarged.
    pub preview: bool,
    /// In pixels.
    pub width: u32,
    /// In pixels.
    pub height: u32,
}

impl Default for Shot {
    fn default() -> Self {
        Self {
            frame: Frame::Body,
            zoom: Zoom::default(),
            look: Look::Painted,
            pass: Pass::Color,
            yaw_deg: 0.0,
            pitch_deg: None,
            gaze_deg: None,
            light_deg: None,
            fov_deg: None,
            time_s: 0.0,
            era_year: None,
            pixels_per_mm: None,
            preview: false,
            width: 1024,
            height: 1024,
        }
    }
}

/// What knows the room that a clip takes. That costs a sweep of the whole clip, so it is asked only for a body frame.
pub(crate) trait Framed {
    fn framing(&self) -> &Framing;
}

/// One figure in a picture.
#[derive(Clone, Copy)]
pub(crate) struct Role<'a> {
    pub figure: &'a Figure,
    pub expression: &'a Expression,
    /// With none, it is in its plain stance.
    pub posed: Option<Posed<'a>>,
}

/// A moment of a clip.
#[derive(Clone, Copy)]
pub(crate) struct Posed<'a> {
    pub pose: &'a Pose,
    pub framing: &'a dyn Framed,
    /// The point on the ground that the framing is about.
    pub axis: Vec3,
}

/// What of a figure must be in the picture.
#[derive(Clone, Copy)]
struct Subject {
    /// The point that it turns about.
    pivot: Vec3,
    /// How far the middle of the picture is above that.
    rise_m: f32,
    /// Width and height.
    size: Vec2,
    /// How far what must be seen comes toward the camera.
    front_m: f32,
    /// How far anything is from the pivot.
    reach_m: f32,
}

impl Role<'_> {
    /// What the pose does to the head.
    fn head_matrix(&self) -> Affine3A {
        let head = self.posed.zip(self.figure.base.skeleton.bone(Bone::Head));
        head.map_or(Affine3A::IDENTITY, |(posed, head)| posed.pose.skin_matrices()[head])
    }

    fn subject(&self, shot: &Shot) -> Subject {
        let Figure { bounds, radius_m, head, .. } = self.figure;
        let about = |pivot: Vec3, size: Vec2| {
            let reach_m = match self.posed {
                Some(_) => bounds.size().length() * 1.4,
                None => (bounds.most - pivot).max(pivot - bounds.least).length(),
            };
            Subject { pivot, rise_m: 0.0, size, front_m: size.min_element() * 0.35, reach_m }
        };
        match (shot.frame, head, self.posed) {
            (Frame::Face, Some(head), _) => {
                let side = head.mm(FACE_MM);
                let pivot = head.bounds.centre().with_y(head.bounds.least.y + side * 0.39) + Vec3::Z * head.mm(12.0);
                about(self.head_matrix().transform_point3(pivot), Vec2::splat(side))
            }
            (Frame::Bust, Some(head), _) => {
                let top = bounds.most.y.min(head.bounds.most.y + head.mm(110.0)) + head.mm(20.0);
                let bottom = (head.bounds.least.y - head.mm(230.0)).max(bounds.least.y);
                let pivot = head.bounds.centre().with_y(top.midpoint(bottom));
                // It goes with the head's place, but does not swing with its turn.
                let middle = head.bounds.centre();
                about(
                    pivot + (self.head_matrix().transform_point3(middle) - middle),
                    Vec2::new(0.85, 1.0) * (top - bottom),
                )
            }
            (_, _, Some(Posed { framing, axis, .. })) => {
                let (framing, pitch_deg) = (framing.framing(), self.figure.pitch_deg(shot));
                let ([bottom, top], [floor, crown]) = (framing.span_m(pitch_deg), framing.span_m(0.0));
                let (radius_m, middle_m) = (framing.radius_m(), floor.midpoint(crown));
                Subject {
                    pivot: axis + Vec3::Y * middle_m,
                    rise_m: bottom.midpoint(top) - middle_m * pitch_deg.to_radians().cos(),
                    size: Vec2::new(2.0 * radius_m, top - bottom).max(Vec2::splat(1e-6)) * MARGIN,
                    front_m: radius_m,
                    reach_m: radius_m.hypot(crown - middle_m),
                }
            }
            _ => {
                // The width is the same at any yaw, so that a turning figure keeps its size.
                let (sine, cosine) = self.figure.pitch_deg(shot).to_radians().sin_cos();
                let height = bounds.size().y * cosine.abs() + 2.0 * radius_m * sine.abs();
                about(bounds.centre(), Vec2::new(2.0 * radius_m, height).max(Vec2::splat(1e-6)) * MARGIN)
            }
        }
    }
}

impl Figure {
    fn pitch_deg(&self, shot: &Shot) -> f32 {
        shot.pitch_deg.unwrap_or(if self.head.is_some() { DEFAULT_PITCH_DEG } else { 0.0 })
    }

    /// The middle of a frame in figure space, its width and height, and how far it comes toward the camera.
    pub(crate) fn framed(&self, frame: Frame) -> (Vec3, Vec2, f32) {
        let role = Role { figure: self, expression: &Expression::default(), posed: None };
        let Subject { pivot, size, front_m, .. } = role.subject(&Shot { frame, ..Shot::default() });
        (pivot, size, front_m)
    }

    /// Decodes the textures that a shot has in view, on all threads.
    pub fn prepare(&self, shot: &Shot) -> Result<()> {
        Renderer::prepare(&scene(&[(self, &Expression::default())], shot))
    }
}

/// Draws figures side by side at one scale, as straight-alpha sRGB on a transparent ground.
pub fn draw(renderer: &mut Renderer, cast: &[(&Figure, &Expression)], shot: &Shot) -> Result<Picture> {
    let role = |&(figure, expression)| Role { figure, expression, posed: Figure::standing(figure, shot.frame) };
    Stage::new(&cast.iter().map(role).collect::<Vec<_>>(), shot).draw(renderer)
}

/// Figures in their plain stance.
pub(crate) fn scene(cast: &[(&Figure, &Expression)], shot: &Shot) -> Scene {
    let roles: Vec<_> = cast.iter().map(|&(figure, expression)| Role { figure, expression, posed: None }).collect();
    Stage::new(&roles, shot).scene()
}

/// Figures placed before a camera.
pub(crate) struct Stage<'a> {
    roles: &'a [Role<'a>],
    shot: &'a Shot,
    camera: Camera,
    /// For each role, from figure space to the camera's.
    to_views: Vec<Affine3A>,
    /// The depths of the front and back of the subjects.
    depths_m: (f32, f32),
}

impl<'a> Stage<'a> {
    pub fn new(roles: &'a [Role<'a>], shot: &'a Shot) -> Self {
        let subjects: Vec<Subject> = roles.iter().map(|role| role.subject(shot)).collect();
        let most = |measure: fn(&Subject) -> f32| subjects.iter().map(measure).fold(0.0, f32::max);
        let size = Vec2::new(subjects.iter().map(|subject| subject.size.x).sum(), most(|subject| subject.size.y));
        let reach_m = most(|subject| subject.reach_m * 1.2).max(1e-3);
        let mut pixel_m = (size.x / shot.width as f32).max(size.y / shot.height as f32).max(1e-9);
        let mut focus_m = None;
        if let Some(fov_deg) = shot.fov_deg {
            let spread = (fov_deg / 2.0).to_radians().tan();
            // The camera backs off until the subject's front fits, and not only its middle.
            let distance_m = pixel_m * shot.height as f32 / 2.0 / spread + most(|subject| subject.front_m);
            (focus_m, pixel_m) = (Some(distance_m), distance_m * spread * 2.0 / shot.height as f32);
        }
        let distance_m = focus_m.unwrap_or(reach_m);
        let near_m = (distance_m - reach_m).max(focus_m.unwrap_or(0.0) * 0.1);
        let far_m = distance_m + reach_m + reach_m.max(0.5).max(pixel_m * 100.0);
        let camera = Camera { width: shot.width, height: shot.height, pixel_m, focus_m, near_m, far_m };
        let (camera, panned) = shot.zoom.of(camera);

        let mut left_m = -size.x / 2.0;
        let place = |(role, subject): (&Role<'_>, &Subject)| {
            // Whole figures stand on one ground.
            let rise_m = if shot.frame.is_whole() { (subject.size.y - size.y) / (2.0 * MARGIN) } else { 0.0 };
            let place = Vec3::new(left_m + subject.size.x / 2.0, rise_m - subject.rise_m, -distance_m);
            left_m += subject.size.x;
            let turn = Quat::from_rotation_x(role.figure.pitch_deg(shot).to_radians())
                * Quat::from_rotation_y(-shot.yaw_deg.to_radians());
            panned * Affine3A::from_rotation_translation(turn, place - turn * subject.pivot)
        };
        let (to_views, depth_m) = (roles.iter().zip(&subjects).map(place).collect(), most(|s| s.size.x) * 0.6);
        Self { roles, shot, camera, to_views, depths_m: (distance_m - depth_m, distance_m + depth_m) }
    }

    /// Roles that the caller has placed before a camera.
    pub fn placed(
        roles: &'a [Role<'a>],
        shot: &'a Shot,
        camera: Camera,
        to_views: Vec<Affine3A>,
        depths_m: (f32, f32),
    ) -> Self {
        Self { roles, shot, camera, to_views, depths_m }
    }

    /// Where a point in one role's figure space is in the picture, in pixels from its top left corner.
    pub fn project(&self, role: usize, point: Vec3) -> Vec2 {
        let (Camera { width, height, pixel_m, focus_m, .. }, seen) =
            (self.camera, self.to_views[role].transform_point3(point));
        let pixel_m = pixel_m * focus_m.map_or(1.0, |focus_m| -seen.z / focus_m);
        Vec2::new(width as f32, height as f32) / 2.0 + Vec2::new(seen.x, -seen.y) / pixel_m
    }

    /// A GPU poses the figures as well as drawing them.
    pub fn draw(&self, renderer: &mut Renderer) -> Result<Picture> {
        let Some(gpu) = renderer.device().backend() else { return renderer.draw(self.scene()) };
        let mut grips = Vec::new();
        let scene = self.gripped(Some(&mut grips));
        gpu.draw(&scene, &grips)
    }

    pub fn scene(&self) -> Scene {
        self.gripped(None)
    }

    fn gripped(&self, mut grips: Option<&mut Vec<Option<Grip>>>) -> Scene {
        let Self { roles, shot, camera, depths_m, .. } = *self;
        let (mut parts, mut widest_px, mut jump_m) = (Vec::new(), 0.0_f32, 0.0_f32);
        for (role @ Role { figure, expression, posed }, &to_view) in roles.iter().zip(&self.to_views) {
            let shot = &Shot { gaze_deg: shot.gaze_deg.or(posed.and_then(|posed| posed.pose.gaze_deg)), ..*shot };
            let view = View { figure, shot, camera, to_view, head_to_view: to_view * role.head_matrix(), depths_m };
            widest_px = Class::ALL
                .iter()
                .filter(|class| figure.base.surfaces_of(|other| other == **class).next().is_some())
                .map(|class| view.ink_px(*class))
                .fold(widest_px, f32::max);
            jump_m = jump_m.max(view.viewing().jump_m().0);
            parts.extend(figure.parts(
                &view,
                expression,
                posed.map(|posed| posed.pose.skin_matrices()),
                grips.as_deref_mut(),
            ));
        }
        let inked = shot.pass == Pass::Color && shot.look != Look::Clay && widest_px > 0.0;
        Scene { parts, camera, smooth: shot.pass == Pass::Color, ink: inked.then_some(Ink { jump_m, widest_px }) }
    }
}
