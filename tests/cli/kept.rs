//! Files of every released format version, which must go on opening. The samples in `tests/kept` are never edited.

use serde_json::{Value, json};

use crate::desk::{Desk, column, coverage, rows};

fn with_samples() -> Desk {
    let desk = Desk::new();
    for entry in std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/kept/1")).unwrap() {
        let entry = entry.unwrap();
        desk.write(entry.file_name().to_str().unwrap(), std::fs::read(entry.path()).unwrap());
    }
    desk
}

fn named<'a>(list: &'a Value, name: &str) -> &'a Value {
    rows(list).iter().find(|row| row["name"] == name).unwrap_or_else(|| panic!("no {name}"))
}

#[test]
fn a_figure_of_version_1_keeps_its_body_clothes_gear_and_face() {
    let desk = with_samples();
    let figure = desk.json("inspect figure.toml");
    let measured = |key: &str| figure["measurements"][key].as_f64().unwrap();
    assert!((measured("height_m") - 1.9).abs() < 0.005 && (measured("heads") - 7.2).abs() < 0.05);
    for (surface, is_hidden) in [("Beard", true), ("cape/cloth", false), ("sabre_r/steel", false)] {
        assert_eq!(named(&figure["surfaces"], surface)["hidden"], is_hidden);
    }
    let face = |expression: &str| desk.drawn(&format!("figure.toml --frame face --expression {expression}"));
    assert!(face("calm") == face("blink:0.3") && face("calm") != face("doubt"));
    assert_eq!(figure["warnings"], json!([]));
}

#[test]
fn a_puppet_of_version_1_keeps_its_bones_and_clips() {
    let desk = with_samples();
    let puppet = desk.json("inspect puppet.toml");
    assert_eq!(named(&puppet["bones"], "marker")["at"], json!([100.0, 200.0]));
    assert_eq!(named(&puppet["clips"], "idle")["seconds"], 3.0);
    let at = |clip: &str| desk.drawn(&format!("puppet.toml --frame face --clip {clip} --time 1"));
    assert!(at("glance") != at("idle"));
}

#[test]
fn an_eye_of_version_1_is_the_same_person() {
    let eye = with_samples().json("inspect eye.toml");
    let identity = &eye["identity"];
    assert_eq!([&identity["side"], &identity["lid"], &identity["iris"]["outer"]], ["right", "deep-set", "#3060a0"]);
    assert_eq!([&identity["age"], &identity["opening"]["down_mm"]], [47.0, 5.25]);
    // The file leaves this to its seed.
    assert!((identity["opening"]["nasal_mm"].as_f64().unwrap() - 15.0918).abs() < 1e-3);
}

#[test]
fn a_scene_of_version_1_keeps_its_cast() {
    let desk = with_samples();
    let scene = desk.json("inspect scene.toml");
    assert_eq!(column(rows(&scene["cast"]), "clip"), ["attack", "hit"]);
    assert!(coverage(&desk.drawn("scene.toml")) > 0.05);
}

#[test]
fn every_file_that_tronie_writes_has_the_version() {
    let desk = Desk::new();
    for kind in ["figure", "puppet", "eye", "scene"] {
        desk.json(&format!("new {kind} {kind}-new"));
    }
    desk.json("rig puppet -o rigged");
    tronie::CharacterFile::over("woman", desk.path("edited.toml")).unwrap().save().unwrap();
    let newest = tronie::character_schema()["$defs"]["FigureFile"]["properties"]["version"]["maximum"].as_i64();
    for name in ["figure-new", "puppet-new", "eye-new", "scene-new", "rigged/character", "edited"] {
        let keys: toml::Table = toml::from_slice(&desk.read(&format!("{name}.toml"))).unwrap();
        assert_eq!(keys["version"].as_integer(), newest, "{name}");
    }
}

#[test]
fn a_file_of_a_later_version_is_refused_for_that_alone() {
    let desk = Desk::new();
    desk.write("later.toml", "base = 'woman'\nVersion = 2\n[wings]\nspan = 3\n");
    assert_eq!(desk.refused("inspect later.toml", &["character-version"])[0]["object"], "later.toml:2: version");
    desk.write("over.toml", "version = 1\nextends = 'later.toml'\n");
    desk.refused("inspect over.toml", &["character-version"]);
    for value in ["0", "-1", "1.5", "'one'"] {
        desk.write("odd.toml", format!("version = {value}\nbase = 'woman'\n"));
        desk.refused("inspect odd.toml", &["character-value"]);
    }
}
