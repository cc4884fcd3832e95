//! A tree of joints at rest.

use std::ops::Range;

use glam::{Affine3A, Vec3};

use crate::{Bone, Humanoid};

/// One node of a model.
#[derive(Clone, Debug)]
pub struct Joint {
    /// May be empty.
    pub name: String,
    /// None for a root.
    pub parent: Option<usize>,
    /// From the joint's own space to the figure's, at rest.
    pub rest: Affine3A,
}

/// Joints at their model's node indices, and which of them are humanoid bones.
#[derive(Clone, Debug, Default)]
pub struct Skeleton {
    joints: Vec<Joint>,
    children: Vec<Vec<usize>>,
    /// Depth first, so that every subtree is one span of it.
    order: Vec<usize>,
    spans: Vec<Range<usize>>,
    humanoid: Option<Humanoid>,
}

impl Skeleton {
    /// A skeleton with no humanoid map, from joints that form trees. Each `rest` is given relative to its parent.
    pub fn from_local(mut joints: Vec<Joint>) -> Self {
        let mut children = vec![Vec::new(); joints.len()];
        let mut pending = Vec::new();
        for (index, joint) in joints.iter().enumerate() {
            joint.parent.map_or(&mut pending, |parent| &mut children[parent]).push(index);
        }
        let (mut order, mut spans) = (Vec::with_capacity(joints.len()), vec![0..0; joints.len()]);
        while let Some(joint) = pending.pop() {
            if let Some(parent) = joints[joint].parent {
                joints[joint].rest = joints[parent].rest * joints[joint].rest;
            }
            spans[joint] = order.len()..order.len() + 1;
            order.push(joint);
            pending.extend(children[joint].iter().rev());
        }
        for &joint in order.iter().rev() {
            if let Some(parent) = joints[joint].parent {
                spans[parent].end = spans[parent].end.max(spans[joint].end);
            }
        }
        Self { joints, children, order, spans, humanoid: None }
    }

    /// Adds a joint whose `rest` is in the figure's space, such as one of a cape's, and gives its index.
    pub fn add_joint(&mut self, joint: Joint) -> usize {
        let mut joints = std::mem::take(&mut self.joints);
        joints.push(joint);
        let links = joints.iter().map(|joint| Joint { name: String::new(), ..*joint }).collect();
        *self = Self { joints, humanoid: self.humanoid.take(), ..Self::from_local(links) };
        self.joints.len() - 1
    }

    /// Says which joints are the humanoid bones.
    pub fn set_humanoid(&mut self, humanoid: Option<Humanoid>) {
        self.humanoid = humanoid;
    }

    /// Moves every joint.
    pub fn transform(&mut self, by: Affine3A) {
        for joint in &mut self.joints {
            joint.rest = by * joint.rest;
        }
    }

    /// Puts each joint at a place given by its index and its present place. Its axes stay as they are.
    pub fn move_joints(&mut self, place: impl Fn(usize, Vec3) -> Vec3) {
        for (index, joint) in self.joints.iter_mut().enumerate() {
            joint.rest.translation = place(index, joint.rest.translation.into()).into();
        }
    }

    /// Every joint.
    pub fn joints(&self) -> &[Joint] {
        &self.joints
    }

    /// The humanoid map, and how it was found.
    pub fn humanoid(&self) -> Option<&Humanoid> {
        self.humanoid.as_ref()
    }

    /// The joint that is this bone.
    pub fn bone(&self, bone: Bone) -> Option<usize> {
        self.humanoid.as_ref()?.joint(bone)
    }

    /// Where a joint is at rest.
    pub fn position(&self, joint: usize) -> Vec3 {
        self.joints[joint].rest.translation.into()
    }

    /// Where a bone is at rest.
    pub fn bone_position(&self, bone: Bone) -> Option<Vec3> {
        self.bone(bone).map(|joint| self.position(joint))
    }

    /// Whether `joint` is `ancestor` or one of its descendants, in constant time.
    pub fn is_under(&self, joint: usize, ancestor: usize) -> bool {
        self.spans[ancestor].contains(&self.spans[joint].start)
    }

    /// The joints whose parent this is.
    pub fn children(&self, joint: usize) -> &[usize] {
        &self.children[joint]
    }

    /// Every joint, each after its parent.
    pub fn parents_first(&self) -> &[usize] {
        &self.order
    }

    /// A joint and all under it, each after its parent.
    pub fn subtree(&self, joint: usize) -> &[usize] {
        &self.order[self.spans[joint].clone()]
    }

    /// A joint, its parent, and so on to the root.
    pub fn lineage(&self, joint: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(joint), |&joint| self.joints[joint].parent)
    }

    /// The deepest joint that both are under.
    pub fn fork(&self, a: usize, b: usize) -> Option<usize> {
        self.lineage(a).find(|&joint| self.is_under(b, joint))
    }

    /// The joints from just below `top` down to `end`, which is under it.
    pub fn path(&self, top: usize, end: usize) -> Vec<usize> {
        let mut path: Vec<usize> = self.lineage(end).take_while(|&joint| joint != top).collect();
        path.reverse();
        path
    }
}
