//! A script's numbers as the turns of one body's bones.

use glam::{EulerRot, Quat, Vec3};

use super::{Dial, Limb, Script, Trunk};
use crate::body::{ARM, Body, Bones, LEG, Posture, align, ease, sided, two_bones};
use crate::{Bone, Hand, Pose, Side, Skeleton};

/// A script's centimetres are those of a body with legs of this length, from hip joint to ankle.
const SCRIPT_LEG_CM: f32 = 82.0;
/// Scripts hang the arms for a body that needs this much room. Wider ones get the difference, up to the second figure.
const SCRIPT_CLEARANCE_RAD: f32 = 0.16;
const MOST_SPREAD_RAD: f32 = 0.4;
/// Toes stay flat on the floor until a foot is this many centimetres up, and a wrist stays this far above it.
const TOES_LEAVE_CM: f32 = 10.0;
const WRIST_HEIGHT_CM: f32 = 4.0;

/// A script at one moment, on one body.
struct Moment<'a> {
    script: &'a Script,
    body: &'a Body,
    time_s: f32,
    /// A script's centimetre, in metres.
    cm: f32,
}

impl Script {
    pub(crate) fn velocity(&self, body: &Body) -> Vec3 {
        Vec3::Z * self.speed * body.leg_m() / SCRIPT_LEG_CM
    }

    /// Sets the moves of the body's bones, and the face.
    pub(crate) fn take(&self, skeleton: &Skeleton, body: &Body, time_s: f32, pose: &mut Pose) {
        let moment = Moment { script: self, body, time_s, cm: body.leg_m() / SCRIPT_LEG_CM };
        let mut posture = moment.trunk();
        body.keep_trunk_up(&mut posture);
        let ankles = Side::BOTH.map(|side| moment.leg(&mut posture, side));
        let heights = Side::BOTH.map(|side| moment.limb::<3>(Limb::Foot, side)[1] * moment.cm);
        body.plant(&mut posture, ankles, heights);
        Side::BOTH.into_iter().for_each(|side| moment.arm(&mut posture, side));
        body.take(skeleton, &posture, pose);
        for side in Side::BOTH {
            let curves = &self.curves[&Dial::Limb(Limb::Fingers, side)];
            let hand = Hand::from_numbers(|number| curves[number].at(time_s));
            body.finger_turns(side, &hand).into_iter().for_each(|(joint, turn)| pose.set_turn(joint, turn));
        }
        for (dial, curves) in &self.curves {
            if let Dial::Face(name) = dial {
                pose.expressions.push((name.clone(), curves[0].at(time_s).clamp(0.0, 1.0)));
            }
        }
    }
}

fn turn([pitch, yaw, roll]: [f32; 3]) -> Quat {
    Quat::from_euler(EulerRot::YXZ, yaw.to_radians(), pitch.to_radians(), roll.to_radians())
}

/// A limb's X is outward.
fn outward(numbers: [f32; 3], side: Side) -> Vec3 {
    Vec3::from(numbers) * Vec3::new(side.sign(), 1.0, 1.0)
}

impl Moment<'_> {
    fn read<const N: usize>(&self, dial: &Dial) -> [f32; N] {
        let curves = &self.script.curves[dial];
        std::array::from_fn(|number| curves[number].at(self.time_s))
    }

    fn limb<const N: usize>(&self, limb: Limb, side: Side) -> [f32; N] {
        self.read(&Dial::Limb(limb, side))
    }

    fn trunk(&self) -> Posture {
        let [pelvis, chest, head] =
            [Trunk::Pelvis, Trunk::Chest, Trunk::Head].map(|p| turn(self.read(&Dial::Trunk(p))));
        let mut turns = Bones::from_fn(|_| head);
        let back = [Bone::Spine, Bone::Chest, Bone::UpperChest];
        let has = |bones: &[Bone]| bones.iter().filter(|&&bone| self.body.joints[bone].is_some()).count() as f32;
        for (at, bone) in back.into_iter().enumerate() {
            turns[bone] = pelvis.slerp(chest, has(&back[..=at]) / has(&back).max(1.0));
        }
        (turns[Bone::Hips], turns[Bone::Neck]) = (pelvis, chest.slerp(head, 0.5));
        // The pelvis rocks on the hip joints, wherever a rig has its hips bone.
        let rest = &self.body.rest;
        let middle = rest[Bone::LeftUpperLeg].midpoint(rest[Bone::RightUpperLeg]);
        let shift = Vec3::from(self.read(&Dial::Trunk(Trunk::Hips))) * self.cm;
        Posture { turns, hips: middle + shift + pelvis * (rest[Bone::Hips] - middle) }
    }

    /// Turns the foot and points the knee. It gives the ankle's place.
    fn leg(&self, posture: &mut Posture, side: Side) -> Vec3 {
        let (body, [upper, lower, foot]) = (self.body, LEG.map(|bone| bone.on(side)));
        let ([pitch, yaw, roll], [knee]) = (self.limb(Limb::Ankle, side), self.limb(Limb::Knee, side));
        let place = outward(self.limb(Limb::Foot, side), side) - Vec3::Z * self.script.speed * self.time_s;
        let (sole, ankle, toes) = (body.soles[side as usize], body.rest[foot], Bone::LeftToes.on(side));

        let [heading, tilt] = [[0.0, yaw, 0.0], [pitch, 0.0, roll]].map(|angles| sided(turn(angles), side));
        posture.turns[foot] = heading * tilt;
        let is_bent = pitch > 0.0 && body.joints[toes].is_some();
        let flat = if is_bent { ease(place.y, TOES_LEAVE_CM, 0.0) } else { 0.0 };
        posture.turns[toes] = heading * tilt.slerp(Quat::IDENTITY, flat);
        for bone in [upper, lower] {
            posture.turns[bone] = sided(turn([0.0, yaw + knee, 0.0]), side) * body.to_t[bone];
        }
        // It swivels on its ball, and rolls on its ball or its heel.
        let pivot = if pitch > 0.0 { sole.ball } else { sole.heel };
        let rolled = pivot + tilt * (ankle - pivot);
        let under_hip = Vec3::X * (body.rest[upper].x - ankle.x);
        sole.ball + heading * (rolled - sole.ball) + under_hip + place * self.cm
    }

    fn arm(&self, posture: &mut Posture, side: Side) {
        let (body, [upper, lower, hand]) = (self.body, ARM.map(|bone| bone.on(side)));
        let (chest, [x, y, z, reach]) = (posture.turns[Bone::UpperChest], self.limb(Limb::Hand, side));
        let axes = if self.script.from_chest[side as usize] { chest } else { Quat::IDENTITY };
        let toward = axes * outward([x, y, z], side).normalize_or(Vec3::NEG_Y);
        let own = chest.inverse() * toward;
        let spread = (body.clearance_rad - SCRIPT_CLEARANCE_RAD).clamp(0.0, MOST_SPREAD_RAD) * ease(-own.y, 0.2, 0.8);
        let spread = Quat::from_axis_angle(chest * Vec3::Z, spread * side.sign());

        // A collar bone follows its arm up and forward.
        let [raise, forward] = self.limb(Limb::Shoulder, side);
        let raise = raise - 4.0 + 26.0 * ease(own.y, -0.6, 1.2) * reach / 100.0;
        let collar = turn([0.0, -forward - 12.0 * own.z * reach / 100.0, raise]);
        posture.turns[Bone::LeftShoulder.on(side)] = chest * sided(collar, side);

        let (shoulder, lengths) = (body.places(posture)[upper], body.lengths(ARM, side));
        let mut reach = spread * toward * (lengths[0] + lengths[1]) * reach / 100.0;
        reach.y = reach.y.max(body.floor_y + WRIST_HEIGHT_CM * self.cm - shoulder.y);
        let pole = spread * axes * outward(self.limb(Limb::Elbow, side), side);
        let along = Vec3::X * side.sign();
        let [arm, forearm] = two_bones(lengths, reach, pole)
            .map(|bone| align([along, Vec3::NEG_Z.cross(along)], [bone, pole.cross(reach)]));

        // With no joint between them, the forearm and the hand share a twist.
        let [flex, tilt, twist] = self.limb(Limb::Wrist, side).map(f32::to_radians);
        let wrist = Quat::from_rotation_x(twist) * Quat::from_rotation_y(-tilt) * Quat::from_rotation_z(-flex);
        posture.turns[upper] = arm * body.to_t[upper];
        posture.turns[lower] = forearm * sided(Quat::from_rotation_x(twist / 2.0), side) * body.to_t[lower];
        posture.turns[hand] = forearm * sided(wrist, side) * body.to_t[hand];
    }
}
