//! Hair: tapered clumps along strand curves, in layers over a scalp, in head space.

mod clump;
mod long;
mod tousled;

use glam::vec2;
use tronie_raster::Picture;

use crate::curve::{Curve, bell, ease, jitter, mix};
use crate::design::Palette;
use crate::head::skull::{CROWN, Skull};
use crate::paint;
use crate::part::Part;

/// A haircut.
#[derive(Clone, Copy)]
pub enum Style {
    /// To the middle of the back, with swept bangs and locks that frame the face.
    Long,
    /// Short, in pointed layers.
    Tousled,
}

/// The texture's columns: clumps take one each, so that neighbours differ.
const COLUMNS: usize = 4;

pub fn hair(skull: &Skull, style: Style) -> Part {
    let clumps = match style {
        Style::Long => long::clumps(),
        Style::Tousled => tousled::clumps(),
    };
    let mut part = scalp(skull);
    for (i, clump) in clumps.iter().enumerate() {
        clump.model(&mut part, skull, i % COLUMNS);
    }
    part
}

/// A cap in the roots' colour, so that no skin shows between clumps.
fn scalp(skull: &Skull) -> Part {
    const AROUND: usize = 36;
    const LOOPS: usize = 10;
    let hairline = Curve::new([
        (0.0, 184.0),
        (35.0, 178.0),
        (60.0, 146.0),
        (80.0, 112.0),
        (100.0, 108.0),
        (125.0, 62.0),
        (180.0, 54.0),
    ]);
    let mut part = Part::default();
    part.dish(LOOPS, AROUND, |ring, i| {
        let azimuth = 360.0 * i as f32 / AROUND as f32;
        let y = mix(CROWN, hairline.at(azimuth.min(360.0 - azimuth)), (1.0 - ring as f32 / LOOPS as f32).powf(1.7));
        let point = skull.around(azimuth, y);
        (point + (point - clump::CENTRE).normalize() * 2.0, vec2(0.5 / COLUMNS as f32, 0.02))
    });
    part
}

/// Dark at the roots and the edges of a clump and light toward its tip, with soft streaks.
pub fn picture(palette: &Palette) -> Picture {
    const STREAKS: usize = 9;
    let ramp = Curve::even(&palette.hair);
    paint::picture(48 * COLUMNS as u32, 64, |uv| {
        let column = uv.x * COLUMNS as f32;
        let place = column * STREAKS as f32;
        let streak = |i: usize| jitter(i, 2) * bell((uv.y - 0.55 - 0.35 * jitter(i, 3)) / 0.7);
        let streak = mix(streak(place as usize), streak(place as usize + 1), ease(0.0, 1.0, place.fract()));
        let edge = (2.0 * column.fract() - 1.0).powi(4);
        let tone = 0.34 + 0.18 * ease(0.0, 0.3, uv.y) + 0.22 * ease(0.5, 1.0, uv.y) + 0.04 * jitter(column as usize, 4);
        ramp.at(tone + 0.13 * streak - 0.14 * edge)
    })
}
