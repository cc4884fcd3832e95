//! Hairs as lines with exact coverage. One that is thinner than its blur loses opacity, and not width.

use glam::{Vec2, Vec3};
use tronie_look::{One, Screen};
use tronie_raster::lanes::{Real, V3};

use super::lens::variance;
use super::light::{LASH_MAP_MM, LASHES_MIDDLE};
use crate::posed::{BEAD_GROUPS, unlink};
use crate::render::Projection;
use crate::render::screen::Alone;
use crate::view::direction;
use crate::{Camera, Lighting, Region};

/// The side of the map of the lashes' shadows, in texels.
pub const LASH_MAP_SIDE: usize = 448;

/// A point of a line in a picture.
#[derive(Clone, Copy)]
pub struct Joint<R> {
    pub at: [R; 2],
    /// The line's direction. The line across it here ends one segment and starts the next, with no gap or overlap.
    pub heading: [R; 2],
    pub depth: R,
    pub half_width: R,
    /// Half the width of its blurred edge.
    pub softness: R,
    pub opacity: R,
}

/// A segment's part of a pixel.
pub struct Cover<R> {
    pub coverage: R,
    /// From 0 at its first joint to 1.
    pub along: R,
    pub depth: R,
    /// How far inside the line itself, with no blur, the pixel's centre is.
    pub inside: R,
}

#[inline(always)]
fn edge<R: Real>(offset: R) -> R {
    let offset = offset.max(-1.0).min(1.0);
    offset * (offset * offset * -0.25 + 0.75)
}

#[inline(always)]
fn toward<R: Real>(from: V3<R>, to: V3<R>) -> V3<R> {
    V3::new(to.x - from.x, to.y - from.y, from.x.constant(0.0)).normalize()
}

impl<R: Copy> Joint<R> {
    #[inline(always)]
    pub fn from_groups([[x, y, right, down], [depth, half_width, softness, opacity]]: [[R; 4]; 2]) -> Self {
        Self { at: [x, y], heading: [right, down], depth, half_width, softness, opacity }
    }

    #[inline(always)]
    pub fn groups(&self) -> [[R; 4]; 2] {
        let Self { at: [x, y], heading: [right, down], depth, half_width, softness, opacity } = *self;
        [[x, y, right, down], [depth, half_width, softness, opacity]]
    }
}

impl<R: Real> Joint<R> {
    /// At the second of three points, each with its depth.
    #[inline(always)]
    pub fn new([before, own, after]: [V3<R>; 3], half_width: R, softness: R, opacity: R) -> Self {
        let heading = (toward(before, own) + toward(own, after)).normalize();
        Self { at: [own.x, own.y], heading: [heading.x, heading.y], depth: own.z, half_width, softness, opacity }
    }

    /// What the segment from here to the next joint does to the pixel with this centre.
    #[inline(always)]
    pub fn cover(&self, to: &Self, [x, y]: [R; 2]) -> Cover<R> {
        let (right, down, run) = (x - self.at[0], y - self.at[1], [to.at[0] - self.at[0], to.at[1] - self.at[1]]);
        let past = right * self.heading[0] + down * self.heading[1];
        let short = (to.at[0] - x) * to.heading[0] + (to.at[1] - y) * to.heading[1];
        let along = (past / (past + short).max(1e-6)).saturate();
        let (aside, below) = (right - along * run[0], down - along * run[1]);
        let off = past.if_less(0.0, 1e4, (-short).if_less(0.0, (aside * aside + below * below).sqrt(), 1e4));
        let half = self.half_width.mix(to.half_width, along);
        let sharpness = off.constant(1.0) / self.softness.mix(to.softness, along);
        let coverage =
            (edge((off + half) * sharpness) - edge((off - half) * sharpness)) * self.opacity.mix(to.opacity, along);
        Cover { coverage, along, depth: self.depth.mix(to.depth, along), inside: half - off }
    }
}

impl<R: Real> Cover<R> {
    /// The opacity of a hair of a region over a surface at a depth. It is positive where the hair owns the pixel: those
    /// whose centres it covers, however blurred it is. Down owns none.
    #[inline(always)]
    pub fn over<S: Screen<R = R>>(&self, screen: &S, camera: &Camera, region: R, surface_mm: R) -> [R; 2] {
        // A hair this far behind a surface still lies on it.
        let slack_mm = screen.uniform(0.15 + 2.0 / camera.pixels_per_mm);
        let coverage = self.depth.if_less(surface_mm + slack_mm, self.coverage, 0.0);
        let dark = region.equals(Region::Skin.number()).complement();
        // Pictures are reduced in display values and not in light, which makes dark hairs bolder.
        [coverage * (coverage.complement() * (dark * 0.5) + 1.0), self.inside.min(coverage * dark)]
    }
}

/// What sees hair.
pub trait Viewer {
    /// The joint of the second of three beads, which has this width and opacity.
    fn joint<S: Screen>(&self, screen: &S, beads: [V3<S::R>; 3], width_mm: S::R, opacity: S::R) -> Joint<S::R>;
}

impl Viewer for (&Projection, &Camera) {
    #[inline(always)]
    fn joint<S: Screen>(&self, screen: &S, [a, b, c]: [V3<S::R>; 3], width_mm: S::R, opacity: S::R) -> Joint<S::R> {
        let (projection, camera) = *self;
        let seen = [projection.place(screen, a), projection.place(screen, b), projection.place(screen, c)];
        // The edge's curve has a σ of its half width over √5, and a pixel's own square adds a twelfth.
        let softness = ((variance(screen, camera, seen[1].z) + 1.0 / 12.0) * 5.0).sqrt();
        Joint::new(seen, width_mm * 0.5 * projection.scale_at(screen, seen[1].z), softness, opacity)
    }
}

/// The key's view of the lashes, which makes [`Light::lashes`](super::Light::lashes).
pub struct LampView {
    /// The key's right, its up, and the way toward it.
    pub axes: [Vec3; 3],
}

impl LampView {
    pub fn new(lighting: &Lighting, projection: &Projection) -> Self {
        let toward = direction(lighting.direction_deg);
        let right = Vec3::Y.cross(toward).normalize_or(Vec3::X);
        Self { axes: [right, toward.cross(right), toward].map(|axis| projection.in_head(axis)) }
    }

    /// In the map's texels, with a nearness from 0 to 1.
    #[inline(always)]
    fn place<S: Screen>(&self, screen: &S, point: V3<S::R>) -> V3<S::R> {
        let ([right, up, toward], side) = (self.axes, LASH_MAP_SIDE as f32);
        let from_middle = (point - point.constant(LASHES_MIDDLE)) * (1.0 / LASH_MAP_MM);
        V3::new(
            (from_middle.dot(screen.uniform3(right)) + 0.5) * side,
            (from_middle.dot(screen.uniform3(up)) + 0.5) * side,
            from_middle.dot(screen.uniform3(toward)) + 0.5,
        )
    }

    /// The corners of the part of the map that has any lash.
    pub fn bounds(&self, beads: &[[[f32; 4]; BEAD_GROUPS]]) -> [Vec2; 2] {
        let lashes = beads.iter().filter(|bead| unlink(bead[2][3]).0 == Region::Lash);
        let seen = lashes.map(|bead| One::vector(self.place(&Alone, One::lanes(Vec3::from_slice(&bead[0])))));
        seen.map(|seen| seen.truncate() / LASH_MAP_SIDE as f32)
            .fold([Vec2::ONE, Vec2::ZERO], |[least, most], seen| [least.min(seen), most.max(seen)])
    }
}

impl Viewer for LampView {
    #[inline(always)]
    fn joint<S: Screen>(&self, screen: &S, [a, b, c]: [V3<S::R>; 3], width_mm: S::R, _: S::R) -> Joint<S::R> {
        let seen = [self.place(screen, a), self.place(screen, b), self.place(screen, c)];
        let half_width = width_mm * (0.5 * LASH_MAP_SIDE as f32 / LASH_MAP_MM);
        Joint::new(seen, half_width, width_mm.constant(0.9), width_mm.constant(1.0))
    }
}
