//! What a character file can change.

use tronie_parts::{Assembly, Bars, Cut, Edits, Patch, Role, assemble, code};
use tronie_report::{Result, Status};

use crate::doll::*;

const BUTTON: [[f32; 2]; 4] = [[90.0, 170.0], [110.0, 170.0], [110.0, 190.0], [90.0, 190.0]];

fn edited(edits: Edits) -> Result<Assembly> {
    assemble(&inputs(doll(), Some(painting(&doll()))), &edits)
}

fn cut(from: &str, polygon: &[[f32; 2]]) -> Cut {
    Cut { from: from.into(), name: "button".into(), polygon: polygon.into(), role: None, overlap: None, beneath: None }
}

#[test]
fn an_order_against_the_painting_is_obeyed_and_fails_its_check() {
    let made = edited(Edits { order: vec!["Top Wear".into(), "handwear".into()], ..Edits::default() }).unwrap();
    assert!(place(&made, "topwear") < place(&made, "handwear-r"));
    assert_eq!(made.checks(&Bars::default())[0].status, Status::Fail);
}

#[test]
fn a_part_left_out_leaves_no_copy_and_no_hole() {
    let made = edited(Edits { leave_out: vec!["front hair".into()], ..Edits::default() }).unwrap();
    assert!(made.part("front hair").is_none() && gap(pixel(&made, "face", 100, 45), SKIN) < 4);
    assert!(made.checks(&Bars::default()).iter().all(|check| check.status == Status::Pass));
}

#[test]
fn a_cut_takes_its_art_and_leaves_an_overlap_at_any_scale() {
    let made = edited(Edits { scale: Some(2.0), cuts: vec![cut("topwear", &BUTTON)], ..Edits::default() }).unwrap();
    assert_eq!((made.width, made.part("button").unwrap().rides), (400, Some(place(&made, "topwear"))));
    let alphas = [("button", 200), ("topwear", 200), ("topwear", 183)].map(|(name, x)| pixel(&made, name, x, 360)[3]);
    assert_eq!(alphas, [255, 0, 255]);
}

#[test]
fn a_patch_a_role_and_a_seam_are_followed() {
    let patches = vec![Patch { part: "brooch".into(), polygon: BUTTON.into(), role: Some(Role::Neckwear) }];
    let (roles, seams) = ([("legwear".into(), Role::Tail)].into(), [("topwear".into(), vec![[80.0, 0.0]])].into());
    let made = edited(Edits { patches, roles, seams, ..Edits::default() }).unwrap();
    assert!(gap(pixel(&made, "brooch", 100, 180), [250, 240, 120]) < 4);
    assert_eq!(made.part("legwear").unwrap().role, Role::Tail);
    assert_eq!(made.part("topwear-l").unwrap().art.left, 80);
}

#[test]
fn every_edit_that_means_nothing_is_refused() {
    let cuts = vec![cut("face", &BUTTON)];
    let refusal = edited(Edits { order: vec!["fase".into()], leave_out: vec!["hat".into()], cuts, ..Edits::default() })
        .unwrap_err();
    assert_eq!(refusal.problems.iter().map(|problem| problem.code).collect::<Vec<_>>(), [code::PART_EDIT; 3]);
    assert!(refusal.problems[1].fix.contains("`face`"));
    let refusal =
        edited(Edits { scale: Some(f32::NAN), cuts: vec![cut("face", &[])], ..Edits::default() }).unwrap_err();
    assert_eq!(refusal.problems.iter().map(|problem| problem.code).collect::<Vec<_>>(), [code::CHARACTER_VALUE; 2]);
}
