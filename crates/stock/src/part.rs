//! Triangles of one material, while they are being modelled.

use glam::{Vec2, Vec3};

use crate::curve::fraction;
use crate::skeleton::Hold;

/// Reflects the figure's left side into its right.
pub const MIRROR: Vec3 = Vec3::new(-1.0, 1.0, 1.0);

#[derive(Clone, Default)]
pub struct Part {
    pub positions: Vec<Vec3>,
    pub uvs: Vec<Vec2>,
    pub triangles: Vec<[u32; 3]>,
    /// Empty until they are taken from the triangles.
    pub normals: Vec<Vec3>,
    /// Empty until the part is bound to the skeleton.
    pub holds: Vec<Hold>,
}

impl Part {
    pub fn vertex(&mut self, position: Vec3, uv: Vec2) -> u32 {
        self.positions.push(position);
        self.uvs.push(uv);
        self.positions.len() as u32 - 1
    }

    /// Corners go anticlockwise. Two that are the same vertex make it a triangle.
    pub fn quad(&mut self, [a, b, c, d]: [u32; 4]) {
        self.triangles.extend([[a, b, c], [a, c, d]].into_iter().filter(|[a, b, c]| a != b && b != c && c != a));
    }

    /// Joins two rows of vertices. Seen from the front, they run to the right and `upper` is above.
    pub fn strip(&mut self, lower: &[u32], upper: &[u32]) {
        for (low, up) in lower.windows(2).zip(upper.windows(2)) {
            self.quad([low[0], low[1], up[1], up[0]]);
        }
    }

    /// Joins two closed loops. Seen from the front, they run anticlockwise.
    pub fn band(&mut self, outer: &[u32], inner: &[u32]) {
        self.strip(outer, inner);
        self.quad([outer[outer.len() - 1], outer[0], inner[0], inner[inner.len() - 1]]);
    }

    /// Adds a sheet. `vertex_at` takes fractions to the right and upward.
    pub fn sheet(&mut self, columns: usize, rows: usize, vertex_at: impl Fn(f32, f32) -> (Vec3, Vec2)) {
        let mut below = Vec::new();
        for row in 0..rows {
            let vertices = (0..columns).map(|column| vertex_at(fraction(column, columns), fraction(row, rows)));
            let above: Vec<_> = vertices.map(|(position, uv)| self.vertex(position, uv)).collect();
            self.strip(&below, &above);
            below = above;
        }
    }

    /// Adds loops from the outermost inward, and closes them with a fan. `vertex_at` takes a loop and a place on it.
    pub fn dish(&mut self, loops: usize, around: usize, vertex_at: impl Fn(usize, usize) -> (Vec3, Vec2)) {
        let mut outer: Vec<u32> = Vec::new();
        for ring in 0..loops {
            let inner: Vec<_> = (0..around).map(|i| vertex_at(ring, i)).map(|(p, uv)| self.vertex(p, uv)).collect();
            if ring > 0 {
                self.band(&outer, &inner);
            }
            outer = inner;
        }
        let position = outer.iter().map(|&i| self.positions[i as usize]).sum::<Vec3>() / around as f32;
        let uv = outer.iter().map(|&i| self.uvs[i as usize]).sum::<Vec2>() / around as f32;
        let middle = self.vertex(position, uv);
        self.band(&outer, &vec![middle; around]);
    }

    pub fn append(&mut self, other: Part) {
        let first = self.positions.len() as u32;
        self.triangles.extend(other.triangles.iter().map(|triangle| triangle.map(|i| i + first)));
        self.positions.extend(other.positions);
        self.uvs.extend(other.uvs);
        self.normals.extend(other.normals);
        self.holds.extend(other.holds);
    }

    /// This left-hand part, followed by the reflection of `right`, which is modelled on the left too.
    pub fn paired_with(mut self, mut right: Part) -> Part {
        right.positions.iter_mut().for_each(|position| *position *= MIRROR);
        right.triangles.iter_mut().for_each(|triangle| triangle.swap(1, 2));
        self.append(right);
        self
    }

    /// This left-hand part and its reflection.
    pub fn paired(self) -> Part {
        self.clone().paired_with(self)
    }

    /// Gives each vertex the mean normal of its triangles, weighted by their areas.
    pub fn smooth(&mut self) {
        self.normals = vec![Vec3::ZERO; self.positions.len()];
        for triangle in &self.triangles {
            let [a, b, c] = triangle.map(|i| self.positions[i as usize]);
            let normal = (b - a).cross(c - a);
            triangle.iter().for_each(|&i| self.normals[i as usize] += normal);
        }
        self.normals.iter_mut().for_each(|normal| *normal = normal.normalize_or(Vec3::Z));
    }
}
