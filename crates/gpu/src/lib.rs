//! Draws scenes on a graphics card, with shaders printed from the same source that the processor runs.
//!
//! A [`Gpu`] is one adapter with all that has been sent to it. Its queue runs submissions in order, and a frame is one
//! submission, so threads share its pipelines and targets, and each has only a buffer to read its own frame back from.

mod backdrop;
mod cache;
mod eye;
mod gpu;
pub mod kit;
pub mod printed;
mod puppet;
mod reading;
mod scene;
mod textures;
mod words;

pub use cache::{Cache, Same};
pub use gpu::Gpu;
pub use reading::{Reading, Source, picture};
pub use textures::Map;
