//! Moving art to another scale, with a Catmull-Rom filter on premultiplied colour.

use tronie_layers::{Art, Rect};

use crate::Fit;

/// The source pixels that make one pixel, along one axis.
struct Taps {
    first: usize,
    weights: Vec<f32>,
}

fn catmull_rom(distance: f32) -> f32 {
    let d = distance.abs();
    if d < 1.0 { (1.5 * d - 2.5) * d * d + 1.0 } else { (((2.5 - 0.5 * d) * d - 4.0) * d + 2.0) * f32::from(d < 2.0) }
}

fn taps(to: std::ops::Range<i32>, from: std::ops::Range<i32>, scale: f32, offset: f32) -> Vec<Taps> {
    let stretch = (1.0 / scale).max(1.0);
    to.map(|pixel| {
        let center = (pixel as f32 + 0.5 - offset) / scale - 0.5;
        let reach = (center - 2.0 * stretch).ceil() as i32..(center + 2.0 * stretch).floor() as i32 + 1;
        let weight = |source: i32| catmull_rom((source as f32 - center) / stretch);
        let total: f32 = reach.clone().map(weight).sum();
        let held = reach.start.clamp(from.start, from.end)..reach.end.min(from.end);
        Taps { first: (held.start - from.start) as usize, weights: held.map(|source| weight(source) / total).collect() }
    })
    .collect()
}

/// The art where a fit puts it, as far as that is within a box.
pub(crate) fn resample(art: &Art, fit: Fit, within: Rect) -> Art {
    if fit.scale == 1.0 && fit.offset.iter().all(|offset| offset.fract() == 0.0) {
        let back = fit.inverse().rect(within).meet(art.rect());
        let moved = fit.rect(back);
        return Art { left: moved.left, top: moved.top, ..art.within(back) };
    }
    let (from, to) = (art.rect(), fit.rect(art.rect().grown(1)).meet(within));
    let across = taps(to.columns(), from.columns(), fit.scale, fit.offset[0]);
    let down = taps(to.rows(), from.rows(), fit.scale, fit.offset[1]);
    let (mut result, mut line) = (Art::clear(to), vec![[0.0f32; 4]; from.width() as usize]);
    for (y, rows) in to.rows().zip(down) {
        line.fill([0.0; 4]);
        for (source, &weight) in (from.top + rows.first as i32..).zip(&rows.weights) {
            for (sum, &[r, g, b, a]) in line.iter_mut().zip(art.row(from, source)) {
                if a > 0 {
                    let share = weight * f32::from(a);
                    let [r, g, b] = [f32::from(r) * share, f32::from(g) * share, f32::from(b) * share];
                    *sum = [sum[0] + r, sum[1] + g, sum[2] + b, sum[3] + share];
                }
            }
        }
        for (pixel, columns) in result.row_mut(to, y).iter_mut().zip(&across) {
            let [mut r, mut g, mut b, mut a] = [0.0; 4];
            for (value, weight) in line[columns.first..].iter().zip(&columns.weights) {
                [r, g, b, a] =
                    [r + value[0] * weight, g + value[1] * weight, b + value[2] * weight, a + value[3] * weight];
            }
            if a >= 0.5 {
                *pixel = [(r / a + 0.5) as u8, (g / a + 0.5) as u8, (b / a + 0.5) as u8, (a + 0.5) as u8];
            }
        }
    }
    result
}

/// A whole picture at another scale. Its border keeps its alpha, since nothing clear lies beyond it.
pub(crate) fn resize(picture: Art, scale: f32, space: Rect) -> Art {
    if scale == 1.0 {
        return picture;
    }
    let (rect, margin) = (picture.rect(), (3.0 / scale.min(1.0)) as i32);
    let mut padded = Art::clear(rect.grown(margin));
    for (x, y) in padded.rect().pixels() {
        *padded.at_mut(x, y) = picture.at(x.clamp(rect.left, rect.right - 1), y.clamp(rect.top, rect.bottom - 1));
    }
    resample(&padded, Fit::scaling(scale), space)
}
