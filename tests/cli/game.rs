//! `tronie export --to web` and `--to godot`. What browsers and Godot make of the folders is tested in `oracles`.

use serde_json::Value;

use crate::desk::{Desk, rows};

fn text(desk: &Desk, name: &str) -> String {
    String::from_utf8(desk.read(name)).unwrap()
}

#[test]
fn characters_share_one_web_folder_and_a_figure_there_is_still_a_vrm() {
    let desk = Desk::new();
    let report = desk.json("export woman --to web -o site --clips walk");
    assert_eq!((&report["format"], &report["clips"]), (&"web".into(), &["walk", "stance"].into()));
    assert_eq!(rows(&report["beside"]).len(), 2, "the model and the page");
    let module = text(&desk, "site/tronie/printed.js");
    assert!(text(&desk, "site/index.html").contains(r#"data-kind="figure" data-model="woman.vrm""#));

    desk.json("export puppet --to WEB -o site/");
    assert!(text(&desk, "site/index.html").contains(r#"data-kind="puppet" data-model="puppet.glb""#));
    assert_eq!(text(&desk, "site/tronie/printed.js"), module);
    let package: Value = serde_json::from_slice(&desk.read("site/tronie/package.json")).unwrap();
    assert_eq!(package["version"], env!("CARGO_PKG_VERSION"));

    let [own, again] = ["woman", "site/woman.vrm"].map(|name| desk.drawn(&format!("{name} --frame face")));
    let differs = |(a, b): &(&[u8; 4], &[u8; 4])| a.iter().zip(*b).any(|(a, b)| a.abs_diff(*b) > 8);
    assert!(own.pixels.iter().zip(&again.pixels).filter(differs).count() < own.pixels.len() / 100);
}

#[test]
fn a_name_stays_text_in_the_page() {
    let desk = Desk::new();
    desk.write_model("a&'{{model}}旗.gltf", "parts");
    let report = desk.json("export a&'{{model}}旗.gltf --to web -o site");
    let page = text(&desk, "site/index.html");
    assert!(page.contains("<title>a&#38;&#39;&#123;&#123;model&#125;&#125;旗</title>"), "{page}");
    assert!(report["beside"][0].as_str().unwrap().ends_with(".glb"), "it is not humanoid: {report}");
}

#[test]
fn godot_has_a_shader_for_each_surface_and_no_name_in_any() {
    let desk = Desk::new();
    let report = desk.json("export knight --to godot -o cast --clips idle");
    let table: Value = serde_json::from_slice(&desk.read("cast/knight.look.json")).unwrap();
    let surfaces = table["surfaces"].as_object().unwrap();
    assert_eq!(report["primitives"], surfaces.len());
    assert_eq!(table["figure"]["loops"][0], "idle");
    for row in surfaces.values() {
        let source = text(&desk, &format!("cast/{}", row["shader"].as_str().unwrap()));
        assert!(source.contains(&format!("uniform vec4 numbers[{}];", rows(&row["numbers"]).len() / 4)));
    }
    assert!(surfaces.values().any(|row| row["hull"].is_string()));

    desk.write_model("flag.gltf", "parts");
    desk.json("export flag.gltf --to godot -o cast");
    assert!(text(&desk, "cast/flag.look.json").contains("flag\\u001b[2J"));
    let shaders = std::fs::read_dir(desk.path("cast/tronie/shaders")).unwrap();
    assert!(shaders.flatten().all(|file| !std::fs::read_to_string(file.path()).unwrap().contains("flag")));
}

#[test]
fn an_eye_gives_godot_a_shader_for_each_pass_and_says_that_nothing_runs_them() {
    let desk = Desk::new();
    assert_eq!(desk.json("export eye --to godot -o out")["warnings"][0]["code"], "shaders-only");
    let table: serde_json::Value = serde_json::from_slice(&desk.read("out/eye.passes.json")).unwrap();
    let eras = table["passes"].as_object().unwrap();
    assert_eq!(eras.len(), 11);
    for pass in eras.values().flat_map(|passes| passes.as_array().unwrap()) {
        let shader = desk.read(&format!("out/{}", pass["shader"].as_str().unwrap()));
        assert!(String::from_utf8(shader).unwrap().contains("void fragment()"), "{pass}");
    }
}

#[test]
fn what_cannot_be_written_for_an_engine_is_refused() {
    let desk = Desk::new();
    desk.write_model("flag.gltf", "parts");
    desk.json("new scene duel");
    for engine in ["web", "godot"] {
        let problems = desk.refused(&format!("export duel.toml --to {engine} -o out"), &["usage"]);
        assert_eq!(problems[0]["found"], "a scene");
    }
    desk.refused("export flag.gltf --to web --spine-version 4.2 -o out", &["usage"]);
    desk.refused("export puppet --to web --clips idle -o out", &["usage"]);
    desk.refused("export flag.gltf --to web -o parts.bin", &["file-unwritable"]);

    desk.write("index.html", "<h1>My game</h1>");
    desk.refused("export flag.gltf --to web -o .", &["folder-taken"]);
    desk.json("export flag.gltf -o flag.glb");
    assert_eq!(desk.answer("export flag.glb --to godot -o .", 2)["problems"][0]["code"], "overwrites-input");
}
