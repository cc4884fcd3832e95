//! Rectangles of pixels.

use serde::Serialize;

/// Its fields are named as atlas files name them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
pub(crate) struct Area {
    pub x: usize,
    pub y: usize,
    pub w: usize,
    pub h: usize,
}

impl Area {
    /// The least area that holds every pixel that counts, or the first pixel if none does: no format has empty frames.
    pub fn around([width, height]: [usize; 2], counts: impl Fn(usize) -> bool) -> Self {
        let (mut left, mut right, mut rows) = (width, 0, None);
        for y in 0..height {
            let Some(first) = (0..width).find(|x| counts(y * width + x)) else { continue };
            left = left.min(first);
            right = (right.max(first)..width).rfind(|x| counts(y * width + x)).unwrap_or(right);
            rows.get_or_insert([y, y])[1] = y;
        }
        let whole = |[top, bottom]: [usize; 2]| Self { x: left, y: top, w: right + 1 - left, h: bottom + 1 - top };
        rows.map_or(Self { x: 0, y: 0, w: 1, h: 1 }, whole)
    }

    /// Its part of each row of a picture `width` wide, as a range of that picture's pixels.
    pub fn rows(self, width: usize) -> impl Iterator<Item = std::ops::Range<usize>> {
        (self.y..self.y + self.h).map(move |y| y * width + self.x..y * width + self.x + self.w)
    }
}
