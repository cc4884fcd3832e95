//! Gives each surface its own consecutive vertices.

use rayon::prelude::*;
use tronie_formats::Morph;

use super::{Base, Vertices, topology};

const NONE: u32 = u32::MAX;

impl Base {
    /// Renumbers the vertices from the surfaces' triangles, copying those that surfaces share and dropping those that
    /// none uses, then finds welds and pieces. Returns the old index of each new vertex.
    pub(crate) fn regroup(&mut self) -> Vec<u32> {
        // An old vertex's copies form a list: `latest` is its head, and `earlier` its links.
        let mut latest = vec![NONE; self.vertices.positions.len()];
        let (mut origins, mut earlier) = (Vec::with_capacity(latest.len()), Vec::with_capacity(latest.len()));
        for surface in &mut self.surfaces {
            let first = origins.len();
            for corner in surface.triangles.as_flattened_mut() {
                let copy = &mut latest[*corner as usize];
                if *copy == NONE || (*copy as usize) < first {
                    earlier.push(std::mem::replace(copy, origins.len() as u32));
                    origins.push(*corner);
                }
                *corner = *copy;
            }
            surface.vertices = first..origins.len();
        }

        let old = &self.vertices;
        self.vertices = Vertices {
            positions: pick(&old.positions, &origins),
            normals: pick(&old.normals, &origins),
            uvs: pick(&old.uvs, &origins),
            colors: pick(&old.colors, &origins),
            joints: pick(&old.joints, &origins),
            weights: pick(&old.weights, &origins),
            ..Vertices::default()
        };
        self.shapes.par_iter_mut().for_each(|shape| shape.morph = renumbered(&shape.morph, &latest, &earlier));
        topology::connect(self);
        origins
    }
}

/// An attribute that is not filled in yet stays empty.
fn pick<T: Copy>(values: &[T], indices: &[u32]) -> Vec<T> {
    if values.is_empty() { Vec::new() } else { indices.iter().map(|&index| values[index as usize]).collect() }
}

fn renumbered(morph: &Morph, latest: &[u32], earlier: &[u32]) -> Morph {
    let mut moves = Vec::with_capacity(morph.vertices.len());
    for (at, &vertex) in morph.vertices.iter().enumerate() {
        let mut copy = latest[vertex as usize];
        while copy != NONE {
            moves.push((copy, at as u32));
            copy = earlier[copy as usize];
        }
    }
    moves.sort_by_key(|&(copy, _)| copy);
    let (vertices, order): (Vec<u32>, Vec<u32>) = moves.into_iter().unzip();
    Morph { vertices, positions: pick(&morph.positions, &order), normals: pick(&morph.normals, &order) }
}
