//! All below the neck: legs, skirts, arms, tails, wings and props.

use glam::Vec2;
use tronie_parts::{Part, Role, Side};

use super::survey::{Cloud, FEET, bounds_of, feet};
use super::{Basis, Draft, sided};

/// Degrees of swing at the first link.
const SKIRT_SWAY: f32 = 0.8;
const ARM_SWAY: f32 = 0.7;
const TAIL_SWAY: f32 = 1.8;
const WING_SWAY: f32 = 1.4;
/// An arm hangs free if it points down at least this steeply, as a cosine.
const HANGING: f32 = 0.7;

impl Draft<'_> {
    pub(super) fn dress(&mut self) {
        let (furniture, props) = self.objects();
        self.bind(&self.all(&[Role::Background]), &["root"], &[]);
        self.bind(&furniture, &["root"], &[]);
        self.bind(&props, &["chest"], &[]);
        let seated = self.survey.touches(&self.survey.cloud(&[Role::Bottomwear, Role::Legwear]), &furniture);
        self.legs(seated);
        if !seated {
            self.skirts();
        }
        self.arms(&furniture, &props);
        for (role, stem, parent, links, sway_deg) in
            [(Role::Tail, "tail", "hip", 3, TAIL_SWAY), (Role::Wings, "wing", "chest", 2, WING_SWAY)]
        {
            for part in self.all(&[role]) {
                let anchor = if role == Role::Tail { self.body.hip.0 } else { self.body.chest() };
                let (side, whole) = (self.survey.parts[part].side, self.survey.parts[part].piece_of.is_none());
                let points = self
                    .survey
                    .trace(&[part], anchor, links)
                    .filter(|_| whole && (role == Role::Tail || side.is_some()));
                let name = side.map_or(stem.to_owned(), |side| sided(stem, side));
                let sway_deg = if side == Some(Side::Right) { -sway_deg } else { sway_deg };
                let chain = points.and_then(|points| self.chain(&name, parent, points, sway_deg));
                self.bind(&[part], &[parent], chain.as_slice());
            }
        }
    }

    /// Objects that stand on the ground or touch no arm, and then those that are carried.
    fn objects(&self) -> (Vec<usize>, Vec<usize>) {
        let survey = self.survey;
        let arms = survey.cloud(&[Role::Handwear]);
        let whole = |part: usize| survey.parts[part].piece_of.unwrap_or(part);
        let objects = self.all(&[Role::Objects]);
        objects.iter().partition(|part| {
            let pieces: Vec<_> = objects.iter().copied().filter(|other| whole(*other) == whole(**part)).collect();
            let grounded = |piece: &usize| bounds_of(&survey.parts[*piece]).most.y > survey.figure.at(0.0, 0.9).y;
            pieces.iter().any(grounded) || !survey.touches(&arms, &pieces)
        })
    }

    /// The hip of a figure that stands can sway over its feet.
    fn legs(&mut self, seated: bool) {
        let (hip, stature) = (self.body.hip.0, self.survey.stature());
        let lower = self.all(&[Role::Bottomwear, Role::Legwear, Role::Footwear]);
        let soles = feet(self.survey.parts, stature).into_iter().map(|part| bounds_of(&self.survey.parts[part]).most.y);
        let ankles = soles.reduce(f32::min).map(|sole| sole - FEET * stature);
        if let Some(ankles) = ankles.filter(|ankles| !seated && ankles - hip.y > 0.6 * self.body.torso_px()) {
            let stance = self.anchor("stance", "hip", [hip, hip.with_y(ankles)]);
            self.bind(&lower, &["hip", &stance], &[]);
        } else {
            self.bind(&lower, &["hip"], &[]);
        }
    }

    /// Three chains in a skirt, or in the skirt of a dress.
    fn skirts(&mut self) {
        let (hip, torso_px) = (self.body.hip.0, self.body.torso_px());
        let survey = self.survey;
        let below_hip = |parts: &[usize]| survey.cloud_of(parts).such(|point| point.y > hip.y);
        let is_skirt = |part: &usize| flares(&below_hip(&[survey.parts[*part].piece_of.unwrap_or(*part)]), torso_px);
        let skirts: Vec<_> = self.all(&[Role::Bottomwear, Role::Topwear]).into_iter().filter(is_skirt).collect();
        let cloth = below_hip(&skirts);
        let Some(bounds) = cloth.bounds() else { return };
        let mut chains = Vec::new();
        for (stem, across) in [("skirt_r", 0.17), ("skirt", 0.5), ("skirt_l", 0.83)] {
            let at = |y: f32| cloth.row(y).bounds().map_or(hip.x, |row| row.at(across, 0.0).x);
            let x = at(bounds.at(0.0, 0.8).y);
            // Each ends at the hem of its own column.
            let Some(column) = cloth.such(|point| (point.x - x).abs() <= 2.0 * cloth.step).bounds() else { continue };
            let joint = |link: usize| {
                let y = bounds.least.y + (column.most.y - cloth.step - bounds.least.y) * link as f32 / 3.0;
                cloth.snap(Vec2::new(if link == 3 { x } else { at(y) }, y))
            };
            chains.extend(self.chain(stem, "hip", (0..=3).map(joint).collect(), SKIRT_SWAY));
        }
        for part in skirts {
            let bones = if survey.parts[part].role == Role::Topwear { &["hip", "chest"][..] } else { &["hip"] };
            self.bind(&[part], bones, &chains);
        }
    }

    fn arms(&mut self, furniture: &[usize], props: &[usize]) {
        let (survey, neck) = (self.survey, self.body.neck.0);
        self.bind(&self.all(&[Role::Handwear]), &["chest"], &[]);
        for side in [Some(Side::Right), Some(Side::Left), None] {
            let is_arm = |part: &Part| part.role == Role::Handwear && part.side == side;
            let parts: Vec<_> = (0..survey.parts.len()).filter(|part| is_arm(&survey.parts[*part])).collect();
            let arm = survey.cloud_of(&survey.shown(is_arm));
            let Some(bounds) = arm.bounds() else { continue };
            let lower = arm.such(|point| point.y > bounds.centre().y);
            if survey.touches(&lower, furniture) {
                // The shoulder rises with each breath, and the hand stays on the desk.
                let name = side.map_or("hands".to_owned(), |side| sided("hand", side));
                let anchor = self.anchor(&name, "chest", [bounds.at(0.5, 0.05), bounds.at(0.5, 1.0)]);
                self.bind(&parts, &["chest", &anchor], &[]);
                continue;
            }
            let keyed = side.and_then(|side| self.joints.arm(side));
            let basis = if keyed.is_some() { Basis::Keypoint } else { Basis::Art };
            let Some((side, points)) = side.zip(keyed.or_else(|| survey.trace(&survey.shown(is_arm), neck, 2))) else {
                continue;
            };
            let others = survey.shown(|part| part.role == Role::Handwear && part.side != Some(side));
            let hangs = points.windows(2).all(|link| (link[1] - link[0]).normalize_or_zero().y > HANGING);
            let free = hangs && !survey.touches(&lower, props) && !survey.touches(&lower, &others);
            let sway_deg = if !free {
                0.0
            } else if side == Side::Left {
                ARM_SWAY
            } else {
                -ARM_SWAY
            };
            let chain = self.chain(&sided("arm", side), "chest", points, sway_deg);
            self.plan.chains.last_mut().filter(|_| chain.is_some()).into_iter().for_each(|arm| arm.basis = basis);
            self.bind(&parts, &["chest"], chain.as_slice());
        }
    }
}

/// Whether cloth below the hip is one tube that widens, as trousers are not.
fn flares(cloth: &Cloud, torso_px: f32) -> bool {
    let Some(bounds) = cloth.bounds().filter(|cloth| cloth.size().y > 0.25 * torso_px) else { return false };
    let low = bounds.at(0.0, 0.75).y;
    let mut columns: Vec<_> = cloth.row(low).points.iter().map(|point| point.x).collect();
    columns.sort_by(f32::total_cmp);
    let whole = columns.windows(2).all(|pair| pair[1] - pair[0] < 2.5 * cloth.step);
    whole && cloth.width_at(low) > 1.08 * cloth.width_at(bounds.least.y)
}
