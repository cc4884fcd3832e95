//! Cuts each triangle of a model into four.

use std::collections::HashMap;
use std::ops::{Add, Mul};

use tronie_formats::{Model, Morph, Vertices};

/// The two ends of each edge, whose middle becomes a vertex after the ones that there were.
type Edges = [[u32; 2]];

fn add_middles<T: Copy + Add<Output = T> + Mul<f32, Output = T>>(values: &mut Vec<T>, edges: &Edges) {
    add(values, edges, |from, to| (from + to) * 0.5);
}

/// An attribute that the vertices lack stays empty.
fn add<T: Copy>(values: &mut Vec<T>, edges: &Edges, between: impl Fn(T, T) -> T) {
    if !values.is_empty() {
        let middles: Vec<_> =
            edges.iter().map(|&[from, to]| between(values[from as usize], values[to as usize])).collect();
        values.extend(middles);
    }
}

fn split_morph(morph: &mut Morph, edges: &Edges, first_middle: u32) {
    let rows: HashMap<_, _> = morph.vertices.iter().copied().zip(0..).collect();
    for (ends, middle) in edges.iter().zip(first_middle..) {
        let moved: Vec<usize> = ends.iter().filter_map(|end| rows.get(end).copied()).collect();
        if moved.is_empty() {
            continue;
        }
        morph.vertices.push(middle);
        for offsets in [&mut morph.positions, &mut morph.normals].into_iter().filter(|offsets| !offsets.is_empty()) {
            offsets.push(moved.iter().map(|&row| offsets[row] * 0.5).sum());
        }
    }
}

fn split_vertices(vertices: &mut Vertices, edges: &Edges) {
    let first_middle = vertices.positions.len() as u32;
    vertices.morphs.iter_mut().for_each(|morph| split_morph(morph, edges, first_middle));
    add_middles(&mut vertices.positions, edges);
    add_middles(&mut vertices.colors, edges);
    vertices.uvs.iter_mut().for_each(|set| add_middles(set, edges));
    for normals in [&mut vertices.normals, &mut vertices.authored_normals] {
        add(normals, edges, |from, to| (from + to).normalize_or(from));
    }
    add(&mut vertices.joints, edges, |from, _| from);
    add(&mut vertices.weights, edges, |from, _| from);
}

pub fn subdivide(model: &mut Model) {
    for (index, vertices) in model.vertices.iter_mut().enumerate() {
        let (mut edges, mut middles) = (Vec::new(), HashMap::new());
        let mut middle = |from: u32, to: u32| {
            *middles.entry([from.min(to), from.max(to)]).or_insert_with_key(|&ends| {
                edges.push(ends);
                (vertices.positions.len() + edges.len() - 1) as u32
            })
        };
        let primitives = model.meshes.iter_mut().flat_map(|mesh| &mut mesh.primitives);
        for primitive in primitives.filter(|primitive| primitive.vertices == index) {
            let quarters = |&[a, b, c]: &[u32; 3]| {
                let [ab, bc, ca] = [middle(a, b), middle(b, c), middle(c, a)];
                [[a, ab, ca], [ab, b, bc], [ca, bc, c], [ab, bc, ca]]
            };
            primitive.triangles = primitive.triangles.iter().flat_map(quarters).collect();
        }
        split_vertices(vertices, &edges);
    }
}
