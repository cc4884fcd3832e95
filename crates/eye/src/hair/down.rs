//! Vellus: the short, nearly clear hairs on all skin, which show only where the light catches them.

use glam::{Vec2, Vec3};

use super::{Bead, Strands};
use crate::anatomy::{Anatomy, Grid, Lid, Outline};
use crate::math::{ease, noise};
use crate::{Identity, Region};

#[derive(Clone, Copy)]
enum Kind {
    Clear,
    /// Some under the brow have pigment.
    Dark,
    /// A flake of dry skin, which is drawn as a very short, broad hair.
    Flake,
}

pub struct Down {
    lid: Lid,
    /// At rest, seen from the front.
    root: Vec2,
    runs: [Vec2; 2],
    kind: Kind,
    opacity: f32,
}

pub fn plant(person: &Identity) -> Vec<Down> {
    let (dice, outline, mut hairs) = (&mut person.dice("down"), Outline::new(person), Vec::new());
    let seed = dice.seed();
    for _ in 0..3600 {
        let root = Vec2::new(dice.middling(-30.0, 30.0), dice.middling(-22.0, 24.0));
        let (lid, from_edge) = match (
            outline.lids(root.x)[0] - person.fold.rim_mm - 0.4 - root.y,
            root.y - outline.crease(root.x) - 0.3,
        ) {
            (below, _) if below > 0.0 => (Lid::Lower, below),
            (_, above) if above > 0.0 => (Lid::Upper, above),
            _ => continue,
        };
        let lie = if lid == Lid::Upper { 0.55 - 0.045 * root.x } else { -1.05 + 0.025 * root.x };
        let heading = lie + 0.4 * noise(root.x * 0.2, root.y * 0.2, seed) + dice.spread(0.45);
        let dark = lid == Lid::Upper
            && dice.chance(
                0.4 * ease(root.y, person.brow.height_mm - 3.5, person.brow.height_mm + 1.0) * ease(root.x, -14.0, 4.0),
            );
        let dry = 0.2 * ease(noise(root.x * 0.25, root.y * 0.25, seed ^ 1), 0.1, 0.9) * ease(from_edge, 8.0, 0.0);
        let (kind, size) = if dark {
            (Kind::Dark, 2.0)
        } else if dice.chance(dry + 0.01) {
            (Kind::Flake, 0.3)
        } else {
            (Kind::Clear, 1.0)
        };
        let length = (0.28 + 1.1 * dice.unit().powi(5)) * (0.6 + 0.4 * ease(from_edge, 0.0, 5.0)) * size;
        let runs = [heading, heading + dice.spread(0.35)].map(|heading| Vec2::from_angle(heading) * length * 0.6);
        hairs.push(Down { lid, root, runs, kind, opacity: 0.2 + 0.55 * dice.unit().powi(3) });
    }
    hairs
}

impl Down {
    pub fn lay(&self, anatomy: &Anatomy<'_>, grid: &Grid, strands: &mut Strands) {
        let palette = &anatomy.eye.palette;
        let pale = (palette.skin * 0.85 + palette.skin.x * 0.62).min(Vec3::splat(0.9));
        let (albedo, width_mm, opacity) = match self.kind {
            Kind::Clear => (pale, 0.02, self.opacity),
            Kind::Dark => (palette.brow.lerp(palette.skin, 0.1), 0.026, (self.opacity + 0.25).min(1.0)),
            Kind::Flake => (pale.map(f32::sqrt), 0.085, 0.8 * self.opacity),
        };
        let points = [self.root, self.root + self.runs[0], self.root + self.runs[0] + self.runs[1]];
        let bead = |(index, rest): (usize, Vec2)| {
            let (skin, node) = grid.carried(self.lid, rest);
            Bead {
                position: skin + Vec3::Z * (0.05 + 0.22 * index as f32),
                width_mm: width_mm * [1.1, 1.0, 0.5][index],
                albedo,
                opacity: opacity * [0.0, 1.0, 0.1][index],
                node,
                clear: 0.025,
            }
        };
        strands.add(Region::Skin, points.into_iter().enumerate().map(bead));
    }
}
