//! Ink: lines where one surface ends in front of another, drawn over the shaded picture in two passes.
//!
//! [`Ink`] fits a short straight line to the sixteen samples round each pixel corner. [`Stroke`] then inks each pixel by
//! its distance from the lines nearby. Lines so placed to a fraction of a pixel are smooth at any width, taper as the
//! gap behind them closes, and follow cut-out textures as well as meshes.

use tronie_raster::lanes::{Real, V3};
use tronie_raster::srgb;
use tronie_raster::triangle::Pattern;

use crate::shader::{Plane, Screen, Seen};
use crate::{Class, Live};

/// The widest line, in pixels.
pub const MAX_INK_PX: f32 = 4.0;

/// A shader over the whole picture, with `N` outputs.
pub trait ScreenPass<const N: usize> {
    /// The values of one pixel.
    fn run<S: Screen>(&self, screen: &S) -> [[S::R; 4]; N];
}

/// A linear colour and a width as [`Shaded::pen`](crate::Shaded::pen). The root keeps dark inks precise in 8 bits.
#[inline(always)]
pub fn pen<R: Real>(color: V3<R>, width_px: R) -> [R; 4] {
    let root = color.sqrt();
    [root.x, root.y, root.z, width_px * (1.0 / MAX_INK_PX)]
}

/// Where lines are drawn. As a pass it writes [`Plane::Line`] and [`Plane::LineColor`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ink {
    /// The gap in depth at which an inner line has its full width.
    pub jump_m: f32,
    /// The width of the widest pen in the scene.
    pub widest_px: f32,
}

/// A line's distance from its corner is stored as a fraction of this, either way.
const MAX_OFFSET_PX: f32 = 3.0;
/// The line round an open mouth is thinner than the outline by this part.
const LIP_WEIGHT: f32 = 0.4;
/// The four pixels round a corner.
const CELL: [[f32; 2]; 4] = [[0.0, 0.0], [1.0, 0.0], [0.0, 1.0], [1.0, 1.0]];

impl Ink {
    /// The gap, as a part of the jump, under which a piece that overlaps itself has no line.
    pub const LEAST_FOLD: f32 = 0.25;

    /// The pass reads this many pixels to each side.
    pub(crate) const REACH_PX: i32 = 3;

    /// The pass that follows.
    pub fn stroke(&self) -> Stroke {
        Stroke { reach_px: (self.widest_px.min(MAX_INK_PX) - 0.45).ceil().max(1.0) as i32 }
    }

    /// How much of the pen's width a gap earns. `abruptness` is the part of the gap that is a step and not a slope,
    /// and `feature` says that an eye is at hand, where skin has no lines, or a mouth, where it has thin ones.
    #[inline(always)]
    fn weight<R: Real>(front: Seen<R>, back: Seen<R>, jumps: R, abruptness: R, feature: R) -> R {
        let (front_skin, back_skin) = (Class::is_skin(front.class), Class::is_skin(back.class));
        // The face and the body are one skin, whose seam must not show.
        let same = front.piece.equals(back.piece).max(front_skin * back_skin);
        let jaw = Class::Face.matches(front.class) * Class::Body.matches(back.class);
        let fold = jumps.ease(Self::LEAST_FOLD, 1.0) * (abruptness + jaw * 0.12).ease(0.36, 0.74);
        let overlap = jumps.ease(0.02, 0.16) * 0.55 + jumps.saturate() * 0.45;
        let border = overlap.max(front.class.equals(back.class).complement() * 0.7);
        border.mix(fold, same) * (front_skin * feature).complement()
    }
}

impl ScreenPass<2> for Ink {
    #[inline(always)]
    fn run<S: Screen>(&self, screen: &S) -> [[S::R; 4]; 2] {
        let jump_m = screen.live(Live::JumpM, self.jump_m);
        let zero = jump_m.constant(0.0);
        let mut cell = [screen.samples([zero; 2]); 4];
        for pixel in 1..4 {
            cell[pixel] = screen.samples([zero.constant(CELL[pixel][0]), zero.constant(CELL[pixel][1])]);
        }

        let (mut front, mut back, mut front_pixel) = (cell[0][0], cell[0][0], [zero; 2]);
        for pixel in 0..4 {
            for seen in cell[pixel] {
                front_pixel[0] = seen.depth_m.if_less(front.depth_m, CELL[pixel][0], front_pixel[0]);
                front_pixel[1] = seen.depth_m.if_less(front.depth_m, CELL[pixel][1], front_pixel[1]);
                front = seen_if_less(seen.depth_m, front.depth_m, seen, front);
                back = seen_if_less(back.depth_m, seen.depth_m, seen, back);
            }
        }

        // Samples of the nearest and the farthest piece go with their own. Any others are split by depth.
        let (middle_m, range_m) = ((front.depth_m + back.depth_m) * 0.5, back.depth_m - front.depth_m);
        let mut feature = zero;
        let (mut count, mut toward, mut front_end, mut back_start) = (zero, [zero; 2], front.depth_m, back.depth_m);
        for pixel in 0..4 {
            for (sample, seen) in cell[pixel].into_iter().enumerate() {
                let vote = seen.piece.equals(front.piece) - seen.piece.equals(back.piece);
                let ahead = (vote + seen.depth_m.if_less(middle_m, 0.5, -0.5)).if_less(0.0, 0.0, 1.0);
                feature =
                    feature.max(Class::is_feature(seen.class) - Class::Mouth.matches(seen.class) * (1.0 - LIP_WEIGHT));
                count = count + ahead;
                let right = screen.live_component(Live::SampleX, sample, Pattern::SMOOTH.x[sample]);
                let down = screen.live_component(Live::SampleY, sample, Pattern::SMOOTH.y[sample]);
                toward[0] = toward[0] + ahead * (right + (CELL[pixel][0] - 1.0));
                toward[1] = toward[1] + ahead * (down + (CELL[pixel][1] - 1.0));
                front_end = ahead.if_less(0.5, front_end, front_end.max(seen.depth_m));
                back_start = ahead.if_less(0.5, back_start.min(seen.depth_m), back_start);
            }
        }

        let pull = (toward[0] * toward[0] + toward[1] * toward[1]).max(1e-6).sqrt();
        // Shut lips leave a slit, which would be inked in dashes. An open mouth is still there a little farther in.
        let beyond = [(toward[0] / pull * -2.0 + 1.0).floor(), (toward[1] / pull * -2.0 + 1.0).floor()];
        let feature = feature.max(feature.if_less(0.1, 0.0, Class::is_skin(screen.sample(beyond).class)));
        let [red, green, blue, width] = screen.written(Plane::Pen, front_pixel);
        // A sliver that only clips the cell says little about direction, and the cell beside it sees the edge better.
        let centred = (count - 8.0).abs().if_less(5.5, pull.ease(0.6, 1.6) * count.ease(1.5, 4.5), 0.0);
        let width = width
            * Self::weight(front, back, range_m / jump_m, (back_start - front_end) / range_m.max(1e-9), feature)
            * centred;
        // The line lies outside the front surface, but for enough of it to cover that surface's anti-aliased edge.
        let offset_px = (count.constant(8.0) - count) * 0.115 - (width * (0.5 * MAX_INK_PX) - 0.75).max(0.0);
        let line = [
            toward[0] / pull * 0.5 + 0.5,
            toward[1] / pull * 0.5 + 0.5,
            offset_px * (0.5 / MAX_OFFSET_PX) + 0.5,
            width,
        ];
        [line, [srgb::encode(red * red), srgb::encode(green * green), srgb::encode(blue * blue), width]]
    }
}

#[inline(always)]
fn seen_if_less<R: Real>(value: R, edge: R, then: Seen<R>, otherwise: Seen<R>) -> Seen<R> {
    Seen {
        depth_m: value.if_less(edge, then.depth_m, otherwise.depth_m),
        class: value.if_less(edge, then.class, otherwise.class),
        piece: value.if_less(edge, then.piece, otherwise.piece),
    }
}

/// The pass that lays [`Plane::Line`] over [`Plane::Color`] and gives the finished picture.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stroke {
    /// Corners are read this far on each side.
    pub reach_px: i32,
}

impl ScreenPass<1> for Stroke {
    #[inline(always)]
    fn run<S: Screen>(&self, screen: &S) -> [[S::R; 4]; 1] {
        let zero = screen.uniform(0.0).constant(0.0);
        let (mut best, mut best_corner, mut sum, mut total) = (zero, [zero; 2], zero, zero);
        for y in -self.reach_px..self.reach_px {
            for x in -self.reach_px..self.reach_px {
                let corner = [zero.constant(x as f32), zero.constant(y as f32)];
                let [toward_x, toward_y, offset, width] = screen.written(Plane::Line, corner);
                let (toward_x, toward_y) = (toward_x * 2.0 - 1.0, toward_y * 2.0 - 1.0);
                let (from_x, from_y) = (-0.5 - x as f32, -0.5 - y as f32);
                let across = (toward_x * from_x + toward_y * from_y - (offset * 2.0 - 1.0) * MAX_OFFSET_PX).abs();
                let along = (toward_y * from_x - toward_x * from_y).abs();
                let width_px = width * MAX_INK_PX;
                let cover = (width_px * 0.5 + 0.5 - across).min(width_px).saturate();
                let share = (zero.constant(1.5) - along).saturate();
                // Lines that pass close by are averaged, which evens out the steps of their samples.
                let vote = share * (width_px * 0.5 + 1.0 - across).min(width_px * 2.0).saturate();
                (sum, total) = (sum + cover * vote, total + vote);
                let strength = cover * share;
                best_corner = [
                    best.if_less(strength, corner[0], best_corner[0]),
                    best.if_less(strength, corner[1], best_corner[1]),
                ];
                best = best.max(strength);
            }
        }
        let cover = (sum / total.max(0.8)).max(best * 1.1 - 0.15).min(best * 2.0).saturate();
        // Ink is mixed in encoded values: in linear light a thin dark line looks ropy.
        let (ink, under) = (screen.written(Plane::LineColor, best_corner), screen.written(Plane::Color, [zero; 2]));
        let alpha = under[3].mix(1.0, cover);
        let share = cover / alpha.max(1e-4);
        let share = alpha.if_less(0.5 / 255.0, 0.0, share);
        [[under[0].mix(ink[0], share), under[1].mix(ink[1], share), under[2].mix(ink[2], share), alpha]]
    }
}
