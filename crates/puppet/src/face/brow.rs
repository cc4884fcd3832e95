//! Brows.

use glam::Vec2;
use tronie_motion::face::Control;
use tronie_parts::{Part, Role};

use super::curve::Line;
use super::eye::closure;
use crate::mask::Bounds;
use crate::propose::bounds_of;

/// Where a point of a brow goes. Distances are shares of the brow's own width.
pub(super) fn brow(point: Vec2, line: &Line, bounds: Bounds, outward: f32, weight: &dyn Fn(Control) -> f32) -> Vec2 {
    let width = bounds.size().x.max(1.0);
    let t = (2.0 * (point.x - bounds.centre().x) / width).clamp(-1.2, 1.2);
    let down = 0.05 * closure(weight) - 0.17 * weight(Control::BrowUp)
        + weight(Control::BrowSlant) * (0.03 - 0.17 * t * outward)
        + 0.08 * weight(Control::BrowArch) * (t * t - 0.5);
    let thickened = 0.4 * weight(Control::BrowWeight) * (point.y - line.at(point.x));
    point + Vec2::new(-0.08 * weight(Control::BrowKnit) * outward, down) * width + Vec2::Y * thickened
}

/// Takes the brows out of lash layers that have them: strokes that stand well clear above the eye.
pub(crate) fn separate_brows(parts: &mut Vec<Part>) {
    for index in 0..parts.len() {
        let lashes = &parts[index];
        let is_white = |part: &&Part| part.role == Role::Eyewhite && part.side == lashes.side;
        let white = parts.iter().find(is_white).filter(|_| lashes.role == Role::Eyelash && lashes.side.is_some());
        let Some(white) = white.map(bounds_of) else { continue };
        let art = crate::mask::Mask::of(&lashes.art.picture, bounds_of(lashes).least.as_ivec2(), 1, 0, 0);
        let rows: std::collections::BTreeSet<_> = art.on().map(|cell| cell.y + lashes.art.top).collect();
        let clear_above = (white.least.y - 0.2 * white.size().x) as i32;
        let Some(gap) = (lashes.art.top..clear_above).rev().find(|row| !rows.contains(row)) else { continue };
        if rows.last().is_none_or(|last| *last < gap) {
            continue;
        }
        let [above, below] = [true, false].map(|above| {
            let mut art = lashes.art.clone();
            art.fade(|_, y| if (y < gap) == above { 255 } else { 0 });
            art.trimmed()
        });
        let brow = Part { name: format!("{} brow", lashes.name), role: Role::Eyebrow, art: above, ..lashes.clone() };
        parts[index].art = below;
        parts.insert(index + 1, brow);
        for link in parts.iter_mut().flat_map(|part| [&mut part.clip, &mut part.rides, &mut part.piece_of]).flatten() {
            *link += usize::from(*link > index);
        }
        return separate_brows(parts);
    }
}
