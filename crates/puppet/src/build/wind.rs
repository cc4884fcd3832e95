//! Wind and gravity as keys on the springs, so that a runtime blows the same gusts as the player.

use std::f32::consts::TAU;
use std::ops::RangeInclusive;

use rayon::prelude::*;

use super::Skeleton;
use crate::check::strain;
use crate::player::{Mix, Pose, Swing};
use crate::rig::{Animation, Key, Rig, Timeline};

/// In metres a second.
pub(crate) const WIND: RangeInclusive<f32> = -20.0..=20.0;
pub(super) const GRAVITY: RangeInclusive<f32> = -2.0..=2.0;
/// Cloth that has leant away catches less, so this wind already bends it three quarters as far as any does.
const STIFF_BREEZE: f32 = 10.0;
/// The springs smooth out what lies between.
const KEYS_PER_SECOND: f32 = 12.0;
/// The share of the full force that blows all the time.
const STEADY: f32 = 0.66;
/// Gusts and flutter: cycles a second, the size at a first link, the size added with each link, and the cycles by which
/// each link is later.
const WAVES: [[f32; 4]; 4] =
    [[0.25, 0.2, 0.0, 0.03], [0.75, 0.1, 0.03, 0.12], [1.25, 0.05, 0.12, 0.2], [2.0, 0.02, 0.16, 0.27]];
/// How fast a gust crosses the figure, in its heights a second.
const CROSSING: f32 = 0.9;

/// The wind is fitted to this much stretch, at so many moments of the idle, in at most so many rounds.
const MOST_STRAIN: f32 = 1.85;
const MOMENTS: usize = 24;
const MOST_ROUNDS: usize = 6;

/// A spring, as the wind finds it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Sail {
    pub constraint: usize,
    pub bone: usize,
    /// Of the strongest wind, in the spring's own units.
    pub force: f32,
    /// How many links hang above it.
    pub depth: f32,
    /// How far to the right its chain starts, in heights of the figure.
    pub across: f32,
}

impl Sail {
    /// Every wave goes a whole number of times into the clip, so that a loop closes.
    fn gust(&self, time_s: f32, duration_s: f32, way: f32) -> f32 {
        let wave = |[rate, size, growth, lag]: [f32; 4]| {
            let cycles = (rate * duration_s).round() * time_s / duration_s.max(1e-6);
            let late = lag * self.depth + rate * self.across * way / CROSSING;
            (size + growth * self.depth) * (TAU * (cycles - late)).sin()
        };
        STEADY + WAVES.into_iter().map(wave).sum::<f32>()
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Air {
    pub(super) sails: Vec<Sail>,
}

impl Air {
    pub fn moves_nothing(&self) -> bool {
        self.sails.is_empty()
    }

    /// Keys for a wind whose speed has these keys.
    pub(super) fn wind(&self, speeds: &[Key<f32>], duration_s: f32) -> Vec<Timeline> {
        let times_s = times_s(duration_s);
        let of_sail = |sail: &Sail| {
            let key = |time_s: &f32| {
                let share = (Key::value_at(speeds, *time_s) / STIFF_BREEZE).tanh();
                Key::linear(*time_s, sail.force * share * sail.gust(*time_s, duration_s, share.signum()))
            };
            Timeline::Amount(sail.constraint, times_s.iter().map(key).collect())
        };
        self.sails.iter().map(of_sail).collect()
    }

    /// Keys for a gravity that has these keys.
    pub(super) fn gravity(&self, weights: &[Key<f32>], duration_s: f32) -> Vec<Timeline> {
        let times_s = times_s(duration_s);
        let of_sail = |sail: &Sail| {
            let key = |time_s: &f32| Key::linear(*time_s, sail.force * Key::value_at(weights, *time_s));
            Timeline::Gravity(sail.constraint, times_s.iter().map(key).collect())
        };
        self.sails.iter().map(of_sail).collect()
    }

    /// For each constraint, the share of its force at which the strongest wind from either side leaves its meshes sound.
    pub(super) fn fit(&self, rig: &Rig, skeleton: &Skeleton, idle: &Animation) -> Vec<f32> {
        let in_gale = |speed: f32| {
            let mut blown = idle.clone();
            self.blow(&mut blown, speed);
            Swing::of(rig, &blown)
        };
        let swings: [_; 2] = rayon::join(|| in_gale(*WIND.start()), || in_gale(*WIND.end())).into();
        let moves = |part: usize, sail: &Sail| skeleton.bound[part].contains(&sail.bone);
        let mut parts: Vec<_> =
            (0..rig.slots.len()).filter(|part| self.sails.iter().any(|of| moves(*part, of))).collect();
        let (mut factors, step_s) = (vec![1.0; rig.constraints.len()], idle.duration_s() / MOMENTS as f32);
        for _ in 0..MOST_ROUNDS {
            let swings = swings.each_ref().map(|swing| swing.scaled(&factors));
            let strains = |moment: usize| {
                let time_s = (moment / 2) as f32 * step_s;
                let posed =
                    Pose::new(rig).with(idle, time_s, Mix::Over(1.0)).swung(&swings[moment % 2], time_s).solve();
                parts.iter().map(|part| posed.slot(*part).map_or(1.0, |shown| strain(&shown))).collect::<Vec<_>>()
            };
            let strains: Vec<_> = (0..2 * MOMENTS).into_par_iter().map(strains).collect();
            let worst = |index: usize| strains.iter().map(|of| of[index]).fold(1.0, f32::max);
            let strained: Vec<_> =
                (0..parts.len()).map(|index| (parts[index], worst(index))).filter(|of| of.1 > MOST_STRAIN).collect();
            for sail in &self.sails {
                // The share of its length that an edge loses grows about as the wind does.
                let eased = |(_, strain): &(usize, f32)| 0.95 * (1.0 - MOST_STRAIN.recip()) / (1.0 - strain.recip());
                factors[sail.constraint] *=
                    strained.iter().filter(|of| moves(of.0, sail)).map(eased).fold(1.0, f32::min);
            }
            parts = strained.into_iter().map(|(part, _)| part).collect();
            if parts.is_empty() {
                break;
            }
        }
        factors
    }

    fn is_wind(&self, timeline: &Timeline) -> bool {
        matches!(timeline, Timeline::Amount(of, _) if self.sails.iter().any(|sail| sail.constraint == *of))
    }

    /// Gives an animation one wind throughout, in place of any that it has.
    pub fn blow(&self, animation: &mut Animation, speed: f32) {
        let duration_s = animation.duration_s();
        animation.timelines.retain(|timeline| !self.is_wind(timeline));
        if speed != 0.0 {
            animation.timelines.extend(self.wind(&[Key::linear(0.0, speed)], duration_s));
        }
    }
}

fn times_s(duration_s: f32) -> Vec<f32> {
    let count = (duration_s * KEYS_PER_SECOND).ceil();
    (0..=count as usize).map(|key| duration_s * (key as f32 / count.max(1.0))).collect()
}
