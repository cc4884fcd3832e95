//! Hair: tapered clumps along strand curves, in layers over a scalp, in head space.

mod braid;
mod clump;
mod long;
mod strand;
pub mod texture;
mod tousled;

use crate::curve::{Curve, mix};
use crate::head::skull::{CROWN, Skull};
use crate::part::Part;
use strand::{CENTRE, Strand};
use texture::Tone;

/// A haircut.
#[derive(Clone, Copy)]
pub enum Style {
    /// To the middle of the back, with swept bangs, locks that frame the face and a plait over the crown.
    Long,
    /// Short, in pointed layers.
    Tousled,
}

pub fn hair(skull: &Skull, style: Style) -> Part {
    let mut part = scalp(skull);
    let clumps = match style {
        Style::Long => {
            braid::braid(&mut part, &Strand::new(skull, &long::PLAIT), long::PLAIT_WIDTH);
            long::clumps()
        }
        Style::Tousled => tousled::clumps(),
    };
    clumps.iter().enumerate().for_each(|(i, clump)| clump.model(&mut part, skull, i));
    part
}

/// A cap in the colour of the hair beneath, so that no skin shows between clumps.
fn scalp(skull: &Skull) -> Part {
    const AROUND: usize = 36;
    const LOOPS: usize = 10;
    let hairline = Curve::new([
        (0.0, 184.0),
        (35.0, 178.0),
        (60.0, 150.0),
        (80.0, 126.0),
        (100.0, 122.0),
        (125.0, 76.0),
        (180.0, 58.0),
    ]);
    let mut part = Part::default();
    part.dish(LOOPS, AROUND, |ring, i| {
        let azimuth = 360.0 * i as f32 / AROUND as f32;
        let y = mix(CROWN, hairline.at(azimuth.min(360.0 - azimuth)), (1.0 - ring as f32 / LOOPS as f32).powf(1.7));
        let point = skull.around(azimuth, y);
        (point + (point - CENTRE).normalize() * 2.0, texture::uv(Tone::Under, 0.0, 0.9))
    });
    part
}
