//! Chains for hair and for ornaments that dangle. Hair is laid out in the head's own space, so it follows a tilt.

use glam::Vec2;
use tronie_parts::{Role, Side};

use super::survey::Cloud;
use super::trees::{HEM, Trees, column};
use super::{Draft, sided, toward};
use crate::mask::Mask;
use crate::spec::ChainKind;

/// Degrees of swing at the first link. Long hair moves its ends further, so it is given less.
const LONG_HAIR_SWAY: f32 = 1.1;
const SHORT_HAIR_SWAY: f32 = 1.6;
const FRINGE_SWAY: f32 = 1.1;
const STRAND_SWAY: f32 = 3.0;
/// A mass of hair has a column for each such share of the figure's height that it is wide.
const COLUMN: f32 = 0.065;
/// Masses that are nearer than this share of the height are one, since a mesh has no vertex between them.
const MASSES_APART: f32 = 1.0 / 88.0;

/// Joints down the middle of some art, between two heights.
fn down_the_middle(cloud: &Cloud, from: f32, to: f32, links: usize) -> Vec<Vec2> {
    let joint = |link: usize| {
        let y = from + (to - from) * link as f32 / links as f32;
        Some(cloud.snap(cloud.row(y).centroid()?.with_y(y)))
    };
    (0..=links).filter_map(joint).collect()
}

impl Draft<'_> {
    fn on_head(&self, role: Role) -> Cloud {
        self.survey.cloud(&[role]).map(|point| self.body.head.to_own(point))
    }

    fn head_chain(&mut self, stem: &str, points: Vec<Vec2>, sway_deg: f32) -> Option<String> {
        let head = self.body.head;
        self.chain(
            stem,
            "head",
            ChainKind::Hair,
            points.into_iter().map(|point| head.to_canvas(point)).collect(),
            sway_deg,
        )
    }

    /// The masses into which hair on one side parts below the chin, each with the hair that it hangs from. The first
    /// is the largest, and any other is one that shows.
    fn masses(&self, hair: &Cloud) -> Vec<Cloud> {
        let (survey, head) = (self.survey, self.body.head);
        let (chin, unit) = (head.face.most.y, (MASSES_APART * survey.stature()).max(hair.step));
        let Some(mask) = Mask::of_points(&hair.such(|point| point.y > chin).points, unit.ceil() as i32) else {
            return vec![hair.clone()];
        };
        let first = self.all(&[Role::BackHair]).last().map_or(0, |last| last + 1);
        let covers = survey.shown(|_| true).into_iter().filter(|part| *part >= first).map(|part| &survey.masks[part]);
        let covers: Vec<_> = covers.collect();
        let shows = |point: Vec2| !covers.iter().any(|cover| cover.has(cover.cell_at(head.to_canvas(point))));
        let mass = |(index, island): (usize, Vec<_>)| {
            let mut own = mask.with(|_| false);
            island.into_iter().for_each(|cell| own.set(cell));
            let below = hair.such(|point| point.y > chin && own.has(own.cell_at(point)));
            let (bounds, seen) = (below.bounds()?, below.such(shows).points.len());
            let counts = index == 0 || bounds.size().y > 0.4 * head.face.size().y && seen * 10 > below.points.len();
            let top = below.row(bounds.least.y).bounds().filter(|top| counts && top.least.y < chin + 2.0 * unit)?;
            let above =
                hair.such(|point| point.y <= chin && (top.least.x - unit..top.most.x + unit).contains(&point.x));
            Some(Cloud { points: [above.points, below.points].concat(), step: hair.step })
        };
        let masses: Vec<_> = mask.islands().into_iter().take(3).enumerate().filter_map(mass).collect();
        if masses.len() < 2 { vec![hair.clone()] } else { masses }
    }

    /// Columns down a mass, from its outer edge inward.
    fn hair_trees(&mut self, stem: &str, side: Side, mass: &Cloud, in_front: bool) -> Option<Vec<String>> {
        let (head, bounds) = (self.body.head, mass.bounds()?);
        let is_long = bounds.size().y > head.face.size().y;
        let (links, sway_deg) = self.links_in(bounds.size().y);
        let suited = (mass.width_at(bounds.at(0.0, HEM).y) / (COLUMN * self.survey.stature())).round() as usize;
        let count = match is_long && !in_front {
            true => self.columns_in(mass, "cloth.hair_trees", self.cloth.hair_trees, suited.clamp(1, 2)),
            false => 1,
        };
        if count == 1 {
            let points = down_the_middle(mass, bounds.least.y, bounds.at(0.0, 0.95).y, links);
            return Some(vec![self.head_chain(stem, points, sway_deg)?]);
        }
        let of_column = |index: usize| {
            let across = 0.5 + toward(side) * (0.5 - (index as f32 + 0.4) / count as f32);
            Some(column(mass, across, links)?.into_iter().map(|point| head.to_canvas(point)).collect::<Vec<_>>())
        };
        let (mut columns, mut chains) = ((0..count).filter_map(of_column), Vec::new());
        let of = Trees { parent: "head", kind: ChainKind::Hair, sway_deg };
        while let Some(trunk) = columns.next() {
            let branch = self.fans(mass).then(|| columns.next()).flatten();
            chains.extend(self.tree(stem, &of, trunk, branch));
        }
        Some(chains)
    }

    /// Trees in the hair on each side of the face, from `from` down, if that reaches past `least_end`.
    fn side_masses(&mut self, in_front: bool, hair: &Cloud, from: f32, least_end: f32) -> Vec<String> {
        let (face, chin, mut chains) = (self.body.head.face.size(), self.body.head.face.most.y, Vec::new());
        for side in [Side::Right, Side::Left] {
            // Beside the face only what shows counts, and a lock may curl in under the chin.
            let clear = |y: f32| if y > chin && in_front { 0.05 } else { 0.3 } * face.x;
            let beside = hair.such(|point| point.x * toward(side) > clear(point.y) && point.y > from);
            if beside.bounds().is_some_and(|mass| mass.most.y > least_end) {
                let stem = sided(if in_front { "lock" } else { "hair" }, side);
                for mass in if in_front { vec![beside] } else { self.masses(&beside) } {
                    chains.extend(self.hair_trees(&stem, side, &mass, in_front).into_iter().flatten());
                }
            }
        }
        chains
    }

    /// A column for what hangs behind the neck. It hardly shows, but without it the sides would wring the hair between them.
    fn nape(&self, hair: &Cloud) -> Option<(Vec<Vec2>, f32)> {
        let face = self.body.head.face;
        let middle = hair.such(|point| point.x.abs() < 0.1 * face.size().x && point.y > 0.0);
        let bounds =
            middle.bounds().filter(|middle| middle.most.y > face.most.y && middle.least.y < 0.5 * face.most.y)?;
        let (links, sway_deg) = self.links_in(bounds.size().y);
        Some((down_the_middle(&middle, bounds.least.y, bounds.at(0.0, 0.95).y, links), sway_deg))
    }

    /// How many links hair of some length has, and their sway.
    fn links_in(&self, length_px: f32) -> (usize, f32) {
        if length_px > self.body.head.face.size().y { (self.links(), LONG_HAIR_SWAY) } else { (2, SHORT_HAIR_SWAY) }
    }

    pub(super) fn back_hair(&mut self) {
        let (hair, face) = (self.on_head(Role::BackHair), self.body.head.face);
        let mut chains = self.side_masses(false, &hair, 0.0, 0.6 * face.most.y);
        chains.extend(
            self.nape(&hair)
                .filter(|_| !chains.is_empty())
                .and_then(|(points, sway)| self.head_chain("hair", points, sway)),
        );
        chains.extend(self.tuft(&hair));
        self.bind(&self.all(&[Role::BackHair]), &["head"], &chains);
    }

    pub(super) fn front_hair(&mut self) {
        let (hair, face) = (self.on_head(Role::FrontHair), self.body.head.face);
        let hairline = face.least.y * 0.6;
        let locks = self.side_masses(true, &hair, face.least.y * 0.3, 0.6 * face.most.y);
        let of_locks = self.plan.chains.iter().filter(|chain| locks.contains(&chain.name));
        let taken: Vec<_> = of_locks.map(|lock| self.body.head.to_own(lock.points[0]).x).collect();
        let mut chains = Vec::new();
        for (stem, across) in [("fringe_r", 0.28), ("fringe", 0.5), ("fringe_l", 0.72)] {
            let x = face.at(across, 0.0).x;
            if taken.iter().any(|lock| (lock - x).abs() < 0.14 * face.size().x) {
                continue;
            }
            let in_column = |point: Vec2| (point.x - x).abs() < 0.08 * face.size().x;
            let column = hair.such(|point| in_column(point) && (hairline..0.5 * face.most.y).contains(&point.y));
            if let Some(bounds) = column.bounds().filter(|column| column.size().y > 0.1 * face.size().y) {
                let points = [0.0, 0.5, 1.0].map(|down| bounds.at(0.5, down)).into();
                chains.extend(self.head_chain(stem, points, FRINGE_SWAY));
            }
        }
        chains.extend(locks);
        chains.extend(self.tuft(&hair));
        self.bind(&self.all(&[Role::FrontHair]), &["head"], &chains);
    }

    /// A strand or a bun that stands clear of the crown.
    fn tuft(&mut self, hair: &Cloud) -> Option<String> {
        let (face, top) = (self.body.head.face.size(), hair.bounds()?.least.y);
        let mut heights = (0..).map(|row| top + row as f32 * hair.step).take_while(|y| *y < 0.0);
        let crown = heights.find(|y| hair.width_at(*y) > 0.62 * face.x)? - 0.06 * face.y;
        if crown - top < 0.18 * face.y {
            return None;
        }
        let points = down_the_middle(&hair.such(|point| point.y <= crown), crown, top, 2);
        self.head_chain("tuft", points, STRAND_SWAY)
    }

    /// A pendulum in each strand of an ornament that is all strands.
    pub(super) fn pendants(&mut self) {
        for part in self.all(&[Role::Earwear, Role::Headwear, Role::Neckwear]) {
            let (mask, role) = (&self.survey.masks[part], self.survey.parts[part].role);
            let cloud = |island: Vec<_>| Cloud {
                points: island.into_iter().map(|cell| mask.centre(cell)).collect(),
                step: mask.unit as f32,
            };
            let strands: Vec<_> = mask.islands().into_iter().map(cloud).collect();
            let slenderness = if role == Role::Earwear { 1.2 } else { 3.0 };
            // What stands above the eyes is a horn or a feather, and does not hang.
            let hangs = |strand: &Cloud| {
                strand.bounds().filter(|strand| {
                    strand.size().y >= slenderness * (strand.size().x + mask.unit as f32)
                        && strand.most.y > self.body.head.origin.y
                })
            };
            let Some(boxes) = strands.iter().map(hangs).collect::<Option<Vec<_>>>().filter(|all| all.len() <= 4) else {
                continue;
            };
            let parent = if role == Role::Neckwear { "chest" } else { "head" };
            let chain = |(strand, bounds): (&Cloud, crate::mask::Bounds)| {
                let links = if bounds.size().y > 0.5 * self.body.head.face.size().y { 2 } else { 1 };
                let points = down_the_middle(strand, bounds.least.y, bounds.most.y, links);
                self.chain("pendant", parent, ChainKind::Hair, points, STRAND_SWAY / links as f32)
            };
            let chains: Vec<_> = strands.iter().zip(boxes).filter_map(chain).collect();
            self.bind(&[part], &[parent], &chains);
        }
    }
}
