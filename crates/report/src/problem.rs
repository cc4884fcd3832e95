//! What is wrong with an input, and how to mend it.

use std::fmt;

use serde::Serialize;

use crate::Code;

/// One broken rule.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Problem {
    /// The rule.
    pub code: Code,
    /// The file, and the place in it.
    pub object: String,
    /// What is there.
    pub found: String,
    /// What the rule asks for.
    pub required: String,
    /// What to do about it.
    pub fix: String,
}

impl Problem {
    /// A problem with all of its parts.
    pub fn new(
        code: Code,
        object: impl fmt::Display,
        found: impl fmt::Display,
        required: impl fmt::Display,
        fix: impl fmt::Display,
    ) -> Self {
        Self {
            code,
            object: object.to_string(),
            found: found.to_string(),
            required: required.to_string(),
            fix: fix.to_string(),
        }
    }

    /// Names the file or part that holds the object.
    #[must_use]
    pub fn within(mut self, holder: impl fmt::Display) -> Self {
        self.object = held(holder, &self.object);
        self
    }
}

/// An object's name after its holder's.
pub(crate) fn held(holder: impl fmt::Display, object: &str) -> String {
    if object.is_empty() { holder.to_string() } else { format!("{holder}: {object}") }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { code, object, found, required, fix } = self;
        write!(f, "[{code}] {object}\n  found:    {found}\n  required: {required}\n  fix:      {fix}")
    }
}

/// Every problem that stopped a job.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Refusal {
    /// At least one.
    pub problems: Vec<Problem>,
}

/// A value, or the reasons why there is none.
pub type Result<T> = std::result::Result<T, Refusal>;

impl Refusal {
    /// Refuses if there is any problem.
    pub fn unless_empty(problems: Vec<Problem>) -> Result<()> {
        if problems.is_empty() { Ok(()) } else { Err(Self { problems }) }
    }

    /// Every value, or the problems of all that failed.
    pub fn gather<T>(results: impl IntoIterator<Item = Result<T>>) -> Result<Vec<T>> {
        let (mut values, mut problems) = (Vec::new(), Vec::new());
        for result in results {
            match result {
                Ok(value) => values.push(value),
                Err(refusal) => problems.extend(refusal.problems),
            }
        }
        Self::unless_empty(problems).map(|()| values)
    }

    /// Names the file or part that holds every problem's object.
    #[must_use]
    pub fn within(self, holder: impl fmt::Display) -> Self {
        Self { problems: self.problems.into_iter().map(|problem| problem.within(&holder)).collect() }
    }
}

impl From<Problem> for Refusal {
    fn from(problem: Problem) -> Self {
        Self { problems: vec![problem] }
    }
}

impl fmt::Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.problems.iter().map(Problem::to_string).collect::<Vec<_>>().join("\n"))
    }
}

impl std::error::Error for Refusal {}
