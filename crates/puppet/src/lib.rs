//! Tronie's 2D puppets: a rig proposed for the parts of a layered painting, its player, its checks and its exports.
//!
//! ```text
//! Assembly → Study ────┐
//!         PuppetSpec ──┴→ Plan → Rig → Pose → Posed → picture, checks
//!                                 └──→ Spine, GLB
//! ```
//!
//! There are two spaces, both in rig pixels. Parts lie on the *canvas*, where Y runs down from the top left corner. A
//! [`Rig`](rig::Rig) is in Spine's space: Y runs up from the ground under the feet, and angles run counter-clockwise.

mod atlas;
mod build;
mod check;
pub mod code;
pub mod draw;
mod face;
mod faults;
mod glb;
mod inspect;
mod keypoints;
mod limb;
mod mask;
mod mesh;
pub mod player;
mod propose;
mod puppet;
pub mod rig;
pub mod spec;
mod spine;
mod turn;

use glam::Vec2;

pub use build::Study;
pub use check::Place;
pub use draw::{Extent, Framing, Overlay, View};
pub use inspect::{BoneRow, ClipRow, PartRow, PuppetDetails};
pub use keypoints::Keypoints;
pub use propose::{Basis, Plan, PlannedBone, PlannedChain};
pub use puppet::Puppet;
pub use spec::PuppetSpec;
pub use spine::{SpineFiles, SpineVersion};

/// From the canvas to a rig whose origin is at `ground` on it.
fn to_rig(point: Vec2, ground: Vec2) -> Vec2 {
    Vec2::new(point.x - ground.x, ground.y - point.y)
}

/// The other way.
fn to_canvas(point: Vec2, ground: Vec2) -> Vec2 {
    Vec2::new(point.x + ground.x, ground.y - point.y)
}
