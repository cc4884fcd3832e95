use tronie::Picture;

use crate::desk::{Desk, column, number, rows, shows};

const SMALL: &str = "--tile 96 --yaw 0 --expressions neutral,joy";

fn changes(report: &serde_json::Value) -> Vec<Option<f64>> {
    rows(&report["tiles"]).iter().map(|tile| tile["changed"].as_f64()).collect()
}

#[test]
fn a_character_and_its_kept_tiles_give_the_same_before_and_after() {
    let desk = Desk::new();
    desk.write("hero.toml", "base = 'woman'\n[expressions]\njoy = 'blinkLeft:1'");
    let first = desk.json(&format!("sheet woman {SMALL} --tiles round1"));
    let [by_character, by_tiles] = ["woman", "round1"].map(|other| {
        let report = desk.json(&format!("sheet hero.toml {SMALL} --against {other} --tiles round2"));
        let (sheet, joy) = (desk.picture("sheet.png"), &report["tiles"][1]);
        assert!(shows(
            &sheet,
            &desk.picture("round1/woman/joy_0.png"),
            number(&joy["x"]),
            number(&first["tiles"][1]["y"])
        ));
        assert!(shows(&sheet, &desk.picture("round2/hero/joy_0.png"), number(&joy["x"]), number(&joy["y"])));
        changes(&report)
    });
    assert_eq!(by_character, by_tiles);
    assert_eq!(by_tiles[0], Some(0.0));
    assert!((0.005..0.5).contains(&by_tiles[1].unwrap()));
}

#[test]
fn an_earlier_tile_that_is_missing_is_reported_and_one_of_another_size_is_scaled() {
    let desk = Desk::new();
    tronie::save_png(&Picture::filled(200, 200, [255, 0, 0, 255]), desk.path("old/joy_0.png")).unwrap();
    let report = desk.json(&format!("sheet woman {SMALL} --against old"));
    assert_eq!(changes(&report), [None, Some(1.0)]);
    assert_eq!(column(rows(&report["warnings"]), "code"), ["tile-missing"]);
    let red = desk.picture("sheet.png").pixels.iter().filter(|&&pixel| pixel == [255, 0, 0, 255]).count();
    assert!((95 * 95..=96 * 96).contains(&red));
    desk.refused("sheet woman --tile 32 --expressions sad --against old", &["tile-missing"]);
    desk.write("old/joy_0.png", "not a picture");
    desk.refused(&format!("sheet woman {SMALL} --against old"), &["image-unreadable"]);
}

#[test]
fn a_reference_picture_leads_every_row() {
    let desk = Desk::new();
    tronie::save_png(&Picture::filled(300, 150, [255, 0, 0, 255]), desk.path("ref.PNG")).unwrap();
    let plain = desk.json("sheet woman --tile 96 --expressions joy");
    let report = desk.json("sheet woman --tile 96 --expressions joy --against ref.PNG");
    let sheet = desk.picture("sheet.png");
    for (place, tile) in rows(&plain["tiles"]).iter().zip(rows(&report["tiles"])) {
        let (x, y) = (number(&place["x"]), number(&place["y"]));
        assert!(number(&tile["x"]) > x + 96);
        assert_eq!(sheet.pixel(x + 48, y + 48), [255, 0, 0, 255]);
        assert_ne!(sheet.pixel(x + 48, y + 10), [255, 0, 0, 255]);
    }
}
