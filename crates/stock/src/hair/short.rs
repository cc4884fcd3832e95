//! Hair that is combed over the skull and ends on it: spiky, swept back or cropped.

use glam::{Vec3, vec3};

use super::clump::Clump;
use super::scalp::{hairline, hairline_y};
use super::strand::{Strand, bearing};
use crate::curve::{ease, fraction, jitter, mix};
use crate::head::skull::Skull;

type Clumps = Vec<Clump<Strand>>;

pub fn spiky(skull: &Skull, has_bangs: bool) -> Clumps {
    let mut clumps = close_sides(skull, 3.0);
    // A flat layer hides the scalp between the roots of the spikes.
    clumps.extend((0..12).map(|i| {
        let ends = [Vec3::Y, bearing(30.0 * i as f32, 182.0)];
        Clump::along(46.0, 0.7, Strand::combed(skull, ends, Vec3::ZERO, &[3.0, 6.0, 3.0])).rooted(0.4, 45.0)
    }));
    // Azimuth and height of the root, length and width. Neighbours differ, or the spikes would read as scales.
    #[rustfmt::skip]
    const SPIKES: [(f32, f32, f32, f32); 23] = [
        (-30.0, 205.0, 118.0, 58.0), (20.0, 210.0, 132.0, 62.0), (62.0, 196.0, 104.0, 54.0), (-68.0, 190.0, 112.0, 56.0),
        (-10.0, 226.0, 100.0, 58.0), (85.0, 226.0, 118.0, 58.0), (-100.0, 218.0, 100.0, 54.0), (160.0, 238.0, 104.0, 60.0), (-140.0, 236.0, 92.0, 54.0),
        (84.0, 158.0, 92.0, 50.0), (-86.0, 152.0, 84.0, 48.0), (112.0, 186.0, 108.0, 56.0), (-116.0, 176.0, 114.0, 58.0),
        (148.0, 208.0, 86.0, 50.0), (-152.0, 204.0, 110.0, 60.0), (176.0, 186.0, 96.0, 58.0), (140.0, 160.0, 90.0, 52.0),
        (-146.0, 150.0, 78.0, 48.0), (112.0, 130.0, 68.0, 44.0), (-114.0, 126.0, 72.0, 44.0), (166.0, 138.0, 80.0, 52.0),
        (-168.0, 112.0, 62.0, 46.0), (142.0, 108.0, 58.0, 42.0),
    ];
    #[rustfmt::skip]
    const FRONT: [(f32, f32, f32, f32); 6] = [
        (-54.0, 152.0, 86.0, 40.0), (-33.0, 168.0, 88.0, 44.0), (-12.0, 170.0, 112.0, 50.0), (10.0, 171.0, 78.0, 38.0),
        (30.0, 168.0, 106.0, 48.0), (53.0, 153.0, 78.0, 40.0),
    ];
    // They flow from the brow in front and from the crown behind, and curl off the skull toward their tips.
    let spike = |(i, (azimuth, y, length, width)): (usize, (f32, f32, f32, f32))| {
        let root = bearing(azimuth, y);
        let source = bearing(-14.0, mix(150.0, 240.0, ease(60.0, 115.0, f32::abs(azimuth))));
        let flow = (root - source + vec3(0.0, 0.25 * root.z, -0.2)).reject_from(root).normalize();
        // Each has a finer spike that parts from it to one side.
        [(0.0, 1.0, 0.8), (if i % 2 == 0 { 0.3 } else { -0.3 }, 0.9, 0.45)].map(|(aside, reach, share)| {
            let tip = (root + (flow + root.cross(flow) * aside) * 0.0105 * length * reach).normalize();
            let stand = length * reach * (0.3 + 0.2 * tip.y.max(0.0) + 0.2 * aside);
            let lifts = [1.0, 0.26 * stand, 0.42 * stand, 0.64 * stand, stand];
            let strand = Strand::combed(skull, [root, tip], Vec3::ZERO, &lifts);
            Clump::along(1.15 * width * share, 0.2, strand).rooted(0.2, 34.0).thick(0.42)
        })
    };
    clumps.extend(SPIKES.into_iter().chain(FRONT.into_iter().filter(|_| !has_bangs)).enumerate().flat_map(spike));
    if !has_bangs {
        clumps.extend(strays(skull));
    }
    clumps
}

/// Two fine locks that have fallen over the forehead.
fn strays(skull: &Skull) -> Clumps {
    let stray = |(width, tip_deg, tip_y): (f32, f32, f32)| {
        let ends = [bearing(-10.0, 184.0), bearing(tip_deg, tip_y)];
        let strand = Strand::combed(skull, ends, Vec3::X * -0.1, &[3.0, 14.0, 14.0, 8.0]);
        Clump::along(width, 0.3, strand).rooted(0.5, 20.0).plump()
    };
    [(13.0, -17.0, 126.0), (10.0, -35.0, 141.0)].map(stray).into()
}

pub fn swept_back(skull: &Skull, has_bangs: bool) -> Clumps {
    let mut clumps = close_sides(skull, 2.0);
    // From the temples round the sides, and from the crown down the back.
    for side in [1.0, -1.0] {
        let sides = [(84.0, 112.0, 150.0, 78.0), (72.0, 134.0, 160.0, 100.0), (60.0, 148.0, 158.0, 132.0)];
        clumps.extend(sides.map(|(from_deg, from_y, to_deg, to_y)| {
            let ends = [bearing(side * from_deg, from_y + 4.0), bearing(side * to_deg, to_y)];
            let strand = Strand::combed(skull, ends, Vec3::Y * 0.2, &[0.5, 9.0, 11.0, 11.0, 15.0]);
            Clump::along(38.0, 0.5, strand).rooted(0.25, 45.0)
        }));
    }
    clumps.extend((0..7).map(|i| {
        let aside = mix(-1.0, 1.0, fraction(i, 7));
        let ends = [bearing(180.0 + 70.0 * aside, 215.0), bearing(180.0 + 30.0 * aside, 74.0 + 12.0 * jitter(i, 5))];
        Clump::along(44.0, 0.55, Strand::combed(skull, ends, Vec3::ZERO, &[3.0, 12.0, 14.0, 15.0, 27.0])).plump()
    }));
    let volume = if has_bangs { 0.3 } else { 1.0 };
    clumps.extend((0..11).map(|i| {
        let (aside, odd) = (mix(-1.0, 1.0, fraction(i, 11)), (i % 2) as f32);
        let peak = 9.0 * ease(0.45, 0.0, aside.abs());
        let tip = bearing(176.0 - 52.0 * aside, 168.0 - 22.0 * odd - 14.0 * aside.abs());
        let high = volume * (26.0 - 12.0 * aside * aside - 3.0 * aside + 2.5 * jitter(i, 3));
        let lifts = [0.0, high, high, mix(high, 20.0, 0.6), 19.0, 19.0, 28.0 - 5.0 * odd];
        let bow = vec3(0.1 * aside + 0.12 * (1.0 - aside * aside), 0.3, 0.0);
        let strand = Strand::combed(skull, [hairline(54.0 * aside, -6.0 - peak), tip], bow, &lifts);
        Clump::along(44.0, 0.6, strand).rooted(0.2, 50.0)
    }));
    if !has_bangs {
        clumps.extend(strays(skull));
    }
    clumps
}

pub fn cropped(skull: &Skull) -> Clumps {
    let mut clumps = close_sides(skull, 3.0);
    let whorl = bearing(172.0, 230.0);
    let from_whorl = |azimuth: f32, y: f32, width: f32, lifts: &[f32]| {
        let lean = Vec3::X * -0.16 * azimuth.to_radians().cos();
        let strand = Strand::combed(skull, [whorl, bearing(azimuth, y)], lean, lifts);
        Clump::along(width, 0.66, strand).rooted(0.3, 50.0)
    };
    // A short, uneven fringe that leans to one side, then the back, and over both a layer whose points lift.
    clumps.extend((0..11).map(|i| {
        let azimuth = mix(-70.0, 76.0, fraction(i, 11)) + 3.0 * jitter(i, 1);
        let y = hairline_y(azimuth) - 27.0 + 12.0 * (azimuth / 70.0).powi(2) + 7.0 * jitter(i, 6);
        from_whorl(azimuth, y, 44.0, &[3.0, 7.0, 9.0, 10.0 + 1.5 * (i % 2) as f32, 5.0])
    }));
    clumps.extend((0..12).map(|i| {
        let azimuth = mix(88.0, 272.0, fraction(i, 12));
        from_whorl(azimuth, 138.0 + 10.0 * jitter(i, 2), 38.0, &[3.0, 8.0, 9.0, 9.0, 11.0])
    }));
    clumps.extend((0..9).map(|i| {
        let azimuth = 40.0 * i as f32 + 18.0 + 9.0 * jitter(i, 17);
        from_whorl(azimuth, 196.0 + 9.0 * jitter(i, 7), 44.0, &[4.0, 11.0, 13.0, 15.0, 20.0]).plump()
    }));
    clumps
}

/// Covers the front of the scalp with hair that is drawn to each side from a parting in the middle.
pub fn parting(skull: &Skull) -> Clumps {
    let courses =
        [(182.0, 74.0, 104.0), (196.0, 76.0, 112.0), (213.0, 82.0, 122.0), (228.0, 88.0, 135.0), (238.0, 94.0, 150.0)];
    let clump = |side: f32, (root_y, tip_deg, tip_y): (f32, f32, f32)| {
        let ends = [bearing(0.0, root_y), bearing(side * tip_deg, tip_y)];
        let strand = Strand::combed(skull, ends, Vec3::Y * 0.17, &[2.0, 12.0, 14.0, 14.0, 12.0, 8.0]);
        Clump::along(38.0, 0.6, strand).rooted(0.5, 40.0)
    };
    [1.0, -1.0].into_iter().flat_map(|side| courses.map(|course| clump(side, course))).collect()
}

/// Covers the front of the scalp with hair that is pushed up and back.
pub fn quiff(skull: &Skull) -> Clumps {
    let clumps = (0..9).map(|i| {
        let aside = mix(-1.0, 1.0, fraction(i, 9));
        let ends = [hairline(64.0 * aside, -7.0), bearing(105.0 * aside + 12.0, 239.0 - 48.0 * aside * aside)];
        let strand = Strand::combed(skull, ends, Vec3::ZERO, &[0.0, 17.0, 22.0, 31.0 + 6.0 * jitter(i, 2)]);
        Clump::along(44.0, 0.4, strand).rooted(0.25, 40.0).plump()
    });
    clumps.collect()
}

/// A point before each ear.
pub fn sideburns(skull: &Skull) -> Clumps {
    let clump = |side: f32| {
        let ends = [bearing(side * 80.0, 160.0), bearing(side * 81.0, 80.0)];
        Clump::along(26.0, 0.4, Strand::combed(skull, ends, Vec3::ZERO, &[2.0, 4.0, 3.5, 2.0])).rooted(0.6, 20.0)
    };
    [1.0, -1.0].map(clump).into()
}

/// A thin layer down the sides and the back, which ends in points over the hairline.
fn close_sides(skull: &Skull, lift: f32) -> Clumps {
    const COUNT: usize = 21;
    let sides = (0..COUNT).map(|i| {
        let azimuth = mix(68.0, 292.0, fraction(i, COUNT));
        let nape = ease(60.0, 25.0, (azimuth - 180.0).abs());
        let ends = [bearing(azimuth, 205.0), hairline(azimuth, mix(-14.0, -3.0, nape) + 3.0 * jitter(i, 4))];
        let lift = lift + (i % 2) as f32;
        Clump::along(
            30.0,
            0.72,
            Strand::combed(skull, ends, Vec3::ZERO, &[2.0, lift + 2.0, lift + 2.0, lift + 1.0, 2.5 + 9.0 * nape]),
        )
        .rooted(0.6, 30.0)
    });
    sides.chain(sideburns(skull)).collect()
}
