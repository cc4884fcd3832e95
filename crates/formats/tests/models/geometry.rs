//! Accessors, primitives, shapes, skins and nodes.

use glam::{Mat4, Quat, Vec2, Vec3, Vec4};
use serde_json::json;

use crate::file::*;

#[test]
fn indices_of_every_size_give_the_same_triangles() {
    let mut file = Gltf::square();
    let narrow =
        [file.accessor(&[0u8, 1, 2, 1, 3, 2], U8, "SCALAR"), file.accessor(&[0u16, 1, 2, 1, 3, 2], U16, "SCALAR")];
    for accessor in [1, narrow[0], narrow[1]] {
        let model = file.with("meshes/0/primitives/0/indices", json!(accessor)).model();
        assert_eq!(model.meshes[0].primitives[0].triangles, TRIANGLES);
        assert_eq!(positions(&model), CORNERS);
    }
}

#[test]
fn lists_strips_and_fans_need_no_indices() {
    for (mode, triangles) in [(4, &[[0, 1, 2]][..]), (5, &TRIANGLES), (6, &[[1, 2, 0], [2, 3, 0]])] {
        let file = Gltf::square().with("meshes/0/primitives/0", json!({"attributes": {"POSITION": 0}, "mode": mode}));
        assert_eq!(file.model().meshes[0].primitives[0].triangles, triangles);
    }
}

#[test]
fn lines_are_left_out_and_primitives_share_their_vertices() {
    let primitive = |mode| json!({"attributes": {"POSITION": 0}, "indices": 1, "mode": mode});
    let model = Gltf::square().with("meshes/0/primitives", json!([primitive(4), primitive(1), primitive(4)])).model();
    assert_eq!((model.meshes[0].primitives.len(), model.vertices.len()), (2, 1));
}

#[test]
fn quantised_and_interleaved_attributes_are_unpacked() {
    let mut file = Gltf::square();
    let view = file.view(&[[-2i16, 3, 4, 99, 32767, -32768]; 4]);
    file.json["bufferViews"][view]["byteStride"] = json!(12);
    file.json["accessors"][0] = json!({"bufferView": view, "componentType": I16, "count": 4, "type": "VEC3"});
    let uv = json!({"bufferView": view, "byteOffset": 8, "componentType": I16, "count": 4, "type": "VEC2", "normalized": true});
    file.primitive()["attributes"]["TEXCOORD_0"] = json!(file.push("accessors", uv));
    file.attribute("TEXCOORD_1", &[[0u16, 65535]; 4], U16, "VEC2")["normalized"] = json!(true);
    file.attribute("NORMAL", &[[0i8, 127, -128]; 4], I8, "VEC3")["normalized"] = json!(true);
    let vertices = &file.model().vertices[0];
    assert_eq!(vertices.positions, [Vec3::new(-2.0, 3.0, 4.0); 4]);
    assert_eq!(vertices.uvs, [[Vec2::new(1.0, -1.0); 4], [Vec2::Y; 4]]);
    assert_eq!(vertices.normals, [Vec3::new(0.0, 1.0, -1.0); 4]);
}

#[test]
fn vertex_colours_without_alpha_are_opaque() {
    let mut file = Gltf::square();
    file.attribute("COLOR_0", &[[1.0f32, 0.5, 0.0]; 4], F32, "VEC3");
    assert_eq!(file.model().vertices[0].colors, [Vec4::new(1.0, 0.5, 0.0, 1.0); 4]);
    file.attribute("COLOR_0", &[[255u8, 0, 0, 51]; 4], U8, "VEC4")["normalized"] = json!(true);
    assert_eq!(file.model().vertices[0].colors, [Vec4::new(1.0, 0.0, 0.0, 0.2); 4]);
}

#[test]
fn sparse_values_replace_dense_ones_or_zeros() {
    let mut file = Gltf::square();
    let sparse = file.sparse(&[1], &[[7.0; 3]]);
    file.primitive()["attributes"]["POSITION"] = json!(sparse);
    assert_eq!(positions(&file.model()), [[0.0; 3], [7.0; 3], [0.0; 3], [0.0; 3]]);
    file.json["accessors"][sparse]["bufferView"] = json!(0);
    assert_eq!(positions(&file.model()), [CORNERS[0], [7.0; 3], CORNERS[2], CORNERS[3]]);
}

#[test]
fn a_shape_keeps_only_the_vertices_whose_position_or_normal_moves() {
    let mut file = Gltf::rigged();
    file.primitive()["targets"][1]["NORMAL"] = json!(file.sparse(&[2, 0], &[[0.0, 1.0, 0.0], [0.0; 3]]));
    let [dense, sparse] = &file.model().vertices[0].morphs[..] else { panic!() };
    assert_eq!((&dense.vertices[..], &dense.positions[..], dense.normals.len()), (&[1][..], &[Vec3::Z][..], 0));
    assert_eq!(sparse.vertices, [2, 3]);
    assert_eq!(sparse.positions, [Vec3::ZERO, Vec3::X * 2.0]);
    assert_eq!(sparse.normals, [Vec3::Y, Vec3::ZERO]);
}

#[test]
fn shape_names_come_from_the_mesh_or_a_primitive() {
    let file = Gltf::rigged().with("meshes/0/primitives/0/extras", json!({"targetNames": ["まばたき"]}));
    assert_eq!(file.with("meshes/0/extras", json!("a note")).model().meshes[0].shape_names, ["まばたき", ""]);
    let file = file.with("meshes/0/extras", json!({"targetNames": ["a", "b", "spare"]}));
    assert_eq!(file.model().meshes[0].shape_names, ["a", "b"]);
}

#[test]
fn a_primitive_without_shapes_gets_still_ones() {
    let mut file = Gltf::rigged();
    file.json["meshes"][0]["primitives"] = json!([file.primitive().clone(), {"attributes": {"POSITION": 0}}]);
    assert_eq!(file.model().vertices[1].morphs.iter().map(|morph| morph.vertices.len()).collect::<Vec<_>>(), [0, 0]);
}

#[test]
fn a_nodes_resting_weights_replace_its_meshs() {
    let file = Gltf::rigged().with("meshes/0/weights", json!([0.5, 0.0]));
    assert_eq!(file.model().nodes[0].shape_weights, [0.5, 0.0]);
    assert_eq!(file.with("nodes/0/weights", json!([0.0, 1.0, 1.0])).model().nodes[0].shape_weights, [0.0, 1.0]);
}

#[test]
fn the_four_strongest_of_eight_joints_are_kept_and_repeats_are_added() {
    let mut file = Gltf::rigged().with("skins/0", json!({"joints": [1, 2, 3, 1, 2, 3]}));
    file.attribute("JOINTS_0", &[[0u16, 1, 2, 999]; 4], U16, "VEC4");
    file.attribute("WEIGHTS_0", &[[0.5f32, 1.0, 2.0, 0.0]; 4], F32, "VEC4");
    file.attribute("JOINTS_1", &[[3u8, 4, 5, 1]; 4], U8, "VEC4");
    file.attribute("WEIGHTS_1", &[[0.25f32, 1.25, 0.75, 3.0]; 4], F32, "VEC4");
    let model = file.model();
    assert_eq!(model.vertices[0].joints[3], [1, 2, 4, 5]);
    assert_eq!(model.vertices[0].weights[3], [4.0, 2.0, 1.25, 0.75].map(|weight| weight / 8.0));
    assert_eq!(model.skins[0].inverse_binds, [Mat4::IDENTITY; 6]);
}

#[test]
fn a_skin_and_its_tree_are_read() {
    let model = Gltf::rigged().model();
    assert_eq!(model.nodes.iter().map(|node| node.parent).collect::<Vec<_>>(), [None, None, Some(1), Some(2)]);
    assert_eq!(model.skins[0].joints, [1, 2, 3]);
    assert_eq!(model.skins[0].inverse_binds[2], Mat4::from_translation(Vec3::X));
}

#[test]
fn a_node_matrix_survives_mirroring_and_flattening() {
    let turn = Quat::from_axis_angle(Vec3::new(1.0, 2.0, 3.0).normalize(), 2.0);
    for scale in [[1.0, 2.0, 3.0], [1.0, -2.0, 3.0], [0.0, 2.0, 3.0], [0.0; 3]] {
        let matrix = Mat4::from_scale_rotation_translation(scale.into(), turn, Vec3::new(4.0, 5.0, 6.0));
        let node = &Gltf::square().with("nodes/0/matrix", json!(matrix.to_cols_array())).model().nodes[0];
        let rebuilt = Mat4::from_scale_rotation_translation(node.scale, node.rotation, node.translation);
        assert!(rebuilt.abs_diff_eq(matrix, 1e-5), "scale {scale:?}");
    }
}

#[test]
fn only_visible_nodes_of_the_chosen_scene_have_meshes() {
    let hidden = json!({"children": [3], "extensions": {"KHR_node_visibility": {"visible": false}}});
    let file = Gltf::square().with("nodes", json!([{"mesh": 0}, {"mesh": 0}, hidden, {"mesh": 0}]));
    let shown = |file: Gltf| file.model().nodes.iter().map(|node| node.mesh.is_some()).collect::<Vec<_>>();
    let scenes = file.with("scenes", json!([{"nodes": [0]}, {"nodes": [1, 2]}]));
    assert_eq!(shown(scenes.with("scene", json!(1))), [false, true, false, false]);
    assert_eq!(shown(file.with("scenes", json!([]))), [true, true, false, false]);
}

#[test]
fn the_habits_of_old_exporters_change_nothing() {
    let file = (Gltf::square()
        .with("nodes/0", json!({"mesh": 0.0, "skin": -1, "name": null, "rotation": [0, 0, 0, 0]})))
    .with("meshes/0/primitives/0/attributes/NORMAL", json!(-1))
    .with("bufferViews/0/byteStride", json!(0))
    .with("accessors/0/count", json!(4.0));
    let repeated_key = file.json.to_string().replacen('{', r#"{"nodes":[],"#, 1);
    let padded = ["\u{feff}".as_bytes(), repeated_key.as_bytes(), b"\0\0\0"].concat();
    let [old, clean] = [read_bytes(&glb(&padded, &file.bin)).unwrap(), Gltf::square().model()]
        .map(|model| format!("{:?}", (model.nodes, model.meshes, model.vertices, model.materials)));
    assert_eq!(old, clean);
}
