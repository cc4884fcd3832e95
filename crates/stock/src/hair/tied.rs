//! Hair that is combed to a tie, and hangs from it as a tail or a plait.

use std::f32::consts::TAU;

use glam::{Vec2, Vec3, vec3};

use super::Hairdo;
use super::braid::braid;
use super::chain::Chain;
use super::clump::{Clump, paired};
use super::scalp::hairline;
use super::short::sideburns;
use super::strand::{Strand, bearing, on_skull};
use crate::curve::{Curve, fraction, jitter, mix};
use crate::head::skull::Skull;

pub fn ponytail(hair: &mut Hairdo, skull: &Skull) {
    let tie = bearing(180.0, 196.0);
    let roots = (0..26).map(|i| hairline(360.0 * (i as f32 + 0.5) / 26.0, 1.0));
    gather(hair, skull, roots, tie, |root| Vec3::Y * 0.25 * root.z.max(0.0));
    frame_face(hair, skull);
    let course =
        [(0.0, 0.0), (26.0, -26.0), (38.0, -66.0), (-25.0, -104.0), (-130.0, -98.0), (-230.0, -80.0), (-340.0, -100.0)];
    let start = on_skull(skull, tie).0;
    let sway = |y: f32| 16.0 * (y.min(0.0) / 200.0).powi(2);
    tail(hair, &axis(&course.map(|(y, z)| start + vec3(sway(y), y, z)), Vec3::X), 42.0, 1);
}

pub fn twin_tails(hair: &mut Hairdo, skull: &Skull) {
    for (side, seed) in [(1.0, 2), (-1.0, 3)] {
        let tie = bearing(side * 112.0, 192.0);
        let edge = (0..11).map(|i| hairline(side * mix(12.0, 170.0, fraction(i, 11)), 1.0));
        let parting =
            (0..11).map(|i| Vec2::from_angle(mix(0.55, 3.95, fraction(i, 11)))).map(|at| vec3(0.0, at.y, at.x));
        gather(hair, skull, edge.chain(parting), tie, |_| Vec3::ZERO);
        let course = [
            (0.0, 0.0, 0.0),
            (30.0, 19.0, -12.0),
            (64.0, 12.0, -24.0),
            (86.0, -50.0, -36.0),
            (84.0, -150.0, -56.0),
            (76.0, -260.0, -88.0),
            (98.0, -390.0, -104.0),
        ];
        let start = on_skull(skull, tie).0;
        tail(hair, &axis(&course.map(|(x, y, z)| start + vec3(side * x, y, z)), Vec3::Z), 31.0, seed);
    }
    frame_face(hair, skull);
}

pub fn plait(hair: &mut Hairdo, skull: &Skull) {
    const WIDTH: f32 = 56.0;
    let tie = bearing(180.0, 88.0);
    let roots = (0..20).map(|i| hairline(mix(-140.0, 140.0, fraction(i, 20)), 1.0));
    // The forehead is opposite the nape, so hair from there must be told to go over the top.
    gather(hair, skull, roots, tie, |root| vec3(1.1 * root.x, 1.0, -0.3) * (0.55 + 0.6 * root.z).max(0.0));
    frame_face(hair, skull);
    let course = [(128.0, -96.0), (70.0, -108.0), (0.0, -108.0), (-90.0, -122.0), (-190.0, -132.0), (-270.0, -130.0)];
    let plait = axis(&course.map(|(y, z)| vec3(0.0, y, z)), Vec3::NEG_Z);
    let (first, first_tie) = (hair.part.positions.len(), hair.ties.positions.len());
    // It hangs free, so it needs a face toward the back too.
    for face in [Vec3::NEG_Z, Vec3::Z] {
        let points = course.map(|(y, z)| vec3(0.0, y, z) + face * 3.0);
        braid(&mut hair.part, &axis(&points, face), WIDTH);
    }
    let end = plait.path.at(0.95);
    let tuft = axis(&[0.0, 50.0, 120.0].map(|down| end - Vec3::Y * down), Vec3::NEG_Z);
    bunch(hair, &tuft, 19.0, 4);
    let whole = axis(
        &[0.15, 0.4, 0.7, 0.95].map(|t| plait.path.at(t)).into_iter().chain([tuft.path.at(1.0)]).collect::<Vec<_>>(),
        Vec3::NEG_Z,
    );
    let mut chain = Chain::new(&whole, 0.0, first..hair.part.positions.len());
    chain.tie_vertices = first_tie..hair.ties.positions.len();
    hair.chains.push(chain);
}

/// Combs a clump from each root to a tie.
fn gather(hair: &mut Hairdo, skull: &Skull, roots: impl Iterator<Item = Vec3>, tie: Vec3, bow: impl Fn(Vec3) -> Vec3) {
    let has_bangs = hair.has_bangs;
    hair.add(roots.enumerate().map(|(i, root)| {
        let lift = 6.0 + 3.0 * root.distance(tie) + 1.5 * (i % 2) as f32;
        // Under bangs it lies flat, or it would break through them.
        let rise = if has_bangs && root.z > 0.3 && root.y > 0.0 { [0.15, 0.3] } else { [0.8, 1.0] };
        let lifts = [-1.0, rise[0] * lift, rise[1] * lift, lift, 0.9 * lift, 5.0];
        let strand = Strand::combed(skull, [root, tie], bow(root), &lifts);
        Clump::along(42.0, 0.55, strand).rooted(0.4, 30.0).blunt(0.25)
    }));
}

/// The locks that stay out of a tie.
#[rustfmt::skip]
fn frame_face(hair: &mut Hairdo, skull: &Skull) {
    hair.add(sideburns(skull));
    hair.let_fall(skull, paired(
        Clump::new(27.0, 0.55, &[(62.0, 226.0, 1.0), (65.0, 198.0, 10.0), (69.0, 165.0, 14.0), (71.0, 120.0, 11.0), (71.0, 65.0, 0.0), (62.0, 8.0, -16.0)])
            .rooted(0.4, 50.0).rolled(45.0).plump().forked(8.0, (9.0, 22.0, 9.0)),
    ));
}

/// The line down the middle of a tail. `side` is a direction that it never runs in.
fn axis(points: &[Vec3], side: Vec3) -> Strand {
    const POINTS: usize = 25;
    let path = Curve::by_length(points);
    Strand::through(&(0..POINTS).map(|i| path.at(fraction(i, POINTS))).collect::<Vec<_>>(), &[side; 2])
}

fn tail(hair: &mut Hairdo, axis: &Strand, radius: f32, seed: u32) {
    let first = hair.part.positions.len();
    bunch(hair, axis, radius, seed);
    hair.chains.push(Chain::new(axis, 1.6 * TIE_AT / axis.length, first..hair.part.positions.len()));
}

/// How far along a bunch its tie is.
const TIE_AT: f32 = 20.0;

/// Clumps round an axis, which are pinched by a tie, swell to `radius`, twist a little and part into points.
fn bunch(hair: &mut Hairdo, axis: &Strand, radius: f32, seed: u32) {
    const CLUMPS: usize = 9;
    const POINTS: usize = 21;
    let tie = TIE_AT / axis.length;
    let swell = Curve::new([(0.0, 0.3), (tie, 0.24), (tie + 0.16, 0.62), (0.5, 0.72), (0.78, 0.52), (1.0, 0.22)]);
    hair.add((0..CLUMPS).map(|i| {
        let (length, stray) = ([1.0, 0.8, 0.92][i % 3] + 0.04 * jitter(i, seed).min(0.0), [0.0, 0.75, 0.3][i % 3]);
        let samples = (0..POINTS).map(|k| fraction(k, POINTS)).map(|t| {
            let (across, outward) = axis.axes(t * length);
            let turn = Vec2::from_angle(TAU * i as f32 / CLUMPS as f32 + 0.7 * t);
            let away = across * turn.x + outward * turn.y;
            (axis.path.at(t * length) + away * radius * (swell.at(t * length) + stray * t.powi(5)), away)
        });
        let (points, outwards): (Vec<_>, Vec<_>) = samples.unzip();
        Clump::along(1.15 * radius, 0.5, Strand::through(&points, &outwards))
            .rooted(0.12, 0.33 * axis.length)
            .thick(0.72)
    }));
    band(hair, axis, tie, 0.45 * radius);
}

/// A ring round an axis.
fn band(hair: &mut Hairdo, axis: &Strand, t: f32, radius: f32) {
    let (centre, (across, outward)) = (axis.path.at(t), axis.axes(t));
    let along = across.cross(outward);
    hair.ties.sheet(17, 9, |round, over| {
        let [round, over] = [round, over - 0.5].map(|turn| Vec2::from_angle(TAU * turn));
        let away = across * round.x + outward * round.y;
        (centre + away * (radius + 4.5 * over.x) + along * 6.5 * over.y, Vec2::splat(0.5))
    });
}
