//! Small functions of one number, splines, noise and dice.

use std::f32::consts::TAU;

use glam::Vec2;
pub use tronie_motion::ease;

#[inline]
pub fn mix(from: f32, to: f32, amount: f32) -> f32 {
    from + (to - from) * amount
}

/// A bell of height 1, close to a Gaussian of this σ, that is 0 beyond 3.4 σ and needs no exponential.
#[inline]
pub fn bell(offset: f32, sigma: f32) -> f32 {
    let fall = (1.0 - offset * offset / (12.0 * sigma * sigma)).max(0.0);
    let cube = fall * fall * fall;
    cube * cube
}

/// The greater, with the corner rounded where they are within `width` of each other and its curvature continuous.
#[inline]
pub fn soft_max(a: f32, b: f32, width: f32) -> f32 {
    let near = (1.0 - (a - b).abs() / width).max(0.0);
    a.max(b) + near * near * near * width / 6.0
}

/// A natural cubic spline, which runs straight on past its ends.
#[derive(Clone, Debug)]
pub struct Spline {
    knots: Vec<Vec2>,
    bends: Vec<f32>,
}

impl Spline {
    /// Through at least two points, in rising order of x.
    pub fn through(knots: impl IntoIterator<Item = Vec2>) -> Self {
        let knots: Vec<_> = knots.into_iter().collect();
        let (mut bends, mut carried) = (vec![0.0; knots.len()], vec![0.0; knots.len()]);
        for index in 1..knots.len() - 1 {
            let (before, after) = (knots[index] - knots[index - 1], knots[index + 1] - knots[index]);
            let pivot = 2.0 * (before.x + after.x) - before.x * carried[index - 1];
            carried[index] = after.x / pivot;
            bends[index] = (6.0 * (after.y / after.x - before.y / before.x) - before.x * bends[index - 1]) / pivot;
        }
        for index in (1..knots.len() - 1).rev() {
            bends[index] -= carried[index] * bends[index + 1];
        }
        Self { knots, bends }
    }

    pub fn at(&self, x: f32) -> f32 {
        let index = self.knots[1..self.knots.len() - 1].iter().take_while(|knot| knot.x < x).count();
        let (from, to) = (self.knots[index], self.knots[index + 1]);
        let (span, t) = (to.x - from.x, (x - from.x) / (to.x - from.x));
        let cubic = |t: f32| {
            if t < 0.0 {
                -t
            } else if t > 1.0 {
                2.0 * (t - 1.0)
            } else {
                t * (t * t - 1.0)
            }
        };
        let bow = cubic(1.0 - t) * self.bends[index] + cubic(t) * self.bends[index + 1];
        mix(from.y, to.y, t) + bow * span * span / 6.0
    }
}

/// A fixed, scattered number from 0 to 1 for each point of a lattice.
#[inline]
pub const fn hash(x: i32, y: i32, seed: u32) -> f32 {
    let mut word =
        (x as u32).wrapping_mul(0x9e37_79b1) ^ (y as u32).wrapping_mul(0x85eb_ca77) ^ seed.wrapping_mul(0xc2b2_ae3d);
    word = (word ^ word >> 15).wrapping_mul(0x2c1b_3c6d);
    word = (word ^ word >> 13).wrapping_mul(0x297a_2d39);
    (word >> 8) as f32 / (1 << 24) as f32
}

const LATTICE_SIDE: usize = 64;

/// The knots of [`noise`], which is asked for many times at each vertex. The last row and column repeat the first.
static LATTICE: [[f32; LATTICE_SIDE + 1]; LATTICE_SIDE + 1] = {
    let (mut knots, mut index) = ([[0.0; LATTICE_SIDE + 1]; LATTICE_SIDE + 1], 0);
    while index < (LATTICE_SIDE + 1).pow(2) {
        let (column, row) = (index % (LATTICE_SIDE + 1), index / (LATTICE_SIDE + 1));
        knots[row][column] = hash((column % LATTICE_SIDE) as i32, (row % LATTICE_SIDE) as i32, 0) * 2.0 - 1.0;
        index += 1;
    }
    knots
};

/// Smooth noise from -1 to 1, with features about one unit across. It repeats after 64.
#[inline]
pub fn noise(x: f32, y: f32, seed: u32) -> f32 {
    // The offset makes truncation round down, which the baseline instruction set has no operation for.
    let (x, y, shift) = (x + 512.0, y + 512.0, seed.wrapping_mul(0x9e37_79b1) as usize);
    let (column, row) = (x as i32, y as i32);
    let [across, down] = [x - column as f32, y - row as f32].map(|t| t * t * (3.0 - 2.0 * t));
    let [column, row] =
        [(column, 20), (row, 26)].map(|(at, bits)| (at as usize).wrapping_add(shift >> bits) % LATTICE_SIDE);
    let along = |row: usize| mix(LATTICE[row][column], LATTICE[row][column + 1], across);
    mix(along(row), along(row + 1), down)
}

/// A stream of random numbers. Each purpose has its own, so that a change to one leaves the others as they were.
pub struct Dice(fastrand::Rng);

impl Dice {
    pub fn new(seed: u64, purpose: &str) -> Self {
        let stir = |state: u64, byte: u8| fastrand::Rng::with_seed(state ^ u64::from(byte)).u64(..);
        Self(fastrand::Rng::with_seed(purpose.bytes().fold(stir(seed, 0), stir)))
    }

    pub fn seed(&mut self) -> u32 {
        self.0.u32(..)
    }

    pub fn unit(&mut self) -> f32 {
        self.0.f32()
    }

    pub fn between(&mut self, least: f32, most: f32) -> f32 {
        mix(least, most, self.unit())
    }

    /// Between two limits, and most often near the middle.
    pub fn middling(&mut self, least: f32, most: f32) -> f32 {
        mix(least, most, self.unit().midpoint(self.unit()))
    }

    /// Roughly normal about 0, and never beyond 3 σ.
    pub fn spread(&mut self, sigma: f32) -> f32 {
        (self.unit() + self.unit() + self.unit() - 1.5) * 2.0 * sigma
    }

    pub fn chance(&mut self, share: f32) -> bool {
        self.unit() < share
    }

    pub fn angle(&mut self) -> f32 {
        self.unit() * TAU
    }

    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.0.u32(..choices.len() as u32) as usize]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_spline_meets_its_knots_and_runs_straight_past_them() {
        let knots = [Vec2::new(0.0, 1.0), Vec2::new(1.0, 3.0), Vec2::new(4.0, -2.0), Vec2::new(5.0, 0.0)];
        let spline = Spline::through(knots);
        assert!(knots.iter().all(|knot| (spline.at(knot.x) - knot.y).abs() < 1e-5));
        let (inside, outside) = ((spline.at(5.0) - spline.at(4.99)) / 0.01, spline.at(8.0) - spline.at(7.0));
        assert!((inside - outside).abs() < 0.01, "{inside} and {outside}");
    }
}
