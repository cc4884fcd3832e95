//! A plan's images on the card.

use std::collections::HashMap;
use std::sync::Mutex;

use tronie_eye::plan::{Format, Image, Texels};
use tronie_raster::{Sampler, Wrap};
use tronie_report::Result;
use wgpu::{BufferUsages, CommandEncoder, TextureFormat, TextureUsages, TextureView};

use crate::cache::lock;
use crate::{Gpu, Map};

pub const DEPTH: TextureFormat = TextureFormat::Depth32Float;

/// The last texture that was made for each name. A frame is one submission, so all frames of a size share them.
#[derive(Default)]
pub struct Images(Mutex<HashMap<&'static str, TextureView>>);

pub fn level_of(view: &TextureView, level: u32) -> TextureView {
    let one = wgpu::TextureViewDescriptor { base_mip_level: level, mip_level_count: Some(1), ..Default::default() };
    view.texture().create_view(&one)
}

impl Images {
    fn named(
        &self,
        gpu: &Gpu,
        name: &'static str,
        size: [u32; 2],
        (format, levels): (TextureFormat, u32),
        usage: TextureUsages,
    ) -> TextureView {
        let mut views = lock(&self.0);
        let serves = |view: &&TextureView| {
            let texture = view.texture();
            ([texture.width(), texture.height()], texture.format(), texture.mip_level_count()) == (size, format, levels)
        };
        let view =
            views.get(name).filter(serves).cloned().unwrap_or_else(|| gpu.pyramid(size, format, [levels, 1], usage));
        views.insert(name, view.clone());
        view
    }

    pub fn depth(&self, gpu: &Gpu, size: [u32; 2]) -> TextureView {
        self.named(gpu, "depth", size, (DEPTH, 1), TextureUsages::RENDER_ATTACHMENT)
    }

    /// A table is copied in by the frame's own commands, since another thread's frame may be submitted first.
    pub fn get(&self, gpu: &Gpu, encoder: &mut CommandEncoder, image: &Image) -> Result<Map> {
        let (&Image { name, size, .. }, read) = (image, TextureUsages::TEXTURE_BINDING);
        gpu.fits(size[0], size[1])?;
        let view = match &image.texels {
            Texels::Map(map) => return gpu.texture(map),
            Texels::Target(format, levels) => {
                let format = match format {
                    Format::Rgba8 => TextureFormat::Rgba8Unorm,
                    Format::Rgba16f => TextureFormat::Rgba16Float,
                    Format::Rgba32f => TextureFormat::Rgba32Float,
                    Format::Rg32f => TextureFormat::Rg32Float,
                };
                self.named(
                    gpu,
                    name,
                    size,
                    (format, *levels),
                    read | TextureUsages::RENDER_ATTACHMENT | TextureUsages::COPY_SRC,
                )
            }
            Texels::Table(table) => {
                let view = self.named(gpu, name, size, (TextureFormat::Rgba32Float, 1), read | TextureUsages::COPY_DST);
                let buffer = gpu.filled(BufferUsages::COPY_SRC, bytemuck::cast_slice(table));
                let bytes_per_row = Some(size[0] * size_of::<[f32; 4]>() as u32);
                let layout = wgpu::TexelCopyBufferLayout { offset: 0, bytes_per_row, rows_per_image: None };
                let from = wgpu::TexelCopyBufferInfo { buffer: &buffer, layout };
                encoder.copy_buffer_to_texture(from, view.texture().as_image_copy(), view.texture().size());
                view
            }
        };
        Ok(Map { view, sampler: gpu.sampler(Sampler { wrap: [Wrap::Clamp; 2], nearest: false })? })
    }
}
