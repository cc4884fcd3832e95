//! What an eye is doing at one moment.

use glam::{Quat, Vec3};

/// The state of one eye. The default is at rest, looking straight ahead.
#[derive(Clone, Copy, Debug, Default, PartialEq, serde::Serialize)]
pub struct Pose {
    /// Away from the nose, and up.
    pub gaze_deg: [f32; 2],
    /// From open at 0 to shut at 1.
    pub blink: f32,
    /// From a droop (AU43) at -1 to a lift (AU5) at 1. Feelings reach the lids through this and `squint` alone.
    pub upper_lid: f32,
    /// From 0 to 1: both lids come in.
    pub squint: f32,
    /// AU1, from 0 to 1: raises the head and inner part of the brow.
    pub brow_inner: f32,
    /// AU2: raises the arch and the outer part.
    pub brow_outer: f32,
    /// AU4: pulls the head down, in and forward.
    pub frown: f32,
    /// AU6: lowers the tail and lifts the cheek.
    pub cheek: f32,
    /// Tears standing on the lower lid, from 0 to 1.
    pub wet: f32,
    /// The pupil's diameter as it is seen. None is the person's own.
    pub pupil_mm: Option<f32>,
    /// How far the upper lashes trail their lid, upward.
    pub lash_lag_rad: f32,
}

impl Pose {
    /// The direction of gaze.
    pub fn gaze(&self) -> Vec3 {
        let [(sine_yaw, cosine_yaw), (sine_pitch, cosine_pitch)] = self.gaze_deg.map(|deg| deg.to_radians().sin_cos());
        Vec3::new(sine_yaw * cosine_pitch, sine_pitch, cosine_yaw * cosine_pitch)
    }

    /// The globe's orientation under Listing's law: the shortest turn from straight ahead, with no twist.
    pub fn orientation(&self) -> Quat {
        Quat::from_rotation_arc(Vec3::Z, self.gaze())
    }
}
