//! Clips.

use std::collections::{BTreeMap, HashMap};

use glam::Vec4;
use serde_json::{Value, json};

use super::binary::{Binary, Role};
use crate::{Animation, Channel, Interpolation, Model, Property};

pub fn animations(binary: &mut Binary, model: &Model, animations: &[Animation]) -> Value {
    let mut writer = Writer { binary, times: HashMap::new(), channels: Vec::new(), samplers: Vec::new() };
    let written = animations.iter().filter_map(|animation| {
        let mut weights = BTreeMap::<usize, Vec<(usize, &Channel)>>::new();
        for channel in &animation.channels {
            match channel.property {
                Property::Weight(shape) => weights.entry(channel.node).or_default().push((shape, channel)),
                _ => writer.transform(channel),
            }
        }
        weights.iter().for_each(|(&node, shapes)| writer.weights(model, node, shapes));
        let (channels, samplers) = (std::mem::take(&mut writer.channels), std::mem::take(&mut writer.samplers));
        (!channels.is_empty()).then(|| json!({ "name": animation.name, "channels": channels, "samplers": samplers }))
    });
    written.collect()
}

struct Writer<'a> {
    binary: &'a mut Binary,
    /// The accessor of each list of times, by its bits.
    times: HashMap<Vec<u32>, usize>,
    channels: Vec<Value>,
    samplers: Vec<Value>,
}

impl Writer<'_> {
    fn add(&mut self, (node, path): (usize, &str), interpolation: Interpolation, times: &[f32], output: usize) {
        let input = *self.times.entry(times.iter().map(|time| time.to_bits()).collect()).or_insert_with(|| {
            // glTF has no two keys at one time, and none before 0.
            let rising = times.iter().scan(0.0, |earliest: &mut f32, time| {
                let time = time.max(*earliest);
                *earliest = time.next_up();
                Some([time])
            });
            self.binary.bounded(&rising.collect::<Vec<_>>(), Role::Other)
        });
        let interpolation = match interpolation {
            Interpolation::Step => "STEP",
            Interpolation::Linear => "LINEAR",
            Interpolation::Cubic => "CUBICSPLINE",
        };
        self.channels.push(json!({ "sampler": self.samplers.len(), "target": { "node": node, "path": path } }));
        self.samplers.push(json!({ "input": input, "output": output, "interpolation": interpolation }));
    }

    fn transform(&mut self, channel: &Channel) {
        let (interpolation, values) = match channel.interpolation {
            // A spline needs two keys.
            Interpolation::Cubic if channel.times.len() == 1 => (Interpolation::Step, &channel.values[1..2]),
            interpolation => (interpolation, &channel.values[..]),
        };
        let (path, output) = if channel.property == Property::Rotation {
            let is_slope = |at: usize| interpolation == Interpolation::Cubic && at % 3 != 1;
            let unit = |(at, value): (usize, &Vec4)| if is_slope(at) { *value } else { value.normalize_or(Vec4::W) };
            let values: Vec<[f32; 4]> = values.iter().enumerate().map(unit).map(Into::into).collect();
            ("rotation", self.binary.accessor(&values, Role::Other))
        } else {
            let values: Vec<[f32; 3]> = values.iter().map(|value| value.truncate().into()).collect();
            let path = if channel.property == Property::Scale { "scale" } else { "translation" };
            (path, self.binary.accessor(&values, Role::Other))
        };
        self.add((channel.node, path), interpolation, &channel.times, output);
    }

    /// glTF keys all the shapes of a mesh together. Channels whose keys differ are joined by lines between all of them.
    fn weights(&mut self, model: &Model, node: usize, shapes: &[(usize, &Channel)]) {
        let Some(mesh) = model.nodes[node].mesh else { return };
        let mut rest = model.nodes[node].shape_weights.clone();
        rest.resize(model.meshes[mesh].shape_names.len(), 0.0);
        let first = shapes[0].1;
        let is_alike = |channel: &Channel| channel.times == first.times && channel.interpolation == first.interpolation;
        let alike = first.times.len() > 1 && shapes.iter().all(|(_, channel)| is_alike(channel));
        let mut times = first.times.to_vec();
        if !alike {
            times = shapes.iter().flat_map(|(_, channel)| turning_points(channel)).collect();
            times.sort_by(f32::total_cmp);
            times.dedup();
        }
        let interpolation = if alike { first.interpolation } else { Interpolation::Linear };
        let row = |at: usize| {
            let is_slope = interpolation == Interpolation::Cubic && at % 3 != 1;
            let mut row = if is_slope { vec![0.0; rest.len()] } else { rest.clone() };
            for (shape, channel) in shapes {
                row[*shape] = if alike { channel.values[at].x } else { weight_at(channel, times[at]) };
            }
            row.into_iter().map(|weight| [weight])
        };
        let rows: Vec<_> = (0..if alike { first.values.len() } else { times.len() }).flat_map(row).collect();
        let output = self.binary.accessor(&rows, Role::Other);
        self.add((node, "weights"), interpolation, &times, output);
    }
}

/// The times between which a channel is taken to be straight: its keys, and the moment before each of its steps.
fn turning_points(channel: &Channel) -> impl Iterator<Item = f32> {
    let steps = channel.times[1..].iter().filter(|_| channel.interpolation == Interpolation::Step);
    channel.times.iter().copied().chain(steps.map(|time| time.next_down()))
}

fn weight_at(channel: &Channel, time: f32) -> f32 {
    let key = |at: usize| channel.values[if channel.interpolation == Interpolation::Cubic { at * 3 + 1 } else { at }].x;
    match channel.times.partition_point(|key| *key <= time) {
        0 => key(0),
        next if next == channel.times.len() || channel.interpolation == Interpolation::Step => key(next - 1),
        next => {
            let (from, to) = (channel.times[next - 1], channel.times[next]);
            key(next - 1) + (key(next) - key(next - 1)) * (time - from) / (to - from)
        }
    }
}
