//! Whether skin turns over where it can be seen.

use tronie_look::{Alpha, Faces};
use tronie_motion::face::Feature;
use tronie_report::{Check, Problem, Result};

use super::plate::{Facet, MARK, Stage, classed, is_skin, normal};
use super::{Place, Placed, failures_or_worst, measure_each, skip};
use crate::{Expression, Figure, code};

/// A patch is seen from about ten pixels of a 480 px tile.
const MOST_TURNED_MM2: f32 = 2.0;
/// A turned triangle lies under the skin that folds over it. This near the surface, the fold shows as a crease.
const SURFACE_MM: f32 = 0.5;
/// Skin that faces the front by less than this cosine is the wall of a lip or a lid, which may rightly roll under.
const LEAST_FACING: f32 = 0.3;

pub(super) fn check(figure: &Figure) -> Result<Vec<Placed>> {
    if !figure.face.has(Feature::Skin) && !figure.face.has(Feature::Mouth) {
        return skip(code::SKIN_FOLDS, "no face was found");
    }
    let judge = |(name, expression): &(&str, Expression)| {
        let [eyes, mouth] = turned_mm2(figure, expression)?;
        let found = format!("{eyes:.1} mm² turned over about the eyes, and {mouth:.1} about the mouth");
        let required = format!("at most {MOST_TURNED_MM2} mm² in all");
        let controls = if eyes > mouth {
            "lid_up, lid_slant and the lower_lid controls"
        } else {
            "mouth_corner, mouth_wide, mouth_square, lip_up and lip_down"
        };
        let fix = format!("in {name} weaken {controls}, or any of the model's own shapes that move the same skin");
        let all = eyes + mouth;
        let place = Place::face([*name]).on(if eyes > mouth { "iris" } else { "mouth" });
        let problem = Problem::new(code::SKIN_FOLDS, name, found, required, fix);
        Ok((all, place.of(Check::judged(all <= MOST_TURNED_MM2, problem))))
    };
    measure_each(&figure.named_expressions()?, judge).map(failures_or_worst)
}

fn is_turned(facet: &Facet) -> bool {
    let (rest, posed) = (normal(facet.rest), normal(facet.posed));
    rest.z > LEAST_FACING && posed.z < 0.0 && rest.dot(posed) < 0.0
}

/// The area, seen from the front, of turned skin at the surface: above the nose, and below it.
fn turned_mm2(figure: &Figure, expression: &Expression) -> Result<[f32; 2]> {
    let stage = Stage::bare(figure, expression, &classed(0.0));
    let (face, slack_m) = (&figure.face, SURFACE_MM * 1e-3 * figure.scale());
    let nose_y = face.nose.map_or(if face.mouth.is_some() { f32::MAX } else { f32::MIN }, |nose| nose.y);
    let area = |above: bool| {
        let mut turned = stage.marked(is_skin, |facet| (facet.rest[0].y > nose_y) == above && is_turned(facet));
        if turned.is_empty() {
            return Ok(0.0);
        }
        for part in &mut turned {
            // The first layer, so that lashes still hide what is under them.
            (part.form.faces, part.form.alpha) = (Faces::Both, Alpha::Layer { queue: i32::MIN, slack_m });
        }
        let plate = stage.with([stage.scene.parts.clone(), turned].concat()).draw();
        plate.map(|plate| plate.broad_mm2(plate.places(&[MARK])))
    };
    Ok([area(true)?, area(false)?])
}
