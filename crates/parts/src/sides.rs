//! Dividing a layer that holds both of a pair into left and right.

use tronie_layers::{Art, Mask, Role, Side};
use tronie_report::plain_name;

use crate::color::{HALF, gap, luma};
use crate::grid::{Grid, pixels};
use crate::islands::{self, Island};
use crate::{Part, stack};

type Sides = Grid<Option<Side>>;

/// Divides each paired layer that holds both sides. `seams` are authored lines, by plain name.
pub(crate) fn divide(parts: &mut Vec<Part>, seams: &[(String, Vec<[f32; 2]>)], see_through: bool) {
    let areas: Vec<usize> = parts.iter().map(|part| part.art.count_over(0)).collect();
    let mut added = Vec::new();
    for index in 0..parts.len() {
        let part = &parts[index];
        let seam = seams.iter().find(|(name, _)| *name == plain_name(&part.name));
        // See-through puts limbs that touch on one side's layer, and leaves the other empty or a speck.
        let is_twin =
            |other: usize| other != index && parts[other].role == part.role && areas[other] * 10 > areas[index];
        let may_hold_both = part.side.is_none() || see_through && !(0..parts.len()).any(is_twin);
        let middle = middle_for(part.role, parts).unwrap_or(part.art.rect().center()[0]);
        let sides = match seam {
            Some((_, line)) => Some(by_seam(&part.art, line)),
            None if part.role.is_paired() && may_hold_both => find_sides(part, middle),
            None => None,
        };
        let Some(sides) = sides else {
            let off_middle = part.art.rect().center()[0] - middle;
            if part.role.is_paired() && part.side.is_none() && off_middle.abs() * 2.0 > part.art.rect().width() as f32 {
                parts[index].side = Some(if off_middle < 0.0 { Side::Right } else { Side::Left });
            }
            continue;
        };
        let stem = part.side.and_then(|side| part.name.strip_suffix(side.suffix())).unwrap_or(&part.name);
        let [right, left] = [Side::Right, Side::Left].map(|side| Part {
            side: Some(side),
            ..part.with_art(format!("{stem}{}", side.suffix()), half(&part.art, &sides, side))
        });
        parts[index] = right;
        added.push((index, left));
    }
    // What was clipped to a pair is clipped to the half on its own side.
    let count = parts.len();
    let left_of: Vec<usize> = added.iter().map(|(index, _)| *index).collect();
    for part in parts.iter_mut().chain(added.iter_mut().map(|(_, part)| part)).filter(|p| p.side == Some(Side::Left)) {
        for link in [&mut part.clip, &mut part.rides].into_iter().flatten() {
            *link = left_of.iter().position(|index| index == link).map_or(*link, |place| count + place);
        }
    }
    stack::insert(parts, added);
    drop_specks_of_pairs(parts, see_through);
}

fn drop_specks_of_pairs(parts: &mut Vec<Part>, see_through: bool) {
    let areas: Vec<_> = parts.iter().map(|part| (part.role, part.side, part.art.count_over(0))).collect();
    stack::retain(parts, |part| {
        let area = part.art.count_over(0);
        let is_dwarfed =
            areas.iter().any(|&(role, side, other)| (role, side) == (part.role, part.side) && other > area * 20);
        area > 0 && !(see_through && part.side.is_some() && is_dwarfed)
    });
}

/// The x of the middle of what a pair hangs on.
fn middle_for(role: Role, parts: &[Part]) -> Option<f32> {
    let holders = if role.is_of_head() { [Role::Face, Role::Neck] } else { [Role::Topwear, Role::Face] };
    let holder = holders.into_iter().find_map(|holder| parts.iter().find(|part| part.shown && part.role == holder));
    holder.map(|part| part.art.rect().center()[0])
}

/// One side's art. The right one, which is drawn first, runs on a little under the left, so that no crack shows.
fn half(art: &Art, sides: &Sides, side: Side) -> Art {
    let own = sides.map(|found| found == Some(side));
    let overlap = own.grown((art.rect().height() as i32 / 200).max(2));
    let mut half = art.clone();
    half.fade(|x, y| 255 * u8::from(own[(x, y)] || side == Side::Right && overlap[(x, y)] && art.at(x, y)[3] == 255));
    half.trimmed()
}

fn by_seam(art: &Art, line: &[[f32; 2]]) -> Sides {
    let (rect, mut line) = (art.rect(), line.to_vec());
    if line[0][1] > line[line.len() - 1][1] {
        line.reverse();
    }
    let (first, last, outside) = (line[0], line[line.len() - 1], rect.grown(1));
    let (top, bottom) = (first[1].min(outside.top as f32), last[1].max(outside.bottom as f32));
    let left = line.iter().fold(outside.left as f32, |left, point| left.min(point[0]));
    line.extend([[last[0], bottom], [left, bottom], [left, top], [first[0], top]]);
    let mask = Mask::polygon(&line, rect);
    let side = |x, y| if mask.at(x, y) > HALF { Side::Right } else { Side::Left };
    Grid::from_fn(rect, |x, y| (art.at(x, y)[3] > 0).then(|| side(x, y)))
}

fn find_sides(part: &Part, middle: f32) -> Option<Sides> {
    let art = &part.art;
    let is_limb = matches!(part.role, Role::Handwear | Role::Legwear | Role::Footwear);
    let found = islands::of_art(art, if is_limb { HALF } else { 0 });
    let mut sides = Grid::filled(art.rect(), None);
    let is_split = if let Some(divide) = widest_gap(&found, part.role, middle) {
        for island in &found {
            let side = if island.centroid()[0] < divide { Side::Right } else { Side::Left };
            island.pixels().for_each(|at| sides[at] = Some(side));
        }
        true
    } else {
        is_limb && seed_limbs(found.first()?, part, middle, &mut sides)
    };
    if !is_split {
        return None;
    }
    // Each side spreads through the art, and is slow to cross an outline or a gap.
    let is_open = |x, y| sides.get(x, y) == Some(None) && art.at(x, y)[3] > 0;
    let at_edge = |&(x, y): &(i32, i32)| {
        sides[(x, y)].is_some() && (is_open(x - 1, y) || is_open(x + 1, y) || is_open(x, y - 1) || is_open(x, y + 1))
    };
    let seeds: Vec<_> = pixels(art.rect()).filter(at_edge).collect();
    sides.flood(seeds.into_iter(), |[x, y], [to_x, to_y]| {
        let (from, to) = (art.at(x, y), art.at(to_x, to_y));
        let edge = u32::from(gap(from, to)).min((luma(from) - luma(to)).unsigned_abs() * 2);
        (to[3] > 0).then(|| 1 + edge * edge / 4 + u32::from(255 - to[3]))
    });
    let [to_right, to_left] = [Side::Right, Side::Left].map(|side| sides.distances(|found| found == Some(side)));
    for at in pixels(art.rect()).filter(|&(x, y)| art.at(x, y)[3] > 0) {
        sides[at].get_or_insert(if to_right[at] < to_left[at] { Side::Right } else { Side::Left });
    }
    let area = |side| sides.values.iter().filter(|&&found| found == Some(side)).count();
    let (right, left) = (area(Side::Right), area(Side::Left));
    (right.min(left) * 12 > right.max(left)).then_some(sides)
}

/// The x that best divides the larger islands into two that lie side by side, if any does.
fn widest_gap(found: &[Island], role: Role, middle: f32) -> Option<f32> {
    let mut large: Vec<&Island> = found.iter().take(16).filter(|island| island.area * 10 > found[0].area).collect();
    large.sort_by(|a, b| a.centroid()[0].total_cmp(&b.centroid()[0]));
    let centers: Vec<f32> = large.iter().map(|island| island.centroid()[0]).collect();
    let pair = centers.windows(2).max_by(|a, b| (a[1] - a[0]).total_cmp(&(b[1] - b[0])))?;
    let divide = (pair[0] + pair[1]) / 2.0;
    let narrowest = large.iter().map(|island| island.rect.width()).min()? as f32;
    // The upper and lower lashes of one eye lie on one side of the face, whereas seated legs may both do so.
    let straddles = centers[0] < middle && middle < centers[centers.len() - 1];
    let is_apart = pair[1] - pair[0] > narrowest * if straddles { 0.4 } else { 0.7 };
    let spans_both = |island: &&Island| {
        let reach = (middle - island.rect.left as f32).min(island.rect.right as f32 - middle);
        role == Role::Handwear
            && reach > island.rect.width() as f32 * 0.35
            && island.area > found.get(1).map_or(0, |i| i.area * 3)
    };
    (is_apart
        && (straddles || !role.is_of_eye() || pair[1] - pair[0] > found[0].rect.width() as f32)
        && !large.iter().any(spans_both))
    .then_some(divide)
}

/// Marks where two limbs that touch are each certain. Returns whether the island looks like two limbs at all.
fn seed_limbs(island: &Island, part: &Part, middle: f32, sides: &mut Sides) -> bool {
    let rect = island.rect;
    let least = (island.area / rect.height() as usize / 6) as i32;
    let rows = island.runs.chunk_by(|a, b| a.y == b.y);
    let rows: Vec<Vec<_>> = rows.map(|row| row.iter().filter(|run| run.right - run.left > least).collect()).collect();
    let apart =
        rows.chunk_by(|a, b| a.len() == b.len()).filter(|rows| rows[0].len() == 2).max_by_key(|rows| rows.len());
    let reach = (middle - rect.left as f32).min(rect.right as f32 - middle);
    let is_centered = reach > rect.width() as f32 * 0.3;
    if let Some(rows) = apart.filter(|rows| rows.len() * 5 > rect.height() as usize)
        && (is_centered || part.role != Role::Handwear)
    {
        for (run, side) in rows.iter().flat_map(|row| row.iter().zip([Side::Right, Side::Left])) {
            (run.left..run.right).for_each(|x| sides[(x, run.y)] = Some(side));
        }
        return true;
    }
    // Limbs that are pressed together all the way are certain only along their outer quarters.
    for row in rows.iter().filter(|row| !row.is_empty()) {
        let (y, left, right) = (row[0].y, row[0].left, row[row.len() - 1].right);
        let quarter = (right - left) / 4;
        (left..row[0].right.min(left + quarter)).for_each(|x| sides[(x, y)] = Some(Side::Right));
        (row[row.len() - 1].left.max(right - quarter)..right).for_each(|x| sides[(x, y)] = Some(Side::Left));
    }
    reach > rect.width() as f32 * 0.4 && part.pivot.is_none()
}
