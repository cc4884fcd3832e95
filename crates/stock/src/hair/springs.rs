//! How hanging hair swings, and what it rests on.

use glam::{Vec3, vec3};
use tronie_formats::{Chain, Collider, ColliderGroup, SpringJoint, Springs};

use crate::curve::{fraction, mix};
use crate::design::Build;
use crate::skeleton::Skeleton;

/// The thickness of a lock, which keeps it off the skin.
const HIT_RADIUS_M: f32 = 0.012;

/// Springs for chains of joints. The two lengths are those of a unit in the body's space and in the head's.
pub fn springs(chains: Vec<Vec<u16>>, skeleton: &Skeleton, build: &Build, [body_m, head_m]: [f32; 2]) -> Springs {
    if chains.is_empty() {
        return Springs::default();
    }
    let colliders = colliders(skeleton, build, body_m, head_m);
    let chain = |(index, bones): (usize, Vec<u16>)| {
        // Stiff at the root and loose at the tip, so that a lock bends and does not hinge.
        let joint = |(place, bone): (usize, &u16)| SpringJoint {
            node: usize::from(*bone),
            hit_radius: HIT_RADIUS_M,
            stiffness: mix(2.2, 1.3, fraction(place, bones.len())),
            gravity_power: 0.12,
            drag: 0.48,
            ..SpringJoint::default()
        };
        let joints = bones.iter().enumerate().map(joint).collect();
        Chain { name: format!("hair{index}"), joints, groups: vec![0], center: None }
    };
    Springs {
        groups: vec![ColliderGroup { name: "head and shoulders".into(), colliders: (0..colliders.len()).collect() }],
        chains: chains.into_iter().enumerate().map(chain).collect(),
        colliders,
    }
}

fn colliders(skeleton: &Skeleton, build: &Build, body_m: f32, head_m: f32) -> Vec<Collider> {
    let capsule = |bone: &str, from: Vec3, to: Vec3, radius: f32, unit_m: f32| Collider {
        node: skeleton.bones.iter().position(|other| other.name == bone).expect("every figure has these bones"),
        offset: from * unit_m,
        tail: Some(to * unit_m),
        radius: radius * unit_m,
    };
    let across = |bone, end: Vec3, radius| capsule(bone, end, end.with_x(-end.x), radius, body_m);
    let depth = mix(1.0, build.chest, 0.7);
    let mut colliders = vec![
        capsule("head", vec3(0.0, 45.0, 40.0), vec3(0.0, 105.0, 8.0), 62.0, head_m),
        capsule("neck", Vec3::ZERO, vec3(0.0, 70.0, 8.0), 32.0 * build.neck, body_m),
        across("upperChest", vec3(85.0 * build.shoulders, 76.0, -6.0), 52.0 * depth),
        across("upperChest", vec3(48.0 * build.chest, 4.0, 8.0), 78.0 * depth),
        across("chest", vec3(32.0 * build.chest, 10.0, 4.0), 68.0 * depth),
    ];
    for (bone, side) in [("leftUpperArm", 1.0), ("rightUpperArm", -1.0)] {
        colliders.push(capsule(bone, Vec3::ZERO, Vec3::X * side * 200.0, 36.0 * build.arms, body_m));
    }
    if build.bust > 0.0 {
        colliders.push(across("upperChest", vec3(46.0, -12.0, 62.0 + 20.0 * build.bust), 42.0));
    }
    colliders
}
