//! The clips of a GLB.

use std::collections::{BTreeMap, HashSet};
use std::path::PathBuf;

use glam::{Affine3A, Quat, Vec3, Vec4};
use rayon::prelude::*;
use tronie_formats::{Animation, Channel, Interpolation, Node, Property};
use tronie_motion::Travel;
use tronie_report::{Problem, Refusal, Result};

use super::assemble::Places;
use super::live::STANCE;
use super::rig::{rotation_of, unique};
use super::{ExportOptions, Job, ModelFormat};
use crate::carried::ClipNote;

/// Keys that differ by less than this are the same.
const STILL: f32 = 1e-5;

/// The clips of one file.
#[derive(Default)]
pub(super) struct Clips {
    pub animations: Vec<Animation>,
    /// What an engine cannot tell from the keys, by the clip's name.
    pub notes: BTreeMap<String, ClipNote>,
    /// Those that were read for them.
    pub files: Vec<PathBuf>,
    pub warnings: Vec<Problem>,
}

impl Job<'_> {
    /// The model's own clips keep their keys and their travel, unless Tronie adds anything to them.
    pub fn clips(&self, options: &ExportOptions, places: &Places, nodes: &[Node]) -> Result<Clips> {
        let (figure, base) = (self.figure, &self.figure.base);
        let mut names = options
            .clips
            .as_ref()
            .map_or_else(|| figure.clip_names(), |names| names.iter().map(String::as_str).collect());
        let adds_stance = self.engine.is_some() && !names.contains(&STANCE);
        names.extend(adds_stance.then_some(STANCE));
        let is_own = |name: &str| base.animations.names().iter().any(|own| own == name);
        let is_rigid = base.springs.chains.is_empty() && base.avatar.iter().all(|avatar| avatar.constraints.is_empty());
        // A VRM rests in a T-pose, which is not where a copied clip would leave the bones that it does not key.
        let may_copy = |name: &str| self.format == ModelFormat::Glb && !(adds_stance && name == STANCE);
        let is_copied = |name: &str| may_copy(name) && is_own(name) && is_rigid && !figure.repertoire.changes(name);
        let file = names.iter().any(|name| is_copied(name)).then(|| base.animations.read()).transpose()?;
        let clip = |name: &&str| {
            let mut copied = file
                .iter()
                .filter(|_| is_copied(name))
                .flat_map(|file| file.animations.iter().map(move |clip| (file, clip)));
            if let Some((file, clip)) = copied.find(|(_, clip)| clip.name == *name) {
                return Ok((self.copied(clip, &file.rig.nodes, places), None));
            }
            let typed = Some(*name).filter(|name| !(adds_stance && *name == STANCE));
            let mut performance =
                figure.perform(typed, if is_own(name) { Travel::RootMotion } else { options.travel })?;
            Ok((self.sampled(&mut performance, places)?, Some(performance)))
        };
        let (mut clips, mut taken) = (Clips::default(), HashSet::new());
        for (mut animation, performance) in
            Refusal::gather(names.par_iter().with_max_len(1).map(clip).collect::<Vec<_>>())?
        {
            animation.name = unique(&mut taken, &animation.name);
            if let Some(performance) = performance {
                let clip = performance.clip();
                let note = ClipNote { loops: clip.loops(), travel_m: clip.travel(clip.duration_s()).into() };
                clips.notes.insert(animation.name.clone(), note);
                clips.files.extend_from_slice(performance.files());
                clips.warnings.extend_from_slice(performance.warnings());
            }
            clips.animations.extend((!animation.channels.is_empty()).then_some(animation));
        }
        prune(&mut clips.animations, nodes);
        Ok(clips)
    }

    /// A clip of the model's own file, whose nodes are `own`, key for key on the export's.
    fn copied(&self, clip: &Animation, own: &[Node], places: &Places) -> Animation {
        let carried = |channel: &Channel| match channel.property {
            Property::Weight(shape) => {
                let places = self
                    .repertoire
                    .of_shape
                    .get(&(channel.node, shape))
                    .into_iter()
                    .flat_map(|target| &places[*target]);
                places
                    .map(|&(node, shape)| Channel { node, property: Property::Weight(shape), ..channel.clone() })
                    .collect()
            }
            _ => Vec::from_iter(self.moved(&own[channel.node], channel.clone())),
        };
        Animation { name: clip.name.clone(), channels: clip.channels.iter().flat_map(carried).collect() }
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
fn prune(clips: &mut [Animation], nodes: &[Node]) {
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
        } else {
            clip.channels.truncate(1);
        }
        let transforms = clip.channels.iter_mut().filter(|channel| !matches!(channel.property, Property::Weight(_)));
        for channel in transforms.filter(|channel| channel.times.len() > 2 && stays_at(channel, channel.values[0])) {
            channel.times = [channel.times[0], channel.times[channel.times.len() - 1]].into();
            channel.values.truncate(2);
        }
    }
}
