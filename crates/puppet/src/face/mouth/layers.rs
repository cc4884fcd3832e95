//! The sheets of a drawn mouth. All have the same columns, and each is held between the lips.

use std::f32::consts::PI;

use glam::Vec2;
use tronie_motion::face::Control;
use tronie_parts::Art;
use tronie_raster::Picture;

use super::lips::Slice;
use super::{Lips, Mouth};
use crate::face::paint::sample;
use crate::face::sheet::{Columns, FEATHER_PX, MouthLayer, stroke, stroke_texture, texture};
use crate::mask::ease;

const SLICES: usize = 25;

/// The place from -1 to 1 of a share of the way through the slices. They crowd toward the corners, which curve most.
fn place(share: f32) -> f32 {
    -(PI * share).cos()
}

impl Lips<'_> {
    pub fn columns(&self, layer: MouthLayer) -> Columns {
        let slices = (0..SLICES).map(|slice| place(slice as f32 / (SLICES - 1) as f32)).map(|t| (t, self.slice(t)));
        let (&Mouth { half_px, tall_px, line_px, .. }, open) = (self.mouth, self.mean(Control::MouthOpen));
        let (teeth, tongue) = (self.mean(Control::Teeth), self.mean(Control::Tongue));
        // The rows of teeth meet when the jaw is shut, however far the lips are parted.
        let (bared, clenched) = ((1.0 + teeth).min(1.0), 1.0 - ease(open, 0.0, 0.3));
        let column = |(t, slice): (f32, Slice)| {
            let (Slice { x, upper, lower, top, bottom }, height) = (slice, slice.bottom - slice.top);
            let band = |from: f32, edge: f32, way: f32, shown: f32| {
                let feather = FEATHER_PX * way * ease(shown, 0.0, 2.0 * FEATHER_PX);
                [from, edge - feather, edge + feather]
            };
            let rows = match layer {
                MouthLayer::UpperTeeth => {
                    let own = (tall_px * (0.3 + 0.16 * teeth.max(0.0))).min(0.3 * height);
                    let depth = bared * (own + (0.56 * height - own) * clenched);
                    band(upper, top + depth, 1.0, depth)
                }
                MouthLayer::LowerTeeth => {
                    // A little of the inside shows between the rows, and more toward the corners.
                    let gap = line_px * (0.16 + 0.7 * t.powi(4));
                    let depth = bared * clenched * (0.44 * height - gap).max(0.0);
                    band(lower, bottom - depth, -1.0, depth)
                }
                MouthLayer::Tongue if self.mouth.open.is_none() => {
                    let dome = (1.0 - (t / 0.86).powi(2)).max(0.0).sqrt();
                    let depth = height * (0.42 + 0.2 * tongue) * ease(open + 0.3 * tongue.max(0.0), 0.05, 0.35);
                    let soft = 0.14 * depth;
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
            let (y, shut, open) =
                if layer == MouthLayer::UpperLine { (slice.upper, 1.25, 1.0) } else { (slice.lower, 0.0, 0.9) };
            let weight = shut * (1.0 - 0.3 * t.powi(4)) * (1.0 - parted) + open * parted.sqrt();
            (Vec2::new(slice.x, y), line_px * weight.min(1.25) * self.drawn)
        };
        match layer {
            MouthLayer::UpperLine | MouthLayer::LowerLine => stroke(&slices.map(line).collect::<Vec<_>>(), FEATHER_PX),
            _ => slices.map(column).collect(),
        }
    }
}

impl Mouth {
    pub fn texture(&self, layer: MouthLayer) -> Picture {
        let colors = &self.colors;
        let edge = |at: Vec2| (2.0 - 2.0 * at.y).min(1.0);
        match (layer, &self.open) {
            (MouthLayer::Inside, Some(art)) => texture([96, 64], |at| self.within(art, at).extend(1.0)),
            (MouthLayer::Inside, None) => texture([4, 16], |at| (colors.inside * (0.72 + 0.42 * at.y)).extend(1.0)),
            (MouthLayer::Tongue, _) => {
                texture([4, 24], |at| colors.tongue.lerp(colors.inside, 0.45 * at.y * at.y).extend(edge(at)))
            }
            (MouthLayer::UpperTeeth | MouthLayer::LowerTeeth, _) => texture([24, 24], |at| {
                let shade =
                    0.4 * ease(place(at.x).abs(), 0.6, 1.05) + if layer == MouthLayer::LowerTeeth { 0.07 } else { 0.0 };
                colors.teeth.lerp(colors.inside, shade).extend(edge(at))
            }),
            (MouthLayer::UpperLine | MouthLayer::LowerLine, _) => stroke_texture(SLICES, colors.line, 1.0),
        }
    }

    /// The colour of the artist's open mouth at shares of the way through the slices and down one. Its own outline is
    /// left out, since that would thin and thicken with every shape.
    fn within(&self, art: &Art, at: Vec2) -> glam::Vec3 {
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
