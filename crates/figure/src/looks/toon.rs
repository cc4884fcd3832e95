//! A surface in the toon look.

use glam::{Vec2, Vec3};
use tronie_formats::{MToon, Material, Outline};
use tronie_look::materials::{Tinted, Toon, ToonInk, ToonRim};
use tronie_look::{Class, Look};
use tronie_raster::Encoding;

use super::{View, emission, is_black_placeholder, is_placeholder};
use crate::base::{ColorSource, Surface};
use crate::paint::{texture_map, tinted};

pub(crate) fn material(view: &View<'_>, surface: &Surface, material: &Material) -> Toon {
    let (figure, class) = (view.figure, surface.class);
    let numbers = figure.style.of(class, Look::Toon);
    let lit = figure.palette.albedo(surface, material);
    let shade = match class {
        _ if material.unlit || (class.is_of_face() && class != Class::Face) => Vec3::ONE,
        Class::Face | Class::Body => figure.palette.skin.0[1] / figure.palette.skin.0[0].max(Vec3::splat(1e-3)),
        _ => Vec3::new(0.55, 0.52, 0.68),
    };
    let shade = numbers.shade.map_or(shade, |tint| tint.0);
    let normal_map = material.normal_map.as_ref().filter(|map| !is_placeholder(map, [128, 128, 255]));
    let plain = Toon {
        key: view.key(),
        shade: Tinted { factor: lit.own.factor * shade.extend(1.0), map: lit.own.map.clone() },
        lit,
        // A face stays lit further round than the rest, as its author would have set it.
        shift: if class == Class::Face { 0.3 } else { 1.0 - 2.0 * numbers.bands[1].min(0.5) },
        shift_map: None,
        softness: numbers.softness * if surface.painted_shading { 3.0 } else { 1.0 },
        normal_map: normal_map.map(|map| (texture_map(map, Encoding::Linear), material.normal_scale)),
        emission: emission(surface, material),
        rim: None,
        uv_motion: None,
        ink: ToonInk { width_px: view.ink_px(class), authored: None, darkness: figure.style.ink.darkness.0 },
    };
    match &material.mtoon {
        Some(mtoon) if surface.color_source == ColorSource::Base => {
            let mut toon = authored(plain, mtoon, view.shot.time_s);
            // A figure is outlined by class, but a prop only where its author asks.
            if figure.head.is_none() && mtoon.outline == Outline::None {
                toon.ink.width_px = 0.0;
            }
            toon
        }
        _ => plain,
    }
}

fn authored(plain: Toon, mtoon: &MToon, time_s: f32) -> Toon {
    let data = |map| texture_map(map, Encoding::Linear);
    let matcap = mtoon.matcap_map.as_ref().filter(|map| !is_black_placeholder(map));
    let rim = (matcap.is_some() || mtoon.rim_color != Vec3::ZERO).then(|| ToonRim {
        matcap: matcap.map(|map| tinted(mtoon.matcap_color.extend(1.0), Some(map))),
        color: mtoon.rim_color,
        mask: mtoon.rim_map.as_ref().map(|map| texture_map(map, Encoding::Srgb)),
        power: mtoon.rim_power,
        lift: mtoon.rim_lift,
    });
    let moves = time_s != 0.0 && (mtoon.uv_scroll != Vec2::ZERO || mtoon.uv_spin != 0.0);
    let outline = (mtoon.outline != Outline::None).then_some((mtoon.outline_color, mtoon.outline_lighting_mix));
    Toon {
        shade: tinted(mtoon.shade_color.extend(1.0), mtoon.shade_map.as_ref()),
        shift: mtoon.shift,
        shift_map: mtoon.shift_map.as_ref().map(|map| (data(map), mtoon.shift_map_scale)),
        softness: 1.0 - mtoon.toony,
        rim,
        uv_motion: moves
            .then(|| (mtoon.uv_scroll * time_s, mtoon.uv_spin * time_s, mtoon.uv_animation_map.as_ref().map(data))),
        ink: ToonInk { authored: outline, ..plain.ink },
        ..plain
    }
}
