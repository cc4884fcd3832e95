//! Tronie's skeletons, skinning, face controls and recipes.

mod bone;
pub mod code;
pub mod face;
mod humanoid;
mod pose;
mod preset;
mod recipe;
mod skeleton;
mod words;

pub use bone::{Bone, Side};
pub use humanoid::{Humanoid, MapSource};
pub use preset::vrm_preset;
pub use recipe::{Recipe, Term};
pub use skeleton::{Joint, Skeleton};
pub use words::name_words;
