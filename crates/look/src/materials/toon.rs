//! The toon look: MToon 1.0 (`VRMC_materials_mtoon`) under one white light, with an outline.

use glam::{Vec2, Vec3};
use tronie_raster::Lookup;
use tronie_raster::lanes::{Real, V3};

use super::math::{ink_of, sine_of_turns, step};
use super::{Albedo, Tinted};
use crate::{Live, Material, Point, Screen, Shaded, TextureMap, pen};

/// One band of shade. A material that is not MToon is given MToon's numbers from its class.
#[derive(Clone, Debug)]
pub struct Toon {
    /// Toward the light.
    pub key: Vec3,
    /// The colour in light.
    pub lit: Albedo,
    /// The colour in shade.
    pub shade: Tinted,
    /// Added to N·L.
    pub shift: f32,
    /// Its red, times the number, is added too.
    pub shift_map: Option<(TextureMap, f32)>,
    /// Half the width of the edge between shade and light, in N·L.
    pub softness: f32,
    /// A normal map, and the scale of its x and y.
    pub normal_map: Option<(TextureMap, f32)>,
    /// Added.
    pub emission: Option<Tinted>,
    /// Added.
    pub rim: Option<ToonRim>,
    /// How far the textures have scrolled and turned (in radians), and a mask in blue for both.
    pub uv_motion: Option<(Vec2, f32, Option<TextureMap>)>,
    /// The outline.
    pub ink: ToonInk,
}

/// MToon's matcap and parametric rim.
#[derive(Clone, Debug)]
pub struct ToonRim {
    /// Read by the normal's direction.
    pub matcap: Option<Tinted>,
    /// The parametric rim's colour, and a texture that multiplies both kinds.
    pub color: Vec3,
    /// Multiplies both.
    pub mask: Option<TextureMap>,
    /// The Fresnel power.
    pub power: f32,
    /// The lift.
    pub lift: f32,
}

/// A toon surface's outline.
#[derive(Clone, Copy, Debug)]
pub struct ToonInk {
    /// Its width.
    pub width_px: f32,
    /// The author's colour, and how far the lit colour multiplies it.
    pub authored: Option<(Vec3, f32)>,
    /// For a dark version of the surface's colour, where the author gave none.
    pub darkness: f32,
}

crate::shader!(Toon);

impl Material for Toon {
    #[inline(always)]
    fn shade<S: Screen>(&self, screen: &S, point: &Point<S::R>) -> Shaded<S::R> {
        let uv = self.moved(screen, point.uv);
        let normal = self.bumped(screen, point.normal, &uv);
        let ((lit, alpha), (shade, _)) = match &self.lit.own.map {
            Some(map) if self.shade.map.as_ref() == Some(map) => {
                let texel = map.read(screen, &uv);
                (self.lit.own.times(screen, texel), self.shade.times(screen, texel))
            }
            _ => (self.lit.own.read(screen, &uv), self.shade.read(screen, &uv)),
        };
        let (lit, shade) = (lit * point.color, shade * point.color);
        let (lit, shade) = if self.lit.dye.is_some() {
            let dyed = self.lit.dyed(screen, lit);
            let ratio = V3::new(shade.x / lit.x.max(1e-4), shade.y / lit.y.max(1e-4), shade.z / lit.z.max(1e-4));
            (dyed, dyed * ratio.saturate())
        } else {
            (lit, shade)
        };

        let mut light = normal.dot(screen.live3(Live::Key, self.key)) + screen.uniform(self.shift);
        if let Some((map, scale)) = &self.shift_map {
            light = light + map.read(screen, &uv)[0] * screen.uniform(*scale);
        }
        let body = shade.mix(lit, step(light, 0.0, screen.uniform(self.softness).max(point.normal_step * 0.5)));
        let mut color = body;
        if let Some(emission) = &self.emission {
            color = color + emission.read(screen, &uv).0;
        }
        if let Some(rim) = &self.rim {
            color = color + rim.light(screen, point, normal, &uv);
        }
        let ink = match self.ink.authored {
            Some((ink, mix)) => screen.uniform3(ink) * body.constant([1.0; 3]).mix(body, screen.uniform(mix)),
            None => ink_of(body, screen.uniform(self.ink.darkness)),
        };
        Shaded { color, alpha: alpha * point.alpha, pen: pen(ink, screen.uniform(self.ink.width_px)) }
    }
}

impl Toon {
    /// The specification's UV animation: a turn about the texture's centre, then a scroll.
    #[inline(always)]
    fn moved<S: Screen>(&self, screen: &S, uv: Lookup<S::R>) -> Lookup<S::R> {
        let Some((scroll, turn_rad, mask)) = &self.uv_motion else { return uv };
        let mask = match mask {
            Some(mask) => mask.read(screen, &uv)[2],
            None => uv.at[0].constant(1.0),
        };
        let turns = mask * screen.uniform(turn_rad / std::f32::consts::TAU);
        let (sine, cosine) = (sine_of_turns(turns), sine_of_turns(turns + 0.25));
        let (u, v) = (uv.at[0] - 0.5, uv.at[1] - 0.5);
        let at = [
            u * cosine + v * sine + 0.5 + mask * screen.uniform(scroll.x),
            v * cosine - u * sine + 0.5 + mask * screen.uniform(scroll.y),
        ];
        Lookup { at, ..uv }
    }

    /// Normal maps come without tangents, so the frame is solved from derivatives (Schüler, 2013).
    #[inline(always)]
    fn bumped<S: Screen>(&self, screen: &S, normal: V3<S::R>, uv: &Lookup<S::R>) -> V3<S::R> {
        let Some((map, scale)) = &self.normal_map else { return normal };
        let uv = map.place(screen, uv);
        let [x, y, z, _] = screen.texture(map, &uv);
        let zero = x.constant(0.0);
        // The surface's own steps for a pixel right and a pixel down, each turned a quarter about the normal.
        let (right, down) = (V3::new(normal.z, zero, -normal.x), V3::new(zero, -normal.z, normal.y));
        let (per_x, per_y) = (normal.cross(down), right.cross(normal));
        let along_u = (per_x * uv.along_x[0] + per_y * uv.along_y[0]).normalize();
        let along_v = (per_x * uv.along_x[1] + per_y * uv.along_y[1]).normalize();
        // glTF's green points up the texture, against v.
        let tilt = (along_u * (x * 2.0 - 1.0) - along_v * (y * 2.0 - 1.0)) * screen.uniform(*scale);
        (tilt + normal * (z * 2.0 - 1.0)).normalize()
    }
}

impl ToonRim {
    #[inline(always)]
    fn light<S: Screen>(&self, screen: &S, point: &Point<S::R>, normal: V3<S::R>, uv: &Lookup<S::R>) -> V3<S::R> {
        let fresnel = (normal.dot(point.view).complement() + screen.uniform(self.lift)).saturate();
        let mut light = screen.uniform3(self.color) * fresnel.pow(screen.uniform(self.power.max(1e-5)));
        if let Some(matcap) = &self.matcap {
            let (view, zero) = (point.view, fresnel.constant(0.0));
            let across = V3::new(view.z, zero, -view.x).normalize();
            let at = [across.dot(normal) * 0.495 + 0.5, view.cross(across).dot(normal) * -0.495 + 0.5];
            let step = point.normal_step * 0.5;
            light = light + matcap.read(screen, &Lookup { at, along_x: [step, zero], along_y: [zero, step] }).0;
        }
        if let Some(mask) = &self.mask {
            let [red, green, blue, _] = mask.read(screen, uv);
            light = light * V3::new(red, green, blue);
        }
        light
    }
}
