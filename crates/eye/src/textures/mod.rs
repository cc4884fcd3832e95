//! Textures, all made in code: the skin's shared tiles, and each person's iris, vessels and wrinkles.

mod field;
mod iris;
mod skin;
mod vessels;
mod wrinkles;

use std::sync::Arc;

use glam::{Affine2, Vec3};
use tronie_look::TextureMap;
use tronie_raster::{Encoding, Picture, Sampler, Texture, Wrap};

pub use iris::iris;
pub use skin::{SLOPE_RANGE, TILES};
pub use vessels::{VESSELS_MM, vessels};
pub use wrinkles::{WRINKLE_RANGE, WRINKLES_MM, wrinkles};

/// A picture of data, ready to be read.
pub fn map_of(name: &str, picture: Picture, wrap: [Wrap; 2]) -> TextureMap {
    TextureMap {
        texture: Arc::new(Texture::from_picture(name.to_owned(), picture)),
        sampler: Sampler { wrap, nearest: false },
        encoding: Encoding::Linear,
        transform: Affine2::IDENTITY,
    }
}

/// A picture of three values from 0 to 1 at each index. Alpha is left solid, since mip maps weigh by it.
pub fn pack(width: usize, height: usize, values: impl Fn(usize) -> Vec3) -> Picture {
    let texel = |index| {
        let bytes = values(index) * 255.0 + 0.5;
        [bytes.x as u8, bytes.y as u8, bytes.z as u8, 255]
    };
    Picture { width: width as u32, height: height as u32, pixels: (0..width * height).map(texel).collect() }
}
