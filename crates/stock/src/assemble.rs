//! Brings head, hair, body and clothes to their size in metres, and makes a VRM-like model of them.

use glam::{Mat4, Vec3};
use rayon::prelude::*;
use serde_json::json;
use tronie_formats::{
    Avatar, Expression, LookAt, Mesh, Model, Morph, MorphBind, Node, Override, Primitive, RangeMap, Skin, Vertices,
    VrmVersion,
};

use crate::body::{self, Body, CHIN_Y};
use crate::design::Design;
use crate::hair;
use crate::head::shapes::{self, PRESETS, SHAPES};
use crate::head::skull::{CROWN, Skull};
use crate::head::{self, Feature};
use crate::materials::Surface;
use crate::part::{MIRROR, Part};
use crate::skeleton::{Bone, Hold, Skeleton};

/// Where a modelling space lies in the figure's.
#[derive(Clone, Copy)]
struct Space {
    origin: Vec3,
    metres_per_unit: f32,
}

impl Space {
    fn place(self, point: Vec3) -> Vec3 {
        self.origin + point * self.metres_per_unit
    }

    fn find(self, placed: Vec3) -> Vec3 {
        (placed - self.origin) / self.metres_per_unit
    }
}

pub fn model(name: &str, design: &Design) -> Model {
    let surfaces = Surface::of(design);
    let ((mut model, covered), materials) = rayon::join(
        || geometry(name, design, &surfaces),
        || surfaces.par_iter().map(|surface| surface.material(design)).collect(),
    );
    model.materials = materials;
    let skin = surfaces.iter().position(|surface| *surface == Surface::Body).expect("a figure has a body");
    model.materials[skin].extras = json!({ "coveredTriangles": covered });
    model
}

/// With the count of the last triangles of its skin, which its clothes always cover.
fn geometry(name: &str, design: &Design, surfaces: &[Surface]) -> (Model, usize) {
    let head_height = design.height_mm / design.heads / 1000.0;
    let chin_y = design.height_mm / 1000.0 - head_height;
    let body_space = Space { origin: Vec3::ZERO, metres_per_unit: chin_y / CHIN_Y };
    let head_space = Space { origin: Vec3::Y * chin_y, metres_per_unit: head_height / CROWN };

    let skull = Skull::new(design);
    let Body { mut skin, neck, mut skeleton, head_bone } = body::body(&design.build);
    skeleton.bones.iter_mut().for_each(|bone| bone.position = body_space.place(bone.position));
    let pivot = head::eye::pivot(&skull, &design.eye);
    let [left_eye, right_eye] = [("leftEye", pivot), ("rightEye", pivot * MIRROR)]
        .map(|(name, pivot)| skeleton.add(name, Some(head_bone), head_space.place(pivot)));

    let neck_points: Vec<_> =
        neck.iter().map(|&i| head_space.find(body_space.place(skin.positions[i as usize]))).collect();
    let ((mut features, seam), (mut hair, clothes)) = rayon::join(
        || head::features(&skull, design, &neck_points),
        || (hair::hair(&skull, design.hair), body::clothes::clothes(&skin, design)),
    );
    let covered = body::clothes::put_covered_last(&mut skin);
    let humanoid_bones = skeleton.bones.len();
    for part in [&mut hair.part, &mut hair.ties] {
        part.smooth();
        part.holds = vec![Hold::rigid(head_bone); part.positions.len()];
    }
    let chains = hair.chains.iter().enumerate().map(|(i, chain)| {
        let (name, parts) = (format!("hair{i}"), [&mut hair.part, &mut hair.ties]);
        chain.bind(&name, (&mut skeleton, head_bone), |joint| head_space.place(joint), parts)
    });
    let units_m = [body_space, head_space].map(|space| space.metres_per_unit);
    let springs = hair::springs::springs(chains.collect(), &skeleton, &design.build, units_m);
    features.extend(hair::beard::beard(&skull, design, &features[0]));
    for Feature { surface, part, .. } in &mut features {
        let turns = matches!(surface, Surface::EyeIris | Surface::EyeHighlight);
        let bone = |p: &Vec3| {
            if !turns {
                head_bone
            } else if p.x > 0.0 {
                left_eye
            } else {
                right_eye
            }
        };
        part.holds = part.positions.iter().map(|position| Hold::rigid(bone(position))).collect();
        part.smooth();
    }
    let seam: Vec<_> = seam.iter().zip(&neck).map(|(&above, &below)| (above as usize, below as usize)).collect();
    for &(above, below) in &seam {
        let normal = (features[0].part.normals[above] + skin.normals[below]).normalize();
        (features[0].part.normals[above], skin.normals[below]) = (normal, normal);
    }

    let gaze_origin = head_space.place(pivot.with_x(0.0)) - skeleton.bones[usize::from(head_bone)].position;
    let mut model = rigged(&skeleton);
    let primitive = |model: &mut Model, surface, part, morphs, space| {
        let material = surfaces.iter().position(|&other| other == surface).expect("every surface has a material");
        primitive(model, material, part, morphs, space)
    };
    let face_node = model.nodes.len();
    let face = features.into_iter().map(|f| primitive(&mut model, f.surface, f.part, f.morphs, head_space)).collect();
    add_mesh(&mut model, "Face", face, SHAPES.iter().map(|shape| shape.0.into()).collect());
    let body = [(Surface::Body, skin), (Surface::Cloth, clothes)]
        .map(|(surface, part)| primitive(&mut model, surface, part, Vec::new(), body_space));
    // Rounding in the two spaces must not part the seam.
    for (above, below) in seam {
        model.vertices[0].positions[above] = model.vertices[body[0].vertices].positions[below];
    }
    add_mesh(&mut model, "Body", body.into(), Vec::new());
    let hair = [(Surface::Hair, hair.part), (Surface::HairTie, hair.ties)]
        .into_iter()
        .filter(|hair| surfaces.contains(&hair.0));
    let hair: Vec<_> =
        hair.map(|(surface, part)| primitive(&mut model, surface, part, Vec::new(), head_space)).collect();
    if !hair.is_empty() {
        add_mesh(&mut model, "Hair", hair, Vec::new());
    }
    model.avatar = Some(Avatar { springs, gaze_origin, ..avatar(name, &skeleton.bones[..humanoid_bones], face_node) });
    (model, covered)
}

/// A model with a node for each bone, in the same order, and one skin of them all.
fn rigged(skeleton: &Skeleton) -> Model {
    let bones = &skeleton.bones;
    let nodes = bones.iter().map(|bone| {
        let parent = bone.parent.map(usize::from);
        let translation = bone.position - parent.map_or(Vec3::ZERO, |parent| bones[parent].position);
        Node { name: bone.name.clone(), parent, translation, ..Node::default() }
    });
    let inverse_binds = bones.iter().map(|bone| Mat4::from_translation(-bone.position)).collect();
    let skin = Skin { joints: (0..bones.len()).collect(), inverse_binds };
    Model { nodes: nodes.collect(), skins: vec![skin], ..Model::default() }
}

fn primitive(model: &mut Model, material: usize, part: Part, mut morphs: Vec<Morph>, space: Space) -> Primitive {
    morphs.iter_mut().flat_map(|morph| &mut morph.positions).for_each(|offset| *offset *= space.metres_per_unit);
    model.vertices.push(Vertices {
        positions: part.positions.iter().map(|&position| space.place(position)).collect(),
        normals: part.normals,
        authored_normals: Vec::new(),
        uvs: vec![part.uvs],
        colors: Vec::new(),
        joints: part.holds.iter().map(|hold| hold.bones).collect(),
        weights: part.holds.iter().map(|hold| hold.weights).collect(),
        morphs,
    });
    Primitive { vertices: model.vertices.len() - 1, triangles: part.triangles, material }
}

fn add_mesh(model: &mut Model, name: &str, primitives: Vec<Primitive>, shape_names: Vec<String>) {
    model.nodes.push(Node { name: name.into(), mesh: Some(model.meshes.len()), skin: Some(0), ..Node::default() });
    model.meshes.push(Mesh { name: name.into(), shape_names, primitives });
}

fn avatar(name: &str, bones: &[Bone], face_node: usize) -> Avatar {
    let expressions = PRESETS.map(|(preset, shape)| {
        // An emotion that already moves the lids or parts the lips fades a blink or a vowel out.
        let fades = |is_moved| if is_moved { Override::Blend } else { Override::None };
        Expression {
            name: preset.into(),
            morphs: shapes::named(&[shape]).map(|shape| MorphBind { node: face_node, shape, weight: 1.0 }).collect(),
            override_blink: fades(matches!(preset, "happy" | "angry" | "sad")),
            override_mouth: fades(matches!(preset, "happy" | "surprised")),
            ..Expression::default()
        }
    });
    let [inner, outer, up, down] = [8.0, 11.0, 7.0, 9.0].map(|output| RangeMap { input_max_deg: 90.0, output });
    let meta = [
        ("name", json!(name)),
        ("authors", json!(["Tronie"])),
        ("licenseUrl", json!("https://vrm.dev/licenses/1.0/")),
        ("avatarPermission", json!("everyone")),
        ("commercialUsage", json!("corporation")),
        ("creditNotation", json!("unnecessary")),
        ("allowRedistribution", json!(true)),
        ("modification", json!("allowModificationRedistribution")),
    ];
    Avatar {
        version: VrmVersion::One,
        bones: bones.iter().enumerate().map(|(node, bone)| (bone.name.clone(), node)).collect(),
        expressions: expressions.into(),
        look_at: Some(LookAt { by_expression: false, inner, outer, up, down }),
        meta: meta.into_iter().map(|(key, value)| (key.into(), value)).collect(),
        ..Avatar::default()
    }
}
