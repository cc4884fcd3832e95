//! Hair that falls loose from the crown: waved, straight or bobbed.

use super::clump::{Clump, paired};
use super::strand::Knot;
use crate::curve::{fraction, jitter, mix};

/// A wreath: from the back of the head, over the crown, and round again.
#[rustfmt::skip]
pub const PLAIT: [Knot; 11] = [
    (-180.0, 110.0, 32.0), (-140.0, 116.0, 35.0), (-103.0, 142.0, 28.0), (-78.0, 182.0, 21.0),
    (-48.0, 212.0, 19.0), (0.0, 221.0, 18.0), (48.0, 212.0, 19.0),
    (78.0, 182.0, 21.0), (103.0, 142.0, 28.0), (140.0, 116.0, 35.0), (192.0, 110.0, 32.0),
];
pub const PLAIT_WIDTH: f32 = 31.0;

pub fn waved() -> Vec<Clump> {
    let mut clumps = paired(side_locks());
    clumps.extend(curtain(9, 58.0, 2.0, -245.0, 5).map(Clump::under));
    clumps.extend(curtain(12, 56.0, 11.0, -275.0, 6));
    clumps.extend(loose_locks());
    clumps
}

#[rustfmt::skip]
fn side_locks() -> Vec<Clump> {
    [
        Clump::new(27.0, 0.58, &[(52.0, 238.0, 3.0), (58.0, 205.0, 13.0), (66.0, 145.0, 12.0), (69.0, 85.0, 5.0), (66.0, 40.0, -4.0), (56.0, 6.0, -22.0)])
            .rolled(35.0)
            .plump()
            .forked(18.0, (4.0, 6.0, 14.0)),
        Clump::new(42.0, 0.62, &[(70.0, 240.0, 3.0), (74.0, 205.0, 13.0), (79.0, 140.0, 15.0), (81.0, 70.0, 14.0), (72.0, -5.0, -3.0), (57.0, -70.0, -2.0), (51.0, -125.0, 20.0), (36.0, -185.0, 18.0)])
            .rolled(38.0)
            .thick(0.32)
            .forked(13.0, (20.0, 22.0, 9.0)),
        Clump::new(40.0, 0.6, &[(88.0, 240.0, 3.0), (90.0, 205.0, 12.0), (93.0, 140.0, 16.0), (94.0, 75.0, 25.0), (93.0, 15.0, 23.0), (86.0, -42.0, 4.0)])
            .rolled(15.0)
            .plump()
            .forked(22.0, (12.0, 4.0, 4.0)),
    ]
    .concat()
}

/// Locks that wander over the rest in long S curves, and end at different heights.
fn loose_locks() -> impl Iterator<Item = Clump> {
    // Azimuth, width, the height of the tip, and the swing of the curve in degrees.
    const LOCKS: [(f32, f32, f32, f32); 5] = [
        (126.0, 44.0, -95.0, 8.0),
        (152.0, 52.0, -190.0, -9.0),
        (183.0, 56.0, -130.0, 10.0),
        (210.0, 48.0, -215.0, 9.0),
        (235.0, 44.0, -80.0, -8.0),
    ];
    LOCKS.into_iter().map(|(azimuth, width, tip_y, swing)| {
        let aside = (azimuth - 180.0) / 74.0;
        let edge = aside * aside;
        let knots = [
            (azimuth, 240.0, 5.0),
            (azimuth + 0.3 * swing, 205.0, 20.0),
            (azimuth + 0.6 * swing, 135.0, 18.0),
            (azimuth - 4.0 * aside - 0.4 * swing, mix(135.0, tip_y, 0.42), 18.0 + 24.0 * edge),
            (azimuth - 16.0 * aside - 0.5 * swing, mix(135.0, tip_y, 0.76), 21.0 + 44.0 * edge),
            (azimuth - 16.0 * aside + 1.2 * swing, tip_y, 40.0 + 50.0 * edge),
        ];
        Clump::new(width, 0.55, &knots).thick(0.3)
    })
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

pub fn straight() -> Vec<Clump> {
    #[rustfmt::skip]
    let mut clumps = paired([
        Clump::new(28.0, 0.7, &[(64.0, 238.0, 3.0), (66.0, 205.0, 13.0), (69.0, 145.0, 13.0), (70.0, 85.0, 7.0), (68.0, 22.0, -2.0)])
            .rolled(35.0).blunt(0.55),
        Clump::new(38.0, 0.72, &[(78.0, 240.0, 3.0), (79.0, 205.0, 14.0), (81.0, 140.0, 16.0), (80.0, 70.0, 16.0), (70.0, -10.0, 8.0), (54.0, -85.0, 14.0), (43.0, -150.0, 30.0), (38.0, -205.0, 44.0)])
            .rolled(42.0).plump(),
        Clump::new(42.0, 0.72, &[(94.0, 240.0, 3.0), (94.0, 205.0, 13.0), (95.0, 140.0, 16.0), (96.0, 75.0, 23.0), (97.0, 10.0, 21.0), (98.0, -52.0, 14.0)])
            .plump(),
    ]);
    let sheet = |count: usize, width: f32, lift: f32, end_y: f32| {
        (0..count).map(move |i| {
            let azimuth = mix(108.0, 252.0, fraction(i, count));
            let aside = (azimuth - 180.0) / 72.0;
            let (gathered, edge, lift) = (180.0 + 46.0 * aside, aside * aside, lift + 2.5 * (i % 2) as f32);
            let knots = [
                (azimuth, 240.0, 4.0),
                (azimuth, 205.0, lift + 3.0),
                (azimuth, 140.0, lift + 3.0),
                (azimuth - 2.0 * aside, 55.0, lift + 12.0 * edge),
                (mix(azimuth, gathered, 0.7), -45.0, lift + 27.0 * edge),
                (gathered, -150.0, lift + 6.0 + 46.0 * edge),
                (gathered - 4.0 * aside, end_y + 26.0 * edge + 5.0 * jitter(i, 3), lift + 8.0 + 42.0 * edge),
            ];
            Clump::new(width, 0.84, &knots).blunt(0.3)
        })
    };
    clumps.extend(sheet(9, 58.0, 3.0, -310.0).map(Clump::under));
    clumps.extend(sheet(13, 46.0, 12.0, -335.0));
    clumps
}

pub fn bob() -> Vec<Clump> {
    let bell = |count: usize, first_deg: f32, width: f32, lift: f32| {
        (0..count).map(move |i| {
            let azimuth = mix(first_deg, 360.0 - first_deg, fraction(i, count));
            let aside = (azimuth - 180.0) / 100.0;
            let (edge, lift) = (aside * aside, lift + 2.5 * (i % 2) as f32);
            let knots = [
                (azimuth, 240.0, 4.0),
                (azimuth, 205.0, 0.85 * lift),
                (azimuth, 140.0, lift + 3.0),
                (azimuth, 75.0, lift + 1.0 + 10.0 * edge),
                (azimuth + 3.0 * aside, 30.0, lift - 9.0 + 12.0 * edge),
                (azimuth + 11.0 * aside + 3.0 * jitter(i, 4), 8.0 - 12.0 * edge, 0.5 * lift - 32.0 + 12.0 * edge),
            ];
            Clump::new(width, 0.7, &knots).blunt(0.25)
        })
    };
    #[rustfmt::skip]
    let mut clumps = paired(
        Clump::new(30.0, 0.62, &[(62.0, 238.0, 3.0), (65.0, 205.0, 13.0), (69.0, 145.0, 14.0), (71.0, 85.0, 11.0), (68.0, 35.0, 1.0), (55.0, 2.0, -20.0)])
            .rolled(35.0).plump().forked(10.0, (8.0, 10.0, 16.0)),
    );
    clumps.extend(bell(10, 92.0, 56.0, 4.0).map(Clump::under));
    clumps.extend(bell(15, 81.0, 44.0, 13.0));
    clumps
}
