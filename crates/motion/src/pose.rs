//! Poses as turns of joints, and the stance in which a figure is shown.

use glam::{Affine3A, Quat, Vec3};

use crate::{Bone, Side, Skeleton};

/// The angle between a hanging upper arm and the vertical: enough for hands to clear most hips and skirts.
const ARM_SPREAD_DEG: f32 = 25.0;
const ELBOW_BEND_DEG: f32 = 14.0;
/// At each knuckle of the index finger. A relaxed hand curls more toward the little finger.
const CURL_DEG: [f32; 3] = [9.0, 16.0, 9.0];
const CURL_GAIN_A_FINGER: f32 = 0.3;

impl Skeleton {
    /// For each joint, the matrix from rest figure space to posed figure space.
    ///
    /// A turn is a rotation in the axes of the resting figure, about its joint's resting place. It carries the
    /// joint's descendants with it, and several turns of one joint apply in their order.
    pub fn skin_matrices(&self, turns: &[(usize, Quat)]) -> Vec<Affine3A> {
        let mut matrices = vec![Affine3A::IDENTITY; self.joints().len()];
        for &(joint, turn) in turns {
            let pivot = self.position(joint);
            matrices[joint] = Affine3A::from_rotation_translation(turn, pivot - turn * pivot) * matrices[joint];
        }
        for &joint in self.parents_first() {
            if let Some(parent) = self.joints()[joint].parent {
                matrices[joint] = matrices[parent] * matrices[joint];
            }
        }
        matrices
    }

    /// A relaxed stance from any rest pose: arms lowered, elbows a little bent, fingers softly curled.
    /// It is empty for a skeleton that is not humanoid.
    pub fn standing(&self) -> Vec<(usize, Quat)> {
        Side::BOTH.into_iter().filter_map(|side| self.relaxed_arm(side)).flatten().collect()
    }

    fn direction(&self, from: usize, to: usize) -> Option<Vec3> {
        (self.position(to) - self.position(from)).try_normalize()
    }

    fn relaxed_arm(&self, side: Side) -> Option<Vec<(usize, Quat)>> {
        let [upper, lower, hand] =
            [Bone::LeftUpperArm, Bone::LeftLowerArm, Bone::LeftHand].map(|b| self.bone(b.on(side)));
        let (upper, lower, hand) = (upper?, lower?, hand?);
        let (arm, forearm) = (self.direction(upper, lower)?, self.direction(lower, hand)?);

        // An arm that already hangs lower was posed so by its author.
        let (sin, cos) = ARM_SPREAD_DEG.to_radians().sin_cos();
        let hanging = if -arm.y > cos { arm } else { Vec3::new(side.sign() * sin, -cos, 0.0) };
        let lowering = Quat::from_rotation_arc(arm, hanging);
        let bent =
            Quat::from_axis_angle(hanging.cross(Vec3::Z).try_normalize()?, ELBOW_BEND_DEG.to_radians()) * hanging;
        let mut turns = vec![(upper, lowering), (lower, Quat::from_rotation_arc(forearm, lowering.inverse() * bent))];
        turns.extend(self.curled_fingers(side, forearm));
        Some(turns)
    }

    fn curled_fingers(&self, side: Side, forearm: Vec3) -> Vec<(usize, Quat)> {
        let fingers = Bone::LEFT_FINGERS[1..].iter().map(|bones| bones.map(|bone| self.bone(bone.on(side))));
        let knuckles: Vec<usize> = fingers.clone().filter_map(|joints| joints[0]).collect();
        // Fingers hinge about the line of the knuckles. A mitten has none, and its thumb is taken to point forward.
        let across = knuckles.last().and_then(|&little| self.direction(little, knuckles[0])).unwrap_or(Vec3::Z);
        let Some(hinge) = (across.reject_from_normalized(forearm) * -side.sign()).try_normalize() else {
            return Vec::new();
        };
        let mut turns = Vec::new();
        for (finger, joints) in fingers.enumerate() {
            let gain = 1.0 + CURL_GAIN_A_FINGER * finger as f32;
            let held = match joints {
                [Some(a), Some(b), Some(c)] => {
                    (self.position(b) - self.position(a)).angle_between(self.position(c) - self.position(b))
                }
                _ => 0.0,
            };
            // Only the curl that the rest pose lacks is added, so a fist is not crushed.
            let lacking = (1.0 - held / (CURL_DEG[1] * gain).to_radians()).max(0.0);
            let turn = |curl_deg: f32| Quat::from_axis_angle(hinge, (curl_deg * gain * lacking).to_radians());
            turns.extend(joints.into_iter().zip(CURL_DEG).filter_map(|(joint, curl)| Some((joint?, turn(curl)))));
        }
        turns
    }
}
