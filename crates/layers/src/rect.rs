//! Boxes of whole pixels.

use std::fmt;
use std::ops::Range;

use serde::Serialize;

/// The pixels from `left` and `top` up to, but not including, `right` and `bottom`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[expect(missing_docs, reason = "the fields are explained together")]
pub struct Rect {
    pub left: i32,
    pub top: i32,
    pub right: i32,
    pub bottom: i32,
}

impl Rect {
    /// A box from its corner and size.
    pub fn at(left: i32, top: i32, width: u32, height: u32) -> Self {
        Self { left, top, right: left + width as i32, bottom: top + height as i32 }
    }

    /// Pixels in a row.
    #[inline]
    pub fn width(self) -> u32 {
        (self.right - self.left).max(0) as u32
    }

    /// Rows.
    #[inline]
    pub fn height(self) -> u32 {
        (self.bottom - self.top).max(0) as u32
    }

    /// Pixels in all.
    #[inline]
    pub fn area(self) -> usize {
        self.width() as usize * self.height() as usize
    }

    /// Whether it has no pixels.
    #[inline]
    pub fn is_empty(self) -> bool {
        self.right <= self.left || self.bottom <= self.top
    }

    /// Whether it holds a pixel.
    #[inline]
    pub fn contains(self, x: i32, y: i32) -> bool {
        x >= self.left && x < self.right && y >= self.top && y < self.bottom
    }

    /// The x of each column.
    #[inline]
    pub fn columns(self) -> Range<i32> {
        self.left..self.right
    }

    /// The y of each row.
    #[inline]
    pub fn rows(self) -> Range<i32> {
        self.top..self.bottom
    }

    /// The column and the row of each pixel, row by row.
    #[inline]
    pub fn pixels(self) -> impl Iterator<Item = (i32, i32)> + Clone {
        self.rows().flat_map(move |y| self.columns().map(move |x| (x, y)))
    }

    /// Where a pixel that it holds comes among its pixels, row by row.
    #[inline]
    pub fn index(self, x: i32, y: i32) -> usize {
        (y - self.top) as usize * (self.right - self.left) as usize + (x - self.left) as usize
    }

    /// The middle.
    pub fn center(self) -> [f32; 2] {
        [(self.left + self.right) as f32 / 2.0, (self.top + self.bottom) as f32 / 2.0]
    }

    /// The pixels that both hold.
    #[must_use]
    pub fn meet(self, other: Self) -> Self {
        let both = Self {
            left: self.left.max(other.left),
            top: self.top.max(other.top),
            right: self.right.min(other.right),
            bottom: self.bottom.min(other.bottom),
        };
        if both.is_empty() { Self::default() } else { both }
    }

    /// The smallest box that holds the pixels of both.
    #[must_use]
    #[inline]
    pub fn join(self, other: Self) -> Self {
        match (self.is_empty(), other.is_empty()) {
            (true, _) => other,
            (_, true) => self,
            _ => Self {
                left: self.left.min(other.left),
                top: self.top.min(other.top),
                right: self.right.max(other.right),
                bottom: self.bottom.max(other.bottom),
            },
        }
    }

    /// Wider by `margin` on every side. An empty box stays empty.
    #[must_use]
    pub fn grown(self, margin: i32) -> Self {
        if self.is_empty() {
            return self;
        }
        Self {
            left: self.left - margin,
            top: self.top - margin,
            right: self.right + margin,
            bottom: self.bottom + margin,
        }
    }
}

impl fmt::Display for Rect {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{} at {},{}", self.width(), self.height(), self.left, self.top)
    }
}
