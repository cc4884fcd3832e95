//! An outfit's chains and colliders, as a base's own joints and springs.

use glam::Affine3A;
use tronie_formats::{Chain, Collider, ColliderGroup, SpringJoint};
use tronie_motion::{Bone, Joint};
use tronie_wardrobe::Sway;

use crate::base::Base;

/// Cloth loses its speed sooner than hair.
const DRAG: f32 = 0.55;

pub(super) fn add(base: &mut Base, sway: &Sway) {
    if sway.chains.is_empty() {
        return;
    }
    let Base { skeleton, springs, .. } = base;
    let (group, first_collider) = (springs.groups.len(), springs.colliders.len());
    springs.colliders.extend(sway.colliders.iter().map(|collider| {
        let [offset, tail] =
            collider.ends.map(|end| skeleton.joints()[collider.joint].rest.inverse().transform_point3(end));
        Collider { node: collider.joint, offset, tail: Some(tail), radius: collider.radius_m }
    }));
    springs.groups.push(ColliderGroup {
        name: "outfit".to_owned(),
        colliders: (first_collider..springs.colliders.len()).collect(),
    });
    for chain in &sway.chains {
        // A skirt that felt every bob of the hips would be thrown through the belt and the plates over it.
        let center = skeleton.bone(Bone::Hips).filter(|_| chain.name.starts_with("skirt"));
        let mut node = chain.parent;
        let joint = |(link, point): (usize, &glam::Vec3)| {
            let name = format!("{}_{link}", chain.name);
            node = skeleton.add_joint(Joint { name, parent: Some(node), rest: Affine3A::from_translation(*point) });
            SpringJoint {
                node,
                hit_radius: chain.radius_m,
                stiffness: chain.stiffness,
                gravity_power: chain.gravity,
                drag: DRAG,
                ..SpringJoint::default()
            }
        };
        let joints = chain.points.iter().enumerate().map(joint).collect();
        springs.chains.push(Chain { name: chain.name.clone(), joints, groups: vec![group], center });
    }
}
