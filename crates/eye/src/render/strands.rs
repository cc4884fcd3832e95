//! Hairs as lines with exact coverage. One that is thinner than its blur loses opacity, and not width.

use std::iter::StepBy;
use std::ops::Range;

use glam::{Vec2, Vec3, Vec4};
use tronie_look::Screen;
use tronie_raster::lanes::{LANES, Lanes, Real, Simd, Words};
use tronie_raster::{Isa, Picture, with_simd};

use super::illumination::Vertex;
use super::lens::WIDEST_PX;
use super::screen::{Pixels, store_part};
use super::{BAND_ROWS, Band, Projection};
use crate::hair::Strands;
use crate::materials::{Fibre, LASH_MAP_MM, Light, shade_hair, vector};
use crate::math::mix;
use crate::{Camera, Region};

const MAP_SIDE: usize = 448;

/// A bead in the picture.
#[derive(Clone, Copy)]
struct Joint {
    at: Vec2,
    /// The hair's direction. The line across it here ends one segment and starts the next, with no gap or overlap.
    heading: Vec2,
    /// Depth, half the hair's width, half the width of its blurred edge, and opacity.
    form: Vec4,
    color: Vec4,
}

/// The pixels in some rows that a segment may cover, as the row and the first column of each set of lanes.
#[inline]
fn sets(
    from: &Joint,
    to: &Joint,
    rows: Range<usize>,
    stride: usize,
) -> impl Iterator<Item = (usize, StepBy<Range<usize>>)> {
    let (start, run, reach) = (from.at, to.at - from.at, (from.form.y + from.form.z).max(to.form.y + to.form.z));
    let (least, most, length) = (from.at.min(to.at) - reach, from.at.max(to.at) + reach, run.length());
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

/// A segment's part of a set of pixels.
struct Cover<R> {
    coverage: R,
    /// From 0 at its first joint to 1.
    along: R,
    depth: R,
    /// How far inside the hair itself, with no blur, the pixel's centre is.
    inside: R,
}

#[inline(always)]
fn edge<R: Real>(offset: R) -> R {
    let offset = offset.max(-1.0).min(1.0);
    offset * (offset * offset * -0.25 + 0.75)
}

#[inline(always)]
fn cover<S: Simd>(simd: S, from: &Joint, to: &Joint, x: usize, y: usize) -> Cover<Lanes<S>> {
    let right = Lanes::new(simd, [0.5, 1.5, 2.5, 3.5, 4.5, 5.5, 6.5, 7.5]) + (x as f32 - from.at.x);
    let (down, run) = (right.constant(y as f32 + 0.5 - from.at.y), to.at - from.at);
    let past = right * from.heading.x + down * from.heading.y;
    let short = -(right * to.heading.x + down * to.heading.y) + run.dot(to.heading);
    let (along, change) = ((past / (past + short).max(1e-6)).saturate(), to.form - from.form);
    let (aside, below) = (right - along * run.x, down - along * run.y);
    let off = past.if_less(0.0, 1e4, (-short).if_less(0.0, (aside * aside + below * below).sqrt(), 1e4));
    let (half, sharpness) = (along * change.y + from.form.y, off.constant(1.0) / (along * change.z + from.form.z));
    let coverage = (edge((off + half) * sharpness) - edge((off - half) * sharpness)) * (along * change.w + from.form.w);
    Cover { coverage, along, depth: along * change.x + from.form.x, inside: half - off }
}

/// The direction of a line of points at one of them.
fn heading(points: &[Vec2], index: usize) -> Vec2 {
    let toward = |from: usize, to: usize| (points[to.min(points.len() - 1)] - points[from]).normalize_or_zero();
    (toward(index.saturating_sub(1), index) + toward(index, index + 1)).normalize_or_zero()
}

/// The lashes as a lamp sees them, for [`Light::lashes`], and the corners of the box that holds them.
pub fn silhouettes(isa: Isa, hair: &Strands, axes: [Vec3; 3], middle: Vec3) -> (Picture, [Vec2; 2]) {
    let mut bounds = [Vec2::ONE, Vec2::ZERO];
    let [mut hidden, mut nearness] = [(); 2].map(|()| vec![0.0; MAP_SIDE * MAP_SIDE]);
    for beads in hair.of(Region::Lash) {
        let seen: Vec<_> = beads
            .iter()
            .map(|bead| Vec3::from(axes.map(|axis| axis.dot(bead.position - middle))) / LASH_MAP_MM + 0.5)
            .collect();
        let points: Vec<_> = seen.iter().map(|seen| seen.truncate() * MAP_SIDE as f32).collect();
        bounds =
            seen.iter().fold(bounds, |[least, most], seen| [least.min(seen.truncate()), most.max(seen.truncate())]);
        let joint = |index: usize| {
            let form = Vec4::new(seen[index].z, beads[index].width_mm / 2.0 * MAP_SIDE as f32 / LASH_MAP_MM, 0.9, 1.0);
            Joint { at: points[index], heading: heading(&points, index), form, color: Vec4::ZERO }
        };
        let joints: Vec<_> = (0..beads.len()).map(joint).collect();
        with_simd!(isa, simd => for pair in joints.windows(2) {
            for (y, columns) in sets(&pair[0], &pair[1], 0..MAP_SIDE, MAP_SIDE) {
                for x in columns {
                    let (screen, at) = (Pixels::blind(simd), y * MAP_SIDE + x);
                    let Cover { coverage, depth, .. } = cover(simd, &pair[0], &pair[1], x, y);
                    let over = [screen.load(&hidden, at).mix(1.0, coverage), screen.load(&nearness, at).mix(depth, coverage)];
                    store_part(&mut hidden[at..], over[0].to_array());
                    store_part(&mut nearness[at..], over[1].to_array());
                }
            }
        });
    }
    let mut texels = Vec::with_capacity(hidden.len());
    with_simd!(isa, simd => for at in (0..hidden.len()).step_by(LANES) {
        let screen = Pixels::blind(simd);
        texels.extend(Words::pack([screen.load(&hidden, at), screen.load(&nearness, at), screen.uniform(0.0), screen.uniform(1.0)]));
    });
    (Picture { width: MAP_SIDE as u32, height: MAP_SIDE as u32, pixels: texels }, bounds)
}

/// Every hair, lit and projected.
pub struct Segments {
    joints: Vec<Joint>,
    /// For each band, the first joint of each segment that reaches it.
    bins: Vec<Vec<(u32, Region)>>,
    /// A hair this far behind a surface still lies on it.
    slack_mm: f32,
}

fn colors(isa: Isa, hair: &Strands, vertices: &[Vertex], light: &Light, camera: Vec3) -> Vec<Vec4> {
    let mut rows = Vec::with_capacity(hair.beads.len() + LANES);
    for beads in hair.strands.iter().map(|strand| &hair.beads[strand.beads.clone()]) {
        rows.extend(beads.iter().enumerate().map(|(index, bead)| {
            let tangent = beads[(index + 1).min(beads.len() - 1)].position - beads[index.saturating_sub(1)].position;
            let (exposed, ambient) = (vertices[bead.node][1].w, vertices[bead.node][4].truncate());
            [
                tangent.extend(mix(exposed, 0.8, bead.clear)),
                bead.position.extend(0.0),
                bead.albedo.extend(0.0),
                ambient.lerp(light.ambient, bead.clear).extend(0.0),
            ]
        }));
    }
    rows.resize(rows.len().next_multiple_of(LANES), [Vec4::ONE; 4]);
    let mut colors = Vec::with_capacity(rows.len());
    for rows in rows.as_chunks::<LANES>().0 {
        let groups = [0, 1, 2, 3].map(|group| rows.map(|row| row[group].to_array()));
        let [red, green, blue] = with_simd!(isa, simd => {
            let (screen, first) = (Pixels::blind(simd), Lanes::transpose(simd, &groups[0]));
            let fibre = Fibre {
                tangent: vector(&first).normalize(),
                view: (screen.uniform3(camera) - vector(&Lanes::transpose(simd, &groups[1]))).normalize(),
                albedo: vector(&Lanes::transpose(simd, &groups[2])),
                exposed: first[3],
                ambient: vector(&Lanes::transpose(simd, &groups[3])),
            };
            let color = shade_hair(&screen, light, &fibre);
            [color.x.to_array(), color.y.to_array(), color.z.to_array()]
        });
        colors.extend((0..LANES).map(|lane| Vec4::new(red[lane], green[lane], blue[lane], 1.0)));
    }
    colors
}

impl Segments {
    pub fn new(
        isa: Isa,
        hair: &Strands,
        vertices: &[Vertex],
        light: &Light,
        projection: &Projection,
        camera: &Camera,
    ) -> Self {
        let colors = colors(isa, hair, vertices, light, projection.camera_position());
        let seen: Vec<_> = hair.beads.iter().map(|bead| projection.project(bead.position)).collect();
        let points: Vec<_> = seen.iter().map(|seen| seen.truncate()).collect();
        let (mut joints, mut bins) =
            (Vec::with_capacity(seen.len()), vec![Vec::new(); (camera.height as usize).div_ceil(BAND_ROWS)]);
        for strand in &hair.strands {
            for index in strand.beads.clone() {
                let (bead, depth) = (&hair.beads[index], seen[index].z);
                let [growth, least] = camera.blur();
                let blur = (least + growth * depth * depth).min(WIDEST_PX * WIDEST_PX);
                // The edge's curve has a σ of its half width over √5, and a pixel's own square adds a twelfth.
                let form = Vec4::new(
                    depth,
                    bead.width_mm / 2.0 * projection.scale_at(depth),
                    (5.0 * (blur + 1.0 / 12.0)).sqrt(),
                    bead.opacity,
                );
                let heading = heading(&points[strand.beads.clone()], index - strand.beads.start);
                joints.push(Joint { at: points[index], heading, form, color: colors[index] });
            }
            for index in strand.beads.start..strand.beads.end - 1 {
                let (from, to) = (&joints[index], &joints[index + 1]);
                let reach = (from.form.y + from.form.z).max(to.form.y + to.form.z);
                let (least, most) = (from.at.min(to.at) - reach, from.at.max(to.at) + reach);
                if most.cmpgt(Vec2::ZERO).all() && least.cmplt(projection.size).all() {
                    let last = (most.y as usize / BAND_ROWS).min(bins.len() - 1);
                    bins[least.y as usize / BAND_ROWS..=last]
                        .iter_mut()
                        .for_each(|bin| bin.push((index as u32, strand.region)));
                }
            }
        }
        Self { joints, bins, slack_mm: 0.15 + 2.0 / camera.pixels_per_mm }
    }

    pub fn draw(&self, isa: Isa, band: &mut Band) {
        let (surface_mm, rows) = (band.depth_mm.clone(), band.rows());
        with_simd!(isa, simd => for &(index, region) in &self.bins[band.top / BAND_ROWS] {
            let (screen, from, to) = (Pixels::blind(simd), &self.joints[index as usize], &self.joints[index as usize + 1]);
            // Pictures are reduced in display values and not in light, which makes dark hairs bolder.
            let boldness = if region == Region::Skin { 0.0 } else { 0.5 };
            for (y, columns) in sets(from, to, rows.clone(), band.stride) {
                for x in columns {
                    let (at, Cover { coverage, along, depth, inside }) = ((y - rows.start) * band.stride + x, cover(simd, from, to, x, y));
                    let coverage = depth.if_less(screen.load(&surface_mm, at) + self.slack_mm, coverage, 0.0);
                    let bold = coverage * (coverage.complement() * boldness + 1.0);
                    let alpha = screen.load(&band.alpha, at).mix(1.0, bold);
                    let share = bold / alpha.max(1e-6);
                    store_part(&mut band.alpha[at..], alpha.to_array());
                    for (channel, plane) in band.light.iter_mut().enumerate() {
                        let color = along * (to.color[channel] - from.color[channel]) + from.color[channel];
                        let over = screen.load(plane, at).mix(color, share);
                        store_part(&mut plane[at..], over.to_array());
                    }
                    // A hair owns the pixels whose centres it covers, however blurred it is.
                    let owned = inside.min(coverage);
                    if region != Region::Skin && owned.any_positive() {
                        for ((pixel, owned), depth) in (at..).zip(owned.to_array()).zip(depth.to_array()) {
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
