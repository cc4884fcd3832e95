//! Whether teeth and tongue stay inside the face.

use glam::{Vec2, Vec3};
use tronie_look::Class;
use tronie_report::{Check, Problem, Result};

use super::plate::{Facet, MARK, Plate, Stage, classed, is_skin};
use super::{Place, Placed, failures_or_worst, measure_each, skip};
use crate::face::{Inner, Mouth, Relief};
use crate::{Expression, Figure, code};

/// A speck of tooth on a lip is seen from about ten pixels of a 480 px tile.
const MOST_OUTSIDE_MM2: f32 = 2.0;
/// Skin that lies deeper than this under the front of the face is the inside of a lip, or the neck.
const SKIN_DEEP_MM: f32 = 3.0;
/// A lip is at its fullest within this distance of the opening.
const LIP_MM: f32 = 4.0;
/// The window that is drawn, from cheek to cheek and from the nose to under a dropped chin, and its middle below the lips.
const COLUMNS: u32 = 192;
const ROWS: u32 = 160;
const MIDDLE_MM: f32 = 18.0;
/// In profile its middle is this far behind them, so that it takes in the throat.
const BACK_MM: f32 = 25.0;

pub(super) fn check(figure: &Figure) -> Result<Vec<Placed>> {
    let (Some(mouth), Some(relief)) = (&figure.face.mouth, &figure.face.relief) else {
        return skip(code::TEETH_INSIDE, "no lips were found");
    };
    if mouth.inner.values().all(|inner| *inner == Inner::Lining) {
        return skip(code::TEETH_INSIDE, "no teeth or tongue were found");
    }
    let judge = |(name, expression): &(&str, Expression)| {
        let [front, side] = outside_mm2(figure, mouth, relief, expression)?;
        let found = format!("{front:.1} mm² outside the lips from the front, and {side:.1} from the side");
        let required = format!("at most {MOST_OUTSIDE_MM2} mm² in each view");
        let fix = format!("in {name} lower teeth, tongue or lip_down, or raise mouth_open or mouth_pucker");
        let most = front.max(side);
        let place = Place::face([*name]).seen_from(if side > front { 90.0 } else { 0.0 }).on("mouth");
        let problem = Problem::new(code::TEETH_INSIDE, name, found, required, fix);
        Ok((most, place.of(Check::judged(most <= MOST_OUTSIDE_MM2, problem))))
    };
    measure_each(&figure.named_expressions()?, judge).map(failures_or_worst)
}

/// The area of teeth and tongue that is seen over the skin from the front, and beyond the lips in profile.
fn outside_mm2(figure: &Figure, mouth: &Mouth, relief: &Relief, expression: &Expression) -> Result<[f32; 2]> {
    let is_solid = |facet: &Facet| mouth.inner.get(&facet.vertex).is_some_and(|inner| *inner != Inner::Lining);
    let skin_and_solids = |stage: &Stage<'_>| {
        let skin = stage.clone().only(is_skin).scene.parts;
        stage.with([skin, stage.marked(|class| class == Class::Mouth, is_solid)].concat()).draw()
    };
    let deep_m = SKIN_DEEP_MM * 1e-3 * figure.scale();
    let is_outer = |facet: &Facet| facet.rest.iter().all(|at| at.z > relief.at(at.truncate()) - deep_m);
    let lips = Vec2::new(figure.face.middle_x, mouth.line.at(figure.face.middle_x));
    let middle = lips.extend(relief.at(lips)) - Vec3::Y * MIDDLE_MM * 1e-3 * figure.scale();
    let [front, side] = [(0.0, middle), (90.0, middle - Vec3::Z * BACK_MM * 1e-3 * figure.scale())]
        .map(|(yaw_deg, middle)| Stage::new(figure, expression, &classed(yaw_deg)).window(middle, [COLUMNS, ROWS]));
    let (outer, profile) = (front.with(front.marked(is_skin, is_outer)).draw()?, skin_and_solids(&side)?);
    let front = skin_and_solids(&front)?;

    // Between the lips there is no outer skin, but there is some above and below.
    let has_skin = |x, mut rows: std::ops::Range<u32>| rows.any(|y| outer.shows(&[MARK], x, y));
    let between_lips = |&(x, y): &(u32, u32)| !has_skin(x, y..y + 1) && has_skin(x, y..ROWS) && has_skin(x, 0..y);
    let (inside, outside): (Vec<_>, Vec<_>) = front.places(&[MARK]).partition(between_lips);
    let beyond =
        beyond_lips(&profile, inside.first().zip(inside.last()).map(|(top, bottom)| [top.1, bottom.1]), &outer);
    Ok([front.broad_mm2(outside), profile.area_mm2(beyond)])
}

/// The marked pixels of a profile, which faces left, that are before the skin or under the mouth. Teeth are rightly
/// seen in the notch of an open mouth, so across it the limit is the line from one lip to the other.
fn beyond_lips(profile: &Plate, seen_rows: Option<[u32; 2]>, outer: &Plate) -> usize {
    let edge = |y: u32| (0..COLUMNS).find(|x| profile.shows(&[Class::Face, Class::Body], *x, y)).unwrap_or(COLUMNS);
    let is_lip = |y: &u32| outer.shows(&[MARK], COLUMNS / 2, *y);
    let depth = (LIP_MM / profile.pixel_mm) as usize;
    let lips = seen_rows.and_then(|[top, bottom]| {
        let upper = (0..top).rev().filter(is_lip).take(depth).min_by_key(|y| edge(*y))?;
        let lower = (bottom + 1..ROWS).filter(is_lip).take(depth).min_by_key(|y| edge(*y))?;
        Some([upper, lower].map(|y| (edge(y) as f32, y as f32)))
    });
    let limit = |y: u32| match lips {
        Some([(upper_x, upper_y), (lower_x, lower_y)]) if (upper_y..lower_y).contains(&(y as f32)) => {
            (upper_x + (lower_x - upper_x) * (y as f32 - upper_y) / (lower_y - upper_y)).min(edge(y) as f32)
        }
        _ => edge(y) as f32,
    };
    let under = seen_rows.map_or(ROWS / 2, |[_, bottom]| bottom.max(ROWS / 2) + depth as u32);
    profile.places(&[MARK]).filter(|(x, y)| (*x as f32) < limit(*y) - 0.5 || *y > under).count()
}
