//! A program as WGSL, as GLSL ES 3.00 and in Godot's shading language.

use serde::Serialize;

use super::Output;
use super::program::{Program, Stage, Step, Term};

const COMPONENTS: [char; 4] = ['x', 'y', 'z', 'w'];

#[derive(Clone, Copy, PartialEq, Eq)]
enum Language {
    Wgsl,
    Glsl,
    Godot,
}
use Language::{Godot, Wgsl};

/// A program in GLSL ES 3.00.
#[derive(Clone, Debug, Serialize)]
pub struct Glsl {
    /// The whole vertex shader.
    pub vertex: String,
    /// The whole fragment shader.
    pub fragment: String,
}

impl Language {
    fn term(self, term: Term) -> String {
        let component = |name: &str, slot: u32| format!("{name}.{}", COMPONENTS[slot as usize % 4]);
        match (term, self) {
            (Term::Literal(bits), _) => {
                let (value, suffix) = (f32::from_bits(bits), if self == Wgsl { "f" } else { "" });
                if value.is_sign_negative() { format!("({value:?}{suffix})") } else { format!("{value:?}{suffix}") }
            }
            (Term::Number(slot), _) => component(&format!("numbers[{}]", slot / 4), slot),
            (Term::Vertex, Wgsl) => "f32(index)".into(),
            (Term::Vertex, Self::Glsl) => "float(gl_VertexID)".into(),
            (Term::Vertex, Godot) => "float(VERTEX_ID)".into(),
            (Term::Pixel(axis), Wgsl) => component("handed.pixel", axis.into()),
            (Term::Pixel(axis), Self::Glsl) => component("gl_FragCoord", axis.into()),
            (Term::Pixel(axis), Godot) => component("FRAGCOORD", axis.into()),
            (Term::Varying(slot), Wgsl) => component(&format!("handed.group{}", slot / 4), slot),
            (Term::Varying(slot), _) => component(&format!("group{}", slot / 4), slot),
            (Term::Step(index), _) => format!("v{index}"),
            (Term::Channel(index, channel), _) => component(&format!("v{index}"), channel.into()),
        }
    }

    fn list(self, terms: &[Term]) -> String {
        terms.iter().map(|term| self.term(*term)).collect::<Vec<_>>().join(", ")
    }

    /// Up to four terms as a vector.
    fn vector(self, terms: &[Term]) -> String {
        let four: [_; 4] = std::array::from_fn(|index| terms.get(index).copied().unwrap_or(Term::Literal(0)));
        format!("{}({})", if self == Wgsl { "vec4f" } else { "vec4" }, self.list(&four))
    }

    fn statement(self, index: usize, step: Step) -> String {
        let (one, list) = (|term| self.term(term), |terms: &[Term]| self.list(terms));
        let [number, texel, variable] = if self == Wgsl { ["let", "let", "var"] } else { ["float", "vec4", "float"] };
        let (kind, value) = match (step, self) {
            (Step::Operator(sign, [a, b]), _) => (number, format!("{} {sign} {}", one(a), one(b))),
            (Step::Unary(function, term), _) => {
                (number, format!("{}({})", format!("{function:?}").to_lowercase(), one(term)))
            }
            (Step::Binary(function, terms), _) => {
                (number, format!("{}({})", format!("{function:?}").to_lowercase(), list(&terms)))
            }
            (Step::IfLess(terms), _) => match (terms.map(one), self) {
                ([value, edge, then, otherwise], Wgsl) => {
                    (number, format!("select({otherwise}, {then}, {value} < {edge})"))
                }
                ([value, edge, then, otherwise], _) => (number, format!("{value} < {edge} ? {then} : {otherwise}")),
            },
            (Step::Fetch(input, at), Wgsl) => {
                (texel, format!("textureLoad(image{input}, vec2i(vec2f({})), 0)", list(&at)))
            }
            (Step::Fetch(input, at), _) => (texel, format!("texelFetch(image{input}, ivec2(vec2({})), 0)", list(&at))),
            (Step::Read(input, [u, v, level]), Wgsl) => (
                texel,
                format!("textureSampleLevel(image{input}, sampler{input}, vec2f({}), {})", list(&[u, v]), one(level)),
            ),
            (Step::Read(input, [u, v, level]), _) => {
                (texel, format!("textureLod(image{input}, vec2({}), {})", list(&[u, v]), one(level)))
            }
            (Step::Variable(first), _) => (variable, one(first)),
            (Step::Set(variable, value), _) => return format!("v{variable} = {};", one(value)),
            (Step::Repeat(count), _) => {
                return format!("for ({variable} v{index} = 0.0; v{index} < {}; v{index} += 1.0) {{", one(count));
            }
            (Step::When(value), _) => return format!("if ({} > 0.0) {{", one(value)),
            (Step::End, _) => return "}".into(),
            (Step::Keep(value), _) => return format!("if ({} <= 0.0) {{ discard; }}", one(value)),
        };
        format!("{kind} v{index} = {value};")
    }

    fn body(self, stage: &Stage) -> String {
        stage.needed().map(|(index, step)| format!("  {}\n", self.statement(index, step))).collect()
    }
}

impl Program {
    /// A vertex's x, y and depth.
    fn place(&self, language: Language) -> [String; 3] {
        [0, 1, 2].map(|axis| language.term(self.vertex.results[axis]))
    }

    /// A line for each group of four varyings, from its index and its value.
    fn varyings(&self, language: Language, line: impl Fn(usize, String) -> String) -> String {
        self.vertex.results[3..]
            .chunks(4)
            .enumerate()
            .map(|(index, terms)| line(index, language.vector(terms)))
            .collect()
    }

    /// A module whose entry points are `place` and `shade`. Its one bind group has `numbers`, and then each input's
    /// texture, followed by its sampler if it is filtered.
    pub fn to_wgsl(&self) -> String {
        let mut bound = vec![format!("var<uniform> numbers: array<vec4f, {}>", self.rows)];
        for (index, filtered) in self.filtered.iter().enumerate() {
            bound.push(format!("var image{index}: texture_2d<f32>"));
            bound.extend(filtered.then(|| format!("var sampler{index}: sampler")));
        }
        let bound = bound.iter().enumerate().map(|(index, line)| format!("@group(0) @binding({index}) {line};\n"));
        let [x, y, depth] = self.place(Wgsl);
        [
            bound.collect(),
            "struct Handed {\n  @builtin(position) pixel: vec4f,\n".into(),
            self.varyings(Wgsl, |index, _| format!("  @location({index}) group{index}: vec4f,\n")),
            "}\n@vertex\nfn place(@builtin(vertex_index) index: u32) -> Handed {\n".into(),
            Wgsl.body(&self.vertex),
            format!("  return Handed(vec4f({x}, -{y}, {depth}, 1.0)"),
            self.varyings(Wgsl, |_, value| format!(", {value}")),
            ");\n}\n@fragment\nfn shade(handed: Handed) -> @location(0) vec4f {\n".into(),
            Wgsl.body(&self.fragment),
            format!("  return {};\n}}\n", Wgsl.vector(&self.fragment.results)),
        ]
        .concat()
    }

    /// Its uniforms are `numbers`, and `image0` and so on. A target's first row is its top, so it is upside down on a canvas.
    pub fn to_glsl(&self) -> Glsl {
        let (language, [x, y, depth]) = (Language::Glsl, self.place(Language::Glsl));
        let images = (0..self.filtered.len()).map(|index| format!("uniform highp sampler2D image{index};\n"));
        let head = format!(
            "#version 300 es\nprecision highp float;\nprecision highp int;\nuniform vec4 numbers[{}];\n",
            self.rows
        ) + &images.collect::<String>();
        let vertex = [
            head.clone(),
            self.varyings(language, |index, _| format!("out vec4 group{index};\n")),
            "void main() {\n".into(),
            language.body(&self.vertex),
            self.varyings(language, |index, value| format!("  group{index} = {value};\n")),
            format!("  gl_Position = vec4({x}, {y}, {depth} * 2.0 - 1.0, 1.0);\n}}\n"),
        ];
        let fragment = [
            head,
            self.varyings(language, |index, _| format!("in vec4 group{index};\n")),
            "out vec4 color;\nvoid main() {\n".into(),
            language.body(&self.fragment),
            format!("  color = {};\n}}\n", language.vector(&self.fragment.results)),
        ];
        Glsl { vertex: vertex.concat(), fragment: fragment.concat() }
    }

    /// A shader for a mesh of the pass's number of vertices, alone in a viewport. Only a spatial shader can test depth,
    /// and that has no alpha to write. `repeats` says whether each input does.
    pub fn to_godot(&self, output: &Output, repeats: &[bool]) -> String {
        let ([x, y, depth], color) = (self.place(Godot), Godot.vector(&self.fragment.results));
        let blend = if output.blend { "blend_premul_alpha" } else { "blend_disabled" };
        let [kind, place, color] = match output.depth {
            true => [
                "spatial;\nrender_mode unshaded, cull_disabled".into(),
                format!("POSITION = vec4({x}, {y}, 1.0 - {depth}, 1.0)"),
                format!("ALBEDO = {color}.rgb"),
            ],
            false => [
                format!("canvas_item;\nrender_mode unshaded, skip_vertex_transform, {blend}"),
                format!("VERTEX = (inverse(SCREEN_MATRIX * CANVAS_MATRIX) * vec4({x}, {y}, 0.0, 1.0)).xy"),
                format!("COLOR = {color}"),
            ],
        };
        let images = self.filtered.iter().zip(repeats).enumerate().map(|(index, (filtered, repeats))| {
            let filter = if *filtered { "filter_linear_mipmap" } else { "filter_nearest" };
            format!(
                "uniform sampler2D image{index} : {filter}, repeat_{};\n",
                if *repeats { "enable" } else { "disable" }
            )
        });
        [
            format!("shader_type {kind};\nuniform vec4 numbers[{}];\n", self.rows),
            images.collect(),
            self.varyings(Godot, |index, _| format!("varying vec4 group{index};\n")),
            "void vertex() {\n".into(),
            Godot.body(&self.vertex),
            self.varyings(Godot, |index, value| format!("  group{index} = {value};\n")),
            format!("  {place};\n}}\nvoid fragment() {{\n"),
            Godot.body(&self.fragment),
            format!("  {color};\n}}\n"),
        ]
        .concat()
    }
}
