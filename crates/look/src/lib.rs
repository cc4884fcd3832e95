//! Tronie's scenes, materials, looks and ink.

mod class;

pub use class::Class;
