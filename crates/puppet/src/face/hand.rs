//! How a painter lays paint on, measured from the eyes and the skin, so that what is drawn can be laid on alike.

use std::collections::BTreeMap;

use glam::{Vec2, Vec3};
use tronie_parts::{Art, Blend, Part, Rect};

use super::paint::{lightness, rgba};
use crate::mask::ease;

/// Half the width of the sharpest edge that is drawn and of the softest, in rig pixels.
const FEATHER_PX: [f32; 2] = [0.42, 4.0];
/// A rise or fall of lightness by this much is an edge.
const EDGE: f32 = 0.3;
/// A flat iris has no more colours than its own, a pupil, a line and a glint.
const FLAT_COLORS: usize = 4;

#[derive(Clone, Copy, Debug)]
pub(super) struct Hand {
    /// Half the width of an edge.
    pub feather_px: f32,
    /// From 0 for flat colours within even lines to 1 for shaded forms and strokes that swell and fade.
    pub shaded: f32,
    /// How far the lightness of a pixel usually is from its neighbour's, where the paint is even.
    grain: f32,
}

fn median(mut values: Vec<f32>) -> Option<f32> {
    values.sort_by(f32::total_cmp);
    values.get(values.len() / 2).copied()
}

/// Some parts laid one over another.
pub(super) fn stack<'a>(parts: impl IntoIterator<Item = &'a Part>, rect: Rect) -> Art {
    let mut all = Art::clear(rect);
    parts.into_iter().for_each(|part| all.lay(&part.art, Blend::Normal, 1.0));
    all
}

/// The usual width of an edge down the columns of some art: its whole rise over its steepest step.
fn edge_px(art: &Art) -> Option<f32> {
    let mut widths = Vec::new();
    for x in art.rect().columns() {
        let levels: Vec<_> = art.rect().rows().map(|y| lightness(rgba(art.at(x, y)).truncate())).collect();
        let steps: Vec<_> = levels.windows(2).map(|pair| pair[1] - pair[0]).collect();
        // A slow shading that runs into an edge is no part of it.
        for run in steps.chunk_by(|one, next| one * next > 0.0 && one.abs().min(next.abs()) > 0.1 * EDGE) {
            let rise = run.iter().sum::<f32>().abs();
            widths.extend((rise > EDGE).then(|| rise / run.iter().map(|step| step.abs()).fold(0.0, f32::max)));
        }
    }
    median(widths)
}

/// The share of some parts that has one of their few commonest colours.
fn flat_share(parts: &[&Part]) -> Option<f32> {
    let mut counts = BTreeMap::new();
    for pixel in parts.iter().flat_map(|part| &part.art.picture.pixels).filter(|pixel| pixel[3] > 200) {
        *counts.entry([0, 1, 2].map(|channel| pixel[channel] / 8)).or_insert(0.0_f32) += 1.0;
    }
    let mut counts: Vec<_> = counts.into_values().collect();
    counts.sort_by(|a, b| b.total_cmp(a));
    (!counts.is_empty()).then(|| counts.iter().take(FLAT_COLORS).sum::<f32>() / counts.iter().sum::<f32>())
}

fn grain(skin: &Art) -> Option<f32> {
    let pairs = skin.picture.pixels.chunks_exact(2).step_by(5).filter(|pair| pair[0][3].min(pair[1][3]) == 255);
    median(pairs.map(|pair| lightness((rgba(pair[0]) - rgba(pair[1])).truncate()).abs()).collect())
}

impl Hand {
    pub fn new(skin: &[&Part], eyes: &[&Part], irises: &[&Part]) -> Self {
        let round_eyes = eyes.iter().map(|part| part.art.rect()).reduce(Rect::join);
        let edge_px = round_eyes.and_then(|rect| edge_px(&stack(skin.iter().chain(eyes).copied(), rect.grown(2))));
        let shaded = flat_share(irises).map_or(0.0, |share| 1.0 - ease(share, 0.45, 0.75));
        Self {
            feather_px: ((0.42 + 0.22 * shaded) * edge_px.unwrap_or(0.0)).clamp(FEATHER_PX[0], FEATHER_PX[1]),
            shaded,
            grain: skin.first().and_then(|skin| grain(&skin.art)).unwrap_or(0.0),
        }
    }

    pub fn is_flat(self) -> bool {
        self.shaded < 0.5
    }

    /// A number that is `flat` in a flat painting and `shaded` in a shaded one.
    pub fn between(self, flat: f32, shaded: f32) -> f32 {
        flat + (shaded - flat) * self.shaded
    }

    /// A line that is thinner than its two edges is never solid.
    pub fn opacity(self, width_px: f32) -> f32 {
        (width_px / (width_px / 2.0 + self.feather_px.min(width_px)).max(1e-3)).min(1.0)
    }

    /// What is left of a stroke's paint at a share of the way along it, as the brush lands and lifts.
    pub fn lifted(self, along: f32) -> f32 {
        self.between(1.0, ease(along.min(1.0 - along), -0.07, 0.12))
    }

    /// A colour with the painting's grain, at a place in rig pixels.
    pub fn grained(self, color: Vec3, at_px: Vec2) -> Vec3 {
        let [x, y] = at_px.as_uvec2().to_array();
        let mixed = (x.wrapping_mul(0x9e37_79b1) ^ y.wrapping_mul(0x85eb_ca6b)).wrapping_mul(0xc2b2_ae35);
        let noise = ((mixed ^ mixed >> 15).wrapping_mul(0x27d4_eb2f) >> 24) as f32 / 127.5 - 1.0;
        color + 1.7 * self.grain * noise
    }
}
