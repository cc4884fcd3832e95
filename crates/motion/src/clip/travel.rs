//! How a clip gets over the ground, and where its feet hold it.

use glam::Vec3;

/// A sole that is within this many leg lengths of the floor is on it.
const CONTACT: f32 = 0.012;
/// Hips that stray this many leg lengths are going somewhere. Nearer, they only lunge or fall.
const JOURNEY: f32 = 1.5;
/// The span over which hips are averaged to find the line that they follow: about one stride.
const STRIDE_S: f32 = 1.0;
/// A foot that slides this many leg lengths in one contact is meant to.
const SKID: f32 = 0.3;
/// A foot that goes faster than this many leg lengths a second is swinging, and is kept the second figure off the floor.
const SWING_PACE: f32 = 0.6;
const SWING_HEIGHT: f32 = 0.02;
/// Ground that passes slower than this many leg lengths a second is standing still.
const LEAST_PACE: f32 = 0.15;

/// Points at even steps of time, joined by lines. With none, it is always zero.
#[derive(Clone, Debug, Default)]
pub(super) struct Path {
    pub points: Vec<Vec3>,
    pub step_s: f32,
}

impl Path {
    pub fn at(&self, time_s: f32) -> Vec3 {
        let Some(last) = self.points.len().checked_sub(1) else { return Vec3::ZERO };
        let place = (time_s / self.step_s).max(0.0).min(last as f32);
        self.points[place as usize].lerp(self.points[(place as usize + 1).min(last)], place.fract())
    }
}

/// The part of the hips' path that is travel, from its start.
pub(super) fn journey(hips: &[Vec3], step_s: f32, loops: bool, leg_m: f32) -> Vec<Vec3> {
    let (start, last) = (hips[0], hips.len() - 1);
    let level = |point: Vec3| (point - start).with_y(0.0);
    if loops {
        return (0..=last).map(|step| level(hips[last]) * step as f32 / last.max(1) as f32).collect();
    }
    if hips.iter().all(|&point| level(point).length() < JOURNEY * leg_m) {
        return Vec::new();
    }
    let mean = |step: usize| {
        let reach = ((STRIDE_S / step_s / 2.0) as usize).min(step).min(last - step);
        hips[step - reach..=step + reach].iter().map(|&point| level(point)).sum::<Vec3>() / (2 * reach + 1) as f32
    };
    (0..=last).map(mean).collect()
}

/// The heel, ball and tip of one foot at even steps of time.
#[derive(Clone, Debug, Default)]
pub struct Footfalls {
    /// Heights are from the floor.
    pub soles: Vec<[Vec3; 3]>,
    /// The length of the leg.
    pub leg_m: f32,
}

impl Footfalls {
    /// For each step, the movement of whichever point on the floor moves least, on ground that passes by `ground`.
    /// A foot that rolls or pivots has such a point at rest. It is None while the foot is in the air.
    fn slips(&self, ground: Vec3) -> Vec<Option<Vec3>> {
        let slip = |pair: &[[Vec3; 3]]| {
            let down = pair[0].iter().zip(&pair[1]).filter(|(was, now)| was.y.max(now.y) < CONTACT * self.leg_m);
            let moves = down.map(|(was, now)| (now - was + ground).with_y(0.0));
            moves.min_by(|a, b| a.length_squared().total_cmp(&b.length_squared()))
        };
        self.soles.windows(2).map(slip).collect()
    }

    /// The farthest that the foot slides in one contact, in metres, and the step at which it has. None if it is never
    /// on the floor.
    pub fn worst_slide(&self) -> Option<(f32, usize)> {
        let mut slid = Vec3::ZERO;
        let slides = self.slips(Vec3::ZERO).into_iter().enumerate().filter_map(|(step, slip)| {
            slid = slip.map_or(Vec3::ZERO, |slip| slid + slip);
            slip.map(|_| (slid.length(), step + 1))
        });
        slides.max_by(|a, b| a.0.total_cmp(&b.0))
    }

    /// For each step, the shift that stops the foot from sliding. It eases from one contact's to the next's in the air.
    /// Its Y is the height that a foot which would scuff the floor must keep.
    pub(super) fn pins(&self, velocity: Vec3, step_s: f32, loops: bool) -> Vec<Vec3> {
        let mut once = self.slips(velocity * step_s);
        let is_swing = |slip: &mut Vec3| slip.length() > SWING_PACE * self.leg_m * step_s;
        let scuffs: Vec<bool> = once.iter_mut().map(|slip| slip.take_if(is_swing).is_some()).collect();
        let clearance = |step: usize| {
            let at = |away: isize| step as isize + away;
            let scuffed = |away: isize| {
                let at = if loops { at(away).rem_euclid(scuffs.len() as isize) } else { at(away) };
                usize::try_from(at).is_ok_and(|at| scuffs.get(at) == Some(&true))
            };
            let shares =
                [(-2, 0.4), (-1, 1.0), (0, 1.0), (1, 0.4)].map(|(away, share)| share * f32::from(scuffed(away)));
            shares.into_iter().fold(0.0, f32::max) * SWING_HEIGHT * self.leg_m
        };
        // A contact may span the end of a loop, so the middle one of three rounds is kept.
        let slips = once.repeat(if loops { 3 } else { 1 });
        let (mut pins, mut start) = (vec![None; slips.len() + 1], 0);
        for run in slips.chunk_by(|a, b| a.is_some() == b.is_some()) {
            let mut slid = vec![Vec3::ZERO];
            run.iter().flatten().for_each(|slip| slid.push(slid[slid.len() - 1] + slip));
            let mean = slid.iter().sum::<Vec3>() / slid.len() as f32;
            let is_meant = slid.iter().any(|point| point.length() > SKID * self.leg_m);
            for (pin, point) in pins[start..].iter_mut().zip(&slid).filter(|_| run[0].is_some()) {
                *pin = Some(if is_meant { Vec3::ZERO } else { mean - point });
            }
            start += run.len();
        }
        let held: Vec<(usize, Vec3)> =
            pins.iter().enumerate().filter_map(|(step, pin)| Some((step, (*pin)?))).collect();
        let pin = |step: usize| {
            let next = held.partition_point(|(at, _)| *at <= step);
            match (held[..next].last(), held.get(next)) {
                (Some(&(a, from)), Some(&(b, to))) => from.lerp(to, crate::body::ease(step as f32, a as f32, b as f32)),
                (Some(only), None) | (None, Some(only)) => only.1,
                (None, None) => Vec3::ZERO,
            }
        };
        let (first, steps) = (if loops { once.len() } else { 0 }, once.len());
        let gap = if loops { pin(first + steps) - pin(first) } else { Vec3::ZERO };
        (0..=steps)
            .map(|step| (pin(first + step) - gap * step as f32 / steps.max(1) as f32).with_y(clearance(step)))
            .collect()
    }
}

/// The speed at which a clip that stays in place seems to go, from how its feet pass under it.
pub(super) fn treadmill(feet: &[Footfalls; 2], step_s: f32) -> Vec3 {
    let slips: Vec<Vec3> = feet.iter().flat_map(|foot| foot.slips(Vec3::ZERO)).flatten().collect();
    let median = |axis: usize| {
        let mut parts: Vec<f32> = slips.iter().map(|slip| slip[axis]).collect();
        parts.sort_by(f32::total_cmp);
        parts.get(parts.len() / 2).copied().unwrap_or(0.0)
    };
    let velocity = -Vec3::new(median(0), 0.0, median(2)) / step_s;
    // Feet that only shuffle or sway go back as often as they go on.
    let agreeing = slips.iter().filter(|slip| slip.dot(velocity) < 0.0).count();
    if velocity.length() > LEAST_PACE * feet[0].leg_m && agreeing * 5 > slips.len() * 3 { velocity } else { Vec3::ZERO }
}
