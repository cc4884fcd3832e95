//! Ways to measure a stock figure.

use std::collections::HashMap;

use glam::{Vec2, Vec3};
use tronie_formats::{Model, Primitive, Vertices};

pub struct Figure {
    pub name: &'static str,
    pub model: Model,
}

/// A triangle and the name of its material.
pub type Facet<'a> = (&'a str, [Vec3; 3]);

pub fn all() -> impl Iterator<Item = Figure> {
    tronie_stock::NAMES.iter().map(|&name| Figure { name, model: tronie_stock::model(name).unwrap() })
}

impl Figure {
    pub fn primitives(&self) -> impl Iterator<Item = &Primitive> {
        self.model.meshes.iter().flat_map(|mesh| &mesh.primitives)
    }

    pub fn surface(&self, material: &str) -> (&Vertices, &[[u32; 3]]) {
        let primitive = self.primitives().find(|p| self.model.materials[p.material].name == material).unwrap();
        (&self.model.vertices[primitive.vertices], &primitive.triangles)
    }

    pub fn shape_names(&self) -> &[String] {
        &self.model.meshes[0].shape_names
    }

    /// A bone's node and its place.
    pub fn bone(&self, name: &str) -> (usize, Vec3) {
        let node = self.model.avatar.as_ref().unwrap().bones[name];
        let chain = std::iter::successors(Some(node), |&node| self.model.nodes[node].parent);
        (node, chain.map(|node| self.model.nodes[node].translation).sum())
    }

    /// The triangles of some materials, with a shape at a weight.
    pub fn facets<'a>(&self, materials: &[&'a str], shape: &str, weight: f32) -> Vec<Facet<'a>> {
        let shape = self.shape_names().iter().position(|name| name == shape).unwrap();
        let mut facets = Vec::new();
        for &material in materials {
            let (vertices, triangles) = self.surface(material);
            let mut positions = vertices.positions.clone();
            if let Some(morph) = vertices.morphs.get(shape) {
                morph.vertices.iter().zip(&morph.positions).for_each(|(&i, &by)| positions[i as usize] += by * weight);
            }
            facets.extend(triangles.iter().map(|triangle| (material, triangle.map(|i| positions[i as usize]))));
        }
        facets
    }
}

pub fn bounds(points: impl IntoIterator<Item = Vec3>) -> (Vec3, Vec3) {
    points.into_iter().fold((Vec3::INFINITY, Vec3::NEG_INFINITY), |(low, high), p| (low.min(p), high.max(p)))
}

/// Twice the area in the front view; negative for a triangle that faces away.
pub fn front_area([a, b, c]: [Vec3; 3]) -> f32 {
    (b - a).cross(c - a).z
}

/// The square millimetres of each material that the front view shows between two corners.
pub fn seen<'a>(facets: &[Facet<'a>], low: Vec2, high: Vec2) -> HashMap<&'a str, f32> {
    const STEP: f32 = 0.000_25;
    let mut nearest: HashMap<(i32, i32), (f32, &str)> = HashMap::new();
    for &(material, corners) in facets.iter().filter(|facet| front_area(facet.1) > 0.0) {
        let (from, to) = bounds(corners);
        let [from, to] = [from.truncate().max(low), to.truncate().min(high)].map(|p| (p / STEP).floor().as_ivec2());
        for (x, y) in (from.x..=to.x).flat_map(|x| (from.y..=to.y).map(move |y| (x, y))) {
            let at = Vec3::new(x as f32 + 0.5, y as f32 + 0.5, 0.0) * STEP;
            let shares = Vec3::from([1, 2, 3].map(|i| front_area([at, corners[i % 3], corners[(i + 1) % 3]])));
            let depth = shares.dot(Vec3::from(corners.map(|corner| corner.z))) / shares.element_sum();
            if shares.min_element() >= 0.0 && nearest.get(&(x, y)).is_none_or(|hit| depth > hit.0) {
                nearest.insert((x, y), (depth, material));
            }
        }
    }
    let mut areas: HashMap<_, _> = facets.iter().map(|facet| (facet.0, 0.0)).collect();
    nearest.values().for_each(|hit| *areas.get_mut(hit.1).unwrap() += (STEP * 1000.0).powi(2));
    areas
}

/// The directed edges that have no twin.
pub fn open_edges(triangles: &[[u32; 3]]) -> Vec<(u32, u32)> {
    let mut counts = HashMap::new();
    for &[a, b, c] in triangles {
        [(a, b), (b, c), (c, a)].into_iter().for_each(|edge| *counts.entry(edge).or_insert(0) += 1);
    }
    assert!(counts.values().all(|&count| count == 1), "two triangles run the same way along an edge");
    counts.keys().copied().filter(|&(a, b)| !counts.contains_key(&(b, a))).collect()
}

/// How many connected pieces some edges make.
pub fn pieces(edges: impl IntoIterator<Item = (u32, u32)>) -> usize {
    let mut parents: HashMap<u32, u32> = HashMap::new();
    for (a, b) in edges {
        let [a, b] = [a, b].map(|mut i| {
            while *parents.entry(i).or_insert(i) != i {
                i = parents[&i];
            }
            i
        });
        parents.insert(a.max(b), a.min(b));
    }
    parents.iter().filter(|(i, parent)| i == parent).count()
}
