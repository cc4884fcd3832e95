//! `VRMC_springBone`, and the `secondaryAnimation` of 0.x converted to it.

use glam::Vec3;
use tronie_report::Result;

use super::faults::{At, Faults, at_most, each};
use super::json::{Root, objects};
use super::number::{Given, Index, Real, Reals};
use crate::limits::MAX_SPRING_PARTS;
use crate::{Chain, Collider, ColliderGroup, Node, SpringJoint, Springs};

/// The length of the tail that 0.x gives to a joint with no child.
const IMPLIED_TAIL_M: f32 = 0.07;

objects! {
    struct SpringBone { colliders: Vec<Shaped>, collider_groups: Vec<Group>, springs: Vec<Spring>, }
    struct Shaped { node: Index, shape: Shapes, }
    struct Shapes { sphere: Option<Shape>, capsule: Option<Shape>, }
    struct Shape { offset: Option<Reals<3>>, tail: Option<Reals<3>>, radius: Option<Real>, }
    struct Group { name: Option<String>, colliders: Vec<Index>, }
    struct Spring { name: Option<String>, joints: Vec<Joint>, collider_groups: Vec<Index>, center: Index, }
    struct Joint {
        node: Index,
        hit_radius: Option<Real>,
        stiffness: Option<Real>,
        gravity_power: Option<Real>,
        gravity_dir: Option<Reals<3>>,
        drag_force: Option<Real>,
    }

    struct SecondaryAnimation { bone_groups: Vec<BoneGroup>, collider_groups: Vec<Spheres>, }
    struct BoneGroup {
        comment: Option<String>,
        stiffiness: Option<Real>,
        gravity_power: Option<Real>,
        gravity_dir: Option<UnityVector>,
        drag_force: Option<Real>,
        center: Index,
        hit_radius: Option<Real>,
        bones: Vec<Index>,
        collider_groups: Vec<Index>,
    }
    struct Spheres { node: Index, colliders: Vec<Sphere>, }
    struct Sphere { offset: UnityVector, radius: Option<Real>, }
    struct UnityVector { x: Option<Real>, y: Option<Real>, z: Option<Real>, }
}

impl UnityVector {
    /// In the axes of a 0.x file, whose Z runs the other way.
    pub fn in_file(&self) -> Vec3 {
        Vec3::new(self.x.or_default(0.0), self.y.or_default(0.0), -self.z.or_default(0.0))
    }
}

fn settings([hit_radius, stiffness, gravity_power, drag]: [Option<Real>; 4], gravity_dir: Option<Vec3>) -> SpringJoint {
    let default = SpringJoint::default();
    SpringJoint {
        hit_radius: hit_radius.or_default(default.hit_radius).max(0.0),
        stiffness: stiffness.or_default(default.stiffness).max(0.0),
        gravity_power: gravity_power.or_default(default.gravity_power),
        gravity_dir: gravity_dir.unwrap_or(default.gravity_dir),
        drag: drag.or_default(default.drag).clamp(0.0, 1.0),
        ..default
    }
}

/// The indices that are given, without repeats.
fn given(list: &[Index], at: At, noun: &str, len: usize) -> Result<Vec<usize>> {
    let mut seen = std::collections::HashSet::new();
    let indices = each(list, |_, index| index.optional(at, noun, len))?;
    Ok(indices.into_iter().flatten().filter(|index| seen.insert(*index)).collect())
}

pub fn read(json: &SpringBone, nodes: &[Node]) -> Result<Springs> {
    let joints: usize = json.springs.iter().map(|spring| spring.joints.len()).sum();
    at_most("VRMC_springBone", joints + json.colliders.len(), MAX_SPRING_PARTS, "joints and colliders")?;
    let mut faults = Faults::default();
    let colliders = faults.keep(each(&json.colliders, |i, collider| {
        let node = collider.node.required(At("VRMC_springBone colliders", i), "node", nodes.len())?;
        let Shapes { sphere, capsule } = &collider.shape;
        let Some(shape) = sphere.as_ref().or(capsule.as_ref()) else {
            return Ok(Collider { node, ..Collider::default() });
        };
        let tail = sphere.is_none().then(|| shape.tail.or_default(Vec3::ZERO));
        Ok(Collider { node, offset: shape.offset.or_default(Vec3::ZERO), tail, radius: radius(shape.radius) })
    }));
    let groups = faults.keep(each(&json.collider_groups, |i, group| {
        let at = At("VRMC_springBone colliderGroups", i);
        let colliders = given(&group.colliders, at, "collider", json.colliders.len())?;
        Ok(ColliderGroup { name: group.name.clone().unwrap_or_default(), colliders })
    }));
    let (mut chains, mut swings) = (Vec::new(), vec![false; nodes.len()]);
    faults.keep(each(&json.springs, |i, spring| {
        let at = At("VRMC_springBone springs", i);
        let joints = each(&spring.joints, |_, joint| {
            let numbers = [joint.hit_radius, joint.stiffness, joint.gravity_power, joint.drag_force];
            let node = joint.node.required(at, "node", nodes.len())?;
            Ok(SpringJoint { node, ..settings(numbers, joint.gravity_dir.map(|dir| dir.0.into())) })
        })?;
        let groups = given(&spring.collider_groups, at, "collider group", json.collider_groups.len())?;
        let center = spring.center.optional(at, "center node", nodes.len())?;
        // Editors let a chain skip to another branch, or list a joint twice. It is cut there.
        let mut linked = Vec::new();
        for pair in joints.windows(2) {
            let mut above = std::iter::successors(nodes[pair[1].node].parent, |&node| nodes[node].parent);
            let is_link = above.any(|node| node == pair[0].node);
            linked.push(is_link && !std::mem::replace(&mut swings[pair[0].node], true));
        }
        let mut linked = linked.into_iter();
        for joints in joints.chunk_by(|_, _| linked.next() == Some(true)).filter(|joints| joints.len() > 1) {
            let name = spring.name.clone().unwrap_or_default();
            chains.push(Chain { name, joints: joints.to_vec(), groups: groups.clone(), center });
        }
        at_most(at, groups.len().saturating_mul(joints.len()), MAX_SPRING_PARTS, "pairs of joint and collider group")
    }));
    faults.finish(Springs { colliders, groups, chains })
}

fn radius(given: Option<Real>) -> f32 {
    given.or_default(0.0).max(0.0)
}

/// Adds a node at the tail of each joint that has no child.
pub fn convert(json: &SecondaryAnimation, root: &Root, nodes: &mut Vec<Node>) -> Result<Springs> {
    let (mut springs, mut faults, len) = (Springs::default(), Faults::default(), nodes.len());
    faults.keep(each(&json.collider_groups, |i, group| {
        let node = group.node.optional(At("VRM colliderGroups", i), "node", len)?;
        let first = springs.colliders.len();
        springs.colliders.extend(group.colliders.iter().filter_map(|sphere| {
            Some(Collider { node: node?, offset: sphere.offset.in_file(), tail: None, radius: radius(sphere.radius) })
        }));
        let name = node.map(|node| nodes[node].name.clone()).unwrap_or_default();
        springs.groups.push(ColliderGroup { name, colliders: (first..springs.colliders.len()).collect() });
        at_most("VRM colliderGroups", springs.colliders.len(), MAX_SPRING_PARTS, "colliders")
    }));
    let (mut swings, mut pairs) = (vec![false; len], 0);
    faults.keep(each(&json.bone_groups, |i, group| {
        let at = At("VRM boneGroups", i);
        let numbers = [group.hit_radius, group.stiffiness, group.gravity_power, group.drag_force];
        let shared = settings(numbers, group.gravity_dir.as_ref().map(UnityVector::in_file));
        let groups = given(&group.collider_groups, at, "collider group", json.collider_groups.len())?;
        let center = group.center.optional(at, "center node", len)?;
        let mut pending = given(&group.bones, at, "node", len)?;
        pending.reverse();
        while let Some(mut node) = pending.pop() {
            // A chain follows first children, and each other child starts its own.
            let mut joints = vec![SpringJoint { node, ..shared }];
            while node < len && !std::mem::replace(&mut swings[node], true) {
                let children = given(&root.nodes[node].children, At("nodes", node), "child node", len)?;
                pending.extend(children.iter().skip(1).rev());
                node = children.first().copied().unwrap_or_else(|| add_tail(nodes, node));
                joints.push(SpringJoint { node, ..shared });
            }
            if joints.len() > 1 {
                pairs += groups.len();
                at_most("VRM boneGroups", pairs, MAX_SPRING_PARTS, "pairs of chain and collider group")?;
                let name = group.comment.clone().unwrap_or_default();
                springs.chains.push(Chain { name, joints, groups: groups.clone(), center });
            }
        }
        Ok(())
    }));
    faults.finish(springs)
}

fn add_tail(nodes: &mut Vec<Node>, leaf: usize) -> usize {
    let translation = nodes[leaf].translation.normalize_or(Vec3::NEG_Y) * IMPLIED_TAIL_M;
    nodes.push(Node { name: format!("{}_end", nodes[leaf].name), parent: Some(leaf), translation, ..Node::default() });
    nodes.len() - 1
}
