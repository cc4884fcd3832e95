//! The smallest case of each fault that was found in a reader.

use serde_json::json;
use tronie::{Character, Travel};
use tronie_layers::{Art, Document, Layer, Rect};
use tronie_puppet::Keypoints;

use super::layers::shrunk;
use super::models::{self, FIGURE, figure};
use crate::desk::{Desk, coverage};

/// A desk with the small figure on it, and `a.toml` with these keys.
fn desk_with(keys: &str) -> Desk {
    let desk = Desk::new();
    desk.write("figure.vrm", &*FIGURE);
    desk.write("a.toml", format!("base = 'figure.vrm'\n{keys}"));
    desk
}

#[test]
fn a_clip_whose_mesh_names_a_missing_joint_is_refused() {
    let (desk, (mut json, binary)) = (desk_with(""), models::plain());
    json["skins"][0]["joints"] = json!([0, 1]);
    desk.write("clip.glb", models::join(json.to_string().into(), &binary));
    desk.refused("draw figure.vrm --clip clip.glb -o a.png", &["model-index"]);
}

#[test]
fn eyes_far_above_the_head_leave_a_figure_that_draws() {
    let (desk, (mut json, binary)) = (Desk::new(), models::plain());
    for eye in [5, 13] {
        json["nodes"][eye]["translation"][1] = json!(1e9);
    }
    // With no whites, the irises are the eyes.
    let primitives = json["meshes"][0]["primitives"].as_array_mut().unwrap();
    primitives.remove(4);
    desk.write("a.glb", models::join(models::vrm1(json).to_string().into(), &binary));
    assert!(coverage(&desk.drawn("a.glb --frame face")) > 0.1);
}

#[test]
fn a_body_with_an_arm_a_kilometre_away_is_not_dressed() {
    let (desk, (mut json, binary)) = (desk_with("outfit.wear = ['bracers']"), models::plain());
    json["nodes"][14]["translation"][0] = json!(-1000);
    desk.write("figure.vrm", models::join(models::vrm1(json).to_string().into(), &binary));
    let found = desk.refused("inspect a.toml", &["outfit-unfit"])[0]["found"].to_string();
    assert!(found.contains("m from its hips"), "{found}");
}

#[test]
fn a_psd_that_closes_a_group_it_never_opened_is_refused_quietly() {
    let (desk, mut document) = (Desk::new(), shrunk(16));
    document.layers = vec![Layer::group("head", document.layers)];
    let mut file = document.to_psd();
    let opening = file.windows(8).rposition(|bytes| bytes == b"8BIMlsct").unwrap();
    file[opening + 15] = 0;
    desk.write("a.psd", file);
    desk.refused("inspect a.psd", &["psd-unreadable"]);
    assert!(desk.run("inspect a.psd").stderr.starts_with(b"error[psd-unreadable]"));
}

#[test]
fn feet_above_the_chin_are_drawn() {
    let (desk, mut document) = (Desk::new(), shrunk(4));
    document.layers[2] = Layer::new("footwear", Art::filled(Rect::at(2, 2, 9, 4), [9, 9, 9, 255]));
    desk.write("a.psd", document.to_psd());
    assert_eq!(desk.canvas("a.psd").pixel(6, 4), [9, 9, 9, 255]);
}

#[test]
fn a_manifest_may_be_in_utf_16() {
    let desk = Desk::new();
    tronie::save_png(&tronie::Picture::filled(4, 4, [255; 4]), desk.path("顔.png")).unwrap();
    let text = "\u{feff}[{\"filename\": \"顔.png\", \"x\": 3}]";
    desk.write("layers.json", text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>());
    assert_eq!(Document::open(&desk.path("")).unwrap().layers[0].rect(), Rect::at(3, 0, 4, 4));
}

#[test]
fn a_keypoint_that_is_not_a_number_is_missing_or_refused() {
    let read = |first: &str| {
        let text = format!("{{\"people\": [{{\"pose_keypoints_2d\": [{first}{}]}}]}}", ", 9".repeat(51));
        Keypoints::parse(&text, None).map(|points| format!("{points:?}"))
    };
    for missing in ["NaN, 5, 1", "5, null, 1", "-Infinity, 5, 1"] {
        assert_eq!(read(missing).unwrap(), read("5, 5, 0").unwrap());
    }
    assert_eq!(read("\"5\", 5, 1").unwrap_err().problems[0].found, "\"5\" where a number belongs");
}

#[test]
fn a_clip_as_saved_or_pasted_equals_the_clean_one() {
    let desk = Desk::new();
    let figure = figure(&desk);
    let pose = |text: &str| {
        desk.write("a.clip", text);
        json!(figure.perform(desk.path("a.clip").to_str(), Travel::InPlace).unwrap().joints(0.0))
    };
    assert_eq!(pose("# nod\rkey 0 stand\rhead\u{a0}20 0 0"), pose("key 0 stand\nhead 20 0 0"));
}

#[test]
fn a_clip_of_too_many_faces_is_refused() {
    let desk = desk_with("");
    desk.write("a.clip", (0..257).map(|at| format!("key {at}; face f{at} 1\n")).collect::<String>());
    desk.refused("draw figure.vrm --clip a.clip -o a.png", &["too-large"]);
}

#[test]
fn warnings_do_not_grow_as_the_square_of_a_recipe() {
    let recipe = (0..100).map(|at| format!("nothing_{};", at % 50)).collect::<String>();
    let missing = figure(&Desk::new()).expression(&recipe).unwrap().missing;
    assert!(missing.len() == 50 && missing.iter().all(|problem| problem.object.len() < 400));
}

#[test]
fn one_piece_is_held_to_the_limits_of_a_whole_outfit() {
    let desk = desk_with("outfit.wear = ['piece.toml']");
    desk.write("piece.toml", "[[part]]\nlevels = [1, 2]\n".repeat(401));
    desk.refused("inspect a.toml", &["too-large"]);
    desk.write("piece.toml", "[[part]]\n".repeat(400));
    assert_eq!(Character::open(desk.path("a.toml")).err().unwrap().problems.len(), 100);
}

#[test]
fn an_empty_path_is_named_in_its_problem() {
    desk_with("extends = ''").refused("inspect a.toml", &["character-value"]);
}

#[test]
fn a_design_with_a_vast_stroke_is_refused_quietly() {
    let desk = desk_with("outfit = { wear = ['tabard'], emblem = 'a.svg' }");
    let circle = "<circle r='19' fill='none' stroke='red' stroke-width='10000000000000'/>";
    desk.write("a.svg", format!("<svg xmlns='http://www.w3.org/2000/svg' viewBox='-50 -50 100 100'>{circle}</svg>"));
    desk.refused("inspect a.toml", &["image-unreadable"]);
}

#[test]
fn a_vast_collider_is_reshaped_into_an_export_that_opens() {
    let (desk, (json, binary)) = (desk_with("body = { build = 'heavy', height = 1.5, heads = 5 }"), models::plain());
    let mut json = models::vrm1(json);
    json["extensions"]["VRMC_springBone"]["colliders"][1]["shape"]["capsule"]["radius"] = json!(1.8e19);
    desk.write("figure.vrm", models::join(json.to_string().into(), &binary));
    desk.json("export a.toml -o out.vrm");
    assert!(coverage(&desk.drawn("out.vrm")) > 0.02);
}
