//! Other bodies and faces from one model, as smooth warps of it at rest.
//!
//! A warp is a map of space, so skin, clothes, hair, joints and the model's own shapes all go through the same one.

mod anatomy;
mod body;
mod brush;
mod face;
mod features;
mod keys;
mod measure;
mod profile;
mod seams;
#[cfg(test)]
mod tests;
mod warp;

use tronie_report::{Problem, Result};

pub use keys::{BodyShape, Build, FaceShape};
pub use measure::Measurements;
pub(crate) use seams::seams;

use self::anatomy::Anatomy;
use self::body::BodyWarp;
use self::keys::Physique;
use self::warp::Holds;
use crate::base::Base;
use crate::code;
use crate::face::Face;
use crate::head::Head;

/// What checks need to know of a reshaping.
#[derive(Clone, Debug, Default)]
pub(crate) struct Shaping {
    pub asked: BodyShape,
    /// The widest gap that it opened in the skin.
    pub gap_m: f32,
}

/// Reshapes a model. With no key set, it does nothing.
pub(crate) fn apply(base: &mut Base, body: &BodyShape, face: &FaceShape) -> Result<Shaping> {
    let (has_body, has_face) = (*body != BodyShape::default(), *face != FaceShape::default());
    if !has_body && !has_face {
        return Ok(Shaping::default());
    }
    let table = if has_body { "body" } else { "face" };
    let unfit = |found: String| {
        let fix = format!("remove [{table}], or use a base with a humanoid skeleton; `tronie inspect` lists its bones");
        Problem::new(code::SHAPE_UNFIT, table, found, "a humanoid that stands upright", fix)
    };
    let find_head = |base: &Base| Head::find(base).ok_or_else(|| unfit("a model with no head".to_owned()));
    let mut head = find_head(base)?;
    let (holds, seams) = (Holds::find(base, &head), seams(base));
    let physique = Physique::of(body);

    let features = physique.features(face);
    if features != keys::Features::default() {
        let found = Face::find(base, &head)?;
        if let Some(key) = face.eye_key().filter(|_| found.eyes.is_none()) {
            let fix = "remove the key, or give the eyes the classes `white` and `iris` under [surfaces]";
            let (place, found) = (format!("face.{key}"), "a model in which no eyes are found");
            return Err(Problem::new(code::SHAPE_UNFIT, place, found, "two eyes", fix).into());
        }
        features::apply(base, &head, &found, &features);
        let brushes = face::brushes(base, &head, &found, &features);
        warp::apply(base, &holds, |point, hold| brushes.iter().fold(point, |point, brush| brush.moved(point, hold)));
        head = find_head(base)?;
    }
    // The body comes second, so that its height and heads hold whatever was done to the chin.
    if has_body {
        let warp = BodyWarp::new(&Anatomy::find(base, &head).map_err(unfit)?, body, &physique);
        warp::apply(base, &holds, |point, hold| warp.moved(point, hold));
    }
    let gaps_m = seams.iter().map(|[a, b]| base.vertices.positions[*a].distance(base.vertices.positions[*b]));
    Ok(Shaping { asked: *body, gap_m: gaps_m.fold(0.0, f32::max) })
}
