//! The clips of a character file.

use std::ops::RangeInclusive;

use glam::{Affine2, Vec2};
use tronie_motion::face::{Controls, Expression};

use super::idle::Idle;
use super::wind::{Air, GRAVITY, WIND};
use super::{Skeleton, Take, limbs};
use crate::PuppetSpec;
use crate::face::Face;
use crate::faults::{FARTHEST, Faults};
use crate::rig::{Channel, Curve, Key, Rig, Timeline};
use crate::spec::{BoneKeys, ClipSpec, ConstraintSpec, Ease};
use crate::turn::Turn;

const LONGEST_S: f32 = 120.0;
/// Of all clips together, since each is checked frame by frame.
const LONGEST_IN_ALL_S: f32 = 1200.0;
/// Of all clips together, since each becomes several keys for every vertex of the face.
const MOST_FACE_KEYS: usize = 1000;

/// What clips are keyed on.
pub(super) struct Stage<'a> {
    pub spec: &'a PuppetSpec,
    pub rig: &'a Rig,
    pub skeleton: &'a Skeleton,
    pub face: &'a Face,
    pub turn: &'a Turn,
    pub idle: &'a Idle,
    pub air: &'a Air,
}

/// The file's own come after those of the limbs, and each has its name, its index and its amount at rest.
fn keyable(spec: &PuppetSpec, skeleton: &Skeleton) -> Vec<(String, usize, f32)> {
    let own = spec.constraints.iter().map(|constraint| match constraint {
        ConstraintSpec::Ik { name, mix: rest, .. }
        | ConstraintSpec::Path { name, position: rest, .. }
        | ConstraintSpec::Physics { name, wind: rest, .. } => Some((name.clone(), *rest)),
        _ => None,
    });
    let all = limbs::reaches(skeleton).into_iter().map(|reach| Some((reach.name, 0.0))).chain(own);
    all.enumerate().filter_map(|(index, each)| each.map(|(name, rest)| (name, index, rest))).collect()
}

pub(super) fn takes(stage: &Stage, clips: &[(String, ClipSpec)], faults: &mut Faults) -> Vec<Take> {
    let Stage { spec, rig, skeleton, face, turn, idle, air } = *stage;
    let (mut takes, mut total_s, mut face_keys) = (Vec::new(), 0.0, 0);
    let keyable = keyable(spec, skeleton);
    for (name, clip) in clips {
        let key = format!("clips.{name}");
        let mut reader = Reader { key: &key, clip, rig, faults, timelines: Vec::new(), duration_s: 0.0 };
        clip.bones.iter().for_each(|(bone, keys)| reader.bone(bone, keys, skeleton.scale));
        reader.turn(turn);
        reader.slots(&skeleton.wholes);
        reader.constraints(&keyable);
        let wind = reader.weather("wind", &clip.wind, spec.cloth.wind, WIND, air);
        let gravity = reader.weather("gravity", &clip.gravity, spec.cloth.gravity, GRAVITY, air);
        let mut take = Take { name: name.clone(), face: reader.face(face), timelines: reader.timelines };
        let duration_s = reader.duration_s;
        let whole_s =
            if clip.over_idle { (duration_s / idle.seconds).ceil().max(1.0) * idle.seconds } else { duration_s };
        if total_s + duration_s <= LONGEST_IN_ALL_S {
            take.timelines.extend(wind.iter().flat_map(|keys| air.wind(keys, whole_s)));
            take.timelines.extend(gravity.iter().flat_map(|keys| air.gravity(keys, whole_s)));
        }
        limbs::engage(&mut take, skeleton, duration_s, clip.loops || clip.over_idle);
        if take.timelines.is_empty() && take.face.is_empty() && clip.wind.is_empty() && clip.gravity.is_empty() {
            faults.value(
                &key,
                "no keys",
                "keys for a bone, the face, the turn, a part or a constraint",
                "add some, or remove the clip",
            );
        }
        if clip.over_idle {
            let under = idle.take((duration_s / idle.seconds).ceil().max(1.0) as usize);
            let free: Vec<_> = under
                .timelines
                .into_iter()
                .filter(|of| !take.timelines.iter().any(|own| same_number(own, of)))
                .collect();
            take.timelines.extend(free);
            if take.face.is_empty() {
                take.face = under.face;
            }
        }
        (total_s, face_keys) = (total_s + duration_s, face_keys + take.face.len());
        if total_s > LONGEST_IN_ALL_S || face_keys > MOST_FACE_KEYS {
            let required = format!("at most {LONGEST_IN_ALL_S} s and {MOST_FACE_KEYS} keys of the face in all clips");
            faults.value(&key, format!("{total_s} s and {face_keys} keys so far"), required, "shorten or remove some");
            break;
        }
        takes.push(take);
    }
    takes
}

fn same_number(one: &Timeline, other: &Timeline) -> bool {
    matches!((one, other), (Timeline::Bone(a, of_a, _), Timeline::Bone(b, of_b, _)) if a == b && of_a == of_b)
}

struct Reader<'a> {
    key: &'a str,
    clip: &'a ClipSpec,
    rig: &'a Rig,
    faults: &'a mut Faults,
    timelines: Vec<Timeline>,
    duration_s: f32,
}

impl Reader<'_> {
    /// Keys whose times rise, from `rest` at time 0 unless they start there. There are none if they are at fault.
    fn timed<T>(&mut self, what: &str, mut keys: Vec<(f32, T)>, rest: T) -> Vec<(f32, T)> {
        let rising = keys.windows(2).all(|pair| pair[0].0 < pair[1].0);
        if !rising || !keys.iter().all(|(time_s, _)| (0.0..=LONGEST_S).contains(time_s)) {
            let found = format!("the times {:?}", keys.iter().take(12).map(|key| key.0).collect::<Vec<_>>());
            let required = format!("times that rise, from 0 to {LONGEST_S} s");
            self.faults.value(
                &format!("{}.{what}", self.key),
                found,
                required,
                "start each key with its time in seconds",
            );
            keys.clear();
        }
        if keys.first().is_some_and(|first| first.0 > 0.0) {
            keys.insert(0, (0.0, rest));
        }
        self.duration_s = keys.last().map_or(self.duration_s, |last| last.0.max(self.duration_s));
        keys
    }

    fn number(
        &mut self,
        what: &str,
        keys: impl Iterator<Item = [f32; 2]>,
        rest: f32,
        make: impl FnOnce(Vec<Key<f32>>) -> Timeline,
    ) {
        let keys = self.within(what, &keys.collect::<Vec<_>>(), rest, FARTHEST);
        self.timelines.extend(keys.map(make));
    }

    /// Eased keys of a number that has a range, if there are any.
    fn within(
        &mut self,
        what: &str,
        keys: &[[f32; 2]],
        rest: f32,
        range: RangeInclusive<f32>,
    ) -> Option<Vec<Key<f32>>> {
        let key = format!("{}.{what}", self.key);
        let keys =
            keys.iter().map(|[time_s, value]| (*time_s, self.faults.number(&key, *value, range.clone()))).collect();
        let points: Vec<_> = self.timed(what, keys, rest).into_iter().map(Vec2::from).collect();
        (!points.is_empty()).then(|| eased(&points, self.clip.ease))
    }

    fn bone(&mut self, name: &str, keys: &BoneKeys, scale: f32) {
        let (rig, what) = (self.rig, format!("bones.{name}"));
        let Some(bone) = self.faults.find(self.key, name, "a bone", rig.bones.iter().map(|bone| bone.name.as_str()))
        else {
            return;
        };
        let to_parent = rig.bones[bone].parent.map_or(Affine2::IDENTITY, |parent| rig.setup()[parent].inverse());
        let moved = |&[time_s, x, y]: &[f32; 3]| (time_s, to_parent.transform_vector2(Vec2::new(x, -y) * scale));
        let moves: Vec<_> = keys.translate.iter().map(moved).collect();
        let channels: [(_, Vec<_>); 5] = [
            (Channel::Rotate, keys.rotate.clone()),
            (Channel::X, moves.iter().map(|(time_s, by)| [*time_s, by.x]).collect()),
            (Channel::Y, moves.iter().map(|(time_s, by)| [*time_s, by.y]).collect()),
            (Channel::ScaleX, keys.scale.iter().map(|key| [key[0], key[1]]).collect()),
            (Channel::ScaleY, keys.scale.iter().map(|key| [key[0], key[2]]).collect()),
        ];
        for (channel, keys) in channels {
            let rest = f32::from(u8::from(channel.is_factor()));
            self.number(&what, keys.into_iter(), rest, |keys| Timeline::Bone(bone, channel, keys));
        }
    }

    /// A key on a limb's part is one on each piece that was cut from it.
    fn slots(&mut self, wholes: &[usize]) {
        let (clip, slots) = (self.clip, &self.rig.slots);
        let names = slots.iter().map(|slot| slot.name.as_str());
        let pieces = |slot: usize| (0..slots.len()).filter(move |piece| *piece == slot || wholes[*piece] == slot);
        for (name, keys) in &clip.show {
            let Some(slot) = self.faults.find(self.key, name, "a part", names.clone()) else { continue };
            let keys = self.timed(&format!("show.{name}"), keys.clone(), slots[slot].shown.is_some());
            let keys: Vec<_> =
                keys.into_iter().map(|(time_s, shown)| Key::linear(time_s, shown.then_some(0))).collect();
            self.timelines
                .extend(pieces(slot).filter(|_| !keys.is_empty()).map(|of| Timeline::Shown(of, keys.clone())));
        }
        for (name, keys) in &clip.alpha {
            let Some(slot) = self.faults.find(self.key, name, "a part", names.clone()) else { continue };
            let keys = self.within(&format!("alpha.{name}"), keys, 1.0, 0.0..=1.0);
            self.timelines
                .extend(keys.iter().flat_map(|keys| pieces(slot).map(|of| Timeline::Alpha(of, keys.clone()))));
        }
    }

    fn constraints(&mut self, keyable: &[(String, usize, f32)]) {
        for (name, keys) in &self.clip.constraints {
            let names = keyable.iter().map(|(name, ..)| name.as_str());
            if let Some((_, index, rest)) =
                self.faults.find(self.key, name, "an IK, a path or a spring", names).map(|at| &keyable[at])
            {
                self.number(&format!("constraints.{name}"), keys.iter().copied(), *rest, |keys| {
                    Timeline::Amount(*index, keys)
                });
            }
        }
    }

    /// Angles past the head's limits are held at them, so that one clip serves every puppet.
    fn turn(&mut self, turn: &Turn) {
        let key = format!("{}.turn", self.key);
        let angles = |&[time_s, yaw, pitch]: &[f32; 3]| {
            (time_s, [yaw, pitch].map(|deg| self.faults.number(&key, deg, -90.0..=90.0)))
        };
        let keys = self.clip.turn.iter().map(angles).collect();
        let keys = self.timed("turn", keys, [0.0; 2]);
        for axis in (0..2).filter(|_| !keys.is_empty()) {
            let points: Vec<_> = keys.iter().map(|(at, deg)| Vec2::new(*at, turn.limited(axis, deg[axis]))).collect();
            self.timelines.extend(turn.timelines(axis, eased(&points, self.clip.ease)));
        }
    }

    fn weather(
        &mut self,
        what: &str,
        keys: &[[f32; 2]],
        rest: f32,
        range: RangeInclusive<f32>,
        air: &Air,
    ) -> Option<Vec<Key<f32>>> {
        if air.moves_nothing() && !keys.is_empty() {
            let fix = "turn on `cloth.physics`, or give a chain the `kind` hair, cloth or tail";
            self.faults.value(
                &format!("{}.{what}", self.key),
                "keys with nothing to move",
                "a chain with physics",
                fix,
            );
        }
        self.within(what, keys, rest, range)
    }

    fn face(&mut self, face: &Face) -> Vec<(f32, Controls)> {
        let key = format!("{}.face", self.key);
        let controls = |(time_s, recipe): &(f32, String)| {
            Some((*time_s, self.faults.keep(&key, Expression::default().with(face, recipe))?.controls))
        };
        let keys = self.clip.face.iter().take(MOST_FACE_KEYS + 1).filter_map(controls).collect();
        self.timed("face", keys, Controls::default())
    }
}

/// Keys through times and values. A smooth curve never overshoots them (Fritsch and Butland, 1984).
fn eased(points: &[Vec2], ease: Ease) -> Vec<Key<f32>> {
    let slope = |index: usize| {
        let Some([before, here, after]) = points.get(index.wrapping_sub(1)..).and_then(<[_]>::first_chunk) else {
            return 0.0;
        };
        let [arriving, leaving] = [here - before, after - here].map(|step| step.y / step.x);
        if arriving * leaving > 0.0 { 2.0 / (1.0 / arriving + 1.0 / leaving) } else { 0.0 }
    };
    let key = |(index, point): (usize, &Vec2)| {
        let curve = match (ease, points.get(index + 1)) {
            (Ease::Smooth, Some(next)) => Curve::hermite(*point, *next, [slope(index), slope(index + 1)]),
            (Ease::Step, _) => Curve::Stepped,
            _ => Curve::Linear,
        };
        Key { time_s: point.x, value: point.y, curve }
    };
    points.iter().enumerate().map(key).collect()
}
