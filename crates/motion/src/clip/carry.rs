//! Things that a figure carries through a clip: the wrist that aims one, and the second hand that joins it.

use std::f32::consts::FRAC_PI_2;

use glam::{Affine3A, Mat3A, Quat, Vec3};

use super::{Clip, Mover, Script};
use crate::body::{ARM, align, arc, two_bones};
use crate::posed::rotation_of;
use crate::{Body, Bone, Grasp, Move, Pose, Side, Skeleton};

/// How near to the line of the forearm a wrist can bring a hilt, and how far from it.
const AIM_RAD: [f32; 2] = [0.5, FRAC_PI_2 + 0.45];
/// A second hand that cannot reach its grip slides toward the first, at most until it is this far from it.
const NEAREST_SHARE: f32 = 0.35;
const SLIDES: usize = 24;
/// An arrow rests at this share of its size, too small to be seen, so that no format needs a way to hide it.
pub const RESTING_ARROW: f32 = 0.01;

/// One thing in one clip.
#[derive(Clone, Debug)]
pub struct Carried {
    /// Its own joint.
    pub joint: usize,
    /// The joint that it goes with: a hand, or the one that bears its sheath.
    pub anchor: usize,
    /// From its own space to the figure's, with the anchor at rest.
    pub place: Affine3A,
    /// None while it is sheathed.
    pub grasp: Option<Grasp>,
    /// Where the other hand can join it.
    pub second: Option<SecondGrip>,
    /// The joint at the middle of a bowstring, and the hand that draws it.
    pub string: Option<(usize, Grasp)>,
    /// The joint of an arrow, which hangs from that one and has its full size while the string is drawn.
    pub arrow: Option<usize>,
}

/// The grip of a second hand.
#[derive(Clone, Debug)]
pub struct SecondGrip {
    /// That hand.
    pub grasp: Grasp,
    /// Along the thing's own Y.
    pub along_m: f32,
    /// The hand is there unless a script keys `join`.
    pub always: bool,
}

impl SecondGrip {
    fn weight(&self, script: Option<&Script>, time_s: f32) -> f32 {
        script.and_then(|script| script.join(self.grasp.side, time_s)).unwrap_or(f32::from(self.always))
    }
}

/// A pose that is being changed. Its skin matrices are kept up to date.
struct Bearer<'a> {
    skeleton: &'a Skeleton,
    body: &'a Body,
    pose: &'a mut Pose,
}

impl Clip {
    /// The same clip, with things carried through it.
    #[must_use]
    pub fn carrying(self, carried: Vec<Carried>) -> Self {
        Self { carried, ..self }
    }

    /// Each hand that is closed on a thing at a time, with that thing's joint.
    pub fn grasps(&self, time_s: f32) -> impl Iterator<Item = (usize, &Grasp)> {
        self.carried.iter().flat_map(move |thing| {
            let second = thing.second.iter().filter(move |grip| grip.weight(self.script(), time_s * self.speed) > 0.99);
            thing.grasp.iter().chain(second.map(|grip| &grip.grasp)).map(|grasp| (thing.joint, grasp))
        })
    }

    fn script(&self) -> Option<&Script> {
        if let Mover::Script(script) = &self.mover { Some(script) } else { None }
    }

    /// `time_s` is that of the clip's own keys.
    pub(super) fn bear(&self, time_s: f32, pose: &mut Pose) {
        let (Ok(body), script) = (&self.rigging.body, self.script()) else { return };
        let mut bearer = Bearer { skeleton: &self.rigging.skeleton, body, pose };
        for thing in &self.carried {
            if let Some(grasp) = &thing.grasp {
                script.and_then(|script| script.aim(grasp.side, time_s)).iter().for_each(|aim| bearer.aim(grasp, *aim));
                bearer.close(grasp, 1.0);
            }
            let world = bearer.pose.skins[thing.anchor] * thing.place;
            bearer.put(thing.joint, world);
            if let Some(grip) = &thing.second {
                bearer.join(grip, world, grip.weight(script, time_s));
            }
            if let (Some((nock, grasp)), Some(script)) = (&thing.string, script) {
                let way = bearer.fist(grasp) - bearer.pose.position(bearer.skeleton, *nock);
                let drawn = script.draw(grasp.side, time_s);
                bearer.pose.shift(bearer.skeleton, *nock, way * drawn);
                thing.arrow.filter(|_| drawn > 0.0).iter().for_each(|arrow| bearer.nock(*arrow, *nock, thing.joint));
            }
        }
    }
}

impl Bearer<'_> {
    fn arm(&self, side: Side) -> [usize; 3] {
        ARM.map(|bone| self.body.joints[bone.on(side)].expect("a body has arms"))
    }

    fn places(&self, side: Side) -> [Vec3; 3] {
        self.arm(side).map(|joint| self.pose.position(self.skeleton, joint))
    }

    fn fist(&self, grasp: &Grasp) -> Vec3 {
        (self.pose.skins[self.arm(grasp.side)[2]] * grasp.frame).translation.into()
    }

    fn whole(&self, joint: usize) -> Quat {
        rotation_of(self.pose.skins[joint].matrix3)
    }

    fn set_whole(&mut self, joint: usize, whole: Quat) {
        let above = rotation_of(self.pose.above(self.skeleton, joint).matrix3);
        self.pose.set_turn(joint, (above.inverse() * whole).normalize());
        self.pose.carry(self.skeleton, self.skeleton.subtree(joint));
    }

    /// Moves a joint so that its own space is `world`.
    fn put(&mut self, joint: usize, world: Affine3A) {
        let (rest, pivot) = (self.skeleton.joints()[joint].rest, self.skeleton.position(joint));
        let own = self.pose.above(self.skeleton, joint).inverse() * world * rest.inverse();
        self.pose.moves[joint] = Move { turn: own.matrix3, shift: own.transform_point3(pivot) - pivot };
        self.pose.carry(self.skeleton, self.skeleton.subtree(joint));
    }

    /// Gives an arrow its size, and keeps it pointing from the string over the bow's grip.
    fn nock(&mut self, arrow: usize, nock: usize, bow: usize) {
        let resting = self.skeleton.position(bow) - self.skeleton.position(nock);
        let turn = Mat3A::from_quat(arc(resting, resting - self.pose.moves[nock].shift));
        self.pose.moves[arrow].turn = turn * RESTING_ARROW.recip();
        self.pose.carry(self.skeleton, &[arrow]);
    }

    fn close(&mut self, grasp: &Grasp, weight: f32) {
        for &(joint, turn) in &grasp.fingers {
            self.pose.set_turn(joint, rotation_of(self.pose.moves[joint].turn).slerp(turn, weight));
        }
        self.pose.carry(self.skeleton, self.skeleton.subtree(self.arm(grasp.side)[2]));
    }

    /// The whole turn of a hand that lays its rod along `axis`, with the wrist as straight as that allows.
    fn hand_along(&self, grasp: &Grasp, axis: Vec3, forearm: Vec3) -> Quat {
        align([grasp.frame.y_axis.into(), grasp.frame.x_axis.into()], [axis, forearm])
    }

    /// With no joint between them, the forearm takes half of the hand's twist.
    fn turn_hand(&mut self, side: Side, whole: Quat) {
        let ([_, lower, hand], [_, elbow, wrist]) = (self.arm(side), self.places(side));
        let [_, lower_t, hand_t] = ARM.map(|bone| self.body.to_t[bone.on(side)]);
        let bend = whole * (self.whole(lower) * lower_t.inverse() * hand_t).inverse();
        let forearm = (wrist - elbow).normalize_or(Vec3::X);
        let half_twist = (bend.xyz().dot(forearm) * bend.w.signum()).atan2(bend.w.abs());
        self.set_whole(lower, Quat::from_axis_angle(forearm, half_twist) * self.whole(lower));
        self.set_whole(hand, whole);
    }

    /// `aim` is in the axes of the chest.
    fn aim(&mut self, grasp: &Grasp, aim: Vec3) {
        let back = [Bone::UpperChest, Bone::Chest, Bone::Spine, Bone::Hips];
        let chest = back.into_iter().find_map(|bone| self.body.joints[bone]).expect("a body has hips");
        let [_, elbow, wrist] = self.places(grasp.side);
        let (aim, forearm) = (self.whole(chest) * aim, (wrist - elbow).normalize_or(Vec3::X));
        let (sine, cosine) = aim.angle_between(forearm).clamp(AIM_RAD[0], AIM_RAD[1]).sin_cos();
        let aside = aim.reject_from_normalized(forearm).normalize_or(forearm.any_orthonormal_vector());
        self.turn_hand(grasp.side, self.hand_along(grasp, forearm * cosine + aside * sine, forearm));
    }

    /// Takes a hand some of the way to its grip on a thing that is at `world`.
    fn join(&mut self, grip: &SecondGrip, world: Affine3A, weight: f32) {
        if weight <= 0.0 {
            return;
        }
        let (grasp, side) = (&grip.grasp, grip.grasp.side);
        let ([upper, lower, hand], [shoulder, elbow, wrist]) = (self.arm(side), self.places(side));
        let (lengths, was) = ([shoulder.distance(elbow), elbow.distance(wrist)], self.whole(hand));
        let to_fist = Vec3::from(grasp.frame.translation) - self.skeleton.position(hand);
        let pole = (elbow - shoulder.midpoint(wrist)).normalize_or_zero() + Vec3::new(side.sign(), -1.0, 0.0) * weight;
        // The hand's turn and the elbow's place depend on each other, and settle in a few rounds.
        let solve = |slide: usize| {
            let share = 1.0 - (1.0 - NEAREST_SHARE) * slide as f32 / SLIDES as f32;
            let fist = world.transform_point3(Vec3::Y * grip.along_m * share) - shoulder;
            (0..3).fold((fist, was), |(reach, _), _| {
                let turn = self.hand_along(grasp, world.y_axis.into(), two_bones(lengths, reach, pole)[1]);
                (fist - turn * to_fist, turn)
            })
        };
        let within = (0..SLIDES).map(solve).find(|(reach, _)| reach.length() < 0.99 * (lengths[0] + lengths[1]));
        let (reach, turn) = within.unwrap_or_else(|| solve(SLIDES));
        let [arm, forearm] = two_bones(lengths, (wrist - shoulder).lerp(reach, weight), pole);
        let hinge = (elbow - shoulder).cross(wrist - elbow);
        self.set_whole(upper, align([elbow - shoulder, hinge], [arm, arm.cross(forearm)]) * self.whole(upper));
        let [_, elbow, wrist] = self.places(side);
        self.set_whole(lower, arc(wrist - elbow, forearm) * self.whole(lower));
        self.turn_hand(side, was.slerp(turn, weight));
        self.close(grasp, weight);
    }
}
