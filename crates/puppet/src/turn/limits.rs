//! How far a head is proposed to turn.

use glam::Vec2;
use tronie_report::Problem;

use crate::spec::TurnSpec;
use crate::{Puppet, code};

/// The yaw and the pitch for most layers, and for those that cannot bear so much.
pub(crate) const USUAL_DEG: Vec2 = Vec2::new(30.0, 15.0);
const MODEST_DEG: Vec2 = Vec2::new(20.0, 10.0);

impl Puppet {
    /// The most yaw and pitch that its layers propose, in degrees, whatever its file says. None if it has no face.
    pub fn proposed_turn_deg(&self) -> Option<[f32; 2]> {
        let has_face = self.assembly.parts.iter().any(|part| part.shown && part.role == tronie_parts::Role::Face);
        has_face.then(|| self.modest_turn(&TurnSpec::default()).unwrap_or(USUAL_DEG).into())
    }

    /// Less of the limits that `spec` leaves open, if the usual ones open a gap and those do not.
    pub(crate) fn modest_turn(&self, spec: &TurnSpec) -> Option<Vec2> {
        let [usual, modest] = [USUAL_DEG, MODEST_DEG].map(|others| spec.limits_or(others));
        (usual != modest && self.turn_leaves_a_gap(usual) && !self.turn_leaves_a_gap(modest)).then_some(modest)
    }

    /// What is said of a puppet that is given a modest turn.
    pub(crate) fn modest_turn_warning(Vec2 { x: yaw, y: pitch }: Vec2) -> Problem {
        let (found, required) = ("layers that leave a gap in a whole turn of the head", "art behind all that slides");
        let fix = format!("it turns by {yaw}° and {pitch}° instead; paint on behind the hair for more");
        Problem::new(code::NOT_CARRIED, "turn", found, required, fix)
    }
}
