//! A graph printed as a WGSL fragment shader.

use super::Graph;
use super::print::Language;

/// The inputs of [`Point`](crate::Point) and the reads of [`Screen`](crate::Screen). `seen` has a layer for each
/// sample, holding depth, class and piece, and `written` a layer for each [`Plane`](crate::Plane).
const PRELUDE: &str = "\
struct Point {
    @builtin(position) pixel: vec4f,
    @location(0) own: vec4f,
    @location(1) normal: vec4f,
    @location(2) view: vec3f,
    @location(3) uv_marks: vec4f,
    @location(4) uv_steps: vec4f,
    @location(5) rest: vec3f,
    @location(6) color: vec4f,
}
@group(0) @binding(0) var seen: texture_2d_array<f32>;
@group(0) @binding(1) var written: texture_2d_array<f32>;
fn nearby(buffer: texture_2d_array<f32>, layer: i32, pixel: vec2f) -> vec4f {
    return textureLoad(buffer, clamp(vec2i(floor(pixel)), vec2i(0), vec2i(textureDimensions(buffer)) - 1), layer, 0);
}
";

impl Graph {
    /// The source of a module whose entry point is `shade`.
    pub fn to_wgsl(&self) -> String {
        let rows = self.uniforms.len().div_ceil(4).max(1);
        let mut lines = vec![format!("{PRELUDE}@group(1) @binding(0) var<uniform> numbers: array<vec4f, {rows}>;")];
        lines.extend((0..self.textures.len()).flat_map(|index| {
            [
                format!("@group(1) @binding({}) var map{index}: texture_2d<f32>;", 2 * index + 1),
                format!("@group(1) @binding({}) var sampler{index}: sampler;", 2 * index + 2),
            ]
        }));
        lines.push("struct Targets {".into());
        lines.extend((0..self.outputs.len()).map(|index| format!("    @location({index}) target{index}: vec4f,")));
        lines.push("}\n@fragment\nfn shade(point: Point) -> Targets {".into());
        lines.extend(self.statements(Language::Wgsl, &self.outputs.concat()));
        let targets: Vec<_> =
            self.outputs.iter().map(|ids| format!("vec4f({})", self.list(Language::Wgsl, ids))).collect();
        lines.push(format!("    return Targets({});\n}}\n", targets.join(", ")));
        lines.join("\n")
    }
}
