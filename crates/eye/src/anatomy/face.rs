//! The bones and fat round the eye, as a smooth sheet with a bowl for the globe.

use glam::Vec2;

use crate::identity::Identity;
use crate::math::{Spline, bell};

const XS: [f32; 10] = [-40.0, -32.0, -24.0, -16.0, -8.0, 0.0, 8.0, 16.0, 24.0, 32.0];

/// Each row is a y, and how far forward of the globe's middle the face is at each of [`XS`]. The bridge of the nose
/// is at x = -32.
const SECTIONS: [(f32, [f32; 10]); 10] = [
    (-40.0, [28.0, 32.0, 28.0, 17.0, 13.0, 12.0, 10.0, 7.0, 1.5, -7.0]),
    (-26.0, [25.0, 30.0, 25.0, 16.3, 13.6, 13.0, 11.9, 9.2, 4.4, -3.5]),
    (-17.0, [21.0, 26.5, 21.0, 14.0, 12.2, 12.2, 11.2, 8.6, 3.8, -4.0]),
    (-10.0, [18.0, 23.5, 18.0, 11.6, 10.8, 11.3, 10.0, 6.8, 1.9, -6.5]),
    (-4.0, [16.0, 21.0, 16.0, 9.3, 8.4, 8.8, 7.5, 5.1, 0.3, -8.5]),
    (2.0, [15.0, 19.3, 15.0, 9.1, 8.4, 9.0, 7.8, 5.2, 0.2, -9.0]),
    (8.0, [16.0, 18.6, 16.0, 11.8, 12.0, 12.6, 11.3, 7.4, 1.2, -8.5]),
    (14.0, [18.0, 19.0, 18.0, 15.6, 15.0, 14.6, 12.8, 8.8, 2.0, -8.0]),
    (24.0, [19.0, 19.2, 19.0, 18.2, 17.2, 15.8, 13.2, 8.6, 1.2, -9.0]),
    (38.0, [17.0, 17.2, 17.0, 16.5, 15.5, 14.0, 11.0, 6.2, -1.2, -11.5]),
];

/// One person's face.
#[derive(Clone, Debug)]
pub struct Face {
    sections: Vec<Spline>,
    /// How far forward of usual the nose, the brow, the cheek and the temple are, in millimetres.
    pub shape: [f32; 4],
}

impl Face {
    pub fn new(person: &Identity) -> Self {
        let mut dice = person.dice("face");
        let mut shape = [1.3, 0.8, 0.7, 0.7].map(|sigma| if person.seed.is_some() { dice.spread(sigma) } else { 0.0 });
        let flat = (person.fold.epicanthus + creaseless(person.fold.depth)).min(1.0);
        shape[0] -= 3.0 * flat;
        shape[1] += 2.0 * (person.fold.depth - 0.55);
        let section = |&(y, heights): &(f32, [f32; 10])| {
            Spline::through(XS.iter().zip(heights).map(|(&x, height)| {
                let weights = [bell(x + 32.0, 7.0), bell(y - 19.0, 6.0), bell(y + 22.0, 7.0), bell(x - 28.0, 7.0)];
                Vec2::new(x, height + weights.iter().zip(shape).map(|(weight, amount)| weight * amount).sum::<f32>())
            }))
        };
        Self { sections: SECTIONS.iter().map(section).collect(), shape }
    }

    /// The face's height for each y, at one x.
    pub fn profile(&self, x: f32) -> Spline {
        Spline::through(SECTIONS.iter().zip(&self.sections).map(|((y, _), section)| Vec2::new(*y, section.at(x))))
    }
}

/// Lids with little or no crease go with a flatter bridge.
fn creaseless(depth: f32) -> f32 {
    crate::math::ease(depth, 0.35, 0.0)
}
