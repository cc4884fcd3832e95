//! Clips, as `draw --clip` and the library play them.

use serde_json::Value;
use tronie::{Character, Expression, Frame, JointPlace, Performance, Renderer, Shot, Travel};

use crate::desk::{Desk, column, coverage, rows};

pub fn bone(joints: &[JointPlace], name: &str) -> glam::Vec3 {
    joints.iter().find(|joint| joint.bone == Some(name)).unwrap().position.into()
}

pub fn farthest(a: &[JointPlace], b: &[JointPlace]) -> f32 {
    a.iter().zip(b).map(|(a, b)| glam::Vec3::from(a.position).distance(b.position.into())).fold(0.0, f32::max)
}

fn small(time_s: f32, yaw_deg: f32) -> Shot {
    Shot { time_s, yaw_deg, width: 72, height: 72, ..Shot::default() }
}

#[test]
fn a_moment_is_the_same_however_it_is_reached_and_a_loop_closes_with_springs_on() {
    let woman = Character::open("woman").unwrap();
    let start = woman.perform(Some("run"), Travel::InPlace).unwrap();
    let (mut direct, mut roundabout) = (start.clone(), start.clone());
    for time_s in [0.6, 0.01, 0.2, 0.21, 0.4] {
        roundabout.joints(time_s);
    }
    assert_eq!(farthest(&direct.joints(0.437), &roundabout.joints(0.437)), 0.0);
    assert!(farthest(&direct.joints(0.0), &direct.joints(start.duration_s() - 1e-5)) < 1e-3);
    assert!(farthest(&direct.joints(0.1), &direct.joints(0.1 + 5.0 * start.duration_s())) < 1e-3);

    // Hair changes its distance from the chin, which it could not if it were rigid.
    let mut spans = [0.05, 0.2].map(|time_s| direct.joints(time_s)).map(|joints| {
        let hair = joints.iter().filter(|joint| joint.bone.is_none() && joint.position[1] > 1.0);
        hair.map(|joint| bone(&joints, "leftEye").distance(joint.position.into())).collect::<Vec<_>>().into_iter()
    });
    let [early, late] = &mut spans;
    assert!(early.zip(late).any(|(early, late)| (early - late).abs() > 0.005));
}

#[test]
fn actions_start_and_end_where_idle_starts_and_do_what_they_are_named_for() {
    let youth = Character::open("youth").unwrap();
    let at = |clip: &str, time_s: f32| youth.perform(Some(clip), Travel::InPlace).unwrap().joints(time_s);
    let idle = at("idle", 0.0);
    for (clip, time_s) in ["attack", "guard", "hit", "cast", "cheer"].into_iter().flat_map(|c| [(c, 0.0), (c, 9.0)]) {
        let joints = at(clip, time_s);
        for name in ["hips", "head", "leftHand", "rightHand", "leftFoot", "rightFoot"] {
            assert!(bone(&joints, name).distance(bone(&idle, name)) < 0.01, "{name} in {clip} at {time_s}");
        }
    }
    let (raised, cut, guard) = (at("attack", 0.36), at("attack", 0.56), at("guard", 0.4));
    assert!(bone(&raised, "rightHand").y > bone(&raised, "head").y && bone(&cut, "rightHand").z > 0.6);
    assert!(bone(&guard, "leftHand").y > bone(&guard, "leftUpperArm").y);
    assert!(bone(&at("fall", 9.0), "head").y < 0.2 && bone(&at("cheer", 0.55), "rightFoot").y > 0.2);
}

#[test]
fn root_motion_leaves_a_planted_foot_still_and_in_place_leaves_the_hips() {
    let woman = Character::open("woman").unwrap();
    let [mut going, mut staying] =
        [Travel::RootMotion, Travel::InPlace].map(|t| woman.perform(Some("walk"), t).unwrap());
    assert!(bone(&going.joints(0.14), "leftToes").distance(bone(&going.joints(0.55), "leftToes")) < 0.002);
    assert!(bone(&going.joints(1.0), "hips").z > 1.0 && bone(&staying.joints(1.0), "hips").z.abs() < 0.05);
    let pivots = |walk: &Performance| [0.0, 1.0].map(|time_s| walk.pivot_px(&small(time_s, 90.0))[0]);
    assert!(pivots(&going)[1] < pivots(&going)[0] - 20.0 && pivots(&staying) == [36.0; 2]);
}

#[test]
fn a_shared_frame_holds_every_clip_on_one_pivot_and_a_face_frame_follows_the_head() {
    let (woman, mut renderer, face) = (Character::open("woman").unwrap(), Renderer::default(), Expression::default());
    let mut all = ["fall", "cheer"].map(|clip| woman.perform(Some(clip), Travel::InPlace).unwrap());
    assert_ne!(all[0].pivot_px(&small(0.0, 0.0)), all[1].pivot_px(&small(0.0, 0.0)));
    Performance::share_framing(&mut all);
    assert!(
        glam::Vec2::from(all[0].pivot_px(&small(1.0, 90.0))).distance(all[1].pivot_px(&small(0.0, 0.0)).into()) < 1e-3
    );
    for (clip, time_s) in [(0, 1.8), (1, 0.55)] {
        let picture = all[clip].draw(&mut renderer, &face, &small(time_s, 90.0)).unwrap();
        let edges = (0..72).flat_map(|at| [(at, 0), (at, 71), (0, at), (71, at)]);
        assert!(coverage(&picture) > 0.02 && edges.into_iter().all(|(x, y)| picture.pixel(x, y)[3] < 128));
    }
    let close = Shot { frame: Frame::Face, ..small(0.55, 0.0) };
    assert!(coverage(&all[1].draw(&mut renderer, &face, &close).unwrap()) > 0.5);
}

#[test]
fn draw_plays_a_clip_with_its_own_face_unless_another_is_asked_for() {
    let desk = Desk::new();
    assert!(desk.drawn("woman --clip Walk --time 0.2") != desk.drawn("woman --clip walk --time 0.5"));
    assert!(desk.drawn("woman --clip run --time 0.3 --threads 1") == desk.drawn("woman --clip run --time 0.3"));
    desk.write("glad.clip", "key 0; face joy 1");
    desk.write("plain.clip", "key 0");
    let face = |arguments: &str| desk.drawn(&format!("woman --frame face {arguments}"));
    assert!(face("--clip glad.clip") == face("--clip plain.clip --expression joy"));
    assert!(face("--clip glad.clip --expression sad") == face("--clip plain.clip --expression sad"));
    let report = desk.json("draw woman youth --clip walk --joints --size 64 -o a.png");
    assert!(report["clip"]["loops"] == true && rows(&report["joints"]).len() == 2);
}

#[test]
fn a_character_file_names_clips_sets_their_options_and_poses_the_hands() {
    let desk = Desk::new();
    desk.write("moves/お辞儀 #1.clip", "\u{feff}KEY 0 stand\r\n\r\nkey 2; Chest 60, 0, 0 # a bow\r\n");
    desk.write("moves/base.toml", "base = 'woman'\n[clips]\nbow = 'お辞儀 #1.clip'\nwalk = 'run'");
    desk.write(
        "hero.toml",
        "extends = 'moves/base.toml'\nhands.right = 'Fist'\n[clips.bow]\nspeed = 2\nhands.right = 'point'",
    );
    let hero = Character::open(desk.path("hero.toml")).unwrap();
    assert_eq!(hero.clip_names().iter().filter(|name| ["bow", "walk"].contains(name)).count(), 2);
    assert!(rows(&desk.json("inspect hero.toml")["clips"]).contains(&Value::from("bow")));
    let perform = |clip| hero.perform(clip, Travel::InPlace).unwrap();
    assert!(perform(Some("bow")).duration_s() == 1.0 && !perform(Some("bow")).loops());
    assert!(perform(Some("walk")).travel_m()[1] > 2.0 && bone(&perform(Some("bow")).joints(1.0), "head").z > 0.2);
    let reach = |clip| {
        let joints = perform(clip).joints(0.0);
        bone(&joints, "rightIndexDistal").distance(bone(&joints, "rightHand"))
    };
    assert!(reach(Some("bow")) > reach(None) * 1.3 && (reach(Some("idle")) - reach(None)).abs() < 1e-4);

    desk.write("bad.toml", "base = 'woman'\nhands.left = 'fits'\n[clips.a]\nspeed = 0\nlopo = true");
    desk.refused("inspect bad.toml", &["character-value", "character-value", "character-key"]);
    desk.write("lost.toml", "base = 'woman'\nclips.a = 'gone.vrma'");
    assert!(column(&desk.refused("check lost.toml", &["file-unreadable"]), "object")[0].contains("clips.a"));
}

#[test]
fn the_eyes_follow_a_point_within_the_models_own_range() {
    let woman = Character::open("woman").unwrap();
    let figure = tronie_figure::Figure::new(tronie_stock::model("woman").unwrap(), &Default::default()).unwrap();
    let (base, mut idle) = (figure.base(), figure.perform(None, Travel::InPlace).unwrap());
    let outer = base.avatar.as_ref().unwrap().look_at.unwrap().outer;
    let (eye, height) = (base.skeleton.bone(tronie_motion::Bone::LeftEye).unwrap(), 1.5);
    idle.look_at(Some(glam::vec3(100.0, height, -50.0)));
    let toward = idle.pose(0.0).movement(eye).turn * glam::Vec3::Z;
    assert!((toward.x.atan2(toward.z).to_degrees() - outer.output).abs() < 0.01);

    let (mut standing, shot) =
        (woman.perform(None, Travel::InPlace).unwrap(), Shot { frame: Frame::Face, ..small(0.0, 0.0) });
    let plain = woman.draw(&Expression::default(), &shot).unwrap();
    assert!(standing.draw(&mut Renderer::fresh(), &Expression::default(), &shot).unwrap() == plain);
    standing.look_at(Some([1.0, height, 1.0]));
    assert!(standing.draw(&mut Renderer::fresh(), &Expression::default(), &shot).unwrap() != plain);
}

#[test]
fn bad_clips_are_refused_with_their_cause() {
    let desk = Desk::new();
    let refused = |clip: &str, codes: &[&str]| desk.refused(&format!("draw woman -o a.png --clip {clip}"), codes);
    assert!(column(&refused("wlak", &["clip-unknown"]), "fix")[0].contains("walk"));
    refused("gone.vrma", &["file-unreadable"]);
    desk.write("bad.clip", "hips 0 0 0\nkey 0 redy\nhnad 1 2 3 4\nhips 1 nan 2\nfingers fsit");
    let problems = refused("bad.clip", &["clip-syntax"; 5]);
    assert!(column(&problems, "object")[2].ends_with("line 3") && column(&problems, "fix")[2].contains("hand"));
    desk.write("long.clip", "key 0; key 5000");
    refused("long.clip", &["too-large"]);
    desk.write("walk.fbx", "Kaydara FBX Binary  \0");
    refused("walk.fbx", &["model-unsupported"]);
    desk.write_model("flag.gltf", "parts");
    refused("flag.gltf", &["clip-empty"]);
    desk.refused("draw flag.gltf -o a.png --clip walk", &["clip-unfit"]);
}

#[test]
fn no_skin_shows_through_the_shorts_in_a_stride() {
    let desk = Desk::new();
    // With the arms up, any skin that has cloth on all sides has come through it.
    desk.write("stride.clip", "key 0 stand; hips 0 -8 0; foot_r 0 45 40; foot_l 0 0 -40; hand 20 100 0 98");
    for yaw in [90, 150] {
        desk.json(&format!("draw woman --clip stride.clip --yaw {yaw} --pass class --size 900 -o a.png"));
        let picture = desk.picture("a.png");
        let is = |class: tronie::Class, x: u32, y: u32| picture.pixel(x, y)[..3] == class.color();
        let is_speck = |&(x, y): &(u32, u32)| {
            let around = [(x - 8, y), (x + 8, y), (x, y - 8), (x, y + 8)];
            is(tronie::Class::Body, x, y) && around.iter().all(|(x, y)| is(tronie::Class::Cloth, *x, *y))
        };
        assert_eq!((450..620).flat_map(|y| (8..892).map(move |x| (x, y))).filter(is_speck).count(), 0, "{yaw}");
    }
}
