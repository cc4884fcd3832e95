//! Legs bent so that feet are where a clip wants them, and a body kept out of the floor.

use glam::Vec3;

use super::{Body, LEG, Posture, align, arc, ease, two_bones};
use crate::{Bone, Pose, Side};

/// The most that hips sink to let a foot reach the floor, and rise to keep the trunk out of it, in leg lengths.
const MOST_DIP: f32 = 0.1;
const MOST_LIFT: f32 = 0.15;
/// A leg stops this short of straight, where the least change of reach would snap the knee.
const FULL_REACH: f32 = 0.998;

/// The points that a foot rolls on, at rest.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Sole {
    /// On the floor.
    pub heel: Vec3,
    /// The toe joint, or the tip if there is none.
    pub ball: Vec3,
    /// On the floor.
    pub tip: Vec3,
}

impl Body {
    /// The heel, the ball and the tip of a posed foot, each lowered by its height at rest.
    pub fn sole_points(&self, pose: &Pose, side: Side) -> [Vec3; 3] {
        let Sole { heel, ball, tip } = self.soles[side as usize];
        let foot = self.joints[Bone::LeftFoot.on(side)].expect("a body has feet");
        let toes = self.joints[Bone::LeftToes.on(side)].unwrap_or(foot);
        [(foot, heel), (foot, ball), (toes, tip)]
            .map(|(joint, point)| pose.skins[joint].transform_point3(point) - Vec3::Y * (point.y - self.floor_y))
    }

    /// Raises the hips until the trunk and head are above the floor.
    pub(crate) fn keep_trunk_up(&self, posture: &mut Posture) {
        let places = self.places(posture);
        let height = |&(bone, point): &(Bone, Vec3)| (places[bone] + posture.turns[bone] * (point - self.rest[bone])).y;
        // A robe that reaches the floor is no reason to rise, so only a trunk that leans far is held up.
        let lying = ease((posture.turns[Bone::Hips] * Vec3::Y).y, 0.8, 0.4);
        let lowest = self.trunk.iter().map(height).fold(self.floor_y, f32::min);
        posture.hips.y += (self.floor_y - lowest).min(MOST_LIFT * self.leg_m()) * lying;
    }

    /// Puts the ankles at these places, or above them if a sole would be nearer the floor than its clearance. Feet
    /// keep their turns.
    pub(crate) fn plant(&self, posture: &mut Posture, mut ankles: [Vec3; 2], clearances: [f32; 2]) {
        let (leg_m, places) = (self.leg_m(), self.places(posture));
        let mut dip = 0.0_f32;
        for (side, ankle) in Side::BOTH.into_iter().zip(&mut ankles) {
            let height = ankle.y + self.lowest_under_ankle(posture, side) - self.floor_y;
            let lift = (clearances[side as usize].max(0.0) - height).max(0.0);
            let height = height + lift;
            ankle.y += lift;
            let reach = places[Bone::LeftUpperLeg.on(side)] - *ankle;
            let most = self.lengths(LEG, side).iter().sum::<f32>() * FULL_REACH;
            let drop = (most * most - reach.x * reach.x - reach.z * reach.z).max(0.0).sqrt();
            dip = dip.max((reach.y - drop).min(MOST_DIP * leg_m) * ease(height, 0.08 * leg_m, 0.01 * leg_m));
        }
        posture.hips.y -= dip;
        for (side, ankle) in Side::BOTH.into_iter().zip(ankles) {
            let [upper, lower, foot] = LEG.map(|bone| bone.on(side));
            let (thigh, shin) = (places[lower] - places[upper], places[foot] - places[lower]);
            // A knee that is nearly straight does not show its hinge, which is then the thigh's own.
            let across = posture.turns[upper] * (self.to_t[upper].inverse() * Vec3::X);
            let bend = thigh.normalize().cross(shin.normalize());
            let hinge = bend * ease(bend.dot(across), 0.0, 0.3) + across * 0.15;
            let reach = ankle - places[upper] + Vec3::Y * dip;
            let pole = reach.cross(arc(thigh + shin, reach) * hinge);
            let bent = two_bones(self.lengths(LEG, side), reach, pole);
            for ((bone, was), now) in [(upper, thigh), (lower, shin)].into_iter().zip(bent) {
                posture.turns[bone] = align([was, hinge], [now, pole.cross(reach)]) * posture.turns[bone];
            }
        }
    }

    /// The height of the lowest point of a sole, from its ankle.
    pub(crate) fn lowest_under_ankle(&self, posture: &Posture, side: Side) -> f32 {
        let (foot, toes) = (Bone::LeftFoot.on(side), Bone::LeftToes.on(side));
        let Sole { heel, ball, tip } = self.soles[side as usize];
        let [heel_y, ball_y] = [heel, ball].map(|point| (posture.turns[foot] * (point - self.rest[foot])).y);
        let tip_y = ball_y + (posture.turns[toes] * (tip - ball)).y;
        heel_y.min(ball_y - (ball.y - self.floor_y)).min(tip_y)
    }
}
