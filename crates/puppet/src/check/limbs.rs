//! Jointed limbs: their pieces, their caps and their ranges.

use glam::Vec2;
use tronie_look::Pass;
use tronie_parts::{Rect, Role};

use super::{Finding, Frame, Trial, worst};
use crate::limb::Cut;
use crate::player::Pose;
use crate::{Puppet, code};

/// The share of a joint's disc in which gaps are counted. The rest is its soft outline.
const DISC: f32 = 0.8;

impl Puppet {
    pub(super) fn try_pieces(&self) -> Trial {
        let of_part = |slot: usize| {
            let bound = &self.skeleton.bound[slot];
            self.skeleton.limbs().find(|limb| limb.links.iter().any(|link| bound.contains(link)))?;
            let weights = &self.rig.slots[slot].attachments[0].weights;
            let mut bones: Vec<_> =
                weights.iter().flatten().map(|(bone, _)| self.rig.bones[*bone].name.as_str()).collect();
            bones.sort_unstable();
            bones.dedup();
            Some(Finding::new(
                &self.rig.slots[slot].name,
                bones.len() as f32,
                format!("it follows {}", bones.join(", ")),
            ))
        };
        let limbs = self.parts_where(|_, part| matches!(part.role, Role::Handwear | Role::Legwear | Role::Footwear));
        Trial {
            code: code::LIMB_ONE_BONE,
            required: "one bone, at a weight of 1".into(),
            fix: "bind it to its limb's chain alone, so that it is cut at the joints",
            findings: limbs.into_iter().filter_map(of_part).collect(),
            if_none: "no limb is cut at its joints",
        }
    }

    /// Pixels round a joint that its two pieces leave less than half covered, when it is turned so far.
    fn gap_px(&self, cut: &Cut, turn_deg: f32) -> usize {
        let mut pose = Pose::new(&self.rig);
        pose.locals[cut.bone].rotation_deg += turn_deg;
        (0..).zip(&mut pose.slots).for_each(|(slot, state)| state.shown = cut.slots.contains(&slot).then_some(0));
        let (at, radius_px) = (self.skeleton.joints[cut.bone].segment[0], DISC * cut.radius_px - 2.0);
        let rect = Rect::at(at.x as i32, at.y as i32, 1, 1).grown(cut.radius_px as i32);
        let plate = self.plate(&pose.unconstrained(), rect, Pass::Color);
        let places = rect.rows().flat_map(|y| rect.columns().map(move |x| Vec2::new(x as f32, y as f32) + 0.5));
        places.zip(&plate.pixels).filter(|(place, pixel)| place.distance(at) < radius_px && pixel[3] < 128).count()
    }

    pub(super) fn try_joints(&self) -> Trial {
        let of_cut = |cut: &Cut| {
            let limb = self.skeleton.limbs().find(|limb| limb.links.contains(&cut.bone))?;
            let [least, most] =
                limb.ranges_deg(&self.skeleton)[limb.links.iter().position(|link| *link == cut.bone)?];
            let turns = [0.0, 0.25, 0.5, 0.75, 1.0].map(|share| least + (most - least) * share);
            let (px, deg) = worst(turns.map(|deg| (self.gap_px(cut, deg) as f32, deg)))?;
            let found = format!("{px} px of gap at {deg:.0}°, in a range from {least}° to {most}°");
            Some(Finding::new(&self.rig.slots[cut.slots[1]].name, px * 2.0, found))
        };
        // A layer that is clipped to a limb lies on that limb's own cap.
        let is_own = |cut: &&Cut| {
            let part = &self.assembly.parts[cut.slots[0]];
            cut.radius_px > 0.0 && part.shown && part.clip.is_none() && part.role != Role::Unknown
        };
        Trial {
            code: code::JOINT_SEAMLESS,
            required: "none, over the joint's whole range".into(),
            fix: "move the joint onto opaque art, or give its chain `kind = \"keyed\"` to bend it as a mesh",
            findings: self.skeleton.cuts.iter().filter(is_own).filter_map(of_cut).collect(),
            if_none: "no limb is cut at its joints",
        }
    }

    pub(super) fn try_ranges(&self) -> Trial {
        let skeleton = &self.skeleton;
        let joints: Vec<_> =
            skeleton.limbs().flat_map(|limb| limb.links.iter().zip(limb.ranges_deg(skeleton))).collect();
        let mut findings = Vec::new();
        for (index, clip) in self.rig.animations.iter().enumerate().filter(|_| !joints.is_empty()) {
            let frames: Vec<_> = self.frames(index).collect();
            for (&bone, [least, most]) in joints.iter().copied() {
                let load = |frame: &Frame| {
                    let turn = frame.posed.pose.locals[bone].rotation_deg - self.rig.bones[bone].setup.rotation_deg;
                    let middle = least.midpoint(most);
                    let turn = (turn - middle + 180.0).rem_euclid(360.0) - 180.0 + middle;
                    (1.0 + ((least - turn).max(turn - most) - 0.01) / (most - least).max(1.0), (turn, frame.time_s))
                };
                findings.extend(worst(frames.iter().map(load)).map(|(load, (turn, time_s))| {
                    let found = format!("it turns {turn:.1}° at {time_s:.2} s, in a range from {least}° to {most}°");
                    Finding::new(&self.rig.bones[bone].name, load, found).in_clip(&clip.name).when(time_s)
                }));
            }
        }
        Trial {
            code: code::JOINT_RANGE,
            required: "every joint within its range".into(),
            fix: "turn it less, or widen its chain's `range`",
            findings,
            if_none: "it has no jointed limbs",
        }
    }
}
