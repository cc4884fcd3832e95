//! Clips, fitted to one figure.

mod carry;
mod keyed;
mod retarget;
mod script;
mod travel;

use std::sync::Arc;

use glam::{Quat, Vec3};

pub use carry::{Carried, RESTING_ARROW, SecondGrip};
pub use keyed::{Keyed, sample};
pub use retarget::{Manner, Performer};
pub use script::{STOCK_CLIPS, Script};
pub use travel::Footfalls;

use self::retarget::Retarget;
use self::travel::Path;
use crate::posed::rotation_of;
use crate::{Bone, HandPose, Pose, Rigging, Side};

/// Steps in a second, for springs and for all that is measured of a clip.
pub const STEPS_A_SECOND: f32 = 60.0;
/// A clip whose ends differ by no more than this at any joint, is taken for a loop.
const CLOSED_DEG: f32 = 3.0;
/// The same for a joint's shift, or the height of the hips.
const CLOSED_M: f32 = 0.015;

/// What a clip is made from.
#[derive(Clone, Debug)]
pub enum Source {
    /// A pose that is held: the turns of some joints.
    Still(Vec<(usize, Quat)>),
    /// Key poses, for a humanoid.
    Script(Arc<Script>),
    /// Keys for the figure's own joints.
    Own(Keyed),
    /// Another humanoid's keys, and keys for the face and for the figure's joints that carry no bone.
    Borrowed(Box<Performer>, Keyed),
}

/// How a clip is fitted. Whatever is None is found from the clip.
#[derive(Clone, Copy, Debug, Default)]
pub struct Fitting {
    /// It starts again when it ends.
    pub loops: Option<bool>,
    /// Legs bend to keep the feet where another rig has them. All but VRMA clips do by default.
    pub plant_feet: Option<bool>,
    /// How many times as fast it plays.
    pub speed: Option<f32>,
    /// Poses that replace its own for the left and right fingers.
    pub hands: [Option<HandPose>; 2],
}

#[derive(Clone, Debug)]
enum Mover {
    Still,
    Script(Arc<Script>),
    Own(Keyed),
    Borrowed(Box<Retarget>, Keyed),
}

/// A clip on one figure. It can be sampled at any time, in any order; a [`Player`](crate::Player) adds the springs.
#[derive(Clone, Debug)]
pub struct Clip {
    pub(crate) rigging: Arc<Rigging>,
    mover: Mover,
    /// Turns that replace the mover's.
    held: Vec<(usize, Quat)>,
    carried: Vec<Carried>,
    duration_s: f32,
    speed: f32,
    loops: bool,
    /// How far its own keys have taken the figure.
    journey: Path,
    /// The velocity that its feet imply and its keys leave out.
    treadmill: Vec3,
}

impl Clip {
    /// Fits a source that lasts `duration_s`. A script or a borrowed clip leaves a rig that has no body at rest.
    pub fn new(rigging: Arc<Rigging>, source: Source, duration_s: f32, fitting: &Fitting) -> Self {
        let (speed, mut hands, mut held) = (fitting.speed.unwrap_or(1.0), fitting.hands, Vec::new());
        let (mut loops, mut treadmill) = (fitting.loops, Vec3::ZERO);
        let mover = match (source, &rigging.body) {
            (Source::Still(turns), _) => {
                held = turns;
                Mover::Still
            }
            (Source::Own(keyed), _) => Mover::Own(keyed),
            (Source::Script(script), Ok(body)) => {
                (loops, treadmill) = (loops.or(Some(script.loops)), script.velocity(body) * speed);
                Mover::Script(script)
            }
            (Source::Borrowed(performer, rest), Ok(body)) => {
                let plants = fitting.plant_feet.unwrap_or(!matches!(performer.manner, Manner::Vrma(_)));
                let retarget = Retarget::new(*performer, body, rigging.is_vrm, plants, duration_s);
                for side in Side::BOTH.into_iter().filter(|&side| !retarget.poses_fingers(side)) {
                    hands[side as usize].get_or_insert(HandPose::Relaxed);
                }
                Mover::Borrowed(Box::new(retarget), rest)
            }
            (_, Err(_)) => Mover::Still,
        };
        held.extend(rigging.finger_turns(hands));
        let duration_s = duration_s / speed;
        let (carried, journey) = (Vec::new(), Path::default());
        let mut clip = Self { rigging, mover, held, carried, duration_s, speed, loops: true, journey, treadmill };
        let (gap_deg, gap_m) = clip.gap();
        clip.loops = loops.unwrap_or(gap_deg <= CLOSED_DEG && gap_m <= CLOSED_M);
        clip.study_travel();
        clip
    }

    /// The length of one round.
    pub fn duration_s(&self) -> f32 {
        self.duration_s
    }

    /// It starts again when it ends.
    pub fn loops(&self) -> bool {
        self.loops
    }

    /// What it was fitted to.
    pub fn rigging(&self) -> &Rigging {
        &self.rigging
    }

    /// The number of steps in one round, and the length of each. A loop's are stretched a little to fit it exactly.
    pub fn steps(&self) -> (usize, f32) {
        let steps = self.duration_s * STEPS_A_SECOND;
        if self.loops && steps >= 1.0 {
            (steps.round() as usize, self.duration_s / steps.round())
        } else {
            ((steps.ceil() as usize).max(1), STEPS_A_SECOND.recip())
        }
    }

    /// The pose as it is keyed, with constraints and with no springs. Times outside one round hold its ends.
    pub fn pose(&self, time_s: f32) -> Pose {
        let Rigging { skeleton, body, .. } = &*self.rigging;
        let (mut pose, time_s) = (Pose::rest(skeleton), time_s.clamp(0.0, self.duration_s) * self.speed);
        match (&self.mover, body) {
            (Mover::Own(keyed), _) => keyed.take(time_s, &mut pose),
            (Mover::Script(script), Ok(body)) => script.take(skeleton, body, time_s, &mut pose),
            (Mover::Borrowed(retarget, rest), Ok(body)) => {
                rest.take(time_s, &mut pose);
                body.take(skeleton, &retarget.posture(body, time_s), &mut pose);
            }
            _ => {}
        }
        self.held.iter().for_each(|&(joint, turn)| pose.set_turn(joint, turn));
        pose.carry(skeleton, skeleton.parents_first());
        self.bear(time_s, &mut pose);
        self.rigging.constrain(&mut pose);
        pose
    }

    /// How far the figure has gone over the ground by a time within one round.
    pub fn travel(&self, time_s: f32) -> Vec3 {
        self.keyed_travel(time_s) + self.treadmill * time_s.clamp(0.0, self.duration_s)
    }

    /// The part of that which [`Clip::pose`] holds.
    pub fn keyed_travel(&self, time_s: f32) -> Vec3 {
        self.journey.at(time_s)
    }

    pub(crate) fn treadmill(&self) -> Vec3 {
        self.treadmill
    }

    /// Whether the floor counts, for springs and for travel. A clip that is played as VRM specifies knows of none.
    pub(crate) fn knows_floor(&self) -> bool {
        !matches!(&self.mover, Mover::Borrowed(retarget, _) if !retarget.plants)
    }

    /// The most by which any joint ends turned and shifted from how it starts, travel over the ground aside.
    fn gap(&self) -> (f32, f32) {
        let (skeleton, [first, last]) = (&self.rigging.skeleton, [0.0, self.duration_s].map(|time| self.pose(time)));
        let carries = |joint| skeleton.bone(Bone::Hips).is_some_and(|hips| skeleton.is_under(hips, joint));
        let gaps = first.moves.iter().zip(&last.moves).enumerate().map(|(joint, (first, last))| {
            let shift = last.shift - first.shift;
            let angle = rotation_of(first.turn).angle_between(rotation_of(last.turn));
            (angle.to_degrees(), if carries(joint) { shift.y.abs() } else { shift.length() })
        });
        gaps.fold((0.0, 0.0), |most, gap| (gap.0.max(most.0), gap.1.max(most.1)))
    }

    /// Finds how a file's clip travels, and pins a borrowed one's feet.
    fn study_travel(&mut self) {
        let (rigging, (steps, step_s)) = (self.rigging.clone(), self.steps());
        let (Ok(body), Mover::Own(_) | Mover::Borrowed(..)) = (&rigging.body, &self.mover) else { return };
        let (skeleton, leg_m, floor) = (&rigging.skeleton, body.leg_m(), Vec3::Y * body.floor_y);
        let hips_joint = body.joints[Bone::Hips].expect("a body has hips");
        let ground = body.rest[Bone::Hips].with_y(body.floor_y);
        let (mut hips, mut carried) = (Vec::new(), Vec::new());
        let mut feet = Side::BOTH.map(|_| Footfalls { soles: Vec::new(), leg_m });
        for time_s in (0..=steps).map(|step| step as f32 * step_s) {
            let pose = self.pose(time_s);
            hips.push(pose.position(skeleton, hips_joint));
            carried.push(match &self.mover {
                Mover::Borrowed(retarget, _) => retarget.carried(time_s.min(self.duration_s) * self.speed),
                _ => pose.above(skeleton, hips_joint).transform_point3(ground),
            });
            for (foot, side) in feet.iter_mut().zip(Side::BOTH) {
                foot.soles.push(body.sole_points(&pose, side).map(|point| point - floor));
            }
        }
        // A root joint that moves says exactly what is travel.
        let rooted: Vec<Vec3> = carried.iter().map(|point| (point - carried[0]).with_y(0.0)).collect();
        let has_root = rooted[steps].length() > 0.05 * leg_m;
        let points = if has_root { rooted } else { travel::journey(&hips, step_s, self.loops, leg_m) };
        self.journey = Path { points, step_s };
        if self.loops && self.knows_floor() && self.journey.at(self.duration_s).length() < 0.05 * leg_m {
            self.treadmill = travel::treadmill(&feet, step_s);
        }
        if let Mover::Borrowed(retarget, _) = &mut self.mover {
            let pins = |foot: Footfalls| foot.pins(self.treadmill, step_s, self.loops);
            retarget.pins = feet.map(|foot| Path { points: pins(foot), step_s: step_s * self.speed });
        }
    }
}
