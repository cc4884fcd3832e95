//! Finding the lips.

use glam::Vec3;

use super::curve::Curve;
use super::section::Front;
use super::{Eye, own};
use crate::base::Base;
use crate::head::Head;

/// The shapes that open a mouth, best first.
const OPENERS: [&[&str]; 6] = [&["Fcl_MTH_A"], &["aa"], &["jawOpen"], &["あ"], &["mouth_open"], &["mouthOpen"]];

/// A mouth at rest.
#[derive(Clone, Debug)]
pub(crate) struct Mouth {
    /// Where the lips meet, from the figure's right corner to its left.
    pub line: Curve,
    /// Every vertex's offset under the model's own open mouth, which tells the lower lip from the upper.
    pub opened: Vec<Vec3>,
}

pub(super) fn find(
    base: &Base,
    head: &Head,
    skin: &Front<'_>,
    middle_x: f32,
    eyes: Option<&[Eye; 2]>,
) -> Option<Mouth> {
    let top = eyes.map_or(head.bounds.centre().y - head.mm(30.0), |eyes| eyes[0].lower.lowest());
    let (bottom, step) = (head.bounds.least.y + head.mm(4.0), head.mm(0.1));
    let rows = ((top - bottom) / step) as usize;
    // The lips meet where the skin that a shape lowers lies right under skin that it does not.
    let parting = |opened: &[Vec3], x: f32| {
        let seen = skin.section(x).scan(bottom, step, rows);
        let moves: Vec<_> = seen
            .iter()
            .enumerate()
            .filter_map(|(row, hit)| Some((row, hit.as_ref()?.blend(|vertex| opened[vertex].y))))
            .collect();
        let gaps =
            moves.windows(2).map(|pair| (pair[1].1 - pair[0].1, bottom + (pair[0].0 + pair[1].0) as f32 * 0.5 * step));
        gaps.max_by(|a, b| a.0.total_cmp(&b.0)).unwrap_or((0.0, bottom))
    };
    let opened = own::offsets(base, &OPENERS).or_else(|| {
        let shapes = (0..base.shapes.len()).map(|shape| own::sum(base, &[(shape, 1.0)]));
        shapes
            .map(|opened| (parting(&opened, middle_x).0, opened))
            .max_by(|a, b| a.0.total_cmp(&b.0))
            .map(|best| best.1)
    })?;
    let (widest, middle_y) = parting(&opened, middle_x);
    if widest < head.mm(2.0) {
        return None;
    }
    let spacing = head.mm(0.75);
    let side = |outward: f32| {
        let mut last_y = middle_y;
        let columns =
            (1..100).map(|column| middle_x + outward * spacing * column as f32).map(|x| (x, parting(&opened, x)));
        let parted = columns.take_while(|(_, (gap, y))| {
            *gap > widest * 0.05 && (std::mem::replace(&mut last_y, *y) - y).abs() < head.mm(2.0)
        });
        parted.map(|(x, (_, y))| (x, y)).collect::<Vec<_>>()
    };
    let line = Curve::through(side(-1.0).into_iter().rev().chain([(middle_x, middle_y)]).chain(side(1.0)))?.smoothed(2);
    Some(Mouth { line, opened })
}
