//! Unlit surfaces: lashes, brows, glints, shadow cards and marks drawn on a face.

use glam::Vec3;
use tronie_raster::lanes::Real;

use super::Albedo;
use crate::{Class, Live, Material, Point, Screen, Shaded};

/// A surface in its own colour, which light does not change.
#[derive(Clone, Debug)]
pub struct Card {
    /// Its colour.
    pub albedo: Albedo,
    /// Above 1, soft edges are made crisp.
    pub crispness: f32,
    /// For a brow that shows through hair.
    pub through: Option<ThroughHair>,
}

/// How a brow shows through the hair just before it.
#[derive(Clone, Copy, Debug)]
pub struct ThroughHair {
    /// Its alpha there.
    pub strength: f32,
    /// Multiplies that, from 1 to 0 as the head turns away.
    pub facing: f32,
    /// Its colour there, which must stand out from the hair's.
    pub color: Vec3,
    /// Hair that is farther in front than this hides it.
    pub reach_m: f32,
    /// It shows only there, as the light edge of a brow on dark hair does.
    pub only: bool,
}

impl ThroughHair {
    /// The parts of a pixel where the brow is in plain view, and where it shows through hair.
    #[inline(always)]
    pub(super) fn parts<S: Screen>(&self, screen: &S, point: &Point<S::R>) -> [S::R; 2] {
        let zero = point.alpha.constant(0.0);
        let in_plain_view = screen.uniform(if self.only { 0.0 } else { 1.0 });
        if !screen.sees_nearby() {
            return [in_plain_view, zero];
        }
        let (mut plain, mut veiled, reach_m) = (zero, zero, screen.uniform(self.reach_m));
        for seen in screen.samples([zero; 2]) {
            let gap_m = point.own.depth_m - seen.depth_m;
            // A brow may sink a little into the skin under it as the face moves.
            let open = gap_m.if_less(Class::is_skin(seen.class) * 0.004 + point.pixel_m * 0.5, 1.0, 0.0);
            plain = plain + open;
            veiled = veiled + open.complement() * Class::Hair.matches(seen.class) * gap_m.ease(reach_m, reach_m * 0.7);
        }
        // The brow on the far side of a turned head fades, or it would seem to float on the hair.
        let facing = screen.live(Live::Facing, self.facing) * point.normal.dot(point.view).ease(0.0, 0.3);
        [plain * 0.25 * in_plain_view, veiled * 0.25 * facing]
    }
}

crate::shader!(Card);

impl Material for Card {
    #[inline(always)]
    fn shade<S: Screen>(&self, screen: &S, point: &Point<S::R>) -> Shaded<S::R> {
        let (color, alpha) = self.albedo.read(screen, point);
        let alpha = if self.crispness > 1.0 {
            ((alpha - 0.4) * screen.uniform(self.crispness) + 0.5).min(alpha * 4.0).saturate()
        } else {
            alpha
        };
        let Some(through) = &self.through else { return Shaded::inkless(color, alpha) };
        let [plain, veiled] = through.parts(screen, point);
        let veiled = veiled * screen.uniform(through.strength);
        let color = color.mix(screen.uniform3(through.color), veiled / (plain + veiled).max(1e-4));
        Shaded::inkless(color, alpha * (plain + veiled))
    }
}
