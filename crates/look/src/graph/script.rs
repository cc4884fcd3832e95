//! What is worked out once a frame, printed as a function in a game's own language.

use tronie_raster::lanes::Real;

use super::print::Language;
use super::{Graph, Recorder, Step};

/// Arithmetic on named numbers.
pub trait Formula {
    /// The answers by name, each a number or a direction. `input` gives a number by a name such as `key.x`.
    fn run<R: Real>(&self, input: impl Fn(&'static str) -> R) -> Vec<(&'static str, Vec<R>)>;
}

/// A recorded [`Formula`]. It prints as a function from one object, `view`, to another.
#[derive(Clone, Debug)]
pub struct Script {
    graph: Graph,
    names: Vec<&'static str>,
}

impl Script {
    /// Records a formula.
    pub fn of(formula: &impl Formula) -> Self {
        let recorder = Recorder::default();
        let answers = formula.run(|name| recorder.push(Step::Input(name))).into_iter();
        let (names, outputs) =
            answers.map(|(name, all)| (name, all.iter().map(|each| each.id).collect::<Vec<_>>())).unzip();
        Self { graph: Graph { outputs, ..recorder.graph.take() }.simplified(), names }
    }

    /// An exported function, whose directions are arrays.
    pub fn to_javascript(&self, name: &str) -> String {
        let (body, answers) = self.printed(Language::JavaScript, ["[", "]"]);
        format!("export function {name}(view) {{\n{body}\n  return {{ {answers} }};\n}}\n")
    }

    /// A static function from a `Dictionary` to a `Dictionary`.
    pub fn to_gdscript(&self, name: &str) -> String {
        let (body, answers) = self.printed(Language::GdScript, ["Vector3(", ")"]);
        format!("static func {name}(view: Dictionary) -> Dictionary:\n{body}\n\treturn {{ {answers} }}\n")
    }

    /// A function whose parameters the inputs name. It gives the numbers of all the answers in order: as one `f32`, as
    /// a vector, or as an array if there are more than four.
    pub fn to_wgsl(&self, name: &str, parameters: &str) -> String {
        let results = self.graph.outputs.concat();
        let kind = match results.len() {
            1 => "f32".to_owned(),
            count @ 2..=4 => format!("vec{count}f"),
            count => format!("array<f32, {count}>"),
        };
        let (body, list) = (self.graph.statements(Language::Wgsl, &results), self.graph.list(Language::Wgsl, &results));
        format!("fn {name}({parameters}) -> {kind} {{\n{}\n    return {kind}({list});\n}}\n", body.join("\n"))
    }

    fn printed(&self, language: Language, [open, close]: [&str; 2]) -> (String, String) {
        let answer = |(name, ids): (&&str, &Vec<_>)| match self.graph.list(language, ids) {
            list if ids.len() == 1 => format!("\"{name}\": {list}"),
            list => format!("\"{name}\": {open}{list}{close}"),
        };
        let answers: Vec<_> = self.names.iter().zip(&self.graph.outputs).map(answer).collect();
        (self.graph.statements(language, &self.graph.outputs.concat()).join("\n"), answers.join(", "))
    }
}
