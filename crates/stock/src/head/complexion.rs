//! The face's texture: the left half of the front view, which both halves share, under a strip of tints for the ears.

use glam::{Vec2, vec2};
use tronie_raster::Picture;

use crate::Beard;
use crate::curve::{Curve, bell, ease, jitter, mix};
use crate::design::Design;
use crate::paint::{Canvas, rgb};

const SIZE: Vec2 = vec2(96.0, 144.0);
/// Skin above this height is plain.
const PAINTED_TO_Y: f32 = 128.0;

/// Nothing is painted here, nor straight below.
pub const PLAIN_UV: Vec2 = vec2(0.98, 1.0 - PAINTED_TO_Y / SIZE.y);

pub fn uv(at: Vec2) -> Vec2 {
    vec2(at.x.abs() / SIZE.x, 1.0 - at.y.min(PAINTED_TO_Y) / SIZE.y)
}

pub fn ear_uv(tint: f32) -> Vec2 {
    vec2(tint, 0.02)
}

pub fn picture(design: &Design) -> Picture {
    let Design { palette, face, eye, .. } = design;
    let mut canvas = Canvas::new(SIZE, 3.0, palette.skin);
    let fold = palette.skin * rgb(0xe0a098) / 255.0;
    canvas.lay(vec2(0.0, SIZE.y), vec2(SIZE.x, 8.0), fold * rgb(0xf0dcdc) / 255.0, |offset| offset.x / SIZE.x);

    canvas.airbrush(
        vec2(eye.centre.x + 5.0, eye.centre.y - 25.0),
        vec2(30.0, 18.0),
        palette.blush,
        0.33 * palette.bloom,
    );
    canvas.airbrush(
        eye.centre + vec2(4.0, 9.0),
        vec2(31.0, 18.0),
        mix(fold, palette.blush, 0.4),
        0.3 + 0.18 * palette.bloom,
    );
    canvas.airbrush(eye.centre + vec2(12.0, -5.0), vec2(19.0, 14.0), palette.blush, 0.4 * palette.bloom);
    canvas.airbrush(vec2(0.0, face.nose_y + 1.0), vec2(7.0, 8.0), palette.blush, 0.22);
    canvas.airbrush(vec2(0.0, face.nose_y - 2.5), vec2(2.1, 2.9), fold * rgb(0xc8a8a0) / 255.0, 0.75);

    if design.hair.beard == Beard::Stubble {
        stubble(&mut canvas, design);
    }

    let (mouth, half_width) = (vec2(0.0, face.mouth_y), face.mouth_half_width);
    let over_line = |offset: Vec2| offset.y - face.smile * (offset.x / half_width).powi(2);
    canvas.lay(mouth, vec2(half_width, 9.0), palette.blush, |offset| {
        let (over, taper) = (over_line(offset), 1.0 - (offset.x / half_width).powi(2));
        let depth = if over > 0.0 { over / 3.0 } else { -over / 6.0 };
        0.62 * palette.bloom.powi(2) * ease(1.0, 0.3, depth / taper.max(1e-3)) * taper.sqrt()
    });
    canvas.airbrush(mouth + vec2(0.0, -3.0), vec2(4.5, 1.0), rgb(0xfff6f0), 0.6 * palette.bloom);
    canvas.lay(mouth, vec2(half_width + 2.0, 5.0), palette.skin * rgb(0x7a3a3c) / 255.0, |offset| {
        let out = offset.x / half_width;
        let half = (0.56 + 0.24 * bell((out - 0.9) / 0.45)) * ease(1.1, 0.98, out);
        ease(half + 0.22, half - 0.18, over_line(offset).abs())
            * ease(1.1, 1.0, out)
            * mix(0.82, 1.0, ease(0.05, 0.5, out))
    });
    canvas.picture
}

/// A grey shadow on the jaw and the upper lip, flecked with short hairs. Grey suits hair of any colour.
fn stubble(canvas: &mut Canvas, Design { palette, face, .. }: &Design) {
    const HAIRS: usize = 520;
    let lips = face.mouth_y;
    let cheek = Curve::new([
        (0.0, lips + 13.0),
        (14.0, lips + 11.0),
        (28.0, lips + 5.0),
        (48.0, lips + 9.0),
        (66.0, 62.0),
        (80.0, 100.0),
    ]);
    let growth = |at: Vec2| {
        let from_lips = (at - vec2(0.0, lips - 2.5)) / vec2(face.mouth_half_width + 5.0, 7.5);
        ease(3.0, -5.0, at.y - cheek.at(at.x)) * ease(0.75, 1.15, from_lips.length()) * ease(76.0, 44.0, at.x)
    };
    canvas.lay(Vec2::ZERO, vec2(88.0, 104.0), palette.skin * rgb(0x8c8498) / 255.0, |at| 0.27 * growth(at));
    for i in 0..HAIRS {
        // Roberts's R2 sequence spreads them evenly. They stop where the front view would smear them.
        let spot =
            (vec2(0.754_877_7, 0.569_840_3) * i as f32).fract() * vec2(60.0, 56.0) + vec2(jitter(i, 1), jitter(i, 2));
        let strength = growth(spot) * ease(0.0, 8.0, spot.y - 0.012 * spot.x * spot.x - 1.0);
        canvas.airbrush(spot, vec2(0.55, 1.3), palette.skin * rgb(0x585058) / 255.0, 0.6 * strength);
    }
}
