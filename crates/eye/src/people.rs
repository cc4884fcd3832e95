//! Plausible random people: traits that go together are drawn together.

use glam::Vec3;

use crate::identity::{Brow, EyeSide, Fold, Identity, Iris, Lashes, LidType, Opening, Sclera, Skin, Tint};
use crate::math::{Dice, ease, mix};

/// Inner colour, outer colour and melanin, from the palest iris to the darkest.
const IRISES: [(u32, u32, f32); 10] = [
    (0x7d858a, 0x667683, 0.05),
    (0x87836f, 0x67737a, 0.1),
    (0x827e6e, 0x6c7475, 0.12),
    (0x827852, 0x646f62, 0.22),
    (0x795d38, 0x62644b, 0.35),
    (0x6d4b2b, 0x625636, 0.5),
    (0x61422a, 0x5a432b, 0.68),
    (0x503321, 0x4a3222, 0.8),
    (0x3c281c, 0x37251b, 0.9),
    (0x2e1f17, 0x2b1d16, 0.97),
];

/// From fair to black.
const HAIRS: [u32; 5] = [0x765236, 0x573824, 0x3c271b, 0x221914, 0x151110];

fn varied(dice: &mut Dice, rgb: u32, sigma: f32) -> Tint {
    let cast = Vec3::new(dice.spread(sigma), 0.0, dice.spread(sigma)) + 1.0;
    Tint((Tint::hex(rgb).0 * cast * (1.0 + dice.spread(sigma * 2.0))).min(Vec3::ONE))
}

impl Identity {
    /// The person of a seed.
    pub fn random(seed: u32) -> Self {
        let dice = &mut Dice::new(seed.into(), "person");
        let (monk, age) = (dice.between(1.0, 10.0), 16.0 + 62.0 * dice.unit().powf(1.7));
        let lid = match dice.unit() {
            share if share < 0.42 => LidType::Double,
            share if share < 0.64 => LidType::Hooded,
            share if share < 0.76 => LidType::DeepSet,
            share if share < 0.89 => LidType::Epicanthic,
            _ => LidType::Mono,
        };
        let folded = matches!(lid, LidType::Mono | LidType::Epicanthic);
        let pigment = ease(monk, 3.5, 8.0).max(if folded { 0.8 } else { 0.0 });
        let mut shade = |count: usize| (dice.between(pigment * 0.8, mix(0.68, 1.0, pigment)) * count as f32) as usize;
        let ((inner, outer, melanin), hair) = (IRISES[shade(10).min(9)], shade(5).min(4));
        let (usual, aged) = (lid.fold(), ease(age, 30.0, 85.0));
        let mut person = Self {
            seed: Some(seed),
            age,
            side: dice.pick(&[EyeSide::Left, EyeSide::Right]),
            lid,
            opening: Opening {
                nasal_mm: dice.middling(13.0, 15.4),
                temporal_mm: dice.middling(10.0, 12.0),
                up_mm: dice.middling(3.6, 5.7) - 0.6 * aged - if folded { 0.4 } else { 0.0 },
                down_mm: dice.middling(4.8, 6.0),
                inner_drop_mm: dice.middling(1.0, 2.7),
                outer_drop_mm: dice.middling(0.4, 2.2),
                tilt_deg: dice.middling(-1.0, 5.0) - 2.0 * aged + if folded { 2.0 } else { 0.0 },
                lake: dice.middling(0.3, 0.95) * if folded { 0.6 } else { 1.0 },
            },
            fold: Fold {
                height_mm: usual.height_mm * dice.middling(0.85, 1.2),
                depth: (usual.depth * dice.middling(0.85, 1.3)).min(1.0),
                hood: (usual.hood + dice.between(0.0, 0.2) + 0.2 * aged).min(1.0),
                epicanthus: usual.epicanthus * dice.middling(0.8, 1.4),
                rim_mm: dice.middling(0.45, 1.05),
            },
            skin: Skin {
                monk,
                undertone: dice.middling(-0.45, 0.25) + if folded { 0.12 } else { 0.0 },
                oil: dice.middling(0.25, 0.9),
                freckles: dice.unit().powi(3) * (1.0 - 0.6 * pigment),
                flush: dice.middling(0.2, 0.9),
            },
            iris: Iris {
                inner: varied(dice, inner, 0.04),
                outer: varied(dice, outer, 0.04),
                melanin,
                diameter_mm: dice.middling(11.2, 12.4),
                collarette: dice.middling(0.24, 0.42),
                crypts: dice.unit(),
                furrows: dice.unit(),
                freckles: dice.unit().powi(2),
                limbal_ring: dice.between(0.6, 1.0) - 0.4 * aged,
                pupil: dice.middling(0.27, 0.45) - 0.05 * aged,
            },
            sclera: Sclera {
                color: Tint(
                    Tint::hex(0xe2dfdd).0.lerp(Tint::hex(0xe0d4c0).0, (pigment + aged) * dice.between(0.3, 0.5)),
                ),
                vessels: dice.middling(0.2, 1.0),
            },
            lashes: Lashes {
                color: varied(dice, HAIRS[(hair + 1).min(4)], 0.06),
                length_mm: dice.middling(6.0, 9.0) - aged,
                density: dice.middling(0.75, 1.25) - 0.2 * aged,
                curl: dice.middling(0.52, 1.0) * if folded { 0.42 } else { 1.0 },
                clumping: dice.middling(0.2, 0.75),
                mascara: if dice.chance(0.15) { dice.between(0.3, 0.9) } else { 0.0 },
            },
            brow: Brow {
                color: varied(dice, HAIRS[hair], 0.06),
                height_mm: 0.0,
                depth_mm: dice.middling(4.5, 8.5),
                length_mm: dice.middling(38.0, 47.0),
                arch_mm: dice.middling(1.5, 4.5),
                tail_drop_mm: dice.middling(2.0, 6.0),
                density: dice.middling(0.5, 1.2),
            },
        };
        person.brow.height_mm = (person.least_brow_mm() + dice.between(1.5, 5.0)).min(20.0);
        person
    }

    /// About the lowest that a brow can start and stay clear of both the crease and the lashes.
    pub(crate) fn least_brow_mm(&self) -> f32 {
        let lashes = self.lashes.length_mm * (0.17 + 0.63 * self.lashes.curl);
        self.opening.up_mm + (self.fold.height_mm + 0.6).max(lashes + 0.6)
    }
}
