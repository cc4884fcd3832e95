//! From a model to a base: figure space, the surface table and overrides.

mod avatars;
mod baking;
mod classes;
mod doll;
mod overrides;
mod traps;
