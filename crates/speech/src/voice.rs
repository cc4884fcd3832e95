//! What the speaker sounds like, for the network to judge each vowel against.
//!
//! One person's "o" is another's "a", and listeners tell them apart by the speech around them (Ladefoged and Broadbent,
//! 1957). The mean of the nearby spectra holds the length of the throat and the colour of the microphone. Their spread
//! says how far to trust that: in one held vowel there is none, and the mean is only that vowel.

use std::collections::VecDeque;

use crate::STEPS_PER_S;
use crate::spectrum::{BANDS, Spectrum};

/// To each side. It is short enough to follow a change of speaker.
const REACH: usize = 3 * STEPS_PER_S;
/// Bands are taken in pairs.
const PAIRS: usize = BANDS / 2;
/// The means, and then the spreads.
pub(crate) const TRAITS: usize = 2 * PAIRS;

/// A step of the sound, with the voice that it is in.
#[derive(Clone, Copy, Debug)]
pub struct Voiced {
    /// Its own sound.
    pub spectrum: Spectrum,
    /// Of the loud steps nearby.
    pub voice: [f32; TRAITS],
}

/// Takes spectra in order, and gives each back once those after it have come.
#[derive(Default)]
pub(crate) struct Voice {
    window: VecDeque<Spectrum>,
    /// Those at the back of the window that have not been given back.
    waiting: usize,
    weight: f64,
    sums: [f64; PAIRS],
    squares: [f64; PAIRS],
}

impl Voice {
    /// Steps count by their amplitude, so pauses hardly do.
    fn count(&mut self, spectrum: &Spectrum, sign: f64) {
        let weight = sign * 10_f64.powf(f64::from(spectrum.level_db) / 20.0);
        self.weight += weight;
        for (pair, bands) in spectrum.shape.chunks_exact(2).enumerate() {
            let value = f64::from(bands[0].midpoint(bands[1]));
            self.sums[pair] += weight * value;
            self.squares[pair] += weight * value * value;
        }
    }

    pub fn push(&mut self, spectrum: &Spectrum) -> Option<Voiced> {
        self.count(spectrum, 1.0);
        self.window.push_back(*spectrum);
        self.waiting += 1;
        if self.waiting > REACH { self.next() } else { None }
    }
}

/// The rest, once the sound has ended.
impl Iterator for Voice {
    type Item = Voiced;

    fn next(&mut self) -> Option<Voiced> {
        let spectrum = *self.window.get(self.window.len() - self.waiting)?;
        let mean = |pair: usize| self.sums[pair] / self.weight;
        let spread = |pair: usize| (self.squares[pair] / self.weight - mean(pair).powi(2)).max(0.0).sqrt();
        let voice = std::array::from_fn(|at| if at < PAIRS { mean(at) } else { 2.0 * spread(at - PAIRS) } as f32);
        self.waiting -= 1;
        if self.window.len() - self.waiting > REACH {
            let oldest = self.window.pop_front()?;
            self.count(&oldest, -1.0);
        }
        Some(Voiced { spectrum, voice })
    }
}
