//! The weights of all the controls, and the limits that stop them from overshooting.

use std::ops::{Index, IndexMut};

use super::Control;
use crate::Side;

/// The gaze controls are at their ends at these angles, across and up.
pub const GAZE_LIMITS_DEG: [f32; 2] = [30.0, 25.0];

/// A weight for each control on each side.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Controls([[f32; 2]; Control::ALL.len()]);

impl Default for Controls {
    fn default() -> Self {
        Self([[0.0; 2]; Control::ALL.len()])
    }
}

impl Index<(Control, Side)> for Controls {
    type Output = f32;
    fn index(&self, (control, side): (Control, Side)) -> &f32 {
        &self.0[control as usize][side as usize]
    }
}

impl IndexMut<(Control, Side)> for Controls {
    fn index_mut(&mut self, (control, side): (Control, Side)) -> &mut f32 {
        &mut self.0[control as usize][side as usize]
    }
}

/// What a model's own shapes already do to one side of its face, as parts of the most that it can do.
#[derive(Clone, Copy, Debug, Default)]
pub struct Taken {
    /// Of a blink.
    pub closure: f32,
    /// Of the widest opening.
    pub opening: f32,
}

impl Controls {
    /// Adds to one side, or to both.
    pub fn add(&mut self, control: Control, side: Option<Side>, weight: f32) {
        Side::BOTH
            .into_iter()
            .filter(|each| side.is_none_or(|side| side == *each))
            .for_each(|side| self[(control, side)] += weight);
    }

    /// Turns both eyes by these degrees: toward the character's left, and up.
    pub fn look(&mut self, [yaw_deg, pitch_deg]: [f32; 2]) {
        self.add(Control::GazeLeft, None, yaw_deg / GAZE_LIMITS_DEG[0]);
        self.add(Control::GazeUp, None, pitch_deg / GAZE_LIMITS_DEG[1]);
    }

    /// The controls that are not at rest.
    pub fn active(&self) -> impl Iterator<Item = (Control, Side, f32)> {
        let all =
            Control::ALL.iter().flat_map(|control| Side::BOTH.map(|side| (*control, side, self[(*control, side)])));
        all.filter(|(.., weight)| *weight != 0.0)
    }

    /// The weights that are played. Limits act on weights alone, so that a face stays a plain sum of morphs.
    #[must_use]
    pub fn limited(mut self, taken: [Taken; 2]) -> Self {
        for side in Side::BOTH {
            for control in Control::ALL {
                self[(*control, side)] = self[(*control, side)].clamp(control.least(), 1.0);
            }
            self.limit_brow(side);
            self.limit_lids(side, taken[side as usize].closure);
            self.limit_mouth(side, taken[side as usize].opening);
        }
        self
    }

    /// Scales controls that each aim at a whole shape, so that together they do no more than `room`.
    fn share(&mut self, side: Side, controls: &[Control], used: f32, room: f32) {
        if used > room {
            controls.iter().for_each(|control| self[(*control, side)] *= room / used);
        }
    }

    fn limit_brow(&mut self, side: Side) {
        let shapes = [Control::BrowSlant, Control::BrowArch];
        self.share(side, &shapes, shapes.iter().map(|control| self[(*control, side)].abs()).sum(), 1.0);
    }

    /// A smile keeps its arc under a blink, and the open shapes of the lids fade as either shuts them.
    fn limit_lids(&mut self, side: Side, taken: f32) {
        use Control::{Blink, BlinkSmile, GazeUp, LidArc, LidSlant, LidUp, LowerLidArc, LowerLidSlant, LowerLidUp};
        let gaze = self[(GazeUp, side)];
        self[(LidUp, side)] = (self[(LidUp, side)] + gaze * 0.35).clamp(-1.0, 1.0);
        self[(LowerLidUp, side)] = (self[(LowerLidUp, side)] + gaze * 0.15).clamp(-1.0, 1.0);
        let lowered = (-self[(LidUp, side)]).max(0.0) + self[(LidSlant, side)].abs();
        self.share(side, &[LidUp, LidSlant], lowered, 1.25);
        let lower = [LowerLidUp, LowerLidSlant, LowerLidArc];
        self.share(side, &lower, lower.iter().map(|control| self[(*control, side)].abs()).sum(), 1.0);

        let mut open = (1.0 - taken).clamp(0.0, 1.0);
        for shut in [BlinkSmile, Blink] {
            self[(shut, side)] *= open;
            open -= self[(shut, side)];
        }
        for control in [LidUp, LidSlant, LidArc, LowerLidUp, LowerLidSlant, LowerLidArc] {
            self[(control, side)] *= open;
        }
    }

    fn limit_mouth(&mut self, side: Side, taken: f32) {
        use Control::{LipDown, LipUp, MouthOpen, MouthSquare};
        let dropped = self[(MouthOpen, side)] + self[(LipDown, side)] * 0.3;
        self.share(side, &[MouthOpen, LipDown], dropped, (1.0 - taken).clamp(0.0, 1.0));
        // Lips that are shut have no corners to square.
        let parted = self[(MouthOpen, side)] + 0.3 * (self[(LipDown, side)] + self[(LipUp, side)]);
        self[(MouthSquare, side)] *= parted.min(1.0);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn limited(terms: &[(Control, f32)], closure: f32) -> Controls {
        let mut controls = Controls::default();
        terms.iter().for_each(|(control, weight)| controls.add(*control, None, *weight));
        controls.limited([Taken { closure, opening: 0.0 }; 2])
    }

    #[test]
    fn a_blink_during_joy_shuts_the_eye_once() {
        let controls = limited(&[(Control::BlinkSmile, 0.6), (Control::Blink, 1.0), (Control::LidSlant, 1.0)], 0.0);
        let left = |control| controls[(control, Side::Left)];
        assert_eq!((left(Control::BlinkSmile), left(Control::LidSlant)), (0.6, 0.0));
        assert!((left(Control::Blink) - 0.4).abs() < 1e-6);
    }

    #[test]
    fn a_models_own_shut_eye_leaves_no_room_for_a_blink() {
        assert_eq!(limited(&[(Control::Blink, 1.0)], 1.0).active().count(), 0);
    }

    #[test]
    fn lids_follow_the_gaze_down() {
        assert!(limited(&[(Control::GazeUp, -1.0)], 0.0)[(Control::LidUp, Side::Right)] < -0.2);
    }
}
