//! Meshes from outlines and paths. Nothing here knows of bodies.

pub(crate) mod edging;
pub(crate) mod outline;
pub(crate) mod sheet;
pub(crate) mod solid;
pub(crate) mod sweep;

use glam::{Affine3A, Vec2, Vec3};
use tronie_look::Class;

/// Triangles, anticlockwise from the front.
#[derive(Clone, Debug, Default)]
pub struct Mesh {
    /// In metres.
    pub positions: Vec<Vec3>,
    /// Of unit length.
    pub normals: Vec<Vec3>,
    /// Into the one texture of all the meshes that were built together.
    pub uvs: Vec<Vec2>,
    /// Indices into those.
    pub triangles: Vec<[u32; 3]>,
}

impl Mesh {
    pub(crate) fn vertex(&mut self, position: Vec3, normal: Vec3, uv: Vec2) -> u32 {
        self.positions.push(position);
        self.normals.push(normal);
        self.uvs.push(uv);
        self.positions.len() as u32 - 1
    }

    /// Adds a triangle that faces as its normals do, unless it has no area.
    pub(crate) fn face(&mut self, [a, b, c]: [u32; 3]) {
        let [p, q, r] = [a, b, c].map(|vertex| self.positions[vertex as usize]);
        let (area, normal) = ((q - p).cross(r - p), [a, b, c].map(|vertex| self.normals[vertex as usize]).iter().sum());
        if area.length_squared() > 1e-18 {
            self.triangles.push(if area.dot(normal) < 0.0 { [a, c, b] } else { [a, b, c] });
        }
    }

    /// Joins two rows of `count` consecutive vertices.
    pub(crate) fn band(&mut self, first: u32, second: u32, count: usize) {
        for step in 1..count as u32 {
            self.face([first + step - 1, first + step, second + step]);
            self.face([first + step - 1, second + step, second + step - 1]);
        }
    }

    /// Adds another mesh's triangles.
    pub fn append(&mut self, other: &Self) {
        let first = self.positions.len() as u32;
        self.triangles.extend(other.triangles.iter().map(|triangle| triangle.map(|vertex| vertex + first)));
        self.positions.extend(&other.positions);
        self.normals.extend(&other.normals);
        self.uvs.extend(&other.uvs);
    }

    /// Moves, turns, mirrors or evenly scales it.
    pub fn transform(&mut self, by: Affine3A) {
        self.positions.iter_mut().for_each(|position| *position = by.transform_point3(*position));
        self.normals.iter_mut().for_each(|normal| *normal = by.transform_vector3(*normal).normalize_or(Vec3::Z));
        if by.matrix3.determinant() < 0.0 {
            self.triangles.iter_mut().for_each(|triangle| triangle.swap(1, 2));
        }
    }

    /// Its other side, a little behind it.
    pub(crate) fn reversed(&self, gap_m: f32) -> Self {
        Self {
            positions: self
                .positions
                .iter()
                .zip(&self.normals)
                .map(|(position, normal)| position - normal * gap_m)
                .collect(),
            normals: self.normals.iter().map(|normal| -normal).collect(),
            uvs: self.uvs.clone(),
            triangles: self.triangles.iter().map(|&[a, b, c]| [a, c, b]).collect(),
        }
    }
}

/// A mesh of one class, with its colour or else coordinates from 0 to 1 on its part's painted panel.
#[derive(Clone, Debug)]
pub(crate) struct Patch {
    pub mesh: Mesh,
    pub class: Class,
    pub color: Option<String>,
}

impl Patch {
    pub fn plain(mesh: Mesh, (class, color): (Class, &str)) -> Self {
        Self { mesh, class, color: Some(color.to_owned()) }
    }
}

/// How a part's numbers become a mesh.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Gauge {
    /// Metres for one of a file's millimetres.
    pub mm: f32,
    /// How far a flat triangle may lie from the true surface, in metres.
    pub error_m: f32,
}
