//! Where the player puts every vertex, for holding a runtime against it.

use serde_json::{Map, Value, json};

use super::{exact, pixels};
use crate::player::{Mix, Pose, Shown, Swing};
use crate::rig::{Animation, Rig};

impl Rig {
    /// JSON that has, for each animation by name, its frames: a `time`, and for each slot that shows something its
    /// `attachment`, its `alpha` and its `vertices`, as x and y in turn. The springs are still unless `physics` is on.
    pub fn reference_frames(&self, frames_per_second: f32, physics: bool) -> String {
        let slot = |Shown { slot, attachment, alpha, vertices, .. }: Shown| {
            let vertices: Vec<_> = vertices.into_iter().flat_map(pixels).collect();
            (slot.name.clone(), json!({ "attachment": attachment.name, "alpha": exact(alpha), "vertices": vertices }))
        };
        let frames = |animation: &Animation| {
            let swing = if physics { Swing::of(self, animation) } else { Swing::default() };
            let frame = |index: usize| {
                let time_s = index as f32 / frames_per_second;
                let posed = Pose::new(self).with(animation, time_s, Mix::Over(1.0)).swung(&swing, time_s).solve();
                let slots: Map<_, _> = posed.shown().into_iter().map(slot).collect();
                json!({ "time": exact(time_s), "slots": slots }).to_string()
            };
            let frames: Vec<_> =
                (0..=(animation.duration_s() * frames_per_second).ceil() as usize).map(frame).collect();
            format!("{}:[{}]", Value::from(animation.name.as_str()), frames.join(",\n"))
        };
        format!("{{{}}}\n", self.animations.iter().map(frames).collect::<Vec<_>>().join(",\n"))
    }
}
