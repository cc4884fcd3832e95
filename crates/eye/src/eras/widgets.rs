//! 2013: a face of flat controls. A quadtree gives small ones where there is detail, and each pixel is relit from the
//! frame. The iris is a dial of seven rings, and the pupil a keyboard.

use glam::Vec2;
use tronie_look::{Plane, Screen, TextureMap};
use tronie_raster::lanes::{Real, V3};

use super::plate::{Plate, luma, scatter};
use super::{Easel, Sitting};
use crate::Region;
use crate::materials::{Medium, read, turns};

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

/// The grey of each of the smallest controls, from nine of its pixels.
struct Greys {
    origin: Vec2,
    side_px: f32,
}

impl Medium for Greys {
    #[inline(always)]
    fn paint<S: Screen>(&self, screen: &S, [column, row]: [S::R; 2]) -> V3<S::R> {
        let (side, left, top) =
            (screen.uniform(self.side_px), screen.uniform(self.origin.x), screen.uniform(self.origin.y));
        let mut sum = side.constant(0.0);
        for step in 0..9 {
            // A little past the middle of each ninth, which may lie on the edge of a pixel.
            let (across, down) = (((step % 3) as f32 - 0.999) / 3.0, ((step / 3) as f32 - 0.999) / 3.0);
            let at = [((column + across) * side + left).floor(), ((row + down) * side + top).floor()];
            sum = sum + screen.written(Plane::Color, at)[1].sqrt();
        }
        V3::splat(sum * (1.0 / 9.0))
    }
}

/// For each of the smallest controls, the side of the largest even square that holds it, in eighths.
struct Tree {
    greys: TextureMap,
    cells: Vec2,
}

impl Medium for Tree {
    #[inline(always)]
    fn paint<S: Screen>(&self, screen: &S, [column, row]: [S::R; 2]) -> V3<S::R> {
        let (wide, tall) = (screen.uniform(self.cells.x.recip()), screen.uniform(self.cells.y.recip()));
        let (zero, mut found) = (wide.constant(0.0), wide.constant(1.0));
        for side in [2, 4, LARGEST] {
            let size = side as f32;
            let (left, top) = ((column / size).floor() * size + 0.5, (row / size).floor() * size + 0.5);
            let (mut least, mut most) = (zero + 1.0, zero);
            for cell in 0..side * side {
                let at = [(left + (cell % side) as f32) * wide, (top + (cell / side) as f32) * tall];
                let grey = read(screen, &self.greys, at, zero).x;
                (least, most) = (least.min(grey), most.max(grey));
            }
            found = (most - least).if_less(SPLIT, size, found);
        }
        V3::splat(found * (1.0 / LARGEST as f32))
    }
}

impl<'a> Widgets<'a> {
    pub fn new(easel: &mut impl Easel, plate: &'a Plate, sitting: &Sitting<'_>) -> Self {
        let side_px = plate.cell_px(SMALLEST_PX).max(4.0);
        let block_px = side_px * LARGEST as f32;
        let origin = plate.anchor - (plate.anchor / block_px).ceil() * block_px;
        let cells = ((plate.size - origin) / block_px).ceil() * LARGEST as f32;
        let greys = easel.chart("greys", cells.as_uvec2().into(), &Greys { origin, side_px });
        let tree = easel.chart("tree", cells.as_uvec2().into(), &Tree { greys, cells });
        let marks = &sitting.landmarks;
        let radii_px = [
            (sitting.anatomy.globe.pupil_mm / 2.0 * sitting.projection.pixels_per_mm).max(1.0),
            marks.limbus[8].truncate().distance(marks.iris.truncate()).max(2.0),
        ];
        Self { plate, side_px, origin, cells, tree, iris: sitting.pupil_px(), radii_px }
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
