//! Tronie's skeletons, clips, springs, face controls and recipes.

mod body;
mod bone;
mod clip;
pub mod code;
pub mod face;
mod humanoid;
pub mod life;
mod play;
mod pose;
mod posed;
mod preset;
mod recipe;
mod skeleton;
mod words;

pub use body::{Body, Flesh, Grasp, Hand, HandPose, ease, extremes};
pub use bone::{Bone, Side};
pub use clip::*;
pub use humanoid::{Humanoid, MapSource};
pub use play::{Player, Rigging, Travel};
pub use posed::{Move, Pose};
pub use preset::vrm_preset;
pub use recipe::{Recipe, Term};
pub use skeleton::{Joint, Skeleton};
pub use words::name_words;
