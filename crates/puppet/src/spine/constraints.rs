//! Constraints, which are where the two versions differ.

use serde_json::{Value, json};
use tronie_report::{Problem, Refusal, Result};

use super::{SpineVersion, Writer, entry, exact, pixels};
use crate::code;
use crate::rig::{Channel, Constraint, Follow, Path, Physics, Rule};

fn push(list: &mut Value, item: Value) {
    match list {
        Value::Array(items) => items.push(item),
        _ => *list = json!([item]),
    }
}

impl Writer<'_> {
    fn by_version<T>(&self, in_42: T, in_43: T) -> T {
        if self.version == SpineVersion::V42 { in_42 } else { in_43 }
    }

    fn bone_names(&self, bones: &[usize]) -> Vec<&str> {
        bones.iter().map(|bone| self.bone_name(*bone)).collect()
    }

    pub(super) fn add_constraints(&self, skeleton: &mut Value) -> Result<()> {
        let mut problems = Vec::new();
        for (order, Constraint { name, rule }) in self.rig.constraints.iter().enumerate() {
            let (kind, mut written) = match rule {
                Rule::Ik(ik) => {
                    let (bones, target) = (self.bone_names(&ik.bones), self.bone_name(ik.target));
                    (
                        "ik",
                        json!({ "bones": bones, "target": target, "mix": exact(ik.mix), "bendPositive": ik.bend_positive }),
                    )
                }
                Rule::Transform(follow) => ("transform", self.transform(follow)),
                Rule::Path(path) => ("path", self.path(name, path, skeleton)),
                Rule::Physics(physics) => ("physics", self.physics(physics)),
                Rule::Slider(_) if self.version == SpineVersion::V42 => {
                    let (found, fix) =
                        ("a slider, which Spine 4.2 lacks", "export with --spine-version 4.3, or remove it");
                    problems.push(Problem::new(code::SPINE_VERSION, name, found, "Spine 4.3", fix));
                    continue;
                }
                Rule::Slider(slider) => {
                    let property = match slider.channel {
                        Channel::Rotate => "rotate",
                        Channel::X => "x",
                        Channel::Y => "y",
                        Channel::ScaleX => "scaleX",
                        Channel::ScaleY => "scaleY",
                    };
                    let written = json!({
                        "animation": self.rig.animations[slider.animation].name,
                        "bone": self.bone_name(slider.bone), "property": property, "local": true, "additive": true,
                        "from": exact(slider.from), "to": 0, "scale": exact(slider.scale), "mix": 1,
                    });
                    ("slider", written)
                }
            };
            written["name"] = json!(name);
            written[self.by_version("order", "type")] = self.by_version(json!(order), json!(kind));
            push(&mut skeleton[self.by_version(kind, "constraints")], written);
        }
        Refusal::unless_empty(problems)
    }

    fn transform(&self, follow: &Follow) -> Value {
        let [x, y] = pixels(follow.offset);
        let mut written = json!({
            "bones": self.bone_names(&follow.bones), "rotation": exact(follow.offset_deg), "x": x, "y": y,
            "mixRotate": exact(follow.rotate), "mixX": exact(follow.translate), "mixY": exact(follow.translate),
            "mixScaleX": 0, "mixScaleY": 0, "mixShearY": 0,
        });
        written[self.by_version("target", "source")] = json!(self.bone_name(follow.source));
        for key in self.by_version(&["local", "relative"][..], &["localSource", "localTarget", "additive"]) {
            written[key] = json!(follow.local);
        }
        for property in self.by_version(&[][..], &["rotate", "x", "y"]) {
            *entry(&mut written, &["properties", property, "to", property]) = json!({});
        }
        written
    }

    /// A path is an attachment, so it needs a slot of its own, which draws nothing.
    fn path(&self, name: &str, path: &Path, skeleton: &mut Value) -> Value {
        let mut slot = format!("{name} path");
        while self.rig.slots.iter().any(|taken| taken.name == slot) {
            slot.push('_');
        }
        // Each knot is written between its two handles, and the ends have one handle that is never used.
        let ([start, leaving, ..], [.., arriving, end]) = (path.curves[0], path.curves[path.curves.len() - 1]);
        let inner = path.curves.iter().flat_map(|curve| [curve[1], curve[2], curve[3]]);
        let points: Vec<_> =
            [2.0 * start - leaving, start].into_iter().chain(inner).chain([2.0 * end - arriving]).collect();
        let mut lengths = path.lengths();
        lengths.extend(lengths.last().copied());
        let attachment = json!({
            "type": "path", "closed": false, "constantSpeed": false, "vertexCount": points.len(),
            "vertices": points.into_iter().flat_map(pixels).collect::<Vec<_>>(),
            "lengths": lengths.into_iter().map(exact).collect::<Vec<_>>(),
        });
        *entry(&mut skeleton["skins"][0], &["attachments", &slot, &slot]) = attachment;
        push(&mut skeleton["slots"], json!({ "name": slot, "bone": self.bone_name(path.carrier), "attachment": slot }));
        let mut written = json!({
            "bones": self.bone_names(&path.bones), "positionMode": "percent", "spacingMode": "percent",
            "rotateMode": "tangent", "position": exact(path.position), "spacing": exact(path.spacing),
            "mixRotate": 1, "mixX": 1, "mixY": 1,
        });
        written[self.by_version("target", "slot")] = json!(slot);
        written
    }

    fn physics(&self, physics: &Physics) -> Value {
        json!({
            "bone": self.bone_name(physics.bone), "x": exact(physics.translate.x), "y": exact(physics.translate.y),
            "rotate": exact(physics.rotate), "inertia": exact(physics.inertia), "strength": exact(physics.strength),
            "damping": exact(physics.damping), "mass": exact(physics.mass), "wind": exact(physics.wind),
            "gravity": exact(physics.gravity), "mix": 1, "fps": exact(Physics::STEPS_PER_SECOND),
            "limit": exact(physics.limit),
        })
    }
}
