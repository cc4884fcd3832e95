//! What the surface is made of at each vertex: its colour, and how oily, wet and lined it is.

use glam::Vec3;

use super::BrowRig;
use super::grid::Place;
use super::relief::Section;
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
    /// The depth of the fine lines.
    pub lines: f32,
    /// The depth of the grain and pores.
    pub grain: f32,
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
        let [mound, plica, groove] = self.corner_forms(at);
        let blotch = noise(at.x * 0.6, at.y * 0.8, self.seed + 3);
        let corners = 0.5 * ease(past, -3.2, 0.4).powi(2) + 1.0 * ease(self.s, 0.68, 1.05).powi(2);
        let blood = (corners + 0.17 * ease(inside, 1.0, 0.0))
            * (0.75 + 0.6 * eye.identity.sclera.vessels)
            * (1.0 + 0.3 * blotch);
        // The exposed band of the white yellows with sun and age, and takes some of the skin's pigment.
        let exposed = bell(at.x.abs() - 8.5, 2.0) * bell(at.y + 1.2, 2.0) * (1.0 + 0.6 * blotch);
        let stain = exposed * (0.05 + 0.16 * palette.pigment + 0.14 * eye.identity.aged());
        // The lids' own shade, and the thickening film of tears, darken it along both margins.
        let white = palette.sclera
            * palette.filter(blood, stain)
            * (1.0 - 0.26 * ease(inside, 1.7, -0.5) - 0.17 * ease(at.x.abs(), 6.5, 12.5));
        let high = ease(place.outward.y, -0.5, 0.5) * ease(inside, 1.6, 0.2);
        let depths =
            0.6 * groove + (0.35 + 0.9 * high) * ease(past, 0.4, 1.8) * (1.0 - mound) - 0.32 * mound - 0.1 * plica;
        let speckle = 0.3 * noise(at.x * 3.0, at.y * 3.0, self.seed + 4);
        let flesh = palette.caruncle * palette.filter(depths + speckle, 0.95 * depths.max(0.0));
        let albedo = white.lerp(flesh, ease(past + 0.4 * blotch, -1.0, 0.9));
        Tissue {
            albedo: albedo.lerp(
                self.waterline(place),
                ease(inside, 0.2 + 0.14 * blotch + 0.3 * ease(self.s.abs(), 0.5, 1.0), 0.0) * 0.85,
            ),

            ..Tissue::default()
        }
    }

    /// The rim where it meets the globe.
    fn waterline(&self, place: &Place) -> Vec3 {
        let corners = ease(self.s.abs(), 0.55, 1.0);
        self.anatomy.eye.palette.rim
            * self.anatomy.eye.palette.filter(0.25 + 0.4 * corners, 0.5 * place.upperness())
            * (0.66 - 0.2 * place.upperness())
    }

    fn lid_and_face(&self, place: &Place) -> Tissue {
        let (eye, pose) = (self.anatomy.eye, &self.anatomy.pose);
        let (person, palette, aged) = (&eye.identity, &eye.palette, eye.identity.aged());
        let (distance, upper, rim, rest) =
            (place.margin_mm.max(0.0), place.upperness(), self.rim_mm(place), place.rest);
        let lashed = ease(self.s, -0.85, -0.5) * ease(self.s, 1.12, 0.9);
        let on_lid = ease(distance, mix(9.0, 6.5, upper), 1.0);
        let tarsal = upper * ease(place.crease_mm, 0.8, -0.3);
        let deep = self.folded * person.fold.depth.sqrt() * (1.0 - 0.6 * palette.pigment);
        let crease = deep
            * upper
            * if place.crease_mm > 0.0 { bell(place.crease_mm, 0.16) } else { bell(place.crease_mm, 0.42) };
        let inner_corner = bell(self.s + 1.05, 0.28) * bell(rest.y + 2.0, 4.5);
        let under = (1.0 - upper) * bell(place.flow_mm + 3.6, 1.6) * ease(self.s, 1.3, -0.3) * ease(self.s, -1.5, -0.9);
        let blotch = |scale: f32, seed: u32| noise(rest.x * scale, rest.y * scale * 1.3, self.seed + seed);

        let forks = place.creases.forks;
        // Melanin lies over the blood, and hides it.
        let flush = (0.4 + 1.2 * person.skin.flush) * (1.0 - 0.65 * palette.pigment);
        let blood = flush
            * (0.17 * on_lid + 0.2 * bell(distance - rim, 1.5) + 0.1 * under + 0.09 * blotch(0.17, 5) + 0.03)
            + 0.25 * crease
            + 0.2 * forks
            - 0.2 * place.creases.pleats;
        let roots = bell(distance - rim - 0.35, 0.5) * lashed * mix(0.14, 0.7, upper) * person.lashes.density.min(1.0);
        let melanin = (0.24 + 0.14 * palette.pigment)
            * (0.25 * on_lid + 0.7 * tarsal + 0.9 * inner_corner + 0.7 * under)
            * (1.0 + 0.6 * blotch(0.12, 20))
            + 0.13 * blotch(0.11, 6)
            + 0.06 * blotch(0.4, 14)
            + 0.95 * crease
            + 0.25 * forks
            + 0.35 * place.creases.outer
            - 0.25 * place.creases.pleats
            + roots
            + 0.16 * (1.0 - upper) * place.creases.lower;
        // The skin that the fold overhangs is shaded more than a sheet of heights can tell, and lids are greyer than cheeks.
        let overhung = deep * tarsal * bell(place.crease_mm, 0.6);
        let mut albedo = palette.skin
            * palette.filter(blood, melanin)
            * (1.0 - 0.5 * overhung)
            * (1.0 - 0.1 * tarsal - 0.08 * under - 0.08 * inner_corner);
        // Veins show blue through the thin skin beside the nose.
        albedo = albedo.lerp(
            Vec3::splat(albedo.y * 1.12),
            0.15 * (1.0 - 0.6 * palette.pigment) * (under + inner_corner + 0.7 * tarsal) * (0.5 + 0.5 * blotch(0.3, 7)),
        );

        let up = (rest.y - self.brow[0]) / self.brow[1];
        let hair = BrowRig::thickness(self.anatomy.brow.along(rest.x), up)
            * person.brow.density.min(1.0)
            * ease(place.crease_mm, 0.0, 0.5);
        albedo = albedo.lerp(palette.brow, 0.4 * hair).lerp(palette.lashes, 0.5 * roots * upper);

        let mucosa = ease(distance / (1.0 + 0.2 * blotch(0.7, 15)), rim * 1.5 + 0.1, rim * 0.45);
        let rim_color = palette.rim
            * palette.filter(
                0.14 * blotch(1.9, 8) + 0.16 * blotch(0.45, 17) + 0.2 * ease(self.s.abs(), 0.4, 1.0) - 0.04,
                0.45 * upper + 0.12 * blotch(0.9, 18),
            )
            * (1.0 - 0.35 * upper);
        albedo = albedo.lerp(self.waterline(place).lerp(rim_color, ease(distance, 0.0, 0.3)), mucosa);

        let shiny = 0.62
            + 0.4 * inner_corner
            + 0.5 * tarsal
            + 0.6 * (1.0 - upper) * bell(distance - rim - 0.6, 0.6)
            + 0.3 * under;
        let squeezed = (pose.squint + 0.6 * pose.cheek)
            * ((1.0 - upper) * on_lid + bell(self.s - 1.35, 0.3) * bell(rest.y + 1.0, 4.0));
        let lined = 0.34
            + 0.7 * on_lid * (1.0 - 0.5 * upper * (1.0 - tarsal))
            + 0.45 * inner_corner
            + 0.3 * bell(self.s - 1.3, 0.3) * bell(rest.y + 2.0, 4.0);
        Tissue {
            albedo,
            oil: (0.35 + person.skin.oil) * shiny * (1.0 + 0.35 * blotch(0.25, 9)) * (1.0 - hair).powi(2),
            mucosa,
            corner: 0.0,
            lines: (lined * (0.8 + 1.3 * aged) + 0.7 * squeezed)
                * ease(distance, rim, rim + 1.2)
                * (1.0 + 0.4 * blotch(0.2, 10)),
            grain: mix(1.0, 0.8, on_lid) * (1.0 - 0.5 * mucosa),
        }
    }
}
