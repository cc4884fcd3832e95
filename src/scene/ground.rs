//! What is painted behind a scene's figures: a patch of ground, their shadows and a background. Colours are sRGB.

use std::f32::consts::TAU;

use glam::{Mat3, Vec2, Vec3, Vec3Swizzles, Vec4};
use rayon::prelude::*;
use tronie_figure::Sight;
use tronie_look::{Color, Device, Material, One, Point, Screen, Shaded};
use tronie_raster::lanes::{Real, V3};
use tronie_raster::{Picture, srgb};
use tronie_report::Result;

use super::paints::{ByHand, OnScreen, Paints, band};
use super::scenery::Sky;
use super::shadow::{FAR_LEAN, NEAR_LEAN, SPREAD_M, Shadows, cast};
use super::spec::{Ground, SceneSpec};

/// A patch reaches this far past all that is lower than the second figure.
const VERGE_M: f32 = 0.5;
const FOOT_M: f32 = 0.3;
/// How far its edge wanders.
const RAGGED_M: f32 = 0.14;
/// A line of sight that falls by less than this never meets the ground.
const LEAST_SLOPE: f32 = 1e-6;
const SHADOW: Vec3 = Vec3::new(0.13, 0.11, 0.24);

/// The ground under a scene.
#[derive(Clone, Copy)]
pub(super) struct Patch {
    centre: Vec2,
    radii: Vec2,
    /// It has no edge, and fades over this distance.
    haze_m: Option<f32>,
    /// Its dark, middle and light tones, and that of what shows through it. None is only a place for shadows.
    tones: Option<[Vec3; 4]>,
}

/// A premultiplied colour.
#[derive(Clone, Copy)]
struct Coat<R> {
    color: V3<R>,
    alpha: R,
}

impl<R: Real> Coat<R> {
    fn new(color: V3<R>, alpha: R) -> Self {
        Self { color: color * alpha, alpha }
    }

    fn clear(like: R) -> Self {
        Self { color: V3::splat(like.constant(0.0)), alpha: like.constant(0.0) }
    }

    fn over(self, below: Self) -> Self {
        let through = self.alpha.complement();
        Self { color: self.color + below.color * through, alpha: self.alpha + below.alpha * through }
    }
}

impl Patch {
    pub fn under(points: &[Vec3], ground: Ground, haze_m: Option<f32>) -> Self {
        let tones = match ground {
            Ground::Shadow | Ground::None => None,
            Ground::Grass => Some([0x5f8f4c, 0x78a551, 0x96bb5e, 0xb99c6b]),
            Ground::Earth => Some([0xa3835c, 0xb49265, 0xc2a272, 0x8f8a52]),
            Ground::Snow => Some([0xc5d2ea, 0xe0e8f6, 0xf7f9fd, 0x8f8c96]),
        };
        let tones = tones.map(|tones| tones.map(|tone| Color::hex(tone).0.map(srgb::from_linear)));
        let is_low = |point: &&Vec3| point.y < FOOT_M;
        let spots = || points.iter().filter(is_low).map(|point| cast(*point, NEAR_LEAN));
        let (least, most) = (spots().fold(Vec2::ZERO, Vec2::min), spots().fold(Vec2::ZERO, Vec2::max));
        let half = (most - least) / 2.0;
        // An oval must be larger than a box to hold the box's corners.
        let radii =
            tones.filter(|_| haze_m.is_none()).map_or(half + SPREAD_M, |_| half * Vec2::new(1.15, 1.5) + VERGE_M);
        Self { centre: least.midpoint(most), radii, haze_m, tones }
    }

    /// Where a shadow falls for each metre of height. Only a ground with no edge has room for a long one.
    pub fn lean(&self) -> Vec2 {
        if self.haze_m.is_some() { FAR_LEAN } else { NEAR_LEAN }
    }

    /// The row of a picture at which a ground with no edge is all but gone.
    fn horizon_px(&self, sight: &Sight) -> Option<f32> {
        Some(sight.project(Vec3::new(self.centre.x, 0.0, self.centre.y - self.radii.y - self.haze_m? * 0.6)).y)
    }

    /// Points that hold it.
    pub fn outline(&self) -> impl Iterator<Item = Vec3> {
        let spot = |step: u8| self.centre + Vec2::from_angle(TAU * f32::from(step) / 32.0) * self.radii;
        (0..32).map(spot).map(|spot| spot.extend(0.0).xzy())
    }

    fn coat<P: Paints>(&self, paints: &P, [x, z]: [P::R; 2]) -> Coat<P::R> {
        let Some(tones) = self.tones else { return Coat::clear(x) };
        let (Self { centre, radii, .. }, number) = (self, |value| paints.number(value));
        let (across, deep) = ((x - number(centre.x)) / number(radii.x), (z - number(centre.y)) / number(radii.y));
        let (inside, behind_m) = ((across * across + deep * deep).sqrt().complement(), number(centre.y - radii.y) - z);
        let haze_m = self.haze_m.map(number);
        let clear = haze_m.map_or(inside.if_less(0.0, 0.0, 1.0), |haze_m| behind_m.ease(haze_m, 0.0));
        if !paints.anywhere(clear) {
            return Coat::clear(x);
        }
        // Fine noise that is long toward the viewer stands up like blades when the ground is foreshortened.
        let blades = paints.noise(x * 55.0, z * 7.0);
        let mottle = |scale: f32| {
            let (x, z) = (x * scale, z * scale);
            paints.noise(x + scale, z + scale) * 0.6 + paints.noise(x * 3.1, z * 3.1) * 0.24 + blades * 0.16
        };
        let edge_m = haze_m.unwrap_or_else(|| inside * number(radii.min_element()) - mottle(4.0) * RAGGED_M);
        let (tone, [dark, middle, light, bare]) = (mottle(2.3), tones.map(|tone| paints.color(tone)));
        let color = dark.mix(middle, band(tone, 0.38)).mix(light, band(tone, 0.6));
        let worn = mottle(1.3) + inside.max(0.0) * 0.22;
        let mut color = color.mix(bare * (band(tone, 0.5) * 0.1 + 0.92), band(worn, 0.72));
        if haze_m.is_some() {
            // A wide ground darkens toward the viewer, which frames the figures.
            color = color.mix(paints.color(SHADOW), behind_m.ease(0.0, number(-3.5 * radii.y)) * 0.42);
        }
        Coat::new(
            color.mix(dark * 0.8, band(edge_m * 3.0, 0.07).complement()),
            band(edge_m * 3.0, 0.02) * clear * clear,
        )
    }
}

/// All that is behind the figures of one picture.
struct Backdrop {
    /// With [`Sight::ground`].
    floor: Option<(Mat3, Patch, Shadows)>,
    sky: Option<Sky>,
}

impl Backdrop {
    fn ground<P: Paints>(&self, paints: &P, column: P::R, row: P::R) -> Coat<P::R> {
        let Some((to_ground, patch, shadows)) = &self.floor else { return Coat::clear(row) };
        let [across, down, corner] = [0, 1, 2].map(|axis| paints.color(to_ground.col(axis)));
        let way = across * column + down * row + corner;
        let is_seen = way.z.if_less(LEAST_SLOPE, 0.0, 1.0);
        if !paints.anywhere(is_seen) {
            return Coat::clear(row);
        }
        let spot = [way.x, way.y].map(|place| place / way.z.max(LEAST_SLOPE) * is_seen);
        let under = patch.coat(paints, spot);
        let reach = if patch.tones.is_some() { under.alpha } else { is_seen };
        let Coat { color, alpha } = Coat::new(paints.color(SHADOW), shadows.at(paints, spot) * reach).over(under);
        Coat { color: color * is_seen, alpha: alpha * is_seen }
    }

    /// A straight-alpha pixel, whose middle is at a place, with the backdrop behind it.
    fn behind<P: Paints>(&self, paints: &P, own: V3<P::R>, alpha: P::R, [x, y]: [P::R; 2]) -> (V3<P::R>, P::R) {
        // The ground is foreshortened, so it is sampled twice from top to bottom.
        let (upper, lower) = (self.ground(paints, x, y - 0.25), self.ground(paints, x, y + 0.25));
        let ground = Coat { color: upper.color.mix(lower.color, 0.5), alpha: upper.alpha.mix(lower.alpha, 0.5) };
        let mut all = Coat::new(own, alpha).over(ground);
        if let Some(sky) = self.sky.as_ref().filter(|_| paints.anywhere(all.alpha.complement())) {
            all = all.over(Coat { color: sky.color(paints, [x, y]), alpha: alpha.constant(1.0) });
        }
        let straight = all.alpha.if_less(0.5 / 255.0, 0.0, alpha.constant(1.0) / all.alpha.max(1e-6));
        (all.color * straight, all.alpha)
    }
}

impl Material for Backdrop {
    fn shade<S: Screen>(&self, screen: &S, point: &Point<S::R>) -> Shaded<S::R> {
        let (color, alpha) = self.behind(&OnScreen(screen), point.color, point.alpha, point.uv.at);
        Shaded::inkless(color, alpha)
    }
}

/// Paints under what a straight-alpha picture already holds.
#[cfg_attr(not(feature = "gpu"), expect(unused_variables, reason = "without the feature every device is the CPU"))]
pub(super) fn paint_behind(
    device: &Device,
    picture: &mut Picture,
    floor: Option<(&Sight, &Patch, Shadows)>,
    spec: &SceneSpec,
) -> Result<()> {
    let horizon_px = floor.as_ref().and_then(|(sight, patch, _)| patch.horizon_px(sight));
    let backdrop = Backdrop {
        floor: floor.map(|(sight, patch, shadows)| (sight.ground(), *patch, shadows)),
        sky: Sky::new(spec, Vec2::new(picture.width as f32, picture.height as f32), horizon_px),
    };
    if backdrop.floor.is_none() && backdrop.sky.is_none() {
        return Ok(());
    }
    #[cfg(feature = "gpu")]
    if let Some(gpu) = tronie_gpu::Gpu::of(device) {
        *picture = gpu.paint_behind(picture, tronie_look::Graph::of_material(&backdrop))?;
        return Ok(());
    }
    picture.pixels.par_chunks_mut(picture.width as usize).enumerate().for_each(|(y, row)| {
        for (x, pixel) in row.iter_mut().enumerate().filter(|(_, pixel)| pixel[3] < u8::MAX) {
            let (own, at) = (Vec4::from(pixel.map(f32::from)) / 255.0, [x, y].map(|place| One(place as f32 + 0.5)));
            let (color, alpha) = backdrop.behind(&ByHand, One::lanes(own.truncate()), One(own.w), at);
            *pixel = (One::vector(color).extend(alpha.0) * 255.0 + 0.5).to_array().map(|level| level as u8);
        }
    });
    Ok(())
}
