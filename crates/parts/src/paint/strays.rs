//! Art that the painting shows over another layer, and that its own layer lacks, such as the tip of a lock on a collar.
//! Left alone, it would be printed on the layer behind and stay there when its part moves.

use rayon::prelude::*;

use super::Painting;
use crate::color::{SOLID, gap, luma, unmix};
use crate::grid::{AROUND, Grid};
use crate::stack::Owners;
use crate::{Part, islands};
use tronie_layers::Role;

/// A pixel that is this far from most nearby pixels of its layer is not that layer's.
const FOREIGN: u8 = 28;
/// A colour with a larger share than this in a layer may well be a detail of that layer.
const RARE: f32 = 0.006;
/// A colour with a smaller share than this is not typical of a part.
const TYPICAL: f32 = 0.001;
/// How far from its part a stray may reach, as a share of the figure.
const LONGEST: f32 = 0.08;

/// How common each colour is in a part, in 16 steps a channel.
struct Palette {
    /// With those of the colours round it.
    shares: Vec<f32>,
    typical: Vec<[u8; 4]>,
}

impl Palette {
    fn of(colors: impl Iterator<Item = [u8; 4]>) -> Self {
        let mut shares = vec![0.0f32; 4096];
        colors.for_each(|color| shares[Self::bin(color)] += 1.0);
        let total = shares.iter().sum::<f32>().max(1.0);
        let color = |bin: usize| [bin >> 8, bin >> 4, bin, 0].map(|step| (step as u8) << 4 | 8);
        let typical = (0..4096).filter(|&bin| shares[bin] > total * TYPICAL).map(color).collect();
        for stride in [1, 16, 256] {
            let near =
                |bin: usize, step: usize, edge: usize| if bin / stride % 16 == edge { 0.0 } else { shares[step] };
            let spread =
                |bin: usize| shares[bin] + 0.5 * (near(bin, bin.wrapping_sub(stride), 0) + near(bin, bin + stride, 15));
            shares = (0..4096).map(spread).collect();
        }
        Self { shares: shares.into_iter().map(|count| count / total).collect(), typical }
    }

    fn bin([r, g, b, _]: [u8; 4]) -> usize {
        usize::from(r >> 4) << 8 | usize::from(g >> 4) << 4 | usize::from(b >> 4)
    }

    fn share(&self, color: [u8; 4]) -> f32 {
        self.shares[Self::bin(color)]
    }

    /// Whether a colour is mostly one of these, laid over another.
    fn explains(&self, color: [u8; 4], over: [u8; 4]) -> bool {
        self.typical.iter().map(|&own| unmix(color, over, own)).any(|(share, off)| share > 0.4 && off < 12.0)
    }
}

/// Gives each foreign area to the part in front that it touches and whose colours it has. Returns the pixels given.
pub(super) fn return_strays(parts: &mut [Part], owners: &Owners, painting: &Painting) -> usize {
    let (rect, unit) = (crate::stack::bounds(parts), painting.unit);
    let owner = |x: i32, y: i32| owners.get(x, y).flatten().map(usize::from);
    let is_foreign = |&(x, y): &(i32, i32)| {
        // An eye is repainted too freely for any colour to be foreign to it.
        owner(x, y).filter(|&owner| !parts[owner].role.is_feature()).is_some_and(|owner| {
            let is_far = |dx: i32, dy: i32| gap(parts[owner].art.at(x + dx, y + dy), painting.at(x, y)) > FOREIGN;
            is_far(0, 0) && AROUND.iter().filter(|(dx, dy)| is_far(dx * unit, dy * unit)).count() >= 5
        })
    };
    let foreign: Vec<_> = rect.pixels().filter(is_foreign).collect();
    let palette = |(index, part): (usize, &Part)| {
        let solid = part.art.rect().pixels().step_by(unit as usize * 3).filter(|&(x, y)| part.art.at(x, y)[3] >= SOLID);
        let shown = solid.clone().filter(|&(x, y)| owner(x, y) == Some(index)).map(|(x, y)| painting.at(x, y));
        [Palette::of(solid.map(|(x, y)| part.art.at(x, y))), Palette::of(shown)]
    };
    let palettes: Vec<[Palette; 2]> = parts.par_iter().enumerate().map(palette).collect();

    let (mut given, mut is_taken) = (0, Grid::filled(rect, false));
    for index in (0..parts.len()).rev() {
        if !parts[index].is_plain() || parts[index].role.is_feature() {
            continue;
        }
        let near = parts[index].art.rect().grown((painting.figure_size * LONGEST) as i32);
        let is_hair = |index: usize| matches!(parts[index].role, Role::FrontHair | Role::BackHair);
        let is_likelier = |&(x, y): &(i32, i32)| {
            let Some(under) = owner(x, y).filter(|&under| under < index && near.contains(x, y) && !is_taken[(x, y)])
            else {
                return false;
            };
            let color = painting.at(x, y);
            // A lighter lock that the back hair does not have at that place is the front hair's, though its colours are common.
            let is_lock = is_hair(index) && is_hair(under) && luma(color) > luma(parts[under].art.at(x, y));
            let is_rare = is_lock || palettes[under][0].share(color) < RARE;
            is_rare && palettes[index][1].explains(color, parts[under].art.at(x, y))
        };
        let likely: Vec<_> = foreign.iter().copied().filter(is_likelier).collect();
        let taken = joined(&likely, |x, y| owner(x, y) == Some(index), painting);
        let is_under = |under: usize| under < index && !parts[under].role.is_feature();
        let taken = taken.into_iter().filter(|&(x, y)| owner(x, y).is_some_and(is_under));
        let taken: Vec<_> = taken.map(|(x, y)| ((x, y), painting.at(x, y))).collect();
        taken.iter().for_each(|&(at, _)| is_taken[at] = true);
        given += taken.len();
        parts[index].paint(&taken);
    }
    given
}

/// The areas of these pixels that are more than lines and that lead to a part, with the small gaps on the way.
fn joined(likely: &[(i32, i32)], is_part: impl Fn(i32, i32) -> bool, painting: &Painting) -> Vec<(i32, i32)> {
    let (unit, bridge) = (painting.unit, painting.reach + painting.unit * 2);
    let marked = Grid::marking(likely, 0);
    let is_thick = |&(x, y): &(i32, i32)| AROUND[..4].iter().all(|(dx, dy)| marked.holds(x + dx * unit, y + dy * unit));
    let cores = Grid::marking(&likely.iter().copied().filter(is_thick).collect::<Vec<_>>(), bridge).grown(bridge);
    let areas = islands::find(cores.rect, |at| cores.values[at]);
    let bodies = areas.iter().map(|area| area.pixels().filter(|&(x, y)| marked.holds(x, y)).collect::<Vec<_>>());
    let strays: Vec<_> = bodies.filter(|body| body.len() >= painting.area(12.0)).flatten().collect();

    let marked = Grid::marking(&strays, bridge * 3);
    let (near, reached) = (marked.grown(bridge * 2), marked.grown(bridge));
    let closed = Grid::from_fn(marked.rect, |x, y| marked[(x, y)] || near[(x, y)] && is_part(x, y)).closed(bridge);
    let chains = islands::find(reached.rect, |at| reached.values[at]);
    let chains = chains.iter().filter(|chain| chain.pixels().any(|(x, y)| is_part(x, y)));
    chains.flat_map(|chain| chain.pixels()).filter(|&at| closed[at]).collect()
}
