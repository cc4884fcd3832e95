//! A plait along a strand: plump lobes that lean in from either side in turn.

use super::clump::{Section, sweep};
use super::strand::Strand;
use super::texture::Tone;
use crate::part::Part;

pub fn braid(part: &mut Part, strand: &Strand, width: f32) {
    /// Along the plait, across it and off it, in widths: each lobe rises at the edge and dives under the next.
    const LOBE: [(f32, f32, f32); 4] =
        [(-0.8, 0.3, -0.14), (-0.32, 0.28, 0.03), (0.24, 0.07, 0.1), (0.85, -0.26, -0.08)];
    const STATIONS: [f32; 7] = [0.0, 0.1, 0.28, 0.48, 0.68, 0.86, 1.0];
    let (span, count) = (width / strand.length, (strand.length / (0.52 * width)) as usize);
    for i in 0..count {
        let middle = span * 0.85 + (1.0 - 1.75 * span) * i as f32 / (count - 1) as f32;
        let side = if i % 2 == 0 { 1.0 } else { -1.0 };
        let points = LOBE.map(|(along, aside, off)| {
            let t = middle + along * span;
            let (across, outward) = strand.axes(t);
            strand.path.at(t) + (across * aside * side + outward * off) * width
        });
        let lobe = Strand::through(&points, &[strand.axes(middle).1; 2]);
        sweep(part, &lobe, &STATIONS, Tone::Outer(i), |t| {
            let half = 0.26 * width * (0.02 + 4.0 * t * (1.0 - t)).powf(0.6);
            Section { half, height: 0.75 * half, roll_deg: 0.0 }
        });
    }
}
