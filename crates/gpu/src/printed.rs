//! Printed shaders, with the numbers and textures that they read.

use tronie_look::{Formula, Graph, Script};
use tronie_raster::lanes::Real;
use tronie_raster::{Lookup, srgb};
use tronie_report::{Refusal, Result};
use wgpu::{BindGroup, BindGroupLayout, BindingResource, BufferBinding, ShaderStages};

use crate::Gpu;
use crate::kit::{FILTERED, SAMPLER, UNIFORM};

struct MipLevel;

impl Formula for MipLevel {
    fn run<R: Real>(&self, input: impl Fn(&'static str) -> R) -> Vec<(&'static str, Vec<R>)> {
        let [along_x, along_y, size] = [["along_x.x", "along_x.y"], ["along_y.x", "along_y.y"], ["size.x", "size.y"]]
            .map(|names| names.map(&input));
        vec![("level", vec![Lookup { at: [size[0].constant(0.0); 2], along_x, along_y }.level(size)])]
    }
}

struct SrgbEncode;

impl Formula for SrgbEncode {
    fn run<R: Real>(&self, input: impl Fn(&'static str) -> R) -> Vec<(&'static str, Vec<R>)> {
        vec![("encoded", vec![srgb::encode(input("linear"))])]
    }
}

/// `fn srgb_encode(linear: f32) -> f32`.
pub fn srgb_encode() -> String {
    Script::of(&SrgbEncode).to_wgsl("srgb_encode", "linear: f32")
}

/// [`Graph::to_wgsl`], with its numbers and textures as the bind group of an index.
pub fn source(graph: &Graph, group: u32) -> String {
    sharing(graph, group, &(0..graph.textures.len()).collect::<Vec<_>>())
}

/// The same for a graph that lists each texture once, with the place in that list for each of its reads.
pub(crate) fn sharing(graph: &Graph, group: u32, bindings: &[usize]) -> String {
    let rows = graph.numbers().len() / 4;
    let mut source = format!("@group({group}) @binding(0) var<uniform> numbers: array<vec4f, {rows}>;\n");
    for index in 0..graph.textures.len() {
        let (map, sampler) = (2 * index + 1, 2 * index + 2);
        source += &format!(
            "@group({group}) @binding({map}) var map{index}: texture_2d<f32>;
@group({group}) @binding({sampler}) var sampler{index}: sampler;
"
        );
    }
    for (read, index) in bindings.iter().enumerate() {
        source += &format!(
            "fn texel{read}(at: vec2f, along_x: vec2f, along_y: vec2f) -> vec4f {{
    let level = mip_level(along_x, along_y, vec2f(textureDimensions(map{index})));
    return textureSampleLevel(map{index}, sampler{index}, at, level);
}}
"
        );
    }
    source += &Script::of(&MipLevel).to_wgsl("mip_level", "along_x: vec2f, along_y: vec2f, size: vec2f");
    source + &graph.shared().to_wgsl()
}

/// The layout of that group.
pub fn layout(gpu: &Gpu, graph: &Graph, stages: ShaderStages) -> BindGroupLayout {
    gpu.layout(stages, &[vec![UNIFORM], [FILTERED, SAMPLER].repeat(graph.textures.len())].concat())
}

/// That group. `numbers` holds [`Graph::numbers`].
pub fn bind(gpu: &Gpu, layout: &BindGroupLayout, graph: &Graph, numbers: BufferBinding<'_>) -> Result<BindGroup> {
    let maps = Refusal::gather(graph.textures.iter().map(|map| gpu.texture(map)))?;
    let mut resources = vec![BindingResource::Buffer(numbers)];
    for map in &maps {
        resources.extend([BindingResource::TextureView(&map.view), BindingResource::Sampler(&map.sampler)]);
    }
    Ok(gpu.bind(layout, &resources))
}
