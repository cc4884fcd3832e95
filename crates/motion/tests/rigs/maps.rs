use glam::{Quat, Vec3};
use tronie_motion::{Bone, MapSource, Side, name_words};

use crate::rig::*;

#[track_caller]
fn assert_mapped(rig: &Rig, source: MapSource) {
    let skeleton = rig.skeleton();
    let humanoid = skeleton.humanoid().expect("a humanoid");
    assert_eq!(humanoid.source, source);
    assert_eq!(humanoid.bones().collect::<Vec<_>>(), rig.truth, "{source}");
}

#[test]
fn every_convention_maps_every_bone() {
    for (prefix, naming, convention) in [
        ("mixamorig:", MIXAMO, "Mixamo"),
        ("mixamorig9", MIXAMO, "Mixamo"),
        ("", MIXAMO, "Mixamo"),
        ("DEF-", RIGIFY, "Rigify"),
        ("ORG-", RIGIFY, "Rigify"),
        ("", UNREAL, "Unreal"),
        ("", MMD, "MMD"),
        ("J_Bip_", VROID, "VRoid"),
        ("Bip001 ", BIPED, "3ds Max Biped"),
        ("", UNITY, "Unity-style"),
        ("Aiko_", UNITY, "Unity-style"),
    ] {
        assert_mapped(&Rig::new(prefix, &naming), MapSource::Names(convention));
    }
}

#[test]
fn letter_case_does_not_matter() {
    for change in [str::to_lowercase, str::to_uppercase] {
        let mut rig = Rig::new("mixamorig:", &MIXAMO);
        rig.joints.iter_mut().for_each(|joint| joint.0 = change(&joint.0));
        assert_mapped(&rig, MapSource::Names("Mixamo"));
    }
}

#[test]
fn controls_and_meshes_with_the_names_of_bones_are_passed_over() {
    let mut rig = Rig::new("", &UNREAL);
    rig.add("head", Some(0), Vec3::ZERO, 5000.0);
    rig.add("ik_foot_l", Some(0), Vec3::ZERO, 0.0);
    let mut parent = 1;
    for name in ["upperarm_l", "lowerarm_l", "hand_l"] {
        parent = rig.add(name, Some(parent), Vec3::ZERO, 0.0);
    }
    assert_mapped(&rig, MapSource::Names("Unreal"));
}

#[test]
fn names_that_the_hierarchy_contradicts_give_way_to_the_shape() {
    let mut rig = Rig::new("", &UNITY);
    for side in Side::BOTH {
        for (top, end) in [(Bone::LeftUpperArm, Bone::LeftHand), (Bone::LeftUpperLeg, Bone::LeftFoot)] {
            let [top, end] = [top, end].map(|bone| rig.joint(bone.on(side)));
            (rig.joints[top].0, rig.joints[end].0) = (rig.joints[end].0.clone(), rig.joints[top].0.clone());
        }
    }
    assert_mapped(&rig, MapSource::Shape);
}

#[test]
fn a_nameless_rig_is_mapped_from_its_shape_in_any_pose_units_and_axes() {
    let quarter = std::f32::consts::FRAC_PI_2;
    let turns = [
        Quat::IDENTITY,
        Quat::from_rotation_y(2.0 * quarter),
        Quat::from_rotation_y(quarter),
        Quat::from_rotation_x(quarter),
    ];
    for naming in [MIXAMO, RIGIFY] {
        for (turn, scale) in turns.into_iter().zip([1.0, 100.0, 0.01, 12.5]) {
            for angle_deg in [0.0, 45.0] {
                let rig = Rig::new("", &naming).in_a_pose(angle_deg).nameless();
                assert_mapped(&rig.moved(|_, place| turn * (place * scale + scale)), MapSource::Shape);
            }
        }
    }
}

#[test]
fn hair_and_a_tail_do_not_mislead_the_shape() {
    let mut rig = Rig::new("", &MIXAMO);
    let head = rig.joint(Bone::Head);
    for side in Side::BOTH {
        let eye = rig.add("", Some(head), Vec3::new(0.03 * side.sign(), 1.56, 0.05), 20.0);
        rig.truth.push((Bone::LeftEye.on(side), eye));
        (0..6).fold(head, |up, at| {
            rig.add("", Some(up), Vec3::new(0.15 * side.sign(), 1.6 - 0.2 * at as f32, -0.1), 200.0)
        });
    }
    (1..5).fold(1, |up, at| rig.add("", Some(up), Vec3::new(0.0, 0.9, -0.15 * at as f32), 80.0));
    rig.truth.sort();
    assert_mapped(&rig.nameless(), MapSource::Shape);
}

#[test]
fn a_dog_a_rope_and_nothing_are_not_humanoids() {
    let mut dog = Rig::default();
    let rump = dog.add("", None, Vec3::new(0.0, 0.5, -0.3), 10.0);
    let chest = dog.add("", Some(rump), Vec3::new(0.0, 0.52, 0.3), 10.0);
    dog.add("", Some(chest), Vec3::new(0.0, 0.7, 0.5), 90.0);
    for (root, z) in [(rump, -0.3), (chest, 0.3)] {
        for x in [-0.1, 0.1] {
            (0..4).fold(root, |up, at| dog.add("", Some(up), Vec3::new(x, 0.48 - 0.16 * at as f32, z), 10.0));
        }
    }
    let mut rope = Rig::default();
    (0..30).fold(None, |up, at| Some(rope.add("Head", up, Vec3::Y * at as f32, 1.0)));
    for rig in [dog, rope, Rig::default()] {
        assert_eq!(rig.skeleton().humanoid(), None);
    }
}

#[test]
fn bones_know_their_names_and_twins() {
    for bone in Bone::ALL {
        assert_eq!(Bone::from_name(bone.name()), Some(bone));
        assert_eq!(bone.on(Side::Right).name(), bone.name().replace("left", "right"));
        assert_eq!(bone.opposite().opposite(), bone);
    }
}

#[test]
fn names_split_at_case_digits_and_script() {
    assert_eq!(name_words("rig:LeftForeArm2"), ["rig", "left", "fore", "arm", "2"]);
    assert_eq!(name_words("eyesHL_IKTarget"), ["eyes", "hl", "ik", "target"]);
    assert_eq!(name_words("左親指１ＩＫ"), ["左親指", "1", "ik"]);
}
