//! The shadows of posed triangles on the ground: a short soft one from above, and a dark one where they touch it.

use glam::{Vec2, Vec3, Vec3Swizzles};
use image::imageops::fast_blur;
use image::{GrayImage, Luma};
use tronie_look::TextureMap;
use tronie_raster::Picture;
use tronie_raster::lanes::Real;

use super::paints::{Paints, table};

/// The side of a cell, unless a map would have more along one side than the second figure.
const CELL_M: f32 = 0.012;
const MOST_CELLS: f32 = 1024.0;
/// Where the shadow of a point falls from under it, for each metre of its height, under a high sun and a low one.
pub(super) const NEAR_LEAN: Vec2 = Vec2::new(0.16, -0.14);
pub(super) const FAR_LEAN: Vec2 = Vec2::new(0.85, -0.6);
/// What is higher than this does not darken the ground by touching it.
const CONTACT_M: f32 = 0.16;
/// The blur and the darkness of the cast shadow and of the contact shadow.
const BLUR_M: [f32; 2] = [0.016, 0.03];
const DARKNESS: [f32; 2] = [0.44, 0.9];
/// Room for the blur round a map.
pub(super) const SPREAD_M: f32 = 0.12;

pub(super) struct Shadows {
    /// The middle of the first cell.
    first: Vec2,
    cell_m: f32,
    /// The cast shadow in red, and the contact shadow in green.
    maps: TextureMap,
}

/// Where a point's shadow falls.
pub(super) fn cast(point: Vec3, lean: Vec2) -> Vec2 {
    point.xz() + lean * point.y
}

/// Raises the cells whose middles are in a triangle, and the one under its first corner, to a level.
fn fill(map: &mut GrayImage, [a, b, c]: [Vec2; 3], level: u8) {
    let (least, most) = (a.min(b).min(c).as_uvec2(), a.max(b).max(c).as_uvec2());
    for (x, y) in (least.y..=most.y).flat_map(|y| (least.x..=most.x).map(move |x| (x, y))) {
        let middle = Vec2::new(x as f32, y as f32) + 0.5;
        let sides = [(a, b), (b, c), (c, a)].map(|(from, to)| (to - from).perp_dot(middle - from) > 0.0);
        let is_in = sides == [true; 3] || sides == [false; 3] || a.floor() == middle.floor();
        if let Some(Luma([cell])) = map.get_pixel_mut_checked(x, y).filter(|_| is_in) {
            *cell = level.max(*cell);
        }
    }
}

impl Shadows {
    pub fn of(triangles: &[[Vec3; 3]], lean: Vec2) -> Self {
        let spots = || triangles.as_flattened().iter().flat_map(|point| [cast(*point, lean), point.xz()]);
        let corner = spots().fold(Vec2::ZERO, Vec2::min) - SPREAD_M;
        let size = spots().fold(Vec2::ZERO, Vec2::max) + SPREAD_M - corner;
        let cell_m = CELL_M.max(size.max_element() / MOST_CELLS);
        // Cells stay put from frame to frame, so that a still figure's shadow does not shimmer.
        let (corner, cells) = ((corner / cell_m).floor() * cell_m, (size / cell_m).ceil().as_uvec2() + 1);
        let mut maps = [(); 2].map(|()| GrayImage::new(cells.x, cells.y));
        for corners in triangles {
            fill(&mut maps[0], corners.map(|point| (cast(point, lean) - corner) / cell_m), u8::MAX);
            let nearness = 1.0 - corners.iter().map(|point| point.y).sum::<f32>() / 3.0 / CONTACT_M;
            if nearness > 0.0 {
                fill(&mut maps[1], corners.map(|point| (point.xz() - corner) / cell_m), (nearness * 255.0) as u8);
            }
        }
        let [cast, contact] = [0, 1].map(|map| fast_blur(&maps[map], (BLUR_M[map] / cell_m).max(0.5)));
        // A clear border is what lies outside.
        let level = |map: &GrayImage, x: u32, y: u32| {
            map.get_pixel_checked(x.wrapping_sub(1), y.wrapping_sub(1)).map_or(0, |level| level.0[0])
        };
        let both =
            Picture::from_fn(cells.x + 2, cells.y + 2, |x, y| [level(&cast, x, y), level(&contact, x, y), 0, u8::MAX]);
        Self { first: corner - cell_m / 2.0, cell_m, maps: table(both) }
    }

    /// How dark the ground is at a spot, from 0 to 1.
    pub fn at<P: Paints>(&self, paints: &P, [x, z]: [P::R; 2]) -> P::R {
        let cells = |place: P::R, first: f32| (place - paints.number(first)) / paints.number(self.cell_m);
        let [cast, contact, ..] = paints.read(&self.maps, [cells(x, self.first.x), cells(z, self.first.y)]);
        ((cast * DARKNESS[0]).complement() * (contact * DARKNESS[1]).complement()).complement()
    }
}
