//! Bare skin under the hair and the features, so that they can move over the face and leave nothing on it.

use glam::{Vec3, Vec4};
use tronie_layers::{Art, Rect, Role};

use super::Painting;
use crate::color::{HALF, gap, with_alpha};
use crate::grid::{Grid, STEP};

/// How far the shadow of a fringe falls, as a share of the face's width.
const SHADOW: f32 = 0.07;
/// A face that shows less of itself than this has too little skin to go by.
const LEAST_BARE: f32 = 0.06;
/// A colour this far from the usual one of the face is a mark or a beard.
const NOT_SKIN: u8 = 56;

/// How far from what covers it the face may give up the painting's pixels.
pub(super) fn farthest(face: &Art, painting: &Painting) -> i32 {
    ((face.rect().width() as f32 * SHADOW) as i32).max(painting.reach * 3)
}

/// Replaces what is under and beside the `covers` of a face with the skin round about. Its outline there is its
/// `layer`'s.
pub(super) fn clear(face: &mut Art, layer: &Art, covers: &Grid<Option<Role>>, painting: &Painting) {
    let (rect, reach, farthest) = (face.rect(), painting.reach as f32, farthest(face, painting) as f32);
    let to_features = covers.distances(|cover| cover.is_some_and(Role::is_feature));
    let to_hair = covers.distances(|cover| cover == Some(Role::FrontHair));
    let to_others = covers.distances(|cover| cover.is_some());
    let to_rim = Grid::of_art(&face.within(rect.grown(1)), |pixel| pixel[3] < HALF).distances(|is_out| is_out);
    let ramp = |distance: u16, full: f32| (f32::from(distance) / f32::from(STEP) / full * 2.0 - 1.0).clamp(0.0, 1.0);
    let own = |at| ramp(to_features[at], reach * 3.0).min(ramp(to_hair[at], farthest));
    let inner = |at| ramp(to_rim[at], reach * 2.0);
    let is_bare = |&at: &(i32, i32)| own(at) >= 0.5 && inner(at) == 1.0 && to_others[at] > 0;
    let mut bare: Vec<_> = rect.pixels().filter(is_bare).map(|(x, y)| ((x, y), face.at(x, y))).collect();
    if (bare.len() as f32) < face.count_over(HALF).max(1) as f32 * LEAST_BARE {
        return;
    }
    let middle = bare.len() / 2;
    let usual = std::array::from_fn(|c| bare.select_nth_unstable_by_key(middle, |(_, color)| color[c]).1.1[c]);
    let is_skin = |color: [u8; 4]| gap(color, usual) < NOT_SKIN;
    let mut known = Grid::filled(Rect::at(0, 0, rect.width(), rect.height()), Vec4::ZERO);
    for &((x, y), [r, g, b, _]) in bare.iter().filter(|(_, color)| is_skin(*color)) {
        known[(x - rect.left, y - rect.top)] = Vec3::from([r, g, b].map(f32::from)).extend(1.0);
    }
    // A beard or a scar goes on under the mouth or the hair as its layer has it.
    let is_mark = |&(x, y): &(i32, i32)| {
        let shows = to_others[(x, y)] > 0 && inner((x, y)) > 0.5 && ramp(to_hair[(x, y)], farthest) > 0.0;
        shows && !is_skin(layer.at(x, y)) && !is_skin(face.at(x, y))
    };
    let mut marks: Vec<_> = rect.pixels().filter(is_mark).collect();
    if marks.len() * 25 < bare.len() {
        marks.clear();
    }
    let near_marks = Grid::marking(&marks, farthest as i32).grown(farthest as i32);
    let skin = filled(known);
    for ((x, y), pixel) in rect.pixels().zip(&mut face.picture.pixels).filter(|(_, pixel)| pixel[3] > 0) {
        let skin = skin[(x - rect.left, y - rect.top)];
        if skin.w > 0.0 && !near_marks.holds(x, y) {
            let (own, inner, drawn) = (own((x, y)), inner((x, y)), layer.at(x, y));
            let drawn = if drawn[3] > 0 { drawn } else { *pixel };
            let bare = |c: usize| f32::from(drawn[c]) * (1.0 - inner) + skin[c] / skin.w * inner;
            let mixed = |c: usize| (f32::from(pixel[c]) * own + bare(c) * (1.0 - own) + 0.5) as u8;
            *pixel = with_alpha(std::array::from_fn(mixed), pixel[3]);
        }
    }
}

/// Colours times their weights, with the gaps filled smoothly from ever coarser copies (Gortler and others, "The
/// Lumigraph", 1996).
fn filled(mut fine: Grid<Vec4>) -> Grid<Vec4> {
    let (width, height) = (fine.rect.width(), fine.rect.height());
    if width.max(height) <= 1 {
        return fine;
    }
    let coarse = filled(Grid::from_fn(Rect::at(0, 0, width.div_ceil(2), height.div_ceil(2)), |x, y| {
        let tent = |at: i32| if at == 0 || at == 1 { 0.375 } else { 0.125 };
        let near = Rect::at(-1, -1, 4, 4).pixels();
        let sum: Vec4 = near.filter_map(|(dx, dy)| Some(fine.get(2 * x + dx, 2 * y + dy)? * tent(dx) * tent(dy))).sum();
        sum * 2.0 / (sum.w * 2.0).max(1.0)
    }));
    for ((x, y), own) in fine.rect.pixels().zip(&mut fine.values) {
        let taps = |at: i32| [(at / 2, 0.75), (at / 2 + at % 2 * 2 - 1, 0.25)];
        let taps = taps(y).into_iter().flat_map(|(y, down)| taps(x).map(|(x, across)| (x, y, across * down)));
        let sum: Vec4 = taps.filter_map(|(x, y, share)| Some(coarse.get(x, y)? * share)).sum();
        // Even what is known is evened a little, or its noise would spread into the gaps.
        *own = *own * 0.5 + sum / sum.w.max(1e-9) * (1.0 - own.w * 0.5);
    }
    fine
}
