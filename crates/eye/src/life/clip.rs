//! The eye's clips. Each is a list of events, so any moment can be drawn alone, and each ends as it began.

use std::f32::consts::TAU;

use glam::Vec2;

use super::{Blink, Saccade, pupil};
use crate::math::{Dice, ease};
use crate::{Era, Identity};

/// How long each era is shown.
const ERA_S: f32 = 2.4;
/// An idle eye grows bored over this time, and its lid sinks 0.7 mm.
const BORED_S: [f32; 2] = [30.0, 40.0];
const BORED_DROOP: f32 = 0.307;

/// What a clip adds to a pose at one time.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Moment {
    /// The time in the clip.
    pub time_s: f32,
    /// Away from the nose, and up.
    pub gaze_deg: [f32; 2],
    /// From open at 0 to shut at 1.
    pub blink: f32,
    /// See [`Pose`](crate::Pose).
    pub upper_lid: f32,
    /// See [`Pose`](crate::Pose).
    pub squint: f32,
    /// See [`Pose`](crate::Pose).
    pub lash_lag_rad: f32,
    /// The pupil, if the clip has its own light.
    pub pupil_mm: Option<f32>,
    /// How much wider than that, or than usual, the pupil's own unrest makes it.
    pub unrest_mm: f32,
    /// How much brighter than usual the light is, in stops.
    pub light: f32,
    /// The era, if the clip has its own, and how much of its picture is there.
    pub era: Option<(Era, f32)>,
}

/// Something that an eye does, over and over.
#[derive(Clone, Debug, Default)]
pub struct Clip {
    name: &'static str,
    duration_s: f32,
    saccades: Vec<Saccade>,
    blinks: Vec<Blink>,
    /// The pupil at each step, and the times between which a bright light is on.
    pupils_mm: Vec<f32>,
    glare_s: Option<[f32; 2]>,
    /// Each blink brings the next era.
    eras: bool,
}

impl Clip {
    /// The names of the clips.
    pub const NAMES: [&str; 6] = ["idle", "blink", "look", "light", "eras", "wait"];

    /// The clip of a name, whatever its letter case.
    pub fn named(name: &str, person: &Identity) -> Option<Self> {
        let name = *Self::NAMES.iter().find(|known| known.eq_ignore_ascii_case(name.trim()))?;
        let (dice, resting_mm) = (&mut person.dice("life"), person.iris.pupil * person.iris.diameter_mm);
        let lasting = |duration_s| Self { name, duration_s, ..Self::default() };
        Some(match name {
            "idle" => lasting(8.0).glancing(dice),
            "wait" => lasting(48.0).glancing(dice),
            "blink" => Self { blinks: vec![Blink::at(0.3)], ..lasting(1.5) },
            "look" => {
                let aims = [
                    [24.0, 0.0],
                    [17.0, 10.0],
                    [0.0, 10.0],
                    [-17.0, 10.0],
                    [-24.0, 0.0],
                    [-17.0, -10.0],
                    [17.0, -10.0],
                ];
                lasting(5.6).visiting((0..).map(|index| 0.4 + 0.68 * index as f32).zip(aims), 5.2)
            }
            "light" => {
                let (room, glare_s) = (pupil::luminance_for(resting_mm.max(4.5)), [0.5, 2.5]);
                let light = |time_s| if (glare_s[0]..glare_s[1]).contains(&time_s) { room * 300.0 } else { room };
                Self { pupils_mm: pupil::response(8.0, light), glare_s: Some(glare_s), ..lasting(8.0) }
            }
            _ => {
                let length_s = ERA_S * Era::ALL.len() as f32;
                let blinks =
                    (1..=Era::ALL.len()).map(|index| Blink { hold_s: 0.16, ..Blink::at(index as f32 * ERA_S - 1.0) });
                let clip = Self { blinks: blinks.collect(), eras: true, ..lasting(length_s) };
                // A round before this one, so that the pupil ends as it starts.
                let both = pupil::response(2.0 * length_s, |time_s| {
                    pupil::luminance_for(clip.era(time_s % length_s).0.pupil_mm())
                });
                Self { pupils_mm: both[both.len() / 2..].to_vec(), ..clip }
            }
        })
    }

    /// Jumps to each aim at its time, and home at last.
    fn visiting(mut self, aims: impl Iterator<Item = (f32, [f32; 2])>, home_s: f32) -> Self {
        let mut from_deg = [0.0; 2];
        for (start_s, to_deg) in aims.take_while(|aim| aim.0 < home_s - 0.15).chain([(home_s, [0.0; 2])]) {
            self.saccades.push(Saccade { start_s, from_deg, to_deg });
            from_deg = to_deg;
        }
        self
    }

    /// Small glances with a few large ones, and 15 blinks a minute, of which every other one is partial.
    fn glancing(mut self, dice: &mut Dice) -> Self {
        let depth =
            |index: usize, dice: &mut Dice| if index.is_multiple_of(2) { 1.0 } else { dice.between(0.55, 0.85) };
        let blink = |index: usize| Blink {
            depth: depth(index, dice),
            ..Blink::at(4.0 * index as f32 + dice.between(0.7, 2.9))
        };
        self.blinks = (0..(self.duration_s / 4.0) as usize).map(blink).collect();
        let (mut time_s, home_s) = (0.0, self.duration_s - 0.5);
        let aims = std::iter::repeat_with(|| {
            let reach = if dice.chance(0.3) { 7.0 } else { 1.6 };
            time_s += dice.between(0.35, 1.5);
            (time_s, [dice.spread(reach), dice.spread(reach * 0.4)])
        });
        self.visiting(aims, home_s)
    }

    /// Its name.
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// The length of one round.
    pub fn duration_s(&self) -> f32 {
        self.duration_s
    }

    /// Its blinks.
    pub fn blinks(&self) -> &[Blink] {
        &self.blinks
    }

    /// When a blink brings the next era.
    pub(crate) fn change_s(blink: &Blink) -> f32 {
        blink.opens_s() - 0.03
    }

    /// The old picture leaves as the lid falls, and the new one arrives as it rises.
    fn era(&self, time_s: f32) -> (Era, f32) {
        let change_s = Self::change_s;
        let changes = self.blinks.partition_point(|blink| change_s(blink) <= time_s);
        let era = Era::ALL[changes % Era::ALL.len()];
        let [leaving_s, arriving_s] = era.change_s();
        let arrived = changes.checked_sub(1).map_or(1.0, |last| (time_s - change_s(&self.blinks[last])) / arriving_s);
        let left = self.blinks.get(changes).map_or(1.0, |next| (change_s(next) - time_s) / leaving_s);
        (era, arrived.min(left).min(1.0))
    }

    /// What it does at a time.
    pub fn at(&self, time_s: f32) -> Moment {
        let time_s = time_s.rem_euclid(self.duration_s);
        let saccade = self.saccades.iter().rfind(|saccade| saccade.start_s <= time_s);
        let blink = self.blinks.iter().map(|blink| blink.closure(time_s)).fold(0.0, f32::max);
        let glare = |[on_s, off_s]: [f32; 2], delay_s: f32, over_s: f32| {
            ease(time_s - on_s - delay_s, 0.0, over_s) * ease(time_s - off_s - delay_s, over_s, 0.0)
        };
        let round = time_s / self.duration_s * TAU;
        let step = time_s / pupil::STEP_S;
        // The pupil widens so slowly that it needs a little help to end as it began.
        let pupil_mm = self
            .pupils_mm
            .get(step as usize)
            .map(|now| crate::math::mix(*now, self.pupils_mm[0], ease(time_s, self.duration_s - 0.5, self.duration_s)));
        Moment {
            time_s,
            gaze_deg: (Vec2::from(saccade.map_or([0.0; 2], |saccade| saccade.gaze_deg(time_s)))
                + Vec2::Y * Blink::ROLL_DEG * blink * blink)
                .into(),
            blink,
            upper_lid: -BORED_DROOP
                * ease(time_s, BORED_S[0], BORED_S[1])
                * ease(time_s, self.duration_s - 0.4, self.duration_s - 1.2),
            squint: self.glare_s.map_or(0.0, |times| 0.3 * glare(times, 0.1, 0.25)),
            lash_lag_rad: self.blinks.iter().map(|blink| blink.lash_lag_rad(time_s)).sum(),
            pupil_mm,
            unrest_mm: [0.25, 0.62].map(|hz: f32| 0.04 * (round * (hz * self.duration_s).round()).sin()).iter().sum(),
            light: self.glare_s.map_or(0.0, |times| 0.9 * glare(times, 0.0, 0.03)),
            era: self.eras.then(|| self.era(time_s)),
        }
    }
}
