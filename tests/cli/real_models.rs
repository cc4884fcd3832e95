//! Models by other people, which are not in the repository. These tests say when they are skipped.

use std::io::Write;
use std::path::Path;

use crate::desk::{Desk, column, coverage, rows};

/// A desk with a copy of the model on it, if the model is at hand.
#[expect(clippy::explicit_write, reason = "unlike `eprintln!`, this is shown when the test passes")]
pub fn desk_with(model: &str) -> Option<Desk> {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../shared/data/avatars").join(model);
    let Ok(bytes) = std::fs::read(&path) else {
        writeln!(std::io::stderr(), "skipped: {} is absent", path.display()).unwrap();
        return None;
    };
    let desk = Desk::new();
    desk.write(model, bytes);
    Some(desk)
}

fn draws_in_every_look(model: &str, frames: &[&str]) {
    let Some(desk) = desk_with(model) else { return };
    for frame in frames {
        let [painted, toon, clay] = ["painted", "toon", "clay"].map(|look| {
            let picture = desk.drawn(&format!("{model} --frame {frame} --look {look}"));
            let least = if *frame == "face" { 0.3 } else { 0.04 };
            assert!(coverage(&picture) > least, "{frame} in {look} covers {}", coverage(&picture));
            picture
        });
        assert!(painted != toon && toon != clay && clay != painted);
    }
}

#[test]
fn vroid_models_draw_in_every_look() {
    for model in ["woman.vrm", "youth.vrm", "vroid-57-meshopt.glb"] {
        draws_in_every_look(model, &["face", "body"]);
    }
}

#[test]
fn other_models_draw_in_every_look() {
    for model in ["godette.vrm", "mannequin.glb"] {
        draws_in_every_look(model, &["face", "body"]);
    }
    for model in ["spec-overridden.vrm", "spec-uv-animation.vrm"] {
        draws_in_every_look(model, &["body"]);
    }
}

#[test]
fn a_real_sheet_is_the_same_at_any_number_of_threads() {
    let Some(desk) = desk_with("woman.vrm") else { return };
    let sheets = ["--threads 1", "--threads 2", "--threads 8", "--fresh"].map(|flags| {
        assert_eq!(rows(&desk.json(&format!("sheet woman.vrm --tile 160 {flags}"))["warnings"]).len(), 0);
        desk.read("sheet.png")
    });
    assert!(sheets.iter().all(|sheet| *sheet == sheets[0]));
}

#[test]
fn a_model_with_no_face_gets_a_sheet_and_says_what_it_lacks() {
    let Some(desk) = desk_with("mannequin.glb") else { return };
    let report = desk.json("sheet mannequin.glb --tile 32");
    let codes = column(rows(&report["warnings"]), "code");
    assert!(codes.len() >= 13 && codes.iter().all(|&code| code == "term-missing"));
}

#[test]
fn time_moves_an_animated_texture() {
    let Some(desk) = desk_with("spec-uv-animation.vrm") else { return };
    let [start, later] = [0.0, 0.3].map(|time| desk.drawn(&format!("spec-uv-animation.vrm --look toon --time {time}")));
    assert_ne!(start, later);
}
