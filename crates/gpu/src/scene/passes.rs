//! The commands of one frame.

use std::ops::Range;

use tronie_look::device::FOLD_PX;
use tronie_look::{Graph, Ink, Scene};
use tronie_raster::triangle::{EMPTY_ID, EMPTY_KEY, Pattern, TAG_BITS};
use tronie_report::Result;
use wgpu::BindingResource::TextureView as View;
use wgpu::{
    BindGroup, BindGroupLayout, Buffer, BufferUsages, CommandEncoder, ComputePipeline, LoadOp, Operations, RenderPass,
    StoreOp, TextureView,
};

use super::Drawn;
use super::pipelines::{Pipelines, Printed, TILE};
use super::targets::{Room, Targets};
use crate::words::Words;
use crate::{Gpu, printed};

pub(super) struct Passes<'a> {
    gpu: &'a Gpu,
    pipelines: &'a Pipelines,
    scene: &'a Scene,
    targets: &'a Targets,
    room: &'a Room,
    /// `Tally` of `fragments.wgsl`.
    pub tally: Buffer,
}

impl<'a> Passes<'a> {
    pub fn new(gpu: &'a Gpu, pipelines: &'a Pipelines, scene: &'a Scene, targets: &'a Targets, room: &'a Room) -> Self {
        let tally = gpu.buffer(BufferUsages::STORAGE | BufferUsages::COPY_SRC | BufferUsages::COPY_DST, 8);
        Self { gpu, pipelines, scene, targets, room, tally }
    }

    /// Records them all, and gives the texture that will hold the picture.
    pub fn record(&self, encoder: &mut CommandEncoder, parts: &[Drawn]) -> Result<&'a TextureView> {
        let (Targets { heads, color, pen, line, line_color, .. }, gpu) = (self.targets, self.gpu);
        let (height, layouts) = (self.scene.camera.height, &self.pipelines.layouts);
        let whole = self.frame(0..height);
        self.settle(encoder, parts, &whole);
        encoder.clear_buffer(heads, 0, None);
        for top in (0..height).step_by(self.room.rows as usize) {
            self.shade(encoder, parts, top..height.min(top + self.room.rows));
        }
        let Some(ink) = self.scene.ink else { return Ok(color) };
        let (fit, stroke, stage) = (Graph::of_pass(&ink), Graph::of_pass(&ink.stroke()), self.stage(&whole));
        let mut run =
            |graph: &Graph, (pipeline, own): Printed<_>, layout: &BindGroupLayout, planes: &[&TextureView]| {
                let numbers = Words::default().floats(graph.numbers()).send(gpu, BufferUsages::UNIFORM);
                let planes = gpu.bind(layout, &planes.iter().copied().map(View).collect::<Vec<_>>());
                printed::bind(gpu, &own, graph, numbers.as_entire_buffer_binding())
                    .map(|numbers| self.compute(encoder, &pipeline, [&stage, &planes, &numbers], height))
            };
        run(&fit, self.pipelines.fit(gpu, &fit)?, &layouts.fit, &[pen, line, line_color])?;
        run(&stroke, self.pipelines.stroke(gpu, &stroke)?, &layouts.stroke, &[color, line, line_color, pen])?;
        Ok(pen)
    }

    /// `Frame` of `stage.wgsl`.
    fn frame(&self, rows: Range<u32>) -> Buffer {
        let Scene { camera, smooth, ink, .. } = self.scene;
        let (pattern, hardware) = (if *smooth { Pattern::SMOOTH } else { Pattern::SHARP }, Pattern::SMOOTH);
        let folds_m = [FOLD_PX * camera.pixel_m, ink.map_or(0.0, |ink| ink.jump_m * Ink::LEAST_FOLD)];
        let (near, far) = camera.linear_ends();
        Words::default()
            .floats(pattern.x)
            .floats(pattern.y)
            .floats([camera.width as f32, camera.height as f32])
            .floats([hardware.x[0] - pattern.x[0], hardware.y[0] - pattern.y[0]])
            .floats([near, far, camera.pixel_m, camera.focus_m.unwrap_or(0.0)])
            .whole([rows.start, rows.end])
            .whole(folds_m.map(|fold_m| camera.key_distance(fold_m) << TAG_BITS))
            .whole([u32::from(*smooth), self.room.capacity()])
            .send(self.gpu, BufferUsages::UNIFORM)
    }

    fn stage(&self, frame: &Buffer) -> BindGroup {
        self.gpu.bind(&self.pipelines.layouts.stage, &[frame.as_entire_binding(), View(&self.targets.nearest)])
    }

    fn render<'e>(
        &self,
        encoder: &'e mut CommandEncoder,
        color_attachments: &[Option<wgpu::RenderPassColorAttachment<'_>>],
    ) -> RenderPass<'e> {
        let depth_ops = Some(Operations { load: LoadOp::Clear(1.0), store: StoreOp::Discard });
        let depth = wgpu::RenderPassDepthStencilAttachment { view: &self.targets.depth, depth_ops, stencil_ops: None };
        encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments,
            depth_stencil_attachment: Some(depth),
            ..Default::default()
        })
    }

    fn compute(&self, encoder: &mut CommandEncoder, pipeline: &ComputePipeline, groups: [&BindGroup; 3], rows: u32) {
        let mut pass = encoder.begin_compute_pass(&Default::default());
        pass.set_pipeline(pipeline);
        for (index, group) in (0..).zip(groups) {
            pass.set_bind_group(index, group, &[]);
        }
        pass.dispatch_workgroups(self.scene.camera.width.div_ceil(TILE), rows.div_ceil(TILE), 1);
    }

    fn settle(&self, encoder: &mut CommandEncoder, parts: &[Drawn], frame: &Buffer) {
        let [[r, g], [b, a]] = [EMPTY_KEY, EMPTY_ID].map(|word| [word & 0xffff, word >> 16].map(f64::from));
        let ops = Operations { load: LoadOp::Clear(wgpu::Color { r, g, b, a }), store: StoreOp::Store };
        let view = &self.targets.nearest;
        let nearest = wgpu::RenderPassColorAttachment { view, depth_slice: None, resolve_target: None, ops };
        let mut pass = self.render(encoder, &[Some(nearest)]);
        pass.set_pipeline(&self.pipelines.settle);
        pass.set_bind_group(0, &self.gpu.bind(&self.pipelines.layouts.frame, &[frame.as_entire_binding()]), &[]);
        for part in parts.iter().filter(|part| part.has_opaque) {
            pass.set_bind_group(1, &part.placing, &[]);
            pass.draw(0..part.corners, 0..1);
        }
    }

    /// Paints and composes a strip.
    fn shade(&self, encoder: &mut CommandEncoder, parts: &[Drawn], rows: Range<u32>) {
        let (Targets { heads, firsts, color, pen, .. }, gpu) = (self.targets, self.gpu);
        let (layouts, stage) = (&self.pipelines.layouts, self.stage(&self.frame(rows.clone())));
        let lists = [heads, &self.room.fragments, &self.tally].map(Buffer::as_entire_binding);
        encoder.clear_buffer(&self.tally, 0, Some(4));

        let mut pass = self.render(encoder, &[]);
        pass.set_scissor_rect(0, rows.start, self.scene.camera.width, rows.end - rows.start);
        pass.set_bind_group(0, &stage, &[]);
        pass.set_bind_group(2, &gpu.bind(&layouts.paint, &[&lists[..], &[View(firsts)]].concat()), &[]);
        for part in parts {
            pass.set_pipeline(&part.pipeline);
            pass.set_bind_group(1, &part.placing, &[]);
            pass.set_bind_group(3, &part.shading, &[]);
            pass.draw(0..part.corners, 0..1);
        }
        drop(pass);

        let (planes, lists) =
            (gpu.bind(&layouts.compose, &[firsts, color, pen].map(View)), gpu.bind(&layouts.lists, &lists));
        self.compute(encoder, &self.pipelines.compose, [&stage, &planes, &lists], rows.end - rows.start);
    }
}
