//! How plainly each pixel of some art is on an outline.

use rayon::prelude::*;
use tronie_layers::Art;

use crate::color::{HALF, gap, luma};
use crate::grid::Grid;

/// Half the width of the widest line, as a share of the body's length.
const LINE: f32 = 1.0 / 300.0;
/// A change of colour counts for this much beside a dark line, since most are only the edges of shade.
const STEP_WORTH: f32 = 0.2;

pub(super) struct Ink {
    /// Up to 254, and 255 off the art.
    pub strength: Grid<u8>,
    /// Half the width of a line, in pixels.
    pub reach: i32,
}

impl Ink {
    pub fn of(art: &Art, body_length: f32) -> Self {
        let (rect, reach) = (art.rect(), (body_length * LINE).round().max(2.0) as i32);
        let at = |x: i32, y: i32| {
            let own = art.at(x, y);
            if own[3] <= HALF {
                return u8::MAX;
            }
            let across = |(dx, dy): (i32, i32)| {
                let [near, far] =
                    [(reach + 1) / 2, if dx * dy == 0 { reach } else { (reach * 3 + 2) / 4 }].map(|reach| {
                        [-reach, reach]
                            .map(|way| Some(art.at(x + dx * way, y + dy * way)).filter(|c| c[3] > HALF).unwrap_or(own))
                    });
                let beside = |way: usize| luma(near[way]).max(luma(far[way]));
                let (valley, step) = (beside(0).min(beside(1)) - luma(own), gap(near[0], near[1]));
                // Ink on dark cloth is only a little darker.
                (valley as f32).max(f32::from(step) * STEP_WORTH) / (beside(0).min(beside(1)) as f32 + 30.0)
            };
            ([(1, 0), (0, 1), (1, 1), (1, -1)].map(across).into_iter().fold(0.0, f32::max) * 400.0).min(254.0) as u8
        };
        let values = rect.rows().into_par_iter().flat_map_iter(|y| rect.columns().map(move |x| at(x, y))).collect();
        Self { strength: Grid { rect, values }, reach }
    }

    /// The strongest on the way from one pixel to another in its row, column or diagonal.
    pub fn between(&self, (x, y): (i32, i32), (to_x, to_y): (i32, i32)) -> u8 {
        let (dx, dy) = (to_x - x, to_y - y);
        let way = (0..=dx.abs().max(dy.abs())).map(|step| (x + dx.signum() * step, y + dy.signum() * step));
        way.map(|(x, y)| self.strength.get(x, y).unwrap_or(u8::MAX)).max().unwrap_or(u8::MAX)
    }
}
