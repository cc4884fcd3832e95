//! The `VRMC_vrm` extension of 1.0.

use std::collections::BTreeMap;

use glam::{Vec2, Vec3, Vec4};
use serde_json::{Map, Value};
use tronie_report::Result;

use super::faults::{At, Faults, each, malformed};
use super::json::{self, Root, objects};
use super::number::{Given, Index, Real, Reals};
use super::vrm0_material::vector;
use super::{constraints, springs};
use crate::{
    Avatar, ColorBind, ColorSlot, Expression, LookAt, Model, MorphBind, Override, RangeMap, SeenBy, UvBind, VrmVersion,
};

objects! {
    struct Vrm {
        meta: Map<String, Value>,
        humanoid: Humanoid,
        first_person: FirstPerson,
        look_at: Option<Gaze>,
        expressions: Expressions,
    }
    struct Humanoid { human_bones: BTreeMap<String, Option<Bone>>, }
    struct Bone { node: Index, }
    struct FirstPerson { mesh_annotations: Vec<Annotation>, }
    struct Annotation { node: Index, #[serde(rename = "type")] view: String, }
    struct Gaze {
        #[serde(rename = "type")] means: String,
        offset_from_head_bone: Option<Reals<3>>,
        range_map_horizontal_inner: Range,
        range_map_horizontal_outer: Range,
        range_map_vertical_up: Range,
        range_map_vertical_down: Range,
    }
    struct Range { input_max_value: Option<Real>, output_scale: Option<Real>, }
    struct Expressions { preset: BTreeMap<String, Binds>, custom: BTreeMap<String, Binds>, }
    struct Binds {
        is_binary: bool,
        morph_target_binds: Vec<ToMorph>,
        material_color_binds: Vec<ToColor>,
        texture_transform_binds: Vec<ToUv>,
        override_blink: String,
        override_look_at: String,
        override_mouth: String,
    }
    struct ToMorph { node: Index, index: Index, weight: Option<Real>, }
    struct ToColor { material: Index, #[serde(rename = "type")] slot: String, target_value: Vec<Real>, }
    struct ToUv { material: Index, scale: Option<Reals<2>>, offset: Option<Reals<2>>, }
}

/// Also takes the mesh from each node that is for the first person only.
pub fn read(vrm: &Vrm, root: &Root, model: &mut Model) -> Result<Avatar> {
    let mut faults = Faults::default();
    let bones = vrm.humanoid.human_bones.iter().filter_map(|(name, bone)| {
        let node = bone.as_ref()?.node.optional(format_args!("VRMC_vrm humanBones.{name}"), "node", root.nodes.len());
        Some((name.clone(), faults.keep(node)?))
    });
    let bones = bones.collect();
    let mut first_person = Vec::new();
    for (i, note) in vrm.first_person.mesh_annotations.iter().enumerate() {
        let node = faults.keep(note.node.optional(At("VRMC_vrm meshAnnotations", i), "node", root.nodes.len()));
        let seen = SeenBy::from_name(&note.view);
        first_person.extend(node.map(|node| (node, seen)));
        if let Some(node) = node.filter(|_| seen == SeenBy::FirstPersonOnly).and_then(|i| model.nodes.get_mut(i)) {
            node.mesh = None;
        }
    }

    let Expressions { preset, custom } = &vrm.expressions;
    let shape_counts: Vec<_> = root.meshes.iter().map(json::Mesh::shape_count).collect();
    let expressions = (preset.iter().chain(custom.iter().filter(|(name, _)| !preset.contains_key(*name))))
        .map(|(name, binds)| faults.keep(expression(name, binds, root, &shape_counts)))
        .collect();
    // Nodes at fault are left out, and have been reported.
    let springs =
        (model.nodes.len() == root.nodes.len()).then(|| springs::read(&root.extensions.springs, &model.nodes));
    let springs = faults.keep(springs.transpose()).unwrap_or_default();
    let constraints = faults.keep(constraints::read(root));
    faults.finish(Avatar {
        version: VrmVersion::One,
        bones,
        expressions,
        look_at: vrm.look_at.as_ref().map(look_at),
        gaze_origin: vrm.look_at.as_ref().and_then(|gaze| gaze.offset_from_head_bone).or_default(Vec3::ZERO),
        first_person,
        springs,
        constraints,
        thumbnail: None,
        meta: vrm.meta.clone(),
    })
}

fn expression(name: &str, json: &Binds, root: &Root, shape_counts: &[usize]) -> Result<Expression> {
    let at = &format!("VRMC_vrm expression {name:.80}");
    let mut faults = Faults::default();
    let morphs = faults.keep(each(&json.morph_target_binds, |_, bind| {
        let node = bind.node.required(at, "node", root.nodes.len())?;
        let mesh = root.nodes[node].mesh.optional(At("nodes", node), "mesh", root.meshes.len())?;
        let shape = bind.index.required(at, "shape", mesh.map_or(0, |mesh| shape_counts[mesh]))?;
        Ok(MorphBind { node, shape, weight: bind.weight.or_default(1.0).clamp(0.0, 1.0) })
    }));
    let colors = faults.keep(each(&json.material_color_binds, |_, bind| {
        let slot = match bind.slot.as_str() {
            "color" => ColorSlot::Base,
            "emissionColor" => ColorSlot::Emission,
            "shadeColor" => ColorSlot::Shade,
            "matcapColor" => ColorSlot::Matcap,
            "rimColor" => ColorSlot::Rim,
            "outlineColor" => ColorSlot::Outline,
            other => return Err(malformed(at, format!("a bind to {other:?}"), "one of VRM's six material colours")),
        };
        let material = bind.material.required(at, "material", root.materials.len())?;
        Ok(ColorBind { material, slot, target: vector(&bind.target_value, Vec4::W) })
    }));
    let uvs = faults.keep(each(&json.texture_transform_binds, |_, bind| {
        let material = bind.material.required(at, "material", root.materials.len())?;
        Ok(UvBind { material, scale: bind.scale.or_default(Vec2::ONE), offset: bind.offset.or_default(Vec2::ZERO) })
    }));
    let effect = |name: &str| match name {
        "block" => Override::Block,
        "blend" => Override::Blend,
        _ => Override::None,
    };
    faults.finish(Expression {
        name: name.to_owned(),
        binary: json.is_binary,
        morphs,
        colors,
        uvs,
        override_blink: effect(&json.override_blink),
        override_look_at: effect(&json.override_look_at),
        override_mouth: effect(&json.override_mouth),
    })
}

fn look_at(json: &Gaze) -> LookAt {
    let by_expression = json.means == "expression";
    let map = |range: &Range| RangeMap::or_default(range.input_max_value, range.output_scale, by_expression);
    LookAt {
        by_expression,
        inner: map(&json.range_map_horizontal_inner),
        outer: map(&json.range_map_horizontal_outer),
        up: map(&json.range_map_vertical_up),
        down: map(&json.range_map_vertical_down),
    }
}

impl RangeMap {
    /// A quarter turn gives a whole expression or ten degrees of a bone, unless the file says otherwise.
    pub(super) fn or_default(input_max_deg: Option<Real>, output: Option<Real>, by_expression: bool) -> Self {
        // Files write 0 for an eye that snaps, and users of the map divide by it.
        let input_max_deg = input_max_deg.or_default(90.0).max(0.01);
        Self { input_max_deg, output: output.or_default(if by_expression { 1.0 } else { 10.0 }) }
    }
}
