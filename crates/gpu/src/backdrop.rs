//! A material run behind a picture.

use tronie_look::{Graph, Program};
use tronie_raster::Picture;
use tronie_report::Result;
use wgpu::BindingResource::TextureView as View;
use wgpu::{BindGroupLayout, BufferUsages, ComputePipeline, ShaderStages, TextureFormat, TextureUsages};

use crate::kit::{FILTERED, storage};
use crate::words::Words;
use crate::{Cache, Gpu, Source, picture, printed};

/// The side of a workgroup, in pixels.
const TILE: u32 = 8;
const FORMAT: TextureFormat = TextureFormat::Rgba8Unorm;

/// By a program and the binding of each of its reads: a pipeline, and its two layouts.
#[derive(Default)]
struct Backdrops(Cache<(Program, Vec<usize>), (ComputePipeline, [BindGroupLayout; 2])>);

/// Leaves a graph with each of its textures once, and gives the binding of each read. Noise reads one texture more
/// times than a shader has bindings.
fn share_bindings(graph: &mut Graph) -> Vec<usize> {
    let (reads, distinct) = (std::mem::take(&mut graph.textures), &mut graph.textures);
    let binding = |map| {
        distinct.iter().position(|known| *known == map).unwrap_or_else(|| {
            distinct.push(map);
            distinct.len() - 1
        })
    };
    reads.into_iter().map(binding).collect()
}

impl Gpu {
    /// Replaces each pixel that is not opaque by a material's colour and alpha, as they are. The material gets the
    /// pixel's own as those of its point, and the pixel's middle as its texture coordinates.
    pub fn paint_behind(&self, front: &Picture, mut graph: Graph) -> Result<Picture> {
        let (&Picture { width, height, .. }, bindings) = (front, share_bindings(&mut graph));
        self.checked(|| {
            let (pipeline, layouts) =
                self.kept(Backdrops::default).0.get((graph.program(), bindings.clone()), || {
                    let (host, shading) = (include_str!("backdrop.wgsl"), printed::sharing(&graph, 1, &bindings));
                    let module = self.module(&format!("const TILE = {TILE};\n{host}{shading}"));
                    let pictures = self.layout(ShaderStages::COMPUTE, &[FILTERED, storage(FORMAT)]);
                    let own = printed::layout(self, &graph, ShaderStages::COMPUTE);
                    Ok((self.compute(&module, "paint", &[&pictures, &own]), [pictures, own]))
                })?;
            let front = self.upload(&[front], FORMAT)?;
            let whole =
                self.target([width, height], FORMAT, 1, TextureUsages::STORAGE_BINDING | TextureUsages::COPY_SRC);
            let numbers = Words::default().floats(graph.numbers()).send(self, BufferUsages::UNIFORM);

            let mut encoder = self.device().create_command_encoder(&Default::default());
            let mut pass = encoder.begin_compute_pass(&Default::default());
            pass.set_pipeline(&pipeline);
            pass.set_bind_group(0, &self.bind(&layouts[0], &[View(&front), View(&whole)]), &[]);
            pass.set_bind_group(1, &printed::bind(self, &layouts[1], &graph, numbers.as_entire_buffer_binding())?, &[]);
            pass.dispatch_workgroups(width.div_ceil(TILE), height.div_ceil(TILE), 1);
            drop(pass);
            Ok(picture(width, height, self.read(encoder, &[Source::Texture(&whole)]).wait()?.swap_remove(0)))
        })
    }
}
