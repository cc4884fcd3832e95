//! Tronie's SIMD lanes, textures, rasteriser and picture files. This crate knows nothing of characters.
//!
//! Pictures run left to right and top to bottom, and a pixel's centre is half a unit from its corner.

mod decode;
mod picture;
pub mod srgb;
mod texture;

pub use decode::MAX_PICTURE_SIDE;
pub use picture::Picture;
pub use texture::{Sampler, Texture, Wrap};
