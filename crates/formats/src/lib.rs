//! Tronie's readers of glTF and VRM files, which turn them into the plain, validated data of a [`Model`].

mod avatar;
mod material;
mod model;

pub use avatar::*;
pub use material::*;
pub use model::*;
