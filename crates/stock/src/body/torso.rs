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
            ([838.0, 880.0, 835.0], 160.0, [58.0, -108.0], hips, 0.85, 0.0, hold(pelvis, spine, 0.0)),
            ([915.0, 935.0, 910.0], 150.0, [70.0, -116.0], hips, 0.85, 0.0, hold(pelvis, spine, 0.05)),
            ([985.0, 992.0, 988.0], 124.0, [72.0, -80.0], mix(hips, waist, 0.55), 0.88, 0.0, hold(pelvis, spine, 0.4)),
            ([1050.0; 3], 99.0, [68.0, -55.0], waist, 0.9, 0.0, hold(spine, ribs, 0.15)),
            ([1115.0; 3], 108.0, [77.0, -64.0], mix(waist, chest, 0.4), 0.88, 0.0, hold(spine, ribs, 0.6)),
            ([1172.0; 3], 118.0, [83.0, -78.0], chest, 0.85, 6.0, hold(ribs, upper, 0.15)),
            ([1215.0; 3], 124.0, [84.0, -88.0], chest, 0.82, 48.0, hold(ribs, upper, 0.5)),
            ([1268.0; 3], 128.0, [76.0, -93.0], chest, 0.8, 28.0, hold(ribs, upper, 0.9)),
            ([1305.0, 1300.0, 1305.0], 136.0, [61.0, -92.0], shoulders, 0.8, 4.0, hold(upper, nape, 0.0)),
            ([1335.0, 1335.0, 1340.0], 138.0, [43.0, -85.0], shoulders, 0.8, 0.0, hold(upper, nape, 0.0)),
            ([1355.0, 1364.0, 1368.0], 128.0, [28.0, -74.0], shoulders, 0.9, 0.0, hold(upper, nape, 0.0)),
            ([1370.0, 1383.0, 1390.0], 68.0, [14.0, -62.0], mix(shoulders, neck, 0.5), 1.0, 0.0, hold(upper, nape, 0.2)),
            ([1388.0, 1402.0, 1410.0], 33.0, [11.0, -53.0], neck, 1.0, 0.0, hold(upper, nape, 0.75)),
            ([1414.0, 1430.0, 1440.0], 30.0, [14.0, -48.0], neck, 1.0, 0.0, hold(nape, head, 0.25)),
            ([1438.0, 1457.0, 1470.0], 30.0, [19.0, -47.0], neck, 1.0, 0.0, hold(nape, head, 1.0)),
        ];
        let mut rings: Vec<Vec<usize>> = Vec::new();
        for (level, (heights, half_width, [front, back], girth, squareness, swell, hold)) in
            sections.into_iter().enumerate()
        {
            let ring = (0..AROUND).map(|i| {
                let (sin, cos) = (TAU * i as f32 / AROUND as f32).sin_cos();
                let [out, forward] = [sin, cos].map(|v| v.signum() * v.abs().powf(squareness));
                let y = mix(heights[1], heights[if cos > 0.0 { 0 } else { 2 }], cos * cos);
                let breast = swell * bust * [0.72, 1.0, 0.8, 0.1].get(i.min(AROUND - i)).unwrap_or(&0.0);
                let z = f32::midpoint(front, back) + 0.5 * (front - back) * forward * mix(1.0, girth, 0.7) + breast;
                cage.vertex(vec3(out * half_width * girth, y, z), hold)
            });
            let ring: Vec<_> = ring.collect();
            if let Some(below) = rings.last() {
                cage.join_except(below, &ring, |i| ARMHOLE.contains(&(level - 1)) && matches!(i, 3 | 4 | 11 | 12));
            }
            rings.push(ring);
        }
        let crotch = [(800.0, -62.0), (790.0, -18.0), (800.0, 26.0)];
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
