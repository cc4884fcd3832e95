//! Clean lines along the lids, which grow as the lids move.
//!
//! Layers that were cut from one painting have ragged edges where they met, so such a lash is drawn again in its own
//! colours, with its fold and the lashes at its tip. Many eyes have no lower line to show that lid's shape.

use glam::{Vec2, Vec3};
use tronie_motion::face::Control;
use tronie_raster::Picture;

use super::{Eye, Lids};
use crate::face::hand::Hand;
use crate::face::paint::{Palette, lightness};
use crate::face::sheet::{Columns, Lid, stroke, stroke_texture, texture};
use crate::mask::ease;

const POINTS: usize = 15;
/// The stretch of the lid that its flicks stand on, from its inner end, and the columns that they take.
const FLICKS: [f32; 2] = [0.45, 0.92];
const FLICK_COLUMNS: usize = 7;
/// The middle of each flick's root along that stretch, and its length.
const FLICK_ROOTS: [(f32, f32); 2] = [(0.3, 0.8), (0.66, 1.0)];

fn shares(count: usize) -> impl Iterator<Item = f32> {
    (0..count).map(move |index| index as f32 / (count - 1) as f32)
}

impl Eye {
    /// A share of the way toward +X as one of the way outward, or the other way round.
    fn outer(&self, share: f32) -> f32 {
        0.5 + (share - 0.5) * self.outward
    }

    /// The X at a share of the way from the inner corner to the end of the drawn lash.
    fn along(&self, outer: f32) -> f32 {
        let [inner, corner] = [0.0, 1.0].map(|share| self.opening.at(self.outer(share), 0.0).x);
        inner + outer * (corner - inner + if self.is_cut_out { 0.8 * (self.lash_tip - corner) } else { 0.0 })
    }

    /// Only a heavy lash has flicks.
    fn flick_px(&self) -> f32 {
        let width = self.opening.size().x;
        0.19 * width * ease(self.lash_half_px / width, 0.04, 0.06)
    }

    fn lower_px(&self) -> f32 {
        0.04 * self.opening.size().x
    }

    /// The nodes of a line. None if the painting's own serves.
    pub fn line(&self, lid: Lid, strength: f32, hand: Hand, weight: &dyn Fn(Control) -> f32) -> Option<Columns> {
        let (size, middle) = (self.opening.size(), self.lids(self.opening.centre().x, weight));
        let (lowered, shut) = (self.lowered(weight) * strength, middle.shut.min(1.0));
        let upper = |outer: f32| Vec2::new(self.along(outer), self.lids(self.along(outer), weight).upper[1]);
        let point = |share: f32| {
            let (outer, t) = (self.outer(share), 2.0 * share - 1.0);
            match lid {
                Lid::Upper if self.is_cut_out => {
                    // A brush comes down lightly by the nose, bears down, and lifts quickly.
                    let swell = (0.16 + 0.84 * ease(outer, -0.1, 0.55)) * (1.0 - 0.9 * ease(outer, 0.72, 1.05));
                    (upper(outer), (1.7 - 0.6 * shut) * self.lash_half_px * swell * lowered)
                }
                Lid::Upper => {
                    let half_px = self.lash_half_px * self.thickness(shut);
                    let swell = (0.7 + 0.3 * outer) * (1.0 - 0.85 * t.powi(4));
                    (upper(outer) + Vec2::Y * 0.2 * half_px, 1.4 * half_px * swell * lowered)
                }
                Lid::Lower => {
                    let x = self.opening.at(self.outer(0.2 + 0.66 * outer), 0.0).x;
                    let Lids { lower, .. } = self.lids(x, weight);
                    let moved = ease((middle.lower[1] - middle.lower[0]).abs(), 0.0, 0.08 * size.y);
                    let shown = moved * (1.0 - ease(shut, 0.3, 0.8)) * strength;
                    (Vec2::new(x, lower[1]), self.lower_px() * (1.0 - 0.85 * t.powi(4)) * shown)
                }
                Lid::Crease | Lid::Flicks => {
                    let rise = self.lash_half_px * (1.0 - 0.4 * shut) + size.x * (0.085 + 0.025 * (1.0 - t * t));
                    let width = self.lower_px() * (1.0 - 0.9 * t * t) * lowered * lowered;
                    (upper(0.08 + 0.52 * outer) - Vec2::Y * rise, width)
                }
            }
        };
        // They stand on the outside of the lid's curve, which is below it in a blink.
        let flick = |share: f32| {
            let outer = FLICKS[0] + (FLICKS[1] - FLICKS[0]) * self.outer(share);
            let (root, way) = (upper(outer), (upper(outer + 0.02) - upper(outer - 0.02)).normalize_or(Vec2::X));
            let (down, length) = (way.perp() * self.outward, (self.flick_px() + 0.4 * self.lash_half_px) * lowered);
            let [above, below] = [1.0 - ease(weight(Control::Blink), 0.2, 0.7), ease(weight(Control::Blink), 0.5, 1.0)];
            vec![
                root + (0.85 * way - 0.9 * down) * length * above,
                root,
                root + (0.8 * way + 0.8 * down) * length * below,
            ]
        };
        let is_drawn = match lid {
            Lid::Upper => true,
            Lid::Lower => !self.is_outlined,
            Lid::Crease => self.is_cut_out && !hand.is_flat(),
            Lid::Flicks => self.is_cut_out && !hand.is_flat() && self.flick_px() > 1.0,
        };
        is_drawn.then(|| match lid {
            Lid::Flicks => shares(FLICK_COLUMNS).map(flick).collect(),
            _ => stroke(&shares(POINTS).map(point).collect::<Vec<_>>(), hand.feather_px),
        })
    }

    pub fn line_texture(&self, lid: Lid, Palette { skin, ink, hand, .. }: Palette) -> Picture {
        let warm = skin * Vec3::new(0.84, 0.6, 0.54);
        let lash = |share: f32| {
            let own = self.paint.as_ref().map_or(ink, |paint| paint.color(share));
            own.lerp(ink, ease(lightness(own) - lightness(ink), 0.1, 0.35))
        };
        match lid {
            // Where dark paint thins out over skin it turns warm, not grey.
            Lid::Upper => stroke_texture(POINTS, |at| {
                let thin = ease((2.0 * at.y - 1.0).abs(), 0.3, 1.0).max(0.6 * (1.0 - ease(self.outer(at.x), 0.0, 0.3)));
                lash(at.x).lerp(0.75 * warm, 0.6 * thin * hand.shaded).extend(hand.lifted(at.x))
            }),
            Lid::Lower => stroke_texture(POINTS, |at| {
                let color = ink.lerp(warm, hand.between(0.55, 0.92 - 0.3 * self.outer(at.x)));
                color.extend(hand.opacity(self.lower_px()) * hand.lifted(at.x))
            }),
            Lid::Crease => {
                stroke_texture(POINTS, |at| warm.extend(0.72 * hand.opacity(self.lower_px()) * hand.lifted(at.x)))
            }
            Lid::Flicks => texture([48, 48], |at| {
                let (outer, out) = (self.outer(at.x), (2.0 * at.y - 1.0).abs());
                let soft = (hand.feather_px / (self.along(FLICKS[1]) - self.along(FLICKS[0])).abs()).min(0.1);
                let cover = |(root, length): (f32, f32)| {
                    let (left, middle) = (1.0 - out / length, root + 0.14 * out * (1.0 - out));
                    ease(0.19 * left - (outer - middle).abs(), -soft, soft) * ease(left, 0.0, 0.25)
                };
                let color = lash(self.outer(FLICKS[0] + (FLICKS[1] - FLICKS[0]) * outer)).lerp(0.75 * warm, 0.3 * out);
                color.extend(FLICK_ROOTS.map(cover).into_iter().fold(0.0, f32::max))
            }),
        }
    }
}
