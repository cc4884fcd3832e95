//! The brow's hairs, which lie flat in two flows that meet like a herringbone.

use glam::{Vec2, Vec3};

use super::{Bead, Strands};
use crate::anatomy::{Anatomy, BrowRig, Grid, Lid};
use crate::math::{ease, mix, noise};
use crate::{Identity, Pose, Region};

const SEGMENTS: usize = 6;
/// Hairs on a square millimetre at a density of 1.
const PER_MM2: f32 = 11.5;
/// The angle between the lower flow and the upper.
const HERRINGBONE_RAD: f32 = 0.4;

pub struct BrowHair {
    /// At rest, seen from the front.
    points: [Vec2; SEGMENTS + 1],
    lift_mm: f32,
    width_mm: f32,
    /// How much paler than the rest it is.
    pale: f32,
    grey: bool,
}

pub fn plant(person: &Identity) -> Vec<BrowHair> {
    let (brow, dice) = (&person.brow, &mut person.dice("brow"));
    let (rig, seed, mut hairs) = (BrowRig::new(brow, &Pose::default()), dice.seed(), Vec::new());
    for _ in 0..(PER_MM2 * brow.density * brow.length_mm * brow.depth_mm * 1.5) as usize {
        let (along, up) = (dice.between(-0.06, 1.03), dice.between(-0.3, 1.0));
        let x = rig.x_at(along);
        let thickness = BrowRig::thickness(along + 0.02, up + 0.1).max(0.07);
        if !dice.chance(thickness * rig.depth(x) / brow.depth_mm) {
            continue;
        }
        let mut at = Vec2::new(x, rig.edge(x) + up * rig.depth(x));
        let (head, lie) = (ease(along, 0.26, -0.02), (rig.edge(x + 2.0) - rig.edge(x)) / 2.0);
        let flow = lie + HERRINGBONE_RAD * (0.85 - 1.25 * ease(up, 0.2, 0.85)) + 0.9 * head * head * (1.0 - 0.4 * up);
        let mut heading = flow + 0.2 * noise(at.x * 0.6, at.y * 0.9, seed) + dice.spread(0.14) + 0.05;
        let length = mix(6.0, 2.9, head)
            * dice.between(0.45, 1.0)
            * mix(0.4, 1.0, thickness)
            * (brow.depth_mm / 5.0).clamp(0.8, 1.25);
        let bend = dice.spread(0.26) - 0.32 - 0.3 * head;
        let points = std::array::from_fn(|_| {
            let point = at;
            (at, heading) =
                (at + Vec2::from_angle(heading) * length / SEGMENTS as f32, heading + bend / SEGMENTS as f32);
            point
        });
        hairs.push(BrowHair {
            points,
            lift_mm: dice.between(0.1, 0.8),
            width_mm: dice.between(0.035, 0.085) * mix(0.35, 1.0, thickness),
            pale: dice.unit().powi(3) * 0.22,
            grey: dice.chance(0.3 * ease(person.age, 48.0, 95.0)),
        });
    }
    hairs.sort_by(|a, b| a.lift_mm.total_cmp(&b.lift_mm));
    hairs
}

impl BrowHair {
    pub fn lay(&self, anatomy: &Anatomy<'_>, grid: &Grid, strands: &mut Strands) {
        let palette = &anatomy.eye.palette;
        let albedo = if self.grey { Vec3::splat(0.35) } else { palette.brow.lerp(palette.skin, self.pale) };
        let bead = |(index, rest): (usize, &Vec2)| {
            let t = index as f32 / SEGMENTS as f32;
            let (skin, node) = grid.carried(Lid::Upper, *rest + Vec2::X * anatomy.brow.shift(rest.x).x);
            Bead {
                position: skin + Vec3::Z * (0.05 + self.lift_mm * t.sqrt()),
                width_mm: self.width_mm * (0.75 + 1.2 * t - 1.85 * t * t),
                albedo: albedo.lerp(palette.skin * 0.5, 0.2 * t * t),
                opacity: if index == 0 { 0.15 } else { 0.95 },
                node,
                clear: 0.0,
            }
        };
        strands.add(Region::Brow, self.points.iter().enumerate().map(bead));
    }
}
