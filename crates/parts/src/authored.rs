//! The patches and cuts of a character file, and the refusal of edits that mean nothing.

use std::fmt::Display;
use std::path::Path;

use tronie_layers::{Art, Blend, Mask, Rect, Role, Tag, read_picture};
use tronie_report::{Problem, Refusal, Result, nearest, plain_name};

use crate::color::HALF;
use crate::grid::{Grid, STEP};
use crate::order::is_called;
use crate::paint::Painting;
use crate::resample::resample;
use crate::{Cut, Edits, Fit, Part, Patch, code, stack};

const DEFAULT_OVERLAP: f32 = 3.0;

/// Refuses values that are out of range, before any work is done.
pub(crate) fn check_values(edits: &Edits) -> Vec<Problem> {
    let mut problems = Vec::new();
    let mut require = |holds: bool, key: String, found: String, required: &str| {
        if !holds {
            problems.push(Problem::new(code::CHARACTER_VALUE, key, found, required, "change the value"));
        }
    };
    let scale = edits.scale.unwrap_or(1.0);
    require((0.05..=4.0).contains(&scale), "scale".to_owned(), scale.to_string(), "from 0.05 to 4");
    let patches = edits.patches.iter().map(|patch| (format!("patch {}", patch.part), &patch.polygon, 3));
    let cuts = edits.cuts.iter().map(|cut| (format!("cut {}", cut.name), &cut.polygon, 3));
    let seams = edits.seams.iter().map(|(name, line)| (format!("seam {name}"), line, 1));
    for (key, points, least) in patches.chain(cuts).chain(seams) {
        require(points.len() >= least, key.clone(), format!("{} points", points.len()), &format!("at least {least}"));
        let wild = points.iter().find(|point| !point.iter().all(|value| value.abs() < 1e5));
        require(wild.is_none(), key, format!("the point {:?}", wild.unwrap_or(&[0.0; 2])), "pixels under 100000");
    }
    for (cut, overlap) in edits.cuts.iter().filter_map(|cut| Some((cut, cut.overlap?))) {
        require(
            (0.0..=500.0).contains(&overlap),
            format!("cut {}", cut.name),
            format!("an overlap of {overlap}"),
            "from 0 to 500",
        );
    }
    problems
}

/// A problem for each typed name that is none of the known ones.
pub(crate) fn unknown_names<'a>(
    key: &str,
    typed: impl IntoIterator<Item = &'a String>,
    known: &[&str],
) -> Vec<Problem> {
    let is_unknown = |typed: &&String| !known.iter().any(|known| plain_name(known) == plain_name(typed));
    let problem = |typed: &String| {
        let fix = nearest(typed, known.iter().copied())
            .map_or("correct or remove it".to_owned(), |name| format!("did you mean `{name}`?"));
        Problem::new(code::PART_EDIT, key, format!("`{typed}`"), format!("one of: {}", known.join(", ")), fix)
    };
    typed.into_iter().filter(is_unknown).map(problem).collect()
}

/// The names by which edits may call the parts.
pub(crate) fn names_of(parts: &[Part]) -> Vec<&str> {
    let pairs = parts.iter().filter_map(|part| part.name.strip_suffix(part.side?.suffix()));
    let mut names: Vec<&str> = parts.iter().map(|part| &*part.name).chain(pairs).collect();
    names.sort_unstable();
    names.dedup();
    names
}

fn takes_nothing(object: impl Display, found: &str) -> Refusal {
    let fix = "give its corners in the painting's pixels, with y down";
    Problem::new(code::PART_EDIT, object, found, "a polygon over some art", fix).into()
}

fn mask_of(polygon: &[[f32; 2]], fit: Fit, within: Rect) -> (Mask, Rect) {
    let corners: Vec<_> = polygon.iter().map(|&corner| fit.apply(corner)).collect();
    let edge =
        |axis: usize, pick: fn(f32, f32) -> f32| corners.iter().map(|corner| corner[axis]).reduce(pick).unwrap_or(0.0);
    let [left, top] = [0, 1].map(|axis| edge(axis, f32::min).floor() as i32);
    let [right, bottom] = [0, 1].map(|axis| edge(axis, f32::max).ceil() as i32);
    let rect = Rect { left, top, right, bottom };
    (Mask::polygon(&corners, rect.meet(within)), rect)
}

fn new_part(name: &str, role: Option<Role>, art: Art) -> Part {
    let tag = Tag::of(name);
    Part::new(name, role.or(tag.role).unwrap_or(Role::Unknown), tag.side, art)
}

/// Gives a part the painting inside a polygon, less any bare ground, and makes sure that it shows there.
pub(crate) fn patch(parts: &mut Vec<Part>, patch: &Patch, painting: Option<&Painting>, fit: Fit) -> Result<()> {
    let object = format!("patch {}", patch.part);
    let Some(painting) = painting else {
        let fix = "name the painting, or remove the patch";
        return Err(Problem::new(code::PART_EDIT, object, "no painting", "a painting to lift art from", fix).into());
    };
    let (mask, _) = mask_of(&patch.polygon, fit, painting.rect());
    let is_figure = |x, y| {
        painting.plain.is_none()
            || painting.is_art(x, y)
            || parts.iter().any(|part| part.shown && part.art.at(x, y)[3] > HALF)
    };
    let lifted = mask.rect.pixels().filter(|&(x, y)| mask.at(x, y) > HALF && is_figure(x, y));
    let lifted: Vec<_> = lifted.map(|(x, y)| ((x, y), painting.at(x, y))).collect();
    if lifted.is_empty() {
        return Err(takes_nothing(object, "a polygon over bare ground"));
    }
    let is_near = |part: &Part| !part.art.rect().meet(mask.rect).is_empty();
    let called = (0..parts.len()).filter(|&index| is_called(&parts[index], &patch.part));
    let index = called.max_by_key(|&index| is_near(&parts[index])).unwrap_or_else(|| {
        let behind = parts.iter().rposition(is_near).unwrap_or(parts.len() - 1);
        stack::insert(parts, vec![(behind, new_part(&patch.part, patch.role, Art::default()))]);
        behind + 1
    });
    parts[index].paint(&lifted);
    for front in parts[index + 1..].iter_mut().filter(|part| part.is_plain()) {
        front.art.fade(|x, y| if mask.at(x, y) > HALF { 0 } else { 255 });
    }
    Ok(())
}

/// Makes a new part of the art inside a polygon.
pub(crate) fn cut(parts: &mut Vec<Part>, cut: &Cut, fit: Fit, space: Rect, folder: &Path) -> Result<()> {
    let object = format!("cut {}", cut.name);
    Refusal::unless_empty(unknown_names(&object, [&cut.from], &names_of(parts)))?;
    if parts.iter().any(|part| is_called(part, &cut.name)) {
        return Err(Problem::new(code::PART_EDIT, object, "the name of another part", "a new name", "rename it").into());
    }
    let (mask, polygon) = mask_of(&cut.polygon, fit, space);
    let inside = |part: &Part| {
        let mut art = part.art.within(mask.rect);
        art.fade(|x, y| mask.at(x, y));
        art.trimmed()
    };
    let pieces = (0..parts.len())
        .filter(|&index| is_called(&parts[index], &cut.from))
        .map(|index| (index, inside(&parts[index])));
    let Some((index, art)) = pieces.max_by_key(|(_, art)| art.count_over(0)).filter(|(_, art)| !art.rect().is_empty())
    else {
        return Err(takes_nothing(object, &format!("a polygon that misses {}", cut.from)));
    };
    let from = &mut parts[index];
    let overlap = (cut.overlap.unwrap_or(DEFAULT_OVERLAP) * fit.scale * f32::from(STEP)) as u16 + STEP;
    let is_left = Grid::from_fn(mask.rect.grown(1), |x, y| from.art.at(x, y)[3] > 0 && mask.at(x, y) < 255);
    let to_rest = is_left.distances(|is_left| is_left);
    from.art.fade(|x, y| if to_rest.get(x, y) >= Some(overlap) { 0 } else { 255 });
    if let Some(path) = &cut.beneath {
        let beneath = Art::from(read_picture(&folder.join(path))?);
        let is_whole = fit.rect(beneath.rect()).width().abs_diff(space.width()) <= 1;
        let placed = if is_whole { fit } else { Fit::between(beneath.rect(), polygon) };
        let mut under = resample(&beneath, placed, mask.rect);
        under.fade(|x, y| mask.at(x, y));
        under = under.within(under.rect().join(from.art.rect()));
        under.lay(&from.art, Blend::Normal, 1.0);
        from.art = under;
    }
    let piece = new_part(&cut.name, cut.role, art);
    let rides = (piece.role == Role::Unknown).then_some(index);
    let from_painting = from.from_painting.min(piece.art.count_over(HALF));
    from.from_painting -= from_painting;
    let piece = Part { shown: from.shown, depth: from.depth, blend: from.blend, rides, from_painting, ..piece };
    stack::insert(parts, vec![(index, piece)]);
    Ok(())
}
