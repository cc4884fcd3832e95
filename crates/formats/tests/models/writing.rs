//! Models that are written, and then read again.

use std::sync::Arc;

use glam::{Vec3, Vec4};
use image::ImageFormat;
use serde_json::{Value, json};
use tronie_formats::*;
use tronie_raster::{Picture, Texture};

use crate::file::{base_texel, picture, read_bytes};

/// A fan of 30 triangles on one node, with a shape that lifts one vertex and a shape that does nothing.
fn fan() -> Model {
    let positions: Vec<_> = (0..32).map(|at| Vec3::new((at as f32).cos(), (at as f32).sin(), 0.0)).collect();
    let lift = Morph { vertices: vec![7], positions: vec![Vec3::Z], normals: Vec::new() };
    let primitive = Primitive { triangles: (1..31).map(|at| [0, at, at + 1]).collect(), ..Primitive::default() };
    Model {
        nodes: vec![Node { name: "fan".into(), mesh: Some(0), ..Node::default() }],
        meshes: vec![Mesh {
            shape_names: vec!["lift".into(), "rest".into()],
            primitives: vec![primitive],
            ..Mesh::default()
        }],
        vertices: vec![Vertices { positions, morphs: vec![lift, Morph::default()], ..Vertices::default() }],
        materials: vec![Material::default()],
        ..Model::default()
    }
}

fn json_of(glb: &[u8]) -> Value {
    serde_json::from_slice(&glb[20..][..u32::from_le_bytes(*glb[12..].first_chunk().unwrap()) as usize]).unwrap()
}

#[test]
fn shapes_are_sparse_and_come_back_with_their_names() {
    let glb = write_glb(&fan(), &[]).unwrap();
    let json = json_of(&glb);
    let lift = json["meshes"][0]["primitives"][0]["targets"][0]["POSITION"].as_u64().unwrap() as usize;
    assert_eq!(json["accessors"][lift]["sparse"]["count"], 1);
    let model = read_bytes(&glb).unwrap();
    assert_eq!(model.meshes[0].shape_names, ["lift", "rest"]);
    assert_eq!(model.vertices[0].positions, fan().vertices[0].positions);
    assert_eq!(
        (&model.vertices[0].morphs[0].vertices[..], &model.vertices[0].morphs[0].positions[..]),
        (&[7][..], &[Vec3::Z][..])
    );
}

#[test]
fn picture_files_are_copied_and_pictures_made_in_code_become_files() {
    let with = |texture| {
        let material = Material { base_map: Some(Map::new(Arc::new(texture))), ..Material::default() };
        write_glb(&Model { materials: vec![material], ..fan() }, &[]).unwrap()
    };
    let file = picture(ImageFormat::WebP, [9, 8, 7, 255]);
    let glb = with(Texture::from_file(String::new(), file.clone()).unwrap());
    assert!(glb.windows(file.len()).any(|bytes| bytes == file));
    assert_eq!(json_of(&glb)["extensionsRequired"], json!(["EXT_texture_webp"]));
    for color in [[1, 2, 3, 4], [1, 2, 3, 255]] {
        let glb = with(Texture::from_picture(String::new(), Picture::filled(2, 2, color)));
        assert_eq!(base_texel(&read_bytes(&glb).unwrap()), color);
    }
}

#[test]
fn a_joint_named_twice_is_written_once() {
    let mut model = fan();
    model.nodes = vec![
        Node { skin: Some(0), ..model.nodes[0].clone() },
        Node::default(),
        Node { parent: Some(1), ..Node::default() },
    ];
    model.skins = vec![Skin { joints: vec![1, 2], inverse_binds: vec![glam::Mat4::IDENTITY; 2] }];
    (model.vertices[0].joints, model.vertices[0].weights) = (vec![[1, 1, 0, 1]; 32], vec![[0.25, 0.5, 0.25, 0.0]; 32]);
    let glb = write_glb(&model, &[]).unwrap();
    let weights: Vec<u8> = [0.75_f32, 0.25, 0.0, 0.0].iter().flat_map(|weight| weight.to_le_bytes()).collect();
    assert!(glb.windows(16).any(|bytes| bytes == weights));
}

#[test]
fn weights_with_different_keys_share_one_channel() {
    let channel = |shape, interpolation, times: &[f32]| Channel {
        node: 0,
        property: Property::Weight(shape),
        interpolation,
        times: times.into(),
        values: vec![Vec4::ZERO, Vec4::X],
    };
    let channels = vec![channel(0, Interpolation::Linear, &[0.0, 2.0]), channel(1, Interpolation::Step, &[0.0, 1.0])];
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, write_glb(&fan(), &[Animation { name: "rise".into(), channels }]).unwrap()).unwrap();
    let clips = read_clips(file.path(), &[]).unwrap();
    let weights = |shape| {
        let channel = clips.animations[0].channels.iter().find(|each| each.property == Property::Weight(shape));
        channel.unwrap().values.iter().map(|value| (value.x * 100.0).round()).collect::<Vec<_>>()
    };
    assert_eq!((weights(0), weights(1)), (vec![0.0, 50.0, 50.0, 100.0], vec![0.0, 0.0, 100.0, 100.0]));
}

#[test]
fn a_glb_keeps_its_avatar_until_another_tool_rearranges_it() {
    let avatar = Avatar { bones: [("head".to_owned(), 0)].into(), ..Avatar::default() };
    let mut glb = write_glb(&Model { avatar: Some(avatar), ..fan() }, &[]).unwrap();
    assert_eq!(json_of(&glb)["extensions"], Value::Null);
    assert_eq!(read_bytes(&glb).unwrap().avatar.unwrap().bones["head"], 0);
    let name = glb.windows(5).position(|bytes| bytes == b"\"fan\"").unwrap();
    glb[name + 1] = b'p';
    assert!(read_bytes(&glb).unwrap().avatar.is_none());
}

#[test]
fn a_vrm_needs_a_humanoid() {
    assert_eq!(write_vrm(&fan()).unwrap_err().problems[0].code, code::NOT_HUMANOID);
}

#[test]
fn a_licence_of_the_older_version_is_never_loosened() {
    let licence = |meta: Value| {
        Avatar { version: VrmVersion::Zero, meta: meta.as_object().unwrap().clone(), ..Avatar::default() }.licence()
    };
    let silent = licence(json!({}));
    assert!(!silent.allows_modification() && !silent.allows_redistribution());
    assert_eq!(
        (&silent.meta["avatarPermission"], &silent.meta["creditNotation"]),
        (&json!("onlyAuthor"), &json!("required"))
    );

    let old = json!({ "author": "葵", "licenseName": "CC_BY_NC_ND", "commercialUssageName": "Allow", "otherPermissionUrl": "terms.txt" });
    let unchanged = licence(old.clone());
    assert!(unchanged.allows_redistribution() && !unchanged.allows_modification());
    assert_eq!(unchanged.meta["commercialUsage"], "personalNonProfit");
    assert_eq!((unchanged.credit().as_str(), unchanged.other_terms()), ("葵", Some("terms.txt")));
    assert_eq!(unchanged.meta["extras"]["vrm0"], old);
    assert!(licence(json!({ "licenseName": "CC_BY" })).allows_modified_redistribution());
}
