//! The body: one control cage from neck to fingertips and toes, with its skeleton.
//!
//! It is modelled at a reference size, with the chin at [`CHIN_Y`], and scaled as a whole afterwards.

mod arm;
mod cage;
pub mod clothes;
mod leg;
mod torso;

use glam::vec3;

use crate::design::Build;
use crate::part::Part;
use crate::skeleton::Skeleton;
use cage::Cage;

/// The height of the reference body's chin.
pub const CHIN_Y: f32 = 1432.0;

pub struct Body {
    pub skin: Part,
    /// The open loop at the top of the neck, from the front toward the figure's left.
    pub neck: Vec<u32>,
    pub skeleton: Skeleton,
    pub head_bone: u16,
}

/// The bones from the hips to the head.
struct Spine {
    hips: u16,
    spine: u16,
    chest: u16,
    upper_chest: u16,
    neck: u16,
    head: u16,
}

/// A side's prefix in bone names, and its sign in x.
type Side = (&'static str, f32);

pub fn body(build: &Build) -> Body {
    let (mut cage, mut skeleton) = (Cage::default(), Skeleton::default());
    let mut parent = None;
    let [hips, spine, chest, upper_chest, neck, head] = [
        ("hips", 950.0, -10.0),
        ("spine", 1030.0, -2.0),
        ("chest", 1130.0, 0.0),
        ("upperChest", 1235.0, -12.0),
        ("neck", 1385.0, -24.0),
        ("head", 1465.0, -15.0),
    ]
    .map(|(name, y, z)| *parent.insert(skeleton.add(name, parent, vec3(0.0, y, z))));
    let spine = Spine { hips, spine, chest, upper_chest, neck, head };

    let torso = torso::Torso::new(&mut cage, build, &spine);
    for side in [("left", 1.0), ("right", -1.0)] {
        cage.on_side(side.1, |cage| {
            arm::arm(cage, &mut skeleton, build, upper_chest, side, &torso.armhole(side.1));
            leg::leg(cage, &mut skeleton, build, hips, side, &torso.leg_hole(side.1));
        });
    }
    let (mut skin, neck) = cage.subdivide(torso.throat());
    // Subdivision lifts the soles a little off the cage's, which are therefore modelled below the ground.
    skin.positions.iter_mut().for_each(|position| position.y = position.y.max(0.0));
    skin.smooth();
    Body { skin, neck, skeleton, head_bone: head }
}
