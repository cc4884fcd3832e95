//! What a caller who cannot see needs, to mend a face through `--json` alone.

use serde_json::json;

use crate::desk::{Desk, column, rows};
use crate::real_models::desk_with;

/// The lines for `[expressions]` that the failed checks of `face.toml` advise.
fn advised_lines(desk: &Desk) -> Vec<String> {
    let answer = desk.answer("check face.toml", 1);
    let fixes = column(rows(&answer["checks"]), "fix").into_iter();
    let mut lines: Vec<_> = fixes.filter_map(|fix| Some(fix.split_once("[expressions]: ")?.1.to_owned())).collect();
    lines.dedup();
    lines
}

#[test]
fn the_advised_lines_keep_the_files_own_terms_and_mend_the_face() {
    let desk = Desk::new();
    let file = |lines: &str| format!("base = 'woman'\n[expressions]\n{lines}");
    desk.write("face.toml", file("joy = 'joy:0.7; tears'\nwink = 'wink:0.6'"));
    let lines = advised_lines(&desk);
    assert_eq!(lines, [r#"joy = "joy:0.7; tears:1; blink_smile:1""#, r#"wink = "wink:0.6; blink_smile_R:1""#]);
    desk.write("face.toml", file(&lines.join("\n")));
    desk.json("check face.toml");
}

#[test]
fn an_iris_that_shows_over_shut_lashes_is_told_to_shrink() {
    let Some(desk) = desk_with("godette.vrm") else { return };
    let file = "base = 'godette.vrm'\n[expressions]\nlip_A = 'lip_A; mouth_wide:-0.3'\n";
    desk.write("face.toml", file);
    let lines = advised_lines(&desk);
    assert!(lines.len() == 3 && lines.iter().all(|line| line.contains("iris_size")), "{lines:?}");
    desk.write("face.toml", format!("{file}{}", lines.join("\n")));
    desk.json("check face.toml");
}

#[test]
fn a_stock_recipe_is_shown_as_a_line_that_plays_the_same() {
    let desk = Desk::new();
    let line = desk.text("show Lip-A").replace("lip_A", "copy");
    desk.write("face.toml", format!("base = 'woman'\n[expressions]\n{line}"));
    let [copy, stock, rest] =
        ["copy", "lip_A", "neutral"].map(|name| desk.drawn(&format!("face.toml --frame face --expression {name}")));
    assert!(copy == stock && copy != rest);
    assert_eq!(desk.refused("show surprized", &["usage"])[0]["fix"], "did you mean `surprised`?");
}

#[test]
fn the_keys_of_a_file_are_explained_with_their_ranges() {
    let desk = Desk::new();
    let jaw = desk.json("explain --key face.jaw");
    assert_eq!(
        (&jaw["keys"][0]["key"], &jaw["keys"][0]["takes"]),
        (&json!("face.jaw"), &json!("a number from -1 to 1"))
    );
    assert!(column(rows(&desk.json("explain --key")["keys"]), "key").contains(&"outfit"));
    assert!(desk.text("explain --key iris --kind eye").contains("iris.melanin: a number"));
    assert_eq!(desk.refused("explain --key face.jow", &["character-key"])[0]["fix"], "did you mean `jaw`?");
}
