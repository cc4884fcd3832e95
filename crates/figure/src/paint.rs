//! The colours of a model's surfaces, as the looks and the face finder read them.

use glam::{Affine2, Vec2, Vec3, Vec4};
use tronie_formats::{AlphaMode, Map, Material};
use tronie_look::materials::Tinted;
use tronie_look::{Class, TextureMap};
use tronie_raster::{Encoding, Wrap, srgb};
use tronie_report::Result;

use crate::base::{Base, ColorSource};

/// From a vertex's coordinates to a map's own, as `KHR_texture_transform` defines it.
fn transform(map: &Map) -> Affine2 {
    Affine2::from_scale_angle_translation(map.scale, -map.rotation_rad, map.offset)
}

pub(crate) fn texture_map(map: &Map, encoding: Encoding) -> TextureMap {
    TextureMap { texture: map.texture.clone(), sampler: map.sampler, encoding, transform: transform(map) }
}

/// A colour times an sRGB texture.
pub(crate) fn tinted(factor: Vec4, map: Option<&Map>) -> Tinted {
    Tinted { factor, map: map.map(|map| texture_map(map, Encoding::Srgb)) }
}

/// The factor and texture that a surface's colour comes from.
pub(crate) fn paint_of(material: &Material, source: ColorSource) -> (Vec4, Option<&Map>) {
    match source {
        ColorSource::Emission => (material.emission.extend(1.0), material.emission_map.as_ref()),
        _ => (material.base_color, material.base_map.as_ref()),
    }
}

/// The nearest texel, linear.
pub(crate) fn texel(map: &Map, uv: Vec2) -> Result<Vec4> {
    let (picture, uv) = (map.texture.picture()?, transform(map).transform_point2(uv));
    let [x, y] = [(0, picture.width), (1, picture.height)].map(|(axis, texels)| {
        let place = match map.sampler.wrap[axis] {
            Wrap::Repeat => uv[axis].rem_euclid(1.0),
            Wrap::Clamp => uv[axis],
            Wrap::Mirror => 1.0 - (uv[axis].rem_euclid(2.0) - 1.0).abs(),
        };
        ((place * texels as f32) as u32).min(texels - 1)
    });
    let encoded = Vec4::from(picture.pixel(x, y).map(f32::from)) / 255.0;
    Ok(encoded.truncate().map(srgb::to_linear).extend(encoded.w))
}

/// A point on a surface.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Spot {
    pub position: Vec3,
    /// Linear, with the alpha that it is drawn at.
    pub color: Vec4,
}

/// About `count` points, spread evenly by area over some triangles of one material.
pub(crate) fn scatter(
    base: &Base,
    triangles: &[[u32; 3]],
    (factor, map): (Vec4, Option<&Map>),
    alpha: AlphaMode,
    count: usize,
) -> Result<Vec<Spot>> {
    let vertices = &base.vertices;
    let area = |triangle: &[u32; 3]| {
        let [a, b, c] = triangle.map(|vertex| vertices.positions[vertex as usize]);
        (b - a).cross(c - a).length().max(1e-12)
    };
    let per_area = count as f32 / triangles.iter().map(area).sum::<f32>();
    let (mut spots, mut covered) = (Vec::with_capacity(count), 0.0);
    for triangle in triangles {
        covered += area(triangle) * per_area;
        while (spots.len() as f32 + 0.5) < covered {
            // Within a triangle, points fall by Roberts's R2 sequence.
            let spot = (Vec2::new(0.754_877_7, 0.569_840_3) * spots.len() as f32 + 0.33).fract();
            let spot = if spot.element_sum() > 1.0 { 1.0 - spot } else { spot };
            let blend =
                || triangle.iter().map(|vertex| *vertex as usize).zip([spot.x, spot.y, 1.0 - spot.element_sum()]);
            let uv = blend().map(|(vertex, weight)| vertices.uvs[vertex] * weight).sum();
            let tint: Vec4 = blend().map(|(vertex, weight)| vertices.colors[vertex] * weight).sum();
            let color = factor * tint * map.map_or(Ok(Vec4::ONE), |map| texel(map, uv))?;
            let drawn = match alpha {
                AlphaMode::Opaque => 1.0,
                AlphaMode::Mask(cutoff) => f32::from(color.w >= cutoff),
                AlphaMode::Blend => color.w,
            };
            let position = blend().map(|(vertex, weight)| vertices.positions[vertex] * weight).sum();
            spots.push(Spot { position, color: color.with_w(drawn) });
        }
    }
    Ok(spots)
}

/// About `count` points on all the surfaces of a class, shared by their numbers of triangles.
pub(crate) fn spots(base: &Base, class: Class, count: usize) -> Result<Vec<Spot>> {
    let surfaces = || base.surfaces_of(|other| other == class);
    let total: usize = surfaces().map(|surface| surface.triangles.len()).sum();
    let mut spots = Vec::new();
    for surface in surfaces() {
        let (material, share) = (&base.materials[surface.material], count * surface.triangles.len() / total.max(1));
        spots.extend(scatter(
            base,
            &surface.triangles,
            paint_of(material, surface.color_source),
            material.alpha,
            share,
        )?);
    }
    Ok(spots)
}

/// The colour that a share of what is drawn is darker than: the mean of the points of about that luminance.
pub(crate) fn typical(mut spots: Vec<Spot>, share: f32) -> Option<Vec3> {
    spots.retain(|spot| spot.color.w > 0.4);
    spots.sort_by(|a, b| luminance(a.color.truncate()).total_cmp(&luminance(b.color.truncate())));
    let place = |share: f32| ((spots.len() as f32 * share) as usize).min(spots.len().saturating_sub(1));
    let near = spots.get(place(share - 0.1)..=place(share + 0.1))?;
    Some(near.iter().map(|spot| spot.color.truncate()).sum::<Vec3>() / near.len() as f32)
}

pub(crate) fn luminance(color: Vec3) -> f32 {
    color.dot(Vec3::new(0.2126, 0.7152, 0.0722))
}
