//! Layers from a model, with their painting.

use tronie_layers::Layer;
use tronie_parts::{Art, Assembly, Bars, Blend, Document, Edits, Inputs, Rect, Source, Spoiling, assemble, code};
use tronie_raster::Picture;
use tronie_report::Status;

use crate::doll::*;

fn spoiled(truth: &Document, seed: u64) -> Document {
    Spoiling { seed, side: 256, drift: 18.0 }.spoil(truth)
}

fn statuses(assembly: &Assembly, bars: Bars) -> Vec<Status> {
    assembly.checks(&bars).iter().map(|check| check.status).collect()
}

#[test]
fn spoiled_layers_come_back_in_order_like_their_painting_and_without_ghosts() {
    for seed in 0..3 {
        let made = parts(spoiled(&doll(), seed), Some(painting(&doll()))).unwrap();
        let (raw, rest) = (made.report.raw.unwrap().mean_error, made.report.rest.unwrap().mean_error);
        assert!(raw > 8.0 && rest < 1.0, "{seed}: {raw} to {rest}");
        assert_eq!(statuses(&made, Bars::default()), [Status::Pass; 2]);
        assert!(["handwear-r", "topwear", "front hair"].map(|name| place(&made, name)).is_sorted(), "{seed}");
        // The lock lies over the cheek and the shirt, and neither may keep its blue or its ink.
        for (name, color, rect) in
            [("face", SKIN, Rect::at(76, 80, 8, 8)), ("topwear", SHIRT, Rect::at(76, 120, 8, 12))]
        {
            let worst = rect
                .rows()
                .flat_map(|y| rect.columns().map(move |x| (x, y)))
                .map(|(x, y)| gap(pixel(&made, name, x, y), color))
                .max();
            assert!(worst < Some(30), "{seed}: {name} is off by {worst:?}");
        }
    }
}

#[test]
fn the_parts_are_the_same_on_any_number_of_threads() {
    let [one, three] = [1, 3].map(|threads| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        let made = pool.install(|| parts(spoiled(&doll(), 1), Some(painting(&doll())))).unwrap();
        made.parts.into_iter().map(|part| part.art).collect::<Vec<_>>()
    });
    assert_eq!(one, three);
}

#[test]
fn layers_are_found_anywhere_on_a_larger_painting() {
    let mut wide = Art::filled(Rect::at(-170, -40, 480, 400), [255; 4]);
    wide.lay(&painting(&doll()).into(), Blend::Normal, 1.0);
    let made = parts(spoiled(&doll(), 2), Some(wide.picture)).unwrap();
    let [x, y] = made.to_canvas.apply([270.0, 200.0]);
    assert!((made.to_canvas.scale - 0.8).abs() < 0.01 && (x - 128.0).hypot(y - 128.0) < 0.7, "{:?}", made.to_canvas);
}

#[test]
fn another_painting_is_refused() {
    let mut upside_down = painting(&doll());
    upside_down.pixels.reverse();
    let noise = Picture::from_fn(90, 90, |x, y| [(x * 97 + y * y) as u8, (x * y) as u8, (y * 53) as u8, 255]);
    for other in [upside_down, noise, Picture::filled(200, 320, [255; 4]), Picture::filled(1, 1, [0; 4])] {
        assert_eq!(parts(doll(), Some(other)).unwrap_err().problems[0].code, code::PAINTING_MISMATCH);
    }
}

#[test]
fn a_desk_before_the_body_is_split_from_the_chair_behind_it() {
    let (chair, desk) = (([100, 170, 70, 30], [110, 70, 30]), ([100, 212, 80, 20], [40, 130, 130]));
    let (mut truth, mut layers) = (doll(), doll());
    truth.layers.insert(0, layer("chair", &[chair]));
    truth.layers.push(layer("desk", &[desk]));
    layers.layers.push(layer("objects", &[chair, desk]));
    let made = parts(layers, Some(painting(&truth))).unwrap();
    let [back, body, front] = ["objects", "topwear", "objects front"].map(|name| place(&made, name));
    assert!(back < body && body < front && made.parts[front].piece_of == Some(back));
    assert!(gap(pixel(&made, "topwear", 100, 205), SHIRT) < 8, "the shirt is whole under the desk");
}

#[test]
fn a_lost_tip_goes_back_to_its_lock_and_not_onto_the_shirt() {
    let (mut truth, lock) = (doll(), ([115, 110, 7, 45], HAIR));
    art_of(&mut truth, "front hair")
        .clone_from(art_of(&mut canvas(vec![layer("a", &[([100, 38, 38, 20], HAIR), lock])]), "a"));
    let mut layers = truth.clone();
    art_of(&mut layers, "front hair").fade(|_, y| if y > 138 { 0 } else { 255 });
    art_of(&mut layers, "legwear").fade(|_, y| if y > 290 { 0 } else { 255 });
    let made = parts(layers, Some(painting(&truth))).unwrap();
    assert!(gap(pixel(&made, "front hair", 115, 146), HAIR) < 8 && gap(pixel(&made, "topwear", 115, 146), SHIRT) < 8);
    assert_eq!(pixel(&made, "legwear-l", 118, 300)[3], 255);
    assert!(made.report.recovered > 400);
}

#[test]
fn a_lost_layer_is_recovered_with_a_warning() {
    let mut truth = doll();
    truth.layers.push(layer("ball", &[([172, 280, 24, 24], [40, 130, 130])]));
    let made = parts(doll(), Some(painting(&truth))).unwrap();
    assert!(gap(pixel(&made, "recovered", 172, 280), [40, 130, 130]) < 4);
    assert_eq!(made.warnings[0].code, code::PAINTING_MISMATCH);
}

#[test]
fn a_whole_missing_garment_is_a_hole_that_fails() {
    let mut layers = doll();
    layers.layers.retain(|layer| layer.name != "topwear");
    let made = parts(layers, Some(painting(&doll()))).unwrap();
    assert_eq!(statuses(&made, Bars::default())[1], Status::Fail);
    assert!(
        made.report.holes[0].rect.contains(100, 160)
            && made.report.holes[0].neighbours.contains(&"legwear-l".to_owned())
    );
    assert_eq!(statuses(&made, Bars { hole: 9000, ..Bars::default() })[1], Status::Pass);
    assert_eq!(statuses(&parts(doll(), None).unwrap(), Bars::default()), [Status::Skip; 2]);
}

#[test]
fn a_head_run_is_placed_and_its_hair_goes_on_beyond_the_crop() {
    let crop = Rect::at(45, 5, 110, 110);
    let doubled = |layer: &Layer| {
        let art = layer.flattened(crop);
        Layer::new(
            &layer.name,
            Picture::from_fn(220, 220, |x, y| art.at(crop.left + x as i32 / 2, crop.top + y as i32 / 2)).into(),
        )
    };
    let head = Document {
        width: 220,
        height: 220,
        layers: doll().layers.iter().map(doubled).collect(),
        ..Document::default()
    };
    let mut full = doll();
    full.layers.retain(|layer| layer.name != "irides");
    let with_head = |head| Inputs { head: Some(Source::Memory(head)), ..inputs(full.clone(), Some(painting(&doll()))) };
    let made = assemble(&with_head(head), &Edits::default()).unwrap();
    let found = made.report.head_crop.unwrap();
    assert_eq!((found.meet(crop.grown(-1)), found.meet(crop.grown(2))), (crop.grown(-1), found));
    assert!(
        gap(pixel(&made, "irides-r", 85, 72), [30, 160, 90]) < 20 && gap(pixel(&made, "front hair", 72, 125), HAIR) < 8
    );

    let stranger = canvas(vec![layer("face", &[([100, 100, 60, 20], [0, 255, 0])])]);
    assert_eq!(assemble(&with_head(stranger), &Edits::default()).unwrap_err().problems[0].code, code::HEAD_MISMATCH);
}

#[test]
fn a_mirrored_painting_is_named_as_that() {
    let mut mirrored = painting(&doll());
    mirrored.pixels.chunks_mut(200).for_each(<[_]>::reverse);
    let refusal = parts(spoiled(&doll(), 0), Some(mirrored)).unwrap_err();
    assert_eq!(refusal.problems[0].code, code::PAINTING_MISMATCH);
    assert!(refusal.problems[0].found.contains("mirror"), "{refusal}");
}

#[test]
fn the_shadow_of_a_fringe_goes_with_it_and_leaves_bare_skin() {
    let mut truth = doll();
    let mut shadow = oval([100, 42, 30, 19], [200, 150, 130]);
    shadow.picture.pixels.iter_mut().for_each(|pixel| *pixel = [200, 150, 130, pixel[3]]);
    art_of(&mut truth, "face").tint(&shadow, Blend::Normal, 1.0);
    let made = parts(spoiled(&truth, 1), Some(painting(&truth))).unwrap();
    assert!([50, 59].iter().all(|&y| gap(pixel(&made, "face", 100, y), SKIN) < 12));
    assert!((30..220).contains(&pixel(&made, "front hair", 100, 59)[3]));
    assert!(gap(made.rest().pixel(100, 59), [200, 150, 130]) < 8);
}
