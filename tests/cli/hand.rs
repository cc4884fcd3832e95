//! What is drawn on a puppet's face follows how that face was painted.

use tronie::Picture;
use tronie_layers::{Content, Layer};

use crate::desk::Desk;
use crate::doll::{self, SKIN, oval, shape};
use crate::puppet::{middle, places};

/// Changes the colour of each pixel of the layers whose names start so.
fn repaint(layers: &mut [Layer], name: &str, paint: impl Fn(f32, f32, [u8; 3]) -> [u8; 3]) {
    for layer in layers.iter_mut().filter(|layer| layer.name.starts_with(name)) {
        let Content::Art(art) = &mut layer.content else { continue };
        let rect = art.rect();
        for (x, y) in rect.rows().flat_map(|y| rect.columns().map(move |x| (x, y))) {
            let [r, g, b, a] = art.at(x, y);
            let [r, g, b] = paint(x as f32 + 0.5, y as f32 + 0.5, [r, g, b]);
            *art.at_mut(x, y) = [r, g, b, a];
        }
    }
}

fn acting(desk: &Desk, expression: &str) -> Picture {
    desk.canvas(&format!("doll.psd --expression {expression}"))
}

#[test]
fn a_mouth_is_shaded_and_has_lips_only_where_the_eyes_are_shaded() {
    let desk = Desk::with_doll();
    let parts_of_the_mouth = || {
        let puppet = tronie::Character::open(desk.path("doll.psd")).unwrap().puppet().unwrap().clone();
        let slot = |name: &str| puppet.rig().slots.iter().find(|slot| slot.name == name).unwrap();
        let tongue = slot("drawn tongue").attachments[0].image.pixels.iter().map(|pixel| pixel[1]);
        (slot("drawn lips").shown.is_some(), tongue.clone().max().unwrap() - tongue.min().unwrap() > 20)
    };
    assert_eq!(parts_of_the_mouth(), (false, false));
    desk.change_doll(|layers| {
        repaint(layers, "irides", |x, y, [r, ..]| [r, (y * 9.0 - 620.0) as u8, (x % 38.0 * 6.0) as u8])
    });
    assert_eq!(parts_of_the_mouth(), (true, true));
}

#[test]
fn a_shut_lid_is_clear_of_a_shadow_that_the_eye_hid_and_nothing_changes_at_rest() {
    let (desk, shadow) = (Desk::with_doll(), [170, 120, 110]);
    let rest = acting(&desk, "neutral");
    desk.change_doll(|layers| {
        repaint(layers, "face", |x, y, own| if oval([139.0, 79.0, 7.0, 4.0])(x, y) > 0.0 { shadow } else { own });
    });
    assert!(acting(&desk, "neutral") == rest);
    let pixel = acting(&desk, "blink").pixel(139, 78);
    assert!((0..3).all(|channel| pixel[channel].abs_diff(SKIN[channel]) < 6), "{pixel:?}");
}

#[test]
fn a_blush_deepens_the_one_that_is_painted() {
    let (desk, painted) = (Desk::new(), [230, 160, 150]);
    desk.change_doll(|layers| {
        let cheek = |x: f32, y| oval([24.0, 99.0, 6.0, 3.5])((x - 120.0).abs(), y) > 0.0;
        repaint(layers, "face", |x, y, own| if cheek(x, y) { painted } else { own });
    });
    let [rest, blushing] = ["neutral", "blush"].map(|name| acting(&desk, name));
    let is_redder = |(x, y): &(u32, u32)| blushing.pixel(*x, *y)[0] > rest.pixel(*x, *y)[0].saturating_add(2);
    let right = (0..120).flat_map(|y| (120..200).map(move |x| (x, y)));
    let redder: Vec<_> = right.filter(is_redder).map(|(x, y)| [x as f32, y as f32]).collect();
    let [x, y] = middle(&redder);
    assert!((x - 143.5).abs() < 2.0 && (y - 98.5).abs() < 2.0, "{x} {y}");
}

#[test]
fn a_flat_brow_that_is_clear_of_the_bangs_stays_so() {
    let desk = Desk::with_doll();
    let bangs = ..53 * doll::SIZE[0] as usize;
    assert!(acting(&desk, "brow_up").pixels[bangs] == acting(&desk, "neutral").pixels[bangs]);
}

#[test]
fn a_hood_holds_the_chin_and_takes_the_collar_round_with_it() {
    let (desk, brooch) = (Desk::new(), [0, 200, 0]);
    let moved = |has_hood: bool| {
        desk.change_doll(|layers| {
            let collar = layers.iter().position(|layer| layer.name == "topwear").unwrap();
            layers[collar] = shape("topwear", [240, 240, 250], oval([120.0, 160.0, 55.0, 62.0]));
            let face = oval([120.0, 75.0, 42.0, 46.0]);
            let hood = |x, y| (face(x, y) + 7.0).min(1.0 - face(x, y));
            layers.extend(has_hood.then(|| shape("headwear", [60, 60, 60], hood)));
            layers.push(shape("neckwear", brooch, oval([162.0, 116.0, 3.0, 3.0])));
        });
        let [rest, round] = ["", "--yaw 25"].map(|flags| desk.canvas(&format!("doll.psd {flags}")));
        let puppet = tronie::Character::open(desk.path("doll.psd")).unwrap().puppet().unwrap().clone();
        let face = puppet.rig().slots.iter().position(|slot| slot.name == "face").unwrap();
        let chin = |name: &str| {
            let posed = puppet.pose(None, &puppet.expression(name).unwrap().controls);
            posed.slot(face).unwrap().vertices.iter().map(|vertex| vertex.y).fold(f32::MAX, f32::min)
        };
        [middle(&places(&rest, brooch))[0] - middle(&places(&round, brooch))[0], chin("neutral") - chin("lip_A")]
    };
    let [[bare_collar, bare_chin], [collar, chin]] = [false, true].map(moved);
    assert!(bare_collar.abs() < 1.0 && collar > 2.0, "{bare_collar} {collar}");
    assert!(bare_chin > 2.0 && chin < 0.5, "{bare_chin} {chin}");
}
