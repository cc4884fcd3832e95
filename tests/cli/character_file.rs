use std::path::Path;

use crate::desk::{Desk, column, rows};

const HERO: &str = r##"kind = "figure"
base = "woman"
[colors]
skin = "ebony"
hair = "#3a2a4a"
[look.hair]
outline_mm = 6
[expressions]
smug = "blinkLeft:1"
"##;

fn face(desk: &Desk, character: &str) -> tronie::Picture {
    desk.drawn(&format!("{character} --frame face --expression smug"))
}

#[test]
fn each_key_changes_the_picture() {
    let desk = Desk::new();
    desk.write("hero.toml", HERO);
    let hero = face(&desk, "hero.toml");
    for (from, to) in
        [("woman", "youth"), ("ebony", "porcelain"), ("#3a2a4a", "#c04020"), ("= 6", "= 0"), ("Left", "Right")]
    {
        desk.write("other.toml", HERO.replace(from, to));
        assert_ne!(face(&desk, "other.toml"), hero, "{from} to {to}");
    }
}

#[test]
fn a_file_as_people_save_and_type_it_equals_the_clean_one() {
    let desk = Desk::new();
    desk.write("hero.toml", HERO);
    let typed = "\u{feff}Kind = 'Figure'\r\nBASE = ' Woman '\r\n\r\nlook.Hair.outline-mm = 6.0\r\n\
        [Colors]\r\nSkin = 'Ebony'\r\nhair = '#3A2A4A'\r\n[expressions]\r\nSmug = ' blinkLeft : 1 ; '\r\n";
    desk.write("勇者.TOML", typed);
    desk.write("wide.toml", typed.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>());
    let hero = face(&desk, "hero.toml");
    assert_eq!([face(&desk, "勇者.TOML"), face(&desk, "wide.toml")], [hero.clone(), hero]);
}

#[test]
fn extends_lays_a_file_over_another_key_by_key() {
    let desk = Desk::new();
    desk.write("hero.toml", HERO);
    desk.write("cast/soldier.toml", HERO.replace("ebony", "porcelain").replace("smug = \"blinkLeft", "SMUG = \"aa"));
    desk.write(
        "cast/a/b.toml",
        "extends = '../soldier.toml'\n[colors]\nskin = 'ebony'\n[expressions]\nsmug = 'blinkLeft'",
    );
    assert_eq!(face(&desk, "cast/a/b.toml"), face(&desk, "hero.toml"));
}

#[test]
fn a_path_is_relative_to_the_file_that_names_it() {
    let desk = Desk::new();
    desk.write_model("cast/models/flag.gltf", "parts");
    desk.write("cast/flag.toml", r"base = 'models\flag.gltf'");
    desk.write("top.toml", "extends = 'cast/flag.toml'");
    assert_eq!(desk.drawn("top.toml"), desk.drawn("cast/models/flag.gltf"));
}

#[test]
fn body_and_face_reshape_a_humanoid_and_refuse_anything_else() {
    let desk = Desk::new();
    desk.write("a.toml", "base = 'woman'\n[body]\n[face]");
    let own = desk.drawn("woman");
    assert_eq!(desk.drawn("a.toml"), own);
    desk.write("a.toml", "base = 'woman'\n[body]\nbuild = 'Heavy'\nheight = 2\n[face]\njaw = 1");
    assert_ne!(desk.drawn("a.toml"), own);

    desk.write("a.toml", "base = 'woman'\n[body]\nheight = 166\n[face]\njaw = 1.5");
    let problems = desk.refused("inspect a.toml", &["character-value"; 2]);
    assert_eq!(column(&problems, "required"), ["a number from 1 to 3", "a number from -1 to 1"]);
    desk.write_model("flag.gltf", "parts");
    desk.write("a.toml", "base = 'flag.gltf'\nbody.height = 2");
    desk.refused("inspect a.toml", &["shape-unfit"]);
}

#[test]
fn a_surface_override_shows_in_the_table() {
    let desk = Desk::new();
    desk.write_model("flag.gltf", "parts");
    desk.write("a.toml", "base = 'flag.gltf'\n[surfaces.flag]\nClass = 'Gold'");
    assert_eq!(column(rows(&desk.json("inspect a.toml")["surfaces"]), "class"), ["gold"]);
    desk.write("a.toml", "base = 'flag.gltf'\n[surfaces.sail]\nclass = 'gold'");
    desk.refused("inspect a.toml", &["surface-unknown"]);
}

#[test]
fn every_fault_is_listed_with_its_line_and_the_nearest_key() {
    let desk = Desk::new();
    desk.write("below.toml", "bsae = 'woman'");
    let lines = [
        "kind = 'figur'",
        "extends = 'below.toml'",
        "base = 'gone.vrm'",
        "skin = 'ebony'",
        "[colours]",
        "[colors]",
        "hair = 12",
        "eyes = '#102030'",
        "Eyes = '#102030'",
        "base = 'woman'",
        "[look.hair]",
        "outlne_mm = 1",
        "outline_mm = -1",
        "[expressions]",
        "smug = 'blink:much'",
        "Smug = 'none'",
        "[look.ink]",
        "weight = '2'",
    ];
    desk.write("a.toml", lines.join("\n"));
    let (key, value) = ("character-key", "character-value");
    let expected = [
        (value, "a.toml:1: kind", "did you mean \"figure\"?"),
        (key, "a.toml:4: skin", "did you mean `colors.skin`?"),
        (key, "a.toml:5: colours", "did you mean `colors`?"),
        (value, "a.toml:7: colors.hair", ""),
        (key, "a.toml:9: colors.eyes", "remove one"),
        (key, "a.toml:10: colors.base", "above the first table"),
        (key, "a.toml:12: look.hair.outlne_mm", "did you mean `outline_mm`?"),
        (value, "a.toml:13: look.hair.outline_mm", ""),
        (value, "a.toml:18: look.ink.weight", "remove the quotes"),
        ("recipe-syntax", "a.toml:15: expressions.smug", ""),
        (key, "a.toml:16: expressions.Smug", "remove one"),
        (key, "below.toml:1: bsae", "did you mean `base`?"),
        ("file-unreadable", "a.toml:3: base: gone.vrm", ""),
    ];
    let problems = desk.refused("inspect a.toml", &expected.map(|(code, ..)| code));
    for (problem, (_, place, fix)) in problems.iter().zip(expected) {
        assert!(problem["object"].as_str().unwrap().starts_with(place), "{problem}");
        assert!(problem["fix"].as_str().unwrap().contains(fix), "{problem}");
    }
    assert!(problems[7]["required"].as_str().unwrap().starts_with("a number from 0 to "));
}

#[test]
fn a_number_that_is_not_finite_is_refused() {
    let desk = Desk::new();
    for number in ["nan", "inf", "1e300"] {
        desk.write("a.toml", format!("base = 'woman'\nlook.hair.outline_mm = {number}"));
        desk.refused("inspect a.toml", &["character-value"]);
    }
}

#[test]
fn faults_of_syntax_name_their_lines() {
    let desk = Desk::new();
    desk.write("a.toml", "base = “woman”\n\nextends = \"cast\\soldier.toml\"\n");
    let problems = desk.refused("inspect a.toml", &["character-syntax"; 2]);
    assert_eq!(column(&problems, "object"), ["a.toml:1", "a.toml:3"]);
    assert_eq!(column(&problems, "fix"), ["use straight quotes", "write a path with / or in single quotes"]);
    for (text, fix) in
        [("base\u{3000}= 'woman'", "full-width space"), ("base = 'woman'\rkind = 'figure'", "line endings")]
    {
        desk.write("a.toml", text);
        assert!(column(&desk.refused("inspect a.toml", &["character-syntax"]), "fix")[0].contains(fix));
    }
    desk.write("a.toml", "prose\n".repeat(1000));
    desk.refused("inspect a.toml", &["character-syntax"; 20]);
}

#[test]
fn a_file_with_too_many_keys_is_refused_whole() {
    let desk = Desk::new();
    desk.write("a.toml", (0..1024).map(|n| format!("expressions.e{n} = 'none'\n")).collect::<String>());
    desk.refused("inspect a.toml", &["too-large"]);
}

#[test]
fn base_and_extends_each_take_their_own_kind_of_file() {
    let desk = Desk::new();
    for (text, code) in [
        ("", "character-key"),
        ("base = 'a.toml'", "character-value"),
        ("extends = 'woman'", "character-value"),
        ("extends = 'gone.toml'", "file-unreadable"),
        ("base = 'womn'", "character-unknown"),
    ] {
        desk.write("a.toml", text);
        desk.refused("inspect a.toml", &[code]);
    }
}

#[test]
fn a_chain_of_extends_must_end_and_be_short() {
    let desk = Desk::new();
    desk.write("a.toml", "extends = 'cast/b.toml'");
    desk.write("cast/b.toml", "extends = '../a.toml'");
    assert_eq!(desk.refused("inspect a.toml", &["extends-cycle"])[0]["object"], "cast/b.toml:1: extends");
    desk.write("1.toml", "base = 'woman'");
    (2..=17).for_each(|n| desk.write(&format!("{n}.toml"), format!("extends = '{}.toml'", n - 1)));
    assert_eq!(rows(&desk.json("inspect 16.toml")["files"]).len(), 16);
    desk.refused("inspect 17.toml", &["too-large"]);
}

#[test]
fn the_published_schema_is_current() {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("docs/character.schema.json");
    let published =
        std::fs::read(&path).ok().and_then(|bytes| serde_json::from_slice::<serde_json::Value>(&bytes).ok());
    let current = format!("{:#}\n", tronie::character_schema());
    if published != serde_json::from_str(&current).ok() {
        assert!(std::env::var_os("UPDATE_SCHEMA").is_some(), "run `UPDATE_SCHEMA=1 cargo test schema_is_current`");
        std::fs::write(path, current).unwrap();
    }
}
