//! Garments and armour, written as data and fitted to any humanoid.
//!
//! An [`OutfitSpec`] names pieces, which [`Outfit::load`] reads. A piece is a list of [`Part`]s, and most parts are an
//! outline laid round a limb. [`Outfit::fit`] measures a [`Body`], drapes each part over the skin and the parts before
//! it, and gives meshes, one painted texture, swinging joints and what is now hidden. [`Prop`] builds the same solid
//! parts with no body.
//!
//! Space is in metres, with Y up, the face toward +Z and the body's left at +X. Files give lengths in millimetres on
//! an adult, and they grow with the wearer.

pub mod code;
mod curve;
pub mod file;
mod fit;
pub mod gear;
mod paint;
mod prop;
mod shape;

pub use file::{Outfit, OutfitSpec, OwnClothes, Part};
pub use fit::{Body, Fitted, Garment, Hold, Sway, SwayChain, SwayCollider, Tissue};
pub use paint::Paintwork;
pub use prop::Prop;
pub use shape::Mesh;
