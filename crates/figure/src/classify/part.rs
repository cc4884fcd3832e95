//! The unit that gets a class: a connected piece of a surface, measured.

use glam::Vec3;
use tronie_look::Class;

use super::pulls::{Pull, Pulls};
use super::tint::Tint;
use crate::head::Bounds;

/// Boxes that grow from nothing, for rules that hold whether or not there is anything to measure.
impl Bounds {
    pub(super) const EMPTY: Self = Self { least: Vec3::MAX, most: Vec3::MIN };

    pub(super) fn around<'a>(parts: impl IntoIterator<Item = &'a Part>) -> Self {
        parts.into_iter().fold(Self::EMPTY, |all, part| all.with(part.bounds))
    }

    pub(super) fn of_triangle([a, b, c]: [Vec3; 3]) -> Self {
        Self { least: a.min(b).min(c), most: a.max(b).max(c) }
    }

    pub(super) fn with(self, other: Self) -> Self {
        Self { least: self.least.min(other.least), most: self.most.max(other.most) }
    }
}

/// A triangle's normal, as long as its area.
pub(super) fn area_vector([a, b, c]: [Vec3; 3]) -> Vec3 {
    (b - a).cross(c - a) / 2.0
}

pub(super) fn corners(positions: &[Vec3], &[a, b, c]: &[u32; 3]) -> [Vec3; 3] {
    [positions[a as usize], positions[b as usize], positions[c as usize]]
}

pub(super) struct Part {
    pub surface: usize,
    pub triangles: Vec<[u32; 3]>,
    pub bounds: Bounds,
    pub area: f32,
    /// The area seen from the front.
    pub frontal: f32,
    /// From -1, where every front face looks at the part's centre, through 0 for a flat card, to 1 for a ball.
    pub bulge: f32,
    /// Means over its area.
    pub pulls: Pulls,
    /// Unknown until its texels are needed.
    pub tint: Option<Tint>,
    /// Its class, and why.
    pub verdict: Option<(Class, String)>,
}

impl Part {
    pub fn measure(surface: usize, triangles: Vec<[u32; 3]>, positions: &[Vec3], vertex_pulls: &[Pulls]) -> Self {
        let bounds = Bounds::of(triangles.as_flattened().iter().map(|&vertex| positions[vertex as usize]))
            .unwrap_or(Bounds::EMPTY);
        let (mut area, mut facing, mut moment) = (0.0, [0.0; 2], Vec3::ZERO);
        let (mut flux, mut opening, mut sums) = (0.0, Vec3::ZERO, Pulls::default());
        for triangle in &triangles {
            let points = corners(positions, triangle);
            let (normal, place) = (area_vector(points), points.iter().sum::<Vec3>() / 3.0 - bounds.least);
            // A part folded flat, which a shape opens, still has bones and a place.
            let size = normal.length().max(1e-12);
            area += size;
            facing[usize::from(normal.z < 0.0)] += normal.z.abs();
            moment += place * size;
            flux += normal.dot(place);
            opening += normal;
            triangle.iter().for_each(|&vertex| sums.add(&vertex_pulls[vertex as usize], size));
        }
        let mut pulls = Pulls::default();
        pulls.add(&sums, 1.0 / (3.0 * area));
        // Three times the volume about the centroid, over what a ball of this area would give.
        let bulge = (flux - opening.dot(moment / area)) / (area * (area / (4.0 * std::f32::consts::PI)).sqrt());
        Self {
            surface,
            triangles,
            bounds,
            area,
            frontal: facing[0].max(facing[1]),
            bulge,
            pulls,
            tint: None,
            verdict: None,
        }
    }

    pub fn class(&self) -> Option<Class> {
        self.verdict.as_ref().map(|verdict| verdict.0)
    }

    pub fn is_open(&self) -> bool {
        self.verdict.is_none()
    }

    pub fn decide(&mut self, class: Class, why: impl Into<String>) {
        self.verdict = Some((class, why.into()));
    }

    pub fn is_on_head(&self) -> bool {
        self.pulls[Pull::Head] > 0.6
    }

    /// A shape moves it by more than the noise of quantised offsets.
    pub fn is_moved(&self) -> bool {
        self.pulls[Pull::Shape] > 0.002 * self.bounds.size().length()
    }

    pub fn vertices(&self) -> impl Iterator<Item = usize> {
        self.triangles.as_flattened().iter().map(|&vertex| vertex as usize)
    }
}

/// The mean of something over the area of some parts, or 0 if there are none.
pub(super) fn mean<'a>(parts: impl IntoIterator<Item = &'a Part>, value: impl Fn(&Part) -> f32) -> f32 {
    let (sum, area) = parts.into_iter().fold((0.0, 0.0), |(sum, area), p| (sum + value(p) * p.area, area + p.area));
    if area > 0.0 { sum / area } else { 0.0 }
}

/// The share of some parts' area of which something is true.
pub(super) fn share<'a>(parts: impl IntoIterator<Item = &'a Part>, test: impl Fn(&Part) -> bool) -> f32 {
    mean(parts, |part| f32::from(test(part)))
}
