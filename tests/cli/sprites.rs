//! `tronie sprites`.

use std::collections::HashSet;

use serde_json::Value;
use tronie::Picture;

use crate::desk::{Desk, column, number, rows};

fn data(desk: &Desk, name: &str) -> Value {
    serde_json::from_slice(&desk.read(name)).unwrap()
}

/// A frame as an engine shows it, at its full size. Clear pixels are made black.
fn unpacked(page: &Picture, frame: &Value) -> Picture {
    let [x, y, w, h] = ["x", "y", "w", "h"].map(|key| number(&frame["frame"][key]));
    let [left, top] = ["x", "y"].map(|key| number(&frame["spriteSourceSize"][key]));
    Picture::from_fn(number(&frame["sourceSize"]["w"]), number(&frame["sourceSize"]["h"]), |across, down| {
        let inside = (left..left + w).contains(&across) && (top..top + h).contains(&down);
        inside.then(|| page.pixel(x + across - left, y + down - top)).filter(|pixel| pixel[3] > 0).unwrap_or_default()
    })
}

fn animation(desk: &Desk, stem: &str, name: &str) -> Vec<Picture> {
    let (page, data) = (desk.picture(&format!("{stem}.png")), data(desk, &format!("{stem}.json")));
    rows(&data["animations"][name])
        .iter()
        .map(|frame| unpacked(&page, &data["frames"][frame.as_str().unwrap()]))
        .collect()
}

#[test]
fn both_forms_give_back_the_frames_that_play_draws() {
    let desk = Desk::new();
    let report = desk.json("sprites woman --clips walk --directions 4 --size 48x64 --fps 5 --normals -o out");
    assert_eq!(column(rows(&report["animations"]), "name"), ["walk_0", "walk_90", "walk_180", "walk_270"]);
    desk.json("play woman --clip walk --yaw 90 --size 48x64 --fps 5 -o side");
    let (page, aseprite) = (desk.picture("out/woman.png"), data(&desk, "out/woman.aseprite.json"));
    let tag = &aseprite["meta"]["frameTags"][1];
    let side = animation(&desk, "out/woman", "walk_90");
    assert_eq!((&tag["name"], number(&tag["to"]) - number(&tag["from"]) + 1), (&"walk_90".into(), side.len() as u32));
    for (index, frame) in (0..).zip(&side) {
        let played = desk.picture(&format!("side/frame_{index:04}.png"));
        assert!(frame.pixels.iter().zip(&played.pixels).all(|(a, b)| a == b || a[3] + b[3] == 0));
        assert!(unpacked(&page, &aseprite["frames"][(number(&tag["from"]) + index).to_string()]) == *frame);
    }

    // Filtering must find the figure's colour beside it, and the light a unit normal on it.
    let normals = desk.picture("out/woman.normal.png");
    for (at, pair) in page.pixels.windows(2).enumerate().filter(|(_, pair)| pair[0][3] > 0) {
        assert!(pair[1][3] > 0 || pair[1] != [0; 4]);
        let length: f32 = normals.pixels[at][..3].iter().map(|level| (f32::from(*level) / 127.5 - 1.0).powi(2)).sum();
        assert!((length - 1.0).abs() < 0.05);
    }
    assert!(normals.pixels.iter().any(|normal| normal[0] < 60) && normals.pixels.iter().any(|normal| normal[0] > 200));
}

#[test]
fn the_feet_stand_on_the_pivot_in_every_clip_and_direction() {
    let desk = Desk::new();
    let report = desk.json("sprites youth --clips idle,cheer --directions 3 --size 64 --frames 2 -o out");
    let [x, y] = [0, 1].map(|axis| report["pivot_px"][axis].as_f64().unwrap());
    for name in column(rows(&report["animations"]), "name") {
        let first = &animation(&desk, "out/youth", name)[0];
        let solid: Vec<_> = (0..64 * 64).filter(|at| first.pixels[*at][3] > 127).collect();
        let middle = solid.iter().map(|at| (at % 64) as f64 + 0.5).sum::<f64>() / solid.len() as f64;
        assert!(((solid[solid.len() - 1] / 64 + 1) as f64 - y).abs() <= 1.5 && (middle - x).abs() < 3.0, "{name}");
    }
    for frame in data(&desk, "out/youth.json")["frames"].as_object().unwrap().values() {
        assert!((frame["pivot"]["y"].as_f64().unwrap() * 64.0 - y).abs() < 1e-3 && frame["anchor"] == frame["pivot"]);
    }
}

#[test]
fn pages_end_between_animations_and_stale_ones_go() {
    let desk = Desk::new();
    desk.write("out/youth.png", "another character's");
    let report = desk.json("sprites woman --clips walk --size 48 --frames 4 --page 128 -o out");
    let mut tags = Vec::new();
    for page in rows(&report["pages"]) {
        assert!(number(&page["width"]).max(number(&page["height"])) <= 128);
        tags.extend_from_slice(rows(&data(&desk, page["aseprite"].as_str().unwrap())["meta"]["frameTags"]));
    }
    assert!(tags.len() == 8 && tags.iter().all(|tag| number(&tag["to"]) - number(&tag["from"]) == 3));
    let others = &data(&desk, "out/woman.page0.json")["meta"]["related_multi_packs"];
    assert_eq!(rows(others).len() + 1, rows(&report["pages"]).len());

    desk.json("sprites woman --clips walk --size 16 --frames 1 -o out");
    assert_eq!(desk.files(), ["out/woman.aseprite.json", "out/woman.json", "out/woman.png", "out/youth.png"]);
    desk.refused("sprites youth --clips walk -o out", &["folder-taken"]);
    desk.refused("sprites woman --clips walk --palette out/woman.png -o out", &["overwrites-input"]);
}

#[test]
fn pixel_art_has_one_palette_a_one_pixel_outline_eyes_and_little_flicker() {
    let desk = Desk::new();
    let report = desk.json("sprites woman --clips idle --directions 1 --size 64 --fps 4 --colors 16 -o out");
    let palette: Vec<_> =
        rows(&report["palette"]).iter().map(|hex| tronie::hex_color(hex.as_str().unwrap()).unwrap()).collect();
    let (frames, [r, g, b]) = (animation(&desk, "out/woman", "idle_0"), palette[0]);
    assert!(palette.len() <= 16);
    for frame in &frames {
        for (x, y) in (1..63).flat_map(|y| (1..63).map(move |x| (x, y))).filter(|(x, y)| frame.pixel(*x, *y)[3] > 0) {
            let (pixel, beside) =
                (frame.pixel(x, y), [(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)].map(|(x, y)| frame.pixel(x, y)));
            assert!(pixel[3] == 255 && palette.contains(&[pixel[0], pixel[1], pixel[2]]));
            if beside.iter().any(|other| other[3] == 0) {
                assert!(pixel == [r, g, b, 255] && beside.iter().any(|other| other[3] > 0), "{x},{y}");
            }
        }
    }
    let blips = frames.windows(3).flat_map(|run| {
        (0..64 * 64).filter(|at| run[0].pixels[*at] == run[2].pixels[*at] && run[0].pixels[*at] != run[1].pixels[*at])
    });
    let solid = frames[1..frames.len() - 1].iter().flat_map(|frame| &frame.pixels).filter(|pixel| pixel[3] > 0);
    let flicker = blips.count() as f64 / solid.count() as f64;
    assert!(flicker < 0.01 && (report["flicker"].as_f64().unwrap() - flicker).abs() < 1e-9, "{flicker}");

    // Shutting the eyes changes two places that are apart.
    let face = |expression: &str| {
        desk.json(&format!("sprites woman --clips idle --directions 1 --size 64 --frames 1 --palette two.hex --expression {expression} -o eyes"));
        animation(&desk, "eyes/woman", "idle_0").remove(0)
    };
    desk.write("two.hex", palette.iter().map(|[r, g, b]| format!("{r:02x}{g:02x}{b:02x}\n")).collect::<String>());
    let (open, shut) = (face("neutral"), face("blink"));
    let columns: HashSet<_> =
        (0..64 * 64).filter(|at| open.pixels[*at] != shut.pixels[*at]).map(|at| at % 64).collect();
    assert!(columns.iter().any(|x| *x < 32) && columns.iter().any(|x| *x >= 32), "{columns:?}");
}

#[test]
fn a_palette_is_the_same_in_each_form() {
    let desk = Desk::new();
    let colors = [[15, 56, 15, 255], [48, 98, 48, 255], [155, 188, 15, 255]];
    tronie::save_png(&Picture::from_fn(6, 2, |x, _| colors[x as usize / 2]), desk.path("p.png")).unwrap();
    desk.write("p.hex", "\u{feff}0F380F\r\n\r\n#306230\r\n9bbc0f");
    desk.write("p.gpl", "GIMP Palette\nName: three\n#Colors: 3\n 15  56  15\tdark\n48 98 48\n155 188 15\t9bbc0f\n");
    let pages = ["png", "hex", "gpl"].map(|form| {
        desk.json(&format!("sprites youth --clips idle --directions 1 --size 24 --frames 1 --palette p.{form} -o out"));
        desk.picture("out/youth.png")
    });
    assert!(pages[0] == pages[1] && pages[1] == pages[2]);
    assert!(pages[0].pixels.iter().all(|pixel| pixel[3] == 0 || colors.contains(pixel)));
}

#[test]
fn every_fault_is_listed_and_nothing_is_written() {
    let desk = Desk::new();
    desk.write("bad.hex", "102030\nteal\n");
    desk.write("one.hex", "102030\n");
    let line = "sprites woman --directions 0 --size 300 --page 256 --palette bad.hex --clips walk,Walk -o out";
    desk.refused(line, &["usage", "usage", "palette-unreadable", "name-collision"]);
    desk.refused("sprites woman --clips walk --palette one.hex -o out", &["palette-unreadable"]);
    desk.refused("sprites woman --clips walk --colors 1 --pass depth --size 2000 -o out", &["usage"; 3]);
    desk.refused("sprites woman --clips walk --directions 360 --frames 1000 -o out", &["too-large"]);
}
