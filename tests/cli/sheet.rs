use std::collections::HashSet;

use tronie::STOCK_EXPRESSIONS;

use crate::desk::{Desk, column, coverage, number, rows, shows};

#[test]
fn with_no_character_both_stock_figures_play_all_expressions_at_two_yaws() {
    let desk = Desk::new();
    let report = desk.json("sheet --tile 96 --tiles tiles");
    let mut expected = vec!["sheet.png".to_owned()];
    for character in ["woman", "youth"] {
        for name in STOCK_EXPRESSIONS {
            expected.extend([0, 30].map(|yaw| format!("tiles/{character}/{name}_{yaw}.png")));
        }
    }
    expected.sort();
    assert_eq!(desk.files(), expected);
    assert_eq!(rows(&report["warnings"]).len(), 0);

    let sheet = desk.picture("sheet.png");
    assert_eq!([sheet.width, sheet.height], ["width", "height"].map(|key| number(&report[key])));
    let tiles = rows(&report["tiles"]);
    for tile in tiles {
        assert!(shows(&sheet, &desk.picture(tile["file"].as_str().unwrap()), number(&tile["x"]), number(&tile["y"])));
    }
    let distinct = |key| tiles.iter().map(|tile| number(&tile[key])).collect::<HashSet<_>>().len();
    assert_eq!([distinct("x"), distinct("y")], [7, 8]);
    assert_eq!(column(tiles, "file").into_iter().map(|file| desk.read(file)).collect::<HashSet<_>>().len(), 56);
}

#[test]
fn a_tile_is_the_picture_that_draw_gives() {
    let desk = Desk::new();
    desk.json("sheet youth --tile 96 --expressions neutral,JOY --yaw -30,22.5 --frame bust --look Toon --tiles t");
    let tile = desk.picture("t/youth/joy_-30.png");
    assert_eq!(tile, desk.drawn("youth --expression joy --yaw -30 --frame bust --look toon"));
    assert_ne!(tile, desk.picture("t/youth/joy_22.5.png"));
    assert!((0.2..0.95).contains(&coverage(&tile)));
}

#[test]
fn the_bytes_do_not_depend_on_threads_or_on_reuse() {
    let desk = Desk::new();
    let sheets = ["--threads 1", "--threads 2", "--threads 8", "--fresh"].map(|flags| {
        let report = desk.json(&format!("sheet woman --tile 128 --yaw 0,30,90 {flags}"));
        (report, desk.read("sheet.png"))
    });
    assert!(sheets.iter().all(|sheet| *sheet == sheets[0]));
}

#[test]
fn labels_change_the_sheet_and_not_its_tiles() {
    let desk = Desk::new();
    let [a, b] = ["笑顔", "泣顔"].map(|label| {
        desk.write("faces.txt", format!("{label}|none"));
        desk.json("sheet woman --tile 96 --yaw 0 --expressions faces.txt --tiles t");
        (desk.picture("sheet.png"), desk.picture(&format!("t/woman/{label}_0.png")))
    });
    assert!(a.0 != b.0 && a.1 == b.1);
}

#[test]
fn a_recipe_file_as_windows_saves_it_equals_the_clean_one() {
    let desk = Desk::new();
    let saved = "\u{feff}# faces\r\n\r\n calm | none \r\nsleepy|blink:0.6; aa:0.2 # nearly\r\n";
    let utf16: Vec<_> = saved.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let sheets = [b"calm|none\nsleepy|blink:0.6;aa:0.2", saved.as_bytes(), &utf16].map(|bytes| {
        desk.write("faces", bytes);
        let report = desk.json("sheet woman --tile 64 --yaw 0 --expressions faces");
        assert_eq!(column(rows(&report["tiles"]), "expression"), ["calm", "sleepy"]);
        desk.read("sheet.png")
    });
    assert!(sheets[0] == sheets[1] && sheets[0] == sheets[2]);
}

#[test]
fn faults_in_a_recipe_file_name_their_lines() {
    let desk = Desk::new();
    desk.write("faces.txt", "calm|none\nno bar\nsad|blink:much\n");
    let problems = desk.refused("sheet --expressions faces.txt", &["recipe-syntax"; 2]);
    assert_eq!(problems[0]["object"], "faces.txt: line 2");
    desk.write("faces.txt", b"calm|none\n\x8f\xce|none");
    assert_eq!(desk.refused("sheet --expressions faces.txt", &["recipe-syntax"])[0]["object"], "faces.txt:2");
    desk.refused("sheet --expressions fases.txt", &["file-unreadable"]);
}

#[test]
fn a_missing_term_is_reported_in_json_and_on_standard_error() {
    let desk = Desk::new();
    for line in [
        "sheet woman --tile 32 --expressions aa:1;tailWag:1",
        "draw woman --size 32 -o a.png --expression aa:1;tailWag:1",
    ] {
        let report = desk.json(line);
        assert_eq!(column(rows(&report["warnings"]), "code"), ["term-missing"]);
        let said = String::from_utf8(desk.run(line).stderr).unwrap();
        assert!(said.starts_with("warning[term-missing] woman") && said.contains("tailWag"), "{said}");
    }
}

#[test]
fn every_fault_of_a_call_is_listed_at_once() {
    let desk = Desk::new();
    desk.write("short.glb", b"glTF\x02\0\0\0\xff\xff\0\0");
    let codes = ["usage", "usage", "character-unknown", "file-unreadable", "usage", "model-truncated"];
    let problems = desk.refused("sheet womn gone.vrm short.glb --tile 4096 --yaw 0,NaN -o sheet.jpg", &codes);
    assert_eq!(problems[2]["fix"], "did you mean the stock `woman`?");
    desk.refused("sheet woman --expressions jyo,angry,sda", &["expression-unknown"; 2]);
}

#[test]
fn jobs_past_the_limits_are_refused() {
    let desk = Desk::new();
    desk.refused(&format!("sheet {}", "woman ".repeat(257)), &["too-large"]);
    desk.refused(&format!("sheet --yaw {}", "0,".repeat(73)), &["too-large"]);
    desk.refused(&format!("sheet --expressions {}", "joy,".repeat(257)), &["too-large"]);
    desk.refused(&format!("sheet --tile 2048 {}", "woman ".repeat(10)), &["too-large"]);
    desk.refused("sheet --expressions , --yaw , --tile 15", &["usage"; 3]);
    desk.write("faces.txt", "#".repeat((256 << 10) + 1));
    desk.refused("sheet --expressions faces.txt", &["too-large"]);
}

#[test]
fn the_smallest_sheet_holds_a_long_name() {
    let desk = Desk::new();
    let name = "長い名前".repeat(15);
    desk.write(&format!("{name}.toml"), "base = 'woman'");
    let report = desk.json(&format!("sheet {name}.toml --tile 16 --yaw -359.125 --expressions surprised"));
    assert_eq!(report["tiles"][0]["character"], name);
    assert!(desk.picture("sheet.png").width < 64);
}
