//! Reading models: files generated here for each feature and each refusal, then real ones where they are at hand.

mod compression;
mod damage;
mod file;
mod geometry;
mod limits;
mod materials;
mod real;
mod refusals;
mod uris;
mod vrm;
mod writing;
