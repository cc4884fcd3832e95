//! The mesh as pixels: visibility at four samples, then shading in batches by material.

use glam::{Vec2, Vec3, Vec4};
use tronie_look::Screen;
use tronie_raster::lanes::{LANES, Lanes, Simd, Words};
use tronie_raster::triangle::{EMPTY_ID, EMPTY_KEY, FAR, Pattern, TAG_BITS, Triangle, Whole, Window};
use tronie_raster::{Isa, vectorized, with_simd};

use super::illumination::Vertex;
use super::projection::DEPTH_MM;
use super::screen::{Pixels, groups_of, rows_of};
use super::{BAND_ROWS, Band, Extras, Projection};
use crate::Region;
use crate::anatomy::{Anatomy, COLUMNS, LOWER_ROW, ROWS, UPPER_ROW};
use crate::materials::{GROUPS, GlobeMaterial, Light, Lit, Patch, SkinMaterial, Surface, extended, vector};
use crate::posed::Posed;

/// The first sample is at the pixel's centre, so that masks and depths are exact there.
pub const PATTERN: Pattern = Pattern { x: [0.5, 0.88, 0.22, 0.4], y: [0.5, 0.6, 0.78, 0.12] };
const KEYS_PER_MM: f32 = FAR / (2.0 * DEPTH_MM);
/// Samples of one material share a fragment unless they are this many pixels apart in depth.
pub const FOLD_PX: f32 = 2.5;

/// The projected mesh. A triangle's id is twice the index of its first vertex, plus its half of the square there.
pub struct Mesh {
    points: Vec<Vec3>,
    /// For each band, the ids of the triangles that reach it.
    bins: Vec<Vec<u32>>,
}

fn corners(id: u32) -> [usize; 3] {
    let first = id as usize / 2;
    [first, first + ROWS + 1, first + if id.is_multiple_of(2) { ROWS } else { 1 }]
}

impl Mesh {
    pub fn new(isa: Isa, posed: &Posed, projection: &Projection) -> Self {
        let mut points = Vec::with_capacity(COLUMNS * ROWS);
        with_simd!(isa, simd => for nodes in posed.node_sets() {
            let place = groups_of(simd, nodes)[0];
            for [seen] in rows_of([extended(projection.place(&Pixels::blind(simd), vector(&place)), place[3])]) {
                points.push(Vec3::from_slice(&seen));
            }
        });
        let mut bins = vec![Vec::new(); (projection.size.y as usize).div_ceil(BAND_ROWS)];
        for first in (0..COLUMNS - 1).flat_map(|column| column * ROWS..(column + 1) * ROWS - 1) {
            let [a, b, c, d] = [first, first + 1, first + ROWS, first + ROWS + 1].map(|index| points[index]);
            let (least, most) = (a.min(b).min(c.min(d)), a.max(b).max(c.max(d)));
            let in_view = most.x > 0.0 && most.y > 0.0 && least.x < projection.size.x && least.y < projection.size.y;
            if in_view && least.z > projection.nearest_mm() && (a != b || c != d) {
                let last = (most.y as usize / BAND_ROWS).min(bins.len() - 1);
                bins[least.y as usize / BAND_ROWS..=last]
                    .iter_mut()
                    .for_each(|bin| bin.extend([2 * first as u32, 2 * first as u32 + 1]));
            }
        }
        Self { points, bins }
    }

    fn triangle(&self, id: u32) -> Option<Triangle> {
        let corners =
            corners(id).map(|index| self.points[index]).map(|point| point.with_z((point.z + DEPTH_MM) * KEYS_PER_MM));
        Triangle::new(corners, id, (LOWER_ROW..UPPER_ROW).contains(&(id as usize / 2 % ROWS)).into())
    }
}

/// One triangle's part of one pixel.
#[derive(Clone, Copy)]
struct Fragment {
    at: Vec2,
    id: u32,
    pixel: u32,
    share: f32,
    /// It holds the pixel's centre.
    central: bool,
}

/// What every band reads.
pub struct Stage<'a> {
    isa: Isa,
    projection: &'a Projection,
    light: &'a Light,
    vertices: &'a [Vertex],
    mesh: &'a Mesh,
    skin: SkinMaterial,
    globe: GlobeMaterial,
    extras: Extras,
}

impl<'a> Stage<'a> {
    pub fn new(
        isa: Isa,
        anatomy: &Anatomy<'_>,
        projection: &'a Projection,
        light: &'a Light,
        vertices: &'a [Vertex],
        mesh: &'a Mesh,
        extras: Extras,
    ) -> Self {
        let (skin, globe) =
            (SkinMaterial::new(anatomy.eye, anatomy.pose.wet), GlobeMaterial::new(anatomy.eye, anatomy.globe));
        Self { isa, projection, light, vertices, mesh, skin, globe, extras }
    }

    pub fn shade(&self, band: &mut Band) {
        if self.extras.normals {
            band.normals = vec![[0; 4]; band.alpha.len()];
        }
        let [skin, globe] = self.fragments(band);
        self.run(&self.skin, skin, band);
        self.run(&self.globe, globe, band);
    }

    /// Those of the skin and of the globe.
    fn fragments(&self, band: &mut Band) -> [Vec<Fragment>; 2] {
        let window = Window { rows: band.rows(), columns: 0..band.stride, stride: band.stride, pattern: PATTERN };
        let (mut keys, mut ids) = (vec![[EMPTY_KEY; 4]; band.alpha.len()], vec![[EMPTY_ID; 4]; band.alpha.len()]);
        with_simd!(self.isa, simd => for id in &self.mesh.bins[band.top / BAND_ROWS] {
            if let Some(triangle) = self.mesh.triangle(*id) {
                window.fill(simd, &triangle, &Whole, &mut keys, &mut ids);
            }
        });
        let fold = ((FOLD_PX / self.projection.pixels_per_mm * KEYS_PER_MM) as u32) << TAG_BITS;
        let mut fragments = [Vec::with_capacity(keys.len() + keys.len() / 8), Vec::new()];
        for (y, row) in band.rows().zip((0..keys.len()).step_by(band.stride)) {
            for (x, pixel) in (row..row + band.stride).enumerate() {
                let (keys, ids) = (keys[pixel], ids[pixel]);
                let together = |key: u32| (key ^ keys[0]) & 1 == 0 && key.abs_diff(keys[0]) <= fold;
                let mut add = |sample: usize, share: f32| {
                    let at = Vec2::new(x as f32 + PATTERN.x[sample], y as f32 + PATTERN.y[sample]);
                    fragments[keys[sample] as usize & 1].push(Fragment {
                        at,
                        id: ids[sample],
                        pixel: pixel as u32,
                        share,
                        central: sample == 0,
                    });
                };
                if ids[0] != EMPTY_ID {
                    let depth_mm = (keys[0] >> TAG_BITS) as f32 / KEYS_PER_MM - DEPTH_MM;
                    band.depth_mm[pixel] = depth_mm;
                    band.seen_mm[pixel] = if keys[0] & 1 == 1 { depth_mm.max(0.0) } else { depth_mm };
                }
                if ids[0] != EMPTY_ID && together(keys[1]) && together(keys[2]) && together(keys[3]) {
                    band.alpha[pixel] = 1.0;
                    add(0, 1.0);
                } else {
                    let covered = ids.iter().filter(|id| **id != EMPTY_ID).count() as f32;
                    band.alpha[pixel] = covered / 4.0;
                    (0..4).filter(|sample| ids[*sample] != EMPTY_ID).for_each(|sample| add(sample, covered.recip()));
                }
            }
        }
        fragments
    }

    fn run(&self, material: &impl Surface, mut fragments: Vec<Fragment>, band: &mut Band) {
        let Some(&last) = fragments.last() else { return };
        fragments.resize(fragments.len().next_multiple_of(LANES), Fragment { share: 0.0, ..last });
        with_simd!(self.isa, simd => for fragments in fragments.as_chunks().0 {
            let lit = material.shade(&Pixels::blind(simd), self.light, &self.patch(simd, fragments));
            self.store(simd, fragments, &lit, band);
        });
    }

    /// Triangles are a few pixels across, so their values are interpolated flat on the screen.
    #[inline(never)]
    fn patch<S: Simd>(&self, simd: S, fragments: &[Fragment; LANES]) -> Patch<Lanes<S>> {
        vectorized!(simd, {
            let mut rows = [[[0.0; 4]; LANES]; GROUPS];
            for (lane, fragment) in fragments.iter().enumerate() {
                let [a, b, c] = corners(fragment.id);
                let origin = self.mesh.points[a].truncate();
                let (to_b, to_c, to_here) = (
                    self.mesh.points[b].truncate() - origin,
                    self.mesh.points[c].truncate() - origin,
                    fragment.at - origin,
                );
                let weights = (Vec2::new(to_here.perp_dot(to_c), to_b.perp_dot(to_here)) / to_b.perp_dot(to_c))
                    .max(Vec2::ZERO)
                    .min(Vec2::ONE);
                let (by_b, by_c) = (Vec4::splat(weights.x), Vec4::splat(weights.y));
                let (a, b, c) = (&self.vertices[a], &self.vertices[b], &self.vertices[c]);
                for group in 0..GROUPS {
                    rows[group][lane] =
                        (a[group] + (b[group] - a[group]) * by_b + (c[group] - a[group]) * by_c).to_array();
                }
            }
            let mut groups = [[Lanes::splat(simd, 0.0); 4]; GROUPS];
            for group in 0..GROUPS {
                groups[group] = Lanes::transpose(simd, &rows[group]);
            }
            let screen = Pixels::blind(simd);
            Patch::new(
                &groups,
                screen.uniform3(self.projection.camera_position()),
                screen.uniform(self.projection.pixels_per_mm.recip()),
            )
        })
    }

    #[inline(never)]
    fn store<S: Simd>(&self, simd: S, fragments: &[Fragment; LANES], lit: &Lit<Lanes<S>>, band: &mut Band) {
        vectorized!(simd, {
            let color = lit.bounded();
            for (plane, values) in band.light.iter_mut().zip([color.x, color.y, color.z]) {
                let values = values.to_array();
                for lane in 0..LANES {
                    plane[fragments[lane].pixel as usize] += values[lane] * fragments[lane].share;
                }
            }
            for (fragment, region) in fragments.iter().zip(lit.region.to_words().to_array()) {
                if fragment.central {
                    band.regions[fragment.pixel as usize] = Region::ALL[region as usize];
                }
            }
            if self.extras.normals {
                let screen = Pixels::blind(simd);
                let color = extended(self.projection.normal_color(&screen, lit.normal), screen.uniform(1.0));
                for (fragment, normal) in fragments.iter().zip(Words::pack(color)) {
                    if fragment.central {
                        band.normals[fragment.pixel as usize] = normal;
                    }
                }
            }
        });
    }
}
