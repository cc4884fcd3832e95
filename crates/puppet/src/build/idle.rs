//! The idle: a breath, a slow shift of weight, sway that lags down each chain, and a blink.

use std::f32::consts::TAU;

use glam::Vec2;
use tronie_motion::face::{Control, Controls, Feature};

use super::{Skeleton, Take};
use crate::face::Face;
use crate::faults::Faults;
use crate::propose::Body;
use crate::rig::{Channel, Curve, Key, Timeline};
use crate::spec::IdleSpec;

/// The name of the clip.
pub(crate) const IDLE: &str = "idle";
/// Enough for cubics to follow two cycles to within a hundredth.
const KEYS_IN_A_LOOP: usize = 12;
/// Closing, shut and opening. The hold is longer than a frame at 12 a second, so some frame always shows it.
const BLINK_S: [f32; 3] = [0.07, 0.09, 0.16];
/// When in the loop the blink starts.
const BLINK_AT: f32 = 0.55;
/// How much more each link swings than the first, and how much later than the one before, in cycles.
const GROWTH: f32 = 0.35;
const LAG: f32 = 0.08;
/// A second wave at twice the rate, as a share of the first, keeps cloth from looking like a metronome.
const FLUTTER: f32 = 0.3;
/// The turn of each bone of the spine in degrees, and how late it is in cycles.
const SPINE: [(&str, f32, f32); 3] = [("chest", 0.5, 0.04), ("neck", 0.35, 0.1), ("head", 0.9, 0.17)];
/// How far the hip shifts over planted feet, as a share of the figure's height.
const HIP_SHIFT: f32 = 0.002;

/// One number of one bone, as waves that fit the loop.
struct Wave {
    bone: usize,
    channel: Channel,
    mean: f32,
    /// Of the wave with one cycle in a loop, and of that with two.
    sizes: [f32; 2],
    /// In loops.
    delay: f32,
}

pub(super) struct Idle {
    pub seconds: f32,
    waves: Vec<Wave>,
    blinks: bool,
}

impl Idle {
    pub fn new(spec: &IdleSpec, skeleton: &Skeleton, body: &Body, stature: f32, faults: &mut Faults) -> Self {
        let sway = faults.number("idle.sway", spec.sway, 0.0..=10.0);
        let rise = faults.number("idle.breath", spec.breath, 0.0..=0.2) * body.torso_px() / 2.0;
        let wave = |name: &str, channel, mean, size, delay| {
            Some(Wave { bone: skeleton.named(name)?, channel, mean, sizes: [size, 0.0], delay })
        };
        let mut waves = Vec::from_iter(wave("chest", Channel::X, rise, rise, 0.25));
        waves.extend(
            SPINE.into_iter().filter_map(|(name, deg, delay)| wave(name, Channel::Rotate, 0.0, deg * sway, delay)),
        );
        let shift = skeleton.named("stance").map_or(0.0, |_| HIP_SHIFT * stature * sway);
        waves.extend(wave("hip", Channel::X, 0.0, shift, 0.0));
        for chain in &skeleton.chains {
            // One breeze crosses the figure, so neighbours are nearly in step and never pull their cloth apart.
            let start = skeleton.joints[chain.links[0]].segment[0];
            let delay = 0.2 + 0.3 * (start.x - body.hip.0.x) / stature;
            waves.extend(chain.links.iter().enumerate().map(|(link, bone)| {
                let link = link + chain.depth;
                let size = chain.sway_deg * sway * (1.0 + GROWTH * link as f32);
                let delay = delay + LAG * link as f32;
                Wave { bone: *bone, channel: Channel::Rotate, mean: 0.0, sizes: [size, size * FLUTTER], delay }
            }));
        }
        waves.retain(|wave| wave.sizes[0] != 0.0);
        Self { seconds: faults.number("idle.seconds", spec.seconds, 1.0..=30.0), waves, blinks: spec.blink }
    }

    /// So many loops, end to end.
    pub fn take(&self, loops: usize) -> Take {
        let mut timelines: Vec<_> = self.waves.iter().map(|wave| wave.timeline(self.seconds, loops)).collect();
        if timelines.is_empty() {
            // An animation lasts as long as its keys.
            let keys = [0.0, self.seconds * loops as f32].map(|time_s| Key::linear(time_s, 0.0));
            timelines.push(Timeline::Bone(0, Channel::X, keys.into()));
        }
        let blinks = (0..loops).flat_map(|each| blink_keys((each as f32 + BLINK_AT) * self.seconds));
        let face =
            if self.blinks { [(0.0, Controls::default())].into_iter().chain(blinks).collect() } else { Vec::new() };
        Take { name: IDLE.into(), timelines, face }
    }
}

impl Wave {
    fn timeline(&self, seconds: f32, loops: usize) -> Timeline {
        let point = |key: usize| {
            let angle = TAU * ((key % KEYS_IN_A_LOOP) as f32 / KEYS_IN_A_LOOP as f32 - self.delay);
            let value = self.mean + self.sizes[0] * angle.sin() + self.sizes[1] * (2.0 * angle).sin();
            let slope = (self.sizes[0] * angle.cos() + 2.0 * self.sizes[1] * (2.0 * angle).cos()) * TAU / seconds;
            (Vec2::new(seconds * (key as f32 / KEYS_IN_A_LOOP as f32), value), slope)
        };
        let key = |key: usize| {
            let ((from, leaving), (to, reaching)) = (point(key), point(key + 1));
            Key { time_s: from.x, value: from.y, curve: Curve::hermite(from, to, [leaving, reaching]) }
        };
        Timeline::Bone(self.bone, self.channel, (0..=KEYS_IN_A_LOOP * loops).map(key).collect())
    }
}

fn blink_keys(start_s: f32) -> [(f32, Controls); 4] {
    let (open, mut shut) = (Controls::default(), Controls::default());
    shut.add(Control::Blink, None, 1.0);
    let [closing, held, opening] = BLINK_S;
    [(0.0, open), (closing, shut), (closing + held, shut), (closing + held + opening, open)]
        .map(|(at, of)| (start_s + at, of))
}

/// One blink, for a game to play when it likes.
pub(super) fn blink(face: &Face) -> Option<Take> {
    face.has(Feature::Lids).then(|| Take { name: "blink".into(), timelines: Vec::new(), face: blink_keys(0.0).into() })
}
