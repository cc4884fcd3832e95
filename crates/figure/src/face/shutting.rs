//! A model's own ways of shutting its eyes.

use glam::Vec3;

use super::section::Front;
use super::{Curve, Eye, own};
use crate::base::Base;
use crate::head::Head;

/// The names of a blink of both eyes, best first.
const BLINKS: [&[&str]; 7] = [
    &["Fcl_EYE_Close"],
    &["Fcl_EYE_Close_L", "Fcl_EYE_Close_R"],
    &["blink"],
    &["blinkLeft", "blinkRight"],
    &["eyeBlinkLeft", "eyeBlinkRight"],
    &["eyesClosed"],
    &["まばたき"],
];
const SMILES: [&[&str]; 2] = [&["Fcl_EYE_Joy"], &["笑い"]];

/// A shape that shuts both eyes.
#[derive(Clone, Debug)]
pub(crate) struct Shutting {
    /// Of every vertex.
    pub offsets: Vec<Vec3>,
    /// How far each upper margin comes down.
    pub travel: [Curve; 2],
    /// It brings lids of skin down, and does not just squash cards that lie on the face.
    pub is_skin: bool,
}

/// The blink, and the blink that smiles.
pub(super) fn find(base: &Base, head: &Head, skin: &Front<'_>, eyes: &[Eye; 2]) -> [Option<Shutting>; 2] {
    let margins = eyes.each_ref().map(|eye| {
        let xs = (0..eye.upper.heights.len()).map(|knot| eye.upper.x_of(knot));
        xs.map(|x| skin.section(x).scan(eye.upper.at(x) + head.mm(0.8), 1.0, 1)[0]).collect::<Vec<_>>()
    });
    let measure = |offsets: Vec<Vec3>| {
        let travel = [0, 1].map(|side| {
            let heights = margins[side].iter().map(|hit| hit.map_or(0.0, |hit| -hit.blend(|vertex| offsets[vertex].y)));
            Curve { heights: heights.collect(), ..eyes[side].upper.clone() }.smoothed(2)
        });
        let is_skin = travel[0].highest() > eyes[0].radii.y * 0.3;
        let squashed = || eyes.each_ref().map(|eye| eye.upper.resampled(|x| (eye.upper.at(x) - eye.lower.at(x)) * 0.7));
        Shutting { travel: if is_skin { travel } else { squashed() }, is_skin, offsets }
    };
    // With no name to go by, the blink is the shape that brings both lids farthest down.
    let unnamed = || {
        let shapes = (0..base.shapes.len()).map(|shape| measure(own::sum(base, &[(shape, 1.0)])));
        let reach = |shape: &Shutting| shape.travel[0].highest().min(shape.travel[1].highest());
        shapes
            .filter(|shape| shape.is_skin && reach(shape) > eyes[0].radii.y * 1.1)
            .max_by(|a, b| reach(a).total_cmp(&reach(b)))
    };
    [
        own::offsets(base, &BLINKS).map(measure).or_else(unnamed),
        own::offsets(base, &SMILES).map(measure).filter(|smile| smile.is_skin),
    ]
}
