//! Tronie's 3D figures: surfaces, faces, poses and their looks.
//!
//! Figure space is in metres, with Y up, the face toward +Z and the figure's left hand toward +X.

pub mod base;
mod classify;
pub mod presets;
