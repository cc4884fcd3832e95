//! The vessels on a person's white, seen from the front of the globe: those on top, those beneath, and stains.

use std::f32::consts::PI;

use glam::{Vec2, Vec3};
use tronie_look::TextureMap;
use tronie_raster::Wrap;

use super::field::Field;
use super::{map_of, pack};
use crate::identity::Identity;
use crate::math::{Dice, ease};

const SIDE: usize = 512;
/// The width of the texture, measured along the globe.
pub const VESSELS_MM: f32 = 36.0;
const TEXELS_PER_MM: f32 = SIDE as f32 / VESSELS_MM;
const STEP_MM: f32 = 0.14;

/// Grows a vessel toward the limbus, winding, thinning and branching.
fn grow(field: &mut Field, dice: &mut Dice, mut at: Vec2, mut heading: f32, mut radius_mm: f32, winding: f32) {
    let (mut turning, mut strength) = (0.0, dice.between(0.6, 1.0));
    while radius_mm > 0.011 && (6.2..17.5).contains(&at.length()) {
        turning = turning * 0.72 + dice.spread(winding);
        heading += turning + 0.07 * Vec2::from_angle(heading).angle_to(-at);
        strength = (strength + dice.spread(0.06)).clamp(0.3, 1.0);
        let (next, texel) =
            (at + Vec2::from_angle(heading) * STEP_MM, |at: Vec2| at * TEXELS_PER_MM + SIDE as f32 / 2.0);
        field.stroke(texel(at), texel(next), radius_mm * TEXELS_PER_MM, strength * ease(at.length(), 6.0, 9.0));
        (at, radius_mm) = (next, radius_mm * 0.991);
        if dice.chance(0.033) {
            let (side, share) = (dice.pick(&[-1.0, 1.0]) * dice.between(0.5, 1.2), dice.between(0.45, 0.75));
            grow(field, dice, at, heading + side, radius_mm * share, winding);
            radius_mm *= 0.92;
        }
    }
}

pub fn vessels(person: &Identity) -> TextureMap {
    let (dice, amount) = (&mut person.dice("vessels"), person.sclera.vessels);
    let [near, deep] = [(40.0, 0.072, 0.12), (40.0, 0.2, 0.1)].map(|(count, radius_mm, winding): (f32, f32, f32)| {
        let mut field = Field::new(SIDE, SIDE);
        for _ in 0..(count * amount.sqrt()) as usize {
            // Most come from the corners.
            let angle = if dice.chance(0.6) { dice.pick(&[0.0, PI]) + dice.spread(0.45) } else { dice.angle() };
            let (start, radius_mm) =
                (Vec2::from_angle(angle) * dice.between(9.0, 16.0), radius_mm * (0.35 + 1.2 * dice.unit().powi(3)));
            let heading = angle + PI + dice.spread(0.4);
            grow(&mut field, dice, start, heading, radius_mm * (0.7 + 0.6 * amount), winding);
        }
        field
    });
    let stains =
        Field::new(SIDE, SIDE).with_noise(dice, &[(12, 12, 0.22), (27, 27, 0.17), (64, 64, 0.13), (150, 150, 0.08)]);
    let picture =
        pack(SIDE, SIDE, |index| Vec3::new(near.values[index], deep.values[index] * 0.6, stains.values[index] + 0.5));
    map_of("vessels", picture, [Wrap::Clamp; 2])
}
