//! Checks of how a figure moves. Lengths are those of an adult's legs, so one limit serves a figure of any size.

mod clips;
mod springs;
mod strays;

use tronie_motion::Travel;
use tronie_report::{Check, Result};

use super::{Gate, Placed, failures_or_worst, measure_each};
use crate::{Figure, code};

/// From hip joint to ankle.
const ADULT_LEG_M: f32 = 0.82;
/// Clips past this many of the model's own are left out, unless the character file names them.
const MOST_OWN_CLIPS: usize = 64;

/// An adult's millimetre on this figure, in metres.
fn millimetre(figure: &Figure) -> Result<f32> {
    Ok(figure.rigging()?.body.as_ref().map_or(figure.scale(), |body| body.leg_m() / ADULT_LEG_M) * 1e-3)
}

pub(super) fn check(figure: &Figure, gate: Gate<'_>) -> Result<Vec<Placed>> {
    let mm = millimetre(figure)?;
    let later: std::collections::HashSet<_> = figure.base.animations.names().iter().skip(MOST_OWN_CLIPS).collect();
    let mut names = figure.clip_names();
    names.retain(|name| !later.contains(&(*name).to_owned()) || figure.repertoire.names(name));
    let measured = measure_each(&names, |name| {
        gate().and_then(|()| Ok(clips::measure(figure.perform(Some(name), Travel::InPlace)?, mm)))
    })?;

    let mut checks = Vec::new();
    let rules = [
        (code::CLIP_MOVES, "it has no clip that is longer than a pose"),
        (code::FEET_SLIDE, "it has no clip in which feet touch the ground"),
        (code::FEET_SINK, "it has no clip, or no feet"),
        (code::LOOP_CLOSES, "it has no clip that loops"),
    ];
    for (rule, (code, why)) in rules.into_iter().enumerate() {
        let found = failures_or_worst(measured.iter().filter_map(|clip| clip[rule].clone()).collect());
        let fix = "give it a humanoid skeleton, or name a clip for its own rig under [clips]";
        checks.extend(if found.is_empty() { vec![Check::skipped(code, why, fix).into()] } else { found });
    }
    checks.extend(springs::check(figure, mm)?);
    checks.extend(strays::check(figure, mm)?);
    Ok(checks)
}
