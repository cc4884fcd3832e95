//! A member's checks, each with the view in which it can be seen.

use std::sync::Arc;

use serde_json::{Value, json};
use tronie_figure::{Gate, Place, Placed, Spot};
use tronie_report::{Check, Result, Status};

use crate::character::Built;
use crate::{Character, Choice, Frame};

/// What the checks of one version found.
#[derive(Default)]
pub(super) struct Verdict {
    pub version: u64,
    pub failing: usize,
    /// As the page lists them.
    pub rows: Arc<Value>,
}

/// Each of an eye's rules is tried in poses of its own, whoever the person is.
fn of_eye(check: Check) -> Placed {
    use tronie_eye::code;
    let expressions: &[&str] = match check.code {
        code::EYE_SHUTS => &["blink"],
        code::EYE_LID_COUPLING => &["gaze_up:1", "neutral", "gaze_up:-1"],
        code::EYE_LASHES_CLEAR => &["surprised", "angry"],
        code::EYE_SKIN_STRETCH => &["surprised", "angry", "joy"],
        _ => &["neutral"],
    };
    Place::face(expressions.iter().copied()).of(check)
}

fn of_puppet((check, place): (Check, Option<tronie_puppet::Place>)) -> Placed {
    let shown = |tronie_puppet::Place { name, point, clip, time_s, expressions, turn_deg }| Place {
        frame: match turn_deg {
            _ if !expressions.is_empty() => Frame::Face,
            Some(_) => Frame::Bust,
            None => Frame::Body,
        },
        expressions,
        moment: clip.map(|clip| (clip, time_s)),
        // The camera goes one way for the head to turn the other.
        turn_deg: turn_deg.map(|angles| angles.map(|deg| 0.0 - deg)),
        spot: point.map(Spot::Point).or(name.map(Spot::Named)),
    };
    Placed { check, place: place.map(shown) }
}

fn placed(character: &Character, gate: Gate<'_>) -> Result<Vec<Placed>> {
    Ok(match &character.built {
        Built::Figure(figure) => figure.check_placed(gate)?,
        Built::Puppet(puppet) => puppet.check_placed(&|| gate().is_ok()).into_iter().map(of_puppet).collect(),
        Built::Eye(eye) => eye.check()?.into_iter().map(of_eye).collect(),
        // Its checks are of its characters alone, as they never stand in it.
        Built::Scene(scene) => scene.check()?.into_iter().map(Placed::from).collect(),
    })
}

fn row(Placed { check, place }: &Placed) -> Value {
    let shown = |Place { frame, expressions, moment, turn_deg, spot }: &Place| {
        let spot = match spot {
            Some(Spot::Named(name)) => json!({ "name": name }),
            Some(Spot::Vertex(vertex)) => json!({ "vertex": vertex }),
            Some(Spot::Point(point)) => json!({ "point": point }),
            None => Value::Null,
        };
        json!({ "frame": frame.name(), "expressions": expressions, "moment": moment, "turn": turn_deg, "spot": spot })
    };
    let mut row = json!(check);
    (row["rule"], row["place"]) = (check.code.rule().into(), place.as_ref().map(shown).into());
    row
}

impl Verdict {
    /// What keeps the checks from being made is a failure too.
    pub fn of(character: &Character, version: u64, gate: Gate<'_>) -> Self {
        let checks = placed(character, gate).unwrap_or_else(|refusal| {
            refusal.problems.into_iter().map(|problem| Check::judged(false, problem).into()).collect()
        });
        let failing = checks.iter().filter(|placed| placed.check.status == Status::Fail).count();
        Self { version, failing, rows: Value::from_iter(checks.iter().map(row)).into() }
    }
}
