//! Tronie's scenes, materials, looks and ink.
//!
//! View space is in metres, with the camera at the origin, X to the right, Y up and Z toward the viewer. Colours are
//! linear unless a name says otherwise.

mod class;
pub mod code;
pub mod device;
mod graph;
mod ink;
mod live;
pub mod materials;
mod render;
mod scene;
mod shader;
mod style;

pub use class::Class;
pub use device::Device;
pub use graph::{Formula, Graph, Program, Script};
pub use ink::{Ink, MAX_INK_PX, ScreenPass, Stroke, pen};
pub use live::{Live, One};
pub use render::{Batch, Renderer};
pub use scene::{Alpha, Camera, Faces, Form, Part, Scene, Vertex};
pub use shader::{Material, Plane, Point, Screen, Seen, Shaded, Shader, TextureMap};
pub use style::*;
