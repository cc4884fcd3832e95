//! Tronie's SIMD lanes, textures, rasteriser and picture files. This crate knows nothing of characters.
//!
//! Pictures run left to right and top to bottom, and a pixel's centre is half a unit from its corner.

mod decode;
mod filter;
mod horizon;
pub mod lanes;
mod mips;
mod picture;
pub mod srgb;
mod texture;
pub mod triangle;

pub use decode::MAX_PICTURE_SIDE;
pub use filter::Lookup;
pub use horizon::Horizon;
pub use lanes::Isa;
pub use mips::Cover;
pub use picture::Picture;
pub use texture::{Encoding, Sampler, Texture, Wrap};
