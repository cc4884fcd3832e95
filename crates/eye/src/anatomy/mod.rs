//! The shape of the eye and the face round it, in a pose.

mod brow;
mod creases;
mod face;
mod globe;
mod grid;
mod margins;
mod relief;
mod tissue;

pub use brow::BrowRig;
pub use face::Face;
pub use globe::{GLOBE_MM, Globe, IRIS_PLANE_MM};
pub use grid::{COLUMNS, CREASE_ROW, Grid, LOWER_ROW, Lid, ROWS, UPPER_ROW};
pub use margins::{Margins, Outline};
pub use tissue::Tissue;

use crate::{Eye, Pose};

/// Everything that a pose decides, short of the mesh.
pub struct Anatomy<'a> {
    pub eye: &'a Eye,
    pub pose: Pose,
    pub globe: Globe,
    pub brow: BrowRig,
    pub margins: Margins<'a>,
}

impl<'a> Anatomy<'a> {
    pub fn new(eye: &'a Eye, pose: &Pose) -> Self {
        let (globe, brow) = (Globe::new(&eye.identity, pose), BrowRig::new(&eye.identity.brow, pose));
        Self { eye, pose: *pose, globe, margins: Margins::new(&eye.outline, pose, &brow), brow }
    }
}
