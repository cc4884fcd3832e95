//! Whether eyes shut, and whether one can shut alone.

use tronie_look::Class;
use tronie_motion::Side;
use tronie_report::{Check, Problem, Result};

use super::plate::{Stage, classed, side_name};
use super::remedy::tried;
use super::{Place, Placed, measure_each, skip};
use crate::{Expression, Figure, code};

const EYEBALL: [Class; 3] = [Class::Iris, Class::White, Class::Highlight];
/// Each recipe that shuts both eyes, the controls that shut them in it, and the advice if no added term mends it.
const SHUTTERS: [(&str, &str, &str); 3] = [
    (
        "blink",
        "blink_L; blink_R",
        "hide under [surfaces] any card that floats before the lids, or ease the eye keys of [face]",
    ),
    ("joy", "blink_smile", "mend blink if it fails too; else shut joy's eyes with blink_smile alone"),
    (
        "joy; blink",
        "blink_smile",
        "shut joy's eyes with blink_smile, which makes room for a blink, and not with the model's shapes",
    ),
];
/// A speck of white on dark lashes is seen from about ten pixels of a 480 px tile.
const MOST_LEAK_MM2: f32 = 2.0;
/// An eye that shows less of itself than this looks half shut.
const LEAST_OPEN: f32 = 0.6;

/// The area of eyeball in each half of the picture, which from the front is each eye.
fn seen_mm2(figure: &Figure, expression: &Expression, yaw_deg: f32) -> Result<[f32; 2]> {
    let plate = Stage::bare(figure, expression, &classed(yaw_deg)).draw()?;
    Ok(Side::BOTH.map(|side| plate.area_mm2(plate.places(&EYEBALL).filter(|(x, _)| plate.side_of(*x) == side).count())))
}

/// The area of each eye at rest, if there are two to measure.
fn open_mm2(figure: &Figure) -> Result<Option<[f32; 2]>> {
    let open = figure.face.eyes.as_ref().map(|_| seen_mm2(figure, &Expression::default(), 0.0)).transpose()?;
    Ok(open.filter(|areas| areas.iter().all(|area| *area > MOST_LEAK_MM2)))
}

const NO_EYES: &str = "no pair of open eyes with an iris or a white was found";

/// What may shut an eye: its lid, an iris that shrinks in behind the lashes, or both.
fn additions(lid: &str, iris: &str) -> [String; 3] {
    [lid.to_owned(), format!("{iris}:-1"), format!("{lid}; {iris}:-1")]
}

/// Whether both eyes are shut, with the areas of the left and the right, and of both at 30°.
fn leaks_mm2(figure: &Figure, expression: &Expression) -> Result<(bool, [f32; 3])> {
    let [left, right] = seen_mm2(figure, expression, 0.0)?;
    let turned: f32 = seen_mm2(figure, expression, 30.0)?.iter().sum();
    Ok((left.max(right).max(turned / 2.0) <= MOST_LEAK_MM2, [left, right, turned]))
}

pub(super) fn check_shut(figure: &Figure) -> Result<Vec<Placed>> {
    let Some(open) = open_mm2(figure)? else { return skip(code::EYES_SHUT, NO_EYES) };
    measure_each(&SHUTTERS, |&(recipe, lid, advice)| {
        let (holds, [left, right, turned]) = leaks_mm2(figure, &figure.expression(recipe)?)?;
        let found = format!(
            "{left:.1} mm² of the left eye, {right:.1} of the right, and {turned:.1} of both at 30°; open, {:.0} each",
            open[0].midpoint(open[1])
        );
        let required = format!("at most {MOST_LEAK_MM2} mm² of iris or white for each eye");
        let shuts = |expression: &Expression| Ok(leaks_mm2(figure, expression)?.0);
        let line = if holds { None } else { tried(figure, recipe, &additions(lid, "iris_size"), shuts)? };
        let fix = line.as_deref().unwrap_or(advice);
        let place = Place::face([recipe]).seen_from(if turned > left + right { 30.0 } else { 0.0 }).on("iris");
        Ok(place.of(Check::judged(holds, Problem::new(code::EYES_SHUT, recipe, found, required, fix))))
    })
}

pub(super) fn check_wink(figure: &Figure) -> Result<Vec<Placed>> {
    let Some(open) = open_mm2(figure)? else { return skip(code::WINK_ONE_EYE, NO_EYES) };
    let seen = seen_mm2(figure, &figure.expression("wink")?, 0.0)?;
    let share = |side: Side| seen[side as usize] / open[side as usize];
    let [shut, other] =
        if share(Side::Left) < share(Side::Right) { [Side::Left, Side::Right] } else { [Side::Right, Side::Left] };
    let (leak_mm2, kept) = (seen[shut as usize], share(other));
    let found = format!(
        "the {} eye shows {leak_mm2:.1} mm², and the {} {:.0}% of its area at rest",
        side_name(shut),
        side_name(other),
        kept * 100.0
    );
    let required =
        format!("at most {MOST_LEAK_MM2} mm² of one eye, and at least {:.0}% of the other", LEAST_OPEN * 100.0);
    let is_wink = |seen: [f32; 2]| {
        seen[shut as usize] <= MOST_LEAK_MM2 && seen[other as usize] / open[other as usize] >= LEAST_OPEN
    };
    let [shut, other] = [shut, other].map(|side| if side == Side::Left { 'L' } else { 'R' });
    let additions = additions(&format!("blink_smile_{shut}"), &format!("iris_size_{shut}"));
    let winks = |expression: &Expression| seen_mm2(figure, expression, 0.0).map(is_wink);
    let line = if is_wink(seen) { None } else { tried(figure, "wink", &additions, winks)? };
    let fix = line.unwrap_or_else(|| {
        format!("in wink set blink_smile_{shut} to 1, leave out any blink of both eyes, and raise lid_up_{other}")
    });
    let problem = Problem::new(code::WINK_ONE_EYE, "wink", found, required, fix);
    Ok(vec![Place::face(["wink"]).on("iris").of(Check::judged(is_wink(seen), problem))])
}
