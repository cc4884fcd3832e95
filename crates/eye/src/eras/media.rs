//! The eras' media, each a shader over the finished frame.

use tronie_look::Screen;
use tronie_raster::lanes::{Real, V3};

use super::plate::{Plate, luma, scatter};
use crate::materials::Medium;

/// The threshold of Bayer's matrix of 2 to the power `LEVELS` a side, from 0 to 1.
#[inline(always)]
fn bayer<const LEVELS: u32, R: Real>([mut column, mut row]: [R; 2]) -> R {
    let (mut sum, mut weight) = (column.constant(0.0), 1.0);
    for _ in 0..LEVELS {
        let (across, down) = ((column * 0.5).fract(), (row * 0.5).fract());
        sum = sum + (across + down * 1.5).fract() * weight;
        (column, row, weight) = ((column * 0.5).floor(), (row * 0.5).floor(), weight * 0.25);
    }
    sum + weight * 0.5
}

/// Each channel cut to so many steps above black.
#[inline(always)]
fn quantised<R: Real>(color: V3<R>, steps: [f32; 3], threshold: R) -> V3<R> {
    let raised = color.saturate().tint(steps) + V3::splat(threshold);
    V3::new(raised.x.floor() / steps[0], raised.y.floor() / steps[1], raised.z.floor() / steps[2]).saturate()
}

#[inline(always)]
fn saturated<R: Real>(color: V3<R>, amount: f32) -> V3<R> {
    V3::splat(luma(color)).mix(color, amount)
}

/// Upright stripes of red, green and blue, one pixel each.
#[inline(always)]
fn stripes<R: Real>(x: R, depth: R) -> V3<R> {
    let third = (x * (1.0 / 3.0)).fract() * 3.0 - 0.5;
    (V3::new(third.equals(0.0), third.equals(1.0), third.equals(2.0)) * 1.5 - V3::splat(x.constant(0.5))) * depth
        + V3::splat(x.constant(1.0))
}

/// 1970: rows of green phosphor that bloom, behind curved glass.
pub struct Phosphor<'a>(pub &'a Plate);

impl Medium for Phosphor<'_> {
    #[inline(always)]
    fn paint<S: Screen>(&self, screen: &S, at: [S::R; 2]) -> V3<S::R> {
        let (plate, [across, down]) = (self.0, self.0.centred(screen, at));
        let bulge = (across * across + down * down) * 0.022;
        let at = [
            at[0] + across * bulge * screen.uniform(plate.size.x / 2.0),
            at[1] + down * bulge * screen.uniform(plate.size.y / 2.0),
        ];
        let pitch = plate.px(5.0).max(3.46);
        let (_, [_, row]) = plate.cell(screen, at, pitch);
        let level = luma(plate.lifted(screen, [at[0], row], pitch, 0.5)).saturate();
        let level = level * (level * 0.6 + 0.5);
        // A brighter row is a wider one.
        let beam = ((at[1] - row).abs() * screen.uniform(2.0 / pitch) - level * 0.35).ease(0.9, 0.0);
        let glow = level * (beam * 1.1 + 0.12) + luma(plate.mean(screen, at, plate.px(26.0))) * 0.2;
        let (wide, tall) = (across * across * across * across, down * down * down * down);
        let glass = (wide * wide * wide + tall * tall * tall).ease(0.72, 0.45) * (bulge * -7.0 + 1.0);
        (V3::new(glow * glow * glow * 0.5 + glow * 0.1, glow, glow * glow * 0.3 + glow * 0.14)
            + V3::splat(glow).constant([0.01, 0.035, 0.015]))
            * glass
    }
}

/// 1981: black or white, with inked edges.
pub struct Etching<'a>(pub &'a Plate);

impl Medium for Etching<'_> {
    #[inline(always)]
    fn paint<S: Screen>(&self, screen: &S, at: [S::R; 2]) -> V3<S::R> {
        let (plate, side) = (self.0, self.0.cell_px(3.4));
        let (cell, middle) = plate.cell(screen, at, side);
        let level = luma(plate.lifted(screen, middle, side * 1.4, 0.55));
        let darker =
            luma(plate.mean(screen, middle, side * 1.4)) / luma(plate.mean(screen, middle, side * 5.5)).max(0.02);
        // A step in depth, such as the edge of the hood, is inked too.
        let (right, down, step) = (middle[0] - at[0], middle[1] - at[1], screen.uniform(side));
        let behind = screen.sample([right, down]).depth_m * 2.0
            - screen.sample([right, down - step]).depth_m
            - screen.sample([right, down + step]).depth_m;
        let ink = darker.ease(0.86, 0.72).max(behind.ease(0.4e-3, 0.7e-3) * level.ease(0.6, 0.4));
        let white = ((level - 0.5) * 1.3 + 0.56) * ink.complement();
        let paper = V3::splat(level).constant([0.95, 0.94, 0.9]);
        paper.constant([0.06, 0.06, 0.07]).mix(paper, white.if_less(bayer::<3, _>(cell), 0.0, 1.0))
    }
}

/// 1991: four greys.
pub struct FourGreys<'a>(pub &'a Plate);

impl Medium for FourGreys<'_> {
    #[inline(always)]
    fn paint<S: Screen>(&self, screen: &S, at: [S::R; 2]) -> V3<S::R> {
        let side = self.0.cell_px(2.0);
        let (cell, middle) = self.0.cell(screen, at, side);
        quantised(V3::splat(luma(self.0.lifted(screen, middle, side * 1.4, 0.6))), [3.0; 3], bayer::<2, _>(cell))
    }
}

/// 1995: 216 colours under a night sky, whose stars show one of two frames.
pub struct WebSafe<'a>(pub &'a Plate, pub f32);

impl Medium for WebSafe<'_> {
    #[inline(always)]
    fn paint<S: Screen>(&self, screen: &S, at: [S::R; 2]) -> V3<S::R> {
        let (plate, side) = (self.0, self.0.cell_px(3.0));
        let (cell, middle) = plate.cell(screen, at, side);
        let color = saturated(plate.lifted(screen, middle, side * 1.4, 0.4), 1.35);
        let [across, down] = plate.centred(screen, middle);
        let night = (across * across + down * down * 0.8).ease(0.55, 1.45);
        let navy = color.constant([0.0, 0.0, 0.3]);
        let color = (color + navy * luma(color).ease(0.45, 0.0)).mix(navy, night * 0.88);
        // One square of cells in a few holds a star, as a cross of cells.
        let square = [(cell[0] * (1.0 / 11.0)).floor(), (cell[1] * (1.0 / 11.0)).floor()];
        let luck = scatter(square);
        let (right, below) = (
            (cell[0] - square[0] * 11.0 - (luck * 900.0).fract() * 6.0 - 2.0).floor().abs(),
            (cell[1] - square[1] * 11.0 - (luck * 370.0).fract() * 6.0 - 2.0).floor().abs(),
        );
        let arms = ((luck * 70.0).floor() * 0.5 + screen.uniform(self.1 * 0.5)).fract() * 3.0;
        let star = (right + below).if_less(arms + 0.2, luck.if_less(night * 0.3 - 0.06, 1.0, 0.0), 0.0);
        quantised(color.mix(color.constant([1.0, 1.0, 0.8]), star), [5.0; 3], bayer::<2, _>(cell))
            * stripes(at[0], screen.uniform(0.14))
    }
}

/// 1997: a JPEG in 16 bits, behind an aperture grille and its two damping wires.
pub struct HighColor<'a>(pub &'a Plate);

impl Medium for HighColor<'_> {
    #[inline(always)]
    fn paint<S: Screen>(&self, screen: &S, at: [S::R; 2]) -> V3<S::R> {
        let (plate, side) = (self.0, self.0.cell_px(2.0));
        let level = luma(plate.mean(screen, plate.cell(screen, at, side).1, side * 1.4));
        let chroma = plate.mean(screen, plate.cell(screen, at, 2.0 * side).1, side * 4.0);
        let block = plate.mean(screen, plate.cell(screen, at, 8.0 * side).1, side * 11.0);
        // A block keeps only its mean where it is dark and has little in it.
        let flat = (level - luma(block)).abs().ease(0.07, 0.03) * luma(block).ease(0.42, 0.22);
        let color = (chroma + V3::splat(level - luma(chroma))).mix(block, flat);
        let wire = ((plate.centred(screen, at)[1].abs() - 1.0 / 3.0).abs() * screen.uniform(plate.size.y / 2.0))
            .ease(1.0, 0.3);
        quantised(color.mix(color.sqrt(), 0.25), [31.0, 63.0, 31.0], level.constant(0.5))
            * stripes(at[0], screen.uniform(0.05))
            * (wire * -0.22 + 1.0)
    }
}

/// 2000: a cold panel whose black is grey, and paler the lower it is.
pub struct Panel<'a>(pub &'a Plate);

impl Medium for Panel<'_> {
    #[inline(always)]
    fn paint<S: Screen>(&self, screen: &S, at: [S::R; 2]) -> V3<S::R> {
        let (plate, side) = (self.0, self.0.cell_px(3.0));
        let (cell, middle) = plate.cell(screen, at, side);
        let color = saturated(plate.mean(screen, middle, plate.px(4.5)), 0.7);
        let color = color.mix(color.sqrt(), plate.centred(screen, at)[1] * 0.18 + 0.12);
        let gap = ((at[0] - middle[0]).max(at[1] - middle[1]) * screen.uniform(side.recip())).if_less(0.3, 1.0, 0.92);
        let black = color.constant([0x15, 0x17, 0x1c].map(|level: u8| f32::from(level) / 255.0));
        black + quantised(color, [63.0; 3], bayer::<1, _>(cell)) * (color.constant([0.92, 0.97, 1.0]) - black) * gap
    }
}

/// 2003: candy colour, with blue shadows and a sweep of gloss.
pub struct Gloss<'a>(pub &'a Plate);

impl Medium for Gloss<'_> {
    #[inline(always)]
    fn paint<S: Screen>(&self, screen: &S, at: [S::R; 2]) -> V3<S::R> {
        let (color, [across, down]) =
            (saturated(self.0.mean(screen, at, 1.0), 1.3).saturate(), self.0.centred(screen, at));
        let color = (color.mix(color.sqrt(), 0.2) - color.constant([0.5; 3])) * 1.12 + color.constant([0.5; 3]);
        let gloss = (down + across * across * 0.16 + across * 0.1).ease(-0.3, -0.31) * (down * -0.1 + 0.01);
        (color + color.constant([-0.01, 0.03, 0.13]) * luma(color).ease(0.45, 0.0)).mix(color.constant([1.0; 3]), gloss)
    }
}

/// 2009: a soft photograph with faded blacks, warm lights, teal shadows, a vignette and a flare.
pub struct Snapshot<'a>(pub &'a Plate);

impl Medium for Snapshot<'_> {
    #[inline(always)]
    fn paint<S: Screen>(&self, screen: &S, at: [S::R; 2]) -> V3<S::R> {
        let (plate, [across, down]) = (self.0, self.0.centred(screen, at));
        let color = plate.mean(screen, at, plate.px(3.5)).mix(plate.mean(screen, at, plate.px(22.0)), 0.16);
        let color = color.mix(color.sqrt(), 0.25);
        let toned = color.constant([0.05, 0.14, 0.16]) + color.tint([1.02, 0.82, 0.66]);
        let vignette = (across * across + down * down).ease(0.4, 2.1) * -0.55 + 1.0;
        let (right, below) = (across - 0.95, (down + 0.85) * 0.7);
        let flare = (right * right + below * below).sqrt().ease(1.0, 0.0);
        let grain = (scatter(plate.cell(screen, at, plate.cell_px(2.0)).0) - 0.5) * 0.035;
        (toned * vignette).mix(color.constant([1.0, 0.72, 0.4]), flare * flare * 0.6) + V3::splat(grain)
    }
}

/// 2026: a sharp grey plate.
pub struct GreyPlate<'a>(pub &'a Plate);

impl Medium for GreyPlate<'_> {
    #[inline(always)]
    fn paint<S: Screen>(&self, screen: &S, at: [S::R; 2]) -> V3<S::R> {
        let edges = luma(self.0.mean(screen, at, 1.0)) - luma(self.0.mean(screen, at, 5.6));
        V3::splat((luma(self.0.lifted(screen, at, 1.0, 0.15)) + edges * 0.7) * 0.78 + 0.03).tint([0.98, 1.0, 1.02])
    }
}
