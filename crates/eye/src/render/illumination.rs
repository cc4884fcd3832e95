//! The light at each vertex, and the light as materials read it.

use std::sync::Arc;

use glam::{Mat3, Vec4};
use rayon::prelude::*;
use tronie_raster::lanes::{LANES, Lanes, Simd, V3};
use tronie_raster::{Isa, Wrap, with_simd};

use super::horizon::{Heights, Terrain, Ways};
use super::screen::{Pixels, groups_of, rows_of};
use super::{Projection, strands};
use crate::anatomy::{COLUMNS, ROWS};
use crate::materials::{GROUPS, KEYED, LampView, Light, Scatter, Surroundings, extended, vector};
use crate::memo::Memo;
use crate::posed::{PoseKey, Posed};
use crate::textures::map_of;
use crate::{Eye, Lighting};

/// What a vertex hands to its pixels, in the order of [`Patch::new`](crate::materials::Patch::new).
pub type Vertex = [Vec4; GROUPS];

/// The face's heights in a pose, and the part of the room that each vertex sees.
struct Shelter {
    heights: Heights,
    open: Vec<[f32; LANES]>,
}

impl Shelter {
    fn of(isa: Isa, posed: &Posed) -> Arc<Self> {
        static RECENT: Memo<PoseKey, Arc<Shelter>> = Memo::new(3);
        RECENT.get(posed.key, |_| {
            let heights = Heights::new(&posed.grid);
            let open = posed.node_sets().par_iter().with_min_len(ROWS).map(|nodes| {
                with_simd!(isa, simd => {
                    let [place, facing, ..] = groups_of(simd, nodes);
                    (simd, &heights).open(vector(&place), vector(&facing)).to_array()
                })
            });
            let open = open.collect();
            Arc::new(Self { heights, open })
        })
    }
}

/// Spreads light both ways along eight lines of vertices, given the first, the strides and the length of each.
#[inline(always)]
fn spread<S: Simd>(
    simd: S,
    scatter: &Scatter,
    (vertices, light): (&[Vertex], &mut [[f32; 4]]),
    [first, per_lane, per_step, steps]: [usize; 4],
) {
    let (screen, mut line) = (Pixels::blind(simd), Vec::with_capacity(steps));
    for step in 0..steps {
        let (mut rows, mut records) = ([0.0; LANES], [[[0.0; 4]; 2]; LANES]);
        for lane in 0..LANES {
            let index = first + lane * per_lane + step * per_step;
            (rows[lane], records[lane]) = ((index % ROWS) as f32, [vertices[index][0].into(), light[index]]);
        }
        let [place, own] = groups_of(simd, &records);
        line.push((vector(&place), Lanes::new(simd, rows), vector(&own)));
    }
    for turn in 1..2 * steps - 1 {
        let (from, to) = if turn < steps { (turn - 1, turn) } else { (2 * steps - 1 - turn, 2 * steps - 2 - turn) };
        let ((before, _, carried), (place, row, own)): (_, (V3<_>, _, _)) = (line[from], line[to]);
        line[to].2 = own + (carried - own) * scatter.taken(&screen, before - place, row);
    }
    for (step, (_, row, own)) in line.into_iter().enumerate() {
        for (lane, [own]) in rows_of([extended(own, row)]).into_iter().enumerate() {
            light[first + lane * per_lane + step * per_step] = own;
        }
    }
}

fn vertices(isa: Isa, eye: &Eye, posed: &Posed, lighting: &Lighting, projection: &Projection) -> Vec<Vertex> {
    let (around, shelter) = (Surroundings::new(&eye.palette, lighting, projection), Shelter::of(isa, posed));
    let (ways, scatter) = (Ways::new(around.toward, around.radius), Scatter::new(&eye.palette));
    let lit = (posed.node_sets(), &shelter.open).into_par_iter().with_min_len(ROWS).map(|(nodes, open)| {
        let rows = with_simd!(isa, simd => {
            let (screen, node) = (Pixels::blind(simd), groups_of(simd, nodes));
            let exposed = ways.exposed(&screen, &(simd, &shelter.heights), vector(&node[0]));
            rows_of(around.vertex(&screen, &node, [exposed, Lanes::new(simd, *open)]))
        });
        rows.map(|vertex| vertex.map(Vec4::from))
    });
    let mut vertices = lit.collect::<Vec<_>>().into_flattened();
    let mut light: Vec<_> = vertices.iter().map(|vertex| vertex[KEYED].to_array()).collect();
    let columns = (0..COLUMNS).step_by(LANES).map(|column| [column * ROWS, ROWS, 1, ROWS]);
    for lines in columns.chain((0..ROWS).step_by(LANES).map(|row| [row, 1, ROWS, COLUMNS])) {
        with_simd!(isa, simd => spread(simd, &scatter, (&vertices, &mut light), lines));
    }
    with_simd!(isa, simd => for (vertices, light) in vertices.chunks_mut(LANES).zip(light.chunks(LANES)) {
        let mut records = [[[0.0; 4]; 2]; LANES];
        for lane in 0..LANES {
            records[lane] = [vertices[lane][KEYED].into(), light[lane]];
        }
        let [own, spread] = groups_of(simd, &records);
        for (vertex, [keyed]) in vertices.iter_mut().zip(rows_of([Scatter::emerging(own, vector(&spread))])) {
            vertex[KEYED] = keyed.into();
        }
    });
    vertices
}

/// A pose in a light. It is the same wherever the camera is, so long as that is turned the same way.
pub struct Illumination {
    pub vertices: Vec<Vertex>,
    pub light: Light,
}

impl Illumination {
    /// `beads` are the pose's own, or none.
    pub fn of(
        isa: Isa,
        eye: &Eye,
        (posed, beads): (&Posed, &[[f32; 4]]),
        lighting: &Lighting,
        projection: &Projection,
    ) -> Arc<Self> {
        static RECENT: Memo<(PoseKey, usize, Lighting, Mat3), Arc<Illumination>> = Memo::new(2);
        RECENT.get((posed.key, beads.len(), lighting.clone(), projection.to_camera), |_| {
            let light = || {
                let (lamp, lashes) = (LampView::new(lighting, projection), beads.as_chunks().0);
                let lashes = lashes.get(posed.first_lash..).unwrap_or_default();
                let map = map_of("lashes", strands::silhouettes(isa, lashes, &lamp), [Wrap::Clamp; 2]);
                Light::new(&eye.palette, lighting, projection, map, lamp.bounds(lashes))
            };
            let (vertices, light) = rayon::join(|| vertices(isa, eye, posed, lighting, projection), light);
            Arc::new(Self { vertices, light })
        })
    }
}
