//! The landmarks of a body at rest.

use glam::{FloatExt, Vec3};
use tronie_look::Class;
use tronie_motion::{Bone, Side};

use crate::base::Base;
use crate::head::Head;

/// Joints of a pair are given as the left one, and are in rising order of height.
pub(super) struct Anatomy {
    pub sole_y: f32,
    pub ankle: Vec3,
    pub knee: Vec3,
    pub hip: Vec3,
    pub shoulder: Vec3,
    /// A little under the chin: all above it is sized as the head is.
    pub throat_y: f32,
    pub chin_y: f32,
    pub crown_y: f32,
    /// The joint on which the head turns.
    pub nape: Vec3,
    /// The plane between the two sides.
    pub middle_x: f32,
    /// The shoulder, elbow and wrist of the left arm, then of the right.
    pub arms: [[Vec3; 3]; 2],
}

impl Anatomy {
    /// The error says what the model is instead of an upright humanoid.
    pub fn find(base: &Base, head: &Head) -> Result<Self, String> {
        let at = |bone: Bone| {
            base.skeleton.bone_position(bone).ok_or_else(|| format!("a model with no `{}` bone", bone.name()))
        };
        let arm = |side| -> Result<_, String> {
            Ok([at(Bone::LeftUpperArm.on(side))?, at(Bone::LeftLowerArm.on(side))?, at(Bone::LeftHand.on(side))?])
        };
        let (hip, knee, mut ankle) = (at(Bone::LeftUpperLeg)?, at(Bone::LeftLowerLeg)?, at(Bone::LeftFoot)?);
        let arms = [arm(Side::Left)?, arm(Side::Right)?];
        let (chin_y, crown_y) = (head.bounds.least.y, head.bounds.most.y);
        let standing = base.vertices_of(|class| class != Class::Hair).map(|vertex| base.vertices.positions[vertex].y);
        let sole_y = standing.fold(chin_y, f32::min);
        let (least_m, throat_y) = ((crown_y - sole_y) * 0.005, chin_y - head.mm(12.0));
        // An ankle joint may lie on the ground, and a large head may hang below the shoulders.
        ankle.y = ankle.y.max(sole_y + least_m);
        let shoulder = arms[0][0].with_y(arms[0][0].y.min(throat_y - least_m));
        if ![ankle, knee, hip, shoulder].is_sorted_by(|low, high| low.y + least_m < high.y) {
            return Err("a model whose ankles, knees, hips and shoulders are not one above another".to_owned());
        }
        let reaches = |[shoulder, elbow, wrist]: &[Vec3; 3]| {
            let along = (wrist - shoulder).normalize_or_zero();
            (elbow - shoulder).dot(along).min((wrist - elbow).dot(along)) > least_m
        };
        if !arms.iter().all(reaches) {
            return Err("a model whose elbows are not between its shoulders and its wrists".to_owned());
        }
        let (nape, middle_x) = (at(Bone::Head)?, hip.x.midpoint(at(Bone::RightUpperLeg)?.x));
        Ok(Self { sole_y, ankle, knee, hip, shoulder, throat_y, chin_y, crown_y, nape, middle_x, arms })
    }

    pub fn height_m(&self) -> f32 {
        self.crown_y - self.sole_y
    }

    pub fn head_m(&self) -> f32 {
        self.crown_y - self.chin_y
    }

    pub fn waist_y(&self) -> f32 {
        self.hip.y.lerp(self.shoulder.y, 0.36)
    }

    pub fn chest_y(&self) -> f32 {
        self.hip.y.lerp(self.shoulder.y, 0.74)
    }
}
