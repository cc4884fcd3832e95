//! Texture reads for the eye, which makes up to five of them at each pixel of skin and eight of the globe.
//!
//! Its textures are opaque data, and the lens blurs the picture afterwards. So one level and three channels are
//! enough, at a third of the cost of `Texture::sample`.

use tronie_look::TextureMap;
use tronie_raster::lanes::{Lanes, Real, Simd, Words};
use tronie_raster::{Lookup, Picture, Wrap, vectorized};

use crate::materials::footprint;

/// The texels on either side of a coordinate, and the weight of the second.
#[inline(always)]
fn between<R: Real>(coordinate: R, size: u32, wrap: Wrap) -> (R, R, R) {
    let size = size as f32;
    let (place, after_last) = match wrap {
        Wrap::Repeat => ((coordinate - 0.5 / size).fract() * size, 0.0),
        _ => ((coordinate * size - 0.5).max(0.0), size - 1.0),
    };
    let first = place.floor().min(size - 1.0);
    (first, first.if_less(size - 1.0, first + 1.0, after_last), (place - first).min(1.0))
}

#[inline(always)]
fn bilinear<S: Simd>(level: &Picture, wrap: [Wrap; 2], [u, v]: [Lanes<S>; 2]) -> [Lanes<S>; 4] {
    let ((left, right, across), (top, bottom, down)) =
        (between(u, level.width, wrap[0]), between(v, level.height, wrap[1]));
    let [a, b] =
        Words::index(left, top, level.width).gather_neighbours(Words::index(right, top, level.width), &level.pixels);
    let [c, d] = Words::index(left, bottom, level.width)
        .gather_neighbours(Words::index(right, bottom, level.width), &level.pixels);
    let ([a, b, c, d], lower) = ([a.unpack(), b.unpack(), c.unpack(), d.unpack()], down * (1.0 / 255.0));
    let upper = -lower + 1.0 / 255.0;
    [
        a[0].mix(b[0], across) * upper + c[0].mix(d[0], across) * lower,
        a[1].mix(b[1], across) * upper + c[1].mix(d[1], across) * lower,
        a[2].mix(b[2], across) * upper + c[2].mix(d[2], across) * lower,
        u.constant(1.0),
    ]
}

/// Each lane reads the level of its own [`footprint`].
#[inline(never)]
pub fn read<S: Simd>(simd: S, map: &TextureMap, lookup: &Lookup<Lanes<S>>) -> [Lanes<S>; 4] {
    let (width, height) = map.texture.size();
    let level_for = |texels: f32| (texels as u32).clamp(1, width.max(height)).ilog2();
    vectorized!(simd, {
        let texels = footprint(lookup, [Lanes::splat(simd, width as f32), Lanes::splat(simd, height as f32)]);
        let (finest, coarsest) = texels.range();
        let (finest, coarsest) = (level_for(finest), level_for(coarsest));
        let (mut found, mut index) = ([texels.constant(0.0); 4], finest);
        while let Some(level) = map.texture.level(index as usize, map.encoding) {
            let read = bilinear(level, map.sampler.wrap, lookup.at);
            if index == finest {
                found = read;
            } else {
                for channel in 0..3 {
                    found[channel] = texels.if_less((1 << index) as f32, found[channel], read[channel]);
                }
            }
            if index >= coarsest {
                break;
            }
            index += 1;
        }
        found
    })
}
