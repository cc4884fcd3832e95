//! How much of the key light and of the room each vertex sees, found by looking across a map of the face's heights.

use std::f32::consts::TAU;

use glam::{Vec2, Vec3};
use rayon::prelude::*;
use tronie_raster::lanes::{LANES, Lanes, Real, Simd, V3, Words};
use tronie_raster::{Isa, with_simd};

use crate::anatomy::{COLUMNS, Grid, ROWS};
use crate::math::mix;

const TEXELS_PER_MM: f32 = 4.0;
const LEAST_MM: Vec2 = Vec2::new(-36.0, -26.0);
const SIDE: usize = 256;
const SHADOW_STEPS_MM: [f32; 9] = [0.35, 0.7, 1.2, 1.9, 3.0, 4.6, 7.0, 11.0, 17.0];
const ROOM_STEPS_MM: [f32; 4] = [0.5, 1.3, 3.2, 8.0];
const ROOM_DIRECTIONS: usize = 7;
/// Heights closer than this to a vertex's own do not shade it, which hides the map's coarseness.
const BIAS_MM: f32 = 0.06;

/// For each texel, a column at a time, the four heights round it.
pub struct Heights(Vec<[f32; 4]>);

impl Heights {
    pub fn new(grid: &Grid) -> Self {
        let resampled = |column: usize| {
            let (nodes, mut row) = (&grid.nodes[column * ROWS..][..ROWS], 1);
            std::array::from_fn::<_, { SIDE + 1 }, _>(|texel| {
                let y = LEAST_MM.y + texel as f32 / TEXELS_PER_MM;
                while row < ROWS - 1 && nodes[row].position.y < y {
                    row += 1;
                }
                let (below, above) = (nodes[row - 1].position, nodes[row].position);
                mix(below.z, above.z, (y - below.y) / (above.y - below.y).max(1e-6))
            })
        };
        let columns: Vec<_> = (0..COLUMNS).into_par_iter().map(resampled).collect();
        let line = |texel: usize| {
            let (column, across) = grid.column_at(LEAST_MM.x + texel as f32 / TEXELS_PER_MM);
            std::array::from_fn::<_, { SIDE + 1 }, _>(|y| mix(columns[column][y], columns[column + 1][y], across))
        };
        let (mut texels, mut left) = (Vec::with_capacity(SIDE * SIDE), line(0));
        for right in (1..=SIDE).map(line) {
            texels.extend((0..SIDE).map(|y| [left[y], left[y + 1], right[y], right[y + 1]]));
            left = right;
        }
        Self(texels)
    }

    /// How far the face rises above a point, at an offset from it.
    #[inline(always)]
    fn rise<S: Simd>(&self, simd: S, from: V3<Lanes<S>>, offset: Vec2) -> Lanes<S> {
        let (right, up) =
            ((from.x + (offset.x - LEAST_MM.x)) * TEXELS_PER_MM, (from.y + (offset.y - LEAST_MM.y)) * TEXELS_PER_MM);
        let (x, y) = (right.max(0.0).min(SIDE as f32 - 0.001), up.max(0.0).min(SIDE as f32 - 0.001));
        let [a, b, c, d] = Lanes::transpose(simd, &Words::index(y, x, SIDE as u32).gather(&self.0));
        // Off the map the face is taken to fall away, and so shades nothing.
        let off = (right - x).abs() + (up - y).abs();
        a.mix(b, y.fract()).mix(c.mix(d, y.fract()), x.fract()) - from.z - BIAS_MM - off * 0.5
    }

    /// For eight vertices, the parts that they see of a lamp of an angular radius, and of the room.
    pub fn sight(&self, isa: Isa, vertices: [[[f32; 4]; LANES]; 2], ways: &Ways) -> [[f32; LANES]; 2] {
        with_simd!(isa, simd => {
            let ([x, y, z, _], [normal_x, normal_y, normal_z, _]) = (Lanes::transpose(simd, &vertices[0]), Lanes::transpose(simd, &vertices[1]));
            let (from, normal) = (V3::new(x, y, z), V3::new(normal_x, normal_y, normal_z));
            let (mut exposed, mut hidden) = (x.constant(0.0), x.constant(0.0));
            for way in ways.to_lamp {
                let mut slope = x.constant(-50.0);
                for step in SHADOW_STEPS_MM {
                    slope = slope.max(self.rise(simd, from, way * step) * step.recip());
                }
                let clearance = (-slope * ways.elevation.x + ways.elevation.y) / (slope * slope + 1.0).sqrt();
                exposed = exposed + clearance.ease(-ways.radius, ways.radius);
            }
            for way in ways.to_room {
                let mut highest = x.constant(0.0);
                for step in ROOM_STEPS_MM {
                    let toward = V3::new(x.constant(way.x * step), x.constant(way.y * step), self.rise(simd, from, way * step));
                    highest = highest.max(normal.dot(toward.normalize()));
                }
                hidden = hidden + highest * (highest * 0.5 + 0.6);
            }
            [(exposed * (1.0 / 3.0)).to_array(), (hidden * (1.0 / ROOM_DIRECTIONS as f32)).complement().max(0.0).to_array()]
        })
    }
}

/// The directions in which to look.
pub struct Ways {
    to_lamp: [Vec2; 3],
    /// The cosine and sine of the lamp's height above the plane of the face.
    elevation: Vec2,
    radius: f32,
    to_room: [Vec2; ROOM_DIRECTIONS],
}

impl Ways {
    pub fn new(toward: Vec3, radius_rad: f32) -> Self {
        let (level, radius) = (toward.truncate().length(), radius_rad + 0.12);
        let (way, fan) = (toward.truncate().normalize_or(Vec2::Y), (0.85 * radius / level.max(0.05)).min(1.2));
        Self {
            to_lamp: [-fan, 0.0, fan].map(|turn| Vec2::from_angle(turn).rotate(way)),
            elevation: Vec2::new(level, toward.z),
            radius,
            to_room: std::array::from_fn(|index| {
                Vec2::from_angle((index as f32 / ROOM_DIRECTIONS as f32 + 0.25) * TAU)
            }),
        }
    }
}
