//! Lines across a face.

/// A height at evenly spaced x, level past its ends.
#[derive(Clone, Debug)]
pub(crate) struct Curve {
    pub from_x: f32,
    pub to_x: f32,
    /// At least two.
    pub heights: Vec<f32>,
}

impl Curve {
    pub fn at(&self, x: f32) -> f32 {
        let last = self.heights.len() - 1;
        let place = ((x - self.from_x) / (self.to_x - self.from_x)).clamp(0.0, 1.0) * last as f32;
        let before = (place as usize).min(last - 1);
        self.heights[before] + (self.heights[before + 1] - self.heights[before]) * (place - before as f32)
    }

    /// The curve through points at evenly spaced x, if there are at least three.
    pub fn through(points: impl IntoIterator<Item = (f32, f32)>) -> Option<Self> {
        let (xs, heights): (Vec<f32>, Vec<f32>) = points.into_iter().unzip();
        (xs.len() >= 3).then(|| Self { from_x: xs[0], to_x: xs[xs.len() - 1], heights })
    }

    /// With each inner height averaged with its neighbours, some number of times.
    pub fn smoothed(mut self, times: usize) -> Self {
        for _ in 0..times {
            let means: Vec<f32> =
                self.heights.windows(3).map(|near| (near[0] + 2.0 * near[1] + near[2]) / 4.0).collect();
            self.heights[1..=means.len()].copy_from_slice(&means);
        }
        self
    }

    /// A curve with the same knots and other heights.
    pub fn resampled(&self, height: impl Fn(f32) -> f32) -> Self {
        Self { heights: (0..self.heights.len()).map(|knot| height(self.x_of(knot))).collect(), ..*self }
    }

    pub fn x_of(&self, knot: usize) -> f32 {
        self.from_x + (self.to_x - self.from_x) * knot as f32 / (self.heights.len() - 1) as f32
    }

    /// The inverse of `along`.
    pub fn x_at(&self, along: f32) -> f32 {
        self.middle_x() + (self.to_x - self.middle_x()) * along
    }

    pub fn highest(&self) -> f32 {
        self.heights.iter().copied().fold(f32::MIN, f32::max)
    }

    pub fn lowest(&self) -> f32 {
        self.heights.iter().copied().fold(f32::MAX, f32::min)
    }

    pub fn middle_x(&self) -> f32 {
        self.from_x.midpoint(self.to_x)
    }

    pub fn half_width(&self) -> f32 {
        (self.to_x - self.from_x).abs() / 2.0
    }

    /// -1 at its start and 1 at its end.
    pub fn along(&self, x: f32) -> f32 {
        (x - self.middle_x()) / (self.to_x - self.middle_x())
    }
}
