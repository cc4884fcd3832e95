//! From the parts' classes to the rows of the surface table.

use rustc_hash::{FxHashMap, FxHashSet};
use tronie_look::Class;

use super::names::Hint;
use super::part::Part;
use super::source;
use super::study::Study;
use crate::base::{ColorSource, Surface};

/// Phrases in a row at the most. Hundreds of strands may each name a bone.
const MOST_EVIDENCE: usize = 3;

/// One row for each class of each material. The row that the material's name means keeps that name, and the others
/// add their class to it.
pub(super) fn rows(study: &Study) -> Vec<Surface> {
    let stand_ins = source::stand_ins(study);
    let mut rows = Vec::new();
    for (index, surface) in study.base.surfaces.iter().enumerate() {
        let parts = study.parts_of(index);
        let of_class = |class: Class| parts.iter().filter(move |part| part.class() == Some(class));
        let mut classes: Vec<Class> =
            Class::ALL.into_iter().filter(|&class| of_class(class).next().is_some()).collect();
        let claim = |class: Class| match study.labels[index].hint {
            Some(Hint::Is(named)) if named == class => f32::INFINITY,
            _ if class == Class::Hull => 0.0,
            _ => of_class(class).map(|part| part.area).sum(),
        };
        classes.sort_by(|&a, &b| claim(b).total_cmp(&claim(a)));

        for &class in &classes {
            let stand_in = source::is_stand_in(study, index, class, &stand_ins);
            let color_source = if stand_in { ColorSource::Class } else { study.sources[index] };
            rows.push(Surface {
                name: if class == classes[0] {
                    surface.name.clone()
                } else {
                    format!("{}/{}", surface.name, class.name())
                },
                material: surface.material,
                vertices: surface.vertices.clone(),
                triangles: match classes.len() {
                    1 => surface.triangles.clone(),
                    _ => of_class(class).flat_map(|part| &part.triangles).copied().collect(),
                },
                class,
                evidence: evidence(of_class(class), color_source),
                color_source,
                painted_shading: source::has_painted_shading(study, index),
                hidden: class == Class::Hull,
            });
        }
    }
    make_names_unique(&mut rows);
    rows
}

fn evidence<'a>(parts: impl Iterator<Item = &'a Part>, source: ColorSource) -> Vec<String> {
    let mut phrases = Vec::new();
    for (_, why) in parts.filter_map(|part| part.verdict.as_ref()) {
        if phrases.len() < MOST_EVIDENCE && !phrases.contains(why) {
            phrases.push(why.clone());
        }
    }
    phrases.extend(match source {
        ColorSource::Base => None,
        ColorSource::Emission => Some("the base is black, so the emission is its colour".to_owned()),
        ColorSource::Class => Some("untextured, with a stand-in colour".to_owned()),
    });
    phrases
}

/// Numbers the second and later rows of one name, passing over numbers that other rows already bear.
pub(super) fn make_names_unique(rows: &mut [Surface]) {
    let mut taken: FxHashSet<String> = rows.iter().map(|row| row.name.clone()).collect();
    let mut counts = FxHashMap::default();
    for row in rows {
        let count = counts.entry(row.name.clone()).or_insert(0);
        *count += 1;
        if *count > 1 {
            while !taken.insert(format!("{} {count}", row.name)) {
                *count += 1;
            }
            row.name = format!("{} {count}", row.name);
        }
    }
}
