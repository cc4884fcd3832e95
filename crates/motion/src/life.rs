//! A living face: blinks, small movements of the eyes, feelings that come and go, and a mouth that speaks.
//!
//! It is a pure function of time, so frames can be drawn in any order. It gives a recipe and a gaze, which every kind
//! of character plays. Blinks and glances fall between the two ends of its length, so the end joins the start.

use crate::face::{Control, Controls, STOCK_EXPRESSIONS};
use crate::{Recipe, Side, Term};

/// The mean time from one blink to the next. Anything shorter than half of this has none, and so a short loop does not
/// flutter.
const BLINK_EVERY_S: f64 = 3.6;
/// Lids fall faster than they rise.
const LIDS_FALL_S: f64 = 0.08;
const LIDS_RISE_S: f64 = 0.17;
const LIDS_SHUT_S: f64 = 0.03;
/// The share of blinks that a second one follows, and how soon.
const DOUBLE_BLINKS: f64 = 0.15;
const DOUBLE_AFTER_S: f64 = 0.34;
/// The mean time for which the eyes hold still.
const GLANCE_EVERY_S: f64 = 1.1;
const GLANCE_S: f64 = 0.06;
/// The furthest glance, across and up: about as far as from one of a listener's eyes to the other.
const GLANCE_DEG: [f64; 2] = [4.0, 2.0];
/// One feeling melts into the next in this time.
const FEELING_S: f64 = 0.25;

/// An expression that holds from one moment until the next feeling's.
#[derive(Clone, Debug, Default)]
pub struct Feeling {
    /// When it starts to show.
    pub start_s: f64,
    /// What it is.
    pub recipe: Recipe,
    /// What the character makes of the recipe, so that speech can take its mouth over.
    pub controls: Controls,
}

/// A face over a length of time.
#[derive(Clone, Debug, Default)]
pub struct Life {
    /// Chooses the moments of the blinks and glances. None keeps the eyes still.
    pub seed: Option<u64>,
    /// After this it all repeats.
    pub length_s: f64,
    /// The time between frames. Each blink is shut on a frame, or a low frame rate would show only half of it.
    pub frame_s: f64,
    /// In order of time. The face is at rest before the first.
    pub feelings: Vec<Feeling>,
    /// The last feeling melts back into the first before the end.
    pub loops: bool,
}

/// What a face does at one moment.
#[derive(Clone, Debug, PartialEq)]
pub struct Moment {
    /// The feelings, the blink and the vowels.
    pub recipe: Recipe,
    /// To add to where the eyes look: toward the character's left, and up.
    pub gaze_deg: [f32; 2],
}

/// From 0 to 1 as `part` goes from 0 to 1, gently at both ends.
fn ease(part: f64) -> f64 {
    let part = part.clamp(0.0, 1.0);
    part * part * (3.0 - 2.0 * part)
}

/// A number from 0 to 1 that depends only on its arguments. The mixing is SplitMix64's (Steele, Lea and Flood, 2014).
fn chance(seed: u64, slot: u64, purpose: u64) -> f64 {
    let mix = |bits: u64| {
        let bits = bits.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let bits = (bits ^ (bits >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let bits = (bits ^ (bits >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        bits ^ (bits >> 31)
    };
    (mix(mix(mix(seed) ^ slot) ^ purpose) >> 11) as f64 / (1_u64 << 53) as f64
}

/// One of the equal parts into which the length is cut, each with one event.
struct Slot {
    index: u64,
    count: u64,
    start_s: f64,
    length_s: f64,
}

impl Life {
    /// The face at a moment. `vowels` are the weights of A, I, U, E and O for a face that speaks, even in a pause.
    pub fn at(&self, time_s: f64, vowels: Option<[f32; 5]>) -> Moment {
        let time_s = if self.length_s > 0.0 { time_s.rem_euclid(self.length_s) } else { 0.0 };
        let mut terms = Vec::new();
        for (feeling, weight) in self.feelings_at(time_s) {
            let giving_way = vowels.into_iter().flat_map(|vowels| give_way(&feeling.controls, vowels));
            let own = feeling.recipe.terms.iter().cloned().chain(giving_way);
            terms.extend(own.map(|term| Term { weight: term.weight * weight, ..term }));
        }
        let spoken = STOCK_EXPRESSIONS[STOCK_EXPRESSIONS.len() - 5..].iter().copied().zip(vowels.unwrap_or_default());
        let blink = (Control::Blink.name(), self.seed.map_or(0.0, |seed| self.blink(seed, time_s)));
        terms.extend(spoken.chain([blink]).map(|(name, weight)| Term { name: name.into(), weight }));
        terms.retain(|term| term.weight != 0.0);
        Moment { recipe: Recipe { terms }, gaze_deg: self.seed.map_or([0.0; 2], |seed| self.glance(seed, time_s)) }
    }

    /// Each feeling that shows, with its weight. The weights add up to at most 1.
    fn feelings_at(&self, time_s: f64) -> Vec<(&Feeling, f32)> {
        let opening = self.feelings.iter().rfind(|feeling| feeling.start_s <= 0.0);
        let changes = self.feelings.iter().any(|feeling| feeling.start_s > 0.0);
        let home_s = self.length_s - FEELING_S;
        let homing = if self.loops && changes { ease((time_s - home_s) / FEELING_S) } else { 0.0 };
        let (mut shown, mut left) = (Vec::from_iter(opening.map(|feeling| (feeling, homing as f32))), 1.0 - homing);
        for feeling in self.feelings[..self.feelings.partition_point(|feeling| feeling.start_s <= time_s)].iter().rev()
        {
            let come = if feeling.start_s > 0.0 { ease((time_s - feeling.start_s) / FEELING_S) } else { 1.0 };
            shown.push((feeling, (left * come) as f32));
            left *= 1.0 - come;
            if left == 0.0 {
                break;
            }
        }
        shown
    }

    fn slot(&self, time_s: f64, every_s: f64) -> Option<Slot> {
        let count = (self.length_s / every_s).round() as u64;
        let length_s = self.length_s / count as f64;
        let index = ((time_s / length_s) as u64).min(count.checked_sub(1)?);
        Some(Slot { index, count, start_s: index as f64 * length_s, length_s })
    }

    fn blink(&self, seed: u64, time_s: f64) -> f32 {
        let Some(slot) = self.slot(time_s, BLINK_EVERY_S) else { return 0.0 };
        let first_s = slot.start_s + slot.length_s * (0.15 + 0.5 * chance(seed, slot.index, 0));
        let second_s = (chance(seed, slot.index, 1) < DOUBLE_BLINKS).then_some(first_s + DOUBLE_AFTER_S);
        let closure = |shut_s: f64| {
            // The first frame stands for the whole in many viewers, so its eyes are open.
            let on_frame_s = (shut_s / self.frame_s).round().max(1.0) * self.frame_s;
            let since_s = time_s - if self.frame_s > 0.0 { on_frame_s } else { shut_s };
            ease(1.0 + since_s / LIDS_FALL_S).min(ease(1.0 - (since_s - LIDS_SHUT_S) / LIDS_RISE_S))
        };
        second_s.into_iter().chain([first_s]).map(closure).fold(0.0, f64::max) as f32
    }

    /// Eyes do not drift: they hold, and jump.
    fn glance(&self, seed: u64, time_s: f64) -> [f32; 2] {
        let Some(slot) = self.slot(time_s, GLANCE_EVERY_S) else { return [0.0; 2] };
        let aim = |index: u64, axis: usize| match index % slot.count {
            0 => 0.0,
            _ => (chance(seed, index, 3 + axis as u64) * 2.0 - 1.0) * GLANCE_DEG[axis],
        };
        let jump_s = slot.start_s + slot.length_s * (0.15 + 0.6 * chance(seed, slot.index, 2));
        let done = ease((time_s - jump_s) / GLANCE_S);
        [0, 1].map(|axis| (aim(slot.index, axis) * (1.0 - done) + aim(slot.index + 1, axis) * done) as f32)
    }
}

/// Terms that undo what a feeling does to the jaw and the opening of the lips. Its corners stay, and so does its width
/// unless the vowel is round.
fn give_way(feeling: &Controls, [a, i, u, e, o]: [f32; 5]) -> impl Iterator<Item = Term> {
    use Control::{LipDown, LipUp, MouthCorner, MouthOpen, MouthPucker, MouthSquare, MouthWide, Teeth, Tongue};
    // A hair over the whole, so that rounding cannot leave the lips ajar.
    const ALL: f32 = 1.0001;
    let (round, spread) = (u + o, a + i + e);
    let undone = [MouthOpen, LipUp, LipDown, MouthSquare, MouthPucker, Teeth, Tongue].map(|control| (control, ALL));
    let partly = [(MouthWide, round + 0.6 * spread), (MouthCorner, 0.5 * round + 0.2 * spread)];
    undone.into_iter().chain(partly).flat_map(move |(control, part)| {
        let sided = [(Side::Left, 'L'), (Side::Right, 'R')].into_iter();
        sided.filter(move |(side, _)| feeling[(control, *side)] != 0.0).map(move |(side, letter)| Term {
            name: format!("{}_{letter}", control.name()),
            weight: (-feeling[(control, side)] * part).clamp(-4.0, 4.0),
        })
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn life(seed: u64, length_s: f64, fps: f64) -> Life {
        Life { seed: Some(seed), length_s, frame_s: 1.0 / fps, ..Life::default() }
    }

    fn weight(moment: &Moment, name: &str) -> f32 {
        moment.recipe.terms.iter().filter(|term| term.name == name).map(|term| term.weight).sum()
    }

    fn feeling(start_s: f64, name: &str) -> Feeling {
        Feeling { start_s, recipe: Recipe::parse(name).unwrap(), ..Feeling::default() }
    }

    #[test]
    fn it_blinks_as_often_as_people_do_and_shuts_fully_at_any_frame_rate() {
        for fps in [8.0, 30.0] {
            let life = life(7, 60.0, fps);
            let lids: Vec<_> =
                (0..60 * fps as u32).map(|n| weight(&life.at(f64::from(n) / fps, None), "blink")).collect();
            let blinks: Vec<_> = lids.split(|closure| *closure < 0.5).filter(|run| !run.is_empty()).collect();
            assert!((15..=24).contains(&blinks.len()), "{}", blinks.len());
            assert!(blinks.iter().all(|run| run.iter().any(|closure| *closure > 0.999)));
        }
    }

    #[test]
    fn the_end_joins_the_start_at_any_length_and_seed() {
        for (seed, length_s) in (0..400).map(|seed| (seed, 0.3 + seed as f64 * 0.03)) {
            let life = life(seed, length_s, 30.0);
            let rest = Moment { recipe: Recipe::default(), gaze_deg: [0.0; 2] };
            assert_eq!([life.at(0.0, None), life.at(length_s - 1e-3, None)], [rest.clone(), rest], "{length_s}");
        }
    }

    #[test]
    fn seeds_differ_and_glances_are_small_jumps() {
        let gazes =
            |seed| Vec::from_iter((0..300).map(|n| life(seed, 10.0, 30.0).at(f64::from(n) / 30.0, None).gaze_deg));
        assert_ne!(gazes(1), gazes(2));
        assert!(gazes(1).iter().all(|[yaw, pitch]| yaw.abs() <= 4.0 && pitch.abs() <= 2.0));
        assert!((9..40).contains(&gazes(1).windows(2).filter(|pair| pair[0] != pair[1]).count()));
    }

    #[test]
    fn feelings_melt_into_each_other_and_back_round_a_loop() {
        let feelings = vec![feeling(0.0, "sad"), feeling(1.0, "joy"), feeling(1.1, "angry")];
        let life = Life { length_s: 3.0, feelings, loops: true, ..Life::default() };
        let weights = |time_s| ["sad", "joy", "angry"].map(|name| weight(&life.at(time_s, None), name));
        assert_eq!([weights(0.0), weights(2.0)], [[1.0, 0.0, 0.0], [0.0, 0.0, 1.0]]);
        assert!(weights(1.2).iter().all(|weight| *weight > 0.0) && weights(2.999)[0] > 0.99);
        assert!((0..300).all(|n| (weights(f64::from(n) / 100.0).iter().sum::<f32>() - 1.0).abs() < 1e-5));
    }

    #[test]
    fn a_pause_shuts_a_laughing_mouth_and_keeps_its_corners() {
        let mut laugh = feeling(0.0, "joy");
        laugh.controls.add(Control::MouthOpen, None, 0.7);
        laugh.controls.add(Control::MouthCorner, None, 0.8);
        let pause = Life { length_s: 1.0, feelings: vec![laugh], ..Life::default() }.at(0.5, Some([0.0; 5]));
        assert!(weight(&pause, "mouth_open_L") <= -0.7 && weight(&pause, "mouth_corner_L") == 0.0);
    }
}
