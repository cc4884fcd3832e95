//! A clip as Tronie plays it, with its springs and its face, turned into keys that any engine can play.

use std::collections::BTreeMap;
use std::sync::Arc;

use glam::{Affine3A, Vec4};
use tronie_formats::{Animation, Channel, Interpolation, Property};
use tronie_motion::Pose;
use tronie_report::{Problem, Result, plain_name};

use super::Job;
use super::assemble::Places;
use super::rig::rotation_of;
use crate::{Performance, code};

const KEYS_A_SECOND: f32 = 30.0;
/// Frames times joints, in one clip: ten minutes of a figure with 220 joints.
const MAX_KEYS: usize = 4_000_000;

impl Job<'_> {
    pub fn sampled(&self, performance: &mut Performance<'_>, places: &Places) -> Result<Animation> {
        let (duration_s, nodes) = (performance.clip().duration_s(), self.rig.nodes.len());
        let steps = (duration_s * KEYS_A_SECOND).round() as usize;
        if steps * nodes > MAX_KEYS {
            let (found, required) = (format!("{steps} frames of {nodes} joints"), format!("at most {MAX_KEYS} keys"));
            return Err(Problem::new(
                code::TOO_LARGE,
                performance.name(),
                found,
                required,
                "cut it into shorter clips",
            )
            .into());
        }
        let times: Arc<[f32]> = (0..=steps).map(|step| duration_s * step as f32 / steps.max(1) as f32).collect();
        let channel = |node, property, values| Channel {
            node,
            property,
            interpolation: Interpolation::Linear,
            times: times.clone(),
            values,
        };
        let properties = [Property::Translation, Property::Rotation, Property::Scale];
        let mut channels: Vec<_> =
            (0..nodes).flat_map(|node| properties.map(|property| channel(node, property, Vec::new()))).collect();
        let mut weights = BTreeMap::new();
        for (frame, time_s) in times.iter().enumerate() {
            // At its very end a loop has started again, and its travel with it.
            let pose = performance.pose(time_s * (1.0 - 1e-6));
            for (channels, local) in channels.chunks_mut(properties.len()).zip(self.rig.posed(&pose)) {
                let earlier =
                    channels[1].values.last().copied().unwrap_or(self.rig.nodes[channels[1].node].rotation.into());
                channels.iter_mut().zip(keys(local, earlier)).for_each(|(channel, key)| channel.values.push(key));
            }
            for (target, weight) in self.face_of(&pose) {
                weights.entry(target).or_insert_with(|| vec![Vec4::ZERO; times.len()])[frame].x += weight;
            }
        }
        for (target, values) in weights {
            channels.extend(
                places[target].iter().map(|&(node, shape)| channel(node, Property::Weight(shape), values.clone())),
            );
        }
        Ok(Animation { name: performance.name().to_owned(), channels })
    }

    /// The targets that play what a pose does to the face, with their weights.
    fn face_of(&self, pose: &Pose) -> Vec<(usize, f32)> {
        let mut targets = Vec::new();
        for (name, weight) in pose.expressions.iter().filter(|(_, weight)| *weight > 0.0) {
            let wanted = plain_name(name.strip_prefix("vrm.").unwrap_or(name));
            let played = self.repertoire.played.iter().find(|played| plain_name(&played.expression.name) == wanted);
            targets.extend(
                played.iter().flat_map(|played| &played.targets).map(|(target, share)| (*target, share * weight)),
            );
        }
        let own = pose.shapes.iter().filter(|(.., weight)| *weight != 0.0);
        targets.extend(
            own.filter_map(|&(node, shape, weight)| Some((*self.repertoire.of_shape.get(&(node, shape))?, weight))),
        );
        targets
    }
}

/// Translation, rotation and scale. The rotation has the sign that is nearer to the `earlier` one.
fn keys(local: Affine3A, earlier: Vec4) -> [Vec4; 3] {
    let (scale, _, translation) = local.to_scale_rotation_translation();
    let rotation = Vec4::from(rotation_of(local));
    // Under a parent that is scaled to nothing, nothing can be seen or said.
    let finite = |key: Vec4| if key.is_finite() { key } else { Vec4::ZERO };
    [translation.extend(0.0), if rotation.dot(earlier) < 0.0 { -rotation } else { rotation }, scale.extend(0.0)]
        .map(finite)
}
