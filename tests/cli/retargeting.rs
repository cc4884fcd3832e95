//! Clips from files, on rigs other than their own.

use std::path::Path;
use std::sync::Arc;

use glam::{Quat, Vec3, vec3};
use tronie::{Character, JointPlace, Travel};
use tronie_formats::{Animation, Channel, Interpolation, Model, Property, write_glb};

use crate::clips::{bone, farthest};
use crate::desk::{Desk, column};

fn joints(character: &Character, clip: &Path, time_s: f32) -> Vec<JointPlace> {
    character.perform(clip.to_str(), Travel::InPlace).unwrap().joints(time_s)
}

fn direction(joints: &[JointPlace], from: &str, to: &str) -> Vec3 {
    (bone(joints, to) - bone(joints, from)).normalize()
}

/// A rig in inches whose arms rest `droop` degrees down and which faces `facing` along Z. It stands with its arms
/// level, far from the origin, and then squats with its left forearm forward.
pub fn capture(droop: f32, facing: f32) -> String {
    let (sin, cos) = droop.to_radians().sin_cos();
    let chain = |links: &[(String, Vec3)], end: Vec3| {
        let offset = |at: Vec3| format!("OFFSET {} {} {}", at.x * facing, at.y, at.z * facing);
        let open = |(name, at): &(String, Vec3)| {
            format!("JOINT rig:{name}\r\n{{\r\n{}\r\nCHANNELS 3 Zrotation Xrotation Yrotation\r\n", offset(*at))
        };
        let opened: String = links.iter().map(open).collect();
        format!("{opened}End Site {{ {} }}{}\r\n", offset(end), "}".repeat(links.len()))
    };
    let limb = |side: &str, names: [&str; 3], places: [Vec3; 4]| {
        chain(&[0, 1, 2].map(|at| (format!("{side}{}", names[at]), places[at])), places[3])
    };
    let [legs, arms] = [0, 1].map(|kind| {
        let one = |(side, x): (&str, f32)| match (kind, vec3(x * cos, -sin, 0.0) * 11.0) {
            (0, _) => limb(
                side,
                ["UpLeg", "Leg", "Foot"],
                [Vec3::X * x * 4.0, Vec3::Y * -17.0, Vec3::Y * -17.0, vec3(0.0, -3.0, 6.0)],
            ),
            (_, along) => limb(side, ["Arm", "ForeArm", "Hand"], [vec3(x * 7.0, 14.0, 0.0), along, along, along / 2.0]),
        };
        [("Left", 1.0), ("Right", -1.0)].map(one).concat()
    });
    let head = chain(&[("Neck".into(), Vec3::Y * 16.0), ("Head".into(), Vec3::Y * 4.0)], Vec3::Y * 7.0);
    let frame = |bend: f32, elbow: f32| {
        let leg = format!("0 {} 0 0 {} 0 0 {0} 0", -bend * facing, 2.0 * bend * facing);
        // The elbow turns about the level arm's upright, which the arm's own turn has tilted.
        let turn = Quat::from_axis_angle(vec3(sin * facing, cos, 0.0), -elbow.to_radians());
        let [z, x, y] = <[f32; 3]>::from(turn.to_euler(glam::EulerRot::ZXY)).map(f32::to_degrees);
        let (height, lift) = (60.0 + 34.0 * bend.to_radians().cos(), droop * facing);
        format!(
            "200 {height} 50 {leg} {leg} 0 0 0 {lift} 0 0 {z} {x} {y} 0 0 0 {} 0 0 0 0 0 0 0 0 0 0 0 0 0 0\r\n",
            -lift
        )
    };
    let frames: String = (0..=20).map(|at| frame(at as f32 * 2.0, at as f32 * 4.5)).collect();
    format!(
        "\u{feff}hierarchy\r\nROOT rig:Hips{{\r\nOFFSET 0 0 0\r\nCHANNELS 3 Xposition Yposition Zposition\r\n{legs}\
         JOINT rig:Spine {{ OFFSET 0 4 0 CHANNELS 3 Zrotation Xrotation Yrotation\r\n{arms}{head}}}}}\r\n\
         MOTION\r\nFrames:\t21\r\nFrame Time: .05\r\n{frames}"
    )
}

#[test]
fn a_capture_plays_the_same_whatever_its_rest_pose_and_facing_with_the_feet_planted() {
    let (desk, woman) = (Desk::new(), Character::open("woman").unwrap());
    let play = |droop: f32, facing: f32, time_s: f32| {
        desk.write("take.BVH", capture(droop, facing));
        joints(&woman, &desk.path("take.BVH"), time_s)
    };
    let (standing, squatting) = (play(0.0, 1.0, 0.0), play(0.0, 1.0, 1.0));
    assert!(direction(&squatting, "leftUpperArm", "leftLowerArm").x > 0.999);
    assert!(direction(&squatting, "leftLowerArm", "leftHand").z > 0.999);
    assert!(bone(&standing, "hips").y - bone(&squatting, "hips").y > 0.15 && bone(&standing, "hips").x.abs() < 0.01);
    for foot in ["leftFoot", "rightToes"] {
        assert!(bone(&standing, foot).distance(bone(&squatting, foot)) < 0.003 && bone(&standing, foot).y < 0.09);
    }
    for (droop, facing) in [(45.0, 1.0), (80.0, -1.0)] {
        assert!(farthest(&play(droop, facing, 1.0), &squatting) < 0.003, "{droop} {facing}");
    }
}

#[test]
fn a_damaged_capture_is_refused_at_its_line() {
    let (desk, whole) = (Desk::new(), capture(0.0, 1.0));
    let refused = |text: &str, code: &str| {
        desk.write("take.bvh", text);
        desk.refused("draw woman -o a.png --clip take.bvh", &[code])
    };
    assert_eq!(column(&refused(&whole[..whole.len() - 40], "clip-malformed"), "found"), ["the end of the file"]);
    assert!(column(&refused(&whole.replace("Xposition", "W"), "clip-malformed"), "object")[0].ends_with("line 4"));
    refused(&whole.replace("200 ", "nan "), "clip-malformed");
    refused(&whole.replace(":\t21", ": 99999999999"), "clip-malformed");
    refused(&whole.replace(":\t21", ": 0"), "clip-empty");
    refused("HIERARCHY ROOT a { CHANNELS 1 Xrotation } MOTION Frames: 1 Frame Time: 1 0", "clip-unfit");
    refused(&format!("HIERARCHY ROOT a {{ {}", "JOINT b { ".repeat(2000)), "too-large");
}

/// One clip of a GLB, in which a bone has these keys a second apart.
pub fn keyed(model: &Model, name: &str, bone: &str, property: Property, values: &[glam::Vec4]) -> Animation {
    let times: Arc<[f32]> = (0..values.len()).map(|key| key as f32).collect();
    let (node, interpolation) = (model.avatar.as_ref().unwrap().bones[bone], Interpolation::Linear);
    Animation {
        name: name.into(),
        channels: vec![Channel { node, property, interpolation, times, values: values.to_vec() }],
    }
}

#[test]
fn a_models_own_clips_play_on_it_reshaped_and_on_others_by_name() {
    let (desk, model) = (Desk::new(), tronie_stock::model("youth").unwrap());
    let turns = [Quat::IDENTITY, Quat::from_rotation_z(90f32.to_radians())].map(Into::into);
    let hips = model.nodes[model.avatar.as_ref().unwrap().bones["hips"]].translation;
    let clips = [
        keyed(&model, "Hand Up", "leftUpperArm", Property::Rotation, &turns),
        keyed(&model, "glide", "hips", Property::Translation, &[hips, hips + Vec3::Z * 3.0].map(|at| at.extend(0.0))),
        keyed(&model, "lost", "hips", Property::Translation, &[hips, Vec3::MAX].map(|at| at.extend(0.0))),
    ];
    desk.write("lad.glb", write_glb(&model, &clips).unwrap());
    desk.write("tall.toml", "base = 'lad.glb'\nbody.height = 1.95");
    let file = format!("{}#hand_up", desk.path("lad.glb").display());
    for (character, clip) in
        [(desk.path("lad.glb"), "hand up"), (desk.path("tall.toml"), "Hand Up"), ("woman".into(), &file)]
    {
        let halfway = joints(&Character::open(&character).unwrap(), clip.as_ref(), 0.5);
        let arm = direction(&halfway, "leftUpperArm", "leftHand");
        assert!(arm.distance(vec3(1.0, 1.0, 0.0).normalize()) < 0.02, "{}: {arm}", character.display());
    }
    let lad = Character::open(desk.path("lad.glb")).unwrap();
    let glide = |travel| bone(&lad.perform(Some("glide"), travel).unwrap().joints(0.5), "hips").z - hips.z;
    assert!(glide(Travel::InPlace).abs() < 1e-3 && (glide(Travel::RootMotion) - 1.5).abs() < 1e-3);

    assert_eq!(desk.json("draw woman --clip lad.glb --size 32 -o a.png")["warnings"][0]["code"], "clip-unknown");
    assert!(
        column(&desk.refused("draw woman --clip lad.glb#glid -o a.png", &["clip-unknown"]), "fix")[0].contains("glide")
    );
    desk.refused("draw lad.glb --clip lost -o a.png", &["too-large"]);
}

#[test]
fn the_mannequins_clips_point_each_limb_the_same_way_on_vroid_and_stock_figures() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../shared/data/avatars");
    if !folder.exists() {
        return println!("skipped: {} is absent", folder.display());
    }
    let (desk, source) = (Desk::new(), folder.join("mannequin.glb"));
    let mannequin = Character::open(&source).unwrap();
    let entry = |name: &&str| format!("{name} = '{}#{name}'\n", source.display());
    let names: Vec<_> =
        mannequin.clip_names().into_iter().filter(|name| name.starts_with(char::is_uppercase)).collect();
    assert_eq!(names.len(), 46);
    for base in [folder.join("woman.vrm"), folder.join("youth.vrm"), "woman".into(), "youth".into()] {
        desk.write(
            "a.toml",
            format!("base = '{}'\n[clips]\n{}", base.display(), names.iter().map(entry).collect::<String>()),
        );
        let (character, mut worst) = (Character::open(desk.path("a.toml")).unwrap(), [0.0_f32; 2]);
        for name in &names {
            let [mut own, mut lent] =
                [&mannequin, &character].map(|who| who.perform(Some(name), Travel::InPlace).unwrap());
            for time_s in [0.2, 0.5, 0.8].map(|part| part * own.duration_s()) {
                let (own, lent) = (own.joints(time_s), lent.joints(time_s));
                let limbs = [("UpperArm", "LowerArm", 0), ("LowerArm", "Hand", 0), ("UpperLeg", "Foot", 1)];
                for (side, (from, to, kind)) in
                    ["left", "right"].into_iter().flat_map(|side| limbs.map(|limb| (side, limb)))
                {
                    let [own, lent] =
                        [&own, &lent].map(|at| direction(at, &format!("{side}{from}"), &format!("{side}{to}")));
                    worst[kind] = worst[kind].max(own.angle_between(lent).to_degrees());
                }
            }
        }
        println!("{}: arms within {:.2}°, legs within {:.1}°", base.display(), worst[0], worst[1]);
        assert!(worst[0] < 1.0 && worst[1] < 25.0);
    }
}

#[test]
fn keys_hold_run_straight_or_follow_their_slopes() {
    let at = |interpolation, values: &[f32], time_s| {
        let (times, values) = ([1.0, 3.0].into(), values.iter().map(|&value| glam::Vec4::splat(value)).collect());
        tronie_motion::sample(&Channel { node: 0, property: Property::Scale, interpolation, times, values }, time_s).x
    };
    assert_eq!([0.0, 2.9, 3.0].map(|time_s| at(Interpolation::Step, &[4.0, 8.0], time_s)), [4.0, 4.0, 8.0]);
    assert_eq!([1.5, 9.0].map(|time_s| at(Interpolation::Linear, &[4.0, 8.0], time_s)), [5.0, 8.0]);
    // The cube of the time, whose slopes at 1 and 3 are 3 and 27.
    assert_eq!(at(Interpolation::Cubic, &[0.0, 1.0, 3.0, 27.0, 27.0, 0.0], 2.0), 8.0);
}

#[test]
fn faulty_springs_constraints_and_keys_are_refused_and_keys_do_not_stop_a_model_from_loading() {
    use serde_json::{Value, json};
    let desk = Desk::new();
    desk.write_model("flag.gltf", "parts");
    let write = |springs: Value, constraint: Value| {
        let mut root: Value = serde_json::from_slice(&desk.read("flag.gltf")).unwrap();
        root["extensions"] = json!({ "VRMC_vrm": {}, "VRMC_springBone": springs });
        root["nodes"][0]["extensions"] = json!({ "VRMC_node_constraint": { "constraint": constraint } });
        root["animations"] =
            json!([{ "name": "wave", "channels": [{ "sampler": 7, "target": { "node": 0, "path": "scale" } }] }]);
        desk.write("a.gltf", root.to_string());
    };
    write(json!({ "springs": [{ "joints": [{ "node": 99 }] }] }), json!({ "rotation": { "source": 0 } }));
    desk.refused("inspect a.gltf", &["model-index", "model-cycle"]);
    write(json!({}), json!({ "aim": { "source": 0, "aimAxis": "Up" } }));
    desk.refused("inspect a.gltf", &["model-malformed"]);
    write(json!({}), json!({}));
    assert_eq!(desk.json("inspect a.gltf")["clips"], json!(["wave"]));
    desk.refused("draw a.gltf --clip wave -o a.png", &["model-index"]);
}
