use serde_json::json;
use tronie::{STOCK_EXPRESSIONS, code};

use crate::desk::{Desk, column, number, rows};

#[test]
fn inspect_measures_a_humanoid_and_nothing_else() {
    let desk = Desk::new();
    desk.write("a.toml", "base = 'youth'\n[body]\nheight = 1.9\nheads = 8");
    let measured = &desk.json("inspect a.toml")["measurements"];
    assert!((measured["heads"].as_f64().unwrap() - 8.0).abs() < 0.05);
    assert!((0.55..0.64).contains(&measured["eye_line"].as_f64().unwrap()));
    assert!(desk.text("inspect a.toml").lines().any(|line| line.contains("without hair") && line.ends_with("1.90 m")));
    desk.write_model("flag.gltf", "parts");
    assert!(desk.json("inspect flag.gltf")["measurements"].is_null());
}

#[test]
fn inspect_lists_stock_names_that_can_each_be_inspected() {
    let desk = Desk::new();
    let catalogue = desk.json("inspect");
    assert!(rows(&catalogue["stock"]).contains(&json!({ "name": "youth", "kind": "figure" })));
    assert!(desk.text("inspect").contains("woman"));
    assert!(rows(&catalogue["stock"]).contains(&json!({ "name": "puppet", "kind": "puppet" })));
    for name in column(rows(&catalogue["stock"]), "name").into_iter().filter(|name| !["puppet", "eye"].contains(name)) {
        let found = desk.json(&format!("inspect {}", name.to_uppercase()));
        assert_eq!((&found["name"], &found["classes"]), (&name.into(), &catalogue["classes"]));
        assert!((1.0..2.8).contains(&found["height_m"].as_f64().unwrap()));
        assert!(found["bones"]["head"].is_string());
        assert!(STOCK_EXPRESSIONS.iter().all(|&name| rows(&found["expressions"]).contains(&name.into())));
        assert!(found["features"].as_object().unwrap().values().all(|found| found == true));
        let about = "Shuts the eye.";
        let blink = json!({ "name": "blink", "range": [0.0, 1.0], "about": about, "available": true });
        assert!(rows(&found["controls"]).contains(&blink) && desk.text(&format!("inspect {name}")).contains(about));
        let surfaces = rows(&found["surfaces"]);
        assert!(["face", "iris", "mouth"].iter().all(|class| column(surfaces, "class").contains(class)));
        assert!(surfaces.iter().all(|surface| !rows(&surface["evidence"]).is_empty()));
        assert_eq!(
            surfaces.iter().map(|surface| number(&surface["triangles"])).sum::<u32>(),
            number(&found["triangles"])
        );
    }
}

#[test]
fn names_in_a_model_reach_a_terminal_as_plain_text() {
    let desk = Desk::new();
    desk.write_model("flag.GLTF", "parts");
    let text = desk.text("inspect flag.GLTF");
    assert!(text.contains("flag\u{fffd}[2J") && !text.contains('\u{1b}'));
    assert_eq!(rows(&desk.json("inspect flag.GLTF")["files"]).len(), 3);
}

#[test]
fn what_is_no_character_is_refused_with_advice() {
    let desk = Desk::new();
    desk.write("cast/hero.toml", "base = 'woman'");
    desk.write("cast/hero.fbx", "");
    assert_eq!(desk.refused("inspect cast/hero", &["character-unknown"])[0]["fix"], "did you mean `cast/hero.toml`?");
    desk.refused("inspect cast/hero.fbx", &["character-unknown"]);
    desk.refused("inspect cast", &["character-unknown"]);
    desk.refused("inspect gone.toml", &["file-unreadable"]);
}

#[test]
fn new_writes_a_file_that_draws_and_never_replaces_one() {
    let desk = Desk::new();
    assert_eq!(desk.json("new figure cast/st.john")["output"], "cast/st.john.toml");
    let report = desk.json("sheet cast/st.john.toml --tile 32 --expressions joy,bored");
    assert_eq!(report["warnings"], json!([]));
    assert_ne!(desk.drawn("cast/st.john.toml"), desk.drawn("woman"));
    desk.write("cast/st.john.toml", "mine");
    desk.refused("new Figure cast/st.john.toml", &["overwrites-input"]);
    desk.refused("new figure ..", &["usage"]);
}

#[test]
fn explain_knows_every_code() {
    let desk = Desk::new();
    assert_eq!(rows(&desk.json("explain")["codes"]).len(), code::all().count());
    let code = code::EXTENDS_CYCLE;
    let expected = json!({ "ok": true, "code": code.name(), "rule": code.rule(), "reason": code.reason() });
    assert_eq!(desk.json("explain EXTENDS_CYCLE"), expected);
    assert!(desk.text("explain extends-cycle").contains(code.reason()));
    assert_eq!(desk.refused("explain uri-outsid", &["usage"])[0]["fix"], "did you mean `uri-outside`?");
}

#[test]
fn a_wrong_call_is_a_refusal_like_any_other() {
    let desk = Desk::new();
    let calls = ["", "shet", "draw woman", "sheet --look oil", "sheet --yaw left", "sheet --threads 0", "new dragon a"];
    for line in calls {
        desk.refused(line, &["usage"]);
        let output = desk.run(line);
        assert!(output.status.code() == Some(2) && output.stdout.is_empty() && !output.stderr.is_empty());
    }
    assert!(desk.refused("sheet --tils t", &["usage"])[0]["fix"].as_str().unwrap().contains("--tile"));
    assert!(desk.json("sheet --help")["help"].as_str().unwrap().contains("--against"));
    assert_eq!(desk.json("--version")["version"], env!("CARGO_PKG_VERSION"));
}

#[test]
#[cfg(not(feature = "gpu"))]
fn asking_for_a_gpu_is_refused() {
    let desk = Desk::new();
    for line in ["sheet", "draw woman -o a.png", "play woman -o a.gif", "sprites woman -o a", "armory --port 0"] {
        let problems = desk.refused(&format!("{line} --gpu"), &["gpu-unavailable"]);
        assert!(problems[0]["fix"].as_str().unwrap().contains("--features gpu"));
    }
}

#[test]
fn a_pipe_gets_the_result_and_no_progress() {
    let desk = Desk::new();
    let done = desk.run("sheet woman --tile 32");
    assert!(done.stdout.starts_with(b"sheet.png: ") && done.stderr.is_empty());
    let refused = desk.run("sheet womn");
    assert!(refused.stdout.is_empty() && refused.stderr.starts_with(b"error[character-unknown] womn\n"));
}
