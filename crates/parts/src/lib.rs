//! Tronie's puppet parts: layers and a painting in, and cleaned, split and ordered art out.
//!
//! Everything is in rig pixels, with x right and y down: the painting's own pixels where there is a painting, and
//! otherwise those of the layers' canvas.

mod align;
mod assemble;
mod assembly;
mod authored;
mod cap;
mod clean;
pub mod code;
mod color;
mod cut;
mod edits;
mod fit;
mod flatten;
mod grid;
mod head;
mod inputs;
mod islands;
mod limbs;
mod links;
mod measure;
mod order;
mod paint;
mod place;
mod report;
mod resample;
mod sides;
mod spoil;
mod stack;
mod unrigged;

pub use assemble::assemble;
pub use assembly::{Assembly, Part};
pub use cap::Cap;
pub use edits::{Cut, Edits, Patch};
pub use fit::Fit;
pub use inputs::{Inputs, Source};
pub use limbs::{Joint, JointBasis, Joints, Located};
pub use report::{Bars, Dropped, Hole, Likeness, Report};
pub use spoil::Spoiling;
pub use stack::rearrange;
pub use tronie_layers::{Art, Blend, Document, Rect, Role, Side};
