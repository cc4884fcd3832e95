//! Textures on the card, with the mip levels that the CPU reads.

use tronie_look::TextureMap;
use tronie_raster::{Encoding, Picture, Sampler, Texture, Wrap};
use tronie_report::Result;
use wgpu::{AddressMode, FilterMode, TextureFormat, TextureUsages, TextureView};

use crate::{Cache, Gpu, Same};

/// A [`TextureMap`] on the card.
#[derive(Clone)]
pub struct Map {
    /// It reads as linear RGBA.
    pub view: TextureView,
    /// Its wrapping and filtering.
    pub sampler: wgpu::Sampler,
}

#[derive(Default)]
struct Textures {
    views: Cache<(Same<Texture>, TextureFormat), TextureView>,
    samplers: Cache<([AddressMode; 2], FilterMode), wgpu::Sampler>,
}

impl Gpu {
    /// A texture, which is sent when it is first asked for. One that is too large starts at a level that fits.
    pub fn texture(&self, TextureMap { texture, sampler, encoding, .. }: &TextureMap) -> Result<Map> {
        let format = match encoding {
            Encoding::Srgb => TextureFormat::Rgba8UnormSrgb,
            Encoding::Linear => TextureFormat::Rgba8Unorm,
        };
        let view = self.kept(Textures::default).views.get((Same::of(texture), format), || {
            texture.prepare(*encoding)?;
            let levels = (0..).map_while(|level| texture.level(level, *encoding));
            self.upload(
                &levels.filter(|level| self.fits(level.width, level.height).is_ok()).collect::<Vec<_>>(),
                format,
            )
        })?;
        Ok(Map { view, sampler: self.sampler(*sampler)? })
    }

    pub(crate) fn sampler(&self, sampler: Sampler) -> Result<wgpu::Sampler> {
        let modes = sampler.wrap.map(|wrap| match wrap {
            Wrap::Repeat => AddressMode::Repeat,
            Wrap::Clamp => AddressMode::ClampToEdge,
            Wrap::Mirror => AddressMode::MirrorRepeat,
        });
        let mag_filter = if sampler.nearest { FilterMode::Nearest } else { FilterMode::Linear };
        self.kept(Textures::default).samplers.get((modes, mag_filter), || {
            Ok(self.device().create_sampler(&wgpu::SamplerDescriptor {
                address_mode_u: modes[0],
                address_mode_v: modes[1],
                mag_filter,
                min_filter: FilterMode::Linear,
                mipmap_filter: wgpu::MipmapFilterMode::Linear,
                ..Default::default()
            }))
        })
    }

    /// Sends a picture and any smaller levels of it, in a format of four bytes.
    pub fn upload(&self, levels: &[&Picture], format: TextureFormat) -> Result<TextureView> {
        let (width, height) = (levels[0].width, levels[0].height);
        self.fits(width, height)?;
        let usage = TextureUsages::TEXTURE_BINDING | TextureUsages::COPY_DST;
        let view = self.pyramid([width, height], format, [levels.len() as u32, 1], usage);
        for (level, mip_level) in levels.iter().zip(0..) {
            self.queue().write_texture(
                wgpu::TexelCopyTextureInfo { mip_level, ..view.texture().as_image_copy() },
                level.pixels.as_flattened(),
                wgpu::TexelCopyBufferLayout { offset: 0, bytes_per_row: Some(4 * level.width), rows_per_image: None },
                wgpu::Extent3d { width: level.width, height: level.height, depth_or_array_layers: 1 },
            );
        }
        Ok(view)
    }

    /// Counts a frame, and frees the textures that are gone or idle.
    pub(crate) fn age_textures(&self) {
        let views = &self.kept(Textures::default).views;
        views.retain(|(texture, _)| texture.is_alive());
        views.tick();
    }
}
