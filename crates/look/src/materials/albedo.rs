//! A surface's own colour, before light.

use glam::{Vec3, Vec4};
use tronie_raster::Lookup;
use tronie_raster::lanes::{Real, V3};

use crate::{EyeColor, Point, Screen, TextureMap};

/// A colour, times a texture if there is one.
#[derive(Clone, Debug)]
pub struct Tinted {
    /// Linear, with alpha.
    pub factor: Vec4,
    /// The texture.
    pub map: Option<TextureMap>,
}

impl Tinted {
    /// The colour and its alpha.
    #[inline(always)]
    pub fn read<S: Screen>(&self, screen: &S, uv: &Lookup<S::R>) -> (V3<S::R>, S::R) {
        match &self.map {
            Some(map) => self.times(screen, map.read(screen, uv)),
            None => (screen.uniform3(self.factor.truncate()), screen.uniform(self.factor.w)),
        }
    }

    /// The same, from a texel that is already read.
    #[inline(always)]
    pub fn times<S: Screen>(&self, screen: &S, [red, green, blue, alpha]: [S::R; 4]) -> (V3<S::R>, S::R) {
        (V3::new(red, green, blue) * screen.uniform3(self.factor.truncate()), alpha * screen.uniform(self.factor.w))
    }
}

/// A surface's colour as authored, and any change that its character asks for.
#[derive(Clone, Debug)]
pub struct Albedo {
    /// As authored.
    pub own: Tinted,
    /// The change.
    pub dye: Option<Dye>,
}

/// A change of colour that keeps what is painted on a surface.
#[derive(Clone, Copy, Debug)]
pub enum Dye {
    /// Each texel keeps its ratio to the plain skin, so blush and marks survive.
    Skin {
        /// The plain skin as authored.
        from: Vec3,
        /// The plain skin as wanted.
        to: Vec3,
        /// Texels of another hue, such as painted stockings, are left alone.
        spare_clothes: bool,
    },
    /// Each texel keeps some of its lightness against the mean, so strands survive.
    Hair {
        /// The mean luminance as authored.
        from: f32,
        /// The colour wanted.
        to: Vec3,
    },
    /// Lightness against the mean picks from three colours.
    Iris {
        /// The mean luminance as authored.
        from: f32,
        /// The colours wanted.
        to: EyeColor,
    },
}

impl Albedo {
    /// The colour and alpha at a point.
    #[inline(always)]
    pub fn read<S: Screen>(&self, screen: &S, point: &Point<S::R>) -> (V3<S::R>, S::R) {
        let (color, alpha) = self.own.read(screen, &point.uv);
        (self.dyed(screen, color * point.color), alpha * point.alpha)
    }

    /// An authored colour after any change.
    #[inline(always)]
    pub fn dyed<S: Screen>(&self, screen: &S, color: V3<S::R>) -> V3<S::R> {
        match self.dye {
            None => color,
            Some(Dye::Skin { from, to, spare_clothes }) => {
                let ratio = color * screen.uniform3(from.max(Vec3::splat(1e-3)).recip());
                let dyed = V3::new(ratio.x.min(1.15), ratio.y.min(1.15), ratio.z.min(1.15)) * screen.uniform3(to);
                if !spare_clothes {
                    return dyed;
                }
                // Flushed or shaded skin is redder than plain skin. White and cool cloth is bluer.
                let (blueness, greenness) = (ratio.z / ratio.x.max(1e-3), ratio.y / ratio.x.max(1e-3));
                let white = (from.x / from.z.max(1e-3)).clamp(1.1, 1.6);
                let cloth = blueness.ease(screen.uniform(white * 0.55 + 0.45), screen.uniform(white * 0.8 + 0.2));
                dyed.mix(color, cloth.max(greenness.ease(1.3, 1.6)))
            }
            Some(Dye::Hair { from, to }) => {
                let ratio = color.luminance() * screen.uniform(from.max(1e-4).recip());
                screen.uniform3(to) * ratio.max(0.0).sqrt().mix(1.0, 0.35).min(1.3)
            }
            Some(Dye::Iris { from, to: EyeColor([dark, usual, bright]) }) => {
                let ratio = (color.luminance() * screen.uniform(from.max(1e-4).recip())).max(0.0).sqrt();
                let lower = screen.uniform3(dark).mix(screen.uniform3(usual), ratio.ease(0.3, 1.1));
                lower.mix(screen.uniform3(bright), ratio.ease(1.0, 1.8))
            }
        }
    }
}
