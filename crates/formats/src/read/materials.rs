//! glTF materials, with MToon 1.0 and the Khronos extensions that change a colour.

use glam::{Vec2, Vec3, Vec4};
use tronie_report::Result;

use super::buffers::Buffers;
use super::faults::{At, Faults, at_most, each, malformed, not_finite};
use super::files::Files;
use super::json::{self, MapInfo};
use super::number::Given;
use super::textures::Textures;
use crate::limits::MAX_MATERIALS;
use crate::{AlphaMode, MToon, Material, Outline, Sides};

/// Unity's queue for blended surfaces.
pub const BLEND_QUEUE: i32 = 3000;
/// The queue that MToon gives to blended surfaces that write depth.
pub const BLEND_WITH_DEPTH_QUEUE: i32 = 2501;

pub fn read(buffers: &Buffers, files: &Files) -> Result<Vec<Material>> {
    let root = buffers.root;
    at_most("materials", root.materials.len(), MAX_MATERIALS, "materials")?;
    let vrm0 = root.extensions.vrm0.as_ref().filter(|_| root.extensions.vrm1.is_none());
    let mut textures = Textures::new(buffers, files);
    let mut faults = Faults::default();
    let mut materials = faults.keep(each(&root.materials, |i, json| {
        let at = At("materials", i);
        let unity = vrm0.and_then(|vrm| vrm.material_properties.get(i)?.convert(at, &mut textures));
        let material = unity.map_or_else(|| convert(at, json, &mut textures), Ok)?;
        check_finite(at, &material)?;
        Ok(Material { name: json.name.clone().unwrap_or(material.name), extras: json.extras.clone(), ..material })
    }));
    if root.meshes.iter().flat_map(|mesh| &mesh.primitives).any(|primitive| !primitive.material.is_given()) {
        materials.push(Material { metallic: 1.0, ..Material::default() });
    }
    faults.keep(textures.finish());
    faults.finish(materials)
}

/// Finite numbers can overflow as they are converted.
fn check_finite(at: At, material: &Material) -> Result<()> {
    let toon = |m: &MToon| {
        [m.shade_color, m.rim_color, m.outline_color, Vec3::new(m.shift, m.toony, m.uv_spin)]
            .iter()
            .all(|v| v.is_finite())
    };
    let finite = material.base_color.is_finite() && material.emission.is_finite() && material.mtoon.iter().all(toon);
    if finite { Ok(()) } else { Err(not_finite(at, "a factor that overflows")) }
}

fn convert(at: At, json: &json::Material, textures: &mut Textures) -> Result<Material> {
    let (pbr, extensions) = (&json.pbr_metallic_roughness, &json.extensions);
    let strength = extensions.strength.emissive_strength.or(extensions.multiplier.emissive_multiplier);
    let mut material = Material {
        emission: json.emissive_factor.or_default(Vec3::ZERO) * strength.or_default(1.0),
        emission_map: textures.map(at, &json.emissive_texture),
        normal_map: textures.map(at, &json.normal_texture),
        normal_scale: scale(&json.normal_texture),
        alpha: match json.alpha_mode.as_deref() {
            None | Some("" | "OPAQUE") => AlphaMode::Opaque,
            Some("MASK") => AlphaMode::Mask(json.alpha_cutoff.or_default(0.5)),
            Some("BLEND") => AlphaMode::Blend,
            Some(other) => return Err(malformed(at, format!("alpha mode {other:?}"), "OPAQUE, MASK or BLEND")),
        },
        sides: if json.double_sided { Sides::Both } else { Sides::Front },
        unlit: extensions.unlit.is_some() && extensions.mtoon.is_none(),
        ..Material::default()
    };
    if let Some(glossy) = &extensions.glossiness {
        material.base_color = glossy.diffuse_factor.or_default(Vec4::ONE);
        material.base_map = textures.map(at, &glossy.diffuse_texture);
        material.roughness = 1.0 - glossy.glossiness_factor.or_default(1.0);
    } else {
        material.base_color = pbr.base_color_factor.or_default(Vec4::ONE);
        material.base_map = textures.map(at, &pbr.base_color_texture);
        material.metallic = pbr.metallic_factor.or_default(1.0);
        material.roughness = pbr.roughness_factor.or_default(1.0);
        material.metallic_roughness_map = textures.map(at, &pbr.metallic_roughness_texture);
    }
    if let Some(toon) = &extensions.mtoon {
        let queue = if toon.transparent_with_z_write { BLEND_WITH_DEPTH_QUEUE } else { BLEND_QUEUE };
        material.queue = queue + toon.render_queue_offset_number.0.clamp(-9.0, 9.0) as i32;
        material.mtoon = Some(mtoon(at, toon, textures));
    }
    Ok(material)
}

fn scale(info: &MapInfo) -> f32 {
    info.as_ref().and_then(|info| info.scale).or_default(1.0)
}

fn mtoon(at: At, json: &json::MToon, textures: &mut Textures) -> MToon {
    let default = MToon::default();
    MToon {
        shade_color: json.shade_color_factor.or_default(default.shade_color),
        shade_map: textures.map(at, &json.shade_multiply_texture),
        shift: json.shading_shift_factor.or_default(default.shift),
        shift_map: textures.map(at, &json.shading_shift_texture),
        shift_map_scale: scale(&json.shading_shift_texture),
        toony: json.shading_toony_factor.or_default(default.toony),
        matcap_color: json.matcap_factor.or_default(default.matcap_color),
        matcap_map: textures.map(at, &json.matcap_texture),
        rim_color: json.parametric_rim_color_factor.or_default(default.rim_color),
        rim_power: json.parametric_rim_fresnel_power_factor.or_default(default.rim_power),
        rim_lift: json.parametric_rim_lift_factor.or_default(default.rim_lift),
        rim_map: textures.map(at, &json.rim_multiply_texture),
        outline: match json.outline_width_mode.as_str() {
            "worldCoordinates" => Outline::World(json.outline_width_factor.0),
            "screenCoordinates" => Outline::Screen(json.outline_width_factor.0),
            _ => Outline::None,
        },
        outline_width_map: textures.map(at, &json.outline_width_multiply_texture),
        outline_color: json.outline_color_factor.or_default(default.outline_color),
        outline_lighting_mix: json.outline_lighting_mix_factor.or_default(default.outline_lighting_mix),
        uv_scroll: Vec2::new(json.uv_animation_scroll_x_speed_factor.0, json.uv_animation_scroll_y_speed_factor.0),
        uv_spin: json.uv_animation_rotation_speed_factor.0,
        uv_animation_map: textures.map(at, &json.uv_animation_mask_texture),
    }
}
