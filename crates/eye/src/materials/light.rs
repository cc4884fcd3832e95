//! The light as materials see it: highlights, mirror images and the shadows of the lashes.

use glam::{Vec2, Vec3};
use tronie_look::{Screen, TextureMap};
use tronie_raster::lanes::{Real, V3};

use super::{LampView, Patch, read};
use crate::Lighting;
use crate::palette::Palette;
use crate::render::Projection;
use crate::room::{self, ROOM_RANGE};
use crate::view::direction;

/// The side of the square that [`Light::lashes`] covers, and the depth that its green spans.
pub const LASH_MAP_MM: f32 = 40.0;
/// The point in the middle of that map.
pub const LASHES_MIDDLE: [f32; 3] = [0.0, 0.0, 13.0];
/// The angular radius and the brightness of a lamp that only glints.
const GLINT_RAD: f32 = 0.05;
const GLINT_RADIANCE: f32 = 160.0;

pub struct Light {
    /// The key's right, its up, and the way toward it.
    pub axes: [Vec3; 3],
    /// The tangents of half its width and height.
    pub half_size: Vec2,
    pub key: Vec3,
    /// How much brighter than a white card the white of its face is.
    pub radiance: f32,
    pub face: TextureMap,
    pub ambient: Vec3,
    /// The way toward the brightest part of the room.
    pub fill: Vec3,
    /// The room's [map](crate::room::map), and the camera's right, up and back, which are its axes.
    pub room: TextureMap,
    pub camera: [Vec3; 3],
    /// The colours of the person's own nose and cheek in the mirror.
    pub surround: [Vec3; 2],
    /// The lashes as the key sees them: how much they hide, and that times their nearness to it.
    pub lashes: TextureMap,
    /// The corners of the part of it that has any lash.
    pub lashes_bounds: [Vec2; 2],
    pub glints: Vec<Vec3>,
}

/// Schlick's approximation (1994).
#[inline(always)]
pub fn fresnel<R: Real>(cosine: R, head_on: f32) -> R {
    let away = cosine.saturate().complement();
    let squared = away * away;
    squared * squared * away * (1.0 - head_on) + head_on
}

/// The GGX distribution (Walter et al. 2007) times π, for the square of a roughness.
#[inline(always)]
fn d_ggx<R: Real>(cosine: R, roughness2: R) -> R {
    let spread = cosine * cosine * (roughness2 - 1.0) + 1.0;
    roughness2 / (spread * spread)
}

/// With Kelemen and Szirmay-Kalos's visibility term (2001), and the reflectance of skin's oil.
#[inline(always)]
fn specular<R: Real>(toward: V3<R>, normal: V3<R>, view: V3<R>, roughness2: R) -> R {
    let half = (toward + view).normalize();
    let facing = half.dot(view).max(0.2);
    d_ggx(normal.dot(half).max(0.0), roughness2) * fresnel(facing, 0.028) * normal.dot(toward).max(0.0)
        / (facing * facing * 4.0)
}

impl Light {
    pub fn new(
        palette: &Palette,
        lighting: &Lighting,
        projection: &Projection,
        lashes: TextureMap,
        lashes_bounds: [Vec2; 2],
    ) -> Self {
        let (axes, half_size) = (LampView::new(lighting, projection).axes, lighting.half_size());
        let (face, mean) = lighting.lamp.face(lighting.room);
        let solid_angle = 4.0 * (half_size / (half_size * half_size + 1.0).map(f32::sqrt)).element_product().asin();
        let (key, ambient) = (Vec3::from(lighting.key), Vec3::from(lighting.ambient));
        let [yaw_deg, pitch_deg] = lighting.direction_deg;
        Self {
            axes,
            half_size,
            key,
            radiance: std::f32::consts::PI / (solid_angle * mean),
            face,
            ambient,
            fill: projection.in_head(direction([
                if yaw_deg > 0.0 { 0.4 * yaw_deg - 52.0 } else { 0.4 * yaw_deg + 52.0 },
                14.0 - 0.7 * pitch_deg,
            ])),
            room: room::map(lighting),
            camera: Vec3::AXES.map(|axis| projection.in_head(axis)),
            surround: [Vec3::new(0.8, 0.0, 0.6), Vec3::new(0.0, 0.5, 0.87)]
                .map(|normal| palette.skin * (key * normal.dot(axes[2]).max(0.0) * 1.5 + ambient)),
            lashes,
            lashes_bounds,
            glints: lighting.glints_deg.iter().map(|glint| projection.in_head(direction(*glint))).collect(),
        }
    }

    /// The key's highlight, as a part of what a white card gets.
    #[inline(always)]
    pub fn highlight<S: Screen>(&self, screen: &S, normal: V3<S::R>, view: V3<S::R>, roughness: S::R) -> S::R {
        specular(screen.uniform3(self.axes[2]), normal, view, roughness * roughness)
    }

    /// The roughness that the key's size adds to a surface's own.
    pub fn spread(&self) -> f32 {
        0.1 * self.half_size.element_product().sqrt()
    }

    /// The same for the brightest part of the room.
    #[inline(always)]
    pub fn fill_highlight<S: Screen>(&self, screen: &S, normal: V3<S::R>, view: V3<S::R>, roughness: f32) -> S::R {
        specular(screen.uniform3(self.fill), normal, view, screen.uniform(roughness * roughness))
    }

    /// The part of the key that the lashes let through to a point, blurred over `blur_mm`.
    #[inline(always)]
    pub fn through_lashes<S: Screen>(&self, screen: &S, position: V3<S::R>, blur_mm: S::R) -> S::R {
        let from_middle = (position - position.constant(LASHES_MIDDLE)) * (1.0 / LASH_MAP_MM);
        let [right, up, toward] = self.axes;
        let at = [from_middle.dot(screen.uniform3(right)) + 0.5, from_middle.dot(screen.uniform3(up)) + 0.5];
        let [least, most] = self.lashes_bounds;
        let past = (screen.uniform(least.x) - at[0]).max(at[0] - screen.uniform(most.x));
        let past = past.max(screen.uniform(least.y) - at[1]).max(at[1] - screen.uniform(most.y));
        let inside = past.ease(0.02, 0.0);
        if !screen.anywhere(inside) {
            return blur_mm.constant(1.0);
        }
        let seen = read(screen, &self.lashes, at, blur_mm * (1.0 / LASH_MAP_MM));
        let before = seen.y / seen.x.max(0.004) - 0.5 - from_middle.dot(screen.uniform3(toward));
        (seen.x * before.ease(-0.03, 0.0) * inside).complement()
    }

    /// The blur of the lashes' shadows, a few millimetres behind them.
    pub fn penumbra_mm(&self) -> f32 {
        0.06 + 1.3 * self.half_size.element_product().sqrt()
    }

    /// The key along a ray, blurred over an angle, with the lashes across it.
    #[inline(always)]
    fn lamp<S: Screen>(&self, screen: &S, position: V3<S::R>, ray: V3<S::R>, blur_rad: S::R) -> V3<S::R> {
        let toward = screen.uniform3(self.axes[2]);
        let ahead = ray.dot(toward).max(0.05);
        let across = ray.dot(screen.uniform3(self.axes[0] / self.half_size.x)) / ahead;
        let up = ray.dot(screen.uniform3(self.axes[1] / self.half_size.y)) / ahead;
        let inside = across.abs().max(up.abs()).ease(1.25, 1.0);
        if !screen.anywhere(inside) {
            return ray.constant([0.0; 3]);
        }
        let step = blur_rad * screen.uniform(0.5 / self.half_size.x);
        let face = read(screen, &self.face, [across * 0.5 + 0.5, up * 0.5 + 0.5], step);
        let lashes = self.through_lashes(screen, position + (ray - toward) * 3.5, blur_rad * 2.0);
        face * screen.uniform3(self.key * self.radiance) * (inside * lashes * (lashes * 0.4 + 0.6))
    }

    /// All that a wet surface mirrors along a ray: the key, the room, the person's own face, and lamps that only glint.
    #[inline(always)]
    pub fn mirrored<S: Screen>(&self, screen: &S, patch: &Patch<S::R>, ray: V3<S::R>, blur_rad: S::R) -> V3<S::R> {
        let [right, up, back] = self.camera;
        let scale = blur_rad.constant(1.0 / 2.4) / (ray.dot(screen.uniform3(back)) + 1.0).max(0.3);
        let at = [ray.dot(screen.uniform3(right)) * scale + 0.5, ray.dot(screen.uniform3(up)) * scale + 0.5];
        let things = read(screen, &self.room, at, blur_rad * 0.25);
        let room = screen.uniform3(self.ambient * Vec3::new(1.15, 1.0, 0.8) * ROOM_RANGE) * (things.x * things.x)
            + screen.uniform3(self.ambient * Vec3::new(0.8, 1.0, 1.3) * ROOM_RANGE) * (things.y * things.y);
        let far = self.lamp(screen, patch.position, ray, blur_rad) * (patch.exposed.sqrt() * things.z)
            + room * (patch.open * patch.open);
        let (nose, cheek) =
            ((ray.z + ray.x * 0.75 + ray.y * 0.25).ease(0.05, -0.2), (ray.z + ray.y * 0.4).ease(0.1, -0.1));
        let brow = (ray.z - ray.y * 0.55).ease(0.15, -0.05);
        // A ray that grazes the globe meets the shaded skin beside it.
        let clear = ray.z.ease(-0.7, 0.2) * patch.open;
        let mut seen = (far * brow.complement())
            .mix(screen.uniform3(self.surround[1]) * clear, cheek * ray.y.ease(0.2, -0.2))
            .mix(screen.uniform3(self.surround[0]) * clear, nose);
        for glint in &self.glints {
            let wide = blur_rad * blur_rad + GLINT_RAD * GLINT_RAD;
            let off = ray.dot(screen.uniform3(*glint)).complement() * 2.0 / wide;
            seen =
                seen + V3::splat(off.ease(1.5, 0.0) * patch.exposed * (GLINT_RADIANCE * GLINT_RAD * GLINT_RAD) / wide);
        }
        seen
    }
}
