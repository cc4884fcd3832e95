//! Poses of the fingers, for any hand.

use glam::{Quat, Vec3};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::t_pose::THUMB;
use super::{Body, arc, sided};
use crate::{Bone, Side};

/// At each joint of a finger in a tight fist.
const FIST_DEG: [f32; 3] = [85.0, 100.0, 60.0];
/// How each finger takes a spread, from the index to the little finger. Positive is toward the thumb.
const FAN: [f32; 4] = [1.0, 0.1, -0.7, -1.6];

macro_rules! hand_poses {
    ($($(#[$doc:meta])* $variant:ident $name:literal $curls:tt $spread:literal $thumb:tt)*) => {
        /// A named pose of the fingers.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
        pub enum HandPose { $($(#[$doc])* #[serde(rename = $name)] $variant,)* }

        impl HandPose {
            /// Every pose, with its name.
            pub const ALL: &[(Self, &str)] = &[$((Self::$variant, $name)),*];
        }

        impl From<HandPose> for Hand {
            fn from(pose: HandPose) -> Self {
                match pose { $(HandPose::$variant => Self { curls: $curls, spread_deg: $spread, thumb_deg: $thumb },)* }
            }
        }
    };
}

hand_poses! {
    /// Softly curled.
    Relaxed "relaxed" [0.16, 0.24, 0.31, 0.37] 2.0 [[33.0, 28.0], [20.0, 28.0], [8.0, 28.0]]
    /// Straight and spread.
    Open "open" [0.0, 0.02, 0.04, 0.04] 11.0 [[48.0, 12.0], [48.0, 8.0], [54.0, 2.0]]
    /// Straight and together.
    Flat "flat" [0.0, 0.0, 0.0, 0.0] 0.0 [[30.0, 16.0], [12.0, 8.0], [4.0, 4.0]]
    /// Clenched, with the thumb across the fingers.
    Fist "fist" [0.97, 1.0, 1.0, 1.0] 0.0 [[30.0, 36.0], [2.0, 44.0], [-52.0, 26.0]]
    /// Closed round a hilt or a staff.
    Grip "grip" [0.64, 0.72, 0.77, 0.82] 0.0 [[32.0, 42.0], [4.0, 52.0], [-34.0, 42.0]]
    /// The index finger out.
    Point "point" [0.0, 0.95, 1.0, 1.0] 0.0 [[28.0, 36.0], [-4.0, 44.0], [-48.0, 30.0]]
    /// The index and middle fingers out, in a V.
    Peace "peace" [0.0, 0.0, 1.0, 1.0] 19.0 [[22.0, 42.0], [-24.0, 44.0], [-62.0, 22.0]]
    /// A fist with the thumb out.
    ThumbsUp "thumbs_up" [0.97, 1.0, 1.0, 1.0] 0.0 [[52.0, 14.0], [70.0, 8.0], [88.0, 2.0]]
    /// Spread and bent, as round a ball.
    Claw "claw" [0.26, 0.3, 0.32, 0.32] 12.0 [[46.0, 30.0], [30.0, 36.0], [2.0, 40.0]]
    /// The thumb and the index finger meet.
    Pinch "pinch" [0.5, 0.3, 0.22, 0.14] 5.0 [[30.0, 42.0], [8.0, 44.0], [-8.0, 36.0]]
}

/// A pose of the fingers, as numbers that can be blended.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Hand {
    /// From the index to the little finger: 0 is straight, and 1 a fist.
    curls: [f32; 4],
    /// Of the index finger, when straight.
    spread_deg: f32,
    /// Where each bone of the thumb points: away from the fingers, and toward the palm's side.
    thumb_deg: [[f32; 2]; 3],
}

impl Hand {
    pub(crate) fn numbers(&self) -> Vec<f32> {
        [&self.curls[..], &[self.spread_deg], self.thumb_deg.as_flattened()].concat()
    }

    pub(crate) fn from_numbers(number: impl Fn(usize) -> f32) -> Self {
        let thumb_deg = [5, 7, 9].map(|at| [number(at), number(at + 1)]);
        Self { curls: [0, 1, 2, 3].map(&number), spread_deg: number(4), thumb_deg }
    }

    /// The whole turn of each bone of a left finger, from the T-pose's hand.
    fn finger(&self, finger: usize) -> [Quat; 3] {
        let mut turn = Quat::IDENTITY;
        let Some(curl) = finger.checked_sub(1).map(|at| self.curls[at]) else {
            return self.thumb_deg.map(|angles| {
                let [away, down] = angles.map(f32::to_radians);
                turn =
                    arc(turn * THUMB, Vec3::new(away.cos() * down.cos(), -down.sin(), away.sin() * down.cos())) * turn;
                turn
            });
        };
        turn = Quat::from_rotation_y(-(self.spread_deg * FAN[finger - 1] * (1.0 - curl)).to_radians());
        FIST_DEG.map(|full| {
            turn *= Quat::from_rotation_z(-(full * curl).to_radians());
            turn
        })
    }
}

impl Body {
    /// The turn of each finger joint that gives a hand a pose, however its fingers rest.
    pub fn finger_turns(&self, side: Side, hand: &Hand) -> Vec<(usize, Quat)> {
        let mut turns = Vec::new();
        for (finger, bones) in Bone::LEFT_FINGERS.iter().enumerate() {
            let mut above = self.to_t[Bone::LeftHand.on(side)];
            for (bone, turn) in bones.map(|bone| bone.on(side)).into_iter().zip(hand.finger(finger)) {
                let Some(joint) = self.joints[bone] else { continue };
                let whole = sided(turn, side) * self.to_t[bone];
                turns.push((joint, std::mem::replace(&mut above, whole).inverse() * whole));
            }
        }
        turns
    }
}
