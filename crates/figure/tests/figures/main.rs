//! From a model to a base, and from a figure to its pictures.

mod avatars;
mod baking;
mod brows;
mod classes;
mod colors;
mod controls;
mod degenerate;
mod doll;
mod exports;
mod outfits;
mod overrides;
mod recipes;
mod reuse;
mod samples;
mod studio;
mod traps;
