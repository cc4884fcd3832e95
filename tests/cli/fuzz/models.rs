//! glTF, GLB, VRM and VRMA files, all of one small figure.

#[path = "../../../crates/figure/tests/figures/doll.rs"]
#[expect(dead_code, reason = "the figure's own tests use the rest")]
mod doll;

use std::sync::LazyLock;

use fastrand::Rng;
use glam::{Quat, Vec3, Vec4};
use serde_json::{Value, json};
use tronie::{Character, Export, Kind};
use tronie_formats::{Animation, Channel, Interpolation, Node, Property, read_clips, read_model, write_glb};

use self::doll::{Doll, SKIN, Solid};
use super::damage::{self, odd_number};
use super::exercise::{exercise, export, play};
use super::runner::{fuzz, pick};
use super::tree::Seeds;
use crate::desk::Desk;

const BONES: &str = "- hips spine neck head leftEye leftUpperArm leftLowerArm leftHand leftUpperLeg leftLowerLeg \
    leftFoot leftToes rightEye rightUpperArm rightLowerArm rightHand rightUpperLeg rightLowerLeg rightFoot rightToes";
const MESH_NODE: usize = 21;
/// What a character file may do to a model, all of which measures it.
const FITTINGS: [&str; 6] = [
    "",
    "",
    "colors = { skin = 'ebony', hair = 'blond', eyes = 'green' }",
    "body = { build = 'heavy', height = 1.5, heads = 5 }",
    "outfit.wear = ['belt', 'skullcap', 'cape', 'bracers', 'shoes']",
    "gear = { left = 'bow' }\nstance.like = ['planted']",
];

/// A model's JSON, and its binary chunk.
type Parts = (Value, Vec<u8>);

fn split(glb: &[u8]) -> Parts {
    let length = u32::from_le_bytes(*glb[12..].first_chunk().unwrap()) as usize;
    (serde_json::from_slice(&glb[20..][..length]).unwrap(), glb[28 + length..].to_vec())
}

pub fn join(mut json: Vec<u8>, binary: &[u8]) -> Vec<u8> {
    json.resize(json.len().next_multiple_of(4), b' ');
    let [all, first, second] =
        [28 + json.len() + binary.len(), json.len(), binary.len()].map(|length| (length as u32).to_le_bytes());
    [&b"glTF\x02\0\0\0"[..], &all, &first, b"JSON", &json, &second, b"BIN\0", binary].concat()
}

fn sway() -> Animation {
    let channel = |node, property, interpolation, values: [Vec4; 3]| {
        let values = values.repeat(if interpolation == Interpolation::Cubic { 3 } else { 1 });
        Channel { node, property, interpolation, times: [0.0, 0.1, 0.2].into(), values }
    };
    let turns = [0.0, 0.4, 0.0].map(|angle| Quat::from_rotation_x(angle).into());
    let channels = vec![
        channel(1, Property::Translation, Interpolation::Linear, [0.0, 0.1, 0.3].map(|z| Vec4::new(0.0, 0.9, z, 0.0))),
        channel(9, Property::Rotation, Interpolation::Linear, turns),
        channel(4, Property::Rotation, Interpolation::Cubic, turns),
        channel(2, Property::Scale, Interpolation::Step, [Vec4::ONE; 3]),
        channel(25, Property::Translation, Interpolation::Linear, [Vec4::ZERO, Vec4::X, Vec4::ZERO]),
        channel(MESH_NODE, Property::Weight(0), Interpolation::Linear, [Vec4::ZERO, Vec4::X, Vec4::ZERO]),
    ];
    Animation { name: "sway".to_owned(), channels }
}

/// A figure with a face, limbs, shapes, a lock of hair and a clip.
pub fn plain() -> Parts {
    let leg = [(0.95, 0.07, "LeftUpLeg"), (0.5, 0.05, "LeftLeg"), (0.09, 0.04, "LeftFoot"), (0.0, 0.05, "LeftFoot")];
    let arm =
        [(-0.14, 0.05, "LeftArm"), (-0.41, 0.04, "LeftForeArm"), (-0.65, 0.03, "LeftHand"), (-0.8, 0.0, "LeftHand")];
    let legs = Solid::lathe(&leg, 6).moved(|point| point + Vec3::X * 0.09).pair();
    let arms = Solid::lathe(&arm, 6).moved(|point| Vec3::new(-point.y, 1.37 + point.x, point.z)).pair();
    let trunk =
        Solid::lathe(&[(1.48, 0.04, "Neck"), (1.38, 0.14, "Spine"), (1.1, 0.11, "Spine"), (0.88, 0.15, "Hips")], 8);
    let body = Doll::new()
        .with(doll::flat("Face", SKIN), [doll::head(0.0)])
        .with(doll::flat("Body", SKIN), [legs, arms].concat())
        .with(doll::textured("Coat", &[0x336699]), [trunk])
        .with(doll::flat("Hair", 0x804020), [doll::hair()]);
    let mut model = doll::with_face(body)
        .with_shape("Fcl_EYE_Close", |at| (at.z > 0.088 && at.y > 1.55).then_some(Vec3::Y * -0.01))
        .with_shape("Fcl_MTH_A", |at| (at.z > 0.07 && (1.47..1.485).contains(&at.y)).then_some(Vec3::Y * -0.01))
        .model;
    let translation = Vec3::new(0.0, -0.05, -0.05);
    let node = |parent| Node { name: format!("Hair{parent}"), parent: Some(parent), translation, ..Node::default() };
    model.nodes.extend([4, 22, 23, 2].map(node));
    let (mut json, binary) = split(&write_glb(&model, &[sway()]).unwrap());
    json["nodes"][0]["matrix"] = json!([1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0.01, 1]);
    for node in json["nodes"].as_array_mut().unwrap() {
        (node["scale"], node["rotation"]) = (json!([1, 1, 1]), json!([0, 0, 0, 1]));
    }
    json["nodes"][MESH_NODE]["weights"] = json!([0, 0.1]);
    (json, binary)
}

fn bones() -> impl Iterator<Item = (usize, &'static str)> {
    BONES.split_whitespace().enumerate().skip(1)
}

fn humanoid() -> Value {
    json!({ "humanBones": bones().map(|(node, name)| (name, json!({ "node": node }))).collect::<Value>() })
}

pub fn vrm1(mut json: Value) -> Value {
    let parse = |text| serde_json::from_str::<Value>(text).unwrap();
    let more = parse(include_str!("seeds/vrm1.json"));
    json["extensions"] = more["extensions"].clone();
    json["extensions"]["VRMC_vrm"]["humanoid"] = humanoid();
    json["nodes"][25]["extensions"] = more["node"].clone();
    json["materials"][2] = more["material"].clone();
    json
}

fn vrm0(mut json: Value) -> Value {
    let mut vrm: Value = serde_json::from_str(include_str!("seeds/vrm0.json")).unwrap();
    vrm["humanoid"]["humanBones"] = bones().map(|(node, bone)| json!({ "bone": bone, "node": node })).collect();
    json["nodes"][0] = json!({ "children": [1], "rotation": [0, 1, 0, 0] });
    json["extensions"] = json!({ "VRM": vrm });
    json
}

/// The figure as a VRM, for other targets to build on.
pub static FIGURE: LazyLock<Vec<u8>> = LazyLock::new(|| {
    let (json, binary) = plain();
    join(vrm1(json).to_string().into(), &binary)
});

pub fn figure(desk: &Desk) -> Character {
    desk.write("figure.vrm", &*FIGURE);
    Character::open(desk.path("figure.vrm")).unwrap()
}

/// Changes some of an accessor's numbers, or all of them.
fn change_numbers(rng: &mut Rng, json: &Value, binary: &mut [u8]) -> Option<()> {
    let count = |value: &Value| value.as_u64().unwrap_or(0) as usize;
    let accessor = rng.choice(json["accessors"].as_array()?)?;
    let view =
        &json["bufferViews"][count(accessor.get("bufferView").unwrap_or(&accessor["sparse"]["values"]["bufferView"]))];
    let bytes = binary.get_mut(count(&view["byteOffset"])..)?.get_mut(..count(&view["byteLength"]))?;
    let (at, step) = (rng.usize(..=bytes.len() / 4), *pick(rng, &[1, 1, 3, 7, usize::MAX]));
    let (factor, shift) = if rng.bool() { (odd_number(rng, 1.0), 0.0) } else { (0.0, odd_number(rng, 1.0)) };
    for word in bytes.as_chunks_mut::<4>().0.iter_mut().skip(if rng.bool() { at } else { 0 }).step_by(step) {
        *word = match accessor["componentType"] == 5126 {
            true => (f32::from_le_bytes(*word) * factor as f32 + shift as f32).to_le_bytes(),
            false => (shift as u32).to_le_bytes(),
        };
    }
    Some(())
}

fn change(rng: &mut Rng, seeds: &Seeds, (json, binary): &mut Parts) {
    // These have most of the keys.
    let key = *pick(rng, &["extensions", "extensions", "nodes", "nodes", "extras", "materials", "", ""]);
    match (rng.u32(..20), json.get_mut(key)) {
        (0, _) => *binary = damage::bytes(rng, binary),
        (1..=4, _) => _ = change_numbers(rng, json, binary),
        (_, Some(part)) => seeds.mutate_under(rng, key, part),
        _ => seeds.mutate(rng, json),
    }
}

/// As a GLB, which now and then is damaged, or as glTF.
fn saved(rng: &mut Rng, (json, binary): &Parts) -> Vec<u8> {
    let mut json = json.clone();
    if let Some(buffer) = json.pointer_mut("/buffers/0").filter(|buffer| buffer.is_object() && rng.u32(..10) == 0) {
        let text = base64::Engine::encode(&base64::prelude::BASE64_STANDARD, binary);
        buffer["uri"] = format!("data:application/octet-stream;base64,{text}").into();
        return json.to_string().into();
    }
    let glb = join(json.to_string().into(), binary);
    if rng.u32(..30) == 0 { damage::bytes(rng, &glb) } else { glb }
}

#[test]
fn model() {
    // An export has keys of Tronie's own, which are read when it is opened again.
    let desk = Desk::new();
    desk.write("figure.vrm", &*FIGURE);
    desk.write("a.toml", "base = 'figure.vrm'\ngear.right = 'dagger'\nlook.hair.outline_mm = 3\nhands.left = 'fist'");
    let job = Export { character: desk.path("a.toml"), clips: Some(vec!["sway".to_owned()]), ..Export::default() };
    job.write(desk.path("a.glb")).unwrap();

    let (json, binary) = plain();
    let forms = [vrm1(json.clone()), vrm1(json.clone()), vrm0(json.clone()), json];
    let files: Vec<_> =
        forms.into_iter().map(|json| (json, binary.clone())).chain([split(&desk.read("a.glb"))]).collect();
    let seeds = Seeds::new(files.iter().map(|(json, _)| json.clone()).collect());
    fuzz("model", 16, |case| {
        let file = pick(&mut case.rng, &files);
        case.pile_up(file, |case, file| {
            change(&mut case.rng, &seeds, file);
            let bytes = saved(&mut case.rng, file);
            read_model(&case.write("model.glb", bytes), &[]).map(drop)
        })?;
        let keys = case.rng.choice(FITTINGS).unwrap();
        let path = case.write("a.toml", format!("base = 'model.glb'\n{keys}"));
        exercise(case, &path)
    });
}

#[test]
fn model_clip() {
    let (desk, (json, binary)) = (Desk::new(), plain());
    let (figure, mut vrma) = (figure(&desk), json.clone());
    let expressions = json!({ "preset": { "happy": { "node": 25 } }, "custom": { "wry": { "node": 25 } } });
    vrma["extensions"]["VRMC_vrm_animation"] =
        json!({ "humanoid": humanoid(), "expressions": expressions, "lookAt": { "node": 4 } });
    ["materials", "textures", "images", "samplers"]
        .iter()
        .for_each(|key| _ = vrma.as_object_mut().unwrap().remove(*key));
    let (seeds, files) = (Seeds::new(vec![vrma.clone()]), [(vrma, binary.clone()), (json, binary)]);
    fuzz("model_clip", 16, |case| {
        let mut file = pick(&mut case.rng, &files).clone();
        // The clip's own accessors are a few among many.
        if case.one_in(3) {
            let accessors = file.0["accessors"].as_array().unwrap();
            let of_clip =
                json!({ "accessors": accessors[accessors.len() - 7..], "bufferViews": file.0["bufferViews"] });
            change_numbers(&mut case.rng, &of_clip, &mut file.1);
        }
        let path = case.path("clip.vrma");
        case.pile_up(&file, |case, file| {
            change(&mut case.rng, &seeds, file);
            let bytes = saved(&mut case.rng, file);
            read_clips(&case.write("clip.vrma", bytes), &[]).map(drop)
        })?;
        play(&mut case.rng, &figure, path.to_str())?;
        if case.one_in(20) { export(case, &desk.path("figure.vrm"), Kind::Figure, path.to_str()) } else { Ok(()) }
    });
}
