//! The `tronie` command, run as its users run it.

mod acting;
mod against;
mod armory;
mod character_file;
mod check;
mod clips;
mod completions;
mod desk;
mod doll;
mod draw;
mod edit;
mod export;
mod eye;
mod failing_disks;
mod fuzz;
mod game;
mod gear;
#[cfg(feature = "gpu")]
mod gpu;
#[cfg(feature = "gpu")]
mod gpu_eye;
mod hair;
mod hand;
mod kept;
mod layers;
mod layout;
mod mending;
mod motion_checks;
mod outfit;
mod outputs;
mod play;
mod puppet;
mod puppet_body;
mod real_models;
mod rebuild;
mod retargeting;
mod retune;
mod rig;
mod scene;
mod sheet;
mod speech;
mod sprites;
mod stance;
mod turn;
mod verbs;
