//! Gaze, as `VRMC_vrm.lookAt` defines it.

use glam::{EulerRot, Quat, Vec3};
use tronie_formats::RangeMap;

use super::Rigging;
use crate::posed::rotation_of;
use crate::{Bone, Pose, Side};

fn mapped(map: RangeMap, angle_deg: f32) -> f32 {
    (angle_deg / map.input_max_deg).clamp(0.0, 1.0) * map.output
}

impl Rigging {
    /// The gaze from a posed head to a point in figure space: toward the figure's left, and up.
    pub fn gaze_toward(&self, pose: &Pose, target: Vec3) -> Option<[f32; 2]> {
        let head = self.skeleton.bone(Bone::Head)?;
        let origin = pose.world(&self.skeleton, head).transform_point3(self.gaze_origin);
        let toward = rotation_of(pose.skins[head].matrix3).inverse() * (target - origin);
        Some([toward.x.atan2(toward.z), toward.y.atan2(toward.x.hypot(toward.z))].map(f32::to_degrees))
    }

    /// Turns a pose's gaze into turns of the eye bones or weights of the four gaze expressions. A figure whose file
    /// has no look-at keeps its gaze, for the face's own controls.
    pub fn look(&self, pose: &mut Pose) {
        let (Some(maps), Some([left, up])) = (self.look_at, pose.gaze_deg) else { return };
        pose.gaze_deg = None;
        let (raised, lowered) = (mapped(maps.up, up), mapped(maps.down, -up));
        if maps.by_expression {
            let weights = [mapped(maps.outer, left), mapped(maps.outer, -left), raised, lowered];
            let names = ["lookLeft", "lookRight", "lookUp", "lookDown"].map(|name| format!("vrm.{name}"));
            return pose.expressions.extend(names.into_iter().zip(weights));
        }
        for side in Side::BOTH {
            let Some(eye) = self.skeleton.bone(Bone::LeftEye.on(side)) else { continue };
            let outward = mapped(maps.outer, left * side.sign()) - mapped(maps.inner, -left * side.sign());
            let [yaw, pitch] = [outward * side.sign(), lowered - raised].map(f32::to_radians);
            pose.set_turn(eye, Quat::from_euler(EulerRot::YXZ, yaw, pitch, 0.0));
            pose.carry(&self.skeleton, self.skeleton.subtree(eye));
        }
    }
}
