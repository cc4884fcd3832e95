//! Lashes, which grow in clumps whose tips lean together.

use glam::{Quat, Vec2, Vec3};

use super::{Bead, Strands};
use crate::anatomy::{Anatomy, GLOBE_MM, Grid, Lid};
use crate::math::{Dice, ease, mix, noise};
use crate::{Identity, Region};

const SEGMENTS: usize = 12;
/// The most that the upper lashes turn up with their lid.
const MOST_RISE_RAD: f32 = 0.035;

#[derive(Clone, Copy)]
struct Lash {
    /// Its place along the lid, and how far behind the rim's front edge it is rooted.
    s: f32,
    row_mm: f32,
    length_mm: f32,
    width_mm: f32,
    /// Its angle away from the opening at the root, and how much more at the tip.
    rise_rad: f32,
    curl_rad: f32,
    /// The same toward the temple.
    lean_rad: f32,
    sweep_rad: f32,
    /// How far it twists out of the plane of its curl and back.
    twist_rad: f32,
    /// How far its tip goes to the clump's first lash.
    pull: f32,
    shade: f32,
}

pub struct Clump {
    lid: Lid,
    lashes: Vec<Lash>,
}

fn upper_clump(dice: &mut Dice, person: &Identity, s: f32, flow: Vec2) -> Clump {
    let lashes = &person.lashes;
    let (full, clumping) =
        (mix(0.5, 1.0, ease(s, -0.85, 0.0)) * mix(0.8, 1.0, ease(s, 1.05, 0.7)), lashes.clumping.max(lashes.mascara));
    let (lean, sweep, rise, curl) =
        (0.16 * flow.x + dice.spread(0.07), dice.spread(0.11), 0.1 * flow.y + dice.spread(0.04), dice.spread(0.08));
    // Straight lashes hang over the eye as a fringe, and curled ones turn up close to the root.
    let (curled, vigour) = (ease(lashes.curl, 0.25, 0.7), dice.middling(0.8, 1.15));
    let lash = |dice: &mut Dice| {
        let (row, stray) = (dice.unit(), if dice.chance(0.12) { 2.8 } else { 1.0 });
        let (stub, size) = (if dice.chance(0.18) { dice.between(0.4, 0.75) } else { 1.0 }, dice.between(0.7, 1.25));
        Lash {
            s: s + dice.spread(0.024) * (1.0 - 0.25 * clumping),
            row_mm: 0.05 + mix(0.7, 1.0, curled) * row,
            length_mm: lashes.length_mm * full * stub * size * vigour,
            width_mm: dice.between(0.06, 0.125)
                * stub.powf(1.2)
                * full
                * mix(0.85, 1.0, curled)
                * (1.0 + 0.3 * lashes.mascara),
            rise_rad: mix(-0.76, -0.46 * full * full, curled) + 0.18 * row + rise + dice.spread(0.07 * stray),
            curl_rad: (mix(0.25, 0.92, curled) + 0.7 * lashes.curl)
                * (1.0 + curl + dice.spread(0.05 * stray))
                * (stub * full).powf(0.4),
            lean_rad: mix(0.2, 0.17, curled) + 0.14 * s + lean * mix(0.6, 1.0, curled) + dice.spread(0.075 * stray),
            sweep_rad: 0.1 + 0.25 * s + sweep + dice.spread(0.1 * stray),
            twist_rad: dice.spread(0.045 * stray),
            pull: if stray > 1.0 { 0.0 } else { (clumping * dice.between(0.1, 1.5)).min(0.97) },
            shade: dice.between(0.6, 1.7),
        }
    };
    Clump { lid: Lid::Upper, lashes: (0..dice.pick(&[3, 4, 5, 6])).map(|_| lash(dice)).collect() }
}

fn lower_clump(dice: &mut Dice, person: &Identity, s: f32, flow: Vec2) -> Clump {
    let (lashes, full, lean) = (&person.lashes, mix(0.72, 1.0, ease(s, -0.8, 0.1)), 0.35 * flow.x + dice.spread(0.1));
    let vigour = dice.between(0.45, 1.1);
    let lash = |dice: &mut Dice| {
        let size = dice.unit() * vigour;
        Lash {
            s: s + dice.spread(0.024),
            row_mm: dice.between(-0.1, 0.7),
            length_mm: 0.5625 * lashes.length_mm * full * (0.55 + 1.15 * size * size),
            width_mm: mix(0.008, 0.08, size * size) * full.sqrt() * (1.0 + 0.4 * lashes.mascara),
            rise_rad: dice.middling(-0.2, 0.35),
            curl_rad: dice.between(1.0, 1.5),
            lean_rad: 0.28 + 0.6 * s + 0.7 * lean + dice.spread(0.11),
            sweep_rad: dice.spread(0.12) - 0.4 * s - 0.12,
            twist_rad: dice.spread(0.03),
            pull: lashes.clumping * dice.between(0.0, 0.7).min(2.0 - lashes.clumping),
            shade: dice.between(1.8, 4.5),
        }
    };
    Clump { lid: Lid::Lower, lashes: (0..dice.pick(&[2, 2, 3])).map(|_| lash(dice)).collect() }
}

pub fn plant(person: &Identity) -> Vec<Clump> {
    let (dice, mut clumps) = (&mut person.dice("lashes"), Vec::new());
    let seed = dice.seed();
    // Lashes over the mean size of a clump, and where the first is.
    for (lid, count, first) in [(Lid::Lower, 100.0 / 2.33, -0.7), (Lid::Upper, 180.0 / 4.5, -0.74)] {
        let clump = if lid == Lid::Upper { upper_clump } else { lower_clump };
        let count = (count * person.lashes.density).round() as usize;
        for index in 0..count {
            // Most are in the outer third, and none at the punctum.
            let share = ((index as f32 + dice.between(-0.1, 1.1)) / count as f32).clamp(0.0, 1.0);
            // Neighbours lean and rise together.
            let flow = Vec2::new(noise(share * 5.0, first * 40.0, seed), noise(share * 6.0, first * 70.0, seed));
            clumps.push(clump(dice, person, mix(first, 0.97, share.powf(0.8)), flow));
        }
    }
    clumps
}

impl Clump {
    fn curve(&self, lash: &Lash, anatomy: &Anatomy<'_>, grid: &Grid) -> ([Vec3; SEGMENTS + 1], usize) {
        let (margins, s) = (&anatomy.margins, lash.s.clamp(-0.8, 0.99));
        let x = margins.rest.along(s);
        let (root, node) = grid.on_lid(self.lid, x, anatomy.eye.identity.rim_mm(self.lid, s) + lash.row_mm);
        let (side, turn_rad) = match self.lid {
            Lid::Lower => (-1.0, 0.0),
            Lid::Upper => {
                (1.0, (margins.upper_travel(x) / GLOBE_MM * 1.15).min(MOST_RISE_RAD) + anatomy.pose.lash_lag_rad)
            }
        };
        // The lashes' frame follows the margin at rest, and lies level on a shut lid.
        let slope = margins.rest.lids(x + 0.5)[self.lid as usize] - margins.rest.lids(x - 0.5)[self.lid as usize];
        let roll = Vec2::from_angle(0.6 * slope.atan() * (1.0 - margins.unrolled()));
        let frame = Quat::from_rotation_x(-turn_rad)
            * Quat::from_rotation_y(0.3 * x / GLOBE_MM)
            * Quat::from_rotation_z(roll.to_angle());
        let mut points = [root; SEGMENTS + 1];
        for segment in 0..SEGMENTS {
            let t = (segment as f32 + 0.5) / SEGMENTS as f32;
            let bent = 1.0 - (1.0 - t).powf(1.3);
            let (rise, lean) = (
                Vec2::from_angle(lash.rise_rad + lash.curl_rad * bent),
                lash.lean_rad + lash.sweep_rad * bent + lash.twist_rad * (6.0 * t * (1.0 - t) - 1.0) * 2.0,
            );
            let heading = Vec3::new(lean, side * rise.y, rise.x).normalize();
            points[segment + 1] = points[segment] + frame * heading * lash.length_mm / SEGMENTS as f32;
        }
        (points, node)
    }

    pub fn lay(&self, anatomy: &Anatomy<'_>, grid: &Grid, strands: &mut Strands) {
        let (palette, mascara) = (&anatomy.eye.palette, anatomy.eye.identity.lashes.mascara);
        let leader = self.lashes.iter().max_by(|a, b| a.length_mm.total_cmp(&b.length_mm)).expect("a clump has lashes");
        let (led, _) = self.curve(leader, anatomy, grid);
        let bleached =
            palette.lashes.lerp(palette.skin * 0.7, (1.0 - mascara) * if self.lid == Lid::Lower { 0.45 } else { 0.12 });
        for lash in &self.lashes {
            let (points, node) = self.curve(lash, anatomy, grid);
            let bead = |index: usize| {
                let t = index as f32 / SEGMENTS as f32;
                let place = (index as f32 * lash.length_mm / leader.length_mm).min(SEGMENTS as f32 - 1e-3);
                let beside = led[place as usize].lerp(led[place as usize + 1], place.fract());
                let mut position = points[index].lerp(beside, lash.pull * t * t.sqrt());
                // A lash that meets the hood lies along it.
                position.z = position.z.max(grid.behind(position.truncate()).0.z + 0.25 * t);
                Bead {
                    position,
                    width_mm: lash.width_mm * (1.08 - 0.92 * t * t.sqrt()),
                    albedo: (palette.lashes * lash.shade).lerp(bleached, t * t),
                    opacity: (1.0 - 0.6 * t.powi(6)) * mix(0.2, 1.0, ease(t, 0.0, 0.13)),
                    node,
                    clear: t,
                }
            };
            // The root shows through the skin of its follicle.
            let buried = (points[0] - points[2]).with_z(0.0).normalize_or(Vec3::Y) * 0.2;
            let follicle = [(1.0, 0.0), (0.0, 0.3), (-1.0, 0.0)].map(|(along, opacity)| Bead {
                position: points[0] + buried * along + Vec3::Z * 0.1,
                width_mm: 2.6 * lash.width_mm,
                albedo: palette.skin * palette.filter(0.2, 0.5) * 0.3,
                opacity,
                node,
                clear: 0.0,
            });
            if self.lid == Lid::Lower {
                strands.add(Region::Skin, follicle);
            }
            strands.add(Region::Lash, (0..=SEGMENTS).map(bead));
        }
    }
}
