//! What moves each vertex: which region's bones, and which kinds of shape.

use std::ops::{Index, IndexMut};

use rustc_hash::FxHashMap;
use tronie_motion::{Bone, Side, Skeleton, name_words};

use crate::base::Base;

/// One thing that can move a vertex.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Pull {
    /// The share of weight on the head and everything under it.
    Head,
    /// The share on the eye bones.
    Eye,
    /// The share on chains of joints that hang from the head.
    Swing,
    /// The share on hands and fingers.
    Hand,
    /// The share below the knees.
    Shin,
    /// The share on feet and toes.
    Foot,
    /// The share on the humanoid and anything that hangs from it.
    Humanoid,
    /// The farthest that any shape moves it, in metres.
    Shape,
    /// The same for shapes that shut the eyes.
    Blink,
    /// The same for shapes that turn the gaze sideways.
    Gaze,
}

/// A value for each [`Pull`].
#[derive(Clone, Copy, Default)]
pub(super) struct Pulls([f32; 10]);

impl Index<Pull> for Pulls {
    type Output = f32;

    fn index(&self, pull: Pull) -> &f32 {
        &self.0[pull as usize]
    }
}

impl IndexMut<Pull> for Pulls {
    fn index_mut(&mut self, pull: Pull) -> &mut f32 {
        &mut self.0[pull as usize]
    }
}

impl Pulls {
    pub fn add(&mut self, other: &Self, weight: f32) {
        self.0.iter_mut().zip(other.0).for_each(|(sum, value)| *sum += value * weight);
    }
}

pub(super) fn of_vertices(base: &Base) -> Vec<Pulls> {
    let of_joint = of_joints(&base.skeleton);
    let weigh = |(joints, weights): (&[u32; 4], &[f32; 4])| {
        let mut pulls = Pulls::default();
        joints.iter().zip(weights).for_each(|(&joint, &weight)| pulls.add(&of_joint[joint as usize], weight));
        pulls
    };
    let mut pulls: Vec<Pulls> = base.vertices.joints.iter().zip(&base.vertices.weights).map(weigh).collect();

    let mut bound = FxHashMap::default();
    for expression in base.avatar.iter().flat_map(|avatar| &avatar.expressions) {
        if let Some(role) = role(&expression.name) {
            bound.extend(expression.morphs.iter().map(|bind| ((bind.node, bind.shape), role)));
        }
    }
    for shape in &base.shapes {
        let role = bound.get(&(shape.node, shape.index)).copied().or_else(|| role(&shape.name));
        for (&vertex, offset) in shape.morph.vertices.iter().zip(&shape.morph.positions) {
            let (pulls, travel) = (&mut pulls[vertex as usize], offset.length());
            for pull in [Pull::Shape, role.unwrap_or(Pull::Shape)] {
                pulls[pull] = pulls[pull].max(travel);
            }
        }
    }
    pulls
}

/// What a shape or an expression does, from its name.
fn role(name: &str) -> Option<Pull> {
    let words = name_words(name);
    let has = |wanted: &str| words.iter().any(|word| word == wanted);
    if has("blink") || has("eye") && has("close") || has("まばたき") {
        return Some(Pull::Blink);
    }
    (has("look") && !has("up") && !has("down")).then_some(Pull::Gaze)
}

fn of_joints(skeleton: &Skeleton) -> Vec<Pulls> {
    let mut pulls = vec![Pulls::default(); skeleton.joints().len()];
    let regions = [
        (Bone::Hips, Pull::Humanoid),
        (Bone::Head, Pull::Head),
        (Bone::LeftEye, Pull::Eye),
        (Bone::LeftHand, Pull::Hand),
        (Bone::LeftLowerLeg, Pull::Shin),
        (Bone::LeftFoot, Pull::Foot),
        (Bone::LeftUpperArm, Pull::Humanoid),
        (Bone::LeftUpperLeg, Pull::Humanoid),
    ];
    for (bone, pull) in regions {
        for root in Side::BOTH.into_iter().filter_map(|side| skeleton.bone(bone.on(side))) {
            skeleton.subtree(root).iter().for_each(|&joint| pulls[joint][pull] = 1.0);
        }
    }
    for &root in skeleton.bone(Bone::Head).map_or(&[][..], |head| skeleton.children(head)) {
        let chain = skeleton.subtree(root);
        if Some(root) != skeleton.bone(Bone::Jaw)
            && chain.len() > 1
            && chain.iter().all(|&j| pulls[j][Pull::Eye] == 0.0)
        {
            chain.iter().for_each(|&joint| pulls[joint][Pull::Swing] = 1.0);
        }
    }
    pulls
}
