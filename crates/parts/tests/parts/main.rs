//! Making parts, through the crate's public interface, from a doll whose true layers are known.

mod artists;
mod doll;
mod edits;
mod limbs;
mod painted;
mod real;
