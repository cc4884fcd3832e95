//! Tronie's lip sync: from a sound file to the timings of five vowels and closed lips, in any language.
//!
//! The sound is read once, and is never held whole.
//!
//! ```text
//! sound ─► a spectrum each 10 ms ─► the voice nearby ─► the odds of each sound ─► the likeliest path ─► Speech
//! ```

pub mod code;
mod network;
mod path;
mod sound;
mod spectrum;
mod speech;
mod voice;

pub use sound::LONGEST_S;
#[doc(hidden)]
pub use sound::spectra;
pub use speech::{Cue, Lips, Mouth, Speech};

/// Spectra in a second.
const STEPS_PER_S: usize = 100;
