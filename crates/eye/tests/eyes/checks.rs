use tronie_eye::{Identity, LidType};
use tronie_report::{Check, Status};

use crate::eye;

fn failures(checks: &[Check]) -> Vec<&str> {
    checks.iter().filter(|check| check.status == Status::Fail).map(|check| check.code.name()).collect()
}

#[test]
fn the_stock_eye_has_its_measured_opening_and_passes_every_check() {
    let checks = eye("").check().unwrap();
    assert!(checks.iter().all(|check| check.status == Status::Pass), "{checks:#?}");
    let numbers = |index: usize| -> Vec<f32> {
        checks[index].found.split([' ', ',']).filter_map(|word| word.parse().ok()).collect()
    };
    for (found, meant) in numbers(0).iter().chain(&numbers(1)).zip([25.8, 10.6, 14.0, 0.9, 1.7, 4.2]) {
        assert!((found - meant).abs() < 0.1, "{found} for {meant}");
    }
}

#[test]
fn a_seed_whose_lids_peak_in_different_places_still_has_its_opening() {
    assert_eq!(failures(&eye("seed = 102").check().unwrap()), [""; 0]);
}

#[test]
fn a_stare_under_a_brow_that_sits_on_the_lid_fails_its_checks() {
    let text = "lid = 'deep-set'\nopening.up_mm = 7\nfold.hood = 1\nfold.height_mm = 1\nbrow.height_mm = 6\nlashes.curl = 1\nskin.monk = 10";
    let checks = eye(text).check().unwrap();
    for code in ["eye-iris-cover", "eye-lashes-clear"] {
        assert!(failures(&checks).contains(&code), "{code}: {checks:#?}");
    }
}

#[test]
fn no_lashes_is_a_skip_and_not_a_pass() {
    let checks = eye("lashes.density = 0").check().unwrap();
    let skipped: Vec<_> =
        checks.iter().filter(|check| check.status == Status::Skip).map(|check| check.code.name()).collect();
    assert_eq!(skipped, ["eye-lashes-clear"]);
}

#[test]
fn seeds_give_people_of_every_tone_and_lid_and_keys_are_laid_over_them() {
    let people: Vec<_> = (0..200).map(Identity::random).collect();
    assert!((1..10).all(|tone| people.iter().any(|person| person.skin.monk as u32 == tone)));
    assert!(LidType::ALL.iter().all(|lid| people.iter().any(|person| person.lid == *lid)));
    let person = *eye("seed = 7\nlid = 'mono'\niris.crypts = 1").identity();
    assert_eq!((person.opening, person.fold.depth, person.iris.crypts), (people[7].opening, 0.0, 1.0));
}
