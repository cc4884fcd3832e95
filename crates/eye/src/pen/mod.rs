//! Lines, shapes and words over a picture. They are kept as a list, which either processor can draw.

mod atlas;
mod shape;

use glam::Vec2;
use resvg::tiny_skia::{Pixmap, Transform};
use tronie_look::One;
use tronie_raster::Picture;
use tronie_raster::lanes::Real;

pub use self::atlas::Atlas;
use self::shape::{Form, Shape, advance};

/// Colours are sRGB with straight alpha.
pub struct Line {
    pub points: Vec<Vec2>,
    pub width: f32,
    pub color: [u8; 4],
}

/// A shape at a place. One that is part of a number has several faces, of which it shows [one](face).
pub struct Stamp {
    pub at: Vec2,
    faces: Vec<Shape>,
    /// The number, in units of its last digit, and the worth of this digit, which is 0 for a sign.
    pub number: [f32; 2],
}

/// A text, in which each run such as `+##.#` stands for the sign and the digits of one of the numbers.
pub type Readout<'a> = (&'a str, &'a [f32]);

/// A clear sheet to draw on. Stamps lie over lines.
#[derive(Default)]
pub struct Pen {
    pub lines: Vec<Line>,
    pub stamps: Vec<Stamp>,
}

/// The points of a circle, with the first again at the end.
pub fn circle(middle: Vec2, radius: f32) -> impl Iterator<Item = Vec2> + Clone {
    (0..=64).map(move |step| middle + Vec2::from_angle(step as f32 / 64.0 * std::f32::consts::TAU) * radius)
}

/// The corners of a box about the origin.
pub fn rectangle(half: Vec2) -> [Vec2; 4] {
    [[-1.0, -1.0], [1.0, -1.0], [1.0, 1.0], [-1.0, 1.0]].map(|corner| half * Vec2::from(corner))
}

/// The index of the face that a stamp shows.
pub fn face<R: Real>([units, worth]: [R; 2]) -> R {
    let digits = (((units.abs() + 0.5).floor() + 0.5) / worth.max(1.0)).floor();
    worth.if_less(0.5, units.if_less(-0.5, 1.0, 0.0), digits - ((digits + 0.5) * 0.1).floor() * 10.0)
}

/// A pixel with straight alpha, under ink whose colour is already multiplied by its own.
pub fn inked<R: Real>(pixel: [R; 4], ink: [R; 4]) -> [R; 4] {
    let below = pixel[3] * ink[3].complement();
    let channel = |index: usize| (pixel[index] * below + ink[index]) / (below + ink[3]).max(1e-6);
    [channel(0), channel(1), channel(2), below + ink[3]]
}

impl Pen {
    pub fn line(&mut self, points: impl IntoIterator<Item = Vec2>, width: f32, color: [u8; 4]) {
        self.lines.push(Line { points: points.into_iter().collect(), width, color });
    }

    fn stamp(&mut self, at: Vec2, form: Form, color: [u8; 4]) {
        self.stamps.push(Stamp { at, faces: vec![Shape { form, color }], number: [0.0; 2] });
    }

    /// Fills a shape whose corners are so far from a point.
    pub fn fill(&mut self, at: Vec2, corners: impl IntoIterator<Item = Vec2>, color: [u8; 4]) {
        self.stamp(at, Form::Filled(corners.into_iter().collect()), color);
    }

    /// Draws round such a shape.
    pub fn edge(&mut self, at: Vec2, corners: impl IntoIterator<Item = Vec2>, width: f32, color: [u8; 4]) {
        self.stamp(at, Form::Stroked(corners.into_iter().collect(), width), color);
    }

    /// Writes from the left end of a baseline, with a dark edge so that it reads on anything.
    pub fn write(&mut self, text: &str, start: Vec2, size: f32, color: [u8; 4]) {
        self.stamp(start.round(), Form::Words(text.to_owned(), size), color);
    }

    /// Writes numbers with each digit in a place of its own, so that a page can change them with no font.
    pub fn read_out(&mut self, (text, numbers): Readout<'_>, mut start: Vec2, size: f32, color: [u8; 4]) {
        let mut numbers = numbers.iter();
        for word in text.split_inclusive(' ') {
            if !word.contains('#') {
                self.write(word, start, size, color);
                start.x += advance(word, size);
                continue;
            }
            let digits = |text: &str| text.matches('#').count() as i32;
            let decimals = word.split_once('.').map_or(0, |(_, after)| digits(after));
            let units = numbers.next().expect("each run has a number") * 10.0_f32.powi(decimals);
            for (index, letter) in word.char_indices() {
                let (letters, number) = match letter {
                    '#' => ("0123456789", [units, 10.0_f32.powi(digits(&word[index..]) - 1)]),
                    '+' => ("+-", [units, 0.0]),
                    _ => (&word[index..][..letter.len_utf8()], [0.0; 2]),
                };
                let faces = letters.chars().map(|letter| Shape { form: Form::Words(letter.into(), size), color });
                self.stamps.push(Stamp { at: start.round(), faces: faces.collect(), number });
                start.x += advance(letters, size) / letters.chars().count() as f32;
            }
        }
    }

    /// Millimetre rulers along the bottom and the left of a picture of a size, with 0 level with `origin`.
    pub fn rulers(&mut self, size: Vec2, origin: Vec2, pixels_per_mm: f32, color: [u8; 4]) {
        let unit = (size.min_element() / 75.0).max(5.0);
        let labelled = [5, 10, 20, 50].into_iter().find(|mm| *mm as f32 * pixels_per_mm > 5.0 * unit).unwrap_or(100);
        let reach = ((size + origin.abs()).max_element() / pixels_per_mm).min(1000.0) as i32;
        for mm in (-reach..=reach).filter(|mm| pixels_per_mm >= 3.0 || mm % 5 == 0) {
            let at = (origin + Vec2::new(1.0, -1.0) * mm as f32 * pixels_per_mm).floor() + 0.5;
            let length = if mm % 5 == 0 { 1.6 * unit } else { 0.8 * unit };
            let ticks = [
                (Vec2::new(at.x, size.y), Vec2::NEG_Y, Vec2::new(0.3, -1.3)),
                (Vec2::new(0.0, at.y), Vec2::X, Vec2::new(2.0, 0.5)),
            ];
            for (foot, inward, to_label) in ticks {
                if foot.distance(foot.clamp(Vec2::ZERO, size)) < 4.0 * unit {
                    self.line([foot, foot + inward * length], 1.0, color);
                    if mm % labelled == 0 {
                        let label = if mm == 0 { "0 mm".to_owned() } else { mm.to_string() };
                        self.write(&label, foot + to_label * unit, 1.5 * unit, color);
                    }
                }
            }
        }
    }

    /// Lays the sheet on a picture, at the pixels of those indices that `shows`.
    pub fn lay(&self, picture: &mut Picture, shows: impl Fn(usize) -> bool) {
        let mut sheet = Pixmap::new(picture.width, picture.height).expect("a picture has pixels");
        for Line { points, width, color } in &self.lines {
            Shape { form: Form::Stroked(points.clone(), *width), color: *color }
                .draw(&mut sheet, Transform::identity());
        }
        for Stamp { at, faces, number } in &self.stamps {
            faces[face(number.map(One)).0 as usize].draw(&mut sheet, Transform::from_translate(at.x, at.y));
        }
        let levels = |bytes: [u8; 4]| bytes.map(|level| One(f32::from(level) / 255.0));
        for (index, (pixel, ink)) in picture.pixels.iter_mut().zip(sheet.data().as_chunks::<4>().0).enumerate() {
            if ink[3] != 0 && shows(index) {
                *pixel = inked(levels(*pixel), levels(*ink)).map(|level| (level.0 * 255.0).round() as u8);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_readout_shows_its_numbers_rounded() {
        let mut pen = Pen::default();
        pen.read_out(("at +##.#° #.##", &[-9.96, 3.127]), Vec2::ZERO, 12.0, [255; 4]);
        let shown = pen.stamps.iter().map(|stamp| match &stamp.faces[face(stamp.number.map(One)).0 as usize].form {
            Form::Words(text, _) => text.as_str(),
            _ => "?",
        });
        assert_eq!(shown.collect::<String>(), "at -10.0° 3.13");
    }
}
