//! A model's own shapes, by the names that recipes use.

use glam::Vec3;
use tronie_report::plain_name;

use crate::base::Base;

/// The shapes that a name means, each with its weight: every shape of that name, or else those whose name ends so.
pub(crate) fn shapes_named(base: &Base, name: &str) -> Vec<(usize, f32)> {
    let wanted = name.to_lowercase();
    let ends_so = |shape: &str| {
        let head = shape.strip_suffix(&wanted);
        head.is_some_and(|head| !head.ends_with(char::is_alphanumeric) || !wanted.starts_with(char::is_alphanumeric))
    };
    let tails = base.shapes.iter().enumerate().filter(|(_, shape)| ends_so(&shape.name.to_lowercase()));
    // `Joy` ends several of VRoid's names. The shortest is meant, in every mesh that has it.
    let Some(best) = tails.map(|(_, shape)| &shape.name).min_by_key(|name| name.len()) else { return Vec::new() };
    base.shapes.iter().enumerate().filter(|(_, shape)| shape.name == *best).map(|(index, _)| (index, 1.0)).collect()
}

/// The VRM expression of that name, by its 1.0 or its 0.x name.
pub(crate) fn preset_named(base: &Base, name: &str) -> Option<usize> {
    let expressions = &base.avatar.as_ref()?.expressions;
    let find = |name: &str| expressions.iter().position(|expression| plain_name(&expression.name) == plain_name(name));
    let index = find(name).or_else(|| find(tronie_motion::vrm_preset(name)?))?;
    let expression = &expressions[index];
    (expression.morphs.len() + expression.colors.len() + expression.uvs.len() > 0).then_some(index)
}

/// The shapes that a VRM expression moves.
pub(crate) fn shapes_of_preset(base: &Base, preset: usize) -> Vec<(usize, f32)> {
    let binds = base.avatar.iter().flat_map(|avatar| &avatar.expressions[preset].morphs);
    let bound =
        |node: usize, index: usize| base.shapes.iter().position(|shape| (shape.node, shape.index) == (node, index));
    binds.filter_map(|bind| Some((bound(bind.node, bind.shape)?, bind.weight))).collect()
}

/// Every vertex's offset under the first group of names that the model has, as presets or as shapes.
pub(super) fn offsets(base: &Base, groups: &[&[&str]]) -> Option<Vec<Vec3>> {
    let shapes = |name: &&str| {
        let named = shapes_named(base, name);
        let found = if named.is_empty() { shapes_of_preset(base, preset_named(base, name)?) } else { named };
        found.iter().any(|(shape, _)| !base.shapes[*shape].morph.vertices.is_empty()).then_some(found)
    };
    let found: Vec<_> = groups.iter().find_map(|names| names.iter().map(shapes).collect())?;
    Some(sum(base, &found.concat()))
}

/// Every vertex's offset under some shapes.
pub(super) fn sum(base: &Base, shapes: &[(usize, f32)]) -> Vec<Vec3> {
    let mut offsets = vec![Vec3::ZERO; base.vertices.positions.len()];
    for (shape, weight) in shapes {
        let morph = &base.shapes[*shape].morph;
        morph
            .vertices
            .iter()
            .zip(&morph.positions)
            .for_each(|(vertex, offset)| offsets[*vertex as usize] += offset * weight);
    }
    offsets
}
