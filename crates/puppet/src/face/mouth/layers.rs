//! The sheets of a drawn mouth. All have the same columns, and each is held between the lips.

use std::f32::consts::PI;

use glam::{Vec2, Vec3};
use tronie_motion::face::Control;
use tronie_parts::Art;
use tronie_raster::Picture;

use super::lips::Slice;
use super::{Colors, Lips, Mouth};
use crate::face::paint::{deepened, lightness, sample};
use crate::face::sheet::{Columns, MouthLayer, stroke, stroke_texture, texture};
use crate::mask::ease;

const SLICES: usize = 25;

/// The place from -1 to 1 of a share of the way through the slices. They crowd toward the corners, which curve most.
fn place(share: f32) -> f32 {
    -(PI * share).cos()
}

impl Lips<'_> {
    pub fn columns(&self, layer: MouthLayer) -> Columns {
        let slices = (0..SLICES).map(|slice| place(slice as f32 / (SLICES - 1) as f32)).map(|t| (t, self.slice(t)));
        let (&Mouth { half_px, tall_px, line_px, hand, .. }, open) = (self.mouth, self.mean(Control::MouthOpen));
        let (teeth, tongue) = (self.mean(Control::Teeth), self.mean(Control::Tongue));
        // The rows of teeth meet when the jaw is shut, however far the lips are parted.
        let (bared, clenched) = ((1.0 + teeth).min(1.0), 1.0 - ease(open, 0.0, 0.3));
        let column = |(t, slice): (f32, Slice)| {
            let (Slice { x, upper, lower, top, bottom }, height) = (slice, slice.bottom - slice.top);
            let band = |from: f32, edge: f32, way: f32, shown: f32| {
                let feather = hand.between(1.0, 0.75) * hand.feather_px * way * ease(shown, 0.0, 2.0 * hand.feather_px);
                [from, edge - feather, edge + feather]
            };
            let rows = match layer {
                MouthLayer::UpperTeeth => {
                    // The row curves back into the cheeks, and so thins toward the corners.
                    let row = 1.0 - hand.between(0.0, 0.85) * ease(t.abs(), 0.5, 1.0);
                    let own = (tall_px * (0.3 + 0.16 * teeth.max(0.0))).min(0.3 * height) * row;
                    let depth = bared * (own + (0.56 * height - own) * clenched);
                    band(upper, top + depth, 1.0, depth)
                }
                MouthLayer::LowerTeeth => {
                    // A little of the inside shows between the rows, and more toward the corners.
                    let gap =
                        line_px * (0.16 + hand.between(0.7, 1.3) * t.powi(4)) + hand.shaded * 0.6 * hand.feather_px;
                    let depth = bared * clenched * (0.44 * height - gap).max(0.0);
                    band(lower, bottom - depth, -1.0, depth)
                }
                MouthLayer::Tongue if self.mouth.open.is_none() => {
                    let dome = (1.0 - (t / 0.86).powi(2)).max(0.0).sqrt();
                    let depth = height
                        * (hand.between(0.42, 0.5) + 0.2 * tongue)
                        * ease(open + 0.3 * tongue.max(0.0), 0.05, 0.35);
                    let soft = (hand.feather_px + 0.06 * depth * hand.shaded).min(0.3 * depth);
                    [lower, bottom - depth * dome + soft, bottom - depth * dome - soft]
                }
                MouthLayer::Tongue => [lower; 3],
                // The tongue that an artist painted is in the lower half, which shrinks as it is drawn back.
                _ => [upper, upper + (lower - upper) * (0.5 - 0.25 * tongue), lower],
            };
            rows.map(|y| Vec2::new(x, y.max(upper).min(lower))).into()
        };
        let line = |(t, slice): (f32, Slice)| {
            let parted = ease(slice.bottom - slice.top, 0.0, 0.5 * half_px);
            let corner = hand.between(1.0, 0.8 + 0.45 * ease(t.abs(), 0.3, 0.9));
            let (y, shut, open) = match layer {
                MouthLayer::UpperLine => (slice.upper, 1.25 * self.mouth.pressure(t), corner),
                _ => (slice.lower, 0.0, hand.between(0.9, 0.6 + 0.5 * ease(t.abs(), 0.6, 1.0))),
            };
            let lifted = 1.0 - 0.3 * t.powi(4) * (1.0 - hand.shaded) - 0.35 * hand.shaded * t.powi(12);
            let weight = shut * lifted * (1.0 - parted) + open * parted.sqrt();
            (Vec2::new(slice.x, y), line_px * weight.min(hand.between(1.25, 1.6)) * self.drawn)
        };
        // A lip is as full when the mouth is shut as when it is open.
        let tint = |(t, Slice { x, upper, lower, .. }): (f32, Slice)| {
            let full = half_px * self.drawn * (1.0 - t * t).max(0.0).sqrt();
            [upper - 0.16 * full, upper, lower, lower + 0.2 * full, lower + 0.46 * full].map(|y| Vec2::new(x, y)).into()
        };
        match layer {
            MouthLayer::UpperLine | MouthLayer::LowerLine => {
                stroke(&slices.map(line).collect::<Vec<_>>(), hand.feather_px)
            }
            MouthLayer::Tint => slices.map(tint).collect(),
            _ => slices.map(column).collect(),
        }
    }
}

impl Mouth {
    /// How hard the painter bore down at a place from -1 to 1. The line is never so faint that it cannot be read.
    fn pressure(&self, t: f32) -> f32 {
        let own = self.profile.as_ref().map_or(1.0, |own| own.weight(0.5 + 0.5 * t).max(own.weight(0.5 - 0.5 * t)));
        self.hand.between(1.0, (0.45 + 0.55 * own) * (0.85 + 0.4 * ease(t.abs(), 0.1, 0.75)))
    }

    /// Flat art has no tint.
    pub fn has(&self, layer: MouthLayer) -> bool {
        layer != MouthLayer::Tint || !self.hand.is_flat()
    }

    pub fn texture(&self, layer: MouthLayer) -> Picture {
        let (Colors { line, lip, inside, teeth, tongue }, hand) = (self.colors.clone(), self.hand);
        let edge = |at: Vec2| ease(at.y, 1.0, 0.5);
        let out = |at: Vec2| place(at.x).abs();
        let grained = |color: Vec3, at: Vec2| hand.grained(color, Vec2::new(place(at.x) + 1.0, at.y) * self.half_px);
        let throat = deepened(inside, 0.58 * lightness(inside)).lerp(inside * Vec3::new(0.58, 0.54, 0.68), 0.7);
        match (layer, &self.open) {
            (MouthLayer::Tint, _) => texture([32, 48], |at| {
                let (row, middle) = (4.0 * at.y, 1.0 - ease(out(at), 0.2, 1.0));
                let blush = 0.3 * ease(row, 0.0, 1.4) * (1.0 - ease(row, 2.0, 3.3)) * (0.4 + 0.6 * middle);
                let shadow = 0.2 * ease(row, 2.9, 3.4) * ease(row, 4.0, 3.4) * ease(out(at), 0.42, 0.05);
                lip.extend((blush + shadow) * if self.has_lips { 0.5 } else { 1.0 })
            }),
            (MouthLayer::Inside, Some(art)) => texture([96, 64], |at| self.within(art, at).extend(1.0)),
            (MouthLayer::Inside, None) => texture([48, 32], |at| {
                let deep = (1.0 - ease(at.y, 0.1, 0.85)).max(0.6 * ease(out(at), 0.7, 1.05));
                grained(inside.lerp(throat, deep * hand.between(0.3, 0.9)), at).extend(1.0)
            }),
            (MouthLayer::Tongue, _) => texture([48, 32], |at| {
                let shade = 0.5 * ease(out(at), 0.25, 0.95) + 0.4 * ease(at.y, 0.1, 0.75);
                let wet = ease(
                    ((Vec2::new(place(at.x), at.y) - Vec2::new(-0.15, 0.2)) * Vec2::new(1.0, 2.0)).length(),
                    0.4,
                    0.0,
                );
                let color = tongue.lerp(inside, 0.75 * shade * hand.shaded).lerp(teeth[0], 0.16 * wet * hand.shaded);
                grained(color, at).extend(edge(at))
            }),
            // The lip casts on the teeth the shadow that the lid casts on the eye.
            (MouthLayer::UpperTeeth | MouthLayer::LowerTeeth, _) => texture([32, 24], |at| {
                let (corner, is_lower) = (ease(out(at), 0.45, 1.0), layer == MouthLayer::LowerTeeth);
                let shade = if is_lower { 0.4 } else { 0.6 * ease(at.y, 0.35, 0.0) };
                let color = teeth[0].lerp(teeth[1], (shade + corner).min(1.0) * hand.shaded);
                color.lerp(inside, 0.3 * ease(out(at), 0.7, 1.05) * hand.shaded).extend(edge(at))
            }),
            (MouthLayer::UpperLine | MouthLayer::LowerLine, _) => stroke_texture(SLICES, |at| {
                let faint = match layer {
                    MouthLayer::UpperLine => 0.75 * ease(self.pressure(place(at.x)), 1.1, 0.4),
                    _ => 0.85 * ease(out(at), 1.0, 0.45),
                };
                let warm = (faint + 0.5 * ease((2.0 * at.y - 1.0).abs(), 0.35, 1.0)).min(1.0);
                line.lerp(lip, warm * hand.shaded).extend(hand.between(1.0, hand.opacity(1.3 * self.line_px)))
            }),
        }
    }

    /// The colour of the artist's open mouth at shares of the way through the slices and down one. Its own outline is
    /// left out, since that would thin and thicken with every shape.
    fn within(&self, art: &Art, at: Vec2) -> Vec3 {
        let rect = art.bounds_over(127);
        let inset = (1.3 * self.line_px).min(rect.height() as f32 / 4.0);
        let x = rect.center()[0] + place(at.x) * (rect.width() as f32 / 2.0 - 1.5 * inset).max(0.0);
        let mut rows = rect.rows().filter(|y| art.at(x as i32, *y)[3] > 127);
        let top = rows.next().unwrap_or(rect.top);
        let (top, bottom) = (top as f32, rows.next_back().unwrap_or(top) as f32 + 1.0);
        let inset = (inset * (1.0 + 0.6 * place(at.x).powi(2))).min((bottom - top) / 2.0);
        sample(art, Vec2::new(x, top + inset + (bottom - top - 2.0 * inset) * at.y)).unwrap_or(self.colors.inside)
    }
}
