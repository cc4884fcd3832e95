//! Blinks, and the lashes that trail them.

use std::f32::consts::TAU;

use crate::math::ease;

const CLOSING_S: f32 = 0.07;
const OPENING_S: f32 = 0.19;
const SPRING_HZ: f32 = 7.0;
const DAMPING: f32 = 0.35;
/// How far the lashes turn with the lid in a whole blink.
const SWEEP_RAD: f32 = 0.9;
/// The part of a lash that the spring carries. The rest is fixed in the lid.
const FREE_SHARE: f32 = 0.3;

/// One blink.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Blink {
    /// When the lid starts to fall.
    pub start_s: f32,
    /// How far it falls. About half of all blinks are partial.
    pub depth: f32,
    /// How long it stays down.
    pub hold_s: f32,
}

impl Blink {
    /// How far the eye rolls up behind a shut lid.
    pub const ROLL_DEG: f32 = 9.0;

    /// A whole blink of the usual length.
    pub fn at(start_s: f32) -> Self {
        Self { start_s, depth: 1.0, hold_s: 0.04 }
    }

    /// When the lid starts to rise.
    pub fn opens_s(&self) -> f32 {
        self.start_s + CLOSING_S + self.hold_s
    }

    /// From open at 0 to shut at 1. The lid rises fast at first, and settles slowly.
    pub fn closure(&self, time_s: f32) -> f32 {
        let risen = ease(((time_s - self.opens_s()) / OPENING_S).max(0.0).powf(0.75), 0.0, 1.0);
        self.depth * ease(time_s - self.start_s, 0.0, CLOSING_S) * (1.0 - risen)
    }

    /// How far the lashes trail the lid, upward.
    pub fn lash_lag_rad(&self, time_s: f32) -> f32 {
        const STEP_S: f32 = 0.0005;
        if !(self.start_s..self.opens_s() + 0.8).contains(&time_s) {
            return 0.0;
        }
        let (rate, mut turned, mut speed) = (TAU * SPRING_HZ, 0.0, 0.0);
        for step in 0..((time_s - self.start_s) / STEP_S) as u32 {
            let pull = self.closure(self.start_s + step as f32 * STEP_S) - turned;
            speed += (rate * rate * pull - 2.0 * DAMPING * rate * speed) * STEP_S;
            turned += speed * STEP_S;
        }
        (self.closure(time_s) - turned) * SWEEP_RAD * FREE_SHARE
    }
}
