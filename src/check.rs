//! The job of `tronie check`.

use std::path::PathBuf;

use serde::Serialize;
use tronie_report::{Check, Refusal, Result, Status};

use crate::Character;
use crate::limits::{self, miscounted};
use crate::problems::Problems;

/// What `tronie check` prints.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct CheckReport {
    /// Those of each character in turn.
    pub checks: Vec<Check>,
}

impl CheckReport {
    /// How many checks came out so.
    pub fn count(&self, status: Status) -> usize {
        self.checks.iter().filter(|check| check.status == status).count()
    }

    /// No check failed.
    pub fn ok(&self) -> bool {
        self.count(Status::Fail) == 0
    }
}

/// Checks character files, models or stock names, holding one in memory at a time. A model may read from
/// `allowed_folders` as well as its own.
///
/// # Errors
/// Every problem with the characters' files. A check that fails is not an error.
pub fn check(characters: &[PathBuf], allowed_folders: &[PathBuf]) -> Result<CheckReport> {
    check_from(characters, &|name| Character::open_allowing(name, allowed_folders))
}

/// The same, of characters that `open` may have loaded already.
pub(crate) fn check_from(characters: &[PathBuf], open: crate::character::Opener) -> Result<CheckReport> {
    Refusal::unless_empty(
        miscounted("characters", characters.len(), limits::CHECKED_CHARACTERS).into_iter().collect(),
    )?;
    let mut problems = Problems::default();
    let checked = characters.iter().map(|name| open(name)?.check());
    let checks = checked.filter_map(|result| problems.keep(result)).flatten().collect();
    problems.or(Some(CheckReport { checks }))
}
