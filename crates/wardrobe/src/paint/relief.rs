//! Grooves and inlay as strips of geometry over their paint, so that one wall catches the light and the other does not.

use glam::Vec2;

use super::Canvas;
use crate::file::Part;
use crate::file::part::{Finish, Motif, Stuff, or};
use crate::shape::Mesh;
use crate::shape::outline::Outline;
use crate::shape::sheet::step_along;

/// The gap between a strip's cross-sections, and the most of them between two points of its path.
const STEP_MM: f32 = 26.0;
const MOST_STEPS: f32 = 40.0;

/// A row of a strip: its place across as half widths and as millimetres more, its height, and its normal's lean.
type Row = [f32; 4];

/// A bead that stands proud.
const INLAY: &[Row] =
    &[[-1.0, -0.8, -0.6, -1.4], [-0.55, 0.0, 2.0, -0.3], [0.55, 0.0, 2.0, 0.3], [1.0, 0.8, -0.6, 1.4]];
/// The sheet is not cut, so a groove lies between two lips, like the burr that a graver throws up.
const GROOVE: &[Row] = &[
    [-1.0, -2.5, -0.4, -0.2],
    [-1.0, 0.0, 1.8, 0.8],
    [0.0, 0.0, 1.0, 0.0],
    [1.0, 0.0, 1.8, -0.8],
    [1.0, 2.5, -0.4, 0.2],
];

impl Canvas<'_> {
    /// The strips of a part's lines and plain borders. Cloth has none, and nor has a border that a rim would hide.
    pub fn relief(&self, part: &Part, outline: &Outline) -> Mesh {
        let mut mesh = Mesh::default();
        let mut lay = |path: Vec<Vec2>, width_mm: f32, finish: Finish| {
            let section = match finish {
                Finish::Inlay if part.class != Stuff::Cloth => INLAY,
                Finish::Groove if part.class != Stuff::Cloth => GROOVE,
                _ => return,
            };
            let points = self.divided(&path);
            let runs = points.split(|at| outline.depth(*at, 1.0) < -1e-4).filter(|run| run.len() > 1);
            runs.for_each(|run| self.strip(&mut mesh, run, width_mm, section));
        };
        for (line, width) in part.lines.iter().filter_map(|line| Some((line, line.width_mm?))) {
            let mut paths = self.paths(part, line);
            paths.dedup();
            paths.into_iter().for_each(|path| lay(path, width.0, line.finish));
        }
        for border in part.borders.iter().filter(|border| border.motif == Motif::Plain) {
            if part.rim.is_none() || border.inset_mm.is_some() {
                let middle_mm = or(border.inset_mm, 0.0) + border.width_mm.0 * 0.5;
                self.runs(border).for_each(|run| lay(self.inset(run, middle_mm), border.width_mm.0, border.finish));
            }
        }
        mesh
    }

    /// A path with enough points to follow the surface.
    fn divided(&self, path: &[Vec2]) -> Vec<Vec2> {
        let point = self.surface.point;
        let between = |pair: &[Vec2]| {
            let (from, middle, to) = (pair[0], point(pair[0].midpoint(pair[1])), pair[1]);
            let length_m = point(from).distance(middle) + middle.distance(point(to));
            let steps = (length_m / (STEP_MM * self.mm)).round().clamp(1.0, MOST_STEPS);
            (0..steps as usize).map(move |step| from.lerp(to, step as f32 / steps))
        };
        path.windows(2).flat_map(between).chain(path.last().copied()).collect()
    }

    fn strip(&self, mesh: &mut Mesh, run: &[Vec2], width_mm: f32, section: &[Row]) {
        let (point, last) = (self.surface.point, run.len() - 1);
        for (index, at) in run.iter().enumerate() {
            let sides = [-1.0, 1.0].map(|toward| self.surface.slopes(*at, toward, Vec2::splat(5e-4)));
            let slopes = [0, 1].map(|axis| sides[0][axis].midpoint(sides[1][axis]));
            let normal = (slopes[0].cross(slopes[1]) * self.surface.handedness).normalize_or_zero();
            let along = point(run[(index + 1).min(last)]) - point(run[index.saturating_sub(1)]);
            let across = normal.cross(along).normalize_or_zero();
            let (first, across_at) = (mesh.positions.len() as u32, step_along(slopes, across));
            for [halves, more_mm, height_mm, lean] in section {
                let at = at + across_at * (halves * width_mm * 0.5 + more_mm) * self.mm;
                let facing = (normal + across * lean).normalize_or(glam::Vec3::Y);
                mesh.vertex(point(at) + normal * height_mm * self.mm, facing, self.sheet.panel.uv(at));
            }
            if index > 0 {
                mesh.band(first - section.len() as u32, first, section.len());
            }
        }
    }
}
