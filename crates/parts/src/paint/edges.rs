//! Moving each part's outline to where the painting has it, from front to back.
//!
//! A rim pixel that shows what lies behind is given up, working inward so that no hole opens behind an ink line. A
//! pixel just outside that shows the part or its ink is taken, working outward. [`matte`] then softens the new edge.

use rayon::prelude::*;
use tronie_layers::{Art, Blend, Rect};

use super::{Painting, matte};
use crate::Part;
use crate::color::{HALF, SOLID, gap, luma, unmix, with_alpha};
use crate::grid::{AROUND, Grid, STEP, pixels};

/// A pixel further than this from what lies behind shows something else.
const UNEXPLAINED: u8 = 20;
/// Alpha from which a faint stroke, such as a wisp of hair, may be firmed up.
const FAINT: u8 = 24;

/// A part's art with room to grow, and how deep inside its shape each pixel is.
struct Shape<'a> {
    art: &'a Art,
    depth: Grid<u16>,
}

/// One part, and all that bears on its edge.
pub(super) struct Site<'a> {
    pub art: &'a Art,
    pub painting: &'a Painting,
    /// The alpha of the parts in front.
    pub cover: &'a Grid<u8>,
    /// From front to back.
    behind: Vec<&'a Shape<'a>>,
}

pub(super) fn trace(parts: &mut [Part], painting: &Painting) {
    let room = |part: &Part| part.art.rect().grown(painting.reach + 2).meet(painting.rect());
    let plain = parts.iter().filter(|part| part.is_plain());
    let arts: Vec<Art> = plain.map(|part| part.art.within(room(part))).collect();
    let depths = |art: &Art| Grid::of_art(art, |pixel| pixel[3]).distances(|alpha| alpha <= HALF);
    let shapes: Vec<Shape> = arts.par_iter().map(|art| Shape { art, depth: depths(art) }).collect();
    let mut cover = Grid::filled(painting.rect(), 0u8);
    let plain: Vec<&mut Part> = parts.iter_mut().filter(|part| part.is_plain()).collect();
    for (index, part) in plain.into_iter().enumerate().rev() {
        let shape = &shapes[index];
        let overlaps = |other: &&Shape| !other.art.rect().meet(shape.art.rect()).is_empty();
        let behind = shapes[..index].iter().rev().filter(overlaps).collect();
        let site = Site { art: shape.art, painting, cover: &cover, behind };
        part.art = site.traced(&shape.depth, part.role.is_feature());
        pixels(part.art.rect()).zip(&part.art.picture.pixels).filter(|(_, pixel)| pixel[3] > 0).for_each(
            |(at, pixel)| {
                cover[at] = 255 - ((255 - u32::from(cover[at])) * (255 - u32::from(pixel[3])) / 255) as u8;
            },
        );
    }
}

impl Site<'_> {
    /// What may show at a pixel without this part: the stack behind, and what is under each rim that may be too wide.
    pub fn backdrops(&self, x: i32, y: i32) -> impl Iterator<Item = [u8; 4]> {
        let rim = (self.painting.reach as u16 + 1) * STEP;
        let (mut colors, mut count, mut under) = ([[0; 4]; 6], 0, self.painting.ground(x, y));
        for shape in self.behind.iter().filter(|shape| shape.art.at(x, y)[3] > 0).take(colors.len()) {
            if shape.depth[(x, y)] > rim && shape.art.at(x, y)[3] >= SOLID {
                under = with_alpha(shape.art.at(x, y), 255);
                break;
            }
            colors[count] = shape.art.at(x, y);
            count += 1;
        }
        let over = colors.into_iter().take(count).rev().scan(under, |under, color| {
            *under = Blend::Normal.over(*under, color, 1.0);
            Some(*under)
        });
        std::iter::once(under).chain(over)
    }

    /// How far a colour is from all that may show at a pixel without this part.
    fn off_backdrop(&self, x: i32, y: i32, color: [u8; 4]) -> u8 {
        self.backdrops(x, y).map(|backdrop| gap(backdrop, color)).min().unwrap_or_default()
    }

    /// Whether the layers as they are already give the painting's pixel, as an artist's own do.
    pub fn is_exact(&self, x: i32, y: i32) -> bool {
        let stacked = self.backdrops(x, y).last().map(|under| Blend::Normal.over(under, self.art.at(x, y), 1.0));
        stacked.is_some_and(|stacked| gap(stacked, self.painting.at(x, y)) <= 2)
    }

    fn shows_what_is_behind(&self, x: i32, y: i32) -> bool {
        let painted = self.painting.at(x, y);
        let (behind, own) = (u32::from(self.off_backdrop(x, y, painted)), u32::from(gap(self.art.at(x, y), painted)));
        behind < 2 * u32::from(UNEXPLAINED) && behind * 2 + 8 < own
    }

    fn shows_this_part(&self, x: i32, y: i32, is_feature: bool) -> bool {
        let (painted, unit) = (self.painting.at(x, y), self.painting.unit);
        let here = self.off_backdrop(x, y, painted);
        if here <= if is_feature { UNEXPLAINED / 2 } else { UNEXPLAINED } || self.is_exact(x, y) {
            return false;
        }
        let near = |reach: i32| AROUND.into_iter().map(move |(dx, dy)| (x + dx * reach, y + dy * reach));
        let on_painting = |&(x, y): &(i32, i32)| self.painting.rect().contains(x, y);
        let behind = near(unit).filter(on_painting).map(|(x, y)| self.off_backdrop(x, y, painted)).fold(here, u8::min);
        let own = near(unit).chain(near(self.painting.reach + unit)).map(|(x, y)| self.art.at(x, y));
        let backdrop = self.backdrops(x, y).last().unwrap_or_default();
        let explains = |color: [u8; 4]| {
            let (share, off) = unmix(painted, backdrop, color);
            share > 0.5 && off < f32::from(behind) * 0.7
        };
        let is_ink = behind > UNEXPLAINED && self.backdrops(x, y).all(|backdrop| luma(painted) + 20 < luma(backdrop));
        is_ink || own.filter(|color| color[3] >= FAINT).any(explains)
    }

    fn traced(&self, depth: &Grid<u16>, is_feature: bool) -> Art {
        let (rect, reach) = (self.art.rect(), self.painting.reach as u16 * STEP + 1);
        let alpha = Grid::of_art(self.art, |pixel| pixel[3]);
        let sheer = sheer(&alpha, self.painting.reach);
        let is_open = |x: i32, y: i32| rect.contains(x, y) && self.cover[(x, y)] < HALF / 2 && !sheer.holds(x, y);
        let mut inside = alpha.map(|alpha| alpha > HALF);
        let outside_by = alpha.distances(|alpha| alpha > if is_feature { FAINT } else { HALF });

        let rim = pixels(rect).filter(|&at| depth[at] == STEP).collect();
        spread(&mut inside, false, rim, |x, y| {
            is_open(x, y) && depth[(x, y)] <= reach + STEP && self.shows_what_is_behind(x, y)
        });
        let beside =
            pixels(rect).filter(|&at| depth[at] == 0 && (outside_by[at] <= STEP || alpha[at] >= FAINT)).collect();
        spread(&mut inside, true, beside, |x, y| {
            let is_near = outside_by[(x, y)] <= reach || alpha[(x, y)] >= FAINT;
            is_near && depth[(x, y)] == 0 && is_open(x, y) && self.shows_this_part(x, y, is_feature)
        });
        // A lone pixel that was taken or given up is noise.
        let is_lone = |&(x, y): &(i32, i32)| {
            inside[(x, y)] != (alpha[(x, y)] > HALF)
                && AROUND.iter().filter(|(dx, dy)| inside.holds(x + dx, y + dy) == inside[(x, y)]).count()
                    < 1 + usize::from(!is_feature)
        };
        for at in pixels(rect).filter(is_lone).collect::<Vec<_>>() {
            inside[at] = !inside[at];
        }
        matte::soften(self, &inside, &sheer)
    }
}

/// Sets the pixels that pass a test, from the given ones through those that touch them.
fn spread(inside: &mut Grid<bool>, to: bool, mut waiting: Vec<(i32, i32)>, passes: impl Fn(i32, i32) -> bool) {
    while let Some((x, y)) = waiting.pop() {
        if inside.get(x, y) == Some(!to) && passes(x, y) {
            inside[(x, y)] = to;
            waiting.extend(AROUND[..4].iter().map(|(dx, dy)| (x + dx, y + dy)));
        }
    }
}

/// The areas that are meant to be seen through, such as a veil or a blush: half clear, and wider than any edge.
fn sheer(alpha: &Grid<u8>, reach: i32) -> Grid<bool> {
    let is_partial = |x: i32, y: i32| alpha.get(x, y).is_some_and(|alpha| (1..SOLID - 30).contains(&alpha));
    let is_core = |&(x, y): &(i32, i32)| {
        is_partial(x, y)
            && AROUND.iter().all(|(dx, dy)| is_partial(x + dx * reach, y + dy * reach) && is_partial(x + dx, y + dy))
    };
    let cores: Vec<_> = pixels(alpha.rect).filter(is_core).collect();
    let rect = cores.iter().fold(Rect::default(), |rect, &(x, y)| rect.join(Rect::at(x, y, 1, 1))).grown(reach + 1);
    let mut sheer = Grid::filled(rect, false);
    cores.into_iter().for_each(|at| sheer[at] = true);
    sheer.grown(reach + 1)
}
