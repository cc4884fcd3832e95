use glam::{Affine3A, Quat, Vec3};
use tronie_motion::{Bone, Joint, Side, Skeleton};

use crate::rig::*;

fn posed(skeleton: &Skeleton, turns: &[(usize, Quat)]) -> impl Fn(Bone) -> Vec3 {
    let matrices = skeleton.skin_matrices(turns);
    move |bone| {
        let joint = skeleton.bone(bone).unwrap();
        matrices[joint].transform_point3(skeleton.position(joint))
    }
}

#[test]
fn a_parent_may_follow_its_child() {
    let joint = |parent| Joint { name: String::new(), parent, rest: Affine3A::from_translation(Vec3::X) };
    let skeleton = Skeleton::from_local(vec![joint(Some(2)), joint(None), joint(Some(3)), joint(None), joint(Some(3))]);
    assert_eq!(skeleton.position(0), Vec3::X * 3.0);
    for (joint, ancestor) in (0..5).flat_map(|a| (0..5).map(move |b| (a, b))) {
        assert_eq!(skeleton.is_under(joint, ancestor), skeleton.lineage(joint).any(|up| up == ancestor));
    }
    assert_eq!((skeleton.fork(0, 4), skeleton.fork(0, 1)), (Some(3), None));
    assert!(skeleton.standing().is_empty());
}

#[test]
fn a_turn_is_about_its_joint_in_resting_axes_and_carries_descendants() {
    let rig = Rig::new("", &MIXAMO);
    let (skeleton, quarter) = (rig.skeleton(), std::f32::consts::FRAC_PI_2);
    let turns = [
        (rig.joint(Bone::LeftLowerArm), Quat::from_rotation_y(-quarter)),
        (rig.joint(Bone::LeftUpperArm), Quat::from_rotation_z(-quarter)),
    ];
    let place = posed(&skeleton, &turns);
    assert!(place(Bone::LeftHand).abs_diff_eq(Vec3::new(0.16, 1.12, 0.24), 1e-5));
    assert_eq!(place(Bone::RightHand), skeleton.bone_position(Bone::RightHand).unwrap());
}

#[test]
fn t_and_a_poses_stand_alike() {
    for (rest_deg, side) in [0.0, 40.0].into_iter().flat_map(|angle| Side::BOTH.map(|side| (angle, side))) {
        let skeleton = Rig::new("", &RIGIFY).in_a_pose(rest_deg).skeleton();
        let turns = skeleton.standing();
        let place = posed(&skeleton, &turns);
        let span =
            |from: Bone, to: Bone| (place(to.on(side)) - place(from.on(side))) * Vec3::new(side.sign(), 1.0, 1.0);
        let (arm, forearm) = (span(Bone::LeftUpperArm, Bone::LeftLowerArm), span(Bone::LeftLowerArm, Bone::LeftHand));
        assert!((arm.angle_between(Vec3::NEG_Y).to_degrees() - 25.0).abs() < 0.5 && arm.x > 0.0);
        assert!((10.0..20.0).contains(&arm.angle_between(forearm).to_degrees()) && forearm.z > 0.0);
        assert!((arm.length() - 0.25).abs() < 1e-5);
        let finger = span(Bone::LeftIndexIntermediate, Bone::LeftIndexDistal).normalize();
        assert!(finger.x < forearm.normalize().x - 0.2, "fingers curl toward the thigh");
    }
}

#[test]
fn arms_that_already_hang_are_not_raised() {
    let skeleton = Rig::new("", &MIXAMO).in_a_pose(80.0).skeleton();
    let elbow = posed(&skeleton, &skeleton.standing())(Bone::LeftLowerArm);
    assert!(elbow.abs_diff_eq(skeleton.bone_position(Bone::LeftLowerArm).unwrap(), 1e-5));
}
