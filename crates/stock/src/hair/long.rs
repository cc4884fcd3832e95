//! Long hair, with bangs swept from a parting over the left eye and locks that frame the face.

use super::clump::Clump;
use super::strand::Knot;
use crate::curve::{fraction, jitter, mix};

/// From behind one ear, over the crown, to behind the other.
#[rustfmt::skip]
pub const PLAIT: [Knot; 9] = [
    (-102.0, 70.0, 2.0), (-93.0, 125.0, 16.0), (-78.0, 180.0, 17.0), (-48.0, 212.0, 18.0), (0.0, 221.0, 19.0),
    (48.0, 212.0, 18.0), (78.0, 180.0, 17.0), (93.0, 125.0, 16.0), (102.0, 70.0, 2.0),
];
pub const PLAIT_WIDTH: f32 = 31.0;

pub fn clumps() -> Vec<Clump> {
    let mut clumps = bangs();
    clumps.extend(side_locks());
    clumps.extend(side_locks().into_iter().map(Clump::mirrored));
    clumps.extend(curtain(8, 66.0, 4.0, -225.0, 5).map(Clump::under));
    clumps.extend(curtain(13, 48.0, 12.0, -265.0, 6));
    clumps
}

#[rustfmt::skip]
fn bangs() -> Vec<Clump> {
    [
        Clump::new(40.0, 0.5, &[(-25.0, 238.0, 3.0), (-32.0, 212.0, 11.0), (-43.0, 165.0, 12.0), (-55.0, 122.0, 8.0), (-63.0, 84.0, 0.0)])
            .forked(13.0, (11.0, 26.0, 2.0)),
        Clump::new(36.0, 0.55, &[(0.0, 238.0, 4.0), (-8.0, 212.0, 13.0), (-19.0, 170.0, 14.0), (-29.0, 137.0, 11.0), (-41.0, 112.0, 5.0)])
            .forked(13.0, (11.0, 5.0, -1.0)),
        Clump::new(33.0, 0.55, &[(16.0, 238.0, 4.0), (9.0, 212.0, 15.0), (-1.0, 170.0, 16.0), (-9.0, 137.0, 13.0), (-19.0, 111.0, 6.0)])
            .forked(9.0, (-6.0, 10.0, 4.0)),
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
        Clump::new(36.0, 0.62, &[(70.0, 240.0, 3.0), (74.0, 205.0, 13.0), (79.0, 140.0, 15.0), (81.0, 60.0, 11.0), (73.0, -15.0, -2.0), (58.0, -75.0, 0.0), (50.0, -125.0, 12.0), (39.0, -178.0, 16.0)])
            .rolled(48.0)
            .forked(13.0, (20.0, 22.0, 9.0)),
        Clump::new(40.0, 0.6, &[(88.0, 240.0, 3.0), (90.0, 205.0, 12.0), (93.0, 140.0, 14.0), (94.0, 75.0, 20.0), (93.0, 15.0, 17.0), (86.0, -42.0, 2.0)])
            .rolled(15.0)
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
        let lift = lift + 2.5 * (i % 2) as f32;
        let end_y = end_y + 60.0 * edge + 24.0 * jitter(i, seed + 10);
        let knots = [
            (azimuth, 240.0, 4.0),
            (azimuth, 205.0, lift + 4.0),
            (azimuth, 140.0, lift + 3.0),
            (azimuth - 2.0 * aside + sway, 55.0, lift - 6.0 + 15.0 * edge),
            (mix(azimuth, gathered, 0.7) + 2.0 * sway, -45.0, lift - 9.0 + 40.0 * edge),
            (gathered + 3.0 * aside - 2.0 * sway, mix(-45.0, end_y, 0.6), lift + 5.0 + 50.0 * edge),
            (gathered - 10.0 * aside + 7.0 * sway, end_y, lift + 3.0 + 30.0 * edge),
        ];
        Clump::new(width, 0.7, &knots)
    })
}
