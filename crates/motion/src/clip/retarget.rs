//! One humanoid's keys, played on another.
//!
//! Each bone takes the source's whole turn from the T-pose, so bones that only one rig has lose nothing. The paths of
//! the hips and ankles are the source's, scaled by the legs, and the legs are then bent to join them.

use glam::{Quat, Vec3};

use super::keyed::Keyed;
use super::travel::Path;
use crate::body::{Body, Bones, Posture, ease};
use crate::posed::rotation_of;
use crate::{Bone, Pose, Side, Skeleton};

/// Moments at which a clip is looked at to find its floor and its facing.
const LOOKS: usize = 120;

/// A humanoid rig with one of its clips.
#[derive(Clone, Debug)]
pub struct Performer {
    /// In figure space.
    pub skeleton: Skeleton,
    /// Its measures.
    pub body: Body,
    /// Its keys.
    pub keyed: Keyed,
    /// What its format promises.
    pub manner: Manner,
}

/// What a clip's format says about how it lies in space.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Manner {
    /// VRMA, which is played as its specification says. The flag tells whether the hips have keys of translation.
    Vrma(bool),
    /// Made round the rig's rest pose, on its floor.
    Authored,
    /// Captured, anywhere in a room and facing any way.
    Captured,
}

#[derive(Clone, Debug)]
pub(super) struct Retarget {
    from: Performer,
    /// The target's legs against the source's.
    scale: f32,
    /// Both rigs rest in a T-pose that is to be taken as it is.
    as_resting: bool,
    pub plants: bool,
    /// From the source's space to one in which it starts at the origin, facing forward, on a floor at 0.
    facing: Quat,
    origin: Vec3,
    /// How much farther out than the source's the target's left foot stands.
    stance: Vec3,
    /// What keeps each foot from sliding: a shift along the floor, and in Y the least height of its sole.
    pub pins: [Path; 2],
}

fn hip_joints(place: impl Fn(Bone) -> Vec3) -> Vec3 {
    place(Bone::LeftUpperLeg).midpoint(place(Bone::RightUpperLeg))
}

/// The turn about the upright that a turn has.
fn heading(turn: Quat) -> Quat {
    let left = turn * Vec3::X;
    Quat::from_rotation_y((-left.z).atan2(left.x))
}

impl Performer {
    fn pose(&self, time_s: f32) -> Pose {
        let mut pose = Pose::rest(&self.skeleton);
        self.keyed.take(time_s, &mut pose);
        pose.carry(&self.skeleton, self.skeleton.parents_first());
        pose
    }

    fn place(&self, pose: &Pose, bone: Bone) -> Vec3 {
        pose.position(&self.skeleton, self.body.joints[bone].expect("a body has hips and legs"))
    }

    fn hips_turn(&self, pose: &Pose) -> Quat {
        rotation_of(pose.skins[self.body.joints[Bone::Hips].expect("a body has hips")].matrix3)
    }
}

impl Retarget {
    pub fn new(from: Performer, to: &Body, is_vrm: bool, plants: bool, duration_s: f32) -> Self {
        let (scale, is_vrma) = (to.leg_m() / from.body.leg_m(), matches!(from.manner, Manner::Vrma(_)));
        let looks = (0..LOOKS).map(|look| from.pose(duration_s * look as f32 / LOOKS as f32));
        let (mut lowest, mut left) = (Vec::new(), Vec3::ZERO);
        for pose in looks.take(if plants || !is_vrma { LOOKS } else { 0 }) {
            let soles = Side::BOTH.map(|side| from.body.sole_points(&pose, side));
            lowest.push(soles.as_flattened().iter().map(|point| point.y).fold(f32::INFINITY, f32::min));
            left += from.hips_turn(&pose) * Vec3::X / LOOKS as f32;
        }

        let first = from.pose(0.0);
        let (rest, start) = (hip_joints(|bone| from.body.rest[bone]), hip_joints(|bone| from.place(&first, bone)));
        let is_captured = from.manner == Manner::Captured;
        let is_astray = is_captured || (start - rest).with_y(0.0).length() > from.body.leg_m();
        lowest.sort_by(f32::total_cmp);
        let floor_y = if is_captured { lowest[LOOKS / 5] } else { from.body.floor_y };
        let origin = if is_astray { start } else { rest }.with_y(floor_y);
        let facing = Some(heading(from.hips_turn(&first)).inverse())
            .filter(|turn| is_captured && turn.angle_between(Quat::IDENTITY) > 30f32.to_radians())
            .unwrap_or(Quat::IDENTITY);

        let width = |body: &Body| body.rest[Bone::LeftUpperLeg].distance(body.rest[Bone::RightUpperLeg]) / 2.0;
        let stance = facing * left.with_y(0.0) * (width(to) - width(&from.body) * scale);
        let as_resting = is_vrma && is_vrm && to.rests_in_t() && from.body.rests_in_t();
        Self { from, scale, as_resting, plants, facing, origin, stance, pins: Default::default() }
    }

    /// Whether the source has any finger on a side, or is to be played with no additions.
    pub fn poses_fingers(&self, side: Side) -> bool {
        let fingers = Bone::LEFT_FINGERS[1..].as_flattened();
        matches!(self.from.manner, Manner::Vrma(_))
            || fingers.iter().any(|bone| self.from.body.joints[bone.on(side)].is_some())
    }

    /// How far the joint above the source's hips has carried it.
    pub fn carried(&self, time_s: f32) -> Vec3 {
        let Performer { skeleton, body, .. } = &self.from;
        let above = self.from.pose(time_s).above(skeleton, body.joints[Bone::Hips].expect("a body has hips"));
        let ground = body.rest[Bone::Hips].with_y(body.floor_y);
        self.facing * (above.transform_point3(ground) - ground) * self.scale
    }

    pub fn posture(&self, to: &Body, time_s: f32) -> Posture {
        let (from, pose) = (&self.from.body, self.from.pose(time_s));
        let mut whole = Bones::from_fn(|_| Quat::IDENTITY);
        for bone in Bone::ALL {
            let own = from.joints[bone].map(|joint| self.facing * rotation_of(pose.skins[joint].matrix3));
            let own = own.map(|turn| if self.as_resting { turn } else { turn * from.to_t[bone].inverse() });
            whole[bone] = own.unwrap_or(whole[bone.parent().unwrap_or(bone)]);
        }
        let mut turns = Bones::from_fn(|bone| if self.as_resting { whole[bone] } else { whole[bone] * to.to_t[bone] });
        for side in Side::BOTH.into_iter().filter(|&side| to.joints[Bone::LeftToes.on(side)].is_none()) {
            turns[Bone::LeftToes.on(side)] = turns[Bone::LeftFoot.on(side)];
        }
        if let (Manner::Vrma(travels), false) = (self.from.manner, self.plants) {
            let floor = Vec3::Y * if self.as_resting { 0.0 } else { to.floor_y };
            let scale = (to.rest[Bone::Hips] - floor).y / from.rest[Bone::Hips].y;
            let hips =
                Some(self.from.place(&pose, Bone::Hips) * scale + floor).filter(|_| travels && scale.is_normal());
            return Posture { turns, hips: hips.unwrap_or(to.rest[Bone::Hips]) };
        }

        let middle = hip_joints(|bone| to.rest[bone]);
        let scaled = |point: Vec3| self.facing * (point - self.origin) * self.scale + middle.with_y(to.floor_y);
        let ankle_m = |body: &Body| body.rest[Bone::LeftFoot].y.midpoint(body.rest[Bone::RightFoot].y) - body.floor_y;
        let heels = Vec3::Y * (ankle_m(to) - ankle_m(from) * self.scale);
        let hips = scaled(hip_joints(|bone| self.from.place(&pose, bone)));
        // High heels raise one who stands, but not one who lies.
        let hips = hips + heels * ease(hips.y - to.floor_y, 0.15 * to.leg_m(), 0.6 * to.leg_m());
        let mut posture = Posture { turns, hips: hips + turns[Bone::Hips] * (to.rest[Bone::Hips] - middle) };
        if self.plants {
            to.keep_trunk_up(&mut posture);
            let pins = self.pins.each_ref().map(|pins| pins.at(time_s));
            let ankles = Side::BOTH.map(|side| {
                let foot = Bone::LeftFoot.on(side);
                let own = scaled(self.from.place(&pose, foot)) + heels + self.stance * side.sign();
                own + self.roll(to, side, turns[foot]) + pins[side as usize].with_y(0.0)
            });
            to.plant(&mut posture, ankles, pins.map(|pin| pin.y));
        }
        posture
    }

    /// How an ankle must differ from the source's for a foot of another size to roll on the same spot.
    fn roll(&self, to: &Body, side: Side, turn: Quat) -> Vec3 {
        let lever = |body: &Body| {
            let sole = body.soles[side as usize];
            (if (turn * Vec3::Z).y < 0.0 { sole.ball } else { sole.heel }) - body.rest[Bone::LeftFoot.on(side)]
        };
        let longer = lever(to) - lever(&self.from.body) * self.scale;
        // A foot on its side has no heading.
        (heading(turn) * longer - turn * longer) * ease((turn * Vec3::X).y.abs(), 0.9, 0.6)
    }
}
