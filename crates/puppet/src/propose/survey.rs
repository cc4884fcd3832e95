//! The parts, measured coarsely enough to be quick and finely enough to place bones.

use glam::{IVec2, Vec2};
use rayon::prelude::*;
use tronie_parts::{Assembly, Part, Role, Side};

use crate::mask::{Bounds, Mask, centroid};

/// Cells along the figure's height.
const CELLS: f32 = 300.0;

/// Points spread evenly over some art.
#[derive(Clone, Debug, Default)]
pub(crate) struct Cloud {
    pub points: Vec<Vec2>,
    /// The distance between neighbours.
    pub step: f32,
}

impl Cloud {
    pub fn bounds(&self) -> Option<Bounds> {
        Bounds::of(self.points.iter().copied())
    }

    pub fn centroid(&self) -> Option<Vec2> {
        centroid(self.points.iter().copied())
    }

    pub fn such(&self, keep: impl Fn(Vec2) -> bool) -> Self {
        Self { points: self.points.iter().copied().filter(|point| keep(*point)).collect(), step: self.step }
    }

    pub fn map(&self, to: impl Fn(Vec2) -> Vec2) -> Self {
        Self { points: self.points.iter().copied().map(to).collect(), step: self.step }
    }

    /// The few rows of points that are nearest to a height.
    pub fn row(&self, y: f32) -> Self {
        let gap = self.points.iter().map(|point| (point.y - y).abs()).fold(f32::MAX, f32::min);
        self.such(|point| (point.y - y).abs() <= gap + self.step)
    }

    pub fn width_at(&self, y: f32) -> f32 {
        self.row(y).bounds().map_or(0.0, |row| row.size().x + self.step)
    }

    /// The point itself if it is on the art, and otherwise the nearest that is.
    pub fn snap(&self, to: Vec2) -> Vec2 {
        let nearest = self.points.iter().min_by(|a, b| a.distance_squared(to).total_cmp(&b.distance_squared(to)));
        nearest.copied().filter(|nearest| nearest.distance(to) > self.step).unwrap_or(to)
    }
}

pub(crate) struct Survey<'a> {
    pub parts: &'a [Part],
    /// Where each part is at least half opaque, or has any art if it is faint throughout.
    pub masks: Vec<Mask>,
    /// Round the figure, without its props.
    pub figure: Bounds,
    unit: i32,
}

pub(crate) fn bounds_of(part: &Part) -> Bounds {
    let least = IVec2::new(part.art.left, part.art.top).as_vec2();
    Bounds { least, most: least + Vec2::new(part.art.picture.width as f32, part.art.picture.height as f32) }
}

/// A part's art on a grid.
fn mask_of(part: &Part, unit: i32) -> Mask {
    let above = |least| Mask::of(&part.art.picture, IVec2::new(part.art.left, part.art.top), unit, 1, least);
    Some(above(127)).filter(|mask| mask.on().next().is_some()).unwrap_or_else(|| above(0))
}

/// The feet are the art within this share of the figure's height of the lowest point of a shoe or a bare leg.
pub(crate) const FEET: f32 = 0.05;

/// The parts that stand on the ground.
pub(crate) fn feet(parts: &[Part], stature: f32) -> Vec<usize> {
    let of_role = |role| (0..parts.len()).filter(move |part| parts[*part].shown && parts[*part].role == role);
    let role = if of_role(Role::Footwear).next().is_some() { Role::Footwear } else { Role::Legwear };
    let bottom = |part: usize| bounds_of(&parts[part]).most.y;
    let lowest = of_role(role).map(bottom).fold(f32::MIN, f32::max);
    of_role(role).filter(|part| bottom(*part) > lowest - 2.0 * FEET * stature).collect()
}

impl<'a> Survey<'a> {
    pub fn new(assembly: &'a Assembly) -> Self {
        Self::knowing(assembly, &[])
    }

    /// With the masks that an earlier survey has for some of the parts.
    pub fn knowing(assembly: &'a Assembly, known: &[Option<&Mask>]) -> Self {
        let round = |counts: &dyn Fn(&Part) -> bool| {
            assembly.parts.iter().filter(|part| counts(part)).map(bounds_of).reduce(Bounds::union)
        };
        let fills_canvas =
            |part: &Part| part.role == Role::Unknown && part.art.rect().area() * 10 > assembly.rect().area() * 9;
        let figure =
            round(&|part| part.shown && !matches!(part.role, Role::Background | Role::Objects) && !fills_canvas(part));
        let figure = figure.or_else(|| round(&|_| true)).unwrap_or(Bounds { least: Vec2::ZERO, most: Vec2::ONE });
        let unit = (figure.size().max_element() / CELLS).round().max(1.0) as i32;
        let mask = |(index, part): (usize, &Part)| {
            let known = known.get(index).copied().flatten().filter(|mask| mask.unit == unit);
            known.cloned().unwrap_or_else(|| mask_of(part, unit))
        };
        let masks = assembly.parts.par_iter().enumerate().map(mask).collect();
        Self { parts: &assembly.parts, masks, figure, unit }
    }

    /// The figure's height, or its length if it lies down, by which every distance is scaled.
    pub fn stature(&self) -> f32 {
        self.figure.size().max_element().max(8.0)
    }

    /// The parts that are drawn at rest and of which this holds.
    pub fn shown(&self, such: impl Fn(&Part) -> bool) -> Vec<usize> {
        (0..self.parts.len()).filter(|part| self.parts[*part].shown && such(&self.parts[*part])).collect()
    }

    pub fn cloud_of(&self, parts: &[usize]) -> Cloud {
        Cloud { points: parts.iter().flat_map(|part| self.masks[*part].points()).collect(), step: self.unit as f32 }
    }

    pub fn cloud(&self, roles: &[Role]) -> Cloud {
        self.cloud_of(&self.shown(|part| roles.contains(&part.role)))
    }

    pub fn cloud_on(&self, roles: &[Role], side: Side) -> Cloud {
        self.cloud_of(&self.shown(|part| roles.contains(&part.role) && part.side == Some(side)))
    }

    /// Whether any of some points is on or beside any of these parts.
    pub fn touches(&self, cloud: &Cloud, parts: &[usize]) -> bool {
        let near =
            |mask: &Mask, point: Vec2| crate::mask::SIDES.iter().any(|side| mask.has(mask.cell_at(point) + *side));
        parts.iter().any(|part| cloud.points.iter().any(|point| near(&self.masks[*part], *point)))
    }

    /// Joints along the middle of some parts' largest island, from its end nearest to `anchor` to its farthest.
    pub fn trace(&self, parts: &[usize], anchor: Vec2, links: usize) -> Option<Vec<Vec2>> {
        const AROUND: [IVec2; 8] = {
            let [x, y, one, other] = [IVec2::X, IVec2::Y, IVec2::ONE, IVec2::new(1, -1)];
            [x, y, one, other, IVec2::NEG_X, IVec2::NEG_Y, IVec2::NEG_ONE, IVec2::new(-1, 1)]
        };
        let whole = self.cloud_of(parts);
        let mask = Mask::of_points(&whole.points, self.unit)?;
        let island = mask.islands().into_iter().next()?;
        let away = |cell: &IVec2| mask.centre(*cell).distance_squared(anchor);
        let start = *island.iter().min_by(|a, b| away(a).total_cmp(&away(b)))?;
        let counts = mask.steps_from(start, &AROUND, |cell| mask.has(cell));
        let steps = |cell: &IVec2| mask.index(*cell).and_then(|index| counts[index]).unwrap_or(0) as f32;
        let farthest = island.iter().map(steps).fold(0.0, f32::max);
        let joint = |link: usize| {
            let wanted = farthest * (0.08 + 0.88 * link as f32 / links as f32);
            let ring = island.iter().filter(|cell| (steps(cell) - wanted).abs() <= 1.0);
            Some(whole.snap(centroid(ring.map(|cell| mask.centre(*cell)))?))
        };
        (0..=links).map(joint).collect()
    }
}
