//! Whatever the file's axes, units and transforms, the base is the same.

use std::collections::BTreeMap;
use std::f32::consts::{FRAC_PI_2, PI};

use glam::{Mat4, Quat, Vec3, Vec4};
use tronie_figure::base::Base;
use tronie_formats::{Avatar, MToon, Model, Node, Primitive, VrmVersion};
use tronie_look::Class;
use tronie_motion::Bone;

use crate::doll::*;
use tronie_figure::code;

/// A doll with a shape, and with normals of its own on the head.
fn model() -> Model {
    let mut model =
        Doll::dressed().with_shape("nod", |place| (place.y > 1.6).then_some(Vec3::new(0.0, -0.01, 0.02))).model;
    model.vertices[0].normals = model.vertices[0].positions.iter().map(|&p| (p - HEAD_CENTRE).normalize()).collect();
    model
}

#[track_caller]
fn assert_close(found: &[Vec3], wanted: &[Vec3]) {
    assert_eq!(found.len(), wanted.len());
    assert_eq!(found.iter().zip(wanted).find(|(a, b)| !a.abs_diff_eq(**b, 1e-4)), None);
}

#[track_caller]
fn assert_as_plain(changed: Model) {
    let (base, plain) = (base_of(changed), base_of(model()));
    assert_close(&base.vertices.positions, &plain.vertices.positions);
    let head = plain.surfaces[0].vertices.clone();
    assert_close(&base.vertices.normals[head.clone()], &plain.vertices.normals[head]);
    assert_close(&base.shapes[0].morph.positions, &plain.shapes[0].morph.positions);
    assert_close(&[base.skeleton.bone_position(Bone::LeftHand).unwrap()], &[Vec3::new(0.65, 1.37, 0.0)]);
}

#[test]
fn any_axes_and_units_give_the_same_figure() {
    let turns =
        [Quat::from_rotation_x(FRAC_PI_2), Quat::from_rotation_y(PI), Quat::from_rotation_y(0.7), Quat::IDENTITY];
    for (rotation, scale) in turns.into_iter().zip([100.0, 0.01, 1000.0, 1.0 / 0.0254]) {
        let mut model = model();
        (model.nodes[0].rotation, model.nodes[0].scale) = (rotation, Vec3::splat(scale));
        assert_as_plain(model);
    }
}

#[test]
fn a_small_figure_in_metres_keeps_its_size() {
    let mut model = model();
    model.nodes[0].scale = Vec3::splat(0.4);
    assert!((base_of(model).skeleton.bone_position(Bone::Head).unwrap().y - 0.4 * 1.49).abs() < 1e-5);
}

#[test]
fn vrm_0_turns_by_its_version_and_vrm_1_does_not() {
    let mut model = model();
    model.nodes[0].rotation = Quat::from_rotation_y(PI);
    model.avatar = Some(Avatar { version: VrmVersion::Zero, ..Avatar::default() });
    assert_as_plain(model.clone());
    model.avatar = Some(Avatar::default());
    assert!(base_of(model).skeleton.bone_position(Bone::LeftHand).unwrap().x < 0.0);
}

#[test]
fn a_quantised_mesh_takes_its_scale_from_the_inverse_binds() {
    let mut model = model();
    for buffer in &mut model.vertices {
        buffer.positions.iter_mut().chain(&mut buffer.morphs[0].positions).for_each(|place| *place *= 8192.0);
    }
    model.skins[0].inverse_binds.iter_mut().for_each(|bind| *bind *= Mat4::from_scale(Vec3::splat(1.0 / 8192.0)));
    model.nodes.last_mut().unwrap().translation = Vec3::splat(5.0);
    model.vertices[0].weights[20] = [0.0; 4];
    assert_as_plain(model);
}

#[test]
fn a_mirrored_figure_faces_forward_with_its_triangles_and_normals_outward() {
    let mut model = model();
    model.nodes[0].scale = Vec3::new(-1.0, 1.0, 1.0);
    let base = base_of(model);
    assert!(base.skeleton.bone_position(Bone::LeftToes).unwrap().abs_diff_eq(Vec3::new(0.09, 0.02, 0.1), 1e-5));
    for triangle in &base.surfaces[0].triangles {
        let [a, b, c] = triangle.map(|vertex| base.vertices.positions[vertex as usize]);
        assert!((b - a).cross(c - a).dot(a - HEAD_CENTRE) > -1e-9);
        assert!(base.vertices.normals[triangle[0] as usize].dot(a - HEAD_CENTRE) > 0.0);
    }
}

#[test]
fn resting_shape_weights_are_applied() {
    let mut model = model();
    model.nodes.last_mut().unwrap().shape_weights = vec![0.5];
    let moved = base_of(model).vertices.positions[0] - base_of(self::model()).vertices.positions[0];
    assert!(moved.abs_diff_eq(Vec3::new(0.0, -0.005, 0.01), 1e-6));
}

#[test]
fn missing_and_zero_normals_come_from_the_triangles() {
    let mut model = Doll::new().with(flat("", 0), [Solid::ball(Vec3::ZERO, Vec3::ONE, "Spine")]).model;
    for normals in [Vec::new(), vec![Vec3::ZERO; model.vertices[0].positions.len()]] {
        model.vertices[0].normals = normals;
        let vertices = base_of(model.clone()).vertices;
        assert!(vertices.positions.iter().zip(&vertices.normals).all(|(place, normal)| place.dot(*normal) > 0.97));
    }
}

#[test]
fn strands_of_one_material_merge_and_stay_separate_pieces() {
    let strand = |at: usize| Solid::ball(Vec3::new(0.01 * at as f32, 1.7, 0.0), Vec3::splat(0.004), "Head");
    let mut model = Doll::new().with(flat("Hair", 0), (0..118).map(strand)).model;
    let whole = model.meshes[0].primitives.remove(0);
    let strands = whole.triangles.chunks(whole.triangles.len() / 118);
    model.meshes[0].primitives =
        strands.map(|triangles| Primitive { triangles: triangles.to_vec(), ..whole }).collect();
    let base = base_of(model);
    assert_eq!((base.surfaces.len(), base.vertices.pieces.last()), (1, Some(&117)));
    let places = base.vertices.welds.iter().enumerate().filter(|&(vertex, &weld)| vertex == weld as usize).count();
    assert_eq!(places, 118 * (11 * 16 + 2), "each pole welds into one vertex");
}

#[test]
fn each_node_places_its_own_copy_of_a_mesh_and_holds_it() {
    let mut model = Doll::new().with(flat("Rock", 0x808080), [head(0.0)]).with_shape("up", |_| Some(Vec3::Y)).model;
    let node =
        |x, scale| Node { mesh: Some(0), translation: Vec3::X * x, scale: Vec3::splat(scale), ..Node::default() };
    model.nodes = vec![node(0.0, 1.0), node(10.0, 2.0)];
    model.skins.clear();
    let base = base_of(model);
    assert_eq!(classes(&base), [Class::Accessory]);
    for (place, joints) in base.vertices.positions.iter().zip(&base.vertices.joints) {
        assert_eq!(joints[0], u32::from(place.x > 5.0));
    }
    let shapes: Vec<_> = base.shapes.iter().map(|shape| (shape.node, shape.morph.positions[0].y)).collect();
    assert_eq!(shapes, [(0, 1.0), (1, 2.0)]);
}

#[test]
fn vertices_carry_the_uv_set_and_colours_that_their_material_reads() {
    let mut model = Doll::new().with(textured("Coat", &[0]), [trunk(0.0)]).model;
    let count = model.vertices[0].positions.len();
    model.vertices[0].uvs.push(vec![glam::Vec2::ONE; count]);
    model.vertices[0].colors = vec![Vec4::splat(0.5); count];
    model.materials[0].base_map.as_mut().unwrap().uv_set = 1;
    let vertices = base_of(model.clone()).vertices;
    assert_eq!((vertices.uvs[0], vertices.colors[0]), (glam::Vec2::ONE, Vec4::splat(0.5)));
    model.materials[0].mtoon = Some(MToon::default());
    assert_eq!(base_of(model).vertices.colors[0], Vec4::ONE);
}

#[test]
fn a_figure_scaled_to_nothing_still_has_a_table() {
    for scale in [Vec3::ZERO, Vec3::new(1.0, 0.0, 1.0)] {
        let mut model = model();
        model.nodes[0].scale = scale;
        model.materials.iter_mut().for_each(|material| material.name.clear());
        assert!(base_of(model).surfaces.len() >= 3);
    }
}

#[test]
fn overflowing_transforms_emptiness_and_a_flood_of_shapes_are_refused() {
    let code = |model| Base::new(model, &BTreeMap::new()).unwrap_err().problems[0].code;
    let mut vast = model();
    vast.nodes.iter_mut().for_each(|node| node.scale = Vec3::splat(1e30));
    assert_eq!(code(vast), code::MODEL_NOT_FINITE);
    assert_eq!(code(Doll::new().model), code::MODEL_EMPTY);
    let mut flood = model();
    flood.meshes[0].shape_names = vec![String::new(); 4096];
    flood.nodes.extend(vec![Node { mesh: Some(0), ..Node::default() }; 100]);
    assert_eq!(code(flood), code::TOO_LARGE);
}
