//! A small paint program for textures. Colours are mixed in sRGB, as a painter's are.

use glam::{Vec2, Vec3, vec2};
use tronie_raster::Picture;

/// sRGB, from 0 to 255.
pub type Color = Vec3;

pub const fn rgb(hex: u32) -> Color {
    let [_, r, g, b] = hex.to_be_bytes();
    Vec3::new(r as f32, g as f32, b as f32)
}

fn pixel(color: Color) -> [u8; 4] {
    let rounded = color + 0.5;
    [rounded.x as u8, rounded.y as u8, rounded.z as u8, 255]
}

/// A picture whose colour at each texture coordinate is `color_at` it.
pub fn picture(width: u32, height: u32, color_at: impl Fn(Vec2) -> Color) -> Picture {
    let step = vec2(width as f32, height as f32).recip();
    Picture::from_fn(width, height, |x, y| pixel(color_at(vec2(x as f32 + 0.5, y as f32 + 0.5) * step)))
}

/// A picture to lay strokes on, in units of the caller's, with Y up from its bottom left corner.
pub struct Canvas {
    pub picture: Picture,
    pixels_per_unit: f32,
}

impl Canvas {
    pub fn new(size: Vec2, pixels_per_unit: f32, ground: Color) -> Self {
        let pixels = (size * pixels_per_unit).as_uvec2();
        Self { picture: Picture::filled(pixels.x, pixels.y, pixel(ground)), pixels_per_unit }
    }

    /// Lays colour within `reach` of `centre`. `cover` gives its opacity at each offset from there.
    pub fn lay(&mut self, centre: Vec2, reach: Vec2, color: Color, cover: impl Fn(Vec2) -> f32) {
        let Picture { width, height, pixels } = &mut self.picture;
        let [from, to] = [centre - reach, centre + reach].map(|corner| (corner * self.pixels_per_unit).as_uvec2());
        for y in from.y..to.y.min(*height) {
            for x in from.x..to.x.min(*width) {
                let opacity = cover(vec2(x as f32 + 0.5, y as f32 + 0.5) / self.pixels_per_unit - centre);
                if opacity > 0.0 {
                    let under = &mut pixels[((*height - 1 - y) * *width + x) as usize];
                    *under = pixel(Vec3::new(under[0].into(), under[1].into(), under[2].into()).lerp(color, opacity));
                }
            }
        }
    }

    /// A soft elliptical spot.
    pub fn airbrush(&mut self, centre: Vec2, radii: Vec2, color: Color, opacity: f32) {
        self.lay(centre, radii, color, |offset| opacity * (1.0 - (offset / radii).length_squared()).max(0.0).powi(2));
    }
}
