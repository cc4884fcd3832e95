use std::collections::HashSet;

use crate::desk::{Desk, coverage};

#[test]
fn the_default_is_the_whole_body_on_a_transparent_ground() {
    let desk = Desk::new();
    let report = desk.json("draw woman -o out/a.png --size 120x200");
    assert_eq!(
        (&report["output"], &report["width"], &report["height"]),
        (&"out/a.png".into(), &120.into(), &200.into())
    );
    let picture = desk.picture("out/a.png");
    assert!((0.03..0.6).contains(&coverage(&picture)));
    assert!((0..120).all(|x| picture.pixel(x, 0)[3] == 0 && picture.pixel(x, 199)[3] == 0));
    assert!(picture.pixels.iter().any(|pixel| (1..255).contains(&pixel[3])));
    assert_eq!(desk.drawn("woman"), desk.drawn("woman --frame body --look painted --pass color --camera ortho"));
}

#[test]
fn every_flag_changes_the_picture() {
    let desk = Desk::new();
    let flags = [
        "",
        "--expression joy",
        "--expression aa:0.5;blinkLeft:1",
        "--yaw -30",
        "--pitch -15",
        "--gaze -25,10",
        "--light -70,5",
        "--camera 40",
        "--frame bust",
        "--look toon",
        "--look clay",
        "--pass class",
        "--pass normal",
        "--pass depth",
    ];
    let mut seen = HashSet::new();
    for flags in flags {
        assert!(seen.insert(desk.drawn(&format!("woman --frame face {flags}")).pixels), "{flags} changed nothing");
    }
}

#[test]
fn the_class_pass_holds_only_the_colours_of_the_legend() {
    let desk = Desk::new();
    let legend = desk.json("inspect woman")["classes"].as_object().unwrap().clone();
    let mut found = HashSet::new();
    for [r, g, b, alpha] in desk.drawn("woman --frame face --pass class").pixels.into_iter().filter(|p| p[3] > 0) {
        assert_eq!(alpha, 255);
        found.insert(legend.iter().find(|(_, color)| **color == format!("#{r:02x}{g:02x}{b:02x}")).unwrap().0.as_str());
    }
    assert!(["face", "hair", "iris", "white"].iter().all(|class| found.contains(class)), "{found:?}");
}

#[test]
fn a_lineup_stands_side_by_side_in_order() {
    let desk = Desk::new();
    desk.write_model("flag.gltf", "parts");
    let picture = desk.drawn("woman flag.gltf --size 240x96 --look toon");
    let green_in = |columns: std::ops::Range<u32>| {
        let pixels = columns.flat_map(|x| (0..96).map(move |y| (x, y))).map(|(x, y)| picture.pixel(x, y));
        pixels.filter(|&[r, g, b, a]| a == 255 && g / 2 > r.max(b)).count()
    };
    assert!(green_in(120..240) > 100 + green_in(0..120));
    assert!((0..120).any(|x| picture.pixel(x, 48)[3] == 255));
}

#[test]
fn settings_out_of_range_are_all_listed() {
    let desk = Desk::new();
    desk.refused(
        "draw woman -o a.png --size 0x9000 --yaw inf --pitch 91 --camera 180 --time -1 --gaze 0,100 --light 400,0",
        &["usage"; 8],
    );
    desk.refused("draw woman -o a.png --size 8192x8192", &["too-large"]);
    desk.refused(&format!("draw {} -o a.png", "woman ".repeat(33)), &["too-large"]);
    desk.refused("draw woman -o a.png --expression blink:much", &["recipe-syntax"]);
}
