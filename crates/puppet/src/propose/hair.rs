//! Chains for hair and for ornaments that dangle. Hair is laid out in the head's own space, so it follows a tilt.

use glam::Vec2;
use tronie_parts::{Role, Side};

use super::survey::Cloud;
use super::{Draft, sided};

/// Degrees of swing at the first link. Long hair moves its ends further, so it is given less.
const LONG_HAIR_SWAY: f32 = 1.1;
const SHORT_HAIR_SWAY: f32 = 1.6;
const FRINGE_SWAY: f32 = 1.1;
const STRAND_SWAY: f32 = 3.0;

/// Joints down the middle of some art, between two heights.
fn down_the_middle(cloud: &Cloud, from: f32, to: f32, links: usize) -> Vec<Vec2> {
    let joint = |link: usize| {
        let y = from + (to - from) * link as f32 / links as f32;
        Some(cloud.snap(cloud.row(y).centroid()?.with_y(y)))
    };
    (0..=links).filter_map(joint).collect()
}

fn toward(side: Side) -> f32 {
    if side == Side::Left { 1.0 } else { -1.0 }
}

impl Draft<'_> {
    fn on_head(&self, role: Role) -> Cloud {
        self.survey.cloud(&[role]).map(|point| self.body.head.to_own(point))
    }

    fn head_chain(&mut self, stem: &str, points: Vec<Vec2>, sway_deg: f32) -> Option<String> {
        let head = self.body.head;
        self.chain(stem, "head", points.into_iter().map(|point| head.to_canvas(point)).collect(), sway_deg)
    }

    /// A chain in the mass on each side of the face, from `from` down, if that reaches past `least_end`.
    fn side_masses(&mut self, in_front: bool, hair: &Cloud, from: f32, least_end: f32) -> Vec<String> {
        let (face, chin) = (self.body.head.face.size(), self.body.head.face.most.y);
        let chain = |side: Side| {
            // Beside the face only what shows counts, and a lock may curl in under the chin.
            let clear = |y: f32| if y > chin && in_front { 0.05 } else { 0.3 } * face.x;
            let mass = hair.such(|point| point.x * toward(side) > clear(point.y) && point.y > from);
            let bounds = mass.bounds().filter(|mass| mass.most.y > least_end)?;
            let (links, sway_deg) = if bounds.size().y > face.y { (3, LONG_HAIR_SWAY) } else { (2, SHORT_HAIR_SWAY) };
            let points = down_the_middle(&mass, bounds.least.y, bounds.at(0.0, 0.95).y, links);
            self.head_chain(&sided(if in_front { "lock" } else { "hair" }, side), points, sway_deg)
        };
        [Side::Right, Side::Left].into_iter().filter_map(chain).collect()
    }

    pub(super) fn back_hair(&mut self) {
        let (hair, face) = (self.on_head(Role::BackHair), self.body.head.face);
        let mut chains = self.side_masses(false, &hair, 0.0, 0.6 * face.most.y);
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
                self.chain("pendant", parent, points, STRAND_SWAY / links as f32)
            };
            let chains: Vec<_> = strands.iter().zip(boxes).filter_map(chain).collect();
            self.bind(&[part], &[parent], &chains);
        }
    }
}
