//! Evening the rims of parts, as far as that leaves the picture at rest as it is.
//!
//! Where a dark outline lies on a dark part the painting says nothing of its alpha, and what was unmixed there is noise.

use rayon::prelude::*;
use tronie_layers::{Art, Blend};

use super::Painting;
use crate::color::{HALF, gap};
use crate::grid::AROUND;
use crate::{Part, stack};

/// The most by which a pixel at rest may change.
const MOST_CHANGE: f32 = 12.0;

pub(super) fn even(parts: &mut [Part], painting: &Painting) {
    let evened = |index: usize| {
        let (art, rect) = (&parts[index].art, parts[index].art.rect());
        let is_rim = |&((x, y), own): &((i32, i32), &[u8; 4])| {
            own[3] > 0 && AROUND[..4].iter().any(|(dx, dy)| art.at(x + dx, y + dy)[3] < HALF)
        };
        let even = |((x, y), &own): ((i32, i32), &[u8; 4])| {
            // A scene's own ground is left behind, so a rim there must do on a pale one too.
            let ground = painting.plain.unwrap_or_else(|| painting.ground(x, y).map(|value| value.midpoint(255)));
            let under = stack::color_at(&parts[..index], ground, x, y);
            let [now, then] = [own, softened(art, x, y, 1.0)].map(|color| Blend::Normal.over(under, color, 1.0));
            let [now, then] = [now, then].map(|color| stack::color_at(&parts[index + 1..], color, x, y));
            ((x, y), softened(art, x, y, (MOST_CHANGE / f32::from(gap(now, then)).max(1.0)).min(1.0).powi(3)))
        };
        let rim = rect.pixels().zip(&art.picture.pixels).filter(is_rim).filter(|_| parts[index].is_plain());
        rim.map(even).collect::<Vec<_>>()
    };
    let rims: Vec<_> = (0..parts.len()).into_par_iter().map(evened).collect();
    parts.iter_mut().zip(&rims).for_each(|(part, rim)| part.paint(rim));
}

/// A pixel mixed with its neighbours, from not at all to a 1-2-1 blur.
fn softened(art: &Art, x: i32, y: i32, share: f32) -> [u8; 4] {
    let around = AROUND.iter().map(|&(dx, dy)| (dx, dy, share * if dx * dy == 0 { 0.125 } else { 0.0625 }));
    let sum = around.chain([(0, 0, 1.0 - share * 0.75)]).fold([0.0; 4], |sum, (dx, dy, weight)| {
        let color = art.at(x + dx, y + dy).map(f32::from);
        std::array::from_fn(|c| sum[c] + weight * color[3] * if c == 3 { 1.0 } else { color[c] })
    });
    std::array::from_fn(|c| (sum[c] / if c == 3 { 1.0 } else { sum[3] } + 0.5) as u8)
}
