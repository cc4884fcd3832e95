//! Drawing, acting, checking and exporting puppets.

use serde_json::Value;
use tronie::{Character, Picture, Placed, compose};
use tronie_layers::Blend;
use tronie_puppet::player::{Mix, Pose};

use crate::desk::{Desk, column, rows};
use crate::doll::{self, IRIS, LASH, SKIN, oval, shape};

pub fn places(picture: &Picture, color: [u8; 3]) -> Vec<[f32; 2]> {
    let is_it = |pixel: &[u8; 4]| pixel[3] == 255 && (0..3).all(|i| pixel[i].abs_diff(color[i]) < 25);
    let found = (0..).zip(&picture.pixels).filter(|(at, pixel)| is_it(pixel) && at / picture.width < 120);
    found.map(|(at, _)| [(at % picture.width) as f32, (at / picture.width) as f32]).collect()
}

pub fn middle(places: &[[f32; 2]]) -> [f32; 2] {
    [0, 1].map(|axis| places.iter().map(|place| place[axis]).sum::<f32>() / places.len() as f32)
}

#[test]
fn at_rest_the_canvas_is_the_stacked_parts_in_every_blend_mode() {
    let desk = Desk::new();
    for blend in [Blend::Normal, Blend::Multiply, Blend::Screen, Blend::Add] {
        // Spine adds after it weighs by alpha and a painting program before, so they differ at a soft edge that clips.
        let hardness = if blend == Blend::Add { 1e6 } else { 1.0 };
        let scarf = |x, y| oval([120.0, 150.0, 20.0, 14.0])(x, y) * hardness;
        let mut layers = doll::layers();
        layers.push(tronie_layers::Layer { blend, ..shape("neckwear", [90, 160, 40], scarf) });
        desk.write("doll.psd", doll::document(layers).to_psd());
        let stacked = Character::open(desk.path("doll.psd")).unwrap().puppet().unwrap().assembly().rest();
        let drawn = desk.canvas("doll.psd");
        assert_eq!([drawn.width, drawn.height], doll::SIZE);
        let far = |(a, b): (&[u8; 4], &[u8; 4])| a[3] | b[3] > 0 && (0..4).any(|i| a[i].abs_diff(b[i]) > 1);
        assert_eq!(drawn.pixels.iter().zip(&stacked.pixels).filter(|pair| far(*pair)).count(), 0, "{blend:?}");
    }
}

#[test]
fn a_flat_skirt_in_motion_shows_no_seam_at_any_size_or_thread_count() {
    let desk = Desk::with_doll();
    for scale in [0.2, 1.0, 2.7] {
        let arguments = format!("doll.psd --clip idle --time 1.3 --size {:.0}x{:.0}", 240.0 * scale, 480.0 * scale);
        let picture = desk.canvas(&format!("{arguments} --threads 3"));
        let span = |from: f32, to: f32| (from * scale) as u32..(to * scale) as u32;
        let mut inside = span(290.0, 330.0).flat_map(|y| span(85.0, 155.0).map(move |x| (x, y)));
        assert!(inside.all(|(x, y)| picture.pixel(x, y) == [170, 40, 60, 255]), "at {scale}");
        assert_eq!(picture, desk.canvas(&format!("{arguments} --threads 1")));
    }
    assert_ne!(desk.canvas("doll.psd --clip idle --time 1.3"), desk.canvas("doll.psd"));
    assert_eq!(desk.canvas("doll.psd --clip idle --time 5"), desk.canvas("doll.psd --clip idle --time 1"));
}

#[test]
fn a_blink_brings_the_lashes_down_over_the_whole_eye_and_a_wink_over_one() {
    let desk = Desk::with_doll();
    let [open, half, shut, wink] =
        ["neutral", "blink:0.5", "blink", "wink"].map(|e| desk.canvas(&format!("doll.psd --expression {e}")));
    assert!(places(&shut, IRIS).is_empty() && places(&shut, [255; 3]).is_empty());
    assert!(middle(&places(&shut, LASH))[1] > middle(&places(&open, LASH))[1] + 7.0);
    assert_eq!(shut.pixel(101, 75)[..3], SKIN);
    let share = places(&half, IRIS).len() as f32 / places(&open, IRIS).len() as f32;
    assert!((0.2..0.7).contains(&share), "{share}");
    assert!(places(&wink, IRIS).iter().all(|[x, _]| *x > 120.0) && !places(&wink, IRIS).is_empty());
    assert!(places(&desk.canvas("doll.psd --clip idle --time 2.3"), IRIS).is_empty());
}

#[test]
fn the_gaze_moves_each_iris_within_its_eye() {
    let desk = Desk::with_doll();
    let [ahead, aside] = ["0,0", "90,0"].map(|gaze| places(&desk.canvas(&format!("doll.psd --gaze {gaze}")), IRIS));
    assert!(middle(&aside)[0] > middle(&ahead)[0] + 3.0);
    assert!(aside.iter().all(|[x, y]| [101.0, 139.0].iter().any(|eye| oval([*eye, 80.0, 13.5, 11.5])(*x, *y) > 0.0)));
}

#[test]
fn overlays_and_lineups_draw_and_only_puppets_take_overlays() {
    let desk = Desk::with_doll();
    let plain = desk.drawn("doll.psd");
    for overlay in ["bones", "meshes", "weights", "error"] {
        assert_ne!(desk.drawn(&format!("doll.psd --overlay {overlay}")), plain, "{overlay}");
    }
    let pair = desk.drawn("doll.psd doll.psd --clip idle --size 192x96");
    assert!((0..96).all(|y| (0..96).all(|x| pair.pixel(x, y) == pair.pixel(x + 96, y))));
    desk.write_model("flag.gltf", "parts");
    desk.refused("draw flag.gltf --overlay bones -o a.png", &["usage"]);
    desk.refused("draw doll.psd --clip idel -o a.png", &["clip-unknown"]);
    assert_eq!(rows(&desk.json("sheet doll.psd --tile 32")["tiles"]).len(), 28);
}

pub fn with_status<'a>(report: &'a Value, status: &str) -> Vec<&'a str> {
    let mut codes: Vec<_> = rows(&report["checks"])
        .iter()
        .filter(|check| check["status"] == status)
        .map(|c| c["code"].as_str().unwrap())
        .collect();
    codes.dedup();
    codes
}

#[test]
fn each_check_fails_on_its_own_fault() {
    let desk = Desk::with_doll();
    assert_eq!(with_status(&desk.json("check doll.psd"), "skip"), ["rest-matches-painting", "rest-has-no-hole"]);
    let ik =
        "bones.goal.at = [230, 100]\n[[constraints]]\ntype = 'ik'\nname = 'a'\nbones = ['arm_l_1']\ntarget = 'goal'";
    let spine = ["root", "hip", "chest", "neck", "head", "hair_l_1", "hair_l_2", "hair_l_3"];
    let swollen = spine.map(|bone| format!("clips.a.bones.{bone}.scale = [[1, 1e5, 1e5]]\n")).concat();
    let mut missed = Vec::new();
    for (keys, code) in [
        (ik, "rest-seamless"),
        (&swollen, "rig-valid"),
        ("clips.idle.bones.head.rotate = [[1, 5]]", "loop-closes"),
        ("idle.breath = 0", "breath-visible"),
        ("parts.leave_out = ['face', 'back hair']", "blink-no-hole"),
        ("checks.lag = 0.2", "chain-lag"),
        (
            "chains.skirt.points = [[120, 340], [120, 280], [120, 220]]\nbind.bottomwear = ['hip', 'skirt']",
            "tip-over-root",
        ),
        ("bind.face = ['neck', 'head']", "still-regions"),
        ("bind.footwear-l = ['chest']", "still-regions"),
        ("chains.skirt.sway = -30", "texture-stretch"),
        ("clips.a.bones.skirt_2.rotate = [[1, 150]]", "mesh-folds"),
        ("clips.a.bones.leg_l_goal.rotate = [[1, 20]]", "feet-level"),
        ("bones.b = { at = [190, 260], tip = [190, 290] }\nbind.handwear-l = ['arm_l_3', 'b']", "sleeve-rigid"),
        ("checks.exempt.mesh-folds = ['bottomwear']", "exemption-unused"),
        ("checks.require = [{ type = 'range', bone = 'head', degrees = [0, 5] }]", "requirement"),
        ("checks.require = [{ type = 'contact', bone = 'arm_l_2', target = 'hip', within = 2 }]", "requirement"),
        ("checks.require = [{ type = 'aim', bone = 'head', target = 'hip', within = 2 }]", "requirement"),
        ("checks.require = [{ type = 'follow', bone = 'head', source = 'hip', share = [0, 1] }]", "requirement"),
        ("checks.require = [{ type = 'stretch', part = 'topwear', most = 1.001 }]", "requirement"),
        ("checks.require = [{ type = 'seam', parts = ['back hair', 'topwear'], within = 0.1 }]", "requirement"),
    ] {
        desk.write_puppet(keys);
        let report: Value = serde_json::from_slice(&desk.run("check a.toml --json").stdout).unwrap();
        let fails = report["checks"].is_array() && with_status(&report, "fail").contains(&code);
        missed.extend((!fails).then_some(keys));
    }
    assert!(missed.is_empty(), "{missed:#?}");

    let mut layers = doll::layers();
    layers.insert(7, shape("nose", IRIS, oval([101.0, 80.0, 7.0, 9.0])));
    desk.write("doll.psd", doll::document(layers).to_psd());
    assert_eq!(with_status(&desk.answer("check doll.psd", 1), "fail"), ["blink-closes"]);
}

#[test]
fn an_exemption_is_printed_as_a_skip_and_a_met_requirement_passes() {
    let desk = Desk::with_doll();
    desk.write_puppet(
        "clips.a.bones.skirt_2.rotate = [[1, 150]]\nchecks.exempt.mesh_folds = ['a']\n\
         checks.require = [{ type = 'seam', parts = ['mouth', 'face'], within = 0.1 }]",
    );
    let report = desk.json("check a.toml");
    assert!(
        with_status(&report, "skip").contains(&"mesh-folds") && with_status(&report, "pass").contains(&"requirement")
    );
}

#[test]
fn each_lint_names_its_fault() {
    let desk = Desk::with_doll();
    for (keys, code) in [
        ("chains.hair_l.points = [[230, 10], [230, 60]]", "link-off-art"),
        ("bind.fcae = ['head']", "rig-name"),
        ("bones.hip.at = [120, 100]", "hip-misplaced"),
        ("chains.skirt.points = [[120, 240], [130, 260], [175, 330]]", "chains-pinch"),
        ("parts.leave_out = ['face']", "not-rigged"),
    ] {
        desk.write_puppet(keys);
        assert!(column(rows(&desk.json("inspect a.toml")["warnings"]), "code").contains(&code), "{keys}");
    }
    let mut layers = doll::layers();
    layers.retain(|layer| !layer.name.starts_with("handwear"));
    layers.push(shape("handwear", [200, 200, 230], oval([120.0, 190.0, 55.0, 14.0])));
    desk.write("doll.psd", doll::document(layers).to_psd());
    assert!(column(rows(&desk.json("inspect doll.psd")["warnings"]), "code").contains(&"limbs-merged"));
}

#[test]
fn every_fault_of_a_puppets_file_is_listed() {
    let desk = Desk::with_doll();
    desk.write_puppet(
        "bones.hed.tip = [1, 2]\nbones.hip.parent = 'head'\nchains.skirt.sway = nan\nbind.face = ['nek']\n\
         clips.a.bones.root.rotate = [[1, 0], [0.5, 3]]\n\
         constraints = [{ type = 'physics', name = 'a', bone = 'root', strength = 20000 }]",
    );
    let problems = desk.answer("check a.toml", 2)["problems"].clone();
    let said = problems.to_string();
    for expected in
        ["did you mean `head`?", "`nek`", "hangs from itself", "chains.skirt.sway", "times that rise", "stable"]
    {
        assert!(said.contains(expected), "{expected}: {problems:#}");
    }
    desk.write_puppet("base = 'woman'");
    desk.refused("inspect a.toml", &["character-key"]);
    desk.write("b.toml", "kind = 'puppet'");
    desk.refused("inspect b.toml", &["character-key"]);
    desk.write_puppet("");
    desk.write("b.toml", "extends = 'a.toml'\nidle.seconds = 2");
    assert_eq!(desk.json("inspect b.toml")["clips"][0]["seconds"], 2.0);
}

#[test]
fn each_version_of_spine_gets_its_own_layout_and_a_slider_needs_the_later() {
    let desk = Desk::with_doll();
    desk.write_puppet("constraints = [{ type = 'physics', name = 'a', bone = 'skirt_1' }]");
    for (version, list) in [("4.2", "physics"), ("4.3", "constraints")] {
        desk.json(&format!("export a.toml --to spine --spine-version {version} -o out"));
        let skeleton: Value = serde_json::from_slice(&desk.read("out/skeleton.json")).unwrap();
        assert!(skeleton["skeleton"]["spine"].as_str().unwrap().starts_with(version));
        let on_link = rows(&skeleton[list]).iter().filter(|constraint| constraint["bone"] == "skirt_1");
        assert_eq!(on_link.map(|constraint| &constraint["name"]).collect::<Vec<_>>(), ["a"]);
    }
    assert!(
        desk.picture("out/skeleton.png").pixels.iter().all(|pixel| pixel[..3].iter().all(|value| *value <= pixel[3]))
    );
    desk.write_puppet("constraints = [{ type = 'slider', name = 'a', bone = 'head', range = [0, 9], clip = 'blink' }]");
    desk.refused("export a.toml --to spine --spine-version 4.2 -o out", &["spine-version"]);
    desk.refused("export a.toml -o a.vrm", &["usage"]);
    desk.json("export a.toml -o a.glb");
    assert!(crate::desk::coverage(&desk.drawn("a.glb")) > 0.1);
}

#[test]
fn composed_puppets_move_as_each_does_alone() {
    let desk = Desk::with_doll();
    let character = Character::open(desk.path("doll.psd")).unwrap();
    let rig = character.puppet().unwrap().rig();
    let placed = |prefix, x: f32, scale| Placed { rig, prefix, offset: [x, 10.0].into(), scale };
    let cast = [placed("a", -100.0, 1.0), placed("b", 300.0, 0.5)];
    let whole = compose(&cast).unwrap();
    let at = |rig: &tronie::Rig, clip: &str| -> Vec<_> {
        let posed = Pose::new(rig).with(rig.animation(clip).unwrap(), 2.24, Mix::Over(1.0)).solve();
        posed.shown().into_iter().flat_map(|shown| shown.vertices).collect()
    };
    let (alone, together) = (at(rig, "idle"), at(&whole, "idle"));
    let expected: Vec<_> =
        cast.iter().flat_map(|each| alone.iter().map(|vertex| vertex * each.scale + each.offset)).collect();
    assert!(expected.len() == together.len() && expected.iter().zip(&together).all(|(a, b)| a.distance(*b) < 0.01));
    assert_ne!(at(&whole, "b/idle"), together);
    assert!(compose(&[cast[0], cast[0]]).is_err());
}

#[test]
fn layered_animations_add_or_replace() {
    let desk = Desk::with_doll();
    desk.write_puppet("clips.a.bones.head.rotate = [[0, 10]]");
    let character = Character::open(desk.path("a.toml")).unwrap();
    let rig = character.puppet().unwrap().rig();
    let (head, clip) = (rig.bone("head").unwrap(), rig.animation("a").unwrap());
    let turn = |mix| Pose::new(rig).with(clip, 0.0, Mix::Over(1.0)).with(clip, 0.0, mix).locals[head].rotation_deg;
    assert!((turn(Mix::Add(0.5)) - turn(Mix::Over(0.5)) - 5.0).abs() < 1e-3);
}
