//! Cloth and hair in a wind.

use rayon::prelude::*;

use super::meshes::{FOLDED_PX2, area, stretches};
use super::{FRAMES_PER_SECOND, Finding, Trial, worst};
use crate::player::{Mix, Pose, Swing};
use crate::rig::Timeline;
use crate::{Puppet, code};

/// In metres a second.
const TRIAL_WIND: f32 = 10.0;

impl Puppet {
    fn in_wind(&self, speed: f32) -> Vec<Finding> {
        let mut idle = self.rig.animations[self.idle()].clone();
        self.air.blow(&mut idle, speed);
        idle.timelines.retain(Timeline::moves_bones);
        let swing = Swing::of(&self.rig, &idle);
        let times_s =
            (0..=(idle.duration_s() * FRAMES_PER_SECOND) as usize).map(|frame| frame as f32 / FRAMES_PER_SECOND);
        let pose = |time_s| Pose::new(&self.rig).with(&idle, time_s, Mix::Over(1.0)).swung(&swing, time_s).solve();
        let frames: Vec<_> = times_s.map(pose).collect();
        let of_part = |slot: usize| {
            let (mut factor, mut folds) = ((1.0, glam::Vec2::ZERO), 0);
            for shown in frames.iter().filter_map(|posed| posed.slot(slot)) {
                let edges = stretches(&shown).map(|(factor, [vertex, _])| (factor, shown.attachment.vertices[vertex]));
                factor = worst(edges.chain([factor]))?;
                folds += shown.attachment.triangles.iter().filter(|of| area(of, &shown.vertices) < -FOLDED_PX2).count();
            }
            let (factor, at, point) = (factor.0, self.place_of(factor.1), self.to_painting(factor.1));
            let found = format!("{folds} folds, and an edge at {at} that changes by {factor:.3} times, at {speed} m/s");
            Some(
                Finding::new(&self.rig.slots[slot].name, (factor / self.checks.stretch).max(folds as f32 * 2.0), found)
                    .at(point),
            )
        };
        let swings = |slot: usize, _: &_| {
            let mut chains = self.skeleton.chains.iter().filter(|chain| chain.kind.swings());
            chains.any(|chain| chain.links.iter().any(|link| self.skeleton.bound[slot].contains(link)))
        };
        self.parts_where(swings).into_iter().filter_map(of_part).collect()
    }

    pub(super) fn try_wind(&self) -> Trial {
        let winds = if self.air.moves_nothing() { &[][..] } else { &[TRIAL_WIND, -TRIAL_WIND] };
        Trial {
            code: code::CLOTH_HOLDS,
            required: format!("no fold and at most {} times, in a wind from either side", self.checks.stretch),
            fix: "lower the `spring.give` of its chains, or raise `mesh.softness`",
            findings: winds.par_iter().flat_map_iter(|speed| self.in_wind(*speed)).collect(),
            if_none: "no chain has physics",
        }
    }
}
