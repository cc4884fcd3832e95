//! The class of each surface, with the evidence for it.
//!
//! Every connected part of a material gets a class, and a material whose parts differ becomes several surfaces. The
//! rules run from the surest and cheapest evidence to the least, each taking only the parts that are still open:
//! outline shells, names, the face and its features, skin, then all that is worn. Textures are decoded only for parts
//! that names, bones and geometry leave open, so a well-named model costs no decoding.

mod eyes;
mod face;
mod hull;
mod names;
mod outfit;
mod part;
mod pulls;
mod skin;
mod source;
mod stated;
mod study;
mod table;
mod tint;

use tronie_look::Class;
use tronie_report::{Refusal, Result};

use crate::base::{Base, ColorSource};
use face::Face;
use names::Hint;
use part::Part;
use study::Study;

/// Turns one surface a material into the surface table. `holders` has the mesh and node names of each surface.
pub(crate) fn classify(base: &mut Base, holders: &[Vec<String>]) -> Result<()> {
    if stated::apply(base) {
        table::make_names_unique(&mut base.surfaces);
        return Ok(());
    }
    let mut study = Study::new(base, holders);
    let emissive = Refusal::gather(study.surfaces().map(|surface| source::is_emission(&study, surface)))?;
    study.sources = emissive.into_iter().map(|is| if is { ColorSource::Emission } else { ColorSource::Base }).collect();
    study.find_flat_colors();

    hull::find(&mut study)?;
    let face = face::find(&mut study)?;
    trust_names(&mut study, face.as_ref());
    if study.parts.iter().any(Part::is_open) {
        weigh_the_rest(&mut study, face.as_ref())?;
    }

    let rows = table::rows(&study);
    let split = rows.len() > base.surfaces.len();
    base.surfaces = rows;
    if split {
        base.regroup();
    }
    stated::apply(base);
    Ok(())
}

/// Classes the parts whose names leave no doubt. `Face`, `Body` and `Eyes` do leave some, since such a material often
/// covers hair, clothes or several cards; but with no face to measure by, the name is all there is.
fn trust_names(study: &mut Study, face: Option<&Face>) {
    let eyes_apart = study.labels.iter().any(|label| matches!(label.hint, Some(Hint::Eye | Hint::Is(Class::Iris))));
    // In games a `skin` is also a character's whole texture, but not beside materials for hair or clothes.
    let worn_apart = study.labels.iter().any(|label| matches!(label.hint, Some(Hint::Is(Class::Hair | Class::Cloth))));
    for surface in study.surfaces() {
        let label = study.labels[surface].clone();
        let metal = outfit::named_metal(study, surface);
        for part in study.open_parts(surface) {
            let of_face = part.is_on_head() && face.is_some_and(|face| face.surface == surface);
            let all_skin = face.is_none_or(|face| label.skin && worn_apart && (eyes_apart || !face.holds(part)));
            let class = match label.hint {
                Some(Hint::Is(Class::Face | Class::Body) | Hint::Skin) if !all_skin => continue,
                Some(Hint::Is(Class::Body) | Hint::Skin) => {
                    if of_face {
                        Class::Face
                    } else {
                        Class::Body
                    }
                }
                Some(Hint::Is(Class::Steel)) => metal,
                Some(Hint::Is(class)) => class,
                Some(Hint::Eye) if face.is_none() => Class::Iris,
                Some(Hint::Eye) | None => continue,
            };
            part.decide(class, &label.why);
        }
    }
}

fn weigh_the_rest(study: &mut Study, face: Option<&Face>) -> Result<()> {
    match face {
        Some(face) => {
            study.read_tints(|at, part| part.is_open() || at == face.part)?;
            outfit::find_named_by_shapes(study, face);
            let features = face::features(study, face);
            face::find_mouth(study, face, &features);
            eyes::sort(study, face, &features);
            skin::find(study, face);
            outfit::find_metal(study)?;
            outfit::find_hair(study, face);
        }
        None => {
            let metallic: Vec<bool> =
                study.surfaces().map(|surface| outfit::may_be_metal(study.material(surface))).collect();
            study.read_tints(|_, part| part.is_open() && metallic[part.surface])?;
            outfit::find_metal(study)?;
        }
    }
    outfit::dress(study);
    Ok(())
}
