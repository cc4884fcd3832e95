//! The turns that bring any rest pose to a T-pose.
//!
//! Only limbs are straightened. The curve of a spine, the slope of a collar bone and the pitch of a foot are the rig's
//! own way of standing.

use glam::{Quat, Vec3};

use super::{ARM, Bones, LEG, align, arc};
use crate::{Bone, Side};

/// A limb that rests bent by more than this shows which way its joint faces.
const CLEAR_BEND_RAD: f32 = 0.35;

/// Where a left thumb points in the T-pose.
pub(super) const THUMB: Vec3 = Vec3::new(std::f32::consts::FRAC_1_SQRT_2, 0.0, std::f32::consts::FRAC_1_SQRT_2);

pub(super) fn turns(joints: &Bones<Option<usize>>, rest: &Bones<Vec3>) -> Bones<Quat> {
    let mut to_t = Bones::from_fn(|_| Quat::IDENTITY);
    for side in Side::BOTH {
        let (outward, mirror) = (Vec3::X * side.sign(), Vec3::new(side.sign(), 1.0, 1.0));
        for (limb, along, bend) in [(ARM, outward, Vec3::Z), (LEG, Vec3::NEG_Y, Vec3::NEG_Z)] {
            let [upper, lower, end] = limb.map(|bone| bone.on(side));
            let (first, second) = (rest[lower] - rest[upper], rest[end] - rest[lower]);
            let is_bent = first.angle_between(second) > CLEAR_BEND_RAD;
            to_t[upper] = if is_bent { align([first, second], [along, bend]) } else { arc(first, along) };
            to_t[lower] = arc(to_t[upper] * second, along) * to_t[upper];
        }

        let hand = Bone::LeftHand.on(side);
        let knuckles = Bone::LEFT_FINGERS[1..].iter().map(|finger| finger[0].on(side));
        let knuckles: Vec<Vec3> = knuckles.filter(|&bone| joints[bone].is_some()).map(|bone| rest[bone]).collect();
        to_t[hand] = match knuckles[..] {
            [first, .., last] if first != last => {
                let middle = knuckles.iter().sum::<Vec3>() / knuckles.len() as f32;
                align([middle - rest[hand], first - last], [outward, Vec3::Z])
            }
            _ => to_t[Bone::LeftLowerArm.on(side)],
        };
        for (index, finger) in Bone::LEFT_FINGERS.iter().enumerate() {
            let (finger, along) = (finger.map(|bone| bone.on(side)), if index == 0 { THUMB * mirror } else { outward });
            let mut turn = to_t[hand];
            for (at, &bone) in finger.iter().enumerate() {
                if let Some(&next) = finger.get(at + 1).filter(|&&next| joints[bone].and(joints[next]).is_some()) {
                    turn = arc(turn * (rest[next] - rest[bone]), along) * turn;
                }
                to_t[bone] = turn;
            }
        }
    }
    to_t
}
