//! What was made of a puppet's layers, as data.

use serde::Serialize;
use tronie_parts::{Part, Report, Role, Side};

use crate::face::is_drawn;
use crate::{Basis, Puppet};

/// What `tronie inspect` prints of a puppet alone.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct PuppetDetails {
    /// The width and height of the layers' canvas.
    pub canvas: [u32; 2],
    /// The width and height of the painting, in rig pixels.
    pub size: [u32; 2],
    /// Of all parts.
    pub vertices: usize,
    /// Of all parts.
    pub triangles: usize,
    /// From back to front.
    pub parts: Vec<PartRow>,
    /// Parents come first.
    pub bones: Vec<BoneRow>,
    /// What it can play.
    pub clips: Vec<ClipRow>,
    /// How the parts compare with the painting, and what was changed to make them.
    pub assembly: Report,
}

/// One part.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct PartRow {
    /// What the character file calls it.
    pub name: String,
    /// What it shows.
    pub role: Role,
    /// The character's own left or right.
    pub side: Option<Side>,
    /// Whether it is drawn at rest.
    pub shown: bool,
    /// Its left, top, right and bottom, in rig pixels.
    #[serde(rename = "box")]
    pub bounds: [i32; 4],
    /// Pixels that show at rest.
    pub visible: usize,
    /// Pixels that other parts cover at rest.
    pub hidden: usize,
    /// Pixels whose colour comes from the painting.
    pub from_painting: usize,
    /// Of its mesh.
    pub triangles: usize,
    /// Those that move it.
    pub bones: Vec<String>,
}

/// One bone, in the painting's pixels.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct BoneRow {
    /// What the character file calls it.
    pub name: String,
    /// None for the root.
    pub parent: Option<String>,
    /// Its joint.
    pub at: [f32; 2],
    /// Its other end.
    pub tip: [f32; 2],
    /// What placed it.
    pub basis: Basis,
}

/// One clip.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct ClipRow {
    /// What `--clip` calls it.
    pub name: String,
    /// How long it lasts.
    pub seconds: f32,
}

impl Puppet {
    /// Its parts, bones and clips.
    pub fn details(&self) -> PuppetDetails {
        let (rig, assembly) = (&self.rig, &self.assembly);
        let name_of = |bone: usize| rig.bones[bone].name.clone();
        let part = |(index, part): (usize, &Part)| PartRow {
            name: part.name.clone(),
            role: part.role,
            side: part.side,
            shown: part.shown,
            bounds: [part.art.left, part.art.top, part.art.rect().right, part.art.rect().bottom],
            visible: part.visible,
            hidden: part.hidden,
            from_painting: part.from_painting,
            triangles: rig.slots[index].attachments[0].triangles.len(),
            bones: self.skeleton.bound[index].iter().copied().map(name_of).collect(),
        };
        let bone = |index: usize| {
            let [at, tip] =
                self.skeleton.joints[index].segment.map(|end| ((end / assembly.scale * 100.0).round() / 100.0).into());
            BoneRow {
                name: name_of(index),
                parent: rig.bones[index].parent.map(name_of),
                at,
                tip,
                basis: self.skeleton.bases[index],
            }
        };
        PuppetDetails {
            canvas: assembly.canvas,
            size: [assembly.width, assembly.height],
            vertices: rig.attachments().map(|attachment| attachment.vertices.len()).sum(),
            triangles: rig.attachments().map(|attachment| attachment.triangles.len()).sum(),
            parts: assembly.parts.iter().enumerate().filter(|(_, of)| !is_drawn(of)).map(part).collect(),
            bones: (0..self.skeleton.bones.len()).map(bone).collect(),
            clips: rig
                .animations
                .iter()
                .map(|clip| ClipRow { name: clip.name.clone(), seconds: clip.duration_s() })
                .collect(),
            assembly: assembly.report.clone(),
        }
    }
}
