//! Facial hair: small clumps that are drawn in the front view, laid on the face, and carried by its skin.

use std::f32::consts::FRAC_PI_2;

use glam::{Vec2, Vec3, vec2, vec3};
use tronie_formats::Morph;

use super::clump::Clump;
use super::strand::Strand;
use crate::Beard;
use crate::curve::{Curve, fraction, jitter, mix};
use crate::design::{Design, Face};
use crate::head::Feature;
use crate::head::skull::Skull;
use crate::materials::Surface;

use crate::part::Part;

/// The beard, with the shapes of the `skin` under it. Stubble is only paint, and has no mesh.
pub fn beard(skull: &Skull, design: &Design, skin: &Feature) -> Option<Feature> {
    let face = &design.face;
    let left = match design.hair.beard {
        Beard::None | Beard::Stubble => return None,
        Beard::Moustache => moustache(skull, face, 1.15),
        Beard::Goatee => moustache(skull, face, 0.95).into_iter().chain(goatee(skull, face)).collect(),
        Beard::Full => moustache(skull, face, 1.3).into_iter().chain(jaw(skull, face)).collect(),
    };
    let mut part = Part::default();
    let stations = [0.0, 0.08, 0.2, 0.34, 0.48, 0.62, 0.75, 0.88, 1.0];
    left.iter().enumerate().for_each(|(i, clump)| clump.model_at(&mut part, i, stations.into()));
    let part = part.paired();
    Some(Feature { surface: Surface::Beard, morphs: carried(&part, skin), part })
}

/// The skin at a point of the front view, and the direction away from it.
fn on_face(skull: &Skull, at: Vec2) -> (Vec3, Vec3) {
    let point = skull.lay(at, 0.0);
    (point, (point - vec3(0.0, 0.6 * at.y + 20.0, 0.0)).normalize())
}

/// Through points of the front view, each that far off the skin, and on by `hang` from the last.
fn strand(skull: &Skull, course: &[(Vec2, f32)], hang: Option<Vec3>) -> Strand {
    let laid = course.iter().map(|&(at, lift)| (on_face(skull, at), lift));
    let (mut points, outwards): (Vec<_>, Vec<_>) =
        laid.map(|((point, away), lift)| (point + away * lift, away)).unzip();
    points.extend(hang.map(|hang| points[points.len() - 1] + hang));
    Strand::through(&points, &outwards)
}

fn moustache(skull: &Skull, face: &Face, fullness: f32) -> Vec<Clump<Strand>> {
    let wing = |(width, course): (f32, [(f32, f32); 4])| {
        let course = course.map(|(out, up)| (vec2(out * face.mouth_half_width, face.mouth_y + up), 2.6));
        Clump::along(width * fullness, 0.3, strand(skull, &course, None)).rooted(0.5, 7.0).plump()
    };
    [
        (7.0, [(0.03, 9.5), (0.55, 8.0), (1.1, 6.0), (1.2 + 0.55 * fullness, 5.0 - 6.0 * fullness * fullness)]),
        (5.0, [(0.04, 8.0), (0.35, 6.2), (0.7, 4.8), (1.05, 3.6)]),
    ]
    .map(wing)
    .into()
}

fn goatee(skull: &Skull, face: &Face) -> Vec<Clump<Strand>> {
    let tuft = |(x, top, hang): (f32, f32, f32)| {
        let course = [(vec2(x, top), 0.5), (vec2(x, mix(top, 2.0, 0.55)), 2.6), (vec2(0.75 * x, 1.5 + 0.15 * x), 3.5)];
        let strand = strand(skull, &course, Some(vec3(-0.3 * x, -hang, -1.0)));
        Clump::along(13.0, 0.5, strand).rooted(0.25, 11.0).thick(0.45)
    };
    [(0.6, face.mouth_y - 11.0, 15.0), (7.0, 19.0, 12.0), (14.0, 19.0, 6.0)].map(tuft).into()
}

/// Clumps from the line of the cheek down over the jaw, from the chin to the ear.
fn jaw(skull: &Skull, face: &Face) -> Vec<Clump<Strand>> {
    const COUNT: usize = 15;
    let (lips, corner) = (face.mouth_y, face.mouth_half_width);
    let cheek = Curve::even(&[
        vec2(1.0, lips - 8.0),
        vec2(corner, lips - 11.0),
        vec2(corner + 11.0, lips + 6.0),
        vec2(46.0, lips + 9.0),
        vec2(62.0, 56.0),
        vec2(0.975 * skull.half_width(76.0), 76.0),
        vec2(0.995 * skull.half_width(118.0), 118.0),
    ]);
    let foot_y = Curve::even(&[0.3, 2.5, 8.0, 16.0, 26.0, 37.0, 50.0]);
    // Toward the outline, an angle round the head says where a point is better than x does.
    let round = |at: Vec2| (at.x / skull.half_width(at.y)).min(1.0).asin();
    let front = (0..COUNT).map(|i| {
        let along = fraction(i, COUNT);
        let (root, foot_y) = (cheek.at(along), foot_y.at(along));
        let foot_round = FRAC_PI_2 * mix(0.15, 1.0, (2.6 * along).min(1.0));
        let lift = mix(5.5, 2.5, along) + (i % 2) as f32;
        let course = [0.0, 0.35, 0.7, 1.0].map(|t: f32| {
            let y = mix(root.y, foot_y, t);
            (vec2(mix(round(root), foot_round, t).sin() * skull.half_width(y), y), lift * t.sqrt())
        });
        let hang = vec3(-0.16 * course[3].0.x, -mix(16.0, 11.0, along) + 2.0 * jitter(i, 5), 3.0 * along);
        Clump::along(mix(17.0, 25.0, along), 0.62, strand(skull, &course, Some(hang)))
            .rooted(0.12, 16.0)
            .thick(mix(0.8, 0.4, along))
    });
    // Under the jaw, from its corner to the chin, so that the beard has depth from the side.
    let under = [(46.0, 18.0), (30.0, 6.0), (14.0, 0.3)].map(|(from_y, to_y)| {
        let course = [0.0, 0.5, 1.0].map(|t| mix(from_y, to_y, t)).map(|y| skull.around(90.0, y));
        let points = [0, 1, 2].map(|k| course[k] * vec3(0.86, 1.0, 1.0) - Vec3::Y * [1.0, 8.0, 13.0][k]);
        Clump::along(24.0, 0.55, Strand::through(&points, &[vec3(1.0, -0.6, 0.0); 2])).rooted(0.4, 14.0).thick(0.72)
    });
    front.chain(under).collect()
}

/// The skin's shapes, with each vertex of `part` moved as the skin nearest to it is.
fn carried(part: &Part, skin: &Feature) -> Vec<Morph> {
    const NEAREST: usize = 4;
    let points = &skin.part.positions;
    let lower_face: Vec<_> = (0..points.len()).filter(|&i| points[i].y < 72.0 && points[i].z > -10.0).collect();
    let anchors = part.positions.iter().map(|position| {
        let mut near = [(f32::MAX, 0); NEAREST];
        for &i in &lower_face {
            let distance = points[i].distance_squared(*position);
            if distance < near[NEAREST - 1].0 {
                near[NEAREST - 1] = (distance, i);
                near.sort_by(|a, b| a.0.total_cmp(&b.0));
            }
        }
        let weights = near.map(|(distance, i)| (i, (distance + 1.0).recip()));
        let total: f32 = weights.iter().map(|weight| weight.1).sum();
        weights.map(|(i, weight)| (i, weight / total))
    });
    let anchors: Vec<_> = anchors.collect();
    let carry = |morph: &Morph| {
        let mut offsets = vec![Vec3::ZERO; points.len()];
        morph.vertices.iter().zip(&morph.positions).for_each(|(&i, &by)| offsets[i as usize] = by);
        let moves = anchors.iter().map(|near| near.iter().map(|&(i, weight)| offsets[i] * weight).sum::<Vec3>());
        let (vertices, positions) = (0..).zip(moves).filter(|(_, by)| by.length() > 1e-3).unzip();
        Morph { vertices, positions, normals: Vec::new() }
    };
    skin.morphs.iter().map(carry).collect()
}
