//! The stock figures pass, and each check fails on a face with its fault.

use std::collections::BTreeSet;

use glam::Vec3;
use tronie_formats::Model;
use tronie_look::{Brows, Within};

use super::*;
use crate::FigureSpec;
use crate::base::SurfaceOverride;

fn woman() -> Model {
    tronie_stock::model("woman").unwrap()
}

fn with_recipes(recipes: &[(&str, &str)]) -> Figure {
    let expressions = recipes.iter().map(|(name, recipe)| (name.to_string(), recipe.to_string())).collect();
    Figure::new(woman(), &FigureSpec { expressions, ..FigureSpec::default() }).unwrap()
}

/// The woman, with the vertices of one material moved.
fn with_moved(material: &str, offset: impl Fn(Vec3) -> Vec3) -> Figure {
    let mut model = woman();
    let primitives = model.meshes.iter().flat_map(|mesh| &mesh.primitives);
    let moved: BTreeSet<_> = primitives
        .filter(|primitive| model.materials[primitive.material].name == material)
        .flat_map(|primitive| primitive.triangles.as_flattened().iter().map(|vertex| (primitive.vertices, *vertex)))
        .collect();
    for (buffer, vertex) in moved {
        let position = &mut model.vertices[buffer].positions[vertex as usize];
        *position += offset(*position);
    }
    Figure::new(model, &FigureSpec::default()).unwrap()
}

fn failures(checks: Result<Vec<Placed>>) -> Vec<Check> {
    checks.unwrap().into_iter().map(|placed| placed.check).filter(|check| check.status == Status::Fail).collect()
}

fn objects(checks: &[Check]) -> Vec<&str> {
    checks.iter().map(|check| check.object.as_str()).collect()
}

/// The numbers in what was found.
fn figures(check: &Check) -> Vec<f32> {
    check.found.split([' ', ',', '%']).filter_map(|word| word.parse().ok()).collect()
}

#[test]
fn the_stock_figures_pass_every_check() {
    for name in tronie_stock::NAMES {
        let checks = Figure::new(tronie_stock::model(name).unwrap(), &FigureSpec::default()).unwrap().check().unwrap();
        let others: Vec<_> = checks.iter().filter(|check| check.status != Status::Pass).collect();
        assert!(others.is_empty(), "{name}: {others:#?}");
        assert!(checks.iter().map(|check| check.code.name()).collect::<BTreeSet<_>>().len() >= 18);
    }
}

#[test]
fn brows_under_bangs_or_too_faint_through_them_fail() {
    for (show, strength) in [(Brows::Under, 0.8), (Brows::Through, 0.05)] {
        let mut spec = FigureSpec::default();
        (spec.look.brows.show, spec.look.brows.strength.0) = (show, strength);
        let failed = failures(brows::check(&Figure::new(woman(), &spec).unwrap()));
        assert!(objects(&failed).contains(&"surprised") && failed[0].fix.contains("[look.brows]"), "{failed:#?}");
    }
}

#[test]
fn a_joy_that_does_not_shut_the_eyes_fails_until_it_blinks() {
    let failed = failures(eyes::check_shut(&with_recipes(&[("joy", "blink_smile:0.85")])));
    assert_eq!(objects(&failed), ["joy"]);
}

#[test]
fn irises_that_float_before_the_lids_fail_every_blink() {
    let failed = failures(eyes::check_shut(&with_moved("EyeIris", |_| Vec3::Z * 0.008)));
    assert_eq!(objects(&failed), ["blink", "joy", "joy; blink"]);
}

#[test]
fn a_wink_of_either_eye_passes_and_one_of_both_or_neither_fails() {
    for (recipe, fails) in
        [("blink_L", 0), ("Fcl_EYE_Joy_R", 0), ("blink", 1), ("blink_R:0.7", 1), ("blink_R; blink_L:0.6", 1)]
    {
        assert_eq!(failures(eyes::check_wink(&with_recipes(&[("wink", recipe)]))).len(), fails, "{recipe}");
    }
}

#[test]
fn teeth_before_the_lips_fail_from_the_front_and_from_the_side() {
    let failed = failures(mouth::check(&with_moved("Mouth", |_| Vec3::Z * 0.012)));
    for name in ["neutral", "lip_A"] {
        let check = failed.iter().find(|check| check.object == name).unwrap();
        assert!(figures(check).iter().all(|area| *area > 5.0), "{check:#?}");
    }
}

#[test]
fn teeth_that_leave_by_the_throat_fail_from_the_side() {
    let failed = failures(mouth::check(&with_moved("Mouth", |_| Vec3::new(0.0, -0.016, -0.012))));
    assert!(failed.iter().any(|check| figures(check)[1] > 5.0), "{failed:#?}");
}

#[test]
fn a_mouth_pushed_over_the_skin_above_it_folds() {
    let failed = failures(folds::check(&with_recipes(&[("sneer", "Fcl_MTH_Up:4; Fcl_MTH_Up:4")])));
    assert_eq!(objects(&failed), ["sneer"]);
    assert!(failed[0].fix.contains("mouth_corner"));
}

#[test]
fn lids_pushed_past_each_other_fold() {
    let failed = failures(folds::check(&with_recipes(&[("stare", "Fcl_EYE_Close:-4")])));
    assert!(objects(&failed) == ["stare"] && failed[0].fix.contains("lid_up"), "{failed:#?}");
}

#[test]
fn vowels_out_of_order_fail_in_the_measure_that_is_wrong() {
    let fixes = |name, recipe| -> Vec<_> {
        failures(vowels::check(&with_recipes(&[(name, recipe)]))).into_iter().map(|check| check.fix).collect()
    };
    assert_eq!(fixes("lip_I", "lip_I; mouth_open:0.5"), ["raise mouth_open in lip_E or lower it in lip_I"]);
    assert_eq!(fixes("lip_U", "lip_U; mouth_wide"), ["raise mouth_wide in lip_O or lower it in lip_U"]);
}

#[test]
fn expressions_that_differ_by_blush_or_a_twitch_fail_in_every_view() {
    let figure = with_recipes(&[("smug", "smile; blush; tears; mouth_left:0.1"), ("lip_E", "lip_I")]);
    let failed = failures(pairs::check(&figure));
    assert_eq!(failed.len(), 6, "{failed:#?}");
    for [feelings, vowels] in failed.as_chunks().0 {
        assert!(feelings.fix.ends_with("smile and smug") && vowels.fix.ends_with("lip_I and lip_E"));
    }
}

#[test]
fn a_neutral_that_moves_or_is_coloured_fails() {
    let found = |recipe| figures(&failures(neutral::check(&with_recipes(&[("neutral", recipe)])))[0]);
    let (raised, blushing) = (found("brow_up:0.2"), found("blush"));
    assert!(raised[0] > 1.0 && blushing[0] == 0.0 && blushing[1] > 50.0, "{raised:?} {blushing:?}");
}

#[test]
fn a_misspelt_term_fails_with_the_nearest_control() {
    let failed = failures(lacks::check(&with_recipes(&[("grin", "mouth_cornr; blush")])));
    assert_eq!((objects(&failed), &failed[0].fix[..]), (vec!["grin"], "did you mean mouth_corner?"));
}

#[test]
fn a_face_without_brows_is_told_so_and_their_check_is_skipped() {
    let hidden = SurfaceOverride { hidden: Some(true), ..SurfaceOverride::default() };
    let spec = FigureSpec { surfaces: [("Brow".to_owned(), hidden)].into(), ..FigureSpec::default() };
    let figure = Figure::new(woman(), &spec).unwrap();
    let failed = failures(lacks::check(&figure));
    assert_eq!(objects(&failed), ["brows", "expressions"]);
    assert!(failed[0].found.contains("brow_slant") && failed[1].found.contains("angry"));
    assert_eq!(brows::check(&figure).unwrap()[0].check.status, Status::Skip);
}

#[test]
fn a_body_that_is_not_the_size_asked_fails() {
    let mut spec = FigureSpec::default();
    (spec.body.height, spec.body.heads) = (Some(Within(1.9)), Some(Within(8.0)));
    let mut figure = Figure::new(woman(), &spec).unwrap();
    assert!(body::check_proportions(&figure).unwrap().iter().map(|placed| placed.check.status).eq([Status::Pass; 2]));
    let soles = figure.base.vertices.positions.iter_mut().filter(|position| position.y < 0.001);
    soles.for_each(|position| position.y -= 0.03);
    assert_eq!(objects(&failures(body::check_proportions(&figure))), ["body.height", "body.heads"]);
}

#[test]
fn a_sole_under_the_ground_fails() {
    let figure = with_moved("Cloth", |position| Vec3::NEG_Y * if position.x > 0.0 { 0.03 } else { 0.0 });
    assert_eq!(objects(&failures(body::check_feet(&figure))), ["leftFoot"]);
}

#[test]
fn a_neck_that_does_not_turn_with_the_head_opens_its_seam() {
    let mut figure = with_recipes(&[]);
    let skin: Vec<_> = figure.base.vertices_of(|class| class == tronie_look::Class::Body).collect();
    skin.into_iter().for_each(|vertex| figure.base.vertices.joints[vertex] = [0; 4]);
    assert_eq!(objects(&failures(body::check_seams(&figure))), ["a turn of the head"]);
}

#[test]
fn hair_made_for_a_smaller_head_fails() {
    let figure = with_moved("Hair", |position| (Vec3::Y * 1.56 - position) * 0.22);
    assert_eq!(objects(&failures(body::check_hair(&figure))), ["hair"]);
}
