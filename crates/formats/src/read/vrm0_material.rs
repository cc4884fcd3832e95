//! VRM 0.x materials, which are Unity shader properties, converted to glTF and MToon 1.0.

use std::collections::BTreeMap;
use std::f32::consts::TAU;

use glam::{Vec2, Vec4};
use tronie_raster::srgb;

use super::faults::At;
use super::json::objects;
use super::materials::{BLEND_QUEUE, BLEND_WITH_DEPTH_QUEUE};
use super::number::{Given, Index, Real};
use super::textures::Textures;
use crate::{AlphaMode, MToon, Map, Material, Outline, Sides};

objects! {
    struct Properties {
        name: Option<String>,
        shader: Option<String>,
        render_queue: Real,
        float_properties: BTreeMap<String, Real>,
        vector_properties: BTreeMap<String, Vec<Real>>,
        texture_properties: BTreeMap<String, Index>,
        keyword_map: BTreeMap<String, bool>,
    }
}

// The values of `_BlendMode`.
const OPAQUE: i32 = 0;
const CUTOUT: i32 = 1;
const TRANSPARENT: i32 = 2;
const TRANSPARENT_WITH_DEPTH: i32 = 3;

/// Up to four numbers, laid over a default.
pub fn vector(numbers: &[Real], default: Vec4) -> Vec4 {
    Vec4::from(std::array::from_fn(|i| numbers.get(i).copied().or_default(default[i])))
}

/// Unity stores colours in sRGB, and alpha as it is.
pub fn linear(color: Vec4) -> Vec4 {
    color.truncate().map(srgb::to_linear).extend(color.w)
}

/// The same offset with v running down, as in glTF, and not up.
pub fn flip_offset(offset: Vec2, scale: Vec2) -> Vec2 {
    Vec2::new(offset.x, (1.0 - offset.y - scale.y).clamp(f32::MIN, f32::MAX))
}

impl Properties {
    /// None where the glTF material is the one to use.
    pub fn convert(&self, at: At, textures: &mut Textures) -> Option<Material> {
        let shader = self.shader.as_deref()?;
        let blend_mode = match shader {
            "VRM/MToon" => self.blend_mode(),
            "VRM/UnlitTexture" => OPAQUE,
            "VRM/UnlitCutout" => CUTOUT,
            "VRM/UnlitTransparent" => TRANSPARENT,
            "VRM/UnlitTransparentZWrite" => TRANSPARENT_WITH_DEPTH,
            _ => return None,
        };
        let unlit = Material {
            name: self.name.clone().unwrap_or_default(),
            base_color: self.color("_Color", Vec4::ONE),
            base_map: self.map("_MainTex", at, textures),
            alpha: match blend_mode {
                CUTOUT => AlphaMode::Mask(self.number("_Cutoff", 0.5)),
                TRANSPARENT | TRANSPARENT_WITH_DEPTH => AlphaMode::Blend,
                _ => AlphaMode::Opaque,
            },
            sides: match self.number("_CullMode", 2.0) as i32 {
                0 => Sides::Both,
                1 => Sides::Back,
                _ => Sides::Front,
            },
            unlit: true,
            queue: match self.render_queue.0 as i32 {
                queue @ 1.. => queue,
                _ if blend_mode == TRANSPARENT_WITH_DEPTH => BLEND_WITH_DEPTH_QUEUE,
                _ => BLEND_QUEUE,
            },
            ..Material::default()
        };
        if shader != "VRM/MToon" {
            return Some(unlit);
        }
        Some(Material {
            // sRGB, as three-vrm has it. UniVRM takes it as linear, which is brighter.
            emission: self.color("_EmissionColor", Vec4::W).truncate(),
            emission_map: self.map("_EmissionMap", at, textures),
            normal_map: self.map("_BumpMap", at, textures),
            normal_scale: self.number("_BumpScale", 1.0),
            unlit: false,
            mtoon: Some(self.mtoon(at, textures)),
            ..unlit
        })
    }

    fn blend_mode(&self) -> i32 {
        let keyword = |name: &str| self.keyword_map.get(name) == Some(&true);
        match self.float_properties.get("_BlendMode") {
            Some(mode) => mode.0 as i32,
            None if keyword("_ALPHABLEND_ON") && self.number("_ZWrite", 0.0) == 1.0 => TRANSPARENT_WITH_DEPTH,
            None if keyword("_ALPHABLEND_ON") => TRANSPARENT,
            None if keyword("_ALPHATEST_ON") => CUTOUT,
            None => OPAQUE,
        }
    }

    /// The defaults are those of the Unity shader.
    fn mtoon(&self, at: At, textures: &mut Textures) -> MToon {
        // 0.x fades from shade to light as N·L goes from `low` to `high`; 1.0 gives that span's middle and width.
        let low = self.number("_ShadeShift", 0.0);
        let high = 1.0 + self.number("_ShadeToony", 0.9) * (low - 1.0);
        let width = self.number("_OutlineWidth", 0.0);
        let fixed_outline_color = self.number("_OutlineColorMode", 0.0) == 0.0;
        MToon {
            shade_color: self.color("_ShadeColor", Vec4::new(0.97, 0.81, 0.86, 1.0)).truncate(),
            shade_map: self.map("_ShadeTexture", at, textures).or_else(|| self.map("_MainTex", at, textures)),
            shift: -(low + high) / 2.0,
            toony: 1.0 - (high - low) / 2.0,
            matcap_map: self.texture_properties.get("_SphereAdd").and_then(|&index| textures.plain_map(at, index)),
            rim_color: self.color("_RimColor", Vec4::W).truncate(),
            rim_power: self.number("_RimFresnelPower", 1.0),
            rim_lift: self.number("_RimLift", 0.0),
            rim_map: self.map("_RimTexture", at, textures),
            outline: match self.number("_OutlineWidthMode", 0.0) as i32 {
                1 => Outline::World(width / 100.0),
                2 => Outline::Screen(width / 200.0),
                _ => Outline::None,
            },
            outline_width_map: self.map("_OutlineWidthTexture", at, textures),
            outline_color: self.color("_OutlineColor", Vec4::W).truncate(),
            outline_lighting_mix: if fixed_outline_color { 0.0 } else { self.number("_OutlineLightingMix", 1.0) },
            uv_scroll: Vec2::new(self.number("_UvAnimScrollX", 0.0), -self.number("_UvAnimScrollY", 0.0)),
            uv_spin: self.number("_UvAnimRotation", 0.0) * TAU,
            uv_animation_map: self.map("_UvAnimMaskTexture", at, textures),
            ..MToon::default()
        }
    }

    fn number(&self, name: &str, default: f32) -> f32 {
        self.float_properties.get(name).copied().or_default(default)
    }

    fn vector(&self, name: &str, default: Vec4) -> Vec4 {
        self.vector_properties.get(name).map_or(default, |numbers| vector(numbers, default))
    }

    fn color(&self, name: &str, default: Vec4) -> Vec4 {
        linear(self.vector(name, default))
    }

    /// The main texture's offset and scale, with v up. The shader moves every texture but the matcap by them.
    pub fn placement(&self) -> (Vec2, Vec2) {
        let [x, y, width, height] = self.vector("_MainTex", Vec4::new(0.0, 0.0, 1.0, 1.0)).into();
        (Vec2::new(x, y), Vec2::new(width, height))
    }

    fn map(&self, name: &str, at: At, textures: &mut Textures) -> Option<Map> {
        let (offset, scale) = self.placement();
        Some(Map {
            offset: flip_offset(offset, scale),
            scale,
            ..textures.plain_map(at, *self.texture_properties.get(name)?)?
        })
    }
}
