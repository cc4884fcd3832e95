//! The lens: a Gaussian blur whose width grows with the distance from the plane in focus, and a wide, faint glare.

use tronie_look::Screen;
use tronie_raster::lanes::{LANES, Real};

use crate::Camera;

/// Taps on each side of a pixel.
pub const REACH: usize = 4;
/// The widest blur that so many taps can make.
const WIDEST_PX: f32 = 2.4;
/// The skirt of the blur, which puts a glow round each glint.
const HALO: [f32; REACH + 1] = [0.0, 0.014, 0.012, 0.004, 0.001];
/// The σ of the glare on the face, in millimetres.
const GLARE_MM: f32 = 0.9;
/// Glare is made on a grid of cells, each a set of lanes wide and as high.
pub const GLARE_CELL: usize = LANES;

/// The square of the blur's σ in pixels, at a depth.
#[inline(always)]
pub fn variance<S: Screen>(screen: &S, camera: &Camera, depth_mm: S::R) -> S::R {
    let [growth, least] = camera.blur();
    (depth_mm * depth_mm * screen.uniform(growth) + screen.uniform(least)).min(WIDEST_PX * WIDEST_PX)
}

/// The weights of the middle tap and of those on each side.
#[inline(always)]
pub fn weights<S: Screen>(screen: &S, camera: &Camera, depth_mm: S::R) -> [S::R; REACH + 1] {
    let variance = variance(screen, camera, depth_mm).max(0.01);
    let fall = (variance.constant(-0.5 * std::f32::consts::LOG2_E) / variance).max(-6.0).exp2();
    let (mut weights, mut ratio, mut sum) = ([fall.constant(1.0); REACH + 1], fall, fall.constant(1.0));
    for tap in 1..=REACH {
        weights[tap] = weights[tap - 1] * ratio;
        (ratio, sum) = (ratio * fall * fall, sum + weights[tap] * 2.0);
    }
    let scale = sum.constant(1.0 - HALO[0] - 2.0 * HALO[1..].iter().sum::<f32>()) / sum;
    for (weight, halo) in weights.iter_mut().zip(HALO) {
        *weight = *weight * scale + halo;
    }
    weights
}

/// The part of its glare that a cell takes from the one before it, in a recursive filter that is run both ways. Its
/// tails are long, like a lens's.
pub fn glare_taken(camera: &Camera) -> f32 {
    (-(GLARE_CELL as f32) * std::f32::consts::SQRT_2 / (GLARE_MM * camera.pixels_per_mm)).exp()
}
