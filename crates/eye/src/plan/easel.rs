//! The passes that repaint a finished frame and draw on it.

use tronie_look::{Plane, Screen, TextureMap};
use tronie_raster::lanes::Real;

use super::recorder::Recorder;
use super::segments::{BOX_VERTICES, Linked, box_corner, cover};
use super::tape::{Tape, divide};
use super::{Format, Output};
use crate::Region;
use crate::eras::Easel;
use crate::materials::{Joint, Medium, extended, vector, with_alpha};
use crate::pen::{Atlas, Line, Pen, Stamp, face, inked};
use crate::posed::{RECORDS_IN_ROW, link, padded};

/// Half the width of the soft edge that gives a line much the coverage of a pixel's square.
const LINE_SOFTNESS_PX: f32 = 0.55;

/// A finished frame.
#[derive(Clone, Copy)]
pub struct Canvas<'a> {
    pub tape: &'a Tape,
    pub picture: usize,
    pub labels: Option<usize>,
}

impl Canvas<'_> {
    fn lines(&self, lines: &[Line], output: Output) {
        let records = lines.iter().flat_map(|Line { points, width, color }| {
            let [red, green, blue, alpha] = color.map(|level| f32::from(level) / 255.0);
            let link = |index: usize| link(Region::Ground, index, points.len());
            points
                .iter()
                .enumerate()
                .flat_map(move |(index, at)| [[at.x, at.y, width / 2.0, alpha], [red, green, blue, link(index)]])
        });
        let (tape, records) = (self.tape, records.collect::<Vec<_>>());
        let (count, table) = (records.len() / 2, tape.table("lines", 2 * RECORDS_IN_ROW, &padded(records, 2)));
        let (index, corner) = box_corner(tape);
        let ends = Linked::<2>::segment(tape, table, index);
        let joints = ends
            .each_ref()
            .map(|end| Joint::new(end.places, end.own[0][2], tape.literal(LINE_SOFTNESS_PX), end.own[0][3]));
        let (cover, color) =
            cover(tape, output.target, (joints, ends[0].on), (corner, |_| tape.literal(0.5)), &ends[0].own[1]);
        let color = vector(&[color[0], color[1], color[2], color[3]]) * cover.coverage;
        tape.draw("lines", output, BOX_VERTICES * count, extended(color, cover.coverage));
    }

    fn stamps(&self, pen: &Pen, output: Output) {
        let (tape, atlas) = (self.tape, Atlas::of(pen));
        let record = |stamp: &Stamp| {
            let (cell, [units, worth]) = (atlas.cell(stamp), stamp.number);
            let corner = stamp.at + cell.offset;
            [[corner.x, corner.y, cell.size.x, cell.size.y], [cell.corner.x, cell.corner.y, units, worth]]
        };
        let table = tape.table("stamps", 2 * RECORDS_IN_ROW, &padded(pen.stamps.iter().flat_map(record).collect(), 2));
        let (image, (index, [across, down])) = (tape.image_of(&atlas.map), box_corner(tape));
        let [[x, y, width, height], [left, top, units, worth]] = tape.record(table, divide(index, RECORDS_IN_ROW));
        let [wide, tall] = tape.size(image).map(|side| tape.number(side as f32));
        let at = [(left + (face([units, worth]) + across) * width) / wide, (top + down * height) / tall];
        let at = tape.place(output.target, [x + across * width, y + down * height, tape.literal(0.5)], &at);
        tape.draw(
            "stamps",
            output,
            BOX_VERTICES * pen.stamps.len(),
            tape.read(image, [at[0], at[1], tape.literal(0.0)]),
        );
    }
}

impl Easel for Canvas<'_> {
    fn paint(&mut self, name: &'static str, medium: &impl Medium) {
        let Self { tape, picture, labels } = *self;
        self.picture = tape.fill(name, (Format::Rgba8, tape.size(picture)), |at| {
            let screen = Recorder::over(tape, picture, labels, at);
            let alpha = screen.written(Plane::Color, [tape.literal(0.0); 2])[3];
            with_alpha(medium.paint(&screen, at.map(|place| place + 0.5)), alpha)
        });
    }

    fn chart(&mut self, name: &'static str, size: [u32; 2], medium: &impl Medium) -> TextureMap {
        let Self { tape, picture, labels } = *self;
        let screen = Recorder::over(tape, picture, labels, [tape.literal(0.0); 2]);
        tape.map_of(tape.fill(name, (Format::Rgba8, size), |at| {
            extended(medium.paint(&screen, at.map(|place| place + 0.5)), tape.literal(1.0))
        }))
    }

    fn map(&mut self, widest_px: f32) -> TextureMap {
        self.tape.halve(self.picture, widest_px);
        self.tape.map_of(self.picture)
    }

    fn mark(&mut self, pen: &Pen, in_opening: bool) {
        let (Self { tape, picture, labels }, size) = (*self, self.tape.size(self.picture));
        let sheet = tape.target("ink", Format::Rgba8, size);
        let mut clear = Some([0.0; 4]);
        if !pen.lines.is_empty() {
            self.lines(&pen.lines, Output { clear: clear.take(), ..Output::over(sheet) });
        }
        if !pen.stamps.is_empty() {
            self.stamps(pen, Output { clear, ..Output::over(sheet) });
        }
        self.picture = tape.fill("marks", (Format::Rgba8, size), |at| {
            let shows = labels.filter(|_| in_opening).map_or(tape.literal(1.0), |labels| {
                let (bare, open) =
                    (tape.fetch(labels, at)[1] * 255.0, Region::ALL.into_iter().filter(|region| region.is_open()));
                open.fold(tape.literal(0.0), |any, region| any + bare.equals(region.number()))
            });
            inked(tape.fetch(picture, at), tape.fetch(sheet, at).map(|level| level * shows))
        });
    }
}
