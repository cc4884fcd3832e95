//! A graph with less to do: constants folded, equal steps shared and unused ones dropped.
//!
//! The values of uniforms play no part, so materials that differ only in their numbers still print alike.

use std::collections::HashMap;

use super::{Graph, Id, Step};

impl Step {
    /// The steps whose results it reads.
    fn operands(&mut self) -> &mut [Id] {
        match self {
            Self::Constant(_) | Self::Uniform(_) | Self::Live(..) | Self::Input(_) => &mut [],
            Self::Unary(_, id) | Self::Sample(_, id) | Self::Component(_, id) => std::slice::from_mut(id),
            Self::Operator(_, ids) | Self::Binary(_, ids) | Self::Pixel(ids) | Self::Written(_, ids) => ids,
            Self::IfLess(ids) => ids,
            Self::Texture(_, ids) => ids,
        }
    }
}

impl Graph {
    /// A graph that gives the same results in fewer steps, and lists only the uniforms and textures that it needs.
    pub fn simplified(&self) -> Self {
        self.shared().pruned()
    }

    /// The number of its operations.
    pub fn step_count(&self) -> usize {
        self.steps.len()
    }

    /// For each step, whether some results depend on it.
    pub(super) fn needed_for(&self, results: &[Id]) -> Vec<bool> {
        let mut needed = vec![false; self.steps.len()];
        results.iter().for_each(|id| needed[*id as usize] = true);
        for (id, mut step) in self.steps.iter().copied().enumerate().rev() {
            if needed[id] {
                step.operands().iter().for_each(|operand| needed[*operand as usize] = true);
            }
        }
        needed
    }

    /// A graph of the same uniforms and textures. `add` puts each step in it, or finds it there, and gives its id.
    fn rewritten(&self, mut add: impl FnMut(&mut Self, usize, Step) -> Id) -> Self {
        let (mut graph, mut ids) = (Self { steps: Vec::new(), ..self.clone() }, Vec::<Id>::new());
        for (id, mut step) in self.steps.iter().copied().enumerate() {
            step.operands().iter_mut().for_each(|operand| *operand = ids[*operand as usize]);
            ids.push(add(&mut graph, id, step));
        }
        graph.outputs.iter_mut().flatten().for_each(|output| *output = ids[*output as usize]);
        graph
    }

    fn append(&mut self, step: Step) -> Id {
        self.steps.push(step);
        self.steps.len() as Id - 1
    }

    /// A graph that gives the same results in fewer steps, from the same slots and bindings.
    pub fn shared(&self) -> Self {
        let mut known = HashMap::new();
        self.rewritten(|graph, _, mut step| {
            if let Some(value) = graph.folded(step).filter(|value| value.is_finite()) {
                step = Step::Constant(value.to_bits());
            } else if let Some(id) = graph.unchanged(step) {
                return id;
            }
            if let Step::Operator('+' | '*', ids) | Step::Binary(_, ids) = &mut step {
                ids.sort_unstable();
            }
            let key = match step {
                Step::Live(name, component, _) => Step::Live(name, component, 0),
                other => other,
            };
            *known.entry(key).or_insert_with(|| graph.append(step))
        })
    }

    fn pruned(&self) -> Self {
        let (needed, mut uniforms, mut textures) = (self.needed_for(&self.outputs.concat()), Vec::new(), Vec::new());
        let graph = self.rewritten(|graph, id, mut step| {
            match &mut step {
                // No step that is kept reads it.
                _ if !needed[id] => return Id::MAX,
                Step::Uniform(slot) | Step::Live(.., slot) => {
                    uniforms.push(self.uniforms[*slot]);
                    *slot = uniforms.len() - 1;
                }
                Step::Texture(binding, _) => {
                    textures.push(self.textures[*binding].clone());
                    *binding = textures.len() - 1;
                }
                _ => {}
            }
            graph.append(step)
        });
        Self { uniforms, textures, ..graph }
    }

    fn constant(&self, id: Id) -> Option<f32> {
        if let Step::Constant(bits) = self.steps[id as usize] { Some(f32::from_bits(bits)) } else { None }
    }

    /// The result of a step, if it is the same everywhere. Shading never makes an infinity, so a product with 0 is 0.
    fn folded(&self, step: Step) -> Option<f32> {
        match step {
            Step::Operator(sign, ids) => match (sign, ids.map(|id| self.constant(id))) {
                ('*', [Some(0.0), _] | [_, Some(0.0)]) | ('/', [Some(0.0), _]) => Some(0.0),
                ('+', [Some(a), Some(b)]) => Some(a + b),
                ('-', [Some(a), Some(b)]) => Some(a - b),
                ('*', [Some(a), Some(b)]) => Some(a * b),
                ('/', [Some(a), Some(b)]) => Some(a / b),
                _ => None,
            },
            Step::Binary("min", [a, b]) => Some(self.constant(a)?.min(self.constant(b)?)),
            Step::Binary("max", [a, b]) => Some(self.constant(a)?.max(self.constant(b)?)),
            Step::Unary("-", id) => Some(-self.constant(id)?),
            Step::Unary("abs", id) => Some(self.constant(id)?.abs()),
            Step::Unary("floor", id) => Some(self.constant(id)?.floor()),
            Step::Unary("sqrt", id) => Some(self.constant(id)?.sqrt()),
            _ => None,
        }
    }

    /// The operand that a step only passes on, if that is all it does.
    fn unchanged(&self, step: Step) -> Option<Id> {
        match step {
            Step::Operator(sign, ids @ [a, b]) => match (sign, ids.map(|id| self.constant(id))) {
                ('+' | '-', [_, Some(0.0)]) | ('*' | '/', [_, Some(1.0)]) => Some(a),
                ('+', [Some(0.0), _]) | ('*', [Some(1.0), _]) => Some(b),
                _ => None,
            },
            Step::IfLess([.., then, otherwise]) if then == otherwise => Some(then),
            Step::IfLess([value, edge, _, otherwise]) if value == edge => Some(otherwise),
            Step::IfLess([value, edge, then, otherwise]) => {
                Some(if self.constant(value)? < self.constant(edge)? { then } else { otherwise })
            }
            _ => None,
        }
    }
}
