//! A humanoid as a clip sees it: its bones, the way from its rest pose to a T-pose, and its bulk.
//!
//! Clips pass between rigs as turns from the T-pose of VRM: arms along X with palms down, legs straight, feet flat.

mod bulk;
mod grasp;
mod hands;
mod legs;
mod t_pose;

use std::ops::{Index, IndexMut};

use glam::{Mat3, Quat, Vec3};

pub use bulk::{Flesh, extremes};
pub use grasp::Grasp;
pub use hands::{Hand, HandPose};
pub(crate) use legs::Sole;

use crate::{Bone, Pose, Side, Skeleton};

pub(crate) const ARM: [Bone; 3] = [Bone::LeftUpperArm, Bone::LeftLowerArm, Bone::LeftHand];
pub(crate) const LEG: [Bone; 3] = [Bone::LeftUpperLeg, Bone::LeftLowerLeg, Bone::LeftFoot];

/// One value for each bone.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Bones<T>([T; Bone::ALL.len()]);

impl<T> Bones<T> {
    pub fn from_fn(value: impl FnMut(Bone) -> T) -> Self {
        Self(Bone::ALL.map(value))
    }
}

impl<T> Index<Bone> for Bones<T> {
    type Output = T;

    fn index(&self, bone: Bone) -> &T {
        &self.0[bone as usize]
    }
}

impl<T> IndexMut<Bone> for Bones<T> {
    fn index_mut(&mut self, bone: Bone) -> &mut T {
        &mut self.0[bone as usize]
    }
}

/// The humanoid part of a pose.
#[derive(Clone, Debug)]
pub(crate) struct Posture {
    /// Each bone's whole turn from the body's own rest, in figure space.
    pub turns: Bones<Quat>,
    /// Where the hips are.
    pub hips: Vec3,
}

/// A skeleton that has hips, a head and four whole limbs.
#[derive(Clone, Debug)]
pub struct Body {
    pub(crate) joints: Bones<Option<usize>>,
    /// A bone that the rig lacks is at its parent's place.
    pub(crate) rest: Bones<Vec3>,
    /// The turn of each bone from its rest to the T-pose.
    pub(crate) to_t: Bones<Quat>,
    /// For each joint, the bone that it is.
    bones: Vec<Option<Bone>>,
    pub(crate) soles: [Sole; 2],
    /// The height of the ground that it stands on.
    pub floor_y: f32,
    /// How far from the upright its arms must hang to clear its sides.
    pub(crate) clearance_rad: f32,
    /// The outermost points of its trunk and head.
    pub(crate) trunk: Vec<(Bone, Vec3)>,
}

impl Body {
    /// Measures a skeleton and the mesh on it, which may be empty.
    ///
    /// # Errors
    /// The bones that it lacks or that have no length.
    pub fn new(skeleton: &Skeleton, flesh: &[Flesh]) -> Result<Self, Vec<Bone>> {
        let joints = Bones::from_fn(|bone| skeleton.bone(bone));
        let mut rest = Bones::from_fn(|_| Vec3::ZERO);
        let mut bones = vec![None; skeleton.joints().len()];
        for bone in Bone::ALL {
            rest[bone] = skeleton.bone_position(bone).unwrap_or(rest[bone.parent().unwrap_or(bone)]);
            joints[bone].into_iter().for_each(|joint| bones[joint] = bones[joint].or(Some(bone)));
        }
        let limbs = Side::BOTH.into_iter().flat_map(|side| [ARM, LEG].map(|limb| limb.map(|bone| bone.on(side))));
        let mut lacking: Vec<_> = [Bone::Hips, Bone::Head].into_iter().filter(|&bone| joints[bone].is_none()).collect();
        for [upper, lower, end] in limbs {
            let is_short = |bone, from| bone != from && rest[bone].distance(rest[from]) < 1e-5;
            let faulty = [(upper, upper), (lower, upper), (end, lower)].into_iter();
            lacking.extend(faulty.filter(|&(bone, from)| joints[bone].is_none() || is_short(bone, from)).map(|b| b.0));
        }
        if !lacking.is_empty() {
            return Err(lacking);
        }
        let to_t = t_pose::turns(&joints, &rest);
        let soles = Default::default();
        let mut body = Self { joints, rest, to_t, bones, soles, floor_y: 0.0, clearance_rad: 0.0, trunk: Vec::new() };
        body.measure(skeleton, flesh);
        Ok(body)
    }

    /// From the hip joint to the ankle, when straight.
    pub fn leg_m(&self) -> f32 {
        Side::BOTH.map(|side| self.lengths(LEG, side)).as_flattened().iter().sum::<f32>() / 2.0
    }

    pub(crate) fn lengths(&self, limb: [Bone; 3], side: Side) -> [f32; 2] {
        let [upper, lower, end] = limb.map(|bone| self.rest[bone.on(side)]);
        [upper.distance(lower), lower.distance(end)]
    }

    /// Whether its arms are level enough for its rest to pass as a T-pose.
    pub fn rests_in_t(&self) -> bool {
        Side::BOTH.iter().all(|&side| self.to_t[Bone::LeftUpperArm.on(side)].angle_between(Quat::IDENTITY) < 0.4)
    }

    /// The T-pose that VRM asks for, with the hips where they rest.
    pub fn t_pose(&self, skeleton: &Skeleton) -> Pose {
        let mut pose = Pose::rest(skeleton);
        self.take(skeleton, &Posture { turns: self.to_t, hips: self.rest[Bone::Hips] }, &mut pose);
        pose.carry(skeleton, skeleton.parents_first());
        pose
    }

    /// Where each bone is.
    pub(crate) fn places(&self, posture: &Posture) -> Bones<Vec3> {
        let mut places = Bones::from_fn(|_| posture.hips);
        for bone in Bone::ALL {
            if let Some(parent) = self.parent(bone) {
                places[bone] = places[parent] + posture.turns[parent] * (self.rest[bone] - self.rest[parent]);
            }
        }
        places
    }

    /// The nearest bone above this one that the rig has.
    fn parent(&self, bone: Bone) -> Option<Bone> {
        std::iter::successors(bone.parent(), |bone| bone.parent()).find(|&bone| self.joints[bone].is_some())
    }

    /// Turns the joints that are bones. The others keep their moves.
    pub(crate) fn take(&self, skeleton: &Skeleton, posture: &Posture, pose: &mut Pose) {
        let mut whole = vec![Quat::IDENTITY; self.bones.len()];
        for &joint in skeleton.parents_first() {
            let above = skeleton.joints()[joint].parent.map_or(Quat::IDENTITY, |parent| whole[parent]);
            whole[joint] = self.bones[joint].map_or(above, |bone| posture.turns[bone]);
            if let Some(bone) = self.bones[joint] {
                pose.set_turn(joint, (above.inverse() * whole[joint]).normalize());
                if bone == Bone::Hips {
                    pose.moves[joint].shift = posture.hips - self.rest[bone];
                }
            }
        }
    }
}

/// The same turn on the other side of the body, if `side` is the right.
pub(crate) fn sided(left: Quat, side: Side) -> Quat {
    Quat::from_xyzw(left.x, left.y * side.sign(), left.z * side.sign(), left.w)
}

/// The turn that takes the first of two directions to the first of two others, and the second as near as it can.
pub(crate) fn align(from: [Vec3; 2], to: [Vec3; 2]) -> Quat {
    let frame = |[along, across]: [Vec3; 2]| {
        let x = along.normalize_or(Vec3::X);
        let y = across.reject_from_normalized(x).normalize_or(x.any_orthonormal_vector());
        Quat::from_mat3(&Mat3::from_cols(x, y, x.cross(y)))
    };
    (frame(to) * frame(from).inverse()).normalize()
}

/// The least turn from one direction to another, of any lengths.
pub(crate) fn arc(from: Vec3, to: Vec3) -> Quat {
    // Unlike `Quat::from_rotation_arc`, this keeps the tiny angles by which springs move.
    let (axis, cosine) = (from.cross(to), from.dot(to));
    let across = axis.try_normalize().or_else(|| Some(from.try_normalize()?.any_orthonormal_vector()));
    across.map_or(Quat::IDENTITY, |across| Quat::from_axis_angle(across, axis.length().atan2(cosine)))
}

/// The two bones of a limb that reaches as near as it can to `reach`, with its middle joint toward `pole`.
pub(crate) fn two_bones([upper, lower]: [f32; 2], reach: Vec3, pole: Vec3) -> [Vec3; 2] {
    let toward = reach.normalize_or(Vec3::NEG_Y);
    let span = reach.length().max((upper - lower).abs() + 1e-6).min(upper + lower);
    let along = (span * span + upper * upper - lower * lower) / (2.0 * span);
    let aside = pole.reject_from_normalized(toward).normalize_or_zero();
    let first = toward * along + aside * (upper * upper - along * along).max(0.0).sqrt();
    [first, toward * span - first]
}

/// Eases from 0 at `from` to 1 at `to`. Either may be the greater.
#[inline]
pub fn ease(value: f32, from: f32, to: f32) -> f32 {
    let t = ((value - from) / (to - from)).clamp(0.0, 1.0);
    if t.is_nan() { 0.0 } else { t * t * (3.0 - 2.0 * t) }
}
