//! Carrying colours into places that have none.

use tronie_layers::{Art, Rect};

pub(super) const SIDES: [(i32, i32); 4] = [(-1, 0), (1, 0), (0, -1), (0, 1)];

/// Gives the pixels that are `open` the mean of their known neighbours times `kept`, ring by ring.
pub(super) fn spread(
    rect: Rect,
    values: &mut [Option<[f32; 3]>],
    rings: usize,
    kept: f32,
    open: impl Fn(i32, i32) -> bool,
) {
    let around = |(x, y): (i32, i32), reach| Rect::at(x, y, 1, 1).grown(reach).meet(rect).pixels();
    let is_next = |values: &[Option<[f32; 3]>], &(x, y): &(i32, i32)| {
        let is_known =
            |(dx, dy): &(i32, i32)| rect.contains(x + dx, y + dy) && values[rect.index(x + dx, y + dy)].is_some();
        values[rect.index(x, y)].is_none() && open(x, y) && SIDES.iter().any(is_known)
    };
    let mut ring: Vec<_> = rect.pixels().filter(|at| is_next(values, at)).collect();
    for _ in 0..rings {
        let mean = |&at: &(i32, i32)| {
            let known = around(at, 2).filter_map(|(x, y)| values[rect.index(x, y)]);
            let (sum, count) =
                known.fold((glam::Vec3::ZERO, 0.0), |(sum, count), value| (sum + glam::Vec3::from(value), count + 1.0));
            (sum * kept / count).into()
        };
        let means: Vec<[f32; 3]> = ring.iter().map(mean).collect();
        ring.iter().zip(means).for_each(|(&(x, y), mean)| values[rect.index(x, y)] = Some(mean));
        ring = ring.iter().flat_map(|&at| around(at, 1)).filter(|at| is_next(values, at)).collect();
        ring.sort_unstable();
        ring.dedup();
    }
}

/// Paints over some pixels within a box with the opaque colours round them.
pub(super) fn paint_over(art: &mut Art, rect: Rect, is_hole: impl Fn(i32, i32) -> bool) {
    let rect = rect.meet(art.rect());
    let known = |(x, y)| {
        Some(art.at(x, y))
            .filter(|color| color[3] == 255 && !is_hole(x, y))
            .map(|[r, g, b, _]| [r, g, b].map(f32::from))
    };
    let mut colors: Vec<_> = rect.pixels().map(known).collect();
    spread(rect, &mut colors, rect.width().max(rect.height()) as usize, 1.0, &is_hole);
    for ((x, y), color) in rect.pixels().zip(colors).filter(|&((x, y), _)| is_hole(x, y)) {
        if let Some([r, g, b]) = color.map(|color| color.map(|value| value.round() as u8)) {
            *art.at_mut(x, y) = [r, g, b, 255];
        }
    }
}
