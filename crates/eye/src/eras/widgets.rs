//! 2013: a face of flat controls. A quadtree gives small ones where there is detail, and each pixel is relit from the
//! frame. The iris is a dial of seven rings, and the pupil a keyboard.

use glam::{Vec2, Vec3};
use tronie_look::{Screen, TextureMap};
use tronie_raster::lanes::{Real, V3};

use super::plate::{Plate, luma, map, scatter};
use crate::Region;
use crate::frame::Frame;
use crate::materials::{Medium, read, turns};
use crate::textures::pack;

/// The side of the largest control in its smallest ones, and the side of those at the usual scale.
const LARGEST: usize = 8;
const SMALLEST_PX: f32 = 13.0;
/// A control is split if its greys differ by more than this.
const SPLIT: f32 = 0.085;

pub struct Widgets<'a> {
    plate: &'a Plate,
    side_px: f32,
    /// The corner of the grid of the smallest controls, and its size.
    origin: Vec2,
    cells: Vec2,
    /// For each of them, the side of the control that holds it, in eighths.
    tree: TextureMap,
    iris: Vec2,
    /// The radii of the pupil and the iris.
    radii_px: [f32; 2],
}

impl<'a> Widgets<'a> {
    pub fn new(plate: &'a Plate, frame: &Frame) -> Self {
        let side_px = plate.cell_px(SMALLEST_PX).max(4.0);
        let block_px = side_px * LARGEST as f32;
        let origin = plate.anchor - (plate.anchor / block_px).ceil() * block_px;
        let cells = ((plate.size - origin) / block_px).ceil() * LARGEST as f32;
        let (columns, rows) = (cells.x as usize, cells.y as usize);
        let grey = |index: usize| {
            let corner = origin + Vec2::new((index % columns) as f32, (index / columns) as f32) * side_px;
            let at = |step: usize| {
                (corner + Vec2::new((step % 3) as f32 + 0.5, (step / 3) as f32 + 0.5) * side_px / 3.0)
                    .clamp(Vec2::ZERO, plate.size - 1.0)
            };
            (0..9)
                .map(at)
                .map(|at| (f32::from(frame.picture.pixel(at.x as u32, at.y as u32)[1]) / 255.0).sqrt())
                .sum::<f32>()
                / 9.0
        };
        let greys: Vec<_> = (0..columns * rows).map(grey).collect();
        let is_even = |index: usize, side: usize| {
            let first = index / columns / side * side * columns + index % columns / side * side;
            let within = (0..side * side).map(|cell| greys[first + cell / side * columns + cell % side]);
            within.clone().fold(0.0, f32::max) - within.fold(1.0, f32::min) < SPLIT
        };
        let side = |index: usize| [8, 4, 2].into_iter().find(|side| is_even(index, *side)).unwrap_or(1);
        let tree = map(pack(columns, rows, |index| Vec3::splat(side(index) as f32 / LARGEST as f32)));
        let (marks, pupil) =
            (&frame.landmarks, frame.bare_regions.iter().filter(|region| **region == Region::Pupil).count());
        let radii_px = [
            (pupil as f32 / std::f32::consts::PI).sqrt().max(1.0),
            marks.limbus[8].truncate().distance(marks.iris.truncate()).max(2.0),
        ];
        Self { plate, side_px, origin, cells, tree, iris: marks.pupil.unwrap_or(marks.iris.truncate()), radii_px }
    }

    /// How much lighter than its ground a pixel of the dial is.
    #[inline(always)]
    fn dial<S: Screen>(&self, screen: &S, [x, y]: [S::R; 2]) -> S::R {
        let [pupil, rim] = self.radii_px;
        let rings = ((x * x + y * y).sqrt() - screen.uniform(pupil)) * screen.uniform(7.0 / (rim - pupil).max(1.0));
        let ring = rings.floor();
        let around = (turns(x, y) + ring * 0.137) * ((scatter([ring, ring]) * 4.0).floor() * 14.0 + 10.0);
        let lit = (rings.fract() - 0.5).abs().ease(0.42, 0.32) * (around.fract() - 0.5).abs().ease(0.46, 0.38);
        lit * (scatter([around.floor(), ring]) * 0.34 + 0.14) - 0.14
    }

    /// The grey of the keyboard.
    #[inline(always)]
    fn keys<S: Screen>(&self, screen: &S, [x, y]: [S::R; 2]) -> S::R {
        let per_px = screen.uniform(2.6 / self.radii_px[0]);
        let (down, row) = (y * per_px + 0.5, (y * per_px + 0.5).floor());
        let across = x * per_px + row * 0.5;
        // The bottom row is the space bar.
        let gap = row.if_less(1.5, (across.fract() - 0.5).abs(), 0.0).max((down.fract() - 0.5).abs());
        gap.ease(0.42, 0.34) * 0.24
    }
}

/// How far outside a box with round corners a point is.
#[inline(always)]
fn rounded<R: Real>([x, y]: [R; 2], [wide, tall]: [f32; 2], radius: f32) -> R {
    let (across, down) = (x.abs() + (radius - wide), y.abs() + (radius - tall));
    (across.max(0.0) * across.max(0.0) + down.max(0.0) * down.max(0.0)).sqrt() + across.max(down).min(0.0) - radius
}

/// How far outside the marks of a control a point is: a switch, a slider, a radio button, a list or a plus.
#[inline(always)]
fn glyph<R: Real>([x, y]: [R; 2], kind: R) -> R {
    let switch = rounded([x, y], [0.32, 0.17], 0.17).max(-rounded([x - 0.15, y], [0.12; 2], 0.12));
    let slider = rounded([x, y], [0.34, 0.03], 0.03).min(rounded([x + 0.12, y], [0.11; 2], 0.11));
    let radio = (rounded([x, y], [0.25; 2], 0.25).abs() - 0.03).min(rounded([x, y], [0.12; 2], 0.12));
    let list = rounded([x, (y.abs() - 0.1).abs() - 0.1], [0.28, 0.04], 0.04).max(y.abs() - 0.3);
    let plus = rounded([x.abs().max(y.abs()), x.abs().min(y.abs())], [0.24, 0.045], 0.04);
    kind.if_less(0.4, kind.if_less(0.22, switch, slider), kind.if_less(0.6, radio, kind.if_less(0.82, list, plus)))
}

impl Medium for Widgets<'_> {
    #[inline(always)]
    fn paint<S: Screen>(&self, screen: &S, at: [S::R; 2]) -> V3<S::R> {
        let (plate, per_px) = (self.plate, screen.uniform(self.side_px.recip()));
        let place =
            [(at[0] - screen.uniform(self.origin.x)) * per_px, (at[1] - screen.uniform(self.origin.y)) * per_px];
        let texel = [
            (place[0].floor() + 0.5) / screen.uniform(self.cells.x),
            (place[1].floor() + 0.5) / screen.uniform(self.cells.y),
        ];
        let side = (read(screen, &self.tree, texel, per_px.constant(0.0)).x * LARGEST as f32 + 0.5).floor();
        let cell = [(place[0] / side).floor(), (place[1] / side).floor()];
        let within = [place[0] / side - cell[0] - 0.5, place[1] / side - cell[1] - 0.5];
        let (side_px, own) = (side / per_px, luma(plate.lifted(screen, at, plate.px(3.0), 0.45)));
        let flat = luma(plate.lifted(
            screen,
            [at[0] - within[0] * side_px, at[1] - within[1] * side_px],
            self.side_px * 1.4,
            0.45,
        ));
        let card = (rounded(within, [0.5; 2], 0.16) * side_px).ease(-0.2, -1.2);
        let marked = (glyph(within, scatter([cell[0] + side * 7.0, cell[1]])) * side_px).ease(0.5, -0.5)
            * side_px.ease(6.0, 12.0);
        let control = flat.mix(own, 0.4) * (card * 0.3 + 0.7) + marked * flat.if_less(0.7, 0.13, -0.16);

        let (seen, from_middle) = (
            screen.sample([own.constant(0.0); 2]).class,
            [at[0] - screen.uniform(self.iris.x), at[1] - screen.uniform(self.iris.y)],
        );
        let level = control
            .mix(own * 0.7 + 0.1 + self.dial(screen, from_middle), seen.equals(Region::Iris.number()))
            .mix(self.keys(screen, from_middle), seen.equals(Region::Pupil.number()));
        let (navy, magenta) =
            (V3::splat(level).constant([0.04, 0.06, 0.25]), V3::splat(level).constant([0.9, 0.12, 0.56]));
        navy.mix(magenta, ((level - 0.1) * 2.5).saturate())
            .mix(navy.constant([1.0, 0.92, 0.25]), ((level - 0.48) * 3.0).saturate())
    }
}
