//! The nodes of an export: the figure's joints in metres, with no scale, under one root.

use std::collections::HashSet;

use glam::{Affine3A, Mat4, Quat};
use tronie_formats::{Collider, Constraint, Node, Skin, Springs, VrmVersion};
use tronie_look::Class;
use tronie_motion::{Body, Pose};
use tronie_report::{Problem, Result};

use crate::base::Base;
use crate::code;

/// A smaller turn is rounding.
const LEAST_TURN_RAD: f32 = 0.002;

pub(super) struct Rig<'a> {
    base: &'a Base,
    /// The node of each joint that is kept.
    of_joint: Vec<Option<usize>>,
    /// Each comes after its parent.
    pub nodes: Vec<Node>,
    /// From each node's space to the figure's, at rest.
    pub frames: Vec<Affine3A>,
    names: HashSet<String>,
}

impl<'a> Rig<'a> {
    pub fn new(base: &'a Base) -> Result<Self> {
        let (skeleton, kept) = (&base.skeleton, kept_joints(base));
        let order = || skeleton.parents_first().iter().copied().filter(|&joint| kept[joint]);
        if order().count() >= usize::from(u16::MAX) {
            let (found, required) = (format!("{} joints", order().count()), format!("fewer than {}", u16::MAX));
            return Err(Problem::new(code::TOO_LARGE, "nodes", found, required, "join some of its meshes").into());
        }
        let mut rig = Self {
            base,
            of_joint: vec![None; kept.len()],
            nodes: Vec::new(),
            frames: Vec::new(),
            names: HashSet::new(),
        };
        let roots = order().filter(|&joint| skeleton.joints()[joint].parent.is_none()).count();
        let root = (roots > 1).then(|| rig.push("Armature", None, Affine3A::IDENTITY));
        // A 0.x model was turned to face the front. Its bones are turned back, to have the axes of the world again.
        let is_turned = base.avatar.as_ref().is_some_and(|avatar| avatar.version == VrmVersion::Zero);
        let back = if is_turned { Quat::from_xyzw(0.0, -1.0, 0.0, 0.0) } else { Quat::IDENTITY };
        for index in order() {
            let joint = &skeleton.joints()[index];
            let frame = Affine3A::from_rotation_translation(rotation_of(joint.rest) * back, skeleton.position(index));
            let parent = joint.parent.and_then(|parent| rig.of_joint[parent]).or(root);
            rig.of_joint[index] =
                Some(rig.push(if joint.name.is_empty() { "joint" } else { &joint.name }, parent, frame));
        }
        Ok(rig)
    }

    fn push(&mut self, name: &str, parent: Option<usize>, frame: Affine3A) -> usize {
        let local = parent.map_or(frame, |parent| self.frames[parent].inverse() * frame);
        let name = unique(&mut self.names, name);
        self.nodes.push(Node {
            name,
            parent,
            translation: local.translation.into(),
            rotation: rotation_of(local),
            ..Node::default()
        });
        self.frames.push(frame);
        self.nodes.len() - 1
    }

    /// A name that no joint has, since engines find what a clip moves by its name.
    pub fn free_name(&self, name: &str) -> String {
        unique(&mut self.names.clone(), name)
    }

    /// None for a joint that is left out.
    pub fn node(&self, joint: usize) -> Option<usize> {
        *self.of_joint.get(joint)?
    }

    /// The node of a joint that something names, and that is therefore kept.
    fn named(&self, joint: usize) -> usize {
        self.of_joint[joint].expect("joints that are named are kept")
    }

    /// From a joint's own space to its node's.
    pub fn change(&self, joint: usize) -> Affine3A {
        self.frames[self.named(joint)].inverse() * self.base.skeleton.joints()[joint].rest
    }

    /// Every node is a joint of it, at its own index.
    pub fn skin(&self) -> Skin {
        let inverse_binds = self.frames.iter().map(|frame| Mat4::from(frame.inverse())).collect();
        Skin { joints: (0..self.frames.len()).collect(), inverse_binds }
    }

    pub fn springs(&self) -> Springs {
        let mut springs = self.base.springs.clone();
        for Collider { node, offset, tail, .. } in &mut springs.colliders {
            let change = self.change(*node);
            (*offset, *tail) = (change.transform_point3(*offset), tail.map(|tail| change.transform_point3(tail)));
            *node = self.named(*node);
        }
        for chain in &mut springs.chains {
            chain.center = chain.center.map(|center| self.named(center));
            chain.joints.iter_mut().for_each(|joint| joint.node = self.named(joint.node));
        }
        springs
    }

    pub fn constraints(&self) -> Vec<Constraint> {
        let all = self.base.avatar.iter().flat_map(|avatar| &avatar.constraints);
        all.map(|each| Constraint { node: self.named(each.node), source: self.named(each.source), ..*each }).collect()
    }

    /// From each node's space to its parent's, in a pose.
    pub fn posed(&self, pose: &Pose) -> Vec<Affine3A> {
        let mut frames = self.frames.clone();
        for (skin, node) in pose.skin_matrices().iter().zip(&self.of_joint) {
            node.iter().for_each(|&node| frames[node] = *skin * frames[node]);
        }
        let local =
            |(node, frame): (&Node, &Affine3A)| node.parent.map_or(*frame, |parent| frames[parent].inverse() * *frame);
        self.nodes.iter().zip(&frames).map(local).collect()
    }

    /// The rotations that put nodes in a T-pose. The mesh stays bound as it is, so nothing of its shape is lost.
    pub fn t_pose(&self) -> Vec<(usize, Quat)> {
        // A VRM's own T-pose is what its springs and its users' clips were made for.
        let is_posed = |body: &Body| body.rests_in_t() && self.base.avatar.is_some();
        let Some(body) = Body::new(&self.base.skeleton, &[]).ok().filter(|body| !is_posed(body)) else {
            return Vec::new();
        };
        let rotations = self.posed(&body.t_pose(&self.base.skeleton)).into_iter().map(rotation_of).enumerate();
        rotations
            .filter(|(node, rotation)| rotation.angle_between(self.nodes[*node].rotation) > LEAST_TURN_RAD)
            .collect()
    }
}

/// The turn in a transform, whatever its scale.
pub(super) fn rotation_of(transform: Affine3A) -> Quat {
    let rotation =
        Quat::from_vec4(glam::Vec4::from(transform.to_scale_rotation_translation().1).normalize_or(glam::Vec4::W));
    if rotation.xyz().length() < 1e-7 { Quat::IDENTITY } else { rotation }
}

/// The name, with a number after it if it is taken.
pub(super) fn unique(taken: &mut HashSet<String>, name: &str) -> String {
    let numbered = (taken.len()..).map(|number| format!("{name}_{number}"));
    std::iter::once(name.to_owned())
        .chain(numbered)
        .find(|name| taken.insert(name.clone()))
        .expect("names never run out")
}

/// The joints that hold or move anything, those above them, and the sockets and tips that hang from them.
fn kept_joints(base: &Base) -> Vec<bool> {
    let (skeleton, vertices) = (&base.skeleton, &base.vertices);
    let mut kept = vec![false; skeleton.joints().len()];
    for vertex in base.vertices_of(|class| class != Class::Hull) {
        let pulls = vertices.joints[vertex].into_iter().zip(vertices.weights[vertex]);
        pulls.filter(|(_, weight)| *weight > 0.0).for_each(|(joint, _)| kept[joint as usize] = true);
    }
    skeleton.humanoid().iter().flat_map(|humanoid| humanoid.bones()).for_each(|(_, joint)| kept[joint] = true);
    for &joint in skeleton.parents_first() {
        kept[joint] |= skeleton.joints()[joint].parent.is_some_and(|parent| kept[parent]);
    }
    let chains =
        base.springs.chains.iter().flat_map(|chain| chain.joints.iter().map(|joint| joint.node).chain(chain.center));
    let constraints =
        base.avatar.iter().flat_map(|avatar| &avatar.constraints).flat_map(|each| [each.node, each.source]);
    let colliders = base.springs.colliders.iter().map(|collider| collider.node);
    chains.chain(constraints).chain(colliders).for_each(|joint| kept[joint] = true);
    for &joint in skeleton.parents_first().iter().rev() {
        if let Some(parent) = skeleton.joints()[joint].parent {
            kept[parent] |= kept[joint];
        }
    }
    kept
}
