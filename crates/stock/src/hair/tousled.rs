//! Short hair that flows from a whorl in long locks of three sizes, and flicks out at their ends.

use super::clump::{Clump, paired};
use crate::curve::{fraction, jitter, mix};

pub fn clumps() -> Vec<Clump> {
    let mut clumps = paired(temples());
    clumps
        .extend(layer(9, 116.0, [(150.0, 2.0), (100.0, 1.0), (60.0, -14.0), (18.0, -27.0)], 44.0, 1).map(Clump::under));
    clumps.extend(layer(8, 114.0, [(228.0, 3.0), (170.0, 8.0), (108.0, 6.0), (52.0, -2.0)], 58.0, 2));
    clumps.extend(locks());
    clumps.extend(strays());
    clumps
}

#[rustfmt::skip]
fn temples() -> Vec<Clump> {
    [
        &Clump::new(28.0, 0.5, &[(66.0, 220.0, 3.0), (71.0, 165.0, 10.0), (73.0, 108.0, 5.0), (66.0, 48.0, -14.0)])
            .rolled(40.0).plump().forked(11.0, (9.0, 20.0, 16.0))[..],
        &[
            Clump::new(30.0, 0.55, &[(78.0, 220.0, 3.0), (81.0, 170.0, 10.0), (82.0, 118.0, 5.0), (81.0, 62.0, -8.0)]),
            Clump::new(38.0, 0.5, &[(90.0, 215.0, 3.0), (93.0, 170.0, 11.0), (97.0, 130.0, 15.0), (106.0, 96.0, 33.0)]).plump(),
            Clump::new(34.0, 0.55, &[(106.0, 190.0, 3.0), (108.0, 140.0, 5.0), (109.0, 88.0, -1.0), (104.0, 32.0, -16.0)]).under(),
            Clump::new(40.0, 0.62, &[(95.0, 190.0, 2.0), (95.0, 155.0, 4.0), (93.0, 128.0, 1.0), (88.0, 96.0, -4.0)]).under(),
        ],
    ]
    .concat()
}

/// The outer locks. Each leaves the crown one way and ends the other, and no two neighbours are of one length.
fn locks() -> Vec<Clump> {
    // Azimuth, width, the height of the tip, its sweep round the head, and its flick off the skull.
    #[rustfmt::skip]
    const LOCKS: [(f32, f32, f32, f32, f32); 13] = [
        (72.0, 50.0, 132.0, 12.0, 34.0), (96.0, 58.0, 160.0, 16.0, 40.0), (112.0, 52.0, 92.0, 14.0, 26.0),
        (134.0, 64.0, 128.0, -12.0, 36.0), (152.0, 50.0, 70.0, 6.0, 14.0), (168.0, 44.0, 158.0, -16.0, 42.0),
        (186.0, 68.0, 96.0, -10.0, 26.0), (206.0, 46.0, 142.0, 16.0, 38.0), (220.0, 56.0, 74.0, -8.0, 16.0),
        (240.0, 62.0, 118.0, 10.0, 33.0), (254.0, 46.0, 90.0, -12.0, 27.0), (268.0, 58.0, 150.0, -18.0, 42.0),
        (288.0, 50.0, 126.0, -10.0, 32.0),
    ];
    let lock = |(i, (azimuth, width, tip_y, sweep, flick)): (usize, (f32, f32, f32, f32, f32))| {
        // Shorter locks lie over longer ones.
        let lift = 7.0 + 0.06 * tip_y;
        let knots = [
            (azimuth + 12.0, 240.0, 3.0),
            (azimuth + 3.0, mix(240.0, tip_y, 0.2), lift + 4.0 * (i % 2) as f32),
            (azimuth, mix(240.0, tip_y, 0.6), lift + 5.0 * (i % 2) as f32),
            (azimuth + 0.55 * sweep, tip_y, flick),
        ];
        let stray = (-1.1 * sweep, -16.0 + 8.0 * jitter(i, 1), -0.25 * flick);
        Clump::new(width, 0.5, &knots).thick(0.4).forked(0.36 * width, stray)
    };
    LOCKS.into_iter().enumerate().flat_map(lock).collect()
}

/// A few fine locks that break the outline of the crown.
#[rustfmt::skip]
fn strays() -> [Clump; 3] {
    [
        Clump::new(24.0, 0.35, &[(120.0, 238.0, 2.0), (112.0, 222.0, 19.0), (110.0, 200.0, 27.0), (112.0, 180.0, 44.0)]).plump(),
        Clump::new(26.0, 0.35, &[(205.0, 238.0, 2.0), (200.0, 224.0, 20.0), (202.0, 204.0, 30.0), (208.0, 186.0, 50.0)]).plump(),
        Clump::new(22.0, 0.35, &[(-50.0, 239.0, 4.0), (-66.0, 230.0, 21.0), (-74.0, 210.0, 26.0), (-80.0, 188.0, 40.0)]).plump(),
    ]
}

/// Clumps from `first_deg` on the left, round the back, to the same on the right, through heights and lifts.
fn layer(count: usize, first_deg: f32, course: [(f32, f32); 4], width: f32, seed: u32) -> impl Iterator<Item = Clump> {
    (0..count).map(move |i| {
        let azimuth = mix(first_deg, 360.0 - first_deg, fraction(i, count));
        let [curl, length, flick] = [0, 10, 20].map(|offset| jitter(i, seed + offset));
        let sweep = 11.0 * curl + 0.12 * (180.0 - azimuth);
        let knots = [0, 1, 2, 3].map(|k| {
            let (t, (y, lift)) = (fraction(k, 4), course[k]);
            (azimuth + sweep * t * t, y + 13.0 * length * t * t, lift + 2.5 * (i % 2) as f32 + 5.0 * flick * t.powi(3))
        });
        Clump::new(width, 0.42, &knots).plump()
    })
}
