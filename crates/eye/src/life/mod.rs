//! How a living eye moves: saccades, blinks, the lashes' spring and the pupil's answer to light.

mod blink;
mod clip;
pub mod pupil;
mod saccade;

pub use blink::Blink;
pub use clip::{Clip, Moment};
pub use saccade::Saccade;
