//! A person's own wrinkles, laid out on the face at rest: creases, the crêpe of the lids, and the small bumps below
//! the lashes. Texels hold the slopes along x and y, and the depth.

use std::f32::consts::FRAC_PI_2;

use glam::Vec2;
use tronie_look::TextureMap;
use tronie_raster::Wrap;

use super::field::Field;
use super::{map_of, pack};
use crate::Identity;
use crate::anatomy::Outline;
use crate::math::{Dice, bell, ease, mix, noise};

const SIDE: usize = 1024;
/// The width of the texture, whose middle is the globe's.
pub const WRINKLES_MM: f32 = 52.0;
/// The slope, and the depth in millimetres, that its bytes span.
pub const WRINKLE_RANGE: [f32; 2] = [2.0, 0.4];
const TEXELS_PER_MM: f32 = SIDE as f32 / WRINKLES_MM;

/// A crease: its length, how far its shoulders reach, and the slope at its bottom.
#[derive(Clone, Copy)]
struct Crease {
    length_mm: f32,
    reach_mm: f32,
    steepness: f32,
}

struct Carver<'a> {
    outline: &'a Outline,
    depths: Field,
    dice: Dice,
    seed: u32,
}

fn texel(at: Vec2) -> Vec2 {
    at * TEXELS_PER_MM + (SIDE as f32 / 2.0 - 0.5)
}

impl Carver<'_> {
    /// Whether a point is on the upper lid's side, and about how far it is outside the opening.
    fn outside(&self, at: Vec2) -> (bool, f32) {
        let ([lower, upper], [inner, outer]) = (self.outline.sweeps(at.x), self.outline.corners());
        let (rise, past) = ((at.y - upper).max(lower - at.y), (inner - at.x).max(at.x - outer).max(0.0));
        (at.y > lower.midpoint(upper), rise.max(0.0).hypot(past))
    }

    /// The way that skin creases: along the lids, round the inner corner, and fanning out from the outer.
    fn lie(&self, at: Vec2) -> Vec2 {
        let ((upper, distance), [inner, outer]) = (self.outside(at), self.outline.corners());
        let sweep = |x: f32| self.outline.sweeps(x)[usize::from(upper)];
        let along = Vec2::new(2.0, sweep(at.x + 1.0) - sweep(at.x - 1.0));
        let round = ((at - Vec2::new(0.5, -2.0)) * Vec2::new(0.5, 1.0)).perp();
        let fan = at - Vec2::new(outer - 5.0, 0.0);
        // A crease has no forward end, so directions are mixed at twice their angles.
        let doubled = |way: Vec2| way.rotate(way).normalize_or(Vec2::X);
        let rounded = ease(distance, 1.0, 6.0).max(ease(at.x, inner + 3.0, inner - 2.0)) * ease(at.x, 6.0, -6.0);
        let fanned = ease(at.x, outer - 4.0, outer + 4.0) * ease(at.y, 9.0, 2.0);
        let along = along.normalize().lerp(fan.normalize_or(Vec2::X), fanned);
        let mixed = doubled(along).lerp(doubled(round), rounded);
        Vec2::from_angle(mixed.to_angle() / 2.0 + 0.2 * noise(at.x * 0.25, at.y * 0.35, self.seed))
    }

    /// Cuts a crease both ways from its middle, at an angle to the skin's lie.
    fn cut(&mut self, middle: Vec2, lean_rad: f32, crease: Crease) {
        let steps = (crease.length_mm / (2.0 * crease.reach_mm + 0.5)) as usize + 1;
        let (step_mm, reach) = (crease.length_mm / 2.0 / steps as f32, crease.reach_mm * TEXELS_PER_MM);
        let (first, deepest) = (self.lie(middle), crease.steepness * crease.reach_mm / 2.0);
        for mut way in [first, -first] {
            let (mut at, mut depth) = (middle, deepest);
            for step in 1..=steps {
                let next = at + way.rotate(Vec2::from_angle(lean_rad + self.dice.spread(0.15))) * step_mm;
                let left = 1.0 - (step as f32 / (steps as f32 + 0.2)).powi(2);
                let next_depth = deepest * left * self.dice.between(0.45, 1.15);
                self.depths.cut([texel(at), texel(next)], reach, [depth, next_depth]);
                (at, depth) = (next, next_depth);
                if step < steps {
                    let lie = self.lie(at);
                    way = lie * lie.dot(way).signum();
                }
            }
        }
    }

    fn anywhere(&mut self, reach: Vec2) -> Vec2 {
        Vec2::new(self.dice.between(-1.0, 1.0), self.dice.between(-1.0, 1.0)) * reach
    }

    /// How slack the skin is, from 0 on the wet rims to about 1 on the lids. It comes in patches.
    fn slack(&self, at: Vec2) -> f32 {
        let (upper, distance) = self.outside(at);
        let lid = if upper { ease(at.y - self.outline.crease(at.x), 3.0, -0.5) } else { ease(distance, 11.0, 4.0) };
        ease(distance, 0.2, 1.3) * mix(0.55, 1.0, lid) * (1.0 + 0.5 * noise(at.x * 0.2, at.y * 0.3, self.seed + 1))
    }

    /// Short lines in two families that cross, and so leave diamonds.
    fn crepe(&mut self, strength: f32) {
        for _ in 0..12000 {
            let at = self.anywhere(Vec2::new(23.5, 21.0));
            let (slack, size) = (self.slack(at), self.dice.unit().powi(3));
            let crossing = self.dice.chance(0.2);
            let lean = if crossing { FRAC_PI_2 } else { self.dice.pick(&[-1.0, 1.0]) * mix(0.42, 0.12, size) };
            let crease = Crease {
                length_mm: if crossing { 0.7 } else { mix(1.2, 4.2, size) },
                reach_mm: mix(0.13, 0.24, size),
                steepness: strength * slack * self.dice.between(0.4, 1.0),
            };
            if crease.steepness > 0.02 {
                let lean = lean + self.dice.spread(0.12);
                self.cut(at, lean, crease);
            }
        }
    }

    /// The long creases: under the lower lid, beside the fold, and crow's feet.
    fn creases(&mut self, aged: f32) {
        let [inner, outer] = self.outline.corners();
        for index in 0..(30.0 + 45.0 * aged) as usize {
            let (x, share) = (self.dice.between(inner - 1.0, outer + 1.0), self.dice.unit());
            let (middle, strength) = match index % 5 {
                0 | 1 => (Vec2::new(x, self.outline.sweeps(x)[0] - mix(2.4, 6.5 + 3.0 * aged, share)), 1.0),
                2 => (Vec2::new(x, mix(self.outline.sweeps(x)[1] + 1.5, self.outline.crease(x) + 1.6, share)), 0.9),
                3 => (Vec2::new(inner + 0.25 * x + 1.5, mix(-7.5, 4.0, share)), 0.7),
                _ => (Vec2::new(outer + 3.0 + 0.12 * x, mix(-7.0, 2.0, share)), 0.5 + aged),
            };
            let size = self.dice.unit().powi(2);
            let crease = Crease {
                length_mm: mix(5.0, 15.0, size),
                reach_mm: mix(0.22, 0.55, size) * (1.0 + 0.5 * aged),
                steepness: mix(0.4, 0.65, size) * strength * (1.0 + 0.5 * aged),
            };
            if self.outside(middle).1 > 1.5 {
                let lean = self.dice.spread(0.1);
                self.cut(middle, lean, crease);
            }
        }
    }

    /// The mouths of the oil glands, in a row along the lower lid's rim, and the puckers between them.
    fn rim(&mut self, width_mm: f32) {
        let [mut x, outer] = self.outline.corners();
        while x < outer {
            let edge = Vec2::new(x, self.outline.lids(x)[0]);
            let mouth = edge - Vec2::Y * (0.2 + 0.25 * width_mm + self.dice.spread(0.06));
            self.depths.dab(texel(mouth), self.dice.between(2.0, 3.4), self.dice.between(0.0, 0.045));
            let top = edge + Vec2::new(self.dice.between(0.15, 0.45), -width_mm * self.dice.between(0.4, 1.2));
            let foot = top + Vec2::new(0.04 * x + self.dice.spread(0.3), -self.dice.between(0.4, 1.1));
            self.depths.cut([texel(top), texel(foot)], 4.0, [0.01, self.dice.between(0.0, 0.05)]);
            x += self.dice.between(0.45, 0.95);
        }
    }

    /// The glands at the roots of the down stand up in rows like gooseflesh, most plainly under the inner corner.
    fn gooseflesh(&mut self, strength: f32) {
        for _ in 0..1500 {
            let mut at = self.anywhere(Vec2::new(19.0, 13.0));
            let ((upper, distance), lie) = (self.outside(at), self.lie(at));
            let plain = ease(distance, 0.6, 1.2)
                * ease(distance, 10.0, 4.0)
                * if upper { 0.3 } else { 0.5 + 0.5 * bell(at.x + 10.0, 6.0) + 0.7 * bell(distance - 1.5, 0.5) };
            for _ in 0..self.dice.pick(&[1, 1, 2, 4]) {
                let radius_mm = self.dice.between(0.16, 0.34);
                let height_mm = strength * plain * radius_mm * self.dice.between(0.3, 1.0);
                self.depths.dab(texel(at), radius_mm * TEXELS_PER_MM, -height_mm);
                at += lie * self.dice.between(0.45, 0.8) + lie.perp() * self.dice.spread(0.08);
            }
        }
    }
}

pub fn wrinkles(person: &Identity, outline: &Outline) -> TextureMap {
    let mut dice = person.dice("wrinkles");
    let (seed, crepe, bumps) = (dice.seed() / 2, dice.between(0.36, 0.52), dice.between(0.12, 0.24));
    let mut carver = Carver { outline, depths: Field::new(SIDE, SIDE), dice, seed };
    carver.crepe(crepe * (1.0 + 0.7 * person.aged()));
    carver.creases(person.aged());
    carver.rim(person.fold.rim_mm);
    carver.gooseflesh(bumps);
    let (depths, [slopes, deepest]) = (carver.depths, WRINKLE_RANGE);
    let picture = pack(SIDE, SIDE, |index| {
        (depths.slope(index) * (-TEXELS_PER_MM / slopes)).extend(depths.values[index] / deepest) + 0.5
    });
    map_of("wrinkles", picture, [Wrap::Clamp; 2])
}
