//! VRM 1.0, and 0.x converted to its terms.

use glam::{Vec2, Vec3, Vec4};
use serde_json::{Value, json};
use tronie_formats::{AlphaMode, ColorSlot, Material, Outline, Override, Sides, VrmVersion, code};

use crate::file::*;

pub fn zero() -> Gltf {
    let thumb = |part: &str, node| json!({"bone": format!("leftThumb{part}"), "node": node});
    let vrm = json!({
        "meta": {"title": "試作", "violentUssageName": "Disallow"},
        "humanoid": {"humanBones": [thumb("Proximal", 1), thumb("Intermediate", 2), thumb("Distal", 3), {"bone": "jaw", "node": -1}]},
        "firstPerson": {"lookAtTypeName": "Bone", "lookAtVerticalUp": {"xRange": 60, "yRange": 8}},
        "blendShapeMaster": {"blendShapeGroups": [
            {"name": "Joy", "presetName": "unknown"},
            {"name": "笑い", "presetName": "joy", "isBinary": true, "binds": [{"mesh": 0, "index": 1, "weight": 50}, {"mesh": 0, "index": -1}]},
            {"name": "Surprised", "presetName": "unknown", "materialValues": [
                {"materialName": "skin", "propertyName": "_Color", "targetValue": [0.5, 1, 0, 0.5]},
                {"materialName": "skin", "propertyName": "_MainTex_ST", "targetValue": [0.5, 0.25, 0.125, 0]},
                {"materialName": "skin", "propertyName": "_MainTex_ST_S", "targetValue": [0.5, 0.25, 0.125, 0]},
                {"materialName": "gone", "propertyName": "_Color", "targetValue": [0, 0, 0, 0]},
            ]},
            {"name": "Wink", "presetName": "Blink_L"},
        ]},
        "materialProperties": [{
            "shader": "VRM/MToon",
            "renderQueue": 4500,
            "floatProperties": {
                "_BlendMode": 2, "_CullMode": 1, "_ShadeShift": -0.5, "_ShadeToony": 0.5, "_OutlineWidthMode": 1,
                "_OutlineWidth": 0.5, "_OutlineLightingMix": 1, "_UvAnimScrollY": 2, "_UvAnimRotation": 0.5,
            },
            "vectorProperties": {"_Color": [0.5, 1, 0, 0.5], "_MainTex": [0.25, 0.125, 2, 0.5]},
            "textureProperties": {"_MainTex": 0, "_SphereAdd": 0, "_BumpMap": -1},
        }],
    });
    Gltf::rigged().with("extensions/VRM", vrm)
}

pub fn one() -> Gltf {
    let vrm = json!({
        "meta": {"name": "試作"},
        "humanoid": {"humanBones": {"hips": {"node": 1}, "jaw": null}},
        "lookAt": {"type": "expression", "rangeMapHorizontalOuter": {"inputMaxValue": 30, "outputScale": 0.5}},
        "expressions": {
            "preset": {"happy": {
                "overrideBlink": "blend", "overrideMouth": "block",
                "morphTargetBinds": [{"node": 0, "index": 1, "weight": 0.5}],
                "materialColorBinds": [{"material": 0, "type": "shadeColor", "targetValue": [0.5, 1, 0, 1]}],
                "textureTransformBinds": [{"material": 0, "offset": [0.5, 0]}],
            }},
            "custom": {"どや": {"isBinary": true}},
        },
    });
    Gltf::rigged().with("extensions/VRMC_vrm", vrm)
}

fn unity_material(path: &str, value: Value) -> Material {
    zero().with(&format!("extensions/VRM/materialProperties/0{path}"), value).model().materials.remove(0)
}

/// sRGB 0.5, 1 and 0, with an alpha of 0.5.
const LINEAR: Vec4 = Vec4::new(0.214_04, 1.0, 0.0, 0.5);

#[test]
fn old_bones_and_presets_get_their_new_names() {
    let avatar = zero().model().avatar.unwrap();
    assert_eq!(json!(avatar.bones), json!({"leftThumbMetacarpal": 1, "leftThumbProximal": 2, "leftThumbDistal": 3}));
    let names: Vec<_> = avatar.expressions.iter().map(|expression| &expression.name).collect();
    assert_eq!(names, ["Joy", "happy", "surprised", "blinkLeft"]);
    assert_eq!(
        (avatar.version, json!(avatar.meta)),
        (VrmVersion::Zero, zero().json["extensions"]["VRM"]["meta"].clone())
    );
    let look_at = avatar.look_at.unwrap();
    assert_eq!((look_at.by_expression, look_at.up.input_max_deg, look_at.up.output), (false, 60.0, 8.0));
}

#[test]
fn an_old_bind_reaches_every_node_of_its_mesh() {
    let happy = zero().with("nodes/3/mesh", json!(0)).model().avatar.unwrap().expressions.remove(1);
    let binds: Vec<_> = happy.morphs.iter().map(|bind| (bind.node, bind.shape, bind.weight)).collect();
    assert_eq!((binds, happy.binary), (vec![(0, 1, 0.5), (3, 1, 0.5)], true));
}

#[test]
fn old_material_values_become_linear_with_v_down() {
    let surprised = zero().model().avatar.unwrap().expressions.remove(2);
    let [color] = surprised.colors[..] else { panic!() };
    assert!(color.slot == ColorSlot::Base && color.target.abs_diff_eq(LINEAR, 1e-4));
    let uvs: Vec<_> = surprised.uvs.iter().map(|bind| (bind.scale.to_array(), bind.offset.to_array())).collect();
    assert_eq!(uvs, [([0.5, 0.25], [0.125, 0.75]), ([0.5, 0.5], [0.125, 0.375])]);
}

#[test]
fn old_mtoon_is_converted() {
    let material = zero().model().materials.remove(0);
    assert!(material.base_color.abs_diff_eq(LINEAR, 1e-4) && material.normal_map.is_none());
    assert_eq!((material.alpha, material.sides, material.queue), (AlphaMode::Blend, Sides::Back, 4500));
    let mtoon = material.mtoon.unwrap();
    // The fade runs over the same span of N·L as in 0.x: from the shift to 0.25.
    assert_eq!([mtoon.toony - 1.0 - mtoon.shift, 1.0 - mtoon.toony - mtoon.shift], [-0.5, 0.25]);
    assert_eq!((mtoon.outline, mtoon.outline_lighting_mix), (Outline::World(0.005), 0.0));
    assert_eq!((mtoon.uv_scroll, mtoon.uv_spin), (Vec2::new(0.0, -2.0), std::f32::consts::PI));
    let shade = mtoon.shade_map.unwrap();
    assert_eq!((shade.offset, shade.scale), (Vec2::new(0.25, 0.375), Vec2::new(2.0, 0.5)));
    assert_eq!(mtoon.matcap_map.unwrap().scale, Vec2::ONE);
    let outline = |mode| unity_material("/floatProperties/_OutlineWidthMode", json!(mode)).mtoon.unwrap().outline;
    assert_eq!([outline(0), outline(2)], [Outline::None, Outline::Screen(0.0025)]);
}

#[test]
fn other_old_shaders_are_unlit_or_left_to_gltf() {
    let cutout = unity_material("/shader", json!("VRM/UnlitCutout"));
    assert_eq!((cutout.unlit, cutout.alpha, cutout.mtoon.is_none()), (true, AlphaMode::Mask(0.5), true));
    let plain = unity_material("/shader", json!("VRM_USE_GLTFSHADER"));
    assert_eq!((plain.unlit, plain.base_color, plain.mtoon.is_none()), (false, Vec4::ONE, true));
    let keyed = json!({"shader": "VRM/MToon", "renderQueue": -1, "keywordMap": {"_ALPHABLEND_ON": true}});
    let keyed = unity_material("", keyed);
    assert_eq!((keyed.alpha, keyed.queue, keyed.emission), (AlphaMode::Blend, 3000, Vec3::ZERO));
}

#[test]
fn version_one_is_read_as_it_stands() {
    let avatar = one().model().avatar.unwrap();
    assert_eq!((avatar.version, json!(avatar.bones)), (VrmVersion::One, json!({"hips": 1})));
    let [happy, custom] = &avatar.expressions[..] else { panic!() };
    let overrides = [happy.override_blink, happy.override_mouth, happy.override_look_at];
    assert_eq!(overrides, [Override::Blend, Override::Block, Override::None]);
    assert_eq!((happy.morphs[0].shape, happy.morphs[0].weight), (1, 0.5));
    assert_eq!((happy.colors[0].slot, happy.colors[0].target.x), (ColorSlot::Shade, 0.5));
    assert_eq!((happy.uvs[0].scale, happy.uvs[0].offset), (Vec2::ONE, Vec2::new(0.5, 0.0)));
    assert_eq!((custom.name.as_str(), custom.binary), ("どや", true));
    let look_at = avatar.look_at.unwrap();
    assert_eq!((look_at.by_expression, look_at.outer.output, look_at.up.output), (true, 0.5, 1.0));
}

#[test]
fn a_first_person_mesh_is_hidden_with_its_binds() {
    let files = [
        zero().with(
            "extensions/VRM/firstPerson/meshAnnotations",
            json!([{"mesh": 0, "firstPersonFlag": "FirstPersonOnly"}]),
        ),
        one().with("extensions/VRMC_vrm/firstPerson/meshAnnotations", json!([{"node": 0, "type": "firstPersonOnly"}])),
    ];
    for mut file in files {
        file.json["nodes"][3]["mesh"] = json!(file.push("meshes", file.json["meshes"][0].clone()));
        let model = file.model();
        assert_eq!([model.nodes[0].mesh, model.nodes[3].mesh], [None, Some(1)]);
        assert!(model.avatar.unwrap().expressions.iter().all(|expression| expression.morphs.is_empty()));
    }
}

#[test]
fn every_vrm_index_is_checked() {
    let old = [
        "humanoid/humanBones/0/node",
        "blendShapeMaster/blendShapeGroups/1/binds/0/mesh",
        "blendShapeMaster/blendShapeGroups/1/binds/0/index",
        "materialProperties/0/textureProperties/_MainTex",
    ];
    let new = [
        "humanoid/humanBones/hips/node",
        "expressions/preset/happy/morphTargetBinds/0/node",
        "expressions/preset/happy/morphTargetBinds/0/index",
        "expressions/preset/happy/materialColorBinds/0/material",
        "expressions/preset/happy/textureTransformBinds/0/material",
    ];
    for (file, extension, paths) in [(zero(), "VRM", &old[..]), (one(), "VRMC_vrm", &new)] {
        for path in paths {
            assert_eq!(
                file.with(&format!("extensions/{extension}/{path}"), json!(4)).codes(),
                [code::MODEL_INDEX],
                "{path}"
            );
        }
    }
}
