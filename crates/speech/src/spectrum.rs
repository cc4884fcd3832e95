//! The shape and the level of the sound, each 10 ms.
//!
//! The window is set in seconds and the bands in hertz, so a sound has the same spectra at any sample rate and is never
//! resampled. The shape is apart from the level, so it is the same at any volume.

use std::f32::consts::PI;
use std::sync::Arc;

use realfft::num_complex::Complex;
use realfft::{RealFftPlanner, RealToComplex};

use crate::STEPS_PER_S;

pub(crate) const BANDS: usize = 40;
const WINDOW_S: f32 = 0.028;
const RANGE_HZ: [f32; 2] = [90.0, 6500.0];
/// A band this far under the whole is as good as empty. Codecs and recorders differ most in what they leave there.
const DEPTH_DB: f32 = 60.0;
/// The power of digital silence, which has no logarithm: -140 dB.
const LEAST_POWER: f32 = 1e-14;

/// One step of a sound.
#[derive(Clone, Copy, Debug)]
pub struct Spectrum {
    /// Each mel band's share of the whole, in decibels, from -1 for nothing to 1 for all.
    pub shape: [f32; BANDS],
    /// Against full scale.
    pub level_db: f32,
}

impl Spectrum {
    pub(crate) fn of_powers(powers: [f32; BANDS]) -> Self {
        let decibels = |power: f32| 10.0 * power.log10();
        let level_db = decibels(powers.iter().sum::<f32>() + LEAST_POWER);
        Self { shape: powers.map(|power| ((decibels(power) - level_db) * 2.0 / DEPTH_DB + 1.0).max(-1.0)), level_db }
    }
}

/// A triangle of weights on the transform's bins.
struct Band {
    first_bin: usize,
    weights: Vec<f32>,
}

fn mel_bands(bin_hz: f32, bins: usize) -> [Band; BANDS] {
    let [low, high] = RANGE_HZ.map(|hz| (hz / 700.0).ln_1p());
    let corner = |index: usize| 700.0 * (low + (high - low) * index as f32 / (BANDS + 1) as f32).exp_m1() / bin_hz;
    std::array::from_fn(|band| {
        let [start, peak, end] = [band, band + 1, band + 2].map(corner);
        let weight = |bin: usize| ((bin as f32 - start) / (peak - start)).min((end - bin as f32) / (end - peak));
        let first_bin = (start.ceil() as usize).min(bins);
        Band { first_bin, weights: (first_bin..(end.ceil() as usize).min(bins)).map(weight).collect() }
    })
}

/// Turns samples into spectra, holding only what the next window needs.
pub(crate) struct Analyser {
    rate_hz: u32,
    window: Vec<f32>,
    bands: [Band; BANDS],
    transform: Arc<dyn RealToComplex<f32>>,
    windowed: Vec<f32>,
    bins: Vec<Complex<f32>>,
    scratch: Vec<Complex<f32>>,
    /// The sound has half a window of silence before it, and `held` is what is left after `dropped` samples of that.
    held: Vec<f32>,
    dropped: usize,
    samples: usize,
    steps: usize,
}

impl Analyser {
    pub fn new(rate_hz: u32) -> Self {
        let length = (WINDOW_S * rate_hz as f32) as usize;
        let size = length.next_power_of_two();
        // Scaled so that the bins' powers add up to the mean square of the sound.
        let scale = (2.0 / (0.375 * length as f32 * size as f32)).sqrt();
        let hann = |index: usize| (PI * (index as f32 + 0.5) / length as f32).sin().powi(2) * scale;
        let transform = RealFftPlanner::new().plan_fft_forward(size);
        Self {
            rate_hz,
            window: (0..length).map(hann).collect(),
            bands: mel_bands(rate_hz as f32 / size as f32, size / 2 + 1),
            windowed: transform.make_input_vec(),
            bins: transform.make_output_vec(),
            scratch: transform.make_scratch_vec(),
            transform,
            held: vec![0.0; length / 2],
            dropped: 0,
            samples: 0,
            steps: 0,
        }
    }

    pub fn rate_hz(&self) -> u32 {
        self.rate_hz
    }

    pub fn length_s(&self) -> f64 {
        self.samples as f64 / f64::from(self.rate_hz)
    }

    /// The sample in the middle of the next step.
    fn next_middle(&self) -> usize {
        ((2 * self.steps as u64 + 1) * u64::from(self.rate_hz) / (2 * STEPS_PER_S as u64)) as usize
    }

    pub fn push(&mut self, samples: &[f32], take: &mut impl FnMut(&Spectrum)) {
        self.samples += samples.len();
        self.held.extend_from_slice(samples);
        self.analyse_held(take);
    }

    /// Gives the length of the sound in seconds.
    pub fn finish(mut self, take: &mut impl FnMut(&Spectrum)) -> f64 {
        self.held.extend(std::iter::repeat_n(0.0, self.window.len()));
        self.analyse_held(take);
        self.length_s()
    }

    fn analyse_held(&mut self, take: &mut impl FnMut(&Spectrum)) {
        let whole = self.dropped + self.held.len();
        while self.next_middle() < self.samples && self.next_middle() + self.window.len() <= whole {
            take(&self.spectrum_from(self.next_middle() - self.dropped));
            self.steps += 1;
        }
        let used = self.next_middle().min(whole) - self.dropped;
        self.held.drain(..used);
        self.dropped += used;
    }

    fn spectrum_from(&mut self, start: usize) -> Spectrum {
        let sound = &self.held[start..start + self.window.len()];
        // A steady offset would leak into the lowest bands of a quiet recording.
        let offset = sound.iter().sum::<f32>() / sound.len() as f32;
        self.windowed.fill(0.0);
        for ((windowed, sample), weight) in self.windowed.iter_mut().zip(sound).zip(&self.window) {
            *windowed = (sample - offset) * weight;
        }
        (self.transform.process_with_scratch(&mut self.windowed, &mut self.bins, &mut self.scratch))
            .expect("the transform made these buffers");
        Spectrum::of_powers(self.bands.each_ref().map(|Band { first_bin, weights }| {
            self.bins[*first_bin..].iter().zip(weights).map(|(bin, weight)| bin.norm_sqr() * weight).sum()
        }))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn tone(rate_hz: u32, packet: usize) -> Vec<Spectrum> {
        let sample = |index| 0.5 * (2.0 * PI * 1000.0 * index as f32 / rate_hz as f32).sin();
        let (mut analyser, mut spectra) = (Analyser::new(rate_hz), Vec::new());
        let mut take = |spectrum: &Spectrum| spectra.push(*spectrum);
        (0..rate_hz / 5).map(sample).collect::<Vec<_>>().chunks(packet).for_each(|some| analyser.push(some, &mut take));
        analyser.finish(&mut take);
        spectra
    }

    #[test]
    fn a_tone_has_its_true_level_and_one_shape_at_any_rate_and_packet_size() {
        let reference = tone(16_000, 4096)[10];
        for (rate_hz, packet) in [(8000, 1), (22_050, 333), (96_000, 100_000)] {
            let spectra = tone(rate_hz, packet);
            assert_eq!(spectra.len(), 20);
            assert!((spectra[10].level_db - 10.0 * 0.125_f32.log10()).abs() < 0.1);
            assert!(spectra[10].shape.iter().zip(reference.shape).all(|(a, b)| (a - b).abs() < 0.15));
        }
    }
}
