//! Tronie's 3D figures: surfaces, faces, poses and their looks.
//!
//! Figure space is in metres, with Y up, the face toward +Z and the figure's left hand toward +X.

pub mod base;
mod classify;
mod expression;
mod face;
mod figure;
mod head;
mod looks;
mod marks;
mod paint;
mod pose;
pub mod presets;
mod proxy;
mod shot;
mod spec;

pub use expression::{Expression, STOCK_EXPRESSIONS};
pub use figure::Figure;
pub use shot::{Frame, Shot, draw};
pub use spec::{Colors, FigureSpec};
