//! Hairs as pixels.

use std::iter::StepBy;
use std::ops::Range;

use glam::Vec2;
use rayon::prelude::*;
use tronie_look::Screen;
use tronie_raster::lanes::{LANES, Lanes, Real, Simd, Words};
use tronie_raster::{Isa, Picture, with_simd};

use super::illumination::Illumination;
use super::screen::{Pixels, groups_of, rows_of, store_part};
use super::{BAND_ROWS, Band, Projection};
use crate::anatomy::ROWS;
use crate::materials::{Joint, LASH_MAP_SIDE, LampView, SHARED_GROUPS, Viewer, extended, shade_hair, vector};
use crate::posed::{BEAD_GROUPS, unlink};
use crate::{Camera, Region};

type Bead = [[f32; 4]; BEAD_GROUPS];

/// The ends of a segment, and how far from the line between them it can cover anything.
#[inline]
fn extent(from: &Joint<f32>, to: &Joint<f32>) -> (Vec2, Vec2, f32) {
    (from.at.into(), to.at.into(), (from.half_width + from.softness).max(to.half_width + to.softness))
}

/// The pixels in some rows that a segment may cover, as the row and the first column of each set of lanes.
#[inline]
fn sets(
    from: &Joint<f32>,
    to: &Joint<f32>,
    rows: Range<usize>,
    stride: usize,
) -> impl Iterator<Item = (usize, StepBy<Range<usize>>)> {
    let (start, end, reach) = extent(from, to);
    let (least, most, run) = (start.min(end) - reach, start.max(end) + reach, end - start);
    let length = run.length();
    let (lean, slack) =
        if run.y.abs() > 0.02 * length { (run.x / run.y, reach * length / run.y.abs()) } else { (0.0, f32::MAX) };
    (rows.start.max((least.y + 0.5) as usize)..rows.end.min((most.y + 0.5) as usize)).map(move |y| {
        let middle = start.x + (y as f32 + 0.5 - start.y) * lean;
        let (first, end) = ((least.x.max(middle - slack) + 0.5) as usize, (most.x.min(middle + slack) + 0.5) as usize);
        let count = end.min(stride).saturating_sub(first).next_multiple_of(LANES);
        let first = first.min(stride - count);
        (y, (first..first + count).step_by(LANES))
    })
}

#[inline(always)]
fn in_lanes<S: Simd>(simd: S, joint: &Joint<f32>) -> Joint<Lanes<S>> {
    let [place, form] = joint.groups();
    Joint::from_groups([Lanes::splat_four(simd, place), Lanes::splat_four(simd, form)])
}

#[inline(always)]
fn centres<S: Simd>(simd: S, x: usize, y: usize) -> [Lanes<S>; 2] {
    [Lanes::new(simd, [0.5, 1.5, 2.5, 3.5, 4.5, 5.5, 6.5, 7.5]) + x as f32, Lanes::splat(simd, y as f32 + 0.5)]
}

/// Eight beads from this one on, each with the places of those before and after it.
fn with_neighbours(beads: &[Bead], first: usize) -> [[[f32; 4]; BEAD_GROUPS + 2]; LANES] {
    std::array::from_fn(|lane| {
        let index = (first + lane).min(beads.len() - 1);
        let ([place, color, rest], (_, [back, on])) = (beads[index], unlink(beads[index][2][3]));
        [place, color, rest, beads[index - back][0], beads[index + on][0]]
    })
}

/// The index and region of each bead that starts a segment.
fn starts(beads: &[Bead]) -> impl Iterator<Item = (usize, Region)> {
    let links = beads.iter().map(|bead| unlink(bead[2][3])).enumerate();
    links.filter(|(_, (_, [_, on]))| *on == 1).map(|(index, (region, _))| (index, region))
}

fn joints(isa: Isa, beads: &[Bead], viewer: &impl Viewer) -> Vec<Joint<f32>> {
    let set = |first: usize| {
        let rows = with_simd!(isa, simd => {
            let [place, color, _, before, after] = groups_of(simd, &with_neighbours(beads, first));
            let points = [vector(&before), vector(&place), vector(&after)];
            rows_of(viewer.joint(&Pixels::blind(simd), points, place[3], color[3]).groups())
        });
        rows.map(Joint::from_groups)
    };
    (0..beads.len()).step_by(LANES).map(set).collect::<Vec<_>>().into_flattened()
}

/// The lashes as a lamp sees them, for [`Light::lashes`](crate::materials::Light::lashes).
pub fn silhouettes(isa: Isa, beads: &[Bead], lamp: &LampView) -> Picture {
    let (joints, side) = (joints(isa, beads, lamp), LASH_MAP_SIDE);
    let [mut hidden, mut nearness] = [(); 2].map(|()| vec![0.0; side * side]);
    with_simd!(isa, simd => for (index, _) in starts(beads).filter(|(_, region)| *region == Region::Lash) {
        let (screen, from, to) = (Pixels::blind(simd), in_lanes(simd, &joints[index]), in_lanes(simd, &joints[index + 1]));
        for (y, columns) in sets(&joints[index], &joints[index + 1], 0..side, side) {
            for x in columns {
                let (at, cover) = (y * side + x, from.cover(&to, centres(simd, x, y)));
                let over = [screen.load(&hidden, at).mix(1.0, cover.coverage), screen.load(&nearness, at).mix(cover.depth, cover.coverage)];
                store_part(&mut hidden[at..], over[0].to_array());
                store_part(&mut nearness[at..], over[1].to_array());
            }
        }
    });
    let mut texels = Vec::with_capacity(hidden.len());
    with_simd!(isa, simd => for at in (0..hidden.len()).step_by(LANES) {
        let screen = Pixels::blind(simd);
        texels.extend(Words::pack([screen.load(&hidden, at), screen.load(&nearness, at), screen.uniform(0.0), screen.uniform(1.0)]));
    });
    Picture { width: side as u32, height: side as u32, pixels: texels }
}

/// Every hair, lit and projected.
pub struct Segments {
    joints: Vec<Joint<f32>>,
    colors: Vec<[[f32; 4]; 1]>,
    /// For each band, the first joint of each segment that reaches it.
    bins: Vec<Vec<(u32, Region)>>,
}

fn colors(isa: Isa, beads: &[Bead], lit: &Illumination, projection: &Projection) -> Vec<[[f32; 4]; 1]> {
    let camera = projection.camera_position();
    let set = |first: usize| {
        let records = with_neighbours(beads, first);
        let shared = records.map(|[_, _, [column, row, ..], ..]| {
            SHARED_GROUPS.map(|group| lit.vertices[column as usize * ROWS + row as usize][group].to_array())
        });
        with_simd!(isa, simd => {
            let ([place, color, rest, before, after], shared) = (groups_of(simd, &records), groups_of(simd, &shared));
            let run = vector(&after) - vector(&before);
            let color = shade_hair(&Pixels::blind(simd), (&lit.light, camera), &[place, color, rest], run, &shared);
            rows_of([extended(color, run.x)])
        })
    };
    (0..beads.len()).into_par_iter().step_by(LANES).with_min_len(256).map(set).collect::<Vec<_>>().into_flattened()
}

impl Segments {
    pub fn new(isa: Isa, beads: &[Bead], lit: &Illumination, projection: &Projection, camera: &Camera) -> Self {
        let (joints, colors) = (joints(isa, beads, &(projection, camera)), colors(isa, beads, lit, projection));
        let mut bins = vec![Vec::new(); (camera.height as usize).div_ceil(BAND_ROWS)];
        for (index, region) in starts(beads) {
            let (from, to, reach) = extent(&joints[index], &joints[index + 1]);
            let (least, most) = (from.min(to) - reach, from.max(to) + reach);
            if most.cmpgt(Vec2::ZERO).all() && least.cmplt(projection.size).all() {
                let last = (most.y as usize / BAND_ROWS).min(bins.len() - 1);
                bins[least.y as usize / BAND_ROWS..=last].iter_mut().for_each(|bin| bin.push((index as u32, region)));
            }
        }
        Self { joints, colors, bins }
    }

    pub fn draw(&self, isa: Isa, camera: &Camera, band: &mut Band) {
        let (surface_mm, rows) = (band.depth_mm.clone(), band.rows());
        with_simd!(isa, simd => for &(index, region) in &self.bins[band.top / BAND_ROWS] {
            let (screen, first, second) = (Pixels::blind(simd), index as usize, index as usize + 1);
            let (from, to) = (in_lanes(simd, &self.joints[first]), in_lanes(simd, &self.joints[second]));
            let ([from_color], [to_color], number) = (self.colors[first], self.colors[second], screen.uniform(region.number()));
            for (y, columns) in sets(&self.joints[first], &self.joints[second], rows.clone(), band.stride) {
                for x in columns {
                    let (at, cover) = ((y - rows.start) * band.stride + x, from.cover(&to, centres(simd, x, y)));
                    let [opacity, owned] = cover.over(&screen, camera, number, screen.load(&surface_mm, at));
                    let alpha = screen.load(&band.alpha, at).mix(1.0, opacity);
                    let share = opacity / alpha.max(1e-6);
                    store_part(&mut band.alpha[at..], alpha.to_array());
                    for (channel, plane) in band.light.iter_mut().enumerate() {
                        let color = cover.along * (to_color[channel] - from_color[channel]) + from_color[channel];
                        let over = screen.load(plane, at).mix(color, share);
                        store_part(&mut plane[at..], over.to_array());
                    }
                    if owned.any_positive() {
                        for ((pixel, owned), depth) in (at..).zip(owned.to_array()).zip(cover.depth.to_array()) {
                            if owned > 0.0 {
                                (band.regions[pixel], band.depth_mm[pixel]) = (region, depth.min(band.depth_mm[pixel]));
                            }
                        }
                    }
                }
            }
        });
    }
}
