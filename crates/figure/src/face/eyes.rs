//! Finding lids, irises and brows.

use glam::{Mat4, Vec2, Vec3, Vec4};
use tronie_look::Class;
use tronie_report::Result;

use super::curve::Curve;
use super::section::Front;
use crate::base::Base;
use crate::head::{Bounds, Head};
use crate::paint;

/// Slices across an eye.
const COLUMNS: usize = 32;

/// One eye, seen from the front. Its curves run from the nose outward.
#[derive(Clone, Debug)]
pub(crate) struct Eye {
    /// The margin of the upper lid.
    pub upper: Curve,
    /// The margin of the lower lid.
    pub lower: Curve,
    /// The middle of the opening.
    pub centre: Vec2,
    /// Half its width and height.
    pub radii: Vec2,
    /// The whole iris, under the lids too.
    pub iris: Oval,
    /// The eye lies in a hole in the skin, and not on it.
    pub is_socket: bool,
    /// The middle line of the brow.
    pub brow: Option<Brow>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Oval {
    pub centre: Vec2,
    pub radii: Vec2,
}

#[derive(Clone, Debug)]
pub(crate) struct Brow {
    pub line: Curve,
    /// Its mean thickness.
    pub thickness_m: f32,
}

pub(super) fn find(base: &Base, head: &Head, skin: &Front<'_>, middle_x: f32) -> Result<Option<[Eye; 2]>> {
    let is_eye = |class| matches!(class, Class::White | Class::Iris);
    let has_white = base.surfaces_of(|class| class == Class::White).next().is_some();
    // An iris card may be larger than its picture, so where there is a white, that marks the opening.
    let opening = if has_white { Class::White } else { Class::Iris };
    let front = Front::new(base, head, &base.vertices.positions, |class| {
        class == opening || matches!(class, Class::Face | Class::Body)
    });
    let (irises, brows) = (paint::spots(base, Class::Iris, 1500)?, paint::spots(base, Class::Brow, 1500)?);
    let eye = |outward: f32| {
        let on_side = |point: &Vec3| (point.x - middle_x) * outward > 0.0;
        let bounds =
            Bounds::of(base.vertices_of(is_eye).map(|vertex| base.vertices.positions[vertex]).filter(on_side))?;
        let ends = if outward > 0.0 { (bounds.least.x, bounds.most.x) } else { (bounds.most.x, bounds.least.x) };
        // The first pass finds the corners, and the second spends all its slices between them.
        let (rough, _) = margins(&front, head, opening, bounds, ends)?;
        let spare = (rough.to_x - rough.from_x) / rough.heights.len() as f32;
        let (upper, lower) = margins(&front, head, opening, bounds, (rough.from_x - spare, rough.to_x + spare))?;
        let centre = Vec2::new(upper.middle_x(), upper.highest().midpoint(lower.lowest()));
        let radii = Vec2::new(upper.half_width(), upper.highest() - centre.y);
        let drawn = |spots: &[paint::Spot]| -> Vec<Vec3> {
            spots.iter().filter(|spot| spot.color.w > 0.4).map(|spot| spot.position).filter(on_side).collect()
        };
        let iris = Bounds::of(drawn(&irises)).map_or(Oval { centre, radii }, |iris| Oval {
            centre: iris.centre().truncate(),
            radii: (iris.size().truncate() * 0.51).max(Vec2::splat(head.mm(1.0))),
        });
        let under = skin.section(centre.x).scan(centre.y, 1.0, 1)[0];
        let is_socket = under.is_none_or(|under| under.z < bounds.least.z - head.mm(5.0));
        Some(Eye { upper, lower, centre, radii, iris, is_socket, brow: brow(&drawn(&brows), outward) })
    };
    Ok(eye(1.0).zip(eye(-1.0)).map(Into::into))
}

/// The top and bottom of what is seen of `opening` in the longest run of slices that see it.
fn margins(
    front: &Front<'_>,
    head: &Head,
    opening: Class,
    bounds: Bounds,
    (from, to): (f32, f32),
) -> Option<(Curve, Curve)> {
    let step = head.mm(0.2).max(bounds.size().y / 1000.0);
    let columns: Vec<_> = (0..=COLUMNS)
        .map(|column| {
            let x = from + (to - from) * column as f32 / COLUMNS as f32;
            let seen = front.section(x).scan(bounds.least.y, step, (bounds.size().y / step) as usize + 1);
            let open = |hit: &Option<super::section::Hit>| hit.is_some_and(|hit| hit.class == opening);
            let height = |row: usize| bounds.least.y + row as f32 * step;
            Some((x, height(seen.iter().rposition(open)?), height(seen.iter().position(open)?)))
        })
        .collect();
    let run = columns.split(Option::is_none).max_by_key(|run| run.len())?;
    let upper = Curve::through(run.iter().flatten().map(|(x, top, _)| (*x, *top)))?;
    let lower = Curve::through(run.iter().flatten().map(|(x, _, bottom)| (*x, *bottom)))?;
    (upper.highest() > lower.lowest()).then_some((upper, lower))
}

fn brow(points: &[Vec3], outward: f32) -> Option<Brow> {
    const KNOTS: usize = 24;
    // Rounding gives even a point some width, but no middle.
    let has_middle = |bounds: &Bounds| bounds.least.x < bounds.centre().x && bounds.centre().x < bounds.most.x;
    let bounds = Bounds::of(points.iter().copied()).filter(has_middle)?;
    let (from, to) = if outward > 0.0 { (bounds.least.x, bounds.most.x) } else { (bounds.most.x, bounds.least.x) };
    // A least-squares cubic: any wobble in this line would be drawn, since brows are bent and thickened about it.
    let powers = |x: f32| {
        let t = (x - from) / (to - from) * 2.0 - 1.0;
        Vec4::new(1.0, t, t * t, t * t * t)
    };
    let (mut products, mut sums) = (Mat4::IDENTITY * 1e-3, Vec4::ZERO);
    for point in points {
        let row = powers(point.x);
        products += Mat4::from_cols(row * row.x, row * row.y, row * row.z, row * row.w);
        sums += row * (point.y - bounds.least.y);
    }
    let cubic = products.inverse() * sums;
    let xs = (0..=KNOTS).map(|knot| from + (to - from) * knot as f32 / KNOTS as f32);
    let line = Curve::through(xs.map(|x| (x, bounds.least.y + cubic.dot(powers(x)))))?;
    // Points spread evenly over a band lie a quarter of its thickness from its middle, on average.
    let thickness_m =
        points.iter().map(|point| (point.y - line.at(point.x)).abs()).sum::<f32>() / points.len() as f32 * 4.0;
    Some(Brow { line, thickness_m })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn points_that_only_rounding_parts_are_no_brow() {
        let reaching = |x: f32| brow(&[Vec3::splat(17.0), Vec3::new(x, 17.0, 17.0)], 1.0);
        assert!(reaching(17f32.next_up()).is_none() && reaching(17.03).is_some());
    }
}
