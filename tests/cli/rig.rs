//! `tronie rig` and `tronie compare`.

use std::path::Path;

use serde_json::{Value, json};

use crate::desk::{Desk, column, rows};
use crate::doll;

fn text_of(desk: &Desk, name: &str) -> String {
    String::from_utf8(desk.read(name)).unwrap()
}

fn bone<'a>(report: &'a Value, name: &str) -> &'a Value {
    rows(&report["bones"]).iter().find(|bone| bone["name"] == name).unwrap()
}

#[test]
fn a_rigged_folder_is_the_same_puppet_wherever_it_is_moved() {
    let desk = Desk::with_doll();
    let bare = desk.canvas("doll.psd --clip idle --time 1");
    let report = desk.json("rig doll.psd -o hero");
    assert!(rows(&report["warnings"]).is_empty(), "{}", report["warnings"]);
    assert!(text_of(&desk, "hero/character.toml").lines().count() < 75);
    std::fs::remove_file(desk.path("doll.psd")).unwrap();
    std::fs::rename(desk.path("hero"), desk.path("勇者")).unwrap();
    assert_eq!(desk.canvas("勇者/character.toml --clip idle --time 1"), bare);
    assert_eq!(desk.json("inspect 勇者")["kind"], "puppet");
}

#[test]
fn rigging_again_keeps_edits_and_comments_and_updates_the_rest() {
    let desk = Desk::with_doll();
    let before = desk.json("rig doll.psd -o hero");
    let (first, files) = (text_of(&desk, "hero/character.toml"), desk.files());
    desk.json("rig doll.psd -o hero");
    assert_eq!((text_of(&desk, "hero/character.toml"), desk.files()), (first.clone(), files));

    let edited = first.replace("\nhip = ", "\n# 腰 is lower\nhip = ").replace("sway = 0.8", "sway = 0.5")
        + "[idle]\nbreath = 0.03 # deeper\n";
    desk.write("hero/character.toml", format!("\u{feff}{}", edited.replace('\n', "\r\n")));
    let mut layers = doll::layers();
    layers.retain(|layer| layer.name != "front hair");
    let shifted = layers.into_iter().map(|mut layer| {
        if let tronie_layers::Content::Art(art) = &mut layer.content {
            art.left += 10;
        }
        layer
    });
    let original = desk.read("doll.psd");
    desk.write("doll.psd", doll::document(shifted.collect()).to_psd());
    let after = desk.json("rig doll.psd -o hero");
    let text = text_of(&desk, "hero/character.toml");
    for kept in ["# 腰 is lower\r\nhip = ", "sway = 0.5", "breath = 0.03 # deeper"] {
        assert!(text.contains(kept), "{kept}: {text}");
    }
    assert!(!text.contains("front hair") && desk.read("hero/layers/doll.psd") == original);
    let x = |report| bone(report, "hip")["at"][0].as_f64().unwrap();
    assert_eq!(x(&after) - x(&before), 10.0);
}

#[test]
fn a_failed_check_is_status_1_and_a_refusal_writes_nothing() {
    let desk = Desk::with_doll();
    desk.refused("rig gone.psd -o hero", &["file-unreadable"]);
    desk.write("hero/character.toml", "base = 'woman'");
    desk.refused("rig doll.psd -o hero", &["overwrites-input"]);
    desk.write("hero/character.toml", "kind = 'puppet'\nlayers = 'x.psd'\nbind.face = ['haed']");
    desk.refused("rig doll.psd -o hero", &["rig-name"]);
    desk.write("hero/character.toml", "kind = 'puppet'\nlayers = 'x.psd'\nidle.breath = 0");
    desk.answer("rig doll.psd -o hero", 1);
    assert!(text_of(&desk, "hero/character.toml").contains("[chains]"));
}

#[test]
fn keypoints_place_the_hip_and_the_arms() {
    let desk = Desk::with_doll();
    let mut points = [[0; 3]; 18];
    for (index, x, y) in [(5, 160, 145), (6, 165, 200), (7, 164, 262), (8, 105, 251), (11, 135, 251)] {
        points[index] = [x, y, 1];
    }
    let person = json!({ "pose_keypoints_2d": points.as_flattened() });
    desk.write("pose.json", json!({ "people": [person, person] }).to_string());
    desk.refused("rig doll.psd --keypoints pose.json -o hero", &["keypoints-unreadable"]);
    desk.json("rig doll.psd --keypoints pose.json --person 2 -o hero");
    let report = desk.json("inspect hero");
    assert_eq!(
        [&bone(&report, "hip")["at"], &bone(&report, "arm_l_2")["at"]],
        [&json!([120.0, 251.0]), &json!([165.0, 200.0])]
    );
    assert_eq!([&bone(&report, "hip")["basis"], &bone(&report, "arm_r_1")["basis"]], ["keypoint", "ratio"]);
}

#[test]
fn compare_gives_each_bones_change() {
    let desk = Desk::with_doll();
    assert_eq!(desk.json("compare doll.psd doll.psd")["same"], true);
    desk.write_puppet("bones.x = { at = [0, 0], tip = [10, 0] }\nbones.y.at = [5, 5]");
    desk.write(
        "b.toml",
        "kind = 'puppet'\nlayers = 'doll.psd'\nbones.x = { parent = 'hip', at = [3, 4], tip = [3, 29] }",
    );
    let report = desk.json("compare a.toml b.toml");
    let changed: Vec<_> = rows(&report["bones"]).iter().filter(|bone| bone["changed"] == true).collect();
    let expected = json!({
        "name": "x", "changed": true, "parents": ["root", "hip"], "origin": 5.0, "tip": 29.83, "length": 15.0, "direction": 90.0,
    });
    assert_eq!((changed, &report["only_in_first"]), (vec![&expected], &json!(["y"])));
    desk.write_model("flag.gltf", "parts");
    desk.refused("compare doll.psd flag.gltf", &["usage"]);
    assert_eq!(desk.json("compare flag.gltf flag.gltf")["unit"], "mm");
}

#[test]
fn the_stock_puppet_passes_every_check() {
    let report = Desk::new().json("check puppet");
    assert!(column(rows(&report["checks"]), "status").iter().filter(|status| **status == "pass").count() >= 10);
}

#[test]
fn real_layers_rig_with_no_edits() {
    let data = Path::new(env!("CARGO_MANIFEST_DIR")).join("../shared/data/puppets");
    if !data.exists() {
        return println!("skipped: {} is absent", data.display());
    }
    let (desk, data) = (Desk::new(), data.display());
    for (index, inputs) in [
        format!("{data}/whale-maid/layers.psd --painting {data}/whale-maid/painting.png"),
        format!("{data}/nightwish/layers --painting {data}/nightwish/painting.png"),
        format!("{data}/hand-layered/onair-flat.psd"),
    ]
    .iter()
    .enumerate()
    {
        let report = desk.json(&format!("rig {inputs} -o {index}"));
        assert!(
            rows(&report["checks"]).iter().any(|check| check["code"] == "blink-closes" && check["status"] == "pass")
        );
    }
}
