//! Keys over time.

use glam::Vec2;

use super::Local;

/// Spine's runtimes follow a Bézier curve by this many chords of equal steps, and so must a player that agrees.
const CHORDS: usize = 10;

/// Timelines that play together.
#[derive(Clone, Debug, Default)]
pub struct Animation {
    /// What it is played by.
    pub name: String,
    /// Each has at least one key, and its first is at time 0.
    pub timelines: Vec<Timeline>,
    /// It starts again when it ends, and its springs are simulated so.
    pub loops: bool,
}

/// The keys of one thing, in order of time.
#[derive(Clone, Debug)]
pub enum Timeline {
    /// A bone, and one number of its place as a change from rest.
    Bone(usize, Channel, Vec<Key<f32>>),
    /// A slot, one of its attachments, and an offset for each vertex in the rig's space at rest. No offsets are zeros.
    /// Curves run from 0 at one key to 1 at the next.
    Deform(usize, usize, Vec<Key<Vec<Vec2>>>),
    /// A slot, and the attachment that it shows. Curves are not used.
    Shown(usize, Vec<Key<Option<usize>>>),
    /// A slot, and its opacity.
    Alpha(usize, Vec<Key<f32>>),
    /// A constraint, and its [amount](super::Rule::amount).
    Amount(usize, Vec<Key<f32>>),
    /// A spring's constraint, and its gravity.
    Gravity(usize, Vec<Key<f32>>),
}

/// One number of a bone's place.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Channel {
    /// Degrees added, counter-clockwise.
    Rotate,
    /// Pixels added along the parent.
    X,
    /// Pixels added across the parent.
    Y,
    /// A factor along the bone.
    ScaleX,
    /// A factor across the bone.
    ScaleY,
}

impl Channel {
    /// That number of a place.
    pub fn of(self, local: &mut Local) -> &mut f32 {
        match self {
            Self::Rotate => &mut local.rotation_deg,
            Self::X => &mut local.translation.x,
            Self::Y => &mut local.translation.y,
            Self::ScaleX => &mut local.scale.x,
            Self::ScaleY => &mut local.scale.y,
        }
    }

    /// Whether its keys multiply the value at rest, and do not add to it.
    pub fn is_factor(self) -> bool {
        matches!(self, Self::ScaleX | Self::ScaleY)
    }
}

/// A value at a moment.
#[derive(Clone, Debug)]
pub struct Key<T> {
    /// From the start of the animation.
    pub time_s: f32,
    /// What holds then.
    pub value: T,
    /// The way to the next key.
    pub curve: Curve,
}

/// The way from one key to the next.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Curve {
    /// At an even pace.
    Linear,
    /// The value holds until the next key.
    Stepped,
    /// The two handles of a cubic, each as a time and a value.
    Bezier([Vec2; 2]),
}

impl Curve {
    /// The cubic that leaves one time and value, and reaches another, at these slopes.
    pub fn hermite(from: Vec2, to: Vec2, [leaving, reaching]: [f32; 2]) -> Self {
        let third = (to.x - from.x) / 3.0;
        Self::Bezier([from + Vec2::new(1.0, leaving) * third, to - Vec2::new(1.0, reaching) * third])
    }

    /// The value at a time between two pairs of a time and a value.
    pub(crate) fn between(self, from: Vec2, to: Vec2, time_s: f32) -> f32 {
        let on_chord = |a: Vec2, b: Vec2| a.y + (b.y - a.y) * (time_s - a.x) / (b.x - a.x).max(f32::MIN_POSITIVE);
        match self {
            Self::Linear => on_chord(from, to),
            Self::Stepped => from.y,
            Self::Bezier([first, second]) => {
                let point = |step: usize| cubic([from, first, second, to], step as f32 / CHORDS as f32)[0];
                let step = (1..CHORDS).find(|step| point(*step).x >= time_s).unwrap_or(CHORDS);
                on_chord(point(step - 1), point(step))
            }
        }
    }
}

/// A point on a cubic Bézier curve, and the way that the curve runs there.
pub(crate) fn cubic([a, b, c, d]: [Vec2; 4], t: f32) -> [Vec2; 2] {
    let (ab, bc, cd) = (a.lerp(b, t), b.lerp(c, t), c.lerp(d, t));
    let (before, after) = (ab.lerp(bc, t), bc.lerp(cd, t));
    [before.lerp(after, t), after - before]
}

impl<T> Key<T> {
    /// A key that leads on at an even pace.
    pub fn linear(time_s: f32, value: T) -> Self {
        Self { time_s, value, curve: Curve::Linear }
    }

    /// The last key at or before a time, and the one after it.
    pub(crate) fn around(keys: &[Self], time_s: f32) -> (&Self, Option<&Self>) {
        let next = keys.partition_point(|key| key.time_s <= time_s).max(1);
        (&keys[next - 1], keys.get(next))
    }
}

impl Key<f32> {
    /// The value of some keys at a time.
    pub fn value_at(keys: &[Self], time_s: f32) -> f32 {
        let (key, next) = Self::around(keys, time_s);
        let point = |key: &Self| Vec2::new(key.time_s, key.value);
        next.map_or(key.value, |next| key.curve.between(point(key), point(next), time_s))
    }
}

impl Timeline {
    /// The time of each key.
    pub fn times_s(&self) -> Vec<f32> {
        fn times<T>(keys: &[Key<T>]) -> Vec<f32> {
            keys.iter().map(|key| key.time_s).collect()
        }
        match self {
            Self::Bone(.., keys) | Self::Alpha(_, keys) | Self::Amount(_, keys) | Self::Gravity(_, keys) => times(keys),
            Self::Deform(.., keys) => times(keys),
            Self::Shown(_, keys) => times(keys),
        }
    }

    /// Whether it keys a bone or a constraint, and not just how a slot looks.
    pub fn moves_bones(&self) -> bool {
        matches!(self, Self::Bone(..) | Self::Amount(..) | Self::Gravity(..))
    }
}

impl Animation {
    /// Whether it keys any bone or constraint.
    pub fn moves_bones(&self) -> bool {
        self.timelines.iter().any(Timeline::moves_bones)
    }

    /// The time of its last key.
    pub fn duration_s(&self) -> f32 {
        self.timelines.iter().flat_map(Timeline::times_s).fold(0.0, f32::max)
    }
}
