//! Measuring parts against their painting, and against each other.

use tronie_layers::{Art, Blend, Rect};

use tronie_report::Problem;

use crate::color::{HALF, HAZE, gap};
use crate::grid::{AROUND, Grid};
use crate::paint::{self, Painting, WHITE};
use crate::stack::Owners;
use crate::{Hole, Likeness, Part, code};

/// How like the painting a stack is, over the painting's ground, or over white if that is a scene.
pub(crate) fn likeness(stack: &Art, painting: &Painting) -> Likeness {
    let (mut likeness, mut total, mut close) = (Likeness::default(), 0u64, 0usize);
    for (&own, &painted) in
        stack.picture.pixels.iter().zip(&painting.art.picture.pixels).filter(|(own, _)| own[3] > HALF)
    {
        let own = Blend::Normal.over(painting.plain.unwrap_or(WHITE), own, 1.0);
        total += (0..3).map(|c| u64::from(own[c].abs_diff(painted[c]))).sum::<u64>();
        close += usize::from(gap(own, painted) <= 8);
        likeness.over_40 += usize::from(gap(own, painted) > 40);
        likeness.pixels += 1;
    }
    let count = likeness.pixels.max(1) as f32;
    Likeness { mean_error: total as f32 / 3.0 / count, within_8: close as f32 / count, ..likeness }
}

/// A warning if the painting, though it fits, has much that the layers do not. `ordered` is their likeness once in order.
pub(crate) fn doubt(ordered: Likeness, recovered: usize) -> Option<Problem> {
    let [unlike, missing] = [ordered.over_40, recovered].map(|pixels| pixels * 100 / ordered.pixels.max(1));
    (unlike >= 15 || missing >= 4).then(|| {
        let found = format!("{unlike}% of the figure in other colours than its layers, and {missing}% in no layer");
        let fix = "make sure that this is the picture that the layers were made from, and that no layer is missing";
        Problem::new(code::PAINTING_MISMATCH, "the painting", found, "under 15% and 4%", fix)
    })
}

/// The five largest holes. All of them are marked on the figure.
pub(crate) fn holes(
    parts: &[Part],
    stack: &Art,
    owners: &Owners,
    painting: &Painting,
    figure: &mut Grid<bool>,
) -> Vec<Hole> {
    let mut covered = owners.clone();
    for (owner, pixel) in covered.values.iter_mut().zip(&stack.picture.pixels) {
        *owner = owner.or((pixel[3] > HALF).then_some(0));
    }
    let found = paint::holes(parts, &covered, painting);
    found.iter().flat_map(|hole| hole.pixels()).for_each(|at| figure[at] = true);
    let describe = |hole: &crate::islands::Island| {
        let beside = hole.pixels().flat_map(|(x, y)| AROUND.map(|(dx, dy)| owners.get(x + dx, y + dy).flatten()));
        let beside: std::collections::BTreeSet<u16> = beside.flatten().collect();
        let neighbours = beside.into_iter().map(|index| parts[usize::from(index)].name.clone()).collect();
        Hole { pixels: hole.area, rect: hole.rect, neighbours }
    };
    found.iter().take(5).map(describe).collect()
}

/// Counts each part's pixels that show at rest and those that do not.
pub(crate) fn count_pixels(parts: &mut [Part], owners: &Owners) {
    for (index, part) in parts.iter_mut().enumerate() {
        let held = part.art.rect().pixels().zip(&part.art.picture.pixels).filter(|(_, pixel)| pixel[3] > HAZE);
        let shows = |at| part.shown && owners[at].is_none_or(|owner| usize::from(owner) <= index);
        part.visible = held.filter(|&(at, _)| shows(at)).count();
        part.hidden = part.art.count_over(HAZE) - part.visible;
        part.from_painting = part.from_painting.min(part.visible + part.hidden);
    }
}

/// How many pixels two parts both hold.
pub(crate) fn overlap(a: &Art, b: &Art) -> usize {
    let both: Rect = a.rect().meet(b.rect());
    both.rows()
        .map(|y| a.row(both, y).iter().zip(b.row(both, y)).filter(|(a, b)| a[3] > HAZE && b[3] > HALF).count())
        .sum()
}

/// The overlapping pairs whose order is not that of `filed`, each with the one now in front first.
pub(crate) fn reordered(parts: &[Part], filed: &[String]) -> Vec<[String; 2]> {
    let places: Vec<_> = parts.iter().map(|part| filed.iter().position(|name| *name == part.name)).collect();
    let pairs = (0..parts.len()).flat_map(|front| (0..front).map(move |back| [front, back]));
    pairs
        .filter(|&[front, back]| places[front].is_some() && places[front] < places[back])
        .filter(|&[front, back]| overlap(&parts[front].art, &parts[back].art) > 0)
        .map(|pair| pair.map(|index| parts[index].name.clone()))
        .collect()
}
