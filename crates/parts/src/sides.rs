//! Dividing a layer that holds both of a pair into left and right.

use tronie_layers::{Art, Rect, Role, Side};
use tronie_report::{Problem, plain_name};

use crate::color::HALF;
use crate::grid::Grid;
use crate::islands::{self, Island};
use crate::limbs::{self, Limb, Merged, Physique, Seam};
use crate::{Edits, Part, stack};

pub(crate) type Sides = Grid<Option<Side>>;

/// The two parts that a layer becomes.
pub(crate) struct Halves {
    /// Right and left.
    pub arts: [Art; 2],
    /// Of limbs that touch, the one in front.
    pub front: Option<Side>,
    /// What of the other is in front of that all the same.
    pub piece: Option<Art>,
}

/// The names of limbs that were divided, from back to front. They have one colour, so the painting cannot order them.
#[derive(Default)]
pub(crate) struct Settled(Vec<Vec<String>>);

impl Settled {
    pub fn holds(&self, front: &Part, back: &Part) -> bool {
        self.0
            .iter()
            .any(|names| names.iter().skip_while(|name| **name != back.name).skip(1).any(|name| *name == front.name))
    }
}

fn name_on(part: &Part, side: Side) -> String {
    let stem = part.side.and_then(|side| part.name.strip_suffix(side.suffix())).unwrap_or(&part.name);
    format!("{stem}{}", side.suffix())
}

/// Divides each paired layer that holds both sides. A seam that would cut a limb adds to `problems`.
pub(crate) fn divide(
    parts: &mut Vec<Part>,
    edits: &Edits,
    space: Rect,
    see_through: bool,
    problems: &mut Vec<Problem>,
) -> Settled {
    let physique = Physique::of(parts, space);
    limbs::part_gear(parts, &physique);
    let (mut added, mut touching) = (Vec::new(), Vec::new());
    for (index, halves) in find_halves(parts, edits, &physique, see_through, problems).into_iter().enumerate() {
        let part = &parts[index];
        let Some(Halves { arts: [right, left], front, piece }) = halves else {
            let (rect, middle) = (part.art.rect(), middle_for(part, parts));
            if part.role.is_paired()
                && part.side.is_none()
                && (rect.center()[0] - middle).abs() * 2.0 > rect.width() as f32
            {
                parts[index].side = Some(if rect.center()[0] < middle { Side::Right } else { Side::Left });
            }
            continue;
        };
        let [right, left] = [(Side::Right, right), (Side::Left, left)]
            .map(|(side, art)| Part { side: Some(side), ..part.with_art(name_on(part, side), art) });
        touching.extend(front.map(|front| ([right.name.clone(), left.name.clone()], front, piece)));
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
    Settled(touching.into_iter().filter_map(|(names, front, piece)| settle(parts, &names, front, piece)).collect())
}

/// For each part, the halves that it becomes, if it holds both of a pair.
fn find_halves(
    parts: &[Part],
    edits: &Edits,
    physique: &Physique,
    see_through: bool,
    problems: &mut Vec<Problem>,
) -> Vec<Option<Halves>> {
    let (scale, areas) = (edits.scale.unwrap_or(1.0), parts.iter().map(|p| p.art.count_over(0)).collect::<Vec<_>>());
    let is_alone = |index: usize| {
        let is_twin = |other: usize| parts[other].role == parts[index].role && areas[other] * 10 > areas[index];
        !(0..parts.len()).any(|other| other != index && parts[other].shown && is_twin(other))
    };
    // See-through puts limbs that touch on one side's layer, and leaves the other empty or a speck.
    let may_hold_both = |index: usize| parts[index].side.is_none() || see_through && is_alone(index);
    let seam_of = |part: &Part| {
        let (_, line) = edits.seams.iter().find(|(name, _)| crate::order::is_called(part, name))?;
        Some(Seam { line: line.iter().map(|at| at.map(|value| value * scale)).collect(), scale })
    };
    let mut authored: Vec<Option<Sides>> = Vec::new();
    for (index, part) in parts.iter().enumerate() {
        let seam = seam_of(part).filter(|_| may_hold_both(index) || is_alone(index));
        let divided = seam.map(|seam| (seam.sides(&part.art), seam));
        let is_limb = Limb::ALL.iter().any(|limb| limb.roles().contains(&part.role));
        let faults = divided.as_ref().filter(|_| is_limb).map_or(Vec::new(), |(sides, seam)| seam.faults(part, sides));
        authored.push(divided.map(|(sides, _)| sides).filter(|_| faults.is_empty()));
        problems.extend(faults);
    }
    let mut found: Vec<_> = parts.iter().map(|_| None).collect();
    for limb in Limb::ALL {
        let merged = |(index, part): (usize, &Part)| {
            let place = |side| edits.order.iter().position(|name| plain_name(name) == plain_name(&name_on(part, side)));
            let front =
                place(Side::Right).zip(place(Side::Left)).map(|(r, l)| if r > l { Side::Right } else { Side::Left });
            let is_merged = authored[index].is_some() || part.shown && may_hold_both(index) && is_alone(index);
            (limb.roles().contains(&part.role) && is_merged).then(|| Merged {
                index,
                sides: authored[index].take(),
                front,
            })
        };
        let layers = parts.iter().enumerate().filter_map(merged).collect();
        limbs::separate(parts, layers, limb, physique).into_iter().for_each(|(index, two)| found[index] = Some(two));
    }
    for (index, (part, found)) in parts.iter().zip(&mut found).enumerate().filter(|(_, (_, found))| found.is_none()) {
        let apart =
            || (part.role.is_paired() && may_hold_both(index)).then(|| by_islands(part, middle_for(part, parts)))?;
        *found = authored[index].take().or_else(apart).map(|sides| Halves::plain(&part.art, &sides));
    }
    found
}

/// Puts two limbs that are neighbours in their order, and adds any piece. Returns their names from back to front.
fn settle(parts: &mut Vec<Part>, names: &[String; 2], front: Side, piece: Option<Art>) -> Option<Vec<String>> {
    let back = parts.windows(2).position(|two| two[0].name == names[0] && two[1].name == names[1])?;
    if front == Side::Right {
        let mut order: Vec<usize> = (0..parts.len()).collect();
        order.swap(back, back + 1);
        stack::rearrange(parts, &order);
    }
    let named = format!("{} front", parts[back].name);
    let piece = piece.map(|art| (back + 1, Part { piece_of: Some(back), ..parts[back].with_art(named, art) }));
    let count = 2 + usize::from(piece.is_some());
    stack::insert(parts, piece.into_iter().collect());
    Some(parts[back..back + count].iter().map(|part| part.name.clone()).collect())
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
fn middle_for(pair: &Part, parts: &[Part]) -> f32 {
    let holders = if pair.role.is_of_head() { [Role::Face, Role::Neck] } else { [Role::Topwear, Role::Face] };
    let holder = holders.into_iter().find_map(|holder| parts.iter().find(|part| part.shown && part.role == holder));
    holder.unwrap_or(pair).art.rect().center()[0]
}

impl Halves {
    /// The right half, which is drawn first, runs on a little under the left, so that no crack shows.
    fn plain(art: &Art, sides: &Sides) -> Self {
        let half = |side| {
            let own = sides.map(|found| found == Some(side));
            let (mut half, near) = (art.clone(), own.grown((art.rect().height() as i32 / 200).max(2)));
            half.fade(|x, y| {
                255 * u8::from(own[(x, y)] || side == Side::Right && near[(x, y)] && art.at(x, y)[3] == 255)
            });
            half.trimmed()
        };
        Self { arts: [Side::Right, Side::Left].map(half), front: None, piece: None }
    }
}

/// The sides of a pair that does not touch.
fn by_islands(part: &Part, middle: f32) -> Option<Sides> {
    let art = &part.art;
    let is_limb = matches!(part.role, Role::Handwear | Role::Legwear | Role::Footwear);
    let found = islands::of_art(art, if is_limb { HALF } else { 0 });
    let (divide, mut sides) = (widest_gap(&found, part.role, middle)?, Grid::filled(art.rect(), None));
    for island in &found {
        let side = if island.centroid()[0] < divide { Side::Right } else { Side::Left };
        island.pixels().for_each(|at| sides[at] = Some(side));
    }
    let [to_right, to_left] = [Side::Right, Side::Left].map(|side| sides.distances(|found| found == Some(side)));
    for at in art.rect().pixels().filter(|&(x, y)| art.at(x, y)[3] > 0) {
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
