//! All that is wet, between the lids: the white and its vessels, the caruncle, and the iris as the cornea bends it.

use glam::{Mat3, Vec2, Vec3};
use tronie_look::{Screen, TextureMap};
use tronie_raster::Lookup;
use tronie_raster::lanes::{Real, V3};

use super::light::fresnel;
use super::{Light, Lit, Patch, Surface, exp2, read, tilted, turns, vector};
use crate::anatomy::{GLOBE_MM, Globe, IRIS_PLANE_MM};
use crate::textures::{SLOPE_RANGE, TILES, VESSELS_MM};
use crate::{Eye, Region};

/// The index of the tears and the aqueous, and the reflectance that follows from it.
const INDEX: f32 = 1.336;
const HEAD_ON: f32 = 0.021;
/// How much the cornea enlarges the pupil.
const MAGNIFICATION: f32 = 1.115;
/// The pupil is a little toward the nose, and low.
const PUPIL_OFFSET_MM: Vec2 = Vec2::new(-0.14, -0.06);

pub struct GlobeMaterial {
    globe: Globe,
    /// From the head's space to the globe's.
    to_globe: Mat3,
    iris: TextureMap,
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
            melanosis: eye.palette.melanin * (0.04 + 0.46 * eye.palette.pigment + 0.1 * eye.identity.aged()),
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
        let albedo =
            vector(&screen.texture(&self.iris, &Lookup { at, along_x: [zero, step], along_y: [zero; 2] })).squared();
        let toward = self.to_globe * light.axes[2];
        let far_side = -(landing.radial[0] * screen.uniform(toward.x) + landing.radial[1] * screen.uniform(toward.y));
        let gathered = (far_side * (landing.out.saturate() * 1.0 + 0.3)).exp2()
            * screen.uniform((toward.z * 0.75 + 0.25).max(0.0));
        let keyed = screen.uniform3(light.key) * (gathered * patch.exposed * patch.open * lashes * 0.92);
        // The iris lies well behind the cornea, so the upper lid shades more of it than of the white.
        let roofed = patch.margin_mm.ease(-3.0, 0.0)
            * patch.position.y.ease(0.0, 3.0)
            * screen.uniform(0.36 + 0.4 * light.axes[2].y.max(0.0));
        let lit = albedo * (keyed + patch.ambient * patch.open) * roofed.complement();
        let edge = step * 0.7 + 0.014;
        (patch.ambient * 0.004).mix(lit, landing.out.ease(-edge, edge))
    }

    /// Its albedo, and how thin it is, from 0 to 1.
    #[inline(always)]
    fn white<S: Screen>(&self, screen: &S, patch: &Patch<S::R>, at: [S::R; 2]) -> (V3<S::R>, S::R) {
        let scale = 1.0 / VESSELS_MM;
        let seen = read(screen, &self.vessels, [at[0] * scale + 0.5, at[1] * scale + 0.5], patch.pixel_mm * scale);
        let blood = screen.uniform3(self.blood);
        // Deep vessels are seen through the white, which makes them violet.
        let stops = blood.tint([0.6, 1.0, 1.08]) * (seen.x * 1.05 + (seen.z - 0.52) * 0.2)
            + (blood * seen.y).tint([2.4, 0.62, 0.48]);
        (patch.albedo * exp2((stops + V3::splat((seen.z - 0.5) * 0.22)) * (patch.corner * 0.6 - 1.0)), seen.z)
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
        let (white, stain) = self.white(screen, patch, on_globe);
        let pigment = stain.ease(0.45, 0.9) * 0.55 + outside.ease(1.3, 0.0) * (stain * 1.4) + 0.3;
        let mut color = white * lit * exp2(screen.uniform3(self.melanosis) * -pigment);

        let cornea = (patch.position - screen.uniform3(self.globe.cornea)).normalize();
        let (clear, mut in_pupil) = (outside.ease(1.3, 1.15), outside.constant(0.0));
        if screen.anywhere(clear) {
            let landing = self.land(screen, point, self.local(screen, cornea), self.local(screen, patch.view));
            let iris = self.iris(screen, light, patch, &landing, lashes);
            // The white overlaps the cornea as a thinning, bluish veil, furthest at the top and bottom.
            let overlap = outside + point.y * point.y * 0.008 + (stain - 0.5) * 0.35;
            let (veil, haze) =
                (overlap.ease(-0.62, 0.7), overlap.ease(-1.3, 0.0) * screen.uniform(0.025 + 0.2 * self.arcus));
            let thin = color.tint([0.52, 0.54, 0.6]).mix(color, overlap.ease(-0.2, 1.0));
            color = color.mix(iris.mix(thin, (veil * veil).max(haze)), clear);
            in_pupil = landing.out.if_less(0.0, 1.0, 0.0);
        }

        // The cornea is smooth. The conjunctiva is not, and breaks up what it mirrors.
        let scale = 1.0 / 34.0;
        let bumps =
            read(screen, &TILES.grain, [on_globe[0] * scale, on_globe[1] * scale], (patch.pixel_mm * scale).max(0.005));
        let rough = (outside.ease(-0.3, 1.5) * 0.05 + patch.corner * 0.13 + patch.margin_mm.ease(-0.4, 0.0) * 0.045)
            * SLOPE_RANGE;
        let smooth = patch.normal.mix(cornea, outside.ease(0.0, -0.5) * patch.margin_mm.ease(-0.3, -0.6));
        let normal = tilted(smooth, [(bumps.x - 0.5) * rough, (bumps.y - 0.5) * rough]);
        let facing = normal.dot(patch.view).max(0.0);
        let ray = normal * (facing * 2.0) - patch.view;
        let lamps = light.lamps(screen, patch.position, ray, patch.pixel_mm * 0.7 + rough * 0.1) * patch.exposed;
        let mirrored = lamps + light.room(screen, ray) * (patch.open * patch.open);
        // Tears bend sharply at the lids and on the caruncle, where a pixel holds many normals.
        let curved = patch.margin_mm.ease(-0.45, -0.15).max(patch.corner);
        let keyed = key * (light.highlight(screen, normal, patch.view, 0.075) * patch.exposed);
        let glints = (keyed
            + screen.uniform3(light.ambient)
                * (light.fill_highlight(screen, normal, patch.view, 0.12) * patch.open * 1.8))
            * (curved * (patch.open * 1.5 + 0.1));
        color = color + mirrored * (fresnel(facing, HEAD_ON) * (curved * -0.6 + 1.0)) + glints;

        let in_iris = in_pupil.if_less(0.5, Region::Iris.number(), Region::Pupil.number());
        let region =
            patch.corner.if_less(0.5, outside.if_less(0.0, in_iris, Region::White.number()), Region::Caruncle.number());
        Lit { color, region, normal }
    }
}
