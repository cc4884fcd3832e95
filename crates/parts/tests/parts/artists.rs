//! Layers that come with no painting.

use tronie_layers::Layer;
use tronie_parts::{Art, Blend, Rect, Role, Side, code};

use crate::doll::*;

#[test]
fn a_tree_of_layers_becomes_parts_that_make_the_same_picture() {
    let arm = vec![
        layer("Layer 1", &[([58, 160, 12, 50], SKIN)]),
        Layer { clipped: true, blend: Blend::Multiply, ..layer("Layer 2", &[([50, 160, 12, 20], [180; 3])]) },
        layer("Layer 3", &[([58, 205, 9, 9], SKIN)]),
    ];
    let overlay =
        Layer { blend: Blend::Overlay, opacity: 0.5, ..layer("glow", &[([100, 160, 20, 20], [250, 200, 0])]) };
    let mut document = canvas(vec![
        layer("胴体", &[([100, 160, 40, 60], SHIRT)]),
        overlay,
        Layer::group("Right Arm", arm),
        layer("FACE", &[([100, 66, 34, 40], SKIN)]),
        layer("mole", &[([110, 90, 2, 2], [0; 3])]),
        Layer { hidden: true, ..layer("口開き", &[([100, 90, 6, 4], SHIRT)]) },
    ]);
    let picture = document.composite();
    document.layers.insert(0, Layer::new("Layer 0", Art::filled(Rect::at(0, 0, 200, 320), [255; 4])));
    let made = parts(document, None).unwrap();
    assert_eq!(names(&made), ["胴体", "Right Arm", "FACE", "mole", "口開き"]);
    let worst =
        made.rest().pixels.iter().zip(&picture.pixels).flat_map(|(a, b)| (0..4).map(|c| a[c].abs_diff(b[c]))).max();
    assert!(worst <= Some(3), "{worst:?}");
    assert_eq!((made.parts[1].role, made.parts[1].side), (Role::Handwear, Some(Side::Right)));
    assert_eq!((made.parts[3].rides, made.warnings[0].code), (Some(2), code::LAYER_UNKNOWN));
    assert_eq!((made.parts[4].role, made.parts[4].shown), (Role::MouthOpen, false));
    assert_eq!(made.report.dropped[0].layer, "Layer 0");
}

#[test]
fn limbs_that_touch_are_divided_along_their_outline() {
    let mut document = doll();
    document.layers[1] = layer("legwear-l", &[([86, 250, 18, 60], SKIN), ([112, 250, 22, 60], SKIN)]);
    let made = parts(document, None).unwrap();
    assert_eq!(
        [("legwear-r", 80), ("legwear-l", 80), ("legwear-r", 110), ("legwear-l", 97)]
            .map(|(name, x)| pixel(&made, name, x, 250)[3]),
        [255, 0, 0, 255]
    );
}

#[test]
fn a_face_is_never_left_over_its_eyes() {
    let mut document = doll();
    document.layers.swap(4, 6);
    let made = parts(document, None).unwrap();
    assert!(["face", "eyewhite-l", "irides-l"].map(|name| place(&made, name)).is_sorted());
    assert!(made.report.reordered.contains(&["irides-l".to_owned(), "face".to_owned()]));
}

#[test]
fn a_part_with_no_depth_takes_that_of_its_neighbours() {
    let mut document = doll();
    (document.layers[2].depth, document.layers[4].depth) = (Some(0.75), Some(0.25));
    assert_eq!(parts(document, None).unwrap().part("topwear").unwrap().depth, Some(0.5));
}

#[test]
fn empty_layers_are_refused() {
    assert_eq!(parts(tronie_parts::Document::blank_puppet(), None).unwrap_err().problems[0].code, code::LAYERS_EMPTY);
}

#[test]
fn what_will_not_be_rigged_is_named() {
    let mut layers = doll();
    layers.layers.retain(|layer| !["eyewhite", "irides"].contains(&&*layer.name));
    let spot = |name| layer(name, &[([115, 72, 5, 5], HAIR)]);
    layers.layers.extend([spot("eye"), spot("$ik_0"), Layer { hidden: true, ..spot("winter hat") }]);
    let made = parts(layers, None).unwrap();
    let found: Vec<_> = made.warnings.iter().filter(|warning| warning.code == code::NOT_RIGGED).collect();
    assert_eq!(found.len(), 3);
    for (warning, named) in found.iter().zip(["$ik_0", "winter hat", "only one eye"]) {
        assert!(warning.found.contains(named), "{warning}");
    }
}
