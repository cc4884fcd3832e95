//! What is left when skin and features are known: hair, clothes, metal and ornaments.

use glam::{Vec3, Vec4};
use rustc_hash::FxHashMap;
use tronie_formats::Material;
use tronie_look::Class;
use tronie_raster::srgb;
use tronie_report::Result;

use super::face::Face;
use super::names;
use super::part::{Part, mean, share};
use super::pulls::Pull;
use super::study::Study;
use super::tint::{self, are_alike, is_yellow};
use crate::head::Bounds;

/// Marks parts that a shape with a telling name moves, such as `HideEarrings`, if it leaves the face alone.
pub(super) fn find_named_by_shapes(study: &mut Study, face: &Face) {
    let pieces = &study.base.vertices.pieces;
    let piece_of = |part: &Part| pieces[part.triangles[0][0] as usize];
    let skin = piece_of(&study.parts[face.part]);
    let mut named = FxHashMap::default();
    for shape in &study.base.shapes {
        // A shape counts only where no other moves the vertex farther, since sculpting leaves stray offsets.
        let moves = || shape.morph.vertices.iter().map(|&vertex| vertex as usize).zip(&shape.morph.positions);
        let moved = || {
            moves()
                .filter(|&(vertex, offset)| offset.length() >= study.pulls[vertex][Pull::Shape])
                .map(|(vertex, _)| pieces[vertex])
        };
        let class = names::class_among(&shape.name, &[Class::Hair, Class::Accessory, Class::Shadow]);
        if let Some(class) = class.filter(|_| moved().all(|piece| piece != skin)) {
            named.extend(moved().map(|piece| (piece, (class, &shape.name))));
        }
    }
    for part in study.parts.iter_mut().filter(|part| part.is_open() && part.is_on_head() && part.is_moved()) {
        if let Some((class, name)) = named.get(&piece_of(part)) {
            part.decide(*class, format!("the shape {name:?} moves it"));
        }
    }
}

/// Whether a material says that some of it is metal. A factor of 1 is what glTF assumes when an exporter says nothing,
/// so polish or a map must confirm it.
pub(super) fn may_be_metal(material: &Material) -> bool {
    let polished = material.roughness < if material.metallic < 1.0 { 0.7 } else { 0.5 };
    let lit = !material.unlit && material.mtoon.is_none();
    lit && material.metallic >= 0.6 && (polished || material.metallic_roughness_map.is_some())
}

/// Marks the parts that their materials make metal.
pub(super) fn find_metal(study: &mut Study) -> Result<()> {
    for at in 0..study.parts.len() {
        let part = &study.parts[at];
        let material = study.material(part.surface);
        if !part.is_open() || !may_be_metal(material) {
            continue;
        }
        if let Some(map) = &material.metallic_roughness_map {
            let stored = tint::sample(study, part, (Vec4::ONE, Some(map)))?;
            // A grey map is a roughness map that an exporter has copied into every channel.
            if stored.color.z < 0.6 || (stored.color.z - stored.color.y).abs() < 0.05 {
                continue;
            }
        }
        let yellow = part.tint.as_ref().is_some_and(|tint| is_yellow(tint.color));
        let (class, why) = if yellow { (Class::Gold, "metallic and yellow") } else { (Class::Steel, "metallic") };
        study.parts[at].decide(class, why);
    }
    Ok(())
}

/// The kind of metal that a name such as `metal` or `armor` leaves open.
pub(super) fn named_metal(study: &Study, surface: usize) -> Class {
    let factor = study.material(surface).base_color.truncate().map(srgb::from_linear);
    if is_yellow(factor) { Class::Gold } else { Class::Steel }
}

/// Marks what is on the head as hair, or else as an accessory.
pub(super) fn find_hair(study: &mut Study, face: &Face) {
    for surface in study.surfaces() {
        let on_head = || study.parts_of(surface).iter().filter(|part| part.is_open() && part.is_on_head());
        let area: f32 = on_head().map(|part| part.area).sum();
        let bounds = Bounds::around(on_head());
        let crown = face.bounds.least.y + 0.8 * face.bounds.size().y;
        let why = match (
            mean(on_head(), |part| part.pulls[Pull::Swing]) > 0.03,
            area > 0.3 * face.area && bounds.most.y > crown,
        ) {
            (true, _) => "swings on chains of joints from the head",
            (_, true) => "covers the top of the head",
            _ => continue,
        };
        // Long locks may hang from the chest's bones.
        let all = share(study.parts_of(surface), |part| part.is_open() && part.is_on_head()) > 0.6;
        for at in study.span(surface) {
            let part = &study.parts[at];
            if part.is_open() && (all || part.is_on_head()) {
                let by_bone = study.named_by_bone(part, &[Class::Accessory]);
                study.parts[at].verdict = by_bone.or(Some((Class::Hair, why.to_owned())));
            }
        }
    }

    let hair = study.parts.iter().filter(|part| part.class() == Some(Class::Hair) && part.tint.is_some());
    let color: Option<Vec3> =
        hair.max_by(|a, b| a.area.total_cmp(&b.area)).and_then(|part| Some(part.tint.as_ref()?.color));
    for surface in study.surfaces() {
        // The trimmings of a hood belong to the coat.
        if share(study.parts_of(surface), |part| part.is_open() && !part.is_on_head()) > 0.5 && surface != face.surface
        {
            continue;
        }
        for part in study.open_parts(surface).filter(|part| part.is_on_head()) {
            match part.tint.as_ref().zip(color).is_some_and(|(tint, hair)| are_alike(tint.color, hair)) {
                true => part.decide(Class::Hair, "on the head, in the colour of the hair"),
                false => part.decide(Class::Accessory, "a small thing on the head"),
            }
        }
    }
}

/// Gives every part that is still open a class, a surface at a time.
pub(super) fn dress(study: &mut Study) {
    find_footwear(study);
    for surface in study.surfaces() {
        let open = || study.parts_of(surface).iter().filter(|part| part.is_open());
        let pull = |pull| mean(open(), |part| part.pulls[pull]);
        let bounds = Bounds::around(open());
        let rigid = || open().flat_map(Part::vertices).all(|vertex| study.base.vertices.weights[vertex].contains(&1.0));
        let (class, why) = if pull(Pull::Humanoid) < 0.5 {
            (Class::Accessory, "no humanoid bone holds it")
        } else if pull(Pull::Swing) > 0.3 && pull(Pull::Head) > 0.6 && !rigid() {
            (Class::Hair, "swings on chains of joints from the head")
        } else if bounds.size().max_element() < 0.15 * study.size && rigid() {
            (Class::Accessory, "small and rigid")
        } else {
            (Class::Cloth, "on the body, with no sign of skin or metal")
        };
        study.open_parts(surface).for_each(|part| part.decide(class, why));
    }
}

/// Marks what is worn on the feet, then the cuffs and straps on it, which end little higher than it does.
fn find_footwear(study: &mut Study) {
    let pull =
        |study: &Study, surface, pull| mean(study.parts_of(surface).iter().filter(|p| p.is_open()), |p| p.pulls[pull]);
    for surface in study.surfaces() {
        if pull(study, surface, Pull::Shin) > 0.8 && pull(study, surface, Pull::Foot) > 0.2 {
            study.open_parts(surface).for_each(|part| part.decide(Class::Leather, "worn on the feet"));
        }
    }
    let is_shoe = |part: &&Part| part.class() == Some(Class::Leather) && part.pulls[Pull::Foot] > 0.2;
    let top = Bounds::around(study.parts.iter().filter(is_shoe)).most.y;
    for surface in study.surfaces() {
        let bounds = Bounds::around(study.parts_of(surface));
        if pull(study, surface, Pull::Shin) > 0.6 && bounds.least.y < top && bounds.most.y < top + 0.02 * study.size {
            study.open_parts(surface).for_each(|part| part.decide(Class::Leather, "a trimming of the footwear"));
        }
    }
}
