//! Where one surface of skin meets another.

use rustc_hash::FxHashMap;
use tronie_look::Class;

use crate::base::Base;

/// Pairs of vertices at one place in two surfaces of skin. Lips that touch are in one surface, and may part.
pub(crate) fn seams(base: &Base) -> Vec<[usize; 2]> {
    const CELL_M: f32 = 1e-5;
    let (mut first_at, mut pairs) = (FxHashMap::default(), Vec::new());
    for surface in base.surfaces_of(|class| matches!(class, Class::Face | Class::Body)) {
        for vertex in surface.vertices.clone() {
            let first =
                *first_at.entry((base.vertices.positions[vertex] / CELL_M).round().as_ivec3()).or_insert(vertex);
            pairs.extend((!surface.vertices.contains(&first)).then_some([first, vertex]));
        }
    }
    pairs
}
