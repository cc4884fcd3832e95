//! The skin that is not the face.
//!
//! Colour alone would take a pink dress or blond hair for skin, so a surface must first show that it has any: by its
//! name, by being sewn to the face, or by being the only thing that could be the body.

use tronie_formats::Sides;
use tronie_look::Class;

use super::face::Face;
use super::names::Hint;
use super::part::{Part, mean};
use super::pulls::Pull;
use super::study::Study;

pub(super) fn find(study: &mut Study, face: &Face) {
    let sewn = study.seam([&study.parts[face.part]]);
    let mut unsure = Vec::new();
    for surface in study.surfaces() {
        let open = || study.parts_of(surface).iter().filter(|part| part.is_open());
        let label = &study.labels[surface];
        let why = if matches!(label.hint, Some(Hint::Skin | Hint::Is(Class::Face | Class::Body))) {
            label.why.clone()
        } else if surface == face.surface {
            "of one material with the face".to_owned()
        } else if open()
            .any(|part| part.pulls[Pull::Swing] < 0.01 && face.likeness(study, part) > 0.3 && sewn.joins(part))
        {
            "sewn to the face".to_owned()
        } else {
            unsure.push(surface);
            continue;
        };
        claim(study, face, surface, &why);
    }

    let below = |study: &Study, surface, value: &dyn Fn(&Part) -> f32| {
        mean(study.parts_of(surface).iter().filter(|part| part.is_open() && !part.is_on_head()), value)
    };
    let mostly = |study: &Study, surface| below(study, surface, &|part| face.likeness(study, part)) > 0.6;
    let hands =
        |study: &Study, surface| below(study, surface, &|part| part.pulls[Pull::Hand] * face.likeness(study, part));
    let is_body = |part: &&Part| part.class() == Some(Class::Body);
    unsure.retain(|&surface| mostly(study, surface) || hands(study, surface) > 0.01);

    if study.parts.iter().filter(is_body).map(|part| part.area).sum::<f32>() < face.area {
        // Garments are drawn from both sides, and skin need not be.
        let merit =
            |&surface: &usize| hands(study, surface) + 0.01 * f32::from(study.material(surface).sides == Sides::Front);
        if let Some(surface) = unsure.iter().copied().max_by(|a, b| merit(a).total_cmp(&merit(b))) {
            claim(study, face, surface, "the likeliest surface to be the body");
        }
    }
    if !unsure.is_empty() {
        let sewn = study.seam(study.parts.iter().filter(is_body));
        for surface in unsure {
            let joined = below(study, surface, &|part| f32::from(sewn.joins(part))) > 0.5;
            if mostly(study, surface) && (joined || hands(study, surface) > 0.1) {
                claim(study, face, surface, if joined { "sewn to the body" } else { "covers the hands" });
            }
        }
    }
}

/// Marks the skin in a surface that has some.
fn claim(study: &mut Study, face: &Face, surface: usize, why: &str) {
    let open: Vec<usize> = study.span(surface).filter(|&at| study.parts[at].is_open()).collect();
    let parts = || open.iter().map(|&at| &study.parts[at]);
    let is_bare = |part: &Part| face.likeness(study, part) > 0.4;
    // Where most is bare, the rest of the same sheet is skin with socks or underwear painted on it.
    let mostly = mean(parts(), |part| f32::from(is_bare(part))) > 0.6;
    let sheet = (mostly && !parts().all(is_bare)).then(|| study.seam(parts().filter(|part| is_bare(part))));
    let has_body = parts().any(|part| !part.is_on_head());
    let is_skin = |part: &Part| {
        let crumb = mostly && !part.is_on_head() && part.area < 0.01 * face.area;
        is_bare(part) || crumb || sheet.as_ref().is_some_and(|sheet| !part.is_on_head() && sheet.joins(part))
    };
    let skin: Vec<usize> = open.iter().copied().filter(|&at| is_skin(&study.parts[at])).collect();
    for at in skin {
        let part = &mut study.parts[at];
        let of_face = part.is_on_head() && (surface == face.surface || !has_body);
        part.decide(if of_face { Class::Face } else { Class::Body }, format!("{why}, the colour of the face"));
    }
}
