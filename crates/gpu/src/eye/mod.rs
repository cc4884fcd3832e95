//! Runs the eye's [`Plan`]s. All that is drawn, and how, is in those: this only makes wgpu's objects for them.

mod images;
mod pipelines;

use tronie_eye::plan::{Input, Pass, Plan, Runner};
use tronie_raster::Picture;
use tronie_report::Result;
use wgpu::{BindingResource, Buffer, BufferUsages, CommandEncoder, LoadOp, Operations, StoreOp};

use self::images::{Images, level_of};
use self::pipelines::Pipelines;
use crate::{Gpu, Map, Reading, Source, picture};

/// What a frame's passes share.
struct Frame<'a> {
    gpu: &'a Gpu,
    plan: &'a Plan,
    images: Vec<Map>,
    numbers: Buffer,
}

impl Frame<'_> {
    /// `offset` is that of the pass's numbers.
    fn encode(&self, encoder: &mut CommandEncoder, pass: &Pass, offset: u64) -> Result<()> {
        let (gpu, output) = (self.gpu, pass.output);
        let target = level_of(&self.images[output.target].view, output.level);
        let (layout, pipeline) = gpu.kept(Pipelines::default).get(gpu, pass, target.texture().format())?;
        let view = |input: &Input| {
            let whole = &self.images[input.image].view;
            input.level.map_or_else(|| whole.clone(), |level| level_of(whole, level))
        };
        let (views, size) = (pass.inputs.iter().map(view).collect::<Vec<_>>(), size_of_val(&pass.numbers[..]) as u64);
        let numbers = wgpu::BufferBinding { buffer: &self.numbers, offset, size: size.try_into().ok() };
        let mut resources = vec![BindingResource::Buffer(numbers)];
        for ((view, input), filtered) in views.iter().zip(&pass.inputs).zip(&pass.program.filtered) {
            resources.push(BindingResource::TextureView(view));
            resources.extend(filtered.then_some(BindingResource::Sampler(&self.images[input.image].sampler)));
        }
        let depth = output.depth.then(|| gpu.kept(Images::default).depth(gpu, self.plan.images[output.target].size));
        let load = output.clear.map_or(LoadOp::Load, |color| {
            let [r, g, b, a] = color.map(f64::from);
            LoadOp::Clear(wgpu::Color { r, g, b, a })
        });
        let mut drawing = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            label: Some(pass.name),
            color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                view: &target,
                depth_slice: None,
                resolve_target: None,
                ops: Operations { load, store: StoreOp::Store },
            })],
            depth_stencil_attachment: depth.as_ref().map(|view| wgpu::RenderPassDepthStencilAttachment {
                view,
                depth_ops: Some(Operations { load: LoadOp::Clear(1.0), store: StoreOp::Discard }),
                stencil_ops: None,
            }),
            ..Default::default()
        });
        drawing.set_pipeline(&pipeline);
        drawing.set_bind_group(0, &gpu.bind(&layout, &resources), &[]);
        drawing.draw(0..pass.vertices, 0..1);
        Ok(())
    }
}

fn submit(gpu: &Gpu, plan: &Plan) -> Result<Reading> {
    let (mut encoder, kept) = (gpu.device().create_command_encoder(&Default::default()), gpu.kept(Images::default));
    let images = plan.images.iter().map(|image| kept.get(gpu, &mut encoder, image)).collect::<Result<_>>()?;
    let (alignment, mut numbers) = (gpu.device().limits().min_uniform_buffer_offset_alignment as usize, Vec::new());
    let place = |pass: &Pass| {
        let offset = numbers.len().next_multiple_of(alignment);
        numbers.resize(offset, 0);
        numbers.extend_from_slice(bytemuck::cast_slice(&pass.numbers));
        offset as u64
    };
    let offsets: Vec<_> = plan.passes.iter().map(place).collect();
    let frame = Frame { gpu, plan, images, numbers: gpu.filled(BufferUsages::UNIFORM, &numbers) };
    plan.passes.iter().zip(offsets).try_for_each(|(pass, offset)| frame.encode(&mut encoder, pass, offset))?;
    let results: Vec<_> = plan.results.iter().map(|image| Source::Texture(&frame.images[*image].view)).collect();
    Ok(gpu.read(encoder, &results))
}

impl Runner for Gpu {
    /// Every plan is submitted before the first is waited for, so the card draws while earlier frames are read.
    fn run(&self, plans: &[Plan]) -> Result<Vec<Picture>> {
        let readings = self.checked(|| plans.iter().map(|plan| submit(self, plan)).collect::<Result<Vec<_>>>())?;
        let mut pictures = Vec::new();
        for (plan, reading) in plans.iter().zip(readings) {
            let sizes = plan.results.iter().map(|image| plan.images[*image].size);
            pictures.extend(sizes.zip(reading.wait()?).map(|([width, height], bytes)| picture(width, height, bytes)));
        }
        Ok(pictures)
    }
}
