//! Vellus: the short, nearly clear hairs on all skin, which show only where the light catches them.

use glam::{Vec2, Vec3};

use super::{Bead, Strands};
use crate::anatomy::{Anatomy, Grid, Lid, Outline};
use crate::math::{ease, noise};
use crate::{Identity, Region};

pub struct Down {
    lid: Lid,
    /// At rest, seen from the front.
    root: Vec2,
    runs: [Vec2; 2],
    /// A few under the brow and beside the outer corner have some pigment.
    dark: bool,
    opacity: f32,
}

pub fn plant(person: &Identity) -> Vec<Down> {
    let (dice, outline, mut hairs) = (&mut person.dice("down"), Outline::new(person), Vec::new());
    let seed = dice.seed();
    for _ in 0..2600 {
        let root = Vec2::new(dice.between(-24.0, 24.0), dice.between(-18.0, 19.0));
        let (lid, from_edge) = match (
            outline.lids(root.x)[0] - person.fold.rim_mm - 0.4 - root.y,
            root.y - outline.crease(root.x) - 0.3,
        ) {
            (below, _) if below > 0.0 => (Lid::Lower, below),
            (_, above) if above > 0.0 => (Lid::Upper, above),
            _ => continue,
        };
        let lie = if lid == Lid::Upper { 0.55 - 0.045 * root.x } else { -1.05 + 0.025 * root.x };
        let heading = lie + 0.4 * noise(root.x * 0.2, root.y * 0.2, seed) + dice.spread(0.3);
        let dark = lid == Lid::Upper
            && dice.chance(
                0.4 * ease(root.y, person.brow.height_mm - 3.5, person.brow.height_mm + 1.0) * ease(root.x, -14.0, 4.0),
            );
        let length =
            (0.25 + 0.7 * dice.unit().powi(2)) * (0.6 + 0.4 * ease(from_edge, 0.0, 5.0)) * if dark { 1.7 } else { 1.0 };
        let runs = [heading, heading + dice.spread(0.35)].map(|heading| Vec2::from_angle(heading) * length * 0.6);
        hairs.push(Down { lid, root, runs, dark, opacity: 0.2 + 0.7 * dice.unit().powi(3) });
    }
    hairs
}

impl Down {
    pub fn lay(&self, anatomy: &Anatomy<'_>, grid: &Grid, strands: &mut Strands) {
        let palette = &anatomy.eye.palette;
        let albedo = if self.dark {
            palette.brow.lerp(palette.skin, 0.1)
        } else {
            (palette.skin * 1.45 + 0.01).min(Vec3::splat(0.9))
        };
        let points = [self.root, self.root + self.runs[0], self.root + self.runs[0] + self.runs[1]];
        let bead = |(index, rest): (usize, Vec2)| {
            let (skin, node) = grid.carried(self.lid, rest);
            let (position, width_mm) = (skin + Vec3::Z * (0.05 + 0.22 * index as f32), [0.036, 0.034, 0.02][index]);
            Bead {
                position,
                width_mm,
                albedo,
                opacity: (self.opacity + if self.dark { 0.25 } else { 0.0 }).min(1.0) * [0.0, 1.0, 0.1][index],
                node,
                clear: 0.1,
            }
        };
        strands.add(Region::Skin, points.into_iter().enumerate().map(bead));
    }
}
