//! Whether the brows can be seen.

use std::collections::BTreeSet;

use tronie_look::{Class, Pass};
use tronie_motion::Side;
use tronie_motion::face::Feature;
use tronie_report::{Check, Problem, Result};

use super::plate::{PLAIN_LEVELS, Stage, luma, painted};
use super::{Place, Placed, failures_or_worst, measure_each, skip};
use crate::{Figure, Shot, code};

/// At rest, lowest, most slanted and highest.
const POSES: [&str; 4] = ["neutral", "angry", "sad", "surprised"];
/// The smallest tile in which brows have not yet gained weight for being small.
const TILE_PX: u32 = 320;
/// With less than half of its length to go by, a brow's slant cannot be told.
const LEAST_SHOWN: f32 = 0.5;

pub(super) fn check(figure: &Figure) -> Result<Vec<Placed>> {
    if !figure.face.has(Feature::Brows) {
        return skip(code::BROWS_VISIBLE, "no brows were found");
    }
    let judge = |name: &&str| {
        let [left, right] = shown(figure, name)?;
        let found = format!("{:.0}% of the left brow's length and {:.0}% of the right's", left * 100.0, right * 100.0);
        let required =
            format!("{:.0}% of each at least {PLAIN_LEVELS} levels from what is round it", LEAST_SHOWN * 100.0);
        let fix = format!(
            "under [look.brows] set show = \"through\" or \"over\", or raise strength; add brow_weight to {name}, \
             or change its brow_up to clear what covers the brow"
        );
        let least = left.min(right);
        let problem = Problem::new(code::BROWS_VISIBLE, name, found, required, fix);
        Ok((-least, Place::face([*name]).on("brow").of(Check::judged(least >= LEAST_SHOWN, problem))))
    };
    measure_each(&POSES, judge).map(failures_or_worst)
}

/// The part of each brow's length along which the painted tile is plainly different without it.
fn shown(figure: &Figure, name: &str) -> Result<[f32; 2]> {
    let (expression, shot) = (figure.expression(name)?, painted(TILE_PX, 0.0));
    let alone = Stage::new(figure, &expression, &Shot { pass: Pass::Class, ..shot });
    let alone = alone.only(|class| class == Class::Brow).draw()?;
    let stage = Stage::new(figure, &expression, &shot);
    let (without, with) = (stage.clone().only(|class| class != Class::Brow).draw()?, stage.draw()?);
    let differs = |x, y| luma(with.picture.pixel(x, y)).abs_diff(luma(without.picture.pixel(x, y))) >= PLAIN_LEVELS;
    // On dark hair it is the light edge, just above and below, that stands out.
    let stands_out = |x, y: u32| (y.saturating_sub(1)..(y + 2).min(TILE_PX)).any(|y| differs(x, y));
    Ok(Side::BOTH.map(|side| {
        let brow: Vec<_> = alone.places(&[Class::Brow]).filter(|(x, _)| alone.side_of(*x) == side).collect();
        let columns = |counted: &dyn Fn(u32, u32) -> bool| {
            brow.iter().filter(|(x, y)| counted(*x, *y)).map(|(x, _)| x).collect::<BTreeSet<_>>().len() as f32
        };
        columns(&stands_out) / columns(&|_, _| true).max(1.0)
    }))
}
