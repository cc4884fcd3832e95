//! A sheet of numbers that wraps round both ways, on which textures are built from noise, dabs and strokes.

use glam::{Vec2, Vec4};

use crate::math::{Dice, ease, mix};

#[derive(Clone)]
pub struct Field {
    width: usize,
    height: usize,
    pub values: Vec<f32>,
}

impl Field {
    /// Both sides are powers of two.
    pub fn new(width: usize, height: usize) -> Self {
        debug_assert!(width.is_power_of_two() && height.is_power_of_two());
        Self { width, height, values: vec![0.0; width * height] }
    }

    #[inline]
    fn index(&self, x: i32, y: i32) -> usize {
        (y as usize & (self.height - 1)) * self.width + (x as usize & (self.width - 1))
    }

    /// Adds layers of smooth noise, each of so many cells across and down, and of an amplitude.
    pub fn with_noise(mut self, dice: &mut Dice, layers: &[(usize, usize, f32)]) -> Self {
        for &(across, down, amplitude) in layers {
            let spans = |size: usize, cells: usize, shift: f32| -> Vec<_> {
                let place = |texel: usize| texel as f32 * cells as f32 / size as f32 + shift;
                (0..size)
                    .map(place)
                    .map(|at| (at as usize % cells, (at as usize + 1) % cells, ease(at.fract(), 0.0, 1.0)))
                    .collect()
            };
            // Each row of the lattice is shifted by its own amount, so that no columns show.
            let lattice: Vec<Vec<f32>> = (0..down)
                .map(|_| {
                    let knots: Vec<_> = (0..across).map(|_| dice.between(-amplitude, amplitude)).collect();
                    spans(self.width, across, dice.unit())
                        .into_iter()
                        .map(|(a, b, t)| mix(knots[a], knots[b], t))
                        .collect()
                })
                .collect();
            for (row, (a, b, t)) in self.values.chunks_mut(self.width).zip(spans(self.height, down, dice.unit())) {
                row.iter_mut().zip(&lattice[a]).zip(&lattice[b]).for_each(|((value, a), b)| *value += mix(*a, *b, t));
            }
        }
        self
    }

    /// Adds a soft round spot.
    pub fn dab(&mut self, at: Vec2, radius: f32, amount: f32) {
        let (at, scale) = (at + 4096.0, (radius * radius).recip());
        for y in (at.y - radius) as i32 + 1..=(at.y + radius) as i32 {
            for x in (at.x - radius) as i32 + 1..=(at.x + radius) as i32 {
                let left = (1.0 - Vec2::new(x as f32, y as f32).distance_squared(at) * scale).max(0.0);
                let index = self.index(x, y);
                self.values[index] += amount * left * left;
            }
        }
    }

    /// Adds a soft line whose middle is `amount` high. Lines that share an end join without a bead.
    pub fn stroke(&mut self, from: Vec2, to: Vec2, radius: f32, amount: f32) {
        let (wide, length) = (radius.max(1.2), from.distance(to));
        let dabs = (length / (0.6 * wide)) as usize + 1;
        let each = amount * radius / wide * length / dabs as f32 / (wide * 16.0 / 15.0);
        (0..dabs).for_each(|dab| self.dab(from.lerp(to, (dab as f32 + 0.5) / dabs as f32), wide, each));
    }

    /// Cuts a valley with a sharp bottom and round shoulders, as deep at each end as told. Where valleys cross the
    /// deeper one counts, which leaves pillows between them. The field must have no value below 0.
    pub fn cut(&mut self, ends: [Vec2; 2], reach: f32, depths: [f32; 2]) {
        let (from, run) = (ends[0] + 4096.0, ends[1] - ends[0]);
        let (least, most) = (from.min(from + run) - reach, from.max(from + run) + reach);
        let (toward, scale, width) = (run / run.length_squared().max(1e-6), reach.recip(), self.width);
        let (lean, slack) = (run.x * run.y / (run.y * run.y + 1e-6), reach * run.length() / (run.y.abs() + 1e-3));
        for y in least.y as i32 + 1..=most.y as i32 {
            let (down, start) = (y as f32 - from.y, self.index(0, y));
            let (middle, row) = (from.x + down * lean, &mut self.values[start..][..width]);
            let (first, last) = (least.x.max(middle - slack) as i32 + 1, most.x.min(middle + slack) as i32);
            // Four at a time, which changes nothing past the last.
            for x in (first & !3..=last).step_by(4) {
                let right = Vec4::new(0.0, 1.0, 2.0, 3.0) + (x as f32 - from.x);
                let along = (right * toward.x + down * toward.y).clamp(Vec4::ZERO, Vec4::ONE);
                let (aside, below) = (right - along * run.x, down - along * run.y);
                let left = (1.0 - (aside * aside + below * below).sqrt() * scale).max(Vec4::ZERO);
                let texels = &mut row[x as usize & (width - 1)..];
                Vec4::from_slice(texels)
                    .max((depths[0] + along * (depths[1] - depths[0])) * left * left)
                    .write_to_slice(texels);
            }
        }
    }

    #[inline]
    pub fn sample(&self, at: Vec2) -> f32 {
        let at = at + 4096.0;
        let (x, y) = (at.x as i32, at.y as i32);
        let row = |y| mix(self.values[self.index(x, y)], self.values[self.index(x + 1, y)], at.x - x as f32);
        mix(row(y), row(y + 1), at.y - y as f32)
    }

    /// The column and row of an index.
    #[inline]
    pub fn place(&self, index: usize) -> Vec2 {
        Vec2::new((index & (self.width - 1)) as f32, (index >> self.width.trailing_zeros()) as f32)
    }

    /// The change for a texel along x and y.
    pub fn slope(&self, index: usize) -> Vec2 {
        let [x, y] = self.place(index).as_ivec2().to_array();
        let at = |x, y| self.values[self.index(x, y)];
        Vec2::new(at(x + 1, y) - at(x - 1, y), at(x, y + 1) - at(x, y - 1)) * 0.5
    }

    /// The same at a standard deviation of 1 about 0.
    pub fn standardised(mut self) -> Self {
        let count = self.values.len() as f64;
        let mean = (self.values.iter().map(|value| f64::from(*value)).sum::<f64>() / count) as f32;
        let spread =
            (self.values.iter().map(|value| f64::from(value - mean).powi(2)).sum::<f64>() / count).sqrt() as f32;
        self.values.iter_mut().for_each(|value| *value = (*value - mean) / spread.max(1e-6));
        self
    }
}
