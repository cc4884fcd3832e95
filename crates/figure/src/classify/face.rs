//! The face's skin, which gives the place and scale for everything on the head, and the mouth in it.

use glam::Vec3;
use tronie_look::Class;
use tronie_report::Result;

use super::names::Hint;
use super::part::{Part, area_vector, corners, share};
use super::pulls::Pull;
use super::study::Study;
use super::tint::{are_alike, is_fleshy, is_pale};
use crate::head::Bounds;

/// A face, with heights from 0 at the chin to 1 at the top of its skin and widths from 0 at the nose to 0.5 at an ear.
#[derive(Clone, Copy)]
pub(super) struct Face {
    pub part: usize,
    pub surface: usize,
    pub area: f32,
    pub bounds: Bounds,
}

impl Face {
    /// A part's box in the face's measure, with the right side folded onto the left. Depth is 1 at the nose.
    pub fn place(&self, part: &Part) -> Bounds {
        let origin = self.bounds.least.with_x(self.bounds.centre().x);
        let size = self.bounds.size().max(Vec3::splat(1e-6)).with_z(self.bounds.size().x.max(1e-6));
        let [least, most] =
            [part.bounds.least, part.bounds.most].map(|p| (p - origin.with_z(self.bounds.most.z)) / size + Vec3::Z);
        if least.x + most.x < 0.0 {
            Bounds { least: least.with_x(-most.x), most: most.with_x(-least.x) }
        } else {
            Bounds { least, most }
        }
    }

    /// Whether a part is small enough, and far enough forward, to be a feature of the face.
    pub fn holds(&self, part: &Part) -> bool {
        let place = self.place(part);
        let within = place.least.y > -0.02 && place.most.y < 0.88 && place.centre().x < 0.42 && place.most.z > 0.55;
        part.is_on_head() && within && place.size().y < 0.45 && place.most.x < 0.6
    }

    /// The skin's colour, once it has been read.
    pub fn color(&self, study: &Study) -> Option<Vec3> {
        study.parts[self.part].tint.as_ref().map(|tint| tint.color)
    }

    /// Whether a feature is a bit of the face itself, such as a nose or a lid. Teeth and blond brows come close.
    pub fn matches(&self, study: &Study, part: &Part) -> bool {
        let tint = part.tint.as_ref().zip(self.color(study));
        tint.is_some_and(|(tint, skin)| tint.coverage > 0.9 && tint.color.distance(skin) < 0.07)
    }

    /// The share of a part that has the skin's colour.
    pub fn likeness(&self, study: &Study, part: &Part) -> f32 {
        part.tint.as_ref().zip(self.color(study)).map_or(0.0, |(tint, skin)| tint.share(|color| are_alike(color, skin)))
    }
}

fn is_on_head(study: &Study, triangle: &[u32; 3]) -> bool {
    triangle.iter().map(|&vertex| study.pulls[vertex as usize][Pull::Head]).sum::<f32>() > 1.5
}

/// How much a part is like a face: broad, well before the head's joint, and running a long way up the centre line
/// from as low as that joint. Hair may be larger, but it stops above the eyes.
fn faceness(study: &Study, part: &Part, head: Vec3) -> f32 {
    let named = match study.labels[part.surface].hint {
        Some(Hint::Is(Class::Face)) => 8.0,
        Some(Hint::Skin | Hint::Is(Class::Body)) => 2.0,
        None => 1.0,
        Some(_) => return 0.0,
    };
    if !part.is_open() || part.pulls[Pull::Head] == 0.0 {
        return 0.0;
    }
    let (mut frontal, mut centre_line) = (0.0, Bounds::EMPTY);
    for triangle in part.triangles.iter().filter(|triangle| is_on_head(study, triangle)) {
        let points = corners(&study.base.vertices.positions, triangle);
        let (bounds, facing) = (Bounds::of_triangle(points), area_vector(points).z);
        if facing > 0.0 && bounds.most.z > head.z {
            frontal += facing * (bounds.most.z - head.z);
            if (bounds.centre().x - head.x).abs() < bounds.size().x {
                centre_line = centre_line.with(bounds);
            }
        }
    }
    let span = centre_line.size().y.max(0.0);
    let lowness = span / (span + 4.0 * (centre_line.least.y - head.y).max(1e-9));
    frontal * span * lowness * lowness * named * if part.is_moved() { 4.0 } else { 1.0 }
}

/// Finds the face's skin, and cuts it from the body where the two are one piece.
pub(super) fn find(study: &mut Study) -> Result<Option<Face>> {
    let Some(head) = study.head() else { return Ok(None) };
    let scores = study.parts.iter().map(|part| faceness(study, part, head)).enumerate();
    let Some((at, _)) = scores.filter(|score| score.1 > 0.0).max_by(|a, b| a.1.total_cmp(&b.1)) else {
        return Ok(None);
    };
    let (surface, positions) = (study.parts[at].surface, &study.base.vertices.positions);
    let (above, below): (Vec<_>, Vec<_>) =
        study.parts[at].triangles.iter().partition(|triangle| is_on_head(study, triangle));
    let skin = Part::measure(surface, above, positions, &study.pulls);
    let face = Face { part: at, surface, area: skin.area, bounds: skin.bounds };
    // A stub of neck stays with the face.
    if study.parts[at].area > 1.5 * skin.area {
        study.parts.splice(at..=at, [skin, Part::measure(surface, below, positions, &study.pulls)]);
    }

    let label = &study.labels[surface];
    let has_eye = |part: &Part| face.holds(part) && face.place(part).least.x > 0.0 && part.class() != Some(Class::Hull);
    let may_be_skin = study.flat[surface].is_none_or(|color| is_fleshy(color) || is_pale(color));
    let why = if label.hint.is_some_and(|hint| hint != Hint::Is(Class::Body)) || label.skin {
        label.why.clone()
    } else if study.parts[at].is_moved() {
        "shapes move it".to_owned()
    } else if may_be_skin && study.parts.iter().filter(|part| has_eye(part)).count() > 1 {
        "it has features on it".to_owned()
    } else {
        // A bare head of one flat colour is a mannequin's, even if the colour is beige.
        study.read_tints(|index, _| index == at)?;
        if study.flat[surface].is_some() || !face.color(study).is_some_and(is_fleshy) {
            return Ok(None);
        }
        "painted in the colour of skin".to_owned()
    };
    study.parts[at].decide(Class::Face, format!("{why}, the front of the head"));
    Ok(Some(face))
}

/// The open parts that may be eyes, brows or mouth. Tufts and crumbs of a larger thing, such as hair, are left out.
pub(super) fn features(study: &Study, face: &Face) -> Vec<usize> {
    let mut features = Vec::new();
    for surface in study.surfaces() {
        let broad =
            matches!(study.labels[surface].hint, Some(Hint::Is(Class::Face | Class::Body) | Hint::Skin | Hint::Eye));
        let apart = surface == face.surface || broad || share(study.parts_of(surface), |part| face.holds(part)) > 0.5;
        let lively = |part: &Part| part.is_moved() || part.pulls[Pull::Eye] > 0.5;
        let is_feature = |part: &Part| {
            part.is_open() && face.holds(part) && (lively(part) || apart && part.pulls[Pull::Swing] < 0.5)
        };
        features.extend(study.span(surface).filter(|&at| is_feature(&study.parts[at])));
    }
    features
}

/// Marks the features that are low and central.
pub(super) fn find_mouth(study: &mut Study, face: &Face, features: &[usize]) {
    for &at in features {
        let part = &study.parts[at];
        let place = face.place(part);
        let central =
            place.least.x < -0.3 * place.most.x && place.centre().y < 0.36 || place.most.x < 0.2 && place.most.y < 0.3;
        if !central || study.labels[part.surface].hint == Some(Hint::Eye) {
            continue;
        }
        let (class, why) = match (face.matches(study, part), part.is_moved()) {
            (true, _) => (Class::Face, "the colour of the face, in the middle of it"),
            (_, true) => (Class::Mouth, "low and central in the face, and shapes move it"),
            _ => (Class::Mouth, "low and central in the face"),
        };
        study.parts[at].decide(class, why);
    }
}
