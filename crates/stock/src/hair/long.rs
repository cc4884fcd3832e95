//! Long hair, with bangs swept from a parting over the left eye and locks that frame the face.

use glam::Vec3;

use super::clump::Clump;
use crate::curve::{ease, fraction, jitter, mix};

pub fn clumps() -> Vec<Clump> {
    let mut clumps = bangs();
    for side in [1.0, -1.0] {
        clumps.extend(side_locks(side));
    }
    clumps.extend(curtain(9, 62.0, 4.0, -205.0, 5));
    clumps.extend(curtain(14, 44.0, 12.0, -235.0, 6));
    clumps
}

#[rustfmt::skip]
fn bangs() -> Vec<Clump> {
    vec![
        Clump::new(40.0, 0.5, &[(-25.0, 240.0, 3.0), (-34.0, 212.0, 11.0), (-44.0, 165.0, 12.0), (-54.0, 122.0, 7.0), (-60.0, 96.0, 2.0)]),
        Clump::new(36.0, 0.55, &[(-5.0, 240.0, 4.0), (-12.0, 212.0, 13.0), (-22.0, 168.0, 14.0), (-31.0, 135.0, 10.0), (-40.0, 114.0, 5.0)]),
        Clump::new(32.0, 0.55, &[(10.0, 240.0, 4.0), (4.0, 212.0, 15.0), (-4.0, 168.0, 16.0), (-11.0, 136.0, 12.0), (-19.0, 115.0, 6.0)]),
        Clump::new(28.0, 0.55, &[(22.0, 240.0, 4.0), (16.0, 212.0, 15.0), (9.0, 168.0, 17.0), (3.0, 130.0, 13.0), (-4.0, 102.0, 6.0)]),
        Clump::new(12.0, 0.5, &[(24.0, 236.0, 4.0), (20.0, 208.0, 11.0), (16.0, 168.0, 13.0), (13.0, 138.0, 10.0), (9.0, 116.0, 6.0)]),
        Clump::new(28.0, 0.5, &[(26.0, 240.0, 4.0), (27.0, 212.0, 14.0), (31.0, 170.0, 15.0), (38.0, 138.0, 11.0), (47.0, 116.0, 5.0)]),
        Clump::new(36.0, 0.5, &[(36.0, 240.0, 3.0), (42.0, 212.0, 12.0), (50.0, 165.0, 13.0), (57.0, 122.0, 8.0), (61.0, 94.0, 2.0)]),
    ]
}

#[rustfmt::skip]
fn side_locks(side: f32) -> [Clump; 3] {
    [
        Clump::new(28.0, 0.55, &[(55.0 * side, 240.0, 3.0), (60.0 * side, 205.0, 14.0), (66.0 * side, 140.0, 13.0), (68.0 * side, 80.0, 3.0), (63.0 * side, 35.0, -9.0), (54.0 * side, 8.0, -22.0)]),
        Clump::new(36.0, 0.6, &[(70.0 * side, 240.0, 3.0), (74.0 * side, 205.0, 14.0), (79.0 * side, 140.0, 15.0), (79.0 * side, 60.0, 7.0), (70.0 * side, -20.0, -2.0), (52.0 * side, -85.0, 0.0), (44.0 * side, -140.0, 12.0)]),
        Clump::new(38.0, 0.6, &[(88.0 * side, 240.0, 3.0), (90.0 * side, 205.0, 13.0), (93.0 * side, 140.0, 15.0), (93.0 * side, 70.0, 17.0), (90.0 * side, 10.0, 10.0), (84.0 * side, -40.0, -2.0)]),
    ]
}

/// A layer of clumps from ear to ear, which gather behind the shoulders.
fn curtain(count: usize, width: f32, lift: f32, end_y: f32, seed: u32) -> impl Iterator<Item = Clump> {
    (0..count).map(move |i| {
        let azimuth = mix(104.0, 256.0, fraction(i, count));
        let (aside, sway) = ((azimuth - 180.0) / 76.0, jitter(i, seed));
        let gathered = 180.0 + 58.0 * aside;
        let lift = lift + 2.0 * (i % 2) as f32;
        let end_y = end_y + 55.0 * aside * aside + 22.0 * jitter(i, seed + 10);
        let knots = [
            (azimuth, 240.0, 3.0),
            (azimuth, 205.0, lift + 1.0),
            (azimuth, 140.0, lift + 2.0),
            (azimuth + sway, 50.0, lift + 2.0 + 6.0 * ease(0.4, 1.0, aside.abs())),
            (mix(azimuth, gathered, 0.7) + 2.0 * sway, -60.0, lift + 4.0 + 14.0 * aside * aside),
            (gathered - 2.0 * sway, mix(-60.0, end_y, 0.6), lift + 6.0 + 20.0 * aside * aside),
            (gathered - 7.0 * aside + 6.0 * sway, end_y, lift + 14.0 * aside * aside),
        ];
        Clump::new(width, 0.68, &knots).drifting(Vec3::NEG_Z * 40.0 * aside * aside)
    })
}
