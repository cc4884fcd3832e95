//! A camera's angles as a turn of a puppet's head.

use tronie_figure::Shot;
use tronie_report::Problem;

use crate::{Character, code};

/// A face that is seen from its left and from above looks as one does that has turned to its right and down. A puppet
/// has no back, so from behind the turn comes round to the front again.
pub(super) fn turn_deg(shot: &Shot) -> [f32; 2] {
    let yaw = (shot.yaw_deg + 90.0).rem_euclid(360.0);
    [(yaw - 180.0).abs() - 90.0, -shot.pitch_deg.unwrap_or(0.0)]
}

impl Character {
    /// A warning if it is a puppet, and any of some shots asks more of its head than it can do.
    pub(crate) fn unturned(&self, shots: impl IntoIterator<Item = Shot>) -> Option<Problem> {
        let [yaw, pitch] = self.puppet().ok()?.turn_limits_deg();
        let angles = |shot: Shot| [(shot.yaw_deg + 180.0).rem_euclid(360.0) - 180.0, shot.pitch_deg.unwrap_or(0.0)];
        let is_beyond = |[round, up]: &[f32; 2]| round.abs() > yaw + 1e-3 || up.abs() > pitch + 1e-3;
        let [round, up] = shots.into_iter().map(angles).find(is_beyond)?;
        Some(Problem::new(
            code::NOT_CARRIED,
            &self.place,
            format!("a yaw of {round:.0}° and a pitch of {up:.0}°, so its head is held at the end of its turn"),
            format!("at most {yaw}° of yaw and {pitch}° of pitch"),
            "ask for less, or raise `turn.yaw` or `turn.pitch`; a puppet with no face layer does not turn",
        ))
    }
}
