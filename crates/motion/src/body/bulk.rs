//! What a body's mesh adds to its bones: the soles that it stands on, and the room that it takes.

use glam::Vec3;

use super::{Body, Sole};
use crate::{Bone, Side, Skeleton};

/// With no mesh to measure, these are an adult's, in leg lengths: the heights of the ankle and of the toe joint, and
/// the reach of the heel behind the ankle, of the ball before it and of the tip beyond that.
const ANKLE_HEIGHT: f32 = 0.1;
const TOE_HEIGHT: f32 = 0.025;
const HEEL_REACH: f32 = 0.055;
const BALL_REACH: f32 = 0.15;
const TIP_REACH: f32 = 0.07;
/// Half the thickness of a wrist in a sleeve, and a little air, in leg lengths.
const ARM_ROOM: f32 = 0.045;

/// A vertex at rest.
#[derive(Clone, Copy, Debug)]
pub struct Flesh {
    /// In figure space.
    pub position: Vec3,
    /// The joint that holds it most.
    pub joint: usize,
    /// It bears weight, as skin and armour do and hair does not.
    pub solid: bool,
}

/// The indices of the points that lie farthest in each of 26 directions, among those of each of `groups`.
pub fn extremes(groups: usize, points: impl IntoIterator<Item = (usize, usize, Vec3)>) -> Vec<usize> {
    let directions: [Vec3; 13] =
        std::array::from_fn(|i| Vec3::new((i % 3) as f32, (i / 3 % 3) as f32, (i / 9) as f32) - 1.0);
    let mut best: Vec<Vec<(f32, usize)>> = vec![Vec::new(); groups];
    for (index, group, point) in points {
        best[group].resize(2 * directions.len(), (f32::NEG_INFINITY, index));
        for (ends, direction) in best[group].as_chunks_mut::<2>().0.iter_mut().zip(directions) {
            let reach = point.dot(direction);
            for (end, reach) in ends.iter_mut().zip([reach, -reach]).filter(|(end, reach)| *reach > end.0) {
                *end = (reach, index);
            }
        }
    }
    let mut found: Vec<usize> = best.into_iter().flatten().map(|(_, index)| index).collect();
    found.sort_unstable();
    found.dedup();
    found
}

impl Body {
    pub(super) fn measure(&mut self, skeleton: &Skeleton, flesh: &[Flesh]) {
        let mut owners = self.bones.clone();
        for &joint in skeleton.parents_first() {
            owners[joint] = owners[joint].or_else(|| owners[skeleton.joints()[joint].parent?]);
        }
        let of = |wanted: &dyn Fn(Bone) -> bool| -> Vec<Vec3> {
            flesh.iter().filter(|point| owners[point.joint].is_some_and(wanted)).map(|point| point.position).collect()
        };
        let feet =
            Side::BOTH.map(|side| of(&|bone| [Bone::LeftFoot.on(side), Bone::LeftToes.on(side)].contains(&bone)));
        self.floor_y = feet.iter().flatten().map(|point| point.y).reduce(f32::min).unwrap_or(self.likely_floor());
        self.soles = Side::BOTH.map(|side| self.sole(side, &feet[side as usize]));

        let flanks = of(&|bone| bone <= Bone::UpperChest || bone.on(Side::Left) == Bone::LeftUpperLeg);
        self.clearance_rad = Side::BOTH.map(|side| self.clearance(side, &flanks)).into_iter().fold(0.0, f32::max);

        let trunk = |point: &Flesh| owners[point.joint].filter(|&bone| point.solid && bone <= Bone::Head);
        let points =
            flesh.iter().enumerate().filter_map(|(i, point)| Some((i, trunk(point)? as usize, point.position)));
        let outermost = extremes(Bone::ALL.len(), points).into_iter().map(|index| &flesh[index]);
        self.trunk = outermost.filter_map(|point| Some((trunk(point)?, point.position))).collect();
    }

    /// The origin if the feet are near it, as they nearly always are.
    fn likely_floor(&self) -> f32 {
        let (leg_m, ankle_y) = (self.leg_m(), self.rest[Bone::LeftFoot].y.min(self.rest[Bone::RightFoot].y));
        let under_toes = self.joints[Bone::LeftToes].map(|_| self.rest[Bone::LeftToes].y - TOE_HEIGHT * leg_m);
        let is_on_origin = (0.03..0.25).contains(&(ankle_y / leg_m));
        if is_on_origin { 0.0 } else { under_toes.unwrap_or(ankle_y - ANKLE_HEIGHT * leg_m).min(ankle_y) }
    }

    fn sole(&self, side: Side, foot: &[Vec3]) -> Sole {
        let (leg_m, ankle, toes) = (self.leg_m(), self.rest[Bone::LeftFoot.on(side)], Bone::LeftToes.on(side));
        let ground = |z: f32| Vec3::new(ankle.x, self.floor_y, z);
        let low = foot.iter().filter(|point| point.y < self.floor_y + 0.03 * leg_m).map(|point| point.z);
        let heel_z = low.clone().reduce(f32::min).map_or(ankle.z - HEEL_REACH * leg_m, |z| z.min(ankle.z));
        let ball = self.joints[toes].map(|_| self.rest[toes]);
        let usual_tip_z = ball.map_or(ankle.z + BALL_REACH * leg_m, |ball| ball.z) + TIP_REACH * leg_m;
        let tip = ground(low.reduce(f32::max).unwrap_or(usual_tip_z));
        Sole { heel: ground(heel_z), ball: ball.unwrap_or(tip), tip }
    }

    /// The least angle at which a straight arm's lower half passes outside some points.
    fn clearance(&self, side: Side, flanks: &[Vec3]) -> f32 {
        let shoulder = self.rest[Bone::LeftUpperArm.on(side)];
        let arm_m: f32 = self.lengths(super::ARM, side).iter().sum();
        let beside = flanks.iter().map(|point| point - shoulder).filter(|point| {
            (0.5 * arm_m..1.2 * arm_m).contains(&point.truncate().length())
                && point.y < 0.0
                && point.z.abs() < 0.25 * arm_m
        });
        beside.map(|point| (point.x * side.sign() + ARM_ROOM * self.leg_m()).atan2(-point.y)).fold(0.0, f32::max)
    }
}
