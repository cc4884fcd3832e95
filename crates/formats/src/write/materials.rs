//! glTF materials, with MToon 1.0.

use std::collections::BTreeSet;

use glam::{Vec3, Vec4};
use serde_json::{Value, json};

use super::object;
use super::textures::Textures;
use crate::{AlphaMode, MToon, Material, Outline, Sides};

/// Blended surfaces in queues below this write depth. It lies between the two ranges that MToon gives them.
const DEPTH_WRITING_BELOW: i32 = 2750;
/// MToon has ten places in each of the two ranges.
const LAST_OFFSET: usize = 9;

pub fn materials(materials: &[Material], textures: &mut Textures) -> Value {
    let blended = materials.iter().filter(|material| material.alpha == AlphaMode::Blend);
    let queues = blended.map(|material| material.queue).collect();
    materials.iter().map(|each| material(each, &queues, textures)).collect()
}

fn unit(value: f32) -> f32 {
    value.clamp(0.0, 1.0)
}

fn color(color: Vec3) -> [f32; 3] {
    color.to_array().map(unit)
}

fn material(material: &Material, queues: &BTreeSet<i32>, textures: &mut Textures) -> Value {
    let strength = material.emission.max_element().max(1.0);
    let mut extensions = object([
        ("KHR_materials_emissive_strength", json!((strength > 1.0).then(|| json!({ "emissiveStrength": strength })))),
        ("VRMC_materials_mtoon", json!(material.mtoon.as_ref().map(|toon| mtoon(material, toon, queues, textures)))),
    ]);
    // Unlit is also what a reader without MToon should fall back on, unless the surface glows.
    if material.unlit || (material.mtoon.is_some() && material.emission == Vec3::ZERO) {
        extensions["KHR_materials_unlit"] = json!({});
    }
    let (mode, cutoff) = match material.alpha {
        AlphaMode::Opaque => (None, None),
        AlphaMode::Mask(cutoff) => (Some("MASK"), Some(cutoff.max(0.0))),
        AlphaMode::Blend => (Some("BLEND"), None),
    };
    let pbr = object([
        ("baseColorFactor", json!(material.base_color.clamp(Vec4::ZERO, Vec4::ONE).to_array())),
        ("baseColorTexture", textures.info(&material.base_map)),
        ("metallicFactor", json!(unit(material.metallic))),
        ("roughnessFactor", json!(unit(material.roughness))),
        ("metallicRoughnessTexture", textures.info(&material.metallic_roughness_map)),
    ]);
    object([
        ("name", json!(material.name)),
        ("pbrMetallicRoughness", pbr),
        ("normalTexture", textures.scaled_info(&material.normal_map, material.normal_scale)),
        ("emissiveFactor", json!((material.emission != Vec3::ZERO).then(|| color(material.emission / strength)))),
        ("emissiveTexture", textures.info(&material.emission_map)),
        ("alphaMode", json!(mode)),
        ("alphaCutoff", json!(cutoff)),
        ("doubleSided", json!((material.sides == Sides::Both).then_some(true))),
        ("extensions", extensions),
        ("extras", material.extras.clone()),
    ])
}

/// Whether a material writes depth, and its offset. The offsets keep the order of all the `queues` of blended ones.
fn draw_order(material: &Material, queues: &BTreeSet<i32>) -> (bool, i32) {
    match material.queue {
        _ if material.alpha != AlphaMode::Blend => (false, 0),
        queue @ ..DEPTH_WRITING_BELOW => (true, queues.range(..queue).take(LAST_OFFSET).count() as i32),
        queue => (false, -(queues.range(queue..).skip(1).take(LAST_OFFSET).count() as i32)),
    }
}

fn mtoon(material: &Material, toon: &MToon, queues: &BTreeSet<i32>, textures: &mut Textures) -> Value {
    let (writes_depth, offset) = draw_order(material, queues);
    let (outline, width) = match toon.outline {
        Outline::None => ("none", 0.0),
        Outline::World(metres) => ("worldCoordinates", metres),
        Outline::Screen(part) => ("screenCoordinates", part),
    };
    // With no texture the factor has no meaning, and readers disagree on what to do with it.
    let matcap = if toon.matcap_map.is_some() { toon.matcap_color } else { Vec3::ZERO };
    object([
        ("specVersion", json!("1.0")),
        ("transparentWithZWrite", json!(writes_depth)),
        ("renderQueueOffsetNumber", json!(offset)),
        ("shadeColorFactor", json!(color(toon.shade_color))),
        ("shadeMultiplyTexture", textures.info(&toon.shade_map)),
        ("shadingShiftFactor", json!(toon.shift)),
        ("shadingShiftTexture", textures.scaled_info(&toon.shift_map, toon.shift_map_scale)),
        ("shadingToonyFactor", json!(unit(toon.toony))),
        ("matcapFactor", json!(color(matcap))),
        ("matcapTexture", textures.info(&toon.matcap_map)),
        ("parametricRimColorFactor", json!(color(toon.rim_color))),
        ("parametricRimFresnelPowerFactor", json!(toon.rim_power.max(0.0))),
        ("parametricRimLiftFactor", json!(toon.rim_lift)),
        ("rimMultiplyTexture", textures.info(&toon.rim_map)),
        ("outlineWidthMode", json!(outline)),
        ("outlineWidthFactor", json!(width.max(0.0))),
        ("outlineWidthMultiplyTexture", textures.info(&toon.outline_width_map)),
        ("outlineColorFactor", json!(color(toon.outline_color))),
        ("outlineLightingMixFactor", json!(unit(toon.outline_lighting_mix))),
        ("uvAnimationMaskTexture", textures.info(&toon.uv_animation_map)),
        ("uvAnimationScrollXSpeedFactor", json!(toon.uv_scroll.x)),
        ("uvAnimationScrollYSpeedFactor", json!(toon.uv_scroll.y)),
        ("uvAnimationRotationSpeedFactor", json!(toon.uv_spin)),
    ])
}
