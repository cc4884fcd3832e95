//! The `tronie` command, run as its users run it.

mod against;
mod character_file;
mod check;
mod desk;
mod doll;
mod draw;
mod export;
mod hair;
mod outfit;
mod outputs;
mod play;
mod puppet;
mod real_models;
mod rig;
mod sheet;
mod sprites;
mod verbs;
