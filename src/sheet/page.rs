//! The sheet's design: its measures, colours and labels. Every measure follows the side of a tile.
//!
//! Each character has a heading, then blocks of up to seven expressions. A block has one band for each yaw, and a
//! band has one row of captioned tiles, or two for before and after.

use tronie_raster::Picture;

use super::canvas::{Canvas, Rgb};
use super::text::{Line, Style};

/// The expressions in a block.
pub(super) const COLUMNS: usize = 7;

const PAPER: Rgb = [0xe2, 0xdf, 0xda];
/// Behind a tile, from top to bottom: darker than white hair and pale skin, lighter than black hair and dark skin.
const GROUND: [Rgb; 2] = [[0xa3, 0xac, 0xb8], [0xbd, 0xbf, 0xc1]];
const INK: Rgb = [0x2b, 0x29, 0x31];
const FAINT_INK: Rgb = [0x68, 0x64, 0x6c];

#[derive(Clone, Copy, Debug)]
pub(super) struct Page {
    pub tile: u32,
    /// Tiles across, with any reference picture.
    pub columns: u32,
    /// Rows of tiles in a band.
    pub rows: u32,
}

impl Page {
    fn em(&self) -> u32 {
        (self.tile / 18).max(11)
    }

    fn gutter(&self) -> u32 {
        (self.tile / 40).max(4)
    }

    fn margin(&self) -> u32 {
        self.em() * 2
    }

    fn row_height(&self) -> u32 {
        self.tile + self.em() * 2
    }

    pub fn width(&self) -> u32 {
        2 * self.margin() + self.columns * (self.tile + self.gutter()) - self.gutter()
    }

    pub fn heading_height(&self) -> u32 {
        self.em() * 9 / 2
    }

    /// The last band of a block has some space under it.
    pub fn band_height(&self, ends_block: bool) -> u32 {
        self.rows * self.row_height() + if ends_block { self.em() } else { 0 }
    }

    /// The top left corner of a tile in its band.
    pub fn corner(&self, column: u32, row: u32) -> [u32; 2] {
        [self.margin() + column * (self.tile + self.gutter()), row * self.row_height()]
    }

    pub fn begin_band(&self, canvas: &mut Canvas, ends_block: bool) {
        canvas.clear(self.width(), self.band_height(ends_block), PAPER);
    }

    pub fn paint_heading(&self, canvas: &mut Canvas, name: &str, note: String) {
        canvas.clear(self.width(), self.heading_height(), PAPER);
        let style = Style { em_px: self.em() as f32 * 2.0, bold: true, color: INK };
        let span = [self.margin(), self.width() - self.margin()];
        self.label(canvas, name, style, &[note], span, self.em() * 7 / 2);
    }

    /// Paints a tile and its caption: `name`, and after it the first of `notes` that fits.
    pub fn paint_tile(&self, canvas: &mut Canvas, corner: [u32; 2], picture: &Picture, name: &str, notes: &[String]) {
        canvas.place(picture, corner, GROUND);
        canvas.round_corners(corner, self.tile, self.tile / 48, PAPER);
        let style = Style { em_px: self.em() as f32, bold: false, color: INK };
        let ([x, y], inset) = (corner, self.tile / 96);
        self.label(canvas, name, style, notes, [x + inset, x + self.tile - inset], y + self.tile + self.em() * 6 / 5);
    }

    fn label(&self, canvas: &mut Canvas, name: &str, style: Style, notes: &[String], span: [u32; 2], baseline: u32) {
        let ([left, right], space) = (span.map(|x| x as f32), style.em_px * 0.6);
        let room = right - left;
        let faint = Style { em_px: self.em() as f32 * 0.9, bold: false, color: FAINT_INK };
        // A long name gives way to a note, down to half of the room.
        let kept_for_name = Line::set(name, style, room).width.min(room / 2.0) + space;
        let mut notes = notes.iter().map(|note| Line::set(note, faint, f32::INFINITY));
        let note = notes.find(|note| note.width + kept_for_name <= room);
        let name = Line::set(name, style, room - note.as_ref().map_or(0.0, |note| note.width + space));
        name.draw(canvas, left, baseline);
        note.inspect(|note| note.draw(canvas, left + name.width + space, baseline));
    }
}
