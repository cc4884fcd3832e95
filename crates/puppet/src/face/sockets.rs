//! Clean skin behind the eyes, for lids that move. Only what is hidden at rest is changed.

use glam::{IVec2, Vec2};
use tronie_parts::{Blend, Part, Rect, Role, Side};

use super::hand::stack;
use super::paint::{color_near, lightness, rgba};
use crate::mask::{Mask, SIDES, ease};

/// How far in from the eye's edge the skin behind it becomes clear, as a share of the eye's width.
const SHADE_REACH: f32 = 0.09;

/// For each cell of a mask, the steps to the nearest that is off, up to `most`.
fn depths(mask: &Mask, most: usize) -> Vec<u8> {
    let (mut depths, mut inner) = (vec![0; mask.size.element_product() as usize], mask.clone());
    for _ in 0..most.min(255) {
        inner.on().filter_map(|cell| mask.index(cell)).for_each(|index| depths[index] += 1);
        inner = inner.with(|cell| inner.has(cell) && SIDES.iter().all(|side| inner.has(cell + side)));
    }
    depths
}

/// Skin behind an eye is often filled in from the shadow of its lashes, and would be a dark patch on a shut lid.
fn clear_lid(parts: &mut [Part], face: usize, of_eye: &[usize]) -> Option<()> {
    let rect = of_eye.iter().map(|part| parts[*part].art.rect()).reduce(Rect::join)?;
    let (eye, width, white) = (stack(of_eye.iter().map(|part| &parts[*part]), rect), rect.width() as f32, of_eye[0]);
    let clear = color_near(&[&parts[face]], Vec2::new(rect.center()[0], rect.bottom as f32), 0.5 * width)?;
    let behind = || parts[face..white].iter().filter(|part| part.shown);
    let under = behind().all(is_plain).then(|| stack(behind(), rect))?;
    // Cells keep the work in proportion to the eye's area.
    let (corner, unit) = (IVec2::new(rect.left, rect.top), 1 + rect.width() as i32 / 200);
    let (hidden, reach) = (Mask::of(&eye.picture, corner, unit, 0, 127), SHADE_REACH * width / unit as f32);
    let depths = depths(&hidden, reach as usize + 3);
    for (x, y) in rect.meet(parts[face].art.rect()).pixels() {
        let (depth, pixel) = (depths[hidden.index((IVec2::new(x, y) - corner) / unit)?], parts[face].art.at(x, y));
        let own = rgba(pixel).truncate();
        let share = ease(f32::from(depth), 1.0, reach + 2.0) * ease(lightness(clear) - lightness(own), 0.02, 0.07);
        let is_solid = eye.at(x, y)[3] == 255;
        if share == 0.0 || !is_solid && (under.at(x, y)[3] < 255 || parts[white].art.at(x, y)[3] == 0) {
            continue;
        }
        // Where the skin shows through the seam of two layers of the eye, the lower takes it along.
        if !is_solid {
            let mut backed = under.within(Rect::at(x, y, 1, 1));
            backed.lay(&parts[white].art, Blend::Normal, 1.0);
            *parts[white].art.at_mut(x, y) = backed.at(x, y);
        }
        let [r, g, b] = (own.lerp(clear, share) * 255.0).round().to_array().map(|level| level as u8);
        *parts[face].art.at_mut(x, y) = [r, g, b, pixel[3]];
    }
    Some(())
}

fn is_plain(part: &Part) -> bool {
    part.shown && part.blend == Blend::Normal
}

pub(crate) fn clear_lids(parts: &mut [Part]) {
    let Some(face) = parts.iter().position(|part| is_plain(part) && part.role == Role::Face) else { return };
    for side in [Side::Right, Side::Left] {
        let is_it = |part: &Part| is_plain(part) && part.role.is_of_eye() && part.side == Some(side);
        let of_eye: Vec<_> = (face..parts.len()).filter(|part| is_it(&parts[*part])).collect();
        clear_lid(parts, face, &of_eye);
    }
}
