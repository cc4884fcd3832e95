//! Saccades on the main sequence.

use std::f32::consts::TAU;

use glam::Vec2;

use crate::math::{ease, mix};

/// One jump of the gaze.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Saccade {
    /// When it begins.
    pub start_s: f32,
    /// The gaze before.
    pub from_deg: [f32; 2],
    /// The gaze after.
    pub to_deg: [f32; 2],
}

impl Saccade {
    fn amplitude_deg(&self) -> f32 {
        Vec2::from(self.from_deg).distance(self.to_deg.into())
    }

    /// 2.2 ms for each degree, and 21 more (Carpenter 1988).
    pub fn duration_s(&self) -> f32 {
        (2.2 * self.amplitude_deg() + 21.0) / 1000.0
    }

    /// It nears 600° a second, with a constant of 6° (Dai et al. 2016).
    pub fn peak_deg_per_s(&self) -> f32 {
        600.0 * (1.0 - (-self.amplitude_deg() / 6.0).exp())
    }

    /// The gaze at a time.
    pub fn gaze_deg(&self, time_s: f32) -> [f32; 2] {
        let t = ((time_s - self.start_s) / self.duration_s()).clamp(0.0, 1.0);
        // A parabola of speed peaks at 3/2 of its mean, and the fourth power of a sine at 8/3. A blend of the two
        // meets both the duration and the peak.
        let peaked = t - (TAU * t).sin() * 4.0 / (3.0 * TAU) + (2.0 * TAU * t).sin() / (6.0 * TAU);
        let peak = self.peak_deg_per_s() * self.duration_s() / self.amplitude_deg().max(1e-3);
        let done = mix(ease(t, 0.0, 1.0), peaked, ((peak - 1.5) / (8.0 / 3.0 - 1.5)).clamp(0.0, 1.0));
        Vec2::from(self.from_deg).lerp(self.to_deg.into(), if t < 1.0 { done } else { 1.0 }).into()
    }
}
