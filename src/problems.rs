//! Gathering the problems of steps that do not depend on each other, so that one run lists them all.

use std::collections::HashSet;

use tronie_report::{Problem, Refusal, Result};

#[derive(Debug, Default)]
pub(crate) struct Problems(Vec<Problem>);

impl Problems {
    /// The value, if there is one. Otherwise its problems are kept.
    pub fn keep<T>(&mut self, result: Result<T>) -> Option<T> {
        result.map_err(|refusal| self.0.extend(refusal.problems)).ok()
    }

    pub fn add(&mut self, problems: impl IntoIterator<Item = Problem>) {
        self.0.extend(problems);
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Each problem once: a file that several characters share is at fault only once.
    pub fn into_vec(mut self) -> Vec<Problem> {
        let mut seen = HashSet::new();
        self.0.retain(|problem| seen.insert(problem.to_string()));
        self.0
    }

    /// Refuses if there is any problem. `value` is what the steps gave, and is missing only if one of them failed.
    pub fn or<T>(self, value: Option<T>) -> Result<T> {
        Refusal::unless_empty(self.into_vec())?;
        Ok(value.expect("a step that gives no value leaves a problem"))
    }
}
