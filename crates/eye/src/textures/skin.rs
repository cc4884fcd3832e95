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
    /// The net of furrows, the mounds between them and the pores: slopes along x and y, and height.
    pub grain: TextureMap,
    /// Fine lines along x that meet and part, in the same form.
    pub lines: TextureMap,
    /// Blood, melanin and freckles.
    pub mottle: TextureMap,
    /// White noise, for a camera's sensor.
    pub noise: TextureMap,
}

pub static TILES: LazyLock<Tiles> = LazyLock::new(|| {
    let tile = |name, picture| map_of(name, picture, [Wrap::Repeat; 2]);
    Tiles {
        grain: tile("grain", relief(grain())),
        lines: tile("lines", relief(lines())),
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

/// Where grooves cross, the skin is no deeper than in one.
fn saturated(mut grooves: Field) -> Field {
    grooves.values.iter_mut().for_each(|depth| *depth = -*depth / (1.0 + 0.7 * *depth));
    grooves
}

fn grain() -> Field {
    let (mut grooves, dice) = (Field::new(SIDE, SIDE), &mut Dice::new(0, "grain"));
    for _ in 0..3600 {
        let heading = dice.pick(&[-0.55, 0.5, 0.5, 1.6, 0.0]) + dice.spread(0.25);
        let (length, radius, depth) = (dice.between(12.0, 44.0), dice.between(2.2, 3.6), dice.between(0.25, 1.0));
        groove(&mut grooves, dice, heading, length, radius, depth);
    }
    let mut heights = saturated(grooves).with_noise(dice, &[(24, 24, 0.22), (52, 52, 0.2), (110, 110, 0.1)]);
    for _ in 0..520 {
        heights.dab(anywhere(dice), dice.between(3.0, 6.0), -dice.between(0.3, 0.9));
        heights.dab(anywhere(dice), dice.between(5.0, 10.0), dice.between(0.1, 0.6));
    }
    heights
}

fn lines() -> Field {
    let (mut grooves, dice) = (Field::new(SIDE, SIDE), &mut Dice::new(0, "lines"));
    for (count, length, radius, depth, lean) in
        [(34, 300.0, 8.0, 1.9, 0.07), (190, 130.0, 4.6, 0.8, 0.16), (620, 55.0, 3.0, 0.45, 0.3)]
    {
        for _ in 0..count {
            let (heading, size) = (dice.spread(lean), dice.between(0.6, 1.3));
            let depth = depth * dice.between(0.4, 1.1);
            groove(&mut grooves, dice, heading, length * size, radius * size, depth);
        }
    }
    saturated(grooves).with_noise(dice, &[(5, 22, 0.25), (14, 44, 0.12)])
}

fn mottle() -> tronie_raster::Picture {
    let dice = &mut Dice::new(0, "mottle");
    let layers = [(7, 7, 0.7), (15, 15, 0.8), (33, 33, 0.8), (70, 70, 0.7), (150, 150, 0.5)];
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
