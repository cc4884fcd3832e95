//! How much of the key light and of the room each vertex sees, found by looking across a map of the face's heights.

use std::f32::consts::TAU;
use std::sync::LazyLock;

use glam::{Vec2, Vec3};
use rayon::prelude::*;
use tronie_look::Screen;
use tronie_raster::lanes::{Lanes, Real, Simd, V3, Words};

use crate::anatomy::{COLUMNS, Grid, ROWS};
use crate::math::mix;

const TEXELS_PER_MM: f32 = 4.0;
const LEAST_MM: Vec2 = Vec2::new(-36.0, -26.0);
/// The map has one more height than this along each side.
pub const SIDE: usize = 256;
const SHADOW_STEPS_MM: [f32; 9] = [0.35, 0.7, 1.2, 1.9, 3.0, 4.6, 7.0, 11.0, 17.0];
const ROOM_STEPS_MM: [f32; 4] = [0.5, 1.3, 3.2, 8.0];
const ROOM_DIRECTIONS: usize = 7;
/// Heights closer than this to a vertex's own do not shade it, which hides the map's coarseness.
const BIAS_MM: f32 = 0.06;

static TO_ROOM: LazyLock<[Vec2; ROOM_DIRECTIONS]> = LazyLock::new(|| {
    std::array::from_fn(|index| Vec2::from_angle((index as f32 / ROOM_DIRECTIONS as f32 + 0.25) * TAU))
});

/// Where a point of the front view is on the map.
#[inline(always)]
pub fn on_map<R: Real>(x_mm: R, y_mm: R) -> [R; 2] {
    [(x_mm - LEAST_MM.x) * TEXELS_PER_MM, (y_mm - LEAST_MM.y) * TEXELS_PER_MM]
}

/// A map of the face's heights.
pub trait Terrain<R: Real> {
    /// The height at a place on it.
    fn height(&self, at: [R; 2]) -> R;

    /// How far the face rises above a point, at an offset from it.
    #[inline(always)]
    fn rise(&self, from: V3<R>, [along_x, along_y]: [R; 2]) -> R {
        let [right, up] = on_map(from.x + along_x, from.y + along_y);
        let (x, y) = (right.max(0.0).min(SIDE as f32 - 0.001), up.max(0.0).min(SIDE as f32 - 0.001));
        // Off the map the face is taken to fall away, and so shades nothing.
        let off = (right - x).abs() + (up - y).abs();
        self.height([x, y]) - from.z - BIAS_MM - off * 0.5
    }

    /// The part of the room that a point sees.
    #[inline(always)]
    fn open(&self, from: V3<R>, normal: V3<R>) -> R {
        let zero = from.x.constant(0.0);
        let mut hidden = zero;
        for way in *TO_ROOM {
            let mut highest = zero;
            for step in ROOM_STEPS_MM {
                let offset = [zero.constant(way.x * step), zero.constant(way.y * step)];
                highest = highest.max(normal.dot(V3::new(offset[0], offset[1], self.rise(from, offset)).normalize()));
            }
            hidden = hidden + highest * (highest * 0.5 + 0.6);
        }
        (hidden * (1.0 / ROOM_DIRECTIONS as f32)).complement().max(0.0)
    }
}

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
}

impl<S: Simd> Terrain<Lanes<S>> for (S, &Heights) {
    #[inline(always)]
    fn height(&self, [x, y]: [Lanes<S>; 2]) -> Lanes<S> {
        let [a, b, c, d] = Lanes::transpose(self.0, &Words::index(y, x, SIDE as u32).gather(&self.1.0));
        a.mix(b, y.fract()).mix(c.mix(d, y.fract()), x.fract())
    }
}

/// The directions in which to look for a lamp.
pub struct Ways {
    to_lamp: [Vec2; 3],
    /// The cosine and sine of the lamp's height above the plane of the face.
    elevation: Vec2,
    radius: f32,
}

impl Ways {
    pub fn new(toward: Vec3, radius_rad: f32) -> Self {
        let (level, radius) = (toward.truncate().length(), radius_rad + 0.12);
        let (way, fan) = (toward.truncate().normalize_or(Vec2::Y), (0.85 * radius / level.max(0.05)).min(1.2));
        Self {
            to_lamp: [-fan, 0.0, fan].map(|turn| Vec2::from_angle(turn).rotate(way)),
            elevation: Vec2::new(level, toward.z),
            radius,
        }
    }

    /// The part of the lamp that a point sees.
    #[inline(always)]
    pub fn exposed<S: Screen>(&self, screen: &S, terrain: &impl Terrain<S::R>, from: V3<S::R>) -> S::R {
        let (radius, mut exposed) = (screen.uniform(self.radius), from.x.constant(0.0));
        for way in self.to_lamp {
            let (x, y, mut slope) = (screen.uniform(way.x), screen.uniform(way.y), radius.constant(-50.0));
            for step in SHADOW_STEPS_MM {
                slope = slope.max(terrain.rise(from, [x * step, y * step]) * step.recip());
            }
            let clearance = (screen.uniform(self.elevation.y) - slope * screen.uniform(self.elevation.x))
                / (slope * slope + 1.0).sqrt();
            exposed = exposed + clearance.ease(-radius, radius);
        }
        exposed * (1.0 / 3.0)
    }
}
