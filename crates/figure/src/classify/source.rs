//! Where a surface's colour comes from, and whether it already holds shading.

use glam::{Vec3, Vec4};
use tronie_formats::Map;
use tronie_look::Class;
use tronie_report::Result;

use super::names::Hint;
use super::part::mean;
use super::study::Study;
use super::tint::{self, is_pale};
use crate::base::ColorSource;
use crate::paint::paint_of;

/// A texture no wider than this is a placeholder or a swatch, and costs nothing to read.
const TINY_TEXELS: u32 = 16;
/// A linear factor below this leaves nothing of a texture.
const BLACK: f32 = 0.004;

fn is_tiny(map: &Map) -> bool {
    let (width, height) = map.texture.size();
    width.max(height) <= TINY_TEXELS
}

/// The share of a surface on which a paint is not black.
fn lit_share(study: &Study, surface: usize, paint: (Vec4, Option<&Map>)) -> Result<f32> {
    let (mut lit, mut area) = (0.0, 0.0);
    for part in study.parts_of(surface) {
        lit += tint::sample(study, part, paint)?.share(|color| color.max_element() > 0.06) * part.area;
        area += part.area;
    }
    Ok(lit / area)
}

/// Whether the base gives nothing and the emission holds the real colour.
pub(super) fn is_emission(study: &Study, surface: usize) -> Result<bool> {
    let material = study.material(surface);
    let [base, emission] = [ColorSource::Base, ColorSource::Emission].map(|source| paint_of(material, source));
    if material.emission.max_element() < 0.05 {
        return Ok(false);
    }
    let hair = study.labels[surface].hint == Some(Hint::Is(Class::Hair));
    let drawn_base = base.1.is_some_and(|map| !is_tiny(map));
    if material.base_color.truncate().max_element() > BLACK {
        // Only a black texture can still blank the base. That is worth a look where the emission is a whole picture,
        // but not on hair, whose emission is its highlight.
        let pictured = emission.1.is_some_and(|map| !is_tiny(map)) && material.emission.min_element() > 0.5;
        if base.1.is_none() || drawn_base && (hair || !pictured) || lit_share(study, surface, base)? > 0.0 {
            return Ok(false);
        }
    }
    // Black hair has a texture of its own and a mask of highlights, which is mostly black.
    Ok(lit_share(study, surface, emission)? > if drawn_base { 0.5 } else { 0.0 })
}

/// The flat colours that an iris shares with a white or a glint, which no author would choose.
pub(super) fn stand_ins(study: &Study) -> Vec<Vec3> {
    let colors = |classes: &[Class]| {
        let parts = study.parts.iter().filter(|part| part.class().is_some_and(|class| classes.contains(&class)));
        let mut colors: Vec<Vec3> = parts.filter_map(|part| study.flat[part.surface]).collect();
        colors.dedup();
        colors
    };
    let whites = colors(&[Class::White, Class::Highlight]);
    colors(&[Class::Iris]).into_iter().filter(|color| whites.contains(color)).collect()
}

/// Whether the parts of one class on a surface have only an importer's stand-in for a colour.
pub(super) fn is_stand_in(study: &Study, surface: usize, class: Class, stand_ins: &[Vec3]) -> bool {
    study.flat[surface].is_some_and(|color| match class {
        Class::Iris | Class::Line | Class::White | Class::Highlight => is_pale(color) || stand_ins.contains(&color),
        Class::Brow => stand_ins.contains(&color),
        _ => false,
    })
}

/// Whether a surface's texture holds light and shade. Textures for toon and unlit materials do, and so do those of
/// lit materials with no roughness map, since a physically based workflow would have made one; but not where texels
/// that were read show each part to be of one colour.
pub(super) fn has_painted_shading(study: &Study, surface: usize) -> bool {
    let material = study.material(surface);
    let pictured = paint_of(material, study.sources[surface]).1.is_some_and(|map| !is_tiny(map));
    let stylised = material.unlit || material.mtoon.is_some() || material.metallic_roughness_map.is_none();
    let evenness = mean(study.parts_of(surface), |part| {
        part.tint.as_ref().map_or(0.0, |tint| tint.share(|color| color.distance(tint.color) < 0.01))
    });
    pictured && stylised && evenness < 0.98
}
