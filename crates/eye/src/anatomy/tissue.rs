//! What the surface is made of at each vertex: its colour, and how oily, wet and lined it is.

use glam::Vec3;

use super::BrowRig;
use super::grid::Place;
use super::relief::{Corner, Section};
use crate::math::{bell, ease, mix, noise};

/// The broad qualities of the surface. Materials add the fine ones.
#[derive(Clone, Copy, Debug, Default)]
pub struct Tissue {
    pub albedo: Vec3,
    /// How much the skin shines.
    pub oil: f32,
    /// 1 on the wet rim of a lid.
    pub mucosa: f32,
    /// 1 on the plica and caruncle, and a half at their edge.
    pub corner: f32,
    /// How deep the wrinkles are, as a part of their depth at rest.
    pub lines: f32,
}

impl Section<'_> {
    pub fn tissue(&self, place: &Place, open: bool) -> Tissue {
        let corner = ease(self.anatomy.margins.plica(place.at.y) - place.at.x, -0.6, 0.6);
        Tissue { corner, ..if open { self.conjunctiva(place) } else { self.lid_and_face(place) } }
    }

    /// The white, which is pinker toward the corners, and then the plica and caruncle, as one field.
    fn conjunctiva(&self, place: &Place) -> Tissue {
        let (eye, at, inside) = (self.anatomy.eye, place.at, -place.margin_mm);
        let (palette, past) = (&eye.palette, self.anatomy.margins.plica(at.y) - at.x);
        let Corner { plica, furrow, recess, mound } = if past > -2.0 { self.corner(at) } else { Corner::default() };
        let blotch = noise(at.x * 0.6, at.y * 0.8, self.seed + 3);
        let corners = 0.42 * ease(past, -4.2, 0.4).powi(2) + ease(self.s, 0.68, 1.05).powi(2);
        let blood = (corners + 0.17 * ease(inside, 1.0, 0.0) + 0.06 * palette.pigment)
            * (0.75 + 0.6 * eye.identity.sclera.vessels)
            * (1.0 + 0.3 * blotch);
        // The exposed band of the white yellows with sun and age, and takes some of the skin's pigment.
        let exposed = bell(at.x.abs() - 8.5, 2.0) * bell(at.y + 1.2, 2.0) * (1.0 + 0.9 * blotch);
        let stain = exposed * (0.1 + 0.12 * palette.pigment + 0.12 * eye.identity.aged());
        // The lids' own shade, and the thickening film of tears, darken it along both margins.
        let tucked = ease(inside, 1.2, 0.0).powi(2) * (0.55 + 0.45 * ease(self.s.abs(), 0.2, 0.9));
        let white = palette.sclera
            * palette.filter(blood + 0.3 * stain, stain + tucked * (0.5 + 0.8 * palette.pigment))
            * (1.0 - mix(0.2, 0.55, place.upperness()) * ease(inside, 2.0, -0.5) - 0.28 * ease(at.x.abs(), 6.0, 12.5));
        let depths = mix(1.7 * recess - 0.1 * plica, 0.0, mound);
        let speckle = 0.32 * noise(at.x * 2.6, at.y * 3.0, self.seed + 4);
        let flesh = palette.caruncle * palette.filter(0.55 * depths + speckle, 0.0) * (1.0 - 0.36 * depths);
        let albedo =
            white.lerp(flesh, ease(past + 0.5 * blotch + speckle, -1.7, 1.3)) * palette.filter(0.35 * furrow, 0.0);
        // Tears bend the sight of the lid's pink edge up over the white, furthest where they pool.
        let pooled =
            ease(noise(at.x * 0.33, 2.0 * place.upperness(), self.seed + 25) + self.s.max(-0.3 * self.s), -0.1, 1.3);
        let fringe_mm = (0.1 + 0.55 * pooled * pooled) * (1.0 + 0.35 * noise(at.x * 1.7, at.y * 1.7, self.seed + 26));
        Tissue {
            albedo: albedo.lerp(self.waterline(place), ease(inside, fringe_mm, 0.35 * fringe_mm) * 0.8),
            ..Tissue::default()
        }
    }

    /// How far the rim is under the upper lashes.
    fn shaded(&self, place: &Place) -> f32 {
        place.upperness() * mix(0.25, 1.0, ease(self.s, -0.8, -0.3))
    }

    /// The rim where it meets the globe.
    fn waterline(&self, place: &Place) -> Vec3 {
        let corners = ease(self.s.abs(), 0.55, 1.0);
        self.anatomy.eye.palette.rim
            * self.anatomy.eye.palette.filter(
                0.05 + 0.3 * corners + 0.2 * noise(place.at.x * 0.4, 5.0, self.seed + 25),
                0.8 * self.shaded(place),
            )
            * (0.97 - 0.25 * self.shaded(place))
    }

    /// The rest of the rim, blotched with blood and with the skin's pigment.
    fn rim(&self, place: &Place) -> Vec3 {
        let (palette, shaded) = (&self.anatomy.eye.palette, self.shaded(place));
        let blood =
            0.2 * self.blotch(place, 1.9, 8) + 0.26 * self.blotch(place, 0.45, 17) + 0.2 * ease(self.s.abs(), 0.4, 1.0);
        let melanin = 0.7 * shaded + (0.14 + 0.36 * palette.pigment) * self.blotch(place, 0.6, 18);
        palette.rim
            * palette.filter(blood - 0.04, melanin)
            * (1.0 - 0.3 * shaded)
            * (1.0 - 0.15 * ease(self.s, 0.85, 1.02))
    }

    /// Noise that is fixed to the skin, with so many features to the millimetre.
    fn blotch(&self, place: &Place, scale: f32, lane: u32) -> f32 {
        noise(place.rest.x * scale, place.rest.y * scale * 1.3, self.seed + lane)
    }

    fn lid_and_face(&self, place: &Place) -> Tissue {
        let (eye, pose) = (self.anatomy.eye, &self.anatomy.pose);
        let (person, palette) = (&eye.identity, &eye.palette);
        let (distance, upper, rim, rest) =
            (place.margin_mm.max(0.0), place.upperness(), self.rim_mm(place), place.rest);
        let lashed = ease(self.s, -0.85, -0.5) * ease(self.s, 1.12, 0.9);
        let on_lid = ease(distance, mix(9.0, 6.5, upper), 1.0);
        let tarsal = upper * ease(place.crease_mm, 0.8, -0.3);
        let deep = self.folded * person.fold.depth.sqrt() * (1.0 - 0.6 * palette.pigment);
        let crease = deep
            * upper
            * if place.crease_mm > 0.0 {
                bell(place.crease_mm, 0.1)
            } else {
                bell(place.crease_mm, 0.36 * self.overhang)
            };
        let inner_corner = bell(self.s + 1.05, 0.28) * bell(rest.y + 2.0, 4.5);
        let under = (1.0 - upper) * bell(place.flow_mm + 3.6, 1.6) * ease(self.s, 1.3, -0.3) * ease(self.s, -1.5, -0.9);
        let blotch = |scale: f32, lane: u32| self.blotch(place, scale, lane);

        let forks = place.creases.forks;
        // Melanin lies over the blood, and hides it.
        let flush = (0.4 + 1.2 * person.skin.flush) * (1.0 - 0.65 * palette.pigment);
        let blood = flush
            * (0.1 * on_lid
                + 0.17 * bell(distance - rim - 0.8, 1.1) * (1.0 + 0.7 * blotch(0.3, 24))
                + 0.1 * under
                + 0.09 * blotch(0.17, 5)
                + 0.03)
            + 0.12 * crease
            + 0.08 * forks
            - 0.1 * place.creases.pleats;
        let roots = bell(distance - rim - 0.35, 0.5) * lashed * mix(0.08, 0.6, upper) * person.lashes.density.min(1.0);
        let melanin = (0.24 + 0.2 * palette.pigment)
            * (0.25 * on_lid + 0.45 * tarsal + 0.6 * inner_corner + 0.7 * under)
            * (1.0 + 0.6 * blotch(0.12, 20))
            + 0.17 * blotch(0.13, 6)
            + 0.08 * blotch(0.4, 14)
            + (1.1 + 0.5 * noise(self.x * 0.45, 3.0, self.seed)) * crease
            + 0.4 * forks
            + 0.25 * place.creases.outer
            + 0.1 * bell(self.s - 1.1, 0.16) * bell(rest.y + 1.5, 2.2)
            - 0.25 * place.creases.pleats
            + roots
            + 0.16 * (1.0 - upper) * place.creases.lower;
        // The skin that the fold overhangs is shaded more than a sheet of heights can tell.
        let overhung = deep
            * tarsal
            * ease(place.crease_mm, -self.overhang, -0.5 * self.overhang)
            * ease(place.crease_mm, 0.12, 0.0);
        // Thin skin over muscle is pink, and thick skin over fat and bone is sallow.
        let pink =
            0.13 * blotch(0.16, 21) + 0.08 * blotch(0.45, 22) + 0.1 * under + 0.03 * tarsal + 0.08 * inner_corner
                - 0.08 * bell(self.s + 0.95, 0.2) * bell(rest.y + 0.5, 1.8)
                - 0.03 * ease(distance, 4.0, 9.0);
        let mut albedo = palette.skin
            * palette.filter(blood + pink, melanin - 0.8 * pink + 0.65 * overhung)
            * (1.0 - 0.6 * overhung)
            * (1.0 - 0.08 * under - 0.08 * tarsal * (1.0 - palette.pigment));
        // Veins show blue through the thin skin beside the nose.
        albedo = albedo.lerp(
            Vec3::new(1.3, 1.05, 1.1) * albedo.y,
            (1.0 - 0.6 * palette.pigment)
                * (0.38 * (under + 0.3 * inner_corner + 0.4 * tarsal) * (0.5 + 0.5 * blotch(0.3, 7))
                    + 0.2 * ease(blotch(0.13, 30), -0.3, 0.9) * ease(distance, 1.5, 5.0)),
        );

        let up = (rest.y - self.brow[0]) / self.brow[1];
        let hair = BrowRig::thickness(self.anatomy.brow.along(rest.x), up)
            * person.brow.density.min(1.0)
            * ease(place.crease_mm, 0.0, 0.5);
        albedo = albedo.lerp(palette.brow, 0.4 * hair).lerp(palette.lashes, 0.5 * roots * upper);

        let mut mucosa = 0.0;
        if distance < 2.5 * rim + 0.2 {
            mucosa =
                ease(distance / (1.0 + 0.3 * blotch(0.7, 15) + 0.25 * blotch(2.0, 27)), rim * 1.6 + 0.1, rim * 0.05);
            albedo = albedo.lerp(self.waterline(place).lerp(self.rim(place), ease(distance, 0.0, 0.5)), mucosa);
        }

        let shiny = 0.68
            + 0.25 * inner_corner
            + 0.45 * tarsal
            + 0.2 * (1.0 - upper) * bell(distance - rim - 0.6, 0.6)
            + 0.3 * under;
        let squeezed = (pose.squint + 0.6 * pose.cheek)
            * ((1.0 - upper) * on_lid + bell(self.s - 1.35, 0.3) * bell(rest.y + 1.0, 4.0));
        Tissue {
            albedo,
            oil: (0.35 + person.skin.oil)
                * shiny
                * (1.0 + 0.45 * blotch(0.25, 9) + 0.25 * blotch(0.8, 28))
                * (1.0 - hair).powi(2),
            mucosa,
            corner: 0.0,
            lines: (1.0 + 0.7 * squeezed) * ease(distance, 0.0, 0.25),
        }
    }
}
