//! A finished frame as the media read it.

use glam::{Vec2, Vec3};
use rayon::prelude::*;
use tronie_look::{Screen, TextureMap};
use tronie_raster::lanes::{Operand, Real, V3};
use tronie_raster::{Picture, srgb};

use super::Easel;
use crate::materials::read;
use crate::render::Projection;

/// The scale at which the media's sizes are given.
const USUAL_PIXELS_PER_MM: f32 = 41.0;
/// No medium takes a mean over more pixels than this at that scale, nor in a small picture over more than the second.
const WIDEST_PX: [f32; 2] = [40.0, 16.0];

/// A picture at twice its size, cut to a width and height.
pub fn doubled(half: Picture, width: u32, height: u32) -> Picture {
    let mut picture = Picture::filled(width, height, [0; 4]);
    let neighbour = |place: usize, size: u32| (place / 2 + place % 2 * 2).saturating_sub(1).min(size as usize - 1);
    // Three parts of the nearer to one of the farther, on all four bytes at once.
    let blend = |near: u32, far: u32| {
        let mean = |a: u32, b: u32| (a | b) - (((a ^ b) & 0xfefe_fefe) >> 1);
        mean(near, (near & far) + (((near ^ far) & 0xfefe_fefe) >> 1))
    };
    picture.pixels.par_chunks_mut(width as usize).enumerate().for_each(|(y, row)| {
        let [near, far] =
            [y / 2, neighbour(y, half.height)].map(|y| &half.pixels[y * half.width as usize..][..half.width as usize]);
        let between: Vec<_> = near
            .iter()
            .zip(far)
            .map(|(near, far)| blend(u32::from_le_bytes(*near), u32::from_le_bytes(*far)))
            .collect();
        for (x, pixel) in row.iter_mut().enumerate() {
            *pixel = blend(between[x / 2], between[neighbour(x, half.width)]).to_le_bytes();
        }
    });
    picture
}

/// The mean of a picture over a square about a point.
#[inline(always)]
pub fn mean<S: Screen>(
    screen: &S,
    map: &TextureMap,
    size: Vec2,
    [x, y]: [S::R; 2],
    width_px: impl Operand<S::R>,
) -> V3<S::R> {
    read(
        screen,
        map,
        [x * screen.uniform(size.x.recip()), y * screen.uniform(size.y.recip())],
        width_px.beside(x) * screen.uniform(size.x.recip()),
    )
}

/// The luma of a display-encoded colour (ITU-R BT.601).
#[inline(always)]
pub fn luma<R: Real>(color: V3<R>) -> R {
    color.dot(color.constant([0.299, 0.587, 0.114]))
}

pub struct Plate {
    picture: TextureMap,
    pub size: Vec2,
    /// The middle of the resting eye. Grids start here, so they do not crawl as it moves.
    pub anchor: Vec2,
    scale: f32,
    /// The power that brings this person's skin to the middle of the range.
    lift: f32,
}

impl Plate {
    pub fn new(easel: &mut impl Easel, projection: &Projection, anchor: Vec2, skin: Vec3) -> Self {
        let (size, scale) = (projection.size, projection.pixels_per_mm / USUAL_PIXELS_PER_MM);
        let lift = (0.56_f32.ln() / srgb::from_linear(skin.y.powf(0.76) * 0.72).ln()).clamp(0.5, 1.3);
        Self { picture: easel.map((WIDEST_PX[0] * scale).max(WIDEST_PX[1])), size, anchor, scale, lift }
    }

    /// A size in pixels at the usual scale, at this one.
    pub fn px(&self, usual: f32) -> f32 {
        usual * self.scale
    }

    /// The side of a cell, in whole pixels. In a small picture detail fades, and cells do not grow.
    pub fn cell_px(&self, usual: f32) -> f32 {
        self.px(usual).round().max(1.0)
    }

    /// The column and row of the cell that holds a point, and that cell's middle.
    #[inline(always)]
    pub fn cell<S: Screen>(&self, screen: &S, at: [S::R; 2], side_px: f32) -> ([S::R; 2], [S::R; 2]) {
        let (side, anchor) = (screen.uniform(side_px), [screen.uniform(self.anchor.x), screen.uniform(self.anchor.y)]);
        let index = [((at[0] - anchor[0]) / side).floor(), ((at[1] - anchor[1]) / side).floor()];
        (index, [(index[0] + 0.5) * side + anchor[0], (index[1] + 0.5) * side + anchor[1]])
    }

    #[inline(always)]
    pub fn mean<S: Screen>(&self, screen: &S, at: [S::R; 2], width_px: f32) -> V3<S::R> {
        mean(screen, &self.picture, self.size, at, screen.uniform(width_px))
    }

    /// That mean with its darks lifted and its local contrast raised, as it must be before it is cut to a few tones.
    #[inline(always)]
    pub fn lifted<S: Screen>(&self, screen: &S, at: [S::R; 2], width_px: f32, contrast: f32) -> V3<S::R> {
        let (near, around) = (self.mean(screen, at, width_px), luma(self.mean(screen, at, self.px(40.0))));
        let level = luma(near).max(0.004);
        near * ((level + (level - around) * contrast - 0.035).max(0.0).pow(screen.uniform(self.lift)) / level)
    }

    /// From the middle of the picture, where the corners are at 1 and 1.
    #[inline(always)]
    pub fn centred<S: Screen>(&self, screen: &S, [x, y]: [S::R; 2]) -> [S::R; 2] {
        [x * screen.uniform(2.0 / self.size.x) - 1.0, y * screen.uniform(2.0 / self.size.y) - 1.0]
    }
}

/// A fixed, scattered number from 0 to 1 for each cell.
#[inline(always)]
pub fn scatter<R: Real>([column, row]: [R; 2]) -> R {
    let (first, second) =
        ((column * 0.754_877_7 + row * 0.569_840_3).fract(), (column * 0.327_41 + row * 0.147_899).fract());
    (first * (first * 53.7 + 17.3) + second * (second * 31.9 + first * 41.3)).fract()
}
