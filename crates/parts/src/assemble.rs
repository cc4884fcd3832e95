//! The stages that make parts, in order.

use tronie_report::{Problem, Refusal, Result};

use crate::color::HALF;
use crate::grid::Grid;
use crate::paint::{self, Painting};
use crate::place::{Placed, place};
use crate::{
    Assembly, Cap, Dropped, Edits, Fit, Inputs, Part, Report, authored, code, links, measure, order, sides, stack,
    unrigged,
};

/// Layers that are this close to their painting are the ones that it was flattened from, and are left as they are.
const EXACT: f32 = 0.25;

/// Makes the parts of a puppet.
///
/// # Errors
/// If a file cannot be read, the layers hold no art, the painting or the head run is of something else, or an edit
/// names nothing.
pub fn assemble(inputs: &Inputs, edits: &Edits) -> Result<Assembly> {
    let Placed { mut run, space, from_canvas, painting: given, head_crop } = place(inputs, edits)?;
    let mut parts = std::mem::take(&mut run.parts);
    let scale = Fit::scaling(edits.scale.unwrap_or(1.0));
    let mut report = Report { dropped: run.dropped, head_crop, ..Report::default() };
    let painting = given.as_ref().map(|given| {
        let layers = stack::composite(&parts, space);
        let painting = Painting::new(given, &layers, from_canvas.scale);
        report.raw = Some(measure::likeness(&layers, &painting));
        painting
    });
    let layer_names: Vec<&str> = run.names.iter().map(String::as_str).collect();
    let mut problems = authored::unknown_names("roles", edits.roles.keys(), &layer_names);
    problems.extend(authored::unknown_names("seams", edits.seams.keys(), &authored::names_of(&parts)));

    let settled = sides::divide(&mut parts, edits, space, run.see_through, &mut problems);
    stack::name_uniquely(&mut parts);
    let filed: Vec<String> = parts.iter().map(|part| part.name.clone()).collect();
    let is_exact = report.raw.is_some_and(|raw| raw.mean_error < EXACT);
    match &painting {
        Some(_) if is_exact => {}
        Some(painting) => paint::arrange(&mut parts, painting, edits, &settled, run.see_through),
        None => {
            let order = order::solve(&parts, None, &edits.order, &settled, run.see_through);
            stack::rearrange(&mut parts, &order);
        }
    }
    let patched =
        Refusal::gather(edits.patches.iter().map(|patch| authored::patch(&mut parts, patch, painting.as_ref(), scale)));
    if let Some(painting) = &painting {
        let ordered = measure::likeness(&stack::composite(&parts, space), painting);
        report.recovered = paint::paint(&mut parts, painting, is_exact, run.see_through && !is_exact);
        run.warnings.extend(measure::doubt(ordered, report.recovered));
    }
    stack::name_uniquely(&mut parts);
    let cut =
        Refusal::gather(edits.cuts.iter().map(|cut| authored::cut(&mut parts, cut, scale, space, &inputs.folder)));
    run.files.extend(edits.cuts.iter().filter_map(|cut| Some(inputs.folder.join(cut.beneath.as_ref()?))));
    let paths = || edits.caps.iter().map(|(bone, path)| (bone, inputs.folder.join(path)));
    let caps = Refusal::gather(paths().map(|(bone, path)| Cap::read(bone, &path, scale, space)));
    run.files.extend(paths().map(|(_, path)| path));
    problems.extend(
        [patched.err(), cut.err(), caps.as_ref().err().cloned()]
            .into_iter()
            .flatten()
            .flat_map(|refusal| refusal.problems),
    );
    let part_names = authored::names_of(&parts);
    problems.extend(authored::unknown_names("order", &edits.order, &part_names));
    problems.extend(authored::unknown_names("leave_out", &edits.leave_out, &[part_names, layer_names].concat()));
    Refusal::unless_empty(problems)?;
    order::enforce(&mut parts, &edits.order);
    parts.iter_mut().for_each(|part| part.art = std::mem::take(&mut part.art).trimmed());
    drop_parts(&mut parts, "the painting shows none of it", &mut report, |part| part.art.rect().is_empty());

    // What is left out was kept until now, so that the parts behind it do not take its picture from the painting.
    let (mut rest, mut owners) = (stack::composite(&parts, space), stack::owners(&parts, space));
    let mut figure = Grid::of_art(&rest, |pixel| pixel[3] > HALF);
    if let Some(painting) = &painting {
        report.rest = Some(measure::likeness(&rest, painting));
        report.holes = measure::holes(&parts, &rest, &owners, painting, &mut figure);
    }
    let is_named = |part: &Part| edits.leave_out.iter().chain(&run.left_out).any(|name| order::is_called(part, name));
    let is_left_out = |part: &&Part| is_named(part) || part.piece_of.is_some_and(|base| is_named(&parts[base]));
    let left_out: Vec<String> = parts.iter().filter(is_left_out).map(|part| part.name.clone()).collect();
    if !left_out.is_empty() {
        drop_parts(&mut parts, "the character file leaves it out", &mut report, |part| left_out.contains(&part.name));
        let whole = std::mem::replace(&mut rest, stack::composite(&parts, space));
        space.pixels().filter(|&(x, y)| whole.at(x, y) != rest.at(x, y)).for_each(|at| figure[at] = false);
        owners = stack::owners(&parts, space);
    }
    if stack::bounds(&parts).is_empty() {
        return Err(Problem::new(code::LAYERS_EMPTY, "leave_out", "no part left", "a figure", "leave out fewer").into());
    }

    measure::count_pixels(&mut parts, &owners);
    report.reordered = measure::reordered(&parts, &filed);
    links::fill_depths(&mut parts);
    let authored_names = || {
        edits
            .roles
            .keys()
            .chain(edits.cuts.iter().map(|cut| &cut.name))
            .chain(edits.patches.iter().map(|patch| &patch.part))
    };
    run.warnings
        .extend(links::carry_unknown(&mut parts, |part| authored_names().any(|name| order::is_called(part, name))));
    run.warnings.extend(unrigged::warnings(&parts, &run.names));
    Ok(Assembly {
        width: space.width(),
        height: space.height(),
        scale: scale.scale,
        canvas: [run.canvas.width(), run.canvas.height()],
        to_canvas: from_canvas.inverse(),
        parts,
        caps: caps?,
        reference: given.unwrap_or(rest).picture,
        figure: figure.values,
        files: run.files,
        report,
        warnings: run.warnings,
    })
}

fn drop_parts(parts: &mut Vec<Part>, why: &str, report: &mut Report, is_dropped: impl Fn(&Part) -> bool) {
    let dropped = parts.iter().filter(|part| is_dropped(part));
    report.dropped.extend(dropped.map(|part| Dropped { layer: part.name.clone(), why: why.to_owned() }));
    stack::retain(parts, |part| !is_dropped(part));
}
