//! The passes that find the nearest triangle at each sample, and shade each pixel from those.
//!
//! A sample holds its triangle and its depth. The triangle is counted from 1, and is negative on the globe.

use tronie_look::Screen;
use tronie_raster::lanes::Real;

use super::light::VERTEX_GROUPS;
use super::recorder::Value;
use super::tape::{divide, pick};
use super::{Format, Output, Set};
use crate::anatomy::{COLUMNS, Globe, LOWER_ROW, ROWS, UPPER_ROW};
use crate::materials::{GROUPS, GlobeMaterial, Light, Lit, Patch, SkinMaterial, Surface, extended};
use crate::render::{DEPTH_MM, FOLD_PX, PATTERN};

pub const TRIANGLES: usize = 2 * (COLUMNS - 1) * (ROWS - 1);
const DEPTH_LEVELS_PER_MM: f32 = 65535.0 / (2.0 * DEPTH_MM);
/// A shaded pixel's fourth number is its region times this, and how many of its samples are covered.
const REGION_STEP: usize = 8;

/// The column and row of a corner of a triangle.
pub fn corner<R: Real>(triangle: R, index: R) -> [R; 2] {
    let [square, half] = divide(triangle, 2);
    let ([column, row], second, third) = (divide(square, ROWS - 1), index.equals(1.0), index.equals(2.0));
    [column + second + third * half.complement(), row + second + third * half]
}

/// The depth in the last two bytes of a label.
pub(crate) fn label_depth_mm<R: Real>(high: R, low: R) -> R {
    (high * 256.0 + low) * DEPTH_LEVELS_PER_MM.recip() - DEPTH_MM
}

pub fn label<R: Real>(region: R, bare_region: R, depth_mm: R) -> [R; 4] {
    let [high, low] = divide(((depth_mm + DEPTH_MM) * DEPTH_LEVELS_PER_MM + 0.5).floor(), 256);
    [region, bare_region, high, low].map(|byte| byte * (1.0 / 255.0))
}

/// The region and the alpha of a shaded pixel.
pub fn region_and_alpha<R: Real>(shaded: [R; 4]) -> [R; 2] {
    let [region, covered] = divide(shaded[3], REGION_STEP);
    [region, covered * 0.25]
}

impl<'a> Set<'a> {
    /// A depth from 0 at the nearest that is drawn to 1.
    pub(super) fn depth_key(&self, depth_mm: Value<'a>) -> Value<'a> {
        let nearest = self.tape.number(self.projection.nearest_mm().max(-DEPTH_MM));
        (depth_mm - nearest) / (-nearest + DEPTH_MM)
    }

    pub(super) fn samples(&self, vertices: usize) -> [usize; 4] {
        let (tape, names) = (self.tape, ["sample 0", "sample 1", "sample 2", "sample 3"]);
        std::array::from_fn(|sample| {
            let (target, [triangle, index]) = (self.picture(names[sample], Format::Rg32f), divide(tape.vertex(), 3));
            let [x, y, depth_mm, _] = tape.record::<VERTEX_GROUPS>(vertices, corner(triangle, index))[GROUPS];
            let [_, row] = corner(triangle, tape.literal(0.0));
            let sign = row.if_less(LOWER_ROW as f32 - 0.5, 1.0, row.if_less(UPPER_ROW as f32 - 0.5, -1.0, 1.0));
            let [right, down] = [PATTERN.x, PATTERN.y].map(|offsets| tape.number(offsets[sample] - 0.5));
            let held = tape.place(
                target,
                [x - right, y - down, self.depth_key(depth_mm)],
                &[(triangle + 1.0) * sign, depth_mm],
            );
            let output = Output { clear: Some([0.0, DEPTH_MM, 0.0, 0.0]), depth: true, ..Output::whole(target) };
            tape.draw(names[sample], output, 3 * TRIANGLES, [(held[0] + 0.5).floor(), held[1], held[1], held[1]]);
            target
        })
    }

    /// The triangle of a sample at a point of the picture. Its values are interpolated flat, as on the CPU.
    fn patch(&self, vertices: usize, triangle: Value<'a>, [x, y]: [Value<'a>; 2]) -> Patch<Value<'a>> {
        let (tape, triangle) = (self.tape, (triangle.abs() - 1.0).max(0.0));
        let [a, b, c] =
            [0.0, 1.0, 2.0].map(|index| tape.record::<VERTEX_GROUPS>(vertices, corner(triangle, tape.literal(index))));
        let [to_b, to_c, to_here] =
            [b[GROUPS], c[GROUPS], [x, y, x, y]].map(|point| [point[0] - a[GROUPS][0], point[1] - a[GROUPS][1]]);
        let cross = |first: [Value<'a>; 2], second: [Value<'a>; 2]| first[0] * second[1] - first[1] * second[0];
        let area = cross(to_b, to_c);
        let [by_b, by_c] = [cross(to_here, to_c), cross(to_b, to_here)]
            .map(|part| (part / area.abs().if_less(1e-12, 1e-12, area)).saturate());
        let groups = std::array::from_fn(|group| {
            std::array::from_fn(|at| a[group][at].mix(b[group][at], by_b) + (c[group][at] - a[group][at]) * by_c)
        });
        let camera = self.screen.uniform3(self.projection.camera_position());
        Patch::new(&groups, camera, tape.number(self.projection.pixels_per_mm.recip()))
    }

    /// Something of what that triangle's material gives there, or zeros on the empty ground.
    fn lit(
        &self,
        (vertices, light): (usize, &Light),
        triangle: Value<'a>,
        at: [Value<'a>; 2],
        wanted: fn(&Self, Lit<Value<'a>>) -> [Value<'a>; 4],
    ) -> [Value<'a>; 4] {
        let (Self { tape, screen, eye, pose, .. }, patch) = (*self, self.patch(vertices, triangle, at));
        let (skin, globe) =
            (SkinMaterial::new(eye, pose.wet), GlobeMaterial::new(eye, Globe::new(&eye.identity, pose)));
        let on_skin = tape.when(triangle, [tape.literal(0.0); 4], || wanted(self, skin.shade(&screen, light, &patch)));
        tape.when(-triangle, on_skin, || wanted(self, globe.shade(&screen, light, &patch)))
    }

    /// Linear light, with the [region and alpha](region_and_alpha). A pixel whose samples lie together is shaded once.
    pub(super) fn shade(&self, vertices: usize, light: &Light, samples: [usize; 4]) -> usize {
        let (tape, zero) = (self.tape, self.tape.literal(0.0));
        tape.fill("surfaces", (Format::Rgba16f, tape.size(samples[0])), |[x, y]| {
            let (held, fold_mm) =
                (samples.map(|image| tape.fetch(image, [x, y])), tape.number(FOLD_PX / self.projection.pixels_per_mm));
            let covered = held.iter().fold(zero, |sum, sample| sum + sample[0].abs().min(1.0));
            let together = held[1..].iter().fold(zero + 1.0, |all, sample| {
                (sample[0] * held[0][0]).if_less(0.5, 0.0, (sample[1] - held[0][1]).abs().if_less(fold_mm, all, 0.0))
            });
            let points: [_; 4] = std::array::from_fn(|at| [held[at][0], x + PATTERN.x[at], y + PATTERN.y[at]]);
            let [red, green, blue, region] = tape.repeat(together * -3.0 + 4.0, [zero; 4], |index, sum| {
                let [triangle, x, y] = pick(index, &points);
                let lit = self.lit((vertices, light), triangle, [x, y], |_, lit| extended(lit.bounded(), lit.region));
                [sum[0] + lit[0], sum[1] + lit[1], sum[2] + lit[2], index.if_less(0.5, lit[3], sum[3])]
            });
            let shares = covered.max(1.0).mix(1.0, together);
            [red / shares, green / shares, blue / shares, region * REGION_STEP as f32 + covered]
        })
    }

    pub(super) fn normals(&self, vertices: usize, light: &Light, centres: usize) -> usize {
        self.tape.fill("normals", (Format::Rgba8, self.tape.size(centres)), |[x, y]| {
            self.lit((vertices, light), self.tape.fetch(centres, [x, y])[0], [x + 0.5, y + 0.5], |set, lit| {
                extended(set.projection.normal_color(&set.screen, lit.normal), lit.region.constant(1.0))
            })
        })
    }
}
