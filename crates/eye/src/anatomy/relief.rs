//! How far forward the skin and the wet tissue stand, down one column of the mesh.

use glam::Vec2;

use super::grid::Place;
use super::{Anatomy, CREASE_ROW, GLOBE_MM, Globe, LOWER_ROW, UPPER_ROW};
use crate::math::{Spline, bell, ease, mix, noise, soft_max};

const LID_THICKNESS_MM: f32 = 1.45;
/// The swell of the lid over the cornea, and its σ.
const SWELL_MM: [f32; 2] = [0.38, 3.7];
/// How far the brow's bone and fat stand out.
const BROW_PAD_MM: f32 = 2.1;

/// How much of each form of the inner corner there is at a point, from 0 to 1.
#[derive(Default)]
pub(super) struct Corner {
    /// The crescent fold that lies on the globe, and the faint line along its free edge.
    pub plica: f32,
    pub furrow: f32,
    /// The hollow into which that falls away, deepest under the upper lid.
    pub recess: f32,
    /// The caruncle, low in that hollow.
    pub mound: f32,
}

/// What is the same all down a column.
pub(super) struct Section<'a> {
    pub anatomy: &'a Anatomy<'a>,
    pub x: f32,
    /// From -1 at the inner corner to 1 at the outer.
    pub s: f32,
    /// The lower and upper margins, posed and at rest, and their normals.
    pub lids: [f32; 2],
    rest_lids: [f32; 2],
    pub outward: [Vec2; 2],
    /// The margins at rest with no corners.
    sweeps: [f32; 2],
    crease: f32,
    rest_crease: f32,
    /// The cosine of the crease's slope.
    crease_level: f32,
    /// How plain the fold is, in this pose.
    pub folded: f32,
    pub arch: f32,
    face: Spline,
    /// The brow's lower edge and depth at rest, and how far it has moved.
    pub brow: [f32; 2],
    brow_shift: Vec2,
    /// The widths of the lower and upper wet rims.
    rims: [f32; 2],
    /// How far the fold overhangs here, about 1 on the whole.
    pub overhang: f32,
    pub seed: u32,
}

impl<'a> Section<'a> {
    pub fn new(anatomy: &'a Anatomy<'a>, x: f32) -> Self {
        let (margins, person) = (&anatomy.margins, &anatomy.eye.identity);
        let [inner, outer] = margins.rest.corners();
        let (before, after) = (margins.lids(x - 0.05), margins.lids(x + 0.05));
        let normal = |lid: usize| Vec2::new(before[lid] - after[lid], 0.1).normalize();
        let (s, seed) = ((x - inner) / (outer - inner) * 2.0 - 1.0, anatomy.eye.grain_seed);
        Self {
            anatomy,
            x,
            s,
            lids: margins.lids(x),
            rest_lids: margins.rest.lids(x),
            outward: [-normal(0), normal(1)],
            sweeps: margins.rest.sweeps(x),
            crease: margins.crease(x),
            rest_crease: margins.rest.crease(x),
            crease_level: Vec2::new(0.6, margins.crease(x + 0.3) - margins.crease(x - 0.3)).normalize().x,
            folded: margins.rest.crease_strength(x)
                * (1.0 - 0.93 * ease(margins.unrolled(), 0.0, 0.9))
                * (0.88 + 0.3 * noise(x * 0.2, 15.0, seed)),
            arch: bell(x - 0.5, 8.5),
            face: anatomy.eye.face.profile(x),
            brow: [anatomy.brow.edge(x), anatomy.brow.depth(x)],
            brow_shift: anatomy.brow.shift(x),
            rims: [person.rim_mm(super::Lid::Lower, s), person.rim_mm(super::Lid::Upper, s)],
            overhang: (0.75 + 0.7 * bell(s + 0.55, 0.3)) * (1.0 + 0.55 * noise(x * 0.16, 11.0, seed)),
            seed,
        }
    }

    /// Where a row crosses this column, given its offset or its share of its span.
    pub fn place(&self, row: usize, step: f32) -> Place {
        let ([lower, upper], [rest_lower, rest_upper]) = (self.lids, self.rest_lids);
        let spacing = 1.0 + 0.5 * self.arch + 0.6 * ease(self.x, 11.0, 26.0);
        let mut shift_x = 0.0;
        let (y, rest_y) = match row {
            ..LOWER_ROW => {
                let cheek = self.anatomy.pose.cheek
                    * 1.2
                    * ease(step, 0.0, 7.0)
                    * ease(step, 30.0, 8.0)
                    * bell(self.x - 5.0, 12.0);
                (rest_lower - step + (lower - rest_lower) * ease(step, 13.0, 0.0) + cheek, rest_lower - step)
            }
            LOWER_ROW..UPPER_ROW => (mix(lower, upper, step), mix(rest_lower, rest_upper, step)),
            UPPER_ROW..=CREASE_ROW => {
                let above = (self.crease - upper) * if row == CREASE_ROW { 1.0 } else { step };
                (upper + above, rest_upper + above)
            }
            _ => {
                let (rest_y, edge) = (self.rest_crease + step, self.brow[0].max(self.rest_crease + 2.5));
                // The forehead follows fully at the brow, and 15% at 22 mm above it.
                let follows = mix(1.0, 0.15, ease(rest_y - edge - self.brow[1], 0.0, 22.0));
                let onto_brow = (step / (edge - self.rest_crease)).min(1.0);
                shift_x = self.brow_shift.x * follows * onto_brow;
                let y = rest_y + mix(self.crease - self.rest_crease, self.brow_shift.y * follows, onto_brow);
                (y.max(self.crease + step * 0.3), rest_y)
            }
        };
        let (at, rest) = (Vec2::new(self.x, y), Vec2::new(self.x - shift_x, rest_y));
        let lid = usize::from(row >= UPPER_ROW);
        let flow_mm = (rest_y - self.sweeps[lid]) / spacing;
        Place { at, rest, flow_mm, crease_mm: (y - self.crease) * self.crease_level, ..Place::default() }
    }

    pub fn rim_mm(&self, place: &Place) -> f32 {
        mix(self.rims[0], self.rims[1], place.upperness())
    }

    /// The forms of the inner corner at a point.
    pub fn corner(&self, at: Vec2) -> Corner {
        let (edge, inner) = (self.anatomy.margins.plica(at.y), self.anatomy.margins.rest.corners()[0]);
        let (across, room) = (edge - at.x + 0.25 * noise(at.x * 0.5, at.y * 0.9, self.seed + 19), edge - inner);
        let high = ease(at.y, self.lids[0] + 0.3, self.lids[0] + 2.2);
        let brink = 0.6 + 0.55 * high;
        let middle = Vec2::new(inner + 0.46 * room, self.rest_lids[0] + 0.55 + 0.2 * (inner + 0.5 * room - at.x));
        let lobes = 1.0 + 0.5 * noise(at.x * 1.3, at.y * 1.6, self.seed + 29);
        let within = 1.0 - ((at - middle) / Vec2::new(0.42 * room, 0.85)).length_squared() * lobes;
        Corner {
            plica: bell(across - brink + 0.5, 0.33),
            furrow: bell(across + 0.45, 0.2) * (0.6 + 0.6 * noise(at.y * 0.7, 4.0, self.seed + 19)),
            recess: ease(across, brink - 0.25, brink + 0.25) * mix(0.45, 1.0, high),
            mound: ease(within, -0.25, 1.0).powf(0.7),
        }
    }

    /// The globe, and the floor of the corners beyond it.
    fn bed(&self, at: Vec2, face: f32) -> f32 {
        soft_max(self.anatomy.globe.height(at), face - 1.5, 1.6)
    }

    pub fn height(&self, place: &Place) -> f32 {
        let (at, distance, face) = (place.at, place.margin_mm, self.face.at(place.at.y));
        // Tears fill the angle between the globe and the lid.
        let pool = (0.42 + 0.2 * noise(at.x * 0.45, at.y * 0.3, self.seed)) * (1.0 + 1.5 * self.anatomy.pose.wet);
        let meniscus = 0.45 * pool * (1.0 + distance.min(0.0) / pool).max(0.0).powi(2);
        if distance < 0.0 {
            if at.x.abs() < 7.0 {
                return self.bed(at, face) + meniscus;
            }
            let Corner { plica, furrow, recess, mound } = self.corner(at);
            let corner = (0.2 * plica - 0.07 * furrow
                + mix(-recess, 0.1 + 0.17 * noise(at.x * 1.9, at.y * 2.2, self.seed), mound))
                * ease(-distance, 0.0, 0.35);
            return self.bed(at, face) + meniscus + corner;
        }
        // The edge of a lid swells a little over each of its glands and follicles.
        let swelling = 0.075 * noise(at.x * 1.3, at.y * 1.3, self.seed + 23) * ease(distance, 2.2, 0.8);
        let skin = self.skin(place, face) + swelling;
        let rounded = 1.0 - distance / (self.rim_mm(place) * 1.3 + mix(0.9, 0.5, place.upperness()));
        if rounded > 0.0 { mix(skin, self.bed(at, face) + meniscus, rounded * rounded * rounded.sqrt()) } else { skin }
    }

    fn skin(&self, place: &Place, face: f32) -> f32 {
        let (anatomy, at, distance) = (self.anatomy, place.at, place.margin_mm);
        let (person, upper) = (&anatomy.eye.identity, place.upperness());
        let cornea = anatomy.globe.apex().truncate().distance(at);
        let lid = Globe::shell(GLOBE_MM + LID_THICKNESS_MM, at) + SWELL_MM[0] * bell(cornea, SWELL_MM[1]);
        let crest = place.rest.y - self.brow[0] - 0.5 * self.brow[1] + 0.7;
        let along = anatomy.brow.along(self.x);
        let ends = mix(0.25, 1.0, ease(along, -0.15, 0.25) * ease(along, 1.15, 0.65));
        let pad = (BROW_PAD_MM * ends + 0.5 * anatomy.pose.frown * bell(along, 0.2))
            * bell(crest, if crest < 0.0 { 3.2 } else { 3.6 });
        let base = soft_max(lid, face + pad * ease(distance, 0.5, 4.0), mix(4.5, 3.0, person.aged()));
        let uneven = 0.26 * noise(place.rest.x * 0.2, place.rest.y * 0.3, self.seed + 1)
            + 0.06 * noise(place.rest.x * 0.6, place.rest.y * 0.9, self.seed + 2);
        let mut height = base + (uneven + 0.15 * place.creases.pleats) * ease(distance, 0.3, 2.5)
            - 0.3 * place.creases.outer
            - 0.16 * place.creases.forks;
        if upper > 0.0 {
            height += self.fold(place) * upper + self.furrows(place);
        }
        if upper < 1.0 {
            height += self.lower_lid(place) * (1.0 - upper);
        }
        height
    }

    /// The groove of the crease, and the hood that rolls over it.
    fn fold(&self, place: &Place) -> f32 {
        let (fold, above) = (&self.anatomy.eye.identity.fold, place.crease_mm);
        let groove = 1.5 * fold.depth * self.folded * ease(self.crease - self.lids[1], 0.5, 2.5);
        // With no crease to tuck it up, the lid's fat comes down in a roll to the roots of the lashes.
        let lip = ease(place.margin_mm - 0.5 * self.overhang, 0.1, 1.1) * self.folded;
        let puff = 0.95 * ease(fold.depth, 0.3, 0.0) * bell(above, 2.8) * self.arch.sqrt() * lip;
        if above <= 0.0 {
            return puff - groove * ease(above, -2.2, 0.6) / ease(0.0, -2.2, 0.6);
        }
        // A low brow presses the hood into a fuller roll, and a raised one smooths it.
        let pressed = (1.0 - 0.18 * self.brow_shift.y).clamp(0.5, 1.5);
        let creased = ease(fold.depth, 0.0, 0.3);
        let nasal = fold.epicanthus * 1.1 * ease(self.s, -0.2, -0.8);
        let fullness = ((0.75 + fold.hood * (0.7 + 0.6 * ease(self.s, -0.5, 0.7))) * creased + nasal)
            * pressed
            * self.folded
            * (1.0 + 0.3 * noise(self.x * 0.15, 1.0, self.seed));
        let left = (1.0 - above / ((1.3 + 1.0 * fold.hood) * (0.5 + 0.5 * self.overhang))).max(0.0);
        let roll = (1.0 - left * left * left).powf(0.5);
        puff - groove + (groove + fullness * bell(above, 1.6 + 2.4 * ease(self.s, -1.2, -0.3))) * roll
    }

    /// The roll under the lashes, the line below it, and what age adds: a bag and a trough.
    fn lower_lid(&self, place: &Place) -> f32 {
        let (pose, aged, distance) = (&self.anatomy.pose, self.anatomy.eye.identity.aged(), place.margin_mm);
        let span = ease(self.s, -1.0, -0.45) * ease(self.s, 1.35, 0.6);
        let roll = (0.36 + 0.4 * pose.squint) * bell(distance - 2.6, 1.1) * span;
        let bag = 0.7 * aged * bell(place.flow_mm + 4.2, 1.2) * span;
        let trough = (0.12 + 0.5 * aged)
            * bell(place.flow_mm + mix(2.2, 6.6, ease(self.s, -1.3, 0.2)), 0.9)
            * ease(self.s, 1.2, -0.4)
            * ease(self.s, -1.4, -0.9);
        roll + bag - trough - 0.1 * place.creases.lower
    }

    /// Folds where skin is pressed together: slanted ones beside the nose in a frown, and level ones over a raised brow.
    fn furrows(&self, place: &Place) -> f32 {
        let (above, head) = (place.rest.y - self.brow[0] - self.brow[1], self.anatomy.brow.x_at(0.0));
        let knit = -self.anatomy.brow.shift(head).x * bell(self.x - head + 2.0, 3.0) * bell(above + 1.0, 4.5);
        let raised =
            (self.brow_shift.y.max(0.0) * 0.07 + 0.12 * self.anatomy.eye.identity.aged()) * ease(above, 3.0, 7.0);
        let wave = |place: f32| (place * std::f32::consts::PI).sin().abs() - 0.64;
        let slanted = if knit == 0.0 { 0.0 } else { 0.3 * knit * wave((self.x - head + 0.3 * above) / 3.6) };
        slanted + if raised == 0.0 { 0.0 } else { raised * wave((above - 7.0) / 8.0) }
    }
}

impl crate::Identity {
    /// How much of a lid's wet rim shows from the front, at a place along it. It narrows toward both corners.
    pub(crate) fn rim_mm(&self, lid: super::Lid, s: f32) -> f32 {
        let width =
            (self.fold.rim_mm * if lid == super::Lid::Upper { 0.2 + 0.35 * self.lashes.curl } else { 1.0 }).max(0.2);
        let uneven = 1.0 + 0.35 * noise(s * 2.2, lid as u32 as f32 * 4.0, self.seed.unwrap_or(0)) + 0.4 * s;
        width * uneven * mix(0.4, 1.0, ease(s, -0.85, -0.2)) * mix(0.4, 1.0, ease(s, 1.05, 0.7))
    }
}
