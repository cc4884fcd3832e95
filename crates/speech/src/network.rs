//! The odds of each sound, from the spectra of the 0.3 s round a step.
//!
//! Tracking formants fails on high voices, whose harmonics are further apart than a formant is wide, and says nothing
//! of the lips. So a small perceptron reads the spectra beside the speaker's voice. While it is fitted, every
//! voice is stretched to other lengths of vocal tract (Jaitly and Hinton, 2013) and put through other rooms and
//! microphones. `fit/fit.py` writes its weights.

use std::collections::VecDeque;
use std::sync::LazyLock;

use crate::spectrum::BANDS;
use crate::voice::{TRAITS, Voiced};

/// What can be heard, in the order of the network's outputs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Sound {
    A,
    I,
    U,
    E,
    O,
    /// m, b or p.
    Bilabial,
    Consonant,
    /// Silence or noise.
    Quiet,
}

impl Sound {
    pub const ALL: [Self; 8] =
        [Self::A, Self::I, Self::U, Self::E, Self::O, Self::Bilabial, Self::Consonant, Self::Quiet];

    pub fn is_vowel(self) -> bool {
        (self as usize) < Self::Bilabial as usize
    }
}

/// The logarithm of each sound's odds.
pub(crate) type Odds = [f32; Sound::ALL.len()];

/// The steps that are read, of the `2 * REACH + 1` round the one in question.
const TAPS: [usize; 9] = [0, 6, 10, 13, REACH, 17, 20, 24, 30];
const REACH: usize = 15;
const WIDTHS: [usize; 4] = [TAPS.len() * (BANDS + 1) + TRAITS, 192, 96, Sound::ALL.len()];
/// Levels are read against the loudest tap, and down to this far under it.
const LEVEL_SPAN_DB: f32 = 50.0;

/// For each layer in turn, its biases and then the weights from each input, stored as 4096ths in little-endian `i16`.
static WEIGHTS: LazyLock<Vec<f32>> = LazyLock::new(|| {
    let (pairs, _) = include_bytes!("network.bin").as_chunks();
    pairs.iter().map(|pair| f32::from(i16::from_le_bytes(*pair)) / 4096.0).collect()
});

fn layer<const N: usize>(weights: &mut &[f32], inputs: &[f32]) -> [f32; N] {
    let (own, later) = weights.split_at((inputs.len() + 1) * N);
    *weights = later;
    let (rows, _) = own.as_chunks::<N>();
    let mut sums = rows[0];
    for (input, row) in inputs.iter().zip(&rows[1..]).filter(|(input, _)| **input != 0.0) {
        for index in 0..N {
            sums[index] += input * row[index];
        }
    }
    sums
}

fn odds(window: &VecDeque<Voiced>) -> Odds {
    let loudest_db = TAPS.iter().map(|tap| window[*tap].spectrum.level_db).fold(f32::MIN, f32::max);
    let mut inputs = [0.0; WIDTHS[0]];
    for (inputs, tap) in inputs.chunks_exact_mut(BANDS + 1).zip(TAPS) {
        inputs[..BANDS].copy_from_slice(&window[tap].spectrum.shape);
        inputs[BANDS] = ((window[tap].spectrum.level_db - loudest_db) / LEVEL_SPAN_DB).max(-1.0) * 4.0 + 1.0;
    }
    inputs[WIDTHS[0] - TRAITS..].copy_from_slice(&window[REACH].voice);
    let weights = &mut WEIGHTS.as_slice();
    let first = layer::<{ WIDTHS[1] }>(weights, &inputs).map(|sum| sum.max(0.0));
    let second = layer::<{ WIDTHS[2] }>(weights, &first).map(|sum| sum.max(0.0));
    layer(weights, &second)
}

/// Takes spectra in order, and gives each one's odds and level once those after it have come.
pub(crate) struct Listener(VecDeque<Voiced>);

impl Listener {
    pub fn new() -> Self {
        Self(VecDeque::new())
    }

    pub fn push(&mut self, step: Voiced) -> Option<(Odds, f32)> {
        // Going on as the sound starts and ends, and not in silence, keeps the edge of a noise from being a syllable.
        let copies = if self.0.is_empty() { REACH + 1 } else { 1 };
        self.0.extend(std::iter::repeat_n(step, copies));
        (self.0.len() > 2 * REACH).then(|| {
            let heard = (odds(&self.0), self.0[REACH].spectrum.level_db);
            self.0.pop_front();
            heard
        })
    }

    pub fn finish(mut self) -> impl Iterator<Item = (Odds, f32)> {
        let last = self.0.back().copied();
        (0..REACH).filter_map(move |_| self.push(last?))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_weights_are_those_of_this_network() {
        assert_eq!(WEIGHTS.len(), WIDTHS.windows(2).map(|pair| (pair[0] + 1) * pair[1]).sum::<usize>());
    }
}
