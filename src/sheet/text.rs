//! Labels, set in bundled fonts so that a sheet is the same on every machine.

use std::sync::LazyLock;

use ab_glyph::{Font, FontRef, Glyph, PxScale, ScaleFont, point};
use unicode_normalization::UnicodeNormalization;

use super::canvas::{Canvas, Rgb};

type Face = LazyLock<FontRef<'static>>;

fn face(bytes: &'static [u8]) -> FontRef<'static> {
    FontRef::try_from_slice(bytes).expect("the bundled fonts are whole")
}

static REGULAR: Face = LazyLock::new(|| face(notosans::REGULAR_TTF));
static BOLD: Face = LazyLock::new(|| face(notosans::BOLD_TTF));
/// Japanese, Chinese and Korean. Its pages are not even read unless a label needs them.
static CJK: Face = LazyLock::new(|| face(mupdf_fonts_droid::cjk_font(0, false).expect("it is bundled").data));

#[derive(Clone, Copy)]
pub(super) struct Style {
    pub em_px: f32,
    pub bold: bool,
    pub color: Rgb,
}

/// One line of text, set from the origin.
pub(super) struct Line {
    glyphs: Vec<(&'static Face, Glyph)>,
    color: Rgb,
    pub width: f32,
}

impl Line {
    /// Sets the text, cut short with an ellipsis if it is wider than `room`.
    pub fn set(text: &str, style: Style, room: f32) -> Self {
        let mut line = Self { glyphs: Vec::new(), color: style.color, width: 0.0 };
        // File names from macOS hold accents and voicing marks apart from their letters.
        for letter in text.nfc().map(|letter| if letter.is_control() { ' ' } else { letter }) {
            line.push(letter, style);
            if line.width > room {
                line.shorten(style, room);
                break;
            }
        }
        line
    }

    fn push(&mut self, letter: char, style: Style) {
        let latin = if style.bold { &BOLD } else { &REGULAR };
        let face = [latin, &CJK].into_iter().find(|face| face.glyph_id(letter).0 != 0).unwrap_or(latin);
        // A scale is the height from descent to ascent, which differs between fonts of one em size.
        let scale = PxScale::from(style.em_px * face.height_unscaled() / face.units_per_em().unwrap_or(1.0));
        let glyph = face.glyph_id(letter).with_scale_and_position(scale, point(self.width, 0.0));
        self.width += face.as_scaled(scale).h_advance(glyph.id);
        self.glyphs.push((face, glyph));
    }

    fn shorten(&mut self, style: Style, room: f32) {
        while let Some((_, last)) = self.glyphs.pop() {
            self.width = last.position.x;
            self.push('…', style);
            if self.width <= room {
                return;
            }
            self.glyphs.pop();
        }
        self.width = 0.0;
    }

    pub fn draw(&self, canvas: &mut Canvas, left: f32, baseline: u32) {
        for (face, glyph) in &self.glyphs {
            let placed = Glyph { position: point(left + glyph.position.x, baseline as f32), ..glyph.clone() };
            let Some(outline) = face.outline_glyph(placed) else { continue };
            let corner = outline.px_bounds().min;
            outline.draw(|x, y, coverage| {
                canvas.blend(corner.x as i64 + i64::from(x), corner.y as i64 + i64::from(y), self.color, coverage);
            });
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const STYLE: Style = Style { em_px: 20.0, bold: false, color: [0; 3] };

    #[test]
    fn names_in_many_scripts_have_real_glyphs() {
        let line = Line::set("Zoë 30° −· Жанна 笑顔 ひらがな カタカナ 미소", STYLE, 1000.0);
        assert!(line.glyphs.iter().all(|(_, glyph)| glyph.id.0 != 0));
    }

    #[test]
    fn a_letter_and_its_separate_mark_are_one_glyph() {
        assert_eq!(Line::set("か\u{3099}", STYLE, 100.0).glyphs[0].1, Line::set("が", STYLE, 100.0).glyphs[0].1);
    }

    #[test]
    fn a_long_label_ends_in_an_ellipsis_within_its_room() {
        let line = Line::set(&"long ".repeat(1000), STYLE, 100.0);
        assert!((80.0..=100.0).contains(&line.width));
        assert_eq!(line.glyphs.last().unwrap().1.id, REGULAR.glyph_id('…'));
        assert_eq!(Line::set("long", STYLE, 3.0).width, 0.0);
    }
}
