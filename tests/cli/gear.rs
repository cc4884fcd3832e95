use glam::Vec3;
use serde_json::Value;

use crate::desk::{Desk, column, rows};

fn arm(desk: &Desk, table: &str) {
    desk.write("a.toml", format!("base = 'youth'\n[gear]\n{table}"));
}

/// Where joints are, by their names or their bones.
pub fn places<const N: usize>(desk: &Desk, arguments: &str, names: [&str; N]) -> [Vec3; N] {
    let answer = desk.json(&format!("draw a.toml --joints --size 32 -o a.png {arguments}"));
    names.map(|name| {
        let joint = rows(&answer["joints"][0]).iter().find(|joint| joint["name"] == name || joint["bone"] == name);
        Vec3::from(serde_json::from_value::<[f32; 3]>(joint.expect(name)["position"].clone()).unwrap())
    })
}

fn failures(answer: &Value, code: &str) -> Vec<String> {
    let failed = rows(&answer["checks"]).iter().filter(|check| check["code"] == code && check["status"] == "fail");
    failed.map(|check| format!("{} {}", check["object"], check["found"])).collect()
}

#[test]
fn every_stock_weapon_is_held_in_either_fist() {
    let desk = Desk::new();
    for name in rows(&desk.json("inspect")["gear"]).iter().map(|name| name.as_str().unwrap()) {
        arm(&desk, &format!("right = '{name}'\nleft = '{name}'"));
        let names = [&*format!("{name}_r"), "rightMiddleDistal", &*format!("{name}_l"), "leftMiddleDistal"];
        let [right, right_tip, left, left_tip] = places(&desk, "--clip attack --time 0.6", names);
        assert!(right.distance(right_tip) < 0.035 && left.distance(left_tip) < 0.035, "{name}");
    }
}

#[test]
fn fingers_close_on_the_radius_of_the_grip() {
    let desk = Desk::new();
    let [thin, thick] = [8, 24].map(|radius| {
        desk.write("rod.toml", format!("like = 'sword'\ngrip_mm = {radius}"));
        arm(&desk, "right = 'rod.toml'");
        let [grip, finger] = places(&desk, "", ["rod_r", "rightMiddleDistal"]);
        grip.distance(finger)
    });
    assert!((0.008..0.022).contains(&(thick - thin)), "{thin} {thick}");
}

#[test]
fn a_clip_can_sheathe_an_axe_or_give_it_a_second_hand() {
    let desk = Desk::new();
    arm(&desk, "right = 'greataxe'\nclips.idle.right.two_handed = false\nclips.run.right.sheathed = true");
    let [both, one, sheathed] = ["walk", "idle", "run"].map(|clip| {
        let [axe, left, right] =
            places(&desk, &format!("--clip {clip}"), ["greataxe_r", "leftMiddleProximal", "rightMiddleProximal"]);
        (left - axe, right.distance(axe))
    });
    // The haft rises across the body, so a hand on it is above the first, and one that hangs is below.
    assert!(both.0.y > 0.05 && both.0.length() < 0.33 && one.0.y < 0.0, "{both:?} {one:?}");
    assert!(both.1 < 0.05 && sheathed.1 > 0.2, "{both:?} {sheathed:?}");
}

#[test]
fn a_model_is_held_with_its_own_texture_and_exported() {
    let desk = Desk::new();
    desk.write_model("flag.gltf", "flag");
    desk.write("flag.toml", "like = 'spear'\nmodel = { file = 'flag.gltf', length_mm = 600 }");
    arm(&desk, "right = 'flag.toml'");
    let green = |file: &str| {
        let pictures = [0, 180].map(|yaw| desk.drawn(&format!("{file} --yaw {yaw}")));
        pictures.iter().flat_map(|picture| &picture.pixels).filter(|[r, g, b, _]| g / 2 > *r.max(b)).count()
    };
    assert!(green("a.toml") > 40 && green("youth") == 0);
    desk.json("export a.toml -o a.vrm");
    assert!(column(rows(&desk.json("inspect a.vrm")["surfaces"]), "name").iter().any(|name| name.contains("flag")));
}

#[test]
fn a_blade_through_the_chest_and_one_beside_the_fist_are_found() {
    let desk = Desk::new();
    let moves = "moves.idle = 'key 0; hand_r 0 -40 90 90; elbow_r 1 0 0; aim_r -100 0 0'";
    desk.write("inward.toml", format!("like = 'sword'\nclips.idle.turn = [0, 0, 75]\n{moves}"));
    arm(&desk, "right = 'inward.toml'\nclips.hit.right.offset_mm = [80, 0, 0]");
    let answer = desk.answer("check a.toml", 1);
    let [through, out] = ["gear-through-bearer", "gear-out-of-hand"].map(|code| failures(&answer, code));
    assert!(through.len() == 1 && through[0].contains("inward") && through[0].contains("of idle"), "{through:?}");
    assert!(out.len() == 1 && out[0].contains("of hit"), "{out:?}");
}

#[test]
fn faulty_gear_is_refused() {
    let desk = Desk::new();
    desk.write("circle.toml", "like = 'circle.toml'");
    desk.write("stiff.toml", "like = 'sword'\nmoves.attack = 'key 0 hihg'");
    desk.write("bare.toml", "grip_mm = 10");
    for (table, codes) in [
        ("right = 'swrod'\nleft = 'circle.toml'", &["gear-unknown"; 2][..]),
        ("right = 'stiff.toml'\nleft = 'bare.toml'", &["clip-syntax", "piece-invalid"]),
        ("right = 'sword'\ncolors.bladee = 'red'", &["color-unknown"]),
        ("right = 'sword'\nclips.wlak.right.sheathed = true", &["clip-unknown"]),
    ] {
        arm(&desk, table);
        desk.refused("draw a.toml -o a.png", codes);
    }
    desk.write_model("flag.gltf", "flag");
    desk.write("a.toml", "base = 'flag.gltf'\ngear.right = 'sword'");
    desk.refused("draw a.toml -o a.png", &["gear-unfit"]);
}

#[test]
fn an_export_holds_its_weapon_under_a_clip() {
    let desk = Desk::new();
    arm(&desk, "right = 'greataxe'\nsize.right = 1.2");
    let (clip, names) = ("--clip attack --time 0.55", ["greataxe_r", "rightMiddleDistal", "leftMiddleDistal"]);
    let before = places(&desk, clip, names);
    desk.json("export a.toml -o a.vrm");
    desk.write("a.toml", "base = 'a.vrm'");
    let after = places(&desk, clip, names);
    assert!(before.iter().zip(after).all(|(before, after)| before.distance(after) < 0.002), "{before:?} {after:?}");
}

#[test]
fn an_arrow_is_seen_only_while_the_string_is_drawn() {
    let desk = Desk::new();
    arm(&desk, "left = 'bow'");
    // Only the arrow's head is steel.
    let [carried, drawn, loosed] = [0.0, 0.5, 0.9].map(|time| {
        desk.json(&format!("draw a.toml --clip attack --time {time} --yaw -70 --pass class --size 500 -o a.png"));
        desk.picture("a.png").pixels.iter().filter(|pixel| pixel[..3] == tronie::Class::Steel.color()).count()
    });
    assert!(carried == 0 && drawn > 10 && loosed == 0, "{carried} {drawn} {loosed}");
}
