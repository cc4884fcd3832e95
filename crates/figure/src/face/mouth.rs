//! Finding the lips.

use glam::Vec3;
use rustc_hash::FxHashMap;
use tronie_formats::AlphaMode;
use tronie_look::Class;
use tronie_report::Result;

use super::curve::Curve;
use super::section::Front;
use super::{Eye, own};
use crate::base::Base;
use crate::head::{Bounds, Head};
use crate::paint;

/// The shapes that open a mouth, best first.
const OPENERS: [&[&str]; 6] = [&["Fcl_MTH_A"], &["aa"], &["jawOpen"], &["あ"], &["mouth_open"], &["mouthOpen"]];

/// A mouth at rest.
#[derive(Clone, Debug)]
pub(crate) struct Mouth {
    /// Where the lips meet, from the figure's right corner to its left.
    pub line: Curve,
    /// Every vertex's offset under the model's own open mouth, which tells the lower lip from the upper.
    pub opened: Vec<Vec3>,
    /// How far that parts the lips.
    pub opened_m: f32,
    /// Along the lips, the vertical offset in it that is halfway between the upper lip's and the lower's.
    pub parting: Curve,
    /// It is a card that lies on the skin, and not a slit in it.
    pub is_card: bool,
    /// What each vertex inside the mouth is part of.
    pub inner: FxHashMap<u32, Inner>,
}

/// The things inside a mouth.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Inner {
    /// The bag behind the lips.
    Lining,
    UpperTeeth,
    LowerTeeth,
    Tongue,
}

/// Where the lips meet in one slice.
#[derive(Clone, Copy, Default)]
struct Parting {
    x: f32,
    y: f32,
    /// The vertical offsets of the two lips.
    lower: f32,
    upper: f32,
}

impl Parting {
    fn gap(&self) -> f32 {
        self.upper - self.lower
    }
}

pub(super) fn find(
    base: &Base,
    head: &Head,
    skin: &Front<'_>,
    middle_x: f32,
    eyes: Option<&[Eye; 2]>,
) -> Result<Option<Mouth>> {
    let top = eyes.map_or(head.bounds.centre().y - head.mm(30.0), |eyes| eyes[0].lower.lowest());
    let (whole, step) = ((head.bounds.least.y + head.mm(4.0), top), head.mm(0.1));
    // The lips meet where skin that a shape lowers lies right under skin that it does not.
    let parting = |opened: &[Vec3], x: f32, (bottom, top): (f32, f32)| {
        let seen = skin.section(x).scan(bottom, step, ((top - bottom) / step) as usize);
        let moves = seen
            .iter()
            .enumerate()
            .filter_map(|(row, hit)| Some((row, hit.as_ref()?.blend(|vertex| opened[vertex].y))));
        let moves: Vec<_> = moves.collect();
        let partings = moves.windows(2).map(|pair| Parting {
            x,
            y: bottom + (pair[0].0 + pair[1].0) as f32 * 0.5 * step,
            lower: pair[0].1,
            upper: pair[1].1,
        });
        partings.max_by(|a, b| a.gap().total_cmp(&b.gap())).unwrap_or_default()
    };
    let opened = own::offsets(base, &OPENERS).or_else(|| {
        let gap = |shape: &usize| parting(&own::sum(base, &[(*shape, 1.0)]), middle_x, whole).gap();
        let (_, widest) =
            (0..base.shapes.len()).map(|shape| (gap(&shape), shape)).max_by(|a, b| a.0.total_cmp(&b.0))?;
        Some(own::sum(base, &[(widest, 1.0)]))
    });
    let Some(opened) = opened else { return Ok(None) };
    let middle = parting(&opened, middle_x, whole);
    let side = |outward: f32| {
        let next = |last: &Parting| {
            let found =
                parting(&opened, last.x + outward * head.mm(0.5), (last.y - head.mm(2.0), last.y + head.mm(2.0)));
            (found.gap() > middle.gap() * 0.05).then_some(found)
        };
        std::iter::successors(next(&middle), next).take(150).collect::<Vec<_>>()
    };
    let partings: Vec<_> = side(-1.0).into_iter().rev().chain([middle]).chain(side(1.0)).collect();
    let line = Curve::through(partings.iter().map(|at| (at.x, at.y))).filter(|_| middle.gap() > head.mm(2.0));
    let Some(line) = line.map(|line| line.smoothed(4)) else { return Ok(card(base, head, opened)) };
    let parting = Curve { heights: partings.iter().map(|at| at.lower.midpoint(at.upper)).collect(), ..line };
    let inner = inner(base, &opened, middle)?;
    Ok(Some(Mouth { line, opened, opened_m: middle.gap(), parting, is_card: false, inner }))
}

fn card(base: &Base, head: &Head, opened: Vec<Vec3>) -> Option<Mouth> {
    let vertices = || base.vertices_of(|class| class == Class::Mouth);
    let height = |of: &dyn Fn(usize) -> Vec3| Bounds::of(vertices().map(of)).map(|bounds| bounds.size().y);
    let bounds = Bounds::of(vertices().map(|vertex| base.vertices.positions[vertex]))?;
    let opened_m = height(&|vertex| base.vertices.positions[vertex] + opened[vertex])? - bounds.size().y;
    let line = Curve { from_x: bounds.least.x, to_x: bounds.most.x, heights: vec![bounds.centre().y; 2] };
    let (parting, inner) = (line.resampled(|_| 0.0), FxHashMap::default());
    (opened_m > head.mm(1.0) && bounds.size().x > 0.0).then_some(Mouth {
        line,
        opened,
        opened_m,
        parting,
        is_card: true,
        inner,
    })
}

/// Teeth are pale, and the lower ones and the tongue drop as the mouth opens. The lining stretches.
fn inner(base: &Base, opened: &[Vec3], lips: Parting) -> Result<FxHashMap<u32, Inner>> {
    let mut inner = FxHashMap::default();
    for surface in base.surfaces_of(|class| class == Class::Mouth) {
        let mut pieces = FxHashMap::<u32, Vec<[u32; 3]>>::default();
        surface
            .triangles
            .iter()
            .for_each(|triangle| pieces.entry(base.vertices.pieces[triangle[0] as usize]).or_default().push(*triangle));
        let paint = paint::paint_of(&base.materials[surface.material], surface.color_source);
        for triangles in pieces.values() {
            let color =
                paint::typical(paint::scatter(base, triangles, paint, AlphaMode::Opaque, 24)?, 0.6).unwrap_or_default();
            let drops = triangles.as_flattened().iter().map(|vertex| opened[*vertex as usize].y);
            let (least, most) =
                drops.fold((f32::MAX, f32::MIN), |(least, most), drop| (least.min(drop), most.max(drop)));
            let upper = least.midpoint(most) > lips.lower * 0.25;
            let kind = match color.min_element() > 0.6 * color.max_element() && color.max_element() > 0.3 {
                true if upper => Inner::UpperTeeth,
                true => Inner::LowerTeeth,
                false if most - least > lips.gap() * 0.75 => Inner::Lining,
                false if upper => Inner::UpperTeeth,
                false => Inner::Tongue,
            };
            inner.extend(triangles.as_flattened().iter().map(|vertex| (*vertex, kind)));
        }
    }
    Ok(inner)
}
