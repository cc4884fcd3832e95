use serde_json::Value;

use crate::desk::{Desk, column, rows};

fn with_status(answer: &Value, status: &str) -> Vec<Value> {
    rows(&answer["checks"]).iter().filter(|check| check["status"] == status).cloned().collect()
}

#[test]
fn the_starter_passes_with_the_same_figures_at_any_number_of_threads() {
    let desk = Desk::new();
    desk.json("new figure hero");
    let answer = desk.json("check hero.toml --threads 1");
    assert_eq!(with_status(&answer, "pass"), rows(&answer["checks"]));
    for key in ["code", "object", "found", "required", "fix"] {
        assert!(!column(rows(&answer["checks"]), key).contains(&""));
    }
    assert_eq!(desk.json("check hero.toml --threads 4"), answer);
}

#[test]
fn a_failure_names_its_character_and_a_control_and_exits_with_1() {
    let desk = Desk::new();
    desk.write("rival.toml", "base = 'youth'\nexpressions.wink = 'wink; blink'");
    let answer = desk.answer("check woman rival.toml", 1);
    let failed = with_status(&answer, "fail");
    assert_eq!((column(&failed, "code"), column(&failed, "object")), (vec!["wink-one-eye"], vec!["rival.toml: wink"]));
    assert!(column(&failed, "fix")[0].contains("blink_smile_R"));
    assert!(column(rows(&answer["checks"]), "object").contains(&"woman: wink"));
    assert!(desk.text("explain wink-one-eye").contains("Why:"));
}

#[test]
fn a_model_with_no_face_is_told_what_it_lacks_and_its_skips_are_not_passes() {
    let desk = Desk::new();
    desk.write_model("flag.gltf", "parts");
    let answer = desk.answer("check flag.gltf", 1);
    let [passed, failed, skipped] = ["pass", "fail", "skip"].map(|status| with_status(&answer, status));
    assert_eq!(column(&passed, "code"), ["neutral-unchanged"]);
    assert!(column(&failed, "object").contains(&"flag.gltf: mouth"));
    assert!(column(&skipped, "found").contains(&"no brows were found"));
    assert_eq!(desk.json("inspect flag.gltf")["features"]["mouth"], false);

    let output = desk.run("check flag.gltf");
    let counts = format!("1 passed, {} failed, {} skipped\n", failed.len(), skipped.len());
    assert!(output.status.code() == Some(1) && output.stdout.ends_with(counts.as_bytes()));
}

#[test]
fn every_character_that_cannot_be_built_is_listed() {
    let desk = Desk::new();
    desk.refused("check womn gone.toml", &["character-unknown", "file-unreadable"]);
    desk.refused("check", &["usage"]);
    desk.refused(&format!("check {}", "woman ".repeat(257)), &["too-large"]);
}
