//! A puppet's face: its mouth, its brows and its marks.

use std::path::Path;

use serde_json::Value;
use tronie::{Character, Picture};
use tronie_layers::Layer;

use crate::desk::{Desk, column, rows};
use crate::doll::{self, IRIS, SKIN, oval, shape};
use crate::puppet::{middle, places, with_status};

const INSIDE: [u8; 3] = [0, 160, 0];
const LINE: [u8; 3] = [0, 0, 120];
const TEETH: [u8; 3] = [255, 255, 0];
const COLORED: &str = "[face.mouth]\ninside_color = '#00a000'\nline_color = '#000078'\nteeth_color = '#ffff00'\n";

impl Desk {
    /// Writes the doll with other layers as `doll.psd`.
    pub fn change_doll(&self, change: impl FnOnce(&mut Vec<Layer>)) {
        let mut layers = doll::layers();
        change(&mut layers);
        self.write("doll.psd", doll::document(layers).to_psd());
    }

    /// The codes of the checks that the doll fails with more keys.
    pub fn failures(&self, keys: &str) -> Vec<String> {
        self.write_puppet(keys);
        let report: Value = serde_json::from_slice(&self.run("check a.toml --json").stdout).unwrap();
        with_status(&report, "fail").into_iter().map(str::to_owned).collect()
    }

    fn acting(&self, expression: &str) -> Picture {
        self.canvas(&format!("a.toml --expression {expression}"))
    }
}

fn size(places: &[[f32; 2]]) -> [f32; 2] {
    [0, 1].map(|axis| {
        let along = || places.iter().map(|place| place[axis]);
        along().fold(f32::MIN, f32::max) - along().fold(f32::MAX, f32::min) + 1.0
    })
}

fn changed(one: &Picture, other: &Picture) -> Vec<[f32; 2]> {
    let far = |(a, b): (&[u8; 4], &[u8; 4])| a[3] | b[3] > 0 && (0..4).any(|i| a[i].abs_diff(b[i]) > 1);
    let found = (0..).zip(one.pixels.iter().zip(&other.pixels)).filter(|(_, pair)| far(*pair));
    found.map(|(at, _)| [(at % one.width) as f32, (at / one.width) as f32]).collect()
}

#[test]
fn at_rest_acting_and_the_turn_change_no_pixel() {
    let desk = Desk::with_doll();
    let mut characters = vec!["layers = 'doll.psd'".to_owned()];
    match Path::new(env!("CARGO_MANIFEST_DIR")).join("../shared/data/puppets/whale-maid").canonicalize() {
        Ok(maid) => {
            characters.push(format!("layers = '{0}/layers.psd'\npainting = '{0}/painting.png'", maid.display()))
        }
        Err(_) => eprintln!("skipped whale-maid: ../shared is absent"),
    }
    for files in characters {
        desk.write("a.toml", format!("kind = 'puppet'\n{files}"));
        let character = Character::open(desk.path("a.toml")).unwrap();
        let puppet = character.puppet().unwrap();
        // The parts alone, with nothing drawn and nothing weighted.
        let stacked = puppet.assembly().rest();
        let mut drawn = Picture::filled(stacked.width, stacked.height, [0; 4]);
        let origin = puppet.to_painting([0.0; 2].into()) * puppet.assembly().scale;
        puppet.pose(None, &Default::default()).paint(&mut drawn, origin, 1.0, tronie::Pass::Color);
        assert_eq!(changed(&drawn, &stacked).len(), 0, "{files}");
    }
}

#[test]
fn the_mouth_opens_into_each_vowel_in_the_files_colours_and_the_chin_drops() {
    let desk = Desk::with_doll();
    desk.write_puppet(&format!("{COLORED}line_width = 0.3\nsize = 1.2"));
    let [shut, a, i, u] = ["neutral", "lip_A", "lip_I", "lip_U"].map(|name| desk.acting(name));
    assert!([INSIDE, LINE, TEETH].iter().all(|color| places(&shut, *color).is_empty()));
    assert!(places(&a, INSIDE).len() > 3 * places(&u, INSIDE).len() && !places(&u, INSIDE).is_empty());
    assert!(places(&i, INSIDE).is_empty() && places(&u, TEETH).is_empty());
    assert!(size(&places(&i, TEETH))[0] > 2.0 * size(&places(&u, INSIDE))[0]);
    assert!(middle(&places(&a, TEETH))[1] < middle(&places(&a, INSIDE))[1]);
    assert!(shut.pixel(133, 120)[..3] != SKIN && a.pixel(133, 120)[..3] == SKIN);
    assert!(changed(&shut, &a).iter().all(|[_, y]| *y > 88.0), "a vowel leaves the eyes alone");
}

#[test]
fn the_shut_line_curves_with_a_feeling_and_the_file_can_move_and_thicken_it() {
    let desk = Desk::with_doll();
    desk.write_puppet(&format!("{COLORED}line_width = 2"));
    let ends_below_middle = |name: &str| {
        let (ends, centre): (Vec<_>, Vec<_>) =
            places(&desk.acting(name), LINE).iter().partition(|[x, _]| (x - 119.5).abs() > 4.0);
        middle(&ends)[1] - middle(&centre)[1]
    };
    assert!(ends_below_middle("smile") < -1.0 && ends_below_middle("sad") > 0.8);
    let thin = places(&desk.acting("smile"), LINE);
    desk.write_puppet(&format!("{COLORED}line_width = 4\nline = [[110, 98], [122, 98]]"));
    let thick = places(&desk.acting("smile"), LINE);
    assert!(thick.len() > 2 * thin.len() && middle(&thick)[1] < middle(&thin)[1] - 5.0);
    for line in ["[[110, 98]]", "[[110, 98], [122, 9000]]", "[[110, 98], [110, 104]]"] {
        desk.write_puppet(&format!("face.mouth.line = {line}"));
        desk.refused("inspect a.toml", &["character-value"]);
    }
}

#[test]
fn an_artists_open_mouth_is_the_inside_of_every_vowel() {
    let desk = Desk::new();
    desk.change_doll(|layers| layers.push(shape("mouth_open", INSIDE, oval([120.0, 106.0, 9.0, 7.0]))));
    desk.write_puppet("");
    let [shut, a, u] = ["neutral", "lip_A", "lip_U"].map(|name| places(&desk.acting(name), INSIDE).len());
    assert!(shut == 0 && u > 0 && a > 3 * u, "{shut} {a} {u}");
}

#[test]
fn a_face_with_no_mouth_says_so_until_the_file_places_one() {
    let desk = Desk::with_doll();
    desk.write_puppet("parts.leave_out = ['mouth']");
    let warnings = desk.json("draw a.toml --expression lip_A -o a.png")["warnings"].clone();
    assert_eq!(column(rows(&warnings), "code"), ["term-missing"]);
    desk.write_puppet(&format!("parts.leave_out = ['mouth']\n{COLORED}line = [[113, 104], [127, 104]]"));
    assert!(places(&desk.acting("lip_A"), INSIDE).len() > 20);
}

#[test]
fn brows_that_act_show_through_the_bangs() {
    let desk = Desk::new();
    desk.change_doll(|layers| {
        layers.push(shape("front hair", [240, 200, 90], |x, y| oval([120.0, 62.0, 48.0, 42.0])(x, y).min(66.0 - y)))
    });
    let tilt = |name: &str| {
        let marks = changed(&desk.acting("neutral"), &desk.acting(name));
        let left = marks.into_iter().filter(|[x, y]| *x > 120.0 && *y < 65.0);
        let (outer, inner): (Vec<_>, Vec<_>) = left.partition(|[x, _]| *x > 139.0);
        middle(&inner)[1] - middle(&outer)[1]
    };
    desk.write_puppet("");
    assert!(tilt("brow_slant") > 2.0 && tilt("brow_slant:-1") < -2.0);
    desk.write_puppet("face.brows = 0");
    assert!(tilt("brow_slant").is_nan());
}

#[test]
fn each_mark_grows_with_its_weight_and_stays_on_the_face() {
    let desk = Desk::with_doll();
    desk.write_puppet("");
    let rest = desk.acting("neutral");
    for mark in ["blush", "gloom", "wet", "tears", "sweat", "vein"] {
        let [half, full] = [0.4, 1.0].map(|weight| changed(&rest, &desk.acting(&format!("{mark}:{weight}"))));
        assert!(!half.is_empty() && half.len() < full.len(), "{mark}: {} {}", half.len(), full.len());
        assert!(full.iter().all(|[x, y]| oval([120.0, 75.0, 45.0, 49.0])(*x, *y) > 0.0), "{mark}");
    }
    assert!(changed(&rest, &desk.acting("blush_L")).iter().all(|[x, _]| *x > 120.0));
    assert!(places(&desk.acting("surprised"), IRIS).len() * 3 < places(&rest, IRIS).len() * 2);
}

#[test]
fn each_check_of_the_face_fails_on_its_own_fault() {
    let desk = Desk::with_doll();
    for (keys, code) in [
        ("turn.parts.irides-l = 2", "iris-inside"),
        ("expressions.wink = 'blink; mouth_corner'", "wink-one-eye"),
        ("face.mouth = { size = 3, line = [[112, 116], [128, 116]] }", "mouth-inside"),
        ("expressions.lip_U = 'mouth_open; mouth_wide'", "vowel-order"),
        ("expressions.smug = 'blush'", "expressions-differ"),
    ] {
        assert!(desk.failures(keys).contains(&code.to_owned()), "{keys}");
    }
}

#[test]
fn exports_have_each_expression_keyed_only_where_it_acts() {
    let desk = Desk::with_doll();
    desk.json("export doll.psd --to spine -o out");
    let skeleton: Value = serde_json::from_slice(&desk.read("out/skeleton.json")).unwrap();
    let deforms = |name: &str, slot: &str| skeleton["animations"][name]["attachments"]["default"][slot].is_object();
    assert!(deforms("lip_A", "drawn mouth inside") && !deforms("lip_A", "eyelash-l"));
    assert!(deforms("blink", "eyelash-l") && !deforms("blink", "mouth"));
    assert!(deforms("crying", "drawn tears-l") && deforms("gaze_right", "irides-r"));
    let report = desk.json("export doll.psd -o a.glb");
    assert!(rows(&report["warnings"]).is_empty() && rows(&report["expressions"]).contains(&"lip_O".into()));
}
