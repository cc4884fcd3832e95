//! Small files that claim more than the limits, at one stroke or in total.

use serde_json::{Value, json};
use tronie_formats::limits::*;

use crate::file::*;
use tronie_formats::code;

/// Asserts a refusal for size that names these things.
fn assert_too_many(file: &Gltf, things: &str) {
    let problems = file.read().map(drop).unwrap_err().problems;
    assert!(problems.iter().all(|problem| problem.code == code::TOO_LARGE), "{problems:?}");
    assert!(problems.iter().any(|problem| problem.required.contains(things)), "{problems:?}");
}

fn repeated(value: Value, count: usize) -> Value {
    Value::Array(vec![value; count])
}

/// An accessor with no view costs no bytes, whatever its count.
fn zeros(count: usize, component: u32, shape: &str) -> Value {
    json!({"componentType": component, "count": count, "type": shape})
}

fn placed(file: &Gltf, node: Value, times: usize) -> Gltf {
    file.with("scenes", json!([])).with("nodes", repeated(node, times))
}

#[test]
fn one_count_that_claims_gigabytes() {
    assert_too_many(&Gltf::square().with("accessors/0/count", json!(4_000_000_000u64)), "elements");
    assert_too_many(&Gltf::square().with("accessors/0", zeros(MAX_VERTICES + 1, F32, "VEC3")), "vertices");
    assert_too_many(&Gltf::square().with("accessors/1", zeros(MAX_TRIANGLES * 3 + 3, U8, "SCALAR")), "triangles");
    assert_too_many(&Gltf::rigged().with("accessors/5/sparse/count", json!(1e18)), "sparse elements");
    assert_too_many(&Gltf::rigged().with("accessors/6", zeros(MAX_NODES + 1, F32, "MAT4")), "matrices");
}

#[test]
fn many_counts_that_add_up() {
    let mut file = Gltf::square();
    let primitive =
        |_| json!({"attributes": {"POSITION": file.push("accessors", zeros(MAX_VERTICES / 2, F32, "VEC3"))}});
    let primitives = (0..3).map(primitive).collect();
    assert_too_many(&file.with("meshes/0/primitives", primitives), "vertices");
}

#[test]
fn lists_that_are_too_long() {
    let file = Gltf::square();
    assert_too_many(&file.with("nodes", repeated(json!({}), MAX_NODES + 1)), "nodes");
    assert_too_many(&file.with("materials", repeated(json!({}), MAX_MATERIALS + 1)), "materials");
    assert_too_many(&file.with("meshes/0/primitives", repeated(json!({}), MAX_PRIMITIVES + 1)), "primitives");
    assert_too_many(&file.with("meshes/0/primitives/0/targets", repeated(json!({}), MAX_SHAPES + 1)), "shapes");
    assert_too_many(&file.with("buffers/0/uri", json!("a".repeat(MAX_PATH_BYTES + 1))), "path");
    for (entry, count) in [("{},", MAX_JSON_OBJECTS), ("0,", MAX_JSON_VALUES + 1)] {
        assert_eq!(
            codes(read_bytes(format!("{{\"extras\":[{}0]}}", entry.repeat(count)).as_bytes())),
            [code::TOO_LARGE]
        );
    }
}

#[test]
fn a_mesh_placed_too_many_times() {
    let mesh = json!({"mesh": 0});
    let vertices = Gltf::square().with("accessors/0", zeros(MAX_VERTICES / 100, F32, "VEC3"));
    assert_eq!(placed(&vertices, mesh.clone(), 100).codes(), []);
    assert_too_many(&placed(&vertices, mesh.clone(), 101), "placed vertices");
    let triangles = Gltf::square().with("accessors/1", zeros(MAX_TRIANGLES / 100 * 3, U8, "SCALAR"));
    assert_too_many(&placed(&triangles, mesh.clone(), 101), "placed triangles");
    let primitives = Gltf::square().with("meshes/0/primitives", repeated(Gltf::square().primitive().take(), 300));
    assert_too_many(&placed(&primitives, mesh.clone(), 300), "placed primitives");
    let shapes = Gltf::square().with("meshes/0/primitives/0/targets", repeated(json!({"POSITION": 0}), MAX_SHAPES));
    assert_too_many(&placed(&shapes, mesh, 3000), "placed shape offsets");
    let joints = Gltf::square().with("skins", json!([{"joints": repeated(json!(0), 2001)}]));
    assert_too_many(&placed(&joints, json!({"mesh": 0, "skin": 0}), 2000), "placed joints");
}

#[test]
fn old_binds_that_multiply() {
    let binds = repeated(json!({"mesh": 0, "index": 0}), 1001);
    let file = crate::vrm::zero().with("extensions/VRM/blendShapeMaster/blendShapeGroups/0/binds", binds);
    assert_too_many(&placed(&file, json!({"mesh": 0}), 1000), "binds");
}

#[test]
fn deep_nesting_overflows_no_stack() {
    let chain = |len: usize| {
        let nodes = (1..len).map(|next| json!({"children": [next]})).chain([json!({"mesh": 0})]);
        Gltf::square().with("nodes", nodes.collect())
    };
    assert_eq!(chain(MAX_NODE_DEPTH).codes(), []);
    assert_too_many(&chain(MAX_NODE_DEPTH + 1), "generations");
    let file = Gltf::square().with("meshes/0/extras", json!("?"));
    let text = file.json.to_string().replace("\"?\"", &["[".repeat(100_000), "]".repeat(100_000)].concat());
    assert_eq!(codes(read_bytes(&glb(text.as_bytes(), &file.bin))), [code::TOO_LARGE]);
}

/// A whole PNG whose header claims a square of this side.
fn png_claiming(side: u32) -> Vec<u8> {
    let mut file = Vec::new();
    let mut writer = png::Encoder::new(&mut file, side, side).write_header().unwrap();
    writer.write_chunk(png::chunk::IDAT, &[0; 8]).unwrap();
    drop(writer);
    file
}

#[test]
fn textures_that_claim_gigabytes_alone_or_together() {
    let with_textures = |side, count| {
        let mut file = Gltf::square();
        for _ in 0..count {
            let image = file.image(&png_claiming(side));
            let texture = file.push("textures", json!({"source": image}));
            file.push("materials", json!({"emissiveTexture": {"index": texture}}));
        }
        file
    };
    for side in [16_384, 60_000, i32::MAX as u32] {
        assert_too_many(&with_textures(side, 1), "pixels");
    }
    assert_eq!(with_textures(4096, 16).codes(), []);
    assert_too_many(&with_textures(4096, 17), "texels");
}

#[test]
fn a_huge_file_beside_the_model_is_not_read() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::File::create(folder.path().join("huge.bin")).unwrap().set_len(MAX_BYTES as u64 + 1).unwrap();
    let path = Gltf::square().with("buffers/0/uri", json!("huge.bin")).save(folder.path());
    assert_eq!(codes(tronie_formats::read_model(&path, &[])), [code::TOO_LARGE]);
}
