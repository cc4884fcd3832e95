//! A body as plain data, and the limb that each of its vertices belongs to.

use glam::{Affine3A, Vec3};
use tronie_motion::{Bone, Side, Skeleton};

use crate::file::part::Place;

/// A humanoid at rest.
#[derive(Clone, Debug)]
pub struct Body<'a> {
    /// Its joints, with their humanoid map.
    pub skeleton: &'a Skeleton,
    /// Its vertices.
    pub positions: &'a [Vec3],
    /// One for each.
    pub normals: &'a [Vec3],
    /// One for each.
    pub holds: Vec<Hold>,
    /// The triangles that an outfit may have to fit or to hide.
    pub triangles: Vec<([u32; 3], Tissue)>,
    /// The least and greatest corners of the head, without its hair.
    pub head: [Vec3; 2],
    /// The height of the eyes.
    pub eye_y: f32,
}

/// What a triangle of a body is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tissue {
    /// Pieces go over it, and hide it.
    Skin,
    /// Clothes that are hidden. They are measured only where the model has no skin under them.
    Shed,
    /// It is tucked under headgear, and lies over other pieces.
    Hair,
}

/// The four joints that hold a vertex most, strongest first.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Hold {
    /// Indices into the skeleton.
    pub joints: [u32; 4],
    /// They sum to 1.
    pub weights: [f32; 4],
}

impl Hold {
    /// One joint alone.
    pub fn rigid(joint: usize) -> Self {
        Self { joints: [joint as u32, 0, 0, 0], weights: [1.0, 0.0, 0.0, 0.0] }
    }

    pub(crate) fn shares(self) -> impl Iterator<Item = (u32, f32)> {
        self.joints.into_iter().zip(self.weights).filter(|(_, weight)| *weight > 0.0)
    }

    /// The weighted mean.
    pub(crate) fn blend(holds: impl IntoIterator<Item = (Self, f32)>) -> Self {
        let mut sums: Vec<(u32, f32)> = Vec::with_capacity(8);
        for (hold, share) in holds.into_iter().filter(|(_, share)| *share > 0.0) {
            for (joint, weight) in hold.shares() {
                match sums.iter_mut().find(|sum| sum.0 == joint) {
                    Some(sum) => sum.1 += weight * share,
                    None => sums.push((joint, weight * share)),
                }
            }
        }
        sums.sort_by(|a, b| b.1.total_cmp(&a.1));
        let Some(&(_, strongest)) = sums.first() else { return Self::rigid(0) };
        sums.retain(|sum| sum.1 >= strongest * 0.01);
        sums.resize(4, (0, 0.0));
        let total: f32 = sums.iter().map(|sum| sum.1).sum();
        Self { joints: std::array::from_fn(|i| sums[i].0), weights: std::array::from_fn(|i| sums[i].1 / total) }
    }

    /// The blend of its joints' matrices.
    pub(crate) fn matrix(self, of_joint: impl Fn(usize) -> Affine3A) -> Affine3A {
        self.shares().fold(Affine3A::ZERO, |sum, (joint, weight)| {
            let matrix = of_joint(joint as usize);
            Affine3A {
                matrix3: sum.matrix3 + matrix.matrix3 * weight,
                translation: sum.translation + matrix.translation * weight,
            }
        })
    }
}

/// A region of the body. Those that are not paired count as left.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Limb {
    pub place: Place,
    pub side: Side,
}

impl Limb {
    pub const TRUNK: Self = Self { place: Place::Trunk, side: Side::Left };
    pub const NECK: Self = Self { place: Place::Neck, side: Side::Left };
    pub const HEAD: Self = Self { place: Place::Head, side: Side::Left };

    /// The one or two limbs of a place.
    pub fn of(place: Place) -> impl Iterator<Item = Self> + Clone {
        let is_pair = !matches!(place, Place::Trunk | Place::Neck | Place::Head);
        Side::BOTH.into_iter().take(1 + usize::from(is_pair)).map(move |side| Self { place, side })
    }

    pub fn all() -> impl Iterator<Item = Self> {
        use Place::*;
        [Trunk, Neck, Head, Arms, Hands, Legs, Feet].into_iter().flat_map(Self::of)
    }

    pub fn is_pair(self) -> bool {
        Self::of(self.place).count() == 2
    }

    pub fn of_bone(bone: Bone) -> Self {
        let place = match bone.on(Side::Left) {
            Bone::Hips | Bone::Spine | Bone::Chest | Bone::UpperChest | Bone::LeftShoulder => return Self::TRUNK,
            Bone::Neck => return Self::NECK,
            Bone::Head | Bone::Jaw | Bone::LeftEye => return Self::HEAD,
            Bone::LeftUpperArm | Bone::LeftLowerArm => Place::Arms,
            Bone::LeftUpperLeg | Bone::LeftLowerLeg => Place::Legs,
            Bone::LeftFoot | Bone::LeftToes => Place::Feet,
            _ => Place::Hands,
        };
        Self { place, side: bone.side().unwrap_or(Side::Left) }
    }
}

/// For each joint, the nearest humanoid bone at or above it, with that bone's joint.
pub(crate) fn carriers(skeleton: &Skeleton, hips: usize) -> Vec<(Bone, usize)> {
    let mut own = vec![None; skeleton.joints().len()];
    for (bone, joint) in Bone::ALL.into_iter().filter_map(|bone| Some((bone, skeleton.bone(bone)?))) {
        own[joint] = Some((bone, joint));
    }
    (0..own.len())
        .map(|joint| skeleton.lineage(joint).find_map(|joint| own[joint]).unwrap_or((Bone::Hips, hips)))
        .collect()
}
