//! Which joints of a rig are the humanoid bones.
//!
//! Names, or failing those the skeleton's shape, give only the limbs and the head. The trunk, shoulders and fingers
//! then follow from the hierarchy, so one rule serves rigs with two spine joints and rigs with six.

mod fingers;
mod names;
mod shape;

use std::collections::BTreeMap;

use crate::{Bone, Side, Skeleton};

const ARM: [Bone; 3] = [Bone::LeftUpperArm, Bone::LeftLowerArm, Bone::LeftHand];
const LEG: [Bone; 3] = [Bone::LeftUpperLeg, Bone::LeftLowerLeg, Bone::LeftFoot];

/// How a humanoid map was found.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MapSource {
    /// The file's VRM data states it.
    Vrm,
    /// From bone names in the given convention, checked against the hierarchy.
    Names(&'static str),
    /// From the skeleton's shape alone.
    Shape,
}

impl std::fmt::Display for MapSource {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Vrm => f.write_str("VRM data"),
            Self::Names(convention) => write!(f, "{convention} bone names"),
            Self::Shape => f.write_str("the skeleton's shape"),
        }
    }
}

/// The joint of each humanoid bone that a rig has.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Humanoid {
    joints: [Option<usize>; Bone::ALL.len()],
    /// How it was found.
    pub source: MapSource,
}

impl Humanoid {
    fn empty(source: MapSource) -> Self {
        Self { joints: [None; Bone::ALL.len()], source }
    }

    /// The map that a VRM states, by VRM 1.0 bone name. None if it names no bone.
    pub fn from_vrm(bones: &BTreeMap<String, usize>) -> Option<Self> {
        let joints = Bone::ALL.map(|bone| bones.get(bone.name()).copied());
        joints.iter().any(Option::is_some).then_some(Self { joints, source: MapSource::Vrm })
    }

    /// Finds the bones of a rig that states none, in any units and axes.
    ///
    /// `loads` is the sum of vertex weights on each joint. It tells the joints that move the mesh from a rig's
    /// controls, targets and end markers.
    pub fn find(skeleton: &Skeleton, loads: &[f32]) -> Option<Self> {
        let mut humanoid = names::find(skeleton, loads).or_else(|| shape::find(skeleton, loads))?;
        humanoid.fill_trunk(skeleton);
        for side in Side::BOTH {
            fingers::fill(&mut humanoid, skeleton, loads, side);
        }
        Some(humanoid)
    }

    /// The joint that is this bone.
    pub fn joint(&self, bone: Bone) -> Option<usize> {
        self.joints[bone as usize]
    }

    /// Every bone that the rig has, with its joint.
    pub fn bones(&self) -> impl Iterator<Item = (Bone, usize)> {
        Bone::ALL.into_iter().filter_map(|bone| Some((bone, self.joint(bone)?)))
    }

    /// The same map with left and right exchanged, for a rig that has been mirrored.
    #[must_use]
    pub fn mirrored(&self) -> Self {
        Self { joints: Bone::ALL.map(|bone| self.joint(bone.opposite())), source: self.source }
    }

    fn set(&mut self, bone: Bone, joint: Option<usize>) {
        self.joints[bone as usize] = joint;
    }

    fn set_limb(&mut self, limb: [Bone; 3], side: Side, joints: [usize; 3]) {
        for (bone, joint) in limb.into_iter().zip(joints) {
            self.set(bone.on(side), Some(joint));
        }
    }

    /// Shares out the joints between hips and head, and finds the shoulders.
    fn fill_trunk(&mut self, skeleton: &Skeleton) {
        let (Some(hips), Some(head)) = (self.joint(Bone::Hips), self.joint(Bone::Head)) else { return };
        let mut back = skeleton.path(hips, head);
        back.pop();
        let arms = Side::BOTH.map(|side| self.joint(Bone::LeftUpperArm.on(side)));
        let above_arms = || {
            let fork = back.iter().rposition(|&joint| arms[0].is_some_and(|arm| skeleton.is_under(arm, joint)))?;
            (fork + 1 < back.len()).then_some(fork + 1)
        };
        let neck = back.iter().position(|&joint| Some(joint) == self.joint(Bone::Neck)).or_else(above_arms);
        self.set(Bone::Neck, neck.map(|at| back[at]));
        let spine = &back[..neck.unwrap_or(back.len())];
        self.set(Bone::Spine, spine.first().copied());
        self.set(Bone::Chest, (spine.len() > 1).then(|| spine[spine.len() / 2]));
        self.set(Bone::UpperChest, (spine.len() > 2).then(|| spine[spine.len() - 1]));

        for (side, arm) in Side::BOTH.into_iter().zip(arms) {
            let shoulder = Bone::LeftShoulder.on(side);
            let parent = arm.and_then(|arm| skeleton.joints()[arm].parent);
            self.set(shoulder, self.joint(shoulder).or(parent.filter(|&joint| !skeleton.is_under(head, joint))));
        }
    }
}

/// The item with the least key.
fn least<T>(items: impl IntoIterator<Item = T>, key: impl Fn(&T) -> f32) -> Option<T> {
    items.into_iter().min_by(|a, b| key(a).total_cmp(&key(b)))
}
