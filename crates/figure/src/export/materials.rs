//! Materials that come near the painted look: MToon for a VRM, and plain lit ones for a GLB.

use std::sync::{Arc, LazyLock};

use glam::{Vec2, Vec3};
use tronie_formats::{AlphaMode, MToon, Map, Material, Outline};
use tronie_look::materials::painted::{Cloth, Skin, Weave};
use tronie_look::{Class, Look, Point};
use tronie_raster::{Picture, Sampler, Texture, Wrap, srgb};
use tronie_report::Result;

use super::ModelFormat;
use super::dye::Coat;
use super::probe;
use crate::Figure;
use crate::base::Surface;
use crate::head::ease;
use crate::looks::{emission, is_placeholder};
use crate::paint::{scatter, typical};

/// The painted look's outlines are for a whole body, and are capped in a close-up. MToon has one width for both.
const OUTLINE_SHARE: f32 = 0.2;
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
        let mut toon = mtoon(figure, surface, coat)?;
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

fn mtoon(figure: &Figure, surface: &Surface, coat: &Coat) -> Result<MToon> {
    let (class, own) = (surface.class, &figure.base.materials[surface.material]);
    let plain = unshaded(coat.factor.truncate(), coat.map.clone());
    if class.is_of_face() && class != Class::Face {
        return Ok(plain);
    }
    let numbers = figure.style.of(class, Look::Painted);
    let spots = scatter(&figure.base, &surface.triangles, (coat.factor, coat.map.as_ref()), own.alpha, SPOTS)?;
    let colors: Vec<Vec3> = match class {
        // One tone for face and body, or their seam would show.
        Class::Face | Class::Body => vec![figure.palette.skin.0[0]],
        _ => spots.iter().filter(|spot| spot.color.w > 0.4).map(|spot| spot.color.truncate()).collect(),
    };
    let sums = colors.iter().map(|color| (*color, shade_and_ink(figure, surface, *color)));
    let [lit, shade, ink] =
        sums.fold([Vec3::splat(1e-4); 3], |[a, b, c], (lit, [shade, ink])| [a + lit, b + shade, c + ink]);
    let width_m = numbers.outline_mm * 1e-3 * figure.scale() * figure.style.ink.weight.0 * OUTLINE_SHARE;
    // An outline is a second copy of the surface, which would show through a blended one.
    let outlined = own.alpha != AlphaMode::Blend && width_m > 0.0 && figure.head.is_some();
    let color = typical(spots, 0.5).unwrap_or(Vec3::ONE);
    let (matcap_color, matcap) = match class {
        Class::Hair => ((color.sqrt() * 0.8 - color * 0.6).max(Vec3::ZERO) * 0.7, Some(&RING)),
        Class::Steel | Class::Gold => (color.sqrt().lerp(Vec3::ONE, 0.5) * 0.7, Some(&STREAK)),
        _ => (Vec3::ZERO, None),
    };
    Ok(MToon {
        shade_color: plain.shade_color * (shade / lit).min(Vec3::ONE),
        // Half-Lambert light is half of one more than N·L.
        shift: 1.0 - 2.0 * numbers.bands[1],
        toony: 1.0 - numbers.softness - if surface.painted_shading { 0.03 } else { 0.0 },
        matcap_color: (matcap_color * numbers.highlight).min(Vec3::ONE),
        matcap_map: matcap.filter(|_| numbers.highlight > 0.0).map(|map| Map::clone(map)),
        outline: if outlined { Outline::World(width_m) } else { Outline::None },
        // The ink follows the colour beside it, as the painted look's does.
        outline_color: (ink / lit.lerp(shade, 0.5)).min(Vec3::ONE),
        outline_lighting_mix: 1.0,
        ..plain
    })
}

/// What the painted look makes of a colour in the middle of its shade band, and the ink that it puts round it.
pub(super) fn shade_and_ink(figure: &Figure, surface: &Surface, color: Vec3) -> [Vec3; 2] {
    const PIXEL_M: f32 = 1e-3;
    let brush = probe::brush(figure, surface.class, PIXEL_M);
    let facing = (brush.numbers.bands[0] + brush.numbers.bands[1] - 1.0).clamp(-1.0, 1.0);
    let normal = probe::lanes(Vec3::new((1.0 - facing * facing).sqrt(), 0.0, facing));
    let point = Point { normal, ..probe::point(Vec2::ZERO, PIXEL_M) };
    if matches!(surface.class, Class::Face | Class::Body) {
        let [shade, core] = figure.palette.skin_shades(&brush.numbers);
        probe::shade(&Skin { brush, albedo: probe::flat(color), shade, core, face: None }, &point)
    } else {
        // Hair and metal have the same ramp as cloth.
        probe::shade(&Cloth::new(brush, probe::flat(color), None, Weave::Plain, surface.painted_shading), &point)
    }
}

/// A matcap from its light at each normal, whose x and y run rightward and upward on the screen.
fn matcap(name: &str, light: impl Fn(Vec2) -> f32) -> Map {
    const SIDE: u32 = 128;
    let picture = Picture::from_fn(SIDE, SIDE, |x, y| {
        let normal = (Vec2::new(x as f32, y as f32) + 0.5) / SIDE as f32 * Vec2::new(2.0, -2.0) + Vec2::new(-1.0, 1.0);
        let level = (srgb::from_linear(light(normal).clamp(0.0, 1.0)) * 255.0).round() as u8;
        [level, level, level, 255]
    });
    let texture = Arc::new(Texture::from_picture(name.to_owned(), picture));
    Map { sampler: Sampler { wrap: [Wrap::Clamp; 2], nearest: false }, ..Map::new(texture) }
}

/// The ring of light on hair. It dips in the middle, as if seen from above, and strands break its edges.
static RING: LazyLock<Map> = LazyLock::new(|| {
    matcap("Tronie hair ring", |normal| {
        let off_ring = (normal.y - 0.36 - 0.22 * normal.x * normal.x).abs();
        let strand = (normal.x * 31.0).sin() * 0.5 + (normal.x * 53.0 + 1.0).sin() * 0.5;
        let ring = ease(off_ring - 0.02 - 0.035 * strand, 0.012, -0.012) * 0.8 + ease(off_ring, 0.2, 0.0) * 0.2;
        ring * ease(normal.length(), 0.92, 0.7)
    })
});

/// The streak of sky on metal, and a glint toward the light.
static STREAK: LazyLock<Map> = LazyLock::new(|| {
    matcap("Tronie metal streak", |normal| {
        let height = normal.dot(Vec2::new(-0.5, 0.87));
        let streak = ease(height, 0.3, 0.34) * (0.25 + 0.35 * ease(height, 0.58, 0.54));
        streak + ease(normal.distance(Vec2::new(-0.33, 0.33)), 0.15, 0.12)
    })
});
