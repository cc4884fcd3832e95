//! Short hair in pointed layers, with a tuft at the crown.

use super::clump::{Clump, paired};
use crate::curve::{fraction, jitter, mix};

pub fn clumps() -> Vec<Clump> {
    let mut clumps = paired(temples());
    clumps.extend(
        layer(10, 120.0, [(150.0, 2.0), (100.0, -1.0), (62.0, -20.0), (24.0, -36.0)], 36.0, 1).map(Clump::under),
    );
    clumps.extend(layer(10, 112.0, [(205.0, 3.0), (150.0, 8.0), (102.0, 4.0), (62.0, -2.0)], 46.0, 2));
    clumps.extend(layer(11, 84.0, [(240.0, 4.0), (210.0, 16.0), (164.0, 19.0), (122.0, 30.0)], 52.0, 3));
    clumps.extend(layer(8, 68.0, [(240.0, 5.0), (230.0, 17.0), (205.0, 24.0), (176.0, 37.0)], 48.0, 7));
    clumps.extend(tuft());
    clumps
}

#[rustfmt::skip]
fn temples() -> [Clump; 5] {
    [
        Clump::new(28.0, 0.45, &[(66.0, 220.0, 3.0), (71.0, 165.0, 10.0), (73.0, 112.0, 4.0), (66.0, 62.0, -13.0)]).rolled(40.0).plump(),
        Clump::new(34.0, 0.5, &[(78.0, 220.0, 3.0), (81.0, 170.0, 11.0), (83.0, 128.0, 10.0), (86.0, 92.0, 5.0)]),
        Clump::new(36.0, 0.5, &[(90.0, 215.0, 3.0), (93.0, 170.0, 10.0), (96.0, 134.0, 14.0), (102.0, 104.0, 27.0)]).plump(),
        Clump::new(30.0, 0.5, &[(104.0, 190.0, 3.0), (107.0, 140.0, 5.0), (110.0, 96.0, -2.0), (112.0, 56.0, -17.0)]).under(),
        Clump::new(40.0, 0.62, &[(95.0, 190.0, 2.0), (95.0, 155.0, 4.0), (93.0, 128.0, 1.0), (88.0, 96.0, -4.0)]).under(),
    ]
}

fn tuft() -> [Clump; 2] {
    Clump::new(30.0, 0.3, &[(40.0, 234.0, 2.0), (-60.0, 240.0, 19.0), (-115.0, 235.0, 33.0), (-122.0, 222.0, 43.0)])
        .plump()
        .forked(24.0, (-25.0, -4.0, -9.0))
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
