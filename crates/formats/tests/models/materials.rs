//! glTF materials and their textures.

use std::sync::Arc;

use glam::{Vec2, Vec3, Vec4};
use image::ImageFormat;
use serde_json::{Value, json};
use tronie_formats::{AlphaMode, Material, Outline, Sides, code};
use tronie_raster::{Sampler, Wrap};

use crate::file::*;

fn material(json: Value) -> Material {
    Gltf::textured().with("materials/0", json).model().materials.remove(0)
}

#[test]
fn a_primitive_without_a_material_gets_the_default_after_the_others() {
    let model = Gltf::square().with("materials", json!([{"name": "spare"}])).model();
    assert_eq!((model.meshes[0].primitives[0].material, model.materials.len()), (1, 2));
    assert_eq!((model.materials[1].base_color, model.materials[1].metallic), (Vec4::ONE, 1.0));
}

#[test]
fn factors_modes_and_extensions_are_read() {
    let material = material(json!({
        "pbrMetallicRoughness": {"baseColorFactor": [0.1, 0.2, 0.3, 0.4], "metallicFactor": 0.5, "roughnessFactor": 0.6},
        "emissiveFactor": [0.5, 0.25, 0],
        "normalTexture": {"index": 0, "scale": 2},
        "alphaMode": "MASK", "alphaCutoff": 0.75, "doubleSided": true,
        "extensions": {"KHR_materials_unlit": {}, "KHR_materials_emissive_strength": {"emissiveStrength": 4}},
    }));
    assert_eq!((material.base_color, material.metallic, material.roughness), (Vec4::new(0.1, 0.2, 0.3, 0.4), 0.5, 0.6));
    assert_eq!((material.emission, material.normal_scale), (Vec3::new(2.0, 1.0, 0.0), 2.0));
    assert_eq!((material.alpha, material.sides, material.unlit), (AlphaMode::Mask(0.75), Sides::Both, true));
}

#[test]
fn specular_glossiness_gives_its_diffuse_colour_and_no_metal() {
    let glossy = json!({"diffuseFactor": [1, 0, 0, 1], "diffuseTexture": {"index": 0}, "glossinessFactor": 0.25});
    let material = material(json!({"extensions": {"KHR_materials_pbrSpecularGlossiness": glossy}}));
    assert_eq!(
        (material.base_color, material.metallic, material.roughness),
        (Vec4::new(1.0, 0.0, 0.0, 1.0), 0.0, 0.75)
    );
    assert!(material.base_map.is_some());
}

#[test]
fn a_map_has_its_transform_and_sampler() {
    let transform = json!({"offset": [0.1, 0.2], "rotation": 0.3, "scale": [4, 5], "texCoord": 1});
    let file = (Gltf::textured().with("textures/0/sampler", json!(0)))
        .with("samplers", json!([{"wrapS": 33071, "wrapT": 33648, "magFilter": 9728}]))
        .with("materials/0/emissiveTexture", json!({"index": 0, "extensions": {"KHR_texture_transform": transform}}));
    let material = file.model().materials.remove(0);
    let map = material.emission_map.unwrap();
    assert_eq!(
        (map.offset, map.rotation_rad, map.scale, map.uv_set),
        (Vec2::new(0.1, 0.2), 0.3, Vec2::new(4.0, 5.0), 1)
    );
    assert_eq!(map.sampler, Sampler { wrap: [Wrap::Clamp, Wrap::Mirror], nearest: true });
    assert!(Arc::ptr_eq(&map.texture, &material.base_map.unwrap().texture));
}

#[test]
fn webp_and_ktx2_sources_win_over_the_fallback() {
    let mut file = Gltf::textured();
    let webp = file.image(&picture(ImageFormat::WebP, [0, 255, 0, 255]));
    let ktx2 = file.image(include_bytes!("uastc-zstd.ktx2"));
    let through = |extension: &str, image: usize| {
        let file = file.with("extensionsRequired", json!([extension]));
        base_texel(&file.with("textures/0/extensions", json!({extension: {"source": image}})).model())
    };
    assert_eq!(base_texel(&file.model()), [255, 0, 0, 255]);
    assert_eq!(through("EXT_texture_webp", webp), [0, 255, 0, 255]);
    assert_eq!(through("KHR_texture_basisu", ktx2), [200, 40, 40, 255]);
}

#[test]
fn an_image_is_looked_at_only_if_a_material_uses_it() {
    let mut file = Gltf::textured();
    let broken = file.image(b"not a picture");
    assert_eq!(file.codes(), []);
    assert_eq!(file.with("textures/0/source", json!(broken)).codes(), [code::IMAGE_UNREADABLE]);
}

#[test]
fn mtoon_wins_over_unlit_and_orders_its_blended_surfaces() {
    let toon =
        |mtoon: Value| material(json!({"extensions": {"KHR_materials_unlit": {}, "VRMC_materials_mtoon": mtoon}}));
    let material = toon(json!({
        "shadeColorFactor": [0.1, 0.2, 0.3], "shadingShiftFactor": -0.5, "shadingToonyFactor": 1,
        "shadingShiftTexture": {"index": 0, "scale": 0.25}, "renderQueueOffsetNumber": -2,
        "outlineWidthMode": "screenCoordinates", "outlineWidthFactor": 0.01, "uvAnimationScrollYSpeedFactor": 2,
    }));
    let mtoon = material.mtoon.unwrap();
    assert_eq!((material.unlit, material.queue), (false, 2998));
    assert_eq!((mtoon.shade_color, mtoon.shift, mtoon.toony), (Vec3::new(0.1, 0.2, 0.3), -0.5, 1.0));
    assert_eq!((mtoon.shift_map_scale, mtoon.outline, mtoon.uv_scroll), (0.25, Outline::Screen(0.01), Vec2::Y * 2.0));
    let with_depth =
        toon(json!({"transparentWithZWrite": true, "renderQueueOffsetNumber": 9, "outlineWidthFactor": 1}));
    assert!(with_depth.queue < toon(json!({"renderQueueOffsetNumber": -9})).queue);
    assert_eq!(with_depth.mtoon.unwrap().outline, Outline::None);
}
