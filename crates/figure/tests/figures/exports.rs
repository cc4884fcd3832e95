//! What an engine finds in the exports of awkward models, and what Tronie finds in them again.

use glam::{Quat, Vec3, Vec4};
use serde_json::json;
use tronie_figure::{ExportOptions, Figure, FigureSpec, ModelFormat, code};
use tronie_formats::{AlphaMode, Avatar, Constraint, ConstraintKind, Material, Model, Node, Sides};
use tronie_look::{Class, Pass, SkinTone};
use tronie_motion::Bone;
use tronie_raster::{Picture, srgb};

use crate::doll::*;
use crate::studio::{face, figure, hiding, shoot, stock};

const BOTH: [ModelFormat; 2] = [ModelFormat::Vrm, ModelFormat::Glb];

fn exported(figure: &Figure, format: ModelFormat) -> Model {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, figure.export(&ExportOptions::new(format, "doll")).unwrap().bytes).unwrap();
    tronie_formats::read_model(file.path(), &[]).unwrap()
}

fn material<'a>(model: &'a Model, name: &str) -> &'a Material {
    model.materials.iter().find(|material| material.name == name).unwrap()
}

/// A figure from an export as any other program sees it, which knows nothing of Tronie's extras.
fn as_stranger(mut model: Model) -> Figure {
    model.extras = json!(null);
    figure(model)
}

#[track_caller]
fn assert_alike(a: &Picture, b: &Picture) {
    let differs = |(a, b): &(&[u8; 4], &[u8; 4])| a.iter().zip(*b).any(|(a, b)| a.abs_diff(*b) > 8);
    let count = a.pixels.iter().zip(&b.pixels).filter(differs).count();
    assert!(count * 1000 < a.pixels.len(), "{count} pixels differ");
}

#[test]
fn an_outline_shell_and_a_black_base_do_not_reach_an_engine() {
    let glowing =
        Material { emission: Vec3::ONE, emission_map: palette(&[0xc08040]), metallic: 1.0, ..flat("Coat", 0) };
    let shell = [head(0.003), trunk(0.003)].map(Solid::inside_out);
    let doll = Doll::new().with(flat("Outline", 0x050505), shell).with(flat("Face", SKIN), [head(0.0)]);
    let doll = figure(doll.with(glowing, [trunk(0.0)]).with(flat("Hair", 0x804020), [hair()]).model);
    for format in BOTH {
        let model = exported(&doll, format);
        assert_eq!(model.materials.iter().map(|each| &each.name[..]).collect::<Vec<_>>(), ["Face", "Coat", "Hair"]);
        let coat = material(&model, "Coat");
        assert_eq!(coat.base_map.as_ref().unwrap().texture.picture().unwrap().pixels[0], [0xc0, 0x80, 0x40, 255]);
        assert!(coat.base_color.min_element() > 0.5 && coat.emission == Vec3::ZERO && coat.metallic == 0.0);
        assert_alike(
            &shoot(&doll, "neutral", &face(Pass::Color)),
            &shoot(&figure(model), "neutral", &face(Pass::Color)),
        );
    }
}

#[test]
fn an_iris_that_the_look_draws_gets_a_picture() {
    let doll = figure(with_face(Doll::dressed()).model);
    let model = exported(&doll, ModelFormat::Glb);
    let iris = material(&model, "EyeIris").base_map.as_ref().unwrap().texture.picture().unwrap();
    let (pupil, ring) =
        (iris.pixel(iris.width / 2, iris.height / 2), iris.pixel(iris.width / 2, iris.height * 13 / 16));
    assert!(pupil[0] < 60 && ring[0] > 120, "{pupil:?} {ring:?}");
    assert_alike(&shoot(&doll, "joy", &face(Pass::Color)), &shoot(&figure(model), "joy", &face(Pass::Color)));
}

#[test]
fn colours_of_vertices_survive_in_a_vrm() {
    let mut model = Doll::dressed().model;
    let coat = &mut model.vertices[1];
    coat.colors = coat.positions.iter().map(|at| Vec4::new(1.0, f32::from(at.x > 0.0), 1.0, 1.0)).collect();
    let model = exported(&figure(model), ModelFormat::Vrm);
    assert!(material(&model, "Coat").mtoon.is_none() && material(&model, "Hair").mtoon.is_some());
    assert!(model.vertices.iter().any(|buffer| buffer.colors.contains(&Vec4::new(1.0, 0.0, 1.0, 1.0))));
}

#[test]
fn a_rig_in_centimetres_with_hanging_arms_becomes_a_t_pose_in_metres() {
    let mut model = Doll::dressed().with(flat("Gloves", 0x222222), hands()).model;
    model.nodes[0].scale = Vec3::splat(100.0);
    for (name, angle) in [("LeftArm", -0.8), ("RightArm", 0.8), ("LeftForeArm", -0.3)] {
        model.nodes.iter_mut().find(|node| node.name == name).unwrap().rotation = Quat::from_rotation_z(angle);
    }
    let doll = figure(model);
    let model = exported(&doll, ModelFormat::Vrm);
    assert!(model.nodes.iter().all(|node| node.scale == Vec3::ONE));
    let seen = as_stranger(model.clone());
    let hand = seen.base().skeleton.bone_position(Bone::LeftHand).unwrap();
    assert!(hand.abs_diff_eq(Vec3::new(0.65, 1.37, 0.0), 1e-3), "{hand}");
    assert!(
        seen.base().vertices.positions.iter().any(|at| at.x > 0.65 && (at.y - 1.37).abs() < 0.05),
        "the mesh follows"
    );
    let shot = tronie_figure::Shot { width: 200, height: 200, ..Default::default() };
    assert_alike(&shoot(&doll, "neutral", &shot), &shoot(&figure(model), "neutral", &shot));
}

#[test]
fn a_model_with_no_skeleton_is_a_glb_and_no_vrm() {
    let mut model = Doll::dressed().model;
    (model.nodes, model.skins) = (vec![Node { mesh: Some(0), ..Node::default() }], Vec::new());
    let statue = figure(model);
    assert_eq!(
        statue.export(&ExportOptions::new(ModelFormat::Vrm, "statue")).unwrap_err().problems[0].code,
        code::NOT_HUMANOID
    );
    assert_eq!(exported(&statue, ModelFormat::Glb).materials.len(), 3);
}

#[test]
fn a_figure_with_nothing_shown_is_refused() {
    let model = Doll::dressed().model;
    let hidden = Figure::new(model.clone(), &hiding(&model, &Class::ALL)).unwrap();
    assert_eq!(
        hidden.export(&ExportOptions::new(ModelFormat::Glb, "doll")).unwrap_err().problems[0].code,
        code::MODEL_EMPTY
    );
}

#[test]
fn a_constraint_keeps_its_nodes_when_others_are_dropped() {
    let mut model = stock("youth");
    let source = model.avatar.as_ref().unwrap().bones["leftLowerArm"];
    model.nodes.extend(["unused", "twist"].map(|name| Node { name: name.into(), ..Node::default() }));
    let constraint =
        Constraint { node: model.nodes.len() - 1, source, kind: ConstraintKind::Roll(Vec3::X), weight: 0.5 };
    model.avatar.as_mut().unwrap().constraints.push(constraint);
    let Model { nodes, avatar, .. } = exported(&figure(model), ModelFormat::Vrm);
    let Avatar { constraints, bones, .. } = avatar.unwrap();
    assert!(nodes.iter().all(|node| node.name != "unused"));
    let node = nodes.iter().position(|node| node.name == "twist").unwrap();
    assert_eq!(constraints, [Constraint { node, source: bones["leftLowerArm"], ..constraint }]);
}

#[test]
fn a_new_skin_is_in_the_texture_and_an_export_of_an_export_adds_nothing() {
    let mut spec = FigureSpec::default();
    spec.colors.skin = Some(SkinTone::parse("ebony").unwrap());
    let once = exported(&Figure::new(stock("woman"), &spec).unwrap(), ModelFormat::Vrm);
    let body = material(&once, "Body");
    let texel = body.base_map.as_ref().unwrap().texture.picture().unwrap().pixels[0];
    let color =
        Vec3::from([0, 1, 2].map(|at| srgb::to_linear(f32::from(texel[at]) / 255.0))) * body.base_color.truncate();
    assert!(color.abs_diff_eq(spec.colors.skin.unwrap().0[0], 0.02), "{color}");

    let twice = exported(&figure(once.clone()), ModelFormat::Vrm);
    let outline = |model: &Model| {
        let names = model.avatar.iter().flat_map(|avatar| &avatar.expressions).map(|each| &each.name);
        let names = names.chain(model.materials.iter().map(|each| &each.name)).chain(&model.meshes[0].shape_names);
        (names.cloned().collect::<Vec<_>>(), model.nodes.len())
    };
    assert_eq!(outline(&once), outline(&twice));
    assert!(material(&twice, "Body").base_color.abs_diff_eq(body.base_color, 1e-5));
}

#[test]
fn in_a_glb_blush_is_under_the_skin_until_a_target_lifts_it() {
    let mut model = exported(&figure(stock("woman")), ModelFormat::Glb);
    // As a surface of a class that nothing else has, it can be counted.
    for material in &mut model.materials {
        if material.name == "Tronie blush" {
            let extras = json!({ "tronie": { "class": "gold", "paintedShading": false, "colorSource": "base",
                "firstPiece": 0, "queue": 3000, "tint": [1, 1, 1] } });
            *material = Material { alpha: AlphaMode::Mask(0.2), sides: Sides::Front, extras, ..material.clone() };
        }
    }
    let joy = model.meshes[0].shape_names.iter().position(|name| name == "joy").unwrap();
    model.meshes[0].shape_names[joy] = "glee".to_owned();
    let seen = as_stranger(model);
    let blush = |recipe| crate::studio::Region::of(&shoot(&seen, recipe, &face(Pass::Class)), &[Class::Gold]).area();
    assert!(blush("neutral") == 0.0 && blush("glee") > 500.0, "{} {}", blush("neutral"), blush("glee"));
}
