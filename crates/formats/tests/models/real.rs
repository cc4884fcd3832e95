//! Models from real exporters, kept in `shared/data/avatars` beside the workspace.

use std::path::Path;

use tronie_formats::{Model, Outline, VrmVersion, read_model};

use crate::damage::assert_sound;

fn real(name: &str) -> Option<Model> {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../shared/data/avatars").join(name);
    if !path.exists() {
        println!("skipped: {} is absent", path.display());
        return None;
    }
    Some(read_model(&path, &[]).unwrap())
}

#[test]
fn each_has_its_published_triangles_and_shapes() {
    for (name, triangles, shapes, version) in [
        ("woman.vrm", 28_928, 41, Some(VrmVersion::Zero)),
        ("youth.vrm", 24_858, 39, Some(VrmVersion::One)),
        ("godette.vrm", 3_439, 15, Some(VrmVersion::Zero)),
        ("spec-overridden.vrm", 8, 0, Some(VrmVersion::One)),
        ("spec-uv-animation.vrm", 6, 0, Some(VrmVersion::One)),
        ("vroid-57-meshopt.glb", 40_792, 124, None),
        ("mannequin.glb", 13_743, 0, None),
    ] {
        let Some(model) = real(name) else { continue };
        assert_sound(&model);
        let primitives = model.meshes.iter().flat_map(|mesh| &mesh.primitives);
        assert_eq!(primitives.map(|primitive| primitive.triangles.len()).sum::<usize>(), triangles, "{name}");
        let named = model.meshes.iter().map(|mesh| mesh.shape_names.iter().filter(|name| !name.is_empty()).count());
        assert_eq!((named.max(), model.avatar.map(|avatar| avatar.version)), (Some(shapes), version), "{name}");
        for map in model.materials.iter().flat_map(|material| &material.base_map) {
            assert!(map.texture.picture().is_ok(), "{:?}", map.texture);
        }
    }
}

#[test]
fn both_vroid_versions_come_out_in_the_same_terms() {
    for model in ["woman.vrm", "youth.vrm"].into_iter().filter_map(real) {
        assert_eq!(model.vertices.len(), 3, "face, body and hair each have one buffer");
        let avatar = model.avatar.unwrap();
        assert!(["head", "leftEye", "rightThumbMetacarpal"].iter().all(|&bone| avatar.bones.contains_key(bone)));
        for (preset, shape) in [("happy", "Fcl_ALL_Joy"), ("surprised", "Fcl_ALL_Surprised"), ("aa", "Fcl_MTH_A")] {
            let bind = avatar.expressions.iter().find(|expression| expression.name == preset).unwrap().morphs[0];
            assert!(model.meshes[model.nodes[bind.node].mesh.unwrap()].shape_names[bind.shape].ends_with(shape));
        }
        let body = model.materials.iter().find(|material| material.name.contains("Body")).unwrap();
        assert!(
            matches!(body.mtoon.as_ref().unwrap().outline, Outline::World(width) if (width - 0.000_75).abs() < 1e-6)
        );
    }
}
