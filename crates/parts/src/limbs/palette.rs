//! The few colours of a pair of limbs, and where along a limb each is worn.
//!
//! Two limbs are mostly dressed alike, so a glove's colour tells a hand from the sleeve that it lies on.

use glam::Vec3;
use tronie_layers::Art;

use crate::color::{HALF, luma};

const COLORS: usize = 7;
/// Stretches of each link that have colours of their own.
const BANDS: usize = 3;
/// Light and shade count for this much beside a change of hue.
const SHADE_WORTH: f32 = 0.3;
/// The share of each band's colours that is taken to be those of the whole limb.
const DOUBT: f32 = 0.12;

/// For each pixel, the nearest of a few colours, by k-means. The lightest within `reach` is read, which is no line.
pub(super) fn classes(art: &Art, pixels: impl Iterator<Item = (i32, i32)>, reach: i32) -> Vec<usize> {
    let color = |(x, y): (i32, i32)| {
        let near = [(0, 0), (reach, 0), (-reach, 0), (0, reach), (0, -reach)].map(|(dx, dy)| art.at(x + dx, y + dy));
        let lightest = near.into_iter().filter(|color| color[3] > HALF).max_by_key(|&color| luma(color));
        let [r, g, b, _] = lightest.unwrap_or_default().map(|value| (f32::from(value) + 30.0).ln());
        Vec3::new(r - g, g - b, SHADE_WORTH * g)
    };
    let colors: Vec<Vec3> = pixels.map(color).collect();
    let mut sorted = colors.clone();
    sorted.sort_by(|a, b| a.element_sum().total_cmp(&b.element_sum()));
    let mut means: [Vec3; COLORS] = std::array::from_fn(|class| {
        sorted.get(sorted.len() * (2 * class + 1) / (2 * COLORS)).copied().unwrap_or_default()
    });
    let mut classes = Vec::new();
    for _ in 0..8 {
        let away = |color: Vec3, class: usize| means[class].distance_squared(color);
        let nearest = |&color: &Vec3| (0..COLORS).min_by(|&a, &b| away(color, a).total_cmp(&away(color, b)));
        classes = colors.iter().filter_map(nearest).collect();
        let mut sums = means.map(|mean| mean.extend(1.0));
        classes.iter().zip(&colors).for_each(|(&class, color)| sums[class] += color.extend(1.0));
        means = sums.map(|sum| sum.truncate() / sum.w);
    }
    classes
}

/// How surprising each colour is in each band of a limb.
pub(super) struct Dress([[f32; COLORS]; 3 * BANDS + 1]);

/// The band before a place, which is counted in links from the root, and how far on toward the next it is.
fn band(along: f32) -> (usize, f32) {
    let place = (along * BANDS as f32).min((3 * BANDS) as f32 - 1e-3);
    (place as usize, place.fract())
}

impl Dress {
    /// From the classes that were seen, each with its place along its limb.
    pub fn of(seen: impl Iterator<Item = (usize, f32)>) -> Self {
        let (mut counts, mut whole) = ([[0.0; COLORS]; 3 * BANDS + 1], [0.1; COLORS]);
        for (class, along) in seen {
            let (band, share) = band(along);
            counts[band][class] += 1.0 - share;
            counts[band + 1][class] += share;
            whole[class] += 1.0;
        }
        let all: f32 = whole.iter().sum();
        Self(counts.map(|counts| {
            let total = counts.iter().sum::<f32>() + 1e-3;
            std::array::from_fn(|class| -(DOUBT + (1.0 - DOUBT) * counts[class] / total * all / whole[class]).ln())
        }))
    }

    /// It is negative where the colour is commoner than on the limb as a whole.
    pub fn surprise(&self, class: usize, along: f32) -> f32 {
        let (band, share) = band(along);
        self.0[band][class] * (1.0 - share) + self.0[band + 1][class] * share
    }
}
