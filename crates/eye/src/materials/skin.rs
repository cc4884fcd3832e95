//! Skin: blotches of blood and melanin, a relief of furrows and lines, and a film of oil over it.
//!
//! Light spreads under the skin, so the relief shows far more in the shine than in the diffuse light, and least in red.

use glam::{Vec2, Vec3};
use tronie_look::Screen;
use tronie_raster::lanes::{Real, V3};

use super::light::fresnel;
use super::{Light, Lit, Patch, Surface, exp2, read, tilted};
use crate::textures::{SLOPE_RANGE, TILES};
use crate::{Eye, Region};

/// The widths of the tiles on the skin.
const GRAIN_MM: [f32; 2] = [12.0, 23.0];
const LINES_MM: Vec2 = Vec2::new(21.0, 12.0);
const MOTTLE_MM: f32 = 42.0;

pub struct SkinMaterial {
    /// Where this person's skin lies on the tiles.
    offset: Vec2,
    blood: Vec3,
    melanin: Vec3,
    freckles: f32,
    wet: f32,
    /// How large the grain is, and how bright its sparkle. The camera opens up for dark skin, which would look like metal.
    coarseness: f32,
    sparkle: f32,
}

/// The fine relief at a point: slopes along x and y, and a height, in standard deviations.
struct Relief<R> {
    slope: [R; 2],
    height: R,
    /// The part of the slope that is the finest grain.
    fine: [R; 2],
}

#[inline(always)]
fn centred<R: Real>(texel: V3<R>) -> V3<R> {
    (texel - texel.constant([0.5; 3])) * SLOPE_RANGE
}

impl SkinMaterial {
    pub fn new(eye: &Eye, wet: f32) -> Self {
        let (mut dice, skin, palette) = (eye.identity.dice("tiles"), &eye.identity.skin, &eye.palette);
        let uneven = 1.0 + 0.6 * eye.identity.aged();
        Self {
            offset: Vec2::new(dice.unit(), dice.unit()) * 200.0,
            blood: palette.blood * (0.03 + 0.05 * skin.flush) * uneven,
            melanin: palette.melanin * (0.036 + 0.03 * palette.pigment) * uneven,
            freckles: 3.0 + 16.0 * skin.freckles + 5.0 * eye.identity.aged(),
            wet,
            coarseness: dice.between(0.88, 1.2) + 0.2 * eye.identity.aged(),
            sparkle: 1.25 - 0.8 * palette.pigment,
        }
    }

    /// The grain is read twice, turned and at two sizes, so that its tile never shows.
    #[inline(always)]
    fn relief<S: Screen>(&self, screen: &S, patch: &Patch<S::R>, [u, v]: [S::R; 2]) -> Relief<S::R> {
        let (near, far) = (
            screen.uniform(1.0 / (GRAIN_MM[0] * self.coarseness)),
            screen.uniform(1.0 / (GRAIN_MM[1] * self.coarseness)),
        );
        let step = patch.pixel_mm * 0.75;
        let fine = centred(read(screen, &TILES.grain, [u * near, v * near], step * near));
        let coarse =
            centred(read(screen, &TILES.grain, [(u * 0.8 - v * 0.6) * far, (u * 0.6 + v * 0.8) * far], step * far));
        let flow = patch.flow_mm + coarse.z * 0.012 + screen.uniform(self.offset.y);
        let lines = centred(read(
            screen,
            &TILES.lines,
            [u * (1.0 / LINES_MM.x), flow * (1.0 / LINES_MM.y)],
            step * (1.0 / LINES_MM.y),
        ));
        let ([along_x, along_y], lined) = (patch.along, patch.lines * 0.11);
        let (fine, coarse) = (fine * (patch.grain * 0.135), coarse * (patch.grain * 0.11));
        Relief {
            slope: [
                coarse.x * 0.8 + coarse.y * 0.6 + (lines.x * along_x * 0.5 - lines.y * along_y) * lined,
                coarse.y * 0.8 - coarse.x * 0.6 + (lines.x * along_y * 0.5 + lines.y * along_x) * lined,
            ],
            height: fine.z * 0.7 + coarse.z + lines.z * lined,
            fine: [fine.x, fine.y],
        }
    }
}

impl Surface for SkinMaterial {
    #[inline(always)]
    fn shade<S: Screen>(&self, screen: &S, light: &Light, patch: &Patch<S::R>) -> Lit<S::R> {
        let at = [patch.rest[0] + screen.uniform(self.offset.x), patch.rest[1] + screen.uniform(self.offset.y)];
        let Relief { slope, height, fine } = self.relief(screen, patch, at);
        let scale = 1.0 / MOTTLE_MM;
        let mottle = read(screen, &TILES.mottle, [at[0] * scale, at[1] * scale], patch.pixel_mm * scale);
        let blotch = centred(mottle);
        let melanin = blotch.y + mottle.z * screen.uniform(self.freckles) * patch.mucosa.complement() - height * 3.8;
        let stops = screen.uniform3(self.blood) * (blotch.x - height * 2.5) + screen.uniform3(self.melanin) * melanin;
        let albedo = patch.albedo * exp2(stops * -1.0);

        let (toward, key) = (screen.uniform3(light.axes[2]), screen.uniform3(light.key));
        let normal = tilted(patch.normal, [slope[0] + fine[0], slope[1] + fine[1]]);
        let lashes = light.through_lashes(screen, patch.position, screen.uniform(light.penumbra_mm()));
        let relief = (normal.dot(toward).max(0.0) - patch.normal.dot(toward).max(0.0)) * patch.exposed;
        let keyed = (patch.keyed + V3::splat(relief).tint([0.22, 0.36, 0.44]))
            * V3::splat(lashes).mix(key.constant([1.0; 3]), 0.15);
        let filled = (normal - patch.normal).dot(screen.uniform3(light.fill + Vec3::Y * 0.6)) * 0.28 + 1.0;
        let diffuse = albedo * (key * keyed + patch.ambient * filled);

        // Oil stands on the mounds and not in the furrows, so the sparkle is the relief's own.
        let (oil, raised) = (patch.oil * patch.mucosa.complement(), (height * 3.5 + 1.0).max(0.1));
        let sheen = light.highlight(screen, normal, patch.view, 0.38) * (patch.oil * 1.4).min(oil * 0.5 + 0.55);
        let steep = blotch.x.abs() * 0.45 + 1.55;
        let glossy = tilted(patch.normal, [slope[0] * 1.4 + fine[0] * steep, slope[1] * 1.4 + fine[1] * steep]);
        let gloss =
            oil * oil.min(1.0) * screen.uniform(self.sparkle) + patch.mucosa * screen.uniform(0.5 + 0.6 * self.wet);
        let sparkle = light.highlight(screen, glossy, patch.view, 0.07) * gloss;
        // The edge of a glint is light that has been a little way into the skin, and has its colour.
        let shine = key.mix(key * albedo.sqrt() * 1.7, 0.45) * ((sheen + sparkle) * raised * patch.exposed * lashes);
        let mirrored = fresnel(normal.dot(patch.view) * 0.8 + 0.2, 0.028) * (normal.y * 0.5 + 0.35)
            + light.fill_highlight(screen, glossy, patch.view, 0.17) * gloss * raised * 1.1;
        let room = screen.uniform3(light.ambient) * (mirrored * patch.open * patch.open * (patch.oil * 2.5).min(1.0));
        Lit { color: diffuse + shine + room, region: oil.constant(Region::Skin.number()), normal }
    }
}
