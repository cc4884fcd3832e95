//! Small eyes, drawn as a pixel artist draws them: a block of iris under a line of lash, with a white beside it.

use tronie_look::Class;

use super::{Paints, Study};
use crate::play::palette::{CLEAR, oklab};

/// An eye at least this many pixels wide reads well enough as its samples vote.
const LARGE_PX: f32 = 8.0;
/// Parts of an eye that hair divides are no further apart than this.
const PARTS_APART_PX: f32 = 0.4;
/// A size or a place is kept from the last frame until it is this far out.
const HOLD_PX: f32 = 0.8;

/// The least and the most of some samples' places, in pixels.
#[derive(Clone, Copy, Debug)]
struct Extent([[f32; 2]; 2]);

impl Extent {
    fn with(self, other: Self) -> Self {
        Self([0, 1].map(|axis| [self.0[axis][0].min(other.0[axis][0]), self.0[axis][1].max(other.0[axis][1])]))
    }

    fn size(self) -> [f32; 2] {
        self.0.map(|[least, most]| most - least)
    }

    fn middle(self) -> [f32; 2] {
        self.0.map(|[least, most]| least.midpoint(most))
    }

    fn gap(self, other: Self) -> f32 {
        let along = |axis: usize| (self.0[axis][0] - other.0[axis][1]).max(other.0[axis][0] - self.0[axis][1]);
        along(0).max(along(1))
    }
}

/// An eye as it was measured, in pixels.
#[derive(Clone, Copy, Debug)]
pub(super) struct Eye {
    /// Of the iris, or of the lashes if it is shut.
    middle: [f32; 2],
    size: [f32; 2],
    /// Of all of it.
    width: f32,
    /// The iris's entry and the white's. None if it is shut.
    open: Option<[u8; 2]>,
    /// The white is more to the right of the iris than to the left.
    white_right: bool,
}

/// An eye in whole pixels.
#[derive(Clone, Copy, Debug)]
pub(super) struct Mark {
    eye: Eye,
    corner: [f32; 2],
    size: [f32; 2],
    width: f32,
}

fn is_of_eye(class: Option<Class>) -> bool {
    matches!(class, Some(Class::Line | Class::Iris | Class::White | Class::Highlight))
}

/// The extent of one sample.
fn place(study: &Study, sample: usize) -> Extent {
    let width = study.color.width as usize;
    Extent([sample % width, sample / width].map(|at| [at, at + 1].map(|at| at as f32 / study.scale as f32)))
}

/// The samples of each eye.
fn gather(study: &Study) -> Vec<(Extent, Vec<usize>)> {
    let mut eyes = Vec::<(Extent, Vec<usize>)>::new();
    for sample in (0..study.classes.len()).filter(|sample| is_of_eye(study.classes[*sample])) {
        let (mut extent, mut samples) = (place(study, sample), vec![sample]);
        while let Some(near) = eyes.iter().position(|(other, _)| other.gap(extent) <= PARTS_APART_PX) {
            let (other, mut others) = eyes.swap_remove(near);
            others.append(&mut samples);
            (extent, samples) = (extent.with(other), others);
        }
        eyes.push((extent, samples));
    }
    eyes
}

fn measure(study: &Study, paints: &Paints, whole: Extent, samples: &[usize]) -> Option<Eye> {
    let of = |class: Class| samples.iter().copied().filter(move |sample| study.classes[*sample] == Some(class));
    let extent = |class| of(class).map(|sample| place(study, sample)).reduce(Extent::with);
    let width = whole.size()[0];
    let Some(iris) = extent(Class::Iris) else {
        // A lash that peeps round the side of a head is not a shut eye.
        let is_shut = width >= 1.0 && width > whole.size()[1] * 1.5;
        return is_shut.then(|| Eye {
            middle: whole.middle(),
            size: [width, 1.0],
            width,
            open: None,
            white_right: false,
        });
    };
    let mut colors: Vec<_> = of(Class::Iris).map(|sample| oklab(study.rgb(sample))).collect();
    colors.sort_by(|a, b| a[0].total_cmp(&b[0]));
    // A pale iris of a pixel or two would be lost in the skin.
    let [light, a, b] = colors[colors.len() / 2];
    let darkened = [light.min(0.3 + 0.08 * iris.size()[0] * iris.size()[1]), a, b];
    let entries = [darkened, [0.97, 0.0, 0.0]].map(|color| paints.nearest(color));
    let white_right = whole.middle()[0] > iris.middle()[0];
    Some(Eye { middle: iris.middle(), size: iris.size(), width, open: Some(entries), white_right })
}

/// Finds the small eyes, and paints their samples over as the skin of the face.
pub(super) fn lift(study: &Study, paints: &Paints, classes: &mut [Option<Class>], entries: &mut [u8]) -> Vec<Eye> {
    let mut counts = [0_u32; 256];
    let face = classes.iter().zip(&*entries).filter(|(class, _)| **class == Some(Class::Face));
    face.for_each(|(_, entry)| counts[usize::from(*entry)] += 1);
    let skin =
        (0..CLEAR).filter(|entry| counts[usize::from(*entry)] > 0).max_by_key(|entry| counts[usize::from(*entry)]);
    let mut eyes = Vec::new();
    for (whole, samples) in gather(study).into_iter().filter(|(whole, _)| whole.size()[0] < LARGE_PX) {
        eyes.extend(measure(study, paints, whole, &samples));
        for sample in samples {
            (classes[sample], entries[sample]) = (Some(Class::Face), skin.unwrap_or(entries[sample]));
        }
    }
    eyes
}

impl Mark {
    fn new(eye: Eye, before: &[Mark]) -> Self {
        let is_same = |mark: &&Mark| {
            mark.eye.open.is_some() == eye.open.is_some()
                && (0..2).all(|axis| (mark.eye.middle[axis] - eye.middle[axis]).abs() < HOLD_PX)
        };
        let last = before.iter().find(is_same);
        let whole =
            |value: f32, last: Option<f32>| last.filter(|last| (last - value).abs() < HOLD_PX).unwrap_or(value.round());
        let size = [0, 1].map(|axis| whole(eye.size[axis], last.map(|last| last.size[axis])).max(1.0));
        let corner = [0, 1].map(|axis| whole(eye.middle[axis] - size[axis] / 2.0, last.map(|last| last.corner[axis])));
        // The lashes' wings are too thin to count.
        let width = whole(eye.width * 0.8, last.map(|last| last.width)).max(size[0]);
        let eye = last.map_or(eye, |last| Eye { open: last.eye.open, white_right: last.eye.white_right, ..eye });
        Self { eye, corner, size, width }
    }

    /// Each pixel's place and entry.
    pub fn pixels(&self, ink: u8) -> Vec<([isize; 2], u8)> {
        let ([left, top], [w, h]) = (self.corner.map(|at| at as isize), self.size.map(|side| side as isize));
        let Some([iris, white]) = self.eye.open else { return (left..left + w).map(|x| ([x, top], ink)).collect() };
        let spare = self.width as isize - w;
        let first = left - (spare + isize::from(!self.eye.white_right)) / 2;
        let has_lash = self.width >= 2.0;
        let entry = |x, y| match (y < top, (left..left + w).contains(&x)) {
            (true, _) => ink,
            (_, true) => iris,
            _ => white,
        };
        let rows = top - isize::from(has_lash)..top + h;
        rows.flat_map(|y| (first..first + w + spare).map(move |x| ([x, y], entry(x, y)))).collect()
    }
}

/// The eyes in whole pixels, held where they were in the frame before as far as that is true.
pub(super) fn marks(eyes: &[Eye], before: &[Mark]) -> Vec<Mark> {
    let mut marks: Vec<_> = eyes.iter().map(|eye| Mark::new(*eye, before)).collect();
    marks.sort_by(|a, b| a.eye.middle[0].total_cmp(&b.eye.middle[0]));
    if let [left, right] = &mut marks[..] {
        // Eyes are level unless the head truly tilts, and have skin between them.
        if (left.eye.middle[1] - right.eye.middle[1]).abs() < 0.5 && left.eye.open.is_some() == right.eye.open.is_some()
        {
            (right.corner[1], right.size[1]) = (left.corner[1], left.size[1]);
        }
        if right.corner[0] <= left.corner[0] + left.size[0] {
            if left.eye.width > right.eye.width {
                left.corner[0] = right.corner[0] - left.size[0] - 1.0;
            } else {
                right.corner[0] = left.corner[0] + left.size[0] + 1.0;
            }
        }
    }
    marks
}
