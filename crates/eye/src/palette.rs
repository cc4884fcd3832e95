//! A person's tissues as albedos, in visible light or near-infrared.

use glam::Vec3;
use serde::Serialize;

use crate::identity::{Identity, Tint};
use crate::math::{ease, mix};

/// The Monk Skin Tone scale (Monk and Google, 2022).
const MONK: [u32; 10] =
    [0xf6ede4, 0xf3e7db, 0xf7ead0, 0xeadaba, 0xd7bd96, 0xa07e56, 0x825c43, 0x604134, 0x3a312a, 0x292420];
const GOLD: Vec3 = Vec3::new(0.93, 1.0, 0.86);
const FLESH: Vec3 = Vec3::new(0.55, 0.255, 0.215);

/// The light that a camera sees.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Spectrum {
    /// Colour.
    #[default]
    Visible,
    /// About 850 nm, where melanin and blood absorb little: every iris is pale, and skin tones are close.
    Infrared,
}

/// Linear albedos, and what pigments absorb.
#[derive(Clone, Copy, Debug)]
pub struct Palette {
    pub skin: Vec3,
    /// The wet rim of the lids, which keeps some of the skin's pigment.
    pub rim: Vec3,
    pub caruncle: Vec3,
    pub sclera: Vec3,
    /// Inside and outside.
    pub iris: [Vec3; 2],
    /// How far pigment hides the iris's fibres.
    pub iris_melanin: f32,
    pub lashes: Vec3,
    pub brow: Vec3,
    /// What a unit of blood absorbs, in stops.
    pub blood: Vec3,
    /// What a unit of melanin does.
    pub melanin: Vec3,
    /// How far light spreads under the skin.
    pub scatter_mm: Vec3,
    /// From 0 on pale skin to 1 on the darkest.
    pub pigment: f32,
}

/// The swatches are colours of lit skin on a screen, and the palest would reflect nine tenths of the light. A power
/// and a flesh-coloured filter bring them to albedos.
fn skin_albedo(monk: f32, undertone: f32) -> Vec3 {
    let below = (monk as usize).clamp(1, 9);
    let swatch = Tint::hex(MONK[below - 1]).0.lerp(Tint::hex(MONK[below]).0, monk - below as f32);
    // The two darkest swatches are nearly grey, and the middle ones yellower than the thin skin of the lids.
    let warmth = Vec3::ONE.lerp(Vec3::new(1.4, 0.98, 0.86), ease(monk, 8.0, 9.0));
    let thin = Vec3::new(
        1.0,
        1.0,
        1.0 + 0.42 * crate::math::bell(monk - 5.6, 1.4) + 0.09 * crate::math::bell(monk - 3.3, 0.7),
    );
    swatch.powf(0.72)
        * Vec3::new(0.70, mix(0.495, 0.625, ease(monk, 4.5, 8.0)), mix(0.39, 0.5, ease(monk, 5.0, 8.0)))
        * GOLD.powf(undertone)
        * warmth
        * thin
}

impl Palette {
    pub fn of(person: &Identity, spectrum: Spectrum) -> Self {
        let (skin, pigment) = (skin_albedo(person.skin.monk, person.skin.undertone), ease(person.skin.monk, 4.0, 9.5));
        let toward_flesh = |share: f32| skin.powf(1.0 - share) * FLESH.powf(share);
        let visible = Self {
            skin,
            rim: toward_flesh(mix(0.45, 0.2, pigment)) * Vec3::new(0.88, 0.92, mix(0.98, 1.06, pigment)),
            caruncle: toward_flesh(mix(0.88, 0.46, pigment)) * Vec3::new(0.95, 0.86, 0.82),
            sclera: person.sclera.color.0 * mix(0.96, 0.66, pigment),
            iris: [person.iris.inner.0, person.iris.outer.0],
            iris_melanin: person.iris.melanin,
            lashes: person.lashes.color.0.lerp(Vec3::splat(0.004), person.lashes.mascara),
            brow: person.brow.color.0,
            blood: Vec3::new(0.14, 1.0, 0.95),
            melanin: Vec3::new(0.62, 0.97, 1.42),
            scatter_mm: Vec3::new(0.95, 0.48, 0.26) * mix(1.0, 0.6, pigment),
            pigment,
        };
        match spectrum {
            Spectrum::Visible => visible,
            Spectrum::Infrared => Self {
                skin: Vec3::splat(mix(0.62, 0.4, pigment)),
                rim: Vec3::splat(mix(0.58, 0.44, pigment)),
                caruncle: Vec3::splat(0.52),
                sclera: Vec3::splat(0.5),
                iris: [0.2, 0.17].map(|albedo| Vec3::splat(albedo + 0.06 * person.iris.melanin)),
                iris_melanin: 0.35,
                lashes: Vec3::splat(visible.lashes.x.sqrt() * 0.5),
                brow: Vec3::splat(visible.brow.x.sqrt() * 0.7),
                blood: Vec3::splat(0.12),
                melanin: Vec3::splat(0.2),
                scatter_mm: Vec3::splat(1.3),
                pigment,
            },
        }
    }

    /// What is left of light after so much more blood and melanin.
    #[inline]
    pub fn filter(&self, blood: f32, melanin: f32) -> Vec3 {
        // A Padé form of the power, within 2% up to a stop and a half, since this is asked at every vertex.
        let half = (self.blood * blood + self.melanin * melanin) * (std::f32::consts::LN_2 / 4.0);
        let root = ((1.0 - half) / (1.0 + half)).max(Vec3::ZERO);
        root * root
    }
}
