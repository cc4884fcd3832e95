//! The problems that a model can have, and the tallies that find them.

use std::cell::Cell;
use std::collections::HashSet;
use std::fmt::{self, Display};

use tronie_report::{Problem, Refusal, Result};

use crate::code;
use crate::limits::MAX_BYTES;

const EXPORT_AGAIN: &str = "export the model again from the program that made it";

/// An entry of one of the file's lists, such as `nodes[3]`.
#[derive(Clone, Copy)]
pub struct At(pub &'static str, pub usize);

impl Display for At {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}[{}]", self.0, self.1)
    }
}

pub fn malformed(object: impl Display, found: impl Display, required: impl Display) -> Refusal {
    Problem::new(code::MODEL_MALFORMED, object, found, required, EXPORT_AGAIN).into()
}

pub fn not_finite(object: impl Display, found: impl Display) -> Refusal {
    Problem::new(code::MODEL_NOT_FINITE, object, found, "finite numbers", EXPORT_AGAIN).into()
}

pub fn truncated(object: impl Display, found: impl Display, required: impl Display) -> Refusal {
    Problem::new(code::MODEL_TRUNCATED, object, found, required, "download, copy or export the file again").into()
}

pub fn unreadable(object: impl Display, cause: impl Display) -> Refusal {
    Problem::new(code::FILE_UNREADABLE, object, cause, "a file that can be read", "check its name and permissions")
        .into()
}

/// `index` names none of the `len` things called `noun`.
pub fn out_of_range(object: impl Display, noun: &str, index: impl Display, len: usize) -> Refusal {
    let found = format!("{noun} {index}");
    Problem::new(code::MODEL_INDEX, object, found, format!("an index below {len}"), EXPORT_AGAIN).into()
}

pub fn too_large(object: impl Display, found: impl Display, limit: usize, things: &str) -> Refusal {
    let fix = "export a lighter model, or export it again if the file is damaged";
    Problem::new(code::TOO_LARGE, object, found, format!("at most {limit} {things}"), fix).into()
}

/// Refuses a count past its limit.
pub fn at_most(object: impl Display, count: usize, limit: usize, things: &str) -> Result<()> {
    if count <= limit { Ok(()) } else { Err(too_large(object, format!("{count} {things}"), limit, things)) }
}

/// The bytes read and unpacked so far. Small parts can be named many times over, so only a total bounds them.
#[derive(Default)]
pub struct Budget(Cell<usize>);

impl Budget {
    /// Called before `count` things of `size` bytes are allocated.
    pub fn spend(&self, count: usize, size: usize) -> Result<()> {
        let bytes = count.saturating_mul(size);
        if bytes > self.left() {
            return Err(too_large("", "more data than that", MAX_BYTES, "bytes, once unpacked"));
        }
        self.0.set(self.0.get() + bytes);
        Ok(())
    }

    pub fn left(&self) -> usize {
        MAX_BYTES - self.0.get()
    }
}

/// Problems gathered while reading goes on, each listed once however many parts meet it.
#[derive(Default)]
pub struct Faults {
    problems: Vec<Problem>,
    seen: HashSet<String>,
}

impl Faults {
    /// The value, or a stand-in that [`Faults::finish`] keeps from being used.
    pub fn keep<T: Default>(&mut self, result: Result<T>) -> T {
        result.unwrap_or_else(|refusal| {
            self.problems.extend(refusal.problems.into_iter().filter(|problem| self.seen.insert(problem.to_string())));
            T::default()
        })
    }

    pub fn finish<T>(self, value: T) -> Result<T> {
        Refusal::unless_empty(self.problems).map(|()| value)
    }
}

/// Reads every entry of a list, or gives the problems of all that fail.
pub fn each<'a, S, T>(list: &'a [S], mut read: impl FnMut(usize, &'a S) -> Result<T>) -> Result<Vec<T>> {
    let mut faults = Faults::default();
    let values = list.iter().enumerate().filter_map(|(i, entry)| faults.keep(read(i, entry).map(Some))).collect();
    faults.finish(values)
}
