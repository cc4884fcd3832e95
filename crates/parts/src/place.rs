//! Reading the inputs, and bringing all their layers into rig space.

use std::path::PathBuf;

use rayon::prelude::*;
use tronie_layers::{Art, Document, MAX_CANVAS_PIXELS, Rect, read_picture};
use tronie_report::{Code, Problem, Refusal, Result};

use crate::align::{Misfit, align};
use crate::paint::{WHITE, flattened};
use crate::resample::{resample, resize};
use crate::{Dropped, Edits, Fit, Inputs, Part, authored, clean, code, flatten, head, stack};

/// The layers of one run, as cleaned parts on its own canvas.
pub(crate) struct Run {
    pub parts: Vec<Part>,
    pub canvas: Rect,
    pub see_through: bool,
    pub dropped: Vec<Dropped>,
    /// The names of the parts that the edits leave out by the name of a layer or group.
    pub left_out: Vec<String>,
    /// The names of its layers and groups.
    pub names: Vec<String>,
    pub files: Vec<PathBuf>,
    pub warnings: Vec<Problem>,
}

/// The layers in rig space.
pub(crate) struct Placed {
    pub run: Run,
    pub space: Rect,
    pub from_canvas: Fit,
    pub painting: Option<Art>,
    pub head_crop: Option<Rect>,
}

impl Run {
    fn new(document: &Document, edits: &Edits, label: String) -> Result<Self> {
        let (mut parts, left_out) = flatten::flatten(document, edits);
        stack::name_uniquely(&mut parts);
        let left_out = left_out.into_iter().map(|index| parts[index].name.clone()).collect();
        let (canvas, see_through) = (document.canvas(), clean::is_see_through(document));
        let dropped = clean::clean(&mut parts, canvas, see_through);
        if stack::bounds(&parts).is_empty() {
            let fix = "paint on the layers, and switch on those that show at rest";
            return Err(Problem::new(
                code::LAYERS_EMPTY,
                label,
                "no art but backdrops on any visible layer",
                "a figure",
                fix,
            )
            .into());
        }
        let names = flatten::names(&document.layers).into_iter().map(str::to_owned).collect();
        let (files, warnings) = (document.files.clone(), document.warnings.clone());
        Ok(Self { parts, canvas, see_through, dropped, left_out, names, files, warnings })
    }

    fn move_to(&mut self, fit: Fit, space: Rect) {
        self.parts.par_iter_mut().for_each(|part| {
            part.art = resample(&part.art, fit, space).trimmed();
            part.pivot = part.pivot.map(|pivot| fit.apply(pivot));
        });
        stack::retain(&mut self.parts, |part| !part.art.rect().is_empty());
    }
}

pub(crate) fn place(inputs: &Inputs, edits: &Edits) -> Result<Placed> {
    let read_run = |source: &crate::Source<Document>, unnamed| {
        Run::new(&*source.load(Document::open)?, edits, source.label(unnamed))
    };
    let read_painting =
        |source: &crate::Source<_>| source.load(read_picture).map(|picture| Art::from(picture.into_owned()));
    let (run, (head, painting)) = rayon::join(
        || read_run(&inputs.layers, "the layers"),
        || {
            (
                inputs.head.as_ref().map(|head| read_run(head, "the head")).transpose(),
                inputs.painting.as_ref().map(read_painting).transpose(),
            )
        },
    );
    let refusals = [run.as_ref().err(), painting.as_ref().err(), head.as_ref().err()];
    let problems = refusals.into_iter().flatten().flat_map(|refusal| refusal.problems.clone());
    Refusal::unless_empty(problems.chain(authored::check_values(edits)).collect())?;
    let (mut run, head, painting) = (run?, head?, painting?);
    run.files.extend(inputs.painting.iter().filter_map(|source| source.path().map(Into::into)));

    let scale = Fit::scaling(edits.scale.unwrap_or(1.0));
    let given = painting.as_ref().map_or(run.canvas, Art::rect);
    let [width, height] =
        [given.width(), given.height()].map(|side| (side as f32 * scale.scale).round().max(1.0) as u32);
    let space = Rect::at(0, 0, width, height);
    if space.area() as u64 > MAX_CANVAS_PIXELS {
        let (found, required) = (format!("a rig of {width}x{height}"), format!("at most {MAX_CANVAS_PIXELS} pixels"));
        return Err(Problem::new(code::TOO_LARGE, "scale", found, required, "lower the scale").into());
    }
    let target = painting.as_ref().map(|painting| flattened(painting, WHITE));
    let on_given = match (&target, &inputs.painting) {
        (Some(target), Some(source)) => align(&run.parts, target, &guesses(run.canvas, given)).map_err(|misfit| {
            mismatch(
                code::PAINTING_MISMATCH,
                source.label("the painting"),
                misfit,
                "give the picture that the layers were made from, or none",
            )
        })?,
        _ => Fit::SAME,
    };
    let head = head.zip(inputs.head.as_ref()).map(|(mut head, source)| {
        stack::retain(&mut head.parts, |part| part.role.is_of_head());
        let guesses: Vec<Fit> =
            head::guesses(&head.parts, &run.parts).into_iter().map(|guess| guess.then(on_given)).collect();
        let target = target.unwrap_or_else(|| flattened(&stack::composite(&run.parts, given), WHITE));
        let fit = if stack::bounds(&head.parts).is_empty() {
            Err(Misfit::Other(255.0))
        } else {
            align(&head.parts, &target, &guesses)
        };
        let fix = "give the run on a crop of this figure's head, or none";
        fit.map(|fit| (head, fit.then(scale)))
            .map_err(|misfit| mismatch(code::HEAD_MISMATCH, source.label("the head"), misfit, fix))
    });
    let from_canvas = on_given.then(scale);
    run.move_to(from_canvas, space);
    let head_crop = head.transpose()?.map(|(mut head, fit)| {
        head.move_to(fit, space);
        head::join(&mut run.parts, head.parts, fit.rect(head.canvas));
        run.files.extend(head.files);
        run.warnings.extend(head.warnings);
        fit.rect(head.canvas)
    });
    Ok(Placed {
        run,
        space,
        from_canvas,
        painting: painting.map(|painting| resize(painting, scale.scale, space)),
        head_crop,
    })
}

/// The ways in which programs lay a painting on a canvas.
fn guesses(canvas: Rect, painting: Rect) -> [Fit; 3] {
    let square = |rect: Rect| rect.width().max(rect.height()) as f32;
    let margins = [painting.width(), painting.height()].map(|side| (side as f32 - square(painting)) / 2.0);
    let centered_on_a_square = Fit { scale: square(painting) / square(canvas), offset: margins };
    [Fit::SAME, centered_on_a_square, Fit::between(canvas, painting)]
}

fn mismatch(code: Code, object: String, misfit: Misfit, fix: &str) -> Refusal {
    let (found, fix) = match misfit {
        Misfit::Mirrored => ("a mirror image of what it must match".to_owned(), "flip it from left to right"),
        Misfit::Other(off) => {
            (format!("no scale or place at which the layers fit; at best their edges are off by {off:.0} of 255"), fix)
        }
    };
    Problem::new(code, object, found, "one picture in both, at any scale, but not turned or mirrored", fix).into()
}
