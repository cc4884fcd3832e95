//! One stroke of a sculptor's brush, on both sides of a face.

use glam::{Mat3, Vec3};

use super::warp::Hold;
use crate::head::ease;

/// A change to the space round a point, which fades to nothing at its radii. It is given for the left side.
///
/// A stroke is kept small against its radii, so it cannot fold space, and nor can any run of strokes.
#[derive(Clone, Copy)]
pub(super) struct Brush {
    pub centre: Vec3,
    pub radii: Vec3,
    /// The share of the radii within which it does not fade.
    pub core: f32,
    /// What is added to a point for each unit of its offset from the centre.
    pub strain: Mat3,
    pub shift: Vec3,
    /// The plane in which it is repeated for the right side.
    pub mirror_x: Option<f32>,
    /// Hair hangs clear of small features, and would only be kinked by them.
    pub moves_hair: bool,
}

impl Brush {
    pub fn at(centre: Vec3, radii: Vec3, core: f32) -> Self {
        Self { centre, radii, core, strain: Mat3::ZERO, shift: Vec3::ZERO, mirror_x: None, moves_hair: false }
    }

    /// It grows each axis by a share.
    pub fn growing(self, shares: Vec3) -> Self {
        Self { strain: Mat3::from_diagonal(shares), ..self }
    }

    pub fn shifting(self, shift: Vec3) -> Self {
        Self { shift, ..self }
    }

    pub fn mirrored(self, middle_x: f32) -> Self {
        Self { mirror_x: Some(middle_x), ..self }
    }

    pub fn with_hair(self) -> Self {
        Self { moves_hair: true, ..self }
    }

    pub fn is_idle(&self) -> bool {
        self.strain == Mat3::ZERO && self.shift == Vec3::ZERO
    }

    fn offset(&self, point: Vec3) -> Vec3 {
        let out = point - self.centre;
        let reach = (out / self.radii).length_squared();
        if reach >= 1.0 { Vec3::ZERO } else { (self.strain * out + self.shift) * ease(reach.sqrt(), 1.0, self.core) }
    }

    pub fn moved(&self, point: Vec3, hold: Hold) -> Vec3 {
        let mut offset = self.offset(point);
        if let Some(middle_x) = self.mirror_x {
            offset += self.offset(point.with_x(2.0 * middle_x - point.x)) * Vec3::new(-1.0, 1.0, 1.0);
        }
        point + offset * if self.moves_hair { 1.0 } else { 1.0 - hold.hair }
    }
}
