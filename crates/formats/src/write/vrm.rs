//! The extensions of VRM 1.0.

use glam::Vec3;
use serde_json::{Map, Value, json};

use super::object;
use crate::{
    Avatar, Chain, Collider, ColorSlot, Constraint, ConstraintKind, Expression, LookAt, Override, RangeMap,
    SpringJoint, Springs,
};

/// The expressions whose names VRM 1.0 gives a meaning to.
pub const VRM_PRESETS: [&str; 18] = [
    "happy",
    "angry",
    "sad",
    "relaxed",
    "surprised",
    "aa",
    "ih",
    "ou",
    "ee",
    "oh",
    "blink",
    "blinkLeft",
    "blinkRight",
    "lookUp",
    "lookDown",
    "lookLeft",
    "lookRight",
    "neutral",
];

/// `VRMC_vrm`.
pub fn avatar(avatar: &Avatar, thumbnail: Option<usize>) -> Value {
    let mut meta = avatar.licence().meta;
    meta.extend(thumbnail.map(|image| ("thumbnailImage".to_owned(), json!(image))));
    let bones: Map<_, _> = avatar.bones.iter().map(|(name, node)| (name.clone(), json!({ "node": node }))).collect();
    let expressions = |preset: bool| {
        let chosen = avatar.expressions.iter().filter(|each| VRM_PRESETS.contains(&each.name.as_str()) == preset);
        chosen.map(|each| (each.name.clone(), expression(each))).collect::<Map<_, _>>().into()
    };
    let notes = avatar.first_person.iter().map(|(node, seen)| json!({ "node": node, "type": seen.name() }));
    object([
        ("specVersion", json!("1.0")),
        ("meta", meta.into()),
        ("humanoid", json!({ "humanBones": bones })),
        ("firstPerson", object([("meshAnnotations", notes.collect())])),
        ("lookAt", json!(avatar.look_at.map(|gaze| look_at(&gaze, avatar.gaze_origin)))),
        ("expressions", object([("preset", expressions(true)), ("custom", expressions(false))])),
    ])
}

fn look_at(gaze: &LookAt, origin: Vec3) -> Value {
    let range = |map: RangeMap| json!({ "inputMaxValue": map.input_max_deg.min(180.0), "outputScale": map.output });
    json!({
        "offsetFromHeadBone": origin.to_array(),
        "type": if gaze.by_expression { "expression" } else { "bone" },
        "rangeMapHorizontalInner": range(gaze.inner),
        "rangeMapHorizontalOuter": range(gaze.outer),
        "rangeMapVerticalDown": range(gaze.down),
        "rangeMapVerticalUp": range(gaze.up),
    })
}

fn expression(expression: &Expression) -> Value {
    let morphs = expression.morphs.iter();
    let morphs = morphs.map(|bind| json!({ "node": bind.node, "index": bind.shape, "weight": bind.weight }));
    let colors = expression.colors.iter().map(|bind| {
        let slot = match bind.slot {
            ColorSlot::Base => "color",
            ColorSlot::Emission => "emissionColor",
            ColorSlot::Shade => "shadeColor",
            ColorSlot::Matcap => "matcapColor",
            ColorSlot::Rim => "rimColor",
            ColorSlot::Outline => "outlineColor",
        };
        json!({ "material": bind.material, "type": slot, "targetValue": bind.target.to_array() })
    });
    let uvs = (expression.uvs.iter()).map(
        |bind| json!({ "material": bind.material, "scale": bind.scale.to_array(), "offset": bind.offset.to_array() }),
    );
    let effect = |effect| match effect {
        Override::None => json!("none"),
        Override::Block => json!("block"),
        Override::Blend => json!("blend"),
    };
    object([
        ("morphTargetBinds", morphs.collect()),
        ("materialColorBinds", colors.collect()),
        ("textureTransformBinds", uvs.collect()),
        ("isBinary", json!(expression.binary)),
        ("overrideBlink", effect(expression.override_blink)),
        ("overrideLookAt", effect(expression.override_look_at)),
        ("overrideMouth", effect(expression.override_mouth)),
    ])
}

/// `VRMC_springBone`, or null if nothing swings. Groups and colliders that no chain meets are left out.
pub fn springs(springs: &Springs) -> Value {
    let in_use = |mut indices: Vec<usize>| {
        indices.sort_unstable();
        indices.dedup();
        indices
    };
    let named = springs.chains.iter().flat_map(|chain| &chain.groups).copied();
    let groups = in_use(named.filter(|&group| !springs.groups[group].colliders.is_empty()).collect());
    let colliders = in_use(groups.iter().flat_map(|&group| &springs.groups[group].colliders).copied().collect());
    let renumbered =
        |indices: &[usize], kept: &[usize]| indices.iter().filter_map(|at| kept.binary_search(at).ok()).collect();
    let group = |&group: &usize| {
        let group = &springs.groups[group];
        object([("name", json!(group.name)), ("colliders", renumbered(&group.colliders, &colliders))])
    };
    let chain = |chain: &Chain| {
        object([
            ("name", json!(chain.name)),
            ("joints", chain.joints.iter().map(joint).collect()),
            ("colliderGroups", renumbered(&chain.groups, &groups)),
            ("center", json!(chain.center)),
        ])
    };
    json!((!springs.chains.is_empty()).then(|| object([
        ("specVersion", json!("1.0")),
        ("colliders", colliders.iter().map(|&at| collider(&springs.colliders[at])).collect()),
        ("colliderGroups", groups.iter().map(group).collect()),
        ("springs", springs.chains.iter().map(chain).collect()),
    ])))
}

fn collider(collider: &Collider) -> Value {
    let (offset, radius) = (collider.offset.to_array(), collider.radius);
    let shape = match collider.tail {
        None => json!({ "sphere": { "offset": offset, "radius": radius } }),
        Some(tail) => json!({ "capsule": { "offset": offset, "radius": radius, "tail": tail.to_array() } }),
    };
    json!({ "node": collider.node, "shape": shape })
}

fn joint(joint: &SpringJoint) -> Value {
    // 1.0 has no negative gravity, so it pulls the other way.
    let direction = if joint.gravity_power < 0.0 { -joint.gravity_dir } else { joint.gravity_dir };
    json!({
        "node": joint.node,
        "hitRadius": joint.hit_radius,
        "stiffness": joint.stiffness,
        "gravityPower": joint.gravity_power.abs(),
        "gravityDir": direction.to_array(),
        "dragForce": joint.drag,
    })
}

/// `VRMC_node_constraint`.
pub fn constraint(constraint: &Constraint) -> Value {
    let letter = |axis: Vec3| ["X", "Y", "Z"][axis.abs().max_position()];
    let mut rule = json!({ "source": constraint.source, "weight": constraint.weight });
    let kind = match constraint.kind {
        ConstraintKind::Roll(axis) => {
            rule["rollAxis"] = json!(letter(axis));
            "roll"
        }
        ConstraintKind::Aim(axis) => {
            rule["aimAxis"] =
                json!([if axis.element_sum() < 0.0 { "Negative" } else { "Positive" }, letter(axis)].concat());
            "aim"
        }
        ConstraintKind::Rotation => "rotation",
    };
    json!({ "specVersion": "1.0", "constraint": { kind: rule } })
}
