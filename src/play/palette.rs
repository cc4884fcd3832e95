//! One palette for a whole run of pictures. A colour always maps to the same entry, so nothing still can flicker.
//!
//! Colours are compared in Oklab (Ottosson, 2020). The cloud of them is split along its widest spread until there are
//! enough parts, and Lloyd's method then settles those.

use std::sync::atomic::{AtomicU16, Ordering};

use rayon::prelude::*;
use tronie_look::Color;
use tronie_raster::srgb;

pub(crate) type Rgb = [u8; 3];
pub(crate) type Lab = [f32; 3];

/// Hue counts for more than Oklab gives it: a shade of the wrong hue shows more than one a little too light.
const CHROMA: f32 = 1.5;
const LLOYD_ROUNDS: usize = 6;
/// Bits of each channel that tell colours apart when they are counted, and when they are mapped.
const COUNTED_BITS: u32 = 6;
const MAPPED_BITS: u32 = 7;

/// Reads sRGB written as `#rrggbb`, `rrggbb` or `#rgb`.
pub fn hex_color(typed: &str) -> Option<[u8; 3]> {
    Some(Color::parse(typed)?.0.to_array().map(|linear| (srgb::from_linear(linear) * 255.0).round() as u8))
}

pub(crate) fn oklab(color: Rgb) -> Lab {
    let mix = |[x, y, z]: [f32; 3], [a, b, c]: [f32; 3]| x * a + y * b + z * c;
    let linear = color.map(|level| srgb::to_linear(f32::from(level) / 255.0));
    let cones = [[0.41222, 0.53633, 0.05145], [0.21190, 0.68070, 0.10740], [0.08830, 0.28172, 0.62998]]
        .map(|row| mix(row, linear).cbrt());
    let [light, a, b] = [[0.21045, 0.79362, -0.00407], [1.97800, -2.42859, 0.45059], [0.02590, 0.78277, -0.80868]]
        .map(|row| mix(row, cones));
    [light, a * CHROMA, b * CHROMA]
}

pub(crate) fn distance_squared(a: Lab, b: Lab) -> f32 {
    (a[0] - b[0]).powi(2) + (a[1] - b[1]).powi(2) + (a[2] - b[2]).powi(2)
}

pub(crate) fn nearest(entries: &[Lab], color: Lab) -> usize {
    let mut best = (f32::INFINITY, 0);
    for (index, entry) in entries.iter().enumerate() {
        let distance = distance_squared(*entry, color);
        if distance < best.0 {
            best = (distance, index);
        }
    }
    best.1
}

fn bin(color: Rgb, bits: u32) -> usize {
    color.iter().fold(0, |bin, level| bin << bits | usize::from(level >> (8 - bits)))
}

/// Some colours' weight, and their weighted sum.
#[derive(Clone, Copy, Default)]
struct Heap {
    weight: f64,
    sum: [f64; 3],
}

impl Heap {
    fn add(&mut self, color: Rgb, weight: f64) {
        self.weight += weight;
        self.sum.iter_mut().zip(color).for_each(|(sum, level)| *sum += f64::from(level) * weight);
    }

    fn mean(&self) -> Option<Rgb> {
        (self.weight > 0.0).then(|| self.sum.map(|sum| (sum / self.weight).round() as u8))
    }
}

struct Swatch {
    color: Rgb,
    lab: Lab,
    weight: f64,
}

fn mean<'a>(swatches: impl IntoIterator<Item = &'a Swatch>) -> Option<Rgb> {
    let mut heap = Heap::default();
    swatches.into_iter().for_each(|swatch| heap.add(swatch.color, swatch.weight));
    heap.mean()
}

/// The weighted sum of squares along the axis where that is greatest, the axis, and the mean along it.
fn spread(swatches: &[Swatch]) -> (f64, usize, f32) {
    let total = |term: &dyn Fn(&Swatch) -> f32| swatches.iter().map(|s| s.weight * f64::from(term(s))).sum::<f64>();
    let along = |axis: usize| {
        let middle = (total(&|swatch| swatch.lab[axis]) / total(&|_| 1.0)) as f32;
        (total(&|swatch| (swatch.lab[axis] - middle).powi(2)), axis, middle)
    };
    [1, 2].map(along).into_iter().fold(along(0), |widest, next| if next.0 > widest.0 { next } else { widest })
}

/// A count of the colours in some pictures.
pub(crate) struct Census(Vec<Heap>);

impl Census {
    pub fn new() -> Self {
        Self(vec![Heap::default(); 1 << (3 * COUNTED_BITS)])
    }

    pub fn add(&mut self, color: Rgb, weight: f64) {
        self.0[bin(color, COUNTED_BITS)].add(color, weight);
    }

    /// At most `most` colours that stand for all, from dark to light. Weights are first raised to `power`: under 1 it
    /// favours small things of their own colour, such as irises.
    pub fn colors(&self, most: usize, power: f64) -> Vec<Rgb> {
        let swatch =
            |heap: &Heap| heap.mean().map(|color| Swatch { color, lab: oklab(color), weight: heap.weight.powf(power) });
        let all: Vec<_> = self.0.iter().filter_map(swatch).collect();
        let mut parts = vec![(spread(&all), all)];
        while parts.len() < most {
            let splittable = (0..parts.len()).filter(|part| parts[*part].1.len() > 1);
            let Some(widest) = splittable.max_by(|a, b| parts[*a].0.0.total_cmp(&parts[*b].0.0)) else { break };
            let ((_, axis, middle), mut low) = parts.swap_remove(widest);
            low.sort_by(|a, b| a.lab[axis].total_cmp(&b.lab[axis]));
            let high = low.split_off(low.partition_point(|swatch| swatch.lab[axis] < middle).clamp(1, low.len() - 1));
            parts.extend([low, high].map(|part| (spread(&part), part)));
        }
        let mut colors: Vec<_> = parts.iter().filter_map(|(_, part)| mean(part)).collect();
        let all: Vec<_> = parts.into_iter().flat_map(|(_, part)| part).collect();
        for _ in 0..LLOYD_ROUNDS {
            let entries: Vec<_> = colors.iter().copied().map(oklab).collect();
            let homes: Vec<_> = all.par_iter().map(|swatch| nearest(&entries, swatch.lab)).collect();
            let mut heaps = vec![Heap::default(); colors.len()];
            all.iter().zip(homes).for_each(|(swatch, home)| heaps[home].add(swatch.color, swatch.weight));
            colors = heaps.iter().filter_map(Heap::mean).collect();
        }
        colors.sort_by(|a, b| oklab(*a)[0].total_cmp(&oklab(*b)[0]));
        colors.dedup();
        colors
    }
}

/// From 1 to 255 colours, and the way from any colour to the nearest of them.
pub(crate) struct Palette {
    pub colors: Vec<Rgb>,
    labs: Vec<Lab>,
    /// One more than the entry for each bin, once it has been asked for.
    known: Vec<AtomicU16>,
}

/// The entry that no palette has, which stands for a clear pixel.
pub(crate) const CLEAR: u8 = 255;

impl Palette {
    pub fn new(mut colors: Vec<Rgb>) -> Self {
        assert!(colors.len() <= usize::from(CLEAR));
        colors.resize(colors.len().max(1), [0; 3]);
        let known = std::iter::repeat_with(AtomicU16::default).take(1 << (3 * MAPPED_BITS)).collect();
        Self { labs: colors.iter().copied().map(oklab).collect(), colors, known }
    }

    pub fn entry(&self, color: Rgb) -> u8 {
        let known = &self.known[bin(color, MAPPED_BITS)];
        known.load(Ordering::Relaxed).checked_sub(1).unwrap_or_else(|| {
            // The bin's own colour, so that the answer does not depend on which thread asked first.
            let entry = nearest(&self.labs, oklab(color.map(|level| level & !1 | level >> 7))) as u16;
            known.store(entry + 1, Ordering::Relaxed);
            entry
        }) as u8
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_small_thing_of_its_own_colour_gets_an_entry_beside_a_wide_gradient() {
        let mut census = Census::new();
        (60..250).for_each(|level| census.add([level, level - 30, level - 60], 500.0));
        census.add([20, 90, 240], 60.0);
        let palette = Palette::new(census.colors(12, 0.5));
        assert_eq!(palette.colors.len(), 12);
        assert_eq!(palette.colors[usize::from(palette.entry([20, 90, 240]))], [20, 90, 240]);
    }

    #[test]
    fn few_colours_are_kept_exactly_and_none_is_no_fault() {
        let mut census = Census::new();
        assert_eq!(Palette::new(census.colors(8, 1.0)).entry([9; 3]), 0);
        [[255; 3], [0; 3], [200, 10, 10]].into_iter().for_each(|color| census.add(color, 1.0));
        assert_eq!(census.colors(8, 1.0), [[0; 3], [200, 10, 10], [255; 3]]);
    }
}
