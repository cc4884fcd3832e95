//! Making the parts look like their painting.
//!
//! Layers from a model are a soft, slightly shifted repaint in a doubtful order. Each step here takes one more thing
//! from the painting: tone, order, splits, missing art, outlines, and the pixels themselves. Last, whatever
//! a part has taken of its neighbours is taken from it again, since motion would uncover that.

mod edges;
mod evidence;
mod ghosts;
mod matte;
mod outline;
mod painting;
mod recover;
mod repaint;
mod rims;
mod scraps;
mod skin;
mod split;
mod strays;
mod tone;

pub(crate) use self::painting::{Painting, WHITE, flattened};
pub(crate) use self::recover::holes;
use crate::sides::Settled;
use crate::{Edits, Part, Role, order, stack};

/// Puts the parts in the order that the painting shows, and splits those that are both behind and before another.
pub(crate) fn arrange(parts: &mut Vec<Part>, painting: &Painting, edits: &Edits, settled: &Settled, see_through: bool) {
    if see_through {
        let owners = stack::owners_in(parts, order::usual(parts).into_iter(), painting.rect());
        tone::undo_drift(parts, &owners, painting);
    }
    let mut misfits = evidence::misfits(parts, painting);
    let order =
        order::solve(parts, Some(&evidence::pairs(parts, &misfits, painting)), &edits.order, settled, see_through);
    stack::rearrange(parts, &order);
    misfits = order.iter().map(|&index| std::mem::replace(&mut misfits[index], evidence::none())).collect();
    split::split(parts, &misfits, settled, painting);
}

/// Gives the parts the painting's outlines and pixels. Layers that are exact and whole are left alone. Returns how many
/// pixels no layer held.
pub(crate) fn paint(parts: &mut Vec<Part>, painting: &Painting, is_exact: bool, is_repaint: bool) -> usize {
    if is_exact
        && holes(parts, &stack::owners(parts, painting.rect()), painting)
            .iter()
            .all(|hole| hole.area < painting.area(20.0))
    {
        return 0;
    }
    let owners = stack::owners(parts, painting.rect());
    tone::undo_drift(parts, &owners, painting);
    let mut recovered = strays::return_strays(parts, &owners, painting);
    let owners = stack::owners(parts, painting.rect());
    tone::match_locally(parts, &owners, painting);
    // Slivers along an edge wait until the edge has been moved.
    recovered += recover::recover(parts, painting, painting.reach * 2);
    parts.iter_mut().filter(|part| is_repaint && part.role == Role::Eyebrow).for_each(|brow| tone::ink(brow, painting));
    let layers: Vec<_> = parts.iter().map(|part| part.art.clone()).collect();
    edges::trace(parts, painting);
    recovered += recover::recover(parts, painting, 0);
    repaint::repaint(parts, painting);
    if is_repaint {
        ghosts::clear(parts, &layers, painting);
        scraps::sweep(parts, &layers, painting);
        rims::even(parts, painting);
    }
    repaint::copy_pieces_back(parts);
    recovered
}
