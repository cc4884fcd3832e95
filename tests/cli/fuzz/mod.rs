//! A seeded mutation fuzzer of Tronie's readers, and of what is done with whatever they accept.
//!
//! Each test is one target. It runs a few cases unless `TRONIE_FUZZ_SECONDS` is set: see docs/testing.md.

mod characters;
mod damage;
mod exercise;
mod findings;
mod layers;
mod models;
mod runner;
mod schema;
mod small_files;
mod tree;

pub use layers::PSD;
