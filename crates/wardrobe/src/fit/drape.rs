//! The radius of cloth round a limb.
//!
//! Each cross-section is the convex hull of all that is under it, so cloth bridges hollows as a stretched band would.
//! It is then bridged along the limb, let hang, and smoothed without ever sinking into what it covers.

use std::f32::consts::TAU;
use std::ops::Range;

use glam::{FloatExt, Vec2, Vec3, vec2};
use rayon::prelude::*;

use super::chart::Chart;

const AROUND: usize = 48;
/// The gap between rows.
const ROW_MM: f32 = 10.0;
/// The most rows in a chart.
const ROWS: f32 = 300.0;

type Ring<T> = [T; AROUND];

/// The rows of a chart's grid.
#[derive(Clone, Copy, Debug)]
pub(super) struct Grid {
    first_m: f32,
    step_m: f32,
    rows: usize,
}

impl Grid {
    pub fn new(chart: &Chart, mm: f32) -> Self {
        let [first_m, last_m] = chart.ends_m();
        let steps = ((last_m - first_m) / (ROW_MM * mm)).ceil().clamp(4.0, ROWS);
        Self { first_m, step_m: (last_m - first_m) / steps, rows: steps as usize + 1 }
    }

    fn row(&self, distance_m: f32) -> f32 {
        (distance_m - self.first_m) / self.step_m
    }

    fn distance(&self, row: usize) -> f32 {
        self.first_m + row as f32 * self.step_m
    }
}

/// The outermost point in each cell of a grid, in the plane of its row. An empty cell has the origin.
#[derive(Clone, Debug)]
pub(super) struct Envelope(Vec<Ring<Vec2>>);

impl Envelope {
    pub fn new(grid: Grid) -> Self {
        Self(vec![[Vec2::ZERO; AROUND]; grid.rows])
    }

    pub fn add(&mut self, chart: &Chart, grid: Grid, points: &[Vec3]) {
        let located: Vec<_> = points.par_iter().with_min_len(2048).map(|point| chart.locate(*point)).collect();
        for (at, radius_m) in located {
            let row = grid.row(at.y).round();
            if let Some(ring) = self.0.get_mut(row as usize).filter(|_| row >= 0.0) {
                let cell = &mut ring[((at.x / TAU).rem_euclid(1.0) * AROUND as f32) as usize % AROUND];
                if radius_m * radius_m > cell.length_squared() {
                    *cell = Vec2::from_angle(at.x) * radius_m;
                }
            }
        }
    }
}

/// How cloth lies.
#[derive(Clone, Copy, Debug)]
pub(super) struct Manner {
    pub smooth_m: f32,
    /// From 0, which follows hollows along the limb, to 1, which spans them.
    pub bridge: f32,
    /// The distance below which it hangs free, and the slope at which it widens there.
    pub hang: Option<(f32, f32)>,
    /// It is measured from the skin, whatever is worn there.
    pub is_tight: bool,
}

/// A radius at every place in some rows of a chart.
#[derive(Clone, Debug)]
pub(super) struct Drape {
    grid: Grid,
    rings: Vec<Ring<f32>>,
}

fn direction(column: usize) -> Vec2 {
    Vec2::from_angle(TAU * column as f32 / AROUND as f32)
}

/// The radius of the hull of some points, which are in order round the origin. None if there are too few.
fn hull(points: &Ring<Vec2>, core_m: f32) -> Option<Ring<f32>> {
    if points.iter().filter(|point| **point != Vec2::ZERO).count() < 3 {
        return None;
    }
    let point = |column: usize| {
        Some(points[column % AROUND]).filter(|point| point.length() > core_m).unwrap_or(direction(column) * core_m)
    };
    let start = (0..AROUND).max_by(|a, b| point(*a).length().total_cmp(&point(*b).length()))?;
    let mut corners: Vec<(usize, Vec2)> = Vec::with_capacity(AROUND + 1);
    for column in start..=start + AROUND {
        while let [.., (_, a), (_, b)] = corners[..]
            && (b - a).perp_dot(point(column) - b) <= 0.0
        {
            corners.pop();
        }
        corners.push((column, point(column)));
    }
    let mut radii = [core_m; AROUND];
    for pair in corners.windows(2) {
        let ((from, a), (to, b)) = (pair[0], pair[1]);
        for column in from + 1..=to {
            let radius_m = a.perp_dot(b) / direction(column).perp_dot(b - a);
            radii[column % AROUND] = radius_m.max(core_m).min(a.length().max(b.length()).max(core_m));
        }
    }
    Some(radii)
}

/// The least concave curve over some values.
fn taut(values: &[f32]) -> Vec<f32> {
    let mut corners: Vec<Vec2> = Vec::new();
    for point in values.iter().enumerate().map(|(index, value)| vec2(index as f32, *value)) {
        while let [.., a, b] = corners[..]
            && (b - a).perp_dot(point - b) >= 0.0
        {
            corners.pop();
        }
        corners.push(point);
    }
    let mut curve = values.to_vec();
    for pair in corners.windows(2) {
        (pair[0].x as usize..pair[1].x as usize).for_each(|index| {
            curve[index] = pair[0].y.lerp(pair[1].y, (index as f32 - pair[0].x) / (pair[1].x - pair[0].x))
        });
    }
    curve
}

fn bell(sigma: f32) -> Vec<(isize, f32)> {
    let reach = (sigma * 2.0).ceil().min(20.0) as isize;
    let taps: Vec<_> =
        (-reach..=reach).map(|tap| (tap, (-0.5 * (tap as f32 / sigma.max(0.01)).powi(2)).exp())).collect();
    let total: f32 = taps.iter().map(|tap| tap.1).sum();
    taps.into_iter().map(|(tap, weight)| (tap, weight / total)).collect()
}

impl Drape {
    /// Over some envelopes, between two distances.
    pub fn new(chart: &Chart, grid: Grid, under: &[&Envelope], [low_m, high_m]: [f32; 2], manner: Manner) -> Self {
        let outermost = |row: usize| {
            let cell = |column: usize| {
                under
                    .iter()
                    .map(|envelope| envelope.0[row][column])
                    .max_by(|a, b| a.length_squared().total_cmp(&b.length_squared()))
            };
            hull(&std::array::from_fn(|column| cell(column).unwrap_or_default()), grid.step_m * 0.5)
        };
        let high_m = manner.hang.map_or(high_m, |(from_m, _)| high_m.max(from_m));
        let first = (grid.row(low_m).floor() as usize).min(grid.rows - 2);
        let rows: Range<usize> = first..(grid.row(high_m).ceil() as usize + 1).clamp(first + 2, grid.rows);
        // A row with nothing in it is as the nearest that has something.
        let nearest = |row: usize| {
            (0..grid.rows)
                .flat_map(|gap| [row + gap, row.wrapping_sub(gap)])
                .filter(|row| *row < grid.rows)
                .find_map(outermost)
        };
        let rings = rows.clone().map(|row| nearest(row).unwrap_or([grid.step_m * 4.0; AROUND])).collect();
        let mut drape = Self { grid: Grid { first_m: grid.distance(first), rows: rows.len(), ..grid }, rings };
        drape.bridge(manner.bridge);
        manner.hang.iter().for_each(|(from_m, slope)| drape.hang(chart, *from_m, *slope));
        let floor = drape.rings.clone();
        for _ in 0..3 {
            drape.blur(chart, manner.smooth_m * 0.6);
            drape
                .rings
                .as_flattened_mut()
                .iter_mut()
                .zip(floor.as_flattened())
                .for_each(|(radius, floor)| *radius = radius.max(*floor));
        }
        drape.blur(chart, manner.smooth_m * 0.6);
        drape
    }

    fn bridge(&mut self, share: f32) {
        for column in 0..AROUND {
            let taut = taut(&self.rings.iter().map(|ring| ring[column]).collect::<Vec<_>>());
            self.rings.iter_mut().zip(taut).for_each(|(ring, taut)| ring[column] = ring[column].lerp(taut, share));
        }
    }

    fn hang(&mut self, chart: &Chart, from_m: f32, slope: f32) {
        let spread = |row: usize| chart.elevation(self.grid.distance(row)).cos().max(0.2);
        for row in (1..self.grid.rows).rev().filter(|row| self.grid.distance(*row) <= from_m) {
            for column in 0..AROUND {
                let free_m = (self.rings[row][column] * spread(row) + slope * self.grid.step_m) / spread(row - 1);
                self.rings[row - 1][column] = self.rings[row - 1][column].max(free_m);
            }
        }
    }

    fn blur(&mut self, chart: &Chart, sigma_m: f32) {
        let (before, last) = (self.rings.clone(), self.rings.len() as isize - 1);
        let along = bell(sigma_m / self.grid.step_m);
        for (row, ring) in self.rings.iter_mut().enumerate() {
            let mut mixed = [0.0; AROUND];
            for (tap, weight) in &along {
                mixed
                    .iter_mut()
                    .zip(&before[(row as isize + tap).clamp(0, last) as usize])
                    .for_each(|(sum, radius)| *sum += radius * weight);
            }
            let mean_m = mixed.iter().sum::<f32>() / AROUND as f32;
            let spread = chart.elevation(self.grid.distance(row)).cos().max(0.0);
            let around = bell(sigma_m.min(mean_m * 0.25) / (mean_m * spread.max(0.02) * TAU / AROUND as f32));
            for (column, radius) in ring.iter_mut().enumerate() {
                let blurred: f32 = around
                    .iter()
                    .map(|(tap, weight)| mixed[(column as isize + tap).rem_euclid(AROUND as isize) as usize] * weight)
                    .sum();
                // All the rays at a pole are one.
                *radius = mean_m.lerp(blurred, (spread * 5.0).min(1.0));
            }
        }
    }

    /// A cubic B-spline through the grid, whose slopes are continuous.
    pub fn radius(&self, at: Vec2) -> f32 {
        let weights = |t: f32| {
            [(1.0 - t).powi(3), 3.0 * t * t * (t - 2.0) + 4.0, 3.0 * t * (1.0 + t - t * t) + 1.0, t * t * t]
                .map(|weight| weight / 6.0)
        };
        let last = self.rings.len() - 1;
        let (row, column) =
            (self.grid.row(at.y).clamp(-1.0, last as f32 + 1.0), (at.x / TAU).rem_euclid(1.0) * AROUND as f32);
        let (across, mut sum) = (weights(column.fract()), 0.0);
        for (step, weight) in weights(row - row.floor()).into_iter().enumerate() {
            let ring = &self.rings[((row.floor() + step as f32 - 1.0) as usize).min(last)];
            sum += weight
                * (0..4).map(|step| ring[(column as usize + AROUND + step - 1) % AROUND] * across[step]).sum::<f32>();
        }
        sum
    }
}
