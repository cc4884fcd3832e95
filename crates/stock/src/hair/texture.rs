//! The hair's texture: a column for each of a few clumps, with v running from root to tip.

use glam::{Vec2, vec2};
use tronie_raster::Picture;

use crate::curve::{Curve, bell, ease, jitter, mix};
use crate::paint::{self, Color};

/// The last is for hair beneath the rest.
const COLUMNS: usize = 4;

/// Which column a clump takes.
#[derive(Clone, Copy)]
pub enum Tone {
    /// Clumps with neighbouring numbers differ.
    Outer(usize),
    Under,
}

/// `across` runs from -1 to 1.
pub fn uv(tone: Tone, across: f32, along: f32) -> Vec2 {
    let column = match tone {
        Tone::Outer(index) => index % (COLUMNS - 1),
        Tone::Under => COLUMNS - 1,
    };
    vec2((column as f32 + 0.5 + 0.48 * across) / COLUMNS as f32, along)
}

/// Dark at the roots and the edges of a clump and light toward its tip, with soft streaks and a few fine partings.
pub fn picture(tones: &[Color; 3]) -> Picture {
    const STREAKS: usize = 7;
    let ramp = Curve::even(tones);
    paint::picture(64 * COLUMNS as u32, 64, |uv| {
        let place = uv.x * COLUMNS as f32;
        let (column, across) = (place as usize, 2.0 * place.fract() - 1.0);
        let band = place * STREAKS as f32;
        let streak = |i: usize| jitter(i, 2) * bell((uv.y - 0.55 - 0.35 * jitter(i, 3)) / 0.7);
        let streak = mix(streak(band as usize), streak(band as usize + 1), ease(0.0, 1.0, band.fract()));
        let parting = |at: f32, middle: f32| bell((across - at) / 0.075) * bell((uv.y - middle) / 0.42);
        let partings = parting(0.32 + 0.15 * jitter(column, 5), 0.78) + parting(-0.36 + 0.15 * jitter(column, 6), 0.3);
        let base = match column + 1 {
            COLUMNS => 0.14 + 0.12 * uv.y,
            _ => 0.4 + 0.13 * ease(0.0, 0.3, uv.y) + 0.24 * ease(0.5, 1.0, uv.y) + 0.04 * jitter(column, 4),
        };
        ramp.at(base + 0.1 * streak - 0.1 * across.powi(2) - 0.3 * ease(0.8, 0.98, across.abs()) - 0.24 * partings)
    })
}
