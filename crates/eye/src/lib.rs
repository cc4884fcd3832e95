//! Tronie's true-to-life eye: one person's eye, lids, lashes, brow and the skin round them, built from measurements.
//!
//! Lengths are in millimetres from the middle of the globe, with x away from the nose, y up and z forward. A right eye
//! is a left one seen in a mirror. Along the lids, s runs from -1 at the inner corner to 1 at the outer.

mod acting;
mod anatomy;
mod bake;
mod check;
pub mod code;
mod eras;
mod eye;
mod frame;
mod hair;
mod identity;
mod lamp;
mod landmarks;
pub mod life;
mod matching;
mod materials;
mod math;
mod memo;
mod palette;
mod pen;
mod people;
pub mod plan;
mod pose;
mod posed;
mod render;
mod room;
mod sample;
mod take;
mod textures;
mod view;

pub use acting::ACTION_UNITS;
pub use eras::Era;
pub use eye::Eye;
pub use frame::{Frame, Region};
pub use identity::{Brow, EyeSide, EyeSpec, Fold, Identity, Iris, Lashes, LidType, Opening, Sclera, Skin, Tint};
pub use lamp::Lamp;
pub use landmarks::Landmarks;
pub use matching::IrisPlace;
pub use palette::Spectrum;
pub use plan::{Plan, Runner};
pub use pose::Pose;
pub use sample::Sampler;
pub use take::Take;
pub use view::{Camera, Lighting, View};
