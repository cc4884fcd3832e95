//! Each check of motion fails on a figure with its fault.

use glam::Vec3;
use serde_json::Value;
use tronie_formats::{Model, Node, Property, write_glb, write_vrm};

use crate::desk::{Desk, rows};
use crate::retargeting::keyed;

const CODES: [&str; 6] = ["clip-moves", "feet-slide", "feet-sink", "loop-closes", "springs-bounded", "stray-object"];

/// The code and the object of each check of motion that fails.
fn failures(desk: &Desk, character: &str) -> Vec<String> {
    let answer = desk.answer(&format!("check {character}"), 1);
    let is_failure = |check: &&Value| check["status"] == "fail" && CODES.iter().any(|code| check["code"] == *code);
    let name = |check: &Value| format!("{} {}", check["code"].as_str().unwrap(), check["object"].as_str().unwrap());
    rows(&answer["checks"]).iter().filter(is_failure).map(name).collect()
}

fn woman() -> Model {
    tronie_stock::model("woman").unwrap()
}

#[test]
fn clips_that_freeze_skate_sink_or_jump_at_their_end_are_named_and_planting_mends_one() {
    let (desk, model) = (Desk::new(), woman());
    let hips = model.nodes[model.avatar.as_ref().unwrap().bones["hips"]].translation;
    let shift = |name, by: Vec3| {
        keyed(&model, name, "hips", Property::Translation, &[hips, hips + by, hips].map(|at| at.extend(0.0)))
    };
    let nod = [0.0, 0.5].map(|angle| glam::Quat::from_rotation_x(angle).into());
    let clips = [
        shift("frozen", Vec3::ZERO),
        shift("skate", Vec3::X * 0.08),
        shift("wade", Vec3::Y * -0.08),
        keyed(&model, "Nod_Loop", "head", Property::Rotation, &nod),
    ];
    desk.write("a.glb", write_glb(&model, &clips).unwrap());
    let faults =
        ["clip-moves a.glb: frozen", "feet-slide a.glb: skate", "feet-sink a.glb: wade", "loop-closes a.glb: Nod_Loop"];
    assert_eq!(failures(&desk, "a.glb"), faults);
    desk.write(
        "a.toml",
        "base = 'a.glb'\n[clips]\nskate.plant_feet = true\nwade.plant_feet = true\nNod_Loop.loop = false",
    );
    assert_eq!(failures(&desk, "a.toml"), ["clip-moves a.toml: frozen"]);
}

#[test]
fn springs_that_fold_over_and_a_mesh_that_the_skeleton_does_not_carry_fail() {
    let (desk, mut model) = (Desk::new(), woman());
    for chain in &mut model.avatar.as_mut().unwrap().springs.chains {
        chain.groups.clear();
        chain
            .joints
            .iter_mut()
            .for_each(|joint| (joint.gravity_dir, joint.gravity_power) = (Vec3::new(0.0, 1.0, 0.2), 50.0));
    }
    model.materials.push(tronie_formats::Material { name: "Lantern".into(), ..Default::default() });
    let positions = vec![Vec3::Y, Vec3::Y + Vec3::X * 0.1, Vec3::Y * 1.1];
    let (vertices, material) = (model.vertices.len(), model.materials.len() - 1);
    model.vertices.push(tronie_formats::Vertices { positions, ..Default::default() });
    let primitives = vec![tronie_formats::Primitive { vertices, material, triangles: vec![[0, 1, 2]] }];
    model.meshes.push(tronie_formats::Mesh { primitives, ..Default::default() });
    model.nodes.push(Node { mesh: Some(model.meshes.len() - 1), ..Node::default() });
    desk.write("a.vrm", write_vrm(&model).unwrap());
    let found = failures(&desk, "a.vrm");
    assert!(
        found.len() == 2 && found[0].starts_with("springs-bounded") && found[1] == "stray-object a.vrm: Lantern",
        "{found:?}"
    );
}
