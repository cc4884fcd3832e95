//! Skeletons, humanoid maps and the standing pose, on rigs built in code.

mod maps;
mod poses;
mod rig;
