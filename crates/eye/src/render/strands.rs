//! Hairs as lines with exact coverage. One that is thinner than its blur loses opacity, and not width.

use glam::{Vec2, Vec3, Vec4};
use tronie_look::Screen;
use tronie_raster::lanes::{LANES, Lanes};
use tronie_raster::{Isa, Picture, with_simd};

use super::illumination::Vertex;
use super::lens::WIDEST_PX;
use super::screen::Pixels;
use super::{BAND_ROWS, Band, Projection};
use crate::hair::Strands;
use crate::materials::{Fibre, LASH_MAP_MM, Light, shade_hair, vector};
use crate::math::mix;
use crate::{Camera, Region};

const MAP_SIDE: usize = 512;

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

/// Calls `touch` with each pixel of some rows that a segment covers, its coverage there, and how far along it lies.
#[inline]
fn cover(
    from: &Joint,
    to: &Joint,
    rows: std::ops::Range<usize>,
    width: usize,
    mut touch: impl FnMut(usize, usize, Vec4, f32, f32),
) {
    let (run, reach) = (to.at - from.at, (from.form.y + from.form.z).max(to.form.y + to.form.z));
    let Some(across) = run.perp().try_normalize() else { return };
    let (least, most) = (from.at.min(to.at) - reach, from.at.max(to.at) + reach);
    let (lean, slack) =
        if across.x.abs() > 0.02 { (-across.y / across.x, reach / across.x.abs()) } else { (0.0, f32::MAX) };
    for y in rows.start.max((least.y + 0.5) as usize)..rows.end.min((most.y + 0.5) as usize) {
        let middle = from.at.x + (y as f32 + 0.5 - from.at.y) * lean;
        for x in (least.x.max(middle - slack) + 0.5) as usize..width.min((most.x.min(middle + slack) + 0.5) as usize) {
            let centre = Vec2::new(x as f32, y as f32) + 0.5;
            let (past, short) = ((centre - from.at).dot(from.heading), (to.at - centre).dot(to.heading));
            if past >= 0.0 && short > 0.0 {
                let (t, off) = (past / (past + short), (centre - from.at).dot(across).abs());
                let form = from.form.lerp(to.form, t);
                let step = |edge: f32| {
                    let edge = (edge / form.z).clamp(-1.0, 1.0);
                    edge * (0.75 - 0.25 * edge * edge)
                };
                touch(x, y, form, (step(off + form.y) - step(off - form.y)) * form.w, t);
            }
        }
    }
}

/// The direction of a line of points at one of them.
fn heading(points: &[Vec2], index: usize) -> Vec2 {
    let toward = |from: usize, to: usize| (points[to.min(points.len() - 1)] - points[from]).normalize_or_zero();
    (toward(index.saturating_sub(1), index) + toward(index, index + 1)).normalize_or_zero()
}

/// The lashes as a lamp sees them, for [`Light::lashes`], and the corners of the box that holds them.
pub fn silhouettes(hair: &Strands, axes: [Vec3; 3], middle: Vec3) -> (Picture, [Vec2; 2]) {
    let mut bounds = [Vec2::ONE, Vec2::ZERO];
    let mut texels = vec![[0, 0, 0, 255]; MAP_SIDE * MAP_SIDE];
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
        for index in 1..beads.len() {
            cover(&joint(index - 1), &joint(index), 0..MAP_SIDE, MAP_SIDE, |x, y, form, coverage, _| {
                let [hidden, nearness, ..] = &mut texels[y * MAP_SIDE + x];
                let over = |below: u8, value: f32| (mix(below.into(), value * 255.0, coverage) + 0.5) as u8;
                (*hidden, *nearness) = (over(*hidden, 1.0), over(*nearness, form.x));
            });
        }
    }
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
                let blur = (camera.softness_px.powi(2) + (camera.defocus * camera.pixels_per_mm * depth).powi(2))
                    .min(WIDEST_PX * WIDEST_PX);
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

    pub fn draw(&self, band: &mut Band) {
        let (surface_mm, rows) = (band.depth_mm.clone(), band.rows());
        for &(index, region) in &self.bins[band.top / BAND_ROWS] {
            let (from, to) = (&self.joints[index as usize], &self.joints[index as usize + 1]);
            cover(from, to, rows.clone(), band.stride, |x, y, form, coverage, t| {
                let pixel = (y - rows.start) * band.stride + x;
                if form.x < surface_mm[pixel] + self.slack_mm && coverage > 0.0 {
                    let [red, green, blue] = &mut band.light;
                    let below = Vec4::new(red[pixel], green[pixel], blue[pixel], 1.0) * band.alpha[pixel];
                    // Pictures are reduced in display values and not in light, which makes dark hairs bolder.
                    let bold = if region == Region::Skin { coverage } else { coverage * (1.55 - 0.55 * coverage) };
                    let over = below.lerp(from.color.lerp(to.color, t), bold);
                    [red[pixel], green[pixel], blue[pixel]] = (over / over.w.max(1e-6)).truncate().to_array();
                    band.alpha[pixel] = over.w;
                    // A hair owns the pixels whose centres it covers, however blurred it is.
                    let off = (Vec2::new(x as f32, y as f32) + 0.5 - from.at.lerp(to.at, t)).length_squared();
                    if region != Region::Skin && off < form.y * form.y {
                        (band.regions[pixel], band.depth_mm[pixel]) = (region, form.x.min(band.depth_mm[pixel]));
                    }
                }
            });
        }
    }
}
