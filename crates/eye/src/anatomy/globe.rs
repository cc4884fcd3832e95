//! The eyeball: a sphere, and the smaller sphere of the cornea set into it at the limbus.

use glam::{Quat, Vec2, Vec3};

use crate::identity::Identity;
use crate::pose::Pose;

/// The globe's radius.
pub const GLOBE_MM: f32 = 12.0;
const CORNEA_MM: f32 = 7.8;
/// How far forward of the globe's middle the iris lies.
pub const IRIS_PLANE_MM: f32 = 9.8;

#[derive(Clone, Copy, Debug)]
pub struct Globe {
    pub orientation: Quat,
    pub limbus_mm: f32,
    /// How far along the gaze the middle of the cornea's sphere lies.
    pub cornea_offset_mm: f32,
    /// That middle.
    pub cornea: Vec3,
    /// As it is seen through the cornea.
    pub pupil_mm: f32,
}

impl Globe {
    pub fn new(person: &Identity, pose: &Pose) -> Self {
        let limbus_mm = person.iris.diameter_mm / 2.0;
        let cornea_offset_mm = depth(GLOBE_MM, limbus_mm) - depth(CORNEA_MM, limbus_mm);
        let pupil_mm = pose.pupil_mm.unwrap_or(person.iris.pupil * person.iris.diameter_mm).clamp(1.0, 1.6 * limbus_mm);
        Self {
            orientation: pose.orientation(),
            limbus_mm,
            cornea_offset_mm,
            cornea: pose.gaze() * cornea_offset_mm,
            pupil_mm,
        }
    }

    /// The front of the globe and cornea. Past the globe's edge it falls away steeply.
    pub fn height(&self, at: Vec2) -> f32 {
        let cornea = depth(CORNEA_MM, at.distance(self.cornea.truncate())) + self.cornea.z;
        let sclera = depth(GLOBE_MM, at.length());
        let on_cornea = at.extend(cornea).dot(self.cornea) > self.cornea_offset_mm * 9.0;
        if on_cornea { sclera.max(cornea) } else { sclera }
    }

    /// A ball of another radius about the same middle.
    pub fn shell(radius_mm: f32, at: Vec2) -> f32 {
        depth(radius_mm, at.length())
    }

    /// The point of the limbus at an angle from the temporal side, over the top.
    pub fn limbus(&self, angle_rad: f32) -> Vec3 {
        self.orientation * (Vec2::from_angle(angle_rad) * self.limbus_mm).extend(depth(GLOBE_MM, self.limbus_mm))
    }

    /// The front of the cornea.
    pub fn apex(&self) -> Vec3 {
        self.orientation * Vec3::Z * (self.cornea_offset_mm + CORNEA_MM)
    }
}

/// The height of a sphere at a distance from its axis, which goes on along its tangent from near the edge.
fn depth(radius: f32, distance: f32) -> f32 {
    const EDGE: f32 = 0.94;
    let inside = distance.min(radius * EDGE);
    let height = (radius * radius - inside * inside).sqrt();
    height - (distance - inside) * inside / height
}
