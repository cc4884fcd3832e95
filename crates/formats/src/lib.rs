//! Tronie's readers and writers of glTF and VRM files, to and from the plain, validated data of a [`Model`].

mod animation;
mod avatar;
pub mod code;
mod licence;
pub mod limits;
mod material;
mod model;
mod read;
mod springs;
mod write;

pub use animation::*;
pub use avatar::*;
pub use licence::Licence;
pub use material::*;
pub use model::*;
pub use read::{read_clips, read_model, read_text};
pub use springs::*;
pub use write::{VRM_PRESETS, png_bytes, texture_extension, write_glb, write_vrm, write_vrm_with_clips};
