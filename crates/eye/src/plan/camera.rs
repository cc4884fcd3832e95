//! The passes of the lens, the glare and the film.

use tronie_raster::lanes::{Real, V3};

use super::light::spread;
use super::recorder::Value;
use super::surfaces::region_and_alpha;
use super::tape::divide;
use super::{Format, Set};
use crate::materials::lens::{GLARE_CELL, REACH, glare_taken, weights};
use crate::materials::{Film, extended, vector, with_alpha};

impl<'a> Set<'a> {
    /// The light round a pixel, blurred along an axis.
    fn blurred(&self, source: usize, centres: usize, at: [Value<'a>; 2], axis: usize) -> V3<Value<'a>> {
        let [triangle, depth_mm, ..] = self.tape.fetch(centres, at);
        // Through the cornea the lens sees the iris.
        let weights = weights(&self.screen, &self.view.camera, triangle.if_less(0.0, depth_mm.max(0.0), depth_mm));
        let beside = |offset: f32| {
            let mut at = at;
            at[axis] = at[axis] + offset;
            vector(&self.tape.nearest(source, at))
        };
        (1..=REACH).fold(beside(0.0) * weights[0], |sum, tap| {
            sum + (beside(-(tap as f32)) + beside(tap as f32)) * weights[tap]
        })
    }

    /// The shaded picture through the lens, with its light multiplied by its alpha.
    pub(super) fn blur(&self, shaded: usize, centres: usize) -> usize {
        let (tape, picture) = (self.tape, (Format::Rgba16f, self.tape.size(shaded)));
        let across = tape.fill("lens across", picture, |at| {
            extended(self.blurred(shaded, centres, at, 0), region_and_alpha(tape.fetch(shaded, at))[1])
        });
        tape.fill("lens down", picture, |at| {
            let alpha = tape.fetch(across, at)[3];
            extended(self.blurred(across, centres, at, 1) * alpha, alpha)
        })
    }

    pub(super) fn glare(&self, shaded: usize) -> usize {
        let (tape, size) = (self.tape, self.tape.size(shaded).map(|side| side.div_ceil(GLARE_CELL as u32)));
        let cells = tape.fill("cells", (Format::Rgba16f, size), |cell| {
            let count = (GLARE_CELL * GLARE_CELL) as f32;
            tape.repeat(tape.literal(count), [tape.literal(0.0); 4], |index, sum| {
                let within = divide(index, GLARE_CELL);
                let light = tape.nearest(shaded, [0, 1].map(|axis| cell[axis] * GLARE_CELL as f32 + within[1 - axis]));
                std::array::from_fn(|channel| sum[channel] + light[channel] / count)
            })
        });
        let (names, taken) = (["glare right", "glare left", "glare down", "glare up"], glare_taken(&self.view.camera));
        spread(tape, names, (cells, Format::Rgba16f), |_, _| V3::splat(tape.number(taken)))
    }

    pub(super) fn develop(&self, exposed: usize, glare: usize) -> usize {
        let (tape, film) = (self.tape, Film::new(self.eye, self.view));
        tape.fill("film", (Format::Rgba8, tape.size(exposed)), |at| {
            let (light, cells) = (tape.fetch(exposed, at), tape.size(glare));
            let [u, v] = [0, 1].map(|axis| (at[axis] + 0.5) / tape.number((cells[axis] * GLARE_CELL as u32) as f32));
            let (glare, alpha) = (vector(&tape.read(glare, [u, v, tape.literal(0.0)])), light[3]);
            with_alpha(
                film.develop(&self.screen, vector(&light) * (tape.literal(1.0) / alpha.max(1e-6)), glare, at),
                alpha,
            )
        })
    }
}
