//! Physics. A clip is simulated once, at a fixed step, and any moment of it is then looked up.
//!
//! Each spring is a damped oscillator in its bone's angle and place, which the bone's own travel knocks back. What each
//! setting means was measured from how Spine's runtimes answer a push, so that both swing alike.

use glam::{Affine2, Vec2, Vec3};

use super::{Mix, Pose};
use crate::rig::{Animation, Physics, Rig, Rule};

/// Long enough for a spring to forget how it started, and to come to rest after a clip that ends.
const SETTLE_STEPS: usize = 180;
const STEP_S: f32 = 1.0 / Physics::STEPS_PER_SECOND;

/// Pixels along the rig's X and Y, and radians.
#[derive(Clone, Copy, Default)]
struct Spring {
    offset: Vec3,
    speed: Vec3,
    /// The bone's joint and tip at the last step, before the spring moved them.
    was: Option<[Vec2; 2]>,
}

impl Spring {
    fn step(&mut self, physics: &Physics, world: Affine2, length: f32, force: Vec2) {
        let ends = [world.translation, world.transform_point2(Vec2::X * length)];
        let was = self.was.replace(ends).unwrap_or(ends);
        let farthest = Vec2::splat(physics.limit * STEP_S);
        let slide = (was[0] - ends[0]).clamp(-farthest, farthest);
        let (joint_lag, tip_lag) =
            (slide * physics.inertia, (slide + (was[1] - was[0]) - (ends[1] - ends[0])) * physics.inertia);
        let bone = Vec2::from_angle(self.offset.z * physics.rotate).rotate(ends[1] - ends[0]);
        let turn = if bone.length_squared() > 1e-6 { bone.angle_to(bone + tip_lag) } else { 0.0 };
        self.offset += joint_lag.extend(turn);

        let torque = bone.normalize_or_zero().perp_dot(force) * length / Physics::REFERENCE_PX;
        let push = (force * Physics::REFERENCE_PX).extend(torque);
        self.speed += (push - self.offset * physics.strength) / physics.mass * STEP_S;
        self.offset += self.speed * STEP_S;
        self.speed *= physics.damping;
    }
}

/// What every spring of a rig does in one animation. Its size depends on the animation's length alone.
#[derive(Clone, Debug, Default)]
pub struct Swing {
    /// The constraints that are springs.
    springs: Vec<usize>,
    /// Step by step, an offset for each.
    offsets: Vec<Vec3>,
    step_s: f32,
}

impl Swing {
    /// Simulates an animation. One that loops ends as it starts, and any other goes on until it has come to rest.
    pub fn of(rig: &Rig, animation: &Animation) -> Self {
        let is_spring = |index: &usize| matches!(rig.constraints[*index].rule, Rule::Physics(_));
        let springs: Vec<_> = (0..rig.constraints.len()).filter(is_spring).collect();
        if springs.is_empty() {
            return Self::default();
        }
        let duration_s = animation.duration_s();
        let round = (duration_s / STEP_S).round() as usize;
        let loops = animation.loops && round > 0;
        let (step_s, steps) = if loops { (duration_s / round as f32, round) } else { (STEP_S, round + SETTLE_STEPS) };
        let timelines = animation.timelines.iter().filter(|of| of.moves_bones()).cloned().collect();
        let motion = Animation { timelines, ..Animation::default() };

        let mut states = vec![Spring::default(); rig.constraints.len()];
        let mut offsets = Vec::with_capacity((steps + 1) * springs.len());
        for step in -(SETTLE_STEPS as isize)..=steps as isize {
            let moment = if loops { step.rem_euclid(steps as isize) } else { step.max(0) };
            let mut pose = Pose::new(rig).with(&motion, moment as f32 * step_s, Mix::Over(1.0));
            for (index, state) in states.iter_mut().enumerate() {
                if let Rule::Physics(physics) = &rig.constraints[index].rule {
                    let force = Vec2::new(pose.amounts[index], -pose.gravities[index]);
                    state.step(physics, pose.world(physics.bone), rig.bones[physics.bone].length, force);
                    pose.swings[index] = state.offset;
                }
                pose.constrain(index);
            }
            offsets.extend(springs.iter().filter(|_| step >= 0).map(|spring| states[*spring].offset));
        }
        if loops {
            close(&mut offsets, springs.len(), steps);
        }
        Self { springs, offsets, step_s }
    }

    /// The same with each constraint's swing times a factor, which is about what less wind would give.
    pub(crate) fn scaled(&self, factors: &[f32]) -> Self {
        let offsets = self.offsets.iter().zip(self.springs.iter().cycle()).map(|(offset, of)| *offset * factors[*of]);
        Self { springs: self.springs.clone(), offsets: offsets.collect(), step_s: self.step_s }
    }
}

/// Spreads over a loop whatever its last step still differs by from its first.
fn close(offsets: &mut [Vec3], springs: usize, steps: usize) {
    let gaps: Vec<_> = (0..springs).map(|spring| offsets[spring] - offsets[steps * springs + spring]).collect();
    for (step, row) in offsets.chunks_exact_mut(springs).enumerate() {
        row.iter_mut().zip(&gaps).for_each(|(offset, gap)| *offset += *gap * (step as f32 / steps as f32));
    }
}

impl Pose<'_> {
    /// Sets the springs as they are at a time in a simulation of this rig. Otherwise physics is off.
    #[must_use]
    pub fn swung(mut self, swing: &Swing, time_s: f32) -> Self {
        let count = swing.springs.len();
        let Some(rows) = swing.offsets.len().checked_div(count) else { return self };
        let place = (time_s / swing.step_s).clamp(0.0, (rows - 1) as f32);
        let [before, after] = [place.floor(), place.ceil()].map(|row| &swing.offsets[row as usize * count..][..count]);
        for ((spring, before), after) in swing.springs.iter().zip(before).zip(after) {
            self.swings[*spring] = before.lerp(*after, place.fract());
        }
        self
    }
}
