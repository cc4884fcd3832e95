//! The classes that a model states, as one of Tronie's exports does on each material.

use crate::base::Base;
use crate::carried::Row;

/// Gives each surface the row that its material states, and tells whether every one has such a row.
pub(super) fn apply(base: &mut Base) -> bool {
    let rows: Vec<_> = base.surfaces.iter().map(|surface| Row::of(&base.materials[surface.material])).collect();
    let is_whole = rows.iter().all(Option::is_some);
    for (surface, row) in base.surfaces.iter_mut().zip(rows).filter_map(|(surface, row)| Some((surface, row?))) {
        (surface.class, surface.color_source, surface.painted_shading) =
            (row.class, row.color_source, row.painted_shading);
        (surface.evidence, surface.hidden) = (vec!["stated in the file".to_owned()], false);
        // Hidden surfaces were left out, and the pieces after them are numbered as if they had not been.
        let pieces = &mut base.vertices.pieces[surface.vertices.clone()];
        if let Some(first) = pieces.iter().min().copied().filter(|_| is_whole) {
            pieces.iter_mut().for_each(|piece| *piece = *piece - first + u32::from(row.first_piece));
        }
    }
    is_whole
}
