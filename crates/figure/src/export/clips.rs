//! The clips of a GLB.

use std::collections::HashSet;

use glam::{Affine3A, Quat, Vec3, Vec4};
use tronie_formats::{Animation, Channel, Interpolation, Node, Property};
use tronie_report::Result;

use super::Job;
use super::assemble::Places;
use super::rig::rotation_of;

/// Keys that differ by less than this are the same.
const STILL: f32 = 1e-5;

impl Job<'_> {
    /// The clips of the model's own file, key for key, on the export's nodes.
    pub fn own_clips(&self, places: &Places) -> Result<Vec<Animation>> {
        if self.figure.base.animations.names().is_empty() {
            return Ok(Vec::new());
        }
        let file = self.figure.base.animations.read()?;
        let shapes = self.figure.base.shapes.iter().zip(&self.repertoire.of_shape);
        let targets: std::collections::HashMap<_, _> =
            shapes.map(|(shape, target)| ((shape.node, shape.index), *target)).collect();
        let carried = |channel: Channel| match channel.property {
            Property::Weight(shape) => {
                let places = targets
                    .get(&(channel.node, shape))
                    .copied()
                    .flatten()
                    .into_iter()
                    .flat_map(|target| &places[target]);
                places
                    .map(|&(node, shape)| Channel { node, property: Property::Weight(shape), ..channel.clone() })
                    .collect()
            }
            _ => Vec::from_iter(self.moved(&file.rig.nodes[channel.node], channel)),
        };
        let clip = |clip: &Animation| Animation {
            name: clip.name.clone(),
            channels: clip.channels.iter().cloned().flat_map(carried).collect(),
        };
        Ok(file.animations.iter().map(clip).collect())
    }

    /// A channel of a joint that rests as `own` in its file, as the same movement of its node.
    fn moved(&self, own: &Node, mut channel: Channel) -> Option<Channel> {
        let index = self.rig.node(channel.node)?;
        let (node, change) = (&self.rig.nodes[index], self.rig.change(channel.node));
        let axes = rotation_of(change);
        let own_rest = Affine3A::from_scale_rotation_translation(own.scale, own.rotation, Vec3::ZERO);
        let to_parent = Affine3A::from_quat(node.rotation) * change * own_rest.inverse();
        // A bone that was made longer travels further.
        let length_m = to_parent.transform_vector3(own.translation).length();
        let growth = if length_m > 0.01 && node.parent.is_some() { node.translation.length() / length_m } else { 1.0 };
        let is_cubic = channel.interpolation == Interpolation::Cubic;
        for (at, value) in channel.values.iter_mut().enumerate() {
            let is_slope = is_cubic && at % 3 != 1;
            *value = match channel.property {
                Property::Rotation => {
                    (node.rotation * axes * own.rotation.inverse() * Quat::from_vec4(*value) * axes.inverse()).into()
                }
                Property::Translation if is_slope => {
                    (to_parent.transform_vector3(value.truncate()) * growth).extend(0.0)
                }
                Property::Translation => (node.translation
                    + to_parent.transform_vector3(value.truncate() - own.translation) * growth)
                    .extend(0.0),
                _ => (value.truncate() / own.scale).extend(0.0),
            };
        }
        channel.values.iter().all(|value| value.is_finite()).then_some(Channel { node: index, ..channel })
    }
}

/// Drops the channels that never leave rest in any clip, and gives two keys to each other one that keeps still. Those
/// stay because an engine leaves a bone that a clip does not key where the last clip had it.
pub(super) fn prune(clips: &mut [Animation], nodes: &[Node]) {
    let key = |channel: &Channel| (channel.node, std::mem::discriminant(&channel.property));
    let stays_at = |channel: &Channel, at: Vec4| {
        channel.interpolation != Interpolation::Cubic && channel.values.iter().all(|value| value.abs_diff_eq(at, STILL))
    };
    let rests = |channel: &Channel| {
        let node = &nodes[channel.node];
        match channel.property {
            Property::Translation => stays_at(channel, node.translation.extend(0.0)),
            Property::Rotation => stays_at(channel, node.rotation.into()) || stays_at(channel, (-node.rotation).into()),
            Property::Scale => stays_at(channel, node.scale.extend(0.0)),
            Property::Weight(_) => stays_at(channel, Vec4::ZERO),
        }
    };
    let moving: HashSet<_> =
        clips.iter().flat_map(|clip| &clip.channels).filter(|channel| !rests(channel)).map(key).collect();
    for clip in clips {
        // A clip in which nothing moves is a pose, and still needs a channel.
        if clip.channels.iter().any(|channel| moving.contains(&key(channel))) {
            clip.channels.retain(|channel| moving.contains(&key(channel)));
        }
        let transforms = clip.channels.iter_mut().filter(|channel| !matches!(channel.property, Property::Weight(_)));
        for channel in transforms.filter(|channel| channel.times.len() > 2 && stays_at(channel, channel.values[0])) {
            channel.times = [channel.times[0], channel.times[channel.times.len() - 1]].into();
            channel.values.truncate(2);
        }
    }
}
