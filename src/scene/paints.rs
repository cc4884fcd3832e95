//! The terms in which a scene's ground and sky are written, once: the CPU runs them a pixel at a time, and a GPU has
//! them printed. Colours are sRGB.

use std::sync::{Arc, LazyLock};

use glam::{Affine2, Vec2, Vec3, Vec4};
use tronie_look::{One, Screen, TextureMap};
use tronie_raster::lanes::{Real, V3};
use tronie_raster::{Encoding, Lookup, Picture, Sampler, Texture, Wrap};

/// Noise repeats after this many features.
const PERIOD: i32 = 512;

/// For each cell of the noise, the values at its four corners.
static LATTICE: LazyLock<TextureMap> = LazyLock::new(|| {
    let value = |x: u32, y: u32| {
        let [x, y] = [x, y].map(|place| ((place as i32 + PERIOD / 2) % PERIOD - PERIOD / 2) as u32);
        let seed = (u64::from(x) << 32 | u64::from(y)).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        (fastrand::Rng::with_seed(seed).f32() * 255.0 + 0.5) as u8
    };
    let corners = |x, y| [value(x, y), value(x + 1, y), value(x, y + 1), value(x + 1, y + 1)];
    let sampler = Sampler { wrap: [Wrap::Repeat; 2], nearest: true };
    TextureMap { sampler, ..table(Picture::from_fn(PERIOD as u32, PERIOD as u32, corners)) }
});

/// A picture as numbers, to be read between its texels.
pub(super) fn table(picture: Picture) -> TextureMap {
    TextureMap {
        texture: Arc::new(Texture::from_picture(String::new(), picture)),
        sampler: Sampler { wrap: [Wrap::Clamp; 2], nearest: false },
        encoding: Encoding::Linear,
        transform: Affine2::IDENTITY,
    }
}

pub(super) trait Paints {
    type R: Real;

    /// A number that is the same for every pixel.
    fn number(&self, value: f32) -> Self::R;

    /// False only if a weight is 0, so that work which it multiplies can be skipped.
    fn anywhere(&self, weight: Self::R) -> bool;

    /// A table's values from 0 to 1, at a place in texels from the middle of its first.
    fn read(&self, table: &TextureMap, at: [Self::R; 2]) -> [Self::R; 4];

    fn color(&self, color: Vec3) -> V3<Self::R> {
        V3::new(self.number(color.x), self.number(color.y), self.number(color.z))
    }

    /// Smooth noise from 0 to 1, with features a unit apart.
    fn noise(&self, x: Self::R, y: Self::R) -> Self::R {
        let [a, b, c, d] = self.read(&LATTICE, [x.floor(), y.floor()]);
        let (across, down) = (x.fract().ease(0.0, 1.0), y.fract().ease(0.0, 1.0));
        a.mix(b, across).mix(c.mix(d, across), down)
    }
}

/// A painted edge between two tones: 0 under `edge`, and 1 over it.
pub(super) fn band<R: Real>(value: R, edge: f32) -> R {
    ((value - edge) * 40.0 + 0.5).saturate()
}

/// One pixel, on the CPU.
pub(super) struct ByHand;

impl Paints for ByHand {
    type R = One;

    fn number(&self, value: f32) -> One {
        One(value)
    }

    fn anywhere(&self, weight: One) -> bool {
        weight.0 > 0.0
    }

    #[inline]
    fn read(&self, table: &TextureMap, [One(x), One(y)]: [One; 2]) -> [One; 4] {
        let picture = table.texture.picture().expect("a table is made in code");
        let texel = |x: u32, y: u32| Vec4::from(picture.pixel(x, y).map(f32::from));
        let levels = if table.sampler.nearest {
            texel((x as i32).rem_euclid(PERIOD) as u32, (y as i32).rem_euclid(PERIOD) as u32)
        } else {
            let at = Vec2::new(x, y).clamp(Vec2::ZERO, Vec2::new(picture.width as f32, picture.height as f32) - 1.0);
            let (first, next, share) = (at.as_uvec2(), at.ceil().as_uvec2(), at.fract());
            let row = |y: u32| texel(first.x, y).lerp(texel(next.x, y), share.x);
            row(first.y).lerp(row(next.y), share.y)
        };
        (levels * (1.0 / 255.0)).to_array().map(One)
    }
}

/// Any shader's screen.
pub(super) struct OnScreen<'a, S>(pub &'a S);

impl<S: Screen> Paints for OnScreen<'_, S> {
    type R = S::R;

    fn number(&self, value: f32) -> S::R {
        self.0.uniform(value)
    }

    fn anywhere(&self, weight: S::R) -> bool {
        self.0.anywhere(weight)
    }

    fn read(&self, table: &TextureMap, [x, y]: [S::R; 2]) -> [S::R; 4] {
        let ((width, height), still) = (table.texture.size(), [x.constant(0.0); 2]);
        let at = [(x + 0.5) / self.number(width as f32), (y + 0.5) / self.number(height as f32)];
        self.0.texture(table, &Lookup { at, along_x: still, along_y: still })
    }
}
