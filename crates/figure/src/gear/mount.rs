//! Where a sheath hangs, on whatever the figure wears.

use glam::{Affine3A, Vec3};
use tronie_look::Class;
use tronie_motion::{Bone, Side};
use tronie_wardrobe::gear::{Item, Mount};

use crate::base::Base;

/// What is this near the line from the bone to the mount is under it.
const NEAR_MM: f32 = 70.0;

/// The joint that bears a thing when it is put away, and its place at rest. Surfaces from `first_gear` on are gear.
pub(super) fn sheath(base: &Base, first_gear: usize, item: &Item, side: Side, mm: f32) -> (usize, Affine3A) {
    let skeleton = &base.skeleton;
    let (bones, out): (&[Bone], _) = match item.sheath.on {
        Mount::Hip => (&[Bone::Hips], Vec3::X * -side.sign()),
        Mount::Back => (&[Bone::UpperChest, Bone::Chest, Bone::Spine, Bone::Hips], Vec3::NEG_Z),
    };
    let joint = bones.iter().find_map(|bone| skeleton.bone(*bone)).expect("a body has hips");
    let (from, arms) = (skeleton.position(joint), Side::BOTH.map(|side| skeleton.bone(Bone::LeftUpperArm.on(side))));
    let is_trunk = |at: &usize| !arms.iter().flatten().any(|arm| skeleton.is_under(base.vertices.holder(*at), *arm));
    let worn = base.surfaces.iter().take(first_gear).filter(|surface| !surface.hidden && surface.class != Class::Hull);
    let trunk = worn.flat_map(|surface| surface.vertices.clone()).filter(is_trunk);
    let under = trunk.map(|vertex| base.vertices.positions[vertex] - from);
    let under = under.filter(|point| point.reject_from_normalized(out).length() < NEAR_MM * mm);
    let mount = from + out * under.map(|point| point.dot(out)).fold(NEAR_MM * mm, f32::max);
    let place = item.sheath.matrix(mm);
    (joint, Affine3A::from_translation(mount) * if side == item.hand { place } else { across(place) })
}

/// The same place on the other side of the figure, with no change of handedness.
fn across(place: Affine3A) -> Affine3A {
    Affine3A::from_scale(Vec3::new(-1.0, 1.0, 1.0)) * place * Affine3A::from_scale(Vec3::new(-1.0, 1.0, 1.0))
}
