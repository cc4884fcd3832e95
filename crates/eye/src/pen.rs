//! Lines, shapes and words over a picture.

use ab_glyph::{Font, FontRef, OutlineCurve};
use glam::Vec2;
use resvg::tiny_skia::{FillRule, LineJoin, Paint, Path, PathBuilder, Pixmap, Stroke, Transform};
use tronie_raster::Picture;

/// A clear sheet to draw on. Colours are sRGB with straight alpha.
pub struct Pen {
    sheet: Pixmap,
    font: FontRef<'static>,
}

fn paint([red, green, blue, alpha]: [u8; 4]) -> Paint<'static> {
    let mut paint = Paint::default();
    paint.set_color_rgba8(red, green, blue, alpha);
    paint
}

fn path(points: impl IntoIterator<Item = Vec2>) -> Option<Path> {
    let mut path = PathBuilder::new();
    for point in points {
        if path.is_empty() { path.move_to(point.x, point.y) } else { path.line_to(point.x, point.y) }
    }
    path.finish()
}

/// The points of a circle, with the first again at the end.
pub fn circle(middle: Vec2, radius: f32) -> impl Iterator<Item = Vec2> + Clone {
    (0..=64).map(move |step| middle + Vec2::from_angle(step as f32 / 64.0 * std::f32::consts::TAU) * radius)
}

/// The corners of a box, with the first again at the end.
pub fn rectangle(middle: Vec2, half: Vec2) -> [Vec2; 5] {
    [[-1.0, -1.0], [1.0, -1.0], [1.0, 1.0], [-1.0, 1.0], [-1.0, -1.0]].map(|corner| middle + half * Vec2::from(corner))
}

impl Pen {
    pub fn over(picture: &Picture) -> Self {
        let sheet = Pixmap::new(picture.width, picture.height).expect("a picture has pixels");
        Self { sheet, font: FontRef::try_from_slice(notosans::REGULAR_TTF).expect("the font is whole") }
    }

    pub fn line(&mut self, points: impl IntoIterator<Item = Vec2>, width: f32, color: [u8; 4]) {
        let stroke = Stroke { width, line_join: LineJoin::Round, ..Stroke::default() };
        path(points).inspect(|path| self.sheet.stroke_path(path, &paint(color), &stroke, Transform::identity(), None));
    }

    pub fn fill(&mut self, points: impl IntoIterator<Item = Vec2>, color: [u8; 4]) {
        path(points)
            .inspect(|path| self.sheet.fill_path(path, &paint(color), FillRule::Winding, Transform::identity(), None));
    }

    /// Writes from the left end of a baseline, with a dark edge so that it reads on anything.
    pub fn write(&mut self, text: &str, start: Vec2, size: f32, color: [u8; 4]) {
        let (mut path, mut advance) = (PathBuilder::new(), 0.0);
        for glyph in text.chars().map(|letter| self.font.glyph_id(letter)) {
            let mut last = None;
            for curve in self.font.outline(glyph).into_iter().flat_map(|outline| outline.curves) {
                let [from, first, second, to] = match curve {
                    OutlineCurve::Line(from, to) => [from, from, to, to],
                    OutlineCurve::Quad(from, by, to) => {
                        let toward = |end: ab_glyph::Point| {
                            ab_glyph::point((end.x + 2.0 * by.x) / 3.0, (end.y + 2.0 * by.y) / 3.0)
                        };
                        [from, toward(from), toward(to), to]
                    }
                    OutlineCurve::Cubic(from, first, second, to) => [from, first, second, to],
                };
                if last.replace(to) != Some(from) {
                    path.move_to(from.x + advance, from.y);
                }
                path.cubic_to(first.x + advance, first.y, second.x + advance, second.y, to.x + advance, to.y);
            }
            advance += self.font.h_advance_unscaled(glyph);
        }
        let em = self.font.units_per_em().expect("the font has an em");
        let (Some(path), place) =
            (path.finish(), Transform::from_row(size / em, 0.0, 0.0, -size / em, start.x, start.y))
        else {
            return;
        };
        let edge = Stroke { width: em * 0.16, line_join: LineJoin::Round, ..Stroke::default() };
        self.sheet.stroke_path(&path, &paint([0, 0, 0, 150]), &edge, place, None);
        self.sheet.fill_path(&path, &paint(color), FillRule::Winding, place, None);
    }

    /// Lays the sheet on a picture, at the pixels of those indices that `shows`.
    pub fn lay(self, picture: &mut Picture, shows: impl Fn(usize) -> bool) {
        for (index, (pixel, ink)) in picture.pixels.iter_mut().zip(self.sheet.data().as_chunks::<4>().0).enumerate() {
            if ink[3] != 0 && shows(index) {
                let below = f32::from(pixel[3]) / 255.0 * (1.0 - f32::from(ink[3]) / 255.0);
                let alpha = below + f32::from(ink[3]) / 255.0;
                let [red, green, blue] = [0, 1, 2].map(|channel| {
                    ((f32::from(pixel[channel]) * below + f32::from(ink[channel])) / alpha).round() as u8
                });
                *pixel = [red, green, blue, (alpha * 255.0).round() as u8];
            }
        }
    }

    /// Millimetre rulers along the bottom and the left, with 0 level with `origin`.
    pub fn rulers(&mut self, origin: Vec2, pixels_per_mm: f32, color: [u8; 4]) {
        let size = Vec2::new(self.sheet.width() as f32, self.sheet.height() as f32);
        let unit = (size.min_element() / 75.0).max(5.0);
        let labelled = [5, 10, 20, 50].into_iter().find(|mm| *mm as f32 * pixels_per_mm > 5.0 * unit).unwrap_or(100);
        let reach = ((size + origin.abs()).max_element() / pixels_per_mm).min(1000.0) as i32;
        for mm in (-reach..=reach).filter(|mm| pixels_per_mm >= 3.0 || mm % 5 == 0) {
            let (at, length) = (
                (origin + Vec2::new(1.0, -1.0) * mm as f32 * pixels_per_mm).floor() + 0.5,
                if mm % 5 == 0 { 1.6 * unit } else { 0.8 * unit },
            );
            self.line([Vec2::new(at.x, size.y), Vec2::new(at.x, size.y - length)], 1.0, color);
            self.line([Vec2::new(0.0, at.y), Vec2::new(length, at.y)], 1.0, color);
            if mm % labelled == 0 {
                let label = if mm == 0 { "0 mm".to_owned() } else { mm.to_string() };
                for start in
                    [Vec2::new(at.x + 0.3 * unit, size.y - 1.3 * unit), Vec2::new(2.0 * unit, at.y + 0.5 * unit)]
                {
                    self.write(&label, start, 1.5 * unit, color);
                }
            }
        }
    }
}
