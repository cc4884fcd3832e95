//! The left ear: loops from its root, over the rim, and down into the bowl.

use glam::{Vec2, vec2, vec3};

use super::complexion;
use super::skull::Skull;
use crate::curve::{Curve, ease};
use crate::design::Design;
use crate::part::Part;

/// Each loop's share of the outline, its height over the ear's plane, and how deeply it is tinted.
const LOOPS: [(f32, f32, f32); 9] = [
    (0.55, -16.0, 0.0),
    (0.8, -6.0, 0.0),
    (0.98, -2.4, 0.1),
    (1.0, 0.0, 0.15),
    (0.92, 1.8, 0.1),
    (0.8, 1.0, 0.25),
    (0.74, -2.2, 1.0),
    (0.56, 0.4, 0.15),
    (0.36, -3.5, 1.0),
];

pub fn ear(skull: &Skull, design: &Design) -> Part {
    const AROUND: usize = 24;
    // Backward and upward, in ear heights: anticlockwise from outside, starting at the cheek.
    let outline = Curve::even(&[
        vec2(-0.14, 0.0),
        vec2(-0.1, -0.36),
        vec2(0.08, -0.5),
        vec2(0.3, -0.33),
        vec2(0.54, -0.02),
        vec2(0.58, 0.3),
        vec2(0.3, 0.5),
        vec2(0.02, 0.36),
        vec2(-0.14, 0.0),
    ]);
    let (bowl, flare) = (vec2(0.14, -0.04), Vec2::from_angle(design.face.ear_flare_deg.to_radians()));
    let mut part = Part::default();
    part.dish(LOOPS.len(), AROUND, |ring, i| {
        let (share, height, tint) = LOOPS[ring];
        let edge = outline.at(i as f32 / AROUND as f32);
        let at = bowl.lerp(edge, share) * design.face.ear_height;
        let y = design.eye.centre.y - 10.0 + at.y;
        let turned = flare.rotate(vec2(at.x, height));
        let tint = tint * (0.3 + 0.7 * ease(-0.1, 0.25, edge.x));
        (vec3(skull.half_width(y) - 1.0 + turned.y, y, 5.0 - turned.x), complexion::ear_uv(tint))
    });
    part
}
