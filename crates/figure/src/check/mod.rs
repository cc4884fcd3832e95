//! Checks of a face and a body, for callers who cannot see it.
//!
//! Each measures the scenes that `draw` is given, with the character's own recipes. Lengths and areas are those of an
//! adult's head, so that one limit serves a figure of any size.

mod body;
mod brows;
mod eyes;
mod folds;
mod gear;
mod lacks;
mod motion;
mod mouth;
mod neutral;
mod outfit;
mod pairs;
mod place;
mod plate;
mod remedy;
#[cfg(test)]
mod tests;
mod vowels;

use rayon::prelude::*;
use tronie_report::{Check, Code, Refusal, Result, Status};

pub use self::place::{Place, Placed, Spot};
use crate::{Expression, Figure};

/// Is called between measurements. It may keep them waiting, and its error ends them.
pub type Gate<'a> = &'a (dyn Fn() -> Result<()> + Sync);

/// The remedy for a feature that was not found.
const CLASS_IT: &str = "if the model has them, give their surfaces the right class under [surfaces]";

impl Figure {
    /// Measures whether the face reads, and whether any expression breaks it.
    ///
    /// # Errors
    /// If one of its own expressions cannot be made, or a texture in view cannot be decoded.
    pub fn check(&self) -> Result<Vec<Check>> {
        Ok(self.check_placed(&|| Ok(()))?.into_iter().map(|placed| placed.check).collect())
    }

    /// The same checks, each with its place.
    ///
    /// # Errors
    /// The same, and any of the gate's.
    pub fn check_placed(&self, gate: Gate<'_>) -> Result<Vec<Placed>> {
        // Textures are decoded on all threads first, so that no check waits for another's.
        for yaw_deg in pairs::YAWS_DEG {
            self.prepare(&plate::painted(pairs::TILE_PX, yaw_deg))?;
        }
        let checks = [
            lacks::check,
            neutral::check,
            brows::check,
            eyes::check_shut,
            eyes::check_wink,
            mouth::check,
            folds::check,
            vowels::check,
            pairs::check,
            body::check_proportions,
            body::check_feet,
            body::check_seams,
            body::check_hair,
        ];
        // These play every clip, which takes long enough to need the gate inside.
        let played = [outfit::check, gear::check, motion::check];
        let (still, played) = rayon::join(
            || measure_each(&checks, |check| gate().and_then(|()| check(self))),
            || measure_each(&played, |check| check(self, gate)),
        );
        Ok([still?, played?].concat().concat())
    }

    /// Every expression that it has a name for.
    fn named_expressions(&self) -> Result<Vec<(&str, Expression)>> {
        Refusal::gather(self.expression_names().into_iter().map(|name| Ok((name, self.expression(name)?))))
    }
}

/// Measures things on all threads, and keeps their order.
fn measure_each<T: Sync, R: Send>(things: &[T], measure: impl Fn(&T) -> Result<R> + Send + Sync) -> Result<Vec<R>> {
    things.par_iter().map(measure).collect::<Vec<_>>().into_iter().collect()
}

/// Of checks that each have a figure of badness, every one that fails, or else the worst, which speaks for them all.
fn failures_or_worst(mut checks: Vec<(f32, Placed)>) -> Vec<Placed> {
    checks.sort_by(|a, b| b.0.total_cmp(&a.0));
    let count = checks.len();
    let (failed, passed): (Vec<_>, Vec<_>) =
        checks.into_iter().map(|(_, placed)| placed).partition(|placed| placed.check.status == Status::Fail);
    if !failed.is_empty() {
        return failed;
    }
    let speak = |mut worst: Placed| {
        worst.check.object += &format!(", the worst of {count}");
        worst
    };
    passed.into_iter().take(1).map(speak).collect()
}

/// The one result of a check that needs a feature which the face lacks.
fn skip(code: Code, why: &str) -> Result<Vec<Placed>> {
    Ok(vec![Check::skipped(code, why, CLASS_IT).into()])
}
