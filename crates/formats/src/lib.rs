//! Tronie's readers of glTF and VRM files, which turn them into the plain, validated data of a [`Model`].

mod animation;
mod avatar;
pub mod code;
pub mod limits;
mod material;
mod model;
mod read;
mod springs;

pub use animation::*;
pub use avatar::*;
pub use material::*;
pub use model::*;
pub use read::{read_clips, read_model};
pub use springs::*;
