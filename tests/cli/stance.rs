use glam::Vec3;

use crate::desk::{Desk, column, rows};
use crate::gear::places;

fn stand(desk: &Desk, keys: &str) {
    desk.write("a.toml", format!("base = 'youth'\n{keys}"));
}

#[test]
fn a_stance_parts_the_feet_and_keeps_them_on_the_ground() {
    let desk = Desk::new();
    let [plain, planted, wider] =
        ["", "like = ['planted']", "like = ['Planted']\npose = 'foot_l 30 0 0'"].map(|keys| {
            stand(&desk, &format!("[stance]\n{keys}"));
            places(&desk, "", ["leftToes", "rightToes"])
        });
    let width = |[left, right]: [Vec3; 2]| left.x - right.x;
    assert!(width(planted) > width(plain) + 0.25 && width(wider) > width(planted) + 0.1, "{planted:?} {wider:?}");
    assert!(planted.iter().chain(&wider).all(|toes| (toes.y - plain[0].y).abs() < 0.003), "{planted:?} {wider:?}");
}

#[test]
fn a_stance_leaves_faces_and_clips_alone_and_its_face_gives_way() {
    let desk = Desk::new();
    stand(&desk, "stance = { like = ['prowling'], expression = 'shout' }");
    for view in ["--frame face", "--frame bust", "--clip walk --time 0.3"] {
        assert!(desk.drawn(&format!("a.toml {view}")) == desk.drawn(&format!("youth {view}")), "{view}");
    }
    let [own, shout, none] =
        ["", "--expression shout", "--expression none"].map(|face| desk.drawn(&format!("a.toml {face}")));
    assert!(own == shout && own != none && none != desk.drawn("youth"));
}

#[test]
fn wind_blows_a_cape_its_own_way() {
    let desk = Desk::new();
    let [left, right] = [0.6, -0.6].map(|wind| {
        stand(&desk, &format!("outfit.wear = ['cape']\nstance.wind = [{wind}, 0]"));
        places(&desk, "", ["cape2_4"])[0].x
    });
    assert!(left > 0.2 && right < -0.2, "{left} {right}");
}

#[test]
fn an_export_stands_as_its_figure_did() {
    let desk = Desk::new();
    stand(&desk, "gear.right = 'sword'\nstance.like = ['on_guard']");
    let names = ["head", "leftFoot", "sword_r"];
    let before = places(&desk, "", names);
    desk.json("export a.toml -o a.vrm");
    assert!(rows(&desk.json("export a.toml -o a.glb")["clips"]).contains(&"stance".into()));
    desk.write("a.toml", "base = 'a.vrm'");
    assert!(before.iter().zip(places(&desk, "", names)).all(|(before, after)| before.distance(after) < 0.002));
}

#[test]
fn a_scene_can_take_away_a_stance_whose_gear_is_tuned() {
    let desk = Desk::new();
    let [tuned, plain] = ["gear.clips.stance.right.turn = [0, 60, 0]\nstance.like = ['planted']", ""].map(|keys| {
        stand(&desk, &format!("gear.right = 'axe'\n{keys}"));
        desk.write("s.toml", "kind = 'scene'\ncast = [{ character = 'a.toml', stance = {} }]");
        desk.drawn("s.toml")
    });
    assert!(tuned == plain);
}

#[test]
fn a_faulty_stance_is_refused_at_its_key() {
    let desk = Desk::new();
    stand(&desk, "stance = { like = ['at_eaze'], pose = \"head 0 0 5\\nfoot 1\" }");
    let problems = desk.refused("draw a.toml -o a.png", &["clip-syntax"; 2]);
    let objects = column(&problems, "object");
    assert!(objects[0].contains("stance.like") && objects[1].ends_with("stance.pose: line 2"), "{objects:?}");
    stand(&desk, "stance.expression = 'smugg'");
    assert!(desk.answer("draw a.toml -o a.png", 2)["problems"][0]["object"].to_string().contains("stance.expression"));
    desk.write_model("flag.gltf", "flag");
    desk.write("a.toml", "base = 'flag.gltf'\nstance.like = ['planted']");
    desk.refused("draw a.toml -o a.png", &["clip-unfit"]);
}
