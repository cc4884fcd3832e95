//! Posing on the card. A body's vertices and each of its morphs are sent once, and a frame sends weights and matrices.

use std::sync::Arc;

use glam::Mat4;
use tronie_look::device::{Body, Offset, Rest};
use tronie_report::Result;
use wgpu::{BindGroupLayout, BindingResource, Buffer, BufferUsages, CommandEncoder, ComputePipeline, ShaderStages};

use crate::kit::{READ, UNIFORM, WRITE};
use crate::words::{Span, Words};
use crate::{Cache, Gpu, Same};

/// Vertices in a workgroup.
const RUN: usize = 256;
const POSED_BYTES: u64 = 32;

pub(super) struct Bodies {
    job: BindGroupLayout,
    body: BindGroupLayout,
    morph: ComputePipeline,
    skin: ComputePipeline,
    rests: Cache<Same<[Rest]>, Buffer>,
    morphs: Cache<Same<[Offset]>, Buffer>,
}

impl Bodies {
    pub fn new(gpu: &Gpu) -> Self {
        let module = gpu.module(&format!("const RUN = {RUN};\n{}", include_str!("bodies.wgsl")));
        let job = gpu.layout(ShaderStages::COMPUTE, &[UNIFORM, WRITE, READ]);
        let body = gpu.layout(ShaderStages::COMPUTE, &[READ, READ]);
        let (morph, skin) = (gpu.compute(&module, "morph", &[&job]), gpu.compute(&module, "skin", &[&job, &body]));
        Self { job, body, morph, skin, rests: Cache::default(), morphs: Cache::default() }
    }

    fn rest(&self, gpu: &Gpu, rest: &Arc<[Rest]>) -> Result<Buffer> {
        self.rests.get(Same::of(rest), || {
            let mut words = Words::default();
            for Rest { position, normal, joints, weights, turns } in rest.iter() {
                words.floats(position.extend(1.0).to_array()).floats(normal.extend(f32::from(*turns)).to_array());
                words.whole(*joints).floats(*weights);
            }
            Ok(words.send(gpu, BufferUsages::STORAGE))
        })
    }

    fn offsets(&self, gpu: &Gpu, morph: &Arc<[Offset]>) -> Result<Buffer> {
        self.morphs.get(Same::of(morph), || {
            let mut words = Words::default();
            for Offset { vertex, position, normal } in morph.iter() {
                words.floats(position.to_array()).whole([*vertex]).floats(normal.extend(0.0).to_array());
            }
            Ok(words.send(gpu, BufferUsages::STORAGE))
        })
    }

    /// The buffer that will hold each vertex's position and normal.
    pub fn pose(&self, gpu: &Gpu, encoder: &mut CommandEncoder, body: &Body) -> Result<Buffer> {
        let posed = gpu.buffer(BufferUsages::STORAGE, POSED_BYTES * body.rest.len() as u64);
        let (mut jobs, mut matrices) = (Words::default(), Words::default());
        let mut job = |count: usize, weight: f32| jobs.span(|job| job.whole([count as u32]).floats([weight]));
        let morphing: Vec<_> = body.morphs.iter().map(|(morph, weight)| job(morph.len(), *weight)).collect();
        let skinning = job(body.rest.len(), 0.0);
        matrices.floats(body.matrices.iter().flat_map(|matrix| Mat4::from(*matrix).to_cols_array()));
        let (jobs, matrices) = (jobs.send(gpu, BufferUsages::UNIFORM), matrices.send(gpu, BufferUsages::STORAGE));
        let bound = |job: Span, read: &Buffer| {
            let job = BindingResource::Buffer(job.of(&jobs));
            gpu.bind(&self.job, &[job, posed.as_entire_binding(), read.as_entire_binding()])
        };

        let mut pass = encoder.begin_compute_pass(&Default::default());
        pass.set_pipeline(&self.morph);
        for ((morph, _), job) in body.morphs.iter().zip(morphing) {
            pass.set_bind_group(0, &bound(job, &self.offsets(gpu, morph)?), &[]);
            pass.dispatch_workgroups(morph.len().div_ceil(RUN) as u32, 1, 1);
        }
        let rest = self.rest(gpu, &body.rest)?;
        pass.set_pipeline(&self.skin);
        pass.set_bind_group(0, &bound(skinning, &rest), &[]);
        pass.set_bind_group(1, &gpu.bind(&self.body, &[rest.as_entire_binding(), matrices.as_entire_binding()]), &[]);
        pass.dispatch_workgroups(body.rest.len().div_ceil(RUN) as u32, 1, 1);
        Ok(posed)
    }

    /// Frees what belongs to figures that are gone.
    pub fn age(&self) {
        self.rests.retain(Same::is_alive);
        self.morphs.retain(Same::is_alive);
    }
}
