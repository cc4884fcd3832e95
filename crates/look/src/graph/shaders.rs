//! A graph printed as functions in GLSL ES 3.00 and in Godot's shading language.
//!
//! An engine has its own way to place vertices and to keep pictures, so it brings what the functions read:
//!
//! | name | what it is |
//! | --- | --- |
//! | `struct Point` | [`Point`](crate::Point), packed as in WGSL |
//! | `live_…` | each [`Live`](crate::Live) |
//! | `vec4 texelN(vec2 at, vec2 along_x, vec2 along_y)` | linear RGBA from each texture |
//! | `uvec4 keys_at(vec2 offset)` | the four samples of a pixel nearby, in a form of its choice |
//! | `vec3 seen_in(uint key)` | the depth, class and piece in one of those |
//! | `vec4 writtenColor(vec2 offset)` and so on | each [`Plane`](crate::Plane) |

use super::Graph;
use super::print::Language::Glsl;

impl Graph {
    /// The uniforms, as `numbers`, and a function `shade` that has an `out vec4` for each target.
    pub fn to_glsl(&self) -> String {
        let targets = (0..self.outputs.len()).map(|index| format!("out vec4 target{index}"));
        let point = self.is_material.then(|| "Point point".to_owned());
        let mut lines = vec![
            format!("uniform vec4 numbers[{}];\n", self.uniforms.len().div_ceil(4).max(1)),
            format!("void shade({}) {{", point.into_iter().chain(targets).collect::<Vec<_>>().join(", ")),
        ];
        lines.extend(self.statements(Glsl, &self.outputs.concat()));
        let outputs = self.outputs.iter().enumerate();
        lines.extend(outputs.map(|(index, ids)| format!("  target{index} = vec4({});", self.list(Glsl, ids))));
        lines.join("\n") + "\n}\n"
    }

    /// The same for a material that was [recorded alone](crate::Shader::record_alone), and `pen_width`, which reads
    /// nothing of a pixel. Godot has no ink passes, so its vertex stage swells a hull by that part of the widest line.
    pub fn to_godot(&self) -> String {
        let width = self.outputs.concat().split_off(self.outputs.len() * 4 - 1);
        let mut lines = vec![self.to_glsl(), "float pen_width() {".to_owned()];
        lines.extend(self.statements(Glsl, &width));
        lines.push(format!("  return {};\n}}\n", self.list(Glsl, &width)));
        lines.join("\n")
    }

    /// The uniforms as whole rows of `numbers`.
    pub fn numbers(&self) -> Vec<f32> {
        let mut numbers = self.uniforms.clone();
        numbers.resize(numbers.len().next_multiple_of(4).max(4), 0.0);
        numbers
    }
}
