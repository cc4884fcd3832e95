//! The likeliest run of sounds, when each change of sound has a price (Viterbi, 1967).

use crate::network::{Odds, Sound};

/// In the logarithm of the odds. Less lets the mouth flutter; more swallows short vowels.
const CHANGE_COST: f32 = 3.0;

/// Keeps two bytes a step.
#[derive(Default)]
pub(crate) struct Path {
    /// Of the best path that ends in each sound, against the best of all.
    scores: Odds,
    /// For each step, the best sound before it, and a bit for each sound that does better by changing from that.
    choices: Vec<(Sound, u8)>,
}

impl Path {
    fn best(&self) -> Sound {
        let score = |sound: &Sound| self.scores[*sound as usize];
        Sound::ALL.into_iter().max_by(|a, b| score(a).total_cmp(&score(b))).unwrap_or(Sound::Quiet)
    }

    pub fn push(&mut self, odds: &Odds) {
        let best = self.best();
        let (top, mut changes) = (self.scores[best as usize], 0);
        for (sound, (score, odds)) in self.scores.iter_mut().zip(odds).enumerate() {
            changes |= u8::from(*score - top < -CHANGE_COST) << sound;
            *score = (*score - top).max(-CHANGE_COST) + odds;
        }
        self.choices.push((best, changes));
    }

    pub fn sounds(self) -> Vec<Sound> {
        let mut sound = self.best();
        let back = |&(best, changes): &(Sound, u8)| {
            let before = if changes >> sound as u8 & 1 == 1 { best } else { sound };
            std::mem::replace(&mut sound, before)
        };
        let mut sounds: Vec<_> = self.choices.iter().rev().map(back).collect();
        sounds.reverse();
        sounds
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use Sound::{A, I, O};

    #[test]
    fn a_doubtful_step_is_outvoted_and_a_true_change_is_kept() {
        let mut path = Path::default();
        for heard in [A, A, A, O, A, A, I, I, I] {
            path.push(&Sound::ALL.map(|sound| if sound == heard { 2.5 } else { 0.0 }));
        }
        assert_eq!(path.sounds(), [A, A, A, A, A, A, I, I, I]);
    }
}
