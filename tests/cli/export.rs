//! `tronie export` of figures. What outside programs make of the files is tested in `oracles`.

use std::path::{Path, PathBuf};

use tronie::{Character, Export, Frame, Kind, Picture, Shot};

use crate::desk::{Desk, column, rows};

/// The most that pictures of an export may differ. A dye is baked before a texture is filtered and drawn after, so a
/// recoloured figure differs more, along edges in its textures.
const SAME: f32 = 0.001;
const RECOLOURED: f32 = 0.01;

/// The share of pixels in which two pictures plainly differ.
fn difference(a: &Picture, b: &Picture) -> f32 {
    let differs = |(a, b): &(&[u8; 4], &[u8; 4])| a.iter().zip(*b).any(|(a, b)| a.abs_diff(*b) > 8);
    a.pixels.iter().zip(&b.pixels).filter(differs).count() as f32 / a.pixels.len() as f32
}

/// Both exports of a character draw as it does: its body, and its face in each of some expressions.
fn draws_the_same(character: &Path, expressions: &[&str], most: f32) {
    let (desk, own) = (Desk::new(), Character::open(character).unwrap());
    let body = Shot { yaw_deg: 30.0, width: 160, height: 240, ..Shot::default() };
    let face = Shot { frame: Frame::Face, height: 160, ..body };
    let pictures = |character: &Character| {
        let shots = expressions.iter().map(|name| (*name, face)).chain([("neutral", body)]);
        shots
            .map(|(name, shot)| (name, character.draw(&character.expression(name).unwrap(), &shot).unwrap()))
            .collect::<Vec<_>>()
    };
    let wanted = pictures(&own);
    for file in ["out.vrm", "out.glb"] {
        Export { character: character.into(), ..Export::default() }.write(desk.path(file)).unwrap();
        for ((name, wanted), (_, found)) in wanted.iter().zip(pictures(&Character::open(desk.path(file)).unwrap())) {
            let share = difference(wanted, &found);
            assert!(share < most, "{} as {file} differs in {name} by {share}", character.display());
        }
    }
}

fn every_expression() -> Vec<&'static str> {
    tronie_motion::face::stock_recipes().iter().map(|(name, _)| name.as_str()).chain(["happy", "jawOpen"]).collect()
}

#[test]
fn stock_figures_draw_the_same_when_imported_again() {
    let stock = tronie::Catalogue::default().stock;
    for (index, each) in stock.iter().filter(|each| each.kind == Kind::Figure).enumerate() {
        // The rest of the cast has the faces of the two bases.
        let (expressions, most) = if index < 2 { (every_expression(), SAME) } else { (vec!["shout"], RECOLOURED) };
        draws_the_same(each.name.as_ref(), &expressions, most);
    }
}

#[test]
fn real_models_draw_the_same_when_imported_again() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../shared/data/avatars");
    let Ok(entries) = std::fs::read_dir(&folder) else { return println!("skipped: {} is absent", folder.display()) };
    let is_model = |path: &PathBuf| path.extension().is_some_and(|ending| ending == "vrm" || ending == "glb");
    entries
        .map(|entry| entry.unwrap().path())
        .filter(is_model)
        .for_each(|path| draws_the_same(&path, &every_expression(), SAME));
}

const SMITH: &str = r##"base = "youth"
body = { height = 1.9 }
colors = { skin = "umber", hair = "silver", eyes = "#c9862b" }
hands = { left = "fist" }
look = { ink = { weight = 1.8 }, grade = { key = "#ffe0c0" } }
expressions = { smug = "Fcl_EYE_Close:0.3; mouth_up:0.7", "照れ" = "wink; blush; sweat" }
"##;

#[test]
fn all_of_a_character_file_comes_back_and_can_be_laid_over() {
    let desk = Desk::new();
    desk.write("smith.toml", SMITH);
    draws_the_same(&desk.path("smith.toml"), &["smug", "照れ"], RECOLOURED);

    let report = desk.json("export smith.toml -o smith.vrm");
    assert!(rows(&report["expressions"]).contains(&"照れ".into()) && rows(&report["warnings"]).is_empty());
    desk.write("over.toml", "base = \"smith.vrm\"\nlook.ink.weight = 0\n");
    desk.write("plain.toml", SMITH.replace("1.8", "0"));
    assert!(difference(&desk.drawn("over.toml --frame face"), &desk.drawn("plain.toml --frame face")) < RECOLOURED);
}

#[test]
fn a_glb_has_the_clips_that_are_asked_for_and_they_play_as_they_did() {
    let desk = Desk::new();
    assert_eq!(rows(&desk.json("export youth -o all.glb")["clips"]).len(), tronie_motion::STOCK_CLIPS.len());
    assert!(rows(&desk.json("export youth -o still.glb --clips none")["clips"]).is_empty());
    assert_eq!(rows(&desk.json("export youth -o one.glb --clips all.glb#guard")["clips"]), ["guard"]);
    let guarding = |character| desk.drawn(&format!("{character} --clip guard --time 0.5 --pass class"));
    assert!(difference(&guarding("youth"), &guarding("one.glb")) < 0.02);
    assert!(difference(&guarding("youth"), &desk.drawn("one.glb --pass class")) > 0.04);

    desk.refused("export youth -o all.glb --clips all.glb#guard", &["overwrites-input"]);
    desk.refused("export youth -o out.glb --clips wlak,rnu", &["clip-unknown", "clip-unknown"]);
    desk.refused("export youth -o out.vrm --clips walk", &["usage"]);
}

#[test]
fn the_bytes_do_not_depend_on_the_threads() {
    let desk = Desk::new();
    desk.write("smith.toml", SMITH);
    for (one, three) in [("1.vrm", "3.VRM"), ("1.glb", "3.glb")] {
        desk.json(&format!("export smith.toml -o {one} --threads 1"));
        desk.json(&format!("export smith.toml -o {three} --threads 3"));
        assert!(desk.read(one) == desk.read(three), "{one}");
    }
}

#[test]
fn the_user_is_told_what_the_licence_does_not_allow() {
    let desk = Desk::new();
    let warnings = |line: &str| column(rows(&desk.json(line)["warnings"]), "code").join(" ");
    assert_eq!(warnings("export youth -o free.vrm"), "");
    let mut file = desk.read("free.vrm");
    for (from, to) in [
        ("\"allowModificationRedistribution\"", "\"prohibited\""),
        ("\"allowRedistribution\":true", "\"allowRedistribution\":null"),
    ] {
        let at = file.windows(from.len()).position(|bytes| bytes == from.as_bytes()).unwrap();
        file[at..at + from.len()].copy_from_slice(format!("{to:0$}", from.len()).as_bytes());
    }
    desk.write("bound.vrm", file);
    for ending in ["vrm", "glb"] {
        let told = "licence-modification licence-redistribution";
        assert_eq!(warnings(&format!("export bound.vrm -o once.{ending}")), told);
        assert_eq!(warnings(&format!("export once.{ending} -o twice.vrm")), told, "the licence is passed on");
    }
    desk.write_model("sign.gltf", "parts");
    assert_eq!(warnings("export sign.gltf -o sign.glb"), "licence-unstated");
}

#[test]
fn a_texture_that_needs_an_extension_is_told_of_or_converted() {
    let desk = Desk::new();
    desk.write_model("sign.gltf", "parts");
    let green = image::RgbaImage::from_pixel(2, 2, [0, 200, 0, 255].into());
    green.save_with_format(desk.path("parts.png"), image::ImageFormat::WebP).unwrap();
    for (flag, is_webp) in [("", true), (" --png-textures", false)] {
        let report = desk.json(&format!("export sign.gltf -o sign.glb{flag}"));
        assert_eq!(column(rows(&report["warnings"]), "code").contains(&"texture-extension"), is_webp);
        assert_eq!(desk.read("sign.glb").windows(4).any(|bytes| bytes == b"WEBP"), is_webp);
    }
}

#[test]
fn a_vrm_is_quantised_if_its_base_was_and_a_glb_only_when_asked() {
    let desk = Desk::new();
    let size = |line: &str| desk.json(&format!("export {line}"))["bytes"].as_f64().unwrap();
    let (plain, small) = (size("youth -o plain.vrm"), size("youth -o small.vrm --quantize yes"));
    assert!(small < plain * 0.8);
    let face = |file| desk.drawn(&format!("{file} --frame face --expression shout"));
    assert!(difference(&face("plain.vrm"), &face("small.vrm")) < RECOLOURED);

    for (file, flag, is_quantised) in
        [("a.vrm", "", true), ("b.vrm", " --quantize no", false), ("c.glb", " --clips none", false)]
    {
        let report = desk.json(&format!("export small.vrm -o {file}{flag}"));
        assert_eq!(column(rows(&report["warnings"]), "code").contains(&"mesh-extension"), is_quantised);
        assert_eq!(desk.read(file).windows(12).any(|bytes| bytes == b"quantization"), is_quantised);
    }
}

#[test]
fn every_fault_of_a_call_is_listed_and_nothing_is_written() {
    let desk = Desk::new();
    desk.write_model("sign.gltf", "parts");
    desk.json("export sign.gltf -o sign.glb");
    let (files, bytes) = (desk.files(), desk.read("sign.glb"));
    desk.refused("export wooman -o out.fbx", &["character-unknown", "usage"]);
    desk.refused("export sign.gltf -o sign.vrm", &["not-humanoid"]);
    desk.refused("export sign.glb -o sign.glb", &["overwrites-input"]);
    assert!(desk.files() == files && desk.read("sign.glb") == bytes);
}
