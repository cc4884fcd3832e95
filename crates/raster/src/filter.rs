//! Reading textures in lanes, with mip maps.

use crate::lanes::{Lanes, Real, Simd, Words};
use crate::{Encoding, Picture, Sampler, Texture, Wrap, srgb, vectorized};

/// A texture's coordinates at some pixels, and how they change from one pixel to the next.
#[derive(Clone, Copy, Debug)]
pub struct Lookup<R> {
    /// u and v.
    pub at: [R; 2],
    /// Their change along the picture's x.
    pub along_x: [R; 2],
    /// Their change along the picture's y.
    pub along_y: [R; 2],
}

/// Levels are chosen half a step sharp, which keeps fine painted lines without visible aliasing.
const SHARPEN: f32 = 0.5;

impl Texture {
    /// Linear RGBA with straight alpha. A texture that cannot be decoded reads as clear: see [`Texture::prepare`].
    #[inline(never)]
    pub fn sample<S: Simd>(
        &self,
        simd: S,
        sampler: Sampler,
        encoding: Encoding,
        lookup: &Lookup<Lanes<S>>,
    ) -> [Lanes<S>; 4] {
        vectorized!(simd, {
            let mut sum = [Lanes::splat(simd, 0.0); 4];
            let (width, height) = self.size();
            let size = [Lanes::splat(simd, width as f32), Lanes::splat(simd, height as f32)];
            let level = lookup.level(size).min(width.max(height).ilog2() as f32);
            let (finest, coarsest) = level.range();
            for index in finest as usize..=coarsest.ceil() as usize {
                let Some(picture) = self.level(index, encoding) else { break };
                let weight = (level - index as f32).abs().complement().max(0.0);
                let taps = Taps::new(picture, sampler, sampler.nearest && index == 0, lookup.at);
                for (channel, sum) in sum.iter_mut().enumerate() {
                    // Squares stand in for linear light while blending, so the true curve is needed only once.
                    let squared = encoding == Encoding::Srgb && channel < 3;
                    *sum = *sum + taps.blend(channel as u32, squared) * weight;
                }
            }
            for (channel, sum) in sum.iter_mut().enumerate() {
                *sum = if encoding == Encoding::Srgb && channel < 3 {
                    srgb::decode(sum.sqrt() * (1.0 / 255.0))
                } else {
                    *sum * (1.0 / 255.0)
                };
            }
            sum
        })
    }

    /// Alpha alone, from one level.
    #[inline(always)]
    pub fn sample_alpha<S: Simd>(level: &Picture, sampler: Sampler, at: [Lanes<S>; 2]) -> Lanes<S> {
        Taps::new(level, sampler, sampler.nearest, at).blend(3, false) * (1.0 / 255.0)
    }
}

impl<R: Real> Lookup<R> {
    /// The level of detail in a texture of some size, which may be past its last. Neighbouring levels blend over only
    /// the middle half of a step, so most reads need one.
    #[inline(always)]
    pub fn level(&self, [width, height]: [R; 2]) -> R {
        let (ux, vx) = (self.along_x[0] * width, self.along_x[1] * height);
        let (uy, vy) = (self.along_y[0] * width, self.along_y[1] * height);
        let exact = (ux * ux + vx * vx).max(uy * uy + vy * vy).max(1.0).log2() * 0.5 - SHARPEN;
        (exact.floor() + (exact.fract() * 2.0 - 0.5).saturate()).max(0.0)
    }
}

/// The four texels round each lane's point, and where the point lies between them.
struct Taps<S: Simd> {
    texels: [Words<S>; 4],
    across: Lanes<S>,
    down: Lanes<S>,
}

impl<S: Simd> Taps<S> {
    #[inline(always)]
    fn new(picture: &Picture, sampler: Sampler, nearest: bool, [u, v]: [Lanes<S>; 2]) -> Self {
        let (left, right, across) = neighbours(u, picture.width as f32, sampler.wrap[0], nearest);
        let (top, bottom, down) = neighbours(v, picture.height as f32, sampler.wrap[1], nearest);
        let (width, pixels) = (picture.width, &picture.pixels);
        let [a, b] = Words::index(left, top, width).gather_neighbours(Words::index(right, top, width), pixels);
        let [c, d] = Words::index(left, bottom, width).gather_neighbours(Words::index(right, bottom, width), pixels);
        let texels = [a, b, c, d];
        Self { texels, across, down }
    }

    #[inline(always)]
    fn blend(&self, channel: u32, squared: bool) -> Lanes<S> {
        let mut values = [self.across; 4];
        for (value, texel) in values.iter_mut().zip(self.texels) {
            let level = texel.bits(8 * channel, 8);
            *value = if squared { level * level } else { level };
        }
        values[0].mix(values[1], self.across).mix(values[2].mix(values[3], self.across), self.down)
    }
}

/// The texels on either side of a coordinate, and the weight of the second.
#[inline(always)]
fn neighbours<R: Real>(coordinate: R, size: f32, wrap: Wrap, nearest: bool) -> (R, R, R) {
    let inside = match wrap {
        Wrap::Repeat => coordinate.fract(),
        Wrap::Clamp => coordinate.saturate(),
        Wrap::Mirror => ((coordinate * 0.5).fract() * 2.0 - 1.0).abs().complement(),
    };
    let place = inside * size - 0.5;
    let first = place.floor();
    let (before, after) = if wrap == Wrap::Repeat { (size - 1.0, 0.0) } else { (0.0, size - 1.0) };
    let weight = if nearest { (place - first).if_less(0.5, 0.0, 1.0) } else { place - first };
    (first.if_less(0.0, before, first), first.if_less(size - 1.0, first + 1.0, after), weight)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::lanes::Isa;
    use crate::with_simd;

    /// Red at `u` in a texture of a black texel and a white one, seen with `step` of u to a pixel.
    fn red(wrap: Wrap, u: f32, step: f32) -> f32 {
        let picture = Picture::from_fn(2, 1, |x, _| if x == 0 { [0, 0, 0, 255] } else { [255; 4] });
        let texture = Texture::from_picture(String::new(), picture);
        let sampler = Sampler { wrap: [wrap; 2], nearest: false };
        with_simd!(Isa::default(), simd => {
            let [u, step, zero] = [u, step, 0.0].map(|value| Lanes::splat(simd, value));
            let lookup = Lookup { at: [u, zero], along_x: [step, zero], along_y: [zero; 2] };
            texture.sample(simd, sampler, Encoding::Srgb, &lookup)[0].to_array()[0]
        })
    }

    #[test]
    fn each_wrap_reads_its_own_texel_past_the_edge() {
        let past = |wrap| [red(wrap, 1.25, 0.0).round(), red(wrap, 1.75, 0.0).round()];
        assert_eq!([past(Wrap::Repeat), past(Wrap::Clamp), past(Wrap::Mirror)], [[0.0, 1.0], [1.0, 1.0], [1.0, 0.0]]);
    }

    #[test]
    fn a_distant_texture_reads_as_its_mean_light() {
        assert!((red(Wrap::Repeat, 0.25, 8.0) - 0.5).abs() < 0.01);
    }
}
