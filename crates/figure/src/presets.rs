//! VRM expressions, played as `VRMC_vrm.expressions` specifies.

use std::collections::BTreeMap;

use glam::{Vec3, Vec4};
use tronie_formats::{Avatar, ColorSlot, Expression, Map, Material, Override};

/// The groups of presets that other expressions can override, in the order of [`overrides`].
const GROUPS: [&[&str]; 3] = [
    &["blink", "blinkLeft", "blinkRight"],
    &["lookUp", "lookDown", "lookLeft", "lookRight"],
    &["aa", "ih", "ou", "ee", "oh"],
];

fn overrides(expression: &Expression) -> [Override; 3] {
    [expression.override_blink, expression.override_look_at, expression.override_mouth]
}

fn group(expression: &Expression) -> Option<usize> {
    GROUPS.iter().position(|names| names.contains(&expression.name.as_str()))
}

/// The weight at which each of the avatar's expressions shows, after clamping, snapping and overrides.
///
/// `weights` holds what is asked of each expression; missing ones are 0.
pub fn mix(avatar: &Avatar, weights: &[f32]) -> Vec<f32> {
    let asked = avatar.expressions.iter().enumerate().map(|(i, expression)| {
        let weight = weights.get(i).filter(|&&weight| weight > 0.0).map_or(0.0, |weight| weight.min(1.0));
        (expression, if expression.binary { f32::from(weight > 0.5) } else { weight })
    });
    let mut silenced = [0.0_f32; 3];
    for (expression, weight) in asked.clone().filter(|&(_, weight)| weight > 0.0) {
        // An expression cannot override its own group.
        for (target, effect) in overrides(expression).iter().enumerate().filter(|&(i, _)| Some(i) != group(expression))
        {
            silenced[target] += match effect {
                Override::None => 0.0,
                Override::Block => 1.0,
                Override::Blend => weight,
            };
        }
    }
    let shown = |(expression, weight): (&Expression, f32)| match group(expression).map(|group| silenced[group]) {
        Some(silenced) if expression.binary && silenced > 0.0 => 0.0,
        Some(silenced) => weight * (1.0 - silenced.min(1.0)),
        None => weight,
    };
    asked.map(shown).collect()
}

/// The materials that the expressions change, by rising index, with `effective` as [`mix`] gives it.
///
/// Each bind adds its weight times the difference between its target and the material at rest.
pub fn bind_materials(avatar: &Avatar, effective: &[f32], materials: &[Material]) -> Vec<(usize, Material)> {
    let mut changed = BTreeMap::new();
    for (expression, &weight) in avatar.expressions.iter().zip(effective).filter(|&(_, &weight)| weight > 0.0) {
        for bind in &expression.colors {
            let mut rest = materials[bind.material].clone();
            let material = changed.entry(bind.material).or_insert_with(|| rest.clone());
            if bind.slot == ColorSlot::Base {
                material.base_color += (bind.target - rest.base_color) * weight;
            } else if let (Some(color), Some(rest)) = (rgb(material, bind.slot), rgb(&mut rest, bind.slot)) {
                *color += (bind.target.truncate() - *rest) * weight;
            }
        }
        for bind in &expression.uvs {
            let mut rest = materials[bind.material].clone();
            let material = changed.entry(bind.material).or_insert_with(|| rest.clone());
            for (map, rest) in uv_maps(material).zip(uv_maps(&mut rest)) {
                map.offset += (bind.offset - rest.offset) * weight;
                map.scale += (bind.scale - rest.scale) * weight;
            }
        }
    }
    // Two binds that darken one colour can sum past black.
    for material in changed.values_mut() {
        material.base_color = material.base_color.max(Vec4::ZERO);
        material.base_color.w = material.base_color.w.min(1.0);
        for slot in [ColorSlot::Emission, ColorSlot::Shade, ColorSlot::Matcap, ColorSlot::Rim, ColorSlot::Outline] {
            if let Some(color) = rgb(material, slot) {
                *color = color.max(Vec3::ZERO);
            }
        }
    }
    changed.into_iter().collect()
}

/// One of the colours that have no alpha, if the material has it.
fn rgb(material: &mut Material, slot: ColorSlot) -> Option<&mut Vec3> {
    match (slot, &mut material.mtoon) {
        (ColorSlot::Emission, _) if !material.unlit => Some(&mut material.emission),
        (ColorSlot::Shade, Some(mtoon)) => Some(&mut mtoon.shade_color),
        (ColorSlot::Matcap, Some(mtoon)) => Some(&mut mtoon.matcap_color),
        (ColorSlot::Rim, Some(mtoon)) => Some(&mut mtoon.rim_color),
        (ColorSlot::Outline, Some(mtoon)) => Some(&mut mtoon.outline_color),
        _ => None,
    }
}

/// Every map that texture coordinates reach, which is all but the matcap.
pub(crate) fn uv_maps(material: &mut Material) -> impl Iterator<Item = &mut Map> {
    let Material { base_map, emission_map, normal_map, metallic_roughness_map, mtoon, .. } = material;
    let toon = mtoon.iter_mut().flat_map(|m| {
        [&mut m.shade_map, &mut m.shift_map, &mut m.rim_map, &mut m.outline_width_map, &mut m.uv_animation_map]
    });
    [base_map, emission_map, normal_map, metallic_roughness_map].into_iter().chain(toon).flatten()
}

#[cfg(test)]
mod tests {
    use std::path::Path;
    use std::sync::Arc;

    use glam::Vec2;
    use tronie_formats::{ColorBind, MToon, UvBind, read_model};
    use tronie_raster::{Picture, Texture};

    use super::*;

    fn named(name: &str) -> Expression {
        Expression { name: name.into(), ..Expression::default() }
    }

    fn avatar<const N: usize>(expressions: [Expression; N]) -> Avatar {
        Avatar { expressions: expressions.into(), ..Avatar::default() }
    }

    #[test]
    fn weights_are_clamped_and_binary_ones_snap_above_a_half() {
        let binary = Expression { binary: true, ..named("flip") };
        let avatar = avatar([named("a"), named("b"), named("c"), binary.clone(), binary, named("d")]);
        assert_eq!(mix(&avatar, &[2.0, -1.0, f32::NAN, 0.5, 0.51]), [1.0, 0.0, 0.0, 0.0, 1.0, 0.0]);
    }

    #[test]
    fn block_silences_its_group_and_blends_add_up() {
        let happy = Expression { override_blink: Override::Blend, override_mouth: Override::Block, ..named("happy") };
        let sad = Expression { override_blink: Override::Blend, override_look_at: Override::Block, ..named("sad") };
        let avatar = avatar([happy, sad, named("blinkLeft"), named("aa"), named("lookUp")]);
        assert_eq!(mix(&avatar, &[0.25, 0.0, 1.0, 1.0, 1.0]), [0.25, 0.0, 0.75, 0.0, 1.0]);
        assert_eq!(mix(&avatar, &[0.25, 0.5, 0.5, 1.0, 1.0]), [0.25, 0.5, 0.125, 0.0, 0.0]);
        assert_eq!(mix(&avatar, &[1.0, 1.0, 1.0, 0.0, 0.0])[2], 0.0);
    }

    #[test]
    fn a_binary_expression_overrides_with_its_snapped_weight() {
        let happy = Expression { binary: true, override_blink: Override::Blend, ..named("happy") };
        let avatar = avatar([happy, named("blink")]);
        assert_eq!(mix(&avatar, &[0.4, 1.0]), [0.0, 1.0]);
        assert_eq!(mix(&avatar, &[0.6, 1.0]), [1.0, 0.0]);
    }

    #[test]
    fn any_override_switches_a_binary_expression_off_but_its_own_does_not() {
        let happy = Expression { override_blink: Override::Blend, ..named("happy") };
        let avatar = avatar([happy, Expression { binary: true, override_blink: Override::Block, ..named("blink") }]);
        assert_eq!(mix(&avatar, &[0.1, 1.0]), [0.1, 0.0]);
        assert_eq!(mix(&avatar, &[0.0, 1.0]), [0.0, 1.0]);
    }

    #[test]
    fn colour_binds_add_their_differences_from_rest_and_stop_at_black() {
        let tint = |slot, target| Expression { colors: vec![ColorBind { material: 1, slot, target }], ..named("") };
        let avatar = avatar([
            tint(ColorSlot::Base, Vec4::new(1.0, 0.0, 0.0, 0.0)),
            tint(ColorSlot::Base, Vec4::new(0.0, 0.0, 1.0, 1.0)),
            tint(ColorSlot::Shade, Vec4::ZERO),
        ]);
        let materials = [Material::default(), Material { mtoon: Some(MToon::default()), ..Material::default() }];
        assert!(bind_materials(&avatar, &[0.0; 3], &materials).is_empty());
        let [(1, changed)] = &bind_materials(&avatar, &[0.5, 0.75, 0.25], &materials)[..] else { panic!() };
        assert_eq!(changed.base_color, Vec4::new(0.25, 0.0, 0.5, 0.5));
        assert_eq!(changed.mtoon.as_ref().unwrap().shade_color, Vec3::splat(0.75));
    }

    #[test]
    fn a_uv_bind_moves_every_map_but_the_matcap() {
        let texture = Arc::new(Texture::from_picture(String::new(), Picture::filled(1, 1, [0; 4])));
        let map = Some(Map { offset: Vec2::new(0.5, 0.0), ..Map::new(texture) });
        let mtoon = MToon { shade_map: map.clone(), matcap_map: map.clone(), ..MToon::default() };
        let materials = [Material { base_map: map, mtoon: Some(mtoon), ..Material::default() }];
        let uvs = vec![UvBind { material: 0, scale: Vec2::splat(3.0), offset: Vec2::ONE }];
        let (_, changed) = bind_materials(&avatar([Expression { uvs, ..named("") }]), &[0.5], &materials).remove(0);
        let mtoon = changed.mtoon.unwrap();
        for map in [changed.base_map.unwrap(), mtoon.shade_map.unwrap()] {
            assert_eq!((map.offset, map.scale), (Vec2::new(0.75, 0.5), Vec2::splat(2.0)));
        }
        assert_eq!(mtoon.matcap_map.unwrap().scale, Vec2::ONE);
    }

    #[test]
    fn the_conformance_sample_never_shows_a_partly_overridden_blink() {
        let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../shared/data/avatars/spec-overridden.vrm");
        if !path.exists() {
            return println!("skipped: {} is absent", path.display());
        }
        let model = read_model(&path, &[]).unwrap();
        let avatar = model.avatar.unwrap();
        let [happy, blink] =
            ["happy", "blink"].map(|name| avatar.expressions.iter().position(|e| e.name == name).unwrap());
        let offsets = |happy_weight, blink_weight| {
            let mut weights = vec![0.0; avatar.expressions.len()];
            (weights[happy], weights[blink]) = (happy_weight, blink_weight);
            let changed = bind_materials(&avatar, &mix(&avatar, &weights), &model.materials);
            changed.into_iter().map(|(i, material)| (i, material.base_map.unwrap().offset)).collect::<Vec<_>>()
        };
        assert_ne!(offsets(0.0, 0.6), offsets(0.0, 0.4));
        assert_eq!(offsets(0.0, 0.6), offsets(0.0, 1.0));
        assert_eq!(offsets(0.1, 1.0), offsets(0.1, 0.0));
    }
}
