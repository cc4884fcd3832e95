//! wgpu's objects, made with the choices that every pass shares.

use wgpu::{
    BindGroup, BindGroupLayout, BindingResource, BindingType, Buffer, BufferBindingType, BufferUsages,
    ColorTargetState, ComputePipeline, DepthStencilState, RenderPipeline, ShaderModule, ShaderStages, TextureFormat,
    TextureSampleType, TextureUsages, TextureView, TextureViewDimension,
};

use crate::Gpu;

/// `var<uniform>`.
pub const UNIFORM: BindingType = buffer(BufferBindingType::Uniform);
/// `var<storage>`.
pub const READ: BindingType = buffer(BufferBindingType::Storage { read_only: true });
/// `var<storage, read_write>`.
pub const WRITE: BindingType = buffer(BufferBindingType::Storage { read_only: false });
/// `texture_2d<f32>`.
pub const FILTERED: BindingType = texture(TextureSampleType::Float { filterable: true }, false);
/// `sampler`.
pub const SAMPLER: BindingType = BindingType::Sampler(wgpu::SamplerBindingType::Filtering);

/// A binding cannot be empty, nor shorter than one element of its array.
const LEAST_BYTES: u64 = 256;

const fn buffer(ty: BufferBindingType) -> BindingType {
    BindingType::Buffer { ty, has_dynamic_offset: false, min_binding_size: None }
}

/// A texture that is read.
pub const fn texture(sample_type: TextureSampleType, multisampled: bool) -> BindingType {
    BindingType::Texture { sample_type, view_dimension: TextureViewDimension::D2, multisampled }
}

/// A texture that is written.
pub const fn storage(format: TextureFormat) -> BindingType {
    let access = wgpu::StorageTextureAccess::WriteOnly;
    BindingType::StorageTexture { access, format, view_dimension: TextureViewDimension::D2 }
}

impl Gpu {
    /// A buffer of zeros, of at least some bytes.
    pub fn buffer(&self, usage: BufferUsages, size: u64) -> Buffer {
        let size = size.max(LEAST_BYTES);
        self.device().create_buffer(&wgpu::BufferDescriptor { label: None, size, usage, mapped_at_creation: false })
    }

    /// A buffer that starts with some whole words.
    pub fn filled(&self, usage: BufferUsages, bytes: &[u8]) -> Buffer {
        let buffer = self.buffer(usage | BufferUsages::COPY_DST, bytes.len() as u64);
        self.queue().write_buffer(&buffer, 0, bytes);
        buffer
    }

    /// A texture with no mip levels.
    pub fn target(&self, size: [u32; 2], format: TextureFormat, samples: u32, usage: TextureUsages) -> TextureView {
        self.pyramid(size, format, [1, samples], usage)
    }

    pub(crate) fn pyramid(
        &self,
        [width, height]: [u32; 2],
        format: TextureFormat,
        [mip_level_count, sample_count]: [u32; 2],
        usage: TextureUsages,
    ) -> TextureView {
        let texture = self.device().create_texture(&wgpu::TextureDescriptor {
            label: None,
            size: wgpu::Extent3d { width, height, depth_or_array_layers: 1 },
            mip_level_count,
            sample_count,
            dimension: wgpu::TextureDimension::D2,
            format,
            usage,
            view_formats: &[],
            texture_binding_view_dimension: None,
        });
        texture.create_view(&Default::default())
    }

    /// Bindings are numbered from 0. The vertex stage cannot write, so it sees none that are written.
    pub fn layout(&self, stages: ShaderStages, bindings: &[BindingType]) -> BindGroupLayout {
        let entry = |(&ty, binding): (&BindingType, u32)| {
            let is_written = ty == WRITE || matches!(ty, BindingType::StorageTexture { .. });
            let visibility = if is_written { stages - ShaderStages::VERTEX } else { stages };
            wgpu::BindGroupLayoutEntry { binding, visibility, ty, count: None }
        };
        let entries: Vec<_> = bindings.iter().zip(0..).map(entry).collect();
        self.device().create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor { label: None, entries: &entries })
    }

    /// A resource for each binding of a layout.
    pub fn bind(&self, layout: &BindGroupLayout, resources: &[BindingResource<'_>]) -> BindGroup {
        let numbered = resources.iter().cloned().zip(0..);
        let entries: Vec<_> = numbered.map(|(resource, binding)| wgpu::BindGroupEntry { binding, resource }).collect();
        self.device().create_bind_group(&wgpu::BindGroupDescriptor { label: None, layout, entries: &entries })
    }

    /// Compiled WGSL.
    pub fn module(&self, source: &str) -> ShaderModule {
        let source = wgpu::ShaderSource::Wgsl(source.into());
        self.device().create_shader_module(wgpu::ShaderModuleDescriptor { label: None, source })
    }

    fn groups(&self, layouts: &[&BindGroupLayout]) -> wgpu::PipelineLayout {
        let layouts: Vec<_> = layouts.iter().copied().map(Some).collect();
        let descriptor =
            wgpu::PipelineLayoutDescriptor { label: None, bind_group_layouts: &layouts, immediate_size: 0 };
        self.device().create_pipeline_layout(&descriptor)
    }

    /// The pipeline of an entry point.
    pub fn compute(&self, module: &ShaderModule, entry: &str, layouts: &[&BindGroupLayout]) -> ComputePipeline {
        self.device().create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
            label: Some(entry),
            layout: Some(&self.groups(layouts)),
            module,
            entry_point: Some(entry),
            compilation_options: Default::default(),
            cache: None,
        })
    }

    /// A pipeline for a list of triangles, which culls none, and whose vertex stage fetches its own vertices.
    pub fn render(
        &self,
        module: &ShaderModule,
        [vertex, fragment]: [&str; 2],
        layouts: &[&BindGroupLayout],
        targets: &[ColorTargetState],
        depth_stencil: Option<DepthStencilState>,
        samples: u32,
    ) -> RenderPipeline {
        let targets: Vec<_> = targets.iter().cloned().map(Some).collect();
        self.device().create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: Some(fragment),
            layout: Some(&self.groups(layouts)),
            vertex: wgpu::VertexState {
                module,
                entry_point: Some(vertex),
                compilation_options: Default::default(),
                buffers: &[],
            },
            primitive: Default::default(),
            depth_stencil,
            multisample: wgpu::MultisampleState { count: samples, ..Default::default() },
            fragment: Some(wgpu::FragmentState {
                module,
                entry_point: Some(fragment),
                compilation_options: Default::default(),
                targets: &targets,
            }),
            multiview_mask: None,
            cache: None,
        })
    }
}
