//! From the head's space to the picture.

use glam::{Mat3, Vec2, Vec3};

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

    /// Pixels right and down from the picture's corner, and millimetres behind the plane in focus.
    #[inline]
    pub fn project(&self, point: Vec3) -> Vec3 {
        let seen = self.to_camera * (point - self.target);
        (Vec2::new(seen.x, -seen.y) * self.scale_at(-seen.z) + self.size / 2.0).extend(-seen.z)
    }

    /// Pixels to the millimetre at a depth.
    #[inline]
    pub fn scale_at(&self, depth_mm: f32) -> f32 {
        self.pixels_per_mm / (1.0 + depth_mm / self.distance_mm).max(0.05)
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
