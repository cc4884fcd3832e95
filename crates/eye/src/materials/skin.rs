//! Skin: blotches of blood and melanin, a relief of wrinkles, pores and grain, and a film of oil over it.
//!
//! Light spreads under the skin, so the relief shows far more in the shine than in the diffuse light, and least in red.

use glam::{Vec2, Vec3};
use tronie_look::{Screen, TextureMap};
use tronie_raster::lanes::{Real, V3};

use super::light::fresnel;
use super::{Light, Lit, Patch, Surface, exp2, read, tilted};
use crate::textures::{SLOPE_RANGE, TILES, WRINKLE_RANGE, WRINKLES_MM};
use crate::{Eye, Region};

/// The widths of the tiles on the skin.
const GRAIN_MM: f32 = 14.0;
const PORES_MM: f32 = 27.0;
const MOTTLE_MM: f32 = 42.0;

pub struct SkinMaterial {
    /// Where this person's skin lies on the tiles.
    offset: Vec2,
    wrinkles: TextureMap,
    blood: Vec3,
    melanin: Vec3,
    freckles: f32,
    wet: f32,
    /// How bright the sparkle is. The camera opens up for dark skin, which would look like metal.
    sparkle: f32,
    /// How large the pores and the grain are.
    coarseness: f32,
}

/// The relief at a point.
struct Relief<R> {
    /// Along x and y: that which shades the skin, and that which only its oil shows.
    slope: [R; 2],
    fine: [R; 2],
    /// About 1 at the bottom of a crease or a pore, and below 0 on a bump.
    hollow: R,
}

#[inline(always)]
fn centred<R: Real>(texel: V3<R>) -> V3<R> {
    texel - texel.constant([0.5; 3])
}

impl SkinMaterial {
    pub fn new(eye: &Eye, wet: f32) -> Self {
        let (mut dice, skin, palette) = (eye.identity.dice("tiles"), &eye.identity.skin, &eye.palette);
        let uneven = 1.0 + 0.4 * eye.identity.aged();
        Self {
            offset: Vec2::new(dice.unit(), dice.unit()) * 200.0,
            wrinkles: eye.wrinkles.clone(),
            blood: palette.blood * (0.055 + 0.05 * skin.flush) * (1.0 - 0.55 * palette.pigment) * uneven,
            melanin: palette.melanin * (0.05 + 0.03 * palette.pigment) * uneven,
            freckles: 6.5 + 11.0 * skin.freckles + 2.0 * eye.identity.aged(),
            wet,
            sparkle: 0.42 - 0.28 * palette.pigment,
            coarseness: dice.between(0.88, 1.15) + 0.2 * eye.identity.aged(),
        }
    }

    /// The two tiles lie at an angle to each other, so that neither's repeats show.
    #[inline(always)]
    fn relief<S: Screen>(&self, screen: &S, patch: &Patch<S::R>, [u, v]: [S::R; 2]) -> Relief<S::R> {
        let (near, far) =
            (screen.uniform(1.0 / (GRAIN_MM * self.coarseness)), screen.uniform(1.0 / (PORES_MM * self.coarseness)));
        let (step, dry, own) = (patch.pixel_mm, patch.mucosa * -0.4 + 1.0, 1.0 / WRINKLES_MM);
        let grain = centred(read(screen, &TILES.grain, [u * near, v * near], step * near * 0.7)) * (dry * 1.1);
        let pores =
            centred(read(screen, &TILES.pores, [(u * 0.8 - v * 0.6) * far, (u * 0.6 + v * 0.8) * far], step * far))
                * (patch.margin_mm.ease(3.0, 9.0) * 0.4 + 0.36);
        let lines =
            centred(read(screen, &self.wrinkles, [patch.rest[0] * own + 0.5, patch.rest[1] * own + 0.5], step * own))
                * patch.lines;
        // A fine line is nearly as dark as a deep one.
        let creased = lines.z / (lines.z.abs() + 0.06 / WRINKLE_RANGE[1]);
        let (pitted, pores) = (pores.z, [pores.x * 0.8 + pores.y * 0.6, pores.y * 0.8 - pores.x * 0.6]);
        Relief {
            slope: [pores[0] * 0.6 + lines.x * WRINKLE_RANGE[0], pores[1] * 0.6 + lines.y * WRINKLE_RANGE[0]],
            fine: [grain.x + pores[0] * 0.9, grain.y + pores[1] * 0.9],
            hollow: creased * 1.7 - 0.15 - pitted * 1.1 - grain.z * 0.5,
        }
    }
}

impl Surface for SkinMaterial {
    #[inline(always)]
    fn shade<S: Screen>(&self, screen: &S, light: &Light, patch: &Patch<S::R>) -> Lit<S::R> {
        // The sides of the face turn away, so their skin is longer than it looks from the front.
        let unrolled = patch.rest[0] * (patch.rest[0] * patch.rest[0] * 3.5e-4 + 1.0);
        let at = [unrolled + screen.uniform(self.offset.x), patch.rest[1] + screen.uniform(self.offset.y)];
        let Relief { slope, fine, hollow } = self.relief(screen, patch, at);
        let scale = 1.0 / MOTTLE_MM;
        let mottle = read(screen, &TILES.mottle, [at[0] * scale, at[1] * scale], patch.pixel_mm * scale);
        let blotch = centred(mottle) * SLOPE_RANGE;
        let melanin = blotch.y + mottle.z * screen.uniform(self.freckles) * patch.mucosa.complement();
        let stops = screen.uniform3(self.blood) * (blotch.x * (patch.mucosa * 1.5 + 1.0))
            + screen.uniform3(self.melanin) * melanin
            + V3::splat(hollow).tint([0.08, 0.15, 0.2]);
        let albedo = patch.albedo * exp2(stops * -1.0);

        let (toward, key) = (screen.uniform3(light.axes[2]), screen.uniform3(light.key));
        let normal = tilted(patch.normal, [slope[0] + fine[0] * 0.3, slope[1] + fine[1] * 0.3]);
        // The lashes' shadows blur with distance, until nothing is left of them.
        let (near, mut lashes) = (patch.margin_mm.ease(8.0, 2.5), hollow.constant(1.0));
        if screen.anywhere(near) {
            let blur_mm = (patch.margin_mm * 0.22 + 0.7) * screen.uniform(light.penumbra_mm());
            lashes = lashes.mix(light.through_lashes(screen, patch.position, blur_mm), near);
        }
        let relief = (normal.dot(toward).max(0.0) - patch.normal.dot(toward).max(0.0)) * patch.exposed;
        let keyed = (patch.keyed + V3::splat(relief).tint([0.42, 0.55, 0.6]))
            * V3::splat(lashes).mix(key.constant([1.0; 3]), 0.15);
        let filled = (normal - patch.normal).dot(screen.uniform3(light.fill + Vec3::Y * 0.6)) * 0.2 + 1.0;
        let diffuse = albedo * (key * keyed + patch.ambient * filled);

        // Oil stands on the mounds and not in the furrows.
        let raised = (hollow * -0.9 + 1.05).max(0.1);
        let rough = blotch.x * 0.2 + patch.oil * 0.7 + 0.5;
        let glossy = tilted(patch.normal, [slope[0] * 1.25 + fine[0] * rough, slope[1] * 1.25 + fine[1] * rough]);
        // A few facets are far steeper than the rest, and glint a long way from the highlight.
        let steep = (fine[0] * fine[0] + fine[1] * fine[1]) * 14.0 + rough;
        let facet = tilted(patch.normal, [slope[0] + fine[0] * steep, slope[1] + fine[1] * steep]);
        let gloss = patch.oil * patch.oil.min(1.0) * screen.uniform(self.sparkle);
        let gloss = gloss.mix(screen.uniform(0.5 + 0.7 * self.wet), patch.mucosa);
        // A pixel that holds many facets sees them as roughness, and so does a broad lamp.
        let tight =
            (patch.pixel_mm.min(0.2) * 0.3 + screen.uniform(0.065 + light.spread())) * (patch.mucosa * -0.4 + 1.0);
        // Even the smoothest facet is too small to mirror the whole lamp.
        let sparkle = light.highlight(screen, facet, patch.view, tight) * gloss;
        let shine = light.highlight(screen, glossy, patch.view, tight.constant(0.33)) * (patch.oil * 1.3).min(0.95)
            + sparkle / (sparkle * 3.5 + 1.0);
        let mirrored = fresnel(normal.dot(patch.view) * 0.8 + 0.2, 0.028) * (normal.y * 0.5 + 0.35)
            + light.fill_highlight(screen, glossy, patch.view, 0.25) * (gloss * 1.8 + 0.4);
        let room = screen.uniform3(light.ambient) * (mirrored * patch.open * patch.open * (patch.oil * 2.5).min(1.0));
        let color = diffuse + (key * (shine * patch.exposed * lashes) + room) * raised;
        Lit { color, region: gloss.constant(Region::Skin.number()), normal }
    }
}
