//! The margins of the lids, the crease and the edge of the caruncle. They are defined here alone: the mesh, the
//! masks, the eras, the landmarks and the checks all read them.
//!
//! Each is a height for every x, as seen from the front, so a corner is where its measurement says, even beyond the
//! globe. Past the corners both lids give one seam.

use std::f32::consts::PI;

use glam::Vec2;

use super::{BrowRig, GLOBE_MM};
use crate::identity::{Fold, Identity, Opening};
use crate::math::{Spline, bell, ease, mix, noise, soft_max};
use crate::pose::Pose;

/// How far the lids follow the gaze: the upper going up, the upper going down, and the lower.
const FOLLOW: [f32; 3] = [0.85, 0.7, 0.35];
/// Looking up, the upper lid starts to stop here, and goes this much further.
const SOFT_STOP_DEG: [f32; 2] = [7.0, 3.0];
const LIFT_RAD: f32 = 0.1;
const DROOP_RAD: f32 = 0.19;
/// The parts of their heights by which the upper and lower lids come in, in a full squint.
const SQUINT: [f32; 2] = [0.25, 0.2];
/// The most that the cornea lifts the margin over it.
const CORNEA_LIFT_MM: f32 = 0.35;
/// The part of the opening that the lower lid closes in a blink.
const LOWER_SHARE: f32 = 0.1;

/// A person's margins at rest.
#[derive(Clone, Debug)]
pub struct Outline {
    opening: Opening,
    fold: Fold,
    /// Over the angle whose cosine runs from corner to corner, which rounds both ends.
    upper: Spline,
    lower: Spline,
    /// The lower and upper margins with their corners eased, for skin that follows them from afar.
    sweeps: [Spline; 2],
    seed: u32,
}

fn angle(opening: &Opening, x: f32) -> f32 {
    (1.0 - 2.0 * (x + opening.nasal_mm) / (opening.nasal_mm + opening.temporal_mm)).clamp(-1.0, 1.0).acos()
}

impl Outline {
    pub fn new(person: &Identity) -> Self {
        // The two lids' apexes are seldom in line, so the first try falls short of the opening's height.
        let first = Self::shaped(person, 0.0);
        let tallest = (-20..=20).map(|step| first.arch(step as f32 * 0.25)).fold(0.0, f32::max);
        Self::shaped(person, (1.0 - tallest) * (person.opening.up_mm + person.opening.down_mm))
    }

    fn shaped(person: &Identity, taller_mm: f32) -> Self {
        let (opening, mut dice) = (person.opening, person.dice("margins"));
        let (inner, outer) = (
            Vec2::new(-opening.nasal_mm, -opening.inner_drop_mm),
            Vec2::new(opening.temporal_mm, -opening.outer_drop_mm),
        );
        let gaps = opening.inner_gaps_mm();
        // The lower lid is nearly level at the inner corner, and the upper tapers onto it.
        let room = ((opening.down_mm - opening.inner_drop_mm) / 2.8).min(1.0);
        let floor = [(1.0, 0.47), (2.0, 0.37), (4.0, 0.27)];
        let lake: [Vec2; 3] = std::array::from_fn(|at| inner + Vec2::new(floor[at].0, -floor[at].1 * gaps[at] * room));
        let roof: [Vec2; 3] = std::array::from_fn(|at| lake[at] + Vec2::Y * gaps[at]);
        // People differ in where the top of the lid is, and in how full each quarter of the almond is.
        let own = if person.seed.is_some() { 1.0 } else { 0.0 };
        let (shift, fullness) =
            ((dice.spread(1.2) - 0.3) * own, [0.2, 0.3, 0.2, 0.3].map(|sigma| dice.spread(sigma) * own));
        let mut lid = |lake: [Vec2; 3], apex: Vec2, powers: [f32; 2]| {
            let mut toward = |end: Vec2, share: f32, power: f32| {
                let wobble = dice.between(-0.1, 0.1) * (1.0 + 1.3 * own) * (share * PI).sin() * share;
                Vec2::new(mix(apex.x, end.x, share), mix(apex.y, end.y, share.powf(power)) + wobble)
            };
            let nasal = [0.68, 0.35].map(|share| toward(lake[2], share, powers[0]));
            // Neither corner is a point.
            let blunt = |share: f32| Vec2::Y * (0.2 + 0.16 * opening.lake) * apex.y.signum() * share * share;
            let temporal = [0.33, 0.59, 0.79, 0.91, 0.98].map(|share| toward(outer, share, powers[1]) + blunt(share));
            let round = inner + (lake[0] - inner) * Vec2::new(0.3, 0.52 + 0.16 * opening.lake);
            let knots = [&[inner, round][..], &lake, &nasal, &[apex], &temporal, &[outer]].concat();
            Spline::through(knots.into_iter().map(|knot| Vec2::new(angle(&opening, knot.x), knot.y)))
        };
        let upper =
            lid(roof, Vec2::new(shift - 0.3, opening.up_mm + taller_mm / 2.0), [2.0 + fullness[0], 2.35 + fullness[1]]);
        let lower = lid(
            lake,
            Vec2::new(0.9 - shift * 0.5, -opening.down_mm - taller_mm / 2.0),
            [1.7 + 0.5 * fullness[2], 2.5 + fullness[3]],
        );
        let sweeps = [lower.clone(), upper.clone()];
        let mut outline = Self { opening, fold: person.fold, upper, lower, sweeps, seed: dice.seed() };
        let places =
            [-4.0, -2.6, -1.8, -1.3, -0.85, -0.45, 0.0, 0.45, 0.85, 1.3, 1.8, 2.6, 4.0].map(|s| outline.along(s));
        outline.sweeps = [0, 1].map(|lid| Spline::through(places.map(|x| Vec2::new(x, outline.lids(x)[lid]))));
        outline
    }

    /// The x of the inner and outer corners.
    pub fn corners(&self) -> [f32; 2] {
        [-self.opening.nasal_mm, self.opening.temporal_mm]
    }

    /// The x of a place along the lids, from -1 at the nose to 1.
    pub fn along(&self, s: f32) -> f32 {
        mix(-self.opening.nasal_mm, self.opening.temporal_mm, s * 0.5 + 0.5)
    }

    /// The lower and upper margins.
    pub fn lids(&self, x: f32) -> [f32; 2] {
        let (angle, inside) = (angle(&self.opening, x), x.clamp(-self.opening.nasal_mm, self.opening.temporal_mm));
        let beyond = (x - inside).abs();
        let shift = inside * self.opening.tilt_deg.to_radians().tan() - 0.2 * beyond / (1.0 + beyond / 8.0);
        // Flesh is never quite a clean curve.
        let ripple = |lid: f32| {
            (0.035 * noise(inside * 0.9, lid, self.seed) + 0.015 * noise(inside * 2.1, lid, self.seed))
                * angle
                * (PI - angle)
                / 2.5
        };
        let lower = self.lower.at(angle) + shift + ripple(3.0);
        [lower, (self.upper.at(angle) + shift + ripple(6.0)).max(lower)]
    }

    /// The same with no corners.
    pub fn sweeps(&self, x: f32) -> [f32; 2] {
        [self.sweeps[0].at(x), self.sweeps[1].at(x)]
    }

    /// The part of the lids' travel that reaches this x: 1 in the middle and 0 at the corners.
    pub fn arch(&self, x: f32) -> f32 {
        let [lower, upper] = self.lids(x);
        (upper - lower) / (self.opening.up_mm + self.opening.down_mm)
    }

    /// The edge of the fold over the upper lid.
    pub fn crease(&self, x: f32) -> f32 {
        let (Self { opening, fold, .. }, upper) = (self, self.lids(x)[1]);
        let (end, drop) = if x < 0.0 {
            (-opening.nasal_mm - 0.4 - 0.45 * fold.height_mm, opening.inner_drop_mm)
        } else {
            (opening.temporal_mm + 2.6 + 0.5 * fold.height_mm, opening.outer_drop_mm)
        };
        let top = opening.up_mm + fold.height_mm;
        let sag = fold.hood * 0.55 * bell(x - 7.0, 4.0) * ease(x, 0.0, 6.0);
        let arc = mix(top, 1.2 - drop, (x / end).powf(2.25)) + x * opening.tilt_deg.to_radians().tan() - sag;
        let covered = (fold.epicanthus * 1.6).min(1.0) * ease(x, 8.0, -opening.nasal_mm);
        let free = soft_max(
            arc + 0.4 * noise(x * 0.17, 0.0, self.seed) + 0.1 * noise(x * 0.6, 9.0, self.seed),
            self.sweeps(x)[1] + 0.9,
            1.5,
        );
        mix(free, self.sweeps(x + 0.3)[1] + 0.55, covered).max(upper + 0.15)
    }

    /// How plain the crease is, which fades out past the corners.
    pub fn crease_strength(&self, x: f32) -> f32 {
        let [inner, outer] = self.corners();
        let reach = mix(4.2, 5.0, (self.fold.epicanthus * 1.6).min(1.0));
        ease(x, inner - 2.6, inner - 2.6 + reach) * ease(x, outer + 6.0, outer)
    }
}

impl Opening {
    /// How far apart the lids are at 1, 2 and 4 mm from the inner corner.
    pub fn inner_gaps_mm(&self) -> [f32; 3] {
        let narrow = ((self.up_mm + self.down_mm) / 9.0).min(1.0);
        [(0.9, 2.4), (1.7, 3.2), (4.2, 5.0)].map(|(tight, open)| mix(tight, open, self.lake) * narrow)
    }
}

/// The margins in a pose.
pub struct Margins<'a> {
    pub rest: &'a Outline,
    /// How far the middles of the lower and upper lids have risen, short of a blink.
    travel_mm: [f32; 2],
    blink: f32,
    /// How far the cornea has moved along x.
    cornea_mm: f32,
    brow: BrowRig,
}

impl<'a> Margins<'a> {
    pub fn new(rest: &'a Outline, pose: &Pose, brow: &BrowRig) -> Self {
        let (pitch, [stop, further]) = (pose.gaze_deg[1], SOFT_STOP_DEG);
        let followed = if pitch > stop { stop + further * ((pitch - stop) / further).tanh() } else { pitch };
        let gaze = followed.to_radians() * FOLLOW[usize::from(pitch < 0.0)];
        // A lift stacked on an upward gaze would make the eye bulge.
        let feeling = pose.upper_lid * if pose.upper_lid > 0.0 { LIFT_RAD * ease(pitch, 5.0, 0.0) } else { DROOP_RAD };
        let upper = (gaze + feeling) * GLOBE_MM - pose.squint * SQUINT[0] * rest.opening.up_mm;
        let lower = pitch.to_radians() * FOLLOW[2] * GLOBE_MM + pose.squint * SQUINT[1] * rest.opening.down_mm;
        Self {
            rest,
            travel_mm: [lower, upper],
            blink: pose.blink,
            cornea_mm: pose.gaze().x * GLOBE_MM,
            brow: brow.clone(),
        }
    }

    /// The lower and upper margins.
    pub fn lids(&self, x: f32) -> [f32; 2] {
        let ([lower, upper], arch) = (self.rest.lids(x), self.rest.arch(x));
        let lift = CORNEA_LIFT_MM * (bell(x - self.cornea_mm, 3.7) - bell(x, 3.7));
        let lower = lower + self.travel_mm[0] * arch;
        let upper = (upper + (self.travel_mm[1] + lift) * arch).max(lower);
        let shut = mix(lower, upper, LOWER_SHARE);
        [mix(lower, shut, self.blink), mix(upper, shut, self.blink)]
    }

    /// How far the upper margin is above its place at rest.
    pub fn upper_travel(&self, x: f32) -> f32 {
        self.lids(x)[1] - self.rest.lids(x)[1]
    }

    /// How far the upper lid has unrolled from under its fold, from 0 at rest to 1 when shut.
    pub fn unrolled(&self) -> f32 {
        (-self.upper_travel(0.0) / 9.0).clamp(0.0, 1.0)
    }

    /// The edge of the fold. It goes a little with the lid, and more with the brow.
    pub fn crease(&self, x: f32) -> f32 {
        let (rest, travel) = (self.rest.crease(x), self.upper_travel(x));
        let room = (rest - self.rest.lids(x)[1]).min(1.0);
        let moved = rest + travel * 0.18 + self.brow.shift(x).y * 0.45 * self.rest.crease_strength(x);
        soft_max(moved, self.lids(x)[1] + room * 0.6, room * 0.4)
    }

    /// Where the edge of the plica meets the lower and upper lids. That depends on their heights there, which a few
    /// rounds settle.
    pub fn plica_ends(&self) -> [Vec2; 2] {
        [0, 1].map(|lid| {
            let x = (0..8).fold(self.rest.corners()[0] + 3.0, |x, _| x.midpoint(self.plica(self.lids(x)[lid])));
            Vec2::new(x, self.lids(x)[lid])
        })
    }

    /// The x at which the white gives way to the plica and the caruncle, at a height. It shifts a little with gaze.
    pub fn plica(&self, y: f32) -> f32 {
        let opening = &self.rest.opening;
        let rise = y + opening.inner_drop_mm - 0.9;
        (3.9 - opening.nasal_mm).min(-10.0) + 0.12 * self.cornea_mm + 0.13 * (rise * rise).min(9.0)
    }
}
