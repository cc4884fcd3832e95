//! The `VRM` extension of 0.x, converted to the terms of 1.0.

use std::collections::{HashMap, HashSet};

use glam::{Vec2, Vec4};
use serde_json::{Map, Value};
use tronie_report::Result;

use super::faults::{At, Faults, at_most, each, not_finite};
use super::json::{self, Root, objects};
use super::number::{Given, Index, Real};
use super::springs::{self, SecondaryAnimation, UnityVector};
use super::vrm0_material::{Properties, flip_offset, linear, vector};
use crate::limits::MAX_BINDS;
use crate::{Avatar, ColorBind, ColorSlot, Expression, LookAt, Model, MorphBind, RangeMap, SeenBy, UvBind, VrmVersion};

objects! {
    struct Vrm {
        meta: Map<String, Value>,
        humanoid: Humanoid,
        first_person: FirstPerson,
        blend_shape_master: BlendShapeMaster,
        material_properties: Vec<Properties>,
        secondary_animation: SecondaryAnimation,
    }
    struct Humanoid { human_bones: Vec<Bone>, }
    struct Bone { bone: String, node: Index, }
    struct FirstPerson {
        first_person_bone_offset: UnityVector,
        mesh_annotations: Vec<Annotation>,
        look_at_type_name: Option<String>,
        look_at_horizontal_inner: Range,
        look_at_horizontal_outer: Range,
        look_at_vertical_up: Range,
        look_at_vertical_down: Range,
    }
    struct Annotation { mesh: Index, first_person_flag: String, }
    struct Range { x_range: Option<Real>, y_range: Option<Real>, }
    struct BlendShapeMaster { blend_shape_groups: Vec<Group>, }
    struct Group {
        name: Option<String>,
        preset_name: Option<String>,
        is_binary: bool,
        binds: Vec<Bind>,
        material_values: Vec<MaterialValue>,
    }
    struct Bind { mesh: Index, index: Index, weight: Option<Real>, }
    struct MaterialValue { material_name: String, property_name: String, target_value: Vec<Real>, }
}

/// Each 0.x preset with its 1.0 name. 0.x has no `surprised`, so VRoid writes it as a name only.
const PRESETS: [(&str, &str); 18] = [
    ("neutral", "neutral"),
    ("joy", "happy"),
    ("angry", "angry"),
    ("sorrow", "sad"),
    ("fun", "relaxed"),
    ("surprised", "surprised"),
    ("a", "aa"),
    ("i", "ih"),
    ("u", "ou"),
    ("e", "ee"),
    ("o", "oh"),
    ("blink", "blink"),
    ("blink_l", "blinkLeft"),
    ("blink_r", "blinkRight"),
    ("lookup", "lookUp"),
    ("lookdown", "lookDown"),
    ("lookleft", "lookLeft"),
    ("lookright", "lookRight"),
];

/// Also takes the mesh from each node that is for the first person only.
pub fn read(vrm: &Vrm, root: &Root, model: &mut Model) -> Result<Avatar> {
    let mut faults = Faults::default();
    let bones = faults.keep(each(&vrm.humanoid.human_bones, |i, bone| {
        let node = bone.node.optional(At("VRM humanBones", i), "node", root.nodes.len())?;
        let name = bone.bone.replace("ThumbProximal", "ThumbMetacarpal").replace("ThumbIntermediate", "ThumbProximal");
        Ok(node.map(|node| (name, node)))
    }));
    let notes = faults.keep(each(&vrm.first_person.mesh_annotations, |i, note| {
        let mesh = note.mesh.optional(At("VRM meshAnnotations", i), "mesh", root.meshes.len())?;
        Ok(mesh.map(|mesh| (mesh, SeenBy::from_name(&note.first_person_flag))))
    }));
    let notes: HashMap<usize, SeenBy> = notes.into_iter().flatten().collect();
    let mut first_person = Vec::new();
    for (index, node) in model.nodes.iter_mut().enumerate() {
        let seen = node.mesh.and_then(|mesh| notes.get(&mesh).copied());
        first_person.extend(seen.map(|seen| (index, seen)));
        node.mesh = node.mesh.filter(|_| seen != Some(SeenBy::FirstPersonOnly));
    }
    // Nodes at fault are left out, and have been reported.
    let whole = model.nodes.len() == root.nodes.len();
    let springs = whole.then(|| springs::convert(&vrm.secondary_animation, root, &mut model.nodes));
    let springs = faults.keep(springs.transpose()).unwrap_or_default();

    let groups = &vrm.blend_shape_master.blend_shape_groups;
    let (mut binder, mut names) = (Binder::new(vrm, root, model), names(groups));
    let expressions = faults.keep(each(groups, |i, group| {
        binder.expression(At("VRM blendShapeGroups", i), std::mem::take(&mut names[i]), group)
    }));
    faults.finish(Avatar {
        version: VrmVersion::Zero,
        bones: bones.into_iter().flatten().collect(),
        expressions,
        look_at: look_at(&vrm.first_person),
        gaze_origin: vrm.first_person.first_person_bone_offset.in_file(),
        first_person,
        springs,
        constraints: Vec::new(),
        thumbnail: None,
        meta: vrm.meta.clone(),
    })
}

/// A different name for each group: its preset, or the preset that its name spells if that is free, or its own name.
fn names(groups: &[Group]) -> Vec<String> {
    let preset = |name: &Option<String>| {
        let name = name.as_deref()?;
        PRESETS.iter().find(|(old, _)| old.eq_ignore_ascii_case(name)).map(|(_, new)| (*new).to_owned())
    };
    let mut taken = HashSet::new();
    let mut claim = |name: Option<String>| name.filter(|name| !name.is_empty() && taken.insert(name.clone()));
    let presets: Vec<_> = groups.iter().map(|group| claim(preset(&group.preset_name))).collect();
    let name = |(i, (group, given)): (usize, (&Group, Option<String>))| {
        let name = given.or_else(|| claim(preset(&group.name))).or_else(|| claim(group.name.clone()));
        name.unwrap_or_else(|| format!("{}_{i}", group.name.as_deref().unwrap_or("expression")))
    };
    groups.iter().zip(presets).enumerate().map(name).collect()
}

fn look_at(json: &FirstPerson) -> Option<LookAt> {
    let by_expression = json.look_at_type_name.as_deref()?.eq_ignore_ascii_case("BlendShape");
    let map = |range: &Range| RangeMap::or_default(range.x_range, range.y_range, by_expression);
    Some(LookAt {
        by_expression,
        inner: map(&json.look_at_horizontal_inner),
        outer: map(&json.look_at_horizontal_outer),
        up: map(&json.look_at_vertical_up),
        down: map(&json.look_at_vertical_down),
    })
}

/// Turns binds to meshes and material names into binds to nodes and material indices.
struct Binder<'a> {
    vrm: &'a Vrm,
    shape_counts: Vec<usize>,
    nodes_of_mesh: Vec<Vec<usize>>,
    materials_named: HashMap<&'a str, Vec<usize>>,
    /// One bind in the file becomes one for every node or material that matches.
    made: usize,
}

impl<'a> Binder<'a> {
    fn new(vrm: &'a Vrm, root: &'a Root, model: &'a Model) -> Self {
        let mut nodes_of_mesh = vec![Vec::new(); root.meshes.len()];
        for (node, mesh) in model.nodes.iter().enumerate().filter_map(|(i, node)| Some((i, node.mesh?))) {
            nodes_of_mesh[mesh].push(node);
        }
        let mut materials_named = HashMap::<_, Vec<_>>::new();
        for (i, material) in model.materials.iter().enumerate() {
            materials_named.entry(material.name.as_str()).or_default().push(i);
        }
        let shape_counts = root.meshes.iter().map(json::Mesh::shape_count).collect();
        Self { vrm, shape_counts, nodes_of_mesh, materials_named, made: 0 }
    }

    fn expression(&mut self, at: At, name: String, group: &Group) -> Result<Expression> {
        let mut expression = Expression { name, binary: group.is_binary, ..Expression::default() };
        let mut count = |more: usize| {
            self.made = (self.made + more).min(MAX_BINDS + 1);
            at_most("VRM blendShapeGroups", self.made, MAX_BINDS, "binds")
        };
        for bind in &group.binds {
            let Some(mesh) = bind.mesh.optional(at, "mesh", self.shape_counts.len())? else { continue };
            let Some(shape) = bind.index.optional(at, "shape", self.shape_counts[mesh])? else { continue };
            let weight = (bind.weight.or_default(100.0) / 100.0).clamp(0.0, 1.0);
            count(self.nodes_of_mesh[mesh].len())?;
            expression.morphs.extend(self.nodes_of_mesh[mesh].iter().map(|&node| MorphBind { node, shape, weight }));
        }
        for value in &group.material_values {
            let Some(materials) = self.materials_named.get(value.material_name.as_str()) else { continue };
            count(materials.len())?;
            for &material in materials {
                value.bind(material, self.vrm.material_properties.get(material), &mut expression);
            }
        }
        if expression.colors.iter().any(|bind| !bind.target.is_finite()) {
            return Err(not_finite(at, "a colour that overflows"));
        }
        Ok(expression)
    }
}

impl MaterialValue {
    fn bind(&self, material: usize, properties: Option<&Properties>, expression: &mut Expression) {
        let slot = match self.property_name.as_str() {
            "_Color" => ColorSlot::Base,
            "_EmissionColor" => ColorSlot::Emission,
            "_ShadeColor" => ColorSlot::Shade,
            "_RimColor" => ColorSlot::Rim,
            "_OutlineColor" => ColorSlot::Outline,
            _ => return expression.uvs.extend(self.uv_bind(material, properties)),
        };
        expression.colors.push(ColorBind { material, slot, target: linear(vector(&self.target_value, Vec4::W)) });
    }

    /// `_S` and `_T` move one axis and leave the other as the material has it.
    fn uv_bind(&self, material: usize, properties: Option<&Properties>) -> Option<UvBind> {
        let moved = match self.property_name.as_str() {
            "_MainTex_ST" => [true, true],
            "_MainTex_ST_S" => [true, false],
            "_MainTex_ST_T" => [false, true],
            _ => return None,
        };
        let (rest_offset, rest_scale) = properties.map_or((Vec2::ZERO, Vec2::ONE), Properties::placement);
        let [width, height, x, y] = vector(&self.target_value, Vec4::new(1.0, 1.0, 0.0, 0.0)).into();
        let scale = Vec2::select(moved.into(), Vec2::new(width, height), rest_scale);
        let offset = Vec2::select(moved.into(), Vec2::new(x, y), rest_offset);
        Some(UvBind { material, scale, offset: flip_offset(offset, scale) })
    }
}
