//! Meshopt and Draco data, made by those libraries' own encoders.

use bytemuck::cast_slice;
use draco_core::{DataType, EncoderBuffer, EncoderOptions, GeometryAttributeType, Mesh, MeshEncoder, PointAttribute};
use glam::{Vec3, Vec4};
use meshopt::{EncodeExpMode, encode_vertex_buffer_level};
use serde_json::{Value, json};

use crate::file::*;
use tronie_formats::code;

const MESHOPT: &str = "EXT_meshopt_compression";
const DRACO: &str = "KHR_draco_mesh_compression";

/// Replaces an accessor's view with a compressed one of `count` elements.
fn pack(file: &mut Gltf, accessor: usize, packed: &[u8], [count, stride]: [usize; 2], mode: &str, filter: &str) {
    let view = file.view(packed);
    let mut packing = file.json["bufferViews"][view].take();
    for (key, value) in
        [("count", json!(count)), ("byteStride", json!(stride)), ("mode", json!(mode)), ("filter", json!(filter))]
    {
        packing[key] = value;
    }
    file.json["bufferViews"][view] =
        json!({"buffer": 1, "byteLength": count * stride, "byteStride": stride, "extensions": {MESHOPT: packing}});
    file.json["accessors"][accessor]["bufferView"] = json!(view);
}

/// Positions are in view 2 and indices in view 3.
pub fn meshopt_square(version: i32) -> Gltf {
    let mut file = Gltf::square().with("extensionsRequired", json!([MESHOPT]));
    file.push("buffers", json!({"byteLength": 1000, "extensions": {MESHOPT: {"fallback": true}}}));
    pack(&mut file, 0, &encode_vertex_buffer_level(&CORNERS, 2, Some(version)).unwrap(), [4, 12], "ATTRIBUTES", "NONE");
    pack(
        &mut file,
        1,
        &meshopt::encode_index_buffer(TRIANGLES.as_flattened(), 4).unwrap(),
        [6, 4],
        "TRIANGLES",
        "NONE",
    );
    file
}

/// The stream is view 2.
pub fn draco_square(level: i32) -> Gltf {
    let mut mesh = Mesh::new();
    let colors = CORNERS.map(|[x, y, _]| [x as u8 * 255, y as u8 * 255, 0, 255]);
    for (kind, width, data_type, bytes) in [
        (GeometryAttributeType::Position, 3, DataType::Float32, cast_slice(&CORNERS)),
        (GeometryAttributeType::Color, 4, DataType::Uint8, colors.as_flattened()),
    ] {
        let mut attribute = PointAttribute::new();
        attribute.init(kind, width, data_type, false, 4);
        attribute.buffer_mut().write(0, bytes);
        mesh.add_attribute(attribute);
    }
    TRIANGLES.iter().for_each(|triangle| mesh.add_face(triangle.map(Into::into)));
    let (mut encoder, mut options, mut stream) = (MeshEncoder::new(), EncoderOptions::new(), EncoderBuffer::new());
    options.set_compression_level(level);
    options.set_attribute_int(0, "quantization_bits", 12);
    encoder.set_mesh(mesh);
    encoder.encode(&options, &mut stream).unwrap();

    let mut file = Gltf::square().with("extensionsRequired", json!([DRACO]));
    file.json["accessors"] = json!([
        {"componentType": F32, "count": 4, "type": "VEC3"},
        {"componentType": U32, "count": 6, "type": "SCALAR"},
        {"componentType": U8, "count": 4, "type": "VEC4", "normalized": true},
    ]);
    file.primitive()["attributes"]["COLOR_0"] = json!(2);
    file.primitive()["extensions"][DRACO] =
        json!({"bufferView": file.view(stream.data()), "attributes": {"POSITION": 0, "COLOR_0": 1}});
    file
}

/// Codecs may reorder corners and vertices, so this checks the surface: two halves, facing +Z, that meet on a diagonal.
fn assert_is_the_square(model: &tronie_formats::Model) {
    let corners = |triangle: &[u32; 3]| triangle.map(|i| model.vertices[0].positions[i as usize]);
    let halves = model.meshes[0].primitives[0].triangles.iter().map(corners);
    assert!(halves.clone().all(|[a, b, c]| (b - a).cross(c - a).abs_diff_eq(Vec3::Z, 1e-3)));
    assert!(halves.flatten().sum::<Vec3>().abs_diff_eq(Vec3::new(3.0, 3.0, 0.0), 1e-3));
}

#[test]
fn both_meshopt_versions_decode_under_both_names() {
    assert_is_the_square(&meshopt_square(0).model());
    let file = meshopt_square(1);
    let renamed = file.json.to_string().replace(MESHOPT, "KHR_meshopt_compression");
    assert_is_the_square(&read_bytes(&glb(renamed.as_bytes(), &file.bin)).unwrap());
}

#[test]
fn meshopt_filters_and_index_sequences_decode() {
    let mut file = meshopt_square(1).with("accessors/1/componentType", json!(U16));
    pack(
        &mut file,
        1,
        &meshopt::encode_index_sequence(TRIANGLES.as_flattened(), 4).unwrap(),
        [6, 2],
        "INDICES",
        "NONE",
    );
    let positions = meshopt::encode_filter_exp(&CORNERS, 16, EncodeExpMode::Separate);
    pack(&mut file, 0, &meshopt::encode_vertex_buffer(&positions).unwrap(), [4, 12], "ATTRIBUTES", "EXPONENTIAL");
    let normals = meshopt::encode_filter_oct::<i8>(&[[0.6, 0.0, -0.8, 0.0]; 4], 8);
    file.attribute("NORMAL", &normals, I8, "VEC3")["normalized"] = json!(true);
    pack(&mut file, 2, &meshopt::encode_vertex_buffer(&normals).unwrap(), [4, 4], "ATTRIBUTES", "OCTAHEDRAL");
    let colors = meshopt::encode_filter_color::<u16>(&[[0.9, 0.5, 0.1, 1.0]; 4], 12);
    file.attribute("COLOR_0", &colors, U16, "VEC4")["normalized"] = json!(true);
    pack(&mut file, 3, &meshopt::encode_vertex_buffer(&colors).unwrap(), [4, 8], "ATTRIBUTES", "COLOR");

    let model = file.model();
    assert_is_the_square(&model);
    assert!(model.vertices[0].normals[3].abs_diff_eq(Vec3::new(0.6, 0.0, -0.8), 0.02));
    assert!(model.vertices[0].colors[3].abs_diff_eq(Vec4::new(0.9, 0.5, 0.1, 1.0), 0.002));
}

#[test]
fn meshopt_claims_are_checked_before_decoding() {
    let codes = |view: usize, key: &str, value: Value| {
        meshopt_square(0).with(&format!("bufferViews/{view}/extensions/{MESHOPT}/{key}"), value).codes()
    };
    assert_eq!(codes(2, "count", json!(1u64 << 32)), [code::TOO_LARGE]);
    for (view, key, value) in [
        (2, "count", json!(3)),
        (2, "byteStride", json!(14)),
        (2, "byteStride", json!(260)),
        (2, "filter", json!("OCTAHEDRAL")),
        (2, "byteLength", json!(8)),
        (3, "count", json!(7)),
    ] {
        assert_eq!(codes(view, key, value), [code::MODEL_MALFORMED], "{key}");
    }
}

#[test]
fn draco_decodes_at_every_level_with_its_attributes_in_step() {
    for level in [0, 7, 10] {
        let model = draco_square(level).model();
        assert_is_the_square(&model);
        assert_is_the_square(&draco_square(level).with("meshes/0/primitives/0/indices", json!(-1)).model());
        let vertices = &model.vertices[0];
        assert_eq!(vertices.colors, vertices.positions.iter().map(|p| p.round().extend(1.0)).collect::<Vec<_>>());
    }
}

#[test]
fn a_draco_stream_must_be_whole_and_no_larger_than_declared() {
    let file = draco_square(7);
    assert_eq!(file.with("bufferViews/2/byteLength", json!(8)).codes(), [code::MODEL_MALFORMED]);
    assert_eq!(file.with("accessors/1/count", json!(3)).codes(), [code::TOO_LARGE]);
    let unknown = file.with(&format!("meshes/0/primitives/0/extensions/{DRACO}/attributes/COLOR_0"), json!(9));
    assert_eq!(unknown.codes(), [code::MODEL_MALFORMED]);
}
