//! The renderer and the materials, on scenes built by hand.

mod catalogue;
mod color;
mod geometry;
mod ink;
mod metal;
mod printing;
mod processors;
mod reuse;
mod stage;
mod toon;
