//! Tronie's 3D figures: surfaces, faces, poses and their looks.
//!
//! Figure space is in metres, with Y up, the face toward +Z and the figure's left hand toward +X.

mod acting;
pub mod base;
mod carried;
mod check;
mod classify;
mod clips;
pub mod code;
mod decals;
mod dress;
mod export;
mod expression;
mod face;
mod figure;
mod gear;
mod grips;
mod head;
mod layered;
mod looks;
mod marks;
mod paint;
mod pose;
pub mod presets;
mod proxy;
mod reshape;
mod retune;
mod rig;
mod shot;
mod spec;

pub use check::{Gate, Place, Placed, Spot};
pub use clips::{
    Actor, ClipEntry, ClipSpec, Framing, Hands, MAX_CLIP_S, Performance, Sight, StanceSpec, draw_performances,
    draw_tableau,
};
pub use export::{Engine, ExportOptions, Exported, LiveCoat, LiveLook, LiveMap, LiveSlot, LiveSurface, ModelFormat};
pub use figure::Figure;
pub use layered::Layered;
pub use looks::frame_script;
pub use reshape::{BodyShape, Build, FaceShape, Measurements};
pub use retune::Coloring;
pub use shot::{Frame, Shot, Zoom, draw};
pub use spec::{Colors, FigureSpec};
pub use tronie_motion::face::{Expression, STOCK_EXPRESSIONS};
pub use tronie_wardrobe as wardrobe;
