//! Moving each part's outline to where the painting has it, from front to back.
//!
//! Each pixel near the outline is more like the part or more like what lies behind it. The new outline is the cut that
//! best agrees with them, is short, and runs along edges of the painting. [`matte`] then softens it.

use rayon::prelude::*;
use tronie_layers::{Art, Blend, Role};

use super::outline::Depths;
use super::{Painting, matte};
use crate::Part;
use crate::color::{HALF, SOLID, gap, luma, with_alpha};
use crate::cut::cut;
use crate::grid::{AROUND, Grid, STEP};

/// Any difference beyond this is simply another colour.
const WORST: i32 = 48;
/// The most that ink counts as unlike the part that it outlines.
const INK: i32 = 12;
/// What each of the layer's pixels of distance from its own outline counts against a change, in levels of colour.
const PULL: i32 = 3;
/// The cost of the outline's length. This and the others were fitted by eye on See-through's output.
const STIFFNESS: f32 = 40.0;
/// Alpha from which a faint stroke, such as a wisp of hair, may be firmed up.
const FAINT: u8 = 24;
const WAVES: usize = 16;

/// A part's art with room to grow, and how deep inside its shape each pixel is.
struct Shape<'a> {
    art: &'a Art,
    depth: Grid<u16>,
}

/// One part, and all that bears on its edge.
pub(super) struct Site<'a> {
    pub art: &'a Art,
    pub painting: &'a Painting,

    pub role: Role,
    /// The alpha of the parts in front.
    pub cover: &'a Grid<u8>,
    /// From front to back.
    behind: Vec<&'a Shape<'a>>,
}

pub(super) fn trace(parts: &mut [Part], painting: &Painting) {
    let room = |part: &Part| part.art.rect().grown(painting.reach * 2 + 2).meet(painting.rect());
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
        let site = Site { art: shape.art, painting, role: part.role, cover: &cover, behind };
        part.art = site.traced(&shape.depth);
        part.art.rect().pixels().zip(&part.art.picture.pixels).filter(|(_, pixel)| pixel[3] > 0).for_each(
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

    /// Whether only the ground is behind this part at a pixel.
    pub fn is_over_ground(&self, x: i32, y: i32) -> bool {
        self.behind.iter().all(|shape| shape.art.at(x, y)[3] <= HALF)
    }

    /// Whether the layers as they are already give the painting's pixel, as an artist's own do.
    pub fn is_exact(&self, x: i32, y: i32) -> bool {
        let stacked = self.backdrops(x, y).last().map(|under| Blend::Normal.over(under, self.art.at(x, y), 1.0));
        stacked.is_some_and(|stacked| gap(stacked, self.painting.at(x, y)) <= 2)
    }

    /// How much more a pixel is like this part than like what lies behind it.
    fn likeness(&self, x: i32, y: i32) -> i32 {
        let (painted, unit) = (self.painting.at(x, y), self.painting.unit);
        let near = |reach: i32| AROUND.into_iter().map(move |(dx, dy)| (x + dx * reach, y + dy * reach));
        let (mut behind, mut is_ink) = (WORST, true);
        for backdrop in self.backdrops(x, y) {
            behind = behind.min(gap(backdrop, painted).into());
            is_ink &= luma(painted) + 12 < luma(backdrop);
        }
        // The lines of the layers behind may be a little off too.
        for shape in self.behind.iter().filter(|shape| shape.art.rect().contains(x, y)) {
            for (reach, toll) in [(unit, 6), (unit * 2, 10)] {
                if behind > toll {
                    let colors = near(reach).map(|(x, y)| shape.art.at(x, y)).filter(|color| color[3] > HALF);
                    behind = colors.map(|color| i32::from(gap(color, painted)) + toll).fold(behind, i32::min);
                }
            }
            if shape.depth[(x, y)] > self.painting.reach as u16 * STEP {
                break;
            }
        }
        let off = |(x, y): (i32, i32), toll: i32| {
            Some(self.art.at(x, y))
                .filter(|color| color[3] >= if toll == 0 { FAINT } else { HALF / 4 * 3 })
                .map_or(WORST, |color| i32::from(gap(color, painted)) + toll)
        };
        let mut own = off((x, y), 0).min(WORST);
        for (reach, toll) in [(unit, 3), (self.painting.reach + unit, 6), (self.painting.reach * 2 + unit, 9)] {
            if own > toll {
                own = near(reach).map(|at| off(at, toll)).fold(own, i32::min);
            }
        }
        // The ground of a scene is only a guess where the figure covers it.
        if self.painting.plain.is_none() && self.is_over_ground(x, y) {
            return (behind - own) / 3;
        }
        // An ink line belongs to the part that it outlines, and is no lighter than that.
        let mut beside = near(unit)
            .chain(near(self.painting.reach + unit))
            .map(|(x, y)| self.art.at(x, y))
            .filter(|color| color[3] > HALF);
        behind - if is_ink && beside.any(|color| luma(painted) < luma(color) + 12) { own.min(INK) } else { own }
    }

    fn traced(&self, depth: &Grid<u16>) -> Art {
        let (rect, painting, is_feature) = (self.art.rect(), self.painting, self.role.is_feature());
        let (reach, unit) = (painting.reach as u16 * STEP + 1, painting.unit * i32::from(STEP));
        let alpha = Grid::of_art(self.art, |pixel| pixel[3]);
        let sheer = sheer(&alpha, painting.reach);
        let is_open = |(x, y): (i32, i32)| self.cover[(x, y)] < HALF / 2 && !sheer.holds(x, y);
        let mut inside = alpha.map(|alpha| alpha > HALF);
        let away = alpha.distances(|alpha| alpha > if is_feature { FAINT } else { HALF });
        // A brow is faint where it crosses the fringe. It keeps its length, and must not take the fringe's lines along.
        let (inward, outward) = if self.role == Role::Eyebrow { (0, reach) } else { (reach * 2, reach * 2) };
        let is_near =
            |&at: &(i32, i32)| depth[at] <= inward && (away[at] <= outward || alpha[at] >= FAINT) && is_open(at);
        let gain = |(x, y): (i32, i32)| {
            let at = (x, y);
            let signed =
                i32::from(depth[at]) - i32::from(away[at].min(if alpha[at] >= FAINT { STEP } else { u16::MAX }));
            // Over the ground an outline may be far out, with pale cloth inside it. Over another part it may be that part's.
            let pull = if signed < 0 && !is_feature && !self.is_over_ground(x, y) { PULL * 2 } else { PULL };
            let prior = (i32::from(alpha[at]) - 128) / 32 + signed * pull / unit;
            let seen = if alpha[at] > 0 && self.is_exact(x, y) { prior } else { self.likeness(x, y) };
            (at, (prior + seen) * 4)
        };
        let band: Vec<_> = rect.pixels().filter(is_near).collect();
        let band: Vec<_> = band.into_par_iter().with_min_len(512).map(gain).collect();
        let stiffness = STIFFNESS * painting.unit as f32 * if is_feature { 0.25 } else { 1.0 };
        let costs: [i32; 256] =
            std::array::from_fn(|edge| (stiffness * (0.25 + (-(edge as f32 / 20.0).powi(2)).exp())) as i32);
        cut(&mut inside, &band, WAVES, |a, b| {
            if is_open(b) { costs[usize::from(gap(painting.at(a.0, a.1), painting.at(b.0, b.1)))] } else { 0 }
        });
        let away = if is_feature { alpha.distances(|alpha| alpha > HALF) } else { away };
        matte::soften(self, &Depths { inward: depth, outward: &away }, &inside, &sheer)
    }
}

/// The areas that are meant to be seen through, such as a veil or a blush: half clear, and wider than any edge.
fn sheer(alpha: &Grid<u8>, reach: i32) -> Grid<bool> {
    let is_partial = |x: i32, y: i32| alpha.get(x, y).is_some_and(|alpha| (1..SOLID - 30).contains(&alpha));
    let is_core = |&(x, y): &(i32, i32)| {
        is_partial(x, y)
            && AROUND.iter().all(|(dx, dy)| is_partial(x + dx * reach, y + dy * reach) && is_partial(x + dx, y + dy))
    };
    let cores: Vec<_> = alpha.rect.pixels().filter(is_core).collect();
    Grid::marking(&cores, reach + 1).grown(reach + 1)
}
