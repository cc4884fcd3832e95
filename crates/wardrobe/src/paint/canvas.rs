//! Where a part's borders, lines, creases and design fall on its flat panel, in millimetres.

use glam::{Affine2, Mat2, Vec2, vec2};

use crate::file::Part;
use crate::file::part::{Border, Finish, Line, Motif, Pattern, or};
use crate::shape::outline::rounded;
use crate::shape::sheet::{EdgePoint, Sheet, Surface};

/// A fold's valley: points in the outline's coordinates, each with half its width in millimetres.
pub(crate) type Crease = Vec<(Vec2, f32)>;

/// A sheet, as paint needs it.
pub(crate) struct Canvas<'a> {
    pub sheet: &'a Sheet,
    pub surface: &'a Surface<'a>,
    /// From a file's numbers to the outline's coordinates.
    pub place: &'a dyn Fn(Vec2) -> Vec2,
    pub creases: Vec<Crease>,
    /// Metres for a millimetre of the file.
    pub mm: f32,
}

/// Something drawn.
#[derive(Clone, Debug)]
pub(crate) enum Figure {
    Areas(Vec<Vec<Vec2>>),
    /// Lines, and their width.
    Strokes(Vec<Vec<Vec2>>, f32),
    /// The outfit's design, placed from a unit square about the origin.
    Design(Affine2),
}

#[derive(Clone, Debug)]
pub(crate) struct Mark {
    pub figure: Figure,
    pub color: Option<String>,
    pub finish: Finish,
}

impl Mark {
    /// Its colour as it is written, or the name of the usual one. A design keeps its own, and a groove shades the ground.
    pub fn color(&self) -> Option<&str> {
        let usual = match (self.finish, &self.figure) {
            (Finish::Groove, _) | (_, Figure::Design(_)) => None,
            (Finish::Paint, _) => Some("trim"),
            (Finish::Inlay, _) => Some("gold"),
        };
        self.color.as_deref().or(usual)
    }
}

/// All that is painted on one panel.
#[derive(Clone, Debug)]
pub(crate) struct Painting {
    pub size_mm: Vec2,
    pub ground: String,
    pub pattern: Option<Pattern>,
    pub marks: Vec<Mark>,
    /// Areas that darken what is under them.
    pub creases: Vec<Vec<Vec2>>,
}

impl Painting {
    /// Every colour that it takes, as it is written.
    pub fn colors(&self) -> impl Iterator<Item = &str> {
        let ink = self.pattern.iter().filter_map(|pattern| pattern.color.as_deref());
        std::iter::once(self.ground.as_str()).chain(ink).chain(self.marks.iter().filter_map(Mark::color))
    }
}

impl Canvas<'_> {
    fn flat(&self, at: Vec2) -> Vec2 {
        self.sheet.panel.uv(at) * self.sheet.panel.size_m / self.mm
    }

    /// A line in the outline's coordinates, and its image if the part is symmetric.
    pub(super) fn paths(&self, part: &Part, line: &Line) -> Vec<Vec<Vec2>> {
        let points = rounded(&line.path, line.width_mm.is_none(), self.place);
        let mirrors = if part.is_symmetric() { &[1.0, -1.0][..] } else { &[1.0] };
        mirrors.iter().map(|x| points.iter().map(|at| at * vec2(*x, 1.0)).collect()).collect()
    }

    fn flattened(&self, path: Vec<Vec2>) -> Vec<Vec2> {
        path.into_iter().map(|at| self.flat(at)).collect()
    }

    pub fn painting(&self, part: &Part) -> Painting {
        let mut marks = Vec::new();
        for line in &part.lines {
            let paths = self.paths(part, line).into_iter().map(|path| self.flattened(path)).collect();
            let figure = match line.width_mm {
                Some(width) => Figure::Strokes(paths, width.0),
                None => Figure::Areas(paths),
            };
            marks.push(Mark { figure, color: line.color.clone(), finish: line.finish });
        }
        marks.extend(part.borders.iter().map(|border| Mark {
            figure: self.border(border),
            color: border.color.clone(),
            finish: border.finish,
        }));
        if let Some(emblem) = &part.emblem {
            let (at, step) = ((self.place)(vec2(emblem.at[0].0, emblem.at[1].0)), Vec2::splat(0.01));
            let stretch = |axis: Vec2| {
                let [from, to] = [at - axis * step, at + axis * step];
                self.flat(from).distance(self.flat(to)) * self.mm
                    / (self.surface.point)(from).distance((self.surface.point)(to)).max(1e-6)
            };
            let size = vec2(stretch(Vec2::X) * self.surface.handedness, stretch(Vec2::Y)) * emblem.size_mm.0;
            let figure = Figure::Design(Affine2::from_mat2_translation(Mat2::from_diagonal(size), self.flat(at)));
            marks.push(Mark { figure, color: emblem.color.clone(), finish: emblem.finish });
        }
        Painting {
            size_mm: self.sheet.panel.size_m / self.mm,
            ground: part.color().to_owned(),
            pattern: part.pattern.clone(),
            marks,
            creases: self.creases.iter().map(|crease| self.brush_stroke(crease)).collect(),
        }
    }

    fn brush_stroke(&self, crease: &Crease) -> Vec<Vec2> {
        let flat = |index: usize| self.flat(crease[index.min(crease.len() - 1)].0);
        let side = |index: usize, sign: f32| {
            flat(index)
                + (flat(index + 1) - flat(index.saturating_sub(1))).normalize_or_zero().perp() * crease[index].1 * sign
        };
        (0..crease.len())
            .map(|index| side(index, 1.0))
            .chain((0..crease.len()).rev().map(|index| side(index, -1.0)))
            .collect()
    }

    /// The line that keeps a distance from an edge. Points that a corner brings nearer than that are left out.
    pub(super) fn inset(&self, edge: &[EdgePoint], inset_mm: f32) -> Vec<Vec2> {
        let inset_m = inset_mm * self.mm;
        let is_clear = |point: &&EdgePoint| {
            let moved = point.position + point.inward * inset_m;
            inset_m <= 0.0 || edge.iter().all(|other| other.position.distance(moved) > inset_m * 0.8)
        };
        edge.iter().filter(is_clear).map(|point| point.at + point.inward_at * inset_m).collect()
    }

    /// The stretches of edge that a border follows.
    pub(super) fn runs<'b>(&'b self, border: &'b Border) -> impl Iterator<Item = &'b [EdgePoint]> {
        let faces_down = move |a: &EdgePoint, b: &EdgePoint| {
            let along = self.flat(b.at) - self.flat(a.at);
            !border.hem || along.x > along.y.abs() * 0.3
        };
        self.sheet.edges.iter().flat_map(move |edge| edge.chunk_by(faces_down)).filter(|run| run.len() > 1)
    }

    fn border(&self, border: &Border) -> Figure {
        let (inset, width, runs) = (or(border.inset_mm, 0.0), border.width_mm.0, self.runs(border));
        if border.motif == Motif::Plain {
            // It starts outside the edge, or the ground would show there when the texture is filtered.
            let outer = if inset == 0.0 { -4.0 } else { inset };
            let band = |run| {
                self.inset(run, outer).into_iter().chain(self.inset(run, inset + width).into_iter().rev()).collect()
            };
            return Figure::Areas(runs.map(band).map(|band| self.flattened(band)).collect());
        }
        let (shape, pitch): (&[[f32; 2]], f32) = match border.motif {
            Motif::Stitch => (&[[-1.6, -0.5], [1.6, -0.5], [1.6, 0.5], [-1.6, 0.5]], 5.5),
            Motif::Teeth => (&[[-0.6, 0.5], [0.0, -0.5], [0.6, 0.5]], 1.2),
            Motif::Diamonds => (&[[-0.6, 0.0], [0.0, -0.5], [0.6, 0.0], [0.0, 0.5]], 1.5),
            Motif::Dots => (
                &[
                    [-0.5, -0.2],
                    [-0.2, -0.5],
                    [0.2, -0.5],
                    [0.5, -0.2],
                    [0.5, 0.2],
                    [0.2, 0.5],
                    [-0.2, 0.5],
                    [-0.5, 0.2],
                ],
                2.4,
            ),
            _ => (&[[-0.7, 0.5], [-0.4, -0.2], [0.0, -0.5], [0.45, -0.35], [0.15, -0.15], [0.2, 0.2], [0.7, 0.5]], 1.3),
        };
        let mut areas = Vec::new();
        for line in runs.map(|run| self.flattened(self.inset(run, inset + width * 0.5))) {
            let length: f32 = line.windows(2).map(|pair| pair[0].distance(pair[1])).sum();
            let step = (length / (length / (pitch * width)).round().max(1.0)).max(1.0);
            let mut next = step * 0.5;
            for pair in line.windows(2) {
                let (along, span) = ((pair[1] - pair[0]).normalize_or_zero(), pair[0].distance(pair[1]));
                while next < span.min(1e4) {
                    areas.push(
                        shape
                            .iter()
                            .map(|point| pair[0] + along * next + along.rotate(Vec2::from(*point)) * width)
                            .collect(),
                    );
                    next += step;
                }
                next -= span;
            }
        }
        Figure::Areas(areas)
    }
}
