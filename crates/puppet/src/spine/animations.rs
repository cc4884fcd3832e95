//! Timelines as Spine writes them.

use glam::Vec2;
use serde_json::{Value, json};

use super::{Writer, entry, exact, pixels};
use crate::rig::{Animation, Attachment, Channel, Curve, Key, Rule, Timeline};

/// Keys with their times and curves. A Bézier curve is given for the first of `channels`, and the rest stay at 0.
fn keyed<T>(keys: &[Key<T>], channels: usize, values: impl Fn(&T) -> Value) -> Value {
    let written = |(index, key): (usize, &Key<T>)| {
        let mut written = values(&key.value);
        written["time"] = exact(key.time_s);
        match key.curve {
            _ if index + 1 == keys.len() => {}
            Curve::Linear => {}
            Curve::Stepped => written["curve"] = json!("stepped"),
            Curve::Bezier([first, second]) => {
                let level = std::iter::repeat_n([first.x, 0.0, second.x, 0.0], channels - 1).flatten();
                written["curve"] = [first.x, first.y, second.x, second.y].into_iter().chain(level).map(exact).collect();
            }
        }
        written
    };
    keys.iter().enumerate().map(written).collect()
}

fn values(keys: &[Key<f32>]) -> Value {
    keyed(keys, 1, |value| json!({ "value": exact(*value) }))
}

impl Writer<'_> {
    pub(super) fn animation(&self, animation: &Animation) -> Value {
        let (rig, mut written) = (self.rig, json!({}));
        for timeline in &animation.timelines {
            let (path, keys): (&[&str], _) = match timeline {
                Timeline::Bone(bone, channel, keys) => {
                    let name = match channel {
                        Channel::Rotate => "rotate",
                        Channel::X => "translatex",
                        Channel::Y => "translatey",
                        Channel::ScaleX => "scalex",
                        Channel::ScaleY => "scaley",
                    };
                    (&["bones", self.bone_name(*bone), name], values(keys))
                }
                Timeline::Deform(slot, attachment, keys) => {
                    let (slot, attachment) = (&rig.slots[*slot], &rig.slots[*slot].attachments[*attachment]);
                    let keys = keyed(keys, 1, |offsets| self.deform(attachment, offsets));
                    (&["attachments", "default", &slot.name, &attachment.name, "deform"], keys)
                }
                Timeline::Shown(slot, keys) => {
                    let slot = &rig.slots[*slot];
                    let name = |shown: &Option<usize>| json!({ "name": shown.map(|at| &slot.attachments[at].name) });
                    (&["slots", &slot.name, "attachment"], keyed(keys, 1, name))
                }
                Timeline::Alpha(slot, keys) => (&["slots", &rig.slots[*slot].name, "alpha"], values(keys)),
                Timeline::Amount(constraint, keys) => match &rig.constraints[*constraint].rule {
                    Rule::Ik(ik) => {
                        let key = |mix: &f32| json!({ "mix": exact(*mix), "bendPositive": ik.bend_positive });
                        (&["ik", &rig.constraints[*constraint].name], keyed(keys, 2, key))
                    }
                    Rule::Physics(_) => (&["physics", &rig.constraints[*constraint].name, "wind"], values(keys)),
                    _ => (&["path", &rig.constraints[*constraint].name, "position"], values(keys)),
                },
                Timeline::Gravity(spring, keys) => {
                    (&["physics", &rig.constraints[*spring].name, "gravity"], values(keys))
                }
            };
            *entry(&mut written, path) = keys;
        }
        written
    }

    /// One offset for each bone of each vertex, in that bone's space, without the zeros at either end.
    fn deform(&self, attachment: &Attachment, offsets: &[Vec2]) -> Value {
        let of_vertex = |(offset, weights): (&Vec2, &Vec<(usize, f32)>)| {
            weights
                .iter()
                .flat_map(|(bone, _)| pixels(self.to_bones[*bone].transform_vector2(*offset)))
                .collect::<Vec<_>>()
        };
        let numbers: Vec<_> = offsets.iter().zip(&attachment.weights).flat_map(of_vertex).collect();
        let moves = |number: &Value| *number != json!(0);
        match numbers.iter().position(moves).zip(numbers.iter().rposition(moves)) {
            Some((first, last)) => json!({ "offset": first, "vertices": numbers[first..=last] }),
            None => json!({}),
        }
    }
}
