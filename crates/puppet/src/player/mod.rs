//! The one evaluator of a rig: animations are laid over the rest pose, constraints act, and vertices follow.

mod constraints;
mod springs;

use glam::{Affine2, Vec2, Vec3};

pub use springs::Swing;

use crate::rig::{Animation, Attachment, Key, Local, Rig, Slot, Timeline};

/// How an animation is laid over a pose.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Mix {
    /// What it keys goes this far toward its own values. The rest of the pose is left alone.
    Over(f32),
    /// Its changes from rest, times this, are added.
    Add(f32),
}

impl Mix {
    /// The new value of something, given its value at rest and the animation's.
    fn blend(self, current: f32, rest: f32, keyed: f32) -> f32 {
        match self {
            Self::Over(weight) => current * (1.0 - weight) + keyed * weight,
            Self::Add(weight) => current + (keyed - rest) * weight,
        }
    }

    /// What cannot be blended switches half way.
    fn switches(self) -> bool {
        let (Self::Over(weight) | Self::Add(weight)) = self;
        weight >= 0.5
    }
}

/// Everything that keys can change.
#[derive(Clone, Debug)]
pub struct Pose<'a> {
    rig: &'a Rig,
    /// Each bone's place in its parent.
    pub locals: Vec<Local>,
    /// Each slot's state.
    pub slots: Vec<SlotPose>,
    /// Each constraint's [amount](crate::rig::Rule::amount).
    pub amounts: Vec<f32>,
    /// Each constraint's gravity, if it is a spring.
    gravities: Vec<f32>,
    /// How far it has then swung: in pixels along the rig's X and Y, and in radians.
    swings: Vec<Vec3>,
}

/// What keys can change of a slot.
#[derive(Clone, Debug)]
pub struct SlotPose {
    /// The attachment that it shows.
    pub shown: Option<usize>,
    /// Its opacity.
    pub alpha: f32,
    /// For each attachment, an offset for each vertex, or none.
    pub deforms: Vec<Vec<Vec2>>,
}

/// A pose with its constraints met.
#[derive(Clone, Debug)]
pub struct Posed<'a> {
    /// As the constraints left it.
    pub pose: Pose<'a>,
    /// From each bone's space to the rig's.
    pub worlds: Vec<Affine2>,
    /// For each bone, from the rig at rest to the rig as posed.
    skins: Vec<Affine2>,
}

/// An attachment that is shown, where it is.
#[derive(Clone, Debug)]
pub struct Shown<'a> {
    /// The index of its slot.
    pub index: usize,
    /// Its slot.
    pub slot: &'a Slot,
    /// Its picture and its mesh.
    pub attachment: &'a Attachment,
    /// Its opacity.
    pub alpha: f32,
    /// In the rig's space.
    pub vertices: Vec<Vec2>,
}

impl<'a> Pose<'a> {
    /// The rig at rest.
    pub fn new(rig: &'a Rig) -> Self {
        let rest =
            |slot: &Slot| SlotPose { shown: slot.shown, alpha: 1.0, deforms: vec![vec![]; slot.attachments.len()] };
        Self {
            rig,
            locals: rig.bones.iter().map(|bone| bone.setup).collect(),
            slots: rig.slots.iter().map(rest).collect(),
            amounts: rig.constraints.iter().map(|constraint| constraint.rule.amount().unwrap_or(0.0)).collect(),
            gravities: rig.constraints.iter().map(|constraint| constraint.rule.gravity()).collect(),
            swings: vec![Vec3::ZERO; rig.constraints.len()],
        }
    }

    /// Lays one moment of an animation over the pose. Past its end, an animation holds its last keys.
    #[must_use]
    pub fn with(mut self, animation: &Animation, time_s: f32, mix: Mix) -> Self {
        self.apply(animation, time_s, mix);
        self
    }

    fn apply(&mut self, animation: &Animation, time_s: f32, mix: Mix) {
        for timeline in &animation.timelines {
            match timeline {
                Timeline::Bone(bone, channel, keys) => {
                    let (rest, key) = (*channel.of(&mut { self.rig.bones[*bone].setup }), Key::value_at(keys, time_s));
                    let value = channel.of(&mut self.locals[*bone]);
                    *value = mix.blend(*value, rest, if channel.is_factor() { rest * key } else { rest + key });
                }
                Timeline::Deform(slot, attachment, keys) => {
                    let offsets = &mut self.slots[*slot].deforms[*attachment];
                    offsets.resize(self.rig.slots[*slot].attachments[*attachment].vertices.len(), Vec2::ZERO);
                    deform(offsets, keys, time_s, mix);
                }
                Timeline::Shown(slot, keys) if mix.switches() => {
                    self.slots[*slot].shown = Key::around(keys, time_s).0.value;
                }
                Timeline::Shown(..) => {}
                Timeline::Alpha(slot, keys) => {
                    let alpha = &mut self.slots[*slot].alpha;
                    *alpha = mix.blend(*alpha, 1.0, Key::value_at(keys, time_s)).clamp(0.0, 1.0);
                }
                Timeline::Amount(constraint, keys) => {
                    let rest = self.rig.constraints[*constraint].rule.amount().unwrap_or(0.0);
                    self.amounts[*constraint] = mix.blend(self.amounts[*constraint], rest, Key::value_at(keys, time_s));
                }
                Timeline::Gravity(spring, keys) => {
                    let rest = self.rig.constraints[*spring].rule.gravity();
                    self.gravities[*spring] = mix.blend(self.gravities[*spring], rest, Key::value_at(keys, time_s));
                }
            }
        }
    }

    /// Lets each constraint act in turn.
    pub fn solve(mut self) -> Posed<'a> {
        (0..self.rig.constraints.len()).for_each(|index| self.constrain(index));
        self.unconstrained()
    }

    /// The bones just as they are.
    pub(crate) fn unconstrained(self) -> Posed<'a> {
        let rig = self.rig;
        let worlds = rig.worlds(&self.locals);
        let skins = worlds.iter().zip(rig.setup()).map(|(world, setup)| *world * setup.inverse()).collect();
        Posed { pose: self, worlds, skins }
    }
}

fn deform(offsets: &mut [Vec2], keys: &[Key<Vec<Vec2>>], time_s: f32, mix: Mix) {
    let (key, next) = Key::around(keys, time_s);
    let along = |next: &Key<_>| key.curve.between(Vec2::new(key.time_s, 0.0), Vec2::new(next.time_s, 1.0), time_s);
    let (share, next) = next.map_or((0.0, key), |next| (along(next), next));
    for (vertex, offset) in offsets.iter_mut().enumerate() {
        let [from, to] = [key, next].map(|key| key.value.get(vertex).copied().unwrap_or_default());
        let keyed = from.lerp(to, share);
        *offset = Vec2::new(mix.blend(offset.x, 0.0, keyed.x), mix.blend(offset.y, 0.0, keyed.y));
    }
}

impl<'a> Posed<'a> {
    /// The rig that is posed.
    pub fn rig(&self) -> &'a Rig {
        self.pose.rig
    }

    /// A bone's joint and its tip.
    pub fn segment(&self, bone: usize) -> [Vec2; 2] {
        [0.0, self.rig().bones[bone].length].map(|along| self.worlds[bone].transform_point2(Vec2::X * along))
    }

    /// Gives a bone that has no children another place, after the constraints have acted.
    pub(crate) fn move_leaf(&mut self, bone: usize, local: Local) {
        let rig = self.rig();
        self.pose.locals[bone] = local;
        self.worlds[bone] = rig.bones[bone].parent.map_or(Affine2::IDENTITY, |of| self.worlds[of]) * local.matrix();
        self.skins[bone] = self.worlds[bone] * rig.setup()[bone].inverse();
    }

    /// What a slot shows.
    pub fn slot(&self, index: usize) -> Option<Shown<'a>> {
        let (slot, state) = (&self.rig().slots[index], &self.pose.slots[index]);
        let shown = state.shown?;
        let (attachment, offsets) = (&slot.attachments[shown], &state.deforms[shown]);
        let place = |(vertex, weights): (usize, &Vec<(usize, f32)>)| {
            let rest = attachment.vertices[vertex] + offsets.get(vertex).copied().unwrap_or_default();
            weights.iter().map(|(bone, weight)| self.skins[*bone].transform_point2(rest) * *weight).sum()
        };
        let vertices = attachment.weights.iter().enumerate().map(place).collect();
        Some(Shown { index, slot, attachment, alpha: state.alpha, vertices })
    }

    /// All that is shown, from back to front.
    pub fn shown(&self) -> Vec<Shown<'a>> {
        (0..self.pose.slots.len()).filter_map(|index| self.slot(index)).collect()
    }
}
