//! What must be true of every stock figure, measured on its mesh.

mod body;
mod face;
mod figure;
mod hair;
