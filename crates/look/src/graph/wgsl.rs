//! A graph printed as a function in WGSL. As in GLSL, the host brings what the function reads:
//!
//! | name | what it is |
//! | --- | --- |
//! | `numbers: array<vec4f, N>` | [`Graph::numbers`] |
//! | `fn texelN(at: vec2f, along_x: vec2f, along_y: vec2f) -> vec4f` | linear RGBA from each texture |
//! | `fn keys_at(offset: vec2f) -> vec4u` | the four samples of a pixel nearby, in a form of its choice |
//! | `fn seen_in(key: u32) -> vec3f` | the depth, class and piece in one of those |
//! | `fn writtenColor(offset: vec2f) -> vec4f` and so on | each [`Plane`](crate::Plane) |

use super::Graph;
use super::print::Language::Wgsl;

/// [`Point`](crate::Point). `own.w` is the size of a pixel, and `normal.w` the normal's step.
const POINT: &str = "\
struct Point { own: vec4f, normal: vec4f, view: vec3f, uv_marks: vec4f, uv_steps: vec4f, rest: vec3f, color: vec4f }";

impl Graph {
    /// `fn shade(point: Point) -> Targets` and those two types. A pass has no `point`.
    pub fn to_wgsl(&self) -> String {
        let fields: Vec<_> = (0..self.outputs.len()).map(|index| format!("target{index}: vec4f")).collect();
        let mut lines = vec![POINT.to_owned(), format!("struct Targets {{ {} }}", fields.join(", "))];
        lines.push(format!("fn shade({}) -> Targets {{", if self.is_material { "point: Point" } else { "" }));
        lines.extend(self.statements(Wgsl, &self.outputs.concat()));
        let targets: Vec<_> = self.outputs.iter().map(|ids| format!("vec4f({})", self.list(Wgsl, ids))).collect();
        lines.push(format!("    return Targets({});\n}}\n", targets.join(", ")));
        lines.join("\n")
    }
}
