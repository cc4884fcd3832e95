//! A clip with its springs, stepped at a fixed rate so that a moment is the same however it is reached.

use std::sync::Arc;

use glam::{Quat, Vec3};

use super::springs::{Air, Tails};
use crate::body::ease;
use crate::{Bone, Clip, Pose};

/// Springs run for this long before a clip starts: through its end if it loops, and else under its first pose.
const LEAD_IN_S: f32 = 2.0;
/// Over this last stretch of a loop, springs fade to how they came into its start.
const CLOSING_S: f32 = 0.4;
/// After a clip that does not loop, springs go on settling for this long.
const SETTLING_S: f32 = 3.0;
/// The part of its own speed that a figure which walks on the spot feels as wind. All of it would blow skirts flat.
const BREEZE: f32 = 0.3;

/// Whether a figure goes where its clip takes it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Travel {
    /// It stays on its spot, for a game to move.
    #[default]
    InPlace,
    /// It goes over the ground. Each round of a loop starts from the spot again.
    RootMotion,
}

/// The springs as a clip starts.
#[derive(Debug)]
struct Start {
    tails: Tails,
    /// The turns at each of a loop's last steps before its start.
    closing: Vec<Vec<Quat>>,
}

/// Plays a clip. Going forward costs only the steps between; going back steps from the start again.
#[derive(Clone, Debug)]
pub struct Player {
    clip: Arc<Clip>,
    travel: Travel,
    start: Arc<Start>,
    step: usize,
    tails: Tails,
    /// The turns one step earlier.
    earlier: Vec<Quat>,
}

impl Clip {
    /// Steps the springs to a step, which may be in a round before the first.
    fn swing_to(&self, step: isize, tails: &mut Tails) {
        let (rigging, (steps, step_s)) = (&*self.rigging, self.steps());
        let floor_y = rigging.body.as_ref().ok().filter(|_| self.knows_floor()).map_or(f32::MIN, |body| body.floor_y);
        let air = Air { step_s, wind: -self.treadmill() * BREEZE, floor_y };
        let round = if self.loops() { (step - 1).div_euclid(steps as isize) } else { 0 };
        let mut pose = self.pose((step - round * steps as isize) as f32 * step_s);
        self.carry(&mut pose, self.keyed_travel(self.duration_s()) * round as f32);
        if tails.turns.is_empty() {
            *tails = rigging.swing.at_rest(&rigging.skeleton, &pose);
        }
        rigging.swing.step(&rigging.skeleton, pose, tails, air);
    }

    fn carry(&self, pose: &mut Pose, by: Vec3) {
        let skeleton = &self.rigging.skeleton;
        skeleton.bone(Bone::Hips).into_iter().for_each(|hips| pose.shift(skeleton, hips, by));
    }

    /// The time within one round that a time on the clock stands for.
    fn within_round(&self, time_s: f32) -> f32 {
        match self.duration_s() {
            duration_s if !self.loops() => time_s.clamp(0.0, duration_s + SETTLING_S),
            duration_s if duration_s > 0.0 => time_s.rem_euclid(duration_s),
            _ => 0.0,
        }
    }
}

impl Player {
    /// Runs the springs up to the clip's start.
    pub fn new(clip: Arc<Clip>, travel: Travel) -> Self {
        let (steps, step_s) = clip.steps();
        let (mut tails, mut closing) = (Tails::default(), Vec::new());
        if !clip.rigging.swing.links.is_empty() {
            let kept = if clip.loops() { ((CLOSING_S / step_s) as isize).min(steps as isize) } else { 0 };
            for step in -((LEAD_IN_S / step_s).round() as isize)..=0 {
                clip.swing_to(step, &mut tails);
                closing.extend((-step < kept).then(|| tails.turns.clone()));
            }
        }
        let (earlier, start) = (tails.turns.clone(), Arc::new(Start { tails: tails.clone(), closing }));
        Self { clip, travel, start, step: 0, tails, earlier }
    }

    /// The clip that it plays.
    pub fn clip(&self) -> &Clip {
        &self.clip
    }

    /// How far from its spot the figure is shown at a time.
    pub fn offset(&self, time_s: f32) -> Vec3 {
        if self.travel == Travel::InPlace { Vec3::ZERO } else { self.clip.travel(self.clip.within_round(time_s)) }
    }

    /// The pose at a time. A loop repeats, and any other clip holds its last pose.
    pub fn pose(&mut self, time_s: f32) -> Pose {
        let clip = self.clip.clone();
        let (rigging, time_s) = (&*clip.rigging, clip.within_round(time_s));
        let mut pose = clip.pose(time_s);
        if !rigging.swing.links.is_empty() {
            let place = time_s / clip.steps().1;
            self.seek(place.ceil() as usize);
            let (earlier, now) = (self.step.saturating_sub(1), self.step);
            rigging.swing.bend(&rigging.skeleton, &mut pose, |link, _| {
                let from = self.closed(earlier, link, self.earlier[link]);
                from.lerp(self.closed(now, link, self.tails.turns[link]), 1.0 - (now as f32 - place))
            });
        }
        self.placed(pose, time_s)
    }

    /// The same with its springs at rest, which takes no steps.
    pub fn pose_without_springs(&self, time_s: f32) -> Pose {
        let time_s = self.clip.within_round(time_s);
        self.placed(self.clip.pose(time_s), time_s)
    }

    fn placed(&self, mut pose: Pose, time_s: f32) -> Pose {
        self.clip.carry(&mut pose, self.offset(time_s) - self.clip.keyed_travel(time_s));
        pose
    }

    fn seek(&mut self, step: usize) {
        if step < self.step {
            (self.step, self.tails) = (0, self.start.tails.clone());
            self.earlier.clone_from(&self.tails.turns);
        }
        while self.step < step {
            self.step += 1;
            self.earlier.clone_from(&self.tails.turns);
            self.clip.swing_to(self.step as isize, &mut self.tails);
        }
    }

    /// A link's turn at a step, faded toward the end of a loop so that the last step is the first.
    fn closed(&self, step: usize, link: usize, turn: Quat) -> Quat {
        let closing = &self.start.closing;
        let Some(at) = (step + closing.len()).checked_sub(self.clip.steps().0 + 1).filter(|_| !closing.is_empty())
        else {
            return turn;
        };
        turn.lerp(closing[at.min(closing.len() - 1)][link], ease(at as f32 + 1.0, 0.0, closing.len() as f32))
    }
}
