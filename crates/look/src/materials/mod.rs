//! The materials that every kind of character shares.

mod albedo;
mod card;
mod clay;
mod math;
mod nearby;
pub mod painted;
mod passes;
mod toon;

pub use albedo::{Albedo, Dye, Tinted};
pub use card::{Card, ThroughHair};
pub use clay::Clay;
pub use math::sine_of_turns;
pub use passes::Measure;
pub use toon::{Toon, ToonInk, ToonRim};
