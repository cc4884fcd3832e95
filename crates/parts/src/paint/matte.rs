//! The alpha along a part's edge. A pixel of the painting there is a mix of a colour of the part and what lies behind,
//! so its place between the two is its alpha, and it carries none of the backdrop's colour with it.

use rayon::prelude::*;
use tronie_layers::{Art, Rect, Role};

use super::edges::Site;
use super::outline::{self, Depths};
use crate::color::{HALF, gap, unmix, with_alpha};
use crate::grid::{AROUND, Grid, STEP};

/// Colours closer than this cannot be unmixed.
const LEAST_CONTRAST: u8 = 24;
/// How far from the ground a wisp is taken to be.
const WISP_CONTRAST: f32 = 180.0;
/// A smaller share is noise.
const LEAST_SHARE: f32 = 0.06;

/// The part's art with this shape and a soft edge. Sheer and covered areas are left as they are.
pub(super) fn soften(site: &Site, layer: &Depths, inside: &Grid<bool>, sheer: &Grid<bool>) -> Art {
    let edge =
        Edge { site, inside, depth: inside.distances(|inside| !inside), away: inside.distances(|inside| inside) };
    let (mut art, rect) = (site.art.clone(), inside.rect);
    art.picture.pixels.par_chunks_mut(rect.width().max(1) as usize).zip(rect.rows()).with_min_len(32).for_each(
        |(row, y)| {
            for (x, pixel) in rect.columns().zip(row) {
                let is_settled = pixel[3] == 0 && edge.away[(x, y)] > edge.band() * 2
                    || pixel[3] == 255 && edge.depth[(x, y)] > edge.band();
                if !is_settled && !sheer.holds(x, y) {
                    let seen = match site.cover[(x, y)] {
                        255 => *pixel,
                        cover if cover < HALF / 2 => edge.open(x, y),
                        _ => edge.covered(x, y),
                    };
                    *pixel = edge.smoothed(layer, (x, y), seen);
                }
            }
        },
    );
    art.trimmed()
}

struct Edge<'a> {
    site: &'a Site<'a>,
    inside: &'a Grid<bool>,
    depth: Grid<u16>,
    away: Grid<u16>,
}

impl Edge<'_> {
    /// How deep a soft edge goes.
    fn band(&self) -> u16 {
        (self.site.painting.unit as u16 + 1) * STEP
    }

    /// A pixel as the painting has it, brought as near to the smooth outline as the painting leaves room for.
    fn smoothed(&self, layer: &Depths, (x, y): (i32, i32), seen: [u8; 4]) -> [u8; 4] {
        let (site, own, unit) = (self.site, self.site.art.at(x, y), self.site.painting.unit);
        let (is_open, cut) = (site.cover[(x, y)] < HALF / 2, Depths { inward: &self.depth, outward: &self.away });
        let is_plain_to_see = site.painting.plain.is_some() && site.cover[(x, y)] < 255 && site.is_over_ground(x, y);
        let is_stroke = site.role.is_feature() && !matches!(site.role, Role::Eyelash | Role::Eyebrow);
        if is_plain_to_see || is_stroke || seen == own && is_open && own[3] > 0 && site.is_exact(x, y) {
            return seen;
        } else if site.role == Role::Eyebrow {
            return self.brow(x, y);
        }
        let near = || AROUND.iter().map(|(dx, dy)| (x + dx * (unit + 1), y + dy * (unit + 1)));
        let inner = near().map(|(x, y)| site.art.at(x, y)).max_by_key(|color| color[3]).unwrap_or(own);
        let is_skin = matches!(site.role, Role::Face | Role::Neck | Role::Ears);
        let shows_near = || near().any(|(x, y)| site.cover.get(x, y).is_some_and(|cover| cover < HALF));
        if !is_open && !is_skin && !shows_near() {
            return seen;
        }
        let depth = outline::depth(layer, &cut, (x, y), if is_skin { unit * 2 + 1 } else { unit + 1 });
        let contrast = site.backdrops(x, y).map(|backdrop| gap(backdrop, inner)).max().unwrap_or(0);
        let sureness = ((f32::from(contrast) - 50.0) / 70.0).clamp(0.0, 1.0);
        let room = if is_skin || !is_open { 0.0 } else { sureness * sureness * 2.0 * unit as f32 };
        let [least, most] = [depth - room, depth + room].map(|depth| ((depth * 0.8 + 0.5) * 255.0) as u8);
        let color = [seen, own].into_iter().find(|color| color[3] > 0).unwrap_or(inner);
        if color[3] == 0 { color } else { with_alpha(color, seen[3].clamp(least, most)) }
    }

    /// A brow keeps the shape that its layer has, and is as strong as the painting's is along it. Pixel by pixel it would
    /// take the lines of the fringe that it crosses.
    fn brow(&self, x: i32, y: i32) -> [u8; 4] {
        let (site, unit) = (self.site, self.site.painting.unit);
        let near = Rect::at(x, y, 1, 1).grown(unit).pixels().map(|(x, y)| site.art.at(x, y));
        let color = near.max_by_key(|color| color[3]).unwrap_or_default();
        let share = |x: i32| {
            let under = site.backdrops(x, y).last().unwrap_or_default();
            let (painted, own) = (site.painting.at(x, y), site.art.at(x, y));
            let sureness = (f32::from(gap(under, color)) / 100.0).min(1.0);
            unmix(painted, under, color).0 * sureness + f32::from(own[3]) / 270.0 * (1.0 - sureness)
        };
        let mut shares = [-2, -1, 0, 1, 2].map(|step| share(x + step * unit));
        shares.sort_by(f32::total_cmp);
        let most = outline::blurred(x, y, 1, unit, |x, y| f32::from(site.art.at(x, y)[3])) * 2.0;
        with_alpha(color, (shares[2] * most.min(255.0)) as u8)
    }

    fn open(&self, x: i32, y: i32) -> [u8; 4] {
        let (site, depth) = (self.site, self.depth[(x, y)]);
        let (painted, own) = (site.painting.at(x, y), site.art.at(x, y));
        if depth > self.band() {
            return with_alpha(if own[3] > HALF { own } else { painted }, 255);
        } else if (depth > 0) == (own[3] > HALF)
            && gap(own, painted) > 0
            && site.is_exact(x, y)
            && self.away[(x, y)] <= STEP + 1
        {
            return own;
        }
        if self.away[(x, y)] > STEP + 1 {
            return [0; 4];
        }
        let hard = if depth > 0 { with_alpha(painted, 255) } else { [0; 4] };
        let near =
            AROUND.into_iter().map(|(dx, dy)| (x + dx, y + dy)).filter(|&(x, y)| self.inside.rect.contains(x, y));
        // The backdrop is the one that shows just outside.
        let outer = near.clone().filter(|&at| self.depth[at] < depth || self.away[at] > self.away[(x, y)]);
        let outer: Vec<[u8; 4]> = outer.map(|(x, y)| site.painting.at(x, y)).collect();
        let off_outer = |backdrop: &[u8; 4]| outer.iter().map(|&color| u32::from(gap(color, *backdrop))).sum::<u32>();
        let backdrop = site.backdrops(x, y).min_by_key(off_outer).unwrap_or_default();
        let contrast = gap(painted, backdrop);
        // Behind an ink line the part is opaque, however like the backdrop it is.
        if depth > STEP && outer.iter().any(|&color| gap(color, backdrop) > contrast) {
            return hard;
        }
        let reach = site.painting.unit + 1;
        let around = near.chain(AROUND.map(|(dx, dy)| (x + dx * reach, y + dy * reach)));
        let deeper = around.filter(|&(x, y)| self.depth.get(x, y) >= Some(depth.max(1)) && site.cover[(x, y)] < HALF);
        // A wisp finer than a pixel is all edge, so its own colour shows nowhere. It is as far from the ground as ink is.
        let is_wisp =
            depth > 0 && site.painting.plain == Some(backdrop) && deeper.clone().all(|at| self.depth[at] <= STEP + 1);
        let wisp = is_wisp.then(|| {
            let stretch = (WISP_CONTRAST / f32::from(contrast.max(1))).max(1.0);
            std::array::from_fn(|c| {
                (f32::from(backdrop[c]) + (f32::from(painted[c]) - f32::from(backdrop[c])) * stretch) as u8
            })
        });
        let colors = deeper
            .map(|(x, y)| site.painting.at(x, y))
            .chain((own[3] > 0 && own != painted).then_some(own))
            .chain(wisp);
        let mixes = colors.filter(|&color| gap(color, backdrop) >= LEAST_CONTRAST).map(|color| {
            let (share, off) = unmix(painted, backdrop, color);
            (color, share, off)
        });
        let fitting = mixes.filter(|&(_, _, off)| off < 6.0 + f32::from(contrast) * 0.25);
        let cost = |&(color, share, off): &([u8; 4], f32, f32)| {
            off + share * 16.0 + if own[3] > HALF && own != painted { f32::from(gap(color, own)) * 0.15 } else { 0.0 }
        };
        match fitting.min_by(|a, b| cost(a).total_cmp(&cost(b))) {
            Some((_, share, _)) if share < LEAST_SHARE && depth == 0 => [0; 4],
            Some((color, share, _)) if share < 1.0 - LEAST_SHARE * 2.0 => {
                // Pale cloth may be just the colour of the ground.
                let least =
                    if depth > 0 && backdrop == site.painting.ground(x, y) && gap(own, backdrop) < 3 * LEAST_CONTRAST {
                        0.3
                    } else {
                        0.0
                    };
                let share = if depth > 0 { share.max(least) } else { share.min(0.7) };
                with_alpha(color, (share * 255.0) as u8)
            }
            _ => hard,
        }
    }

    /// Under the soft edge of a part in front, this part is there if it shows beside that edge, and not otherwise.
    fn covered(&self, x: i32, y: i32) -> [u8; 4] {
        let (site, own) = (self.site, self.site.art.at(x, y));
        let near = AROUND.into_iter().map(|(dx, dy)| (x + dx, y + dy));
        let open = near.filter(|&(x, y)| site.cover.get(x, y).is_some_and(|cover| cover < HALF / 2));
        let shown = open.clone().find(|&(x, y)| self.inside.holds(x, y));
        match shown {
            _ if own[3] == 0 && self.away[(x, y)] > STEP + 1 || open.count() == 0 => own,
            Some(_) if site.role.is_feature() => own,
            Some((x, y)) if own[3] <= HALF => with_alpha(site.painting.at(x, y), 255),
            Some(_) => with_alpha(own, 255),
            None => [0; 4],
        }
    }
}
