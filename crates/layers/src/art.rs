//! Pixels that have a place on a canvas.

use resvg::tiny_skia::{self, FillRule, Path, PathBuilder, Transform};
use tronie_raster::Picture;

use crate::{Blend, Rect};

/// A picture and where its top left corner lies. It is clear everywhere else.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Art {
    /// The x of its first column.
    pub left: i32,
    /// The y of its first row.
    pub top: i32,
    /// Straight-alpha sRGB.
    pub picture: Picture,
}

impl Default for Art {
    fn default() -> Self {
        Self::clear(Rect::default())
    }
}

impl From<Picture> for Art {
    fn from(picture: Picture) -> Self {
        Self { left: 0, top: 0, picture }
    }
}

impl Art {
    /// Clear pixels that fill a box.
    pub fn clear(rect: Rect) -> Self {
        Self::filled(rect, [0; 4])
    }

    /// Pixels of one colour that fill a box.
    pub fn filled(rect: Rect, color: [u8; 4]) -> Self {
        Self { left: rect.left, top: rect.top, picture: Picture::filled(rect.width(), rect.height(), color) }
    }

    /// The box of its picture.
    #[inline]
    pub fn rect(&self) -> Rect {
        Rect::at(self.left, self.top, self.picture.width, self.picture.height)
    }

    /// The pixel at a place on the canvas.
    #[inline]
    pub fn at(&self, x: i32, y: i32) -> [u8; 4] {
        let rect = self.rect();
        if rect.contains(x, y) { self.picture.pixels[rect.index(x, y)] } else { [0; 4] }
    }

    /// The pixel at a place inside its box.
    #[inline]
    pub fn at_mut(&mut self, x: i32, y: i32) -> &mut [u8; 4] {
        let index = self.rect().index(x, y);
        &mut self.picture.pixels[index]
    }

    /// Row `y` of a box that lies inside its own.
    #[inline]
    pub fn row(&self, within: Rect, y: i32) -> &[[u8; 4]] {
        &self.picture.pixels[self.rect().index(within.left, y)..][..within.width() as usize]
    }

    /// [`Self::row`], to change.
    #[inline]
    pub fn row_mut(&mut self, within: Rect, y: i32) -> &mut [[u8; 4]] {
        let start = self.rect().index(within.left, y);
        &mut self.picture.pixels[start..][..within.width() as usize]
    }

    /// How many pixels have more than this alpha.
    pub fn count_over(&self, alpha: u8) -> usize {
        self.picture.pixels.iter().filter(|pixel| pixel[3] > alpha).count()
    }

    /// The box of the pixels that have more than this alpha.
    pub fn bounds_over(&self, alpha: u8) -> Rect {
        let rect = self.rect();
        rect.rows().fold(Rect::default(), |bounds, y| {
            let row = self.row(rect, y);
            let Some(first) = row.iter().position(|pixel| pixel[3] > alpha) else { return bounds };
            let last = row.iter().rposition(|pixel| pixel[3] > alpha).unwrap_or(first);
            bounds.join(Rect::at(rect.left + first as i32, y, (last + 1 - first) as u32, 1))
        })
    }

    /// The same art in another box, cut or padded to fit.
    #[must_use]
    pub fn within(&self, rect: Rect) -> Self {
        let (mut framed, both) = (Self::clear(rect), rect.meet(self.rect()));
        for y in both.rows() {
            framed.row_mut(both, y).copy_from_slice(self.row(both, y));
        }
        framed
    }

    /// Without its clear margins.
    #[must_use]
    pub fn trimmed(self) -> Self {
        let bounds = self.bounds_over(0);
        if bounds == self.rect() { self } else { self.within(bounds) }
    }

    /// Multiplies each alpha by `kept(x, y)` out of 255.
    pub fn fade(&mut self, kept: impl Fn(i32, i32) -> u8) {
        let rect = self.rect();
        for y in rect.rows() {
            for (x, pixel) in rect.columns().zip(self.row_mut(rect, y)).filter(|(_, pixel)| pixel[3] > 0) {
                pixel[3] = ((u32::from(pixel[3]) * u32::from(kept(x, y)) + 127) / 255) as u8;
            }
        }
    }

    /// Lays other art over this, within this one's box.
    pub fn lay(&mut self, top: &Self, blend: Blend, opacity: f32) {
        self.combine(top, |under, over| blend.over(under, over, opacity));
    }

    /// Lays other art over this and keeps this one's alpha, as a clipped layer does.
    pub fn tint(&mut self, top: &Self, blend: Blend, opacity: f32) {
        self.combine(top, |[r, g, b, alpha], over| {
            let [r, g, b, _] = blend.over([r, g, b, 255], over, opacity);
            [r, g, b, alpha]
        });
    }

    fn combine(&mut self, top: &Self, mix: impl Fn([u8; 4], [u8; 4]) -> [u8; 4]) {
        let both = self.rect().meet(top.rect());
        for y in both.rows() {
            for (under, &over) in self.row_mut(both, y).iter_mut().zip(top.row(both, y)) {
                if over[3] > 0 {
                    *under = mix(*under, over);
                }
            }
        }
    }
}

/// How much of something shows at each place, out of 255.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Mask {
    /// Where the values lie.
    pub rect: Rect,
    /// Row by row.
    pub values: Vec<u8>,
    /// The value everywhere else.
    pub outside: u8,
}

impl Mask {
    /// The value at a place on the canvas.
    #[inline]
    pub fn at(&self, x: i32, y: i32) -> u8 {
        if self.rect.contains(x, y) { self.values[self.rect.index(x, y)] } else { self.outside }
    }

    /// The inside of a polygon, as far as it lies in a box.
    pub fn polygon(corners: &[[f32; 2]], rect: Rect) -> Self {
        let mut path = PathBuilder::new();
        for &[x, y] in corners {
            if path.is_empty() { path.move_to(x, y) } else { path.line_to(x, y) }
        }
        path.close();
        Self::path(path.finish(), FillRule::EvenOdd, rect)
    }

    pub(crate) fn path(path: Option<Path>, rule: FillRule, rect: Rect) -> Self {
        let values = tiny_skia::Mask::new(rect.width(), rect.height()).map_or_else(Vec::new, |mut mask| {
            if let Some(path) = path {
                mask.fill_path(&path, rule, true, Transform::from_translate(-rect.left as f32, -rect.top as f32));
            }
            mask.data().to_vec()
        });
        Self { rect, values, outside: 0 }
    }
}
