//! A pass's two stages as a list of steps.
//!
//! Unlike a figure's [`Graph`](tronie_look::Graph) it has a vertex stage, loops and branches, since the eye's whole
//! pipeline is recorded and not only its materials.

/// What a step reads.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Term {
    /// The bits of the number.
    Literal(u32),
    /// By its slot.
    Number(u32),
    Vertex,
    /// A coordinate of the pixel's centre.
    Pixel(u8),
    /// What the vertices hand on, by its slot.
    Varying(u32),
    /// The result of a step, and a component of one that reads an image.
    Step(u32),
    Channel(u32, u8),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Function {
    Abs,
    Floor,
    Sqrt,
    Log2,
    Exp2,
    Min,
    Max,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Step {
    Operator(char, [Term; 2]),
    Unary(Function, Term),
    Binary(Function, [Term; 2]),
    IfLess([Term; 4]),
    /// The texel of an input at a column and a row.
    Fetch(u32, [Term; 2]),
    /// An input, filtered at u and v in a level.
    Read(u32, [Term; 3]),
    /// A result that later steps may set.
    Variable(Term),
    Set(u32, Term),
    /// The steps up to its `End`, so many times. Its result counts them.
    Repeat(Term),
    /// Those steps, if this is positive.
    When(Term),
    End,
    /// The pixel is left as it is unless this is positive.
    Keep(Term),
}

impl Step {
    fn terms(&self) -> &[Term] {
        match self {
            Self::Operator(_, terms) | Self::Binary(_, terms) | Self::Fetch(_, terms) => terms,
            Self::IfLess(terms) => terms,
            Self::Read(_, terms) => terms,
            Self::Unary(_, term) | Self::Variable(term) | Self::Set(_, term) => std::slice::from_ref(term),
            Self::Repeat(term) | Self::When(term) | Self::Keep(term) => std::slice::from_ref(term),
            Self::End => &[],
        }
    }

    fn has_effect(&self) -> bool {
        matches!(self, Self::Variable(_) | Self::Set(..) | Self::Repeat(_) | Self::When(_) | Self::End | Self::Keep(_))
    }
}

/// The steps for one vertex or one pixel.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Stage {
    pub steps: Vec<Step>,
    /// A pixel's colour. Or a vertex's x and y from -1 to 1, with y down, its depth from 0 to 1, and its varyings.
    pub results: Vec<Term>,
}

impl Stage {
    /// The steps that matter, with their indices.
    pub fn needed(&self) -> impl Iterator<Item = (usize, Step)> {
        let mut needed: Vec<_> = self.steps.iter().map(Step::has_effect).collect();
        let need = |needed: &mut [bool], terms: &[Term]| {
            for term in terms {
                if let Term::Step(index) | Term::Channel(index, _) = term {
                    needed[*index as usize] = true;
                }
            }
        };
        need(&mut needed, &self.results);
        for (index, step) in self.steps.iter().enumerate().rev() {
            if needed[index] {
                need(&mut needed, step.terms());
            }
        }
        self.steps.iter().copied().enumerate().filter(move |(index, _)| needed[*index])
    }
}

/// What a pass runs. Sizes, poses, people and lights are all in its numbers, so equal programs come again in frame
/// after frame, and can be compiled once.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Program {
    pub(super) vertex: Stage,
    pub(super) fragment: Stage,
    /// Of four numbers.
    pub(super) rows: usize,
    /// For each input, whether it is read with a filter.
    pub filtered: Vec<bool>,
}
