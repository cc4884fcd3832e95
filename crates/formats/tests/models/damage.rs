//! Damaged copies of the generated files are refused, or else keep every promise that a [`Model`] makes.

use fastrand::Rng;
use serde_json::{Value, json};
use tronie_formats::Model;

use crate::file::*;
use crate::{compression, vrm};

const COPIES: u64 = 600;

/// Panics unless every index is in range, every length agrees and every number is finite.
pub fn assert_sound(model: &Model) {
    for (i, node) in model.nodes.iter().enumerate() {
        assert!(std::iter::successors(node.parent, |&up| model.nodes[up].parent).all(|ancestor| ancestor != i));
        assert!(node.translation.is_finite() && node.scale.is_finite() && node.rotation.is_normalized());
        let (Some(mesh), Some(skin)) = (node.mesh.map(|mesh| &model.meshes[mesh]), node.skin) else { continue };
        let mut joints = mesh.primitives.iter().flat_map(|p| model.vertices[p.vertices].joints.as_flattened());
        assert!(joints.all(|&joint| usize::from(joint) < model.skins[skin].joints.len()));
    }
    for skin in &model.skins {
        assert_eq!(skin.joints.len(), skin.inverse_binds.iter().filter(|bind| bind.is_finite()).count());
        assert!(skin.joints.iter().all(|&joint| joint < model.nodes.len()));
    }
    for mesh in &model.meshes {
        for primitive in &mesh.primitives {
            let vertices = &model.vertices[primitive.vertices];
            assert!(primitive.material < model.materials.len() && vertices.morphs.len() == mesh.shape_names.len());
            assert!(primitive.triangles.as_flattened().iter().all(|&i| (i as usize) < vertices.positions.len()));
        }
    }
    for v in &model.vertices {
        let mut lens = [v.normals.len(), v.colors.len(), v.joints.len()].into_iter().chain(v.uvs.iter().map(Vec::len));
        assert!(lens.all(|len| len == 0 || len == v.positions.len()) && v.joints.len() == v.weights.len());
        assert!(v.positions.iter().chain(&v.normals).all(|vector| vector.is_finite()));
        assert!(v.weights.iter().map(|w| w.iter().sum::<f32>()).all(|sum| sum == 0.0 || (sum - 1.0).abs() < 1e-5));
        for morph in &v.morphs {
            assert!(morph.vertices.is_sorted() && morph.vertices.iter().all(|&i| (i as usize) < v.positions.len()));
            assert_eq!(morph.vertices.len(), morph.positions.iter().filter(|offset| offset.is_finite()).count());
        }
    }
    let Some(avatar) = &model.avatar else { return };
    assert!(avatar.bones.values().all(|&node| node < model.nodes.len()));
    for expression in &avatar.expressions {
        for bind in &expression.morphs {
            assert!(bind.shape < model.meshes[model.nodes[bind.node].mesh.unwrap()].shape_names.len());
        }
        assert!(expression.colors.iter().all(|bind| bind.material < model.materials.len() && bind.target.is_finite()));
        assert!(expression.uvs.iter().all(|bind| bind.material < model.materials.len() && bind.offset.is_finite()));
    }
}

/// Replaces or removes one value somewhere inside.
fn damage_json(json: &mut Value, rng: &mut Rng) {
    let deeper = rng.u8(..10) > 0;
    match json {
        Value::Object(map) if deeper && !map.is_empty() => {
            let key = map.keys().nth(rng.usize(..map.len())).unwrap().clone();
            if rng.u8(..10) == 0 { drop(map.remove(&key)) } else { damage_json(&mut map[&key], rng) }
        }
        Value::Array(list) if deeper && !list.is_empty() => {
            let index = rng.usize(..list.len());
            damage_json(&mut list[index], rng);
        }
        Value::Number(_) if rng.bool() => *json = json!(rng.i32(-1..13)),
        _ => {
            let odd =
                json!([0, 65_536, 4_294_967_296u64, u64::MAX, 3e38, -3e38, 0.5, U8, F32, "MAT4", "", [], {}, null]);
            *json = rng.choice(odd.as_array().unwrap()).unwrap().clone();
        }
    }
}

fn damage_bytes(bytes: &mut [u8], rng: &mut Rng) {
    for _ in 0..rng.u8(1..4) {
        bytes[rng.usize(..bytes.len())] = if rng.bool() { rng.u8(..) } else { 0xff };
    }
}

#[test]
fn damage_never_panics_or_breaks_a_promise() {
    let draco = [0, 7, 10].map(compression::draco_square);
    for whole in [vrm::zero(), vrm::one(), compression::meshopt_square(1)].into_iter().chain(draco) {
        let mut read = 0;
        for seed in 0..COPIES {
            let (mut file, rng) = (whole.clone(), &mut Rng::with_seed(seed));
            match seed % 4 {
                0 | 1 => (0..rng.u8(1..3)).for_each(|_| damage_json(&mut file.json, rng)),
                2 => damage_bytes(&mut file.bin, rng),
                _ => {}
            }
            let mut bytes = file.glb();
            if seed % 4 == 3 {
                damage_bytes(&mut bytes, rng);
            }
            if let Ok(model) = read_bytes(&bytes) {
                assert_sound(&model);
                read += 1;
            }
        }
        assert!((COPIES / 20..COPIES).contains(&read), "{read} copies were read, so one outcome is barely tried");
    }
}
