//! Tronie's layered pictures: PSD and PSB files, folders of layers, and what the names of layers mean.
//!
//! A [`Document`] is a canvas and a tree of [`Layer`]s, from back to front. Pixels are sRGB with straight alpha, x runs
//! right and y down, and colours blend as they are encoded, which is what painting programs do.

mod art;
mod blend;
pub mod code;
mod depths;
mod document;
mod files;
mod folder;
mod limits;
mod names;
mod psd;
mod rect;
mod role;

pub use art::{Art, Mask};
pub use blend::Blend;
pub use document::{Content, Document, Layer};
pub use files::read_picture;
pub use limits::{MAX_CANVAS_PIXELS, MAX_LAYERS};
pub use names::Tag;
pub use rect::Rect;
pub use role::{Role, Side};
