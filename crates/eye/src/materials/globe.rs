//! All that is wet, between the lids: the white and its vessels, the caruncle, and the iris as the cornea bends it.

use glam::{Mat3, Vec2, Vec3};
use tronie_look::{Screen, TextureMap};
use tronie_raster::Lookup;
use tronie_raster::lanes::{Real, V3};

use super::tears::Tears;
use super::{Light, Lit, Patch, Surface, exp2, read, turns, vector};
use crate::anatomy::{GLOBE_MM, Globe, IRIS_PLANE_MM};
use crate::textures::{TILES, VESSELS_MM};
use crate::{Eye, Region};

/// The index of the tears and the aqueous.
const INDEX: f32 = 1.336;
/// How much the cornea enlarges the pupil.
const MAGNIFICATION: f32 = 1.115;
/// The pupil is a little toward the nose, and low.
const PUPIL_OFFSET_MM: Vec2 = Vec2::new(-0.14, -0.06);

/// Where the middle of the pupil seems to be, through the cornea.
pub fn seen_pupil(globe: &Globe) -> Vec3 {
    let apex_mm = globe.apex().length();
    let behind_mm = (apex_mm - IRIS_PLANE_MM) * MAGNIFICATION / INDEX;
    globe.orientation * (PUPIL_OFFSET_MM * MAGNIFICATION).extend(apex_mm - behind_mm)
}

pub struct GlobeMaterial {
    globe: Globe,
    /// From the head's space to the globe's.
    to_globe: Mat3,
    iris: [TextureMap; 2],
    vessels: TextureMap,
    blood: Vec3,
    /// What the conjunctiva's own pigment absorbs. It gathers in patches, and round the limbus.
    melanosis: Vec3,
    /// How clouded the edge of the cornea is.
    arcus: f32,
}

/// Where a ray lands on the iris.
struct Landing<R> {
    /// From the middle of the pupil, as a direction in the iris's plane.
    radial: [R; 2],
    /// From the pupil's edge at 0 to the iris's at 1.
    out: R,
    /// The distance between those edges.
    span_mm: R,
}

/// The clear, loose skin over the white.
struct Conjunctiva<R> {
    albedo: V3<R>,
    /// How stained it is, from 0 to 1.
    stain: R,
    /// Its slopes along x and y and its height.
    bumps: V3<R>,
    /// From 0 by the limbus to 1 in the corners.
    slack: R,
}

impl GlobeMaterial {
    pub fn new(eye: &Eye, globe: Globe) -> Self {
        let (iris, vessels, to_globe) =
            (eye.iris.clone(), eye.vessels.clone(), Mat3::from_quat(globe.orientation.inverse()));
        Self {
            globe,
            to_globe,
            iris,
            vessels,
            blood: eye.palette.blood,
            melanosis: eye.palette.melanin.lerp(Vec3::splat(eye.palette.melanin.y), 0.55)
                * (0.05 + 0.45 * eye.palette.pigment + 0.1 * eye.identity.aged()),
            arcus: eye.identity.aged().powi(2),
        }
    }

    #[inline(always)]
    fn local<S: Screen>(&self, screen: &S, head: V3<S::R>) -> V3<S::R> {
        let rows = self.to_globe.transpose();
        V3::new(
            head.dot(screen.uniform3(rows.x_axis)),
            head.dot(screen.uniform3(rows.y_axis)),
            head.dot(screen.uniform3(rows.z_axis)),
        )
    }

    /// Follows the view through the cornea by Snell's law. All three are in the globe's space.
    #[inline(always)]
    fn land<S: Screen>(&self, screen: &S, point: V3<S::R>, normal: V3<S::R>, view: V3<S::R>) -> Landing<S::R> {
        let facing = normal.dot(view).max(0.0);
        let through = ((facing * facing).complement() * (1.0 / (INDEX * INDEX))).complement().sqrt();
        let ray = normal * (facing * (1.0 / INDEX) - through) - view * (1.0 / INDEX);
        let run = (point.z - IRIS_PLANE_MM).max(0.0) / (-ray.z).max(0.15);
        let (x, y) = (point.x + ray.x * run - PUPIL_OFFSET_MM.x, point.y + ray.y * run - PUPIL_OFFSET_MM.y);
        let radius = (x * x + y * y).max(1e-9).sqrt();
        let radial = [x / radius, y / radius];
        let wobble = radial[0] * radial[1] * (radial[0] * 0.035 + 0.02) + 1.0;
        let pupil = screen.uniform(self.globe.pupil_mm / 2.0 / MAGNIFICATION) * wobble;
        let rim =
            screen.uniform(self.globe.limbus_mm - 0.15) - radial[0] * PUPIL_OFFSET_MM.x - radial[1] * PUPIL_OFFSET_MM.y;
        Landing { radial, out: (radius - pupil) / (rim - pupil), span_mm: rim - pupil }
    }

    /// The cornea gathers light from one side onto the far side of the iris, and the limbus shades the near side.
    #[inline(always)]
    fn iris<S: Screen>(
        &self,
        screen: &S,
        light: &Light,
        patch: &Patch<S::R>,
        landing: &Landing<S::R>,
        lashes: S::R,
    ) -> V3<S::R> {
        let (zero, step) = (lashes.constant(0.0), patch.pixel_mm / landing.span_mm * 1.15);
        let at = [turns(landing.radial[0], landing.radial[1]), landing.out];
        let lookup = Lookup { at, along_x: [zero, step], along_y: [zero; 2] };
        let (albedo, slope) =
            (vector(&screen.texture(&self.iris[0], &lookup)).squared(), screen.texture(&self.iris[1], &lookup));
        let toward = self.to_globe * light.axes[2];
        let far_side = -(landing.radial[0] * screen.uniform(toward.x) + landing.radial[1] * screen.uniform(toward.y));
        let round = landing.radial[0] * screen.uniform(toward.y) - landing.radial[1] * screen.uniform(toward.x);
        let relief = ((slope[1] - 0.5) * far_side - (slope[0] - 0.5) * round) * 4.0;
        let gathered = (far_side * (landing.out.saturate() * 1.45 + 0.1) + relief).exp2()
            * screen.uniform((toward.z * 0.75 + 0.25).max(0.0));
        // The far side is lit through the near side of the cornea, so its own shadow does not count.
        let exposed = patch.exposed.max(far_side.ease(0.0, 0.6) * 0.85);
        let keyed = screen.uniform3(light.key) * (gathered * exposed * patch.open * lashes * 0.6);
        // The iris lies well behind the cornea, so the upper lid shades more of it than of the white.
        let roofed = patch.margin_mm.ease(-2.6, -0.2)
            * patch.position.y.ease(0.0, 3.0)
            * screen.uniform(0.5 + 0.4 * light.axes[2].y.max(0.0));
        let lit = albedo * (keyed + patch.ambient * patch.open) * roofed.complement();
        let edge = step * 0.7 + 0.02;
        (patch.ambient * 0.004).mix(lit, landing.out.ease(-edge, edge))
    }

    /// The white and the flesh of the corner, at a place on the unrolled globe.
    #[inline(always)]
    fn conjunctiva<S: Screen>(&self, screen: &S, patch: &Patch<S::R>, [u, v]: [S::R; 2]) -> Conjunctiva<S::R> {
        let (scale, step) = (1.0 / VESSELS_MM, patch.pixel_mm);
        let seen = read(screen, &self.vessels, [u * scale + 0.5, v * scale + 0.5], step * scale);
        // It is slack toward the corners, where it lies in upright folds and is full of capillaries.
        let slack = patch.position.x.abs().ease(7.0, 11.0);
        let bowed = u * (v * v * 0.004 + 1.0);
        let bumps =
            read(screen, &TILES.pores, [bowed * (1.0 / 20.0), v * (1.0 / 38.0)], (step * (1.0 / 20.0)).max(0.004));
        let capillaries = read(screen, &TILES.mottle, [bowed * (1.0 / 17.0), v * (1.0 / 24.0)], step * (1.0 / 24.0));
        let flush = (capillaries.x - bumps.z * 0.6 - 0.2) * (slack * 0.62 + 0.17);
        let blood = screen.uniform3(self.blood);
        // Deep vessels are seen through the white, which makes them violet, as does the dark behind a thin patch.
        let stops = blood.tint([0.6, 1.0, 1.35]) * (seen.x * 1.15 + (seen.z - 0.52) * 0.2 + flush)
            + (blood * seen.y).tint([1.9, 1.0, 0.95])
            + V3::splat(seen.z - 0.5) * 0.3
            + V3::splat(capillaries.y - 0.5).tint([0.3, 0.22, 0.04]);
        let (albedo, bumps) = (patch.albedo * exp2(stops * -1.0), bumps - bumps.constant([0.5; 3]));
        Conjunctiva { albedo, stain: seen.z, bumps, slack }
    }
}

impl Surface for GlobeMaterial {
    #[inline(always)]
    fn shade<S: Screen>(&self, screen: &S, light: &Light, patch: &Patch<S::R>) -> Lit<S::R> {
        let point = self.local(screen, patch.position);
        let outside = (point.x * point.x + point.y * point.y).sqrt() - screen.uniform(self.globe.limbus_mm);
        let outside = point.z.if_less(0.0, 9.0, outside);
        // Distances along the globe, near enough.
        let unrolled = point.z.constant(2.1 * GLOBE_MM) / (point.z.max(0.0) + 1.1 * GLOBE_MM);
        let on_globe = [point.x * unrolled, point.y * unrolled];
        let lashes = light.through_lashes(screen, patch.position, screen.uniform(light.penumbra_mm() * 1.3 + 0.15));
        let key = screen.uniform3(light.key);
        let lit = key * patch.keyed * lashes.mix(1.0, 0.2) + patch.ambient;
        let Conjunctiva { albedo, stain, bumps, slack } = self.conjunctiva(screen, patch, on_globe);
        let pigment = stain.ease(0.45, 0.9) * 0.55 + outside.ease(1.3, 0.0) * (stain * 1.4) + 0.3;
        let mut color = albedo * lit * exp2(screen.uniform3(self.melanosis) * -pigment);

        let cornea = (patch.position - screen.uniform3(self.globe.cornea)).normalize();
        let (clear, mut in_pupil) = (outside.ease(1.3, 1.15), outside.constant(0.0));
        if screen.anywhere(clear) {
            let landing = self.land(screen, point, self.local(screen, cornea), self.local(screen, patch.view));
            let iris = self.iris(screen, light, patch, &landing, lashes);
            // The white overlaps the cornea as a thinning, bluish veil, furthest at the top and bottom.
            let overlap = outside + point.y * point.y * 0.008 + (stain - 0.5) * 0.35 + bumps.z * 0.06;
            let (veil, haze) =
                (overlap.ease(-0.6, 0.8), overlap.ease(-1.3, 0.0) * screen.uniform(0.025 + 0.2 * self.arcus));
            let thin = color.tint([0.5, 0.53, 0.6]).mix(color, overlap.ease(-0.2, 1.0));
            // Where tears meet a lid they show its colour, and not the iris's.
            color = color.mix(iris.mix(thin, (veil * veil).max(haze)), clear * patch.margin_mm.ease(0.05, -0.12));
            in_pupil = landing.out.if_less(0.0, 1.0, 0.0);
        }

        let tears = Tears::new(patch, cornea, outside, bumps, slack, stain);
        let color = tears.over(screen, light, patch, color, lit);

        let in_iris = in_pupil.if_less(0.5, Region::Iris.number(), Region::Pupil.number());
        let region =
            patch.corner.if_less(0.5, outside.if_less(0.0, in_iris, Region::White.number()), Region::Caruncle.number());
        Lit { color, region, normal: tears.normal() }
    }
}
