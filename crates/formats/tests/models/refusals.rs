//! Files that are cut short, or whose parts do not fit together.

use serde_json::{Value, json};
use tronie_formats::{code, read_model};

use crate::file::*;

#[test]
fn a_file_cut_at_any_byte_is_truncated() {
    let file = Gltf::square();
    for whole in [file.glb(), file.json.to_string().into_bytes()] {
        for len in 0..whole.len() {
            assert_eq!(codes(read_bytes(&whole[..len])), [code::MODEL_TRUNCATED], "{len} bytes");
        }
    }
}

#[test]
fn a_part_that_runs_past_its_holder_is_truncated() {
    for path in ["buffers/0/byteLength", "bufferViews/0/byteOffset", "accessors/0/count", "accessors/1/byteOffset"] {
        assert_eq!(Gltf::square().with(path, json!(1000)).codes(), [code::MODEL_TRUNCATED], "{path}");
    }
    assert_eq!(codes(read_bytes(Gltf::square().json.to_string().as_bytes())), [code::MODEL_TRUNCATED]);
}

#[test]
fn every_index_is_checked() {
    let file = Gltf::rigged().with("samplers", json!([{}]));
    for path in [
        "scene",
        "scenes/0/nodes/0",
        "nodes/0/mesh",
        "nodes/0/skin",
        "nodes/1/children/0",
        "skins/0/joints/1",
        "skins/0/inverseBindMatrices",
        "meshes/0/primitives/0/indices",
        "meshes/0/primitives/0/material",
        "meshes/0/primitives/0/attributes/POSITION",
        "meshes/0/primitives/0/attributes/NORMAL",
        "meshes/0/primitives/0/attributes/TANGENT",
        "meshes/0/primitives/0/targets/0/POSITION",
        "accessors/0/bufferView",
        "accessors/5/sparse/values/bufferView",
        "bufferViews/0/buffer",
        "materials/0/normalTexture/index",
        "textures/0/source",
        "textures/0/sampler",
        "images/0/bufferView",
    ] {
        for index in [json!(99), json!(-2), json!(1e30)] {
            assert_eq!(file.with(path, index).codes(), [code::MODEL_INDEX], "{path}");
        }
    }
}

#[test]
fn indices_in_binary_data_are_checked() {
    let mut vertex = Gltf::square();
    vertex.primitive()["indices"] = json!(vertex.accessor(&[0u16, 1, 4], U16, "SCALAR"));
    let mut sparse = Gltf::square();
    sparse.primitive()["targets"] = json!([{"POSITION": sparse.sparse(&[4], &[[1.0; 3]])}]);
    let joint = Gltf::rigged().with("skins/0/joints", json!([1, 2]));
    for file in [vertex, sparse, joint] {
        assert_eq!(file.codes(), [code::MODEL_INDEX]);
    }
}

#[test]
fn nodes_must_form_trees() {
    for nodes in [
        json!([{"mesh": 0, "children": [0]}]),
        json!([{"mesh": 0}, {"children": [2, 3]}, {"children": [1]}, {}]),
        json!([{"mesh": 0, "children": [2]}, {"children": [2]}, {}]),
        json!([{"mesh": 0, "children": [1]}, {"children": [2]}, {"children": [1]}]),
    ] {
        assert_eq!(Gltf::square().with("nodes", nodes).codes(), [code::MODEL_CYCLE]);
    }
}

#[test]
fn nan_in_binary_data_is_refused() {
    for bad in [f32::NAN, f32::NEG_INFINITY] {
        let mut files = [(); 5].map(|()| Gltf::rigged());
        files[0].attribute("POSITION", &[[bad; 3]; 4], F32, "VEC3");
        files[1].attribute("TEXCOORD_0", &[[0.0, bad]; 4], F32, "VEC2");
        files[2].attribute("WEIGHTS_0", &[[bad; 4]; 4], F32, "VEC4");
        files[3].primitive()["targets"][0]["NORMAL"] = json!(files[3].sparse(&[0], &[[bad; 3]]));
        files[4].json["skins"][0]["inverseBindMatrices"] = json!(files[4].accessor(&[[bad; 16]; 3], F32, "MAT4"));
        assert_eq!(files.map(|file| file.codes()), [[code::MODEL_NOT_FINITE]; 5]);
    }
}

#[test]
fn nan_in_json_is_refused_however_it_is_spelt() {
    let file = Gltf::square().with("nodes/0/scale", json!([1, "?", 1]));
    for spelling in ["NaN", "nan", "-nan", "Infinity", "-Infinity", "inf", "null", "1e39", "1e999"] {
        let text = serde_json::to_string_pretty(&file.json).unwrap().replace("\"?\"", spelling);
        let problem = read_bytes(&glb(text.as_bytes(), &file.bin)).unwrap_err().problems.remove(0);
        assert_eq!(problem.code, code::MODEL_NOT_FINITE, "{spelling}");
        assert!(problem.object.contains("モデル.vrm: nodes[0].scale"), "{problem}");
    }
}

#[test]
fn finite_numbers_whose_product_overflows_are_refused() {
    let scale = json!([1e30, 1, 1]);
    let nodes = json!([{"mesh": 0, "scale": scale, "children": [1]}, {"scale": scale}]);
    assert_eq!(Gltf::square().with("nodes", nodes).codes(), [code::MODEL_NOT_FINITE]);
    let strength = json!({"KHR_materials_emissive_strength": {"emissiveStrength": 1e30}});
    let materials = json!([{"emissiveFactor": scale, "extensions": strength}]);
    assert_eq!(Gltf::square().with("materials", materials).codes(), [code::MODEL_NOT_FINITE]);
}

#[test]
fn data_of_the_wrong_shape_is_malformed() {
    let cases: [(&str, Value); 11] = [
        ("asset/version", json!("1.0")),
        ("nodes/0/mesh", json!("body")),
        ("nodes/0/rotation", json!([0, 0, 1])),
        ("accessors/0/type", json!("VEC2")),
        ("accessors/0/componentType", json!(5124)),
        ("accessors/1/componentType", json!(F32)),
        ("accessors/2/count", json!(3)),
        ("accessors/6/count", json!(2)),
        ("bufferViews/0/byteStride", json!(8)),
        ("meshes/0/primitives/0/mode", json!(7)),
        ("materials/0/alphaMode", json!("ADD")),
    ];
    for (path, value) in cases {
        assert_eq!(Gltf::rigged().with(path, value).codes(), [code::MODEL_MALFORMED], "{path}");
    }
}

#[test]
fn a_file_that_is_no_model_is_named_for_what_it_is() {
    let cases: [(&[u8], &str); 5] = [
        (b"<!DOCTYPE html>", "<!DOCTYPE"),
        (b"\xff\xfe{\0}\0", "UTF-16"),
        (b"version https://git-lfs.github.com/spec/v1\n", "Git LFS"),
        (b"glTF\x01\0\0\0\x0c\0\0\0", "version 1"),
        (b"{}", "no glTF version"),
    ];
    for (bytes, cause) in cases {
        assert!(read_bytes(bytes).unwrap_err().problems[0].found.contains(cause), "{cause}");
    }
    let folder = tempfile::tempdir().unwrap();
    for path in [folder.path(), &folder.path().join("absent.glb")] {
        assert_eq!(codes(read_model(path, &[])), [code::FILE_UNREADABLE]);
    }
}

#[test]
fn an_unknown_extension_is_refused_only_if_required() {
    let names = json!(["KHR_materials_sheen", "EXT_mesh_gpu_instancing"]);
    assert_eq!(Gltf::square().with("extensionsUsed", names.clone()).codes(), []);
    assert_eq!(Gltf::square().with("extensionsRequired", names).codes(), [code::MODEL_UNSUPPORTED]);
}

#[test]
fn a_scene_without_triangles_is_empty() {
    for (path, value) in [("scenes/0/nodes", json!([])), ("meshes/0/primitives/0/mode", json!(0))] {
        assert_eq!(Gltf::square().with(path, value).codes(), [code::MODEL_EMPTY]);
    }
}

#[test]
fn one_run_lists_the_problems_of_every_part() {
    let mut file = Gltf::rigged().with("nodes/3/children", json!([1])).with("textures/0/source", json!(9));
    file.attribute("NORMAL", &[[f32::NAN; 3]; 4], F32, "VEC3");
    assert_eq!(file.codes(), [code::MODEL_INDEX, code::MODEL_CYCLE, code::MODEL_NOT_FINITE]);
}
