//! Finding where layers lie on a picture.
//!
//! The order of the layers is not yet known, so a probe holds the colour of every layer at its place, and fits a
//! picture as well as the nearest of them does.

use rayon::prelude::*;
use tronie_layers::{Art, Rect};

use crate::color::{SOLID, gap};
use crate::{Fit, Part, stack};

/// A probe that is off by more than this is simply wrong.
const WORST: f32 = 64.0;
/// The mean misfit from which layers are not those of the picture. See-through's own output is under 15.
const MOST_MISFIT: f32 = 30.0;
/// A true fit has at most this share of the misfit of fits that are a little way off.
const MOST_SHARE: f32 = 0.8;
/// A figure is nearly its own mirror image, so a mirror is told by the probes that fit only one way, by this much.
const ONE_WAY: f32 = 30.0;

struct Probe {
    at: [f32; 2],
    colors: Vec<[u8; 4]>,
}

struct Matcher<'a> {
    /// Spread evenly, which find a fit from afar.
    even: Vec<Probe>,
    /// On edges, which place it exactly.
    sharp: Vec<Probe>,
    figure: Rect,
    picture: &'a Art,
    /// The picture is read from right to left.
    is_mirrored: bool,
}

/// Why layers are not those of a picture.
pub(crate) enum Misfit {
    /// How far off the best fit is, out of 255.
    Other(f32),
    Mirrored,
}

/// The fit of the parts on the picture. The first guess that no search can
/// clearly better is kept as it is.
pub(crate) fn align(parts: &[Part], picture: &Art, guesses: &[Fit]) -> Result<Fit, Misfit> {
    let matcher = Matcher::new(parts, picture);
    let misfit = |fit: Fit| matcher.misfit(&matcher.sharp, 1, fit);
    let best_of = |fits: &[Fit]| fits.iter().copied().min_by(|&a, &b| misfit(a).total_cmp(&misfit(b)));
    let guess = best_of(guesses).unwrap_or(Fit::SAME);
    let polished = matcher.descend(guess, 0.01);
    let mut fit = if misfit(polished) < misfit(guess) * 0.9 { polished } else { guess };
    if fit != guess || !matcher.is_true(fit) {
        let found: Vec<Fit> = matcher.search().into_par_iter().map(|fit| matcher.descend(fit, 0.03)).collect();
        fit = best_of(&found).filter(|&found| misfit(found) < misfit(fit) * 0.95).unwrap_or(fit);
    }
    let (own, is_true) = (misfit(fit), matcher.is_true(fit));
    let straight: Vec<f32> = matcher.even.iter().map(|probe| matcher.off(probe, fit)).collect();
    let mirror = Matcher { is_mirrored: true, ..matcher };
    let middle = fit.apply([mirror.middle(), 0.0])[0];
    let turned = mirror.nudged(fit, [picture.rect().width() as f32 - 2.0 * middle, 0.0, 0.0]);
    let is_better = |fit: Fit| {
        let leads = mirror.even.iter().zip(&straight).map(|(probe, straight)| straight - mirror.off(probe, fit));
        let [wins, losses] = [1.0, -1.0].map(|sign| leads.clone().filter(|lead| lead * sign > ONE_WAY).count() as f32);
        // Chance gives a lead of about the root of their number.
        wins > losses * 1.5 && wins - losses > 4.0 * (wins + losses).sqrt() && mirror.is_true(fit)
    };
    match guesses.iter().copied().chain([mirror.descend(turned, 0.02)]).any(is_better) {
        true => Err(Misfit::Mirrored),
        false => is_true.then_some(fit).ok_or(Misfit::Other(own)),
    }
}

impl<'a> Matcher<'a> {
    fn new(parts: &[Part], picture: &'a Art) -> Self {
        let figure = stack::bounds(parts);
        let arts: Vec<&Art> = parts.iter().filter(|part| part.is_plain()).map(|part| &part.art).collect();
        let cell = ((figure.area() as f32).sqrt() / 80.0).ceil().max(1.0) as i32;
        let (mut even, mut sharp) = (Vec::new(), Vec::new());
        for (column, row) in
            Rect::at(0, 0, figure.width() / cell as u32 + 1, figure.height() / cell as u32 + 1).pixels()
        {
            let rect = Rect::at(figure.left + column * cell, figure.top + row * cell, cell as u32, cell as u32);
            let here: Vec<_> = arts.iter().filter(|art| !art.rect().meet(rect).is_empty()).collect();
            let colors = |x, y| here.iter().map(move |art| art.at(x, y)).filter(|color| color[3] >= SOLID);
            let probe = |(x, y)| {
                let probe = Probe { at: [x as f32 + 0.5, y as f32 + 0.5], colors: colors(x, y).collect() };
                (!probe.colors.is_empty()).then_some(probe)
            };
            let contrast = |&(x, y): &(i32, i32)| {
                let art = here.iter().rfind(|art| art.at(x, y)[3] >= SOLID)?;
                Some(gap(art.at(x - 1, y), art.at(x + 1, y)).max(gap(art.at(x, y - 1), art.at(x, y + 1))))
            };
            let cross = (0..cell).flat_map(|step| [(rect.left + step, rect.top), (rect.left, rect.top + step)]);
            even.extend(probe((rect.left, rect.top)));
            sharp.extend(cross.max_by_key(contrast).and_then(probe));
        }
        Self { even, sharp, figure, picture, is_mirrored: false }
    }

    /// The x about which the layers are most nearly alike.
    fn middle(&self) -> f32 {
        self.even.iter().map(|probe| probe.at[0]).sum::<f32>() / self.even.len().max(1) as f32
    }

    #[inline]
    fn off(&self, probe: &Probe, fit: Fit) -> f32 {
        let [x, y] = fit.apply(probe.at);
        let x = if self.is_mirrored { self.picture.rect().width() as f32 - x } else { x };
        let Some(found) = bilinear(self.picture, [x, y]) else { return WORST * 0.75 };
        let off = |color: &[u8; 4]| (0..3).fold(0.0f32, |off, c| off.max((found[c] - f32::from(color[c])).abs()));
        probe.colors.iter().map(off).fold(WORST, f32::min)
    }

    fn misfit(&self, probes: &[Probe], stride: usize, fit: Fit) -> f32 {
        let offs = probes.iter().step_by(stride).map(|probe| self.off(probe, fit));
        offs.sum::<f32>() / probes.len().div_ceil(stride).max(1) as f32
    }

    /// The figure's longer side on the picture.
    fn size(&self, fit: Fit) -> f32 {
        self.figure.width().max(self.figure.height()) as f32 * fit.scale
    }

    /// The fit shifted, and grown about the figure's middle so that its far edge moves by `grow`.
    fn nudged(&self, fit: Fit, [dx, dy, grow]: [f32; 3]) -> Fit {
        let (center, scale) = (self.figure.center(), fit.scale * (1.0 + 2.0 * grow / self.size(fit)));
        let [x, y] = fit.apply(center);
        Fit { scale, offset: [x + dx - center[0] * scale, y + dy - center[1] * scale] }
    }

    fn is_true(&self, fit: Fit) -> bool {
        let step = self.size(fit) * 0.02;
        let off = [[step, 0.0], [-step, 0.0], [0.0, step], [0.0, -step]];
        let near = off.map(|[dx, dy]| self.misfit(&self.sharp, 1, self.nudged(fit, [dx, dy, 0.0])));
        let own = self.misfit(&self.sharp, 1, fit);
        self.misfit(&self.even, 1, fit) < MOST_MISFIT && own <= near.iter().sum::<f32>() / 4.0 * MOST_SHARE
    }

    /// A compass search, from steps of a share of the figure's size down to a tenth of a pixel.
    fn descend(&self, mut fit: Fit, share: f32) -> Fit {
        let mut step = self.size(fit) * share;
        while step > 0.1 {
            let probes = if step > self.size(fit) * 0.006 { &self.even } else { &self.sharp };
            let stride = if step > 1.0 { 3 } else { 1 };
            let mut least = self.misfit(probes, stride, fit);
            for _ in 0..6 {
                let before = least;
                for (axis, sign) in (0..3).flat_map(|axis| [(axis, 1.0), (axis, -1.0)]) {
                    let tried = self.nudged(fit, std::array::from_fn(|i| if i == axis { sign * step } else { 0.0 }));
                    let misfit = self.misfit(probes, stride, tried);
                    if misfit < least {
                        (fit, least) = (tried, misfit);
                    }
                }
                if least == before {
                    break;
                }
            }
            step /= 2.0;
        }
        fit
    }

    /// The best few places for the figure, from a tenth of the picture's size to twice it.
    fn search(&self) -> Vec<Fit> {
        let picture = self.picture.rect();
        let probes: Vec<&Probe> = self.even.iter().step_by(self.even.len() / 96 + 1).collect();
        let at_size = |notch: i32| {
            let size = picture.width().max(picture.height()) as f32 * 2.0 * 0.92f32.powi(notch);
            let (scale, step) = (size / self.size(Fit::SAME), (size / 30.0).max(1.0));
            let mut best = (u32::MAX, Fit::SAME);
            let places =
                Rect::at(0, 0, (picture.width() as f32 / step) as u32 + 1, (picture.height() as f32 / step) as u32 + 1);
            for (column, row) in places.pixels() {
                let [x, y] = self.figure.center().map(|center| center * scale);
                let fit = Fit { scale, offset: [column as f32 * step - x, row as f32 * step - y] };
                let total = probes.iter().try_fold(0, |total, probe| {
                    let [x, y] = fit.apply(probe.at).map(|at| at.floor() as i32);
                    let found = self.picture.at(x, y);
                    let off = probe.colors.iter().map(|&color| gap(color, found)).min().filter(|_| found[3] > 0);
                    Some(total + u32::from(off.unwrap_or(u8::MAX).min(WORST as u8))).filter(|&total| total < best.0)
                });
                best = total.map_or(best, |total| (total, fit));
            }
            best
        };
        let mut found: Vec<_> = (0..36).into_par_iter().map(at_size).collect();
        found.sort_by_key(|(total, _)| *total);
        found.into_iter().take(4).map(|(_, fit)| fit).collect()
    }
}

fn bilinear(art: &Art, [x, y]: [f32; 2]) -> Option<[f32; 3]> {
    let (rect, left, top) = (art.rect(), (x - 0.5).floor(), (y - 0.5).floor());
    if !rect.contains(x.floor() as i32, y.floor() as i32) {
        return None;
    }
    let (across, down, mut sum) = (x - 0.5 - left, y - 0.5 - top, [0.0; 3]);
    for (dy, row_share) in [(0, 1.0 - down), (1, down)] {
        for (dx, share) in [(0, row_share * (1.0 - across)), (1, row_share * across)] {
            let color = art.at(
                (left as i32 + dx).clamp(rect.left, rect.right - 1),
                (top as i32 + dy).clamp(rect.top, rect.bottom - 1),
            );
            (0..3).for_each(|c| sum[c] += share * f32::from(color[c]));
        }
    }
    Some(sum)
}
