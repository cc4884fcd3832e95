//! The mesh of an outline on a curved surface.
//!
//! Rows and columns are spaced by how much the surface bends, so folds and brims get vertices and flat cloth gets few.
//! The outline and the lattice points inside it are triangulated where that lattice is a unit grid. Normals come from
//! the surface itself, so shade bands are smooth however coarse the mesh is.

use glam::{Mat2, Vec2, Vec3, vec2};
use spade::{ConstrainedDelaunayTriangulation, Point2, Triangulation};

use super::outline::{Outline, contains, distance_to_side, sides};
use super::{Gauge, Mesh};
use crate::curve::{index_of, lookup};

/// The samples along each line that measures the surface, and the number of those lines each way.
const SAMPLES: usize = 120;
const PROBES: usize = 4;
/// The most rows or columns.
const LINES: f32 = 90.0;

/// A point of an open edge.
#[derive(Clone, Copy, Debug)]
pub(crate) struct EdgePoint {
    /// In the outline's coordinates.
    pub at: Vec2,
    pub position: Vec3,
    pub normal: Vec3,
    /// Moving by this is moving one unit away from the edge, and so is longer at a corner.
    pub inward: Vec3,
    /// The same move in the outline's coordinates, for a metre.
    pub inward_at: Vec2,
}

/// How the outline's coordinates lie on a flat panel, with lengths about as they are on the surface.
#[derive(Clone, Debug)]
pub(crate) struct Panel {
    least: Vec2,
    most: Vec2,
    /// The length of the surface up to evenly spaced values of y.
    heights_m: Vec<f32>,
    pub size_m: Vec2,
}

impl Panel {
    /// From 0 to 1, with v down.
    pub fn uv(&self, at: Vec2) -> Vec2 {
        let share = (at - self.least) / (self.most - self.least);
        vec2(share.x, 1.0 - lookup(&self.heights_m, share.y * (self.heights_m.len() - 1) as f32) / self.size_m.y)
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Sheet {
    pub mesh: Mesh,
    /// Open edges, with the inside on their left. One that is closed repeats its first point.
    pub edges: Vec<Vec<EdgePoint>>,
    pub panel: Panel,
}

/// A surface over the outline's coordinates.
pub(crate) struct Surface<'a> {
    pub point: &'a (dyn Fn(Vec2) -> Vec3 + Sync),
    /// The surface whose normals it has.
    pub shaded: &'a (dyn Fn(Vec2) -> Vec3 + Sync),
    /// 1 if x cross y points out of it, and -1 if into it.
    pub handedness: f32,
    /// The longest side of a triangle, which matters where it must bend.
    pub longest_m: f32,
}

impl Surface<'_> {
    /// Its slopes along x and y. They are taken from the side `toward` of x = 0, where there may be a ridge.
    pub fn slopes(&self, at: Vec2, toward: f32, step: Vec2) -> [Vec3; 2] {
        let at = if at.x.abs() < step.x { at.with_x(step.x * toward) } else { at };
        [Vec2::X, Vec2::Y]
            .map(|axis| ((self.point)(at + axis * step) - (self.point)(at - axis * step)) / (2.0 * axis.dot(step)))
    }
}

/// The move in a surface's coordinates that goes a way along it, where it has these slopes.
pub(crate) fn step_along(slopes: [Vec3; 2], way: Vec3) -> Vec2 {
    let metric = Mat2::from_cols_array(&[(0, 0), (0, 1), (1, 0), (1, 1)].map(|(i, j)| slopes[i].dot(slopes[j])));
    metric.inverse_or_zero() * vec2(slopes[0].dot(way), slopes[1].dot(way))
}

/// Places for lattice lines along one axis, and the surface's mean length up to each sample.
fn spacing(surface: &Surface, outline: &Outline, axis: usize, gauge: Gauge) -> (Vec<f32>, Vec<f32>) {
    let (least, most) = outline.bounds();
    let (mut costs, mut lengths) = (vec![0.0_f32; SAMPLES + 1], vec![0.0; SAMPLES + 1]);
    let mirrors: &[f32] = if outline.is_half { &[1.0, -1.0] } else { &[1.0] };
    for (probe, mirror) in (0..PROBES).flat_map(|probe| mirrors.iter().map(move |mirror| (probe, mirror))) {
        let point = |sample: usize| {
            let mut share = Vec2::splat(0.04 + 0.92 * probe as f32 / (PROBES - 1) as f32);
            share[axis] = sample as f32 / SAMPLES as f32;
            (surface.point)((least + (most - least) * share) * vec2(*mirror, 1.0))
        };
        let points: Vec<_> = (0..=SAMPLES).map(point).collect();
        for sample in 1..=SAMPLES {
            let (step, middle) = (points[sample] - points[sample - 1], sample.min(SAMPLES - 1));
            let turn = points[middle + 1] + points[middle - 1] - 2.0 * points[middle];
            // A chord strays from an arc by an eighth of its second difference.
            let bend = (turn.reject_from_normalized(step.normalize_or_zero()).length() / (8.0 * gauge.error_m)).sqrt();
            costs[sample] += bend.max(step.length() / surface.longest_m).powi(2);
            lengths[sample] += step.length();
        }
    }
    let probes = (PROBES * mirrors.len()) as f32;
    for sample in 1..=SAMPLES {
        costs[sample] = costs[sample - 1] + (costs[sample] / probes).sqrt().max(1e-4);
        lengths[sample] = lengths[sample - 1] + (lengths[sample] / probes).max(1e-7);
    }
    let count = costs[SAMPLES].ceil().clamp(1.0, LINES);
    let place = |line: usize| index_of(&costs, costs[SAMPLES] * line as f32 / count) / SAMPLES as f32;
    ((0..=count as usize).map(|line| least[axis] + (most[axis] - least[axis]) * place(line)).collect(), lengths)
}

/// A polygon with a point wherever a side crosses a lattice line that is not too near its ends.
fn divided(polygon: &[Vec2], to_grid: impl Fn(Vec2) -> Vec2, lines: &[Vec<f32>; 2]) -> Vec<Vec2> {
    let mut points = Vec::new();
    for (a, b) in sides(polygon) {
        let (from, to) = (to_grid(a), to_grid(b));
        let axis = usize::from((to - from).y.abs() > (to - from).x.abs());
        let (low, high) = (from[axis].min(to[axis]) + 0.3, from[axis].max(to[axis]) - 0.3);
        let crossed = lines[axis].iter().enumerate().filter(|(line, _)| (low..high).contains(&(*line as f32)));
        let mut shares: Vec<_> = crossed.map(|(_, place)| (place - a[axis]) / (b - a)[axis]).collect();
        shares.sort_by(f32::total_cmp);
        points.push(a);
        points.extend(shares.into_iter().map(|share| a + (b - a) * share));
    }
    points
}

/// The triangles inside some polygons, with the lattice points that are well inside them.
fn triangulate(loops: &[Vec<Vec2>], counts: [usize; 2]) -> (Vec<Vec2>, Vec<[u32; 3]>) {
    let mut mesh = ConstrainedDelaunayTriangulation::<Point2<f64>>::new();
    let place = |point: Vec2| spade::mitigate_underflow(Point2::new(f64::from(point.x), f64::from(point.y)));
    for polygon in loops {
        let corners: Vec<_> = polygon.iter().filter_map(|point| mesh.insert(place(*point)).ok()).collect();
        for (from, to) in corners.iter().zip(corners.iter().cycle().skip(1)).filter(|(from, to)| from != to) {
            // A side that crosses another is left out, and the even-odd rule settles the rest.
            mesh.try_add_constraint(*from, *to);
        }
    }
    for point in (0..counts[0]).flat_map(|x| (0..counts[1]).map(move |y| vec2(x as f32, y as f32))) {
        let is_clear =
            || loops.iter().flat_map(|polygon| sides(polygon)).all(|(a, b)| distance_to_side(point, a, b) > 0.35);
        if contains(loops, point) && is_clear() {
            mesh.insert(place(point)).ok();
        }
    }
    let points: Vec<_> =
        mesh.vertices().map(|vertex| vec2(vertex.position().x as f32, vertex.position().y as f32)).collect();
    let is_inside = |triangle: &[u32; 3]| {
        let [a, b, c] = triangle.map(|vertex| points[vertex as usize]);
        (b - a).perp_dot(c - a) > 1e-4 && contains(loops, (a + b + c) / 3.0)
    };
    let faces = mesh.inner_faces().map(|face| face.vertices().map(|vertex| vertex.fix().index() as u32));
    let triangles = faces.filter(is_inside).collect();
    (points, triangles)
}

/// The runs of open sides of a polygon.
fn open_runs(outline: &Outline, polygon: &[Vec2]) -> Vec<Vec<Vec2>> {
    let all: Vec<_> = sides(polygon).collect();
    let start = all.iter().position(|(a, b)| !outline.is_edge(*a, *b)).unwrap_or(0);
    let all = [&all[start..], &all[..start]].concat();
    let runs = all.split(|(a, b)| !outline.is_edge(*a, *b)).filter(|run| !run.is_empty());
    let runs = runs.map(|run| std::iter::once(run[0].0).chain(run.iter().map(|side| side.1)).collect::<Vec<_>>());
    let on_middle = |point: &Vec2| point.x.abs() < 1e-5;
    let whole = |run: Vec<Vec2>| {
        let image: Vec<_> = run.iter().rev().map(|point| point * vec2(-1.0, 1.0)).collect();
        match (outline.is_half, on_middle(&run[0]), run.last().is_some_and(on_middle)) {
            (false, ..) => vec![run],
            (_, true, _) => vec![[&image[..], &run[1..]].concat()],
            (_, _, true) => vec![[&run[..], &image[1..]].concat()],
            _ => vec![run, image],
        }
    };
    runs.flat_map(whole).collect()
}

impl Sheet {
    /// None if the outline has no area.
    pub fn new(outline: &Outline, surface: &Surface, gauge: Gauge) -> Option<Self> {
        let (least, most) = outline.bounds();
        if (most - least).min_element() < 1e-5 {
            return None;
        }
        let [(columns, widths_m), (rows, heights_m)] = [0, 1].map(|axis| spacing(surface, outline, axis, gauge));
        let lines = [columns, rows];
        let to_grid = |at: Vec2| vec2(index_of(&lines[0], at.x), index_of(&lines[1], at.y));
        let loops: Vec<_> = outline.loops.iter().map(|polygon| divided(polygon, to_grid, &lines)).collect();
        let on_grid: Vec<Vec<_>> = loops.iter().map(|polygon| polygon.iter().copied().map(to_grid).collect()).collect();
        let (points, triangles) = triangulate(&on_grid, [lines[0].len(), lines[1].len()]);

        let left = if outline.is_half { -most.x } else { least.x };
        let size_m = vec2(widths_m[SAMPLES] * (most.x - left) / (most.x - least.x), heights_m[SAMPLES]);
        let panel = Panel { least: least.with_x(left), most, heights_m, size_m };
        let step = (most - least) * 2e-3;
        // At a pole there is no slope along x, so the normal is that of a point just off it.
        let off_poles =
            |at: Vec2| at.with_y(at.y.min(outline.poles_y[1] - step.y * 2.0).max(outline.poles_y[0] + step.y * 2.0));
        let normal = |[along, up]: [Vec3; 2]| (along.cross(up) * surface.handedness).normalize_or(Vec3::Y);

        let (mut mesh, shaded) = (Mesh::default(), Surface { point: surface.shaded, ..*surface });
        for &mirror in if outline.is_half { &[1.0, -1.0][..] } else { &[1.0] } {
            let first = mesh.positions.len() as u32;
            for point in &points {
                let at = vec2(lookup(&lines[0], point.x) * mirror, lookup(&lines[1], point.y));
                mesh.vertex((surface.point)(at), normal(shaded.slopes(off_poles(at), mirror, step)), panel.uv(at));
            }
            triangles.iter().for_each(|triangle| mesh.face(triangle.map(|vertex| vertex + first)));
        }

        let edge = |run: Vec<Vec2>| {
            let positions: Vec<_> = run.iter().map(|at| (surface.point)(*at)).collect();
            let (last, is_closed) = (run.len() - 1, positions[0].distance(positions[run.len() - 1]) < 1e-5);
            let point = |index: usize| {
                let sides = [-1.0, 1.0].map(|toward| surface.slopes(off_poles(run[index]), toward, step));
                let slopes = [0, 1].map(|axis| sides[0][axis].midpoint(sides[1][axis]));
                let before = if index > 0 {
                    index - 1
                } else if is_closed {
                    last - 1
                } else {
                    0
                };
                let after = if index < last {
                    index
                } else if is_closed {
                    0
                } else {
                    last - 1
                };
                let up = normal(slopes);
                let [a, b] = [before, after].map(|side| {
                    (up * surface.handedness).cross(positions[side + 1] - positions[side]).normalize_or_zero()
                });
                let inward = (a + b) / (1.0 + a.dot(b)).max(0.4);
                let inward_at = step_along(slopes, inward);
                EdgePoint { at: run[index], position: positions[index], normal: up, inward, inward_at }
            };
            (0..=last).map(point).collect()
        };
        let edges = loops.iter().flat_map(|polygon| open_runs(outline, polygon)).map(edge).collect();
        (!mesh.triangles.is_empty()).then_some(Self { mesh, edges, panel })
    }
}
