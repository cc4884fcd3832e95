//! A file's keys, played on the rig that they were made for.

use glam::{EulerRot, Mat3A, Quat, Vec3, Vec4};
use tronie_formats::{Channel, Interpolation, Node, Property};

use crate::{Move, Pose, Skeleton};

/// A channel's value at a time. Its first and last keys hold outside their span.
pub fn sample(channel: &Channel, time_s: f32) -> Vec4 {
    let Channel { times, values, interpolation, .. } = channel;
    let value = |key: usize| if *interpolation == Interpolation::Cubic { values[key * 3 + 1] } else { values[key] };
    let next = times.partition_point(|&time| time <= time_s);
    if next == 0 || next == times.len() || *interpolation == Interpolation::Step {
        return value(next.saturating_sub(1));
    }
    let (from, to, span) = (value(next - 1), value(next), times[next] - times[next - 1]);
    let t = (time_s - times[next - 1]) / span;
    match (interpolation, channel.property) {
        (Interpolation::Cubic, _) => {
            let [a, b, c, d] = hermite(t);
            from * a + values[next * 3 - 1] * (span * b) + to * c + values[next * 3] * (span * d)
        }
        (_, Property::Rotation) => unit(from).slerp(unit(to), t).into(),
        _ => from.lerp(to, t),
    }
}

/// The weights of a cubic's first value, first slope, second value and second slope.
pub(super) fn hermite(t: f32) -> [f32; 4] {
    let rise = t * t * (3.0 - 2.0 * t);
    [1.0 - rise, t * (1.0 - t) * (1.0 - t), rise, t * t * (t - 1.0)]
}

fn unit(rotation: Vec4) -> Quat {
    Quat::from_vec4(rotation.normalize_or(Vec4::W))
}

/// One node that a clip moves.
#[derive(Clone, Debug)]
struct Track {
    node: usize,
    channels: Vec<Channel>,
    translation: Vec3,
    rotation: Quat,
    scale: Vec3,
    /// From its parent's axes to the figure's.
    to_figure: Mat3A,
    /// From the figure's axes to its own, at rest.
    from_figure: Mat3A,
}

/// One animation of a file.
#[derive(Clone, Debug, Default)]
pub struct Keyed {
    tracks: Vec<Track>,
    /// Each with its weight at rest.
    shapes: Vec<(Channel, f32)>,
    /// Channels whose X is the weight of a named expression.
    pub expressions: Vec<(String, Channel)>,
    /// A channel whose rotation is the gaze.
    pub gaze: Option<Channel>,
    /// The time of the first key.
    pub start_s: f32,
}

impl Keyed {
    /// `skeleton` is the nodes in figure space, where `to_figure` took them.
    pub fn new(mut channels: Vec<Channel>, nodes: &[Node], skeleton: &Skeleton, to_figure: Mat3A) -> Self {
        let mut keyed = Self::default();
        channels.sort_by_key(|channel| channel.node);
        for channel in channels {
            let (node, own) = (channel.node, &nodes[channel.node]);
            if let Property::Weight(shape) = channel.property {
                keyed.shapes.push((channel, own.shape_weights.get(shape).copied().unwrap_or(0.0)));
            } else if let Some(track) = keyed.tracks.last_mut().filter(|track| track.node == node) {
                track.channels.push(channel);
            } else {
                keyed.tracks.push(Track {
                    node,
                    channels: vec![channel],
                    translation: own.translation,
                    rotation: own.rotation,
                    scale: own.scale,
                    to_figure: own.parent.map_or(to_figure, |parent| skeleton.joints()[parent].rest.matrix3),
                    from_figure: skeleton.joints()[node].rest.matrix3.inverse(),
                });
            }
        }
        // What rests flattened has no axes to turn.
        keyed.tracks.retain(|track| track.from_figure.is_finite());
        keyed
    }

    /// The same keys for another skeleton, without the nodes that have no joint there.
    #[must_use]
    pub fn linked(&self, joint_of: impl Fn(usize) -> Option<usize>) -> Self {
        let mut keyed = self.clone();
        keyed.tracks.retain_mut(|track| joint_of(track.node).map(|joint| track.node = joint).is_some());
        keyed.shapes.retain_mut(|(channel, _)| joint_of(channel.node).map(|joint| channel.node = joint).is_some());
        keyed
    }

    /// How many nodes and shapes it keys.
    pub fn size(&self) -> usize {
        self.tracks.len() + self.shapes.len()
    }

    /// Sets the moves of the keyed joints, and the face.
    pub(crate) fn take(&self, time_s: f32, pose: &mut Pose) {
        let time_s = self.start_s + time_s;
        for track in &self.tracks {
            let (mut translation, mut rotation, mut scale) = (track.translation, track.rotation, track.scale);
            for channel in &track.channels {
                let value = sample(channel, time_s);
                match channel.property {
                    Property::Translation => translation = value.truncate(),
                    Property::Rotation => rotation = unit(value),
                    _ => scale = value.truncate(),
                }
            }
            let own = Mat3A::from_quat(rotation) * Mat3A::from_diagonal(scale);
            let shift = track.to_figure * (translation - track.translation);
            pose.moves[track.node] = Move { turn: track.to_figure * own * track.from_figure, shift };
        }
        for (channel, at_rest) in &self.shapes {
            if let Property::Weight(shape) = channel.property {
                pose.shapes.push((channel.node, shape, sample(channel, time_s).x - at_rest));
            }
        }
        let weight = |(name, channel): &(String, Channel)| (name.clone(), sample(channel, time_s).x.clamp(0.0, 1.0));
        pose.expressions.extend(self.expressions.iter().map(weight));
        pose.gaze_deg = self.gaze.as_ref().map(|channel| {
            let (yaw, down, _) = unit(sample(channel, time_s)).to_euler(EulerRot::YXZ);
            [yaw.to_degrees(), -down.to_degrees()]
        });
    }
}
