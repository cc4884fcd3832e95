//! The turn of the head, as one bone.
//!
//! Each vertex gives that bone a share of its weight in proportion to its depth, so moving the bone slides near things
//! further than far ones. Skinning comes after deform keys and is summed with the hair's bones, so a turn combines with
//! any face and any sway, in any engine. The share is small and the bone goes far, which leaves the other bones nearly
//! all of their pull. Its parent is scaled so that its X and Y are the yaw and the pitch in degrees.

mod backing;
mod depth;
mod limits;

use glam::{Affine2, Vec2};
use tronie_parts::Part;

pub(crate) use self::backing::back_the_face;
use self::depth::Relief;
pub(crate) use self::depth::is_turned;
pub(crate) use self::limits::USUAL_DEG;
use crate::build::Skeleton;
use crate::face::Face;
use crate::faults::Faults;
use crate::mesh::Joint;
use crate::player::Posed;
use crate::rig::{Animation, Bone, Channel, Curve, Key, Local, Slot, Timeline};
use crate::spec::{ChainKind, TurnSpec};
use crate::{Basis, Puppet, to_canvas, to_rig};

/// The bone's weight in the middle of the face.
const SHARE: f32 = 0.04;
/// Less depth than this is none.
const LEAST_DEPTH: f32 = 0.02;
/// Bones to a vertex, which is what glTF and most engines take.
const MOST_BONES: usize = 4;
/// Narrowing is not in proportion to the angle, so it has a key for so many degrees.
const NARROWING_STEP_DEG: f32 = 4.0;
/// Each angle's name, and the numbers of the bone that it slides and narrows.
const AXES: [(&str, Channel, Channel); 2] =
    [("yaw", Channel::X, Channel::ScaleX), ("pitch", Channel::Y, Channel::ScaleY)];

#[derive(Clone, Copy, Debug)]
pub(crate) struct Turn {
    pub bone: usize,
    /// The most yaw and pitch, in degrees. Both are 0 if there is no face.
    pub limits_deg: Vec2,
    narrowing: f32,
}

fn add_bone(skeleton: &mut Skeleton, stem: &str, parent: usize, setup: Local, at: Vec2) -> usize {
    let mut names = std::iter::once(stem.to_owned()).chain((2..).map(|count| format!("{stem}{count}")));
    let name = names.find(|name| skeleton.named(name).is_none()).expect("there are endless names");
    skeleton.bones.push(Bone { name, parent: Some(parent), length: 0.0, setup });
    skeleton.joints.push(Joint { parent: Some(parent), segment: [at; 2], hangs: false, kind: ChainKind::Keyed });
    skeleton.bases.push(Basis::Ratio);
    skeleton.bones.len() - 1
}

/// Makes room for one more bone. The least gives way to its parent or its child, which moves most like it.
fn make_room(weights: &mut Vec<(usize, f32)>, bones: &[Bone]) {
    if weights.len() < MOST_BONES {
        return;
    }
    weights.sort_by(|a, b| b.1.total_cmp(&a.1));
    let Some((least, weight)) = weights.pop() else { return };
    let is_kin = |(bone, _): &(usize, f32)| bones[*bone].parent == Some(least) || bones[least].parent == Some(*bone);
    let heir = weights.iter().position(is_kin).unwrap_or(0);
    weights[heir].1 += weight;
}

impl Turn {
    /// Adds the bones of the turn, and weights the head's slots to them.
    pub fn new(
        spec: &TurnSpec,
        limits_deg: Vec2,
        parts: &[Part],
        face: &Face,
        skeleton: &mut Skeleton,
        slots: &mut [Slot],
        faults: &mut Faults,
    ) -> Self {
        let (head, ground, relief) = (face.head(), skeleton.ground, Relief::new(parts, face, spec.roundness.0));
        let slide = Vec2::from(spec.slide.map(|share| faults.number("turn.slide", share, 0.001..=0.012)));
        let mut factors = vec![1.0; parts.len()];
        for (name, factor) in &spec.parts {
            if let Some(part) = faults.find("turn.parts", name, "a part", parts.iter().map(|part| part.name.as_str())) {
                factors[part] = faults.number(&format!("turn.parts.{name}"), *factor, 0.0..=2.0);
            }
        }

        let skull = skeleton.named("head").unwrap_or(0);
        let lineage = std::iter::successors(Some(skull), |bone| skeleton.bones[*bone].parent);
        let world = lineage.fold(Affine2::IDENTITY, |below, bone| skeleton.bones[bone].setup.matrix() * below);
        let at = head.to_canvas(Vec2::X * relief.as_ref().map_or(0.0, |relief| relief.ridge));
        let level =
            Local::of(world.inverse() * Affine2::from_angle_translation(-head.across.to_angle(), to_rig(at, ground)));
        let scale = slide * head.face.size() / SHARE;
        let degrees = Local { scale, ..Local::at(level.translation, level.rotation_deg) };
        let space = add_bone(skeleton, "turn_space", skull, degrees, at);
        let bone = add_bone(skeleton, "turn", space, Local::at(Vec2::ZERO, 0.0), at);

        let limits_deg = relief.as_ref().map_or(Vec2::ZERO, |_| limits_deg);
        let turn = Self { bone, limits_deg, narrowing: spec.narrowing.0 };
        let Some(relief) = relief.filter(|_| limits_deg != Vec2::ZERO) else { return turn };
        for (index, slot) in slots.iter_mut().enumerate().filter(|(index, _)| relief.moves(*index)) {
            let depth = relief.of(index);
            for attachment in &mut slot.attachments {
                for (vertex, weights) in attachment.vertices.iter().zip(&mut attachment.weights) {
                    let depth = depth(head.to_own(to_canvas(*vertex, ground))) * factors[index];
                    if depth > LEAST_DEPTH {
                        let share = SHARE * (depth - LEAST_DEPTH);
                        make_room(weights, &skeleton.bones);
                        weights.iter_mut().for_each(|(_, weight)| *weight *= 1.0 - share);
                        weights.push((bone, share));
                    }
                }
            }
        }
        turn
    }

    /// The scale at which the bone narrows the face as a turn of so many degrees does.
    fn scale(&self, deg: f32) -> f32 {
        1.0 - self.narrowing * (1.0 - deg.to_radians().cos()) / SHARE
    }

    /// An angle, as far as the head can go, on the axis of an index.
    pub fn limited(&self, axis: usize, deg: f32) -> f32 {
        deg.clamp(-self.limits_deg[axis], self.limits_deg[axis])
    }

    /// A pose with its head turned further, as far as it can go.
    pub fn further<'a>(&self, mut posed: Posed<'a>, by_deg: Vec2) -> Posed<'a> {
        if by_deg != Vec2::ZERO {
            let angles = (posed.pose.locals[self.bone].translation + by_deg).clamp(-self.limits_deg, self.limits_deg);
            posed.move_leaf(self.bone, Local { scale: angles.map(|deg| self.scale(deg)), ..Local::at(angles, 0.0) });
        }
        posed
    }

    /// The same with other limits.
    pub fn within(self, limits_deg: Vec2) -> Self {
        Self { limits_deg, ..self }
    }

    /// How far the turn in a pose moves a point that is as near as the middle of the face.
    pub fn slide(&self, posed: &Posed) -> impl Fn(Vec2) -> Vec2 + use<> {
        let skin = posed.worlds[self.bone] * posed.rig().setup()[self.bone].inverse();
        move |point| (skin.transform_point2(point) - point) * SHARE
    }

    /// The timelines for keys of yaw, whose axis is 0, or of pitch.
    pub fn timelines(&self, axis: usize, keys: Vec<Key<f32>>) -> [Timeline; 2] {
        let mut scales = Vec::new();
        for (index, key) in keys.iter().enumerate() {
            let next = keys.get(index + 1).filter(|_| key.curve != Curve::Stepped).unwrap_or(key);
            let steps = ((next.value - key.value).abs() / NARROWING_STEP_DEG).ceil().max(1.0);
            scales.extend((0..steps as usize).map(|step| {
                let time_s = key.time_s + (next.time_s - key.time_s) * step as f32 / steps;
                let curve = if key.curve == Curve::Stepped { Curve::Stepped } else { Curve::Linear };
                Key { time_s, value: self.scale(Key::value_at(&keys, time_s)), curve }
            }));
        }
        let (_, slide, narrow) = AXES[axis];
        [Timeline::Bone(self.bone, slide, keys), Timeline::Bone(self.bone, narrow, scales)]
    }

    /// For each axis, an animation of 2 s from one end of its range to the other, for a game to hold at any time.
    pub fn sweeps(&self) -> impl Iterator<Item = Animation> {
        (0..2).filter(|axis| self.limits_deg[*axis] > 0.0).map(|axis| {
            let keys = [0.0, 1.0, 2.0].map(|time_s| Key::linear(time_s, (time_s - 1.0) * self.limits_deg[axis]));
            Animation {
                name: format!("turn_{}", AXES[axis].0),
                timelines: self.timelines(axis, keys.into()).into(),
                loops: false,
            }
        })
    }
}

impl Puppet {
    /// The most that its head turns, in degrees of yaw and of pitch. Both are 0 if it has no face.
    pub fn turn_limits_deg(&self) -> [f32; 2] {
        self.turn.limits_deg.into()
    }

    /// A pose with its head turned further by these degrees, toward its own left and up, as far as it can go.
    #[must_use]
    pub fn turned<'a>(&self, posed: Posed<'a>, by_deg: [f32; 2]) -> Posed<'a> {
        self.turn.further(posed, by_deg.into())
    }
}
