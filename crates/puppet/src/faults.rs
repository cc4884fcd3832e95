//! Gathering what is wrong with a puppet's file, so that one run lists it all.

use std::fmt::Display;
use std::ops::RangeInclusive;

use glam::Vec2;
use tronie_report::{Problem, Refusal, Result, nearest};

use crate::code;

/// No canvas is this large, in pixels.
pub(crate) const FARTHEST: RangeInclusive<f32> = -100_000.0..=100_000.0;

#[derive(Default)]
pub(crate) struct Faults(Vec<Problem>);

impl Faults {
    pub fn value(&mut self, key: &str, found: impl Display, required: impl Display, fix: &str) {
        self.0.push(Problem::new(code::CHARACTER_VALUE, key, found, required, fix));
    }

    pub fn name(&mut self, key: &str, found: impl Display, required: impl Display, fix: impl Display) {
        self.0.push(Problem::new(code::RIG_NAME, key, found, required, fix));
    }

    pub fn keep<T>(&mut self, key: &str, result: Result<T>) -> Option<T> {
        result.map_err(|refusal| self.0.extend(refusal.within(key).problems)).ok()
    }

    /// The number, or if it is out of range one that is not, so that reading can go on.
    pub fn number(&mut self, key: &str, value: f32, range: RangeInclusive<f32>) -> f32 {
        if range.contains(&value) {
            return value;
        }
        self.value(key, value, format!("a number from {} to {}", range.start(), range.end()), "change it");
        *range.start()
    }

    pub fn point(&mut self, key: &str, point: [f32; 2]) -> Vec2 {
        point.map(|value| self.number(key, value, FARTHEST)).into()
    }

    /// The index of a name among those of some `things`: the very name, or else one that differs only in letter case.
    pub fn find<'a>(
        &mut self,
        key: &str,
        typed: &str,
        things: &str,
        known: impl Iterator<Item = &'a str> + Clone,
    ) -> Option<usize> {
        let found = position(typed, known.clone());
        if found.is_none() {
            let fix = nearest(typed, known)
                .map_or("`tronie inspect` lists the names".into(), |name| format!("did you mean `{name}`?"));
            self.name(key, format!("`{typed}`"), format!("the name of {things}"), fix);
        }
        found
    }

    pub fn finish(&mut self) -> Result<()> {
        Refusal::unless_empty(std::mem::take(&mut self.0))
    }
}

pub(crate) fn position<'a>(typed: &str, mut known: impl Iterator<Item = &'a str> + Clone) -> Option<usize> {
    let loose = typed.trim().to_lowercase();
    known.clone().position(|name| name == typed).or_else(|| known.position(|name| name.to_lowercase() == loose))
}
