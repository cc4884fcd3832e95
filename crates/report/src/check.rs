//! What was measured, and whether it is good enough.

use std::fmt;

use serde::Serialize;

use crate::{Code, Problem};

/// How a check came out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Status {
    /// It was measured, and the rule holds.
    Pass,
    /// It was measured, and the rule is broken.
    Fail,
    /// It could not be measured, which is not a pass.
    Skip,
}

/// One rule, tried on one thing.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Check {
    /// The rule.
    pub code: Code,
    /// How it came out.
    pub status: Status,
    /// The character, and what of it was measured.
    pub object: String,
    /// The figures, or why there are none.
    pub found: String,
    /// What the rule asks for.
    pub required: String,
    /// What to change if it does not pass.
    pub fix: String,
}

impl Check {
    /// A check that passes if the rule `holds`, and otherwise is the problem.
    pub fn judged(holds: bool, Problem { code, object, found, required, fix }: Problem) -> Self {
        Self { code, status: if holds { Status::Pass } else { Status::Fail }, object, found, required, fix }
    }

    /// A check that could not be made, for a reason.
    pub fn skipped(code: Code, why: impl fmt::Display, fix: impl fmt::Display) -> Self {
        Self { status: Status::Skip, ..Self::judged(false, Problem::new(code, "", why, code.rule(), fix)) }
    }

    /// Names the character that holds the object.
    #[must_use]
    pub fn within(self, holder: impl fmt::Display) -> Self {
        Self { object: crate::problem::held(holder, &self.object), ..self }
    }
}

impl fmt::Display for Status {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Pass => "pass",
            Self::Fail => "fail",
            Self::Skip => "skip",
        })
    }
}
