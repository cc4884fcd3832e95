//! The vessels on a person's white, seen from the front of the globe: those on top, those beneath, and stains.

use std::f32::consts::PI;

use glam::{Vec2, Vec3};
use tronie_look::TextureMap;
use tronie_raster::Wrap;

use super::field::Field;
use super::{map_of, pack};
use crate::identity::Identity;
use crate::math::{Dice, ease, noise};

const SIDE: usize = 512;
/// The width of the texture, measured along the globe.
pub const VESSELS_MM: f32 = 34.0;
const TEXELS_PER_MM: f32 = SIDE as f32 / VESSELS_MM;
const STEP_MM: f32 = 0.11;

/// The growing end of a vessel.
#[derive(Clone, Copy)]
struct Shoot {
    at: Vec2,
    heading: f32,
    radius_mm: f32,
    winding: f32,
    /// From on top of the conjunctiva at 0 to sunk in the white at 1.
    sunk: f32,
}

/// Blood that is seen sharply, and blood that is seen through tissue.
struct Bed {
    near: Field,
    deep: Field,
    seed: u32,
}

impl Bed {
    /// Grows a vessel toward the limbus. It winds, thins and branches, and where it dives it blurs and fades.
    fn grow(&mut self, dice: &mut Dice, mut shoot: Shoot) {
        let (mut turning, lane) = (0.0, dice.unit() * 100.0);
        let texel = |at: Vec2| at * TEXELS_PER_MM + SIDE as f32 / 2.0;
        for step in 0..90 {
            let Shoot { at, radius_mm, .. } = shoot;
            if radius_mm < 0.008 || !(6.1..16.6).contains(&at.length()) {
                break;
            }
            let along = step as f32 * STEP_MM;
            turning = turning * 0.6 + dice.spread(shoot.winding);
            shoot.heading += turning + 0.09 * Vec2::from_angle(shoot.heading).angle_to(-at);
            let next = at + Vec2::from_angle(shoot.heading) * STEP_MM;
            // The conjunctiva is milkier in some places than in others.
            let milk = 0.45 * noise(along * 0.7, lane, self.seed) + 0.35 * noise(at.x * 0.4, at.y * 0.4, self.seed);
            let sunk = (shoot.sunk + milk + ease(along, 0.6, 0.0) * 0.3).clamp(0.0, 1.0);
            let (strength, radius) = (ease(at.length(), 5.6, 9.5), radius_mm * TEXELS_PER_MM);
            self.near.stroke(texel(at), texel(next), radius, strength * (1.0 - sunk).powi(2));
            let spread = radius + 2.2 + 2.0 * sunk;
            self.deep.stroke(texel(at), texel(next), spread, strength * (0.4 + 0.3 * sunk) * radius / spread);
            (shoot.at, shoot.radius_mm) = (next, radius_mm * 0.986);
            if dice.chance(0.04) {
                let heading = shoot.heading + dice.pick(&[-1.0, 1.0]) * dice.between(0.4, 1.1);
                let (radius_mm, winding) = (radius_mm * dice.between(0.35, 0.7), (shoot.winding * 1.25).min(0.26));
                self.grow(dice, Shoot { heading, radius_mm, winding, ..shoot });
                shoot.radius_mm *= 0.92;
            }
        }
    }
}

pub fn vessels(person: &Identity) -> TextureMap {
    let (dice, amount) = (&mut person.dice("vessels"), person.sclera.vessels);
    let mut bed = Bed { near: Field::new(SIDE, SIDE), deep: Field::new(SIDE, SIDE), seed: dice.seed() };
    // A few arteries, the veins beneath them, and a haze of capillaries.
    for (count, radius_mm, winding, sunk) in
        [(18.0, 0.075, 0.11, 0.4), (36.0, 0.2, 0.08, 0.95), (190.0, 0.02, 0.15, 0.35)]
    {
        for _ in 0..(count * amount.sqrt()) as usize {
            // Most come from the corners.
            let angle = if dice.chance(0.5) { dice.pick(&[0.0, PI]) + dice.spread(0.5) } else { dice.angle() };
            let at = Vec2::from_angle(angle) * dice.between(if radius_mm < 0.05 { 8.0 } else { 11.5 }, 16.0);
            let radius_mm = radius_mm * (0.5 + 1.1 * dice.unit().powi(3)) * (0.7 + 0.6 * amount);
            let heading = angle + PI + dice.spread(0.5);
            bed.grow(dice, Shoot { at, heading, radius_mm, winding, sunk });
        }
    }
    let stains =
        Field::new(SIDE, SIDE).with_noise(dice, &[(12, 12, 0.22), (27, 27, 0.17), (64, 64, 0.12), (150, 150, 0.08)]);
    let picture =
        pack(SIDE, SIDE, |index| Vec3::new(bed.near.values[index], bed.deep.values[index], stains.values[index] + 0.5));
    map_of("vessels", picture, [Wrap::Clamp; 2])
}
