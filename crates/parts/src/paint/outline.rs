//! A smooth outline for a part: its layer's own, moved by as much as the cut moved it thereabouts.
//!
//! A cut follows every strand of the painting where two parts are of one colour. That is unseen at rest, but it is a
//! ragged rim once they move apart.

use crate::grid::{Grid, STEP};

/// The weights of a blur, from its middle outward.
const BELL: [f32; 4] = [1.0, 0.8, 0.41, 0.14];

/// How far inside a shape each pixel is, in pixels. It is negative outside.
pub(super) struct Depths<'a> {
    pub inward: &'a Grid<u16>,
    pub outward: &'a Grid<u16>,
}

impl Depths<'_> {
    #[inline]
    pub fn at(&self, x: i32, y: i32) -> f32 {
        let rect = self.inward.rect;
        let at = (x.clamp(rect.left, rect.right - 1), y.clamp(rect.top, rect.bottom - 1));
        let depth = (f32::from(self.inward[at]) - f32::from(self.outward[at])) / f32::from(STEP);
        depth - depth.signum() / 2.0
    }
}

/// The mean of a value over a disc of `reach` strides.
#[inline]
pub(super) fn blurred(x: i32, y: i32, reach: i32, stride: i32, value: impl Fn(i32, i32) -> f32) -> f32 {
    let (mut sum, mut total) = (0.0, 0.0);
    for dy in -reach..=reach {
        for dx in (-reach..=reach).filter(|dx| dx * dx + dy * dy <= reach * reach + 1) {
            let weight = BELL[dx.unsigned_abs() as usize] * BELL[dy.unsigned_abs() as usize];
            (sum, total) = (sum + weight * value(x + dx * stride, y + dy * stride), total + weight);
        }
    }
    sum / total
}

/// How far inside the smooth outline a pixel is. The cut's moves are averaged over three times `stride`.
pub(super) fn depth(layer: &Depths, cut: &Depths, (x, y): (i32, i32), stride: i32) -> f32 {
    blurred(x, y, 2, 1, |x, y| layer.at(x, y)) + blurred(x, y, 3, stride, |x, y| cut.at(x, y) - layer.at(x, y))
}
