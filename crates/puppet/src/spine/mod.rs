//! A rig as Spine's JSON, with its atlas.
//!
//! The runtimes of one version load the other's constraints as none at all, and their defaults differ. So each version
//! has its own file, in which every value is written out.

mod animations;
mod constraints;
mod reference;

use std::collections::HashSet;
use std::fmt::Write;

use glam::{Affine2, Vec2};
use serde_json::{Map, Value, json};
use tronie_raster::Picture;
use tronie_report::Result;

use crate::atlas::{Atlas, premultiplied};
use crate::mask::Bounds;
use crate::rig::{Attachment, Blend, Bone, Physics, Rig, Slot};

/// The versions of Spine's format that can be written.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum SpineVersion {
    /// 4.2, which has no sliders.
    V42,
    /// 4.3.
    #[default]
    V43,
}

/// The files that a Spine runtime loads.
#[derive(Clone, Debug)]
pub struct SpineFiles {
    /// The text of `skeleton.json`.
    pub skeleton: String,
    /// The text of `skeleton.atlas`.
    pub atlas: String,
    /// Each page with the file name that the atlas gives it. Its colour is already multiplied by its alpha.
    pub pages: Vec<(String, Picture)>,
}

/// The shortest decimal that reads back as the same number.
fn exact(value: f32) -> Value {
    if value.fract() == 0.0 { json!(value as i64) } else { value.to_string().parse().unwrap_or(json!(0)) }
}

/// To a thousandth of a pixel.
fn pixels(point: Vec2) -> [Value; 2] {
    point.to_array().map(|value| exact((value * 1e3).round() / 1e3))
}

/// The entry of a table, which is made if it is not there.
fn entry<'a>(table: &'a mut Value, keys: &[&str]) -> &'a mut Value {
    keys.iter().fold(table, |table, key| &mut table[key])
}

struct Writer<'a> {
    rig: &'a Rig,
    version: SpineVersion,
    /// From the rig at rest to each bone's space.
    to_bones: Vec<Affine2>,
}

impl Rig {
    /// Writes it for Spine's runtimes and editor.
    ///
    /// # Errors
    /// If it has a constraint that the version lacks.
    pub fn to_spine(&self, version: SpineVersion) -> Result<SpineFiles> {
        let writer = Writer { rig: self, version, to_bones: self.setup().iter().map(Affine2::inverse).collect() };
        let paths = region_names(self);
        let mut skeleton = writer.skeleton(&paths);
        writer.add_constraints(&mut skeleton)?;
        let Atlas { pages, regions } = Atlas::pack(self, premultiplied);
        let name =
            |page: usize| if page == 0 { "skeleton.png".to_owned() } else { format!("skeleton_{}.png", page + 1) };
        let mut atlas = String::new();
        for (index, page) in pages.iter().enumerate() {
            let (gap, Picture { width, height, .. }) = (if index > 0 { "\n" } else { "" }, page);
            _ = writeln!(atlas, "{gap}{}\nsize:{width},{height}\nfilter:Linear,Linear\npma:true", name(index));
            for ((region, path), Attachment { image, .. }) in regions.iter().zip(&paths).zip(self.attachments()) {
                if region.page == index {
                    let corner = region.corner;
                    _ = writeln!(atlas, "{path}\nbounds:{},{},{},{}", corner.x, corner.y, image.width, image.height);
                }
            }
        }
        let pages = pages.into_iter().enumerate().map(|(index, page)| (name(index), page)).collect();
        Ok(SpineFiles { skeleton: format!("{skeleton}\n"), atlas, pages })
    }
}

/// A name for each attachment's picture that an atlas can hold: one line, with no colon, and like no other.
fn region_names(rig: &Rig) -> Vec<String> {
    let (mut names, mut taken) = (Vec::new(), HashSet::new());
    for slot in &rig.slots {
        for attachment in &slot.attachments {
            let own = slot.name.rsplit('/').next() == Some(&attachment.name) || slot.name == attachment.name;
            let full = if own { slot.name.clone() } else { format!("{}/{}", slot.name, attachment.name) };
            let stem = full.replace(|c: char| c == ':' || c.is_control(), "_").trim().to_owned();
            let mut tries = std::iter::once(stem.clone()).chain((2..).map(|count| format!("{stem}_{count}")));
            names.extend(tries.find(|name| !name.is_empty() && taken.insert(name.to_lowercase())));
        }
    }
    names
}

/// Spine calls a mesh unweighted if it rides its slot's bone alone.
fn is_rigid(slot: &Slot, attachment: &Attachment) -> bool {
    attachment.weights.iter().flatten().all(|(bone, _)| *bone == slot.bone)
}

impl Writer<'_> {
    fn bone_name(&self, bone: usize) -> &str {
        &self.rig.bones[bone].name
    }

    fn skeleton(&self, paths: &[String]) -> Value {
        let rig = self.rig;
        let bounds = Bounds::of(rig.attachments().flat_map(|attachment| attachment.vertices.iter().copied()));
        let [[x, y], [width, height]] = bounds.map_or([Vec2::ZERO; 2], |all| [all.least, all.size()]).map(pixels);
        let (mut skin, mut paths) = (json!({}), paths.iter());
        for slot in &rig.slots {
            for (attachment, path) in slot.attachments.iter().zip(&mut paths) {
                *entry(&mut skin, &[&slot.name, &attachment.name]) = self.mesh(slot, attachment, path);
            }
        }
        let animations: Map<_, _> =
            rig.animations.iter().map(|each| (each.name.clone(), self.animation(each))).collect();
        let spine = match self.version {
            SpineVersion::V42 => "4.2.00",
            SpineVersion::V43 => "4.3.00",
        };
        json!({
            "skeleton": {
                "spine": spine, "x": x, "y": y, "width": width, "height": height, "images": "./images/",
                "referenceScale": exact(Physics::REFERENCE_PX),
            },
            "bones": rig.bones.iter().map(|bone| self.bone(bone)).collect::<Vec<_>>(),
            "slots": rig.slots.iter().map(|slot| self.slot(slot)).collect::<Vec<_>>(),
            "skins": [{ "name": "default", "attachments": skin }],
            "animations": animations,
        })
    }

    fn bone(&self, Bone { name, parent, length, setup }: &Bone) -> Value {
        let [x, y] = pixels(setup.translation);
        let mut bone =
            json!({ "name": name, "length": exact(*length), "x": x, "y": y, "rotation": exact(setup.rotation_deg) });
        if let Some(parent) = parent {
            bone["parent"] = json!(self.bone_name(*parent));
        }
        let others = [("scaleX", setup.scale.x, 1.0), ("scaleY", setup.scale.y, 1.0), ("shearY", setup.shear_deg, 0.0)];
        others
            .into_iter()
            .filter(|(_, value, none)| value != none)
            .for_each(|(key, value, _)| bone[key] = exact(value));
        bone
    }

    fn slot(&self, slot: &Slot) -> Value {
        let blend = match slot.blend {
            Blend::Normal => "normal",
            Blend::Additive => "additive",
            Blend::Multiply => "multiply",
            Blend::Screen => "screen",
        };
        let mut written = json!({ "name": slot.name, "bone": self.bone_name(slot.bone), "blend": blend });
        if let Some(shown) = slot.shown {
            written["attachment"] = json!(slot.attachments[shown].name);
        }
        written
    }

    fn mesh(&self, slot: &Slot, attachment: &Attachment, path: &str) -> Value {
        let Attachment { image, uvs, triangles, hull, .. } = attachment;
        let (size, rigid) = (Vec2::new(image.width as f32, image.height as f32), is_rigid(slot, attachment));
        let mut vertices = Vec::new();
        for (vertex, weights) in attachment.vertices.iter().zip(&attachment.weights) {
            vertices.extend((!rigid).then(|| json!(weights.len())));
            for (bone, weight) in weights {
                vertices.extend((!rigid).then(|| json!(bone)));
                vertices.extend(pixels(self.to_bones[*bone].transform_point2(*vertex)));
                vertices.extend((!rigid).then(|| exact(*weight)));
            }
        }
        json!({
            "type": "mesh",
            "path": path,
            "width": image.width,
            "height": image.height,
            "uvs": uvs.iter().flat_map(|uv| (uv / size).to_array().map(exact)).collect::<Vec<_>>(),
            "triangles": triangles.as_flattened(),
            "vertices": vertices,
            "hull": hull,
            "edges": (0..*hull).flat_map(|vertex| [vertex * 2, (vertex + 1) % hull * 2]).collect::<Vec<_>>(),
        })
    }
}
