//! A person's iris, unrolled: the angle runs along x, and y runs from the pupil to the rim. Each point therefore keeps
//! its part of the way out as the pupil changes. Texels hold the square root of the albedo.

use std::f32::consts::PI;
use std::sync::Arc;

use glam::{Vec2, Vec3, Vec3A};
use tronie_look::TextureMap;
use tronie_raster::Wrap;

use super::field::Field;
use super::{map_of, pack};
use crate::identity::{Identity, Iris};
use crate::math::{Dice, bell, ease, mix};
use crate::memo::Memo;
use crate::palette::Palette;

const AROUND: usize = 1024;
const OUT: usize = 128;

fn blank() -> Field {
    Field::new(AROUND, OUT)
}

/// Bundles of collagen that run outward in waves, over broader ridges.
fn fibres(dice: &mut Dice) -> Field {
    let mut fibres = blank().with_noise(dice, &[(26, 3, 0.3), (60, 4, 0.4), (140, 6, 0.36), (330, 14, 0.2)]);
    for _ in 0..760 {
        let (mut at, length) =
            (Vec2::new(dice.unit() * AROUND as f32, dice.between(0.0, 85.0)), dice.between(24.0, 80.0));
        let (lean, wave, phase, pitch) =
            (dice.spread(0.2), dice.between(0.3, 1.1), dice.angle(), dice.between(0.8, 1.7));
        let (radius, amount, steps) =
            (dice.between(1.1, 2.4), dice.between(0.25, 1.0) * dice.pick(&[1.0, 1.0, -0.8]), (length / 3.0) as usize);
        for step in 0..steps {
            let next = at + Vec2::new(lean + wave * (phase + step as f32 * pitch).sin(), 1.0) * 3.0;
            if next.y < OUT as f32 - 3.0 {
                fibres.stroke(at, next, radius, amount * (step as f32 / steps as f32 * PI).sin());
            }
            at = next;
        }
    }
    fibres.standardised()
}

/// Lens-shaped openings, most of them just outside the collarette, and how far they push the fibres aside.
fn crypts(dice: &mut Dice, amount: f32, collarette: f32) -> [Field; 2] {
    let [mut holes, mut push] = [blank(), blank()];
    for _ in 0..(6.0 + 44.0 * amount) as usize {
        let out = if dice.chance(0.6) { collarette + dice.between(0.05, 0.2) } else { dice.between(0.15, 0.82) };
        let (at, size) = (Vec2::new(dice.unit() * AROUND as f32, out * OUT as f32), 0.3 + 1.1 * dice.unit().powi(2));
        let (depth, lean, wide) = (dice.between(0.3, 1.0), dice.spread(1.4), dice.between(0.8, 1.7));
        for step in -3..=3 {
            let at = at + Vec2::new(dice.spread(2.2) + lean * step as f32, step as f32 * 3.4) * size;
            let radius = size * wide * (12.0 - 2.6 * (step as f32).abs());
            holes.dab(at, radius.max(1.3), 0.55 * depth);
            push.dab(at + Vec2::X * radius, radius * 1.6, -1.3 * size);
            push.dab(at - Vec2::X * radius, radius * 1.6, 1.3 * size);
        }
    }
    [holes, push]
}

fn freckles(dice: &mut Dice, amount: f32) -> Field {
    let mut spots = blank();
    for _ in 0..(amount * 10.0).round() as usize {
        let (at, radius) =
            (Vec2::new(dice.unit() * AROUND as f32, dice.between(30.0, 104.0)), 5.0 + 14.0 * dice.unit().powi(2));
        (0..5).for_each(|_| spots.dab(at + Vec2::from_angle(dice.angle()) * radius * 0.5, radius, 0.42));
    }
    spots
}

/// What lies at a texel, whatever its colours.
struct Stroma {
    /// From the outer colour at 0 to the inner.
    pigment: f32,
    gain: f32,
    /// How much of its colour it loses, and how far it is under a tuft, a freckle, the limbal ring and the ruff.
    bare: f32,
    tuft: f32,
    spot: f32,
    rim: f32,
    ruff: f32,
}

fn unrolled(name: &str, values: impl Fn(usize) -> Vec3) -> TextureMap {
    map_of(name, pack(AROUND, OUT, values), [Wrap::Repeat, Wrap::Clamp])
}

/// Each texel's tissue, and the slopes round and outward.
fn weave(person: &Identity) -> (Vec<Stroma>, TextureMap) {
    let (iris, dice, melanin) = (&person.iris, &mut person.dice("iris"), person.iris.melanin);
    let collarette = iris.collarette.clamp(0.12, 0.7);
    let (fibres, [holes, push], spots) =
        (fibres(dice), crypts(dice, iris.crypts, collarette), freckles(dice, iris.freckles));
    let sway = blank().with_noise(dice, &[(20, 5, 5.5), (56, 12, 3.2)]);
    let frill = blank().with_noise(dice, &[(7, 1, 0.05), (24, 2, 0.07), (64, 5, 0.055), (170, 9, 0.02)]);
    let clouds = blank().with_noise(dice, &[(4, 2, 0.9), (13, 3, 0.7), (36, 6, 0.7), (90, 14, 0.5), (220, 40, 0.3)]);
    let arcs = blank().with_noise(dice, &[(9, 12, 1.0), (30, 5, 0.4)]);
    let tufts = blank().with_noise(dice, &[(48, 9, 0.6), (110, 22, 0.55), (240, 44, 0.4)]);
    let (proud, ringed) = (dice.between(0.45, 1.15), dice.between(0.55, 0.75));
    let (mut heights, mut texels) = (blank(), Vec::with_capacity(AROUND * OUT));
    for index in 0..AROUND * OUT {
        let at = fibres.place(index);
        let (out, cloud, frill) = ((at.y + 0.5) / OUT as f32, clouds.values[index], frill.values[index]);
        let past = out - collarette - frill;
        let fibre = fibres.sample(at + Vec2::X * (sway.values[index] * ease(out, 0.0, 0.4) + push.values[index]));
        // Pigment lies in front of the fibres, thickest round the collarette, and runs out along them in tongues.
        let pigment = ease(past - 0.3 * cloud - 0.04 * fibre, 0.6, -0.3);
        let ridge = bell(past, 0.055) * (0.75 + 0.5 * cloud) * proud;
        let light = fibre * mix(0.13, 0.11, melanin) * (1.0 + 0.45 * arcs.values[index])
            + cloud * mix(0.3, 0.42, melanin)
            + 0.35 * ridge
            - 0.6 * ease(past, 0.02, -0.25);
        let ring = |middle: f32| {
            bell(out - middle - 0.2 * frill - 0.003 * sway.values[index] - 0.03 * arcs.values[index], 0.014)
        };
        let furrow = iris.furrows
            * (ring(ringed - 0.07) + ring(ringed + 0.04) + ring(0.83))
            * ease(arcs.values[index], -0.2, 0.5);
        let hole = ease(holes.values[index] - 0.14 * fibre, 0.0, 1.1);
        // In millimetres. Pigment smooths the fibres over, and heaps up in velvety lumps.
        heights.values[index] = fibre * mix(0.006, 0.005, melanin) * mix(1.0, 1.6, ease(past, 0.0, -0.1))
            + cloud * mix(0.03, 0.08, melanin)
            + 0.14 * ridge
            - 0.09 * furrow
            + 0.012 * melanin * tufts.values[index]
            - mix(0.05, 0.07, melanin) * hole;
        let gain = 1.0 + (light - 0.3 * furrow - mix(0.45, 0.35, melanin) * hole) * 0.5;
        // Bare collagen is white, so in a pale iris the thick fibres lose their colour and the gaps gain it.
        let bare = (0.14 * fibre * (1.0 - melanin)).clamp(-0.35, 0.5);
        // Tufts of it lie like cotton over the fibres, round the collarette and in a ring further out.
        let tuft = ease(
            tufts.values[index]
                + 0.3 * cloud
                + 0.1 * fibre
                + 0.6 * bell(past - 0.08, 0.09)
                + 0.45 * bell(out - ringed, 0.05),
            0.0,
            1.9,
        );
        texels.push(Stroma {
            pigment,
            gain: gain.max(0.25).powi(2),
            bare,
            tuft: 0.6 * tuft * (1.0 - hole),
            spot: 0.85 * ease(spots.values[index] * (1.0 + 0.5 * cloud), 0.1, 0.9),
            rim: iris.limbal_ring * ease(out + 0.5 * frill + 0.03 * cloud - 0.012 * fibre, 0.57, 0.98),
            // The dark back layer curls round the pupil's edge.
            ruff: ease(out - 0.008 * fibre, 0.085, 0.01),
        });
    }
    let texels_per_mm = Vec2::new(AROUND as f32 / 24.0, OUT as f32 / 4.0);
    (texels, unrolled("iris relief", |index| (heights.slope(index) * texels_per_mm / 3.0).extend(0.0) + 0.5))
}

/// Its colour, and its slopes round and outward.
pub fn iris(person: &Identity, palette: &Palette) -> [TextureMap; 2] {
    static WEAVES: Memo<Identity, Arc<(Vec<Stroma>, TextureMap)>> = Memo::new(2);
    let (stock, melanin, [inner, outer]) = (Identity::default(), palette.iris_melanin, palette.iris);
    let Iris { collarette, crypts, furrows, freckles, limbal_ring, .. } = person.iris;
    let iris = Iris { melanin, collarette, crypts, furrows, freckles, limbal_ring, ..stock.iris };
    let woven = WEAVES.get(Identity { seed: person.seed, iris, ..stock }, |person| Arc::new(weave(person)));
    let freckle = (palette.filter(-0.2, 1.9) * inner.x.sqrt() * 0.8).lerp(inner * 0.4, ease(melanin, 0.2, 0.7));
    let cotton = inner.lerp(Vec3::splat(inner.x), 0.25 * (1.0 - melanin)) * mix(1.9, 1.35, melanin);
    let [inner, outer, freckle, cotton, back] =
        [inner, outer, freckle, cotton, palette.filter(0.0, 1.5) * 0.035].map(Vec3A::from);
    let color = |index: usize| {
        let Stroma { pigment, gain, bare, tuft, spot, rim, ruff } = woven.0[index];
        let albedo = outer.lerp(inner, pigment) * gain;
        let albedo = albedo.lerp(Vec3A::splat(albedo.element_sum() / 2.8), bare).lerp(cotton, tuft).lerp(freckle, spot);
        let albedo = albedo.lerp(Vec3A::splat(albedo.element_sum() / 3.0), rim * (1.0 - 0.5 * melanin));
        let albedo = albedo.lerp(back.min(albedo * 0.5), ruff) * (1.0 - 0.9 * rim);
        albedo.max(Vec3A::ZERO).map(f32::sqrt).into()
    };
    [unrolled("iris", color), woven.1.clone()]
}
