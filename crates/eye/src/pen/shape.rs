//! Small shapes and words, drawn on the CPU.

use std::sync::LazyLock;

use ab_glyph::{Font, FontRef, OutlineCurve};
use glam::Vec2;
use resvg::tiny_skia::{FillRule, LineJoin, Paint, Path, PathBuilder, Pixmap, Stroke, Transform};

/// The width of the dark edge round a letter, in ems.
const EDGE: f32 = 0.16;

static FONT: LazyLock<FontRef<'static>> =
    LazyLock::new(|| FontRef::try_from_slice(notosans::REGULAR_TTF).expect("the font is whole"));

#[derive(Clone, PartialEq)]
pub enum Form {
    Filled(Vec<Vec2>),
    /// With its width.
    Stroked(Vec<Vec2>, f32),
    /// With their size.
    Words(String, f32),
}

#[derive(Clone, PartialEq)]
pub struct Shape {
    pub form: Form,
    pub color: [u8; 4],
}

fn paint([red, green, blue, alpha]: [u8; 4]) -> Paint<'static> {
    let mut paint = Paint::default();
    paint.set_color_rgba8(red, green, blue, alpha);
    paint
}

fn through(points: &[Vec2]) -> Option<Path> {
    let mut path = PathBuilder::new();
    for point in points {
        if path.is_empty() { path.move_to(point.x, point.y) } else { path.line_to(point.x, point.y) }
    }
    path.finish()
}

fn font_scale(size: f32) -> f32 {
    size / FONT.units_per_em().expect("the font has an em")
}

/// How far a text moves the pen.
pub fn advance(text: &str, size: f32) -> f32 {
    text.chars().map(|letter| FONT.h_advance_unscaled(FONT.glyph_id(letter))).sum::<f32>() * font_scale(size)
}

fn letters(text: &str, size: f32) -> Option<Path> {
    let (mut path, mut advance) = (PathBuilder::new(), 0.0);
    for glyph in text.chars().map(|letter| FONT.glyph_id(letter)) {
        let mut last = None;
        for curve in FONT.outline(glyph).into_iter().flat_map(|outline| outline.curves) {
            let [from, first, second, to] = match curve {
                OutlineCurve::Line(from, to) => [from, from, to, to],
                OutlineCurve::Quad(from, by, to) => {
                    let toward =
                        |end: ab_glyph::Point| ab_glyph::point((end.x + 2.0 * by.x) / 3.0, (end.y + 2.0 * by.y) / 3.0);
                    [from, toward(from), toward(to), to]
                }
                OutlineCurve::Cubic(from, first, second, to) => [from, first, second, to],
            };
            if last.replace(to) != Some(from) {
                path.move_to(from.x + advance, from.y);
            }
            path.cubic_to(first.x + advance, first.y, second.x + advance, second.y, to.x + advance, to.y);
        }
        advance += FONT.h_advance_unscaled(glyph);
    }
    path.finish()?.transform(Transform::from_scale(font_scale(size), -font_scale(size)))
}

impl Shape {
    /// Its outline, and the width of the line along that.
    fn path(&self) -> Option<(Path, f32)> {
        match &self.form {
            Form::Filled(corners) => Some((through(corners)?, 0.0)),
            Form::Stroked(points, width) => Some((through(points)?, *width)),
            Form::Words(text, size) => Some((letters(text, *size)?, EDGE * size)),
        }
    }

    /// The corners of a box that holds it.
    pub fn bounds(&self) -> [Vec2; 2] {
        self.path().map_or([Vec2::ZERO; 2], |(path, width)| {
            let bounds = path.bounds();
            [
                Vec2::new(bounds.left(), bounds.top()) - width / 2.0,
                Vec2::new(bounds.right(), bounds.bottom()) + width / 2.0,
            ]
        })
    }

    pub fn draw(&self, sheet: &mut Pixmap, place: Transform) {
        let Some((path, width)) = self.path() else { return };
        let stroke = Stroke { width, line_join: LineJoin::Round, ..Stroke::default() };
        match self.form {
            Form::Stroked(..) => return sheet.stroke_path(&path, &paint(self.color), &stroke, place, None),
            Form::Words(..) => sheet.stroke_path(&path, &paint([0, 0, 0, 150]), &stroke, place, None),
            Form::Filled(_) => {}
        }
        sheet.fill_path(&path, &paint(self.color), FillRule::Winding, place, None);
    }
}
