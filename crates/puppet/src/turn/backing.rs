//! Hair behind the face, where the layers have none.

use std::collections::VecDeque;

use glam::{IVec2, Vec3};
use tronie_parts::{Art, Blend, Part, Role};

use crate::face::paint::rgba;
use crate::mask::{Mask, SIDES};

/// What is at least this opaque shows nothing behind it.
const SOLID: u8 = 250;
/// A hollow with more than this share of its edge open to the background is not a hole, but the side of the neck.
const MOST_OPEN: f32 = 0.2;

/// Carries the back hair on across hollows that the face hides at rest and would uncover as it turns.
pub(crate) fn back_the_face(parts: &mut [Part]) {
    let first = |role| parts.iter().position(|part| part.shown && part.role == role);
    let Some((hair, face)) = first(Role::BackHair).zip(first(Role::Face)).filter(|(hair, face)| hair < face) else {
        return;
    };
    let rect = parts[face].art.rect().grown(2);
    let stack = |parts: &[Part]| {
        let mut all = Art::clear(rect);
        parts.iter().filter(|part| part.shown).for_each(|part| all.lay(&part.art, Blend::Normal, 1.0));
        all
    };
    let (behind, before) = (stack(&parts[..face]), stack(&parts[face..]));
    let corner = IVec2::new(rect.left, rect.top);
    let [backed, hidden] =
        [(&behind, SOLID - 1), (&before, 254)].map(|(art, least)| Mask::of(&art.picture, corner, 1, 0, least));
    let hollows = hidden.with(|cell| hidden.has(cell) && !backed.has(cell));
    let pixel = |art: &Art, cell: IVec2| art.at(corner.x + cell.x, corner.y + cell.y);

    let mut fill = Art::clear(rect);
    for hollow in hollows.islands() {
        let edge: Vec<_> =
            hollow.iter().flat_map(|cell| SIDES.map(|side| *cell + side)).filter(|at| !hollows.has(*at)).collect();
        let open = edge.iter().filter(|cell| pixel(&behind, **cell)[3] < 128).count();
        if open as f32 > MOST_OPEN * edge.len() as f32 {
            continue;
        }
        // Each pixel takes the mean of the hair beside it, from the edge inward.
        let is_at_edge = |cell: &IVec2| SIDES.iter().any(|side| !hollows.has(cell + side));
        let mut waiting: VecDeque<_> = hollow.into_iter().filter(is_at_edge).collect();
        while let Some(cell) = waiting.pop_front() {
            if !hollows.has(cell) || pixel(&fill, cell)[3] > 0 {
                continue;
            }
            let beside =
                SIDES.iter().flat_map(|side| [pixel(&fill, cell + side), pixel(&parts[hair].art, cell + side)]);
            let colors: Vec<_> = beside.filter(|pixel| pixel[3] >= SOLID).map(|pixel| rgba(pixel).truncate()).collect();
            if !colors.is_empty() {
                let mean = (colors.iter().sum::<Vec3>() / colors.len() as f32).extend(1.0) * 255.0;
                *fill.at_mut(corner.x + cell.x, corner.y + cell.y) = mean.round().to_array().map(|level| level as u8);
                waiting.extend(SIDES.map(|side| cell + side));
            }
        }
    }
    let fill = fill.trimmed();
    if !fill.rect().is_empty() {
        let mut whole = fill.within(fill.rect().join(parts[hair].art.rect()));
        whole.lay(&parts[hair].art, Blend::Normal, 1.0);
        parts[hair].art = whole;
    }
}
