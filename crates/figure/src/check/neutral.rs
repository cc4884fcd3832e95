//! Whether neutral is the author's face.

use glam::Vec3;
use tronie_report::{Check, Problem, Result};

use super::plate::{Stage, painted};
use super::{Place, Placed};
use crate::{Expression, Figure, code};

/// A fifth of a pixel in a 480 px tile.
const MOST_MOVED_MM: f32 = 0.1;
const TILE_PX: u32 = 96;

pub(super) fn check(figure: &Figure) -> Result<Vec<Placed>> {
    let (neutral, shot) = (figure.expression("neutral")?, painted(TILE_PX, 0.0));
    // Seen from close by, since brows gain weight in a small picture.
    let mut offsets = vec![Vec3::ZERO; figure.base.vertices.positions.len()];
    for (morph, weight) in figure.acting(&neutral, &shot, 0.0).morphs {
        for (vertex, offset) in morph.vertices.iter().zip(&morph.positions) {
            offsets[*vertex as usize] += offset * weight;
        }
    }
    let moved_mm = offsets.iter().map(|offset| offset.length()).fold(0.0, f32::max) * 1e3 / figure.scale();
    // Blush and a VRM's material binds move nothing.
    let pixels = |expression| Stage::new(figure, expression, &shot).draw().map(|plate| plate.picture.pixels);
    let changed = pixels(&neutral)?.iter().zip(pixels(&Expression::default())?).filter(|(a, b)| *a != b).count();

    let found = format!("vertices move by up to {moved_mm:.1} mm, and {changed} pixels of a {TILE_PX} px tile change");
    let required = format!("at most {MOST_MOVED_MM} mm, and no pixel");
    let fix = "take neutral out of [expressions], and give that recipe another name";
    let holds = moved_mm <= MOST_MOVED_MM && changed == 0;
    let problem = Problem::new(code::NEUTRAL_UNCHANGED, "neutral", found, required, fix);
    Ok(vec![Place::face(["neutral"]).of(Check::judged(holds, problem))])
}
