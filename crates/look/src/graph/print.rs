//! Steps as statements, in each language that a graph is printed in.

use super::{Graph, Id, Step};

const COMPONENTS: [char; 4] = ['x', 'y', 'z', 'w'];

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Language {
    Wgsl,
    /// What GLSL ES 3.00 and Godot's shading language have in common.
    Glsl,
    JavaScript,
    GdScript,
}

impl Step {
    /// It only names something, so it is written where it is used.
    fn is_name(self) -> bool {
        matches!(self, Self::Constant(_) | Self::Uniform(_) | Self::Live(..) | Self::Input(_) | Self::Component(..))
    }
}

impl Graph {
    /// The indented lines that work out some results.
    pub(super) fn statements(&self, language: Language, results: &[Id]) -> Vec<String> {
        let steps = self.steps.iter().copied().enumerate().zip(self.needed_for(results));
        let statement = |(id, step): (usize, Step)| {
            let value = self.expression(language, step);
            match (language, step) {
                (Language::Wgsl, _) => format!("    let v{id} = {value};"),
                (Language::Glsl, Step::Texture(..) | Step::Written(..)) => format!("  vec4 v{id} = {value};"),
                (Language::Glsl, Step::Pixel(_)) => format!("  uvec4 v{id} = {value};"),
                (Language::Glsl, Step::Sample(..)) => format!("  vec3 v{id} = {value};"),
                (Language::Glsl, _) => format!("  float v{id} = {value};"),
                (Language::JavaScript, _) => format!("  const v{id} = {value};"),
                (Language::GdScript, _) => format!("\tvar v{id}: float = {value}"),
            }
        };
        steps.filter(|((_, step), needed)| *needed && !step.is_name()).map(|(step, _)| statement(step)).collect()
    }

    /// The result of a step.
    pub(super) fn operand(&self, language: Language, id: Id) -> String {
        let step = self.steps[id as usize];
        if step.is_name() { self.expression(language, step) } else { format!("v{id}") }
    }

    /// Some results, with commas between them.
    pub(super) fn list(&self, language: Language, ids: &[Id]) -> String {
        ids.iter().map(|id| self.operand(language, *id)).collect::<Vec<_>>().join(", ")
    }

    fn expression(&self, language: Language, step: Step) -> String {
        use Language::{GdScript, Glsl, JavaScript, Wgsl};
        let (one, list) = (|id| self.operand(language, id), |ids: &[Id]| self.list(language, ids));
        let pair = |ids: &[Id]| format!("{}({})", if language == Wgsl { "vec2f" } else { "vec2" }, list(ids));
        match (step, language) {
            (Step::Constant(bits), _) => {
                let (value, suffix) = (f32::from_bits(bits), if language == Wgsl { "f" } else { "" });
                if value.is_sign_negative() { format!("({value:?}{suffix})") } else { format!("{value:?}{suffix}") }
            }
            (Step::Uniform(slot), _) | (Step::Live(.., slot), Wgsl) => {
                format!("numbers[{}].{}", slot / 4, COMPONENTS[slot % 4])
            }
            (Step::Live(name, at, _), _) if name.is_vector() => format!("live_{}.{}", name.name(), COMPONENTS[at]),
            (Step::Live(name, ..), _) => format!("live_{}", name.name()),
            (Step::Input(name), Wgsl) if !self.is_material => name.to_owned(),
            (Step::Input(name), Wgsl | Glsl) => format!("point.{name}"),
            (Step::Input(name), JavaScript | GdScript) => format!("view.{name}"),
            (Step::Operator(sign, [a, b]), _) => format!("{} {sign} {}", one(a), one(b)),
            (Step::Unary("-", id), _) => format!("-{}", one(id)),
            (Step::Unary("exp2", id), JavaScript | GdScript) => format!("2.0 ** {}", one(id)),
            (Step::Unary("log2", id), GdScript) => format!("log({}) / log(2.0)", one(id)),
            (Step::Unary(name, id), JavaScript) => format!("Math.{name}({})", one(id)),
            (Step::Unary(name, id), _) => format!("{name}({})", one(id)),
            (Step::Binary(name, ids), JavaScript) => format!("Math.{name}({})", list(&ids)),
            (Step::Binary(name, ids), _) => format!("{name}({})", list(&ids)),
            (Step::IfLess(ids), _) => {
                let [value, edge, then, otherwise] = ids.map(one);
                match language {
                    Wgsl => format!("select({otherwise}, {then}, {value} < {edge})"),
                    Glsl | JavaScript => format!("{value} < {edge} ? {then} : {otherwise}"),
                    GdScript => format!("{then} if {value} < {edge} else {otherwise}"),
                }
            }
            (Step::Texture(index, ids), _) => {
                format!("texel{index}({})", ids.chunks(2).map(pair).collect::<Vec<_>>().join(", "))
            }
            (Step::Pixel(offset), _) => format!("keys_at({})", pair(&offset)),
            (Step::Sample(sample, pixel), _) => format!("seen_in({}.{})", one(pixel), COMPONENTS[sample]),
            (Step::Written(plane, offset), _) => format!("written{plane:?}({})", pair(&offset)),
            (Step::Component(component, vector), _) => format!("{}.{}", one(vector), COMPONENTS[component]),
        }
    }
}
