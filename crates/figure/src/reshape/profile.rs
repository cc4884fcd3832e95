//! Values that change along a body or a limb.

use std::ops::{Add, Mul, Sub};

use crate::head::ease;

/// Values at rising places. There are at least two.
pub(super) struct Profile<T>(pub Vec<(f32, T)>);

impl<T: Copy + Add<Output = T> + Sub<Output = T> + Mul<f32, Output = T>> Profile<T> {
    fn between(&self, place: f32, share: impl Fn(f32, f32) -> f32) -> T {
        let after = self.0.partition_point(|knot| knot.0 < place).clamp(1, self.0.len() - 1);
        let ((from, low), (to, high)) = (self.0[after - 1], self.0[after]);
        low + (high - low) * share(from, to)
    }

    /// Level at each knot, and past the ends.
    pub fn eased(&self, place: f32) -> T {
        self.between(place, |from, to| ease(place, from, to))
    }

    /// Straight between knots, and onward past the ends.
    pub fn straight(&self, place: f32) -> T {
        self.between(place, |from, to| (place - from) / (to - from))
    }
}

impl Profile<f32> {
    /// The map that keeps `start` in place and stretches each span after it, given as its end and its factor.
    pub fn stretching(start: f32, spans: &[(f32, f32)]) -> Self {
        let knots = spans.iter().scan((start, start), |knot, &(end, factor)| {
            *knot = (end, knot.1 + (end - knot.0) * factor);
            Some(*knot)
        });
        Self(std::iter::once((start, start)).chain(knots).collect())
    }
}
