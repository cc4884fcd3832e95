//! Long hair, with bangs swept from a parting over the left eye and locks that frame the face.

use super::clump::Clump;
use super::strand::Knot;
use crate::curve::{fraction, jitter, mix};

/// From behind one ear, over the crown, to behind the other.
#[rustfmt::skip]
pub const PLAIT: [Knot; 9] = [
    (-104.0, 62.0, 10.0), (-93.0, 125.0, 20.0), (-78.0, 180.0, 19.0), (-48.0, 212.0, 18.0), (0.0, 221.0, 19.0),
    (48.0, 212.0, 18.0), (78.0, 180.0, 19.0), (93.0, 125.0, 20.0), (104.0, 62.0, 10.0),
];
pub const PLAIT_WIDTH: f32 = 31.0;

pub fn clumps() -> Vec<Clump> {
    let mut clumps = bangs();
    clumps.extend(side_locks());
    clumps.extend(side_locks().into_iter().map(Clump::mirrored));
    clumps.extend(curtain(9, 58.0, 2.0, -245.0, 5).map(Clump::under));
    clumps.extend(curtain(14, 50.0, 12.0, -275.0, 6));
    clumps
}

#[rustfmt::skip]
fn bangs() -> Vec<Clump> {
    [
        Clump::new(46.0, 0.5, &[(-25.0, 238.0, 3.0), (-32.0, 212.0, 11.0), (-45.0, 165.0, 11.0), (-57.0, 122.0, 7.0), (-63.0, 84.0, 0.0)])
            .forked(13.0, (11.0, 26.0, 2.0)),
        Clump::new(36.0, 0.55, &[(0.0, 238.0, 4.0), (-8.0, 212.0, 13.0), (-19.0, 170.0, 14.0), (-29.0, 137.0, 11.0), (-41.0, 112.0, 5.0)])
            .forked(14.0, (12.0, 3.0, -1.0)),
        Clump::new(33.0, 0.55, &[(16.0, 238.0, 4.0), (9.0, 212.0, 15.0), (-1.0, 170.0, 16.0), (-9.0, 137.0, 13.0), (-19.0, 111.0, 6.0)])
            .forked(11.0, (8.0, 8.0, -2.0)),
        Clump::new(27.0, 0.55, &[(25.0, 238.0, 4.0), (19.0, 212.0, 16.0), (11.0, 168.0, 18.0), (4.0, 130.0, 14.0), (-5.0, 97.0, 6.0)])
            .forked(12.0, (11.0, 14.0, -1.0)),
        Clump::new(26.0, 0.5, &[(27.0, 238.0, 4.0), (28.0, 212.0, 14.0), (31.0, 172.0, 16.0), (37.0, 138.0, 12.0), (48.0, 109.0, 5.0)])
            .forked(9.0, (-19.0, 8.0, 0.0)),
        Clump::new(36.0, 0.5, &[(34.0, 238.0, 3.0), (41.0, 212.0, 12.0), (49.0, 165.0, 11.0), (57.0, 122.0, 7.0), (63.0, 82.0, 0.0)])
            .forked(24.0, (12.0, -6.0, -2.0)),
    ]
    .concat()
}

#[rustfmt::skip]
fn side_locks() -> Vec<Clump> {
    [
        Clump::new(27.0, 0.58, &[(52.0, 238.0, 3.0), (58.0, 205.0, 13.0), (66.0, 145.0, 12.0), (69.0, 85.0, 5.0), (66.0, 40.0, -4.0), (56.0, 6.0, -22.0)])
            .rolled(35.0)
            .forked(8.0, (2.0, -8.0, 17.0)),
        Clump::new(36.0, 0.62, &[(70.0, 240.0, 3.0), (74.0, 205.0, 13.0), (79.0, 140.0, 15.0), (81.0, 70.0, 14.0), (72.0, -5.0, -3.0), (57.0, -70.0, -2.0), (51.0, -125.0, 20.0), (36.0, -185.0, 18.0)])
            .rolled(48.0)
            .forked(13.0, (20.0, 22.0, 9.0)),
        Clump::new(40.0, 0.6, &[(88.0, 240.0, 3.0), (90.0, 205.0, 12.0), (93.0, 140.0, 16.0), (94.0, 75.0, 25.0), (93.0, 15.0, 23.0), (86.0, -42.0, 4.0)])
            .rolled(15.0)
            .plump()
            .forked(22.0, (12.0, 4.0, 4.0)),
    ]
    .concat()
}

/// A layer of clumps from ear to ear, which dip in at the nape, swell behind the shoulders and curl at the ends.
fn curtain(count: usize, width: f32, lift: f32, end_y: f32, seed: u32) -> impl Iterator<Item = Clump> {
    (0..count).map(move |i| {
        let azimuth = mix(106.0, 254.0, fraction(i, count));
        let (aside, sway) = ((azimuth - 180.0) / 74.0, jitter(i, seed));
        let (gathered, edge) = (180.0 + 47.0 * aside, aside * aside);
        let lift = lift * (1.0 + 0.35 * (i % 2) as f32);
        let end_y = end_y + 40.0 * edge + 20.0 * jitter(i, seed + 10);
        let knots = [
            (azimuth, 240.0, 4.0),
            (azimuth, 205.0, lift + 4.0),
            (azimuth, 140.0, lift + 3.0),
            (azimuth - 2.0 * aside + sway, 55.0, lift - 4.0 + 18.0 * edge),
            (mix(azimuth, gathered, 0.7) + 2.0 * sway, -45.0, lift - 12.0 + 40.0 * edge),
            (gathered + 3.0 * aside - 2.0 * sway, -140.0, 1.4 * lift + 2.0 + 50.0 * edge),
            (gathered - 10.0 * aside + 7.0 * sway, end_y, 1.4 * lift + 34.0 * edge),
        ];
        Clump::new(width, 0.7, &knots)
    })
}
