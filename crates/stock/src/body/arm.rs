//! The cage and bones of an arm and its hand, palm down.

use std::f32::consts::TAU;

use glam::{Vec2, Vec3, vec2, vec3};

use super::Side;
use super::cage::Cage;
use crate::curve::mix;
use crate::design::Build;
use crate::skeleton::{Hold, Skeleton};

const SHOULDER: Vec3 = vec3(127.0, 1317.0, -24.0);
const ELBOW_X: f32 = 255.0;
const WRIST_X: f32 = 480.0;

/// Upward and forward, on an ellipse, for the ten vertices of a loop.
fn oval(i: usize) -> Vec2 {
    let (sin, cos) = (TAU * (i as f32 + 0.5) / 10.0).sin_cos();
    vec2(sin, cos)
}

pub fn arm(cage: &mut Cage, skeleton: &mut Skeleton, build: &Build, chest: u16, (name, sign): Side, hole: &[usize]) {
    let origin = SHOULDER * vec3(build.shoulders, 1.0, 1.0);
    let place = |local: Vec3| (origin + local) * vec3(sign, 1.0, 1.0);
    let collar = skeleton.add(format!("{name}Shoulder"), Some(chest), vec3(22.0 * sign, 1350.0, -20.0));
    let mut parent = collar;
    let [upper, lower, wrist] = [("UpperArm", 0.0), ("LowerArm", ELBOW_X), ("Hand", WRIST_X)].map(|(bone, x)| {
        parent = skeleton.add(format!("{name}{bone}"), Some(parent), place(Vec3::X * x));
        parent
    });

    // Distance from the shoulder, rise, half height and half depth, then the bones.
    let sections = [
        (14.0, -2.0, 39.0, 41.0, (collar, upper, 0.45)),
        (38.0, -1.0, 37.0, 39.0, (collar, upper, 0.82)),
        (70.0, 0.0, 35.0, 36.0, (collar, upper, 1.0)),
        (120.0, -1.0, 32.0, 32.0, (upper, lower, 0.0)),
        (180.0, -1.0, 31.0, 30.0, (upper, lower, 0.0)),
        (ELBOW_X - 26.0, 0.0, 25.0, 26.0, (upper, lower, 0.08)),
        (ELBOW_X, 0.0, 24.0, 26.0, (upper, lower, 0.5)),
        (ELBOW_X + 28.0, 0.0, 27.0, 29.0, (upper, lower, 0.92)),
        (325.0, 0.0, 28.0, 31.0, (lower, wrist, 0.0)),
        (400.0, 0.0, 20.0, 26.0, (lower, wrist, 0.0)),
        (WRIST_X - 20.0, 0.0, 15.0, 21.0, (lower, wrist, 0.12)),
        (WRIST_X, 0.0, 15.0, 22.0, (lower, wrist, 0.6)),
    ];
    let mut ring = hole.to_vec();
    // The hole's loop runs clockwise as seen from the hand, so the quads are turned over.
    cage.on_side(-1.0, |cage| {
        for (x, rise, height, depth, (from, to, t)) in sections {
            let radii = vec2(height, depth) * mix(build.arms, build.hands, x / WRIST_X);
            ring = cage.extrude(&ring, Hold::rigid(from).toward(Hold::rigid(to), t), |i| {
                let out = oval(i) * radii;
                place(vec3(x, rise + out.x, out.y))
            });
        }
        let place = |local: Vec3| place(Vec3::X * WRIST_X + local * build.hands);
        Hand { cage, skeleton, side: name, wrist, place: &place }.model(&ring);
    });
}

struct Hand<'a> {
    cage: &'a mut Cage,
    skeleton: &'a mut Skeleton,
    side: &'a str,
    wrist: u16,
    /// From a left hand's own space, which starts at the wrist.
    place: &'a dyn Fn(Vec3) -> Vec3,
}

impl Hand<'_> {
    fn model(&mut self, wrist: &[usize]) {
        // How far along the hand each of five lines lies, then half the thickness and half the width.
        let sections = [([16.0; 5], 15.0, 26.0), ([50.0; 5], 13.0, 34.0), ([82.0, 87.0, 86.0, 81.0, 74.0], 10.5, 37.0)];
        let mut rings = vec![wrist.to_vec()];
        for (level, (along, thickness, width)) in sections.into_iter().enumerate() {
            let ring = (0..10).map(|i| {
                let (line, up) = if i < 5 { (i, 1.0) } else { (9 - i, -1.0) };
                let out = 1.0 - line as f32 / 2.0;
                let local = vec3(along[line], up * thickness * (1.0 - 0.25 * out * out) - 2.0 * out * out, out * width);
                self.cage.vertex((self.place)(local), Hold::rigid(self.wrist))
            });
            let ring: Vec<_> = ring.collect();
            self.cage.join_except(&rings[level], &ring, |i| level == 1 && i == 9);
            rings.push(ring);
        }
        let (heel, palm, knuckles) = (&rings[1], &rings[2], &rings[3]);
        let fingers = [
            ("Index", vec3(84.0, 0.0, 27.5), 0.09, 76.0, 9.6),
            ("Middle", vec3(87.0, 1.0, 9.0), 0.01, 84.0, 9.8),
            ("Ring", vec3(84.0, 0.5, -9.0), -0.07, 77.0, 9.3),
            ("Little", vec3(77.0, -1.0, -27.5), -0.17, 61.0, 8.4),
        ];
        for (i, (name, root, spread, length, radius)) in fingers.into_iter().enumerate() {
            let base = [knuckles[i], knuckles[i + 1], knuckles[8 - i], knuckles[9 - i]];
            let bones = ["Proximal", "Intermediate", "Distal"].map(|joint| format!("{name}{joint}"));
            self.finger(&base, bones, root, vec3(1.0, -0.04, spread).normalize() * length, [radius, 0.7 * radius]);
        }
        let bones = ["Metacarpal", "Proximal", "Distal"].map(|joint| format!("Thumb{joint}"));
        self.finger(
            &[heel[0], palm[0], palm[9], heel[9]],
            bones,
            vec3(24.0, -5.0, 26.0),
            vec3(64.0, -14.0, 48.0),
            [14.0, 8.0],
        );
    }

    fn finger(&mut self, base: &[usize], bones: [String; 3], root: Vec3, reach: Vec3, radii: [f32; 2]) {
        const JOINTS: [f32; 3] = [0.0, 0.45, 0.74];
        let mut parent = self.wrist;
        let [first, second, third] = [0, 1, 2].map(|i| {
            let position = (self.place)(root + reach * JOINTS[i]);
            parent = self.skeleton.add(format!("{}{}", self.side, bones[i]), Some(parent), position);
            parent
        });
        let forward = reach.cross(Vec3::Y).normalize();
        let up = forward.cross(reach).normalize();
        let mut ring = base.to_vec();
        for (t, from, to, share) in [
            (0.24, self.wrist, first, 0.95),
            (JOINTS[1], first, second, 0.5),
            (0.6, second, third, 0.0),
            (JOINTS[2], second, third, 0.5),
            (0.92, second, third, 1.0),
            (1.01, second, third, 1.0),
        ] {
            let radius = mix(radii[0], radii[1], t) * if t > 1.0 { 0.7 } else { 1.0 };
            ring = self.cage.extrude(&ring, Hold::rigid(from).toward(Hold::rigid(to), share), |i| {
                let corner = [up + forward, up - forward, -up - forward, forward - up][i];
                (self.place)(root + reach * t + corner * radius)
            });
        }
        self.cage.cap(&ring);
    }
}
