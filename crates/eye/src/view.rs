//! The camera and the light.

use glam::{Vec2, Vec3};
use serde::Serialize;

use crate::lamp::Lamp;

/// The box that a picture shows unless told otherwise: its size, and the height of its middle.
const BOX_MM: Vec2 = Vec2::new(32.0, 21.8);
const BOX_MIDDLE_MM: f32 = 2.6;
/// The middle of an upright picture, such as a phone's.
const PHONE_MIDDLE_MM: f32 = -1.1;

/// What is in the picture, and the faults of the camera that takes it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Camera {
    /// In pixels.
    pub width: u32,
    /// In pixels.
    pub height: u32,
    /// The scale at the depth of the iris.
    pub pixels_per_mm: f32,
    /// The point in the middle of the picture: away from the nose, and up.
    pub aim_mm: [f32; 2],
    /// How far the camera goes round toward the person's left.
    pub yaw_deg: f32,
    /// How far it rises.
    pub pitch_deg: f32,
    /// How far the picture is turned anticlockwise.
    pub roll_deg: f32,
    /// From the iris. None is orthographic.
    pub distance_mm: Option<f32>,
    /// The σ of the blur for each millimetre before or behind the iris, in millimetres.
    pub defocus: f32,
    /// The σ of the blur in focus, in pixels.
    pub softness_px: f32,
    /// How much the camera sharpens its picture afterwards.
    pub sharpening: f32,
    /// In stops, over an exposure that suits the skin.
    pub exposure: f32,
    /// The sensor's noise at mid grey, as a part of white.
    pub noise: f32,
    /// Picks the pattern of that noise.
    pub noise_seed: u32,
}

/// A macro lens's shallow focus. It is stopped down for larger scales, whose point is the skin's detail.
fn usual_defocus(pixels_per_mm: f32) -> f32 {
    0.019 * (16.0 / pixels_per_mm).min(1.0)
}

impl Camera {
    /// The usual view at a size: 12°, with the whole almond and the brow in it.
    pub fn framing(width: u32, height: u32) -> Self {
        let size = Vec2::new(width as f32, height as f32);
        let upright = crate::math::ease(size.x / size.y, 1.0, 0.6);
        let pixels_per_mm = (size / BOX_MM).min_element();
        let camera = Self {
            width,
            height,
            pixels_per_mm,
            aim_mm: [0.0, crate::math::mix(BOX_MIDDLE_MM, PHONE_MIDDLE_MM, upright)],
            yaw_deg: 0.0,
            pitch_deg: 0.0,
            roll_deg: 0.0,
            distance_mm: None,
            defocus: usual_defocus(pixels_per_mm),
            softness_px: 0.56,
            sharpening: 0.55,
            exposure: 0.0,
            noise: 0.0055,
            noise_seed: 0,
        };
        camera.with_fov(12.0)
    }

    /// At a scale of its own. If the brow then has no room, it aims lower, to hold the almond.
    #[must_use]
    pub fn at_scale(self, pixels_per_mm: f32) -> Self {
        let room = crate::math::ease(self.height as f32 / pixels_per_mm, 14.0, 2.0 * BOX_MM.y);
        Self {
            pixels_per_mm,
            defocus: usual_defocus(pixels_per_mm),
            aim_mm: [room - 1.0, BOX_MIDDLE_MM * room],
            ..self
        }
    }

    /// Where the middle of the globe is in the picture.
    pub fn globe_px(&self, side: crate::EyeSide) -> [f32; 2] {
        crate::render::Projection::new(self, side).project(Vec3::ZERO).truncate().into()
    }

    /// The variance of the lens's blur, in pixels, for each millimetre from its focus squared, and in focus.
    pub(crate) fn blur(&self) -> [f32; 2] {
        [(self.defocus * self.pixels_per_mm).powi(2), self.softness_px.powi(2)]
    }

    /// The same framing through a lens that sees so many degrees from top to bottom. It stays clear of the nose.
    #[must_use]
    pub fn with_fov(self, fov_deg: f32) -> Self {
        let distance_mm = self.height as f32 / self.pixels_per_mm / 2.0 / (fov_deg / 2.0).to_radians().tan();
        Self { distance_mm: Some(distance_mm.max(45.0)), ..self }
    }
}

/// One key light, and the room.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Lighting {
    /// Where the key is: to the viewer's right, and up.
    pub direction_deg: [f32; 2],
    /// Its width and height as the eye sees it, which sets how soft its shadows are.
    pub size_deg: [f32; 2],
    /// What it shows in the cornea.
    pub lamp: Lamp,
    /// The linear colour of a white card that faces it.
    pub key: [f32; 3],
    /// The same for the light of the room.
    pub ambient: [f32; 3],
    /// Small lamps that only glint, such as an eye tracker's, each placed like the key.
    pub glints_deg: Vec<[f32; 2]>,
    /// Picks the furniture, the window's frame and the view from it, which the cornea mirrors.
    pub room: u32,
}

impl Lighting {
    /// The tangents of half the key's width and height.
    pub(crate) fn half_size(&self) -> Vec2 {
        Vec2::from(self.size_deg).map(|deg| (deg.clamp(1.0, 120.0) / 2.0).to_radians().tan())
    }
}

impl Default for Lighting {
    /// A window, a little above and to one side.
    fn default() -> Self {
        Self {
            direction_deg: [33.0, 22.0],
            size_deg: [38.0, 42.0],
            lamp: Lamp::Window,
            key: [1.3, 1.31, 1.33],
            ambient: [0.2, 0.21, 0.235],
            glints_deg: Vec::new(),
            room: 5,
        }
    }
}

/// The direction, in the camera's space, of something so far to the viewer's right and up.
pub fn direction([yaw_deg, pitch_deg]: [f32; 2]) -> Vec3 {
    let (yaw, pitch) = (Vec2::from_angle(yaw_deg.to_radians()), Vec2::from_angle(pitch_deg.to_radians()));
    Vec3::new(yaw.y * pitch.x, pitch.y, yaw.x * pitch.x)
}

/// How an eye is seen.
#[derive(Clone, Debug, PartialEq)]
pub struct View {
    /// The camera.
    pub camera: Camera,
    /// The light.
    pub lighting: Lighting,
}

impl View {
    /// The usual camera and light at a size.
    pub fn new(width: u32, height: u32) -> Self {
        Self { camera: Camera::framing(width, height), lighting: Lighting::default() }
    }
}
