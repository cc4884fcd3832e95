//! The cage and bones of a leg and its foot.

use std::f32::consts::TAU;

use glam::{Vec2, vec2, vec3};

use super::Side;
use super::cage::Cage;
use crate::design::Build;
use crate::skeleton::{Hold, Skeleton};

/// Outward and forward, on a circle, for the twelve vertices of a loop.
fn circle(i: usize) -> Vec2 {
    Vec2::from_angle(TAU * (i as f32 - 4.0) / 12.0)
}

pub fn leg(cage: &mut Cage, skeleton: &mut Skeleton, build: &Build, hips: u16, (name, sign): Side, hole: &[usize]) {
    let ankle_x = 70.0 * build.hips;
    let mut parent = hips;
    let [thigh, shin, foot, toes] = [
        ("UpperLeg", 78.0, 893.0, -14.0),
        ("LowerLeg", 70.0, 500.0, -8.0),
        ("Foot", 70.0, 78.0, -28.0),
        ("Toes", 72.0, 20.0, 88.0 * build.feet),
    ]
    .map(|(bone, x, y, z)| {
        parent = skeleton.add(format!("{name}{bone}"), Some(parent), vec3(sign * x * build.hips, y, z));
        parent
    });
    let hold = |(from, to, t)| Hold::rigid(from).toward(Hold::rigid(to), t);

    // Height, the centre's x and z, half width and half depth, then the bones.
    let sections = [
        (803.0, 83.0, -16.0, 76.0, 80.0, (hips, thigh, 0.75)),
        (732.0, 81.0, -9.0, 70.0, 75.0, (hips, thigh, 1.0)),
        (636.0, 76.0, -5.0, 59.0, 63.0, (thigh, shin, 0.0)),
        (550.0, 71.0, -3.0, 45.0, 49.0, (thigh, shin, 0.06)),
        (500.0, 69.0, -2.0, 42.0, 48.0, (thigh, shin, 0.5)),
        (455.0, 70.0, -14.0, 39.0, 43.0, (thigh, shin, 0.94)),
        (372.0, 73.0, -26.0, 49.0, 54.0, (shin, foot, 0.0)),
        (278.0, 72.0, -26.0, 41.0, 44.0, (shin, foot, 0.0)),
        (170.0, 70.0, -26.0, 27.0, 30.0, (shin, foot, 0.0)),
        (105.0, 70.0, -27.0, 23.0, 28.0, (shin, foot, 0.2)),
    ];
    let mut ring = hole.to_vec();
    for (level, (y, x, z, width, depth, bones)) in sections.into_iter().enumerate() {
        let slant = if level == 0 { 18.0 } else { 0.0 };
        ring = cage.extrude(&ring, hold(bones), |i| {
            let out = circle(i) * vec2(width * build.legs.min(x * build.hips / (width + 3.0)), depth * build.legs);
            vec3(sign * (x * build.hips + out.x), y + slant * circle(i).x, z + out.y)
        });
    }

    // The loops fan round the ankle. Each has its instep's and its sole's z and y, and its half width.
    let sections = [
        (vec2(4.0, 84.0), vec2(-62.0, 58.0), 27.0, (shin, foot, 0.7)),
        (vec2(14.0, 74.0), vec2(-80.0, -4.0), 30.0, (shin, foot, 1.0)),
        (vec2(30.0, 62.0), vec2(-15.0, -7.0), 32.0, (foot, toes, 0.0)),
        (vec2(60.0, 44.0), vec2(45.0, -5.0), 36.0, (foot, toes, 0.05)),
        (vec2(92.0, 30.0), vec2(90.0, -4.0), 41.0, (foot, toes, 0.55)),
        (vec2(128.0, 22.0), vec2(128.0, -3.0), 36.0, (foot, toes, 1.0)),
        (vec2(150.0, 16.0), vec2(150.0, 1.0), 20.0, (foot, toes, 1.0)),
    ];
    for (instep, sole, width, bones) in sections {
        ring = cage.extrude(&ring, hold(bones), |i| {
            let out = circle(i).map(|v| v.signum() * v.abs().powf(0.75));
            let at = sole.lerp(instep, 0.5 + 0.5 * out.y);
            vec3(sign * (ankle_x + out.x * width * build.feet), at.y, (at.x + 28.0) * build.feet - 28.0)
        });
    }
    ring.rotate_left(4);
    cage.cap(&ring);
}
