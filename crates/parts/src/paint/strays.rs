//! Art that the painting shows over another layer, and that its own layer lacks, such as the tip of a lock on a collar.
//! Left alone, it would be printed on the layer behind and stay there when its part moves.

use rayon::prelude::*;

use super::Painting;
use crate::color::{HALF, SOLID, gap, with_alpha};
use crate::grid::{AROUND, Grid, pixels};
use crate::stack::Owners;
use crate::{Part, islands};

/// A pixel that is this far from every nearby pixel of its layer is not that layer's.
const FOREIGN: u8 = 28;
/// How many times commoner a colour must be in a part than in the layer that it lies on.
const LIKELIER: f32 = 4.0;

/// How common each colour is in a part, in 16 steps a channel.
struct Palette(Vec<f32>);

impl Palette {
    fn of(colors: impl Iterator<Item = [u8; 4]>) -> Self {
        let mut shares = vec![0.0f32; 4096];
        colors.for_each(|color| shares[Self::bin(color)] += 1.0);
        let total = shares.iter().sum::<f32>().max(1.0);
        for stride in [1, 16, 256] {
            let near =
                |bin: usize, step: usize, edge: usize| if bin / stride % 16 == edge { 0.0 } else { shares[step] };
            let spread =
                |bin: usize| shares[bin] + 0.5 * (near(bin, bin.wrapping_sub(stride), 0) + near(bin, bin + stride, 15));
            shares = (0..4096).map(spread).collect();
        }
        Self(shares.into_iter().map(|count| count / total).collect())
    }

    fn bin([r, g, b, _]: [u8; 4]) -> usize {
        usize::from(r >> 4) << 8 | usize::from(g >> 4) << 4 | usize::from(b >> 4)
    }

    fn share(&self, color: [u8; 4]) -> f32 {
        self.0[Self::bin(color)]
    }
}

/// Gives each foreign area to the part in front that it touches and whose colours it has. Returns the pixels given.
pub(super) fn return_strays(parts: &mut [Part], owners: &Owners, painting: &Painting) -> usize {
    let (rect, unit) = (crate::stack::bounds(parts), painting.unit);
    let owner = |x: i32, y: i32| owners.get(x, y).flatten().map(usize::from);
    let foreign = Grid::from_fn(rect, |x, y| {
        owner(x, y).is_some_and(|owner| {
            let is_far = |dx: i32, dy: i32| gap(parts[owner].art.at(x + dx, y + dy), painting.at(x, y)) > FOREIGN;
            is_far(0, 0) && AROUND.iter().all(|(dx, dy)| is_far(dx * unit, dy * unit))
        })
    });
    let palette = |(index, part): (usize, &Part)| {
        let solid = pixels(part.art.rect()).step_by(unit as usize * 3).filter(|&(x, y)| part.art.at(x, y)[3] >= SOLID);
        let shown = solid.clone().filter(|&(x, y)| owner(x, y) == Some(index)).map(|(x, y)| painting.at(x, y));
        [Palette::of(solid.map(|(x, y)| part.art.at(x, y))), Palette::of(shown)]
    };
    let palettes: Vec<[Palette; 2]> = parts.par_iter().enumerate().map(palette).collect();

    let mut given = 0;
    for island in
        islands::find(rect, |at| foreign.values[at]).iter().take_while(|i| i.area >= painting.area(6.0).max(6))
    {
        let mut touched = vec![0usize; parts.len()];
        for ((x, y), (dx, dy)) in island.pixels().flat_map(|at| AROUND.map(|step| (at, step))) {
            let near = [1, painting.reach + unit].map(|reach| owner(x + dx * reach, y + dy * reach));
            near.into_iter().flatten().filter(|&near| Some(near) > owner(x, y)).for_each(|near| touched[near] += 1);
        }
        let is_likelier = |part: usize, (x, y): (i32, i32)| {
            let color = painting.at(x, y);
            let own = palettes[part].iter().fold(0.0, |most, palette| palette.share(color).max(most));
            owner(x, y).is_some_and(|under| under < part && own > 0.002 + LIKELIER * palettes[under][0].share(color))
        };
        let votes = |part: usize| island.pixels().filter(|&at| is_likelier(part, at)).count();
        let voted = (0..parts.len()).filter(|&part| touched[part] > 0).map(|part| (votes(part), part)).max();
        if let Some((_, part)) = voted.filter(|(votes, _)| votes * 2 > island.area) {
            let taken =
                island.pixels().filter(|&(x, y)| owner(x, y) < Some(part) && parts[part].art.at(x, y)[3] <= HALF);
            let taken: Vec<_> = taken.map(|(x, y)| ((x, y), with_alpha(painting.at(x, y), 255))).collect();
            given += taken.len();
            parts[part].paint(&taken);
        }
    }
    given
}
