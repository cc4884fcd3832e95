//! Smooth lines through art.

use glam::{DMat4, DVec4, Vec2};
use tronie_parts::Part;

use crate::propose::Head;

/// A pixel of art in the head's space, and how much it counts.
pub(super) type Speck = (Vec2, f32);

/// The pixels of some parts that are at least half opaque. Dark ones count most, since lines are dark.
pub(super) fn specks<'a>(parts: impl IntoIterator<Item = &'a Part>, head: Head) -> Vec<Speck> {
    specks_over(parts, head, 127)
}

/// The same for the pixels that have more than some alpha.
pub(super) fn specks_over<'a>(parts: impl IntoIterator<Item = &'a Part>, head: Head, least: u8) -> Vec<Speck> {
    let of_part = |Part { art, .. }: &'a Part| {
        let width = art.picture.width as i32;
        (0..).zip(&art.picture.pixels).filter(move |(_, pixel)| pixel[3] > least).map(move |(index, &[r, g, b, a])| {
            let point = Vec2::new((art.left + index % width) as f32, (art.top + index / width) as f32) + 0.5;
            let darkness = 1.05 - f32::from(r.max(g).max(b)) / 255.0;
            (head.to_own(point), darkness * darkness * f32::from(a) / 255.0)
        })
    };
    parts.into_iter().flat_map(of_part).collect()
}

/// Y as a cubic of X, which stays level past the ends of what it was fitted to.
#[derive(Clone, Copy, Debug)]
pub(super) struct Line {
    ends: [f32; 2],
    coefficients: DVec4,
}

impl Line {
    /// The weighted least squares fit.
    pub fn through(specks: &[Speck]) -> Option<Self> {
        let xs = specks.iter().map(|(point, _)| point.x);
        let ends = [xs.clone().reduce(f32::min)?, xs.reduce(f32::max)?];
        let mut line = Self { ends, coefficients: DVec4::ZERO };
        let total: f64 = specks.iter().map(|(_, weight)| f64::from(*weight)).sum();
        // A little stiffness gives a dot or a short stroke a level line.
        let mut normal = DMat4::from_diagonal(DVec4::new(0.0, 1e-5, 1e-4, 1e-3));
        let mut moments = DVec4::ZERO;
        for (point, weight) in specks {
            let powers = line.powers(point.x);
            let weighted = powers * f64::from(*weight) / total;
            normal +=
                DMat4::from_cols(weighted * powers.x, weighted * powers.y, weighted * powers.z, weighted * powers.w);
            moments += weighted * f64::from(point.y);
        }
        line.coefficients = normal.inverse() * moments;
        line.coefficients.is_finite().then_some(line)
    }

    fn powers(&self, x: f32) -> DVec4 {
        let [from, to] = self.ends;
        let t = f64::from((2.0 * (x - from) / (to - from).max(1.0) - 1.0).clamp(-1.0, 1.0));
        DVec4::new(1.0, t, t * t, t * t * t)
    }

    pub fn at(&self, x: f32) -> f32 {
        self.powers(x).dot(self.coefficients) as f32
    }

    /// How far a line that sags is below its mean height, and otherwise 0. Past its ends it runs straight on.
    pub fn sag_at(&self, x: f32) -> f32 {
        let t = (2.0 * (x - self.ends[0]) / (self.ends[1] - self.ends[0]).max(1.0) - 1.0).abs();
        let square = if t > 1.0 { 2.0 * t - 1.0 } else { t * t };
        (self.coefficients.z as f32).min(0.0) * (square - 1.0 / 3.0)
    }

    pub fn sags(&self) -> bool {
        self.coefficients.z < 0.0
    }

    /// Half the thickness of an even stroke that strays from the line as far as these do.
    pub fn half_thickness(&self, specks: &[Speck]) -> f32 {
        let total: f32 = specks.iter().map(|(_, weight)| weight).sum();
        2.0 * specks.iter().map(|(point, weight)| (point.y - self.at(point.x)).abs() * weight).sum::<f32>() / total
    }
}

/// The top and the bottom of some art in each column of one pixel.
pub(super) fn columns(specks: &[Speck]) -> Vec<[Vec2; 2]> {
    let mut columns = std::collections::BTreeMap::new();
    for (point, _) in specks {
        let [top, bottom] = columns.entry(point.x.floor() as i32).or_insert([*point; 2]);
        (top.y, bottom.y) = (top.y.min(point.y), bottom.y.max(point.y));
    }
    columns.into_values().collect()
}
