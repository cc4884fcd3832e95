//! One number through its keys.

use crate::clip::keyed::hermite;

/// A cubic that never overshoots a key (Fritsch and Carlson, 1980), so two equal keys hold a foot exactly still.
#[derive(Clone, Debug, Default)]
pub struct Curve {
    /// Time, value and slope.
    keys: Vec<[f32; 3]>,
}

impl Curve {
    /// From times and values, in rising order of time. It starts and ends at rest.
    pub fn new(keys: &[(f32, f32)]) -> Self {
        let slope = |at: usize| {
            let &[(t0, v0), (t1, v1), (t2, v2)] = keys.get(at.checked_sub(1)?..at + 2)? else { return None };
            let (before, after) = ((v1 - v0) / (t1 - t0), (v2 - v1) / (t2 - t1));
            let most = 3.0 * before.abs().min(after.abs());
            (before * after > 0.0).then(|| ((v2 - v0) / (t2 - t0)).clamp(-most, most))
        };
        Self { keys: keys.iter().enumerate().map(|(at, key)| [key.0, key.1, slope(at).unwrap_or(0.0)]).collect() }
    }

    pub fn at(&self, time_s: f32) -> f32 {
        let next = self.keys.partition_point(|key| key[0] <= time_s);
        match (self.keys[..next].last(), self.keys.get(next)) {
            (Some(&[t0, v0, s0]), Some(&[t1, v1, s1])) => {
                let [_, b, c, d] = hermite((time_s - t0) / (t1 - t0));
                v0 + (v1 - v0) * c + (s0 * b + s1 * d) * (t1 - t0)
            }
            (Some(only), None) | (None, Some(only)) => only[1],
            (None, None) => 0.0,
        }
    }
}
