//! Materials that come near the painted look: MToon for a VRM, and plain lit ones for a GLB.

use glam::{Vec2, Vec3};
use tronie_formats::{AlphaMode, MToon, Map, Material, Outline};
use tronie_look::materials::painted::{Brush, Cloth, Skin, Weave};
use tronie_look::{Class, Grade, Look, One, Point, Within};
use tronie_report::Result;

use super::ModelFormat;
use super::dye::Coat;
use super::{matcaps, probe};
use crate::Figure;
use crate::base::Surface;
use crate::carried;
use crate::looks::{emission, is_placeholder};
use crate::paint::scatter;

/// The painted look's outlines are for a whole body, and are capped in a close-up. MToon has one width for both.
const OUTLINE_SHARE: f32 = 0.2;
/// On thin locks the far side of the hull comes through, and draws a line several times as wide.
const HAIR_OUTLINE_SHARE: f32 = 0.085;
/// Points of a surface from which the colours of its shade and ink are taken.
const SPOTS: usize = 48;

/// The material of a surface with this coat.
pub(super) fn material(figure: &Figure, surface: &Surface, coat: &Coat, format: ModelFormat) -> Result<Material> {
    let (own, class) = (&figure.base.materials[surface.material], surface.class);
    let is_matte = matches!(class, Class::Cloth | Class::Leather | Class::Accessory);
    let is_metal = matches!(class, Class::Steel | Class::Gold);
    let set = own.base_map.as_ref().or(own.emission_map.as_ref()).map_or(0, |map| map.uv_set);
    // The figure has only the coordinates that its colour is read by.
    let kept = |map: &Option<Map>| map.clone().filter(|map| map.uv_set == set).map(|map| Map { uv_set: 0, ..map });
    let mut material = Material {
        name: surface.name.clone(),
        base_color: coat.factor,
        base_map: coat.map.clone(),
        alpha: own.alpha,
        sides: own.sides,
        queue: own.queue,
        // Engines light metal by its surroundings alone, so wholly metallic things are black in a new scene.
        metallic: if is_metal { 0.5 } else { 0.0 },
        roughness: match class {
            _ if is_metal => 0.35,
            Class::Leather | Class::Accessory => 0.65,
            _ => 0.9,
        },
        extras: carried::row(figure, surface, Vec3::ONE),
        ..Material::default()
    };
    if is_matte && emission(surface, own).is_some() {
        (material.emission, material.emission_map) = (own.emission, kept(&own.emission_map));
    }
    // Skin and hair have smooth normals on purpose, which a normal map would break up again.
    if is_matte || is_metal {
        material.normal_map = kept(&own.normal_map).filter(|map| !is_placeholder(map, [128, 128, 255]));
        material.normal_scale = own.normal_scale;
    }
    // MToon ignores the colours of vertices.
    if format == ModelFormat::Vrm && coat.colors.is_empty() {
        let authored = own.mtoon.clone().unwrap_or_default();
        let (mut toon, tint) = mtoon(figure, surface, coat)?;
        material.base_color *= tint.extend(1.0);
        material.extras = carried::row(figure, surface, tint);
        toon.outline_width_map = kept(&authored.outline_width_map).filter(|_| toon.outline != Outline::None);
        (toon.uv_scroll, toon.uv_spin) = (authored.uv_scroll, authored.uv_spin);
        if toon.uv_scroll != Vec2::ZERO || toon.uv_spin != 0.0 {
            toon.uv_animation_map = kept(&authored.uv_animation_map);
        }
        material.mtoon = Some(toon);
    } else if let Some(map) = kept(&own.metallic_roughness_map).filter(|_| is_matte || is_metal) {
        (material.metallic_roughness_map, material.roughness) = (Some(map), own.roughness);
    }
    Ok(material)
}

/// MToon that is as bright as the light, from whichever side that comes.
pub(super) fn unshaded(color: Vec3, map: Option<Map>) -> MToon {
    MToon { shade_color: color, shade_map: map, shift: 1.0, toony: 1.0, ..MToon::default() }
}

/// MToon for a surface, and what its colour is multiplied by in the light.
fn mtoon(figure: &Figure, surface: &Surface, coat: &Coat) -> Result<(MToon, Vec3)> {
    let (class, own) = (surface.class, &figure.base.materials[surface.material]);
    let plain = unshaded(coat.factor.truncate(), coat.map.clone());
    let colors: Vec<Vec3> = match class {
        // One tone for face and body, or their seam would show.
        Class::Face | Class::Body => vec![figure.palette.skin.0[0]],
        _ if class.is_of_face() => return Ok((plain, Vec3::ONE)),
        _ => {
            let spots = scatter(&figure.base, &surface.triangles, (coat.factor, coat.map.as_ref()), own.alpha, SPOTS)?;
            spots.iter().filter(|spot| spot.color.w > 0.4).map(|spot| spot.color.truncate()).collect()
        }
    };
    let colors = if colors.is_empty() { vec![Vec3::ONE] } else { colors };
    let numbers = figure.style.of(class, Look::Painted);
    let mean =
        |of: &dyn Fn(Vec3) -> Vec3| colors.iter().map(|color| of(*color)).sum::<Vec3>() / colors.len() as f32 + 1e-5;
    let [core_edge, shade_edge, light_edge] = numbers.bands;
    let [shade, lit, light] = [core_edge.midpoint(shade_edge), shade_edge.midpoint(light_edge), 1.0]
        .map(|light| mean(&|color| painted(figure, surface, color, light)[0]));
    let (color, ink) = (mean(&|color| color), mean(&|color| painted(figure, surface, color, 0.5)[1]));

    let share = if class == Class::Hair { HAIR_OUTLINE_SHARE } else { OUTLINE_SHARE };
    let width_m = numbers.outline_mm * 1e-3 * figure.scale() * figure.style.ink.weight.0 * share;
    // An outline is a second copy of the surface, which would show through a blended one.
    let outlined = own.alpha != AlphaMode::Blend && width_m > 0.0 && figure.head.is_some();
    let toon = MToon {
        shade_color: plain.shade_color * (shade / color).min(Vec3::ONE),
        // Half-Lambert light is half of one more than N·L.
        shift: 1.0 - 2.0 * shade_edge,
        toony: 1.0 - numbers.softness - if surface.painted_shading { 0.03 } else { 0.0 },
        matcap_map: match class {
            Class::Hair => Some(matcaps::hair(&surface.name, lit.min(color), light, &numbers)),
            Class::Steel | Class::Gold => Some(matcaps::metal(&surface.name, lit, &numbers)),
            _ => None,
        },
        outline: if outlined { Outline::World(width_m) } else { Outline::None },
        // The ink follows the colour beside it, as the painted look's does.
        outline_color: (ink / lit.lerp(shade, 0.5)).min(Vec3::ONE),
        outline_lighting_mix: 1.0,
        ..plain
    };
    // MToon has one lit band where cloth has two, so there it takes their mean.
    let lit = if toon.matcap_map.is_some() { lit } else { lit.midpoint(light) };
    Ok((toon, (lit / color).clamp(Vec3::splat(carried::LEAST_TINT), Vec3::ONE)))
}

/// What the painted look makes of a colour in some half-Lambert light, and the ink that it puts round it.
fn painted(figure: &Figure, surface: &Surface, color: Vec3, light: f32) -> [Vec3; 2] {
    const PIXEL_M: f32 = 1e-3;
    let brush = probe::brush(figure, surface.class, PIXEL_M);
    let brush = Brush { grade: Grade { rim: Within(0.0), ..figure.style.grade }, ..brush };
    let facing = light * 2.0 - 1.0;
    let normal = One::lanes(Vec3::new((1.0 - facing * facing).sqrt(), 0.0, facing));
    let point = Point { normal, ..probe::point(Vec2::ZERO, PIXEL_M) };
    if matches!(surface.class, Class::Face | Class::Body) {
        let [shade, core] = figure.palette.skin_shades(&brush.numbers);
        probe::shade(&Skin { brush, albedo: probe::flat(color), shade, core, face: None }, &point)
    } else {
        // Hair and metal have the same ramp as cloth.
        let preshaded = surface.painted_shading && !matches!(surface.class, Class::Hair | Class::Steel | Class::Gold);
        probe::shade(&Cloth::new(brush, probe::flat(color), None, Weave::Plain, preshaded), &point)
    }
}
