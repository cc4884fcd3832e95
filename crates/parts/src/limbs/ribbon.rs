//! A limb unrolled along its chain, so that its edges and colours can be carried on under the other limb.

use glam::{Vec2, Vec3};
use tronie_layers::{Art, Role, Side};

use super::chain::Chain;
use crate::color::HALF;
use crate::grid::{AROUND, Grid};
use crate::sides::Sides;

/// Colours across the limb.
const LANES: usize = 48;
/// How far from the chain an edge is looked for, in radii.
const WIDEST: f32 = 2.2;

/// One cross section, a pixel from the next.
struct Station {
    centre: Vec2,
    normal: Vec2,
    radius: f32,
}

pub(super) struct Ribbon<'a> {
    art: &'a Art,
    sides: &'a Sides,
    side: Side,
    chain: Chain,
    stations: Vec<Station>,
    /// The first station of each link.
    firsts: [usize; 3],
    /// At each station, how far the limb reaches against its normal and along it.
    reaches: Vec<[f32; 2]>,
    /// The stations that this layer may cover. A shoe does not go on up the shin.
    span: std::ops::Range<usize>,
}

/// A pixel of a limb that the other covers.
pub(super) struct Hidden {
    pub at: (i32, i32),
    /// How far inside the limb's edge it is, in pixels and in radii.
    depth: f32,
    pub deepness: f32,
    station: usize,
    /// From 0 at one edge to 1 at the other.
    across: f32,
}

impl<'a> Ribbon<'a> {
    pub fn new(art: &'a Art, role: Role, sides: &'a Sides, side: Side, chain: Chain) -> Self {
        let (mut stations, mut firsts) = (Vec::new(), [0; 3]);
        for (link, first) in firsts.iter_mut().enumerate() {
            *first = stations.len();
            let (way, count) = (chain.link(link), chain.link(link).length() as usize + 1);
            stations.extend((0..count).map(|step| step as f32 / count as f32).map(|share| Station {
                centre: chain.points[link] + way * share,
                normal: way.normalize_or(Vec2::Y).perp(),
                radius: chain.radii[link] + (chain.radii[link + 1] - chain.radii[link]) * share,
            }));
        }
        let mut ribbon = Self { art, sides, side, chain, stations, firsts, reaches: Vec::new(), span: 0..0 };
        let mut edges: Vec<_> = ribbon.stations.iter().map(|at| [-1.0, 1.0].map(|way| ribbon.edge(at, way))).collect();
        let shows = |edges: &[Option<f32>; 2]| edges.iter().any(Option::is_some);
        let first = edges.iter().position(shows).filter(|_| role == Role::Footwear).unwrap_or(0);
        let last = edges.iter().rposition(shows).filter(|_| role == Role::Legwear).unwrap_or(edges.len() - 1);
        ribbon.span = first..last + 1;
        // Fingers and toes say nothing of its width.
        edges[(firsts[2] + ribbon.stations.len()) / 2..].fill([None; 2]);
        // Where one edge shows, the limb's width gives the other. Where neither does, both run on.
        let widths = bridged(edges.iter().map(|[a, b]| Some((*a)? + (*b)?).filter(|width| *width > 1.2)), 2.0);
        let [near, far] = [0, 1].map(|way| {
            let told = edges.iter().zip(&widths).map(|(edges, width)| edges[way].or(edges[1 - way].map(|e| width - e)));
            let told = bridged(told, 1.0);
            let even = smoothed(&smoothed(&told, chain.radii[1] as usize / 2), chain.radii[1] as usize / 2);
            // It leaves each place where its edge shows exactly, and then eases into the even line.
            let shown = edges.iter().zip(&even).map(|(edges, even)| edges[way].map(|edge| edge - even));
            let near = smoothed(
                &shown.clone().map(|off| f32::from(off.is_some())).collect::<Vec<_>>(),
                chain.radii[1] as usize,
            );
            let offs = smoothed(&bridged(shown, 0.0), 2);
            (0..even.len()).map(|at| even[at] + offs[at] * (near[at] * 2.0).min(1.0)).collect::<Vec<_>>()
        });
        let reaches = ribbon.stations.iter().zip(near.into_iter().zip(far));
        ribbon.reaches = reaches.map(|(at, (near, far))| [near * at.radius, far * at.radius]).collect();
        ribbon
    }

    fn side_at(&self, point: Vec2) -> Option<Side> {
        let (x, y) = (point.x.floor() as i32, point.y.floor() as i32);
        self.sides.get(x, y).flatten().filter(|_| self.art.at(x, y)[3] > HALF)
    }

    /// How many radii from the chain the limb ends against nothing, if it does.
    fn edge(&self, station: &Station, way: f32) -> Option<f32> {
        let mut own = 0.0;
        for step in 0..(station.radius * WIDEST) as u32 {
            match self.side_at(station.centre + station.normal * way * step as f32) {
                Some(side) if side == self.side => own += 1.0,
                Some(_) if own == 0.0 => {}
                Some(_) => return None,
                None => return (own > station.radius / 5.0).then(|| (step as f32 - 0.5) / station.radius),
            }
        }
        None
    }

    /// The other limb's opaque pixels that this one passes under.
    pub fn hidden(&self) -> Vec<Hidden> {
        let is_other =
            |&(x, y): &(i32, i32)| self.sides[(x, y)] == Some(self.side.opposite()) && is_opaque(self.art, x, y);
        let under = |(x, y): (i32, i32), link: usize| {
            let (from, way) = (Vec2::new(x as f32, y as f32) + 0.5 - self.chain.points[link], self.chain.link(link));
            let share = from.dot(way) / way.length_squared().max(1e-3);
            let station = self.firsts[link] + (share.clamp(0.0, 1.0) * way.length()) as usize;
            let (off, reaches) = (from - way * share.clamp(0.0, 1.0), self.reaches[station]);
            let aside = off.length().copysign(off.dot(self.stations[station].normal));
            let depth = (reaches[0] + aside).min(reaches[1] - aside);
            (depth > -0.5 && (link > 0 || share > 0.0) && self.span.contains(&station)).then(|| {
                let width = (reaches[0] + reaches[1]).max(1.0);
                let across = ((reaches[0] + aside) / width).clamp(0.0, 1.0);
                Hidden { at: (x, y), depth, deepness: depth * 2.0 / width, station, across }
            })
        };
        let deepest = |at| (0..3).filter_map(|link| under(at, link)).max_by(|a, b| a.depth.total_cmp(&b.depth));
        self.art.rect().pixels().filter(is_other).filter_map(deepest).collect()
    }

    /// The colours of hidden pixels: those that show at the same place across the limb, before and after, or failing
    /// that on its other side. So its outline and shading go on. `is_clear` says which pixels may be copied.
    pub fn colors(&self, hidden: &[Hidden], is_clear: &Grid<bool>) -> Vec<((i32, i32), [u8; 4])> {
        let radius = self.chain.radii[1];
        let lanes: Vec<_> = (0..LANES).map(|lane| self.lane(lane, is_clear)).collect();
        let color = |hidden: &Hidden| {
            let place = (hidden.across * LANES as f32 - 0.5).clamp(0.0, LANES as f32 - 1.001);
            let (mut sum, mut total) = (Vec3::ZERO, 0.0);
            for (lane, share) in [(place as usize, 1.0 - place.fract()), (place as usize + 1, place.fract())] {
                for (lane, toll) in [(lane, 1.0), (LANES - 1 - lane, radius * 2.0)] {
                    let next = lanes[lane].partition_point(|(station, _)| *station < hidden.station);
                    for (station, color) in lanes[lane].iter().take(next + 1).skip(next.saturating_sub(1)) {
                        let weight = (share + 1e-3) / (station.abs_diff(hidden.station) as f32 + toll).powi(2);
                        (sum, total) = (sum + *color * weight, total + weight);
                    }
                }
            }
            let [r, g, b] = (sum / total).to_array().map(|value| (value + 0.5) as u8);
            (total > 0.0).then_some((hidden.at, [r, g, b, ((hidden.depth + 0.5).min(1.0) * 255.0) as u8]))
        };
        hidden.iter().filter_map(color).collect()
    }

    /// The stations at which one lane shows, each with its colour there, less the marks that would become streaks.
    fn lane(&self, lane: usize, is_clear: &Grid<bool>) -> Vec<(usize, Vec3)> {
        let shown = |(index, (station, [near, far])): (usize, (&Station, &[f32; 2]))| {
            let point = station.centre + station.normal * ((near + far) * (lane as f32 + 0.5) / LANES as f32 - near);
            let (x, y) = (point.x as i32, point.y as i32);
            let [r, g, b, _] = self.art.at(x, y).map(f32::from);
            (self.side_at(point) == Some(self.side) && is_clear.holds(x, y)).then_some((index, Vec3::new(r, g, b)))
        };
        let shown: Vec<_> = self.stations.iter().zip(&self.reaches).enumerate().filter_map(shown).collect();
        let reach = (self.chain.radii[1] / 3.0) as usize + 1;
        let runs = shown.chunk_by(|a, b| a.0 + 1 == b.0).filter(|run| run.len() > reach / 2);
        let evened = |run: &[(usize, Vec3)]| {
            let mean = |near: &[(usize, Vec3)]| near.iter().map(|(_, color)| color).sum::<Vec3>() / near.len() as f32;
            let around = |place: usize| &run[place.saturating_sub(reach)..(place + reach + 1).min(run.len())];
            (0..run.len()).map(|place| (run[place].0, mean(around(place)))).collect::<Vec<_>>()
        };
        runs.flat_map(evened).collect()
    }
}

/// Whether a pixel hides what is filled in behind it. A model leaves the line between two limbs a little clear.
fn is_opaque(art: &Art, x: i32, y: i32) -> bool {
    let is_between = |(dx, dy): &(i32, i32)| [3, -3].iter().all(|way| art.at(x + dx * way, y + dy * way)[3] == 255);
    art.at(x, y)[3] == 255 || art.at(x, y)[3] > HALF && AROUND.iter().filter(|way| is_between(way)).count() >= 4
}

/// With each gap crossed by a straight line, and the ends held level. `usual` stands in if nothing is known.
fn bridged(values: impl ExactSizeIterator<Item = Option<f32>>, usual: f32) -> Vec<f32> {
    let count = values.len();
    let known: Vec<_> = values.enumerate().filter_map(|(index, value)| Some((index, value?))).collect();
    let at = |index: usize| {
        let next = known.partition_point(|(place, _)| *place < index);
        match (known[..next].last(), known.get(next)) {
            (Some(&(from, a)), Some(&(to, b))) => a + (b - a) * (index - from) as f32 / (to - from) as f32,
            (before, after) => before.or(after).map_or(usual, |(_, value)| *value),
        }
    };
    (0..count).map(at).collect()
}

fn smoothed(values: &[f32], reach: usize) -> Vec<f32> {
    let around = |index: usize| &values[index.saturating_sub(reach)..(index + reach + 1).min(values.len())];
    (0..values.len()).map(around).map(|near| near.iter().sum::<f32>() / near.len() as f32).collect()
}
