//! What hangs below the neck: skirts, tails, wings and props.

use glam::Vec2;
use tronie_parts::{Role, Side};

use super::survey::{Cloud, bounds_of};
use super::trees::{HEM, Trees, column};
use super::{Draft, sided};
use crate::spec::ChainKind;

/// Degrees of swing at the first link.
const SKIRT_SWAY: f32 = 0.8;
const TAIL_SWAY: f32 = 1.8;
const WING_SWAY: f32 = 1.4;
/// A skirt has a column for each such share of the figure's height that its hem is wide.
const COLUMN: f32 = 0.07;

impl Draft<'_> {
    pub(super) fn dress(&mut self) {
        let (loose, props) = self.objects();
        let (worn, furniture): (Vec<_>, Vec<_>) = loose.into_iter().partition(|part| self.is_worn(*part));
        for part in worn {
            let bone = self.level_with(&self.survey.cloud_of(&[part]));
            self.bind(&[part], &[if bone == "root" { "hip" } else { bone }], &[]);
        }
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
                let chain = points.and_then(|points| self.chain(&name, parent, ChainKind::Tail, points, sway_deg));
                self.bind(&[part], &[parent], chain.as_slice());
            }
        }
    }

    /// Whether an object lies on clothes or hair, as a brooch or a ribbon does, and not just against them.
    fn is_worn(&self, part: usize) -> bool {
        let survey = self.survey;
        let under =
            survey.shown(|of| matches!(of.role, Role::Topwear | Role::Bottomwear | Role::BackHair | Role::FrontHair));
        let lies_on =
            |point: Vec2| under.iter().any(|of| *of < part && survey.masks[*of].has(survey.masks[*of].cell_at(point)));
        let cloud = survey.cloud_of(&[part]);
        survey.parts[part].piece_of.is_none() && cloud.such(lies_on).points.len() * 3 > cloud.points.len() * 2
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
            let is_gripped = survey.parts[**part].grips != [None; 2];
            !is_gripped && (pieces.iter().any(grounded) || !survey.touches(&arms, &pieces))
        })
    }

    /// A tree for each column of a skirt, or of the skirt of a dress.
    fn skirts(&mut self) {
        let (survey, hip, torso_px) = (self.survey, self.body.hip.0, self.body.torso_px());
        let below_hip = |parts: &[usize]| survey.cloud_of(parts).such(|point| point.y > hip.y);
        let is_skirt = |part: &usize| flares(&below_hip(&[survey.parts[*part].piece_of.unwrap_or(*part)]), torso_px);
        let mut skirts: Vec<_> = self.all(&[Role::Bottomwear, Role::Topwear]).into_iter().filter(is_skirt).collect();
        let cloth = below_hip(&skirts);
        let Some(bounds) = cloth.bounds() else { return };
        let pairs = (cloth.width_at(bounds.at(0.0, HEM).y) / (2.0 * COLUMN * survey.stature())) as usize;
        let count = self.columns_in(&cloth, "cloth.skirt_trees", self.cloth.skirt_trees, 2 * pairs.clamp(1, 3) + 1);
        let links = self.links();
        let at = |index: usize| column(&cloth, (index as f32 + 0.5) / count as f32, links);
        let (of, mut chains) = (Trees { parent: "hip", kind: ChainKind::Cloth, sway_deg: SKIRT_SWAY }, Vec::new());
        for side in [Side::Right, Side::Left] {
            let mut columns =
                (0..count / 2).filter_map(|index| at(if side == Side::Right { index } else { count - 1 - index }));
            while let Some(trunk) = columns.next() {
                let branch = self.fans(&cloth).then(|| columns.next()).flatten();
                chains.extend(self.tree(&sided("skirt", side), &of, trunk, branch));
            }
        }
        chains.extend(
            at(count / 2)
                .filter(|_| count % 2 == 1)
                .into_iter()
                .flat_map(|middle| self.tree("skirt", &of, middle, None)),
        );
        // The hem of a shirt lies on the skirt, and goes with it.
        skirts.extend(
            self.all(&[Role::Topwear])
                .into_iter()
                .filter(|part| !is_skirt(part) && !below_hip(&[*part]).points.is_empty()),
        );
        for part in skirts {
            if survey.parts[part].role != Role::Topwear {
                self.bind(&[part], &["hip"], &[]);
            }
            self.plan.binds[part].1.extend_from_slice(&chains);
        }
    }

    /// Ribbons and ornaments that lie mostly on the swinging stretch of hair or of a skirt ride it.
    pub(super) fn trimmings(&mut self) {
        let survey = self.survey;
        let hangs_from = |part: usize| {
            let chains = self
                .plan
                .chains
                .iter()
                .filter(|chain| chain.kind.swings() && self.plan.binds[part].1.contains(&chain.name));
            let downward = chains.filter(|chain| chain.points[1].y > chain.points[0].y);
            Some((part, downward.map(|chain| chain.points[0].y).reduce(f32::min)?))
        };
        let swinging = survey.shown(|part| matches!(part.role, Role::BackHair | Role::Bottomwear));
        let swinging: Vec<_> = swinging.into_iter().filter_map(hangs_from).collect();
        for part in self.all(&[Role::Headwear, Role::Objects]) {
            let cloud = survey.cloud_of(&[part]);
            let lies_on = |&&(cloth, top): &&(usize, f32)| {
                let (mask, between) = (&survey.masks[cloth], survey.masks.get(cloth + 1..part).unwrap_or(&[]));
                let is_on = |point: Vec2| {
                    point.y > top
                        && mask.has(mask.cell_at(point))
                        && !between.iter().any(|other| other.has(other.cell_at(point)))
                };
                cloth < part && cloud.such(is_on).points.len() * 2 > cloud.points.len()
            };
            let is_loose =
                matches!(&self.plan.binds[part].1[..], [only] if ["hip", "chest", "head"].contains(&only.as_str()));
            if let Some((cloth, _)) = swinging.iter().rfind(lies_on).filter(|_| is_loose) {
                self.plan.binds[part].1 = self.plan.binds[*cloth].1.clone();
            }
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
