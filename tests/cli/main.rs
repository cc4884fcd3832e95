//! The `tronie` command, run as its users run it.

mod acting;
mod against;
mod character_file;
mod check;
mod clips;
mod desk;
mod doll;
mod draw;
mod export;
mod eye;
mod gear;
mod hair;
mod layers;
mod motion_checks;
mod outfit;
mod outputs;
mod play;
mod puppet;
mod real_models;
mod retargeting;
mod rig;
mod scene;
mod sheet;
mod sprites;
mod turn;
mod verbs;
