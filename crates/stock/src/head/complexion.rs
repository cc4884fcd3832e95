//! The face's texture: the left half of the front view, which both halves share, under a strip of tints for the ears.

use glam::{Vec2, vec2};
use tronie_raster::Picture;

use crate::curve::{bell, ease, mix};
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
    canvas.lay(vec2(0.0, SIZE.y), vec2(SIZE.x, 8.0), fold, |offset| offset.x / SIZE.x);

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
    canvas.airbrush(vec2(0.0, face.nose_y - 2.5), vec2(1.9, 2.6), fold * 0.92, 0.55);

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
