//! Real avatars, which lie in `shared/data/avatars` beside the workspace.

use tronie_figure::base::{Base, ColorSource};
use tronie_formats::Model;
use tronie_look::Class::{self, *};
use tronie_motion::{Bone, MapSource};

use crate::doll::*;
use crate::studio::avatar;

const VROID: [&str; 3] = ["woman.vrm", "youth.vrm", "vroid-57-meshopt.glb"];

fn table(base: &Base) -> Vec<(usize, Class, usize)> {
    base.surfaces.iter().map(|surface| (surface.material, surface.class, surface.triangles.len())).collect()
}

fn forget_surface_names(model: &mut Model) {
    model.materials.iter_mut().for_each(|material| material.name = "Material".to_owned());
    model.meshes.iter_mut().for_each(|mesh| mesh.name = "Mesh".to_owned());
    model.nodes.iter_mut().filter(|node| node.mesh.is_some()).for_each(|node| node.name = "Object".to_owned());
}

fn forget_everything(model: &mut Model) {
    forget_surface_names(model);
    model.meshes.iter_mut().flat_map(|mesh| &mut mesh.shape_names).for_each(|name| *name = "Key".to_owned());
    model.nodes.iter_mut().for_each(|node| node.name = "Bone".to_owned());
    model.avatar = None;
}

#[test]
fn vroid_files_are_classed_by_name_without_decoding_a_texture() {
    let by_part = [
        ("FaceMouth", Mouth),
        ("EyeWhite", White),
        ("FaceEyel", Line),
        ("EyeExtra", Line),
        ("FaceBrow", Brow),
        ("EyeIris", Iris),
        ("EyeHighlight", Highlight),
        ("Face_00_SKIN", Face),
        ("Body_00_SKIN", Body),
        ("Shoes", Leather),
        ("CLOTH", Cloth),
        ("HAIR", Hair),
    ];
    for mut model in VROID.into_iter().filter_map(avatar) {
        let maps = model.materials.iter_mut().flat_map(|material| [&mut material.base_map, &mut material.emission_map]);
        maps.filter(|map| map.as_ref().is_some_and(|map| map.texture.size().0 > 16))
            .for_each(|map| *map = undecodable());
        let base = base_of(model);
        assert_eq!(base.surfaces.len(), base.materials.len());
        for surface in &base.surfaces {
            let class = by_part.iter().find(|row| surface.name.contains(row.0)).unwrap().1;
            assert_eq!(
                (surface.class, surface.color_source, surface.hidden),
                (class, ColorSource::Base, false),
                "{}",
                surface.name
            );
        }
    }
}

#[test]
fn vroid_files_keep_their_classes_when_their_names_are_meaningless() {
    for mut model in VROID.into_iter().filter_map(avatar) {
        let named = table(&base_of(model.clone()));
        for forget in [forget_surface_names, forget_everything] {
            forget(&mut model);
            assert_eq!(table(&base_of(model.clone())), named);
        }
    }
}

#[test]
fn the_shape_of_a_real_skeleton_gives_the_bones_that_its_file_names() {
    for mut model in VROID.into_iter().chain(["mannequin.glb", "godette.vrm"]).filter_map(avatar) {
        let named = base_of(model.clone()).skeleton;
        forget_everything(&mut model);
        let nameless = base_of(model).skeleton;
        assert_eq!(nameless.humanoid().unwrap().source, MapSource::Shape);
        // Nothing tells which finger a hand of four lacks.
        let is_certain = |bone: &Bone| !["Ring", "Little"].iter().any(|finger| bone.name().contains(finger));
        for bone in Bone::ALL.into_iter().filter(is_certain) {
            let missed_eye = bone.name().ends_with("Eye") && nameless.bone(bone).is_none();
            assert!(missed_eye || nameless.bone(bone) == named.bone(bone), "{bone:?}");
        }
        for skeleton in [named, nameless] {
            assert!(skeleton.bone_position(Bone::LeftHand).unwrap().x > 0.3);
        }
    }
}

#[test]
fn a_nameless_shell_around_a_real_figure_is_all_hull_and_changes_no_other_class() {
    for mut model in ["woman.vrm", "youth.vrm", "godette.vrm", "mannequin.glb"].into_iter().filter_map(avatar) {
        let mut expected = census(&base_of(model.clone()));
        let is_feature = |name: &str| name.contains("_EYE") || name.contains("_FACE");
        let grown = model.vertices.iter().cloned().map(|mut buffer| {
            buffer.positions.iter_mut().zip(&buffer.normals).for_each(|(place, normal)| *place += normal * 0.002);
            buffer
        });
        let (first, grown): (usize, Vec<_>) = (model.vertices.len(), grown.collect());
        model.vertices.extend(grown);
        for mesh in &mut model.meshes {
            for mut shell in
                mesh.primitives.clone().into_iter().filter(|own| !is_feature(&model.materials[own.material].name))
            {
                shell.triangles.iter_mut().for_each(|triangle| triangle.swap(1, 2));
                (shell.vertices, shell.material) = (first + shell.vertices, model.materials.len());
                *expected.entry(Hull).or_default() += shell.triangles.len();
                mesh.primitives.push(shell);
            }
        }
        model.materials.push(flat("Material", 0));
        assert_eq!(census(&base_of(model)), expected);
    }
}

#[test]
fn vroid_eye_cards_stripped_of_textures_and_names_are_told_apart() {
    for mut model in VROID.into_iter().filter_map(avatar) {
        let named = table(&base_of(model.clone()));
        for &(material, class, _) in named.iter().filter(|row| matches!(row.1, Iris | White | Highlight | Line)) {
            model.materials[material] = flat(if class == Highlight { "eyes_HL" } else { "eyes" }, 0xe7e7e7);
        }
        assert_eq!(table(&base_of(model)), named);
    }
}

#[test]
fn a_face_on_a_palette_is_split_into_its_features() {
    let Some(model) = avatar("godette.vrm") else { return };
    let base = base_of(model);
    for (name, class, triangles) in [
        ("Face", Face, 168),
        ("Face/hair", Hair, 240),
        ("Face/iris", Iris, 202),
        ("Face/line", Line, 64),
        ("Face/brow", Brow, 12),
        ("Face/mouth", Mouth, 32),
        ("Body", Body, 232),
        ("Body/hair", Hair, 139),
        ("Body/cloth", Cloth, 1956),
    ] {
        assert_eq!((row(&base, name).class, row(&base, name).triangles.len()), (class, triangles), "{name}");
    }
}

#[test]
fn figures_with_no_face_get_plain_rows() {
    for model in ["mannequin.glb", "spec-overridden.vrm", "spec-uv-animation.vrm"].into_iter().filter_map(avatar) {
        for surface in base_of(model).surfaces {
            assert!(
                matches!(surface.class, Cloth | Accessory)
                    && !surface.hidden
                    && surface.color_source == ColorSource::Base
            );
        }
    }
}
