//! What each part takes from its neighbours: a carrier if its role is unknown, and a depth if it has none.

use tronie_layers::Role;
use tronie_report::Problem;

use crate::measure::overlap;
use crate::{Part, code};

/// Makes each part of unknown role ride the known part that it overlaps most, or else the nearest, and reports that.
pub(crate) fn carry_unknown(parts: &mut [Part], authored: impl Fn(&Part) -> bool) -> Vec<Problem> {
    let mut warnings = Vec::new();
    for index in 0..parts.len() {
        let part = &parts[index];
        if part.role != Role::Unknown {
            continue;
        }
        let (center, area) = (part.art.rect().center(), part.art.count_over(0).max(1));
        // Of the parts that it lies well on, the nearest behind it in the order is the one that it is drawn on.
        let closeness = |&other: &usize| {
            let (rect, shared) = (parts[other].art.rect(), overlap(&part.art, &parts[other].art));
            let dx = (rect.left as f32 - center[0]).max(center[0] - rect.right as f32).max(0.0);
            let dy = (rect.top as f32 - center[1]).max(center[1] - rect.bottom as f32).max(0.0);
            ((shared * 2 > area && other < index).then_some(other), shared, -dx.hypot(dy) as i32)
        };
        let carries = |&other: &usize| {
            let mut outward = std::iter::successors(parts[other].rides, |&next| parts[next].rides);
            parts[other].shown && parts[other].role != Role::Unknown && !outward.any(|next| next == index)
        };
        let touched = || (0..parts.len()).filter(carries).max_by_key(closeness);
        let rides = part.clip.or(part.piece_of).or(part.rides).or_else(touched);
        if part.piece_of.is_none() && !authored(part) {
            let carrier = rides.map_or("nothing", |carrier| &parts[carrier].name);
            let (found, required) =
                (format!("a layer of unknown role, which rides {carrier}"), "a name such as `front hair` or `前髪`");
            warnings.push(Problem::new(
                code::LAYER_UNKNOWN,
                &part.name,
                found,
                required,
                "rename it, or give it a role under `roles`",
            ));
        }
        parts[index].rides = rides;
    }
    warnings
}

/// Gives each part with no depth the mean of those of its nearest neighbours in the order, if any part has one.
pub(crate) fn fill_depths(parts: &mut [Part]) {
    let given: Vec<Option<f32>> = parts.iter().map(|part| part.depth).collect();
    for (index, part) in parts.iter_mut().enumerate().filter(|(_, part)| part.depth.is_none()) {
        let (behind, before) = (given[..index].iter().flatten().next_back(), given[index..].iter().flatten().next());
        part.depth = behind.or(before).zip(before.or(behind)).map(|(a, b)| (a + b) / 2.0);
    }
}
