//! The tiles that all skin shares. Each person reads them from a different place.

use std::f32::consts::PI;
use std::sync::LazyLock;

use glam::{Vec2, Vec3};
use tronie_look::TextureMap;
use tronie_raster::Wrap;

use super::field::Field;
use super::{map_of, pack};
use crate::math::Dice;

const SIDE: usize = 512;
/// A tile's bytes span this many standard deviations.
pub const SLOPE_RANGE: f32 = 8.0;

pub struct Tiles {
    /// The net of furrows and the mounds between them: slopes along x and y, and height.
    pub grain: TextureMap,
    /// Pores, and the orange peel round them, in the same form.
    pub pores: TextureMap,
    /// Blood, melanin and freckles.
    pub mottle: TextureMap,
    /// White noise, for a camera's sensor.
    pub noise: TextureMap,
}

pub static TILES: LazyLock<Tiles> = LazyLock::new(|| {
    let tile = |name, picture| map_of(name, picture, [Wrap::Repeat; 2]);
    Tiles {
        grain: tile("grain", relief(grain())),
        pores: tile("pores", relief(pores())),
        mottle: tile("mottle", mottle()),
        noise: tile("noise", noise()),
    }
});

fn anywhere(dice: &mut Dice) -> Vec2 {
    Vec2::new(dice.unit(), dice.unit()) * SIDE as f32
}

fn relief(heights: Field) -> tronie_raster::Picture {
    let heights = heights.standardised();
    let steepness = (0..SIDE * SIDE).step_by(7).map(|index| heights.slope(index).length_squared()).sum::<f32>();
    let scale = (steepness / (SIDE * SIDE / 7) as f32).sqrt().recip();
    pack(SIDE, SIDE, |index| (heights.slope(index) * scale).extend(heights.values[index]) / SLOPE_RANGE + 0.5)
}

/// Draws a groove that wanders, and fades in and out.
fn groove(field: &mut Field, dice: &mut Dice, mut heading: f32, length: f32, radius: f32, depth: f32) {
    let (mut at, steps, first) = (anywhere(dice), (length / 6.0) as usize + 2, heading);
    for step in 0..steps {
        let next = at + Vec2::from_angle(heading) * length / steps as f32;
        field.stroke(at, next, radius, depth * ((step as f32 + 0.5) / steps as f32 * PI).sin().sqrt());
        (at, heading) = (next, heading + dice.spread(0.1) + 0.25 * (first - heading));
    }
}

fn grain() -> Field {
    let (mut heights, dice) = (Field::new(SIDE, SIDE), &mut Dice::new(0, "grain"));
    for _ in 0..8000 {
        let heading = dice.pick(&[-0.5, 0.45, 0.45, 1.6, -0.1]) + dice.spread(0.33);
        let (from, run) = (anywhere(dice), Vec2::from_angle(heading) * dice.between(6.0, 19.0));
        let (reach, depths) = (dice.between(3.8, 6.0), [dice.between(0.3, 1.0), dice.between(0.2, 0.8)]);
        heights.cut([from, from + run], reach, depths);
    }
    heights.values.iter_mut().for_each(|depth| *depth = -*depth);
    heights.with_noise(dice, &[(48, 56, 0.3), (100, 110, 0.2)])
}

fn pores() -> Field {
    let dice = &mut Dice::new(0, "pores");
    let mut heights = Field::new(SIDE, SIDE).with_noise(dice, &[(20, 20, 0.3), (44, 44, 0.3), (90, 90, 0.17)]);
    for _ in 0..1500 {
        let (at, size) = (anywhere(dice), dice.unit().powi(2));
        heights.dab(at, 2.2 + 2.4 * size, -0.5 - 1.1 * size);
    }
    heights
}

fn mottle() -> tronie_raster::Picture {
    let dice = &mut Dice::new(0, "mottle");
    let layers = [(7, 7, 0.7), (15, 15, 0.7), (33, 33, 0.75), (70, 70, 0.8), (150, 150, 0.8)];
    let [mut blood, melanin] = [(); 2].map(|()| Field::new(SIDE, SIDE).with_noise(dice, &layers));
    for _ in 0..150 {
        let (heading, length, depth) = (dice.angle(), dice.between(15.0, 60.0), dice.between(0.5, 1.6));
        groove(&mut blood, dice, heading, length, 1.8, depth);
    }
    let mut freckles = Field::new(SIDE, SIDE);
    for _ in 0..420 {
        let (at, radius, amount) = (anywhere(dice), 2.0 + 9.0 * dice.unit().powi(3), 0.08 + 0.4 * dice.unit().powi(3));
        (0..4).for_each(|_| freckles.dab(at + Vec2::from_angle(dice.angle()) * radius * 0.5, radius, amount));
    }
    // The mouths of follicles.
    for _ in 0..2200 {
        freckles.dab(anywhere(dice), dice.between(1.2, 2.2), 0.06 + 0.3 * dice.unit().powi(3));
    }
    let [blood, melanin] = [blood, melanin].map(Field::standardised);
    pack(SIDE, SIDE, |index| {
        (Vec2::new(blood.values[index], melanin.values[index]) / SLOPE_RANGE + 0.5).extend(freckles.values[index])
    })
}

fn noise() -> tronie_raster::Picture {
    let dice = &mut Dice::new(0, "noise");
    let values: Vec<_> = (0..SIDE * SIDE).map(|_| Vec3::from([(); 3].map(|()| dice.spread(1.0)))).collect();
    pack(SIDE, SIDE, |index| values[index] / SLOPE_RANGE + 0.5)
}
