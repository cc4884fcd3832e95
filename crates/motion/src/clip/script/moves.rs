//! Keys that are laid over a script, so that it suits what a figure holds.

use glam::Vec3;
use tronie_report::Result;

use super::parse::Draft;
use super::{Dial, Limb, POSES, Script};
use crate::Side;

impl Script {
    /// Reads keys that may name some poses. It has curves only for what they set.
    ///
    /// # Errors
    /// Every problem, each naming its line.
    pub fn parse_moves(poses: &str, keys: &str) -> Result<Self> {
        let poses = Draft::parse(poses, POSES.clone()).map_err(|refusal| refusal.within("poses"))?.poses;
        Self::from_draft(Draft::parse(keys, poses)?, false)
    }

    /// Takes the curves of `moves` in place of its own, but for those of a `busy` side. `swaps` takes only the limbs,
    /// each to the other side. A hand that is taken is placed from the chest, and so goes with it.
    pub fn lay_over(&mut self, moves: &Self, swaps: bool, busy: Option<Side>) {
        for (dial, curves) in &moves.curves {
            let dial = match dial {
                Dial::Limb(limb, side) if swaps => Dial::Limb(*limb, side.other()),
                _ if swaps => continue,
                _ => dial.clone(),
            };
            match dial {
                Dial::Limb(limb, side) if limb >= Limb::Shoulder && Some(side) == busy => continue,
                Dial::Limb(Limb::Hand, side) => self.from_chest[side as usize] = true,
                _ => {}
            }
            self.curves.insert(dial, curves.clone());
        }
    }

    fn share(&self, limb: Limb, side: Side, time_s: f32) -> Option<f32> {
        Some(self.curves.get(&Dial::Limb(limb, side))?[0].at(time_s).clamp(0.0, 1.0))
    }

    /// Where the thing in a hand points, in the axes of the chest.
    pub(crate) fn aim(&self, side: Side, time_s: f32) -> Option<Vec3> {
        let curves = self.curves.get(&Dial::Limb(Limb::Aim, side))?;
        Vec3::new(curves[0].at(time_s) * side.sign(), curves[1].at(time_s), curves[2].at(time_s)).try_normalize()
    }

    /// How far a hand has gone to the second grip of the thing in the other.
    pub(crate) fn join(&self, side: Side, time_s: f32) -> Option<f32> {
        self.share(Limb::Join, side, time_s)
    }

    /// How far a bowstring has come to a hand.
    pub(crate) fn draw(&self, side: Side, time_s: f32) -> f32 {
        self.share(Limb::Draw, side, time_s).unwrap_or(0.0)
    }
}
