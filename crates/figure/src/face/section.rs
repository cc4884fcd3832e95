//! Upright slices through a face, which tell what is seen from the front without drawing it.

use glam::{Vec2, Vec3};
use tronie_look::Class;

use crate::base::Base;
use crate::head::Head;

/// The most heights in a scan. That is nearly two heads at the finest step, and what lies farther is not on the face.
const MOST_ROWS: usize = 4096;

/// The triangles of the front of a head, for slicing.
pub(super) struct Front<'a> {
    positions: &'a [Vec3],
    /// With the least and greatest x of each.
    triangles: Vec<([u32; 3], Class, Vec2)>,
}

/// A point on a triangle.
#[derive(Clone, Copy, Debug)]
pub(super) struct Hit {
    pub class: Class,
    pub z: f32,
    corners: [u32; 3],
    weights: Vec3,
}

impl Hit {
    /// A value that is given at the vertices.
    pub fn blend(&self, value: impl Fn(usize) -> f32) -> f32 {
        Vec3::from(self.corners.map(|vertex| value(vertex as usize))).dot(self.weights)
    }
}

/// Where a slice crosses each triangle: the two ends' heights and points, lower first.
pub(super) struct Section(Vec<[(f32, Hit); 2]>);

impl<'a> Front<'a> {
    /// The head's triangles of some classes, at `positions`.
    pub fn new(base: &Base, head: &Head, positions: &'a [Vec3], wanted: impl Fn(Class) -> bool) -> Self {
        let back_z = head.bounds.centre().z - head.mm(20.0);
        let mut triangles = Vec::new();
        for surface in base.surfaces_of(wanted) {
            for triangle in surface.triangles.iter().filter(|triangle| head.hold[triangle[0] as usize] > 0.3) {
                let [a, b, c] = triangle.map(|vertex| positions[vertex as usize]);
                let (least, most) = (a.min(b).min(c), a.max(b).max(c));
                if most.z > back_z {
                    triangles.push((*triangle, surface.class, Vec2::new(least.x, most.x)));
                }
            }
        }
        Self { positions, triangles }
    }

    pub fn section(&self, x: f32) -> Section {
        let crossed = self.triangles.iter().filter(|(.., ends)| ends.x <= x && x < ends.y);
        let cut = |&(corners, class, _): &([u32; 3], Class, Vec2)| {
            let points = corners.map(|vertex| self.positions[vertex as usize]);
            let mut ends = [(0, 1), (1, 2), (2, 0)]
                .into_iter()
                .filter(|(a, b)| (points[*a].x <= x) != (points[*b].x <= x))
                .map(|(a, b)| {
                    let along = (x - points[a].x) / (points[b].x - points[a].x);
                    let point = points[a].lerp(points[b], along);
                    (point.y, Hit { class, z: point.z, corners, weights: Vec3::AXES[a].lerp(Vec3::AXES[b], along) })
                });
            let (first, second) = (ends.next()?, ends.next()?);
            Some(if first.0 < second.0 { [first, second] } else { [second, first] })
        };
        Section(crossed.filter_map(cut).collect())
    }
}

impl Section {
    /// The foremost point at each of `count` heights, from `bottom` up in equal steps.
    pub fn scan(&self, bottom: f32, step: f32, count: usize) -> Vec<Option<Hit>> {
        let count = count.min(MOST_ROWS);
        let mut seen: Vec<Option<Hit>> = vec![None; count];
        for [(low_y, low), (high_y, high)] in &self.0 {
            let row = |y: f32| (((y - bottom) / step).ceil() as usize).min(count);
            for (row, seen) in seen.iter_mut().enumerate().take(row(*high_y)).skip(row(*low_y)) {
                let along = (bottom + row as f32 * step - low_y) / (high_y - low_y);
                let z = low.z + (high.z - low.z) * along;
                if seen.is_none_or(|hit| z > hit.z) {
                    *seen = Some(Hit { z, weights: low.weights.lerp(high.weights, along), ..*low });
                }
            }
        }
        seen
    }
}
