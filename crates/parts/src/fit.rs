//! How one picture lies on another.

use serde::Serialize;
use tronie_layers::Rect;

/// A change of scale and then a shift. Pixel centres are at halves.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Fit {
    /// Pixels after to one pixel before.
    pub scale: f32,
    /// Where the origin goes.
    pub offset: [f32; 2],
}

impl Fit {
    /// No change.
    pub const SAME: Self = Self::scaling(1.0);

    /// A change of scale about the origin.
    pub const fn scaling(scale: f32) -> Self {
        Self { scale, offset: [0.0; 2] }
    }

    /// The fit that lays one box most nearly on another.
    pub(crate) fn between(from: Rect, to: Rect) -> Self {
        let scale = (to.width() + to.height()) as f32 / (from.width() + from.height()) as f32;
        Self { scale, offset: [0, 1].map(|axis| to.center()[axis] - from.center()[axis] * scale) }
    }

    /// Where a point goes.
    #[inline]
    pub fn apply(self, [x, y]: [f32; 2]) -> [f32; 2] {
        [x * self.scale + self.offset[0], y * self.scale + self.offset[1]]
    }

    /// The way back.
    #[must_use]
    pub fn inverse(self) -> Self {
        Self { scale: 1.0 / self.scale, offset: self.offset.map(|offset| -offset / self.scale) }
    }

    /// This, and then another.
    #[must_use]
    pub fn then(self, next: Self) -> Self {
        Self { scale: self.scale * next.scale, offset: next.apply(self.offset) }
    }

    /// The pixels that a box goes to.
    pub fn rect(self, rect: Rect) -> Rect {
        let [left, top] = self.apply([rect.left as f32, rect.top as f32]).map(|edge| edge.floor() as i32);
        let [right, bottom] = self.apply([rect.right as f32, rect.bottom as f32]).map(|edge| edge.ceil() as i32);
        if rect.is_empty() { Rect::default() } else { Rect { left, top, right, bottom } }
    }
}
