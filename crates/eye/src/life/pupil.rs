//! The pupil's light reflex, after Pamplona, Oliveira and Baranoski (2009). Luminances are in cd/m².

use std::f32::consts::{LN_10, PI};

/// The least flux that is seen, in lumens.
const THRESHOLD: f32 = 4.8118e-10;
const STIMULUS_HZ: f32 = 0.4;
/// The model's unit of time. The pupil widens three times as slowly as it narrows.
const UNIT_S: f32 = 0.6;
/// The time between the diameters of a [`response`].
pub const STEP_S: f32 = 0.005;

fn diameter_mm(muscle: f32) -> f32 {
    4.9 + 3.0 * muscle.tanh()
}

fn flux(luminance: f32, diameter_mm: f32) -> f32 {
    1e-6 * PI * luminance * PI * diameter_mm * diameter_mm / 4.0
}

/// How fast the muscle's state changes, given the light that reached the retina a latency ago.
fn rate(muscle: f32, flux: f32) -> f32 {
    5.2 - 0.45 * (flux / THRESHOLD).ln() - LN_10 * muscle
}

fn settled_muscle(luminance: f32) -> f32 {
    (0..60).fold(0.0, |muscle, _| muscle + 0.3 * rate(muscle, flux(luminance, diameter_mm(muscle))))
}

/// The diameter at which the pupil comes to rest.
pub fn settled_mm(luminance: f32) -> f32 {
    diameter_mm(settled_muscle(luminance))
}

/// The luminance at which it rests at a diameter between 1.9 and 7.9 mm.
pub fn luminance_for(settled_mm: f32) -> f32 {
    let muscle = ((settled_mm - 4.9) / 3.0).clamp(-0.99, 0.99).atanh();
    THRESHOLD * ((5.2 - LN_10 * muscle) / 0.45).exp() / flux(1.0, settled_mm)
}

/// How long it takes to start to answer.
pub fn latency_s(luminance: f32) -> f32 {
    let level = (luminance / 3.426).log10();
    (253.0 - 14.0 * level + 70.0 * STIMULUS_HZ - 29.0 * STIMULUS_HZ * level) / 1000.0
}

/// The diameter at each [`STEP_S`] under a changing light, from rest in the light at time 0.
pub fn response(duration_s: f32, luminance_at: impl Fn(f32) -> f32) -> Vec<f32> {
    let mut muscle = settled_muscle(luminance_at(0.0));
    let mut diameters = vec![diameter_mm(muscle)];
    for step in 1..=(duration_s / STEP_S).ceil() as usize {
        let time_s = step as f32 * STEP_S;
        let seen_s = (time_s - latency_s(luminance_at(time_s))).max(0.0);
        let rate = rate(muscle, flux(luminance_at(seen_s), diameters[((seen_s / STEP_S) as usize).min(step - 1)]));
        muscle += rate * STEP_S / if rate > 0.0 { 3.0 * UNIT_S } else { UNIT_S };
        diameters.push(diameter_mm(muscle));
    }
    diameters
}
