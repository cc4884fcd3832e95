//! Joining a second run, made on a crop of the head, to the run on the whole figure.

use tronie_layers::{Art, Rect, Role};

use crate::color::HALF;
use crate::{Fit, Part, stack};

/// Where the head run may lie on the full one, from the boxes of the layers that both have whole.
pub(crate) fn guesses(head: &[Part], full: &[Part]) -> Vec<Fit> {
    let bounds = |parts: &[Part], role: Role| {
        let boxes = parts.iter().filter(|part| part.role == role).map(|part| part.art.bounds_over(HALF));
        Some(boxes.fold(Rect::default(), Rect::join)).filter(|rect| !rect.is_empty())
    };
    let guess = |role| Some(Fit::between(bounds(head, role)?, bounds(full, role)?));
    [Role::Face, Role::Eyewhite, Role::Eyelash, Role::FrontHair].into_iter().filter_map(guess).collect()
}

/// Puts the head run's layers in place of the full run's. Art that leaves the crop goes on from the full run.
pub(crate) fn join(parts: &mut Vec<Part>, head: Vec<Part>, crop: Rect) {
    // The crop's own edge is soft from scaling.
    let inner = crop.grown(-2);
    let (mut added, mut replaced) = (Vec::new(), vec![false; parts.len()]);
    for part in head.into_iter().filter(|part| part.role.is_of_head()) {
        let is_same =
            |old: &Part| old.role == part.role && (old.side == part.side || old.side.and(part.side).is_none());
        let same: Vec<usize> = (0..parts.len()).filter(|&index| is_same(&parts[index])).collect();
        let mut art = part.art;
        for &index in same.iter().filter(|&&index| !std::mem::replace(&mut replaced[index], true)) {
            let mut beyond: Art = parts[index].art.clone();
            beyond.fade(|x, y| if inner.contains(x, y) { 0 } else { 255 });
            let beyond = beyond.trimmed();
            art = art.within(art.rect().join(beyond.rect()));
            art.lay(&beyond, part.blend, 1.0);
        }
        // Depths of two runs are not on one scale.
        let depth = same.first().and_then(|&index| parts[index].depth);
        let behind = same.first().copied().or(parts.iter().rposition(|old| old.role <= part.role)).unwrap_or(0);
        added.push((behind, Part { art, depth, clip: None, rides: None, ..part }));
    }
    for (part, _) in parts.iter_mut().zip(replaced).filter(|(_, replaced)| *replaced) {
        part.art = Art::default();
    }
    stack::insert(parts, added);
    stack::retain(parts, |part| !part.art.rect().is_empty());
}
