//! From the head's space to the picture.

use glam::{Mat3, Vec2, Vec3};
use tronie_look::{One, Screen};
use tronie_raster::lanes::{Real, V3};

use super::screen::Alone;
use crate::{Camera, EyeSide};

/// Everything drawn is within this of the plane in focus.
pub const DEPTH_MM: f32 = 96.0;
/// How far forward of the globe's middle the camera aims and focuses.
const FOCUS_MM: f32 = 11.0;
/// So far away that perspective moves nothing by a hundredth of a pixel.
const ORTHOGRAPHIC_MM: f32 = 1e7;

#[derive(Clone, Copy, Debug)]
pub struct Projection {
    /// To the camera's right, up and back. For a right eye it includes a mirror, since the head's x is away from the nose.
    pub to_camera: Mat3,
    target: Vec3,
    pub distance_mm: f32,
    pub pixels_per_mm: f32,
    pub size: Vec2,
}

impl Projection {
    pub fn new(camera: &Camera, side: EyeSide) -> Self {
        let mirror = Mat3::from_diagonal(Vec3::new(if side == EyeSide::Left { 1.0 } else { -1.0 }, 1.0, 1.0));
        let turn = Mat3::from_rotation_z(camera.roll_deg.to_radians())
            * Mat3::from_rotation_x(camera.pitch_deg.to_radians())
            * Mat3::from_rotation_y(-camera.yaw_deg.to_radians());
        Self {
            to_camera: turn * mirror,
            target: Vec2::from(camera.aim_mm).extend(FOCUS_MM),
            distance_mm: camera.distance_mm.unwrap_or(ORTHOGRAPHIC_MM),
            pixels_per_mm: camera.pixels_per_mm,
            size: Vec2::new(camera.width as f32, camera.height as f32),
        }
    }

    /// A direction in the head's space, in the camera's.
    #[inline(always)]
    pub fn turn<S: Screen>(&self, screen: &S, direction: V3<S::R>) -> V3<S::R> {
        screen.uniform3(self.to_camera.x_axis) * direction.x
            + screen.uniform3(self.to_camera.y_axis) * direction.y
            + screen.uniform3(self.to_camera.z_axis) * direction.z
    }

    /// A normal as the normal pass shows it.
    #[inline(always)]
    pub fn normal_color<S: Screen>(&self, screen: &S, normal: V3<S::R>) -> V3<S::R> {
        self.turn(screen, normal) * 0.5 + normal.constant([0.5; 3])
    }

    /// Pixels right and down from the picture's corner, and millimetres behind the plane in focus.
    #[inline(always)]
    pub fn place<S: Screen>(&self, screen: &S, point: V3<S::R>) -> V3<S::R> {
        let seen = self.turn(screen, point - screen.uniform3(self.target));
        let (scale, middle) = (self.scale_at(screen, -seen.z), self.size / 2.0);
        V3::new(seen.x * scale + screen.uniform(middle.x), screen.uniform(middle.y) - seen.y * scale, -seen.z)
    }

    /// The same for one point.
    pub fn project(&self, point: Vec3) -> Vec3 {
        One::vector(self.place(&Alone, One::lanes(point)))
    }

    /// Pixels to the millimetre at a depth.
    #[inline(always)]
    pub fn scale_at<S: Screen>(&self, screen: &S, depth_mm: S::R) -> S::R {
        screen.uniform(self.pixels_per_mm) / (depth_mm / screen.uniform(self.distance_mm) + 1.0).max(0.05)
    }

    /// Nothing with less depth than this is drawn.
    pub fn nearest_mm(&self) -> f32 {
        -0.9 * self.distance_mm
    }

    /// A direction in the camera's space, in the head's.
    pub fn in_head(&self, direction: Vec3) -> Vec3 {
        self.to_camera.transpose() * direction
    }

    /// Where a camera that is turned like this one aims, to have the middle of the globe in the middle of its picture.
    pub fn aim_through_globe(&self) -> Vec2 {
        let back = self.in_head(Vec3::Z);
        back.truncate() * FOCUS_MM / back.z
    }

    pub fn camera_position(&self) -> Vec3 {
        self.target + self.in_head(Vec3::Z) * self.distance_mm
    }
}
