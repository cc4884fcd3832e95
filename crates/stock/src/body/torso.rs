//! The cage from the hips to the top of the neck.

use std::f32::consts::TAU;
use std::ops::Range;

use glam::vec3;

use super::Spine;
use super::cage::Cage;
use crate::curve::mix;
use crate::design::Build;
use crate::skeleton::Hold;

const AROUND: usize = 16;
/// The bands of quads that the arms leave open, two quads wide about each side.
const ARMHOLE: Range<usize> = 7..10;

pub struct Torso {
    /// Upward; each from the front toward the figure's left.
    rings: Vec<Vec<usize>>,
    /// From back to front.
    crotch: [usize; 3],
}

impl Torso {
    pub fn new(cage: &mut Cage, build: &Build, bones: &Spine) -> Self {
        let &Build { hips, waist, chest, shoulders, neck, bust, .. } = build;
        let hold = |a, b, t| Hold::rigid(a).toward(Hold::rigid(b), t);
        let &Spine { hips: pelvis, spine, chest: ribs, upper_chest: upper, neck: nape, head } = bones;
        // Heights at the front, side and back; half width; front and back; girth; squareness; bust; bones.
        #[rustfmt::skip]
        let sections = [
            ([858.0, 900.0, 850.0], 154.0, [56.0, -106.0], hips, 0.88, 0.0, hold(pelvis, spine, 0.0)),
            ([935.0, 955.0, 928.0], 143.0, [68.0, -110.0], hips, 0.88, 0.0, hold(pelvis, spine, 0.05)),
            ([1005.0, 1012.0, 1008.0], 117.0, [71.0, -76.0], mix(hips, waist, 0.55), 0.9, 0.0, hold(pelvis, spine, 0.4)),
            ([1068.0; 3], 93.0, [68.0, -53.0], waist, 0.92, 0.0, hold(spine, ribs, 0.15)),
            ([1125.0; 3], 102.0, [76.0, -61.0], mix(waist, chest, 0.4), 0.9, 0.0, hold(spine, ribs, 0.6)),
            ([1176.0; 3], 112.0, [81.0, -74.0], chest, 0.88, 14.0, hold(ribs, upper, 0.15)),
            ([1218.0; 3], 115.0, [82.0, -84.0], chest, 0.86, 44.0, hold(ribs, upper, 0.5)),
            ([1266.0; 3], 117.0, [74.0, -89.0], chest, 0.82, 24.0, hold(ribs, upper, 0.9)),
            ([1303.0, 1296.0, 1303.0], 124.0, [60.0, -89.0], shoulders, 0.82, 3.0, hold(upper, nape, 0.0)),
            ([1330.0, 1326.0, 1334.0], 126.0, [43.0, -83.0], shoulders, 0.82, 0.0, hold(upper, nape, 0.0)),
            ([1350.0, 1356.0, 1362.0], 118.0, [31.0, -74.0], shoulders, 0.9, 0.0, hold(upper, nape, 0.0)),
            ([1364.0, 1373.0, 1380.0], 76.0, [21.0, -65.0], mix(shoulders, neck, 0.4), 1.0, 0.0, hold(upper, nape, 0.1)),
            ([1376.0, 1389.0, 1396.0], 46.0, [15.0, -57.0], neck, 1.0, 0.0, hold(upper, nape, 0.4)),
            ([1393.0, 1407.0, 1414.0], 32.5, [13.0, -50.0], neck, 1.0, 0.0, hold(upper, nape, 0.8)),
            ([1417.0, 1434.0, 1442.0], 28.5, [16.0, -45.0], neck, 1.0, 0.0, hold(nape, head, 0.25)),
            ([1445.0, 1464.0, 1472.0], 30.0, [22.0, -45.0], neck, 1.0, 0.0, hold(nape, head, 1.0)),
        ];
        let mut rings: Vec<Vec<usize>> = Vec::new();
        for (level, (heights, half_width, [front, back], girth, squareness, swell, hold)) in
            sections.into_iter().enumerate()
        {
            let ring = (0..AROUND).map(|i| {
                let (sin, cos) = (TAU * i as f32 / AROUND as f32).sin_cos();
                let [out, forward] = [sin, cos].map(|v| v.signum() * v.abs().powf(squareness));
                let y = mix(heights[1], heights[if cos > 0.0 { 0 } else { 2 }], cos * cos);
                let breast = swell * bust * [0.68, 1.0, 0.66, 0.05].get(i.min(AROUND - i)).unwrap_or(&0.0);
                let z = f32::midpoint(front, back) + 0.5 * (front - back) * forward * mix(1.0, girth, 0.7) + breast;
                cage.vertex(vec3(out * half_width * girth, y, z), hold)
            });
            let ring: Vec<_> = ring.collect();
            if let Some(below) = rings.last() {
                cage.join_except(below, &ring, |i| ARMHOLE.contains(&(level - 1)) && matches!(i, 3 | 4 | 11 | 12));
            }
            rings.push(ring);
        }
        let crotch = [(818.0, -62.0), (808.0, -18.0), (818.0, 26.0)];
        Self { rings, crotch: crotch.map(|(y, z)| cage.vertex(vec3(0.0, y, z), Hold::rigid(pelvis))) }
    }

    fn at(&self, level: usize, column: usize, side: f32) -> usize {
        self.rings[level][if side > 0.0 { column } else { (AROUND - column) % AROUND }]
    }

    /// Ten vertices: five over the top from front to back, and five under it from back to front.
    pub fn armhole(&self, side: f32) -> [usize; 10] {
        [(2, 3), (3, 3), (3, 4), (3, 5), (2, 5), (1, 5), (0, 5), (0, 4), (0, 3), (1, 3)]
            .map(|(level, column)| self.at(ARMHOLE.start + level, column, side))
    }

    /// Twelve vertices, from the back of the crotch's seam round the outside to its front, and back between the legs.
    pub fn leg_hole(&self, side: f32) -> Vec<usize> {
        (0..=AROUND / 2).rev().map(|column| self.at(0, column, side)).chain(self.crotch.into_iter().rev()).collect()
    }

    /// The front of the topmost loop.
    pub fn throat(&self) -> usize {
        self.rings[self.rings.len() - 1][0]
    }
}
