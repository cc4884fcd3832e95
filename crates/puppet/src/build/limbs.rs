//! The constraints of arms and legs: IK to a goal, and feet that stay level.

use glam::Affine2;

use super::{Chain, Skeleton, Take};
use crate::rig::{Constraint, Follow, Ik, Key, Rule, Timeline};
use crate::spec::ChainKind;

/// A limb that is painted straighter than this has no way of bending of its own.
const STRAIGHT_DEG: f32 = 12.0;
/// How long IK takes to turn a joint that is painted bent the other way.
const TURNOVER_S: f32 = 0.2;

/// The bone that a limb's wrist or ankle reaches for.
pub(super) fn goal_name(limb: &str) -> String {
    format!("{limb}_goal")
}

impl Chain {
    /// 1 if turning counter-clockwise takes it away from the body, and otherwise -1.
    pub fn outward(&self, skeleton: &Skeleton) -> f32 {
        let [joint, parent] = [Some(self.links[0]), skeleton.bones[self.links[0]].parent]
            .map(|bone| skeleton.joints[bone.unwrap_or(0)].segment[0]);
        (joint.x - parent.x).signum()
    }

    /// How far a link is turned at rest, counter-clockwise: from the link before, or the first from hanging down.
    pub fn rest_deg(&self, link: usize, skeleton: &Skeleton) -> f32 {
        let way = |link: usize| {
            let [joint, tip] = skeleton.joints[self.links[link]].segment;
            tip - joint
        };
        way(link).angle_to(link.checked_sub(1).map_or(glam::Vec2::Y, way)).to_degrees()
    }

    /// The least and the most by which each joint of a limb may turn from rest.
    pub fn ranges_deg(&self, skeleton: &Skeleton) -> Vec<[f32; 2]> {
        // Inward and outward, from a limb that hangs straight down.
        let natural = match self.kind {
            ChainKind::Arm => [[-60.0, 170.0], [-150.0, 150.0], [-70.0, 70.0]],
            _ => [[-45.0, 100.0], [-150.0, 150.0], [-100.0, 100.0]],
        };
        let range = |link: usize| {
            let [one, other] =
                natural[link].map(|deg: f32| deg * self.outward(skeleton) - self.rest_deg(link, skeleton));
            [one.min(other).min(-30.0).round(), one.max(other).max(30.0).round()]
        };
        (0..self.links.len()).map(|link| self.range_deg.get(link).copied().unwrap_or_else(|| range(link))).collect()
    }

    /// Whether IK bends it counter-clockwise: as it is painted, or else with the elbow or the knee outward.
    fn bends_positive(&self, skeleton: &Skeleton) -> bool {
        let painted = self.rest_deg(1, skeleton);
        if painted.abs() > STRAIGHT_DEG { painted > 0.0 } else { self.outward(skeleton) < 0.0 }
    }

    fn goal(&self, skeleton: &Skeleton) -> usize {
        skeleton.named(&goal_name(&self.name)).unwrap_or(0)
    }
}

/// One for each limb, in order. They do nothing until a clip turns them on.
pub(super) fn reaches(skeleton: &Skeleton) -> Vec<Constraint> {
    let reach = |limb: &Chain| {
        let (bones, bend_positive) = (limb.links[..2].to_vec(), limb.bends_positive(skeleton));
        let rule = Rule::Ik(Ik { bones, target: limb.goal(skeleton), bend_positive, mix: 0.0 });
        Constraint { name: format!("{}_ik", limb.name), rule }
    };
    skeleton.limbs().map(reach).collect()
}

/// Each foot turns as its goal does, whatever its leg does.
pub(super) fn levels(skeleton: &Skeleton, setup: &[Affine2]) -> Vec<Constraint> {
    let level = |leg: &Chain| {
        let (foot, source) = (*leg.links.get(2)?, leg.goal(skeleton));
        let offset_deg = setup[source].x_axis.angle_to(setup[foot].x_axis).to_degrees();
        let offset = glam::Vec2::ZERO;
        let follow =
            Follow { bones: vec![foot], source, local: false, offset_deg, offset, rotate: 1.0, translate: 0.0 };
        Some(Constraint { name: format!("{}_level", leg.name), rule: Rule::Transform(follow) })
    };
    skeleton.limbs().filter(|limb| limb.kind == ChainKind::Leg).filter_map(level).collect()
}

/// Turns on the IK of each limb whose goal a clip moves, and of each leg that it leaves standing under a moving hip.
pub(super) fn engage(take: &mut Take, skeleton: &Skeleton, duration_s: f32, loops: bool) {
    for (constraint, limb) in skeleton.limbs().enumerate() {
        let keys = |bone: usize| take.timelines.iter().any(|of| matches!(of, Timeline::Bone(own, ..) if *own == bone));
        let stands = limb.kind == ChainKind::Leg
            && skeleton.bones[limb.links[0]].parent.is_some_and(|hip| hip > 0 && keys(hip))
            && !limb.links.iter().any(|link| keys(*link));
        let is_keyed = take.timelines.iter().any(|of| matches!(of, Timeline::Amount(own, _) if *own == constraint));
        if is_keyed || !(stands || keys(limb.goal(skeleton))) {
            continue;
        }
        let turns_over = (limb.rest_deg(1, skeleton) > 0.0) != limb.bends_positive(skeleton);
        let mut mixes = vec![(0.0, 1.0)];
        if turns_over && duration_s > 3.0 * TURNOVER_S {
            mixes = vec![(0.0, 0.0), (TURNOVER_S, 1.0)];
            mixes.extend([(duration_s - TURNOVER_S, 1.0), (duration_s, 0.0)].into_iter().filter(|_| loops));
        }
        let keys = mixes.into_iter().map(|(time_s, mix)| Key::linear(time_s, mix)).collect();
        take.timelines.push(Timeline::Amount(constraint, keys));
    }
}
