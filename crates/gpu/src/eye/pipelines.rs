//! A pass's program, compiled.

use tronie_eye::plan::{Output, Pass, Program};
use tronie_report::Result;
use wgpu::{BindGroupLayout, RenderPipeline, ShaderStages, TextureFormat, TextureSampleType};

use super::images::DEPTH;
use crate::{Cache, Gpu, kit};

/// By program, target, depth test and blending. There are a few dozen in all, so none is dropped.
#[derive(Default)]
pub struct Pipelines(Cache<(Program, TextureFormat, bool, bool), (BindGroupLayout, RenderPipeline)>);

impl Pipelines {
    pub fn get(&self, gpu: &Gpu, pass: &Pass, format: TextureFormat) -> Result<(BindGroupLayout, RenderPipeline)> {
        let (program, Output { depth, blend, .. }) = (&pass.program, pass.output);
        self.0.get((program.clone(), format, depth, blend), || {
            let mut bindings = vec![kit::UNIFORM];
            for &filterable in &program.filtered {
                bindings.push(kit::texture(TextureSampleType::Float { filterable }, false));
                bindings.extend(filterable.then_some(kit::SAMPLER));
            }
            let layout = gpu.layout(ShaderStages::VERTEX_FRAGMENT, &bindings);
            let blend = blend.then_some(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING);
            let depth = depth.then(|| wgpu::DepthStencilState {
                format: DEPTH,
                depth_write_enabled: Some(true),
                depth_compare: Some(wgpu::CompareFunction::Less),
                stencil: Default::default(),
                bias: Default::default(),
            });
            let (module, target) = (gpu.module(&program.to_wgsl()), wgpu::ColorTargetState { blend, ..format.into() });
            let pipeline = gpu.render(&module, ["place", "shade"], &[&layout], &[target], depth, 1);
            Ok((layout, pipeline))
        })
    }
}
