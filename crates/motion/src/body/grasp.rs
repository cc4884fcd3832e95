//! Where a hand holds a rod, and how its fingers close on it.
//!
//! All is worked out on a left hand in the T-pose: fingers along +X, thumb toward +Z, palm down.

use glam::{Affine3A, Quat, Vec2, Vec3, Vec3Swizzles};

use super::{ARM, Body, sided};
use crate::{Bone, HandPose, Side};

/// A hilt lies across the palm, nearer the fingers at the index than at the little finger.
const SLANT_RAD: f32 = 0.2;
/// In palms, from wrist to knuckles: how far the hilt lies behind the knuckles, and the flesh under a knuckle and
/// round a finger's bone.
const BEHIND: f32 = 0.08;
const PAD: f32 = 0.16;
const FINGER: f32 = 0.1;
/// The palm of a hand with no fingers, in forearms, and a last finger bone, in the bone before it.
const MITTEN: f32 = 0.35;
const TIP: f32 = 0.9;
const MOST_BEND_RAD: f32 = 1.85;

/// A hand closed on a rod.
#[derive(Clone, Debug)]
pub struct Grasp {
    /// Whose it is.
    pub side: Side,
    /// Of the rod.
    pub radius_m: f32,
    /// From the rod's space to the resting figure's. The origin is in the middle of the fist, Y comes out by the
    /// thumb, and X is toward the knuckles.
    pub frame: Affine3A,
    pub(crate) fingers: Vec<(usize, Quat)>,
}

/// How far a bone must point below +X to lie on a circle: at a tangent, or with its end on it if it is too short.
fn wrap(to_centre: Vec2, length: f32, radius: f32) -> f32 {
    let distance = to_centre.length().max(1e-6);
    let reach = length.min((distance * distance - radius * radius).max(0.0).sqrt()).max(length * 0.5);
    let cosine = (distance * distance + reach * reach - radius * radius) / (2.0 * distance * reach).max(1e-12);
    -to_centre.to_angle() - cosine.clamp(-1.0, 1.0).acos()
}

impl Body {
    /// Closes a hand on a rod, by the line of its knuckles, its palm and the lengths of its fingers.
    pub fn grasp(&self, side: Side, radius_m: f32) -> Grasp {
        let (hand, mirror) = (Bone::LeftHand.on(side), Vec3::new(side.sign(), 1.0, 1.0));
        let flat = |bone: Bone| self.to_t[hand] * (self.rest[bone] - self.rest[hand]) * mirror;
        let fingers = Bone::LEFT_FINGERS[1..].iter().map(|finger| finger.map(|bone| bone.on(side)));
        let fingers: Vec<_> = fingers.filter(|finger| self.joints[finger[0]].is_some()).collect();
        let knuckles = match fingers.len() {
            0 => Vec3::X * self.lengths(ARM, side)[1] * MITTEN,
            count => fingers.iter().map(|finger| flat(finger[0])).sum::<Vec3>() / count as f32,
        };
        let palm_m = knuckles.length();
        let centre = knuckles - Vec3::new(BEHIND * palm_m, radius_m + PAD * palm_m, 0.0);
        let axis = Quat::from_rotation_y(SLANT_RAD) * Vec3::Z;

        // The thumb keeps its stock pose, and later turns replace those of the fingers.
        let mut turns = self.finger_turns(side, &HandPose::Grip.into());
        for finger in fingers {
            let knuckle = flat(finger[0]);
            let middle = (centre + axis * (knuckle.z - centre.z) / axis.z).xy();
            let (mut at, mut angle, mut length, mut above) = (knuckle.xy(), 0.0, palm_m * 0.5, self.to_t[hand]);
            for (index, bone) in finger.into_iter().enumerate() {
                let Some(joint) = self.joints[bone] else { break };
                let next = finger.get(index + 1).filter(|next| self.joints[**next].is_some());
                length = next.map_or(length * TIP, |next| self.rest[*next].distance(self.rest[bone]));
                let seen = Vec2::from_angle(angle).rotate(middle - at);
                angle += wrap(seen, length, radius_m + FINGER * palm_m).clamp(0.0, MOST_BEND_RAD);
                at += Vec2::from_angle(-angle) * length;
                let whole = sided(Quat::from_rotation_z(-angle), side) * self.to_t[bone];
                turns.retain(|(other, _)| *other != joint);
                turns.push((joint, std::mem::replace(&mut above, whole).inverse() * whole));
            }
        }
        let to_rest = |vector: Vec3| self.to_t[hand].inverse() * (vector * mirror);
        let (x, y) = (to_rest(Vec3::Y.cross(axis)), to_rest(axis));
        let origin = self.rest[hand] + to_rest(centre);
        let frame = Affine3A::from_cols(x.into(), y.into(), x.cross(y).into(), origin.into());
        Grasp { side, radius_m, frame, fingers: turns }
    }
}
