//! What is painted behind a scene's figures: a patch of ground, their shadows and a background. Colours are sRGB.

use std::f32::consts::TAU;

use glam::{Vec2, Vec3, Vec3Swizzles, Vec4};
use rayon::prelude::*;
use tronie_figure::Sight;
use tronie_look::Color;
use tronie_motion::ease;
use tronie_raster::{Picture, srgb};

use super::scenery::Sky;
use super::shadow::{FAR_LEAN, NEAR_LEAN, SPREAD_M, Shadows, cast};
use super::spec::{Ground, SceneSpec};

/// A patch reaches this far past all that is lower than the second figure.
const VERGE_M: f32 = 0.5;
const FOOT_M: f32 = 0.3;
/// How far its edge wanders.
const RAGGED_M: f32 = 0.14;
const SHADOW: Vec3 = Vec3::new(0.13, 0.11, 0.24);

/// The ground under a scene.
pub(super) struct Patch {
    centre: Vec2,
    radii: Vec2,
    /// It has no edge, and fades over this distance.
    haze_m: Option<f32>,
    /// Its dark, middle and light tones, and that of what shows through it. None is only a place for shadows.
    tones: Option<[Vec3; 4]>,
}

/// Smooth noise from 0 to 1, with features a unit apart.
pub(super) fn noise(at: Vec2) -> f32 {
    let value = |x: f32, y: f32| {
        let cell = (at.floor() + Vec2::new(x, y)).as_ivec2().as_uvec2();
        fastrand::Rng::with_seed((u64::from(cell.x) << 32 | u64::from(cell.y)).wrapping_mul(0x9e37_79b9_7f4a_7c15))
            .f32()
    };
    let share = (at - at.floor()).map(|t| t * t * (3.0 - 2.0 * t));
    let row = |y: f32| value(0.0, y) + (value(1.0, y) - value(0.0, y)) * share.x;
    row(0.0) + (row(1.0) - row(0.0)) * share.y
}

/// A painted edge between two tones: 0 under `edge`, and 1 over it.
pub(super) fn band(value: f32, edge: f32) -> f32 {
    ((value - edge) * 40.0 + 0.5).clamp(0.0, 1.0)
}

/// One premultiplied colour over another.
fn over(above: Vec4, below: Vec4) -> Vec4 {
    above + below * (1.0 - above.w)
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

    fn color(&self, spot: Vec2) -> Vec4 {
        let Some([dark, middle, light, bare]) = self.tones else { return Vec4::ZERO };
        let inside = 1.0 - ((spot - self.centre) / self.radii).length();
        let behind_m = self.centre.y - self.radii.y - spot.y;
        let clearness = self.haze_m.map_or(f32::from(inside >= 0.0), |haze_m| ease(behind_m, haze_m, 0.0).powi(2));
        if clearness == 0.0 {
            return Vec4::ZERO;
        }
        // Fine noise that is long toward the viewer stands up like blades when the ground is foreshortened.
        let blades = noise(spot * Vec2::new(55.0, 7.0));
        let mottle = |scale: f32| 0.6 * noise(spot * scale + scale) + 0.24 * noise(spot * scale * 3.1) + 0.16 * blades;
        let edge_m = self.haze_m.unwrap_or_else(|| inside * self.radii.min_element() - RAGGED_M * mottle(4.0));
        let tone = mottle(2.3);
        let color = dark.lerp(middle, band(tone, 0.38)).lerp(light, band(tone, 0.6));
        let worn = mottle(1.3) + 0.22 * inside.max(0.0);
        let color = color.lerp(bare * (0.92 + 0.1 * band(tone, 0.5)), band(worn, 0.72));
        // A wide ground darkens toward the viewer, which frames the figures.
        let color = color.lerp(SHADOW, self.haze_m.map_or(0.0, |_| 0.42 * ease(behind_m, 0.0, -3.5 * self.radii.y)));
        color.lerp(dark * 0.8, 1.0 - band(edge_m * 3.0, 0.07)).extend(1.0) * band(edge_m * 3.0, 0.02) * clearness
    }
}

/// Paints under what a straight-alpha picture already holds.
pub(super) fn paint_behind(picture: &mut Picture, floor: Option<(&Sight, &Patch, Shadows)>, spec: &SceneSpec) {
    let ground = |pixel: Vec2| {
        let (sight, patch, shadows) = floor.as_ref()?;
        let spot = sight.ground_at(pixel)?;
        let under = patch.color(spot);
        let reach = if patch.tones.is_some() { under.w } else { 1.0 };
        Some(over(SHADOW.extend(1.0) * shadows.at(spot) * reach, under))
    };
    let horizon_px = floor.as_ref().and_then(|(sight, patch, _)| patch.horizon_px(sight));
    let width = picture.width as usize;
    let sky = Sky::new(spec, Vec2::new(picture.width as f32, picture.height as f32), horizon_px);
    picture.pixels.par_chunks_mut(width).enumerate().for_each(|(y, row)| {
        for (x, pixel) in row.iter_mut().enumerate().filter(|(_, pixel)| pixel[3] < u8::MAX) {
            // The ground is foreshortened, so it is sampled twice from top to bottom.
            let samples =
                [0.25, 0.75].map(|down| ground(Vec2::new(x as f32 + 0.5, y as f32 + down)).unwrap_or_default());
            let own = Vec4::from(pixel.map(f32::from)) / 255.0;
            let near = over(own.with_w(1.0) * own.w, samples[0].midpoint(samples[1]));
            let far = sky.as_ref().filter(|_| near.w < 1.0).map(|sky| sky.color(Vec2::new(x as f32, y as f32) + 0.5));
            let all = over(near, far.map_or(Vec4::ZERO, |far| far.extend(1.0)));
            if all.w * 255.0 >= 0.5 {
                *pixel = ((all / all.w).with_w(all.w) * 255.0).round().to_array().map(|level| level as u8);
            }
        }
    });
}
