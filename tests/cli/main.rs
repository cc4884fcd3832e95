//! The `tronie` command, run as its users run it.

mod against;
mod character_file;
mod check;
mod desk;
mod draw;
mod hair;
mod outputs;
mod real_models;
mod sheet;
mod verbs;
