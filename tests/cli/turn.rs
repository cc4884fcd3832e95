//! A puppet's head, turning.

use tronie::Picture;
use tronie_layers::Layer;

use crate::desk::{Desk, column, rows};
use crate::doll::{self, IRIS, SKIN, oval, shape};
use crate::puppet::{middle, places};

const ORNAMENT: [u8; 3] = [0, 200, 0];

/// The pixels of the iris on the left of the picture, and of the other.
fn irises(picture: &Picture) -> (Vec<[f32; 2]>, Vec<[f32; 2]>) {
    let all = places(picture, IRIS);
    all.iter().partition(|[x, _]| *x < middle(&all)[0])
}

#[test]
fn yaw_and_pitch_turn_the_head_as_a_camera_sees_a_figure_and_leave_the_body() {
    let desk = Desk::with_doll();
    let [rest, round, above] = ["", "--yaw 25", "--pitch 15"].map(|flags| desk.canvas(&format!("doll.psd {flags}")));
    let moved = |picture: &Picture, color, axis: usize| {
        middle(&places(picture, color))[axis] - middle(&places(&rest, color))[axis]
    };
    assert!(moved(&round, IRIS, 0) < -7.0 && moved(&round, IRIS, 1).abs() < 0.5 && moved(&above, IRIS, 1) > 3.0);
    let (far, near) = irises(&round);
    assert!(far.len() * 5 < near.len() * 4, "{} {}", far.len(), near.len());
    let below = 200 * doll::SIZE[0] as usize;
    assert!(rest.pixels[below..] == round.pixels[below..]);
    assert!(places(&desk.canvas("doll.psd --yaw 25 --expression blink"), IRIS).is_empty());
}

#[test]
fn past_its_limits_the_head_is_held_with_a_warning() {
    let desk = Desk::with_doll();
    assert_eq!(desk.canvas("doll.psd --yaw 90"), desk.canvas("doll.psd --yaw 30"));
    assert_eq!(desk.canvas("doll.psd --yaw 340"), desk.canvas("doll.psd --yaw -20"));
    for line in [
        "draw doll.psd --size 32 --pitch 40 -o a.png",
        "sheet doll.psd --tile 32 --expressions joy --yaw 0,60",
        "play doll.psd --size 16 --fps 1 --yaw 45 -o a.gif",
        "sprites doll.psd --size 16 --clips blink -o out",
    ] {
        assert_eq!(column(rows(&desk.json(line)["warnings"]), "code"), ["not-carried"], "{line}");
    }
    assert!(rows(&desk.json("sheet doll.psd --tile 32")["warnings"]).is_empty());
    desk.write_puppet("turn = { yaw = 0, pitch = 0 }");
    assert_eq!(desk.canvas("a.toml --yaw 20"), desk.canvas("a.toml"));
}

#[test]
fn a_clips_turn_is_the_same_turn_and_adds_to_the_cameras() {
    let desk = Desk::with_doll();
    desk.write_puppet("clips.a.turn = [[1, 20, -10], [2, 80, 0]]");
    let eyes = |arguments: &str| middle(&places(&desk.canvas(&format!("a.toml {arguments}")), IRIS));
    for (keyed, seen) in
        [("--time 1", "--yaw -20 --pitch 10"), ("--time 2", "--yaw -30"), ("--time 1 --yaw 20 --pitch -10", "")]
    {
        let [keyed, seen] = [eyes(&format!("--clip a {keyed}")), eyes(seen)];
        assert!((0..2).all(|axis| (keyed[axis] - seen[axis]).abs() < 0.1), "{keyed:?} {seen:?}");
    }
    desk.write_puppet("clips.a.turn = [[1, 200, 0]]\nturn.parts.fcae = 1\nturn.slide = [1, 0.004]");
    desk.refused("inspect a.toml", &["character-value", "rig-name", "character-value"]);
}

#[test]
fn the_inputs_depths_take_the_place_of_the_roles() {
    let desk = Desk::new();
    let slide = |depth: f32| {
        let mut layers = doll::layers();
        layers.push(shape("headwear", ORNAMENT, oval([120.0, 40.0, 6.0, 6.0])));
        let count = layers.len() as f32;
        (0_u8..)
            .zip(&mut layers)
            .for_each(|(place, layer): (_, &mut Layer)| layer.depth = Some(1.0 - f32::from(place) / count));
        layers.last_mut().unwrap().depth = Some(depth);
        layers.iter_mut().rev().nth(1).unwrap().depth = Some(0.65);
        let document = doll::document(layers);
        desk.write("doll.psd", document.to_psd());
        desk.write("doll.psd.json", document.depths_json());
        middle(&places(&desk.canvas("doll.psd --yaw -30"), ORNAMENT))[0] - 120.0
    };
    assert!(slide(0.0) > slide(0.64) + 0.7, "{} {}", slide(0.0), slide(0.64));
}

#[test]
fn hair_is_carried_on_across_a_hollow_behind_the_face() {
    let desk = Desk::new();
    let hollow = |x, y| oval([120.0, 105.0, 62.0, 90.0])(x, y).min(-oval([120.0, 75.0, 39.0, 43.0])(x, y));
    desk.change_doll(|layers| layers[0] = shape("back hair", [90, 50, 30], hollow));
    assert_eq!(desk.canvas("doll.psd --yaw -30").pixel(83, 80), [90, 50, 30, 255]);
}

#[test]
fn each_check_of_the_turn_fails_on_its_own_fault() {
    let desk = Desk::with_doll();
    assert!(
        desk.failures("turn = { yaw = 45, slide = [0.012, 0.004], roundness = 1 }").contains(&"turn-no-fold".into())
    );
    assert!(
        desk.failures("turn.parts = { face = 0, eyewhite-l = 2, eyelash-l = 2, irides-l = 2 }")
            .contains(&"turn-keeps-features".into())
    );
    desk.change_doll(|layers| {
        layers.retain(|layer| !["back hair", "face"].contains(&&*layer.name));
        let holed = |x, y| oval([120.0, 75.0, 42.0, 46.0])(x, y).min(-oval([120.0, 93.0, 4.0, 4.0])(x, y));
        layers.insert(5, shape("face", SKIN, holed));
        layers.push(shape("nose", SKIN, oval([120.0, 93.0, 6.0, 6.0])));
    });
    assert!(desk.failures("turn.parts.nose = 1.5").contains(&"turn-no-gap".into()));
}

#[test]
fn layers_that_cannot_bear_the_usual_turn_get_a_smaller_one() {
    let is_spared = |patch: f32| {
        let desk = Desk::with_doll();
        desk.change_doll(|layers| {
            layers.retain(|layer| !["back hair", "face"].contains(&&*layer.name));
            let holed = |x, y| oval([120.0, 75.0, 42.0, 46.0])(x, y).min(-oval([120.0, 93.0, 4.0, 4.0])(x, y));
            layers.insert(5, shape("face", SKIN, holed));
            layers.push(shape("nose", SKIN, oval([120.0, 93.0, patch, patch])));
        });
        let has_gap = |limit| desk.failures(&format!("turn.parts.nose = 1.5\n{limit}")).contains(&"turn-no-gap".into());
        if !has_gap("turn.yaw = 30\nturn.pitch = 15") || has_gap("") {
            return false;
        }
        // `rig` writes the limits down, and keeps any that the user puts in their place.
        let text = || String::from_utf8(desk.read("out/character.toml")).unwrap();
        desk.write("out/character.toml", "kind = 'puppet'\nlayers = '../doll.psd'\nturn.parts.nose = 1.5\n");
        let limits = || {
            desk.run("rig doll.psd -o out");
            tronie::Character::open(desk.path("out")).unwrap().puppet().unwrap().turn_limits_deg()
        };
        assert!(limits() == [20.0, 10.0] && text().contains("yaw = 20"), "{}", text());
        desk.write("out/character.toml", text().replace("yaw = 20", "yaw = 30").replace("pitch = 10", "pitch = 15"));
        limits() == [30.0, 15.0]
    };
    assert!([9.0, 11.0, 13.0].into_iter().any(is_spared));
}
