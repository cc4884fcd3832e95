//! Short hair in pointed layers, with bangs that fall between the eyes.

use super::clump::Clump;
use crate::curve::{fraction, jitter, mix};

pub fn clumps() -> Vec<Clump> {
    let mut clumps = bangs();
    for side in [1.0, -1.0] {
        clumps.extend(temples(side));
    }
    clumps.extend(layer(9, 118.0, [170.0, 100.0, 34.0], [3.0, 0.0, -30.0], 36.0, 1));
    clumps.extend(layer(11, 100.0, [225.0, 150.0, 84.0], [4.0, 11.0, 6.0], 42.0, 2));
    clumps.extend(layer(12, 72.0, [240.0, 200.0, 132.0], [4.0, 17.0, 22.0], 44.0, 3));
    clumps.extend(layer(8, 62.0, [240.0, 228.0, 188.0], [5.0, 19.0, 30.0], 38.0, 4));
    clumps
}

#[rustfmt::skip]
fn bangs() -> Vec<Clump> {
    vec![
        Clump::new(38.0, 0.45, &[(-45.0, 240.0, 3.0), (-46.0, 212.0, 13.0), (-51.0, 165.0, 14.0), (-57.0, 128.0, 10.0), (-64.0, 104.0, 7.0)]),
        Clump::new(32.0, 0.45, &[(-26.0, 240.0, 4.0), (-27.0, 212.0, 16.0), (-31.0, 172.0, 17.0), (-37.0, 142.0, 13.0), (-45.0, 120.0, 9.0)]),
        Clump::new(34.0, 0.5, &[(-18.0, 240.0, 4.0), (-13.0, 212.0, 17.0), (-8.0, 168.0, 19.0), (-3.0, 130.0, 14.0), (4.0, 102.0, 7.0)]),
        Clump::new(14.0, 0.45, &[(-22.0, 232.0, 4.0), (-20.0, 205.0, 12.0), (-18.0, 168.0, 14.0), (-17.0, 140.0, 11.0), (-13.0, 118.0, 6.0)]),
        Clump::new(34.0, 0.5, &[(-4.0, 240.0, 4.0), (4.0, 212.0, 16.0), (12.0, 170.0, 17.0), (18.0, 138.0, 13.0), (26.0, 116.0, 8.0)]),
        Clump::new(36.0, 0.45, &[(14.0, 240.0, 4.0), (23.0, 212.0, 15.0), (33.0, 170.0, 16.0), (41.0, 140.0, 13.0), (51.0, 118.0, 10.0)]),
        Clump::new(38.0, 0.45, &[(36.0, 240.0, 3.0), (44.0, 212.0, 13.0), (53.0, 165.0, 14.0), (60.0, 128.0, 10.0), (66.0, 102.0, 7.0)]),
    ]
}

#[rustfmt::skip]
fn temples(side: f32) -> [Clump; 2] {
    [
        Clump::new(26.0, 0.45, &[(70.0 * side, 215.0, 3.0), (73.0 * side, 165.0, 9.0), (76.0 * side, 110.0, 4.0), (72.0 * side, 64.0, -9.0)]),
        Clump::new(32.0, 0.45, &[(84.0 * side, 220.0, 3.0), (86.0 * side, 170.0, 11.0), (87.0 * side, 130.0, 11.0), (90.0 * side, 98.0, 11.0)]),
    ]
}

/// Clumps from `first_deg` on the left, round the back, to the same on the right, through three heights and lifts.
fn layer(
    count: usize,
    first_deg: f32,
    ys: [f32; 3],
    lifts: [f32; 3],
    width: f32,
    seed: u32,
) -> impl Iterator<Item = Clump> {
    (0..count).map(move |i| {
        let azimuth = mix(first_deg, 360.0 - first_deg, fraction(i, count));
        let [curl, length, flick] = [0, 10, 20].map(|offset| jitter(i, seed + offset));
        let knots = [
            (azimuth - 4.0 * curl, ys[0], lifts[0]),
            (azimuth, ys[1], lifts[1] + 2.0 * (i % 2) as f32),
            (azimuth + 10.0 * curl + 0.06 * (180.0 - azimuth), ys[2] + 11.0 * length, lifts[2] + 5.0 * flick),
        ];
        Clump::new(width, 0.42, &knots)
    })
}
