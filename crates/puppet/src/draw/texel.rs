//! How texels are read and laid over one another, in any lanes: the CPU runs this, and a GPU has it printed.

use tronie_raster::lanes::Real;

use crate::rig::Blend;

/// Places in a texture are rounded to this part of a texel, so that rounding in the bones cannot blur a part at rest.
const SUBTEXELS: f32 = 64.0;
/// What lies behind this much cover changes no byte.
pub const OPAQUE: f32 = 0.9995;

/// One premultiplied colour on another. Over an opaque ground these are the runtimes' blend functions. Over a clear one
/// a colour shows as it is.
#[inline(always)]
pub fn blend<R: Real>(mode: Blend, above: [R; 4], below: [R; 4]) -> [R; 4] {
    let (through, mut out) = (above[3].complement(), above);
    out[3] = above[3] + below[3] * through;
    for channel in 0..3 {
        let (above, behind) = (above[channel], below[channel]);
        out[channel] = match mode {
            Blend::Normal => above + behind * through,
            Blend::Additive => (above + behind).min(out[3]),
            Blend::Multiply => above * (behind + below[3].complement()) + behind * through,
            Blend::Screen => above + behind * above.complement(),
        };
    }
    out
}

/// The texel at or before a coordinate, and how far the coordinate is toward the next.
#[inline(always)]
pub fn locate<R: Real>(coordinate: R, size: R) -> (R, R) {
    let place = (((coordinate - 0.5) * SUBTEXELS + 0.5).floor() * (1.0 / SUBTEXELS)).max(1.0).min(size - 3.0);
    (place.floor(), place.fract())
}

/// The weights of four texels in a row, for a point between the middle two.
#[inline(always)]
pub fn catmull_rom<R: Real>(t: R) -> [R; 4] {
    [
        t.polynomial([0.0, -0.5, 1.0, -0.5]),
        t.polynomial([1.0, 0.0, -2.5, 1.5]),
        t.polynomial([0.0, 0.5, 2.0, -1.5]),
        t.polynomial([0.0, 0.0, -0.5, 0.5]),
    ]
}

/// A sum with one more texel in it, whose channels run to 255.
#[inline(always)]
pub fn with_texel<R: Real>(sum: [R; 4], [r, g, b, a]: [R; 4], weight: R) -> [R; 4] {
    let weight = a * weight;
    [sum[0] + r * weight, sum[1] + g * weight, sum[2] + b * weight, sum[3] + weight]
}

/// That sum as a premultiplied colour from 0 to 1.
#[inline(always)]
pub fn filtered<R: Real>(sum: [R; 4]) -> [R; 4] {
    // Colour is divided by the alpha that overshoots, or an edge would have a bright rim.
    let alpha = (sum[3] * (1.0 / 255.0)).saturate();
    let scale = alpha.constant(1.0 / 255.0) / sum[3].max(1e-6);
    [
        (sum[0] * scale).saturate() * alpha,
        (sum[1] * scale).saturate() * alpha,
        (sum[2] * scale).saturate() * alpha,
        alpha,
    ]
}

/// One colour where a surface is at least half opaque, and nothing elsewhere.
#[inline(always)]
pub fn flattened<R: Real>([r, g, b]: [R; 3], alpha: R) -> [R; 4] {
    let alpha = alpha.if_less(0.5, 0.0, 1.0);
    [alpha * r, alpha * g, alpha * b, alpha]
}

/// The sum of a pixel's samples, with straight alpha.
#[inline(always)]
pub fn straightened<R: Real>([r, g, b, a]: [R; 4], samples: R) -> [R; 4] {
    let straight = a.constant(1.0) / a.max(1e-9);
    [r * straight, g * straight, b * straight, a / samples]
}
