//! Whether the five vowels keep their order of width and height.

use tronie_look::Class;
use tronie_report::{Check, Problem, Result};

use super::plate::{Stage, classed};
use super::{Place, Placed, measure_each, skip};
use crate::{Figure, code};

const VOWELS: [char; 5] = ['A', 'I', 'U', 'E', 'O'];
/// A is tall and open, I wide and thin, U small and pursed, E wide and half open, and O round. Each measure has its
/// control, and its pairs with the greater first.
const ORDERS: [(&str, &str, [[char; 2]; 4]); 2] = [
    ("width", "mouth_wide", [['I', 'A'], ['E', 'A'], ['A', 'O'], ['O', 'U']]),
    ("height", "mouth_open", [['A', 'E'], ['E', 'I'], ['A', 'O'], ['O', 'U']]),
];
/// Mouths are seen one after another, not side by side, so a smaller step is lost.
const LEAST_RATIO: f32 = 1.1;

pub(super) fn check(figure: &Figure) -> Result<Vec<Placed>> {
    if figure.head.is_none() || figure.base.surfaces_of(|class| class == Class::Mouth).next().is_none() {
        return skip(code::VOWEL_ORDER, "no inside of a mouth was found, by which to measure its opening");
    }
    let openings = measure_each(&VOWELS, |vowel| opening_mm(figure, *vowel))?;
    let judge = |(axis, (measure, control, pairs)): (usize, (&str, &str, [[char; 2]; 4]))| {
        let sizes = || VOWELS.into_iter().zip(openings.iter().map(|opening| opening[axis]));
        let size = |wanted: char| sizes().find(|(vowel, _)| *vowel == wanted).map_or(0.0, |(_, size)| size);
        let is_kept = |[more, less]: &[char; 2]| size(*less) > 0.0 && size(*more) >= size(*less) * LEAST_RATIO;
        let found: Vec<_> = sizes().map(|(vowel, size)| format!("{vowel} {size:.1}")).collect();
        let order = pairs.map(|[more, less]| format!("{more} > {less}")).join(", ");
        let required = format!("{order}, each by {:.0}%, and none shut", (LEAST_RATIO - 1.0) * 100.0);
        let remedy = |[more, less]: &[char; 2]| match size(*less) {
            0.0 => format!("raise mouth_open or lip_up in lip_{less}, which is shut"),
            _ => format!("raise {control} in lip_{more} or lower it in lip_{less}"),
        };
        let remedies: Vec<_> = pairs.iter().filter(|pair| !is_kept(pair)).map(remedy).collect();
        let fix = if remedies.is_empty() { format!("change {control} in the vowels") } else { remedies.join("; ") };
        let problem = Problem::new(code::VOWEL_ORDER, measure, format!("{} mm", found.join(", ")), required, fix);
        Place::face(VOWELS.map(|vowel| format!("lip_{vowel}"))).of(Check::judged(remedies.is_empty(), problem))
    };
    Ok(ORDERS.into_iter().enumerate().map(judge).collect())
}

/// The width and height of what is seen between the lips.
fn opening_mm(figure: &Figure, vowel: char) -> Result<[f32; 2]> {
    let plate = Stage::bare(figure, &figure.expression(&format!("lip_{vowel}"))?, &classed(0.0)).draw()?;
    let (columns, rows): (Vec<_>, Vec<_>) = plate.places(&[Class::Mouth]).unzip();
    // Lines are counted, not spanned, so that a stray pixel adds one and no more.
    Ok([columns, rows].map(|mut lines| {
        lines.sort_unstable();
        lines.dedup();
        lines.len() as f32 * plate.pixel_mm
    }))
}
